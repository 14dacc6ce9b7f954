//! Estimates, and the recorded dates that an audit doubts.

use rusqlite::Row;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::columns::{Json, Named, json, named};
use super::{RunId, Store};
use crate::domain::{ArticleId, DateSpan, Day, Estimate, Precision, Result};

/// Reads the columns of `estimate` and `grounds` from `day` to `latest_allowed`, which an outer join may have left null.
pub(super) fn read(row: &Row, index: usize) -> rusqlite::Result<Option<Estimate>> {
    let Some(day) = row.get(index)? else { return Ok(None) };
    Ok(Some(Estimate {
        day,
        confidence: row.get(index + 1)?,
        range: row.get::<_, Option<Day>>(index + 2)?.zip(row.get(index + 3)?),
        precision: named(row, index + 4)?.unwrap_or(Precision::Day),
        caution: named(row, index + 5)?,
        alternatives: json(row, index + 6)?,
        limits: DateSpan::between(row.get(index + 8)?, row.get(index + 9)?),
        reason: row.get(index + 7)?,
    }))
}

impl Store {
    pub fn add_estimate(
        &self,
        run: RunId,
        article: ArticleId,
        estimate: &Estimate,
        basis: &impl Serialize,
    ) -> Result<()> {
        let (earliest, latest) = estimate.range.unzip();
        let (precision, caution) = (Named(estimate.precision), estimate.caution.map(Named));
        let answer = (run, article, estimate.day, estimate.confidence, earliest, latest, precision, caution);
        self.execute("INSERT INTO estimate VALUES (?, ?, ?, ?, ?, ?, ?, ?)", answer)?;
        let (first, last) = estimate.limits.map_or((None, None), |limits| (limits.first, limits.last));
        let grounds =
            (run, article, Json(&estimate.alternatives), &estimate.reason, postcard::to_stdvec(basis)?, first, last);
        self.execute("INSERT INTO grounds VALUES (?, ?, ?, ?, ?, ?, ?)", grounds)
    }

    pub fn estimate(&self, run: RunId, article: ArticleId) -> Result<Option<Estimate>> {
        let sql = "SELECT day, confidence, earliest, latest, precision, caution, alternatives, reason,
                earliest_allowed, latest_allowed
            FROM estimate JOIN grounds USING (run_id, article_id) WHERE run_id = ? AND article_id = ?";
        Ok(self.row(sql, [run, article], |row| read(row, 0))?.flatten())
    }

    pub fn basis<Basis: DeserializeOwned>(&self, run: RunId, article: ArticleId) -> Result<Option<Basis>> {
        let bytes: Option<Vec<u8>> =
            self.value("SELECT basis FROM grounds WHERE run_id = ? AND article_id = ?", [run, article])?;
        Ok(bytes.map(|bytes| postcard::from_bytes(&bytes)).transpose()?)
    }

    pub fn add_suspect(&self, run: RunId, article: ArticleId, doubt: f32) -> Result<()> {
        self.execute("INSERT INTO suspect VALUES (?, ?, ?)", (run, article, doubt))
    }

    /// The most suspect first.
    pub fn suspects(&self, run: RunId) -> Result<Vec<(ArticleId, f32)>> {
        self.rows(
            "SELECT article_id, doubt FROM suspect WHERE run_id = ? ORDER BY doubt DESC, article_id",
            [run],
            |row| row.try_into(),
        )
    }
}
