//! Learning how to weigh the evidence, from the collection's own dated articles.
//!
//! A fold of them is hidden from everything and dated as the undated ones will be. The networks are then fitted to the
//! hidden dates. No article's date ever reaches its own evidence, not even by way of another article.

use rayon::prelude::*;

use super::familiarity;
use super::refine::fine_examples;
use super::rounds::Rounds;
use super::weigher::Curves;
use super::weights::{Networks, Weights};
use crate::dating::evidence::{Fold, Panel, Training};
use crate::dating::matching::Graph;
use crate::dating::math::loss_gradient;
use crate::dating::network::{Inputs, Network, Schedule};
use crate::dating::timeline::{ALL_TIME, Cells, Span};
use crate::domain::{EvidenceKind, Progress, Result, Settings};

/// Learning gains nothing from more hidden passages than this.
const MOST_EXAMPLES: usize = 5000;
/// With fewer dated articles than this, the networks stay as they came.
pub const LEAST_DATED: usize = 40;
/// The passages times the folds in the cross-validation of the second round, which needs beliefs about most of them.
const MOST_IN_SECOND_ROUND: usize = 50_000;

/// The prior, and the part of it on the true date.
pub type Example = (Inputs, (Vec<f32>, Vec<f32>));

pub fn example(Curves { inputs, start, .. }: Curves, cells: &Cells, date: Span) -> Example {
    let truth = cells.confine(&start, date);
    (inputs, (start, truth))
}

pub fn trained(start: &Network, examples: &[Example], schedule: Schedule, progress: &Progress) -> Result<Network> {
    start.trained(examples, 1, schedule, progress, |scores, (prior, truth)| loss_gradient(scores, prior, truth))
}

/// The dated articles, dealt into folds. Few articles need many folds, so that each is like the real run.
pub fn folds(graph: &Graph, seed: u64) -> Vec<Vec<usize>> {
    let mut dated = graph.dated_documents();
    fastrand::Rng::with_seed(seed).shuffle(&mut dated);
    let count = if graph.dated_passages().len() < 1000 { 8 } else { 4 };
    dated.chunks(dated.len().div_ceil(count).max(1)).map(<[usize]>::to_vec).collect()
}

/// Fits the evidence to all the dated articles and the networks to their folds, both from `weights`.
/// Returns the fold that hides nothing.
pub fn cross_validate(graph: &Graph, weights: &mut Weights, settings: &Settings, progress: &Progress) -> Result<Fold> {
    progress.stage("Testing on the dated articles", 0)?;
    let mut hidden = folds(graph, settings.seed);
    if hidden.iter().map(Vec::len).sum::<usize>() < LEAST_DATED {
        hidden.clear();
    } else if hidden[0].len() > MOST_EXAMPLES / 2 {
        hidden.truncate(1);
        hidden[0].truncate(MOST_EXAMPLES);
    }
    let mut folds: Vec<Fold> = [Vec::new()].iter().chain(&hidden).map(|it| Fold::hiding(graph, it)).collect();
    let mut panels = weights.evidence.fit(&Training { graph, folds: &folds, seed: settings.seed, progress })?;
    let whole = folds.remove(0);
    weights.evidence = panels.remove(0);
    folds.iter_mut().for_each(|fold| fold.hidden.truncate(MOST_EXAMPLES));
    let validation = Validation { graph, folds: folds.into_iter().zip(panels).collect(), settings, progress };
    if !hidden.is_empty() {
        validation.fit(&mut weights.networks)?;
        weights.networks.familiarity =
            familiarity::trained(&weights.networks.familiarity, graph, settings.seed, progress)?;
    }
    Ok(whole)
}

struct Validation<'a> {
    graph: &'a Graph<'a>,
    folds: Vec<(Fold, Panel)>,
    settings: &'a Settings,
    progress: &'a Progress,
}

impl Validation<'_> {
    fn rounds<'a>(&'a self, networks: &'a Networks) -> Vec<Rounds<'a>> {
        let ignored = &self.settings.ignored_evidence;
        self.folds.iter().map(|(fold, panel)| Rounds::new(self.graph, fold, panel, networks, ignored)).collect()
    }

    /// What `examples` makes of each hidden passage, given its fold's number and its date.
    fn examples<Made: IntoIterator<Item = Example>>(
        &self,
        examples: impl Fn(usize, usize, Span) -> Made + Sync,
    ) -> Vec<Example> {
        let hidden =
            self.folds.iter().enumerate().flat_map(|(number, it)| it.0.hidden.iter().map(move |&it| (number, it)));
        let hidden: Vec<_> = hidden.filter_map(|(number, it)| Some((number, it, self.graph.dates[it]?))).collect();
        hidden.into_par_iter().flat_map_iter(|(number, passage, date)| examples(number, passage, date)).collect()
    }

    fn fit(mut self, networks: &mut Networks) -> Result<()> {
        let (cells, progress, seed) = (&self.graph.period.cells, self.progress, self.settings.seed);
        let schedule = Schedule { epochs: 6, rate: 0.006, anchoring: 10.0, seed };
        let rounds = self.rounds(networks);
        let examples = self.examples(|fold, passage, date| {
            [example(rounds[fold].weigher.first_round(&rounds[fold].subject(passage), ALL_TIME), cells, date)]
        });
        networks.first_round = trained(&networks.first_round, &examples, schedule, progress)?;

        self.folds.truncate((MOST_IN_SECOND_ROUND / self.graph.dates.len()).max(1));
        let rounds = self.rounds(networks);
        let first = rounds.iter().map(|it| it.first_beliefs(&it.fold.hidden, progress)).collect::<Result<Vec<_>>>()?;
        if !self.settings.ignored_evidence.contains(&EvidenceKind::Undated) {
            let examples = self.examples(|fold, passage, date| {
                let (subject, own) = rounds[fold].subject_among(passage, &first[fold]);
                [example(rounds[fold].weigher.second_round(&subject, own), cells, date)]
            });
            networks.second_round = trained(&networks.second_round, &examples, schedule, progress)?;
        }

        let rounds = self.rounds(networks);
        let examples = self.examples(|fold, passage, date| {
            let ((subject, own), weigher) = (rounds[fold].subject_among(passage, &first[fold]), rounds[fold].weigher);
            let levels = fine_examples(weigher, &subject, &weigher.belief(&subject, own).ratios(), date);
            levels.into_iter().map(move |(curves, cells)| example(curves, &cells, date))
        });
        let schedule = Schedule { epochs: 6, rate: 0.005, anchoring: 10.0, seed };
        networks.fine = trained(&networks.fine, &examples, schedule, progress)?;
        Ok(())
    }
}
