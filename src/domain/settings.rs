use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Error, Result};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    #[default]
    Combined,
    Paper,
    Nearest,
}

impl Method {
    pub const ALL: [Self; 3] = [Self::Combined, Self::Paper, Self::Nearest];

    pub fn name(self) -> &'static str {
        ["combined", "paper", "nearest"][self as usize]
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Combined => {
                "Weighs similar articles, the words of each period and calendar clues, and says how sure it is."
            }
            Self::Paper => {
                "Uejima, Miura and Shioya's method as published: topics, events and a vote of similar articles."
            }
            Self::Nearest => "Copies the date of the most similar dated article.",
        }
    }
}

/// The words by which topics, events, `paper` and `nearest` compare articles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TermChoice {
    #[default]
    Nouns,
    All,
}

/// A kind of evidence that the combined method weighs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EvidenceKind {
    Similar,
    Bursts,
    Wording,
    Calendar,
    Undated,
    Reprints,
    PublishingDays,
    Box,
    Order,
}

impl EvidenceKind {
    pub const ALL: [Self; 9] = [
        Self::Similar,
        Self::Bursts,
        Self::Wording,
        Self::Calendar,
        Self::Undated,
        Self::Reprints,
        Self::PublishingDays,
        Self::Box,
        Self::Order,
    ];

    /// As the command line has it, and as the window does.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Similar => ("similar", "Similar dated articles"),
            Self::Bursts => ("bursts", "Words in the news"),
            Self::Wording => ("wording", "Wording of the period"),
            Self::Calendar => ("calendar", "Calendar clues"),
            Self::Undated => ("undated", "Similar undated articles"),
            Self::Reprints => ("reprints", "The issue that printed it"),
            Self::PublishingDays => ("publishing-days", "Publishing days"),
            Self::Order => ("order", "Its place in its container"),
            Self::Box => ("box", "The rest of its box"),
        }
    }

    pub fn name(self) -> &'static str {
        self.names().0
    }

    pub fn title(self) -> &'static str {
        self.names().1
    }
}

/// Every parameter of the methods. The defaults are the paper's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub seed: u64,
    pub terms: TermChoice,
    /// Labelled topics count towards it, and are all kept. `None` grows with the collection.
    pub topic_count: Option<u32>,
    pub em_iterations: u32,
    pub threshold: f32,
    pub lambda: f32,
    pub window_days: u32,
    pub voters: u32,
    pub method: Method,
    /// `None` suits the collection's span and density.
    pub tolerance_days: Option<u32>,
    pub ignored_evidence: Vec<EvidenceKind>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 1,
            terms: TermChoice::Nouns,
            topic_count: None,
            em_iterations: 10,
            threshold: 0.1,
            lambda: 0.97,
            window_days: 90,
            voters: 3,
            method: Method::Combined,
            tolerance_days: None,
            ignored_evidence: Vec::new(),
        }
    }
}

/// A number that a user can set: its bounds, and the sentence that both faces explain it with.
#[derive(Debug, Clone, PartialEq)]
pub struct Parameter {
    pub name: &'static str,
    pub help: &'static str,
    pub bounds: RangeInclusive<f64>,
}

impl Parameter {
    pub const TOPIC_COUNT: Self = Self {
        name: "Topics",
        help: "How many topics to find, counting the labelled ones; by default about 20 for 20,000 articles.",
        bounds: 1.0..=500.0,
    };
    pub const EM_ITERATIONS: Self = Self {
        name: "EM iterations",
        help: "How often the topics are refined from the unlabelled articles; 0 is plain naive Bayes.",
        bounds: 0.0..=1000.0,
    };
    pub const THRESHOLD: Self = Self {
        name: "Threshold",
        help: "How alike an article and an event must be for it to join; higher gives smaller events.",
        bounds: 0.0..=1.0,
    };
    pub const LAMBDA: Self = Self {
        name: "Forgetting (λ)",
        help: "The share of its pull that an event keeps with each day that passes.",
        bounds: 0.0..=1.0,
    };
    pub const WINDOW_DAYS: Self = Self {
        name: "Time window",
        help: "An event closes after this many days without an article.",
        bounds: 0.0..=36_500.0,
    };
    pub const VOTERS: Self =
        Self { name: "Voters (k)", help: "How many similar dated articles vote for an event.", bounds: 1.0..=1000.0 };
    pub const TOLERANCE_DAYS: Self = Self {
        name: "Tolerance",
        help: "An estimate counts as right within this many days; by default it suits the collection.",
        bounds: 0.0..=36_500.0,
    };

    pub fn check(&self, value: impl Into<f64>) -> Result<()> {
        let (low, high) = (self.bounds.start(), self.bounds.end());
        let is_within = self.bounds.contains(&value.into());
        is_within.then_some(()).ok_or_else(|| {
            Error::invalid(format!("{} is out of range; choose a value from {low} to {high}.", self.name))
        })
    }
}

impl Settings {
    pub fn check(&self) -> Result<()> {
        Parameter::TOPIC_COUNT.check(self.topic_count.unwrap_or(1))?;
        Parameter::EM_ITERATIONS.check(self.em_iterations)?;
        Parameter::THRESHOLD.check(self.threshold)?;
        Parameter::LAMBDA.check(self.lambda)?;
        Parameter::WINDOW_DAYS.check(self.window_days)?;
        Parameter::VOTERS.check(self.voters)?;
        Parameter::TOLERANCE_DAYS.check(self.tolerance_days.unwrap_or(0))
    }

    /// The paper's forgetting function: the weight left after so many days.
    pub fn forgetting(&self, days: i32) -> f32 {
        self.lambda.powi(days.abs())
    }
}
