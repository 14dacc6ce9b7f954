//! Reads one container: whether it is in order, and what that says of each of its clippings.

use super::anniversaries::Anniversaries;
use super::chain::Chain;
use super::grid::Grid;
use super::message::Message;
use crate::dating::math::{add_scaled, dot, exp, ln, mapped, normalise, zipped};
use crate::dating::timeline::{Posterior, Span};
use crate::domain::Standing;

/// So many clippings show what is usual in a container.
const SAMPLE: usize = 150;
/// No more of them than this share have a peak on the same day.
const PEAK_SHARE: f32 = 0.06;
/// Even the sharpest estimate is given this chance of saying nothing, so that none outweighs a known date.
const MISLEADING_SHARE: f32 = 0.4;
/// An estimate that differs from the usual by so many nats is heeded by half. Vaguer ones have more bias than evidence,
/// which hundreds of them would add up.
const VAGUE: f32 = 2.0;
/// Neighbours share their stories, and with them their errors, so each one's text counts at this power in the chain.
const TEXT_POWER: f32 = 0.7;
/// The cells are finest within this distance of the known dates.
const NEAR_KNOWN_DAYS: i32 = 730;
/// A container that is less likely to be in order is left alone.
const LEAST_TRUST: f32 = 0.1;

pub struct Clipping<'a> {
    /// A recorded or typed date.
    pub known: Option<Span>,
    /// What its own evidence says, where the date is not known.
    pub estimated: Option<&'a Posterior>,
}

/// What the estimates have in common, which is their prior and not each one's evidence. It is their mean without the
/// highest few, so that the peaks of single clippings are left out.
fn usual(estimates: &[Vec<f32>], mean: &[f32]) -> Vec<f32> {
    let kept = estimates.len() - ((PEAK_SHARE * estimates.len() as f32).ceil() as usize).min(estimates.len() / 2);
    let trimmed = |cell: usize| {
        let mut masses: Vec<f32> = estimates.iter().map(|masses| masses[cell]).collect();
        if kept < masses.len() {
            masses.select_nth_unstable_by(kept, f32::total_cmp).0.iter().sum()
        } else {
            masses.iter().sum::<f32>()
        }
    };
    let mut prior: Vec<f32> = (0..mean.len()).map(trimmed).collect();
    normalise(&mut prior);
    add_scaled(&mut prior, mean, 0.02);
    prior.iter_mut().for_each(|mass| *mass += 1e-7);
    normalise(&mut prior);
    prior
}

/// For each clipping, in their order. `None` if they seem to be in none. `background` stands in for the estimates
/// where there are none.
pub fn read_container(clippings: &[Clipping], background: Option<&Posterior>) -> Option<Vec<(Message, Standing)>> {
    let estimates = Vec::from_iter(clippings.iter().filter_map(|it| it.estimated).chain(background));
    let sample: Vec<&Posterior> = estimates.iter().copied().step_by(estimates.len().div_ceil(SAMPLE).max(1)).collect();
    let known = Posterior::sum(clippings.iter().filter_map(|it| it.known).map(|date| (date, 1.0)));
    let mean = Posterior::sum(sample.iter().flat_map(|it| it.cells().iter().copied())).mixed(&known, 0.1);
    mean.cells().first()?;
    let core = if known.cells().is_empty() { &mean } else { &known };
    let reach = (core.quantile(0.1) - NEAR_KNOWN_DAYS, core.quantile(0.9) + NEAR_KNOWN_DAYS);
    // Estimates that are open to any year would leave no fine cells around the known dates.
    let near = known.cells().first().map(|_| mean.confined(reach));
    let near = near.as_ref().unwrap_or(&mean);
    // A book may run on beyond the years that anything else points to. Coarse cells there would hide the days that its
    // clippings print, and a fresh start in the known years would seem likelier than going on.
    let beyond = Posterior::new(vec![(reach, 1.0)]);
    let grid = &Grid::over(&mean.mixed(near, 0.7).mixed(&beyond, 0.25));
    let prior = &usual(&Vec::from_iter(sample.iter().map(|it| grid.masses(it))), &grid.masses(&mean));
    let anniversaries = Anniversaries::new(grid, prior);
    let likelihood = |clipping: &Clipping| {
        let (masses, power, misleading) = match (clipping.known, clipping.estimated) {
            (Some(date), _) => (grid.masses_of_date(date), 1.0, 0.0),
            (None, estimated) => {
                let masses = grid.masses(estimated?);
                let information =
                    dot(&masses, &zipped(&masses, prior, |mass, prior| ln((mass + 1e-7) / prior))).powi(2);
                let heeded = information / (information + VAGUE.powi(2) + 1e-9);
                (masses, TEXT_POWER, 1.0 - heeded * (1.0 - MISLEADING_SHARE))
            }
        };
        let mut ratios = zipped(&masses, prior, |mass, prior| exp(power * ln((mass + 1e-7) / prior)));
        if clipping.known.is_none() {
            anniversaries.level(&mut ratios);
        }
        let total = dot(&ratios, prior);
        Some(mapped(&ratios, |ratio| (1.0 - misleading) * ratio / total + misleading))
    };
    let likelihoods: Vec<_> = clippings.iter().map(likelihood).collect();
    let chain = Chain { grid, prior, likelihoods: &likelihoods };
    // The known dates show the book's length better than vague estimates do, once there are a few.
    let extent = if known.cells().len() >= 5 { &known } else { near };
    let (rates, trust) = chain.fit(1.6 * (extent.quantile(0.8) - extent.quantile(0.2) + 1) as f32);
    if trust < LEAST_TRUST {
        return None;
    }
    let (messages, strays) = chain.messages(rates);
    let read = |(in_line, likelihood): (&Vec<f32>, &Option<Vec<f32>>)| {
        let is_stray = likelihood.as_ref().is_some_and(|own| (1.0 - strays) * dot(own, in_line) < strays);
        let masses = zipped(in_line, prior, |in_line, prior| (1.0 - strays) * in_line + strays * prior);
        let standing = match rates.is_forwards {
            _ if is_stray => Standing::Stray,
            true => Standing::Forwards,
            false => Standing::Backwards,
        };
        (Message::new(grid, &masses, prior, trust), standing)
    };
    let mut readings: Vec<_> = messages.iter().zip(&likelihoods).map(read).collect();
    for side in 0..2 {
        let mut nearest = None;
        for step in 0..clippings.len() {
            let index = if side == 0 { step } else { clippings.len() - 1 - step };
            readings[index].0.neighbours[side] = nearest;
            nearest = clippings[index].known.filter(|_| readings[index].1 != Standing::Stray).or(nearest);
        }
    }
    Some(readings)
}
