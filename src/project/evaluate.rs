//! Evaluations: running, keeping, comparing and exporting them. They change no estimate, decision or setting.

mod export;

use super::{Project, Run, RunId, RunKind, RunSummary};
use crate::domain::{Error, Progress, Result, Settings};
use crate::evaluation::report::{self, Report};
use crate::evaluation::{self, Material, Outcome, Plan};
pub use crate::formats::evaluation_report::ReportFormat;

#[derive(Debug, Clone, PartialEq)]
pub struct Evaluation {
    pub run: Run,
    pub outcome: Outcome,
    /// The articles, labels or dates have changed since, so repeating it may give other figures.
    pub is_stale: bool,
}

/// One evaluation, or several side by side, ready to show.
#[derive(Debug, Clone, PartialEq)]
pub struct Findings {
    pub title: String,
    pub report: Report,
    pub evaluations: Vec<Evaluation>,
}

impl Findings {
    /// The evaluation, unless this is a comparison.
    pub fn single(&self) -> Option<&Evaluation> {
        self.evaluations.first().filter(|_| self.evaluations.len() == 1)
    }
}

/// "Run 3: Learning curve".
pub fn run_title(run: &Run) -> String {
    format!("Run {}: {}", run.id, run.name.as_deref().unwrap_or_default())
}

impl Project {
    /// Carries out a plan and keeps its outcome under the name of its experiment.
    pub fn evaluate(&self, plan: &Plan, progress: &Progress) -> Result<RunId> {
        plan.check()?;
        self.renew_features(progress)?;
        let store = &self.store;
        let (inputs, mut collection, origins) = store.read(|| {
            Ok((self.evaluation_inputs()?, store.collection(progress)?, store.sources_and_corpus_bounds()?))
        })?;
        let (sources, corpus_bounds): (Vec<_>, Vec<_>) = origins.into_iter().unzip();
        // The limits that a person gave an article on the way to dating it would give its date away.
        for (document, bounds) in collection.documents.iter_mut().zip(corpus_bounds).filter(|(it, _)| it.date.is_some())
        {
            document.bounds = bounds;
        }
        let material = Material { ids: &collection.ids, documents: &collection.documents, sources: &sources };
        let outcome = evaluation::evaluate(material, plan, progress)?;
        let summary = RunSummary {
            articles: outcome.candidates,
            found: outcome.results.len(),
            tolerance_days: outcome.tolerance_days,
            ..RunSummary::default()
        };
        progress.check()?;
        store.write(|| {
            let run = store.add_run(RunKind::Evaluation, None, &plan.settings, &inputs, summary)?.id;
            store.add_evaluation(run, &outcome)?;
            store.rename_run(run, Some(&plan.experiment.title())).map(|()| run)
        })
    }

    /// Runs a kept evaluation's plan again, as a new run.
    pub fn repeat_evaluation(&self, id: RunId, progress: &Progress) -> Result<RunId> {
        let Evaluation { run, outcome, .. } = self.evaluation(id)?;
        let repeated = self.evaluate(&outcome.plan, progress)?;
        self.store.rename_run(repeated, run.name.as_deref()).map(|()| repeated)
    }

    pub fn evaluation(&self, id: RunId) -> Result<Evaluation> {
        self.store.read(|| {
            let (run, outcome) = (self.evaluation_run(id)?, self.store.evaluation(id)?.ok_or_else(|| missing(id))?);
            Ok(Evaluation { is_stale: run.fingerprint != self.evaluation_inputs()?, run, outcome })
        })
    }

    pub fn findings(&self, ids: &[RunId]) -> Result<Findings> {
        let evaluations: Vec<Evaluation> = ids.iter().map(|&id| self.evaluation(id)).collect::<Result<_>>()?;
        let (title, report) = match &evaluations[..] {
            [only] => (run_title(&only.run), Report::of(&only.outcome)),
            several => {
                let named: Vec<_> = several.iter().map(|it| (it.run.id, run_title(&it.run), &it.outcome)).collect();
                ("Runs compared".into(), report::comparison(&named))
            }
        };
        Ok(Findings { title, report, evaluations })
    }

    /// An empty name gives back that of its experiment.
    pub fn rename_evaluation(&self, id: RunId, name: &str) -> Result<()> {
        let usual = self.evaluation(id)?.outcome.plan.experiment.title();
        self.store.rename_run(id, Some(if name.trim().is_empty() { &usual } else { name.trim() }))
    }

    /// Refuses the number of any other kind of run.
    pub fn delete_evaluation(&self, id: RunId) -> Result<()> {
        self.evaluation_run(id).and_then(|run| self.delete_run(run.id))
    }

    /// Makes the best setting of a sweep the project's, for the next real run.
    pub fn adopt_best_setting(&self, id: RunId) -> Result<()> {
        let adopted = self.evaluation(id)?.outcome.adopted(&self.settings()?);
        self.save_settings(&adopted.ok_or_else(|| {
            Error::invalid("That run varied no setting, so there is none to adopt; sweep a parameter first.")
        })?)
    }

    fn evaluation_run(&self, id: RunId) -> Result<Run> {
        self.runs(RunKind::Evaluation)?.into_iter().find(|run| run.id == id).ok_or_else(|| missing(id))
    }

    /// Changes with the articles, their labels and their dates, all of which events depend on.
    fn evaluation_inputs(&self) -> Result<String> {
        Ok(self.revisions()?.fingerprint(RunKind::Events, &Settings::default()))
    }
}

fn missing(id: RunId) -> Error {
    Error::invalid(format!("There is no evaluation with the number {id}; choose one from the list."))
}
