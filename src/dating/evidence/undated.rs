//! Where the undated articles like an article seem to lie: label propagation, in a second round.

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::interface::{Answer, Evidence, FirstBelief, Scale, Subject, Training, View, by_own_curve};
use crate::dating::matching::Link;
use crate::dating::math::{add_scaled, dot, highest, ln, mapped, soft_log, squash, zipped};
use crate::dating::network::Inputs;
use crate::dating::timeline::{MOST_CELLS, Period};
use crate::domain::{EvidenceKind, Reason, Result};

/// The beliefs hold all that it knows.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Undated;

impl Evidence for Undated {
    fn kind(&self) -> EvidenceKind {
        EvidenceKind::Undated
    }

    fn fit(&self, training: &Training) -> Result<Vec<Self>> {
        Ok(vec![Self; training.folds.len()])
    }

    fn curves(&self, subject: &Subject, view: &View, inputs: &mut Inputs) -> Option<Vec<f32>> {
        if view.scale == Scale::Period && !subject.propagated.is_empty() {
            return Some(mapped(&subject.propagated, ln));
        }
        let (own, others) = subject.first_beliefs.as_ref().filter(|_| view.scale == Scale::Propagation)?;
        let (Period { narrow, medium, .. }, count) = (view.period, view.cells.len());
        let sums = sum_beliefs(others);
        let mean = |sum: &Sum| mapped(&sum.ratios[..count], |ratio| (ratio + 0.02) / (sum.weight + 0.02));
        let (near, nearest) = (mean(&sums.near), mean(&sums.nearest));
        let propagated = narrow.smooth(&near);
        for (name, curve) in [
            ("undated.near", &near),
            ("undated.near.smooth", &propagated),
            ("undated.nearest", &nearest),
            ("undated.nearest.smooth", &narrow.smooth(&nearest)),
            ("undated.roughly_near", &medium.smooth(&mean(&sums.roughly_near))),
            ("undated.calendar", &narrow.smooth(&mean(&sums.by_calendar))),
        ] {
            inputs.add_curve(name, curve.iter().copied().map(soft_log));
        }
        let product = narrow.smooth(&sums.log_product[..count]);
        let top = highest(&product);
        inputs.add_curve("undated.product", product.iter().map(|product| squash(0.7 * product)));
        inputs.add_curve("undated.below_peak", product.iter().map(|product| 1.0 - ln(1.0 + top - product)));
        let agreement = dot(&zipped(&own.ratios.values(), &propagated, |a, b| a * b), &view.density.prior);
        inputs.add_context("undated.near.count", ln(sums.near.weight + 0.1));
        inputs.add_context("undated.roughly_near.count", ln(sums.roughly_near.weight + 0.1) - 1.0);
        inputs.add_context("undated.strongest", 3.0 * others.first().map_or(0.0, |(link, _)| link.near()) - 1.0);
        inputs.add_context("undated.agreement", soft_log(agreement) - 1.0);
        inputs.add_context("undated.peak", soft_log(highest(&propagated)) - 1.0);
        Some(mapped(&propagated, ln))
    }

    fn reasons(&self, subject: &Subject, view: &View, answer: Answer) -> Vec<(Reason, f32)> {
        by_own_curve(self, subject, view, answer).map(|lift| (Reason::Undated, lift)).into_iter().collect()
    }
}

#[derive(Clone, Copy)]
struct Sum {
    ratios: [f32; MOST_CELLS],
    weight: f32,
}

impl Sum {
    #[inline(always)]
    fn add(&mut self, ratios: &[f32; MOST_CELLS], weight: f32) {
        add_scaled(&mut self.ratios, ratios, weight);
        self.weight += weight;
    }
}

/// The others' beliefs, weighted by how near in time each seems.
struct Sums {
    near: Sum,
    /// By the cube, which leaves the very nearest.
    nearest: Sum,
    roughly_near: Sum,
    by_calendar: Sum,
    log_product: [f32; MOST_CELLS],
}

#[multiversion(targets = "simd")]
fn sum_beliefs(others: &[(Link, &FirstBelief)]) -> Sums {
    let none = Sum { ratios: [0.0; MOST_CELLS], weight: 0.0 };
    let mut sums = Sums { near: none, nearest: none, roughly_near: none, by_calendar: none, log_product: none.ratios };
    for (link, belief) in others {
        let (near, ratios) = (link.near(), belief.ratios.values());
        sums.near.add(&ratios, near);
        sums.nearest.add(&ratios, 3.0 * near * near * near);
        sums.roughly_near.add(&ratios, link.roughly_near());
        sums.by_calendar.add(&belief.by_calendar.values(), near);
        let trust = 0.8 * near;
        for (sum, ratio) in sums.log_product.iter_mut().zip(&ratios) {
            *sum += ln(1.0 - trust + trust * ratio);
        }
    }
    sums
}
