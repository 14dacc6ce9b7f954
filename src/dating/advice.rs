//! Which clippings of a container are best dated by hand, because their dates would settle the most others.
//!
//! Between two dated clippings, the time of those in between is a random walk that is pinned at both ends. A third pin
//! narrows it most in the middle of a long, fast stretch whose estimates are unsure.

use std::ops::Range;

use crate::domain::Day;

/// Where nothing shows a container's pace, it is taken to span this long.
const USUAL_SPAN_DAYS: f32 = 500.0;
/// So many places in each gap are tried.
const CANDIDATES: usize = 9;
/// An estimate that is this sure pins its neighbours as a date does.
const SURE: f32 = 0.95;

/// A clipping, in the order of its container.
#[derive(Clone, Copy, Default)]
pub struct Pending {
    /// Known or estimated.
    pub day: Option<Day>,
    /// The probability that `day` is right to within the tolerance: 1 for a known date.
    pub confidence: f32,
    /// Whether a person could still be asked to date it.
    pub is_open: bool,
    pub is_stray: bool,
}

struct Gap {
    places: Range<usize>,
    /// Whether a dated clipping closes each end.
    is_pinned: [bool; 2],
    pace_days: f32,
}

impl Gap {
    /// About the probability that order alone dates a clipping to within the tolerance.
    fn certainty(&self, place: usize, tolerance_days: f32) -> f32 {
        let [behind, ahead] = [place + 1 - self.places.start, self.places.end - place].map(|steps| steps as f32);
        let steps = match self.is_pinned {
            [true, true] => behind * ahead / (behind + ahead),
            // With one end open the pace is a guess too.
            [true, false] => 2.0 * behind,
            [false, true] => 2.0 * ahead,
            [false, false] => return 0.0,
        };
        let variance = self.pace_days.powi(2) * (4.0 * steps + 0.3 * steps * steps);
        tolerance_days / (tolerance_days.powi(2) + variance).sqrt()
    }

    fn split(&self, place: usize) -> [Self; 2] {
        [
            Self { places: self.places.start..place, is_pinned: [self.is_pinned[0], true], ..*self },
            Self { places: place + 1..self.places.end, is_pinned: [true, self.is_pinned[1]], ..*self },
        ]
    }

    /// The best clipping to date, and how many others that should settle.
    fn best(&self, clippings: &[Pending], tolerance_days: f32) -> Option<(usize, f32)> {
        let open: Vec<usize> =
            self.places.clone().filter(|&it| clippings[it].is_open && !clippings[it].is_stray).collect();
        let gain = |place: usize| {
            let of = |part: &Self, other: usize| {
                let (old, new) = (self.certainty(other, tolerance_days), part.certainty(other, tolerance_days));
                f32::from(clippings[other].is_open) * (1.0 - clippings[other].confidence) * (new - old)
                    / (1.0 - old).max(0.05)
            };
            (
                place,
                self.split(place).iter().flat_map(|part| part.places.clone().map(|other| of(part, other))).sum::<f32>(),
            )
        };
        let candidates = (0..CANDIDATES).filter_map(|step| open.get((2 * step + 1) * open.len() / (2 * CANDIDATES)));
        candidates.map(|&place| gain(place)).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// At most `count` places, the most useful first, each with how many others it should settle once those before it
/// have been dated.
pub fn date_these_next(clippings: &[Pending], tolerance_days: u32, count: usize) -> Vec<(usize, f32)> {
    let tolerance_days = tolerance_days as f32 + 0.5;
    let pin = |(place, it): (usize, &Pending)| Some((place, it.day.filter(|_| it.confidence >= SURE && !it.is_stray)?));
    let pins: Vec<(usize, Day)> = clippings.iter().enumerate().filter_map(pin).collect();
    let pace = |a: (usize, Day), b: (usize, Day)| (b.1 - a.1).abs() as f32 / (b.0 - a.0) as f32;
    let usual = match pins[..] {
        [first, .., last] if 4 * (last.0 - first.0) > clippings.len() => pace(first, last),
        _ => USUAL_SPAN_DAYS / clippings.len() as f32,
    };
    let ends: Vec<Option<(usize, Day)>> = [None].into_iter().chain(pins.into_iter().map(Some)).chain([None]).collect();
    let gap = |pair: &[Option<(usize, Day)>]| Gap {
        places: pair[0].map_or(0, |it| it.0 + 1)..pair[1].map_or(clippings.len(), |it| it.0),
        is_pinned: [pair[0].is_some(), pair[1].is_some()],
        pace_days: pair[0].zip(pair[1]).map_or(usual, |(a, b)| pace(a, b).clamp(0.3 * usual, 5.0 * usual + 0.01)),
    };
    let with_best = |gap: Gap| gap.best(clippings, tolerance_days).map(|best| (best, gap));
    let (mut gaps, mut advice): (Vec<_>, _) = (ends.windows(2).map(gap).filter_map(with_best).collect(), Vec::new());
    while let Some(index) =
        (0..gaps.len()).max_by(|&a, &b| gaps[a].0.1.total_cmp(&gaps[b].0.1)).filter(|_| advice.len() < count)
    {
        let ((place, gain), gap) = gaps.swap_remove(index);
        advice.push((place, gain));
        gaps.extend(gap.split(place).into_iter().filter_map(with_best));
    }
    advice
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_spreads_over_an_undated_book_and_goes_to_the_unsure_gap_of_a_dated_one() {
        let mut book = vec![Pending { is_open: true, ..Pending::default() }; 200];
        let mut places: Vec<usize> = date_these_next(&book, 14, 10).into_iter().map(|it| it.0).collect();
        places.sort_unstable();
        assert!(
            places[0] < 15 && places[9] > 180 && places.windows(2).all(|pair| pair[1] - pair[0] < 35),
            "{places:?}"
        );
        book[..100].iter_mut().for_each(|clipping| clipping.confidence = 0.9);
        for (place, day) in [(0, 0), (100, 20), (199, 700)] {
            book[place] = Pending { day: Some(Day(day)), confidence: 1.0, ..Pending::default() };
        }
        assert!((120..180).contains(&date_these_next(&book, 14, 1)[0].0));
    }
}
