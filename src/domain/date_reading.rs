//! What a sheet's dates really say, where a program has padded them to whole days or filled in a default.

use serde::{Deserialize, Serialize};

use super::{DateSpan, Day, Precision};

/// Fewer equal dates than this are no habit.
const LEAST_PLACEHOLDERS: usize = 3;
/// Fewer different dates than this are no habit either.
const LEAST_PADDED: usize = 3;
/// How seldom chance must give as many.
const BY_CHANCE: f32 = 2e-5;
/// Where a 1st is this many times commoner than other days, most of them are padded.
const PADDED_EXCESS: f32 = 5.0;
/// The zero days of spreadsheets, databases and clocks, some as a time zone shifts them.
const EPOCHS: [(i32, u8, u8); 10] = [
    (1601, 1, 1),
    (1753, 1, 1),
    (1800, 1, 1),
    (1899, 12, 30),
    (1899, 12, 31),
    (1900, 1, 1),
    (1901, 1, 1),
    (1904, 1, 1),
    (1969, 12, 31),
    (1970, 1, 1),
];

/// A person's word on how a corpus's dates are meant.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DateChoice {
    #[default]
    Auto,
    AsWritten,
    Months,
    Years,
}

impl DateChoice {
    pub const ALL: [Self; 4] = [Self::Auto, Self::AsWritten, Self::Months, Self::Years];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::AsWritten => "as-written",
            Self::Months => "months",
            Self::Years => "years",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Auto => "As each import seems to mean them",
            Self::AsWritten => "Exactly as written",
            Self::Months => "The 1st means the month",
            Self::Years => "1 January means the year",
        }
    }
}

/// It decides what a recorded date teaches, and never changes the date.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DateReading {
    /// Days that stand for no date, each with the number of its articles.
    pub placeholders: Vec<(Day, usize)>,
    pub firsts_are_months: bool,
    pub new_years_are_years: bool,
}

/// The articles on some days.
struct Counts {
    days: usize,
    articles: f32,
    /// On the median day, which one whole issue does not sway.
    usual: f32,
}

impl Counts {
    fn of(mut counts: Vec<usize>) -> Self {
        counts.sort_unstable();
        Self {
            days: counts.len(),
            articles: counts.iter().sum::<usize>() as f32,
            usual: counts.get(counts.len() / 2).map_or(0.0, |it| *it as f32),
        }
    }

    /// Whether these days have far more than their `share` of the others' articles. The articles of a day come together,
    /// so both are counted in the others' usual day.
    fn exceeds(&self, others: &Self, share: f32) -> bool {
        let unit = if others.days > 0 { others.usual } else { self.usual };
        let found = self.days as f32 * self.usual / unit;
        let expected = share * (others.articles / unit + found / (1.0 + share));
        let chance: f32 = (1..=found.min(60.0) as u32).map(|count| expected / count as f32).product();
        self.days >= LEAST_PADDED
            && found > PADDED_EXCESS * share * others.articles / unit
            && (chance < BY_CHANCE || found > 60.0)
    }
}

impl DateReading {
    /// From the number of articles on each day, in order of day.
    pub fn of(days: &[(Day, usize)]) -> Self {
        let within = |day: Day, reach: i32| {
            let end = |day: Day| days.partition_point(|it| it.0 < day);
            days[end(day - reach)..end(day + reach + 1)].iter().filter(move |it| it.0 != day).map(|it| it.1)
        };
        // A real day is seldom far fuller than all others of the years around it. Any 1 January may be a default, but
        // may also be a year or an issue, so it needs other dates that are all far away.
        let is_placeholder = |&&(day, count): &&(Day, usize)| {
            let (ymd, fullest) = (day.ymd(), within(day, 1100).max().unwrap_or(0));
            let is_stranded = || days.len() > 10 && within(day, 3653).next().is_none();
            count >= LEAST_PLACEHOLDERS
                && count > 4 * fullest
                && (EPOCHS.contains(&ymd) || (ymd.1, ymd.2) == (1, 1) && is_stranded())
        };
        let placeholders: Vec<_> =
            days.iter().filter(|it| it.0.ymd().2 == 1 || it.0.ymd().2 > 29).filter(is_placeholder).copied().collect();
        let real = || days.iter().filter(|it| !placeholders.contains(it));
        let counts = |keep: &dyn Fn((i32, u8, u8)) -> bool| {
            Counts::of(real().filter(|it| keep(it.0.ymd())).map(|it| it.1).collect())
        };
        let (new_years, firsts, others) =
            (counts(&|it| (it.1, it.2) == (1, 1)), counts(&|it| it.2 == 1 && it.1 > 1), counts(&|it| it.2 > 1));
        let firsts_are_months = firsts.exceeds(&others, 11.0 / 353.0);
        Self {
            firsts_are_months,
            new_years_are_years: if firsts_are_months {
                new_years.exceeds(&firsts, 1.0 / 11.0)
            } else {
                new_years.exceeds(&others, 1.0 / 353.0)
            },
            placeholders,
        }
    }

    /// Placeholders stay what they are unless the dates are to be taken as written.
    pub fn overruled(self, choice: DateChoice) -> Self {
        match choice {
            DateChoice::Auto => self,
            DateChoice::AsWritten => Self::default(),
            DateChoice::Months => Self { firsts_are_months: true, new_years_are_years: false, ..self },
            DateChoice::Years => Self { new_years_are_years: true, ..self },
        }
    }

    /// What a recorded date teaches.
    pub fn meaning(&self, date: DateSpan) -> Option<DateSpan> {
        let Some(day) = date.exact_day().filter(|_| *self != Self::default()) else { return Some(date) };
        let precision = match day.ymd() {
            _ if self.placeholders.iter().any(|(placeholder, _)| *placeholder == day) => return None,
            (_, 1, 1) if self.new_years_are_years => Precision::Year,
            (_, _, 1) if self.firsts_are_months => Precision::Month,
            _ => Precision::Day,
        };
        Some(DateSpan { certainty: date.certainty, ..DateSpan::unit(day, precision) })
    }

    /// A sentence for each finding.
    pub fn in_words(&self) -> Vec<String> {
        let placeholders = self.placeholders.iter().map(|(day, count)| {
            format!("{count} articles are dated {day}, which looks like a placeholder, so they are dated afresh and teach nothing.")
        });
        let padded = [
            (
                self.firsts_are_months,
                "Far more dates fall on the 1st than chance allows, so each teaches only its month.",
            ),
            (
                self.new_years_are_years,
                "Far more dates fall on 1 January than chance allows, so each teaches only its year.",
            ),
        ];
        placeholders
            .chain(padded.into_iter().filter(|(holds, _)| *holds).map(|(_, sentence)| sentence.into()))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(year: i32, month: u8, day: u8) -> Day {
        Day::from_ymd(year, month, day).unwrap()
    }

    fn taught(days: impl IntoIterator<Item = Day>, asked: Day) -> Option<String> {
        let mut days: Vec<Day> = days.into_iter().collect();
        days.sort();
        let counts: Vec<_> = days.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
        DateReading::of(&counts).meaning(DateSpan::day(asked)).map(|date| date.edtf())
    }

    #[test]
    fn padded_dates_and_placeholders_are_told_from_real_ones() {
        let daily = |year| (0..700).map(move |it| day(year, 1, 1) + it / 2);
        let firsts = || (2..=12).flat_map(|month| [day(1923, month, 1); 9]);
        let (may, new_year, epoch) = (day(1923, 5, 1), day(1923, 1, 1), day(1900, 1, 1));
        assert_eq!(taught(firsts(), may).unwrap(), "1923-05");
        assert_eq!(taught(firsts().chain(daily(1923).step_by(4)), may).unwrap(), "1923-05");
        assert_eq!(taught(firsts().chain([new_year; 9]), new_year).unwrap(), "1923-01");
        assert_eq!(taught((1920..1930).map(|year| day(year, 1, 1)), new_year).unwrap(), "1923");
        assert_eq!(taught(daily(1923).chain([may; 300]), may).unwrap(), "1923-05-01", "one whole issue");
        assert_eq!(taught(daily(1923).chain([epoch; 5]), epoch), None);
        assert_eq!(taught(daily(1923).chain([day(2000, 1, 1); 5]), day(2000, 1, 1)), None);
        assert_eq!(taught(daily(1900).chain([epoch; 3]), epoch).unwrap(), "1900-01-01");
    }

    #[test]
    fn dates_that_are_drawn_at_random_are_taken_as_written() {
        let mut random = fastrand::Rng::with_seed(1);
        for size in (0..2000).map(|round| 1 + round % 40) {
            let days: Vec<Day> = (0..size).map(|_| day(1920, 1, 1) + random.i32(0..2000)).collect();
            assert!(days.iter().all(|&asked| taught(days.clone(), asked) == Some(asked.to_string())), "{days:?}");
        }
    }
}
