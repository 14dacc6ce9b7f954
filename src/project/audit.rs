//! Recorded dates that the text contradicts.

use super::pipeline::Pipeline;
use super::{ArticleRow, Project, Run, RunKind, RunSummary};
use crate::dating::combined::{self, Doubted};
use crate::dating::tolerance_days;
use crate::domain::{Estimate, Progress, Result, Settings};

#[derive(Debug, Clone, PartialEq)]
pub struct Suspect {
    pub row: ArticleRow,
    /// As if the article had no date.
    pub estimate: Estimate,
    /// The probability that the recorded date is wrong, if 1 in 50 are.
    pub doubt: f32,
}

impl Project {
    /// Judges every recorded date without it. No date or estimate changes.
    pub fn audit(&self, settings: &Settings, progress: &Progress) -> Result<Run> {
        let pipeline = Pipeline::load(self, settings, progress)?;
        if let Some(run) = pipeline.fresh_run(RunKind::Audit)? {
            return Ok(run);
        }
        let documents = &pipeline.collection.documents;
        let (mut suspects, model) = combined::audit(documents, settings, progress)?;
        let pieces = pipeline.pieces(model)?;
        pipeline.word_reasons(suspects.iter_mut().map(|suspect| &mut suspect.dated))?;
        let summary = RunSummary {
            model_version: combined::VERSION,
            articles: documents.iter().filter(|document| document.date.is_some()).count(),
            found: suspects.len(),
            tolerance_days: tolerance_days(documents, settings),
            ..RunSummary::default()
        };
        pipeline.save(RunKind::Audit, None, summary, |run| {
            for Doubted { dated, doubt } in &suspects {
                let article = pipeline.collection.ids[dated.document];
                self.store.add_estimate(run, article, &dated.estimate, &dated.basis)?;
                self.store.add_suspect(run, article, *doubt)?;
            }
            self.store.add_model(run, &pieces, progress)
        })
    }

    /// Those of the latest audit, the most suspect first.
    pub fn suspects(&self) -> Result<Vec<Suspect>> {
        self.of_current_run(RunKind::Audit, |run| {
            let suspect = |(id, doubt)| {
                let found = self.store.article_row(id)?.zip(self.store.estimate(run, id)?);
                Ok(found.map(|(row, estimate)| Suspect { row, estimate, doubt }))
            };
            self.store.suspects(run)?.into_iter().map(suspect).filter_map(Result::transpose).collect()
        })
    }
}
