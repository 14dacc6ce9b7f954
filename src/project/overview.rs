//! How far a project has come, at a glance.

use super::{Counts, Project, Run, RunKind, StepState};
use crate::domain::{CoverageGap, Result, Settings};

#[derive(Debug, Clone, PartialEq)]
pub struct StepOverview {
    pub state: StepState,
    /// The current one.
    pub run: Option<Run>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Overview {
    pub counts: Counts,
    /// The revisions of the articles and the labels that were counted.
    counted: (i64, i64),
    pub topics: StepOverview,
    pub events: StepOverview,
    pub estimates: StepOverview,
    /// A sentence on each corpus that the dated articles miss, by the current estimates.
    pub gaps: Vec<String>,
    pub evaluations: usize,
    /// Those of the last run.
    pub saved_settings: Settings,
    /// How many articles have a verdict.
    pub reviewed: usize,
    pub has_imported_estimates: bool,
    pub can_undo: bool,
    pub can_redo: bool,
}

impl Project {
    /// A step is stale if running it with `settings` would change its results.
    pub fn overview(&self, settings: &Settings) -> Result<Overview> {
        self.overview_after(None, settings)
    }

    /// Counting reads every article, so the counts of `earlier` are kept while they hold.
    pub fn overview_after(&self, earlier: Option<&Overview>, settings: &Settings) -> Result<Overview> {
        self.store.read(|| {
            let counted = self.revisions().map(|it| (it.articles, it.labels))?;
            let kept = earlier.filter(|earlier| earlier.counted == counted);
            Ok(Overview {
                counts: kept.map_or_else(|| self.counts(None), |earlier| Ok(earlier.counts))?,
                counted,
                gaps: self.coverage_gaps()?,
                evaluations: self.runs(RunKind::Evaluation)?.len(),
                topics: self.step_overview(RunKind::Topics, settings)?,
                events: self.step_overview(RunKind::Events, settings)?,
                estimates: self.step_overview(RunKind::Estimates, settings)?,
                saved_settings: self.settings()?,
                reviewed: self.store.verdict_count(None)?,
                has_imported_estimates: self.store.has_imported_estimates()?,
                can_undo: self.store.action_to_undo()?.is_some(),
                can_redo: self.store.action_to_redo()?.is_some(),
            })
        })
    }

    pub fn coverage_gaps(&self) -> Result<Vec<String>> {
        let (gaps, corpora) =
            (self.current_run(RunKind::Estimates)?.map_or(Vec::new(), |run| run.summary.gaps), self.corpora()?);
        let in_words =
            |gap: &CoverageGap| Some(gap.in_words(&corpora.iter().find(|corpus| corpus.id == gap.corpus)?.name));
        Ok(gaps.iter().filter_map(in_words).collect())
    }

    pub fn step_overview(&self, kind: RunKind, settings: &Settings) -> Result<StepOverview> {
        Ok(StepOverview { state: self.step_state(kind, settings)?, run: self.current_run(kind)? })
    }
}
