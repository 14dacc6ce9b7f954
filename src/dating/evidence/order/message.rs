//! What the rest of its container says of one clipping.

use serde::{Deserialize, Serialize};

use super::grid::Grid;
use crate::dating::math::ln;
use crate::dating::timeline::{Posterior, Span, days, intersection, overlap};
use crate::domain::{DateSpan, Day, Reason};

/// Neighbouring cells are kept as one until they hold this much of the message, or this much of the prior.
const LEAST_MESSAGE: f32 = 0.004;
const LEAST_PRIOR: f32 = 0.04;
/// However its own text speaks against a time, a clipping keeps this much of its likelihood there.
const LEAST_LIKELIHOOD: f32 = 0.005;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Message {
    /// Each with its probability by the other clippings, and by the prior that the clipping's own evidence had.
    cells: Vec<(Span, f32, f32)>,
    /// The probability that the container is in order.
    pub trust: f32,
    /// The nearest known dates before and after it that keep to the order.
    pub(super) neighbours: [Option<Span>; 2],
}

impl Message {
    pub(super) fn new(grid: &Grid, masses: &[f32], prior: &[f32], trust: f32) -> Self {
        let mut cells: Vec<(Span, f32, f32)> = Vec::new();
        for ((&cell, &mass), &prior) in grid.cells.0.iter().zip(masses).zip(prior) {
            match cells.last_mut().filter(|last| last.1 + mass < LEAST_MESSAGE && last.2 + prior < LEAST_PRIOR) {
                Some(last) => *last = ((last.0.0, cell.1), last.1 + mass, last.2 + prior),
                None => cells.push((cell, mass, prior)),
            }
        }
        Self { cells, trust, neighbours: [None; 2] }
    }

    /// The message by itself.
    pub fn posterior(&self) -> Posterior {
        Posterior::new(self.cells[1..self.cells.len() - 1].iter().map(|&(cell, mass, _)| (cell, mass)).collect())
    }

    /// Together with the clipping's own evidence, which also shares each cell's probability among its days.
    pub fn applied_to(&self, own: &Posterior, limits: Span) -> Posterior {
        let (mut parts, mut rest) = (Vec::new(), own.cells());
        for &(whole, message, prior) in &self.cells {
            let (cell, scale) = (intersection(whole, limits), message / prior.max(1e-20));
            if days(cell) <= 0 {
                continue;
            }
            // Only where the order itself points is the clipping's own evidence overruled.
            let floor = if scale > 1.0 { LEAST_LIKELIHOOD * message / days(whole) as f32 } else { 0.0 };
            rest = &rest[rest.iter().take_while(|(span, _)| span.1 < cell.0).count()..];
            let mut first = cell.0;
            for &(span, mass) in rest.iter().take_while(|(span, _)| span.0 <= cell.1) {
                let part = intersection(span, cell);
                parts.push(((first, part.0 - 1), floor * (part.0 - first) as f32));
                parts.push((part, (floor + scale * mass / days(span) as f32) * days(part) as f32));
                first = part.1 + 1;
            }
            parts.push(((first, cell.1), floor * (cell.1 + 1 - first) as f32));
        }
        parts.retain(|(span, mass)| days(*span) > 0 && *mass > 0.0);
        own.mixed(&Posterior::new(parts), self.trust)
    }

    /// With the log of how much likelier it makes the day.
    pub fn reason(&self, day: Day) -> Option<(Reason, f32)> {
        let &(_, message, prior) = self.cells.iter().find(|it| overlap(it.0, (day.0, day.0)) > 0)?;
        let lift = ln(1.0 - self.trust + self.trust * message / prior.max(1e-9) + 1e-9);
        // Two dates are no ground for a day that is not between them.
        let neighbours = match self.neighbours {
            [Some(a), Some(b)] if !(a.0.min(b.0)..=a.1.max(b.1)).contains(&day.0) => [None; 2],
            neighbours => neighbours,
        };
        let [before, after] =
            neighbours.map(|date| date.and_then(|it| DateSpan::between(Some(Day(it.0)), Some(Day(it.1)))));
        Some((if lift < -1.0 { Reason::OutOfOrder } else { Reason::Order { before, after } }, lift))
    }
}
