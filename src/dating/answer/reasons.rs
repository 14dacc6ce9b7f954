//! What moved an answer most, and what speaks against it.

use std::mem::discriminant;

use super::conclusion::{Case, Reading};
use crate::dating::evidence::{Answer, is_near};
use crate::dating::math::{ln, zipped};
use crate::dating::timeline::ALL_TIME;
use crate::domain::{DateSpan, Estimate, Precision, Reason};
use crate::text::Clue;

const MOST_SUPPORTS: usize = 2;
/// As a log. What makes the answer less than about twice as likely did not move it.
const LEAST_LIFT: f32 = 0.6;
/// Once there are enough reasons of this strength, the kinds of evidence that are slow to ask would not displace them.
const AMPLE_LIFT: f32 = 2.0;

/// The strongest first, and then the strongest against.
pub fn reasons(case: &Case, estimate: &Estimate) -> Vec<Reason> {
    let answer = Answer { day: estimate.day, precision: estimate.precision, tolerance_days: case.tolerance_days };
    let reading = case.reading_at(estimate.day);
    let is_inside = reading.weigher.period.holds((estimate.day.0, estimate.day.0));
    let view = if is_inside { reading.weigher.period_view() } else { reading.weigher.history_view() };
    let mut all: Vec<(Reason, f32)> = by_limits(case, estimate).into_iter().collect();
    all.extend(case.basis.order.as_ref().and_then(|order| order.reason(estimate.day)));
    all.extend(case.basis.tied.as_ref().map(|tied| (tied.reason.clone(), f32::MAX)));
    if !is_inside {
        let year = DateSpan::unit(estimate.day, estimate.precision.max(Precision::Year));
        all.push((Reason::Box(year), case.basis.placement.lift_by_box));
    }
    for evidence in reading.weigher.kinds() {
        if all.iter().filter(|(_, lift)| *lift >= AMPLE_LIFT).count() < MOST_SUPPORTS {
            let own = evidence.reasons(&reading.subject, &view, answer).into_iter();
            all.extend(own.map(|(reason, lift)| (reason.citing(&reading.article_of), lift)));
        }
    }
    all.sort_by(|a, b| b.1.total_cmp(&a.1));
    let against = all.last().filter(|(reason, _)| reason.is_against());
    let is_first_of_its_kind = |(index, (reason, _)): &(usize, &(Reason, f32))| {
        all[..*index].iter().all(|(other, _)| discriminant(other) != discriminant(reason))
    };
    let supports = all.iter().enumerate().filter(is_first_of_its_kind).map(|(_, it)| it);
    let supports = supports.filter(|(_, lift)| *lift >= LEAST_LIFT).take(MOST_SUPPORTS);
    supports.chain(against).map(|(reason, _)| reason.clone()).collect()
}

/// Limits are as strong a reason as the probability that they shut out.
fn by_limits(case: &Case, estimate: &Estimate) -> Option<(Reason, f32)> {
    let limits = estimate.limits?;
    let Reading { weigher, subject, .. } = &case.readings[0];
    let has_year = |clue: &Clue| clue.year.is_some() && is_near(clue, estimate.day, 365);
    let kept: f32 = if weigher.period.holds((estimate.day.0, estimate.day.0)) {
        let free = weigher.first_belief(subject, ALL_TIME).ratios.values();
        weigher.period.cells.confine(&zipped(&free, &weigher.density.prior, |a, b| a * b), case.limits).iter().sum()
    } else if subject.clues.iter().any(has_year) || case.basis.placement.lift_by_box > LEAST_LIFT {
        1.0
    } else {
        weigher.history.cells.confine(&weigher.history.prior, case.limits).iter().sum()
    };
    Some((Reason::Limits(limits), -ln(kept.max(1e-9))))
}
