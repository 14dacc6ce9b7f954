//! Dates as people write them, read with their precision and certainty. `docs/importing.md` lists the spellings.

mod languages;
mod numeric;
mod spans;
#[cfg(test)]
mod tests;
mod worded;

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{Certainty, DateSpan, Day, Precision};

/// No date is this long, and the search for a range is quadratic.
const LONGEST_WORDING_BYTES: usize = 160;

/// Ways to say that there is no date, with everything but their letters removed.
const NO_DATE: &str = "nd nodate undated notdated unknown dateunknown unknowndate notavailable notknown notgiven \
    notrecorded na nan nat none null od oj ohnedatum ohnejahr undatiert unbekannt sd sa sansdate nondaté inconnu \
    inconnue dateinconnue 不明 不詳 日付不明 年代不明 なし 日付なし";

/// How to read `03/04/1923`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// Why a wording gives no date. Each holds the wording.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("\"{0}\" could be day first or month first; write it as year-month-day, or name the month.")]
    AmbiguousOrder(String),
    #[error("\"{0}\" is not a date that Dateline can read; write it like 1923-05-02, May 1923 or circa 1923.")]
    Nonsense(String),
    #[error("There is no such day as \"{0}\"; check the day and the month.")]
    NoSuchDay(String),
}

/// Reads a date; `None` where the wording says that there is none. Without an `order`, a date in figures is
/// read only if it can be read one way. A time of day and its zone are dropped, so they never shift the day.
pub fn parse(wording: &str, order: Option<DateOrder>) -> Result<Option<DateSpan>, Unreadable> {
    let wording = wording.trim();
    if let Some(day) = numeric::plain_iso_day(wording) {
        return Ok(Some(DateSpan::day(day)));
    }
    if wording.len() > LONGEST_WORDING_BYTES {
        return Err(Unreadable::Nonsense(wording.chars().take(60).chain(['…']).collect()));
    }
    let folded = fold(wording);
    if says_no_date(&folded) {
        return Ok(None);
    }
    let (bare, certainty) = without_qualifiers(&folded);
    let read = |order| spans::read(&bare, order).map(|span| DateSpan { certainty, ..span });
    let span = match order {
        Some(order) => read(order),
        None => match (read(DateOrder::DayFirst), read(DateOrder::MonthFirst)) {
            (Some(one), Some(other)) if one != other => return Err(Unreadable::AmbiguousOrder(wording.into())),
            (one, other) => one.or(other),
        },
    };
    let unreadable = || if overruns_its_month(&bare) { Unreadable::NoSuchDay } else { Unreadable::Nonsense };
    span.map(Some).ok_or_else(|| unreadable()(wording.into()))
}

/// Whether it is a day in neither order, but would be one with the 28th in place of the 29th, 30th or 31st.
fn overruns_its_month(bare: &str) -> bool {
    static LATE_DAY: LazyLock<Regex> = pattern!(r"\b(?:29|30|31)(?:st|th)?\b");
    let is_day = |text: &str| {
        [DateOrder::DayFirst, DateOrder::MonthFirst]
            .into_iter()
            .any(|order| spans::read(text, order).is_some_and(|span| span.exact_day().is_some()))
    };
    !is_day(bare) && is_day(&LATE_DAY.replace(bare, "28"))
}

/// Lower case, with one kind of digit, dash and space.
fn fold(wording: &str) -> String {
    let plain = wording.nfkc().flat_map(char::to_lowercase).map(|character| match character {
        '\u{2010}'..='\u{2015}' | '−' | '〜' => '-',
        '’' => '\'',
        other => other,
    });
    plain.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn says_no_date(folded: &str) -> bool {
    let letters: String = folded.chars().filter(|character| character.is_alphanumeric()).collect();
    letters.chars().all(|character| "0xu".contains(character)) || NO_DATE.split(' ').any(|word| word == letters)
}

/// Takes off the marks of doubt, a cataloguer's brackets and times of day.
fn without_qualifiers(folded: &str) -> (String, Certainty) {
    static APPROXIMATE: LazyLock<Regex> = pattern!(
        r"\b(?:circa|ca|c|approx|approximately|about|abt|around|um|etwa|gegen|vers|environ)(?:\.|\b|(?<digit>[0-9]))|[~%]|頃|ごろ|約"
    );
    static UNCERTAIN: LazyLock<Regex> =
        pattern!(r"\b(?:probably|possibly|perhaps|vermutlich|wohl|probablement)\b|[?%]");
    static NOISE: LazyLock<Regex> = pattern!(
        r"(?x) [\[\]()] | ^(?:n\.\ ?d\.|undated),? | \b(?:probably|possibly|perhaps|vermutlich|wohl|probablement)\b | \?
        | (?:t|,?\ (?:(?:at|à)\ )?) [0-9]{1,2}:[0-9]{2} (?::[0-9]{2}(?:[.,][0-9]+)?)? (?:\ ?[ap]\.?m\b\.?)?
            (?:\ ?(?:z|utc?|gmt|uhr|[a-z]{1,2}[sd]t|[cepm]e?t)\b)? (?:\ ?[+-][0-9]{2}(?::?[0-9]{2})?\b)? (?:\ \([a-z]{3,4}\))?
        | t[0-9]{4,6}(?:z|[+-][0-9]{2}:?[0-9]{2})?$ | \ ?[0-9]{1,2}時(?:[0-9]{1,2}分)?(?:[0-9]{1,2}秒)?"
    );
    // A question mark in place of a digit, as in `192?`, is a gap and no doubt.
    static GAP: LazyLock<Regex> = pattern!(r"^(?<open>\[?)(?:(?<decade>[0-9]{3})\?|(?<century>[0-9]{2})\?\?)");
    // A finding aid gives the whole span, then where most of it lies, and that some of it is undated.
    static ASIDE: LazyLock<Regex> =
        pattern!(r"([0-9]s?[?\]]?)(?:[,;]? \(?(?:bulk|predominant(?:ly)?)\b.*|(?:[,;]|,? and) (?:undated|n\. ?d\.?))$");
    // Databases set the figures of a Japanese date apart.
    static SPACED_UNIT: LazyLock<Regex> = pattern!(r"([0-9]) (?:([年月]) ?|(日))");
    let folded = SPACED_UNIT.replace_all(folded, "$1$2$3");
    let folded = ASIDE.replace(&folded, "$1");
    let folded = GAP.replace(&folded, |gap: &regex::Captures| match gap.name("decade") {
        Some(decade) => format!("{}x", decade.as_str()),
        None => format!("{}xx", &gap["century"]),
    });
    let folded = folded.replace("-??", "-xx");
    let certainty =
        Certainty::ALL[usize::from(APPROXIMATE.is_match(&folded)) + 2 * usize::from(UNCERTAIN.is_match(&folded))];
    let bare = NOISE.replace_all(&folded, "");
    let bare = APPROXIMATE.replace_all(&bare, "$digit");
    (bare.split_whitespace().collect::<Vec<_>>().join(" "), certainty)
}

/// The day, month or year that these parts state, where 0 stands for a part that is not known.
fn from_parts(year: i32, month: i32, day: i32) -> Option<DateSpan> {
    let precision = match (month, day) {
        (0, 0) => Precision::Year,
        (0, _) => return None,
        (_, 0) => Precision::Month,
        _ => Precision::Day,
    };
    let first = Day::from_ymd(year, u8::try_from(month.max(1)).ok()?, u8::try_from(day.max(1)).ok()?)?;
    Some(DateSpan::unit(first, precision))
}

/// The decade or century that holds `year`.
fn years_around(year: i32, precision: Precision) -> Option<DateSpan> {
    Some(DateSpan::unit(Day::from_ymd(year.max(1), 1, 1)?, precision))
}

/// From the start of one date to the end of another, in the finer unit of the two.
fn joined(start: DateSpan, end: DateSpan) -> Option<DateSpan> {
    let span = DateSpan::between(start.first, end.last).filter(|_| start.first <= end.first)?;
    Some(DateSpan { precision: start.precision.min(end.precision), ..span })
}

/// A regular expression that is compiled when first used.
macro_rules! pattern {
    ($pattern:expr) => {
        std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("the pattern is valid"))
    };
}
pub(crate) use pattern;
