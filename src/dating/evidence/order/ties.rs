//! A person's word that clippings are from one issue, or that one comes before another.

use crate::dating::timeline::{Posterior, days};

/// The clippings of one issue have much of their evidence in common, so all but the sharpest count at this power.
const SHARED_POWER: f32 = 0.5;
/// Where a person's word and the evidence conflict, the word holds, and this is what is left of the evidence.
const OVERRULED: f32 = 1e-12;

/// What all the clippings of an issue say of its day.
pub fn same_issue(clippings: &[&Posterior]) -> Posterior {
    let sharpness =
        |it: &Posterior| it.cells().iter().map(|&(cell, mass)| mass * mass / days(cell) as f32).sum::<f32>();
    let mut sorted = clippings.to_vec();
    sorted.sort_by(|a, b| sharpness(b).total_cmp(&sharpness(a)));
    sorted[1..].iter().fold(sorted[0].clone(), |all, next| {
        let mut height = next.heights();
        all.reweighted(next, |(first, _)| (height(first) + OVERRULED).powf(SHARED_POWER))
    })
}

/// A clipping that is no later than another.
pub fn before(own: &Posterior, other: &Posterior) -> Posterior {
    own.reweighted(other, |(first, last)| {
        (1.0 - other.through((first + last).div_euclid(2) - 1)).max(0.0) as f32 + OVERRULED
    })
}

/// A clipping that is no earlier than another.
pub fn after(own: &Posterior, other: &Posterior) -> Posterior {
    own.reweighted(other, |(first, last)| other.through((first + last).div_euclid(2)) as f32 + OVERRULED)
}
