//! Spans of days, and runs of them at any scale.

use serde::{Deserialize, Serialize};

use crate::domain::Day;

/// The first and last day, both included, as day numbers.
pub type Span = (i32, i32);

/// Every day that the calendar has.
pub const ALL_TIME: Span = (Day::MIN.0, Day::MAX.0);

pub fn span_of((first, last): (Day, Day)) -> Span {
    (first.0, last.0)
}

pub fn days(span: Span) -> i32 {
    span.1 - span.0 + 1
}

/// It has no days, or fewer than none, where the two do not meet.
pub fn intersection(a: Span, b: Span) -> Span {
    (a.0.max(b.0), a.1.min(b.1))
}

pub fn overlap(a: Span, b: Span) -> i32 {
    days(intersection(a, b)).max(0)
}

/// Cuts a span into at most `count` cells of nearly equal length.
pub fn split(span: Span, count: i32) -> impl Iterator<Item = Span> {
    let count = i64::from(count.min(days(span)));
    let edge = move |index: i64| span.0 + (i64::from(days(span)) * index / count) as i32;
    (0..count).map(move |index| (edge(index), edge(index + 1) - 1))
}

/// Spans of days in order of time. They never overlap, and there may be gaps between them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Cells(pub Vec<Span>);

impl Cells {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn widths(&self) -> Vec<f32> {
        self.0.iter().map(|&cell| days(cell) as f32).collect()
    }

    /// From the first day of the first to the last day of the last.
    pub fn extent(&self) -> Span {
        (self.0[0].0, self.0[self.len() - 1].1)
    }

    /// The cells that `span` touches, with the days that each shares with it.
    pub fn touching(&self, span: Span) -> impl Iterator<Item = (usize, i32)> {
        let first = self.0.partition_point(|cell| cell.1 < span.0);
        (first..)
            .zip(&self.0[first..])
            .take_while(move |(_, cell)| cell.0 <= span.1 && span.0 <= span.1)
            .map(move |(index, &cell)| (index, overlap(cell, span)))
    }

    /// The cell that holds a day.
    pub fn holding(&self, day: i32) -> Option<usize> {
        self.touching((day, day)).next().map(|(index, _)| index)
    }

    /// The runs of cells that have no gap in them.
    pub fn islands(&self) -> impl Iterator<Item = Span> {
        self.0.chunk_by(|a, b| a.1 + 1 == b.0).map(|run| (run[0].0, run[run.len() - 1].1))
    }

    /// The part of `masses` that lies within `span`.
    pub fn confine(&self, masses: &[f32], span: Span) -> Vec<f32> {
        let mut within = vec![0.0; self.len()];
        self.touching(span)
            .for_each(|(index, shared)| within[index] = masses[index] * shared as f32 / days(self.0[index]) as f32);
        within
    }

    /// How one article's weight is shared among the cells, if its date is anywhere in `span`.
    pub fn shares(&self, span: Span) -> impl Iterator<Item = (usize, f32)> {
        self.touching(span).map(move |(index, shared)| (index, shared as f32 / days(span) as f32))
    }
}
