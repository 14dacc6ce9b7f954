//! The prior within the dated period.

use super::cells::{Cells, Span, days, overlap};
use super::period::Period;
use crate::dating::math::{normalise, zipped};

/// When the dated articles were published, before any text is read.
#[derive(Debug, Clone, Default)]
pub struct Density {
    pub article_count: usize,
    /// Counts the articles of one day as one.
    pub date_count: usize,
    /// From the first dated day to the last.
    pub dated_days: i32,
    /// The articles in each cell.
    pub counts: Vec<f32>,
    /// The probability of each cell.
    pub prior: Vec<f32>,
    /// The middle of each date, in order.
    middles: Vec<i32>,
    /// The exactly known days, in order.
    days: Vec<i32>,
    /// The prior's sum over the cells before each.
    before: Vec<f32>,
}

impl Density {
    pub fn new(period: &Period, dates: impl Iterator<Item = Span>) -> Self {
        let mut density = Self { counts: vec![0.0; period.cells.len()], ..Self::default() };
        let mut extent = (i32::MAX / 2, i32::MIN / 2);
        for date in dates {
            extent = (extent.0.min(date.0), extent.1.max(date.1));
            density.article_count += 1;
            density.middles.push(date.0 + days(date) / 2);
            period.cells.shares(date).for_each(|(cell, share)| density.counts[cell] += share);
            if date.0 == date.1 {
                density.days.push(date.0);
            }
        }
        density.dated_days = if density.article_count > 0 { days(extent) } else { 0 };
        density.middles.sort_unstable();
        density.days.sort_unstable();
        density.date_count = density.article_count - density.days.windows(2).filter(|it| it[0] == it[1]).count();
        // A cell's own count is trusted as far as cells are full enough for it to mean something.
        let (widths, per_cell) =
            (period.cells.widths(), density.article_count as f32 / period.cells.len().max(1) as f32);
        let mut rates = vec![per_cell / period.cell_days + 1e-3; widths.len()];
        let own_rates = zipped(&density.counts, &widths, |count, width| count / width);
        for (smoother, cells_worth) in [(&period.wide, 20.0), (&period.medium, 6.0), (&period.narrow, 2.0)] {
            let trust = cells_worth * per_cell / (cells_worth * per_cell + 10.0);
            rates = zipped(&rates, &smoother.smooth(&own_rates), |wider, own| wider + trust * (own - wider));
        }
        density.prior = zipped(&rates, &widths, |rate, width| rate * width);
        normalise(&mut density.prior);
        density.before =
            density.prior.iter().scan(0.0, |sum, prior| Some(std::mem::replace(sum, *sum + prior))).collect();
        density
    }

    /// How much likelier than the prior these probabilities make each cell.
    pub fn ratios(&self, shares: &[f32]) -> Vec<f32> {
        zipped(shares, &self.prior, |share, prior| share / prior)
    }

    /// The day by which this share of the dated articles had appeared. There must be some.
    pub fn quantile(&self, share: f32) -> i32 {
        self.middles[((share * self.middles.len() as f32) as usize).min(self.middles.len() - 1)]
    }

    /// The prior's mass within `span`.
    pub fn mass(&self, cells: &Cells, span: Span) -> f32 {
        let up_to = |day: i32| match cells.0.partition_point(|cell| cell.0 <= day).checked_sub(1) {
            Some(cell) => {
                self.before[cell]
                    + self.prior[cell] * overlap(cells.0[cell], (cells.0[cell].0, day)) as f32
                        / days(cells.0[cell]) as f32
            }
            None => 0.0,
        };
        (up_to(span.1) - up_to(span.0 - 1)).max(0.0)
    }

    /// How many articles are dated to a day within each cell.
    pub fn counts_within(&self, cells: &Cells) -> Vec<f32> {
        let mut rest = &self.days[..];
        let mut skip = |day: i32| {
            // Neighbouring cells are the rule, so look a few places ahead before searching.
            let near = rest.iter().take(24).take_while(|other| **other < day).count();
            let count = if near < 24 { near } else { rest.partition_point(|other| *other < day) };
            rest = &rest[count..];
            count
        };
        cells.0.iter().map(|cell| (skip(cell.0), skip(cell.1 + 1)).1 as f32).collect()
    }
}
