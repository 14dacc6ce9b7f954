//! The reader that all vendors share.

use std::sync::LazyLock;

use regex::Regex;

use crate::domain::Precision;
use crate::domain::written_date::{DateOrder, parse, pattern};
use crate::formats::read::article::{Article, filled, leading_day, one_line, paragraphs_of};
use crate::formats::read::input::failure::Outcome;

/// More than a footer, which may follow the last article.
const FOOTER_BYTES: usize = 400;
const LONGEST_LABEL_BYTES: usize = 48;
/// "Dec 29, 2009 - Jan 4, 2010".
const WORDS_OF_A_SPAN: usize = 7;

/// What a paragraph is to its article.
#[derive(Debug, Clone, PartialEq)]
pub enum Label {
    Id,
    Title,
    Date,
    Source,
    Text,
    /// Metadata, under this key.
    Other(String),
}

/// Of several identifiers, titles, dates or sources the first counts.
pub type Fields = Vec<(Label, String)>;

pub struct Vendor {
    pub name: &'static str,
    /// Cuts a text into a part for each article; `None` if it is not this vendor's.
    pub split: fn(&str) -> Outcome<Option<Vec<String>>>,
    /// Labels the paragraphs of a part; `None` for one that is no article, such as a cover sheet.
    pub label: fn(&[&str]) -> Option<Fields>,
}

impl Vendor {
    pub fn articles(&self, text: &str, order: Option<DateOrder>) -> Outcome<Option<Vec<Article>>> {
        let Some(parts) = (self.split)(text)? else { return Ok(None) };
        let mut articles: Vec<Article> = Vec::new();
        for (place, part) in parts.iter().enumerate().filter(|(_, part)| !part.trim().is_empty()) {
            match ((self.label)(&paragraphs(part)), articles.last_mut()) {
                (Some(fields), _) => articles.push(article(fields, order)),
                (None, Some(last)) if place + 1 < parts.len() || part.len() > FOOTER_BYTES => {
                    let opening: String = one_line(part).chars().take(40).collect();
                    last.notices.push(format!(
                        "What follows it (\"{opening}…\") is not laid out as an article of {}, and was passed over.",
                        self.name
                    ));
                }
                (None, _) => {}
            }
        }
        // Other texts may have the same words between their parts, but neither labels nor a date at the head of each.
        let has_labels = articles.iter().any(|it| !it.record.metadata.is_empty() || it.record.id.is_some());
        let has_dates = articles.len() > 1 && articles.iter().all(|it| it.record.date_wording.is_some());
        Ok((has_labels || has_dates).then_some(articles))
    }
}

pub fn article(fields: Fields, order: Option<DateOrder>) -> Article {
    let first = |wanted: Label| {
        fields.iter().filter(|(label, _)| *label == wanted).find_map(|(_, value)| filled(one_line(value)))
    };
    let texts = fields.iter().filter(|(label, _)| *label == Label::Text).map(|(_, text)| text.clone());
    let mut article = Article::new(first(Label::Title).unwrap_or_default(), paragraphs_of(texts));
    (article.record.id, article.record.source) = (first(Label::Id), first(Label::Source));
    if let Some(line) = first(Label::Date) {
        // An edition or a time of day may follow the date.
        match leading_day(&line, None).filter(|_| parse(&line, None).is_err()) {
            Some(day) => (article.record.date, article.record.date_wording) = (Some(day), Some(line)),
            None => article.state_date(&line, order),
        }
    } else {
        article.notices.push("Imported without a date: none was found where the export should have it.".into());
    }
    for (label, value) in fields {
        if let Label::Other(key) = label {
            article.record.metadata.insert(key, one_line(&value));
        }
    }
    article
}

/// Each keeps its indent, by which plain text centres a line.
pub fn paragraphs(text: &str) -> Vec<&str> {
    static GAP: LazyLock<Regex> = pattern!(r"\n\s*\n");
    GAP.split(text)
        .map(|paragraph| paragraph.trim_start_matches('\n').trim_end())
        .filter(|paragraph| !paragraph.is_empty())
        .collect()
}

/// The label of `Label: value` in lower case, and the value.
pub fn label_and_value(paragraph: &str) -> Option<(String, &str)> {
    let colon = paragraph.bytes().take(LONGEST_LABEL_BYTES + 80).position(|byte| byte == b':')?;
    let label = paragraph[..colon].trim();
    let is_label = (1..=LONGEST_LABEL_BYTES).contains(&label.len()) && !label.contains('\n');
    is_label.then(|| (label.to_lowercase(), &paragraph[colon + 1..]))
}

/// `labels` has a bar between each two.
pub fn is_among(labels: &str, label: &str) -> bool {
    labels.split('|').any(|known| known == label)
}

pub fn is_copyright(paragraph: &str) -> bool {
    static NOTICE: LazyLock<Regex> = pattern!(r"(?i)^\s*\(?(?:copyright\b|©|\(c\)|all rights reserved)");
    NOTICE.is_match(paragraph)
}

/// Whether a line is a date, though perhaps in a language or an order that cannot be read.
pub fn is_date_line(line: &str) -> bool {
    static SHAPE: LazyLock<Regex> = pattern!(
        r"^\s*(?:\p{L}+,? )?(?:[0-9]{1,2}\.? (?:de )?\p{L}+\.?,? (?:de )?|\p{L}+\.? [0-9]{1,2},? |[0-9]{1,2}[./-][0-9]{1,2}[./-])[12][0-9]{3}\b(?:\S* ?){0,4}$"
    );
    line.len() < 200
        && line.contains(|character: char| character.is_ascii_digit())
        && (leading_day(line, None).is_some()
            || parse(line, None).is_ok_and(|date| date.is_some())
            || SHAPE.is_match(line))
}

/// The date within a line such as "Politique, jeudi 5 octobre 2013, p. 3", or else the line. A date never runs
/// from one part of a citation into the next, so no number of a volume or a page can pass for its day.
pub fn date_within(line: &str) -> String {
    static PARTING: LazyLock<Regex> = pattern!(r"[\[\]();]|:\s|\b[0-9]+ (?:mots|words)\b|,\s+([12][0-9]{3}\b)?");
    static YEAR: LazyLock<Regex> = pattern!(r"[12][0-9]{3}");
    let parted = PARTING.replace_all(line, |found: &regex::Captures| {
        found.get(1).map_or("|".into(), |year| format!(", {}", year.as_str()))
    });
    let longest_date = |part: &str| {
        let words: Vec<&str> = part.split_whitespace().take(60).collect();
        let stretches = (1..=WORDS_OF_A_SPAN).rev().flat_map(|length| words.windows(length));
        stretches.filter(|stretch| stretch.last().is_some_and(|last| YEAR.is_match(last))).find_map(|stretch| {
            let wording = stretch.join(" ").trim_matches([',', '.', ' ']).to_owned();
            let date = parse(&wording, None).ok()??;
            // Other figures are the number of an issue, or the years in which the newspaper appeared.
            let is_plain = date.precision <= Precision::Month
                || wording.contains(char::is_alphabetic) && stretch.len() == words.len()
                || wording.len() == 4 && words.len() == 1;
            is_plain.then_some((date.precision as u8, wording))
        })
    };
    // A section or a title that holds a date comes before the date of the issue.
    let dates = parted.rsplit('|').take(60).filter_map(longest_date);
    dates.min_by_key(|(precision, _)| *precision).map_or(line.into(), |(_, wording)| wording)
}

/// Puts a blank line before each line that begins a field, since a PDF or a text may have none there.
pub fn with_fields_apart(text: &str, mut begins_field: impl FnMut(&str) -> bool) -> String {
    let mut apart = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        apart.extend([if begins_field(line.trim_end()) { "\n" } else { "" }, line]);
    }
    apart
}
