//! Whole articles: storing them with their analysis, and reading them back.

use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::Xxh3;

use super::columns::{Json, Named, json, named};
use super::corrections::Correction;
use super::packed_text::Unpacked;
use super::{ArticleRow, CorpusId, ImportId, Store};
use crate::domain::{ArticleId, DateSpan, Error, Origin, Record, Result};
use crate::search::entry::IndexEntry;
use crate::text::{ANALYSER_VERSION, Analysis, Features, Language, Vocabulary};

/// Equal for records that agree in every field, wherever their files lie.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Digest {
    fields: [u8; 16],
    /// A file is identified by its path below the chosen folder, and is still the same when reached from another.
    in_place: Option<[u8; 16]>,
}

impl Digest {
    pub fn of(record: &Record) -> Self {
        let Origin { file, line } = &record.origin;
        let is_named_by_path = line.is_none()
            && record.id.as_ref().is_some_and(|id| file.replace(['\\', '!'], "/").ends_with(&id.replace('!', "/")));
        Self { fields: hash(record, record.id.as_ref()), in_place: is_named_by_path.then(|| hash(record, Some(file))) }
    }
}

fn hash(record: &Record, identifier: Option<&String>) -> [u8; 16] {
    let mut hasher = Xxh3::new();
    // The same date in another spelling is the same date.
    let date = record.date.map(|date| date.edtf()).or_else(|| record.date_wording.clone());
    let fields = [
        identifier,
        Some(&record.title),
        Some(&record.text),
        date.as_ref(),
        record.topic.as_ref(),
        record.source.as_ref(),
    ];
    let metadata = record.metadata.iter().flat_map(|(heading, value)| [heading.as_str(), value]);
    for field in fields.into_iter().map(|field| field.map_or("", String::as_str)).chain(metadata) {
        hasher.update(&(field.len() as u64).to_le_bytes());
        hasher.update(field.as_bytes());
    }
    hasher.digest128().to_le_bytes()
}

/// In any order, and but for one in ten thousand.
fn have_same_letters(one: &str, other: &str) -> bool {
    let mut surplus = std::collections::HashMap::<char, isize>::new();
    for (text, sign) in [(one, 1), (other, -1)] {
        text.nfkc().filter(|it| it.is_alphanumeric()).for_each(|letter| *surplus.entry(letter).or_default() += sign);
    }
    surplus.values().map(|count| count.unsigned_abs()).sum::<usize>() <= one.len() / 10_000
}

/// The article's number in an identifier such as `#12`.
pub(super) fn number_in(identifier: &str) -> Option<ArticleId> {
    identifier.strip_prefix('#')?.parse().ok()
}

pub struct NewArticle {
    pub record: Record,
    pub digest: Digest,
    pub analysis: Analysis,
    pub entry: IndexEntry,
    /// From [`super::pack_text`].
    pub packed_text: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Article {
    pub row: ArticleRow,
    /// As corrected, where it has been.
    pub text: String,
    pub correction: Option<Correction>,
    pub date_wording: Option<String>,
    pub language: Language,
    pub metadata: std::collections::BTreeMap<String, String>,
    pub origin: Origin,
}

impl Store {
    pub fn article_with(&self, digest: Digest) -> Result<Option<ArticleId>> {
        let sql = "SELECT id FROM article WHERE digest = ? UNION ALL SELECT id FROM article WHERE path_digest = ?";
        self.value(sql, (digest.fields, digest.in_place))
    }

    /// The article that `record` is an export of. Its digest misses that where the export gave the article a number
    /// for an identifier, a corrected text or a person's label.
    pub fn article_exported_as(&self, record: &Record) -> Result<Option<ArticleId>> {
        let Some(identifier) = &record.id else { return Ok(None) };
        let number = number_in(identifier);
        // Only a few, so that a sheet with one identifier on every row is not compared with itself.
        let sql = "SELECT id FROM (SELECT id, title FROM article WHERE external_id = ?1 LIMIT 8) WHERE title = ?3
            UNION ALL SELECT id FROM article WHERE id = ?2 AND external_id IS NULL AND title = ?3";
        for id in self.rows(sql, (identifier, number, &record.title), |row| row.get(0))? {
            let article = self.article(id)?;
            let imported_topic =
                self.value::<Option<String>>("SELECT topic FROM article WHERE id = ?", [id])?.flatten();
            // Programs differ in how they space and order the words of a PDF.
            let is_pdf = [&article.origin, &record.origin].iter().all(|it| it.file.to_lowercase().ends_with(".pdf"));
            if ([article.text.as_str(), article.original_text()].contains(&record.text.as_str())
                || is_pdf && have_same_letters(article.original_text(), &record.text))
                && [&article.row.label, &imported_topic].contains(&&record.topic)
                && article.row.recorded.map(|date| date.edtf()) == record.date.map(|date| date.edtf())
                && (record.date.is_some() || article.date_wording == record.date_wording)
                && (&article.row.source, &article.metadata) == (&record.source, &record.metadata)
            {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Where the first article with this identifier came from.
    pub fn origin_of_identifier(&self, identifier: &str) -> Result<Option<Origin>> {
        let sql = "SELECT file, line FROM article JOIN article_text ON article_id = id WHERE external_id = ? LIMIT 1";
        self.row(sql, [identifier], |row| Ok(Origin { file: row.get(0)?, line: row.get(1)? }))
    }

    /// Adds the terms that the project has and `vocabulary` lacks, such as another process's.
    pub fn catch_up(&self, vocabulary: &mut Vocabulary) -> Result<()> {
        self.rows("SELECT key FROM term WHERE id >= ? ORDER BY id", [vocabulary.term_count()], |row| {
            vocabulary.number(row.get::<_, i64>(0)? as u64);
            Ok(())
        })?;
        Ok(())
    }

    /// It must be no duplicate. `vocabulary` must have caught up within this transaction, which
    /// must also pass the article to [`Store::index_articles`].
    pub fn add_article(
        &self,
        corpus: CorpusId,
        import: ImportId,
        article: &NewArticle,
        vocabulary: &mut Vocabulary,
    ) -> Result<ArticleId> {
        let NewArticle { record, digest, analysis, .. } = article;
        let date = record.date.as_ref();
        self.execute(
            "INSERT INTO article VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                corpus,
                import,
                digest.fields,
                digest.in_place,
                &record.id,
                &record.title,
                &record.date_wording,
                date.and_then(|date| date.first),
                date.and_then(|date| date.last),
                date.map(|date| Named(date.precision)),
                date.map(|date| Named(date.certainty)),
                &record.topic,
                &record.source,
                Named(analysis.language),
            ),
        )?;
        let id = self.connection.last_insert_rowid();
        let text = (
            id,
            &record.origin.file,
            record.origin.line,
            Json(&record.metadata),
            record.text.len(),
            &article.packed_text,
        );
        self.execute("INSERT INTO article_text VALUES (?, ?, ?, ?, ?, ?)", text)?;
        self.add_analysis(id, &record.title, &record.text, analysis, vocabulary)?;
        Ok(id)
    }

    /// It replaces any that the article has.
    pub fn add_analysis(
        &self,
        id: ArticleId,
        title: &str,
        text: &str,
        analysis: &Analysis,
        vocabulary: &mut Vocabulary,
    ) -> Result<()> {
        let mut new_terms = Vec::new();
        let features = Features::new(analysis, |index| {
            let (number, is_new) = vocabulary.number(analysis.terms[index].key);
            new_terms.extend(is_new.then_some((number, index)));
            number
        });
        for (number, index) in new_terms {
            let term = (number, analysis.terms[index].key as i64, analysis.word(index, title, text));
            self.execute("INSERT INTO term VALUES (?, ?, ?)", term)?;
        }
        self.execute(
            "REPLACE INTO article_features VALUES (?, ?, ?)",
            (id, postcard::to_stdvec(&features)?, ANALYSER_VERSION),
        )
    }

    pub fn articles_with_stale_features(&self) -> Result<Vec<ArticleId>> {
        let sql = "SELECT article_id FROM article_features WHERE version < ?1 OR version > ?1";
        self.rows(sql, [ANALYSER_VERSION], |row| row.get(0))
    }

    /// How a reason names a dated article: "A12 (The Courier, 2 May 1923)".
    pub fn citation(&self, id: ArticleId) -> Result<Option<String>> {
        let sql = "SELECT coalesce(external_id, '#' || id), source, known_date.first_day, known_date.last_day
            FROM article JOIN known_date ON article_id = id WHERE id = ?";
        self.row(sql, [id], |row| {
            let date = DateSpan::between(row.get(2)?, row.get(3)?).map(|date| date.in_words());
            let particulars: Vec<String> = [row.get(1)?, date].into_iter().flatten().collect();
            let identifier: String = row.get(0)?;
            Ok(if particulars.is_empty() { identifier } else { format!("{identifier} ({})", particulars.join(", ")) })
        })
    }

    pub fn article(&self, id: ArticleId) -> Result<Article> {
        let missing = || Error::invalid("That article is no longer in the project; choose another.");
        let row = self.article_row(id)?.ok_or_else(missing)?;
        let sql = "SELECT text, date_wording, language, metadata, file, line FROM article JOIN article_text ON article_id = id WHERE id = ?";
        let correction = self.correction(id)?;
        let article = self.row(sql, [id], |columns| {
            Ok(Article {
                row,
                correction,
                text: columns.get::<_, Unpacked>(0)?.0,
                date_wording: columns.get(1)?,
                language: named(columns, 2)?.unwrap_or_default(),
                metadata: json(columns, 3)?,
                origin: Origin { file: columns.get(4)?, line: columns.get(5)? },
            })
        })?;
        article.ok_or_else(missing)
    }

    /// The headings of the users' own columns, in alphabetical order.
    pub fn metadata_headings(&self) -> Result<Vec<String>> {
        self.rows("SELECT DISTINCT key FROM article_text, json_each(metadata) ORDER BY key", [], |row| row.get(0))
    }
}
