//! Keeps evidence that names no year from choosing one.
//!
//! "Jan. 21" says the same of every year, but is measured a little differently in each: on other cells, and outside the
//! dated period by another network. Over dozens of clippings those differences would outweigh a recorded date.

use super::grid::Grid;
use crate::dating::timeline::days;
use crate::domain::Day;

/// A year's likelihood that is within this factor of the usual year's is taken to be the same.
const SAME_WITHIN: f32 = 9.0;
/// A year is unusual for a day if the container's clippings are this many times commoner on that day of another.
const UNUSUAL: f32 = 5.0;
/// A wider cell tells no days of the year apart.
const WIDEST_DAYS: i32 = 45;

/// Each cell of an unusual year, with the cell that holds each of its days in the year that is usual for that day.
pub struct Anniversaries(Vec<(usize, Vec<usize>)>);

impl Anniversaries {
    pub fn new(grid: &Grid, prior: &[f32]) -> Self {
        let narrow = || grid.cells.0.iter().enumerate().filter(|(_, cell)| days(**cell) <= WIDEST_DAYS);
        let height = |cell: usize| prior[cell] / grid.widths[cell];
        let slot = |day: i32| {
            let (_, month, day) = Day(day).ymd();
            32 * usize::from(month) + usize::from(day)
        };
        let mut usual: [Option<usize>; 13 * 32] = [None; _];
        for (index, cell) in narrow() {
            for slot in (cell.0..=cell.1).map(slot) {
                usual[slot] = usual[slot].filter(|&other| height(other) >= height(index)).or(Some(index));
            }
        }
        let twins =
            narrow().map(|(index, cell)| (index, (cell.0..=cell.1).filter_map(|day| usual[slot(day)]).collect()));
        let is_unusual = |(index, twins): &(usize, Vec<usize>)| {
            twins.iter().map(|&twin| height(twin)).sum::<f32>() > UNUSUAL * height(*index) * twins.len() as f32
        };
        Self(twins.filter(is_unusual).collect())
    }

    /// Leaves only the differences between years that are large enough to be evidence.
    pub fn level(&self, ratios: &mut [f32]) {
        for (cell, twins) in &self.0 {
            let usual = twins.iter().map(|&twin| ratios[twin]).sum::<f32>() / twins.len() as f32;
            if (usual / SAME_WITHIN..usual * SAME_WITHIN).contains(&ratios[*cell]) {
                ratios[*cell] = usual;
            }
        }
    }
}
