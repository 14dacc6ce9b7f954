//! The dated period, cut into a bounded number of cells however long it is.

use super::cells::{Cells, Span, days, split};

/// The most cells that a period has.
pub const MOST_CELLS: usize = 128;
const MOST_GAPS: usize = 15;

/// Averages a curve over nearby cells, with weights that fall off exponentially.
#[derive(Debug, Clone, Default)]
pub struct Smoother {
    /// How much carries over from each cell's predecessor.
    decays: Vec<f32>,
    scales: Vec<f32>,
}

impl Smoother {
    fn new(cells: &Cells, width_days: f32) -> Self {
        let middle = |index: usize| (cells.0[index].0 + cells.0[index].1) as f32 / 2.0;
        let decay = |index: usize| (-((middle(index) - middle(index.saturating_sub(1))) / width_days).min(30.0)).exp();
        let unscaled = Self { decays: (0..cells.len()).map(decay).collect(), scales: vec![1.0; cells.len()] };
        Self { scales: unscaled.smooth(&unscaled.scales).into_iter().map(f32::recip).collect(), ..unscaled }
    }

    pub fn smooth(&self, values: &[f32]) -> Vec<f32> {
        let (mut sums, mut forwards, mut backwards) = (vec![0.0; values.len()], 0.0, 0.0);
        // The two directions share a loop so that neither waits on its own previous step alone.
        for (index, mirror) in (0..values.len()).zip((0..values.len()).rev()) {
            forwards = forwards * self.decays[index] + values[index];
            sums[index] += forwards;
            sums[mirror] += backwards;
            backwards = (backwards + values[mirror]) * self.decays[mirror];
        }
        sums.iter_mut().zip(&self.scales).for_each(|(sum, scale)| *sum *= scale);
        sums
    }
}

/// The time that the dated articles cover, in cells of about one width.
#[derive(Debug, Clone, Default)]
pub struct Period {
    pub cells: Cells,
    pub cell_days: f32,
    pub narrow: Smoother,
    pub medium: Smoother,
    pub wide: Smoother,
}

impl Period {
    /// Stray dates far from all the others, and long gaps, are left out: they would only make the cells wide.
    pub fn covering(dates: impl Iterator<Item = Span>) -> Self {
        let mut dates: Vec<Span> = dates.collect();
        dates.sort_unstable();
        if dates.is_empty() {
            return Self::default();
        }
        let bulk =
            |dates: &[Span], part: usize| (dates[dates.len() / part].0, dates[dates.len() - 1 - dates.len() / part].1);
        let (core, wide) = (bulk(&dates, 10), bulk(&dates, 100));
        let fence = (wide.0 - 2 * days(wide) - 366, wide.1 + 2 * days(wide) + 366);
        dates.retain(|date| date.0 >= fence.0 && date.1 <= fence.1);
        let spacing = (days(core) as f32 / dates.len() as f32).max(1.0);
        let margin = (2.0 * spacing).min(1826.0) as i32 + if dates.len() < 100 { 14 } else { 1 };

        // A vague date such as "19XX" cells the period only where there is nothing better.
        let mut widths: Vec<i32> = dates.iter().map(|&date| days(date)).collect();
        let usual_width = *widths.select_nth_unstable(dates.len() * 9 / 10).1;
        let mut islands: Vec<Span> = Vec::new();
        for date in dates.into_iter().filter(|&date| days(date) <= usual_width.max(days(core) / 2)) {
            match islands.last_mut() {
                Some(last) if date.0 - margin <= last.1 + 1 => last.1 = last.1.max(date.1 + margin),
                _ => islands.push((date.0 - margin, date.1 + margin)),
            }
        }
        let mut gaps: Vec<i32> = islands.windows(2).map(|pair| pair[1].0 - pair[0].1).collect();
        gaps.sort_unstable_by(|a, b| b.cmp(a));
        let long_gap = (12.0 * spacing) as i32 + days(core) / 24 + 7;
        let longest_bridged = gaps.get(MOST_GAPS).map_or(long_gap, |&gap| gap.max(long_gap));
        islands.dedup_by(|next, last| {
            let is_bridged = next.0 - last.1 <= longest_bridged;
            last.1 = if is_bridged { next.1 } else { last.1 };
            is_bridged
        });
        let covered: i32 = islands.iter().map(|&island| days(island)).sum();
        let cell_days = (covered as f32 / (MOST_CELLS - islands.len()) as f32).max(1.0);
        Self::of(Cells(
            islands
                .into_iter()
                .flat_map(|island| split(island, (days(island) as f32 / cell_days).ceil() as i32))
                .collect(),
        ))
    }

    pub fn of(cells: Cells) -> Self {
        let cell_days = (cells.widths().iter().sum::<f32>() / cells.len().max(1) as f32).max(1.0);
        let [narrow, medium, wide] = [0.8, 2.5, 9.0].map(|width| Smoother::new(&cells, width * cell_days));
        Self { cells, cell_days, narrow, medium, wide }
    }

    pub fn holds(&self, span: Span) -> bool {
        self.cells.touching(span).next().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::Day;

    #[test]
    fn strays_and_gaps_do_not_widen_the_cells() {
        let year = || (0..365).map(|day| (day, day));
        let plain = Period::covering(year());
        let strays = [Day::MIN.0, Day::MAX.0].map(|day| (day, day));
        assert_eq!(Period::covering(year().chain(strays)).cells.0, plain.cells.0);
        let apart = Period::covering(year().chain(year().map(|(day, _)| (day + 90_000, day + 90_000))));
        assert!(apart.cells.len() <= MOST_CELLS && apart.cell_days < 20.0, "{}", apart.cell_days);
        assert!(apart.holds((90_100, 90_100)) && !apart.holds((40_000, 40_000)));
    }

    #[test]
    fn smoothing_agrees_with_summing_every_pair() {
        let cells = Cells(vec![(0, 1), (2, 3), (4, 5), (12, 13), (14, 15)]);
        let values = [1.0, 0.0, 3.0, -2.0, 5.0];
        for (found, own) in Smoother::new(&cells, 3.0).smooth(&values).into_iter().zip(&cells.0) {
            let weights = cells.0.iter().map(|other| (-(own.0 - other.0).abs() as f32 / 3.0).exp());
            let expected =
                weights.clone().zip(values).map(|(weight, value)| weight * value).sum::<f32>() / weights.sum::<f32>();
            assert!((found - expected).abs() < 1e-5);
        }
    }
}
