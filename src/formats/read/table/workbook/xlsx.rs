//! Excel's workbooks since 2007.

use std::io::Cursor;

use calamine::{Reader, Style, Xlsx};

use super::sheet::{Sheet, Sheets, worksheets};
use super::shown::Shown;
use crate::formats::read::input::failure::{Failure, Outcome};
use crate::formats::read::input::limits;
use crate::formats::read::input::source::Source;

pub fn sheets(source: &Source) -> Outcome<Vec<Sheet>> {
    let bytes = Cursor::new(source.bytes(limits::DOCUMENT_BYTES)?);
    source.archive()?.check_size(limits::unpacked_bytes(source.size_bytes).min(limits::WORKBOOK_BYTES))?;
    let (mut workbook, mut sheets) = (Xlsx::new(bytes).map_err(Failure::damaged)?, Sheets::default());
    for (_, name) in worksheets(&workbook) {
        let merged = workbook.merge_cells_by_sheet_name(&name).map_err(Failure::damaged)?;
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(Failure::damaged)?;
        let (mut sheet, mut shown) = (Sheet::new(&name), Vec::new());
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(Failure::damaged)? {
            source.progress.check()?;
            shown.extend(cells.styles().iter().take(style.saturating_add(1)).skip(shown.len()).map(shown_by));
            sheet.add(
                cell.get_position(),
                &cell.get_value().clone().into(),
                shown.get(style).copied().unwrap_or_default(),
            )?;
        }
        sheets.add(sheet, &merged)?;
    }
    Ok(sheets.all)
}

fn shown_by(style: &Style) -> Shown {
    let format = style.number_format.as_ref();
    format.map_or(Shown::Everything, |format| Shown::of_format(format.format_id.unwrap_or(0), &format.format_code))
}
