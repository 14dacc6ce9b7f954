use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{DateSpan, Day, Precision, Review};

/// A method's answer for one article. It is never stored where a recorded date or a decision is.
#[derive(Debug, Clone, PartialEq)]
pub struct Estimate {
    /// The day whose window of ± the tolerance is likeliest.
    pub day: Day,
    /// The probability that the true date is inside that window, for a method that has one.
    pub confidence: Option<f32>,
    /// The shortest range that holds 80% of the probability.
    pub range: Option<(Day, Day)>,
    /// The finest unit whose length, around `day`, is more likely right than wrong.
    pub precision: Precision,
    /// Up to three other days, each with the probability of its window.
    pub alternatives: Vec<(Day, f32)>,
    pub caution: Option<Caution>,
    /// All that confines it. No date that is made of it goes beyond them.
    pub limits: Option<DateSpan>,
    /// Plain sentences saying why.
    pub reason: String,
}

impl Estimate {
    /// A day, and nothing more.
    pub fn bare(day: Day) -> Self {
        let (alternatives, reason) = (Vec::new(), String::new());
        Self {
            day,
            confidence: None,
            range: None,
            precision: Precision::Day,
            alternatives,
            caution: None,
            limits: None,
            reason,
        }
    }

    /// With the limits of an article that has this recorded date and these bounds, as far as it keeps to them.
    pub fn within(self, recorded: Option<DateSpan>, bounds: Option<DateSpan>) -> Self {
        let [recorded, bounds] =
            [recorded.map(|date| date.allowed()), bounds].map(|it| it.filter(|it| it.contains(self.day)));
        Self { limits: Review::limits_in_force(recorded.filter(|date| date.exact_day().is_none()), bounds), ..self }
    }

    /// The unit around the likeliest day, as far as the limits allow.
    pub fn in_unit(&self, precision: Precision) -> DateSpan {
        let unit = DateSpan::unit(self.day, precision);
        let clipped = self.limits.and_then(|limits| limits.intersection(&unit));
        clipped.filter(|clipped| clipped.limits() != unit.limits()).unwrap_or(unit)
    }

    /// The estimate at the precision that the evidence supports.
    pub fn supported_date(&self) -> DateSpan {
        self.in_unit(self.precision)
    }
}

/// A corpus that the dated articles do not cover.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CoverageGap {
    pub corpus: i64,
    /// The share of its undated articles that seem to lie outside the dated period.
    pub share: f32,
    /// The first and last of the years where most of those lie, unless they are scattered.
    pub years: Option<(i32, i32)>,
}

impl CoverageGap {
    pub fn in_words(&self, corpus_name: &str) -> String {
        let share = match self.share {
            0.9.. => "Nearly all",
            0.6.. => "Most",
            _ => "Much",
        };
        let advice = match self.years {
            Some((first, last)) if first == last => format!("Dated newspapers of {first} would help most."),
            Some((first, last)) => format!("Dated newspapers of {first}–{last} would help most."),
            None => "No one run of years stands out; bounds or a few typed dates would help most.".into(),
        };
        format!("{share} of “{corpus_name}” may lie outside the time that the dated articles cover. {advice}")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Caution {
    NoMatch,
    OutsidePeriod,
}

impl Caution {
    pub const ALL: [Self; 2] = [Self::NoMatch, Self::OutsidePeriod];

    pub fn name(self) -> &'static str {
        match self {
            Self::NoMatch => "no-match",
            Self::OutsidePeriod => "outside-period",
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::NoMatch => "Matches no dated article",
            Self::OutsidePeriod => "May lie outside the dated period",
        }
    }
}

/// A stretch of days, both ends included, over which a curve has one height.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Step {
    pub first: Day,
    pub last: Day,
    pub height: f32,
}

impl Step {
    pub fn days(&self) -> i32 {
        self.last - self.first + 1
    }
}

/// One part of the case for an estimate: a voter's share of the curve, or a kind of evidence.
#[derive(Debug, Clone, PartialEq)]
pub struct CurvePart {
    pub name: String,
    /// On the scale of [`Explanation::curve`].
    pub steps: Vec<Step>,
}

/// A calendar clue, by its byte offsets in the title or the text.
#[derive(Debug, Clone, PartialEq)]
pub struct ClueMark {
    pub in_title: bool,
    pub range: Range<usize>,
    /// How it was read: "Wednesday 9 March 1887".
    pub reading: String,
    pub supports_estimate: bool,
}

/// A dated article that bears on an estimate.
#[derive(Debug, Clone, PartialEq)]
pub struct Witness {
    pub article: super::ArticleId,
    pub title: String,
    pub identifier: String,
    /// Its newspaper.
    pub source: Option<String>,
    pub date: DateSpan,
    pub similarity: f32,
    pub shared_words: Vec<String>,
    /// Whether it voted for the winning event, or lies near the estimate.
    pub supports_estimate: bool,
}

impl Witness {
    /// "The Courier, A12".
    pub fn provenance(&self) -> String {
        self.source.as_ref().map_or_else(|| self.identifier.clone(), |source| format!("{source}, {}", self.identifier))
    }
}

/// Why an article got its estimate.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Explanation {
    pub estimate: Option<Estimate>,
    pub tolerance_days: u32,
    /// In order of time. For the combined method a height is the probability of each of its days.
    pub curve: Vec<Step>,
    pub parts: Vec<CurvePart>,
    pub clues: Vec<ClueMark>,
    /// The most telling first.
    pub witnesses: Vec<Witness>,
}

impl Explanation {
    pub fn why_no_estimate(&self) -> String {
        match self.clues.first() {
            Some(clue) => format!("No estimate: the text names {}, but nothing ties it to a year.", clue.reading),
            None => "No estimate: nothing in the text ties it to a time.".into(),
        }
    }
}

/// "a week", "30 days", "2 years": what follows "right to within".
pub fn tolerance_in_words(days: u32) -> String {
    match days {
        0 => "the day".into(),
        1 => "a day".into(),
        7 => "a week".into(),
        14 => "two weeks".into(),
        30 | 31 => "a month".into(),
        90 | 91 => "three months".into(),
        365 | 366 => "a year".into(),
        _ if days.is_multiple_of(365) => format!("{} years", days / 365),
        _ => format!("{days} days"),
    }
}
