//! Each page of a PDF as a clipping.

use dateline::formats::read::{preview, scan_image};

use super::pdfs::scrapbook;
use super::*;

const FERRY: &str = "The ferry will not sail until the ice has gone.";
const MILL: &str = "Fire destroyed the flour mill last night.";

fn by_pages(folder: &TempDir) -> Import {
    Import::of(folder.path(), &ReadOptions { splits_pages: true, ..ReadOptions::default() }).unwrap()
}

/// Each record as `identifier|container|position`.
fn places(import: &Import) -> Vec<String> {
    let place = |record: &Record| {
        let value = |key: &str| record.metadata.get(key).cloned().unwrap_or_default();
        format!("{}|{}|{}", record.id.as_ref().unwrap(), value("container"), value("position"))
    };
    import.records.iter().map(place).collect()
}

#[test]
fn each_page_with_a_text_is_an_article_that_the_name_does_not_date() {
    let folder =
        folder(&[("a/1923-05-02.pdf", scrapbook(&[FERRY, "", MILL])), ("b/1923-05-03.pdf", scrapbook(&[MILL]))]);
    let import = by_pages(&folder);
    assert_eq!(import.articles(), [format!("|{FERRY}|"), format!("|{MILL}|"), format!("|{MILL}|1923-05-03")]);
    assert_eq!(
        places(&import),
        ["a/1923-05-02.pdf#page=1|1923-05-02.pdf|1", "a/1923-05-02.pdf#page=3|1923-05-02.pdf|3", "b/1923-05-03.pdf||"]
    );
    assert!(import.says("No text was found on page 2"));
    let whole = Import::of(folder.path(), &ReadOptions::default()).unwrap();
    assert_eq!(whole.articles()[0], format!("|{FERRY}\n\n{MILL}|1923-05-02"));
    let third = &import.records[1].origin;
    assert_eq!(scan_image(third, 0), scan_image(&whole.records[0].origin, 2));
    assert_eq!(scan_image(third, 1), Ok(None));
}

#[test]
fn a_catalogues_row_holds_for_each_page() {
    let sheet = b"file,id,date,container\na.pdf,MS 1,1920s,Album 4\nb.pdf,MS 2,,\n".to_vec();
    let book = scrapbook(&[FERRY, MILL]);
    let import = by_pages(&folder(&[("a.pdf", book.clone()), ("b.pdf", book), ("list.csv", sheet)]));
    assert_eq!(
        places(&import),
        ["MS 1#page=1|Album 4|1", "MS 1#page=2|Album 4|2", "MS 2#page=1|b.pdf|1", "MS 2#page=2|b.pdf|2"]
    );
    assert_eq!(import.dates(), ["192X", "192X", "", ""]);
}

#[test]
fn the_preview_tells_of_a_pdf_of_several_pages() {
    let has_pages = |texts: &[&str]| {
        let folder = folder(&[("a.pdf", scrapbook(texts))]);
        preview(&[folder.path().into()], &ReadOptions::default(), &Progress::default()).unwrap().has_pages
    };
    assert_eq!([has_pages(&[FERRY]), has_pages(&[FERRY, MILL])], [false, true]);
}
