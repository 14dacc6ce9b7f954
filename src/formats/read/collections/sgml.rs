//! TDT, TREC and Reuters-21578: runs of `<DOC>` or `<REUTERS>` elements, too loose for an XML parser.

use std::sync::LazyLock;

use regex::Regex;

use super::judgements::Topics;
use super::tags::attribute;
use crate::domain::written_date::{DateOrder, parse, pattern};
use crate::domain::{DateSpan, Record};
use crate::formats::read::article::leading_day;
use crate::formats::read::input::failure::{Outcome, too_long};
use crate::formats::read::input::lines::Lines;
use crate::formats::read::input::source::Source;
use crate::formats::read::input::{limits, xml};
use crate::formats::read::options::ReadOptions;
use crate::formats::read::output::Output;

const UNFINISHED: &str = "The article has no closing tag, so the file is damaged or cut short; import a fresh copy.";

pub fn read(source: &Source, topics: &Topics, options: &ReadOptions, output: &mut Output) -> Outcome {
    static BOUNDARY: LazyLock<Regex> = pattern!(r"(?i)</?(?:doc|reuters)(?:\s|>)");
    Lines::of(source, |lines| {
        let mut open: Option<(u64, String)> = None;
        loop {
            let number = lines.number + 1;
            let Some(line) = lines.next()? else { break };
            let Ok(line) = line else {
                output.skip(Some(open.take().map_or(number, |(start, _)| start)), too_long())?;
                continue;
            };
            let mut taken = 0;
            for tag in BOUNDARY.find_iter(&line) {
                let is_end = tag.as_str().starts_with("</");
                match open.take() {
                    Some((start, markup)) if is_end => {
                        let markup = markup + &line[taken..tag.start()];
                        deliver(&Article::new(&markup), start, source, topics, options, output)?;
                    }
                    Some((start, _)) => output.skip(Some(start), UNFINISHED)?,
                    None => {}
                }
                (open, taken) = ((!is_end).then(|| (number, String::new())), tag.start());
            }
            if let Some((_, markup)) = &mut open {
                markup.push_str(&line[taken..]);
            }
            if let Some((start, _)) = open.take_if(|(_, markup)| markup.len() as u64 > limits::RECORD_BYTES) {
                output.skip(Some(start), too_long())?;
            }
        }
        open.map_or(Ok(()), |(start, _)| output.skip(Some(start), UNFINISHED))
    })
}

fn deliver(
    article: &Article,
    line: u64,
    source: &Source,
    topics: &Topics,
    options: &ReadOptions,
    output: &mut Output,
) -> Outcome {
    let mut record = if article.lower.starts_with("<reuters") { article.reuters() } else { article.trec(topics) };
    if record.title.is_empty() && record.text.is_empty() {
        return output.skip(Some(line), "The article has neither a title nor a text.");
    }
    let stated =
        ["date_time", "date", "date1", "dd", "pubdate"].into_iter().find_map(|name| Some((name, article.first(name)?)));
    // TDT writes its DATE_TIME month first.
    let order = |name| if name == "date_time" { Some(DateOrder::MonthFirst) } else { options.date_order };
    let in_field = |order| {
        let wording = &stated.as_ref()?.1;
        Some((
            leading_day(wording, order)
                .or_else(|| day_of_the_nineties(wording))
                .or_else(|| parse(wording, order).ok()?)?,
            wording.clone(),
        ))
    };
    let in_number = || record.id.as_ref().and_then(|number| Some((day_in_number(number)?, number.clone())));
    let dated = in_field(None).or_else(in_number).or_else(|| in_field(order(stated.as_ref()?.0)));
    let complaint = stated.as_ref().filter(|_| dated.is_none()).and_then(|(_, wording)| parse(wording, None).err());
    (record.date, record.date_wording) = dated.unzip();
    record.date_wording = record.date_wording.or(stated.map(|(_, wording)| wording));
    output.record(Record { origin: source.origin(Some(line)), ..record })?;
    complaint.map_or(Ok(()), |complaint| output.notice(Some(line), format!("Imported without a date: {complaint}")))
}

/// TREC's disks, all from the 1980s and 1990s, write `910514`.
fn day_of_the_nineties(digits: &str) -> Option<DateSpan> {
    (digits.len() == 6 && digits.starts_with(['8', '9'])).then(|| leading_day(&format!("19{digits}"), None))?
}

/// `APW19980104.0002`, `NYT_ENG_20040501.0001`, `AP880212-0001`, `WSJ870323-0181`.
fn day_in_number(number: &str) -> Option<DateSpan> {
    static DATED: LazyLock<Regex> = pattern!(r"^[A-Za-z_]+((?:19|20)[0-9]{6})[._]|^(?:AP|WSJ|FR)([0-9]{6})-");
    let found = DATED.captures(number)?;
    found.get(1).map_or_else(|| day_of_the_nineties(&found[2]), |digits| leading_day(digits.as_str(), None))
}

struct Article<'a> {
    markup: &'a str,
    lower: String,
}

impl<'a> Article<'a> {
    fn new(markup: &'a str) -> Self {
        Self { markup, lower: markup.to_ascii_lowercase() }
    }

    fn reuters(&self) -> Record {
        let title = self.first("title").unwrap_or_default();
        // A brief is a headline, with filler in place of a text.
        let text = self.first("body").or_else(|| self.first("text").filter(|_| title.is_empty())).unwrap_or_default();
        let list = |name| {
            self.contents(name)
                .flat_map(|list| Article::new(list).contents("d").map(plain).collect::<Vec<_>>())
                .collect::<Vec<_>>()
        };
        let lists = ["topics", "places", "people", "orgs"].map(|name| (name, list(name).join(", ")));
        let others = ["dateline", "author"].map(|name| (name, self.first(name).unwrap_or_default()));
        let metadata = lists.into_iter().chain(others).filter(|(_, value)| !value.is_empty());
        Record {
            id: attribute(self.opening_tag(), "newid").map(String::from),
            title,
            text,
            topic: list("topics").into_iter().next(),
            source: Some("Reuters".into()),
            metadata: metadata.map(|(name, value)| (name.into(), value)).collect(),
            ..Record::default()
        }
    }

    fn trec(&self, topics: &Topics) -> Record {
        let id = self
            .first("docno")
            .or_else(|| self.first("docid"))
            .or(attribute(self.opening_tag(), "id").map(String::from));
        let all = |names: &[&str], between: &str| {
            let parts = names.iter().flat_map(|name| self.contents(name)).map(plain).filter(|part| !part.is_empty());
            parts.collect::<Vec<_>>().join(between)
        };
        let text = Some(all(&["lp", "leadpara", "text"], "\n\n"))
            .filter(|text| !text.is_empty())
            .or_else(|| self.first("body"));
        let topics = topics.of(id.as_deref().unwrap_or_default());
        let others = ["doctype", "dateline", "byline", "slug"]
            .into_iter()
            .filter_map(|name| Some((name.into(), self.first(name)?)));
        Record {
            title: all(&["headline", "head", "hl", "title", "ti"], " ")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
            text: text.unwrap_or_default(),
            topic: topics.first().cloned(),
            source: ["source", "pub", "so"].into_iter().find_map(|name| self.first(name)),
            metadata: others.chain((topics.len() > 1).then(|| ("topics".into(), topics.join(", ")))).collect(),
            id,
            ..Record::default()
        }
    }

    fn opening_tag(&self) -> &str {
        self.markup.split('>').next().unwrap_or_default()
    }

    fn first(&self, name: &str) -> Option<String> {
        self.contents(name).map(plain).find(|text| !text.is_empty())
    }

    /// The markup inside each element of this name.
    fn contents(&self, name: &str) -> impl Iterator<Item = &'a str> + use<'_, 'a> {
        let (opening, closing, mut at) = (format!("<{name}"), format!("</{name}>"), 0);
        std::iter::from_fn(move || {
            loop {
                at += self.lower[at..].find(&opening)? + opening.len();
                if self.lower[at..].starts_with(|next: char| next == '>' || next.is_whitespace()) {
                    let start = at + self.lower[at..].find('>')? + 1;
                    at = start + self.lower[start..].find(&closing)?;
                    return Some(&self.markup[start..at]);
                }
            }
        })
    }
}

/// Without tags, transcribers' notes or the wire's control characters.
fn plain(markup: &str) -> String {
    static TAG: LazyLock<Regex> = pattern!(r"(?is)<annotation>.*?</annotation>|<!--.*?-->|</?[a-z][^<>]*>");
    let mut text = xml::unescape(&TAG.replace_all(markup, "")).replace("\r\n", "\n").replace('\r', "\n");
    text.retain(|character| !character.is_control() || character.is_whitespace());
    text.trim().into()
}
