//! Recorded dates that the text speaks against.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::arrange::{containers, read_containers};
use super::fitted::{Fitted, FittedPeriod, member};
use crate::dating::answer::{Basis, Case, Conclusion, Dated, reasons};
use crate::dating::evidence::order::Message;
use crate::dating::evidence::{Fold, Training};
use crate::dating::matching::Graph;
use crate::dating::timeline::{ALL_TIME, Posterior, overlap, span_of};
use crate::dating::weighing::{Belief, BoxModel, Rounds, Weights, folds};
use crate::domain::{EvidenceKind, Progress, Result, Settings};
use crate::text::Document;

/// The share of recorded dates that an audit takes to be wrong before it reads the articles.
const WRONG_DATES: f64 = 0.02;
/// A wrong date falls in any one window at least this often, even where no dated article does.
const LEAST_CHANCE: f32 = 0.002;
/// An audit lists a date that is at least this likely to be wrong.
const LEAST_DOUBT: f32 = 0.05;

#[derive(Debug, Clone, PartialEq)]
pub struct Doubted {
    /// As if the article had no date.
    pub dated: Dated<Basis>,
    /// The probability that the recorded date is wrong.
    pub doubt: f32,
}

/// Judges each recorded date without it, and lists the doubtful ones, the most suspect first.
pub fn audit<'a>(
    documents: &'a [Document],
    settings: &Settings,
    progress: &Progress,
) -> Result<(Vec<Doubted>, Fitted<'a>)> {
    let ignored_evidence = [&settings.ignored_evidence[..], &[EvidenceKind::Undated, EvidenceKind::Reprints]].concat();
    let (settings, start) = (&Settings { ignored_evidence, ..settings.clone() }, Weights::built_in());
    let model =
        Fitted::new(FittedPeriod::new(Graph::new(documents.into(), progress)?, start, settings, progress)?, settings);
    let whole = &model.periods[0];
    let graph = &whole.graph;
    let mut hidden = folds(graph, settings.seed);
    hidden.push((0..documents.len()).filter(|&it| documents[it].date.is_some() && graph.dates[it].is_none()).collect());
    let orders = orders(&model, documents, progress)?;
    progress.stage("Judging recorded dates", 3 * hidden.iter().map(Vec::len).sum::<usize>())?;
    let own_box = BoxModel::covered(whole.rounds(&model.ignored).weigher);
    let mut suspects = Vec::new();
    for hidden in hidden.into_iter().filter(|hidden| !hidden.is_empty()) {
        let mut folds = [Fold::hiding(graph, &hidden)];
        let panel = start.evidence.fit(&Training { graph, folds: &folds, seed: settings.seed, progress })?.remove(0);
        // The hidden articles may be witnesses for each other, since none is ever its own.
        folds[0].dates.clone_from(&graph.dates);
        let rounds = Rounds::new(graph, &folds[0], &panel, &whole.weights.networks, &model.ignored);
        let judge = |(&document, belief): (&usize, &Belief)| {
            let placement = own_box.place(document, &member(&rounds, document, ALL_TIME), model.print_trust);
            let basis = Basis {
                beliefs: vec![(0, belief.clone())],
                placement,
                order: orders.get(&document).cloned(),
                tied: None,
            };
            let readings = vec![whole.reading(rounds, document, Vec::new())];
            let case = Case { readings, basis: &basis, limits: ALL_TIME, tolerance_days: model.tolerance_days };
            progress.advance(1).map(|()| doubt(&case, document, &documents[document]))
        };
        let beliefs = rounds.beliefs(&hidden, progress)?;
        suspects.extend(
            hidden.par_iter().zip(&beliefs[..]).map(judge).filter_map(Result::transpose).collect::<Result<Vec<_>>>()?,
        );
    }
    suspects.sort_by(|a, b| b.doubt.total_cmp(&a.doubt).then(a.dated.document.cmp(&b.dated.document)));
    drop(own_box);
    Ok((suspects, model))
}

/// What the other dated clippings of its container say of each article.
fn orders(model: &Fitted, documents: &[Document], progress: &Progress) -> Result<FxHashMap<usize, Box<Message>>> {
    let mut containers = containers(documents);
    containers.retain(|members| {
        members.iter().any(|&member| documents[member].is_wanted) && !model.ignored.contains(&EvidenceKind::Order)
    });
    let FittedPeriod { graph, fold, .. } = &model.periods[0];
    let prior = Posterior::new(graph.period.cells.0.iter().copied().zip(fold.density.prior.iter().copied()).collect());
    let readings = read_containers(documents, &containers, |_| None, Some(&prior), progress)?;
    Ok(readings
        .into_iter()
        .filter(|it| documents[it.0].date.is_some())
        .map(|(document, message, _)| (document, Box::new(message)))
        .collect())
}

/// `None` unless the recorded date is doubtful, and lies outside the estimate's range.
fn doubt(case: &Case, index: usize, document: &Document) -> Option<Doubted> {
    let (Conclusion { posterior, estimate }, weigher) = (case.conclude()?, case.readings[0].weigher);
    let date = span_of(document.date?.limits());
    let window = (date.0 - case.tolerance_days, date.1 + case.tolerance_days);
    let if_wrong = WRONG_DATES * f64::from(weigher.density.mass(&weigher.period.cells, window).max(LEAST_CHANCE));
    let doubt = (if_wrong / (if_wrong + posterior.within(window))) as f32;
    let is_elsewhere = !(window.0..=window.1).contains(&estimate.day.0)
        && estimate.range.is_some_and(|range| overlap(span_of(range), date) == 0);
    (doubt >= LEAST_DOUBT && is_elsewhere).then(|| {
        let reasons = reasons(case, &estimate);
        Doubted { dated: Dated { document: index, estimate, reasons, basis: case.basis.clone() }, doubt }
    })
}
