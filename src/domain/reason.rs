//! Why an article got its estimate: as data, and as a sentence.

use serde::{Deserialize, Serialize};

use super::calendar_words::WEEKDAY_NAMES;
use super::{Caution, DateSpan, Precision};

/// A date in a text is given as it was read, such as "Wednesday 9 March". An article is given by its number.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    Printed {
        date: String,
        has_year: bool,
    },
    Mentioned(String),
    /// A date such as 9/6/1924.
    EitherWay([String; 2]),
    /// The day that a column such as "Fifty years ago" looks back from.
    Anniversary(String),
    /// A dated text holds the article's.
    Reprint {
        article: usize,
    },
    /// The most telling similar article, and how many others agree with it.
    Similar {
        article: usize,
        others: usize,
    },
    /// The newspaper's usual weekday; 0 is Monday.
    PublishingDay(u8),
    Undated,
    Wording,
    Bursts,
    /// The rest of its box points to this time.
    Box(DateSpan),
    /// Its partial date, a person's limits and its corpus's bounds together.
    Limits(DateSpan),
    /// The nearest known dates before and after it in its container.
    Order {
        before: Option<DateSpan>,
        after: Option<DateSpan>,
    },
    /// These three are a person's word.
    SameIssue {
        article: usize,
    },
    Before {
        article: usize,
    },
    After {
        article: usize,
    },
    OutOfOrder,
    PrintedElsewhere(String),
    SimilarElsewhere {
        article: usize,
    },
}

impl Reason {
    pub fn is_against(&self) -> bool {
        matches!(self, Self::OutOfOrder | Self::PrintedElsewhere(_) | Self::SimilarElsewhere { .. })
    }

    /// With its article under another number.
    pub fn citing(mut self, renumber: impl Fn(usize) -> usize) -> Self {
        if let Self::Reprint { article }
        | Self::Similar { article, .. }
        | Self::SimilarElsewhere { article }
        | Self::SameIssue { article }
        | Self::Before { article }
        | Self::After { article } = &mut self
        {
            *article = renumber(*article);
        }
        self
    }

    fn clause(&self, cite: &mut impl FnMut(usize) -> String) -> String {
        match self {
            Self::Printed { date, has_year: true } | Self::PrintedElsewhere(date) => {
                format!("it prints the date {date}")
            }
            Self::Printed { date, has_year: false } => format!("it prints the date {date}, without a year"),
            Self::Mentioned(date) => format!("it mentions {date}"),
            Self::EitherWay([one, other]) => format!("it has a date that may mean {one} or {other}"),
            Self::Anniversary(date) => format!("it marks an anniversary that fell on {date}"),
            Self::Reprint { article } => format!("its text stands in {}", cite(*article)),
            Self::Similar { article, others: 0 } | Self::SimilarElsewhere { article } => {
                format!("it is like {}", cite(*article))
            }
            Self::Similar { article, others } => {
                format!("it is like {} and {others} more of that time", cite(*article))
            }
            Self::PublishingDay(weekday) => {
                format!("the newspaper appeared on {}s", WEEKDAY_NAMES[usize::from(*weekday)])
            }
            Self::Undated => "similar undated articles point to the same time".into(),
            Self::Wording => "its wording is most like that of this time".into(),
            Self::Bursts => "its words were in the news at this time".into(),
            Self::Box(time) => format!(
                "the other clippings of its box point to {}{}",
                if time.precision == Precision::Decade { "the " } else { "" },
                time.in_words()
            ),
            Self::Order { before: Some(before), after: Some(after) } => {
                format!("it lies between pages dated {}", pair_in_words(before, after))
            }
            Self::Order { before: Some(date), .. } => format!("it lies after a page dated {}", date.in_words()),
            Self::Order { after: Some(date), .. } => format!("it lies before a page dated {}", date.in_words()),
            Self::Order { .. } => "the clippings around it point to this time".into(),
            Self::SameIssue { article } => {
                format!("a reviewer has said that it is from the same issue as {}", cite(*article))
            }
            Self::Before { article } => format!("a reviewer has said that it comes before {}", cite(*article)),
            Self::After { article } => format!("a reviewer has said that it comes after {}", cite(*article)),
            Self::OutOfOrder => "it would be out of order in its container".into(),
            Self::Limits(limits) => format!("what is known of its date allows only {}", limits.in_words()),
        }
    }

    /// `cite` names an article.
    pub fn sentence(reasons: &[Self], caution: Option<Caution>, mut cite: impl FnMut(usize) -> String) -> String {
        let mut clauses = |is_against: bool| {
            let chosen = reasons.iter().filter(|reason| reason.is_against() == is_against);
            chosen.map(|reason| reason.clause(&mut cite)).collect::<Vec<_>>().join(", and ")
        };
        let (grounds, against) = (clauses(false), clauses(true));
        let doubt = caution.map(|caution| match caution {
            Caution::OutsidePeriod => "It seems to lie outside the dated period",
            Caution::NoMatch => "It is like none of the dated articles",
        });
        let sentence = match doubt {
            Some(doubt) if grounds.is_empty() => format!("{doubt}, so this is only a guess."),
            None if grounds.is_empty() => {
                "Little in it points to one time, so it goes by the dates of the others.".into()
            }
            Some(doubt) => format!("{doubt}; {grounds}."),
            None => format!("{}{}.", grounds[..1].to_uppercase(), &grounds[1..]),
        };
        if against.is_empty() { sentence } else { format!("{sentence} Against this, {against}.") }
    }
}

/// "19 and 23 January 1898": the first date leaves out the last words that both have.
fn pair_in_words(first: &DateSpan, second: &DateSpan) -> String {
    let (first, second) = (first.in_words(), second.in_words());
    let words: Vec<&str> = first.split(' ').collect();
    match words.len() - words.iter().rev().zip(second.split(' ').rev()).take_while(|(a, b)| *a == b).count() {
        0 => second,
        kept => format!("{} and {second}", words[..kept].join(" ")),
    }
}
