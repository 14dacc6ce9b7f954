//! Where in a period an article is thought to lie, in a byte for each cell.

use serde::{Deserialize, Serialize};

use crate::dating::math::{dot, exp, ln, mapped};
use crate::dating::timeline::{Density, Period, Span};

/// A byte holds the log of a ratio in these steps, from [`LEAST_LOG`] up.
const STEPS: f32 = 14.0;
const LEAST_LOG: f32 = -12.0;

pub fn to_bytes(ratios: &[f32]) -> Vec<u8> {
    ratios.iter().map(|ratio| (STEPS * (ln(ratio + 1e-9) - LEAST_LOG) + 0.5) as u8).collect()
}

pub fn from_bytes(bytes: &[u8]) -> Vec<f32> {
    bytes.iter().map(|&byte| exp(f32::from(byte) / STEPS + LEAST_LOG)).collect()
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Belief {
    /// How much likelier than the prior each cell is.
    ratios: Vec<u8>,
    /// The same by the undated articles like it alone. Empty if none was asked.
    propagated: Vec<u8>,
}

impl Belief {
    pub fn new(ratios: &[f32], propagated: &[f32]) -> Self {
        Self { ratios: to_bytes(ratios), propagated: to_bytes(propagated) }
    }

    pub fn ratios(&self) -> Vec<f32> {
        from_bytes(&self.ratios)
    }

    pub fn propagated(&self) -> Vec<f32> {
        from_bytes(&self.propagated)
    }

    /// The probability of lying within a span, if the period holds the article.
    pub fn share_within(&self, period: &Period, density: &Density, span: Span) -> f32 {
        dot(&self.calibrated(density), &period.cells.confine(&density.prior, span))
    }

    pub fn times(&self, factors: impl Iterator<Item = f32>) -> Self {
        let ratios: Vec<f32> = self.ratios().into_iter().zip(factors).map(|(ratio, factor)| ratio * factor).collect();
        Self { ratios: to_bytes(&ratios), propagated: self.propagated.clone() }
    }

    /// The networks are a little too sure of articles that they were not fitted on, and more so the fewer they were
    /// fitted on, so the ratios are raised to a power. It is the one that calibrated the measuring corpora best.
    pub fn calibrated(&self, density: &Density) -> Vec<f32> {
        let power = (0.94 - 0.04 * ln(4000.0 / (density.article_count + 1) as f32)).clamp(0.82, 0.94);
        let tempered = mapped(&self.ratios(), |ratio| exp(power * ln(ratio)));
        let total = dot(&tempered, &density.prior);
        mapped(&tempered, |ratio| ratio / total)
    }
}
