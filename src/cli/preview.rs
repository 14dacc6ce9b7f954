//! What `import --preview` prints.

use super::terminal::{print, tell};
use crate::domain::Result;
use crate::formats::read::{ExportPreview, Field, LegacyText, Preview, ReadOptions, TablePreview};

const EXAMPLE_CHARACTERS: usize = 50;

pub fn show(preview: &Preview, options: &ReadOptions) -> Result<()> {
    preview.formats.iter().try_for_each(|(format, count)| print(format!("{format}: {count}")))?;
    preview.skipped.iter().try_for_each(|(origin, reason)| print(format!("Would skip {}: {reason}", origin.file)))?;
    for LegacyText { file, encoding, example } in &preview.legacy_texts {
        print(format!("{file} would be read as {} (--encoding changes that): {example}", encoding.name()))?;
    }
    for ExportPreview { file, article_count, dated_count, first_title } in &preview.exports {
        print(format!(
            "{file} would be split. Articles: {article_count}; dated: {dated_count}; the first: {first_title}"
        ))?;
    }
    match (preview.has_pages, options.splits_pages) {
        (true, true) => print("Each page of a PDF would be a clipping.")?,
        (true, false) => print("If each page of a PDF is a clipping, add --pages.")?,
        (false, _) => {}
    }
    match (preview.scan_count, &preview.ocr_languages[..]) {
        (0, _) => {}
        (_, []) => print("The scans need OCR; install Tesseract (on Debian, apt install tesseract-ocr).")?,
        (_, installed) => {
            let chosen = options.ocr_languages.as_deref().unwrap_or("eng");
            print(format!("The scans would be read as {chosen}; installed: {}.", installed.join(", ")))?;
        }
    }
    preview.tables.iter().try_for_each(|table| show_table(table, options))?;
    tell("Nothing has been imported; leave out --preview to import.");
    Ok(())
}

fn show_table(table: &TablePreview, options: &ReadOptions) -> Result<()> {
    print("")?;
    print(format!("{}{}", table.name, if table.is_skipped { " (would be skipped)" } else { "" }))?;
    table.doubts.iter().try_for_each(|doubt| print(format!("  Check: {doubt}")))?;
    if let Some(column) = table.joined_by {
        print(format!("  A catalogue, joined to the files by “{}”.", table.headings[column]))?;
    }
    if table.unsettled_order.is_some() && options.date_order.is_none() {
        print("  Its dates could be day first or month first; say which with --date-order dmy or mdy.")?;
    }
    for (column, (heading, field)) in table.headings.iter().zip(&table.fields).enumerate() {
        let example: String = table.example(column).chars().take(EXAMPLE_CHARACTERS).collect();
        if field.is_some() || !example.is_empty() {
            print(format!("  {:<10} {heading:<24} {example}", field.map_or("metadata", Field::name)))?;
        }
    }
    for row in &table.rows {
        let Some(wording) = &row.date_wording else { continue };
        let reading = match &row.date {
            Ok(date) => date.map_or("no date".into(), |date| date.in_words()),
            Err(reason) => format!("not read: {reason}"),
        };
        print(format!("  Line {}: “{wording}” is {reading}", row.line))?;
    }
    Ok(())
}
