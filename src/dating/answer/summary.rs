//! From a probability for every day to a day, a precision, a range and alternatives.

use crate::dating::timeline::{Posterior, Span, days, span_of};
use crate::domain::{Day, Estimate, Precision};

const RANGE_SHARE: f64 = 0.8;
const MOST_ALTERNATIVES: usize = 3;
const LEAST_ALTERNATIVE: f64 = 0.03;

/// Without its caution, limits and reason. `None` if there is no day to choose from.
pub fn summarise(posterior: &Posterior, tolerance: i32) -> Option<Estimate> {
    let extent = (posterior.cells().first()?.0.0, posterior.cells().last()?.0.1);
    let mut windows = windows(posterior, tolerance);
    let mut chosen: Vec<(Day, f32)> = Vec::new();
    while let Some(&best) =
        windows.iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| chosen.len() <= MOST_ALTERNATIVES)
    {
        let centre = centred(posterior, best, tolerance).clamp(extent.0, extent.1);
        chosen.push((Day(centre), posterior.within((centre - tolerance, centre + tolerance)).clamp(0.0, 1.0) as f32));
        windows.retain(|&(other, mass)| {
            mass >= LEAST_ALTERNATIVE && (other - centre).abs() > 3 * tolerance && other != best.0
        });
    }
    let (day, confidence) = chosen.remove(0);
    // A time that straddles two months is as well known as one that does not, and is stated as "circa" one of them.
    let is_supported = |unit: &Precision| {
        let own = span_of(unit.unit_around(day));
        posterior.within(own).max(posterior.within((day.0 - days(own) / 2, day.0 + days(own) / 2))) >= 0.5
    };
    let (earliest, latest) = shortest_range(posterior, Some(day.0));
    Some(Estimate {
        day,
        confidence: Some(confidence),
        range: Some((Day(earliest), Day(latest))),
        precision: Precision::ALL.into_iter().find(is_supported).unwrap_or(Precision::Century),
        alternatives: chosen,
        ..Estimate::bare(day)
    })
}

/// Each window that opens or closes with a cell, by its centre. The likeliest of all is among them.
fn windows(posterior: &Posterior, tolerance: i32) -> Vec<(i32, f64)> {
    let mut windows = Vec::with_capacity(2 * posterior.cells().len());
    let (mut ahead, mut behind) = (posterior.sweep(), posterior.sweep());
    for (span, mass, before) in posterior.cumulative() {
        windows.push((span.0 + tolerance, ahead(span.0 + 2 * tolerance) - before));
        windows.push((span.1 - tolerance, before + mass - behind(span.1 - 2 * tolerance - 1)));
    }
    windows
}

/// Many windows hold one sharp peak. Of those that are as good as the best, this is the one
/// centred on it, so that a printed date comes back as itself.
fn centred(posterior: &Posterior, (centre, mass): (i32, f64), tolerance: i32) -> i32 {
    let middle = posterior.quantile(posterior.through(centre - tolerance - 1) + mass / 2.0);
    let around_middle = posterior.within((middle - tolerance, middle + tolerance));
    let peak = posterior.within((middle, middle));
    let slack = 0.002 * mass + if peak > 0.4 * mass { 0.1 * peak } else { 0.0 };
    if around_middle >= mass - slack { middle } else { centre }
}

/// The shortest span with [`RANGE_SHARE`] of the probability, among those that hold `day`.
pub fn shortest_range(posterior: &Posterior, day: Option<i32>) -> Span {
    let opening = posterior.cumulative().take_while(|(.., before)| before + RANGE_SHARE <= 1.0);
    let opening = opening.map(|(span, _, before)| (span.0, posterior.quantile(before + RANGE_SHARE)));
    let closing = posterior.cumulative().filter(|(_, mass, before)| before + mass >= RANGE_SHARE);
    let closing = closing.map(|(span, mass, before)| (posterior.quantile(before + mass - RANGE_SHARE + 1e-7), span.1));
    let widened = |span: Span| day.map_or(span, |day| (span.0.min(day), span.1.max(day)));
    opening.chain(closing).map(widened).min_by_key(|&span| days(span)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_by_hand() {
        let estimate = summarise(&Posterior::new(vec![((0, 9), 0.2), ((50, 50), 0.6), ((51, 70), 0.2)]), 2).unwrap();
        assert_eq!(
            (estimate.day, estimate.precision, estimate.range),
            (Day(50), Precision::Day, Some((Day(50), Day(70))))
        );
        assert!((estimate.confidence.unwrap() - 0.62).abs() < 1e-6);
        assert!((2..=7).contains(&estimate.alternatives[0].0.0) && (estimate.alternatives[0].1 - 0.1).abs() < 1e-6);
    }

    #[test]
    fn a_sure_week_at_the_turn_of_the_year_is_stated_as_a_month() {
        let cells = vec![((-400, -8), 0.07), ((-7, 7), 0.86), ((8, 400), 0.07)];
        assert_eq!(summarise(&Posterior::new(cells), 7).unwrap().precision, Precision::Month);
    }

    #[test]
    fn agrees_with_trying_every_day() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut day = 0;
            let mut cell = |_| {
                let first = day + random.i32(1..4);
                day = first + random.i32(0..6);
                ((first, day), random.f32().powi(3) + 0.01)
            };
            let posterior = Posterior::new((0..8).map(&mut cell).collect());
            let daily = |day| {
                posterior
                    .steps()
                    .iter()
                    .filter(|step| (step.first.0..=step.last.0).contains(&day))
                    .map(|step| f64::from(step.height))
                    .sum::<f64>()
            };
            let through: Vec<f64> =
                (-10..90).scan(0.0, |sum, day| Some(*sum + daily(day)).inspect(|next| *sum = *next)).collect();
            let most = |length: usize| through.windows(length + 1).map(|run| run[length] - run[0]).fold(0.0, f64::max);
            assert!((windows(&posterior, 3).iter().map(|window| window.1).fold(0.0, f64::max) - most(7)).abs() < 1e-5);
            let range = shortest_range(&posterior, None);
            assert!(posterior.within(range) > 0.7999 && most(days(range) as usize - 1) < 0.8001);
            for tolerance in [0, 3, 30] {
                let Estimate { day, range, .. } = summarise(&posterior, tolerance).unwrap();
                let (first, last) = range.unwrap();
                assert!((first..=last).contains(&day) && posterior.within((first.0, last.0)) > 0.7999);
                assert!(posterior.within((day.0, day.0)) > 0.0 || tolerance > 0);
            }
        }
    }
}
