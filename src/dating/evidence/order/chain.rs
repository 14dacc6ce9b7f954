//! A hidden Markov chain over a container: the time that its keeper had reached at each clipping.
//!
//! From one clipping to the next that time stays, moves on at one of a few paces, leaps, or starts afresh. A clipping lies near it,
//! or else is a stray. All the rates are fitted to the container itself.

use super::grid::{Drift, Grid};
use crate::dating::math::{add_scaled, dot, mapped, normalise, zipped};

// These constants did best on made-up and real scrapbooks, over other draws than the one that `docs/method.md` reports.

/// A book is now and then put aside for this many times its usual step, with this probability at each clipping.
const LEAP: (f32, f32) = (10.0, 0.03);
/// A keeper is keener at some times than at others. These are multiples of the book's pace, each with its share of the
/// clippings, and the probability that the pace is drawn anew at a clipping.
const PACES: [(f32, f32); 3] = [(0.28, 0.3), (1.0, 0.45), (4.5, 0.25)];
const PACE_CHANGES: f32 = 0.02;
/// This share of the clippings that are no strays is this many times further from the line than the rest.
const WIDE_SCATTER: (f32, f32) = (0.15, 5.0);
/// Even a book in strict order has the odd clipping of the day before.
const LEAST_SCATTER_DAYS: f32 = 0.2;
/// The choices for the rates that are fitted, with the log of each one's prior. The first is where the search starts.
const STRAY_SHARES: [(f32, f32); 4] = [(0.08, 0.0), (0.03, -3.5), (0.2, -0.7), (0.45, -2.0)];
const MOVING_SHARES: [(f32, f32); 3] = [(0.25, 0.0), (1.0, -2.5), (0.07, 0.0)];
const FRESH_STARTS: [(f32, f32); 3] = [(0.001, 0.0), (0.01, -1.5), (0.04, -3.0)];
/// The log of the odds against an order before any evidence, with what fitting its rates gains by chance.
const LOG_ODDS_AGAINST: f32 = 4.0;

type ByPace = [Vec<f32>; PACES.len()];

#[derive(Debug, Clone, Copy)]
pub struct Rates {
    pub is_forwards: bool,
    /// The mean step from one clipping to the next.
    pace_days: f32,
    scatter_days: f32,
    /// These three are places in the lists of choices.
    strays: usize,
    moving: usize,
    fresh_starts: usize,
}

pub struct Chain<'a> {
    pub grid: &'a Grid,
    /// Where a stray or a fresh start lies.
    pub prior: &'a [f32],
    /// By clipping and cell, scaled to a mean of 1 under the prior. `None` where nothing is known of it.
    pub likelihoods: &'a [Option<Vec<f32>>],
}

impl Chain<'_> {
    /// At each of the paces.
    fn drifts(&self, rates: Rates) -> [Drift; PACES.len()] {
        let moving = MOVING_SHARES[rates.moving].0 * (1.0 - LEAP.1);
        let moves = |pace_days: f32| [(moving, pace_days / moving), (LEAP.1, LEAP.0 * pace_days)];
        PACES.map(|(times, _)| Drift::new(self.grid, moves(times * rates.pace_days), 1.0))
    }

    fn scatter(&self, days: f32) -> impl Fn(&[f32]) -> Vec<f32> + use<> {
        let (wide, times) = WIDE_SCATTER;
        let half = Drift::new(self.grid, [((1.0 - wide) / 2.0, days), (wide / 2.0, times * days)], 0.5);
        move |masses| {
            let mut spread = vec![0.0; masses.len()];
            [true, false].into_iter().for_each(|is_forwards| half.apply(masses, is_forwards, &mut spread));
            spread
        }
    }

    /// A move of masses gives the same move of likelihoods the other way, once they are weighted by the cells' widths.
    fn transposed(&self, likelihoods: &[f32], moved: impl Fn(&[f32]) -> Vec<f32>) -> Vec<f32> {
        let widths = &self.grid.widths;
        zipped(&moved(&zipped(likelihoods, widths, |it, width| it * width)), widths, |it, width| it / width)
    }

    /// Each clipping's likelihood of the keeper's time, if it is no stray.
    fn emissions(&self, scatter_days: f32) -> Vec<Option<Vec<f32>>> {
        let scatter = self.scatter(scatter_days);
        self.likelihoods.iter().map(|own| own.as_ref().map(|own| self.transposed(own, &scatter))).collect()
    }

    /// Shows `visit` what the clippings before each one say of its time. Returns the log of how much likelier this
    /// order makes all the evidence than no order does.
    fn forwards(&self, rates: Rates, emissions: &[Option<Vec<f32>>], mut visit: impl FnMut(&ByPace)) -> f32 {
        let (drifts, strays, fresh) =
            (self.drifts(rates), STRAY_SHARES[rates.strays].0, FRESH_STARTS[rates.fresh_starts].0);
        let mut masses: ByPace = PACES.map(|(_, share)| mapped(self.prior, |prior| share * prior));
        let (mut all, mut moving, mut log_ratio) = (self.prior.to_vec(), self.prior.to_vec(), 0.0);
        for emission in emissions {
            visit(&masses);
            all.fill(0.0);
            for masses in &mut masses {
                masses
                    .iter_mut()
                    .zip(emission.iter().flatten())
                    .for_each(|(mass, it)| *mass *= (1.0 - strays) * it + strays);
                add_scaled(&mut all, masses, 1.0);
            }
            let total = all.iter().sum::<f32>().max(1e-30);
            log_ratio += total.ln();
            for ((masses, drift), (_, share)) in masses.iter_mut().zip(&drifts).zip(PACES) {
                let scale = (1.0 - fresh) / total;
                for (((moving, mass), all), prior) in moving.iter_mut().zip(masses.iter_mut()).zip(&all).zip(self.prior)
                {
                    (*moving, *mass) =
                        (scale * ((1.0 - PACE_CHANGES) * *mass + PACE_CHANGES * share * all), fresh * share * prior);
                }
                drift.apply(&moving, rates.is_forwards, masses);
            }
        }
        log_ratio
    }

    /// The likeliest rates, and the probability that the container is in order at all. `span_days` is about how long it is.
    pub fn fit(&self, span_days: f32) -> (Rates, f32) {
        let pace_days = span_days / self.likelihoods.len() as f32;
        let first = Rates {
            is_forwards: true,
            pace_days,
            scatter_days: (2.0 * pace_days).max(0.7),
            strays: 0,
            moving: 0,
            fresh_starts: 0,
        };
        let mut emissions = (first.scatter_days, self.emissions(first.scatter_days));
        let mut score = |rates: Rates| {
            if emissions.0 != rates.scatter_days {
                emissions = (rates.scatter_days, self.emissions(rates.scatter_days));
            }
            // Most books run forwards, and their clippings are mixed up over a few places rather than dozens or none.
            let mixing = (rates.scatter_days / (2.0 * rates.pace_days + 0.5)).ln();
            let prior =
                STRAY_SHARES[rates.strays].1 + MOVING_SHARES[rates.moving].1 + FRESH_STARTS[rates.fresh_starts].1
                    - 1.5 * f32::from(!rates.is_forwards)
                    - 0.5 * mixing * mixing;
            (rates, prior + self.forwards(rates, &emissions.1, |_| ()))
        };
        let mut best_of = |best: (Rates, f32), choices: &[Rates]| {
            choices.iter().map(|&rates| score(rates)).fold(best, |best, it| if it.1 > best.1 { it } else { best })
        };
        let paced = |rates: Rates, times: f32| Rates { pace_days: rates.pace_days * times, ..rates };
        let starts = [true, false]
            .map(|is_forwards| [0.05, 0.25, 1.0].map(|times| paced(Rates { is_forwards, ..first }, times)));
        let mut best = best_of((first, f32::MIN), starts.as_flattened());
        let scattered = |rates: Rates, times: f32| Rates {
            scatter_days: (rates.scatter_days * times).max(LEAST_SCATTER_DAYS),
            ..rates
        };
        for step in [2.5, 1.6, 1.3] {
            // The first guess may be far out, so the long step is taken for as long as it gains.
            for _ in 0..if step > 2.0 { 6 } else { 1 } {
                let before = best.1;
                best = best_of(best, &[1.0 / step, step].map(|times| scattered(best.0, times)));
                best = best_of(best, &[1.0 / step, step].map(|times| paced(best.0, times)));
                if best.1 < before + 1.0 {
                    break;
                }
            }
            if step > 2.0 {
                best = best_of(best, &[1, 2, 3].map(|strays| Rates { strays, ..best.0 }));
                best = best_of(best, &[1, 2].map(|moving| Rates { moving, ..best.0 }));
                best = best_of(best, &[1, 2].map(|fresh_starts| Rates { fresh_starts, ..best.0 }));
            }
            if best.1 < -LOG_ODDS_AGAINST {
                break;
            }
        }
        (best.0, 1.0 / (1.0 + (LOG_ODDS_AGAINST - best.1).min(50.0).exp()))
    }

    /// For each clipping, where all the *others* put it if it is no stray. Then the share of strays.
    pub fn messages(&self, rates: Rates) -> (Vec<Vec<f32>>, f32) {
        let (emissions, mut behind) = (self.emissions(rates.scatter_days), Vec::new());
        self.forwards(rates, &emissions, |masses| behind.push(masses.clone()));
        let (drifts, scatter, count) = (self.drifts(rates), self.scatter(rates.scatter_days), self.prior.len());
        let (strays, fresh) = (STRAY_SHARES[rates.strays].0, FRESH_STARTS[rates.fresh_starts].0);
        let (mut ahead, mut messages): (ByPace, _) = (PACES.map(|_| vec![1.0; count]), Vec::new());
        for (behind, emission) in behind.into_iter().zip(&emissions).rev() {
            let (mut both, mut changed, mut afresh) = (vec![0.0; count], vec![0.0; count], 1e-30);
            for (((ahead, behind), drift), (_, share)) in ahead.iter_mut().zip(&behind).zip(&drifts).zip(PACES) {
                add_scaled(&mut both, &zipped(behind, ahead, |behind, ahead| behind * ahead), 1.0);
                ahead
                    .iter_mut()
                    .zip(emission.iter().flatten())
                    .for_each(|(ahead, it)| *ahead *= (1.0 - strays) * it + strays);
                afresh += share * dot(ahead, self.prior);
                *ahead = self.transposed(ahead, |masses| {
                    let mut moved = vec![0.0; count];
                    drift.apply(masses, !rates.is_forwards, &mut moved);
                    moved
                });
                add_scaled(&mut changed, ahead, share);
            }
            for ahead in &mut ahead {
                *ahead = zipped(ahead, &changed, |kept, changed| {
                    fresh + (1.0 - fresh) / afresh * (kept + PACE_CHANGES * (changed - kept))
                });
            }
            let mut message = scatter(&both);
            normalise(&mut message);
            messages.push(message);
        }
        messages.reverse();
        (messages, strays)
    }
}
