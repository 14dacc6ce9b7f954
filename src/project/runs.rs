//! Which results are current, and whether they still hold.

use super::{Project, Run, RunId, RunKind};
use crate::dating::combined;
use crate::domain::{Error, Method, Result, Settings};
use crate::store::Revision;
use crate::text::ANALYSER_VERSION;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StepState {
    Missing,
    /// The articles, labels, dates or settings have changed since it ran.
    Stale,
    Done,
}

/// The state of a project's inputs at one moment.
#[derive(Debug, Clone, Copy)]
pub(super) struct Revisions {
    pub articles: i64,
    pub labels: i64,
    pub dates: i64,
}

impl Revisions {
    /// Names all that a step's results depend on, so equal fingerprints mean equal results.
    pub fn fingerprint(&self, kind: RunKind, settings: &Settings) -> String {
        let Self { articles, labels, dates } = self;
        let Settings {
            seed,
            terms,
            topic_count,
            em_iterations,
            threshold,
            lambda,
            window_days,
            voters,
            method,
            tolerance_days,
            ignored_evidence,
        } = settings;
        let articles = format!("{articles}, analyser {ANALYSER_VERSION}");
        let topics = format!(
            "articles {articles}, labels {labels}, {terms:?}, topics {topic_count:?}, iterations {em_iterations}, seed {seed}"
        );
        let events = format!("{topics}, dates {dates}, threshold {threshold}, lambda {lambda}, window {window_days}");
        let dating = format!("articles {articles}, dates {dates}, tolerance {tolerance_days:?}");
        match (kind, method) {
            (RunKind::Topics, _) => topics,
            (RunKind::Events, _) => events,
            (RunKind::Estimates, Method::Paper) => {
                format!("paper, {events}, voters {voters}, tolerance {tolerance_days:?}")
            }
            (RunKind::Estimates, Method::Nearest) => format!("nearest, {dating}, {terms:?}"),
            _ => format!("combined {}, {dating}, seed {seed}, without {ignored_evidence:?}", combined::VERSION),
        }
    }
}

impl Project {
    /// The latest first.
    pub fn runs(&self, kind: RunKind) -> Result<Vec<Run>> {
        self.store.runs(kind)
    }

    pub fn current_run(&self, kind: RunKind) -> Result<Option<Run>> {
        self.store.current_run(kind)
    }

    /// Whether running a step with these settings would change anything.
    pub fn step_state(&self, kind: RunKind, settings: &Settings) -> Result<StepState> {
        self.store.read(|| {
            Ok(match self.store.current_run(kind)? {
                None => StepState::Missing,
                Some(run) if run.fingerprint == self.revisions()?.fingerprint(kind, settings) => StepState::Done,
                Some(_) => StepState::Stale,
            })
        })
    }

    /// Goes back to an earlier topic model, with its settings and the events that were found in it.
    pub fn select_topic_model(&self, id: RunId) -> Result<()> {
        self.store.write(|| {
            let model = self.runs(RunKind::Topics)?.into_iter().find(|run| run.id == id);
            let Settings { seed, terms, topic_count, em_iterations, .. } =
                model.ok_or_else(|| Error::invalid("That model has been deleted; choose another."))?.settings;
            self.store.make_current(RunKind::Topics, Some(id))?;
            let events = self.runs(RunKind::Events)?.into_iter().find(|run| run.parent == Some(id));
            self.store.make_current(RunKind::Events, events.map(|run| run.id))?;
            self.save_settings(&Settings { seed, terms, topic_count, em_iterations, ..self.settings()? })
        })
    }

    /// Deletes a run and those built on it. Articles and decisions are untouched.
    pub fn delete_run(&self, id: RunId) -> Result<()> {
        self.store.write(|| self.store.delete_run(id))
    }

    pub(super) fn revisions(&self) -> Result<Revisions> {
        let revision = |name| self.store.revision(name);
        Ok(Revisions {
            articles: revision(Revision::Articles)?,
            labels: revision(Revision::Labels)?,
            dates: revision(Revision::Dates)?,
        })
    }
}
