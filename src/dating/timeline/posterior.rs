//! A probability for every day.

use super::cells::{Span, days, intersection, overlap};
use crate::domain::{Day, Step};

#[derive(Debug, Clone, Default)]
pub struct Posterior {
    /// In order of time, each with its probability spread evenly over its days.
    cells: Vec<(Span, f32)>,
    /// The probability before each cell.
    before: Vec<f64>,
}

impl Posterior {
    /// Scales the cells' masses to sum to 1.
    pub fn new(mut cells: Vec<(Span, f32)>) -> Self {
        let total: f64 = cells.iter().map(|(_, mass)| f64::from(*mass)).sum();
        cells.iter_mut().for_each(|(_, mass)| *mass = (f64::from(*mass) / total.max(1e-300)) as f32);
        let before =
            cells.iter().scan(0.0, |sum, (_, mass)| Some(std::mem::replace(sum, *sum + f64::from(*mass)))).collect();
        Self { cells, before }
    }

    /// The second has this share. Where one of them is empty, the other has it all.
    pub fn mixed(&self, other: &Self, share: f32) -> Self {
        let (mut own, mut others) = (self.heights(), other.heights());
        let cell = |span: Span| {
            (span, ((1.0 - share).max(1e-9) * own(span.0) + share.max(1e-9) * others(span.0)) * days(span) as f32)
        };
        Self::new(self.cut_with(other).into_iter().map(cell).filter(|(_, mass)| *mass > 0.0).collect())
    }

    /// From masses whose spans may overlap.
    pub fn sum(masses: impl Iterator<Item = (Span, f32)>) -> Self {
        let edges = |(span, mass): (Span, f32)| {
            [(span.0, 1), (span.1 + 1, -1)].map(|(day, open)| (day, open, f64::from(mass) / f64::from(days(span))))
        };
        let mut edges: Vec<(i32, i32, f64)> = masses.flat_map(edges).collect();
        edges.sort_by_key(|edge| edge.0);
        let (mut cells, mut height, mut open) = (Vec::new(), 0.0, 0);
        for pair in edges.windows(2) {
            open += pair[0].1;
            height = if open > 0 { height + f64::from(pair[0].1) * pair[0].2 } else { 0.0 };
            cells.push(((pair[0].0, pair[1].0 - 1), (height * f64::from(pair[1].0 - pair[0].0)) as f32));
        }
        cells.retain(|(_, mass)| *mass > 0.0);
        Self::new(cells)
    }

    /// Cut at the other's edges too, with each cell's mass times its factor. The cells come in order of time.
    pub fn reweighted(&self, other: &Self, mut factor: impl FnMut(Span) -> f32) -> Self {
        let mut height = self.heights();
        let cell = |span: Span| (span, height(span.0) * days(span) as f32 * factor(span));
        Self::new(self.cut_with(other).into_iter().map(cell).filter(|(_, mass)| *mass > 0.0).collect())
    }

    /// Empty if it has no probability there.
    pub fn confined(&self, limits: Span) -> Self {
        let clipped = |&(span, mass): &(Span, f32)| {
            (intersection(span, limits), mass * overlap(span, limits) as f32 / days(span) as f32)
        };
        Self::new(self.cells.iter().map(clipped).filter(|(_, mass)| *mass > 0.0).collect())
    }

    /// The probability of each of these spans, which follow each other without a gap.
    pub fn masses(&self, spans: impl Iterator<Item = Span>) -> Vec<f32> {
        let mut through = self.sweep();
        spans.map(|span| (-through(span.0 - 1) + through(span.1)).max(0.0) as f32).collect()
    }

    /// The spans between all the edges of both.
    fn cut_with(&self, other: &Self) -> Vec<Span> {
        let cells = self.cells.iter().chain(&other.cells);
        let mut starts: Vec<i32> = cells.flat_map(|(span, _)| [span.0, span.1 + 1]).collect();
        starts.sort();
        starts.dedup();
        starts.windows(2).map(|pair| (pair[0], pair[1] - 1)).collect()
    }

    /// The probability of each day, for days that never go back.
    pub fn heights(&self) -> impl FnMut(i32) -> f32 {
        let mut rest = &self.cells[..];
        move |day| {
            rest = &rest[rest.iter().take_while(|(span, _)| span.1 < day).count()..];
            rest.first().filter(|(span, _)| span.0 <= day).map_or(0.0, |&(span, mass)| mass / days(span) as f32)
        }
    }

    /// Each cell with its probability, and the probability before it.
    pub fn cumulative(&self) -> impl Iterator<Item = (Span, f64, f64)> {
        self.cells.iter().zip(&self.before).map(|(&(span, mass), &before)| (span, f64::from(mass), before))
    }

    pub fn cells(&self) -> &[(Span, f32)] {
        &self.cells
    }

    pub fn steps(&self) -> Vec<Step> {
        self.cells
            .iter()
            .map(|&(span, mass)| Step { first: Day(span.0), last: Day(span.1), height: mass / days(span) as f32 })
            .collect()
    }

    /// The probability up to and including a day, given how many cells have begun by then.
    fn through_after(&self, day: i32, begun: usize) -> f64 {
        begun.checked_sub(1).map_or(0.0, |index| {
            let (span, mass) = self.cells[index];
            self.before[index] + f64::from(mass) * f64::from(overlap(span, (span.0, day))) / f64::from(days(span))
        })
    }

    pub fn through(&self, day: i32) -> f64 {
        self.through_after(day, self.cells.partition_point(|(span, _)| span.0 <= day))
    }

    /// [`Self::through`] for days that never go back.
    pub fn sweep(&self) -> impl FnMut(i32) -> f64 {
        let mut begun = 0;
        move |day| {
            begun += self.cells[begun..].iter().take_while(|(span, _)| span.0 <= day).count();
            self.through_after(day, begun)
        }
    }

    pub fn within(&self, span: Span) -> f64 {
        self.through(span.1) - self.through(span.0 - 1)
    }

    /// The first day by which this much probability has passed.
    pub fn quantile(&self, share: f64) -> i32 {
        let index = self.before.partition_point(|before| *before < share).max(1) - 1;
        let (span, mass) = self.cells[index];
        let needed = (share - self.before[index]) / f64::from(mass).max(1e-300) * f64::from(days(span));
        span.0 + ((needed - 1e-6).ceil() as i32).clamp(1, days(span)) - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mixture_adds_where_its_parts_overlap() {
        let mixed =
            Posterior::new(vec![((0, 9), 1.0)]).mixed(&Posterior::new(vec![((5, 5), 1.0), ((20, 21), 1.0)]), 0.5);
        let found = [(0, 4), (5, 5), (6, 19), (20, 20)].map(|span| (100.0 * mixed.within(span)).round());
        assert_eq!(found, [25.0, 30.0, 20.0, 13.0]);
    }
}
