//! Removing what an import brought, without losing what a person or another import has added to it.

use serde::{Deserialize, Serialize};

use super::columns::Json;
use super::{ImportId, Revision, Store};
use crate::domain::{ArticleId, Result};

/// Among the rows of `article`, the first later import that held one too.
const HEIR: &str = "(SELECT min(import_id) FROM import_repeat WHERE article_id = article.id)";
const IS_WORKED_ON: &str = "(EXISTS (SELECT 1 FROM decision WHERE article_id = article.id)
    OR EXISTS (SELECT 1 FROM correction WHERE article_id = article.id))";
const LISTED: &str = "IN (SELECT value FROM json_each(?1))";

/// What becomes of the articles of an import that is taken back.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct TakeBack {
    pub removed: usize,
    /// They stay, since they have decisions or corrections, even undone ones.
    pub worked_on: usize,
    /// They stay, and pass to a later import that held them too.
    pub inherited: usize,
}

impl Store {
    pub fn articles_of_import(&self, import: ImportId) -> Result<Vec<ArticleId>> {
        self.rows("SELECT id FROM article WHERE import_id = ? ORDER BY id", [import], |row| row.get(0))
    }

    pub fn foresee_take_back(&self, import: ImportId) -> Result<TakeBack> {
        let sql = format!(
            "SELECT count(*), count({HEIR}), count(*) FILTER (WHERE {HEIR} IS NULL AND {IS_WORKED_ON})
            FROM article WHERE import_id = ?"
        );
        let counts = self.row(&sql, [import], |row| <(usize, usize, usize)>::try_from(row))?;
        let (all, inherited, worked_on) = counts.unwrap_or_default();
        Ok(TakeBack { removed: all - inherited - worked_on, worked_on, inherited })
    }

    /// Takes back some of an import's articles, and adds their fates to `outcome`.
    pub fn take_back_articles(&self, ids: &[ArticleId], outcome: &mut TakeBack) -> Result<()> {
        let sql = format!("SELECT id, {HEIR}, {IS_WORKED_ON} FROM article WHERE id {LISTED}");
        let mut removed = Vec::new();
        for fate in self.rows(&sql, [Json(ids)], |row| <(ArticleId, Option<ImportId>, bool)>::try_from(row))? {
            match fate {
                (id, Some(heir), _) => {
                    let sql = "UPDATE article SET (import_id, corpus_id) = (SELECT id, corpus_id FROM import WHERE id = ?2) WHERE id = ?1";
                    self.execute(sql, [id, heir])?;
                    self.execute("DELETE FROM import_repeat WHERE article_id = ? AND import_id = ?", [id, heir])?;
                    outcome.inherited += 1;
                }
                (_, None, true) => outcome.worked_on += 1,
                (id, None, false) => removed.push(id),
            }
        }
        outcome.removed += removed.len();
        self.delete_articles(&removed)?;
        self.raise(Revision::Articles)?;
        self.raise(Revision::Dates)
    }

    fn delete_articles(&self, ids: &[ArticleId]) -> Result<()> {
        self.unindex_articles(ids)?;
        for table in ["member", "estimate", "grounds", "suspect"] {
            let sql = format!("DELETE FROM {table} WHERE run_id IN (SELECT id FROM run) AND article_id {LISTED}");
            self.execute(&sql, [Json(ids)])?;
        }
        for (table, key) in [
            ("article_text", "article_id"),
            ("place", "article_id"),
            ("article_features", "article_id"),
            ("article", "id"),
        ] {
            self.execute(&format!("DELETE FROM {table} WHERE {key} {LISTED}"), [Json(ids)])?;
        }
        Ok(())
    }

    /// Its corpus goes too, if that is empty, and neither has bounds nor serves another import.
    pub fn mark_taken_back(&self, import: ImportId, outcome: TakeBack) -> Result<()> {
        self.execute("DELETE FROM import_repeat WHERE import_id = ?", [import])?;
        self.execute("UPDATE import SET taken_back = ? WHERE id = ?", (Json(outcome), import))?;
        self.execute(
            "DELETE FROM corpus WHERE id = (SELECT corpus_id FROM import WHERE id = ?)
                AND not_before IS NULL AND not_after IS NULL
                AND NOT EXISTS (SELECT 1 FROM article WHERE corpus_id = corpus.id)
                AND NOT EXISTS (SELECT 1 FROM import WHERE corpus_id = corpus.id AND taken_back IS NULL)",
            [import],
        )
    }

    /// Removes the report of an import that has been taken back, unless some of its articles stayed.
    pub fn forget_import(&self, import: ImportId) -> Result<()> {
        let sql = "DELETE FROM import WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM article WHERE import_id = ?1)";
        self.execute(sql, [import])
    }
}
