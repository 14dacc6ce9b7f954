//! How much one file may ask of the machine. `docs/importing.md` states these figures.

use std::time::Duration;

pub const MEGABYTE: u64 = 1 << 20;

/// One row of a table, or one article of a collection.
pub const RECORD_BYTES: u64 = 32 * MEGABYTE;
/// A file that is read whole.
pub const DOCUMENT_BYTES: u64 = 256 * MEGABYTE;
pub const PDF_BYTES: u64 = 2048 * MEGABYTE;
/// One picture or page of a PDF, unpacked.
pub const PDF_STREAM_BYTES: u64 = 512 * MEGABYTE;
/// A workbook, unpacked.
pub const WORKBOOK_BYTES: u64 = 512 * MEGABYTE;
/// XML and HTML, whose trees take several times their size.
pub const MARKUP_BYTES: u64 = 64 * MEGABYTE;
pub const XML_ELEMENTS: usize = 3_000_000;
pub const XML_DEPTH: usize = 200;
pub const HTML_TAGS: usize = 1_000_000;
pub const HTML_DEPTH: usize = 2000;
/// For a PDF's text layer, one of its pages as a picture, or a web page.
pub const PARSE_TIME: Duration = Duration::from_secs(120);
/// For one picture, which in a TIFF may have many pages.
pub const OCR_TIME: Duration = Duration::from_secs(1800);
pub const ARCHIVE_MEMBERS: usize = 500_000;
/// Text packs about 4 to 1, and XML up to 30 to 1.
pub const PACKING_RATIO: u64 = 200;
pub const COLUMNS: usize = 16_384;
/// Archives within archives.
pub const ARCHIVE_DEPTH: usize = 4;

/// The most that so many packed bytes may unpack to.
pub fn unpacked_bytes(packed_bytes: u64) -> u64 {
    packed_bytes.saturating_mul(PACKING_RATIO).max(64 * MEGABYTE)
}
