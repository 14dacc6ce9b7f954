//! Where the weights of each word and pair are kept while a collection is dated.

use crate::dating::matching::{Dictionary, Profile};
use crate::domain::Progress;
use crate::text::{Entry, Index};

/// Bounds the memory of a large collection: 100 MB for a model while it is fitted, and half that afterwards.
const MOST_ROWS: usize = 200_000;
const LEAST_COMMON: u32 = 4;
/// A column that has no row counts only if so few dated passages have it.
pub const RARE: std::ops::Range<u32> = 1..8;
pub const NO_ROW: u32 = u32::MAX;

/// How many passages a column needs for a row of its own, given how many have each.
pub fn least_common(counts: &[u32]) -> u32 {
    let mut least = LEAST_COMMON;
    while counts.iter().filter(|&&count| count >= least).count() > MOST_ROWS {
        least += 1 + least / 4;
    }
    least
}

/// A common column has a row of weights. A rare one is cheaper to look up through the few articles that have it.
#[derive(Debug, Default)]
pub struct Layout {
    /// By column: its row, or after the rows a number for a rare column that some dated passage has.
    rows: Vec<u32>,
    pub row_count: usize,
    /// How many dated passages have a common column, at least.
    pub least: u32,
    rare: Index,
}

impl Layout {
    /// After a cancel it is left incomplete.
    pub fn new(dictionary: &Dictionary, dated: &[&Profile], progress: &Progress) -> Self {
        let dated = || dated.iter().take_while(|_| progress.check().is_ok());
        let mut counts = vec![0_u32; dictionary.column_count()];
        dated().flat_map(|profile| &profile.uses).for_each(|used| counts[used.column() as usize] += 1);
        let least = least_common(&counts);
        let row_count = counts.iter().filter(|&&count| count >= least).count();
        let (mut common, mut rare) = (0..row_count as u32, row_count as u32..NO_ROW);
        let number = |&count: &u32| match count {
            _ if count >= least => common.next(),
            _ if RARE.contains(&count) => rare.next(),
            _ => None,
        };
        let rows: Vec<u32> = counts.iter().map(number).map(|row| row.unwrap_or(NO_ROW)).collect();
        let as_rare = |entry: Entry| {
            let row = Some(rows[entry.column as usize]).filter(|&row| row != NO_ROW)?;
            Some(Entry { column: row.checked_sub(row_count as u32)?, ..entry })
        };
        let members = || dated().map(|profile| dictionary.vector(profile).filter_map(as_rare));
        let rare = Index::new(rare.start as usize - row_count, members);
        Self { rows, row_count, least, rare }
    }

    /// Where an article's columns lead: to rows of weights, and to the coefficients of dated passages.
    ///
    /// It goes in passes without branches, so that the cache misses of each pass overlap.
    pub fn terms(&self, dictionary: &Dictionary, profile: &Profile) -> (Vec<Entry>, Vec<Entry>) {
        let first_rare = self.row_count as u32;
        let mut terms = vec![Entry::default(); profile.uses.len() + 1];
        let (mut rare, mut common_count, mut rare_count) = (terms.clone(), 0, 0);
        let routed = |entry: Entry| Entry { column: self.rows[entry.column as usize], ..entry };
        for entry in dictionary.vector(profile).map(routed).collect::<Vec<_>>() {
            (terms[common_count], rare[rare_count]) = (entry, entry);
            common_count += usize::from(entry.column < first_rare);
            rare_count += usize::from((entry.column >= first_rare) & (entry.column != NO_ROW));
        }
        terms.truncate(common_count);
        let lists: Vec<_> =
            rare[..rare_count].iter().map(|it| (self.rare.postings(it.column - first_rare), it)).collect();
        let through =
            |passage: &Entry, own: &Entry| Entry { column: passage.column, weight: own.weight * passage.weight };
        let mut passages: Vec<Entry> = lists.iter().map(|(dated, own)| through(&dated[0], own)).collect();
        for (dated, own) in lists {
            passages.extend(dated[1..].iter().map(|passage| through(passage, own)));
        }
        (terms, passages)
    }
}
