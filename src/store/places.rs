//! Each article's container and position, and the ties that people have made between articles.

use rustc_hash::FxHashMap;

use super::columns::{Json, json, span};
use super::{ArticleRow, Collection, CorpusId, Store, Subject};
use crate::domain::{ArticleId, DateSpan, Day, Estimate, Origin, Place, Result, Standing};
use crate::text::{Rank, Ties};

/// Kinds of decision about an article. The first is a [`Place`] in JSON, whose container is empty for none.
pub const PLACE: &str = "place";
/// A JSON array of one number, which the articles of one issue share.
pub const SAME_ISSUE: &str = "same_issue";
/// A JSON array of the numbers of later articles.
pub const PRECEDES: &str = "precedes";

/// A scrapbook or folder. Two corpora may each have one of the same name.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ContainerId {
    pub corpus: CorpusId,
    pub name: String,
}

impl ArticleRow {
    pub fn container(&self) -> Option<ContainerId> {
        self.place.as_ref().map(|place| ContainerId { corpus: self.corpus, name: place.container.clone() })
    }
}

/// What a container's view needs of each clipping.
#[derive(Debug, Clone, PartialEq)]
pub struct PlacedArticle {
    pub id: ArticleId,
    pub position: String,
    pub recorded: Option<DateSpan>,
    pub decided: Option<DateSpan>,
    /// Whether a person has given any verdict.
    pub is_judged: bool,
    /// Only its day, range and confidence.
    pub estimate: Option<Estimate>,
    /// By the current run, if that found the container to be in order.
    pub standing: Option<Standing>,
}

impl Store {
    pub fn add_place(&self, id: ArticleId, place: Option<Place>) -> Result<()> {
        place.iter().try_for_each(|place| {
            self.execute("INSERT INTO place (article_id, imported) VALUES (?, ?)", (id, Json(place)))
        })
    }

    /// For articles that were imported before there were places.
    pub(super) fn place_all_articles(&self) -> Result<()> {
        let roots: FxHashMap<_, _> = self.imports()?.into_iter().map(|import| (import.id, import.paths)).collect();
        let sql = "SELECT id, import_id, metadata, file, line FROM article JOIN article_text ON article_id = id";
        let places = self.rows(sql, [], |row| {
            let (id, origin) = (row.get(0)?, Origin { file: row.get(3)?, line: row.get(4)? });
            Ok((id, Place::of(&json(row, 2)?, &origin, roots.get(&row.get(1)?).map_or(&[], |paths| paths), id)))
        })?;
        places.into_iter().try_for_each(|(id, place)| self.add_place(id, place))
    }

    /// Those outside reference corpora, each with its number of articles.
    pub fn containers(&self) -> Result<Vec<(ContainerId, usize)>> {
        let sql = "SELECT corpus_id, container, count(*) FROM place JOIN article ON id = article_id
            WHERE container IS NOT NULL AND corpus_id IN (SELECT id FROM corpus WHERE NOT is_reference)
            GROUP BY 1, 2 ORDER BY 1, min(article_id)";
        self.rows(sql, [], |row| Ok((ContainerId { corpus: row.get(0)?, name: row.get(1)? }, row.get(2)?)))
    }

    /// In order.
    pub fn placed_articles(&self, container: &ContainerId) -> Result<Vec<PlacedArticle>> {
        let sql = "SELECT id, position, article.first_day, article.last_day, article.precision, article.certainty,
                review.first_day, review.last_day, review.precision, review.certainty, status IS NOT NULL,
                day, earliest, latest, confidence,
                (SELECT number FROM member WHERE member.article_id = article.id
                    AND run_id = (SELECT id FROM run WHERE kind = 'estimates' AND is_current))
            FROM place JOIN article ON id = place.article_id
            LEFT JOIN review ON review.article_id = id LEFT JOIN current_estimate AS estimate ON estimate.article_id = id
            WHERE container = ? AND corpus_id = ? ORDER BY key";
        self.rows(sql, (&container.name, container.corpus), |row| {
            let (range, confidence) =
                (row.get::<_, Option<Day>>(12)?.zip(row.get(13)?), row.get::<_, Option<f32>>(14)?);
            Ok(PlacedArticle {
                id: row.get(0)?,
                position: row.get(1)?,
                recorded: span(row, 2)?,
                decided: span(row, 6)?,
                is_judged: row.get(10)?,
                estimate: row.get::<_, Option<Day>>(11)?.map(|day| Estimate {
                    range,
                    confidence,
                    ..Estimate::bare(day)
                }),
                standing: row.get::<_, Option<usize>>(15)?.and_then(|number| Standing::ALL.get(number).copied()),
            })
        })
    }

    /// The articles just before and just after one in its container.
    pub fn articles_beside(&self, row: &ArticleRow) -> Result<[Option<ArticleId>; 2]> {
        let Some(place) = &row.place else { return Ok([None; 2]) };
        let nearest = |side: &str| {
            let sql = format!(
                "SELECT id FROM place JOIN article ON id = article_id WHERE container = ?1 AND corpus_id = ?2 AND {side} LIMIT 1"
            );
            self.value(&sql, (&place.container, row.corpus, &place.key))
        };
        Ok([nearest("key < ?3 ORDER BY key DESC")?, nearest("key > ?3 ORDER BY key")?])
    }

    pub fn has_places_after(&self, id: ArticleId) -> Result<bool> {
        Ok(self.value::<i64>("SELECT 1 FROM place WHERE article_id > ? AND container IS NOT NULL", [id])?.is_some())
    }

    /// The decisions of one of the kinds that tie articles, each with the numbers that it names.
    pub fn ties(&self, kind: &str) -> Result<Vec<(ArticleId, Vec<ArticleId>)>> {
        let read = |(subject, value): (Subject, String)| match subject {
            Subject::Article(id) => Some((id, serde_json::from_str(&value).ok()?)),
            Subject::Name(_) => None,
        };
        Ok(self.current_decisions(kind)?.into_iter().filter_map(read).collect())
    }

    /// Gives the documents their places and ties.
    pub(super) fn arrange(&self, collection: &mut Collection) -> Result<()> {
        let sql = "SELECT article_id, container FROM place WHERE container IS NOT NULL ORDER BY container, key";
        let (mut containers, mut rank) = (FxHashMap::<(CorpusId, String), u32>::default(), 0);
        self.rows(sql, [], |row| {
            if let Some(index) = collection.index_of(row.get(0)?) {
                let (document, next) = (&mut collection.documents[index], containers.len() as u32);
                rank += 1;
                document.place =
                    Some(Rank { container: *containers.entry((document.corpus, row.get(1)?)).or_insert(next), rank });
            }
            Ok(())
        })?;
        let (issues, sequences) = (self.ties(SAME_ISSUE)?, self.ties(PRECEDES)?);
        let issues: FxHashMap<_, _> =
            issues.into_iter().filter_map(|(id, others)| Some((id, *others.first()?))).collect();
        let named = sequences.iter().flat_map(|(id, later)| later.iter().chain([id])).chain(issues.keys());
        for &id in named {
            let precedes = sequences.iter().find(|(earlier, _)| *earlier == id).map_or(Vec::new(), |it| it.1.clone());
            let ties = Ties { number: id, issue: issues.get(&id).copied().unwrap_or(-id), precedes };
            collection
                .index_of(id)
                .into_iter()
                .for_each(|index| collection.documents[index].ties = Some(ties.clone().into()));
        }
        Ok(())
    }
}
