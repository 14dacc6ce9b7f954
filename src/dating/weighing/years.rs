//! What an article says of each year of history, whatever the dated articles are.

use rayon::prelude::*;

use super::cross_validation::{example, trained};
use super::weigher::Weigher;
use super::weights::Weights;
use crate::dating::evidence::{ClueModel, Subject, Words};
use crate::dating::matching::{Dictionary, Profile};
use crate::dating::math::{exp, highest, mapped};
use crate::dating::network::Schedule;
use crate::dating::timeline::{Cells, Density, History, Period, Span, days, span_of};
use crate::domain::{Progress, Result};
use crate::text::{Clue, Cue, Document};

/// The network is small, and learns nothing more from more articles.
const MOST_EXAMPLES: usize = 16_000;

/// From 1780 to 2025.
const CUT_FROM: i32 = -69_400;
const CUT_UNTIL: i32 = 20_000;
const CUT_EVERY_DAYS: usize = 1200;

/// The built-in corpora are news of the day, with fewer pieces that look back than people keep. This is how many more there
/// are among texts that mention one year, and how far back they look: a working life.
const HINDSIGHT_SHARE: f32 = 0.25;
const HINDSIGHT_DAYS: f32 = 25.0 * 365.0;

/// For each cell of history, up to a constant. It is zero beyond the limits.
pub fn likelihoods(weigher: &Weigher, subject: &Subject, limits: Span) -> Vec<f32> {
    let inputs = weigher.ask(subject, &weigher.history_view()).inputs;
    let cells = &weigher.history.cells;
    let scores = if inputs.has_curves() { weigher.networks.years.scores(&inputs, 1) } else { vec![0.0; cells.len()] };
    let top = highest(&scores);
    let likelihoods = mapped(&scores, |score| exp((score - top).max(-25.0)));
    cells.confine(&with_hindsight(likelihoods, cells, hindsight_share(&subject.clues)), limits)
}

/// The probability that a text looks back on the years that it mentions, as an obituary or a memoir does.
fn hindsight_share(clues: &[Clue]) -> f32 {
    let years = clues.iter().filter(|clue| clue.year.is_some());
    if years.clone().any(|clue| clue.is_printed() || clue.has(Cue::Anniversary)) {
        0.0
    } else {
        (HINDSIGHT_SHARE * (years.count() as f32).sqrt()).min(0.7)
    }
}

/// Moves this share of the likelihood to the years that follow.
fn with_hindsight(mut likelihoods: Vec<f32>, cells: &Cells, share: f32) -> Vec<f32> {
    let mut carried = likelihoods[0];
    for (likelihood, &cell) in likelihoods.iter_mut().zip(&cells.0).filter(|_| share > 0.0) {
        carried += (*likelihood - carried) * (1.0 - exp(-days(cell) as f32 / HINDSIGHT_DAYS));
        *likelihood += share * (carried - *likelihood);
    }
    likelihoods
}

/// Learns the built-in weights for all of history, from dated articles of many periods and newspapers.
pub fn learn_years(weights: &mut Weights, documents: &[Document], seed: u64, progress: &Progress) -> Result<()> {
    let mut dated: Vec<(&Document, Span)> =
        documents.iter().filter_map(|it| Some((it, span_of(it.date?.closed()?)))).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut dated);
    let clues: Vec<_> = dated.iter().map(|(document, date)| (&document.features.clues[..], *date)).collect();
    weights.evidence.calendar.in_history = ClueModel::of_history(&clues, seed);
    let (period, density, dictionary, profile) =
        (Period::default(), Density::default(), Dictionary::default(), Profile::default());
    let made = |(number, &(document, date)): (usize, &(&Document, Span))| {
        // A short dated period cuts a year into shorter cells, which the network has to have seen. The cuts must not
        // depend on the true date, or it would learn that a cut year is the right one.
        let mut random = fastrand::Rng::with_seed(number as u64);
        let starts = (CUT_FROM..CUT_UNTIL).step_by(CUT_EVERY_DAYS).filter(|_| number % 3 == 0);
        let cuts = starts.map(|start| start + random.i32(0..1000)).map(|start| (start, start + (start % 11).pow(2)));
        let history = &History::around(&Cells(cuts.collect()));
        let (panel, networks) = (&weights.evidence, &weights.networks);
        let weigher = Weigher { history, period: &period, density: &density, panel, networks, ignored: &[] };
        let subject = Subject::alone(&document.features, vec![&profile], Words::Collection(&dictionary));
        let curves = weigher.ask(&subject, &weigher.history_view());
        curves.inputs.has_curves().then(|| example(curves, &history.cells, date))
    };
    dated.retain(|(document, _)| !document.features.clues.is_empty());
    dated.truncate(MOST_EXAMPLES);
    let examples: Vec<_> = dated.par_iter().enumerate().filter_map(made).collect();
    let schedule = Schedule { epochs: 6, rate: 0.006, anchoring: 10.0, seed };
    weights.networks.years = trained(&Default::default(), &examples, schedule, progress)?;
    Ok(())
}
