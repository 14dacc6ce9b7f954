//! An article as a reader finds it, and the date that its file states for it.

use std::sync::LazyLock;

use regex::Regex;

use crate::domain::written_date::{DateOrder, Unreadable, parse, pattern};
use crate::domain::{DateSpan, Record};

/// The metadata key under which a record says that its text was recognised from a scan on import.
pub const TEXT_FROM: &str = "text from";
/// The metadata key under which a record says that its date came from a name or a catalogue.
pub const DATE_FROM: &str = "date from";
/// "Saturday, the 17th of March 1906".
const WORDS_OF_A_DAY: usize = 6;

#[derive(Debug, Clone, Default)]
pub struct Article {
    pub record: Record,
    /// What the report should say about it.
    pub notices: Vec<String>,
}

impl Article {
    pub fn new(title: String, text: String) -> Self {
        Self { record: Record { title, text, ..Record::default() }, notices: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.record.title.trim().is_empty() && self.record.text.trim().is_empty()
    }

    /// Records a stated date, or tells why it was not understood.
    pub fn state_date(&mut self, wording: &str, order: Option<DateOrder>) {
        let wording = one_line(wording);
        match read_date(&wording, order) {
            Ok(date) => self.record.date = date,
            Err(_) if is_ambiguous(&wording) => self.notices.push(format!(
                "Imported without a date: \"{wording}\" could be day first or month first; say which in the preview or with --date-order."
            )),
            Err(complaint) => self.notices.push(format!("Imported without a date: {complaint}")),
        }
        self.record.date_wording = filled(wording);
    }

    pub fn add_metadata(&mut self, key: &str, value: &str) {
        self.record.metadata.extend(filled(one_line(value)).map(|value| (key.into(), value)));
    }

    pub fn mark_as_recognised(&mut self) {
        self.add_metadata(TEXT_FROM, "OCR by Tesseract");
    }
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn filled(text: String) -> Option<String> {
    Some(text).filter(|text| !text.trim().is_empty())
}

/// The parts that are not empty, with a blank line between them.
pub fn paragraphs_of(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter_map(filled).collect::<Vec<_>>().join("\n\n")
}

/// Reads a stated date, or gives the sentence that says why not. `order` settles only what reads both ways.
pub fn read_date(wording: &str, order: Option<DateOrder>) -> Result<Option<DateSpan>, String> {
    static SHORT_YEAR: LazyLock<Regex> = pattern!(r"^[0-9]{1,2}[-/. ](?:[0-9]{1,2}|\p{L}{3,9})[-/. ][0-9]{2}(?: |$)");
    static YEAR_AS_DAY: LazyLock<Regex> = pattern!(r"^[0-9]{4} \(shown as ");
    // Databases fill an unknown date with 0001 or 9999.
    let is_filler = wording.starts_with('0') || wording.bytes().all(|digit| digit == b'9');
    let is_serial = || !is_filler && wording.parse::<f64>().is_ok_and(|number| (2201.0..80_000.0).contains(&number));
    let parsed = match parse(wording, None) {
        Err(Unreadable::AmbiguousOrder(_)) => parse(wording, order),
        parsed => parsed,
    };
    match parsed {
        Ok(span) if span.as_ref().is_none_or(DateSpan::is_plausible) => Ok(span),
        _ if is_serial() => Err(format!(
            "\"{wording}\" looks like a spreadsheet's number for a day; format the column as dates and save it again."
        )),
        Ok(_) => Err(format!("\"{wording}\" is not between the years 1000 and 2200; correct it or leave it empty.")),
        Err(_) if SHORT_YEAR.is_match(wording) => {
            Err(format!("\"{wording}\" does not give its century; save the dates with four-digit years."))
        }
        Err(_) if YEAR_AS_DAY.is_match(wording) => Err(format!(
            "\"{wording}\" looks like a year typed into a date cell; format that cell as text and retype it."
        )),
        Err(unreadable) => Err(unreadable.to_string()),
    }
}

pub fn is_ambiguous(wording: &str) -> bool {
    matches!(parse(wording, None), Err(Unreadable::AmbiguousOrder(_)))
}

/// Whether the wording is a date in some order of day and month.
pub fn is_date(wording: &str) -> bool {
    matches!(read_date(wording, Some(DateOrder::DayFirst)), Ok(Some(_)))
}

/// The day with which a line such as "January 1, 1989, Sunday, Home Edition" begins.
pub fn leading_day(line: &str, order: Option<DateOrder>) -> Option<DateSpan> {
    let words: Vec<&str> = line.split_whitespace().take(WORDS_OF_A_DAY).collect();
    (1..=words.len())
        .find_map(|count| parse(&words[..count].join(" "), order).ok()?.filter(|date| date.exact_day().is_some()))
}

/// Of several wordings for one thing, the one in the finest unit; the first among equals.
pub fn most_exact<T: AsRef<str>>(wordings: impl IntoIterator<Item = T>) -> Option<T> {
    wordings.into_iter().filter(|wording| !wording.as_ref().trim().is_empty()).min_by_key(|wording| {
        let date = read_date(wording.as_ref(), Some(DateOrder::DayFirst)).ok().flatten();
        (date.map_or(u8::MAX, |date| date.precision as u8), is_ambiguous(wording.as_ref()))
    })
}
