//! What the clippings of one box say of each other's years: a hierarchical model, summed over exactly.
//!
//! Under each hypothesis, a share of the box is spread as the dated articles are. The rest lies in one run of years, but
//! for some strays around it and anywhere. Each clipping weighs the hypotheses, and then takes its prior from what the
//! *other* clippings made of them. A mixed box ends up with a wide run or many strays, and so pools little.

use std::ops::Range;

use multiversion::multiversion;

use crate::dating::math::{dot, exp, highest, ln, normalise, zipped};
use crate::dating::timeline::{History, Span};

// The priors below are judgements of what archives hold. A dozen clippings with clues outweigh them.

/// How many years a box's run has, with the prior of each. The last is all of history.
const RUN_YEARS: [(usize, f32); 11] = [
    (1, 0.3),
    (2, 0.15),
    (3, 0.1),
    (5, 0.1),
    (9, 0.08),
    (16, 0.06),
    (30, 0.05),
    (55, 0.04),
    (100, 0.03),
    (180, 0.02),
    (1000, 0.07),
];
/// The share of strays, half of them near the run, with the prior of each.
const STRAYS: [(f32, f32); 3] = [(0.03, 0.5), (0.15, 0.35), (0.5, 0.15)];
/// The share that is spread as the dated articles are, if they do not cover the box, with the prior of each.
const PARTLY_COVERED: [(f32, f32); 7] =
    [(0.0, 0.55), (0.05, 0.15), (0.2, 0.08), (0.45, 0.07), (0.7, 0.06), (0.88, 0.05), (0.96, 0.04)];
/// The same if they do. The odd clipping is from elsewhere in any box.
const COVERED: f32 = 0.997;
/// The share of the covered clippings that match the dated articles as well as those match each other, which clippings
/// of another newspaper do not. Then its prior in a box that is checked, and in any other.
const FAMILIAR: [(f32, f32, f32); 4] = [(1.0, 0.985, 0.3), (0.6, 0.005, 0.25), (0.25, 0.005, 0.25), (0.0, 0.005, 0.2)];
/// Half the prior of the runs lies about this near the dated articles, since people look for them in the right years.
const NEAR_DAYS: f32 = 730.0;

/// The hypotheses that differ only in the covered and familiar shares lie side by side, and are weighed at once.
const LANES: usize = (PARTLY_COVERED.len() + 1) * FAMILIAR.len();
type Lanes = [f32; LANES];
/// A run is dropped when the log of its best hypothesis is this far below the best of all.
const NEGLIGIBLE: f32 = 22.0;
/// The clippings of a box share their habits, and so their errors: a business page looks ahead a year, and an annual
/// report back. So however many there are, they count as no more than this many that are independent.
const MOST_INDEPENDENT: f32 = 60.0;
/// The same where dated articles of the box's own kind have shown up those habits.
const MOST_INDEPENDENT_CHECKED: f32 = 1000.0;

/// What is known of a box before its clippings are read.
#[derive(Clone)]
pub struct Premises {
    /// The days that any of its clippings may have.
    pub limits: Span,
    /// The prior probability that the dated articles cover it.
    pub coverage: f32,
    /// From 0 for a dated period of a day to 1 for one of years.
    pub length: f32,
    /// The share of a covered box that lies between the first and last dated article.
    pub reach: f32,
    pub owns_dated_articles: bool,
    /// Whether they are enough to have shown how its clues mislead.
    pub is_checked: bool,
    /// How the dated articles are spread over the cells of history.
    pub dated: Vec<f32>,
}

/// One clipping's own evidence.
pub struct Observation {
    /// By cell of history.
    pub likelihoods: Vec<f32>,
    /// See [`super::familiarity`].
    pub familiarity: f32,
}

/// A clipping's prior over the cells of history, in two parts: as one that is familiar, and as one that is not.
pub struct Prior {
    familiar: Vec<f32>,
    other: Vec<f32>,
}

impl Prior {
    pub fn at(&self, cell: usize) -> f32 {
        self.familiar[cell] + self.other[cell]
    }

    pub fn posterior(&self, history: &History, Observation { likelihoods, familiarity }: &Observation) -> Vec<f32> {
        let familiarity = |cell: usize| if history.is_covered[cell] { *familiarity } else { 1.0 };
        let share = |cell: usize| {
            (self.familiar[cell] * familiarity(cell) + self.other[cell] + 1e-12 * history.prior[cell])
                * likelihoods[cell]
        };
        let mut shares: Vec<f32> = (0..likelihoods.len()).map(share).collect();
        normalise(&mut shares);
        shares
    }
}

/// The hypotheses with one run of years and one share of strays.
#[derive(Clone)]
struct Row {
    /// The run, its surroundings and all of history: each as its cells, and what turns their prior into the box's.
    parts: [(Range<usize>, f64); 3],
    log_weights: Lanes,
}

#[derive(Clone)]
pub struct Pool<'a> {
    history: &'a History,
    /// The prior of history and the dated articles' spread, each within the box's limits.
    base: Vec<f32>,
    dated: Vec<f32>,
    covered: Lanes,
    familiar: Lanes,
    rows: Vec<Row>,
    /// How much each clipping counts.
    power: f32,
    is_checked: bool,
}

fn running_sums(values: impl Iterator<Item = f32>) -> Vec<f64> {
    let mut sums = vec![0.0];
    values.for_each(|value| sums.push(sums[sums.len() - 1] + f64::from(value)));
    sums
}

impl<'a> Pool<'a> {
    /// For a box of which so many clippings will be observed.
    pub fn new(history: &'a History, premises: &Premises, count: usize) -> Self {
        let [mut base, mut dated] =
            [&history.prior, &premises.dated].map(|it| history.cells.confine(it, premises.limits));
        normalise(&mut base);
        let is_coverable = normalise(&mut dated) > 0.0;
        let coverage = if is_coverable { premises.coverage } else { 0.0 };
        // Dated articles that are unlikely to cover a box are as unlikely to cover a good part of it.
        let mut partly =
            PARTLY_COVERED.map(|(share, prior)| if share > 0.0 { prior * coverage * coverage } else { prior });
        normalise(&mut partly);
        let partly: [_; PARTLY_COVERED.len()] =
            std::array::from_fn(|it| (PARTLY_COVERED[it].0, partly[it] * (1.0 - coverage)));
        let shares = |lane: usize| {
            let (covered, prior) = partly.get(lane / FAMILIAR.len()).copied().unwrap_or((COVERED, coverage));
            let (familiar, if_checked, if_not) = FAMILIAR[lane % FAMILIAR.len()];
            let covered = if is_coverable { covered * premises.reach } else { 0.0 };
            // The clippings of a few days share their stories, whatever newspapers they are from.
            let is_unexplained = covered > 0.0 && familiar < 0.5;
            let prior = prior * if is_unexplained { premises.length.powi(2) } else { 1.0 };
            (covered, familiar, prior * if premises.is_checked { if_checked } else { if_not })
        };
        let lanes: [(f32, f32, f32); LANES] = std::array::from_fn(shares);
        let rows = Self::rows(history, &base, &lanes.map(|it| ln(it.2 + 1e-30)));
        let independent = if premises.is_checked { MOST_INDEPENDENT_CHECKED } else { MOST_INDEPENDENT };
        let power = 1.0 / (1.0 + count.saturating_sub(1) as f32 / independent);
        Self {
            history,
            base,
            dated,
            covered: lanes.map(|it| it.0),
            familiar: lanes.map(|it| it.1),
            rows,
            power,
            is_checked: premises.is_checked,
        }
    }

    fn rows(history: &History, base: &[f32], log_priors: &Lanes) -> Vec<Row> {
        let cells = &history.cells.0;
        let covered: Vec<Span> = cells.iter().zip(&history.is_covered).filter(|it| *it.1).map(|it| *it.0).collect();
        let nearness = |cell: &Span| {
            let distance = covered.iter().map(|it| (it.0 - cell.1).max(cell.0 - it.1).max(0)).min().unwrap_or(0);
            (1.0 + distance as f32 / NEAR_DAYS).powi(-2)
        };
        let mut near: Vec<f32> = cells.iter().zip(base).map(|(cell, base)| base * nearness(cell)).collect();
        normalise(&mut near);
        let (masses, places) =
            (running_sums(base.iter().copied()), running_sums(zipped(base, &near, |a, b| a + b).into_iter()));
        let starts: Vec<usize> = [0].into_iter().chain(history.year_starts()).chain([cells.len()]).collect();
        let years = starts.len() as isize - 1;
        let cells_of =
            |first: isize, end: isize| starts[first.clamp(0, years) as usize]..starts[end.clamp(0, years) as usize];
        let within = |sums: &[f64], cells: &Range<usize>| sums[cells.end] - sums[cells.start];
        let mut rows = Vec::new();
        for (length, length_prior) in RUN_YEARS {
            let (step, length) = ((length / 3).max(1), length as isize);
            let firsts: Vec<isize> = if length > years { vec![0] } else { (1 - length..years).step_by(step).collect() };
            let total: f64 = firsts.iter().map(|&first| within(&places, &cells_of(first, first + length))).sum();
            for first in firsts {
                let (run, around) =
                    (cells_of(first, first + length), cells_of(first - length - 2, first + 2 * length + 2));
                let prior = length_prior * (within(&places, &run) / total) as f32;
                // Runs in centuries that had hardly a newspaper are left to the longer ones.
                for (strays, stray_prior) in
                    STRAYS.into_iter().filter(|_| prior > 1e-4 * length_prior * step as f32 / 3.0)
                {
                    let part =
                        |cells: &Range<usize>, share: f32| (cells.clone(), f64::from(share) / within(&masses, cells));
                    let parts =
                        [part(&run, 1.0 - strays), part(&around, strays / 2.0), part(&(0..cells.len()), strays / 2.0)];
                    rows.push(Row { parts, log_weights: log_priors.map(|lane| lane + ln(prior * stray_prior)) });
                }
            }
        }
        rows
    }

    fn likelihoods(&self, Observation { likelihoods, familiarity }: &Observation) -> Likelihoods {
        let mean = dot(likelihoods, &self.base).max(dot(likelihoods, &self.dated)).max(1e-30);
        let side = |is_covered: bool| {
            let cells = likelihoods.iter().zip(&self.base).zip(&self.history.is_covered);
            running_sums(
                cells.map(|((likelihood, base), is)| if *is == is_covered { likelihood / mean * base } else { 0.0 }),
            )
        };
        let as_dated = dot(likelihoods, &self.dated) / mean;
        // Another year of the same newspapers shares their advertisements and regular columns, which cross-validation within
        // one period cannot show. So a likeness to a reference corpus counts at its square root.
        let familiarity = if self.is_checked { *familiarity } else { familiarity.min(familiarity.sqrt()) };
        let matches = self.familiar.map(|share| share * familiarity + 1.0 - share);
        Likelihoods {
            inside: side(true),
            outside: side(false),
            fixed: std::array::from_fn(|lane| self.covered[lane] * as_dated * matches[lane] + 1e-9),
            per_inside: std::array::from_fn(|lane| (1.0 - self.covered[lane]) * matches[lane]),
            per_outside: self.covered.map(|covered| 1.0 - covered),
        }
    }

    /// Weighs the hypotheses by one more clipping.
    pub fn observe(&mut self, observation: &Observation) {
        let likelihoods = self.likelihoods(observation);
        reweigh(&mut self.rows, &likelihoods, self.power);
    }

    /// For a clipping that has not been observed, or else for the one that was observed as `own`, without its say.
    pub fn prior(&self, own: Option<&Observation>) -> Prior {
        let own = own.map(|observation| self.likelihoods(observation));
        // By familiarity, the steps in the weight of `base` from each cell to the next, and the weight of `dated`.
        let (mut steps, mut as_dated) = (vec![[0.0_f64; 2]; self.base.len() + 1], [0.0_f32; LANES]);
        let spread_familiar: Lanes = std::array::from_fn(|lane| (1.0 - self.covered[lane]) * self.familiar[lane]);
        let spread_other: Lanes = std::array::from_fn(|lane| (1.0 - self.covered[lane]) * (1.0 - self.familiar[lane]));
        for row in &self.rows {
            let weights = weights_without(row, own.as_ref(), self.power);
            as_dated.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
            for (side, weight) in [&spread_familiar, &spread_other].map(|it| dot(&weights, it)).into_iter().enumerate()
            {
                for (cells, scale) in &row.parts {
                    steps[cells.start][side] += f64::from(weight) * scale;
                    steps[cells.end][side] -= f64::from(weight) * scale;
                }
            }
        }
        let total: f32 = as_dated.iter().sum();
        let covered = zipped(&as_dated, &self.covered, |weight, covered| weight * covered);
        let familiar = dot(&covered, &self.familiar);
        let side = |side: usize, as_dated: f32| {
            let mut level = 0.0;
            let share = |((step, base), dated): ((&[f64; 2], &f32), &f32)| {
                level += step[side];
                (level.max(0.0) as f32 * base + as_dated.max(0.0) * dated) / total
            };
            steps.iter().zip(&self.base).zip(&self.dated).map(share).collect()
        };
        Prior { familiar: side(0, familiar), other: side(1, covered.iter().sum::<f32>() - familiar) }
    }
}

/// One clipping's likelihood under any hypothesis.
struct Likelihoods {
    /// Running sums of likelihood times prior, over the cells in the dated period and over the others.
    inside: Vec<f64>,
    outside: Vec<f64>,
    fixed: Lanes,
    per_inside: Lanes,
    per_outside: Lanes,
}

impl Likelihoods {
    #[inline(always)]
    fn of(&self, row: &Row) -> Lanes {
        let mean = |sums: &[f64]| {
            row.parts.iter().map(|(cells, scale)| (sums[cells.end] - sums[cells.start]) * scale).sum::<f64>() as f32
        };
        let (inside, outside) = (mean(&self.inside), mean(&self.outside));
        std::array::from_fn(|lane| self.fixed[lane] + self.per_inside[lane] * inside + self.per_outside[lane] * outside)
    }
}

#[multiversion(targets = "simd")]
fn weights_without(row: &Row, own: Option<&Likelihoods>, power: f32) -> Lanes {
    let (own, mut weights) = (own.map_or([1.0; LANES], |own| own.of(row)), row.log_weights);
    for lane in 0..LANES {
        weights[lane] = exp((weights[lane] - power * ln(own[lane])).max(-50.0));
    }
    weights
}

#[multiversion(targets = "simd")]
fn reweigh(rows: &mut Vec<Row>, likelihoods: &Likelihoods, power: f32) {
    let mut tops = [f32::MIN; LANES];
    for row in rows.iter_mut() {
        let own = likelihoods.of(row);
        for lane in 0..LANES {
            row.log_weights[lane] += power * ln(own[lane]);
            tops[lane] = if row.log_weights[lane] > tops[lane] { row.log_weights[lane] } else { tops[lane] };
        }
    }
    let top = highest(&tops);
    rows.retain_mut(|row| {
        let mut is_alive = false;
        for log in &mut row.log_weights {
            *log -= top;
            is_alive |= *log > -NEGLIGIBLE;
        }
        is_alive
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dating::timeline::{ALL_TIME, Cells};

    fn pool_of<'a>(history: &'a History, cells: &[usize]) -> (Pool<'a>, Vec<Observation>) {
        let dated = vec![0.0; history.prior.len()];
        let premises = Premises {
            limits: ALL_TIME,
            coverage: 0.0,
            length: 0.0,
            reach: 1.0,
            owns_dated_articles: false,
            is_checked: false,
            dated,
        };
        let pointing_to = |&own: &usize| {
            let likelihoods = (0..history.prior.len()).map(|cell| if cell == own { 1.0 } else { 1e-4 }).collect();
            Observation { likelihoods, familiarity: 1.0 }
        };
        let (mut pool, observations) =
            (Pool::new(history, &premises, 1), cells.iter().map(pointing_to).collect::<Vec<_>>());
        observations.iter().for_each(|observation| pool.observe(observation));
        (pool, observations)
    }

    #[test]
    fn a_box_of_one_year_pools_and_a_mixed_one_does_not() {
        let history = History::around(&Cells::default());
        let share = |cells: &[usize]| pool_of(&history, cells).0.prior(None).at(318);
        assert!((share(&[]) / history.prior[318] - 1.0).abs() < 0.05);
        assert!(share(&[318; 6]) > 0.8 && share(&[318, 250, 281, 366, 399, 204]) < 0.02);
    }

    #[test]
    fn leaving_a_clipping_out_is_as_if_it_had_never_been_read() {
        let history = History::around(&Cells::default());
        let (pool, observations) = pool_of(&history, &[318, 319, 300]);
        let (left_out, never) = (pool.prior(Some(&observations[2])), pool_of(&history, &[318, 319]).0.prior(None));
        assert!((0..history.prior.len()).all(|cell| (left_out.at(cell) - never.at(cell)).abs() < 1e-4));
    }
}
