//! Dates in the names of files and folders. A name is weak evidence: serial numbers and the days on which files
//! were made look like dates, and a wrong recorded date does more harm than none.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::listing::Listed;
use crate::domain::written_date::{DateOrder, Unreadable, parse, pattern};
use crate::domain::{DateSpan, Precision, Record};
use crate::formats::read::article::DATE_FROM;
use crate::formats::read::input::source::{folder_and_name, stem};

const PLAUSIBLE_YEARS: std::ops::RangeInclusive<i32> = 1600..=2099;
/// A date before this cannot be the day on which a folder was filled.
const FIRST_YEAR_OF_DIGITISING: i32 = 1990;

/// What the names in each folder show when taken together.
pub struct Names(HashMap<String, Siblings>);

#[derive(Default)]
struct Siblings {
    /// How many names hold a number that reads as a date, less those that hold a like number that does not.
    numbers_that_are_dates: i64,
    day_first: bool,
    month_first: bool,
}

impl Names {
    pub fn new(files: &[Listed]) -> Self {
        static NUMBER: LazyLock<Regex> = pattern!(r"^[0-9]{4}$|(?:^|[^0-9])([0-9]{8})(?:[0-9]{6})?(?:[^0-9]|$)");
        let mut folders: HashMap<String, Siblings> = HashMap::new();
        for file in files {
            let parts = parts(file);
            for (depth, &part) in parts.iter().enumerate() {
                let siblings = folders.entry(parts[..depth].join("/")).or_default();
                if let Some(number) = NUMBER.captures(part).and_then(|found| found.get(1).or(found.get(0))) {
                    siblings.numbers_that_are_dates += if read(number.as_str(), None).is_some() { 1 } else { -1 };
                }
                for wording in candidates(part) {
                    let [day, month] =
                        [DateOrder::DayFirst, DateOrder::MonthFirst].map(|order| read(wording, Some(order)).is_some());
                    siblings.day_first |= day && !month;
                    siblings.month_first |= month && !day;
                }
            }
        }
        Self(folders)
    }

    /// Gives a record without a date the one in its name; the sentence tells of one that could not be settled.
    pub fn date(&self, file: &Listed, record: &mut Record, order: Option<DateOrder>) -> Option<String> {
        if record.date.is_some() {
            return None;
        }
        let parts = parts(file);
        for depth in (0..parts.len()).rev() {
            let siblings = self.0.get(&parts[..depth].join("/"))?;
            let order = match (siblings.day_first, siblings.month_first) {
                (true, false) => Some(DateOrder::DayFirst),
                (false, true) => Some(DateOrder::MonthFirst),
                _ => order,
            };
            for wording in wordings(&parts, depth, siblings) {
                let is_ambiguous = matches!(parse(&wording, None), Err(Unreadable::AmbiguousOrder(_)));
                if is_ambiguous && order.is_none() {
                    return Some(format!(
                        "Imported without a date: \"{wording}\" in its name could be day first or month first; say which with --date-order."
                    ));
                }
                if let Some(date) = read(&wording, order.filter(|_| is_ambiguous)) {
                    let kind = if depth + 1 == parts.len() { "file name" } else { "folder name" };
                    record.metadata.insert(DATE_FROM.into(), kind.into());
                    (record.date, record.date_wording) = (Some(date), Some(wording));
                    return None;
                }
            }
        }
        None
    }
}

/// The chosen folder, the folders and archives below it, and the file without its extension.
fn parts(file: &Listed) -> Vec<&str> {
    let folders = folder_and_name(&file.source.name).0.split_terminator('/').map(|name| name.trim_end_matches(".zip"));
    [&*file.chosen_folder].into_iter().chain(folders).chain([stem(file.source.file_name())]).collect()
}

/// What may be a date in one part of a path, the likeliest first.
fn wordings(parts: &[&str], depth: usize, siblings: &Siblings) -> Vec<String> {
    static MADE_ON: LazyLock<Regex> = pattern!(
        r"(?i)(?:^|[^a-z])(?:img|image|dsc|pxl|photo|scan(?:s|ned)?|camscanner|screen ?shot|export(?:ed)?|download(?:s|ed)?|backup|saved|copy|batch|digiti[sz]ed)(?:[^a-z]|$)|[0-9]{14}|[0-9]{2}(?:[_T -]| at )[0-9]{2}[._-]?[0-9]{2}[._-]?[0-9]{2}(?:[^0-9]|$)"
    );
    let (part, is_file) = (parts[depth], depth + 1 == parts.len());
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_old = |wording: &str| {
        let date = read(wording, Some(DateOrder::DayFirst)).or(read(wording, Some(DateOrder::MonthFirst)));
        date.is_some_and(|date| date.limits().1.year() < FIRST_YEAR_OF_DIGITISING)
    };
    // A Roman numeral is as likely a volume as a month.
    let is_month_or_day = |part: &str| {
        if is_number(part) { part.len() == 2 } else { !part.chars().all(|letter| "IVXivx".contains(letter)) }
    };
    let mut wordings = Vec::new();
    // Chronicling America names an issue's folder by its day and edition: 1887030901.
    if !is_file && part.len() == 10 && is_number(part) && part[8..].starts_with('0') && is_old(&part[..8]) {
        wordings.push(part[..8].into());
    }
    // Folders such as 1923/05/02 and 1923/May. Below a month, a file's number is as likely a page as a day.
    for above in [2, 1].into_iter().filter(|&above| !is_file && depth >= above) {
        let path = &parts[depth - above..=depth];
        if path[0].len() == 4 && is_number(path[0]) && path[1..].iter().all(|part| is_month_or_day(part)) {
            let nested = path.join("-");
            wordings.extend(read(&nested, None).filter(|date| date.precision <= Precision::Month).map(|_| nested));
        }
    }
    let is_serial = |wording: &str| is_number(wording) && siblings.numbers_that_are_dates <= 0;
    let is_safe = |wording: &str| is_old(wording) || !MADE_ON.is_match(part) && (is_file || wording == part);
    let whole = Some(part).filter(|part| !is_number(part) && !is_file || part.len() == 4 && !is_file && depth > 0);
    wordings.extend(
        whole
            .into_iter()
            .chain(candidates(part))
            .filter(|wording| !is_serial(wording) && is_safe(wording))
            .map(String::from),
    );
    wordings
}

/// The stretches of a name that are shaped like a day or a month.
fn candidates(name: &str) -> impl Iterator<Item = &str> {
    static SHAPES: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            r"[0-9]{4}[-_. ](?:[0-9]{1,2}|\p{L}{3,9})[-_. ][0-9]{1,2}|[0-9]{14}|[0-9]{8}|[0-9]{1,2}[-_.][0-9]{1,2}[-_.][0-9]{4}|(?:明治|大正|昭和|平成|令和)?[0-9]{1,4}年[0-9]{1,2}月(?:[0-9]{1,2}日)?",
            r"[0-9]{1,2}(?:st|nd|rd|th|\.)?[-_ ]?\p{L}{3,9}\.?[-_ ]?[0-9]{4}|\p{L}{3,9}\.?[-_ ][0-9]{1,2},?[-_ ][0-9]{4}",
            r"[0-9]{4}-[01][0-9]|\p{L}{3,9}[-_ ][0-9]{4}",
        ]
        .map(|shape| Regex::new(shape).expect("the pattern is valid"))
    });
    let stands_alone = |(shape, found): &(usize, regex::Match)| {
        let (before, after) = (&name[..found.start()], &name[found.end()..]);
        let is_digit = |character: char| character.is_ascii_digit();
        // `1923-05` in `1923-05-44` is the start of some other number, and `4` in `p4_May_1923` is a page.
        let goes_on = *shape == 2 && after.strip_prefix('-').is_some_and(|rest| rest.starts_with(is_digit));
        let is_page = *shape == 1 && before.ends_with(char::is_alphabetic);
        let is_wordy = found.as_str().starts_with(char::is_alphabetic) && *shape == 2;
        let is_month = || read(found.as_str(), None).is_some_and(|date| date.precision == Precision::Month);
        !before.ends_with(is_digit) && !after.starts_with(is_digit) && !goes_on && !is_page && (!is_wordy || is_month())
    };
    let found =
        SHAPES.iter().enumerate().flat_map(|(shape, regex)| regex.find_iter(name).map(move |found| (shape, found)));
    found.filter(stands_alone).map(|(_, found)| found.as_str()).collect::<Vec<_>>().into_iter()
}

fn read(wording: &str, order: Option<DateOrder>) -> Option<DateSpan> {
    let is_plausible = |date: &DateSpan| {
        [date.first, date.last].iter().all(|day| day.is_some_and(|day| PLAUSIBLE_YEARS.contains(&day.year())))
    };
    parse(wording, order).ok()?.filter(is_plausible)
}
