//! Which column holds which field: a guess from the headings, and the user's changes to it.

use std::str::FromStr;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Cells;
use super::fields::{self, Field};
use crate::domain::Error;

/// A heading with "date" in it is the article's date only if all its other words are among these, because most
/// such columns tell when a thing was scanned, loaded, received or estimated.
const WORDS_OF_A_DATE_HEADING: &str = "date datum of the de du original publication published pub issue article item \
    document doc story news paper newspaper print printed release cover iso full exact display normalized normalised \
    text string raw web written";
const WORDS_OF_A_DESCRIPTION: &str =
    "description abstract summary notes note scope snippet excerpt beschreibung zusammenfassung résumé 概要";

/// The user's word on one column.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ColumnChoice {
    /// The table's name in the preview; `None` for every table that has the heading.
    pub table: Option<String>,
    /// Letter case and spacing do not matter.
    pub heading: String,
    /// `None` keeps the column as metadata.
    pub field: Option<Field>,
}

/// `FIELD=HEADING`, for every table; the field `metadata` takes a column's guessed field away.
impl FromStr for ColumnChoice {
    type Err = Error;

    fn from_str(choice: &str) -> Result<Self, Error> {
        let (field, heading) = choice.split_once('=').ok_or_else(|| {
            Error::invalid(format!(
                "\"{choice}\" does not name both a field and a column; write it like date=Published."
            ))
        })?;
        let field = if field.trim().eq_ignore_ascii_case("metadata") { None } else { Some(field.parse()?) };
        Ok(Self { table: None, heading: heading.trim().into(), field })
    }
}

impl ColumnChoice {
    pub(crate) fn names(&self, heading: &str) -> bool {
        let plain = |text: &str| text.to_lowercase().replace([' ', '_', '-'], "");
        plain(&self.heading) == plain(heading)
    }
}

/// The field of each column; `None` for metadata.
#[derive(Debug, Clone, Default)]
pub struct Mapping {
    fields: Vec<Option<Field>>,
    /// The first column of each field.
    columns: FxHashMap<Field, usize>,
    /// Whether the text is made of descriptions, for want of a column of its own.
    is_described: bool,
    /// The keys that have had their say in the guess.
    weighed: FxHashSet<String>,
}

impl Mapping {
    pub fn new(headings: &[String], table: &str, choices: &[ColumnChoice]) -> Self {
        let mut mapping = Self { fields: vec![None; headings.len()], ..Self::default() };
        let mut free = vec![true; headings.len()];
        for choice in choices.iter().filter(|choice| choice.table.as_deref().is_none_or(|name| name == table)) {
            let exact = headings.iter().position(|heading| *heading == choice.heading);
            if let Some(column) = exact.or_else(|| headings.iter().position(|heading| choice.names(heading))) {
                if let Some(earlier) =
                    choice.field.filter(|&field| field != Field::Text).and_then(|field| mapping.column(field))
                {
                    mapping.set(earlier, None);
                }
                mapping.set(column, choice.field);
                free[column] = false;
            }
        }
        mapping.guess(headings, &free);
        mapping
    }

    /// Takes in one more heading, unless it may change the guess for the others.
    pub fn extend(&mut self, heading: &str) -> bool {
        let words = fields::words(heading);
        let may_name_a_field = Field::of(heading).is_some() || is_date_phrase(&words);
        if may_name_a_field && !self.weighed.contains(&words.concat()) || describes(&words) && !self.has(Field::Text) {
            return false;
        }
        self.fields.push((self.is_described && describes(&words)).then_some(Field::Text));
        true
    }

    pub fn fields(&self) -> &[Option<Field>] {
        &self.fields
    }

    pub fn set(&mut self, column: usize, field: Option<Field>) {
        let old = std::mem::replace(&mut self.fields[column], field);
        if let Some(old) = old {
            match self.fields.iter().position(|&other| other == Some(old)) {
                Some(first) => self.columns.insert(old, first),
                None => self.columns.remove(&old),
            };
        }
        if let Some(field) = field {
            self.columns.entry(field).and_modify(|first| *first = column.min(*first)).or_insert(column);
        }
    }

    pub fn column(&self, field: Field) -> Option<usize> {
        self.columns.get(&field).copied()
    }

    pub fn has(&self, field: Field) -> bool {
        self.column(field).is_some()
    }

    pub fn has_date(&self) -> bool {
        [Field::Date, Field::DateStart, Field::DateEnd, Field::Year].into_iter().any(|field| self.has(field))
    }

    /// The trimmed cell of a field; empty where the row or the table lacks it.
    pub fn cell<'a>(&self, cells: &'a Cells, field: Field) -> &'a str {
        self.column(field).and_then(|column| cells.get(column)).map_or("", str::trim)
    }

    fn guess(&mut self, headings: &[String], free: &[bool]) {
        let words: Vec<Vec<String>> = headings.iter().map(|heading| fields::words(heading)).collect();
        let keys: Vec<String> = words.iter().map(|words| words.concat()).collect();
        let is_plain_date = |heading: &String| heading.trim().eq_ignore_ascii_case("date");
        let date_is_chosen = self.has_date();
        let has_plain_date = headings.iter().any(is_plain_date);
        self.weighed = keys.iter().cloned().collect();
        for field in Field::ALL {
            let ruled_out = match field {
                Field::Date => date_is_chosen,
                Field::Year => date_is_chosen || has_plain_date || self.has_date(),
                Field::Month | Field::Day => !self.has(Field::Year),
                Field::DateStart => date_is_chosen || has_plain_date,
                Field::DateEnd => date_is_chosen || !self.has(Field::DateStart),
                Field::Certainty => has_plain_date,
                _ => false,
            };
            if ruled_out || self.has(field) {
                continue;
            }
            let rank = |column: usize| match field {
                Field::Date if has_plain_date => is_plain_date(&headings[column]).then_some(0),
                // "Date (scanned)" is not "Date".
                Field::Date if is_about_another_date(&headings[column]) => None,
                Field::Date => field.rank(&keys[column]).or(is_date_phrase(&words[column]).then_some(usize::MAX)),
                _ => field.rank(&keys[column]),
            };
            let open = (0..headings.len()).filter(|&column| free[column] && self.fields[column].is_none());
            if let Some((_, column)) = open.filter_map(|column| Some((rank(column)?, column))).min() {
                self.set(column, Some(field));
            }
        }
        // A catalogue has no text, but its descriptions are what there is to date by.
        self.is_described = !self.has(Field::Text);
        for column in 0..headings.len() {
            if self.is_described && free[column] && self.fields[column].is_none() && describes(&words[column]) {
                self.set(column, Some(Field::Text));
            }
        }
    }
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn is_date_phrase(words: &[String]) -> bool {
    words.iter().any(|word| word == "date" || word == "datum")
        && words.iter().all(|word| is_among(WORDS_OF_A_DATE_HEADING, word))
}

/// Whether a heading of these words is that of a description or a note.
pub fn describes(words: &[String]) -> bool {
    words.iter().any(|word| is_among(WORDS_OF_A_DESCRIPTION, word))
        && !words.iter().any(|word| is_among("level of identifier status language date", word))
}

impl Field {
    /// Whether import would take a column with this heading for the articles' date, or for part of it.
    pub fn is_date_heading(heading: &str) -> bool {
        // An end or a certainty counts only beside a start.
        [Self::DateEnd, Self::Certainty].iter().any(|field| field.rank(&fields::key(heading)).is_some())
            || Mapping::new(&[heading.into()], "", &[]).has_date()
    }
}

fn is_about_another_date(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    ["scan", "digiti", "load", "estimate", "modif", "access", "receiv", "added"]
        .iter()
        .any(|word| heading.contains(word))
}
