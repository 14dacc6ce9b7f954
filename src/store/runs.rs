//! Runs, and the models that they fit.

use serde::{Deserialize, Serialize};

use super::columns::{Json, Named, json};
use super::{Store, now};
use crate::domain::{ArticleId, CoverageGap, Error, Progress, Result, Settings};

pub type RunId = i64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RunKind {
    Topics,
    Events,
    Estimates,
    Audit,
    Evaluation,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunSummary {
    /// How many articles it read or, for estimates, were to be dated.
    pub articles: usize,
    /// How many topics, events, estimates or suspects it found.
    pub found: usize,
    pub log_likelihoods: Vec<f64>,
    pub tolerance_days: u32,
    /// How many of the estimates should be right, by their own confidences.
    pub expected_hits: Option<f64>,
    pub coverage: Option<Coverage>,
    /// Of the combined method, if the run has a model; else 0.
    pub model_version: u32,
    pub gaps: Vec<CoverageGap>,
}

/// The articles that a run with a stored model has seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    /// Of the articles, when it last looked.
    pub revision: i64,
    pub last_article: ArticleId,
    pub fitted: usize,
    /// How many came after the model was fitted.
    pub added: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Run {
    pub id: RunId,
    pub kind: RunKind,
    pub parent: Option<RunId>,
    pub name: Option<String>,
    pub made_at: String,
    pub settings: Settings,
    /// What it read, and the settings that bear on it.
    pub fingerprint: String,
    pub summary: RunSummary,
    pub is_current: bool,
}

impl Store {
    /// The latest first.
    pub fn runs(&self, kind: RunKind) -> Result<Vec<Run>> {
        let sql = "SELECT id, parent_id, name, made_at, settings, fingerprint, summary, is_current FROM run WHERE kind = ? ORDER BY id DESC";
        self.rows(sql, [Named(kind)], |row| {
            Ok(Run {
                id: row.get(0)?,
                kind,
                parent: row.get(1)?,
                name: row.get(2)?,
                made_at: row.get(3)?,
                settings: json(row, 4)?,
                fingerprint: row.get(5)?,
                summary: json(row, 6)?,
                is_current: row.get(7)?,
            })
        })
    }

    pub fn current_run(&self, kind: RunKind) -> Result<Option<Run>> {
        Ok(self.runs(kind)?.into_iter().find(|run| run.is_current))
    }

    pub fn current_run_id(&self, kind: RunKind) -> Result<Option<RunId>> {
        self.value("SELECT id FROM run WHERE kind = ? AND is_current", [Named(kind)])
    }

    /// Adds a run and makes it current. Its results belong in the same transaction.
    pub fn add_run(
        &self,
        kind: RunKind,
        parent: Option<RunId>,
        settings: &Settings,
        fingerprint: &str,
        summary: RunSummary,
    ) -> Result<Run> {
        let made_at = now();
        self.execute(
            "INSERT INTO run VALUES (NULL, ?, ?, NULL, ?, ?, ?, ?, 0)",
            (Named(kind), parent, &made_at, Json(settings), fingerprint, Json(&summary)),
        )?;
        let id = self.connection.last_insert_rowid();
        self.make_current(kind, Some(id))?;
        Ok(Run {
            id,
            kind,
            parent,
            name: None,
            made_at,
            settings: settings.clone(),
            fingerprint: fingerprint.into(),
            summary,
            is_current: true,
        })
    }

    pub fn make_current(&self, kind: RunKind, run: Option<RunId>) -> Result<()> {
        self.execute("UPDATE run SET is_current = 0 WHERE kind = ?", [Named(kind)])?;
        self.execute("UPDATE run SET is_current = 1 WHERE kind = ? AND id = ?", (Named(kind), run))
    }

    pub fn update_run(&self, run: &Run) -> Result<()> {
        let sql = "UPDATE run SET fingerprint = ?, summary = ? WHERE id = ?";
        self.execute(sql, (&run.fingerprint, Json(&run.summary), run.id))
    }

    pub fn rename_run(&self, run: RunId, name: Option<&str>) -> Result<()> {
        self.execute("UPDATE run SET name = ? WHERE id = ?", (name, run))
    }

    /// Deletes a run with its results, and the runs that were built on it.
    pub fn delete_run(&self, run: RunId) -> Result<()> {
        self.execute("DELETE FROM run WHERE id = ?", [run])
    }

    pub fn add_model(&self, run: RunId, pieces: &[Vec<u8>], progress: &Progress) -> Result<()> {
        self.index_terms()?;
        pieces.iter().enumerate().try_for_each(|(number, bytes)| {
            progress.check()?;
            self.execute("INSERT INTO model VALUES (?, ?, ?)", (run, number, bytes))
        })
    }

    pub fn model_pieces(&self, run: RunId, numbers: &[usize]) -> Result<Vec<Vec<u8>>> {
        let missing =
            || Error::invalid("The stored model has been replaced meanwhile, or is damaged; date the articles again.");
        let sql = "SELECT bytes FROM model WHERE run_id = ? AND piece = ?";
        self.read(|| numbers.iter().map(|number| self.value(sql, (run, number))?.ok_or_else(missing)).collect())
    }
}
