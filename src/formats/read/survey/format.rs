//! The formats that Dateline reads.

use crate::formats::read::news_xml::NewsXml;
use crate::formats::read::table::TableFormat;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Table(TableFormat),
    Document(DocumentFormat),
    Mets,
    Gale,
    Tropy,
    Sgml,
    Judgements,
}

/// Of a file that is read whole, and needs no other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DocumentFormat {
    Text,
    Docx,
    Odt,
    Rtf,
    Pdf,
    Html,
    Image,
    Alto,
    Page,
    Hocr,
    News(NewsXml),
}

impl Format {
    pub fn name(self) -> &'static str {
        use DocumentFormat::*;
        match self {
            Self::Table(TableFormat::Delimited) => "CSV",
            Self::Table(TableFormat::JsonLines) => "JSON Lines",
            Self::Table(TableFormat::Json) => "JSON",
            Self::Table(_) => "Spreadsheet",
            Self::Document(Text) => "Text",
            Self::Document(Docx) => "DOCX",
            Self::Document(Odt) => "ODT",
            Self::Document(Rtf) => "RTF",
            Self::Document(Pdf) => "PDF",
            Self::Document(Html) => "Web page",
            Self::Document(Image) => "Scan",
            Self::Document(Alto) => "ALTO",
            Self::Document(Page) => "PAGE",
            Self::Document(Hocr) => "hOCR",
            Self::Document(News(kind)) => kind.name(),
            Self::Mets => "METS",
            Self::Gale => "Gale XML",
            Self::Tropy => "Tropy export",
            Self::Sgml => "SGML collection",
            Self::Judgements => "TDT topic judgements",
        }
    }

    /// Whether the file is text whose encoding may have to be guessed.
    pub fn is_text(self) -> bool {
        use DocumentFormat::*;
        let is_workbook = matches!(self, Self::Table(TableFormat::Xlsx | TableFormat::Xls | TableFormat::Ods));
        !is_workbook && !matches!(self, Self::Document(Docx | Odt | Rtf | Pdf | Image))
    }
}
