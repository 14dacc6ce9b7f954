use super::columns::{Named, named};
use super::{Revision, Store};
use crate::domain::{DateChoice, DateSpan, Day, Error, Result};

pub type CorpusId = i64;

#[derive(Debug, Clone, PartialEq)]
pub struct Corpus {
    pub id: CorpusId,
    pub name: String,
    /// Its dated articles teach the model, and all its articles stay out of the work list.
    pub is_reference: bool,
    /// Confines the estimates of its articles.
    pub bounds: Option<DateSpan>,
    pub date_choice: DateChoice,
}

/// How many articles there are of the paper's four kinds. "Dated" means to the day.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Counts {
    pub topic_and_date: usize,
    pub date_only: usize,
    pub topic_only: usize,
    pub neither: usize,
    /// Those among the last two kinds whose date is partly known, such as `1923`.
    pub partly_dated: usize,
    pub partly_dated_with_topic: usize,
}

impl Counts {
    pub fn dated(&self) -> usize {
        self.topic_and_date + self.date_only
    }

    pub fn undated(&self) -> usize {
        self.topic_only + self.neither
    }

    pub fn total(&self) -> usize {
        self.dated() + self.undated()
    }
}

impl Store {
    pub fn corpora(&self) -> Result<Vec<Corpus>> {
        self.rows(
            "SELECT id, name, is_reference, not_before, not_after, date_choice FROM corpus ORDER BY id",
            [],
            |row| {
                Ok(Corpus {
                    id: row.get(0)?,
                    name: row.get(1)?,
                    is_reference: row.get(2)?,
                    bounds: DateSpan::between(row.get(3)?, row.get(4)?),
                    date_choice: named(row, 5)?.unwrap_or_default(),
                })
            },
        )
    }

    /// The corpus of this name, made if there is none.
    pub fn ensure_corpus(&self, name: &str) -> Result<Corpus> {
        self.execute("INSERT INTO corpus (name) VALUES (?) ON CONFLICT DO NOTHING", [name])?;
        let found = self.corpora()?.into_iter().find(|corpus| corpus.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::invalid(format!("A corpus cannot be called “{name}”; choose another name.")))
    }

    pub fn update_corpus(&self, corpus: &Corpus) -> Result<()> {
        let corpora = self.corpora()?;
        if corpus.name.trim().is_empty()
            || corpora.iter().any(|other| other.id != corpus.id && other.name.eq_ignore_ascii_case(&corpus.name))
        {
            return Err(Error::invalid("Each corpus needs a name of its own; choose another."));
        }
        if corpora.iter().any(|old| {
            old.id == corpus.id
                && (old.is_reference, old.bounds, old.date_choice)
                    != (corpus.is_reference, corpus.bounds, corpus.date_choice)
        }) {
            self.raise(Revision::Dates)?;
        }
        let (not_before, not_after) = corpus.bounds.map_or((None, None), |bounds| (bounds.first, bounds.last));
        self.execute(
            "UPDATE corpus SET name = ?, is_reference = ?, not_before = ?, not_after = ?, date_choice = ? WHERE id = ?",
            (&corpus.name, corpus.is_reference, not_before, not_after, Named(corpus.date_choice), corpus.id),
        )
    }

    /// Of one corpus, or of all.
    pub fn counts(&self, corpus: Option<CorpusId>) -> Result<Counts> {
        let sql = "SELECT count(*) FILTER (WHERE labelled AND dated), count(*) FILTER (WHERE NOT labelled AND dated),
                count(*) FILTER (WHERE labelled AND NOT dated), count(*) FILTER (WHERE NOT labelled AND NOT dated),
                count(precision) FILTER (WHERE NOT dated), count(precision) FILTER (WHERE labelled AND NOT dated)
            FROM (SELECT label IS NOT NULL AS labelled, (first_day = last_day) IS 1 AS dated, precision
                FROM labelled_article WHERE ?1 IS NULL OR corpus_id = ?1)";
        let counts = self.row(sql, [corpus], |row| {
            Ok(Counts {
                topic_and_date: row.get(0)?,
                date_only: row.get(1)?,
                topic_only: row.get(2)?,
                neither: row.get(3)?,
                partly_dated: row.get(4)?,
                partly_dated_with_topic: row.get(5)?,
            })
        })?;
        Ok(counts.unwrap_or_default())
    }

    /// How many articles each closed recorded span has, as `(first, last, count)` in date order.
    pub fn recorded_spans(&self, corpus: Option<CorpusId>) -> Result<Vec<(Day, Day, usize)>> {
        let sql = "SELECT first_day, last_day, count(*) FROM article
            WHERE first_day <= last_day AND (?1 IS NULL OR corpus_id = ?1) GROUP BY 1, 2 ORDER BY 1, 2";
        self.rows(sql, [corpus], |row| row.try_into())
    }
}
