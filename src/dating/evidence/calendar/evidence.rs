//! All the clues of an article as curves, and as reasons.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::bands::is_near;
use super::model::{ClueModel, Example};
use crate::dating::evidence::interface::{Answer, Evidence, Fold, Scale, Subject, Training, View};
use crate::dating::evidence::publishing_days::weekday_shares;
use crate::dating::math::{add_scaled, exp, highest, ln, squash, zipped};
use crate::dating::network::Inputs;
use crate::dating::timeline::{Density, Span};
use crate::domain::{Day, EvidenceKind, Precision, Reason, Result};
use crate::text::{Clue, ClueKind, Cue};

/// Learning gains nothing from more clues than this.
const MOST_CLUES: usize = 25_000;
/// Of the clues that fit an answer, only the most exact are weighed as reasons.
const WEIGHED_REASONS: usize = 2;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Calendar {
    /// Fitted to the collection, whose habits it learns.
    pub in_period: ClueModel,
    /// Built in: a model that was fitted to one period knows nothing of other years.
    pub in_history: ClueModel,
}

fn curve_name(clue: &Clue) -> &'static str {
    match clue.kind() {
        _ if clue.is_printed() => "calendar.printed",
        ClueKind::FullDate => "calendar.full_date",
        ClueKind::DayAndMonth => "calendar.day_and_month",
        ClueKind::MonthAndYear => "calendar.month_and_year",
        ClueKind::DayOfMonth => "calendar.day_of_month",
        ClueKind::Weekday => "calendar.weekday",
        ClueKind::Month => "calendar.month",
        ClueKind::Year => "calendar.year",
    }
}

/// How much a clue counts among an article's: those of one kind mostly repeat each other.
fn weight(clue: &Clue, all: &[Clue]) -> f32 {
    let alike = all.iter().filter(|other| other.kind() == clue.kind() && (other.is_printed() || !clue.is_printed()));
    (alike.count() as f32).sqrt().recip()
}

impl Calendar {
    /// The curve of one clue, or of the two readings of a date such as 9/6/1924.
    fn curve(&self, readings: &[Clue], view: &View) -> Option<Vec<f32>> {
        if matches!(view.scale, Scale::History | Scale::DaysOutside) {
            let curves =
                readings.iter().filter_map(|it| self.in_history.curve(&it.impartial(), view.cells, view.prior));
            return curves.reduce(|a, b| zipped(&a, &b, |a, b| ln((exp(a) + exp(b)) / 2.0) * 2_f32.sqrt()));
        }
        // A collection's model has learned which reading its articles mean, and makes the other's curve flat.
        let curves = readings.iter().filter_map(|clue| self.in_period.curve(clue, view.cells, view.prior));
        curves.reduce(|a, b| zipped(&a, &b, |a, b| a + b))
    }

    /// The log of how much likelier than the view's cells on the whole a clue makes a day.
    fn lift(&self, clue: &Clue, view: &View, day: Day) -> f32 {
        let model = if view.scale == Scale::History { &self.in_history } else { &self.in_period };
        model.lift(clue, day.0, view.cells, view.prior)
    }
}

fn readings(clues: &[Clue]) -> impl Iterator<Item = &[Clue]> {
    clues.chunk_by(|a, b| a.has(Cue::EitherOrder) && a.range() == b.range())
}

impl Evidence for Calendar {
    fn kind(&self) -> EvidenceKind {
        EvidenceKind::Calendar
    }

    fn fit(&self, &Training { graph, folds, seed, .. }: &Training) -> Result<Vec<Self>> {
        let of_article = |document: usize| graph.clues(document).into_owned().into_iter().map(move |it| (document, it));
        let mut clues: Vec<_> = graph.dated_documents().into_iter().flat_map(of_article).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut clues);
        clues.truncate(MOST_CLUES);
        let (cells, density) =
            (&graph.period.cells, Density::new(&graph.period, graph.dates.iter().flatten().copied()));
        let weekdays = weekday_shares(graph.dates[..graph.documents.len()].iter().flatten().copied());
        let example = |(document, clue): (usize, Clue)| {
            let mass = |span: Span| match clue.kind() {
                ClueKind::Weekday => weekdays[usize::from(Day(span.0).weekday())],
                _ => density.mass(cells, span) + 1e-9,
            };
            let date = graph.dates[document]?;
            Some((document, Example::new(clue, date, cells.extent(), mass)?))
        };
        let examples: Vec<_> = clues.into_par_iter().filter_map(example).collect();
        let fit = |fold: &Fold| {
            let shown = examples.iter().filter(|(document, _)| fold.dates[*document].is_some());
            let in_period = self.in_period.trained(shown.map(|(_, example)| example).collect(), true, seed);
            Self { in_period, in_history: self.in_history.clone() }
        };
        Ok(folds.par_iter().map(fit).collect())
    }

    fn curves(&self, subject: &Subject, view: &View, inputs: &mut Inputs) -> Option<Vec<f32>> {
        if view.scale == Scale::Propagation {
            return None;
        }
        let none = || vec![0.0_f32; view.cells.len()];
        let (mut by_name, mut strongest, mut all) = (Vec::<(&str, Vec<f32>)>::new(), none(), none());
        for readings in readings(&subject.clues) {
            let Some(curve) = self.curve(readings, view) else { continue };
            let (clue, name) = (&readings[0], curve_name(&readings[0]));
            let place = by_name.iter().position(|(other, _)| *other == name).unwrap_or(by_name.len());
            by_name.extend((place == by_name.len()).then(|| (name, none())));
            add_scaled(&mut by_name[place].1, &curve, weight(clue, &subject.clues));
            add_scaled(&mut all, &curve, weight(clue, &subject.clues));
            if clue.kind() <= ClueKind::DayAndMonth {
                strongest.iter_mut().zip(&curve).for_each(|(strongest, value)| *strongest = strongest.max(*value));
            }
        }
        inputs.add_context("calendar.peak", 0.5 * highest(&all).min(8.0) - 1.0);
        if by_name.is_empty() {
            return None;
        }
        let named = by_name.iter().map(|(name, curve)| (*name, curve));
        for (name, curve) in named.chain([("calendar.strongest", &strongest), ("calendar", &all)]) {
            inputs.add_curve(name, curve.iter().map(|value| squash(0.7 * value)));
        }
        Some(all)
    }

    fn reasons(&self, subject: &Subject, view: &View, answer: Answer) -> Vec<(Reason, f32)> {
        let fits = |clue: &Clue| is_near(clue, answer.day, answer.tolerance_days);
        let is_telling = |clue: &&Clue| clue.kind() != ClueKind::Weekday || answer.precision == Precision::Day;
        let mut fitting: Vec<(&Clue, &[Clue])> = readings(&subject.clues)
            .filter_map(|readings| Some((readings.iter().filter(is_telling).find(|clue| fits(clue))?, readings)))
            .collect();
        fitting.sort_by_key(|(clue, _)| (!clue.is_printed(), clue.kind()));
        let support = |(clue, readings): (&Clue, &[Clue])| {
            let reason = match readings {
                [first, second] => Reason::EitherWay([first, second].map(Clue::in_words)),
                _ if clue.has(Cue::Anniversary) => Reason::Anniversary(clue.in_words()),
                _ if clue.is_printed() => Reason::Printed { date: clue.in_words(), has_year: clue.year.is_some() },
                _ => Reason::Mentioned(clue.in_words()),
            };
            (reason, self.lift(clue, view, answer.day))
        };
        let printed = || readings(&subject.clues).filter(|readings| readings[0].is_printed());
        let dissent = printed().next().filter(|_| !printed().flatten().any(fits));
        let dissent = dissent.map(|readings| (Reason::PrintedElsewhere(readings[0].in_words()), -5.0));
        let supports = fitting.into_iter().take(WEIGHED_REASONS).map(support);
        supports.filter(|(_, lift)| *lift > 0.0).chain(dissent).collect()
    }
}
