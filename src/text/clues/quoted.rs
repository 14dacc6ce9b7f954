//! Dates that stand where a masthead would and are none: those that a column of old news quotes, and a scanner's.

use std::sync::LazyLock;

use regex::Regex;

use super::{Clue, ClueKind, Cue};

/// A column's heading rules the dates that follow it within this many bytes.
const REACH_BYTES: usize = 400;
const NUMBERS: [&str; 28] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
    "thirty",
    "forty",
    "fifty",
    "sixty",
    "seventy",
    "eighty",
    "ninety",
    "hundred",
];

/// A line that is only such a heading, or opens with one that a stop, a colon or a dash closes.
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    let count = format!(r"(?:(?:[0-9]{{1,3}}|a|half|{})[ -]+){{1,3}}", NUMBERS.join("|"));
    let ago = format!(
        r"(?:(?:just|this week|news of|in \w+) )?(?<count>{count})(?<unit>years?|century) ago(?: (?:to-?day|this \w+|in \w+(?: \w+)?))?"
    );
    let others = r"on this (?:day|date)(?: in \w+)?|(?:this (?:day|week)|to-?day) in history|looking back(?:wards?)?|from (?:our|the) (?:\w+ )?(?:files|archives?)\b[^\n.:]{0,50}";
    let foreign = r"vor (?<de>[0-9]{1,3}) jahren|il y a (?<fr>[0-9]{1,3}) ans";
    Regex::new(
        &format!(r"(?im-u)^[^a-z0-9\n]{{0,3}}(?:{ago}|{others}|{foreign})[ \t]*(?:[.:)-]|\r?$|(?u:[—–]))")
            .replace(r"[^\n.:]", r"(?u:[^\n.:])")
            .replace(r"[^a-z0-9\n]", r"[ \t(*]"),
    )
    .expect("the pattern is valid")
});

/// What comes just before the date on which a copy was made.
static COPYING: LazyLock<Regex> = LazyLock::new(|| {
    let verbs = "scanned|digiti[sz]ed|downloaded|retrieved|accessed|photocopied|microfilmed|ocr(?:'?ed)?|transcribed|uploaded|scan date|gescannt|digitalisiert|numérisé|consulté";
    Regex::new(&format!(r"(?i)(?:^|[\n(\[|])\W*(?:date |last |page |image )?(?:{verbs})\b(?: (?:by|from|at|with) [^\n]{{0,50}}?)?(?: on| am| le)?\W*$")).expect("the pattern is valid")
});

/// Whether the date is that of a scan or a download, which says nothing of the article's.
pub(super) fn is_of_a_copy(text: &str, clue: &Clue) -> bool {
    let start = clue.start as usize;
    clue.year.is_some_and(|year| year >= 1930 || clue.has(Cue::ShortYear))
        && COPYING.is_match(&text[text.floor_char_boundary(start.saturating_sub(80))..start])
}

fn years_ago(heading: &regex::Captures) -> Option<i16> {
    let count = heading.name("count").or(heading.name("de")).or(heading.name("fr"))?.as_str().to_lowercase();
    let add = |sum: i16, word: &str| match NUMBERS.iter().position(|number| *number == word) {
        Some(27) => sum.max(1) * 100,
        Some(place) => sum + if place < 20 { place + 1 } else { 10 * (place - 17) } as i16,
        None => sum + word.parse().unwrap_or(0),
    };
    let number = count.split([' ', '-']).fold(0, add).max(1);
    let is_century = heading.name("unit").is_some_and(|unit| unit.as_str().eq_ignore_ascii_case("century"));
    Some(if count.contains("half") {
        50
    } else if is_century {
        number.saturating_mul(100)
    } else {
        number
    })
}

/// Marks the dates under such a heading as quoted, and adds the anniversary that the first of them implies.
pub(super) fn mark_quoted(title: &str, text: &str, clues: &mut Vec<Clue>) {
    let is_apart =
        |clue: &Clue| clue.year.is_some() && clue.month.is_some() && (clue.is_printed() || clue.has(Cue::StartsLine));
    if !clues.iter().any(is_apart) {
        return;
    }
    for index in 0..clues.len() {
        let clue = clues[index];
        if !is_apart(&clue) || clue.has(Cue::InTitle) {
            continue;
        }
        let start = clue.start as usize;
        let from = text[..text.floor_char_boundary(start.saturating_sub(REACH_BYTES))].rfind('\n').unwrap_or(0);
        let before = &text[from.max(text.floor_char_boundary(start.saturating_sub(2 * REACH_BYTES)))..start];
        let headings: Vec<_> =
            HEADING.captures_iter(before).chain(HEADING.captures(title).filter(|_| start < REACH_BYTES)).collect();
        let years = headings.iter().find_map(years_ago).filter(|years| *years <= 300);
        // The masthead of the column's own issue may stand beside the date that it quotes.
        let is_own =
            |years: i16| clues.iter().any(|other| is_apart(other) && other.year == clue.year.map(|it| it - years));
        if headings.is_empty() || years.is_some_and(is_own) {
            continue;
        }
        clues[index] = clue.without(Cue::Heading).without(Cue::Dateline);
        clues[index].mark(Cue::Quoted, true);
        let mut anniversary =
            Clue { start: clue.start, end: clue.end, month: clue.month, day: clue.day, ..Clue::default() };
        anniversary.year = years.zip(clue.year).filter(|_| !clue.has(Cue::ShortYear)).map(|(years, year)| year + years);
        anniversary.mark(Cue::Anniversary, true);
        let is_first = !clues.iter().any(|other| other.has(Cue::Anniversary));
        clues
            .extend((is_first && anniversary.exists() && anniversary.kind() != ClueKind::Month).then_some(anniversary));
    }
}
