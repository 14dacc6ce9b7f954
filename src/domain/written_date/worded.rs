//! One date written with words: months, seasons, decades, centuries and Japanese eras.

use std::sync::LazyLock;

use regex::Regex;

use super::numeric::{digits, year};
use super::{from_parts, joined, languages, pattern, years_around};
use crate::domain::calendar_words::{self, JAPANESE_ERAS, japanese_number};
use crate::domain::{DateSpan, Precision};

const WINTER: i32 = 3;
const FILLERS: &str = "of the on in st nd rd th d den der dem vom am im ten te ter le er en de del du l";
const ROMAN_MONTHS: [&str; 12] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"];

/// What a wording states, which at one end of a range may be less than a date: "March" in "March to May 1923".
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Parts {
    pub year: Option<i32>,
    pub month: Option<i32>,
    pub day: Option<i32>,
    /// 0 is spring.
    pub season: Option<i32>,
}

impl Parts {
    /// Every word has to belong to the date, and no part may come twice.
    pub fn read(text: &str) -> Option<Self> {
        static TOKEN: LazyLock<Regex> = pattern!(r"[0-9]+|\p{L}+|[^ .,/'_-]");
        let mut parts = Self::default();
        let mut tokens: Vec<&str> = TOKEN.find_iter(text).map(|token| token.as_str()).collect();
        // Before a day and its month, "mar." is mardi or martes.
        if matches!(tokens[..], ["mar", day, named, _, ..] if digits(day).is_some() && (month(named).is_some() || is_filler(named)))
            && tokens[1..].iter().any(|token| month(token).is_some())
        {
            tokens.remove(0);
        }
        for token in tokens {
            let (slot, value) = if let Some(year) = year(token) {
                (&mut parts.year, year)
            } else if let Some(day) = digits(token) {
                (&mut parts.day, Some(day).filter(|_| day > 0 && token.len() <= 2)?)
            } else if let Some(month) = month(token) {
                (&mut parts.month, month)
            } else if let Some(season) = season_number(token) {
                (&mut parts.season, season)
            } else if is_filler(token) {
                continue;
            } else {
                return None;
            };
            if slot.replace(value).is_some() {
                return None;
            }
        }
        Some(parts)
    }

    pub fn span(self) -> Option<DateSpan> {
        match self.season {
            Some(number) => season(self.year?, number).filter(|_| self.month.or(self.day).is_none()),
            None => from_parts(self.year?, self.month.unwrap_or(0), self.day.unwrap_or(0)),
        }
    }
}

pub(super) fn read(text: &str) -> Option<DateSpan> {
    if !text.contains(char::is_alphabetic) {
        return None;
    }
    Parts::read(text).and_then(Parts::span).or_else(|| period(text)).or_else(|| japanese(text))
}

/// A northern season, 0 being spring. People mean either winter that touches a year, so its span holds both.
pub(super) fn season(year: i32, number: i32) -> Option<DateSpan> {
    let (first, last) = if number == WINTER {
        ((year - 1, 12), (year + 1, 2))
    } else {
        ((year, 3 + 3 * number), (year, 5 + 3 * number))
    };
    joined(from_parts(first.0, first.1, 0)?, from_parts(last.0, last.1, 0)?)
}

fn month(word: &str) -> Option<i32> {
    let named = calendar_words::month(word).or_else(|| calendar_words::abbreviated_month(word));
    named
        .map(i32::from)
        .or_else(|| languages::month(word))
        .or_else(|| Some(ROMAN_MONTHS.iter().position(|&roman| roman == word)? as i32 + 1))
}

fn season_number(word: &str) -> Option<i32> {
    Some(match word {
        "spring" | "frühling" | "frühjahr" | "printemps" | "春" => 0,
        "summer" | "sommer" | "été" | "夏" => 1,
        "autumn" | "fall" | "herbst" | "automne" | "秋" => 2,
        "winter" | "hiver" | "冬" => WINTER,
        _ => return None,
    })
}

fn is_filler(word: &str) -> bool {
    FILLERS.split(' ').any(|filler| filler == word)
        || languages::is_weekday(word)
        || calendar_words::weekday(word).or_else(|| calendar_words::abbreviated_weekday(word)).is_some()
}

/// A decade, a century, or the winter between two years.
fn period(text: &str) -> Option<DateSpan> {
    static DECADE: LazyLock<Regex> = pattern!(r"^(?:the |les )?(?:années )?([0-9]{3}0)(?:'?s|er(?: jahre)?|年代)?$");
    static CENTURY: LazyLock<Regex> =
        pattern!(r"^(?:the )?([0-9]{2})(?:st|nd|rd|th|\.|e|ème)?[ -]?(?:century|cent|jahrhundert|jh|siècle|世紀)$");
    static ONE_WINTER: LazyLock<Regex> =
        pattern!(r"^(?:winter|hiver),? (?:of )?([0-9]{4})[-/](?:[0-9]{2})?([0-9]{2})$");
    if let Some(decade) = DECADE.captures(text) {
        return years_around(digits(&decade[1])?, Precision::Decade);
    }
    if let Some(century) = CENTURY.captures(text) {
        return years_around((digits(&century[1])? - 1) * 100, Precision::Century);
    }
    let winter = ONE_WINTER.captures(text)?;
    let year = digits(&winter[1]).filter(|year| Some((year + 1) % 100) == digits(&winter[2]))?;
    joined(from_parts(year, 12, 0)?, from_parts(year + 1, 2, 0)?)
}

fn japanese(text: &str) -> Option<DateSpan> {
    static DATE: LazyLock<Regex> =
        pattern!(r"^([^年]+)年 ?(?:([春夏秋冬])|([^月 ]+)月 ?(?:([^日 ]+)日)?)? ?(?:[月火水木金土日](?:曜日?)?)?$");
    let found = DATE.captures(text)?;
    let in_era =
        |&(era, first_year): &(&str, i32)| Some(first_year + japanese_number(found[1].strip_prefix(era)?)? - 1);
    let year = JAPANESE_ERAS.iter().find_map(in_era).or(japanese_number(&found[1]).filter(|&year| year >= 1000))?;
    let number = |group| found.get(group).map_or(Some(0), |written| japanese_number(written.as_str()));
    match found.get(2) {
        Some(name) => season(year, season_number(name.as_str())?),
        None => from_parts(year, number(3)?, number(4)?),
    }
}
