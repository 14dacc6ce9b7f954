//! The passages in which a long text is read.

use std::ops::Range;

use rayon::prelude::*;

use crate::text::Document;

/// A longer text is a page or an issue rather than one story.
const MOST_IN_ONE: usize = 1500;
const PASSAGE_TERMS: usize = 700;
/// Passages overlap by this much, so that a clipping of some 400 words lies whole in one of them.
const OVERLAP_TERMS: usize = 200;
const LEAST_TERMS: usize = 100;
/// The memory for the terms of up to a million articles. A larger collection gets as much for each million.
const BYTES: f64 = 3.2e9;
const ARTICLES: f64 = 1e6;
/// Measured: what a term takes in its document, and what more it takes once it is read.
const BYTES_KEPT: f64 = 2.8;
const BYTES_READ: f64 = 9.0;

/// The terms of each passage of a text that has so many. `most` is from [`most_terms`].
pub fn passages(term_count: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    let length = term_count.min(most);
    let stride = PASSAGE_TERMS - OVERLAP_TERMS;
    let count = if length <= MOST_IN_ONE { 1 } else { (length - OVERLAP_TERMS).div_ceil(stride) };
    (0..count).map(move |index| {
        let start = |index: usize| length.saturating_sub(OVERLAP_TERMS) * index / count;
        start(index)..length.min(start(index + 1) + OVERLAP_TERMS)
    })
}

/// How far into each text to read: to its end, unless the articles are so many and so long that they would outgrow a
/// laptop's memory.
pub fn most_terms(documents: &[Document]) -> usize {
    affordable(&documents.par_iter().map(|document| document.features.term_count()).collect::<Vec<_>>())
}

fn affordable(lengths: &[usize]) -> usize {
    let terms =
        |most: usize| lengths.iter().flat_map(|&it| passages(it, most)).map(|it| it.len()).sum::<usize>() as f64;
    let room = BYTES * (lengths.len() as f64 / ARTICLES).max(1.0) - BYTES_KEPT * lengths.iter().sum::<usize>() as f64;
    let mut choices = [usize::MAX, MOST_IN_ONE].into_iter().chain((LEAST_TERMS..=PASSAGE_TERMS).rev().step_by(20));
    choices.find(|&most| BYTES_READ * terms(most) <= room).unwrap_or(LEAST_TERMS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_huge_collection_of_long_articles_is_read_less_far() {
        let depth = |articles, length| affordable(&vec![length; articles]);
        assert_eq!([depth(0, 0), depth(250_000, 900), depth(1_000_000, 250)], [usize::MAX; 3]);
        assert_eq!([depth(1_000_000, 550), depth(2_000_000, 550), depth(1_000_000, 5000)], [180, 180, LEAST_TERMS]);
    }

    #[test]
    fn every_short_run_of_a_long_text_lies_whole_in_a_passage() {
        for length in [0, 150, MOST_IN_ONE, MOST_IN_ONE + 1, 2345, 20_000] {
            let all: Vec<_> = passages(length, usize::MAX).collect();
            let is_held =
                |start: usize| all.iter().any(|it| it.start <= start && length.min(start + OVERLAP_TERMS) <= it.end);
            assert!((0..=length).all(is_held) && all.iter().all(|it| it.len() <= MOST_IN_ONE), "{length}");
        }
    }
}
