//! TDT topic judgements: `<ONTOPIC topicid=20001 level=YES docno=ABC19980106.1830.0029 …>`.

use std::collections::HashMap;

use super::tags::attribute;
use crate::formats::read::input::failure::Outcome;
use crate::formats::read::input::lines::Lines;
use crate::formats::read::input::source::Source;
use crate::formats::read::output::Output;

/// The topics of each document number.
#[derive(Default)]
pub struct Topics(HashMap<String, Vec<String>>);

impl Topics {
    /// Counts the judgements taken. A `BRIEF` mention does not make an article part of a topic.
    pub fn add(&mut self, source: &Source) -> Outcome<usize> {
        Lines::of(source, |lines| {
            let mut count = 0;
            while let Some(line) = lines.next()? {
                for tag in line.iter().flat_map(|line| line.split('<')) {
                    let is_on_topic = attribute(tag, "level").is_some_and(|level| level.eq_ignore_ascii_case("yes"));
                    if let (true, Some(number), Some(topic)) =
                        (is_on_topic, attribute(tag, "docno"), attribute(tag, "topicid"))
                    {
                        self.0.entry(number.into()).or_default().push(topic.into());
                        count += 1;
                    }
                }
            }
            Ok(count)
        })
    }

    pub fn of(&self, document_number: &str) -> &[String] {
        self.0.get(document_number).map_or(&[], Vec::as_slice)
    }
}

pub fn account_for(source: &Source, has_articles: bool, output: &mut Output) -> Outcome {
    let count = Topics::default().add(source)?;
    if has_articles {
        output.notice(None, format!("Its {count} judgements gave topics to the articles that they name."))
    } else {
        output.skip(None, "Topic judgements need their articles; import this file together with the SGML files.")
    }
}
