//! The days around a clue fall into bands: the day itself, the day after, the week before, and so on.

use crate::dating::timeline::{Span, days};
use crate::domain::Day;
use crate::text::{Clue, ClueKind};

pub const BANDS: usize = 28;
const FAR: i32 = 4_000_000;
/// A day and month with a weekday puts the years in which they disagree into this band.
const WRONG_YEAR: usize = 0;

/// Where each band begins, in days after the first day that the clue names.
const DAY_BANDS: [i32; BANDS] = [
    -FAR, -3650, -730, -183, -92, -45, -21, -10, -5, -2, -1, 0, 1, 2, 3, 5, 8, 15, 31, 62, 123, 184, 366, 1100, 3650,
    9000, 18_000, 32_000,
];
const MONTH_BANDS: [i32; BANDS] = [
    -FAR, -730, -183, -122, -92, -61, -45, -30, -15, -7, 0, 8, 16, 24, 31, 38, 46, 61, 76, 92, 122, 184, 366, 1500,
    3650, 9000, 18_000, 32_000,
];
const YEAR_BANDS: [i32; BANDS] = [
    -FAR, -3650, -1461, -730, -548, -365, -270, -180, -90, -30, 0, 30, 90, 180, 270, 335, 365, 395, 455, 548, 730,
    1096, 1826, 3650, 7300, 13_000, 21_000, 32_000,
];

pub type Bands = [f32; BANDS];

/// Calls `visit` with each span of `extent` and its band, in order of time.
pub fn visit_bands(clue: &Clue, extent: Span, mut visit: impl FnMut(Span, usize)) {
    let edges = match clue.kind() {
        ClueKind::Weekday => {
            let band = |day| usize::from((Day(day).weekday() + 7 - clue.weekday.unwrap_or(0)) % 7);
            return (extent.0..=extent.1).for_each(|day| visit((day, day), band(day)));
        }
        ClueKind::Year => &YEAR_BANDS,
        ClueKind::Month | ClueKind::MonthAndYear => &MONTH_BANDS,
        _ => &DAY_BANDS,
    };
    let anchors = anchors(clue, extent);
    for (index, &anchor) in anchors.iter().enumerate() {
        // Each day belongs to the nearest of the days that the clue could mean.
        let first =
            index.checked_sub(1).map_or(extent.0, |before| (anchors[before] + anchor).div_euclid(2) + 1).max(extent.0);
        let last = anchors.get(index + 1).map_or(extent.1, |after| (anchor + after).div_euclid(2)).min(extent.1);
        if first > last {
            continue;
        }
        if clue.year.is_none() && clue.weekday.is_some_and(|weekday| weekday != Day(anchor).weekday()) {
            visit((first, last), WRONG_YEAR);
            continue;
        }
        let first_band = edges.partition_point(|edge| anchor + edge <= first).max(1) - 1;
        for band in (first_band..BANDS).take_while(|&band| anchor + edges[band] <= last) {
            visit(
                (
                    (anchor + edges[band]).max(first),
                    edges.get(band + 1).map_or(last, |next| last.min(anchor + next - 1)),
                ),
                band,
            );
        }
    }
}

/// The first days of all that the clue could mean, in and just around `extent`.
fn anchors(clue: &Clue, extent: Span) -> Vec<i32> {
    if let Some(day) = clue.first_day() {
        return vec![day.0];
    }
    let ((first_year, first_month, _), (last_year, last_month, _)) = (Day(extent.0).ymd(), Day(extent.1).ymd());
    let day = |year, month| Day::from_ymd(year, month, clue.day.unwrap_or(1)).map(|day| day.0);
    match (clue.year, clue.month) {
        (Some(digits), month) => (first_year / 100 - 1..=last_year / 100 + 1)
            .filter_map(|century| day(century * 100 + i32::from(digits), month.unwrap_or(1)))
            .collect(),
        (_, Some(month)) => (first_year - 1..=last_year + 1).filter_map(|year| day(year, month)).collect(),
        _ => {
            let months = first_year * 12 + i32::from(first_month) - 2..=last_year * 12 + i32::from(last_month);
            months.filter_map(|month| day(month / 12, (month % 12) as u8 + 1)).collect()
        }
    }
}

/// A clue that comes round this often says nothing about cells that are much longer.
pub fn widest_useful_cell(clue: &Clue) -> f32 {
    match (clue.kind(), clue.weekday) {
        (ClueKind::Weekday, _) => 10.0,
        (ClueKind::DayOfMonth, None) => 45.0,
        (ClueKind::DayOfMonth, _) | (ClueKind::Month | ClueKind::DayAndMonth, None) => 500.0,
        (ClueKind::DayAndMonth, _) => 5000.0,
        _ => f32::MAX,
    }
}

/// The prior's mass in each band of a dated article's clue, and the part of it on the true date. `None` where the date
/// is too vague to say anything about the clue.
pub fn band_masses(clue: &Clue, date: Span, extent: Span, mass: impl Fn(Span) -> f32) -> Option<(Bands, Bands)> {
    if days(date) as f32 > widest_useful_cell(clue) {
        return None;
    }
    let (mut prior, mut truth) = ([0.0; BANDS], [0.0; BANDS]);
    // The bands of a clue that comes round are as large in a few rounds as in all of them.
    let reach = match clue.kind() {
        ClueKind::Weekday => (date.0, date.0 + 6),
        ClueKind::DayOfMonth => (date.0 - 320, date.1 + 320),
        _ if clue.year.is_some() => extent,
        _ => (extent.0.max(date.0 - 10_000), extent.1.min(date.1 + 10_000)),
    };
    visit_bands(clue, reach, |span, band| prior[band] += mass(span));
    visit_bands(clue, date, |span, band| truth[band] = f32::min(truth[band] + mass(span), prior[band]));
    Some((prior, truth))
}

/// Whether a clue names a time close to `day`, as a reader would judge it.
pub fn is_near(clue: &Clue, day: Day, tolerance: i32) -> bool {
    let (before, after) = match clue.kind() {
        ClueKind::Weekday => return clue.weekday.is_some_and(|weekday| (day.weekday() + 7 - weekday) % 7 <= 1),
        ClueKind::DayOfMonth => (0, 1),
        ClueKind::Year => (0, 365),
        ClueKind::Month | ClueKind::MonthAndYear => (15, 50),
        ClueKind::DayAndMonth => (21, 21),
        ClueKind::FullDate => (tolerance.max(21), tolerance.max(21)),
    };
    let fits_weekday = |anchor: &i32| clue.year.is_some() || clue.weekday.is_none_or(|it| it == Day(*anchor).weekday());
    let mut anchors = anchors(clue, (day.0, day.0)).into_iter().filter(fits_weekday);
    anchors.any(|anchor| (anchor - before..=anchor + after).contains(&day.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::analyse;

    fn band_on(text: &str, year: i32, month: u8, day: u8) -> usize {
        let (day, mut found) = (Day::from_ymd(year, month, day).unwrap().0, Vec::new());
        visit_bands(&analyse("", text).clues[0], (day, day), |_, band| found.push(band));
        assert_eq!(found.len(), 1);
        found[0]
    }

    #[test]
    fn a_weekday_narrows_the_year() {
        assert_eq!(DAY_BANDS[band_on("Wednesday, March 9", 1887, 3, 10)], 1);
        assert_eq!(band_on("Wednesday, March 9", 1888, 3, 10), WRONG_YEAR);
        assert_eq!(DAY_BANDS[band_on("by December 31", 1888, 1, 2)], 2);
        assert_eq!(band_on("on Tuesday", 1887, 3, 9), 1);
    }
}
