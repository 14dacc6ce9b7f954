//! The trait that every kind of evidence implements, and what it is given.

use std::borrow::Cow;

use crate::dating::matching::{Dictionary, Excerpt, Graph, Link, Profile};
use crate::dating::network::Inputs;
use crate::dating::timeline::{Cells, Density, Packed, Period, Span};
use crate::domain::{Day, EvidenceKind, Precision, Progress, Reason, Result};
use crate::text::{Clue, Features};

/// One kind of evidence. Cross-validation, a full run, the finer scales, a pasted text and the audit all ask it alike.
pub trait Evidence: Sync {
    fn kind(&self) -> EvidenceKind;

    /// One for each fold, starting from this one. Each learns from the dates that its fold shows, and from no other.
    fn fit(&self, training: &Training) -> Result<Vec<Self>>
    where
        Self: Sized;

    /// Adds its named curves over the view's cells, for a network to weigh. Returns the log of how much likelier it
    /// makes each cell by itself, up to a constant, or `None` where it has nothing to say.
    fn curves(&self, subject: &Subject, view: &View, inputs: &mut Inputs) -> Option<Vec<f32>>;

    /// Dates that it names outright, each with its probability, where cross-validation cannot learn their weight.
    fn named_dates(&self, _subject: &Subject) -> Vec<(Span, f32)> {
        Vec::new()
    }

    /// What it says of an answer, each with the log of how much likelier it made it: below zero for evidence against.
    fn reasons(&self, subject: &Subject, view: &View, answer: Answer) -> Vec<(Reason, f32)>;
}

#[derive(Clone, Copy)]
pub struct Training<'a> {
    pub graph: &'a Graph<'a>,
    pub folds: &'a [Fold],
    pub seed: u64,
    pub progress: &'a Progress,
}

/// A collection with some of its dates hidden, or none.
pub struct Fold {
    /// Passages.
    pub hidden: Vec<usize>,
    /// By passage.
    pub dates: Vec<Option<Span>>,
    pub density: Density,
}

impl Fold {
    pub fn hiding(graph: &Graph, documents: &[usize]) -> Self {
        let hidden: Vec<usize> = documents.iter().flat_map(|&document| graph.passages_of(document)).collect();
        let mut dates = graph.dates.clone();
        hidden.iter().for_each(|&passage| dates[passage] = None);
        Self { density: Density::new(&graph.period, dates.iter().flatten().copied()), hidden, dates }
    }
}

/// The article that is being dated.
pub struct Subject<'a> {
    pub clues: Cow<'a, [Clue]>,
    /// Its newspaper, if that is known.
    pub source: Option<&'a str>,
    pub passages: Vec<&'a Profile>,
    pub words: Words<'a>,
    /// With their dates, the strongest first.
    pub dated_links: Vec<(Link, Span)>,
    /// In the second round: its own belief after the first, and those of the undated articles like it.
    pub first_beliefs: Option<(&'a FirstBelief, Vec<(Link, &'a FirstBelief)>)>,
    /// After the second round: how much likelier those articles made each cell of the period.
    pub propagated: Vec<f32>,
}

impl<'a> Subject<'a> {
    /// Linked to no other article.
    pub fn alone(features: &'a Features, passages: Vec<&'a Profile>, words: Words<'a>) -> Self {
        let (clues, dated_links, propagated) = (features.clues[..].into(), Vec::new(), Vec::new());
        Self { clues, source: None, passages, words, dated_links, first_beliefs: None, propagated }
    }

    /// Of its first passage.
    pub fn term_count(&self) -> f32 {
        self.passages[0].term_count as f32
    }
}

/// Where the columns of a subject's passages are looked up.
#[derive(Clone, Copy)]
pub enum Words<'a> {
    Collection(&'a Dictionary),
    Stored(&'a Excerpt<'a>),
}

impl Words<'_> {
    pub fn dictionary(&self) -> &Dictionary {
        match self {
            Self::Collection(dictionary) => dictionary,
            Self::Stored(excerpt) => &excerpt.dictionary,
        }
    }
}

/// How much likelier than the prior each cell of the period is, for an article that is judged by itself.
#[derive(Debug, Clone)]
pub struct FirstBelief {
    pub ratios: Packed,
    /// By its calendar clues alone, which no other article can have told it.
    pub by_calendar: Packed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// The years of all history.
    History,
    /// The days of some years outside the dated period.
    DaysOutside,
    /// The cells of the dated period, in the first round.
    Period,
    /// The same cells in the second round, when the undated articles inform each other.
    Propagation,
    /// Parts of the period's likeliest cells.
    Fine,
}

/// The cells over which curves are wanted.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub scale: Scale,
    pub cells: &'a Cells,
    /// Their probabilities so far.
    pub prior: &'a [f32],
    pub period: &'a Period,
    pub density: &'a Density,
}

/// What evidence is asked to give its reasons for.
#[derive(Debug, Clone, Copy)]
pub struct Answer {
    pub day: Day,
    pub precision: Precision,
    pub tolerance_days: i32,
}

/// A reason that is as strong as the evidence's own curve is high on the answer's day.
pub fn by_own_curve(evidence: &dyn Evidence, subject: &Subject, view: &View, answer: Answer) -> Option<f32> {
    let cell = view.cells.holding(answer.day.0)?;
    let curve = evidence.curves(subject, view, &mut Inputs::new(view.cells.len()))?;
    let mean: f32 = curve.iter().zip(view.prior).map(|(log, prior)| (log - curve[cell]).min(30.0).exp() * prior).sum();
    Some(-mean.max(1e-9).ln())
}
