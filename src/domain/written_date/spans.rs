//! Ranges and open ends, built from single dates.

use std::sync::LazyLock;

use regex::Regex;

use super::worded::Parts;
use super::{DateOrder, joined, numeric, pattern, worded, years_around};
use crate::domain::{DateSpan, Day, Precision};

pub(super) fn read(text: &str, order: DateOrder) -> Option<DateSpan> {
    single(text, order).or_else(|| open_ended(text, order)).or_else(|| range(text, order))
}

fn single(text: &str, order: DateOrder) -> Option<DateSpan> {
    // How long "early" lasts is not stated, so the whole unit is kept.
    static PART_OF: LazyLock<Regex> = pattern!(r"^(?:the )?(?:early|mid|late|anfang|mitte|ende|début|fin)[ -]");
    let text = text.trim_matches([' ', ',']);
    let text = text.strip_suffix('.').filter(|rest| !rest.ends_with('.')).unwrap_or(text);
    let text = PART_OF.find(text).map_or(text, |part| &text[part.end()..]);
    numeric::read(text, order).or_else(|| hundred_years(text)).or_else(|| worded::read(text))
}

/// `1900-1999`, as a century is put in words.
fn hundred_years(text: &str) -> Option<DateSpan> {
    let (first, last) = text.split_once('-')?;
    let first = numeric::year(first).filter(|first| first % 100 == 0 && numeric::year(last) == Some(first + 99))?;
    years_around(first, Precision::Century)
}

fn open_ended(text: &str, order: DateOrder) -> Option<DateSpan> {
    static UP_TO: LazyLock<Regex> = pattern!(
        r"^(?:\.\./?|/|(?:not after|no later than|on or before|until|by|bis|spätestens) )(.+)$|^(.+?)(?: or earlier| or before|以前)$"
    );
    static FROM: LazyLock<Regex> = pattern!(
        r"^(?:not before|no earlier than|on or after|since|from|ab|seit|frühestens|depuis) (.+)$|^(.+?)(?:/?\.\.|/|-| or later| or after| onwards?|以降|以後)$"
    );
    static BEFORE: LazyLock<Regex> = pattern!(r"^(?:before|bef\.?|prior to|pre|ante|vor|avant)[ -](.+)$");
    static AFTER: LazyLock<Regex> = pattern!(r"^(?:(?:after|aft\.?|nach|après) |post-)(.+)$");
    let named = |wording: &Regex| {
        let found = wording.captures(text)?;
        single(found.get(1).or(found.get(2))?.as_str(), order)
    };
    let in_calendar = |day: Day| (Day::MIN..=Day::MAX).contains(&day).then_some(day);
    named(&UP_TO)
        .map(|span| DateSpan { first: None, ..span })
        .or_else(|| named(&FROM).map(|span| DateSpan { last: None, ..span }))
        .or_else(|| {
            named(&BEFORE)
                .and_then(|span| Some(DateSpan { first: None, last: Some(in_calendar(span.first? - 1)?), ..span }))
        })
        .or_else(|| {
            named(&AFTER)
                .and_then(|span| Some(DateSpan { first: Some(in_calendar(span.last? + 1)?), last: None, ..span }))
        })
}

/// Two dates, or alternatives, give the span from the first to the last.
fn range(text: &str, order: DateOrder) -> Option<DateSpan> {
    static OPENING: LazyLock<Regex> = pattern!(r"^(?:between|from|zwischen|von|vom|entre|de|du) ");
    static LINK: LazyLock<Regex> =
        pattern!(r" (?:to|and|or|until|through|bis|und|oder|et|ou|à|au) |\.\.|--|から|[-/,;&]");
    let text = OPENING.find(text).map_or(text, |opening| &text[opening.end()..]);
    LINK.find_iter(text).find_map(|link| {
        let (start, end) = (&text[..link.start()], &text[link.end()..]);
        match (single(start, order), single(end, order)) {
            (Some(start), Some(end)) => joined(start, end),
            _ if link.as_str() == "," => None,
            // "18th-19th century" names its unit once.
            (None, Some(end)) if end.precision == Precision::Century => {
                joined(single(&format!("{start} century"), order)?, end)
            }
            _ => sharing_parts(Parts::read(start)?, Parts::read(end)?),
        }
    })
}

/// "17-19 March 1906", "March 17-19, 1906", "1906 March-May": each end borrows what only the other states.
fn sharing_parts(start: Parts, end: Parts) -> Option<DateSpan> {
    let named = |parts: Parts| parts.month.or(parts.season).is_some();
    let same_unit = start.day.is_some() == end.day.is_some() && (start.day.is_some() || named(start) && named(end));
    // In `17-Mar-06` the dashes join the parts of one date whose century is missing, so a year is never assumed.
    let complete = |own: Parts, other: Parts| {
        Parts { year: own.year.or(other.year), month: own.month.or(own.day.and(other.month)), ..own }.span()
    };
    joined(complete(start, end)?, complete(end, start)?).filter(|_| same_unit)
}
