//! Tells a file's format from its first bytes. The extension only decides between kinds of plain text.

use std::sync::LazyLock;

use regex::Regex;

use super::format::{DocumentFormat, Format};
use super::refusals;
use crate::domain::written_date::pattern;
use crate::formats::read::input::failure::{Failure, Outcome};
use crate::formats::read::input::source::Source;
use crate::formats::read::input::zipped::Archive;
use crate::formats::read::news_xml::{NewsXml, gale};
use crate::formats::read::table::{self, TableFormat};

const BINARY_FORMATS: [&str; 11] = ["pdf", "docx", "odt", "xlsx", "ods", "zip", "png", "jpg", "jpeg", "tif", "tiff"];

/// `None` for an archive of files.
pub fn format_of_zip(archive: &Archive, extension: &str) -> Outcome<Option<Format>> {
    let kind = if archive.has("mimetype") { archive.bytes("mimetype", 1000)? } else { Vec::new() };
    Ok(Some(if archive.has("word/document.xml") || archive.has("word/document2.xml") {
        Format::Document(DocumentFormat::Docx)
    } else if archive.has("xl/workbook.xml") {
        Format::Table(TableFormat::Xlsx)
    } else if kind.ends_with(b"opendocument.spreadsheet") {
        Format::Table(TableFormat::Ods)
    } else if kind.ends_with(b"opendocument.text") {
        Format::Document(DocumentFormat::Odt)
    } else if archive.has("[Content_Types].xml") || archive.has("mimetype") {
        return Err(refusals::by_extension(extension));
    } else {
        return Ok(None);
    }))
}

pub fn format(source: &Source, head: &[u8]) -> Outcome<Format> {
    let begins = |marks: &[&[u8]]| marks.iter().any(|mark| head.starts_with(mark));
    let extension = source.extension();
    if head.trim_ascii_start().starts_with(b"%PDF-") {
        return Ok(Format::Document(DocumentFormat::Pdf));
    } else if begins(&[b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"\0\0\0\x0cjP  \r\n\x87\n"]) {
        return Ok(Format::Document(DocumentFormat::Image));
    } else if begins(&[b"\xd0\xcf\x11\xe0"]) && !matches!(&*extension, "doc" | "dot" | "msg" | "wps") {
        return Ok(Format::Table(TableFormat::Xls));
    }
    let text = source.decoder.glance(head).0;
    let text = text.trim_start();
    if text.starts_with("{\\rtf") {
        return Ok(Format::Document(DocumentFormat::Rtf));
    }
    refusals::by_content(text, &extension)?;
    let is_control = |character: &char| character.is_control() && !character.is_whitespace() && *character != '\x1b';
    let controls = text.chars().take(4096).filter(is_control).count();
    if text.is_empty() {
        Err(Failure::file("The file is empty."))
    } else if let Some(format) = format_of_markup(text, &extension) {
        format
    } else if controls > 2 && controls * 25 > text.chars().take(4096).count() {
        Err(if BINARY_FORMATS.contains(&&*extension) {
            Failure::damaged("it does not begin as its kind does")
        } else {
            refusals::by_extension(&extension)
        })
    } else if (extension == "json" || text.starts_with(['{', '[']))
        && text.contains("\"@context\"")
        && text.contains("tropy.org/v1/")
    {
        Ok(Format::Tropy)
    } else {
        Ok(table::format_of_text(text, &extension).map_or(Format::Document(DocumentFormat::Text), Format::Table))
    }
}

fn format_of_markup(text: &str, extension: &str) -> Option<Outcome<Format>> {
    static ROOT: LazyLock<Regex> = pattern!(
        r"(?is)^(?:\s+|<\?.*?\?>|<!--.*?-->|<!doctype[^>\[]*(?:\[.*?\]\s*)?>)*<(?:[\w.-]+:)?([a-z][\w.-]*)[\s>/]"
    );
    static OCR_CLASS: LazyLock<Regex> = pattern!(r#"(?i)class\s*=\s*["']?ocrx?_(?:page|line|word)"#);
    static ARTICLE: LazyLock<Regex> = pattern!(r"(?i)<(?:doc|reuters)[\s>]");
    let root = ROOT.captures(text).map(|found| found[1].to_lowercase());
    let is_named_html = matches!(extension, "html" | "htm" | "xhtml");
    let declares = |opening: &str| text.get(..opening.len()).is_some_and(|start| start.eq_ignore_ascii_case(opening));
    let document = |format| Some(Ok(Format::Document(format)));
    match root.as_deref() {
        Some("alto") => document(DocumentFormat::Alto),
        Some("pcgts") => document(DocumentFormat::Page),
        Some("mets") => Some(Ok(Format::Mets)),
        Some("topicset" | "ontopic") => Some(Ok(Format::Judgements)),
        Some(_) if OCR_CLASS.is_match(text) => document(DocumentFormat::Hocr),
        Some("html" | "head" | "body" | "meta" | "div" | "p" | "h1") => document(DocumentFormat::Html),
        Some(_) if text.contains("<DOCFULL>") => document(DocumentFormat::Html),
        Some(root) if let Some(kind) = NewsXml::of(root, text) => document(DocumentFormat::News(kind)),
        // Trove and Factiva send a single article under the name that HTML has for one.
        Some("article") if extension != "xml" => document(DocumentFormat::Html),
        Some(root) if gale::is_gale(root, text) => Some(Ok(Format::Gale)),
        Some(_) if ARTICLE.is_match(text) => Some(Ok(Format::Sgml)),
        _ if is_named_html && text.contains('<') || declares("<!doctype html") => document(DocumentFormat::Html),
        Some(root) if extension == "xml" || declares("<?xml") => Some(Err(Failure::File(format!(
            "It is XML of a kind that Dateline does not read (<{root}>); export it as CSV or JSON Lines."
        )))),
        None if declares("<?xml") => Some(Err(Failure::damaged("it has no first element"))),
        _ => None,
    }
}
