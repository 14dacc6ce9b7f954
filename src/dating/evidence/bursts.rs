//! When an article's words were in the news more than usual, added up word by word.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::interface::{Answer, Evidence, Fold, Scale, Subject, Training, View, Words, by_own_curve};
use super::wording::{NO_ROW, least_common};
use crate::dating::matching::{Dictionary, Profile};
use crate::dating::math::{add_scaled, dot, ln, mapped, normalise, squash, zipped};
use crate::dating::network::Inputs;
use crate::dating::timeline::{MOST_CELLS, Packed, Period, Span};
use crate::domain::{EvidenceKind, Reason, Result};
use crate::text::Entry;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Bursts {
    /// Of each dated passage. A stored model counts a word's cells from these.
    dates: Vec<Span>,
    /// How many dated passages a word needs to count.
    least_common: u32,
    /// How a word that has no time of its own is shared among the cells.
    usual: Vec<f32>,
    /// By word.
    #[serde(skip)]
    row_numbers: Arc<Vec<u32>>,
    #[serde(skip)]
    rows: Vec<Packed>,
}

fn blurred(period: &Period, counts: &[f32]) -> Vec<f32> {
    zipped(&period.narrow.smooth(counts), counts, |near, own| 0.8 * near + 0.2 * own)
}

/// The log of how much commoner a word is around each cell than overall, from its count in each.
fn burst(counts: &[f32], period: &Period, usual: &[f32]) -> Vec<f32> {
    let count: f32 = counts.iter().sum();
    zipped(&blurred(period, &counts[..usual.len()]), usual, |found, share| ln((found + 0.5) / (count * share + 0.5)))
}

fn words<'a>(dictionary: &'a Dictionary, passage: &'a Profile) -> impl Iterator<Item = Entry> + 'a {
    dictionary.vector(passage).take_while(|entry| !dictionary.is_pair(entry.column))
}

impl Bursts {
    fn sum(&self, lookup: Words, period: &Period, passage: &Profile) -> [f32; MOST_CELLS] {
        let entries = words(lookup.dictionary(), passage);
        let Words::Stored(excerpt) = lookup else {
            let rows = entries.map(|entry| Entry { column: self.row_numbers[entry.column as usize], ..entry });
            return Packed::sum(&self.rows, &rows.filter(|entry| entry.column != NO_ROW).collect::<Vec<_>>());
        };
        // Most dates lie in one cell, which is looked up once for all the words.
        let only_cell = |&date: &Span| period.cells.shares(date).find(|(_, share)| *share == 1.0).map(|it| it.0 as u8);
        let (only_cells, mut sums) = (self.dates.iter().map(only_cell).collect::<Vec<_>>(), [0.0; MOST_CELLS]);
        for entry in entries.filter(|it| excerpt.holders[it.column as usize].len() as u32 >= self.least_common) {
            let mut counts = [0.0; MOST_CELLS];
            for dated in excerpt.holders[entry.column as usize].iter().map(|holder| holder.column() as usize) {
                match only_cells[dated] {
                    Some(cell) => counts[usize::from(cell)] += 1.0,
                    None => period.cells.shares(self.dates[dated]).for_each(|(cell, share)| counts[cell] += share),
                }
            }
            add_scaled(&mut sums, &burst(&counts, period, &self.usual), entry.weight);
        }
        sums
    }
}

impl Evidence for Bursts {
    fn kind(&self) -> EvidenceKind {
        EvidenceKind::Bursts
    }

    fn fit(&self, Training { graph, folds, progress, .. }: &Training) -> Result<Vec<Self>> {
        let (dictionary, period, dated) = (&graph.dictionary, &graph.period, graph.dated_passages());
        let columns = |passage: usize| {
            let columns = graph.profiles[passage].uses.iter().map(|used| used.column());
            columns.take_while(|&column| !dictionary.is_pair(column)).map(|column| column as usize)
        };
        let mut counts = vec![0; dictionary.word_count as usize];
        dated.iter().flat_map(|&passage| columns(passage)).for_each(|word| counts[word] += 1);
        let (least_common, mut row_count) = (least_common(&counts), 0);
        let number = |&count: &u32| {
            row_count += u32::from(count >= least_common);
            if count >= least_common { row_count - 1 } else { NO_ROW }
        };
        let row_numbers = Arc::new(counts.iter().map(number).collect::<Vec<u32>>());
        let fit = |fold: &Fold| {
            let (mut table, mut totals) = (vec![[0.0; MOST_CELLS]; row_count as usize], vec![1e-3; period.cells.len()]);
            for (passage, date) in dated.iter().filter_map(|&passage| Some((passage, fold.dates[passage]?))) {
                progress.check()?;
                for (cell, share) in period.cells.shares(date) {
                    totals[cell] += share * graph.profiles[passage].term_count as f32;
                    let rows = columns(passage).map(|word| row_numbers[word]).filter(|&row| row != NO_ROW);
                    rows.for_each(|row| table[row as usize][cell] += share);
                }
            }
            normalise(&mut totals);
            let usual = blurred(period, &totals);
            let rows = table.par_iter().map(|counts| Packed::new(&burst(counts, period, &usual))).collect();
            let dates = graph.dates.iter().flatten().copied().collect();
            Ok(Self { dates, least_common, usual, row_numbers: row_numbers.clone(), rows })
        };
        folds.iter().map(fit).collect()
    }

    fn curves(&self, subject: &Subject, view: &View, inputs: &mut Inputs) -> Option<Vec<f32>> {
        if view.scale != Scale::Period {
            return None;
        }
        let (period, prior) = (view.period, &view.density.prior);
        let (mut mean, share) = (vec![0.0; prior.len()], (subject.passages.len() as f32).recip());
        subject.passages.iter().for_each(|it| add_scaled(&mut mean, &self.sum(subject.words, period, it), share));
        let level = dot(&mean, prior);
        let bursts = mapped(&mean, |burst| burst - level);
        for (name, curve) in [
            ("bursts.medium", &period.medium.smooth(&bursts)),
            ("bursts.wide", &period.wide.smooth(&bursts)),
            ("bursts", &bursts),
        ] {
            inputs.add_curve(name, curve.iter().map(|value| squash(2.5 * value)));
        }
        Some(mapped(&bursts, |burst| 2.0 * burst))
    }

    fn reasons(&self, subject: &Subject, view: &View, answer: Answer) -> Vec<(Reason, f32)> {
        by_own_curve(self, subject, view, answer).map(|lift| (Reason::Bursts, lift)).into_iter().collect()
    }
}
