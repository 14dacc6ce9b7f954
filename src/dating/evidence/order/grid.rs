//! The cells on which a container is read: all of time, cut finely wherever its clippings may lie.

use crate::dating::timeline::{ALL_TIME, Cells, Posterior, Span};

const QUANTILES: usize = 800;
/// Beyond the bulk of the clippings, where a book's first and last pages may lie, the cells grow by this factor.
const GROWTH: f32 = 1.3;
const GROWN_CELLS: i32 = 30;
/// Keeps a sum that decays over many cells clear of the slow, subnormal numbers.
const TINY: f32 = 1e-25;

pub struct Grid {
    pub cells: Cells,
    pub widths: Vec<f32>,
}

impl Grid {
    /// `mean` is the mean of what is believed of the clippings.
    pub fn over(mean: &Posterior) -> Self {
        let quantiles =
            (0..=QUANTILES).map(|step| mean.quantile((step as f64 / QUANTILES as f64).clamp(1e-4, 1.0 - 1e-4)));
        let (first, last) = (mean.quantile(0.1), mean.quantile(0.9));
        let grown = (0..GROWN_CELLS).map(|step| step + GROWTH.powi(step) as i32).flat_map(|it| [first - it, last + it]);
        let mut starts: Vec<i32> = quantiles.chain(grown).chain([ALL_TIME.0, ALL_TIME.1 + 1]).collect();
        starts.retain(|day| (ALL_TIME.0..=ALL_TIME.1 + 1).contains(day));
        starts.sort_unstable();
        // A day that holds more than one quantile gets a cell to itself.
        let ends: Vec<i32> = starts
            .windows(2)
            .filter(|pair| pair[0] == pair[1] && pair[0] <= ALL_TIME.1)
            .map(|pair| pair[0] + 1)
            .collect();
        starts.extend(ends);
        starts.sort_unstable();
        starts.dedup();
        let cells = Cells(starts.windows(2).map(|pair| (pair[0], pair[1] - 1)).collect());
        Self { widths: cells.widths(), cells }
    }

    pub fn masses(&self, posterior: &Posterior) -> Vec<f32> {
        posterior.masses(self.cells.0.iter().copied())
    }

    pub fn masses_of_date(&self, date: Span) -> Vec<f32> {
        self.masses(&Posterior::new(vec![(date, 1.0)]))
    }
}

/// A move one way in time whose length is a mixture of two exponentials, or nothing. It costs one pass over the cells.
pub struct Drift {
    /// By cell and exponential: the share of a passing mass that goes on, and the share of the cell's own that leaves.
    passing: Vec<[f32; 2]>,
    leaving: Vec<[f32; 2]>,
    /// The probability of moving by either or not at all.
    total: f32,
}

impl Drift {
    /// Each move is its probability and its mean length in days.
    pub fn new(grid: &Grid, moves: [(f32, f32); 2], total: f32) -> Self {
        let passing = |width: f32| moves.map(|(_, days)| (-(width / days).min(30.0)).exp());
        let leaving = |width: f32| moves.map(|(share, days)| share * days / width * -(-width / days).exp_m1());
        let each = |part: &dyn Fn(f32) -> [f32; 2]| grid.widths.iter().map(|&width| part(width)).collect();
        Self { passing: each(&passing), leaving: each(&leaving), total }
    }

    /// Adds the moved masses to `sums`.
    pub fn apply(&self, masses: &[f32], is_forwards: bool, sums: &mut [f32]) {
        let (mut carried, count) = ([0.0; 2], sums.len());
        for cell in (0..count).map(|step| if is_forwards { step } else { count - 1 - step }) {
            let (mass, passing, leaving) = (masses[cell], self.passing[cell], self.leaving[cell]);
            let arriving = carried[0] * (1.0 - passing[0]) + carried[1] * (1.0 - passing[1]);
            sums[cell] += mass * (self.total - leaving[0] - leaving[1]) + arriving;
            carried = [0, 1].map(|part| carried[part] * passing[part] + (mass * leaving[part] + TINY));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drift_keeps_its_mass_and_moves_it_by_its_mean_on_uneven_cells() {
        let grid = Grid::over(&Posterior::new(vec![((0, 199), 0.7), ((200, 2000), 0.3)]));
        for (is_forwards, start, expected) in [(true, 150, 0.5 * 30.0 + 0.1 * 100.0), (false, 1000, -25.0)] {
            let (mut moved, masses) = (vec![0.0; grid.widths.len()], grid.masses_of_date((start, start)));
            Drift::new(&grid, [(0.5, 30.0), (0.1, 100.0)], 1.0).apply(&masses, is_forwards, &mut moved);
            let mean = |masses: &[f32]| {
                grid.cells.0.iter().zip(masses).map(|(cell, mass)| mass * (cell.0 + cell.1) as f32 / 2.0).sum::<f32>()
            };
            assert!(
                (moved.iter().sum::<f32>() - 1.0).abs() < 1e-3 && (mean(&moved) - mean(&masses) - expected).abs() < 1.5
            );
        }
    }
}
