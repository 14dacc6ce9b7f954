//! One date written in figures.

use std::ops::RangeInclusive;

use super::worded::season;
use super::{DateOrder, from_parts, joined, years_around};
use crate::domain::{DateSpan, Day, Precision};

const SECONDS_A_DAY: i64 = 86_400;

/// The fast path: exactly `YYYY-MM-DD`.
pub(super) fn plain_iso_day(wording: &str) -> Option<Day> {
    let shape = |(at, byte): (usize, u8)| if at == 4 || at == 7 { byte == b'-' } else { byte.is_ascii_digit() };
    (wording.len() == 10 && wording.bytes().enumerate().all(shape)).then_some(())?;
    Day::from_ymd(wording[..4].parse().ok()?, wording[5..7].parse().ok()?, wording[8..].parse().ok()?)
}

pub(super) fn read(text: &str, order: DateOrder) -> Option<DateSpan> {
    // A column of numbers with gaps comes out of many tools as 1923.0.
    let text = text.strip_suffix(".0").unwrap_or(text);
    // Unix time may have a fraction, and a timestamp the mark of UTC.
    let text = text
        .split_once('.')
        .filter(|(whole, rest)| whole.len() > 8 && digits(rest).is_some() && !whole[1..].contains('-'))
        .map_or(text, |it| it.0);
    let text = text.strip_suffix('z').filter(|rest| rest.len() == 14).unwrap_or(text);
    if !text.is_ascii() {
        return None;
    }
    if let Some(span) = with_unknown_digits(text).or_else(|| unseparated(text)) {
        return Some(span);
    }
    let separator = ['-', '/', '.', '_', ' '].into_iter().find(|&separator| text.contains(separator))?;
    let parts: Vec<&str> = text.split(separator).map(str::trim).collect();
    match parts[..] {
        [first, second] if first.len() == 4 => year_and_number(year(first)?, second, separator),
        [month, last] => from_parts(year(last)?, small(month).filter(|&month| month > 0)?, 0),
        [first, month, day] if first.len() == 4 => {
            let (year, month, day) = (year(first)?, small(month)?, small(day)?);
            from_parts(year, month, if month == 0 && day <= 31 { 0 } else { day })
        }
        [first, second, last] => {
            let (day, month) = if order == DateOrder::DayFirst { (first, second) } else { (second, first) };
            from_parts(year(last)?, small(month)?, small(day)?)
        }
        _ => None,
    }
}

/// Four digits: fewer would leave the century to a guess.
pub(super) fn year(text: &str) -> Option<i32> {
    digits(text).filter(|_| text.len() == 4)
}

pub(super) fn digits(text: &str) -> Option<i32> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

/// A month or day; 0 where it is marked unknown.
fn small(text: &str) -> Option<i32> {
    if matches!(text, "xx" | "uu") { Some(0) } else { digits(text).filter(|_| text.len() <= 2) }
}

/// `192X`, `192-`, `192u`, `19XX`, `19--`.
fn with_unknown_digits(text: &str) -> Option<DateSpan> {
    let text = text.trim_end_matches("-xx");
    let known = text.trim_end_matches(['x', 'u', '-', '_']);
    match (text.len(), known.len()) {
        (4, 3) => years_around(digits(known)? * 10, Precision::Decade),
        (4, 2) => years_around(digits(known)? * 100, Precision::Century),
        _ => None,
    }
}

/// `1923`, `192305`, `17830200`, the same with a time of day, and Unix time.
fn unseparated(text: &str) -> Option<DateSpan> {
    let number: i64 = text.parse().ok().filter(|_| !text.starts_with('+'))?;
    let part = |from: usize| text.get(from..from + 2).map_or(Some(0), digits);
    let compact = || from_parts(year(&text[..4])?, part(4)?, part(6)?);
    let unix = |seconds: i64| {
        let day = Day(i32::try_from(seconds.div_euclid(SECONDS_A_DAY)).ok()?);
        (Day::MIN..=Day::MAX).contains(&day).then(|| DateSpan::day(day))
    };
    let begins_with_day = |years: RangeInclusive<i32>| {
        compact().filter(|span| span.exact_day().is_some_and(|day| years.contains(&day.year())))
    };
    let (is_negative, is_midnight) = (number < 0, number % SECONDS_A_DAY == 0);
    match text.len() - usize::from(is_negative) {
        4 | 8 if !is_negative => compact(),
        6 if !is_negative => compact().filter(|_| (150_000..210_000).contains(&number)),
        // Libraries number an issue by its day and edition or hour, which looks like Unix time.
        9 if !is_midnight && begins_with_day(1500..=2099).is_some() => None,
        10 if !is_midnight && begins_with_day(if number % 100 <= 4 { 1700 } else { 1850 }..=2099).is_some() => None,
        9 | 10 => unix(number),
        7 | 8 if is_negative => unix(number),
        11 | 12 | 14 if number % (SECONDS_A_DAY * 1000) == 0 => unix(number / 1000),
        12 | 14 if !is_negative && (text.len() == 14 || (15..=20).contains(&part(0)?)) => begins_with_day(1..=9999),
        12 | 13 => unix(number.div_euclid(1000)),
        _ => None,
    }
}

/// `1923-05` is a month, `1771-76` and `1901/02` are ranges of years, and `1923-21` is EDTF's spring.
fn year_and_number(year: i32, written: &str, separator: char) -> Option<DateSpan> {
    let number = small(written)?;
    let last_year = if (year % 100, number, separator) == (99, 0, '/') { year + 1 } else { year - year % 100 + number };
    let is_range = match separator {
        '-' if (21..=24).contains(&number) => last_year > year && (year < 2000 || last_year - year <= 10),
        '-' => number > 12,
        '/' => number > 12 || last_year == year + 1 && written.len() == 2,
        _ => false,
    };
    match number {
        _ if is_range => joined(from_parts(year, 0, 0)?, from_parts(last_year, 0, 0)?),
        // As a number, October 1923 loses its last digit.
        1 if separator == '.' && written.len() == 1 => None,
        21..=24 if separator == '-' => season(year, number - 21),
        _ => from_parts(year, number, 0),
    }
}
