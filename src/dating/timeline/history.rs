//! All of newspaper history, by the year.

use std::sync::LazyLock;

use super::cells::{ALL_TIME, Cells, Span, days};
use crate::dating::math::normalise;
use crate::domain::Day;

/// The years that have a cell each. One cell holds all the time before them, and one all the time after.
const YEARS: std::ops::Range<i32> = 1600..2100;

/// From each year on, how likely a day is to be a clipping's before anything is read. Few newspapers were printed
/// before 1780, and the mass press began about 1850. The figures are a judgement, and any clue outweighs them.
const LIKELIHOODS: [(i32, f32); 7] =
    [(1, 1e-5), (1600, 0.01), (1700, 0.1), (1780, 0.7), (1850, 1.0), (2031, 0.01), (2100, 1e-6)];

static NEW_YEARS: LazyLock<Vec<i32>> =
    LazyLock::new(|| (YEARS.start..=YEARS.end).filter_map(|year| Day::from_ymd(year, 1, 1)).map(|day| day.0).collect());

/// The calendar's years, cut again wherever the dated period begins or ends.
#[derive(Debug, Clone)]
pub struct History {
    pub cells: Cells,
    pub prior: Vec<f32>,
    /// Whether each cell lies in the dated period.
    pub is_covered: Vec<bool>,
}

impl History {
    pub fn around(period: &Cells) -> Self {
        let edges = period.islands().flat_map(|(first, last)| [first, last + 1]);
        let mut starts: Vec<i32> = edges.chain([ALL_TIME.0, ALL_TIME.1 + 1]).chain(NEW_YEARS.iter().copied()).collect();
        starts.sort_unstable();
        starts.dedup();
        let cells = Cells(starts.windows(2).map(|pair| (pair[0], pair[1] - 1)).collect());
        let likelihood = |year: i32| LIKELIHOODS[LIKELIHOODS.partition_point(|(from, _)| *from <= year) - 1].1;
        let mut prior: Vec<f32> = cells.0.iter().map(|&it| days(it) as f32 * likelihood(Day(it.0).year())).collect();
        normalise(&mut prior);
        let is_covered = cells.0.iter().map(|cell| period.holding(cell.0).is_some()).collect();
        Self { cells, prior, is_covered }
    }

    /// Whether a cell is one year, from 1 January to 31 December.
    pub fn is_calendar_year(cell: Span) -> bool {
        // Counting mean years gives its number to within a day's error.
        let number = ((cell.0 - NEW_YEARS[0]) as f32 / 365.2425).round() as usize;
        NEW_YEARS.get(number..number + 2) == Some(&[cell.0, cell.1 + 1])
    }

    /// The first cell of each year that has cells of its own, and then the cell after them.
    pub fn year_starts(&self) -> Vec<usize> {
        NEW_YEARS.iter().filter_map(|&day| self.cells.holding(day)).collect()
    }
}
