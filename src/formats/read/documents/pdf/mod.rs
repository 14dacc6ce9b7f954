//! PDF: the text layer, and OCR for pages that have none. The dates in its metadata tell when the file was made,
//! and are never read.

mod fragments;
mod layout;

use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};

use crate::formats::read::article::{Article, paragraphs_of};
use crate::formats::read::input::failure::{Failure, Outcome, isolated, too_large};
use crate::formats::read::input::source::Source;
use crate::formats::read::input::{limits, tools};

/// A scanned page may carry a page number or a library's stamp as text.
const LETTERS_OF_A_TEXT_LAYER: usize = 20;
/// How far from the end of a file its closing mark may stand.
const TAIL_BYTES: usize = 16 * 1024;

/// What was read of a PDF, page by page.
pub struct Pages {
    /// In the file's order, blank ones too.
    pub pages: Vec<Article>,
    /// What the report should say about the file.
    pub notices: Vec<String>,
}

impl Pages {
    pub fn joined(self) -> Article {
        let mut article = Article { notices: self.notices, ..Article::default() };
        article.record.metadata.extend(self.pages.iter().flat_map(|page| page.record.metadata.clone()));
        article.record.text = paragraphs_of(self.pages.into_iter().map(|page| page.record.text));
        article
    }
}

/// Every page, or one that is counted from 0.
pub fn read(source: &Source, only_page: Option<usize>, ocr_languages: Option<&str>) -> Outcome<Pages> {
    let bytes = source.bytes(limits::PDF_BYTES)?;
    let is_whole = memchr::memmem::find(&bytes[bytes.len().saturating_sub(TAIL_BYTES)..], b"%%EOF").is_some();
    let layers = isolated(&source.progress, move || text_layers(bytes, only_page))?;
    let letters = |text: &str| text.chars().filter(|character| character.is_alphanumeric()).count();
    let (mut pages, mut unread, mut path) = (Vec::new(), Vec::new(), None);
    for (number, layer) in layers {
        let page = pages.push_mut(Article::new(String::new(), layer.trim().into()));
        if letters(&layer) >= LETTERS_OF_A_TEXT_LAYER {
            continue;
        }
        let path = &*path.insert(path.clone().map_or_else(|| source.path(), Ok)?);
        let image = tools::pdf_page_for_ocr((**path).as_ref(), number, &source.progress);
        match image.and_then(|image| tools::recognise(image, ocr_languages, &source.progress)) {
            Ok(text) if letters(&text) > letters(&layer) => {
                page.record.text = text.trim().into();
                page.mark_as_recognised();
            }
            Ok(_) => {}
            Err(Failure::File(reason)) => unread.push((number + 1, reason)),
            Err(failure) => return Err(failure),
        }
    }
    let mut notices = Vec::new();
    match unread.first() {
        Some((_, reason)) if pages.iter().all(Article::is_empty) => return Err(Failure::file(reason)),
        Some((first, reason)) => notices
            .push(format!("No text was read from {} of its pages, first from page {first}. {reason}", unread.len())),
        None => {}
    }
    notices.extend((!is_whole).then(|| "The file is cut short, so some of its text may be missing.".into()));
    Ok(Pages { pages, notices })
}

pub fn page_count(source: &Source) -> Outcome<usize> {
    let bytes = source.bytes(limits::PDF_BYTES)?;
    isolated(&source.progress, move || Ok(open(bytes)?.pages().len()))
}

fn open(bytes: Vec<u8>) -> Outcome<Pdf> {
    check_streams(&bytes)?;
    Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Failure::locked(),
        LoadPdfError::Invalid => Failure::damaged(error),
    })
}

/// The text of each page, with its number.
fn text_layers(bytes: Vec<u8>, only_page: Option<usize>) -> Outcome<Vec<(usize, String)>> {
    let pdf = open(bytes)?;
    let cache = InterpreterCache::new();
    let pages = pdf.pages().iter().enumerate().filter(|(number, _)| only_page.is_none_or(|only| only == *number));
    Ok(pages.map(|(number, page)| (number, layout::text(&fragments::of(page, &cache)))).collect())
}

/// The library unpacks a stream whatever its size, and a lack of memory cannot be caught afterwards.
fn check_streams(bytes: &[u8]) -> Outcome {
    for at in memchr::memmem::find_iter(bytes, b"stream") {
        let mut unpacked =
            ZlibDecoder::new(bytes[at + "stream".len()..].trim_ascii_start()).take(limits::PDF_STREAM_BYTES);
        if io::copy(&mut unpacked, &mut io::sink()).is_ok_and(|size| size == limits::PDF_STREAM_BYTES) {
            return Err(too_large(limits::PDF_STREAM_BYTES));
        }
    }
    Ok(())
}
