//! Joins the rows of a catalogue sheet to the files that they describe, by name or identifier.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::article::DATE_FROM;
use super::columns::cells::Cells;
use super::columns::fields::Field;
use super::input::failure::{Outcome, catching_panics, unless_cancelled};
use super::input::source::{Source, folder_and_name, stem};
use super::options::{Catalogue, ReadOptions};
use super::plan::Plan;
use super::survey::format::Format;
use super::survey::listing::Listed;
use super::table;
use super::table::interpreter::Interpreter;
use super::table::row::{MORE, Table};
use crate::domain::{Error, Record, Result};

/// What became of a row of a catalogue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Joined {
    ToItsFile,
    FileIsMissing,
    FileIsShared,
}

#[derive(Default)]
pub struct Joins {
    /// By the index of the file.
    rows: HashMap<usize, Record>,
    /// By the name of the table, then by the row's place in it, counted from 1.
    pub tables: HashMap<String, HashMap<u64, Joined>>,
}

impl Joins {
    pub fn new(plan: &Plan, options: &ReadOptions) -> Result<Self> {
        let mut joins = Self::default();
        let documents = Documents::new(plan);
        for file in plan.files {
            let Ok(Format::Table(format)) = file.format else { continue };
            if documents.may_be_listed_by(file, options) {
                unless_cancelled(catching_panics(|| {
                    table::each(&file.source, format, options, &mut |table| joins.add(table, file, &documents, options))
                }))?;
            }
        }
        match &options.catalogue {
            Catalogue::Sheet(path) if joins.tables.is_empty() => Err(Error::invalid(format!(
                "No row of {} names any of the imported files; give it a column of file names, or choose that column in the preview or with --column file=HEADING.",
                path.display()
            ))),
            _ => Ok(joins),
        }
    }

    fn add(&mut self, table: &dyn Table, sheet: &Listed, documents: &Documents, options: &ReadOptions) -> Outcome {
        let mut interpreter = Interpreter::new(table, &sheet.source, options)?;
        let Some(column) = documents.key_column(table, &interpreter, sheet)? else { return Ok(()) };
        let mut lines = HashMap::new();
        let mut rows_of_file: HashMap<usize, Vec<(u64, Record)>> = HashMap::new();
        let mut place = 0;
        unless_cancelled(table.rows(&mut |headings, row| {
            place += 1;
            interpreter.meet(headings);
            let Ok(cells) = row.cells else { return MORE };
            let Some(key) = cells.get(column).filter(|key| !key.trim().is_empty()) else { return MORE };
            let files = documents.named(key, &sheet.source);
            lines.insert(place, if files.is_empty() { Joined::FileIsMissing } else { Joined::FileIsShared });
            if !files.is_empty() {
                let (record, _) = interpreter.record(row.line, cells)?;
                files
                    .into_iter()
                    .for_each(|index| rows_of_file.entry(index).or_default().push((place, record.clone())));
            }
            MORE
        }))?;
        for (index, rows) in rows_of_file {
            let Ok([(place, row)]) = <[_; 1]>::try_from(rows) else { continue };
            match self.rows.get_mut(&index) {
                Some(earlier) if earlier.date.zip(row.date).is_some_and(|(one, other)| one != other) => continue,
                Some(earlier) => fill_gaps(earlier, row),
                None => drop(self.rows.insert(index, row)),
            }
            lines.insert(place, Joined::ToItsFile);
        }
        self.tables.insert(interpreter.name, lines);
        Ok(())
    }

    /// A file's row, where it has enough to stand as an article without the file.
    pub fn row_alone(&self, index: usize) -> Option<Record> {
        self.rows.get(&index).filter(|row| !row.title.trim().is_empty() || !row.text.trim().is_empty()).cloned()
    }

    /// Adds its row to a file's record. The catalogue's word stands; the sentence tells where the two disagree.
    pub fn complete(&self, index: usize, record: &mut Record) -> Option<String> {
        let row = self.rows.get(&index)?.clone();
        record.metadata.extend(row.metadata);
        if !row.text.trim().is_empty() {
            record.metadata.insert("catalogue description".into(), row.text);
        }
        if !row.title.trim().is_empty() {
            record.title = row.title;
        }
        record.carried = row.carried.or(record.carried.take());
        record.id = row.id.or(record.id.take());
        record.topic = row.topic.or(record.topic.take());
        record.source = row.source.or(record.source.take());
        let Some(date) = row.date else {
            match (record.date, row.date_wording) {
                (Some(_), Some(wording)) => drop(record.metadata.insert("catalogue date".into(), wording)),
                (_, wording) => record.date_wording = record.date_wording.take().or(wording),
            }
            return None;
        };
        let own = record.date.replace(date);
        let own_wording = std::mem::replace(&mut record.date_wording, row.date_wording);
        record.metadata.insert(DATE_FROM.into(), "catalogue".into());
        record.metadata.extend(own_wording.map(|wording| ("file's own date".into(), wording)));
        let own = own.filter(|own| own.intersection(&date).is_none())?;
        Some(format!(
            "The catalogue says {} and the file says {}; the catalogue's date was taken.",
            date.in_words(),
            own.in_words()
        ))
    }
}

/// Several sheets may list a file, such as a list of checksums beside the catalogue.
fn fill_gaps(row: &mut Record, other: Record) {
    if row.date.is_none() && other.date_wording.is_some() {
        (row.date, row.date_wording) = (other.date, other.date_wording);
    }
    for (own, other) in [(&mut row.id, other.id), (&mut row.topic, other.topic), (&mut row.source, other.source)] {
        *own = own.take().or(other);
    }
    if row.title.is_empty() {
        row.title = other.title;
    }
    if !other.text.is_empty() && other.text != row.text {
        row.text.extend([if row.text.is_empty() { "" } else { "\n\n" }, &other.text]);
    }
    for (heading, cell) in other.metadata {
        row.metadata.entry(heading).or_insert(cell);
    }
}

/// The files that a row could describe.
pub struct Documents<'a> {
    files: &'a [Listed],
    by_stem: HashMap<String, Vec<usize>>,
}

impl<'a> Documents<'a> {
    pub fn new(plan: &Plan<'a>) -> Self {
        let mut by_stem: HashMap<String, Vec<usize>> = HashMap::new();
        for index in (0..plan.files.len()).filter(|&index| plan.document_format(index).is_some()) {
            by_stem.entry(comparable(stem(plan.files[index].source.file_name()))).or_default().push(index);
        }
        Self { files: plan.files, by_stem }
    }

    pub fn may_be_listed_by(&self, sheet: &Listed, options: &ReadOptions) -> bool {
        !self.by_stem.is_empty() && (options.catalogue == Catalogue::Automatic || sheet.is_chosen_catalogue)
    }

    /// The column that names the files, if the table is their catalogue.
    pub fn key_column(&self, table: &dyn Table, interpreter: &Interpreter, sheet: &Listed) -> Outcome<Option<usize>> {
        let mapping = &interpreter.mapping;
        // A table with its own texts is a corpus, whose identifiers may resemble file names by chance.
        if interpreter.holds_texts() && !mapping.has(Field::File) && !sheet.is_chosen_catalogue {
            return Ok(None);
        }
        let is_key = |column: usize| matches!(mapping.fields()[column], Some(Field::File | Field::Id));
        let (mut matches, mut row_count) = (vec![0; mapping.fields().len()], 0);
        unless_cancelled(table.rows(&mut |_, row| {
            row_count += 1;
            for (column, cell) in
                row.cells.iter().flat_map(Cells::iter).filter(|(column, _)| *column < mapping.fields().len())
            {
                // Elsewhere a bare number is a page or a box, and a date is a date.
                let could_name = is_key(column) || sheet.is_chosen_catalogue || cell.contains(char::is_alphabetic);
                matches[column] +=
                    usize::from(could_name && cell.len() < 1000 && !self.named(cell, &sheet.source).is_empty());
            }
            MORE
        }))?;
        let is_named = |column: usize| mapping.fields()[column] == Some(Field::File);
        let is_plain = |&column: &usize| {
            let most = matches[column] * 2 >= row_count.min(self.by_stem.len());
            matches[column] > 0 && (is_named(column) || sheet.is_chosen_catalogue || most)
        };
        Ok((0..matches.len())
            .rev()
            .filter(is_plain)
            .max_by_key(|&column| (is_named(column), matches[column], is_key(column))))
    }

    /// The files that a cell names: one, or one item in several formats. None where it could mean several items.
    fn named(&self, cell: &str, sheet: &Source) -> Vec<usize> {
        let cell = comparable(cell.trim());
        let (folder, name) = folder_and_name(&cell);
        // A reference such as `MS/12/3` cannot be a file's name as it stands.
        let flattened = ["_", "-"].map(|mark| cell.replace('/', mark));
        let has_extension = name[stem(name).len()..].contains(char::is_alphabetic);
        let keys: [&str; 4] = [&flattened[0], &flattened[1], name, if has_extension { stem(name) } else { name }];
        let Some(mut found) = keys.into_iter().find_map(|key| self.by_stem.get(key)).cloned() else {
            return Vec::new();
        };
        let folder_of = |index: usize| comparable(folder_and_name(&self.files[index].source.file).0);
        let mut narrow = |keep: &dyn Fn(usize) -> bool| {
            if found.iter().any(|&index| keep(index)) {
                found.retain(|&index| keep(index));
            }
        };
        let folder = format!("/{}", folder.trim_start_matches(['.', '/']));
        narrow(&|index| format!("/{}", folder_of(index)).ends_with(&folder));
        narrow(&|index| comparable(self.files[index].source.file_name()) == name);
        narrow(&|index| folder_of(index).starts_with(&comparable(folder_and_name(&sheet.file).0)));
        if found.iter().all(|&index| folder_of(index) == folder_of(found[0])) { found } else { Vec::new() }
    }
}

fn comparable(path: &str) -> String {
    path.nfc().collect::<String>().to_lowercase().replace(['\\', '!'], "/")
}
