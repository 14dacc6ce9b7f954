//! The dictionary and the dated articles' profiles as they are stored: by column, in small pages, so that
//! dating one text reads only what shares a word with it.
//!
//! A page is a run of columns, each as varints: its key less the one before, its level, the length in bytes of
//! its holders, and then each holder with its number less the one before.

use super::profiles::{Dictionary, Extent, Profile, Use, all_keys};
use crate::domain::{Progress, Result};
use crate::text::{Features, Lists, varint};

/// Only a column that is longer by itself makes a longer page.
const PAGE_BYTES: usize = 4000;

/// Gives the stored pieces with these numbers.
pub type ReadPieces<'a> = &'a dyn Fn(&[usize]) -> Result<Vec<Vec<u8>>>;

/// For pieces that have not been put in a file.
pub fn read_from(pieces: &[Vec<u8>]) -> impl Fn(&[usize]) -> Result<Vec<Vec<u8>>> {
    |numbers| Ok(numbers.iter().map(|&number| pieces[number].clone()).collect())
}

/// A dated passage that has a column: a [`Use`] with the passage's number for the column.
pub type Holder = Use;

/// The pages, each after its first key.
pub fn paginate(dictionary: &Dictionary, dated: &[Profile], progress: &Progress) -> Result<Vec<(u32, Vec<u8>)>> {
    let holders = Lists::new(dictionary.column_count(), || {
        let dated = (0..).zip(dated).take_while(|_| progress.check().is_ok());
        dated.flat_map(|(passage, it)| it.uses.iter().map(move |used| (used.column(), used.with_column(passage))))
    });
    let (mut pages, mut packed, mut last_key) = (Vec::<(u32, Vec<u8>)>::new(), Vec::new(), 0);
    for (column, (key, level)) in (0..).zip(dictionary.levels()) {
        progress.check()?;
        packed.clear();
        let mut last_passage = 0;
        for holder in holders.get(column) {
            varint::push(&mut packed, holder.with_column(holder.column() - last_passage).0);
            last_passage = holder.column();
        }
        if pages.last().is_none_or(|(_, page)| page.len() + packed.len() > PAGE_BYTES) {
            pages.push((key, Vec::with_capacity(PAGE_BYTES + 16)));
            last_key = 0;
        }
        let (_, page) = pages.last_mut().expect("a page has been begun");
        [key - last_key, level.into(), packed.len() as u32].into_iter().for_each(|number| varint::push(page, number));
        page.extend(&packed);
        last_key = key;
    }
    Ok(pages)
}

/// Each column's key, level and packed holders.
fn columns(mut page: &[u8]) -> impl Iterator<Item = (u32, u8, &[u8])> {
    let mut key = 0_u32;
    std::iter::from_fn(move || {
        key = key.wrapping_add(varint::take(&mut page)?);
        let (level, length) = (varint::take(&mut page)?, varint::take(&mut page)?);
        Some((key, level as u8, page.split_off(..length as usize)?))
    })
}

/// The pages that bear on one text. Reading them needs the project; all that follows does not.
pub struct Pages {
    /// The text's, in order.
    keys: Vec<u32>,
    pages: Vec<Vec<u8>>,
}

impl Pages {
    /// `first_piece` is the number under which the first page is stored.
    pub fn read(
        features: &Features,
        extent: Extent,
        first_keys: &[u32],
        first_piece: usize,
        read: ReadPieces,
    ) -> Result<Self> {
        let keys = all_keys(features, extent.terms);
        let page_of = |key: &u32| first_keys.partition_point(|first| first <= key).checked_sub(1);
        let mut numbers: Vec<usize> = keys.iter().filter_map(page_of).map(|page| first_piece + page).collect();
        numbers.dedup();
        Ok(Self { keys, pages: read(&numbers)? })
    }
}

/// The columns that one text has. The others add nothing to any comparison with it.
pub struct Excerpt<'a> {
    pub dictionary: Dictionary,
    /// By column, in order of passage.
    pub holders: Vec<Vec<Holder>>,
    /// Without their uses.
    pub dated: &'a [Profile],
}

impl<'a> Excerpt<'a> {
    pub fn new(pages: &Pages, extent: Extent, dated: &'a [Profile]) -> Self {
        let mut wanted = pages.keys.iter().peekable();
        let is_wanted = |(key, ..): &(u32, u8, &[u8])| {
            while wanted.next_if(|other| *other < key).is_some() {}
            wanted.peek() == Some(&key)
        };
        let found: Vec<_> = pages.pages.iter().flat_map(|page| columns(page)).filter(is_wanted).collect();
        let unpacked = |&(.., mut packed): &(u32, u8, &[u8])| {
            let (mut holders, mut passage) = (Vec::with_capacity(packed.len()), 0);
            while let Some(step) = varint::take(&mut packed).map(Use) {
                passage += step.column();
                holders.push(step.with_column(passage));
            }
            holders
        };
        let dictionary = Dictionary::of_levels(found.iter().map(|&(key, level, _)| (key, level)), extent);
        Self { dictionary, holders: found.iter().map(unpacked).collect(), dated }
    }

    /// As far as the text shares it.
    pub fn profile(&self, passage: u32) -> Profile {
        let used = |(column, holders): (u32, &Vec<Holder>)| {
            Some(holders[holders.binary_search_by_key(&passage, |holder| holder.column()).ok()?].with_column(column))
        };
        Profile { uses: (0..).zip(&self.holders).filter_map(used).collect(), ..self.dated[passage as usize] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::test_documents;

    #[test]
    fn an_excerpt_gives_the_dot_products_of_the_whole_profiles() {
        let (mut random, progress) = (fastrand::Rng::with_seed(1), Progress::default());
        let texts: Vec<String> =
            (0..900).map(|_| (0..30).map(|_| format!("word{} ", random.u32(0..40).pow(2) / 9)).collect()).collect();
        let documents = test_documents(&texts.iter().map(|text| (text.as_str(), None)).collect::<Vec<_>>());
        let dictionary = Dictionary::new(&documents, &progress).unwrap();
        let profiles: Vec<_> = documents.iter().flat_map(|document| dictionary.profiles(&document.features)).collect();
        let (first_keys, stored): (Vec<_>, Vec<_>) =
            paginate(&dictionary, &profiles, &progress).unwrap().into_iter().unzip();
        assert!(stored.len() > 10);
        let dot = |dictionary: &Dictionary, a: &Profile, b: &Profile| {
            crate::text::naive_dot(&Vec::from_iter(dictionary.vector(a)), &Vec::from_iter(dictionary.vector(b)))
        };
        for (document, whole) in documents.iter().zip(&profiles).step_by(100) {
            let pages =
                Pages::read(&document.features, dictionary.extent, &first_keys, 0, &read_from(&stored)).unwrap();
            let excerpt = Excerpt::new(&pages, dictionary.extent, &profiles);
            let own = excerpt.dictionary.profiles(&document.features).remove(0);
            for (passage, other) in (0..).zip(&profiles) {
                let found = dot(&excerpt.dictionary, &own, &excerpt.profile(passage));
                assert!((found - dot(&dictionary, whole, other)).abs() < 1e-5);
            }
        }
    }
}
