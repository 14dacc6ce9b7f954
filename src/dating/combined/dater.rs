//! Dates a new text, or explains an estimate, from a stored model.

use rayon::prelude::*;

use super::fitted::LEAST_SHARE_IN_PART;
use super::model::Model;
use crate::dating::answer::{Basis, Case, Dated, Reading, reasons};
use crate::dating::evidence::{Subject, Words, is_near};
use crate::dating::matching::{
    Comparer, Excerpt, Found, Link, Linker, Outline, Pages, Profile, ReadPieces, Shelf, Side, merged_links,
};
use crate::dating::math::softmax;
use crate::dating::timeline::{ALL_TIME, Posterior, Span, overlap, span_of};
use crate::dating::weighing::{BoxModel, Member};
use crate::domain::{ClueMark, CurvePart, DateSpan, Day, EvidenceKind, Explanation, Progress, Reason, Result};
use crate::text::{Clue, Cue, Document, Scratch, TermId};

const MOST_WITNESSES: usize = 6;
/// Bounds the pages that are held at once.
const TEXTS_AT_A_TIME: usize = 16;

/// One text, and the parts of a model that bear on it.
pub struct Dater<'a> {
    model: &'a Model,
    document: &'a Document,
    /// By period.
    matches: Vec<Matches<'a>>,
}

struct Matches<'a> {
    excerpt: Excerpt<'a>,
    passages: Vec<Profile>,
    links: Vec<Link>,
}

pub struct Question {
    pub limits: (Day, Day),
    /// From its stored estimate. Without one it is judged afresh, as a box of its own.
    pub basis: Option<Basis>,
}

/// A dated article that bears on the answer, by the number by which the model knows it.
pub struct Neighbour {
    pub document: usize,
    pub date: DateSpan,
    pub similarity: f32,
    pub supports_estimate: bool,
}

impl Model {
    /// `number` is the one by which the model knows the text, if it does, so that it is no witness for itself.
    pub fn dater<'a>(&'a self, document: &'a Document, number: Option<usize>, read: ReadPieces) -> Result<Dater<'a>> {
        Ok(Dater::new(self, document, number, &self.pages(&document.features, read)?))
    }

    /// Dates documents that the model has not seen, as one box and against its dated articles alone. Their reasons cite
    /// articles by the model's numbers.
    pub fn date(&self, documents: &[Document], read: ReadPieces, progress: &Progress) -> Result<Vec<Dated<Basis>>> {
        let wanted: Vec<usize> = (0..documents.len()).filter(|&index| documents[index].needs_estimate()).collect();
        progress.stage("Dating the new articles", wanted.len())?;
        let mut daters = Vec::new();
        for some in wanted.chunks(TEXTS_AT_A_TIME) {
            let pages = some.iter().map(|&it| self.pages(&documents[it].features, read)).collect::<Result<Vec<_>>>()?;
            daters.par_extend(some.par_iter().zip(pages).map(|(&document, pages)| {
                let mut dater = Dater::new(self, &documents[document], None, &pages);
                let basis = dater.first_basis(span_of(dater.document.limits()));
                // Only the first round reads the holders, which are most of a dater's memory.
                dater.matches.iter_mut().for_each(|it| it.excerpt.holders.fill(Vec::new()));
                (dater, basis)
            }));
            progress.advance(some.len())?;
        }
        let member = |number: usize| daters[number].0.member(span_of(daters[number].0.document.limits()));
        let numbers = Vec::from_iter(0..daters.len());
        let own_box =
            BoxModel::new(self.weigher(0), (&numbers, ALL_TIME, true), member, &self.head.false_alarms, progress)?;
        let date = |(number, (dater, basis)): (usize, &(Dater, Basis))| {
            let basis =
                Basis { placement: own_box.place(number, &member(number), self.head.print_trust), ..basis.clone() };
            let case = dater.case(&basis, span_of(dater.document.limits()));
            let estimate = case.conclude()?.estimate;
            let reasons = reasons(&case, &estimate);
            drop(case);
            Some(Dated { document: wanted[number], estimate, reasons, basis })
        };
        Ok(daters.par_iter().enumerate().filter_map(date).collect())
    }
}

impl<'a> Dater<'a> {
    fn new(model: &'a Model, document: &'a Document, own: Option<usize>, pages: &[Pages]) -> Self {
        let matches = |(number, pages): (usize, &Pages)| {
            let (stored, weigher) = (&model.head.periods[number], model.weigher(number));
            let excerpt = Excerpt::new(pages, stored.extent, &stored.profiles);
            let (dictionary, shelf) = (&excerpt.dictionary, Shelf::of_excerpt(&excerpt));
            let linker = Linker::new(&stored.weights.links, weigher.period, weigher.density);
            let (passages, mut scratch, mut comparer) =
                (dictionary.profiles(&document.features), Scratch::default(), Comparer::default());
            let link = |(index, profile): (usize, &Profile)| {
                let is_own = |other: u32| Some(stored.articles[other as usize]) == own;
                let found = Found::new(is_own, &[&shelf], dictionary, profile, &mut scratch);
                let profiles: Vec<Profile> = found.others.iter().map(|&other| excerpt.profile(other)).collect();
                let side = |(&other, profile)| Side { profile, outline: &stored.outlines[other as usize] };
                let outline = &Outline::new(if index == 0 { &document.features.clues } else { &[] }, found.crowding);
                let others = found.others.iter().zip(&profiles).map(side);
                linker.links(
                    &found.others,
                    &comparer.compare(dictionary, weigher.period, Side { profile, outline }, others),
                )
            };
            let links: Vec<Vec<Link>> = passages.iter().enumerate().map(link).collect();
            Matches { links: merged_links(links.iter().map(Vec::as_slice)), excerpt, passages }
        };
        Self { model, document, matches: pages.iter().enumerate().map(matches).collect() }
    }

    /// How much sharing this term of the text says: higher for a rarer one. `None` if no two articles have it.
    pub fn rarity(&self, term: TermId) -> Option<f32> {
        let dictionary = &self.matches[0].excerpt.dictionary;
        dictionary.word_column(term).map(|column| dictionary.rarity(column))
    }

    fn subject(&self, period: usize) -> Subject<'_> {
        let (Matches { excerpt, passages, links }, dates) =
            (&self.matches[period], &self.model.head.periods[period].dates);
        Subject {
            source: self.document.source.as_deref(),
            dated_links: links.iter().map(|link| (*link, dates[link.other()])).collect(),
            ..Subject::alone(&self.document.features, passages.iter().collect(), Words::Stored(excerpt))
        }
    }

    fn member(&self, limits: Span) -> Member<'_> {
        Member { subject: self.subject(0), place: None, limits }
    }

    fn case<'b>(&'b self, basis: &'b Basis, limits: Span) -> Case<'b> {
        let readings = basis.beliefs.iter().map(|(number, belief)| {
            let (number, head) = (usize::from(*number), &self.model.head);
            let (stored, subject) =
                (&head.periods[number], Subject { propagated: belief.propagated(), ..self.subject(number) });
            let article_of = Box::new(|passage: usize| stored.articles[passage]);
            Reading { weigher: self.model.weigher(number), subject, span: stored.span, article_of }
        });
        Case { readings: readings.collect(), basis, limits, tolerance_days: self.model.head.tolerance_days }
    }

    /// By the first round alone, and as if the period covered it.
    fn first_basis(&self, limits: Span) -> Basis {
        let belief = |number: usize| {
            let (weigher, subject) = (self.model.weigher(number), self.subject(number));
            let believe = || weigher.belief(&subject, &weigher.first_belief(&subject, limits));
            (number as u8, if weigher.period.cells.is_empty() { Default::default() } else { believe() })
        };
        let (whole, weigher) = (belief(0), self.model.weigher(0));
        let may_lie_there = |&number: &usize| {
            whole.1.share_within(weigher.period, weigher.density, self.model.head.periods[number].span)
                >= LEAST_SHARE_IN_PART
        };
        let parts: Vec<_> = (1..self.matches.len()).filter(may_lie_there).map(belief).collect();
        Basis { beliefs: [whole].into_iter().chain(parts).collect(), ..Basis::default() }
    }

    fn basis_alone(&self, limits: Span) -> Result<Basis> {
        let (head, member) = (&self.model.head, |_| self.member(limits));
        let own_box = BoxModel::new(
            self.model.weigher(0),
            (&[0], limits, false),
            member,
            &head.false_alarms,
            &Progress::default(),
        )?;
        Ok(Basis { placement: own_box.place(0, &member(0), head.print_trust), ..self.first_basis(limits) })
    }

    /// The caller words the reasons, and fills the explanation's witnesses from the neighbours.
    pub fn explain(&self, question: Question) -> Result<(Explanation, Vec<Reason>, Vec<Neighbour>)> {
        let limits = span_of(question.limits);
        let basis = question.basis.map_or_else(|| self.basis_alone(limits), Ok)?;
        let case = self.case(&basis, limits);
        let conclusion = case.conclude();
        let (day, tolerance) = (conclusion.as_ref().map(|it| it.estimate.day), case.tolerance_days);
        let reading = day.map_or(&case.readings[0], |day| case.reading_at(day));
        let mark = |clue: &Clue| ClueMark {
            in_title: clue.has(Cue::InTitle),
            range: clue.range(),
            reading: clue.in_words(),
            supports_estimate: day.is_some_and(|day| is_near(clue, day, tolerance)),
        };
        let reach = (2 * tolerance).max(7);
        let mut neighbours: Vec<Neighbour> = Vec::new();
        for &(link, date) in &reading.subject.dated_links {
            let document = (reading.article_of)(link.other());
            let is_new = neighbours.len() < MOST_WITNESSES && neighbours.iter().all(|it| it.document != document);
            let supports_estimate = day.is_some_and(|day| overlap(date, (day.0 - reach, day.0 + reach)) > 0);
            let date = DateSpan::between(Some(Day(date.0)), Some(Day(date.1))).filter(|_| is_new);
            neighbours.extend(date.map(|date| Neighbour {
                document,
                date,
                similarity: link.similarity(),
                supports_estimate,
            }));
        }
        let reasons = conclusion.as_ref().map_or(Vec::new(), |it| reasons(&case, &it.estimate));
        let by_order = basis
            .order
            .as_ref()
            .map(|it| CurvePart { name: EvidenceKind::Order.title().into(), steps: it.posterior().steps() });
        let explanation = Explanation {
            tolerance_days: tolerance as u32,
            curve: conclusion.as_ref().map_or(Vec::new(), |it| it.posterior.steps()),
            parts: day.into_iter().flat_map(|day| self.parts(reading, day)).chain(by_order).collect(),
            estimate: conclusion.map(|it| it.estimate),
            clues: self.document.features.clues.iter().map(mark).collect(),
            witnesses: Vec::new(),
        };
        Ok((explanation, reasons, neighbours))
    }

    /// Each kind of evidence as the probabilities that it would give by itself, on the scale where the answer lies.
    fn parts(&self, Reading { weigher, subject, .. }: &Reading, day: Day) -> Vec<CurvePart> {
        let view = if weigher.period.holds((day.0, day.0)) { weigher.period_view() } else { weigher.history_view() };
        let part = |(kind, curve): (EvidenceKind, Vec<f32>)| {
            // The stored wording has learned a dated article's own date.
            let is_circular =
                self.document.date.is_some() && matches!(kind, EvidenceKind::Wording | EvidenceKind::Bursts);
            let cells =
                view.cells.0.iter().copied().zip(softmax(&curve, view.prior)).filter(|(_, share)| *share > 1e-5);
            let is_telling = !is_circular && curve.iter().any(|log| (log - curve[0]).abs() > 1e-3);
            is_telling.then(|| CurvePart { name: kind.title().into(), steps: Posterior::new(cells.collect()).steps() })
        };
        weigher.ask(subject, &view).own.into_iter().filter_map(part).collect()
    }
}
