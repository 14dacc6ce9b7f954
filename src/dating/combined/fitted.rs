//! The models that are fitted to a collection: one for its whole period, and one for each dense part of that.

use std::borrow::Cow;

use crate::dating::answer::{Basis, Case, Reading, tolerance_days};
use crate::dating::evidence::Fold;
use crate::dating::matching::Graph;
use crate::dating::timeline::{ALL_TIME, Span};
use crate::dating::weighing::{FalseAlarms, Member, PrintTrust, Rounds, Weights, cross_validate};
use crate::domain::{EvidenceKind, Progress, Result, Settings};
use crate::text::Document;

/// An article is given to the model of a dense part if it is this likely to lie there.
pub const LEAST_SHARE_IN_PART: f32 = 0.05;

pub struct FittedPeriod<'a> {
    pub graph: Graph<'a>,
    pub fold: Fold,
    pub weights: Weights,
    /// The days for which it speaks.
    pub span: Span,
    /// The collection's index of each of its documents, in order.
    pub members: Vec<usize>,
}

impl<'a> FittedPeriod<'a> {
    pub fn new(mut graph: Graph<'a>, start: &Weights, settings: &Settings, progress: &Progress) -> Result<Self> {
        let mut weights = start.clone();
        weights.links = graph.link(&start.links, settings.seed, progress)?;
        let fold = cross_validate(&graph, &mut weights, settings, progress)?;
        Ok(Self { members: (0..graph.documents.len()).collect(), graph, fold, weights, span: ALL_TIME })
    }

    /// Cross-validated as if the dated articles were as hard to date as the undated ones.
    pub fn levelled(
        documents: Cow<'a, [Document]>,
        start: &Weights,
        settings: &Settings,
        progress: &Progress,
    ) -> Result<Self> {
        let mut graph = Graph::new(documents, progress)?;
        graph.level_with_the_undated(settings.seed);
        Self::new(graph, start, settings, progress)
    }

    pub fn rounds<'b>(&'b self, ignored: &'b [EvidenceKind]) -> Rounds<'b> {
        Rounds::new(&self.graph, &self.fold, &self.weights.evidence, &self.weights.networks, ignored)
    }

    /// `rounds` are this period's, with any fold.
    pub fn reading<'b>(&'b self, rounds: Rounds<'b>, document: usize, propagated: Vec<f32>) -> Reading<'b> {
        let mut subject = rounds.subject(self.members.binary_search(&document).expect("the article has a belief here"));
        subject.propagated = propagated;
        let article_of = Box::new(|passage| self.members[self.graph.document_of(passage)]);
        Reading { weigher: rounds.weigher, subject, span: self.span, article_of }
    }
}

pub fn member<'a>(rounds: &Rounds<'a>, document: usize, limits: Span) -> Member<'a> {
    Member { subject: rounds.subject(document), place: Some((rounds.graph, document)), limits }
}

/// A model that has yet to be stored.
pub struct Fitted<'a> {
    /// The whole period first.
    pub(super) periods: Vec<FittedPeriod<'a>>,
    pub(super) ignored: Vec<EvidenceKind>,
    pub(super) print_trust: PrintTrust,
    pub(super) false_alarms: FalseAlarms,
    pub(super) tolerance_days: i32,
}

impl<'a> Fitted<'a> {
    pub(super) fn new(whole: FittedPeriod<'a>, settings: &Settings) -> Self {
        Self {
            ignored: settings.ignored_evidence.clone(),
            print_trust: PrintTrust::of(&whole.graph),
            false_alarms: FalseAlarms::default(),
            tolerance_days: tolerance_days(&whole.graph.documents, settings) as i32,
            periods: vec![whole],
        }
    }

    pub fn weights(&self) -> &Weights {
        &self.periods[0].weights
    }

    pub(super) fn case<'b>(&'b self, document: usize, basis: &'b Basis, limits: Span) -> Case<'b> {
        let readings = basis.beliefs.iter().map(|(number, belief)| {
            let period = &self.periods[usize::from(*number)];
            period.reading(period.rounds(&self.ignored), document, belief.propagated())
        });
        Case { readings: readings.collect(), basis, limits, tolerance_days: self.tolerance_days }
    }
}
