//! The regression's curves, from its tables or from a stored model.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::layout::{Layout, RARE};
use super::ridge;
use crate::dating::evidence::interface::{Answer, Evidence, Fold, Scale, Subject, Training, View, Words, by_own_curve};
use crate::dating::matching::{Excerpt, Profile};
use crate::dating::math::{add_scaled, dot, ln, squash, zipped};
use crate::dating::network::Inputs;
use crate::dating::timeline::{MOST_CELLS, Packed, Period};
use crate::domain::{EvidenceKind, Reason, Result};
use crate::text::Entry;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Wording {
    /// Of each dated passage. All else follows from these, but would take longer to build than one text takes to date.
    coefficients: Vec<Packed>,
    /// How many dated passages have a common column, at least.
    least_common: u32,
    #[serde(skip)]
    layout: Arc<Layout>,
    /// The weights of the layout's common columns.
    #[serde(skip)]
    rows: Vec<Packed>,
}

impl Wording {
    /// How much the regression raises the probability of each cell.
    fn raised(&self, words: Words, passage: &Profile) -> [f32; MOST_CELLS] {
        match words {
            Words::Collection(dictionary) => {
                let (common, through_passages) = self.layout.terms(dictionary, passage);
                let mut sums = Packed::sum(&self.rows, &common);
                add_scaled(&mut sums, &Packed::sum(&self.coefficients, &through_passages), 1.0);
                sums
            }
            Words::Stored(excerpt) => Packed::sum(&self.coefficients, &self.overlaps(excerpt, passage)),
        }
    }

    /// The dot product of a passage with each dated one.
    fn overlaps(&self, Excerpt { dictionary, holders, dated }: &Excerpt, passage: &Profile) -> Vec<Entry> {
        let mut overlaps = vec![[0.0; 2]; dated.len()];
        for Entry { column, weight } in dictionary.vector(passage) {
            let (holders, is_pair) = (&holders[column as usize], dictionary.is_pair(column));
            if holders.len() as u32 >= self.least_common || RARE.contains(&(holders.len() as u32)) {
                let factor = weight * dictionary.column_weight(column);
                for holder in holders {
                    overlaps[holder.column() as usize][usize::from(is_pair)] += factor * holder.emphasis();
                }
            }
        }
        let entry = |(column, ([words, pairs], other)): (u32, (&[f32; 2], &Profile))| Entry {
            column,
            weight: words * other.scales[0] + pairs * other.scales[1],
        };
        (0..).zip(overlaps.iter().zip(*dated)).map(entry).collect()
    }
}

impl Evidence for Wording {
    fn kind(&self) -> EvidenceKind {
        EvidenceKind::Wording
    }

    fn fit(&self, training: &Training) -> Result<Vec<Self>> {
        let (graph, dated) = (training.graph, training.graph.dated_passages());
        let profiles: Vec<_> = dated.iter().map(|&passage| &graph.profiles[passage]).collect();
        let layout = Arc::new(Layout::new(&graph.dictionary, &profiles, training.progress));
        let fit = |fold: &Fold| {
            let mut rows = ridge::solve(training, fold, &layout, &dated)?;
            let coefficients = rows.split_off(layout.row_count);
            rows.shrink_to_fit();
            Ok(Self { coefficients, least_common: layout.least, layout: layout.clone(), rows })
        };
        training.folds.par_iter().with_max_len(1).map(fit).collect()
    }

    fn curves(&self, subject: &Subject, view: &View, inputs: &mut Inputs) -> Option<Vec<f32>> {
        if view.scale != Scale::Period {
            return None;
        }
        let (Period { narrow, medium, wide, .. }, prior) = (view.period, &view.density.prior);
        let (mut mean, share) = (vec![0.0; prior.len()], (subject.passages.len() as f32).recip());
        subject.passages.iter().for_each(|passage| add_scaled(&mut mean, &self.raised(subject.words, passage), share));
        let usual = 1.0 / prior.len() as f32;
        let raised = zipped(&mean, prior, |raised, prior| raised / (prior + 0.2 * usual).sqrt());
        let spread = (dot(&raised, &raised) * usual).sqrt() + 1e-4;
        inputs.add_context("wording.spread", ln(spread) + 3.0);
        for (name, curve, gain) in [
            ("wording.narrow", narrow.smooth(&raised), 1.2),
            ("wording.medium", medium.smooth(&raised), 1.8),
            ("wording.wide", wide.smooth(&raised), 2.5),
            ("wording", raised, 0.6),
        ] {
            inputs.add_curve(name, curve.into_iter().map(|value| squash(gain * value / spread)));
        }
        Some(zipped(&narrow.smooth(&mean), prior, |raised, prior| 2.0 * ln((1.0 + raised / prior).max(0.1))))
    }

    fn reasons(&self, subject: &Subject, view: &View, answer: Answer) -> Vec<(Reason, f32)> {
        by_own_curve(self, subject, view, answer).map(|lift| (Reason::Wording, lift)).into_iter().collect()
    }
}
