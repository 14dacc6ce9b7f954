//! A collection made ready for dating: its passages, which of them are trained on, and what each is linked to.
//!
//! Passage `n` is the first of document `n`. The further passages of long texts follow those of all the documents.

use std::borrow::Cow;
use std::ops::Range;

use rayon::prelude::*;

use super::comparison::{Comparer, Comparison, Outline, Side};
use super::links::{self, Link, Linker, merged_links};
use super::neighbours::{self, Found, Shelf};
use super::profiles::{Dictionary, Profile};
use crate::dating::network::{Network, Schedule};
use crate::dating::timeline::{Density, History, Period, Span, days, span_of};
use crate::domain::{Bulk, Error, Progress, Result};
use crate::text::{Clue, ClueKind, Document};

/// Learning what likeness means gains nothing from more articles than this.
const MOST_EXAMPLES: usize = 2500;

pub struct Graph<'a> {
    pub documents: Cow<'a, [Document]>,
    /// The document of each further passage, in order.
    owners: Vec<usize>,
    pub period: Period,
    pub history: History,
    pub dictionary: Dictionary,
    pub profiles: Bulk<Profile>,
    pub outlines: Vec<Outline>,
    /// The date with which each passage is trained on. A stray date, a very vague one and a copy's are left out.
    pub dates: Vec<Option<Span>>,
    /// Dated articles that are trained on without the date that they print, since the undated ones lack theirs.
    is_masked: Vec<bool>,
    /// Until they are linked.
    found: Vec<Found>,
    /// The strongest first.
    pub links: Bulk<Box<[Link]>>,
}

impl<'a> Graph<'a> {
    /// Finds the similar passages; [`Self::link`] then weighs them.
    pub fn new(documents: Cow<'a, [Document]>, progress: &Progress) -> Result<Self> {
        let span = |it: &Document| it.date.and_then(|date| date.closed()).map(|_| span_of(it.limits()));
        let period = Period::covering(documents.iter().filter_map(span));
        let is_usable = |date: &Span| period.holds(*date) && days(*date) <= days(period.cells.extent());
        let mut dates: Vec<Option<Span>> = documents.iter().map(|document| span(document).filter(is_usable)).collect();
        let dictionary = Dictionary::new(&documents, progress)?;
        let profile = |document: &Document| progress.check().map(|()| dictionary.profiles(&document.features));
        let by_document: Vec<Vec<Profile>> = documents.par_iter().map(profile).collect::<Result<_>>()?;
        let (mut profiles, mut further, mut owners) = (Bulk::default(), Vec::new(), Vec::new());
        for (document, mut passages) in by_document.into_iter().enumerate() {
            further.extend(passages.drain(1..));
            owners.resize(further.len(), document);
            profiles.extend(passages);
        }
        profiles.extend(further);
        if profiles.len() > neighbours::MOST_ARTICLES {
            return Err(Error::invalid("A project can be dated up to 16 million articles; divide this one."));
        }
        owners.iter().for_each(|&owner| dates.push(dates[owner]));
        let dated = (0..profiles.len() as u32).filter(|&index| dates[index as usize].is_some()).collect();
        let undated = (0..documents.len() as u32).filter(|&index| dates[index as usize].is_none()).collect();
        let shelves = rayon::join(
            || Shelf::of_dated(dated, &dictionary, &profiles, progress),
            || Shelf::of_undated(undated, &dictionary, &profiles, progress),
        );
        let (is_masked, outlines, found, links) =
            (vec![false; documents.len()], Vec::new(), Vec::new(), Bulk::default());
        let mut graph = Self {
            documents,
            owners,
            history: History::around(&period.cells),
            period,
            dictionary,
            profiles,
            outlines,
            dates,
            is_masked,
            found,
            links,
        };
        let (shelves, document_of) = ([&shelves.0, &shelves.1], |passage| graph.document_of(passage));
        graph.found = neighbours::search_all(&shelves, &graph.dictionary, &graph.profiles, document_of, progress)?;
        Ok(graph)
    }

    pub fn document_of(&self, passage: usize) -> usize {
        passage.checked_sub(self.documents.len()).map_or(passage, |further| self.owners[further])
    }

    fn further_passages(&self, document: usize) -> Range<usize> {
        let end = |document: usize| self.documents.len() + self.owners.partition_point(|owner| *owner < document);
        end(document)..end(document + 1)
    }

    pub fn passages_of(&self, document: usize) -> impl Iterator<Item = usize> + use<> {
        [document].into_iter().chain(self.further_passages(document))
    }

    /// The dated articles stand in for the undated ones in cross-validation, so they must be no easier. They
    /// keep their printed dates and their copies only as often as the undated ones have them.
    pub fn level_with_the_undated(&mut self, seed: u64) {
        let all = 0..self.documents.len();
        let excess = |has: &dyn Fn(usize) -> bool| {
            let rate = |dated: bool| {
                let group = all.clone().filter(|&index| {
                    if dated { self.dates[index].is_some() } else { self.documents[index].needs_estimate() }
                });
                let (count, having) =
                    group.fold((0.0, 0.0), |(count, having), index| (count + 1.0, having + f32::from(has(index))));
                (having + f32::sqrt(having) + f32::from(count == 0.0)) / f32::max(count, 1.0)
            };
            1.0 - rate(false) / rate(true).max(1e-9)
        };
        let printed_excess = excess(&|index| {
            self.documents[index]
                .features
                .clues
                .iter()
                .any(|clue| clue.is_printed() || clue.kind() == ClueKind::FullDate)
        });
        let copy_excess =
            excess(&|index| self.found[index].copies.iter().any(|&copy| self.dates[copy as usize].is_some()));
        let mut random = fastrand::Rng::with_seed(seed);
        self.is_masked = self.dates[all.clone()]
            .iter()
            .map(|date| date.is_some() && random.f32() < printed_excess.min(0.95))
            .collect();
        let repeats_earlier = |index: usize| {
            let is_same = |copy: &u32| match (self.dates[index], self.dates[*copy as usize]) {
                (Some(own), Some(other)) => own.0.abs_diff(other.0) <= 7,
                (own, other) => own == other,
            };
            self.found[index].copies.iter().filter(|&&copy| (copy as usize) < index).any(is_same)
        };
        // Two issues that open alike are not copies, so only whole articles can be.
        let is_copy: Vec<bool> = (0..self.dates.len())
            .map(|index| {
                !self.profiles[index].is_part
                    && repeats_earlier(index)
                    && (self.dates[index].is_none() || random.f32() < copy_excess)
            })
            .collect();
        self.dates.iter_mut().zip(&is_copy).filter(|(_, is_copy)| **is_copy).for_each(|(date, _)| *date = None);
        self.found.par_iter_mut().zip(&self.dates).for_each(|(found, date)| {
            // An undated copy of an undated article would only echo it.
            let Found { others, copies, .. } = found;
            others.retain(|&other| {
                !is_copy[other as usize]
                    && (date.is_some() || self.dates[other as usize].is_some() || !copies.contains(&other))
            });
        });
    }

    /// An article's clues go with its first passage.
    pub fn clues(&self, passage: usize) -> Cow<'_, [Clue]> {
        let Some(document) = self.documents.get(passage) else { return Cow::default() };
        match document.exact_day().filter(|_| self.is_masked[passage]) {
            Some(day) => document.features.clues.iter().filter(|clue| !clue.prints(day)).copied().collect(),
            None => document.features.clues[..].into(),
        }
    }

    pub fn dated_passages(&self) -> Vec<usize> {
        (0..self.dates.len()).filter(|&index| self.dates[index].is_some()).collect()
    }

    pub fn dated_documents(&self) -> Vec<usize> {
        (0..self.documents.len()).filter(|&index| self.dates[index].is_some()).collect()
    }

    fn compare(&self, comparer: &mut Comparer, own: usize, others: &[u32]) -> Comparison {
        let side = |index: usize| Side { profile: &self.profiles[index], outline: &self.outlines[index] };
        comparer.compare(&self.dictionary, &self.period, side(own), others.iter().map(|&other| side(other as usize)))
    }

    /// Learns from pairs of dated articles what likeness means here, and links every article by it.
    pub fn link(&mut self, start: &Network, seed: u64, progress: &Progress) -> Result<Network> {
        progress.check()?;
        let outline = |index| Outline::new(&self.clues(index), self.found[index].crowding);
        self.outlines = (0..self.profiles.len()).into_par_iter().map(outline).collect();
        let density = Density::new(&self.period, self.dates.iter().flatten().copied());
        let mut dated = self.dated_passages();
        fastrand::Rng::with_seed(seed).shuffle(&mut dated);
        dated.truncate(MOST_EXAMPLES);
        progress.stage("Learning what likeness means", 0)?;
        let example = |comparer: &mut Comparer, &own: &usize| {
            let day = |other: u32| self.dates[other as usize].filter(|date| date.0 == date.1).map(|date| date.0);
            let others: Vec<u32> =
                self.found[own].others.iter().copied().filter(|&other| day(other).is_some()).collect();
            let example = links::Example::new(
                self.dates[own]?,
                others.iter().filter_map(|&other| day(other)),
                &self.period.cells,
                &density,
            );
            (!others.is_empty()).then(|| (self.compare(comparer, own, &others).inputs, example))
        };
        let examples: Vec<_> = dated.par_iter().map_init(Comparer::default, example).flatten().collect();
        let schedule = Schedule { epochs: 4, rate: 0.01, anchoring: 5.0, seed };
        let network = start.trained(&examples, links::BANDS, schedule, progress, links::Example::gradient)?;

        progress.stage("Weighing similar articles", self.found.len())?;
        let linker = Linker::new(&network, &self.period, &density);
        let found = std::mem::take(&mut self.found);
        let link = |comparer: &mut Comparer, (own, found): (usize, Found)| {
            progress.advance(1)?;
            let mut links = linker.links(&found.others, &self.compare(comparer, own, &found.others));
            links.retain(|link| link.is_informative() || self.dates[link.other()].is_some());
            Ok(links[..].into())
        };
        self.links =
            found.into_par_iter().enumerate().map_init(Comparer::default, link).collect::<Result<_>>().map(Bulk)?;
        for document in self.owners.chunk_by(|a, b| a == b).map(|run| run[0]).filter(|&it| self.dates[it].is_none()) {
            let passages: Vec<_> = self.passages_of(document).map(|passage| &self.links[passage][..]).collect();
            self.links[document] = merged_links(passages.into_iter()).into();
        }
        Ok(network)
    }
}
