//! Dates in Japanese, with Western or era years.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Clue, YEARS};
use crate::domain::calendar_words::{JAPANESE_ERAS, JAPANESE_WEEKDAYS, japanese_number};

/// After these a number of days, months or years is a length of time, not a date.
const DURATIONS: [&str; 9] = ["間", "目", "分", "後", "前", "以上", "中", "ぶり", "代"];

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let number = "[0-9０-９〇一二三四五六七八九十廿卅]+";
    let eras = JAPANESE_ERAS.map(|(name, _)| name).join("|");
    let weekdays = String::from_iter(JAPANESE_WEEKDAYS);
    let year = format!("(?<era>{eras})?(?<year>{number}|元)年");
    let (month, day) = (format!("(?<month>{number})月"), format!("(?<day>{number})日"));
    let weekday = format!("[（(](?<short>[{weekdays}])(?:曜日?|・祝)?[）)]|[、 　]?(?<long>[{weekdays}])曜日?");
    // Every part is optional, so `find` anchors this where a date can open.
    Regex::new(&format!("^(?:{year})? ?(?:{month})? ?(?:{day})?(?:{weekday})?")).expect("the pattern is valid")
});

static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    let eras = JAPANESE_ERAS.map(|(name, _)| name).join("|");
    Regex::new(&format!("(?:{eras})?[0-9０-９〇一二三四五六七八九十廿卅元]+[年月日]|[月火水木金土日]曜"))
        .expect("the pattern is valid")
});

pub(super) fn find(text: &str) -> Vec<Clue> {
    let (mut clues, mut position) = (Vec::new(), 0);
    while let Some(opening) = OPENING.find_at(text, position) {
        position = opening.end();
        let Some(parts) = DATE.captures(&text[opening.start()..]) else { continue };
        let end = opening.start() + parts[0].trim_end().len();
        position = position.max(end);
        let is_duration = DURATIONS.iter().any(|word| text[end..].starts_with(word));
        if let Some(clue) = read(&parts).filter(|clue| !is_duration || clue.month.is_some()) {
            clues.push(Clue { start: opening.start() as u32, end: end as u32, ..clue });
        }
    }
    clues
}

fn read(parts: &Captures) -> Option<Clue> {
    let number = |name| parts.name(name).and_then(|part| japanese_number(part.as_str()));
    let era_start = parts.name("era").and_then(|era| JAPANESE_ERAS.iter().find(|(name, _)| *name == era.as_str()));
    let year = number("year").map(|year| era_start.map_or(year, |(_, first)| first + year - 1));
    let weekday = parts.name("short").or(parts.name("long"));
    let clue = Clue {
        year: year.filter(|year| YEARS.contains(year)).map(|year| year as i16),
        month: number("month").and_then(|month| month.try_into().ok()),
        day: number("day").and_then(|day| day.try_into().ok()),
        weekday: weekday
            .and_then(|part| JAPANESE_WEEKDAYS.iter().position(|&day| part.as_str().starts_with(day)))
            .map(|day| day as u8),
        ..Clue::default()
    };
    (clue.year.is_some() || clue.month.is_some() || clue.day.is_some() || clue.weekday.is_some()).then_some(clue)
}
