//! Ridge regression from words and pairs to cells. It is solved in its dual form, one passage at a time, so its cost
//! grows in step with the articles.

use multiversion::multiversion;

use super::layout::Layout;
use crate::dating::evidence::interface::{Fold, Training};
use crate::dating::math::add_scaled;
use crate::dating::timeline::{MOST_CELLS, Packed, Span};
use crate::domain::Result;
use crate::text::Entry;

const EPOCHS: usize = 3;
const PENALTY: f32 = 1.0;

type Row = [f32; MOST_CELLS];

/// The layout's rows of weights, and then the coefficients of each of the `dated` passages.
pub fn solve(training: &Training, fold: &Fold, layout: &Layout, dated: &[usize]) -> Result<Vec<Packed>> {
    let (Training { graph, seed, progress, .. }, density) = (*training, &fold.density);
    let (dictionary, period) = (&graph.dictionary, &graph.period);
    let mut ridge = vec![[0.0; MOST_CELLS]; layout.row_count + dated.len()];
    let mut order: Vec<(usize, Span)> =
        dated.iter().enumerate().filter_map(|(passage, &index)| Some((passage, fold.dates[index]?))).collect();
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..EPOCHS {
        random.shuffle(&mut order);
        for &(passage, date) in &order {
            progress.check()?;
            let own_row = layout.row_count + passage;
            let (common, through_passages) = layout.terms(dictionary, &graph.profiles[dated[passage]]);
            let through_itself = through_passages.iter().filter(|term| term.column as usize == passage);
            // What only this article has counts as noise, as if every article had unit length.
            let diagonal: f32 =
                common.iter().map(|term| term.weight * term.weight).chain(through_itself.map(|term| term.weight)).sum();
            let noise = PENALTY + 1.0 - diagonal;
            let mut change = weighted_sum(&ridge, &common);
            add_scaled(&mut change, &weighted_sum(&ridge[layout.row_count..], &through_passages), 1.0);
            change
                .iter_mut()
                .zip(&density.counts)
                .for_each(|(change, count)| *change += count / density.article_count as f32);
            period.cells.shares(date).for_each(|(cell, share)| change[cell] -= share);
            change
                .iter_mut()
                .zip(&ridge[own_row])
                .for_each(|(change, own)| *change = -(*change + noise * own) / (diagonal + noise));
            spread(&mut ridge, own_row, &common, &change);
        }
    }
    // Half the room, and half the time to read.
    Ok(ridge.iter().map(|row| Packed::new(row)).collect())
}

#[multiversion(targets = "simd")]
fn weighted_sum(table: &[Row], terms: &[Entry]) -> Row {
    let mut sums = [0.0; MOST_CELLS];
    for term in terms {
        let row = &table[term.column as usize];
        for cell in 0..MOST_CELLS {
            sums[cell] += term.weight * row[cell];
        }
    }
    sums
}

/// Changes a passage's coefficients, and with them the weights of its common columns.
#[multiversion(targets = "simd")]
fn spread(table: &mut [Row], own_row: usize, terms: &[Entry], change: &Row) {
    let own = Entry { column: own_row as u32, weight: 1.0 };
    for term in terms.iter().chain([&own]) {
        let row = &mut table[term.column as usize];
        for cell in 0..MOST_CELLS {
            row[cell] += term.weight * change[cell];
        }
    }
}
