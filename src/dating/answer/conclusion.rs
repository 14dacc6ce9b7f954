//! Puts the beliefs about an article together into one probability, and draws its estimate from that.

use serde::{Deserialize, Serialize};

use super::summary::summarise;
use crate::dating::evidence::Subject;
use crate::dating::evidence::order::Message;
use crate::dating::math::zipped;
use crate::dating::timeline::{ALL_TIME, Posterior, Span, days, intersection, overlap};
use crate::dating::weighing::{Belief, Placement, Weigher, inside, outside};
use crate::domain::{Caution, DateSpan, Day, Estimate, EvidenceKind, Reason};

/// An estimate is marked if it is this likely to lie outside the dated period.
const MARKED_OUTSIDE: f32 = 0.4;
/// It is marked as matching nothing if it is less sure than this, and no dated article seems near it.
const MARKED_UNMATCHED: f32 = 0.25;
/// A clipping in a container keeps this much probability for the two years on either side of the dated period.
const RUNNING_ON: f32 = 0.02;
/// Without dated articles, a range of more than a century is no estimate.
const LONGEST_RANGE_DAYS: i32 = 36_525;

/// An estimate with what its method needs to explain it later.
#[derive(Debug, Clone, PartialEq)]
pub struct Dated<Basis> {
    /// The index of the document.
    pub document: usize,
    pub estimate: Estimate,
    /// The strongest first. The articles that they cite are indices of documents.
    pub reasons: Vec<Reason>,
    pub basis: Basis,
}

/// What an estimate rests on that the stored model cannot work out again.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    /// By the number of the period's model. The first is that of the whole period, and the others of dense parts of it.
    pub(in crate::dating) beliefs: Vec<(u8, Belief)>,
    pub(in crate::dating) placement: Placement,
    /// What the rest of its container says, if that is in order.
    pub(in crate::dating) order: Option<Box<Message>>,
    pub(in crate::dating) tied: Option<Box<Tied>>,
}

/// The probabilities of an article that a person has tied to another, with all else taken in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tied {
    pub cells: Vec<(Span, f32)>,
    pub reason: Reason,
}

/// An article as one period's model sees it.
pub struct Reading<'a> {
    pub weigher: Weigher<'a>,
    pub subject: Subject<'a>,
    /// The days for which the model speaks.
    pub span: Span,
    /// The article of each passage that the subject links to.
    pub article_of: Box<dyn Fn(usize) -> usize + 'a>,
}

/// All that is known of one article.
pub struct Case<'a> {
    /// One for each of the basis's beliefs.
    pub readings: Vec<Reading<'a>>,
    pub basis: &'a Basis,
    pub limits: Span,
    pub tolerance_days: i32,
}

pub struct Conclusion {
    pub posterior: Posterior,
    pub estimate: Estimate,
}

impl Case<'_> {
    /// The finest reading that speaks for a day.
    pub fn reading_at(&self, day: Day) -> &Reading<'_> {
        let holds = |reading: &Reading| overlap(reading.span, (day.0, day.0)) > 0;
        &self.readings[self.readings.iter().rposition(holds).unwrap_or(0)]
    }

    /// If it lies in the dated period. A dense part keeps the probability that the whole period's model gave it, and
    /// its own model shares that out.
    fn inside(&self) -> Posterior {
        let (whole, beliefs) = (&self.readings[0], &self.basis.beliefs);
        let (cells, density) = (&whole.weigher.period.cells, whole.weigher.density);
        let mut ratios = beliefs[0].1.calibrated(density);
        let masses = cells.confine(&zipped(&ratios, &density.prior, |ratio, prior| ratio * prior), self.limits);
        let (mut parts, mut rest) = (Vec::new(), masses.iter().sum::<f32>());
        for (Reading { weigher, subject, span, .. }, (_, belief)) in self.readings.iter().zip(beliefs).skip(1) {
            let part = inside(*weigher, subject, &belief.calibrated(weigher.density), intersection(*span, self.limits));
            if !part.cells().is_empty() {
                let mass: f32 = cells.touching(*span).map(|(cell, _)| masses[cell]).sum();
                cells.touching(*span).for_each(|(cell, _)| ratios[cell] = 0.0);
                parts.extend(part.cells().iter().map(|&(cell, share)| (cell, share * mass)));
                rest -= mass;
            }
        }
        let others = inside(whole.weigher, &whole.subject, &ratios, self.limits);
        parts.extend(others.cells().iter().map(|&(cell, share)| (cell, share * rest.max(0.0))));
        parts.sort_by_key(|(cell, _)| *cell);
        Posterior::new(parts)
    }

    /// With the probability of lying outside the dated period.
    pub fn posterior(&self) -> (Posterior, f32) {
        if let Some(tied) = &self.basis.tied {
            return (Posterior::new(tied.cells.clone()), 0.0);
        }
        let (own, outside) = self.own_posterior();
        match &self.basis.order {
            // Its neighbours vouch for it, whether or not the dated articles do.
            Some(order) => {
                (order.applied_to(&self.running_on(own, outside), self.limits), outside * (1.0 - order.trust))
            }
            None => (own, outside),
        }
    }

    /// What its own evidence says to the rest of its container.
    pub fn posterior_in_container(&self) -> Posterior {
        let (own, outside) = self.own_posterior();
        self.running_on(own, outside)
    }

    /// A book may run on past either end of the dated period, although no one clipping shows it.
    fn running_on(&self, own: Posterior, outside_share: f32) -> Posterior {
        let Reading { weigher, subject, .. } = &self.readings[0];
        let cells = &weigher.period.cells.0;

        let Some((first, last)) = cells.first().zip(cells.last()).filter(|_| outside_share < RUNNING_ON) else {
            return own;
        };
        let starts = [first.0 - 730, first.0 - 365, last.1 + 1, last.1 + 366];
        let beyond = outside(*weigher, subject, starts.map(|start| ((start, start + 364), 0.25)).into(), self.limits);
        own.mixed(&beyond, RUNNING_ON - outside_share)
    }

    /// The same without its container.
    fn own_posterior(&self) -> (Posterior, f32) {
        let (Reading { weigher, subject, .. }, placement) = (&self.readings[0], &self.basis.placement);
        let mut posterior = if placement.outside < 1.0 { self.inside() } else { Posterior::default() };
        if placement.outside > 0.0 {
            let elsewhere = outside(*weigher, subject, placement.cells(weigher.history), self.limits);
            posterior = posterior.mixed(&elsewhere, placement.outside);
        }
        let named = weigher.kinds().flat_map(|evidence| evidence.named_dates(subject));
        let named =
            named.map(|(date, share)| (intersection(date, self.limits), share)).filter(|(date, _)| days(*date) > 0);
        let named: Vec<(Span, f32)> = named.collect();
        // Each is mixed in with its share of what has been mixed so far, so that they all keep their own.
        let left = (1.0 - named.iter().map(|(_, share)| share).sum::<f32>()).max(0.0);
        let mut mixed = left;
        for (date, share) in named {
            mixed += share;
            posterior = posterior.mixed(&Posterior::new(vec![(date, 1.0)]), share / mixed);
        }
        (posterior, placement.outside * left)
    }

    /// `None` for an article that nothing ties to any time.
    pub fn conclude(&self) -> Option<Conclusion> {
        let (Reading { weigher, subject, .. }, is_bounded) = (&self.readings[0], self.limits != ALL_TIME);
        let (posterior, outside) = self.posterior();
        let mut estimate = summarise(&posterior, self.tolerance_days)?;
        let is_blank = subject.passages[0].uses.is_empty()
            && subject.clues.is_empty()
            && self.basis.placement.lift_by_box < 1.0
            && self.basis.order.is_none()
            && self.basis.tied.is_none();
        let has_period = !weigher.period.cells.is_empty();
        let is_anywhere = !has_period && estimate.range.is_some_and(|(first, last)| last - first > LONGEST_RANGE_DAYS);
        if (is_blank || is_anywhere) && !is_bounded {
            return None;
        }
        let is_matched =
            |reading: &Reading| reading.subject.dated_links.iter().any(|(link, _)| link.roughly_near() > 0.1);
        let is_unmatched = has_period && weigher.heeds(EvidenceKind::Similar) && !self.readings.iter().any(is_matched);
        estimate.caution = match estimate.confidence {
            _ if has_period && outside > MARKED_OUTSIDE => Some(Caution::OutsidePeriod),
            Some(..MARKED_UNMATCHED) if is_unmatched => Some(Caution::NoMatch),
            _ => None,
        };
        let end = |day: i32, open: i32| (day != open).then_some(Day(day));
        estimate.limits = DateSpan::between(end(self.limits.0, ALL_TIME.0), end(self.limits.1, ALL_TIME.1));
        Some(Conclusion { posterior, estimate })
    }
}
