//! Topics, events and estimates: each step reads one state of the project, computes without
//! holding the file, and saves its run in one transaction.

use std::cell::OnceCell;

use rayon::prelude::*;
use serde::Serialize;

use super::reasons::Wording;
use super::runs::Revisions;
use super::{EventSummary, Project, Run, RunId, RunKind, RunSummary, TopicSummary};
use crate::dating::combined::{self, Basis, Fitted, Outcome, Weights};
use crate::dating::{self, Dated, paper};
use crate::domain::{Error, Method, Progress, Result, Settings};
use crate::events::{self, Event};
use crate::store::{Collection, Coverage};
use crate::text::Vectors;
use crate::topics;

const EVENT_WORDS: usize = 8;

impl Project {
    /// Trains a new topic model.
    pub fn train(&self, settings: &Settings, progress: &Progress) -> Result<Run> {
        Ok(Pipeline::load(self, settings, progress)?.train()?.0)
    }

    /// Finds events, after training topics if those are missing or stale.
    pub fn cluster(&self, settings: &Settings, progress: &Progress) -> Result<Run> {
        let pipeline = Pipeline::load(self, settings, progress)?;
        let (topic_run, topics) = pipeline.topics()?;
        Ok(pipeline.cluster(topic_run, &topics)?.0)
    }

    /// Dates the undated articles, after any step that the method needs and is missing or stale.
    pub fn estimate(&self, settings: &Settings, progress: &Progress) -> Result<Run> {
        match self.date_additions(settings, progress)? {
            Some(run) => Ok(run),
            None => Pipeline::load(self, settings, progress)?.estimate(),
        }
    }

    /// The same, even where the estimates are up to date or a stored model would do.
    pub fn estimate_afresh(&self, settings: &Settings, progress: &Progress) -> Result<Run> {
        Pipeline::load(self, settings, progress)?.fit_estimates()
    }

    /// Brings estimates, topics and events up to date, whatever the method needs. A few additions
    /// to a large project are only dated, and the rest is left to the next call.
    pub fn run_every_step(&self, settings: &Settings, progress: &Progress) -> Result<Run> {
        if let Some(run) = self.date_additions(settings, progress)? {
            return Ok(run);
        }
        let pipeline = Pipeline::load(self, settings, progress)?;
        let run = pipeline.estimate()?;
        let (topic_run, topics) = pipeline.topics()?;
        pipeline.events(topic_run, &topics)?;
        Ok(run)
    }
}

pub(super) struct Pipeline<'a> {
    pub project: &'a Project,
    pub settings: &'a Settings,
    pub progress: &'a Progress,
    pub collection: Collection,
    revisions: Revisions,
    vectors: OnceCell<Vectors>,
}

impl<'a> Pipeline<'a> {
    pub fn load(project: &'a Project, settings: &'a Settings, progress: &'a Progress) -> Result<Self> {
        settings.check()?;
        project.renew_features(progress)?;
        let (revisions, collection) = project.store.read(|| {
            let mut collection = project.store.collection(progress)?;
            if project.accepted_estimates_teach()? {
                project.store.add_accepted_dates(&mut collection)?;
            }
            Ok((project.revisions()?, collection))
        })?;
        if collection.ids.is_empty() {
            return Err(Error::invalid("The project has no articles yet; import some first."));
        }
        Ok(Self { project, settings, progress, collection, revisions, vectors: OnceCell::new() })
    }

    fn vectors(&self) -> Result<&Vectors> {
        if let Some(vectors) = self.vectors.get() {
            return Ok(vectors);
        }
        let vectors = Vectors::ltc(&self.collection.documents, self.settings.terms, self.progress)?;
        Ok(self.vectors.get_or_init(|| vectors))
    }

    /// The current run of a kind, if it is what running the step again would give.
    pub fn fresh_run(&self, kind: RunKind) -> Result<Option<Run>> {
        Ok(self
            .project
            .current_run(kind)?
            .filter(|run| run.fingerprint == self.revisions.fingerprint(kind, self.settings)))
    }

    pub fn save(
        &self,
        kind: RunKind,
        parent: Option<RunId>,
        summary: RunSummary,
        results: impl FnOnce(RunId) -> Result<()>,
    ) -> Result<Run> {
        let store = &self.project.store;
        self.progress.stage("Saving", summary.articles)?;
        store.write_unless_cancelled(self.progress, || {
            // Nothing reads superseded estimates, and their models are large.
            if matches!(kind, RunKind::Estimates | RunKind::Audit) {
                store.runs(kind)?.iter().try_for_each(|run| store.delete_run(run.id))?;
            }
            let run = store.add_run(
                kind,
                parent,
                self.settings,
                &self.revisions.fingerprint(kind, self.settings),
                summary,
            )?;
            results(run.id)?;
            if kind != RunKind::Audit {
                self.project.save_settings(self.settings)?;
            }
            Ok(run)
        })
    }

    fn save_members(&self, run: RunId, members: impl IntoIterator<Item = (usize, u32)>) -> Result<()> {
        members.into_iter().try_for_each(|(index, number)| {
            self.project.store.add_member(run, self.collection.ids[index], number)?;
            self.progress.advance(1)
        })
    }

    fn topics(&self) -> Result<(RunId, Vec<u32>)> {
        match self.fresh_run(RunKind::Topics)? {
            Some(run) => {
                Ok((run.id, self.project.store.members(run.id)?.into_iter().map(|(_, topic)| topic).collect()))
            }
            None => self.train().map(|(run, topics)| (run.id, topics)),
        }
    }

    fn train(&self) -> Result<(Run, Vec<u32>)> {
        let store = &self.project.store;
        let model = topics::train(&self.collection.documents, self.vectors()?, self.settings, self.progress)?;
        let mut sizes = vec![0; model.topics.len()];
        model.assignments.iter().for_each(|&topic| sizes[topic as usize] += 1);
        let found = sizes.iter().filter(|&&size| size > 0).count();
        let summary = RunSummary {
            articles: model.assignments.len(),
            found,
            log_likelihoods: model.log_likelihoods,
            ..RunSummary::default()
        };
        let run = self.save(RunKind::Topics, None, summary, |run| {
            // The current events belong to the topics that this run replaces.
            store.make_current(RunKind::Events, None)?;
            for ((number, topic), size) in (0..).zip(model.topics).zip(sizes).filter(|(_, size)| *size > 0) {
                let words = store.words(&topic.terms)?;
                let unlabelled_name = || {
                    if words.is_empty() {
                        format!("Topic {}", number + 1)
                    } else {
                        words[..words.len().min(3)].join(", ")
                    }
                };
                let (is_labelled, name) = (topic.label.is_some(), topic.label.unwrap_or_else(unlabelled_name));
                store.add_topic(run, &TopicSummary { number, name, is_labelled, size, words })?;
            }
            self.save_members(run, model.assignments.iter().copied().enumerate())
        })?;
        Ok((run, model.assignments))
    }

    fn events(&self, topic_run: RunId, topics: &[u32]) -> Result<Vec<Event>> {
        let Some(run) = self.fresh_run(RunKind::Events)? else { return Ok(self.cluster(topic_run, topics)?.1) };
        let member = |(id, event)| {
            let index = self.collection.index_of(id)?;
            Some((event, self.collection.documents[index].exact_day()?, index))
        };
        let mut members: Vec<_> = self.project.store.members(run.id)?.into_iter().filter_map(member).collect();
        members.sort_unstable();
        let event = |members: &[(u32, _, usize)]| Event {
            topic: topics[members[0].2],
            members: members.iter().map(|&(_, day, index)| (day, index)).collect(),
        };
        Ok(members.chunk_by(|a, b| a.0 == b.0).map(event).collect())
    }

    fn cluster(&self, topic_run: RunId, topics: &[u32]) -> Result<(Run, Vec<Event>)> {
        let (store, vectors) = (&self.project.store, self.vectors()?);
        let events = events::cluster(&self.collection.documents, vectors, topics, self.settings, self.progress)?;
        let terms: Vec<_> = events
            .par_iter()
            .map(|event| vectors.heaviest_terms(event.members.iter().map(|member| member.1), EVENT_WORDS))
            .collect();
        let mut members: Vec<_> = events
            .iter()
            .zip(0..)
            .flat_map(|(event, number)| event.members.iter().map(move |member| (member.1, number)))
            .collect();
        members.sort_unstable();
        let summary = RunSummary { articles: members.len(), found: events.len(), ..RunSummary::default() };
        let run = self.save(RunKind::Events, Some(topic_run), summary, |run| {
            for ((number, event), terms) in (0..).zip(&events).zip(terms) {
                let (first_day, last_day, size) = (event.first_day(), event.last_day(), event.members.len());
                store.add_event(
                    run,
                    &EventSummary {
                        number,
                        topic: event.topic,
                        first_day,
                        last_day,
                        size,
                        words: store.words(&terms)?,
                    },
                )?;
            }
            self.save_members(run, members)
        })?;
        Ok((run, events))
    }

    fn estimate(&self) -> Result<Run> {
        self.fresh_run(RunKind::Estimates)?.map_or_else(|| self.fit_estimates(), Ok)
    }

    fn fit_estimates(&self) -> Result<Run> {
        let documents = &self.collection.documents;
        if self.settings.method == Method::Combined {
            let Outcome { mut estimates, gaps, standings, model } =
                combined::estimate(documents, Weights::built_in(), self.settings, self.progress)?;
            let pieces = self.pieces(model)?;
            self.word_reasons(estimates.iter_mut())?;
            let summary = RunSummary { model_version: combined::VERSION, gaps, ..self.summary(&estimates) };
            return self.save_estimates(&estimates, summary, |run| {
                self.save_members(run, standings.into_iter().map(|(document, standing)| (document, standing as u32)))?;
                self.project.store.add_model(run, &pieces, self.progress)
            });
        }
        if documents.iter().all(|document| document.exact_day().is_none()) {
            return Err(Error::invalid(
                "This method needs articles dated to the day; import some, or use the combined method.",
            ));
        }
        let mut estimates = match self.settings.method {
            Method::Nearest => paper::nearest(documents, self.vectors()?, self.progress)?,
            _ => {
                let (topic_run, topics) = self.topics()?;
                let events = self.events(topic_run, &topics)?;
                paper::estimate(documents, self.vectors()?, &topics, &events, self.settings, self.progress)?
            }
        };
        // Stored voters name articles, since indices shift when an import is taken back.
        for voter in estimates.iter_mut().flat_map(|dated| &mut dated.basis) {
            voter.document = self.collection.ids[voter.document] as usize;
        }
        self.save_estimates(&estimates, self.summary(&estimates), |_| Ok(()))
    }

    pub fn word_reasons<'b>(&self, estimates: impl Iterator<Item = &'b mut Dated<Basis>>) -> Result<()> {
        let (mut wording, ids) = (Wording::new(self.project), &self.collection.ids);
        self.project.store.read(|| {
            for dated in estimates {
                self.progress.check()?;
                dated.estimate =
                    wording.worded(&dated.estimate, &std::mem::take(&mut dated.reasons), |index| ids[index]);
            }
            Ok(())
        })
    }

    /// A stored model names articles, as stored voters do.
    pub fn pieces(&self, model: Fitted) -> Result<Vec<Vec<u8>>> {
        model.into_pieces(|document| self.collection.ids[document] as usize, self.progress)
    }

    fn summary<Kept>(&self, estimates: &[Dated<Kept>]) -> RunSummary {
        RunSummary {
            articles: self.collection.documents.iter().filter(|document| document.needs_estimate()).count(),
            found: estimates.len(),
            tolerance_days: dating::tolerance_days(&self.collection.documents, self.settings),
            coverage: self.collection.ids.last().filter(|_| self.settings.method == Method::Combined).map(|&last| {
                Coverage {
                    revision: self.revisions.articles,
                    last_article: last,
                    fitted: self.collection.ids.len(),
                    added: 0,
                }
            }),
            expected_hits: estimates.iter().map(|dated| dated.estimate.confidence.map(f64::from)).sum(),
            ..RunSummary::default()
        }
    }

    fn save_estimates(
        &self,
        estimates: &[Dated<impl Serialize>],
        summary: RunSummary,
        more: impl FnOnce(RunId) -> Result<()>,
    ) -> Result<Run> {
        self.save(RunKind::Estimates, None, summary, |run| {
            for dated in estimates {
                self.project.store.add_estimate(
                    run,
                    self.collection.ids[dated.document],
                    &dated.estimate,
                    &dated.basis,
                )?;
                self.progress.advance(1)?;
            }
            more(run)
        })
    }
}
