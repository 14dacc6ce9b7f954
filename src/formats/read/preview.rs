//! A look at what an import would do, without OCR and without reading more of a table than is needed.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::article::one_line;
use super::catalogue::Documents;
use super::columns::cells::Cells;
use super::columns::fields::Field;
use super::documents::pdf;
use super::input::decode::{HEAD_BYTES, TextEncoding};
use super::input::failure::{Failure, Outcome, catching_panics};
use super::input::tools;
use super::options::ReadOptions;
use super::plan::Plan;
use super::survey::format::{DocumentFormat, Format};
use super::survey::listing::{self, Listed};
use super::table;
use super::table::interpreter::Interpreter;
use super::table::row::Table;
use super::whole::{self, Document};
use crate::domain::{DateSpan, Origin, Progress, Result};

const TABLES_SHOWN: usize = 20;
const ROWS_SHOWN: usize = 12;
const LEGACY_TEXTS_SHOWN: usize = 3;
/// Either side of the first letter that depends on the encoding.
const EXAMPLE_CHARACTERS: usize = 30;
/// Only reading a document tells whether it is an export, so the first few small ones are read.
const DOCUMENTS_OPENED: usize = 20;
const OPENED_BYTES: u64 = 8 << 20;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Preview {
    /// How many files there are of each format, by a name fit to show.
    pub formats: BTreeMap<&'static str, usize>,
    /// The files that can be seen to be unreadable already, each with its reason.
    pub skipped: Vec<(Origin, String)>,
    /// The first 20 tables.
    pub tables: Vec<TablePreview>,
    /// The first files that are not Unicode.
    pub legacy_texts: Vec<LegacyText>,
    /// Those among the first documents that hold several articles.
    pub exports: Vec<ExportPreview>,
    /// Whether there are files that a catalogue could describe.
    pub has_documents: bool,
    /// Whether there are files other than tables, whose names or fields may state dates.
    pub has_dates_outside_tables: bool,
    /// Whether there is a PDF of several pages, or one that was not opened to count them.
    pub has_pages: bool,
    /// Pictures that will be read by OCR. A PDF may turn out to need it too.
    pub scan_count: usize,
    /// The languages that Tesseract has, if there are pictures or PDFs; none without Tesseract.
    pub ocr_languages: Vec<String>,
}

impl Preview {
    /// The first table whose dates read both ways, with the line and wording of one.
    pub fn order_question(&self) -> Option<(&str, u64, &str)> {
        self.tables.iter().find_map(|table| {
            table.unsettled_order.as_ref().map(|(line, wording)| (table.name.as_str(), *line, wording.as_str()))
        })
    }

    /// Whether an import with these options rests on no guess that a person should see first.
    pub fn is_plain(&self, options: &ReadOptions) -> bool {
        self.tables.iter().all(|table| table.doubts.is_empty())
            && (options.date_order.is_some() || self.order_question().is_none())
            && (options.ocr_languages.is_some() || self.scan_count == 0 || self.ocr_languages.len() < 2)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct LegacyText {
    pub file: String,
    /// Guessed, declared by the file, or chosen.
    pub encoding: TextEncoding,
    /// Some words that would read otherwise in another encoding.
    pub example: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ExportPreview {
    pub file: String,
    pub article_count: usize,
    pub dated_count: usize,
    pub first_title: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct TablePreview {
    /// For a choice of columns: the file, and in a workbook `!` and the sheet.
    pub name: String,
    /// For choosing it as the catalogue; `None` inside an archive.
    pub path: Option<PathBuf>,
    pub headings: Vec<String>,
    /// For each heading, with the choices in the options applied; `None` for metadata.
    pub fields: Vec<Option<Field>>,
    pub rows: Vec<PreviewRow>,
    /// The line and wording of a date that reads both ways, where the column cannot settle it. The import then needs
    /// [`ReadOptions::date_order`]; this stays set once that is given, so that the choice can be changed.
    pub unsettled_order: Option<(u64, String)>,
    /// The column by which the rows will be joined to the files, where the table is their catalogue.
    pub joined_by: Option<usize>,
    /// Whether [`ReadOptions::has_no_headings`] makes a difference to it.
    pub has_unsure_headings: bool,
    /// Whether it will give no articles, having neither titles nor texts.
    pub is_skipped: bool,
    /// A sentence for each guess that may be wrong.
    pub doubts: Vec<String>,
}

impl TablePreview {
    pub fn needs_a_look(&self) -> bool {
        !self.doubts.is_empty() || self.unsettled_order.is_some()
    }

    /// The first filled cell of a column.
    pub fn example(&self, column: usize) -> &str {
        self.rows.iter().map(|row| row.cells[column].trim()).find(|cell| !cell.is_empty()).unwrap_or_default()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct PreviewRow {
    pub line: u64,
    /// One for each heading; long ones are cut short.
    pub cells: Vec<String>,
    pub date_wording: Option<String>,
    /// The date, or the sentence that says why the wording gives none.
    pub date: Result<Option<DateSpan>, String>,
}

pub fn preview(paths: &[PathBuf], options: &ReadOptions, progress: &Progress) -> Result<Preview> {
    let files = listing::list(paths, options, progress)?;
    let plan = Plan::new(&files)?;
    let documents = Documents::new(&plan);
    let formats = || (0..files.len()).filter_map(|index| plan.document_format(index));
    let mut preview = Preview {
        has_documents: formats().next().is_some(),
        has_dates_outside_tables: files.iter().any(|file| !matches!(file.format, Ok(Format::Table(_)) | Err(_))),
        scan_count: formats().filter(|&format| format == DocumentFormat::Image).count(),
        has_pages: has_pages(&plan),
        ..Preview::default()
    };
    if formats().any(|format| matches!(format, DocumentFormat::Image | DocumentFormat::Pdf)) {
        preview.ocr_languages = tools::ocr_languages(progress).unwrap_or_default();
    }
    let mut opened = 0;
    for (index, file) in files.iter().enumerate() {
        progress.check()?;
        let looked = file.format.clone().and_then(|format| {
            if format.is_text() && preview.legacy_texts.len() < LEGACY_TEXTS_SHOWN {
                preview.legacy_texts.extend(legacy_text(file)?);
            }
            // A picture or a PDF may need OCR.
            let is_quick = |format: &DocumentFormat| {
                !matches!(format, DocumentFormat::Image | DocumentFormat::Pdf) && file.source.size_bytes <= OPENED_BYTES
            };
            if let Some(format) = plan.document_format(index).filter(|it| is_quick(it) && opened < DOCUMENTS_OPENED) {
                opened += 1;
                preview.exports.extend(export(file, catching_panics(|| whole::read(&file.source, format, options))?));
            }
            if let (Format::Table(format), true) = (format, preview.tables.len() < TABLES_SHOWN) {
                catching_panics(|| {
                    table::each(&file.source, format, options, &mut |table| {
                        preview.tables.push(preview_table(table, file, &documents, options)?);
                        Ok(())
                    })
                })?;
            }
            Ok(format)
        });
        match looked {
            Ok(format) => *preview.formats.entry(format.name()).or_default() += 1,
            Err(Failure::File(reason)) => preview.skipped.push((file.source.origin(None), reason)),
            Err(Failure::Import(error)) => return Err(error),
        }
    }
    preview.tables.truncate(TABLES_SHOWN);
    Ok(preview)
}

fn has_pages(plan: &Plan) -> bool {
    let pdfs = (0..plan.files.len()).filter(|&index| plan.document_format(index) == Some(DocumentFormat::Pdf));
    pdfs.map(|index| &plan.files[index].source).enumerate().any(|(opened, source)| {
        opened >= DOCUMENTS_OPENED
            || source.size_bytes > OPENED_BYTES
            || catching_panics(|| pdf::page_count(source)).is_ok_and(|count| count > 1)
    })
}

fn legacy_text(file: &Listed) -> Outcome<Option<LegacyText>> {
    let head = file.source.head(HEAD_BYTES)?;
    let (text, Some(encoding)) = file.source.decoder.glance(&head) else { return Ok(None) };
    let line = text.lines().find(|line| !line.is_ascii()).unwrap_or_default();
    let start = line.chars().take_while(char::is_ascii).count().saturating_sub(EXAMPLE_CHARACTERS);
    let example: String = line.chars().skip(start).take(2 * EXAMPLE_CHARACTERS).collect();
    let example = example.split_once(' ').filter(|(cut, _)| start > 0 && cut.is_ascii()).map_or(&*example, |it| it.1);
    Ok(Some(LegacyText { file: file.source.file.clone(), encoding, example: one_line(example) }))
}

fn export(file: &Listed, document: Document) -> Option<ExportPreview> {
    let Document::Several(mut articles) = document else { return None };
    articles.retain(|article| !article.is_empty());
    Some(ExportPreview {
        file: file.source.file.clone(),
        article_count: articles.len(),
        dated_count: articles.iter().filter(|article| article.record.date.is_some()).count(),
        first_title: articles.first()?.record.title.clone(),
    })
}

fn preview_table(
    table: &dyn Table,
    file: &Listed,
    documents: &Documents,
    options: &ReadOptions,
) -> Outcome<TablePreview> {
    let interpreter = Interpreter::new(table, &file.source, options)?;
    let (order, unsettled_order) = interpreter.order_at_a_glance()?;
    let row = |(line, cells): &(u64, Cells)| {
        let (date_wording, date) = interpreter.date(&interpreter.aligned(cells.clone()), order);
        let cells =
            (0..interpreter.headings.len()).map(|column| cells.get(column).unwrap_or_default().into()).collect();
        PreviewRow { line: *line, cells, date_wording, date }
    };
    let joined_by =
        if documents.may_be_listed_by(file, options) { documents.key_column(table, &interpreter, file)? } else { None };
    let rows: Vec<_> = interpreter.sample.iter().take(ROWS_SHOWN).map(row).collect();
    let is_skipped = joined_by.is_none() && (table.is_aside() || !interpreter.has_content());
    let mut doubts = Vec::new();
    if joined_by.is_some() || !(table.is_aside() || rows.is_empty()) {
        let is_unread = |row: &&PreviewRow| row.date.is_err() && unsettled_order.is_none();
        let has_bad_dates = rows.iter().filter(is_unread).count() * 2 > rows.len();
        doubts.extend(
            is_skipped.then(|| "No column was taken for a title or a text, so the table would be skipped.".into()),
        );
        doubts.extend(has_bad_dates.then(|| "Most of the first dates cannot be read.".into()));
        doubts.extend(interpreter.doubts());
    }
    let Interpreter { name, headings, mapping, .. } = interpreter;
    let path = Some(PathBuf::from(&file.source.file)).filter(|path| path.is_file());
    Ok(TablePreview {
        name,
        path,
        headings,
        fields: mapping.fields().to_vec(),
        has_unsure_headings: table.has_unsure_headings(),
        rows,
        unsettled_order,
        joined_by,
        is_skipped,
        doubts,
    })
}
