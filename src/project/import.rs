//! From files to stored, analysed articles. Reading, analysing and writing overlap, a batch at a time.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use rayon::prelude::*;

use super::{CorpusId, ImportId, ImportNote, ImportSummary, Project, Tally};
use crate::domain::{ArticleId, Error, Origin, Place, Progress, Record, Result};
use crate::formats::read::{self, Item, ReadOptions};
use crate::search::entry::IndexEntry;
use crate::store::{Digest, NewArticle, Revision, Store, pack_text};
use crate::text::{self, Vocabulary};

/// Each batch is one transaction, so other readers get their turn and a cancel loses little.
/// Batches grow with a long import, because each rewrites much of the ever larger indexes.
const BATCH_BYTES: RangeInclusive<usize> = 4 << 20..=24 << 20;
const BATCHES_SO_FAR: usize = 32;

#[derive(Debug, Clone, Default)]
pub struct ImportOptions {
    /// By default the name of the first file or folder.
    pub corpus: Option<String>,
    /// Marks the corpus as a reference.
    pub is_reference: bool,
    pub read: ReadOptions,
}

impl Project {
    /// Adds files and folders to a corpus. What was saved before a cancel or a failure stays, and
    /// importing again adds the rest. Only an unsettled date order removes it all, because the answer
    /// may also change the dates that were read from names.
    pub fn import(&self, paths: &[PathBuf], options: &ImportOptions, progress: &Progress) -> Result<ImportSummary> {
        self.import_as(paths, None, options, progress)
    }

    /// `alias` is recorded in place of the path of a temporary file.
    pub(super) fn import_as(
        &self,
        paths: &[PathBuf],
        alias: Option<&str>,
        options: &ImportOptions,
        progress: &Progress,
    ) -> Result<ImportSummary> {
        let mut writer =
            Writer { store: &self.store, paths, alias, options, started: None, vocabulary: Vocabulary::default() };
        match (self.read_into(&mut writer, progress), writer.started) {
            (Err(question @ Error::AmbiguousDateOrder { .. }), Some((_, import))) => {
                self.take_back(import, progress)?;
                self.store.write(|| self.store.forget_import(import)).and(Err(question))
            }
            (outcome, _) => self.import_summary(outcome?),
        }
    }

    fn read_into(&self, writer: &mut Writer, progress: &Progress) -> Result<ImportId> {
        let (paths, options) =
            (writer.paths, ReadOptions { project: Some(self.path.clone()), ..writer.options.read.clone() });
        let (sender, batches) = mpsc::sync_channel(1);
        std::thread::scope(|scope| {
            let reader = scope.spawn(move || read_batches(paths, &options, progress, &sender));
            let mut waiting = Batch::default();
            for items in batches {
                let (mut batch, records) = writer.sort(items)?;
                rayon::in_place_scope(|pool| {
                    pool.spawn(|_| {
                        batch.articles =
                            records.into_par_iter().filter(|_| progress.check().is_ok()).map(analyse).collect()
                    });
                    writer.write(&waiting, progress)
                })?;
                progress.check()?;
                waiting = batch;
            }
            reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            writer.write(&waiting, progress)
        })?;
        self.settle_names(progress)?;
        self.store.write(|| {
            let (_, import) = writer.start()?;
            self.note_date_reading(import)?;
            self.store.set_import_finished(import, true).map(|()| import)
        })
    }

    /// Tells of dates that are padded or stand for none, as a note on the import's first file.
    fn note_date_reading(&self, import: ImportId) -> Result<()> {
        let findings = self.store.settle_date_reading(import)?.in_words();
        let Some((file, _)) = self.import_files(import, 0..1)?.pop() else { return Ok(()) };
        findings.into_iter().try_for_each(|finding| {
            let message = format!("{finding} If they are true, set the corpus’s dates to be taken as written: under Corpora, or with `corpus --dates as-written`.");
            let origin = Origin { file: file.clone(), line: None };
            self.store.add_import_note(import, &ImportNote { is_skipped: false, origin, message })?;
            self.store.tally_file(import, &file, Tally { notices: 1, ..Tally::default() })
        })
    }

    /// The latest first.
    pub fn imports(&self) -> Result<Vec<ImportSummary>> {
        self.store.imports()
    }

    pub fn import_summary(&self, import: ImportId) -> Result<ImportSummary> {
        let found = self.imports()?.into_iter().find(|summary| summary.id == import);
        found
            .ok_or_else(|| Error::invalid(format!("There is no import {import}; choose one from the list of imports.")))
    }

    /// What was skipped comes first.
    pub fn import_notes(&self, import: ImportId, page: Range<usize>) -> Result<Vec<ImportNote>> {
        self.store.import_notes(import, page)
    }

    pub fn import_files(&self, import: ImportId, page: Range<usize>) -> Result<Vec<(String, Tally)>> {
        self.store.import_files(import, page)
    }
}

fn read_batches(
    paths: &[PathBuf],
    options: &ReadOptions,
    progress: &Progress,
    sender: &mpsc::SyncSender<Vec<Item>>,
) -> Result<()> {
    let (mut items, mut bytes, mut sent_bytes) = (Vec::new(), 0, 0);
    // The receiver only goes when the import has already failed.
    let send = |items| sender.send(items).map_err(|_| Error::Cancelled);
    read::read(paths, options, progress, &mut |item| {
        bytes += 400 + if let Item::Record(record) = &item { record.text.len() } else { 0 };
        items.push(item);
        if bytes >= (sent_bytes / BATCHES_SO_FAR).clamp(*BATCH_BYTES.start(), *BATCH_BYTES.end()) {
            sent_bytes += std::mem::take(&mut bytes);
            send(std::mem::take(&mut items))?;
        }
        Ok(())
    })?;
    send(items)
}

fn analyse((record, digest): (Record, Digest)) -> NewArticle {
    let analysis = text::analyse(&record.title, &record.text);
    NewArticle {
        entry: IndexEntry::new(&record.title, &record.text, &analysis),
        packed_text: pack_text(&record.text),
        analysis,
        record,
        digest,
    }
}

#[derive(Default)]
struct Batch {
    articles: Vec<NewArticle>,
    notes: Vec<ImportNote>,
    /// Each with the file that held it again.
    duplicates: Vec<(ArticleId, String)>,
}

struct Writer<'a> {
    store: &'a Store,
    paths: &'a [PathBuf],
    alias: Option<&'a str>,
    options: &'a ImportOptions,
    /// Set by the first write, so that an import which fails at once leaves no trace.
    started: Option<(CorpusId, ImportId)>,
    vocabulary: Vocabulary,
}

impl Writer<'_> {
    /// Sets aside the notes and the duplicates, and returns the records that need analysing.
    fn sort(&self, items: Vec<Item>) -> Result<(Batch, Vec<(Record, Digest)>)> {
        let (mut batch, mut records) = (Batch::default(), Vec::new());
        self.store.read(|| {
            for mut item in items {
                if let Some(alias) = self.alias {
                    let (Item::Record(Record { origin, .. })
                    | Item::Skipped { origin, .. }
                    | Item::Notice { origin, .. }) = &mut item;
                    origin.file = alias.into();
                }
                match item {
                    Item::Skipped { origin, reason } => {
                        batch.notes.push(ImportNote { is_skipped: true, origin, message: reason })
                    }
                    Item::Notice { origin, message } => {
                        batch.notes.push(ImportNote { is_skipped: false, origin, message })
                    }
                    Item::Record(record) => {
                        let digest = Digest::of(&record);
                        let twin = self.store.article_with(digest)?;
                        match if twin.is_some() { twin } else { self.store.article_exported_as(&record)? } {
                            Some(id) => batch.duplicates.push((id, record.origin.file)),
                            None => records.push((record, digest)),
                        }
                    }
                }
            }
            Ok((batch, records))
        })
    }

    fn write(&mut self, batch: &Batch, progress: &Progress) -> Result<()> {
        if batch.articles.is_empty() && batch.notes.is_empty() && batch.duplicates.is_empty() {
            return Ok(());
        }
        let store = self.store;
        store.make_room(batch.articles.iter().map(|article| article.record.text.len()).sum())?;
        store.write_unless_cancelled(progress, || {
            let (corpus, import) = self.start()?;
            let roots: Vec<String> = self.paths.iter().map(|path| path.display().to_string()).collect();
            store.catch_up(&mut self.vocabulary)?;
            let (mut added, mut clashes) = (Vec::new(), Vec::new());
            let mut duplicates: Vec<_> = batch.duplicates.iter().map(|(id, file)| (*id, file)).collect();
            let mut tallies: BTreeMap<&String, Tally> = BTreeMap::new();
            for article in &batch.articles {
                progress.check()?;
                let record = &article.record;
                // Its twin may have been written since the batch was sorted.
                if let Some(id) = store.article_with(article.digest)? {
                    duplicates.push((id, &record.origin.file));
                    continue;
                }
                clashes.extend(self.clash(record)?);
                let id = store.add_article(corpus, import, article, &mut self.vocabulary)?;
                store.add_place(id, Place::of(&record.metadata, &record.origin, &roots, id))?;
                store.restore_carried(id, record)?;
                added.push((id, &article.entry));
                tallies.entry(&record.origin.file).or_default().imported += 1;
            }
            store.index_articles(&added)?;
            if !added.is_empty() {
                store.raise(Revision::Articles)?;
            }
            for (id, file) in duplicates {
                store.add_repeat(import, id)?;
                tallies.entry(file).or_default().duplicates += 1;
            }
            for note in batch.notes.iter().chain(&clashes) {
                store.add_import_note(import, note)?;
                let tally = tallies.entry(&note.origin.file).or_default();
                *if note.is_skipped { &mut tally.skipped } else { &mut tally.notices } += 1;
            }
            tallies.into_iter().try_for_each(|(file, tally)| store.tally_file(import, file, tally))
        })
    }

    /// The note on a new record whose identifier is taken.
    fn clash(&self, record: &Record) -> Result<Option<ImportNote>> {
        let Some(id) = &record.id else { return Ok(None) };
        Ok(self.store.origin_of_identifier(id)?.map(|Origin { file, line }| {
            let line = line.map_or(String::new(), |line| format!(", line {line}"));
            let message = format!("The identifier “{id}” is also that of a different article; both were kept. The other is from {file}{line}.");
            ImportNote { is_skipped: false, origin: record.origin.clone(), message }
        }))
    }

    fn start(&mut self) -> Result<(CorpusId, ImportId)> {
        if let Some(started) = self.started {
            return Ok(started);
        }
        let given = self.options.corpus.as_deref().map(str::trim).filter(|name| !name.is_empty()).map(String::from);
        let name = given.or_else(|| corpus_name(self.paths.first()?)).unwrap_or_else(|| "Articles".into());
        let mut corpus = self.store.ensure_corpus(&name)?;
        corpus.is_reference |= self.options.is_reference;
        self.store.update_corpus(&corpus)?;
        let paths: Vec<String> =
            self.paths.iter().map(|path| self.alias.map_or(path.display().to_string(), String::from)).collect();
        Ok(*self.started.insert((corpus.id, self.store.begin_import(corpus.id, &paths)?)))
    }
}

/// `letters.jsonl.gz` gives "letters".
fn corpus_name(path: &Path) -> Option<String> {
    let path = path.canonicalize().ok()?;
    Some(if path.is_dir() { path.file_name() } else { path.file_prefix() }?.to_string_lossy().into_owned())
}
