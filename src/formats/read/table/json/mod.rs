//! JSON Lines, and JSON that holds articles. An object's keys are its headings.

mod columns;
mod nesting;

use serde::de::{Deserializer, Error, IgnoredAny, SeqAccess, Visitor};
use serde_json::Value;

use super::row::{Flow, MORE, Row, Table};
use crate::formats::read::input::failure::{Failure, Outcome, too_large, too_long};
use crate::formats::read::input::json::mended;
use crate::formats::read::input::limits;
use crate::formats::read::input::lines::Lines;
use crate::formats::read::input::source::Source;
use columns::Columns;
use nesting::Found;

/// `None` for a text that is not JSON.
pub fn has_an_object_a_line(head: &str, extension: &str) -> Option<bool> {
    let mut lines = head.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let (first, second) = (lines.next()?, lines.next());
    let opening: String = head.chars().filter(|character| !character.is_whitespace()).take(3).collect();
    let is_whole_object = |line: &str| line.starts_with('{') && line.ends_with('}');
    let named_lines = matches!(extension, "jsonl" | "ndjson");
    if opening.starts_with("[{\"") || opening.starts_with("{\"") && !is_whole_object(first) && !first.contains(':') {
        Some(false)
    } else if named_lines || opening.starts_with("{\"") && is_whole_object(first) && second.is_some() {
        Some(true)
    } else {
        (extension == "json" || opening.starts_with("{\"")).then_some(false)
    }
}

fn pass(found: Found, line: u64, columns: &mut Columns, visit: &mut dyn FnMut(&[String], Row) -> Flow) -> Flow {
    let cells = found.and_then(|object| columns.cells(object));
    visit(&columns.headings, Row::new(line, cells))
}

pub struct JsonLines<'a>(pub &'a Source);

impl Table for JsonLines<'_> {
    fn rows(&self, visit: &mut dyn FnMut(&[String], Row) -> Flow) -> Outcome {
        let mut columns = Columns::default();
        Lines::of(self.0, |lines| {
            while let Some(line) = lines.next()? {
                for found in line.map_or_else(|_| vec![Err(too_long())], |line| articles_in_line(&line)) {
                    if pass(found, lines.number, &mut columns, visit)?.is_break() {
                        return Ok(());
                    }
                }
            }
            Ok(())
        })
    }
}

fn articles_in_line(line: &str) -> Vec<Found> {
    // Files joined with `cat` keep their byte order marks.
    let line = line.trim().trim_start_matches('\u{feff}').trim_end_matches(',');
    if line.is_empty() || ["//", "#", "```"].iter().any(|comment| line.starts_with(comment)) {
        return Vec::new();
    }
    match serde_json::from_str(line).or_else(|_| serde_json::from_str(&mended(line))) {
        Ok(value) => nesting::articles_in_item(value),
        Err(error) => {
            let cause = error.to_string().replace("line 1 ", "");
            vec![Err(format!("The line is not valid JSON ({cause}); correct it and import the file again."))]
        }
    }
}

/// Its rows are numbered by their place among the articles.
pub struct JsonDocument(String);

impl JsonDocument {
    pub fn new(source: &Source) -> Outcome<Self> {
        let text = source.text()?;
        // Only a list is parsed an article at a time.
        let limit_bytes = 2 * limits::RECORD_BYTES;
        if !text.trim_start().starts_with('[') && text.len() as u64 > limit_bytes {
            return Err(too_large(limit_bytes));
        }
        Ok(Self(if serde_json::from_str::<IgnoredAny>(&text).is_ok() { text } else { mended(&text) }))
    }
}

impl Table for JsonDocument {
    fn rows(&self, visit: &mut dyn FnMut(&[String], Row) -> Flow) -> Outcome {
        let (mut columns, mut line, mut flow) = (Columns::default(), 0, MORE);
        let mut take = |articles: Vec<Found>| {
            articles.into_iter().all(|found| {
                line += 1;
                flow = pass(found, line, &mut columns, visit);
                flow.as_ref().is_ok_and(|flow| flow.is_continue())
            })
        };
        let mut parser = serde_json::Deserializer::from_str(&self.0);
        let parsed = if self.0.trim_start().starts_with('[') {
            let mut take_item = |item| take(nesting::articles_in_item(item));
            parser.deserialize_seq(EachItem(&mut take_item)).and_then(|()| parser.end())
        } else {
            parser.into_iter().try_for_each(|value| {
                if take(nesting::articles_in_document(value?)) { Ok(()) } else { Err(Error::custom("stopped")) }
            })
        };
        match (flow?.is_break(), parsed) {
            (false, Err(error)) => {
                Err(Failure::File(format!("The file is not valid JSON ({error}); correct it and import it again.")))
            }
            _ => Ok(()),
        }
    }
}

/// Passes the items of a list while the function returns true.
struct EachItem<'a>(&'a mut dyn FnMut(Value) -> bool);

impl<'de> Visitor<'de> for EachItem<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list of articles")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            if !self.0(item) {
                return Err(Error::custom("stopped"));
            }
        }
        Ok(())
    }
}
