//! OpenDocument spreadsheets. calamine tells neither a cell's format nor which are merged, so the XML is asked.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Data, Dimensions, Ods, Reader};

use super::sheet::{Position, Sheet, Sheets, worksheets};
use super::shown::Shown;
use crate::formats::read::input::failure::{Failure, Outcome, too_large};
use crate::formats::read::input::limits;
use crate::formats::read::input::source::Source;
use crate::formats::read::input::xml::Element;

const STYLE_DEPTH: usize = 8;

pub fn sheets(source: &Source) -> Outcome<Vec<Sheet>> {
    let archive = source.archive()?;
    let content = Element::in_archive(&archive, "content.xml", limits::DOCUMENT_BYTES)?;
    check_repeats(&content)?;
    let common = Element::in_archive(&archive, "styles.xml", limits::MARKUP_BYTES).unwrap_or_default();
    let styles = styles(&[&common, &content]);
    let tables: HashMap<&str, &Element> = content.all("table").map(|table| (table.attribute("name"), table)).collect();
    let mut workbook = Ods::new(Cursor::new(source.bytes(limits::DOCUMENT_BYTES)?)).map_err(Failure::damaged)?;
    let mut sheets = Sheets::default();
    for (_, name) in worksheets(&workbook) {
        let (shown, merged) = tables.get(name.as_str()).map(|table| layout(table, &styles)).unwrap_or_default();
        let range = workbook.worksheet_range(&name).map_err(Failure::damaged)?;
        let sheet = Sheet::of_range(&name, &range, |position| shown.get(&position).copied().unwrap_or_default())?;
        sheets.add(sheet, &merged)?;
    }
    Ok(sheets.all)
}

/// What each cell style shows of a date.
fn styles<'a>(parts: &[&'a Element]) -> HashMap<&'a str, Shown> {
    let named = |kind: &'a str| -> HashMap<&str, &Element> {
        parts.iter().flat_map(|part| part.all(kind)).map(|style| (style.attribute("name"), style)).collect()
    };
    let (cell_styles, date_styles) = (named("style"), named("date-style"));
    let shown = |style: &'a Element| {
        let lineage =
            std::iter::successors(Some(style), |it| cell_styles.get(it.attribute("parent-style-name")).copied());
        let format =
            lineage.take(STYLE_DEPTH).map(|it| it.attribute("data-style-name")).find(|name| !name.is_empty())?;
        let has = |part| Some(date_styles.get(format)?.children_named(part).next().is_some());
        Some(Shown::of_parts(has("year")?, has("month")?, has("day")?))
    };
    cell_styles.iter().filter_map(|(&name, style)| Some((name, shown(style)?))).collect()
}

fn count(element: &Element, attribute: &str) -> u32 {
    element.attribute(attribute).parse().unwrap_or(1)
}

/// What each date cell shows, and the merged cells.
fn layout(table: &Element, styles: &HashMap<&str, Shown>) -> (HashMap<Position, Shown>, Vec<Dimensions>) {
    let columns = table.all("table-column").flat_map(|column| {
        std::iter::repeat_n(
            column.attribute("default-cell-style-name"),
            count(column, "number-columns-repeated") as usize,
        )
    });
    let column_styles: Vec<&str> = columns.take(limits::COLUMNS).collect();
    let (mut shown, mut merged, mut top) = (HashMap::new(), Vec::new(), 0_u32);
    for row in table.all("table-row") {
        let (bottom, mut left) = (top.saturating_add(count(row, "number-rows-repeated")), 0_u32);
        for cell in &row.children {
            let right = left.saturating_add(count(cell, "number-columns-repeated"));
            let last_row = top.saturating_add(count(cell, "number-rows-spanned").saturating_sub(1));
            merged.extend((last_row > top).then_some(Dimensions { start: (top, left), end: (last_row, left) }));
            if cell.attribute("value-type") == "date" {
                for column in left..right {
                    let of_column = column_styles.get(column as usize).copied().unwrap_or_default();
                    let names = [cell.attribute("style-name"), row.attribute("default-cell-style-name"), of_column];
                    let style = names.into_iter().find(|name| !name.is_empty()).and_then(|name| styles.get(name));
                    shown.extend((top..bottom).filter_map(|row| Some(((row, column), *style?))));
                }
            }
            left = right;
        }
        top = bottom;
    }
    (shown, merged)
}

/// ODS can state a million rows in a line, and calamine lays them all out.
fn check_repeats(content: &Element) -> Outcome {
    let repeats = |element: &Element, name: &str| element.attribute(name).parse::<u32>().map_or(1.0, f64::from);
    let mut size_bytes = 0.0;
    for table in content.all("table") {
        let (mut rows, mut height, mut width) = (0.0, 0.0, 0.0_f64);
        for row in table.all("table-row") {
            let (row_repeats, mut columns) = (repeats(row, "number-rows-repeated"), 0.0);
            rows += row_repeats;
            for cell in &row.children {
                let cell_repeats = repeats(cell, "number-columns-repeated");
                columns += cell_repeats;
                if !cell.children.is_empty() || !cell.attribute("value-type").is_empty() {
                    (height, width) = (rows, width.max(columns));
                    size_bytes += row_repeats
                        * cell_repeats
                        * cell.descendants().map(|part| part.text.len()).sum::<usize>() as f64;
                }
            }
        }
        size_bytes += height * width * size_of::<Data>() as f64;
    }
    if size_bytes > limits::DOCUMENT_BYTES as f64 { Err(too_large(limits::DOCUMENT_BYTES)) } else { Ok(()) }
}
