//! Made-up mastheads and columns of old news, which few articles of the corpora have.

use dateline::domain::Day;
use dateline::domain::calendar_words::{MONTH_NAMES, WEEKDAY_NAMES};
use fastrand::Rng;

const GIVEN_A_MASTHEAD: f32 = 0.04;
const GIVEN_OLD_NEWS: f32 = 0.01;

/// What to put before an article of this day, if anything.
pub fn heading(day: Day, random: &mut Rng) -> String {
    match random.f32() {
        draw if draw < GIVEN_A_MASTHEAD => masthead(day, random),
        draw if draw < GIVEN_A_MASTHEAD + GIVEN_OLD_NEWS => old_news(day, random),
        _ => String::new(),
    }
}

fn old_news(day: Day, random: &mut Rng) -> String {
    let years = [1, 5, 10, 20, 25, 40, 50, 75, 100][random.usize(0..9)];
    let (heading, slack_days) = match random.u8(0..4) {
        0 => (format!("{years} YEARS AGO TODAY"), 1),
        1 => (format!("{years} years ago this week\nFrom our files"), 5),
        2 => ("On this day in history".into(), 1),
        _ => ("From the files of the Courier".into(), 20),
    };
    // Now and then the date under the heading is the masthead of the issue itself.
    let then = day - (f64::from(years) * 365.2425).round() as i32 + random.i32(-slack_days..=slack_days);
    format!("{heading}\n{}", masthead(if random.f32() < 0.08 { day } else { then }, random))
}

fn masthead(day: Day, random: &mut Rng) -> String {
    let (year, month_number, date) = day.ymd();
    let (month, weekday) = (MONTH_NAMES[usize::from(month_number) - 1], WEEKDAY_NAMES[usize::from(day.weekday())]);
    let damaged_year =
        year.to_string().replace('0', "O").replace('8', "S").replacen('1', "l", usize::from(random.bool()));
    match random.u8(0..12) {
        0 => format!("The Courier, {weekday}, {month} {date}, {year}\n"),
        1 => format!("THE DAILY COURIER: {weekday} MORNING, {month} {date}, {year}.\n").to_uppercase(),
        2 => format!("{weekday} {date} {month} {year}\n"),
        3 => format!("{date} {month} {year}\n"),
        4 => format!("Easton, {}. {date}, {year}. — ", &month[..3]),
        5 => format!("{} {date}. {damaged_year}\n", month.to_uppercase()),
        6 => format!("Published {year}-{month_number:02}-{date:02}\n"),
        7 => format!("{month} {date}, {year} "),
        8 => format!("THE COURIER, {weekday}, {month} {date}, {year}. ").to_uppercase(),
        9 => format!("{date}/{month_number}/{year}\n"),
        10 => format!("{month_number}/{date}/{year}\n"),
        _ => format!("EASTON, {month} {date} (Courier) - "),
    }
}
