//! What the user may say about how files are read.

use std::path::PathBuf;

use super::columns::mapping::ColumnChoice;
use super::input::decode::TextEncoding;
use crate::domain::written_date::DateOrder;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct ReadOptions {
    /// How to read `03/04/1923` where its column does not settle that.
    pub date_order: Option<DateOrder>,
    /// Changes to the guessed meaning of columns.
    pub columns: Vec<ColumnChoice>,
    /// Whether a first row that does not plainly hold headings is an article.
    pub has_no_headings: bool,
    /// For the files that are not Unicode, in place of a guess.
    pub encoding: Option<TextEncoding>,
    pub catalogue: Catalogue,
    /// Whether each page of a PDF is an article of its own.
    pub splits_pages: bool,
    /// Tesseract's names, as in `deu+fra`; English without them.
    pub ocr_languages: Option<String>,
    /// The open project, which is never read: on Unix, closing it again would drop SQLite's locks on it.
    pub project: Option<PathBuf>,
}

/// Which sheet describes the imported files.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Catalogue {
    /// Any sheet in the import that plainly lists them.
    #[default]
    Automatic,
    /// This sheet, which need not be among the imported paths. Its key column can be given the field `file`.
    Sheet(PathBuf),
    /// None: rows and files are all articles of their own.
    Off,
}
