//! Files that Dateline knows and does not read, each with what to do instead.

use std::sync::LazyLock;

use regex::Regex;

use crate::formats::read::input::failure::{Failure, Outcome};
use crate::formats::read::input::source::Source;

const SYSTEM_FILES: [&str; 2] = ["thumbs.db", "desktop.ini"];
/// Never opened: closing a second handle on the open project would drop SQLite's locks.
const PROJECT_FILES: [&str; 2] = ["dateline", "dateline-journal"];
pub const A_PROJECT: &str =
    "It is a Dateline project or its journal; to bring its articles in, import an export of it.";
const NO_ARTICLES: [&str; 13] =
    ["css", "js", "svg", "dtd", "xsd", "xsl", "md5", "sha1", "sha256", "ini", "py", "sh", "bat"];
const HARVEST_RECORDS: [&str; 2] = ["ro-crate-metadata.json", "harvester_config.json"];

const FROM_A_MANAGER: &str = "export it as CSV from Zotero or the like";
/// How a file begins, what it is, and the remedy.
const BY_CONTENT: [(&str, &str, &str); 8] = [
    (r"\AWARC/[0-9]|\Afiledesc://", "a web archive (WARC)", "extract its pages as HTML files and import those"),
    (r"(?m)^TY  ?- [A-Z]+\s*\n[A-Z][A-Z0-9]  ?- ", "a list of citations (RIS)", FROM_A_MANAGER),
    (r"(?i)\A(?:%.*\s+)*@[a-z]+\s*\{[^,\s]*,\s*[a-z]+\s*=", "a list of citations (BibTeX)", FROM_A_MANAGER),
    (r"\A%0 .+\s+%[A-Z0-9] ", "a list of citations (EndNote)", FROM_A_MANAGER),
    (r"\APMID- [0-9]", "a list of citations (MEDLINE)", FROM_A_MANAGER),
    (r"\A(?:[0-9]{5}[a-z ]{3}[a ]{2}22[0-9]{5}|=LDR  )", "a file of catalogue records (MARC)", "export them as CSV"),
    (
        r"(?i)\AFrom: <Saved by|\A(?:[\w-]+:.*\n|[ \t].*\n){0,8}Content-Type: multipart/related;[^<]*text/html",
        "a web page in one file (MHTML)",
        "open it in a browser and save it as HTML",
    ),
    (
        r"(?i)\A(?:From \S+ .*\n)?(?:[\w-]+:.*\n|[ \t]+\S.*\n)*(?:Message-ID|MIME-Version|Received|Return-Path):",
        "an email or a mailbox (EML, mbox)",
        "save each article or attachment in it as a file of its own, and import those",
    ),
];

pub fn by_name(source: &Source) -> Outcome {
    let name = source.file_name().to_lowercase();
    let is_hidden =
        source.name.split('/').any(|part| part.starts_with('.') && !matches!(part, "." | "..") || part == "__MACOSX");
    if is_hidden || name.starts_with("~$") || SYSTEM_FILES.contains(&&*name) {
        Err(Failure::file("It is a hidden or system file; rename it if it holds articles."))
    } else if PROJECT_FILES.contains(&&*source.extension()) {
        Err(Failure::file(A_PROJECT))
    } else if NO_ARTICLES.contains(&&*source.extension()) {
        Err(Failure::file("Files of this kind hold no articles; name it .txt if this one does."))
    } else if HARVEST_RECORDS.contains(&&*name) {
        Err(Failure::file("It tells how a harvest was made, and holds no articles."))
    } else {
        Ok(())
    }
}

pub fn by_content(head: &str, extension: &str) -> Outcome {
    static PATTERNS: LazyLock<[Regex; 8]> =
        LazyLock::new(|| BY_CONTENT.map(|(pattern, ..)| Regex::new(pattern).expect("the pattern is valid")));
    let head = head[..head.floor_char_boundary(16 * 1024)].replace("\r\n", "\n").replace('\r', "\n");
    // A note of two lines need have none of the headers by which mail is known.
    let is_named_mail = matches!(extension, "eml" | "mbox" | "emlx").then_some(BY_CONTENT.len() - 1);
    match PATTERNS.iter().position(|pattern| pattern.is_match(&head)).or(is_named_mail).map(|kind| BY_CONTENT[kind]) {
        Some((_, kind, remedy)) => Err(named(kind, remedy)),
        None => Ok(()),
    }
}

/// For a file of a binary format that is not read.
pub fn by_extension(extension: &str) -> Failure {
    match extension {
        "doc" | "dot" | "wps" | "wpd" | "pages" => named("a word processor's own file", "save it as DOCX, ODT or RTF"),
        "msg" | "pst" => named("mail from Outlook", "save each article or attachment in it as a file of its own"),
        "epub" => named("an e-book (EPUB)", "save each article in it as text"),
        "tpy" => named("a Tropy project", "in Tropy, choose File, Export, JSON-LD"),
        "webarchive" => named("a web page saved by Safari", "save it again as Page Source"),
        _ => Failure::file("Dateline does not read this kind of file; save it as text, CSV, XLSX, DOCX or PDF."),
    }
}

fn named(kind: &str, remedy: &str) -> Failure {
    Failure::File(format!("It is {kind}, which Dateline does not read; {remedy}."))
}
