//! What is stored of each article's analysis, and what the methods receive.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Analysis, Clue, Language, varint};
use crate::domain::{DateSpan, Day};

/// Raise it whenever the analyser would read a text otherwise, or [`Features`] changes: stored features are then made again.
pub const ANALYSER_VERSION: u32 = 2;

/// A stem's number within its project.
pub type TermId = u32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TermClass {
    Other,
    Noun,
    /// A capitalised noun.
    Name,
    Number,
}

impl TermClass {
    /// In a language without a tagger, every word counts as a noun.
    pub fn is_noun(self) -> bool {
        matches!(self, Self::Noun | Self::Name)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Features {
    pub language: Language,
    pub title_term_count: u32,
    pub clues: Vec<Clue>,
    /// Each term's number and class, in reading order, as variable-length integers: about two
    /// bytes a term, in the file and in memory alike.
    packed_terms: Box<[u8]>,
}

impl Features {
    /// `number` gives the number of the term at an index of the analysis.
    pub fn new(analysis: &Analysis, mut number: impl FnMut(usize) -> TermId) -> Self {
        let mut packed = Vec::with_capacity(analysis.terms.len() * 3);
        for (index, term) in analysis.terms.iter().enumerate() {
            varint::push(&mut packed, number(index) << 2 | term.class as u32);
        }
        Self {
            language: analysis.language,
            title_term_count: analysis.title_term_count as u32,
            clues: analysis.clues.clone(),
            packed_terms: packed.into(),
        }
    }

    /// For a text that is not kept. A term whose key is not among `known` gets a number that no article has.
    pub fn passing(analysis: &Analysis, known: &FxHashMap<u64, TermId>) -> Self {
        let number = |key: u64| known.get(&key).copied().unwrap_or(1 << 29 | key as TermId >> 3);
        Self::new(analysis, |index| number(analysis.terms[index].key))
    }

    pub fn term_count(&self) -> usize {
        varint::count(&self.packed_terms)
    }

    pub fn terms(&self) -> impl Iterator<Item = (TermId, TermClass)> {
        let (mut bytes, classes) =
            (&self.packed_terms[..], [TermClass::Other, TermClass::Noun, TermClass::Name, TermClass::Number]);
        std::iter::from_fn(move || varint::take(&mut bytes)).map(move |value| (value >> 2, classes[value as usize & 3]))
    }
}

/// Numbers the terms of a project in the order of their first use.
#[derive(Debug, Default)]
pub struct Vocabulary {
    numbers: FxHashMap<u64, TermId>,
}

impl Vocabulary {
    pub fn term_count(&self) -> usize {
        self.numbers.len()
    }

    /// The term's number, and whether it is new.
    pub fn number(&mut self, key: u64) -> (TermId, bool) {
        let next = self.numbers.len() as TermId;
        let number = *self.numbers.entry(key).or_insert(next);
        (number, number == next)
    }

    pub fn features(&mut self, analysis: &Analysis) -> Features {
        Features::new(analysis, |index| self.number(analysis.terms[index].key).0)
    }
}

/// An article as the methods see it. A date or label that is hidden from them is simply absent.
#[derive(Debug, Clone, Default)]
pub struct Document {
    pub features: Arc<Features>,
    /// What is known of its date. It teaches, and confines the article's own estimate.
    pub date: Option<DateSpan>,
    /// Limits that confine the estimate but teach nothing, such as its corpus's.
    pub bounds: Option<DateSpan>,
    pub label: Option<Arc<str>>,
    /// Its newspaper.
    pub source: Option<Arc<str>>,
    /// The number of its corpus, which is the box that it was kept in.
    pub corpus: i64,
    pub place: Option<Rank>,
    pub ties: Option<Arc<Ties>>,
    /// Whether to estimate its date, unless the day is known.
    pub is_wanted: bool,
}

/// Sorts a collection's documents by container, and each container in its order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub container: u32,
    pub rank: u32,
}

/// What a person has said of how a document stands to others.
#[derive(Debug, Clone, PartialEq)]
pub struct Ties {
    /// By which other documents' ties name it.
    pub number: i64,
    /// The same for all the documents of one issue.
    pub issue: i64,
    /// The numbers of those that are no earlier.
    pub precedes: Vec<i64>,
}

impl Document {
    pub fn exact_day(&self) -> Option<Day> {
        self.date.and_then(|date| date.exact_day())
    }

    pub fn needs_estimate(&self) -> bool {
        self.is_wanted && self.exact_day().is_none()
    }

    /// The days that its estimate may fall on. Where the article's own date and its bounds conflict, its own date holds.
    pub fn limits(&self) -> (Day, Day) {
        let own = self.date.map(|date| date.allowed());
        let both = own.zip(self.bounds).and_then(|(own, bounds)| own.intersection(&bounds));
        both.or(own).or(self.bounds).map_or((Day::MIN, Day::MAX), |span| span.limits())
    }
}

/// Documents from `(text, day)` pairs, for the methods' tests.
#[cfg(test)]
pub(crate) fn test_documents(articles: &[(&str, Option<i32>)]) -> Vec<Document> {
    let mut vocabulary = Vocabulary::default();
    let document = |&(text, day): &(&str, Option<i32>)| Document {
        features: vocabulary.features(&super::analyse("", text)).into(),
        date: day.map(|day| DateSpan::day(Day(day))),
        is_wanted: true,
        ..Document::default()
    };
    articles.iter().map(document).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::analyse;

    #[test]
    fn terms_survive_packing() {
        let numbers = [0, 31, 32, 5_000, 900_000_000];
        let features = Features::new(&analyse("Quenby", "old bridge 12 storms"), |index| numbers[index]);
        let classes = [TermClass::Name, TermClass::Other, TermClass::Noun, TermClass::Number, TermClass::Noun];
        assert!(features.terms().eq(numbers.into_iter().zip(classes)));
    }
}
