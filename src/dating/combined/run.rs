//! A full run: the dated period from coarse to fine, then each box against all of history, then each container, then the answers.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::arrange::Arrangement;
use super::fitted::{Fitted, FittedPeriod, LEAST_SHARE_IN_PART, member};
use crate::dating::answer::{Basis, Dated, reasons, shortest_range, summarise};
use crate::dating::timeline::{ALL_TIME, Posterior, Span, dense_spans, overlap, span_of};
use crate::dating::weighing::{BoxModel, FalseAlarms, LEAST_DATED, Weights};
use crate::domain::{Bulk, CoverageGap, Day, Estimate, EvidenceKind, Progress, Result, Settings, Standing};
use crate::text::Document;

/// The user is told of a box that has this share outside the dated period.
const TOLD_OUTSIDE: f32 = 0.3;
/// Its years are named if most of it lies within so many.
const MOST_NAMED_YEARS: i32 = 40;

pub struct Outcome<'a, Kept = Basis> {
    pub estimates: Vec<Dated<Kept>>,
    pub gaps: Vec<CoverageGap>,
    /// Of the documents in the containers that are in order.
    pub standings: Vec<(usize, Standing)>,
    pub model: Fitted<'a>,
}

/// Dates the documents that need it. `start` is usually [`Weights::built_in`].
pub fn estimate<'a>(
    documents: &'a [Document],
    start: &Weights,
    settings: &Settings,
    progress: &Progress,
) -> Result<Outcome<'a>> {
    run(documents, start, settings, progress, |_, basis| basis)
}

/// The same estimates, each with its answer at every one of these tolerances as well.
pub fn estimate_at_tolerances(
    documents: &[Document],
    settings: &Settings,
    tolerances_days: &[u32],
    progress: &Progress,
) -> Result<Vec<Dated<Vec<Estimate>>>> {
    let answers =
        |posterior: &Posterior, _| tolerances_days.iter().filter_map(|&it| summarise(posterior, it as i32)).collect();
    Ok(run(documents, Weights::built_in(), settings, progress, answers)?.estimates)
}

fn run<'a, Kept: Send>(
    documents: &'a [Document],
    start: &Weights,
    settings: &Settings,
    progress: &Progress,
    keep: impl Fn(&Posterior, Basis) -> Kept + Sync,
) -> Result<Outcome<'a, Kept>> {
    let wanted: Vec<usize> = (0..documents.len()).filter(|&index| documents[index].needs_estimate()).collect();
    let mut model = Fitted::new(FittedPeriod::levelled(documents.into(), start, settings, progress)?, settings);
    progress.stage("Dating articles", 2 * wanted.len())?;
    let mut beliefs = model.periods[0].rounds(&model.ignored).beliefs(&wanted, progress)?;
    let basis = |belief| Basis { beliefs: vec![(0, belief)], ..Basis::default() };
    let mut bases = Bulk(beliefs.drain(..).map(basis).collect());
    for span in dense_spans(&model.periods[0].graph.period, &model.periods[0].fold.density) {
        add_dense_part(&mut model, span, &wanted, &mut bases, start, settings, progress)?;
    }
    let gaps = place_in_history(&mut model, &wanted, &mut bases, settings.seed, progress)?;

    let mut arrangement = Arrangement { model: &model, documents, wanted: &wanted, bases: &mut bases };
    let standings =
        if model.ignored.contains(&EvidenceKind::Order) { Vec::new() } else { arrangement.by_order(progress)? };
    arrangement.by_ties();

    progress.stage("Finding the likeliest days", wanted.len())?;
    let conclude = |(&document, basis): (&usize, Basis)| {
        progress.advance(1)?;
        let case = model.case(document, &basis, span_of(documents[document].limits()));
        let Some(conclusion) = case.conclude() else { return Ok(None) };
        let reasons = reasons(&case, &conclusion.estimate);
        drop(case);
        Ok(Some(Dated { document, estimate: conclusion.estimate, reasons, basis: keep(&conclusion.posterior, basis) }))
    };
    let estimates = wanted
        .par_iter()
        .zip(bases.par_drain(..))
        .map(conclude)
        .filter_map(Result::transpose)
        .collect::<Result<_>>()?;
    Ok(Outcome { estimates, gaps, standings, model })
}

/// Fits a model to the articles that lie in a span or may, as if the project held no others.
fn add_dense_part(
    model: &mut Fitted,
    span: Span,
    wanted: &[usize],
    bases: &mut [Basis],
    start: &Weights,
    settings: &Settings,
    progress: &Progress,
) -> Result<()> {
    let FittedPeriod { graph, fold, .. } = &model.periods[0];
    let may_lie_there = |&place: &usize| {
        bases[place].beliefs[0].1.share_within(&graph.period, &fold.density, span) >= LEAST_SHARE_IN_PART
    };
    let places: Vec<usize> = (0..wanted.len()).into_par_iter().filter(may_lie_there).collect();
    let dated =
        graph.dated_documents().into_iter().filter(|&it| graph.dates[it].is_some_and(|date| overlap(date, span) > 0));
    let mut members: Vec<usize> = dated.chain(places.iter().map(|&place| wanted[place])).collect();
    members.sort_unstable();
    members.dedup();
    let documents: Vec<Document> = members.iter().map(|&member| graph.documents[member].clone()).collect();
    let part = FittedPeriod { span, members, ..FittedPeriod::levelled(documents.into(), start, settings, progress)? };
    let own_numbers: Vec<usize> =
        places.iter().map(|&place| part.members.partition_point(|it| *it < wanted[place])).collect();
    progress.stage("Dating articles", 2 * places.len())?;
    let mut beliefs = part.rounds(&model.ignored).beliefs(&own_numbers, progress)?;
    let number = model.periods.len() as u8;
    places.into_iter().zip(beliefs.drain(..)).for_each(|(place, belief)| bases[place].beliefs.push((number, belief)));
    model.periods.push(part);
    Ok(())
}

/// Judges each box against all of history. Returns those that the dated period misses.
fn place_in_history(
    model: &mut Fitted,
    wanted: &[usize],
    bases: &mut [Basis],
    seed: u64,
    progress: &Progress,
) -> Result<Vec<CoverageGap>> {
    progress.stage("Checking the years of each box", wanted.len())?;
    let (rounds, mut random) = (model.periods[0].rounds(&model.ignored), fastrand::Rng::with_seed(seed));
    let (documents, weigher) = (&rounds.graph.documents, rounds.weigher);
    let limits = |document: usize| span_of(documents[document].limits());
    let mut dated = rounds.graph.dated_documents();
    random.shuffle(&mut dated);
    let false_alarms = match dated.len() {
        ..LEAST_DATED => FalseAlarms::default(),
        _ => FalseAlarms::of(weigher, &dated, |it| member(&rounds, it, ALL_TIME), progress)?,
    };
    let mut boxes = BTreeMap::<i64, Vec<usize>>::new();
    wanted.iter().for_each(|&document| boxes.entry(documents[document].corpus).or_default().push(document));
    let (mut models, mut gaps) = (BTreeMap::new(), Vec::new());
    for (corpus, mut members) in boxes {
        random.shuffle(&mut members);
        let hull = members.iter().map(|&it| limits(it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or(ALL_TIME);
        // Dated articles that the user has put up for dating beside it are of the same holding, whatever their corpus.
        let owns_dated = 2 * dated.iter().filter(|&&it| documents[it].is_wanted).count() > dated.len();
        let found = BoxModel::new(
            weigher,
            (&members, hull, owns_dated),
            |it| member(&rounds, it, limits(it)),
            &false_alarms,
            progress,
        )?;
        if found.outside >= TOLD_OUTSIDE && !dated.is_empty() {
            let years = Posterior::new(
                weigher.history.cells.0.iter().copied().zip(found.outside_cells.iter().copied()).collect(),
            );
            let (first, last) = shortest_range(&years, None);
            let years =
                Some((Day(first).year(), Day(last).year())).filter(|(first, last)| last - first < MOST_NAMED_YEARS);
            gaps.push(CoverageGap { corpus, share: found.outside, years });
        }
        models.insert(corpus, found);
    }
    wanted.par_iter().zip(bases).try_for_each(|(&document, basis)| {
        let own = &models[&documents[document].corpus];
        basis.placement = own.place(document, &member(&rounds, document, limits(document)), model.print_trust);
        basis.beliefs[0].1 = own.narrow(document, std::mem::take(&mut basis.beliefs[0].1));
        progress.advance(1)
    })?;
    drop(models);
    model.false_alarms = false_alarms;
    Ok(gaps)
}
