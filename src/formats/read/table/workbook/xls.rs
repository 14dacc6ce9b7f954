//! Excel's workbooks up to 2003. calamine does not tell a cell's number format, so that is read from the records.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Reader, Xls};

use super::sheet::{Position, Sheet, Sheets, worksheets};
use super::shown::Shown;
use crate::formats::read::input::failure::{Failure, Outcome, read_within};
use crate::formats::read::input::limits;
use crate::formats::read::input::source::Source;

// Kinds of record, as [MS-XLS] numbers them.
const FORMULA: u16 = 0x0006;
const END_OF_SHEET: u16 = 0x000A;
const SHEET: u16 = 0x0085;
const NUMBERS_IN_A_ROW: u16 = 0x00BD;
const CELL_STYLE: u16 = 0x00E0;
const NUMBER: u16 = 0x0203;
const SHORT_NUMBER: u16 = 0x027E;
const NUMBER_FORMAT: u16 = 0x041E;

pub fn sheets(source: &Source) -> Outcome<Vec<Sheet>> {
    let bytes = source.bytes(limits::DOCUMENT_BYTES)?;
    let reason = "It is an old Office file that is damaged, locked or no spreadsheet; save it as XLSX or DOCX.";
    let mut workbook = Xls::new(Cursor::new(&bytes)).map_err(|_| Failure::file(reason))?;
    let (records, is_unicode) = workbook_stream(&bytes).ok_or_else(|| Failure::file(reason))?;
    let (styles, starts) = styles_and_sheets(&records, is_unicode);
    let mut sheets = Sheets::default();
    for (place, name) in worksheets(&workbook) {
        let own_records = starts.get(place).and_then(|&start| records.get(start..)).unwrap_or_default();
        let shown = partly_shown(own_records, &styles);
        let range = workbook.worksheet_range(&name).map_err(Failure::damaged)?;
        let sheet = Sheet::of_range(&name, &range, |position| shown.get(&position).copied().unwrap_or_default())?;
        sheets.add(sheet, &workbook.merge_cells_by_sheet_name(&name).unwrap_or_default())?;
    }
    Ok(sheets.all)
}

/// Before Excel 97 the stream had another name, and its strings were not Unicode.
fn workbook_stream(bytes: &[u8]) -> Option<(Vec<u8>, bool)> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
    let is_unicode = file.exists("Workbook");
    let stream = file.open_stream(if is_unicode { "Workbook" } else { "Book" }).ok()?;
    Some((read_within(stream, limits::DOCUMENT_BYTES).ok()?, is_unicode))
}

/// Zero past the end.
fn number_at(bytes: &[u8], at: usize) -> u16 {
    bytes.get(at..at + 2).map_or(0, |pair| u16::from_le_bytes([pair[0], pair[1]]))
}

/// The kind and content of each record, up to the end of the sheet.
fn records(mut bytes: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (number_at(bytes, 0), number_at(bytes, 2));
        let (content, rest) = bytes.get(4..)?.split_at_checked(length.into())?;
        bytes = rest;
        (kind != END_OF_SHEET).then_some((kind, content))
    })
}

/// What each style shows of a date, and where each sheet begins.
fn styles_and_sheets(stream: &[u8], is_unicode: bool) -> (Vec<Shown>, Vec<usize>) {
    let (mut codes, mut formats, mut starts) = (HashMap::new(), Vec::new(), Vec::new());
    for (kind, content) in records(stream) {
        match kind {
            NUMBER_FORMAT => {
                let is_wide = is_unicode && content.get(4).is_some_and(|flags| flags & 1 == 1);
                let encoding = if is_wide { encoding_rs::UTF_16LE } else { encoding_rs::WINDOWS_1252 };
                let code = content.get(if is_unicode { 5 } else { 3 }..).unwrap_or_default();
                codes.insert(number_at(content, 0), encoding.decode_without_bom_handling(code).0);
            }
            CELL_STYLE => formats.push(number_at(content, 2)),
            SHEET => starts.push(usize::from(number_at(content, 0)) | usize::from(number_at(content, 2)) << 16),
            _ => {}
        }
    }
    let shown = |format: u16| Shown::of_format(format.into(), codes.get(&format).map_or("", |code| code));
    (formats.into_iter().map(shown).collect(), starts)
}

fn partly_shown(sheet: &[u8], styles: &[Shown]) -> HashMap<Position, Shown> {
    let mut cells = HashMap::new();
    for (kind, content) in records(sheet) {
        // After the row and the first column, each number takes six bytes and begins with its style.
        let count = match kind {
            NUMBER | SHORT_NUMBER | FORMULA => 1,
            NUMBERS_IN_A_ROW => content.len().saturating_sub(6) / 6,
            _ => 0,
        };
        for place in 0..count {
            let position = (number_at(content, 0).into(), u32::from(number_at(content, 2)) + place as u32);
            let shown = styles.get(usize::from(number_at(content, 4 + 6 * place)));
            cells.extend(shown.filter(|&&shown| shown != Shown::Everything).map(|&shown| (position, shown)));
        }
    }
    cells
}
