//! What a person has said about an article's date.

use serde::{Deserialize, Serialize};

use super::{Certainty, DateSpan, Day, Estimate, Precision, tolerance_in_words};

/// Who vouches for a date.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DateOrigin {
    Recorded,
    Estimated,
    Decided,
}

impl DateOrigin {
    pub fn name(self) -> &'static str {
        ["recorded", "estimated", "decided"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum ReviewStatus {
    #[default]
    Unreviewed,
    Accepted,
    Typed,
    Rejected,
    Undatable,
}

impl ReviewStatus {
    pub const ALL: [Self; 5] = [Self::Unreviewed, Self::Accepted, Self::Typed, Self::Rejected, Self::Undatable];

    /// Also the tag of a stored [`Verdict`].
    pub fn name(self) -> &'static str {
        ["unreviewed", "accepted", "typed", "rejected", "undatable"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["To review", "Accepted", "Typed", "Rejected", "Undatable"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Verdict {
    /// It keeps its own grounds, since the run that it came from will be replaced.
    Accepted {
        date: DateSpan,
        confidence: Option<f32>,
        grounds: String,
    },
    /// A person's own date, which teaches like a recorded one.
    Typed {
        date: DateSpan,
    },
    Rejected,
    Undatable,
}

impl Verdict {
    pub fn status(&self) -> ReviewStatus {
        match self {
            Self::Accepted { .. } => ReviewStatus::Accepted,
            Self::Typed { .. } => ReviewStatus::Typed,
            Self::Rejected => ReviewStatus::Rejected,
            Self::Undatable => ReviewStatus::Undatable,
        }
    }

    pub fn date(&self) -> Option<DateSpan> {
        match self {
            Self::Accepted { date, .. } | Self::Typed { date } => Some(*date),
            Self::Rejected | Self::Undatable => None,
        }
    }

    /// "Accepted circa May 1923".
    pub fn in_words(&self) -> String {
        match self {
            Self::Accepted { date, .. } | Self::Typed { date } => {
                format!("{} {}", self.status().title(), date.in_words())
            }
            Self::Rejected => "Rejected the estimate".into(),
            Self::Undatable => "Marked as undatable".into(),
        }
    }
}

impl Estimate {
    /// The likeliest day in this unit. It is "circa" unless the 80% range lies within that unit.
    pub fn date_to_the(&self, precision: Precision) -> DateSpan {
        let unit = self.in_unit(precision);
        let is_firm = self.range.is_some_and(|(first, last)| unit.contains(first) && unit.contains(last));
        if is_firm { unit } else { DateSpan { certainty: Certainty::Approximate, ..unit } }
    }

    /// The reason, followed by the confidence.
    pub fn grounds(&self, tolerance_days: u32) -> String {
        let Some(share) = self.confidence else { return self.reason.clone() };
        let (percent, tolerance) = ((share * 100.0).min(99.0), tolerance_in_words(tolerance_days));
        format!(
            "{} The chance that {} is right to within {tolerance} is {percent:.0}%.",
            self.reason,
            self.day.in_words()
        )
    }

    /// The verdict that accepts it; by default in the unit that the evidence supports.
    pub fn accepted(&self, precision: Option<Precision>, tolerance_days: u32) -> Verdict {
        Verdict::Accepted {
            date: self.date_to_the(precision.unwrap_or(self.precision)),
            confidence: self.confidence,
            grounds: self.grounds(tolerance_days),
        }
    }

    /// One of the other days, counted from 1, as an estimate of its own. 0 is the estimate itself.
    pub fn candidate(&self, rank: usize) -> Option<Self> {
        let Some(index) = rank.checked_sub(1) else { return Some(self.clone()) };
        let &(day, share): &(Day, f32) = self.alternatives.get(index)?;
        let reason = format!("It was an alternative to the likeliest day, {}.", self.day.in_words());
        Some(Self { day, confidence: Some(share), range: None, alternatives: Vec::new(), reason, ..self.clone() })
    }
}

/// The decisions about one article's date that hold now.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Review {
    pub verdict: Option<Verdict>,
    /// Who gave the verdict.
    pub who: Option<String>,
    /// When, in RFC 3339.
    pub made_at: Option<String>,
    /// Not before and not after. They confine the estimate, and teach nothing.
    pub bounds: Option<DateSpan>,
    pub note: Option<String>,
}

impl Review {
    pub fn status(&self) -> ReviewStatus {
        self.verdict.as_ref().map_or(ReviewStatus::Unreviewed, Verdict::status)
    }

    pub fn decided(&self) -> Option<DateSpan> {
        self.verdict.as_ref()?.date()
    }

    /// What confines the estimate. Where the article's limits and its corpus's bounds conflict, the article's hold.
    pub fn limits_in_force(own: Option<DateSpan>, corpus: Option<DateSpan>) -> Option<DateSpan> {
        own.zip(corpus).and_then(|(own, corpus)| own.intersection(&corpus)).or(own).or(corpus)
    }

    /// Not before and not after, for a person to edit; empty where there is no such limit.
    pub fn limits_as_typed(&self) -> [String; 2] {
        let ends = self.bounds.map(|it| [it.first, it.last].map(|end| end.map(|day| it.precision.iso(day))));
        ends.unwrap_or_default().map(Option::unwrap_or_default)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accepted_date_is_circa_unless_the_range_fits_it() {
        let day = Day::from_ymd(1923, 5, 10).unwrap();
        let estimate = Estimate {
            day,
            confidence: Some(0.8),
            range: Some((day - 3, day + 3)),
            precision: Precision::Month,
            alternatives: vec![(day + 60, 0.1)],
            ..Estimate::bare(day)
        };
        let accepted = |rank, unit| Some(estimate.candidate(rank)?.accepted(unit, 7).date()?.edtf());
        assert_eq!(accepted(0, None).unwrap(), "1923-05");
        assert_eq!(accepted(0, Some(Precision::Day)).unwrap(), "1923-05-10~");
        assert_eq!(accepted(1, None).unwrap(), "1923-07~");
        assert_eq!(accepted(2, None), None);
    }
}
