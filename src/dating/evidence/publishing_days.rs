//! The days of the week on which a newspaper appears.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::interface::{Answer, Evidence, Fold, Scale, Subject, Training, View};
use crate::dating::math::{ln, normalise};
use crate::dating::network::Inputs;
use crate::dating::timeline::{Span, days};
use crate::domain::{Day, EvidenceKind, Precision, Reason, Result};

/// Articles that each weekday is given before any is counted, so that none is ruled out.
const SPARE_ARTICLES: f32 = 2.0;
/// The same in issues of one newspaper, for a newspaper that keeps to some weekdays and for one that does not.
const SPARE_ISSUES: [f32; 2] = [0.03, 5.0];
/// A weekday with this share of the issues is given as a reason.
const CHIEF_SHARE: f32 = 0.4;

/// The probability of each weekday, Monday first.
type Weekdays = [f32; 7];

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct PublishingDays {
    /// Of all the dated articles.
    overall: Weekdays,
    by_source: BTreeMap<String, Weekdays>,
}

/// Of those dates that are exact.
pub fn weekday_shares(dates: impl Iterator<Item = Span>) -> Weekdays {
    let mut shares = [SPARE_ARTICLES; 7];
    dates.filter(|date| date.0 == date.1).for_each(|date| shares[usize::from(Day(date.0).weekday())] += 1.0);
    normalise(&mut shares);
    shares
}

/// From a newspaper's distinct days. Whether it keeps to some weekdays is judged from those days too.
fn weekdays_of(issues: &BTreeSet<i32>) -> Weekdays {
    let (mut counts, mut log_odds) = ([0.0; 7], 0.0);
    let share = |counts: &Weekdays, weekday: usize, spare: f32| {
        (counts[weekday] + spare) / (counts.iter().sum::<f32>() + 7.0 * spare)
    };
    for weekday in issues.iter().map(|&day| usize::from(Day(day).weekday())) {
        let [if_keeping, if_not] = SPARE_ISSUES.map(|spare| share(&counts, weekday, spare));
        log_odds += (if_keeping / if_not).ln();
        counts[weekday] += 1.0;
    }
    // About one newspaper in three is a weekly or the like.
    let keeps = 1.0 / (1.0 + 2.0 * f32::exp(-log_odds));
    std::array::from_fn(|weekday| {
        let [if_keeping, if_not] = SPARE_ISSUES.map(|spare| share(&counts, weekday, spare));
        keeps * if_keeping + (1.0 - keeps) * if_not
    })
}

impl PublishingDays {
    /// The dated articles at large speak only for their own period, and not for a newspaper that is none of theirs.
    fn weekdays(&self, subject: &Subject, scale: Scale) -> Option<&Weekdays> {
        let is_another_paper = subject.source.is_some() && !self.by_source.is_empty();
        let own = subject.source.and_then(|source| self.by_source.get(&source.to_lowercase()));
        own.or((matches!(scale, Scale::Period | Scale::Fine) && !is_another_paper).then_some(&self.overall))
    }
}

impl Evidence for PublishingDays {
    fn kind(&self) -> EvidenceKind {
        EvidenceKind::PublishingDays
    }

    fn fit(&self, Training { graph, folds, .. }: &Training) -> Result<Vec<Self>> {
        let fit = |fold: &Fold| {
            let mut issues = BTreeMap::<String, BTreeSet<i32>>::new();
            for (document, date) in graph.documents.iter().zip(&fold.dates) {
                let Some((day, _)) = date.filter(|date| date.0 == date.1) else { continue };
                document.source.iter().for_each(|it| _ = issues.entry(it.to_lowercase()).or_default().insert(day));
            }
            let overall = weekday_shares(fold.dates[..graph.documents.len()].iter().flatten().copied());
            Self { overall, by_source: issues.into_iter().map(|(source, days)| (source, weekdays_of(&days))).collect() }
        };
        Ok(folds.iter().map(fit).collect())
    }

    fn curves(&self, subject: &Subject, view: &View, inputs: &mut Inputs) -> Option<Vec<f32>> {
        let is_fine_enough = matches!(view.scale, Scale::Fine | Scale::DaysOutside)
            || view.scale == Scale::Period && view.period.cell_days < 2.0;
        let weekdays = self.weekdays(subject, view.scale).filter(|_| is_fine_enough)?;
        let log_ratio = |&cell: &Span| {
            let ratios = (cell.0..=cell.1).map(|day| 7.0 * weekdays[usize::from(Day(day).weekday())]);
            if days(cell) < 7 { ln(ratios.sum::<f32>() / days(cell) as f32) } else { 0.0 }
        };
        let curve: Vec<f32> = view.cells.0.iter().map(log_ratio).collect();
        inputs.add_curve("publishing_days", curve.iter().copied());
        Some(curve)
    }

    fn reasons(&self, subject: &Subject, view: &View, answer: Answer) -> Vec<(Reason, f32)> {
        let weekday = answer.day.weekday();
        let share = self.weekdays(subject, view.scale).map(|weekdays| weekdays[usize::from(weekday)]);
        let share = share.filter(|share| *share >= CHIEF_SHARE && answer.precision == Precision::Day);
        share.map(|share| (Reason::PublishingDay(weekday), ln(7.0 * share))).into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weekly_is_told_from_a_daily_that_was_sampled_thinly() {
        let weekly = weekdays_of(&(0..8).map(|week| 2 + 7 * week).collect());
        let daily = weekdays_of(&BTreeSet::from([2, 10, 11, 40, 61]));
        assert!(weekly[5] > 0.95 && daily.iter().all(|share| (0.1..0.25).contains(share)), "{weekly:?} {daily:?}");
    }
}
