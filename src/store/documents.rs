//! Articles as the methods receive them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Store;
use super::columns::span;
use crate::domain::{ArticleId, Bulk, DateSpan, Error, Progress, Result, Review};
use crate::text::{ANALYSER_VERSION, Analysis, Document, Features, TermId, analyse};

/// Fewer terms are searched in some milliseconds without an index.
const TERMS_WORTH_AN_INDEX: i64 = 200_000;

/// A project's articles in the order of their import.
#[derive(Debug, Default)]
pub struct Collection {
    /// Ascending, and parallel to `documents`.
    pub ids: Vec<ArticleId>,
    pub documents: Bulk<Document>,
}

impl Collection {
    pub fn index_of(&self, id: ArticleId) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }
}

impl Store {
    /// A document's date is the one that a person typed, or else what the recorded one means. It is never an
    /// accepted estimate, so evaluations can take it for the truth. No article's features may be stale.
    pub fn collection(&self, progress: &Progress) -> Result<Collection> {
        progress.stage("Reading the project", self.value("SELECT count(*) FROM article", [])?.unwrap_or(0))?;
        let mut collection = self.documents_between(ArticleId::MIN, ArticleId::MAX, progress)?;
        self.arrange(&mut collection).map(|()| collection)
    }

    pub fn document(&self, id: ArticleId) -> Result<Option<Document>> {
        Ok(self.documents_between(id, id, &Progress::default())?.documents.pop())
    }

    pub fn documents_after(&self, id: ArticleId) -> Result<Collection> {
        self.documents_between(id + 1, ArticleId::MAX, &Progress::default())
    }

    /// How many articles there are up to this one, and how many after it.
    pub fn count_around(&self, id: ArticleId) -> Result<(usize, usize)> {
        let all: usize = self.value("SELECT count(*) FROM article", [])?.unwrap_or(0);
        let after = self.value("SELECT count(*) FROM article WHERE id > ?", [id])?.unwrap_or(0);
        Ok((all - after, after))
    }

    fn documents_between(&self, first: ArticleId, last: ArticleId, progress: &Progress) -> Result<Collection> {
        let corpora: FxHashMap<_, _> = self.corpora()?.into_iter().map(|corpus| (corpus.id, corpus)).collect();
        let (readings, mut sources) = (self.date_readings()?, FxHashMap::<String, Arc<str>>::default());
        let mut statement = self.connection.prepare_cached(
            "SELECT id, corpus_id, article.first_day, article.last_day, article.precision, article.certainty,
                coalesce(label, topic), features, status IS 'typed',
                review.first_day, review.last_day, review.precision, review.certainty, not_before, not_after,
                version, import_id, source
            FROM article JOIN article_features ON article_features.article_id = id
            LEFT JOIN review ON review.article_id = id WHERE id BETWEEN ? AND ? ORDER BY id",
        )?;
        let (mut rows, mut collection) = (statement.query([first, last])?, Collection::default());
        while let Some(row) = rows.next()? {
            progress.advance(1)?;
            let corpus = corpora.get(&row.get(1)?);
            let features = match row.get(15)? {
                ANALYSER_VERSION => postcard::from_bytes(row.get_ref(7)?.as_blob().map_err(rusqlite::Error::from)?)?,
                _ if first == last => self.features_afresh(first)?,
                _ => return Err(Error::Busy),
            };
            let reading = readings.get(&row.get(16)?);
            let recorded = span(row, 2)?.and_then(|date| reading.map_or(Some(date), |reading| reading.meaning(date)));
            let source = row
                .get::<_, Option<String>>(17)?
                .map(|name| sources.entry(name).or_insert_with_key(|name| name.as_str().into()).clone());
            let own_bounds = DateSpan::between(row.get(13)?, row.get(14)?);
            let corpus_bounds = corpus.and_then(|corpus| corpus.bounds);
            collection.ids.push(row.get(0)?);
            collection.documents.push(Document {
                features: Arc::new(features),
                date: if row.get(8)? { span(row, 9)? } else { recorded },
                bounds: Review::limits_in_force(own_bounds, corpus_bounds),
                label: row.get(6)?,
                source,
                corpus: row.get(1)?,
                is_wanted: corpus.is_some_and(|corpus| !corpus.is_reference),
                place: None,
                ties: None,
            });
        }
        Ok(collection)
    }

    /// For an article whose stored features are of another version.
    fn features_afresh(&self, id: ArticleId) -> Result<Features> {
        let article = self.article(id)?;
        let analysis = analyse(&article.row.title, &article.text);
        Ok(Features::passing(&analysis, &self.term_numbers(&analysis)?))
    }

    /// Gives the documents their accepted estimates as dates.
    pub fn add_accepted_dates(&self, collection: &mut Collection) -> Result<()> {
        let sql =
            "SELECT article_id, first_day, last_day, precision, certainty FROM decided_date WHERE status = 'accepted'";
        self.rows(sql, [], |row| {
            if let Some(index) = collection.index_of(row.get(0)?) {
                collection.documents[index].date = span(row, 1)?;
            }
            Ok(())
        })?;
        Ok(())
    }

    /// Makes [`Self::term_numbers`] quick. Left until there is a model, since it would slow the first import.
    pub(super) fn index_terms(&self) -> Result<()> {
        if self.value::<i64>("SELECT id FROM term WHERE id > ?", [TERMS_WORTH_AN_INDEX])?.is_some() {
            self.execute("CREATE INDEX IF NOT EXISTS term_by_key ON term (key)", [])?;
        }
        Ok(())
    }

    /// The numbers that the project has given to a text's terms, by their keys.
    pub fn term_numbers(&self, analysis: &Analysis) -> Result<FxHashMap<u64, TermId>> {
        let keys: Vec<i64> = analysis.terms.iter().map(|term| term.key as i64).collect();
        let sql = "SELECT key, id FROM term WHERE key IN (SELECT value FROM json_each(?))";
        let rows = self.rows(sql, [super::Json(keys)], |row| Ok((row.get::<_, i64>(0)? as u64, row.get(1)?)))?;
        Ok(rows.into_iter().collect())
    }

    /// The word by which each term is shown.
    pub fn words(&self, terms: &[TermId]) -> Result<Vec<String>> {
        terms.iter().filter_map(|term| self.value("SELECT word FROM term WHERE id = ?", [term]).transpose()).collect()
    }
}
