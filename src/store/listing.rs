//! Lists of articles: first the ids that pass a filter, then the rows of the page in view.

use rusqlite::{Row, ToSql, params_from_iter};

use super::columns::{Json, span};
use super::packed_text::Unpacked;
use super::places::ContainerId;
use super::{CorpusId, Revision, RunKind, Store, estimates, review};
use crate::domain::{ArticleId, DateOrigin, DateSpan, Day, Estimate, Place, Result, Review, ReviewStatus};

/// The first and last day of the date that a list shows: decided, or else estimated, or else recorded.
const SHOWN_FIRST: &str =
    "iif(review.precision IS NULL, coalesce(iif(status IS NULL, day, NULL), article.first_day), review.first_day)";
const SHOWN_LAST: &str =
    "iif(review.precision IS NULL, coalesce(iif(status IS NULL, day, NULL), article.last_day), review.last_day)";
/// Whether the estimated day keeps to [`Review::limits_in_force`].
pub(super) const KEEPS_TO_LIMITS: &str = "day BETWEEN coalesce(review.not_before, day) AND coalesce(review.not_after, day)
    AND NOT EXISTS (SELECT 1 FROM corpus WHERE corpus.id = corpus_id AND (day < corpus.not_before OR day > corpus.not_after)
        AND (review.not_before > corpus.not_after OR review.not_after < corpus.not_before) IS NOT 1)";
const TOPIC_NAME: &str = "(SELECT name FROM member JOIN topic USING (run_id, number)
    WHERE run_id = (SELECT id FROM run WHERE kind = 'topics' AND is_current) AND member.article_id = article.id)";

/// The paper's four kinds of article. "Date" means the day is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ArticleKind {
    TopicAndDate,
    DateOnly,
    TopicOnly,
    Neither,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum ArticleOrder {
    #[default]
    Imported,
    Title,
    /// Decided, or else estimated, or else recorded.
    Date,
    Confidence,
    Status,
    Corpus,
    /// In the current model.
    Topic,
    /// By container, and in each by position.
    Place,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct ArticleFilter {
    pub corpus: Option<CorpusId>,
    pub kind: Option<ArticleKind>,
    /// A topic of the current model.
    pub topic: Option<u32>,
    /// An event of the current clustering.
    pub event: Option<u32>,
    /// Only the articles that need a date: those without a recorded day, outside reference corpora,
    /// those whose recorded day is padded or a placeholder, once they have an estimate, and those that a person has judged.
    pub work_list: bool,
    pub status: Option<ReviewStatus>,
    /// The estimate's confidence is at least the first percentage, and below the second unless that is 100.
    pub confidence_percent: Option<(u8, u8)>,
    /// The article's date, as [`ArticleOrder::Date`] has it, overlaps this.
    pub period: Option<DateSpan>,
    pub container: Option<ContainerId>,
    /// Only these articles.
    pub selection: Option<Vec<ArticleId>>,
    pub order: ArticleOrder,
    pub descending: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ArticleRow {
    pub id: ArticleId,
    pub corpus: CorpusId,
    /// The user's own identifier, or else the article's number after a `#`.
    pub identifier: String,
    pub title: String,
    /// The first words of the text, for an article without a title.
    pub opening: String,
    pub recorded: Option<DateSpan>,
    /// A person's topic label, or else the imported one.
    pub label: Option<String>,
    pub source: Option<String>,
    /// From the current run.
    pub estimate: Option<Estimate>,
    /// The decided date, the status, the limits and the note.
    pub review: Review,
    /// Its own limits together with its corpus's bounds.
    pub limits: Option<DateSpan>,
    pub corpus_name: String,
    /// Its topic in the current model.
    pub topic_name: Option<String>,
    pub place: Option<Place>,
}

impl ArticleRow {
    /// What to call the article in a list.
    pub fn heading(&self) -> String {
        let words = if self.title.trim().is_empty() { &self.opening } else { &self.title };
        words.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The estimate, unless a person has judged the article, or set limits that rule it out.
    pub fn open_estimate(&self) -> Option<&Estimate> {
        let keeps_to_limits = |it: &&Estimate| self.limits.is_none_or(|limits| limits.contains(it.day));
        self.estimate.as_ref().filter(|_| self.review.verdict.is_none()).filter(keeps_to_limits)
    }

    /// The decided date, or else the recorded one.
    pub fn known_date(&self) -> Option<(DateOrigin, DateSpan)> {
        let decided = self.review.decided().map(|date| (DateOrigin::Decided, date));
        decided.or(self.recorded.map(|date| (DateOrigin::Recorded, date)))
    }
}

#[derive(Default)]
struct Conditions {
    sql: String,
    values: Vec<Box<dyn ToSql>>,
}

impl Conditions {
    /// Without `values`, the condition is left out.
    fn add<T: ToSql + 'static, const N: usize>(&mut self, sql: &str, values: Option<[T; N]>) {
        let Some(values) = values else { return };
        self.sql += &format!(" AND ({sql})");
        self.values.extend(values.map(|value| Box::new(value) as _));
    }
}

impl Store {
    pub fn article_ids(&self, filter: &ArticleFilter) -> Result<Vec<ArticleId>> {
        let key = match filter.order {
            ArticleOrder::Imported => "article.id",
            ArticleOrder::Title => "nullif(title, '') COLLATE NOCASE",
            ArticleOrder::Date => &format!("coalesce({SHOWN_FIRST}, {SHOWN_LAST})"),
            ArticleOrder::Confidence => "confidence",
            ArticleOrder::Status => "coalesce(status, '')",
            ArticleOrder::Corpus => "(SELECT name FROM corpus WHERE id = corpus_id) COLLATE NOCASE",
            ArticleOrder::Place => {
                "(SELECT corpus_id || ' ' || container || char(1) || key FROM place WHERE place.article_id = article.id)"
            }
            ArticleOrder::Topic => &format!("{TOPIC_NAME} COLLATE NOCASE"),
        };
        let direction = if filter.descending { "DESC" } else { "ASC" };
        self.filtered("article.id", filter, &format!("ORDER BY {key} {direction} NULLS LAST, article.id"), |row| {
            row.get(0)
        })
    }

    /// The unreviewed estimates without a caution that keep to their limits, the surest first.
    pub fn acceptable_estimates(&self, filter: &ArticleFilter) -> Result<Vec<(ArticleId, f32)>> {
        let rest = format!(
            "AND status IS NULL AND confidence IS NOT NULL AND caution IS NULL AND {KEEPS_TO_LIMITS} ORDER BY confidence DESC"
        );
        self.filtered("article.id, confidence", filter, &rest, |row| row.try_into())
    }

    /// Changes with the articles, the corpora and the current runs, but not with decisions.
    pub fn listing_stamp(&self) -> Result<String> {
        let sql = "SELECT json_array(?, (SELECT group_concat(id || fingerprint) FROM run WHERE is_current),
            (SELECT json_group_array(json_array(name, is_reference, not_before, not_after)) FROM corpus))";
        Ok(self.value(sql, [self.revision(Revision::Articles)?])?.unwrap_or_default())
    }

    /// Reads `columns` of each article that passes. `rest` continues the statement.
    fn filtered<T>(
        &self,
        columns: &str,
        filter: &ArticleFilter,
        rest: &str,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let Conditions { sql, values } = self.conditions(filter)?;
        let sql = format!(
            "SELECT {columns} FROM article
            LEFT JOIN review ON review.article_id = article.id
            LEFT JOIN current_estimate AS estimate ON estimate.article_id = article.id
            WHERE TRUE {sql} {rest}"
        );
        self.rows(&sql, params_from_iter(values), read)
    }

    /// Only those in force, so that SQLite starts from the narrowest and leaves out the joins that none needs.
    fn conditions(&self, filter: &ArticleFilter) -> Result<Conditions> {
        let mut all = Conditions::default();
        all.add("article.id IN (SELECT value FROM json_each(?))", filter.selection.clone().map(|ids| [Json(ids)]));
        let membership = match filter.selection {
            Some(_) => "EXISTS (SELECT 1 FROM member WHERE run_id = ? AND number = ? AND article_id = article.id)",
            None => "article.id IN (SELECT article_id FROM member WHERE run_id = ? AND number = ?)",
        };
        for (kind, number) in [(RunKind::Topics, filter.topic), (RunKind::Events, filter.event)] {
            let run = self.current_run_id(kind)?;
            all.add(membership, number.map(|number| [run, Some(number.into())]));
        }
        all.add("corpus_id = ?", filter.corpus.map(|corpus| [corpus]));
        all.add("corpus_id = ?", filter.container.as_ref().map(|container| [container.corpus]));
        all.add(
            "article.id IN (SELECT article_id FROM place WHERE container = ?)",
            filter.container.clone().map(|it| [it.name]),
        );
        all.add(
            "? = (coalesce(label, topic) IS NULL) + 2 * ((article.first_day = article.last_day) IS NOT 1)",
            filter.kind.map(|kind| [kind as u8]),
        );
        all.add::<u8, 0>(
            "status IS NOT NULL OR ((article.first_day = article.last_day) IS NOT 1 OR day IS NOT NULL)
                AND corpus_id IN (SELECT id FROM corpus WHERE NOT is_reference)",
            filter.work_list.then_some([]),
        );
        all.add("coalesce(status, 'unreviewed') = ?", filter.status.map(|status| [status.name()]));
        let share = |percent: u8| f32::from(percent) / 100.0;
        all.add("confidence >= ?", filter.confidence_percent.map(|(least, _)| [share(least)]));
        all.add("confidence < ?", filter.confidence_percent.filter(|it| it.1 < 100).map(|(_, most)| [share(most)]));
        all.add(
            &format!(
                "coalesce({SHOWN_FIRST}, {SHOWN_LAST}) IS NOT NULL AND ({SHOWN_LAST} < ? OR {SHOWN_FIRST} > ?) IS NOT 1"
            ),
            filter.period.map(|period| <[Day; 2]>::from(period.limits())),
        );
        Ok(all)
    }

    pub fn longest_text_bytes(&self, ids: &[ArticleId]) -> Result<usize> {
        let sql = "SELECT coalesce(max(text_bytes), 0) FROM json_each(?) JOIN article_text ON article_id = value";
        Ok(self.value(sql, [Json(ids)])?.unwrap_or(0))
    }

    pub fn article_row(&self, id: ArticleId) -> Result<Option<ArticleRow>> {
        let sql = format!("SELECT corpus_id, coalesce(external_id, '#' || article.id), title,
                iif(trim(title) = '', (SELECT text FROM article_text WHERE article_id = ?1), NULL),
                article.first_day, article.last_day, article.precision, article.certainty, coalesce(label, topic), source,
                day, confidence, earliest, latest, estimate.precision, caution, alternatives, reason,
                earliest_allowed, latest_allowed,
                verdict, who, made_at, review.not_before, review.not_after, note, corpus.name,
                {TOPIC_NAME}, corpus.not_before, corpus.not_after,
                (SELECT coalesce(decided, imported) FROM place WHERE place.article_id = ?1 AND container IS NOT NULL)
            FROM article JOIN corpus ON corpus.id = corpus_id
            LEFT JOIN review ON review.article_id = ?1
            LEFT JOIN current_estimate AS estimate ON estimate.article_id = ?1
            LEFT JOIN grounds ON grounds.run_id = estimate.run_id AND grounds.article_id = ?1
            WHERE article.id = ?1");
        self.row(&sql, [id], |row| {
            let (review, recorded) = (review::read(row, 20)?, span(row, 4)?);
            let limits = Review::limits_in_force(review.bounds, DateSpan::between(row.get(28)?, row.get(29)?));
            Ok(ArticleRow {
                id,
                corpus: row.get(0)?,
                identifier: row.get(1)?,
                title: row.get(2)?,
                opening: row
                    .get::<_, Option<Unpacked>>(3)?
                    .map_or(String::new(), |text| text.0.chars().take(100).collect()),
                recorded,
                label: row.get(8)?,
                source: row.get(9)?,
                estimate: estimates::read(row, 10)?,
                limits,
                review,
                corpus_name: row.get(26)?,
                topic_name: row.get(27)?,
                place: row.get::<_, Option<_>>(30)?.map(|Json(place)| place),
            })
        })
    }
}
