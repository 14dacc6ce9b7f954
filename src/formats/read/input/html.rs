//! HTML, parsed within the limits on size, depth and time, and its text.

use std::sync::LazyLock;

use dom_query::{Document, NodeRef};
use regex::Regex;

use super::failure::{Failure, Outcome, isolated};
use super::limits;
use super::prose::{Gap, Prose};
use super::source::Source;
use crate::domain::written_date::pattern;

/// Elements that need no end tag, and so do not nest.
const FLAT: &str = "area base br col dd dt embed hr img input li link meta option p param source td th tr track wbr";

/// Parses a page and hands it to `read`.
pub fn with_page<T: Send + 'static>(
    source: &Source,
    read: impl FnOnce(Document) -> Outcome<T> + Send + 'static,
) -> Outcome<T> {
    static CLOSED_AT_ONCE: LazyLock<Regex> = pattern!(r"(?i)<(?:title|script|style)\b[^<>]*/>");
    let bytes = source.bytes(limits::MARKUP_BYTES)?;
    // In HTML, XHTML's `<title/>` would take the rest of the page for its content.
    let html = CLOSED_AT_ONCE.replace_all(&source.decoder.markup(&bytes), "").into_owned();
    check_shape(&html)?;
    isolated(&source.progress, move || read(Document::from(html)))
}

/// The text of HTML that another format holds, as a feed does.
pub fn text_of_fragment(html: &str) -> Outcome<String> {
    check_shape(html)?;
    Ok(text(&Document::fragment(html).root()))
}

/// All that a browser would show of a node, a paragraph for each block and cell.
pub fn text(root: &NodeRef) -> String {
    let mut prose = Prose::default();
    // `None` is the end of a block.
    let mut waiting = vec![Some(*root)];
    while let Some(next) = waiting.pop() {
        let Some(node) = next else {
            prose.leave(Gap::Paragraph);
            continue;
        };
        match node.node_name().as_deref().unwrap_or_default() {
            _ if node.is_text() => prose.add(&node.text()),
            "script" | "style" | "title" | "noscript" | "template" | "rt" | "rp" => continue,
            "br" => prose.leave(Gap::Line),
            "p" | "div" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "li" | "dt" | "dd" | "td" | "th" | "table"
            | "hr" | "article" | "section" | "header" | "footer" | "aside" | "blockquote" | "pre" | "figcaption"
            | "center" => {
                prose.leave(Gap::Paragraph);
                waiting.push(None);
            }
            _ => {}
        }
        waiting.extend(node.children_it(true).map(Some));
    }
    prose.finish()
}

/// The parser's time grows with the square of the depth.
fn check_shape(html: &str) -> Outcome {
    static TAG: LazyLock<Regex> = pattern!(r"</?[a-zA-Z][a-zA-Z0-9]*(?:[^<>]*>)?");
    let mut depth = 0_usize;
    for (count, tag) in TAG.find_iter(html).map(|tag| tag.as_str()).enumerate() {
        let name =
            tag.trim_start_matches(['<', '/']).split(|character: char| !character.is_ascii_alphanumeric()).next();
        if !tag.ends_with("/>") && !FLAT.split(' ').any(|flat| name.is_some_and(|name| name.eq_ignore_ascii_case(flat)))
        {
            depth = if tag.starts_with("</") { depth.saturating_sub(1) } else { depth + 1 };
        }
        if depth > limits::HTML_DEPTH || count > limits::HTML_TAGS {
            let (tags, depth) = (limits::HTML_TAGS, limits::HTML_DEPTH);
            return Err(Failure::File(format!(
                "The page has over {tags} tags, or nests them over {depth} deep; save it as text."
            )));
        }
    }
    Ok(())
}
