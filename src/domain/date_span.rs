use serde::{Deserialize, Serialize};

use super::calendar_words::MONTH_NAMES;
use super::{Day, Error, Result, written_date};

/// The unit in which a date is stated, finest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Precision {
    Day,
    Month,
    Year,
    Decade,
    Century,
}

impl Precision {
    pub const ALL: [Self; 5] = [Self::Day, Self::Month, Self::Year, Self::Decade, Self::Century];

    pub fn name(self) -> &'static str {
        ["day", "month", "year", "decade", "century"][self as usize]
    }

    /// The first and last day of the unit that holds `day`.
    pub fn unit_around(self, day: Day) -> (Day, Day) {
        let (year, month, _) = day.ymd();
        let years = |count: i32| ((year - year % count, 1), (year - year % count + count, 1));
        let (start, next) = match self {
            Self::Day => return (day, day),
            Self::Month => ((year, month), (year + i32::from(month / 12), month % 12 + 1)),
            Self::Year => years(1),
            Self::Decade => years(10),
            Self::Century => years(100),
        };
        let first_of = |(year, month)| Day::from_ymd(year, month, 1);
        (first_of(start).unwrap_or(Day::MIN), first_of(next).map_or(Day::MAX, |next| next - 1))
    }

    /// `1923-05-02`, `1923-05` or `1923`. ISO 8601 has nothing coarser than a year.
    pub fn iso(self, day: Day) -> String {
        self.min(Self::Year).edtf(day)
    }

    fn in_dacs_words(self, day: Day) -> String {
        let (year, month, day_of_month) = day.ymd();
        match self {
            Self::Day => format!("{} {day_of_month}", Self::Month.in_dacs_words(day)),
            Self::Month => format!("{year} {}", MONTH_NAMES[usize::from(month) - 1]),
            _ => self.in_words(day).replace('–', "-"),
        }
    }

    fn edtf(self, day: Day) -> String {
        let iso = day.to_string();
        match self {
            Self::Day => iso,
            Self::Month => iso[..7].into(),
            Self::Year => iso[..4].into(),
            Self::Decade => format!("{}X", &iso[..3]),
            Self::Century => format!("{}XX", &iso[..2]),
        }
    }

    fn in_words(self, day: Day) -> String {
        let (year, month, _) = day.ymd();
        match self {
            Self::Day => day.in_words(),
            Self::Month => format!("{} {year}", MONTH_NAMES[usize::from(month) - 1]),
            Self::Year => year.to_string(),
            Self::Decade => format!("{}s", year - year % 10),
            Self::Century => format!("{}–{}", year - year % 100, year - year % 100 + 99),
        }
    }
}

/// How firmly a date is stated: EDTF's qualifiers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Certainty {
    #[default]
    Certain,
    /// "circa 1923"
    Approximate,
    /// "1923?"
    Uncertain,
    /// "circa 1923?"
    ApproximateAndUncertain,
}

impl Certainty {
    pub const ALL: [Self; 4] = [Self::Certain, Self::Approximate, Self::Uncertain, Self::ApproximateAndUncertain];

    pub fn edtf_mark(self) -> &'static str {
        ["", "~", "?", "%"][self as usize]
    }
}

/// What is known of a date: the days it may be, both ends included. `1923` is all of that year,
/// never 1 January. At most one end is open.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DateSpan {
    pub first: Option<Day>,
    pub last: Option<Day>,
    pub precision: Precision,
    pub certainty: Certainty,
}

impl DateSpan {
    pub fn day(day: Day) -> Self {
        Self::unit(day, Precision::Day)
    }

    /// The day, month, year, decade or century that holds `day`.
    pub fn unit(day: Day, precision: Precision) -> Self {
        let (first, last) = precision.unit_around(day);
        Self { first: Some(first), last: Some(last), precision, certainty: Certainty::Certain }
    }

    /// The span between two days, stated in the coarsest unit up to years that fits both ends.
    /// `None` if both ends are open or the last comes before the first.
    pub fn between(first: Option<Day>, last: Option<Day>) -> Option<Self> {
        first.or(last)?;
        if first.zip(last).is_some_and(|(first, last)| first > last) {
            return None;
        }
        let fits = |unit: &Precision| {
            first.is_none_or(|day| unit.unit_around(day).0 == day)
                && last.is_none_or(|day| unit.unit_around(day).1 == day)
        };
        let precision = [Precision::Year, Precision::Month].into_iter().find(fits).unwrap_or(Precision::Day);
        Some(Self { first, last, precision, certainty: Certainty::Certain })
    }

    /// A date that a person typed, in any spelling that import reads; `None` for no date.
    pub fn typed(wording: &str) -> Result<Option<Self>> {
        let parsed = written_date::parse(wording, None);
        if let Err(unreadable @ written_date::Unreadable::NoSuchDay(_)) = parsed {
            return Err(Error::invalid(unreadable.to_string()));
        }
        let read = parsed.ok().filter(|date| date.is_none_or(|date| date.is_plausible()));
        read.ok_or_else(|| {
            Error::invalid(format!(
                "“{wording}” is not a date that reads only one way; write it like 1923-05-02, 2 May 1923 or 1920s."
            ))
        })
    }

    /// The one day that this span names, if it names only one.
    pub fn exact_day(&self) -> Option<Day> {
        self.first.filter(|_| self.first == self.last)
    }

    /// Both ends, where neither is open.
    pub fn closed(&self) -> Option<(Day, Day)> {
        self.first.zip(self.last)
    }

    /// Both ends, with an open one at the end of the calendar.
    pub fn limits(&self) -> (Day, Day) {
        (self.first.unwrap_or(Day::MIN), self.last.unwrap_or(Day::MAX))
    }

    /// The days that it allows: "circa 1923" and "1923?" allow a year more on either side.
    pub fn allowed(&self) -> Self {
        let slack = match self.precision {
            _ if self.certainty == Certainty::Certain => 0,
            Precision::Day => 1,
            Precision::Month => 31,
            Precision::Year => 366,
            Precision::Decade => 1827,
            Precision::Century => 3653,
        };
        let (first, last) =
            (self.first.map(|day| (day - slack).max(Day::MIN)), self.last.map(|day| (day + slack).min(Day::MAX)));
        Self { first, last, ..*self }
    }

    pub fn contains(&self, day: Day) -> bool {
        let (first, last) = self.limits();
        (first..=last).contains(&day)
    }

    /// The days in both spans, if there are any.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let last = [self.last, other.last].into_iter().flatten().min();
        Self::between(self.first.max(other.first), last)
    }

    /// `1923`, `1923-05`, `192X`, `1923~`, `1915/1918`, `../1866`.
    pub fn edtf(&self) -> String {
        let end = |day: Option<Day>| match day {
            Some(day) => self.precision.edtf(day) + self.certainty.edtf_mark(),
            None => "..".into(),
        };
        let (first, last) = (end(self.first), end(self.last));
        if first == last { first } else { format!("{first}/{last}") }
    }

    /// As DACS 2.4 has it: "1906 March 17", "circa 1923", "probably 1867", "1915-1918", "before 1867".
    pub fn in_dacs_words(&self) -> String {
        let words = |day| self.precision.in_dacs_words(day);
        let (first, last) = self.limits();
        let plain = match (self.first, self.last) {
            (None, _) => format!("before {}", words(last + 1)),
            (_, None) => format!("after {}", words(first - 1)),
            _ if words(first) == words(last) => words(first),
            _ if self.precision == Precision::Century => format!("{}-{}", first.year(), last.year()),
            _ => format!("{}-{}", words(first), words(last)),
        };
        format!("{}{plain}", ["", "circa ", "probably ", "probably circa "][self.certainty as usize])
    }

    /// Outside the years 1000 to 2200 a date is a slip, a placeholder such as 9999-12-31, or a number that is no year.
    pub fn is_plausible(&self) -> bool {
        [self.first, self.last].into_iter().flatten().all(|day| (1000..=2200).contains(&day.year()))
    }

    /// "May 1923", "circa 1923", "1915 to 1918", "1866 or earlier".
    pub fn in_words(&self) -> String {
        let end = |day: Option<Day>| day.map(|day| self.precision.in_words(day));
        let words = match (end(self.first), end(self.last)) {
            (Some(first), Some(last)) if first == last => first,
            (Some(first), Some(last)) => format!("{first} to {last}"),
            (Some(first), None) => format!("{first} or later"),
            (None, last) => format!("{} or earlier", last.unwrap_or_default()),
        };
        match self.certainty {
            Certainty::Certain => words,
            Certainty::Approximate => format!("circa {words}"),
            Certainty::Uncertain => format!("{words}?"),
            Certainty::ApproximateAndUncertain => format!("circa {words}?"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(year: i32, month: u8, day: u8) -> Day {
        Day::from_ymd(year, month, day).unwrap()
    }

    #[test]
    fn a_unit_keeps_its_precision() {
        let written = Precision::ALL.map(|unit| DateSpan::unit(day(1923, 12, 2), unit).edtf());
        assert_eq!(written, ["1923-12-02", "1923-12", "1923", "192X", "19XX"]);
        let year = DateSpan::unit(day(1923, 5, 2), Precision::Year);
        assert_eq!((year.closed(), year.exact_day()), (Some((day(1923, 1, 1), day(1923, 12, 31))), None));
    }

    #[test]
    fn dacs_wording_reads_back_as_the_same_date() {
        for (edtf, dacs) in [
            ("1906-03-17", "1906 March 17"),
            ("1975-08~", "circa 1975 August"),
            ("1867?", "probably 1867"),
            ("1867%", "probably circa 1867"),
            ("189X", "1890s"),
            ("18XX", "1800-1899"),
            ("1915/1918", "1915-1918"),
            ("1975-03/1976-08", "1975 March-1976 August"),
            ("../1866", "before 1867"),
            ("1867-01-06/..", "after 1867 January 5"),
        ] {
            let date = DateSpan::typed(edtf).unwrap();
            assert_eq!(date.unwrap().in_dacs_words(), dacs);
            assert_eq!(DateSpan::typed(dacs).unwrap(), date);
        }
    }

    #[test]
    fn open_ends_intersect() {
        let before = DateSpan::between(None, Some(day(1866, 12, 31))).unwrap();
        let after = DateSpan::between(Some(day(1860, 3, 1)), None).unwrap();
        assert_eq!((before.edtf().as_str(), before.in_words().as_str()), ("../1866", "1866 or earlier"));
        assert_eq!(before.intersection(&after).unwrap().edtf(), "1860-03/1866-12");
        assert_eq!(before.intersection(&DateSpan::day(day(1867, 1, 1))), None);
    }
}
