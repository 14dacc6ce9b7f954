use std::path::PathBuf;

use clap::Args;

use super::imports::note_line;
use super::parameters::one_of;
use super::terminal::{print, tell, with_progress};
use crate::domain::written_date::DateOrder;
use crate::domain::{Error, Result};
use crate::formats::read::{self, Catalogue, ColumnChoice, ReadOptions, TextEncoding};
use crate::project::{Counts, ImportOptions, ImportSummary, Project};

/// The rest are left to the report. Whatever was skipped is always told.
const NOTICES_TOLD: usize = 100;

#[derive(Args)]
pub struct Import {
    /// The project file
    project: PathBuf,
    /// Files or folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Whether 03/04/1923 is day first or month first, where its column does not settle it
    #[arg(long, value_name = "ORDER", ignore_case = true, value_parser = one_of(&[DateOrder::DayFirst, DateOrder::MonthFirst], |order| ["dmy", "mdy"][order as usize]))]
    date_order: Option<DateOrder>,
    /// What a column holds, as in date=Published; can be repeated. The fields are id, title, text, date, start, end,
    /// year, month, day, certainty, topic, source, file and metadata
    #[arg(long, value_name = "FIELD=HEADING")]
    column: Vec<ColumnChoice>,
    /// Take the first row of a table for an article, unless it plainly holds headings
    #[arg(long)]
    no_headings: bool,
    /// The encoding of the files that are not Unicode, as in windows-1250 [default: a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<TextEncoding>,
    /// The sheet that describes the files [default: any among them that plainly does]
    #[arg(long, value_name = "SHEET")]
    catalogue: Option<PathBuf>,
    /// Join no sheet to the files: rows and files are all articles of their own
    #[arg(long, conflicts_with = "catalogue")]
    no_catalogue: bool,
    /// Take each page of a PDF for a clipping of its own
    #[arg(long)]
    pages: bool,
    /// The languages of the scans by Tesseract's names, as in deu+fra [default: eng]
    #[arg(long, value_name = "LANGUAGES", alias = "ocr-language")]
    ocr_languages: Option<String>,
    /// Show how the files would be read, and import nothing
    #[arg(long)]
    preview: bool,
    /// The corpus to add to [default: the name of the first path]
    #[arg(long, value_name = "NAME")]
    corpus: Option<String>,
    /// Mark the corpus as a reference: its dated articles teach, and none is estimated
    #[arg(long)]
    reference: bool,
}

impl Import {
    pub fn run(self) -> Result<()> {
        // A mistyped path should not leave an empty project behind.
        self.paths.iter().try_for_each(|path| path.metadata().map(drop).map_err(Error::file(path)))?;
        self.catalogue.iter().try_for_each(|path| path.metadata().map(drop).map_err(Error::file(path)))?;
        let unnamed = if self.no_catalogue { Catalogue::Off } else { Catalogue::Automatic };
        let read = ReadOptions {
            date_order: self.date_order,
            columns: self.column,
            has_no_headings: self.no_headings,
            encoding: self.encoding,
            catalogue: self.catalogue.map_or(unnamed, Catalogue::Sheet),
            splits_pages: self.pages,
            ocr_languages: self.ocr_languages,
            project: None,
        };
        if self.preview {
            return super::preview::show(
                &with_progress(|progress| read::preview(&self.paths, &read, progress))?,
                &read,
            );
        }
        let project = Project::open_or_create(&self.project)?;
        let options = ImportOptions { corpus: self.corpus, is_reference: self.reference, read };
        let ImportSummary { id, imported, duplicates, skipped, notices, files, .. } =
            with_progress(|progress| project.import(&self.paths, &options, progress))?;
        let notes = project.import_notes(id, 0..skipped + NOTICES_TOLD)?;
        if let ([only], 0) = (&notes[..], imported + duplicates) {
            return Err(Error::invalid(format!("No articles were found. {}", note_line(only))));
        }
        notes.iter().for_each(|note| tell(note_line(note)));
        if files > 1 || notices > NOTICES_TOLD {
            tell(format!("For every file and note, run: dateline-cli imports {} {id}", self.project.display()));
        }
        if imported + duplicates == 0 {
            return Err(Error::invalid(
                "No articles were found; check the files against the formats that Dateline reads.",
            ));
        }
        let [articles, copies] = [imported, duplicates].map(|count| if count == 1 { "" } else { "s" });
        print(format!("Imported {imported} article{articles}; {duplicates} duplicate{copies}; {skipped} skipped."))?;
        print(totals(&project.counts(None)?))
    }
}

/// A date that is known only in part is a date here, though the estimator will still narrow it.
fn totals(counts: &Counts) -> String {
    let (partly, labelled) = (counts.partly_dated, counts.partly_dated_with_topic);
    let mut sentence = format!(
        "The project has {} with topic and date, {} with a date only, {} with a topic only and {} with neither.",
        counts.topic_and_date + labelled,
        counts.date_only + partly - labelled,
        counts.topic_only - labelled,
        counts.neither - (partly - labelled)
    );
    if partly > 0 {
        sentence +=
            &format!(" Of the dates, {partly} {} less exact than a day.", if partly == 1 { "is" } else { "are" });
    }
    sentence
}
