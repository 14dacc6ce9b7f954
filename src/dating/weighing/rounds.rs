//! Dating a collection in two rounds: each article by itself, and then beside the undated articles like it.

use rayon::prelude::*;

use super::belief::Belief;
use super::weigher::Weigher;
use super::weights::Networks;
use crate::dating::evidence::{FirstBelief, Fold, Panel, Subject, Words};
use crate::dating::matching::{Graph, Link};
use crate::dating::timeline::{ALL_TIME, Span, span_of};
use crate::domain::{Bulk, EvidenceKind, Progress, Result};

/// How many undated articles each article hears from.
const MOST_NEIGHBOURS: usize = 20;

/// By passage, for those that were asked about.
pub type FirstBeliefs = Bulk<Option<Box<FirstBelief>>>;

/// A collection with some of its dates hidden or none, and what was learned from the others.
#[derive(Clone, Copy)]
pub struct Rounds<'a> {
    pub graph: &'a Graph<'a>,
    pub fold: &'a Fold,
    pub weigher: Weigher<'a>,
}

impl<'a> Rounds<'a> {
    pub fn new(
        graph: &'a Graph<'a>,
        fold: &'a Fold,
        panel: &'a Panel,
        networks: &'a Networks,
        ignored: &'a [EvidenceKind],
    ) -> Self {
        let (history, period, density) = (&graph.history, &graph.period, &fold.density);
        Self { graph, fold, weigher: Weigher { history, period, density, panel, networks, ignored } }
    }

    /// An undated article with all its passages, or one passage of a dated one.
    pub fn subject(&self, passage: usize) -> Subject<'a> {
        let (graph, document) = (self.graph, self.graph.document_of(passage));
        let passages = graph.passages_of(document).filter(|&it| it == passage || graph.dates[passage].is_none());
        let dated = graph.links[passage].iter().filter_map(|link| Some((*link, self.fold.dates[link.other()]?)));
        Subject {
            clues: graph.clues(passage),
            source: graph.documents[document].source.as_deref(),
            passages: passages.map(|passage| &graph.profiles[passage]).collect(),
            words: Words::Collection(&graph.dictionary),
            dated_links: dated.collect(),
            first_beliefs: None,
            propagated: Vec::new(),
        }
    }

    /// The same for the second round, with its own first belief.
    pub fn subject_among<'b>(&'b self, passage: usize, beliefs: &'b FirstBeliefs) -> (Subject<'b>, &'b FirstBelief) {
        let belief = |passage: usize| beliefs[passage].as_deref().expect("the passage was in the first round");
        let others = || self.neighbours(passage).map(|link| (*link, belief(link.other()))).collect();
        let first_beliefs = self.weigher.heeds(EvidenceKind::Undated).then(|| (belief(passage), others()));
        (Subject { first_beliefs, ..self.subject(passage) }, belief(passage))
    }

    /// A dated article's own limits would give its date away.
    pub fn limits(&self, passage: usize) -> Span {
        let document = self.graph.documents.get(passage).filter(|it| it.exact_day().is_none());
        document.filter(|_| self.graph.dates[passage].is_none()).map_or(ALL_TIME, |it| span_of(it.limits()))
    }

    fn neighbours(&self, passage: usize) -> impl Iterator<Item = &'a Link> {
        let most = if self.weigher.heeds(EvidenceKind::Undated) { MOST_NEIGHBOURS } else { 0 };
        self.graph.links[passage]
            .iter()
            .filter(|link| self.fold.dates[link.other()].is_none() && link.is_informative())
            .take(most)
    }

    /// Of these passages, and of the undated ones that they hear from.
    pub fn first_beliefs(&self, passages: &[usize], progress: &Progress) -> Result<FirstBeliefs> {
        let mut is_needed = vec![false; self.fold.dates.len()];
        for &passage in passages {
            self.neighbours(passage).map(Link::other).chain([passage]).for_each(|other| is_needed[other] = true);
        }
        let believe = |(passage, is_needed): (usize, bool)| {
            progress.advance(usize::from(is_needed))?;
            Ok(is_needed.then(|| Box::new(self.weigher.first_belief(&self.subject(passage), self.limits(passage)))))
        };
        is_needed.into_par_iter().enumerate().with_max_len(256).map(believe).collect::<Result<_>>().map(Bulk)
    }

    /// After both rounds, in the order of `passages`.
    pub fn beliefs(&self, passages: &[usize], progress: &Progress) -> Result<Bulk<Belief>> {
        if self.graph.period.cells.is_empty() {
            return Ok(Bulk(vec![Belief::default(); passages.len()]));
        }
        let first = self.first_beliefs(passages, progress)?;
        let believe = |&passage: &usize| {
            let (subject, own) = self.subject_among(passage, &first);
            progress.advance(1).map(|()| self.weigher.belief(&subject, own))
        };
        passages.par_iter().map(believe).collect::<Result<_>>().map(Bulk)
    }
}
