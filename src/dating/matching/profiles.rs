//! Passages as weighted words and word pairs.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::counts::{count_at, level_of, merged, one_sided, tally};
use super::passages::{most_terms, passages};
use crate::dating::math::ln;
use crate::domain::{Progress, Result};
use crate::text::{Document, Entry, Features, TermClass, TermId};

/// The title and this many terms after it are the article's head.
const LEAD_TERMS: usize = 20;
/// A word of only one article is often a misprint, so it counts for less in the article's length.
const LONE_WEIGHT: f32 = 0.7;
/// A stored model lacks the pairs that only one article had, so a new text may have shared them for all that it knows.
const LONE_PAIR: f32 = 0.25;
/// Of an article's squared length.
const PAIR_SHARE: f32 = 0.4;
const PAIR_BIT: u32 = 1 << 31;
const NO_COLUMN: u32 = u32::MAX;

/// One word or pair of an article: 26 bits of column, 3 of count, 2 of class and 1 for the head.
#[derive(Debug, Clone, Copy, Default)]
pub struct Use(pub u32);

impl Use {
    pub const MANNERS: usize = 64;

    pub const fn in_manner(manner: usize) -> Self {
        Self(manner as u32)
    }

    pub const fn column(self) -> u32 {
        self.0 >> 6
    }

    pub const fn with_column(self, column: u32) -> Self {
        Self(column << 6 | self.manner() as u32)
    }

    /// All but the column.
    pub const fn manner(self) -> usize {
        self.0 as usize % Self::MANNERS
    }

    /// Grows with the logarithm of the count.
    pub const fn emphasis(self) -> f32 {
        [1.0, 1.7, 2.1, 2.4, 2.6, 2.8, 3.0, 3.2][self.manner() >> 3] * [1.0, 1.3][self.manner() & 1]
    }

    pub const fn is(self, class: TermClass) -> bool {
        self.0 >> 1 & 3 == class as u32
    }

    pub const fn is_in_head(self) -> bool {
        self.0 & 1 == 1
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Profile {
    /// A stored model keeps them by column instead.
    #[serde(skip)]
    pub uses: Box<[Use]>,
    /// What scales the words, and what scales the pairs, to unit length.
    pub scales: [f32; 2],
    pub term_count: u32,
    /// Its word pairs. One that no other article has counts as [`LONE_PAIR`] of one.
    pub pair_count: f32,
    /// Whether it is one of several in a long text.
    pub is_part: bool,
}

/// How much a dictionary was made from.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Extent {
    pub articles: usize,
    /// How far into each it read.
    pub terms: usize,
}

/// The words and pairs that at least two articles have. Words come first.
#[derive(Debug, Clone, Default)]
pub struct Dictionary {
    /// In order: a key's place here is its column. A word's key is its term number.
    keys: Vec<u32>,
    /// How many articles have each column, in a byte so that the table stays in the cache. 0 marks
    /// boilerplate, which is in no profile.
    levels: Vec<u8>,
    pub extent: Extent,
    pub word_count: u32,
    /// By term number.
    word_columns: Vec<u32>,
    /// Where the pairs with each value of their leading bits begin.
    pair_starts: Vec<u32>,
    /// The frequency and the rarity at each level.
    scale: Vec<(f32, f32)>,
}

/// The distinct words and pairs of each passage, each as its key and the low six bits of a [`Use`].
pub fn keys_by_passage(features: &Features, most_terms: usize) -> impl Iterator<Item = Vec<(u32, u8)>> {
    let (terms, head): (Vec<_>, _) =
        (features.terms().take(most_terms).collect(), features.title_term_count as usize + LEAD_TERMS);
    passages(terms.len(), most_terms)
        .map(move |range| distinct_keys(&terms[range.clone()], head.saturating_sub(range.start)))
}

/// Those of all the passages, in order.
pub fn all_keys(features: &Features, most_terms: usize) -> Vec<u32> {
    let mut keys: Vec<u32> = keys_by_passage(features, most_terms).flatten().map(|(key, _)| key).collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

fn distinct_keys(terms: &[(TermId, TermClass)], head_length: usize) -> Vec<(u32, u8)> {
    let mut found: Vec<(u32, u8)> = Vec::with_capacity(2 * terms.len());
    let mut slots = vec![u16::MAX; (4 * terms.len()).next_power_of_two()];
    let mut add = |key: u32, class: TermClass, position: usize| {
        let mut slot = (key.wrapping_mul(0x9e37_79b1) >> 16) as usize & (slots.len() - 1);
        while let Some((other, bits)) = found.get_mut(usize::from(slots[slot])) {
            if *other == key {
                *bits += if *bits >> 3 < 7 { 8 } else { 0 };
                return;
            }
            slot = (slot + 1) & (slots.len() - 1);
        }
        slots[slot] = found.len() as u16;
        found.push((key, (class as u8) << 1 | u8::from(position < head_length)));
    };
    for (position, &(term, class)) in terms.iter().enumerate() {
        add(term, class, position);
    }
    for (position, pair) in terms.windows(2).enumerate() {
        let mixed = (u64::from(pair[0].0) << 32 | u64::from(pair[1].0)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let key = ((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32;
        add(key | PAIR_BIT, if pair[0].1 == TermClass::Number { pair[0].1 } else { pair[1].1 }, position);
    }
    found
}

impl Dictionary {
    pub fn new(documents: &[Document], progress: &Progress) -> Result<Self> {
        progress.stage("Counting words", documents.len())?;
        let (dated, undated): (Vec<&Document>, _) = documents.iter().partition(|it| it.exact_day().is_some());
        let terms = most_terms(documents);
        let ((in_dated, dated_count), (in_undated, undated_count)) =
            (count_keys(&dated, terms, progress)?, count_keys(&undated, terms, progress)?);
        let extent = Extent { articles: dated_count + undated_count, terms };
        let boilerplate: Vec<u32> = one_sided((&in_dated, dated_count), (&in_undated, undated_count), 0.02)
            .chain(one_sided((&in_undated, undated_count), (&in_dated, dated_count), 0.3))
            .collect();
        let shared = merged(&in_dated, &in_undated)
            .filter(|(_, count)| *count > 1)
            .take(1 << 26)
            .take_while(|_| progress.check().is_ok());
        let mut dictionary = Self::of_levels(shared.map(|(key, count)| (key, level_of(count))), extent);
        for column in boilerplate.into_iter().filter_map(|key| dictionary.keys.binary_search(&key).ok()) {
            dictionary.levels[column] = 0;
        }
        progress.check().map(|()| dictionary)
    }

    /// From keys in order, each with its level.
    pub fn of_levels(levels: impl Iterator<Item = (u32, u8)>, extent: Extent) -> Self {
        let (keys, levels): (Vec<u32>, Vec<u8>) = levels.unzip();
        let word_count = keys.partition_point(|key| key & PAIR_BIT == 0);
        let mut own = Self { levels, extent, word_count: word_count as u32, ..Self::default() };
        for (column, &term) in (0..).zip(&keys[..word_count]) {
            own.word_columns.resize(term as usize, NO_COLUMN);
            own.word_columns.push(column);
        }
        own.pair_starts = vec![0; (keys.len() - word_count) / 2 + 2];
        own.pair_starts[0] = own.word_count;
        for &key in &keys[word_count..] {
            let bucket = own.bucket(key);
            own.pair_starts[bucket + 1] += 1;
        }
        (1..own.pair_starts.len()).for_each(|bucket| own.pair_starts[bucket] += own.pair_starts[bucket - 1]);
        let rarity = |frequency: f32| ln((extent.articles + 1) as f32 / frequency).max(0.01);
        let counted = (1..=u8::MAX).map(count_at).map(|frequency| (frequency, rarity(frequency)));
        own.scale = [(0.0, 0.0)].into_iter().chain(counted).collect();
        Self { keys, ..own }
    }

    /// Each column's key and level.
    pub fn levels(&self) -> impl Iterator<Item = (u32, u8)> {
        self.keys.iter().copied().zip(self.levels.iter().copied())
    }

    pub fn column_count(&self) -> usize {
        self.keys.len()
    }

    fn bucket(&self, key: u32) -> usize {
        ((u64::from(key & !PAIR_BIT) * (self.pair_starts.len() as u64 - 1)) >> 31) as usize
    }

    /// Each step looks all the keys up before the next begins, so that their cache misses overlap.
    fn columns(&self, keys: &[(u32, u8)]) -> Vec<Option<u32>> {
        let (words, pairs) = keys.split_at(keys.partition_point(|(key, _)| key & PAIR_BIT == 0));
        let buckets = pairs.iter().map(|&(key, _)| self.bucket(key));
        let ranges: Vec<_> = buckets.map(|bucket| self.pair_starts[bucket]..self.pair_starts[bucket + 1]).collect();
        let firsts: Vec<_> = ranges.iter().map(|range| self.keys.get(range.start as usize).copied()).collect();
        let pair_columns = pairs.iter().zip(ranges).zip(firsts).map(|((&(key, _), mut range), first)| {
            first.filter(|first| *first <= key).and_then(|_| range.find(|&column| self.keys[column as usize] == key))
        });
        words.iter().map(|&(term, _)| self.word_column(term)).chain(pair_columns).collect()
    }

    pub fn word_column(&self, term: TermId) -> Option<u32> {
        self.word_columns.get(term as usize).copied().filter(|&column| column != NO_COLUMN)
    }

    /// One for each passage, and so at least one.
    pub fn profiles(&self, features: &Features) -> Vec<Profile> {
        let mut profiles: Vec<_> =
            keys_by_passage(features, self.extent.terms).map(|keys| self.profile(keys)).collect();
        let is_long = profiles.len() > 1;
        profiles.iter_mut().for_each(|profile| profile.is_part = is_long);
        profiles
    }

    fn profile(&self, keys: Vec<(u32, u8)>) -> Profile {
        let (mut squares, mut term_count, mut pair_count) = ([1e-6_f32; 2], 0, 0.0);
        let lone_rarity = self.scale[1].1 * LONE_WEIGHT;
        let columns = self.columns(&keys);
        let rarities: Vec<f32> =
            columns.iter().map(|column| column.map_or(lone_rarity, |it| self.rarity(it))).collect();
        let mut uses = Vec::with_capacity(keys.len());
        for (((key, manner), column), rarity) in keys.into_iter().zip(columns).zip(rarities).filter(|it| it.1 > 0.0) {
            squares[(key >> 31) as usize] += (Use(manner.into()).emphasis() * rarity).powi(2);
            term_count += u32::from(key & PAIR_BIT == 0);
            pair_count += (key >> 31) as f32 * if column.is_some() { 1.0 } else { LONE_PAIR };
            uses.extend(column.map(|column| Use(column << 6 | u32::from(manner))));
        }
        let uses = uses[..].into();
        Profile { uses, scales: squares.map(|square| square.sqrt().recip()), term_count, pair_count, is_part: false }
    }

    /// The inverse document frequency.
    pub fn rarity(&self, column: u32) -> f32 {
        self.scale[usize::from(self.levels[column as usize])].1
    }

    /// How many articles have a column: exact for a rare one, else within 5%.
    pub fn frequency(&self, column: u32) -> f32 {
        self.scale[usize::from(self.levels[column as usize])].0
    }

    pub fn is_pair(&self, column: u32) -> bool {
        column >= self.word_count
    }

    /// A use's weight in the unit vector of its own kind, words or pairs.
    pub fn weight(&self, profile: &Profile, used: Use) -> f32 {
        used.emphasis() * self.rarity(used.column()) * profile.scales[usize::from(self.is_pair(used.column()))]
    }

    /// What a column adds to a use's emphasis and its article's scale, in one unit vector of both kinds.
    #[inline]
    pub fn column_weight(&self, column: u32) -> f32 {
        self.rarity(column) * [(1.0 - PAIR_SHARE).sqrt(), PAIR_SHARE.sqrt()][usize::from(self.is_pair(column))]
    }

    #[inline]
    pub fn entry(&self, profile: &Profile, used: Use) -> Entry {
        let (column, scale) = (used.column(), profile.scales[usize::from(self.is_pair(used.column()))]);
        Entry { column, weight: used.emphasis() * scale * self.column_weight(column) }
    }

    #[inline]
    pub fn vector<'a>(&'a self, profile: &'a Profile) -> impl Iterator<Item = Entry> + 'a {
        profile.uses.iter().map(move |&used| self.entry(profile, used))
    }
}

/// How many passages have each key, and how many there are. An undated text counts once however long, since only its
/// first passage can be another article's neighbour.
fn count_keys(documents: &[&Document], most_terms: usize, progress: &Progress) -> Result<(Vec<(u32, u32)>, usize)> {
    let count_slab = |slab: &[&Document]| {
        let (mut keys, mut count) = (Vec::new(), 0);
        for document in slab {
            progress.advance(1)?;
            let passages: Vec<_> = keys_by_passage(&document.features, most_terms).collect();
            if passages.len() > 1 && document.date.is_none() {
                keys.extend(all_keys(&document.features, most_terms));
                count += 1;
            } else {
                keys.extend(passages.iter().flatten().map(|(key, _)| key));
                count += passages.len();
            }
        }
        Ok((tally(keys), count))
    };
    let merge = |(a, a_count): (Vec<_>, usize), (b, b_count): (Vec<_>, usize)| {
        let both = merged(&a, &b).take_while(|_| progress.check().is_ok()).collect();
        progress.check().map(|()| (both, a_count + b_count))
    };
    documents.par_chunks(2048).map(count_slab).try_reduce(Default::default, merge)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::test_documents;

    #[test]
    fn counts_agree_with_a_plain_table() {
        let mut random = fastrand::Rng::with_seed(1);
        let texts: Vec<String> =
            (0..5000).map(|_| (0..6).map(|_| format!("word{} ", random.u32(0..150))).collect()).collect();
        let documents = test_documents(&texts.iter().map(|text| (text.as_str(), None)).collect::<Vec<_>>());
        let dictionary = Dictionary::new(&documents, &Progress::default()).unwrap();
        let mut expected = rustc_hash::FxHashMap::<u32, u32>::default();
        documents
            .iter()
            .flat_map(|document| all_keys(&document.features, usize::MAX))
            .for_each(|key| *expected.entry(key).or_default() += 1);
        assert!(expected.values().any(|&count| count == 1) && dictionary.column_count() > 150);
        for (key, count) in expected {
            assert_eq!(
                dictionary.columns(&[(key, 0)])[0].map(|column| dictionary.levels[column as usize]),
                (count > 1).then(|| level_of(count))
            );
        }
    }
}
