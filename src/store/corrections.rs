//! Corrected texts. Every wording that one replaced is kept.

use super::columns::Named;
use super::packed_text::Unpacked;
use super::{Article, Store, now, pack_text};
use crate::domain::{ArticleId, Result};
use crate::text::{Analysis, Vocabulary};

/// The correction in force.
#[derive(Debug, Clone, PartialEq)]
pub struct Correction {
    pub who: String,
    pub made_at: String,
    /// The text as it was imported.
    pub original: String,
}

impl Article {
    pub fn original_text(&self) -> &str {
        self.correction.as_ref().map_or(&self.text, |correction| &correction.original)
    }
}

impl Store {
    pub(super) fn correction(&self, id: ArticleId) -> Result<Option<Correction>> {
        let sql = "SELECT who, made_at, (SELECT replaced FROM correction WHERE article_id = ?1 ORDER BY id LIMIT 1)
            FROM correction WHERE id = (SELECT max(id) FROM correction WHERE article_id = ?1) AND NOT restores_original";
        self.row(sql, [id], |row| {
            Ok(Correction { who: row.get(0)?, made_at: row.get(1)?, original: row.get::<_, Unpacked>(2)?.0 })
        })
    }

    /// The digest stays that of the imported record, so that its file is still known as a duplicate.
    /// The same transaction must index the article anew.
    pub fn replace_text(
        &self,
        article: &Article,
        text: &str,
        analysis: &Analysis,
        vocabulary: &mut Vocabulary,
    ) -> Result<()> {
        let id = article.row.id;
        self.execute(
            "INSERT INTO correction SELECT NULL, article_id, ?, ?, ?, text_bytes, text FROM article_text WHERE article_id = ?",
            (whoami::username().unwrap_or_default(), now(), text == article.original_text(), id),
        )?;
        let sql = "UPDATE article_text SET text_bytes = ?, text = ? WHERE article_id = ?";
        self.execute(sql, (text.len(), pack_text(text), id))?;
        self.execute("UPDATE article SET language = ? WHERE id = ?", (Named(analysis.language), id))?;
        self.add_analysis(id, &article.row.title, text, analysis, vocabulary)
    }
}
