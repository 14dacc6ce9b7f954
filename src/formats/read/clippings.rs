//! The pages of a PDF as clippings: each is known by its page, and keeps its place in the scrapbook.

use super::documents::pdf::Pages;
use super::input::failure::Outcome;
use super::input::source::Source;
use super::output::Output;
use crate::domain::Record;

/// Stands between a PDF and its page, as it does in a link.
const PAGE_MARK: &str = "#page=";
const CONTAINER: &str = "container";
const POSITION: &str = "position";

/// Passes on each page with a text. `complete` adds the file's row in the catalogue.
pub fn deliver(read: Pages, source: &Source, complete: impl Fn(&mut Record), output: &mut Output) -> Outcome {
    for (page, number) in read.pages.into_iter().zip(1_u64..) {
        // A line would mark it as a row, which has no scan.
        output.file = format!("{}{PAGE_MARK}{number}", source.file);
        if page.is_empty() {
            output.skip(None, format!("No text was found on page {number}."))?;
            continue;
        }
        let mut record = page.record;
        complete(&mut record);
        record.id = Some(format!("{}{PAGE_MARK}{number}", record.id.as_ref().unwrap_or(&source.name)));
        record.origin.file = output.file.clone();
        let has = |key: &str| record.metadata.keys().any(|heading| heading.eq_ignore_ascii_case(key));
        let (has_container, has_position) = (has(CONTAINER), has(POSITION));
        if !has_container {
            record.metadata.insert(CONTAINER.into(), source.file_name().into());
        }
        if !(has_container && has_position) {
            record.metadata.insert(POSITION.into(), number.to_string());
        }
        output.record(record)?;
    }
    output.file = source.file.clone();
    read.notices.into_iter().try_for_each(|notice| output.notice(None, notice))
}

/// The PDF and the page, counted from 0, if this is the origin of a clipping.
pub fn file_and_page(origin: &str) -> Option<(&str, usize)> {
    let (file, number) = origin.rsplit_once(PAGE_MARK)?;
    Some((file, number.parse::<usize>().ok()?.checked_sub(1)?))
}
