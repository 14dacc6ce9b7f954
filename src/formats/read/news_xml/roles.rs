//! The running text of the news formats, most of which borrow their elements from HTML.

use crate::formats::read::article::filled;
use crate::formats::read::input::prose::Gap;
use crate::formats::read::input::xml::{Element, Role};

pub fn text(element: &Element) -> String {
    element.prose(&|_, child| match child.name.as_str() {
        "p" | "paragraph" | "div" | "block" | "bq" | "blockquote" | "li" | "dt" | "dd" | "tr" | "pre" | "h1" | "h2"
        | "h3" | "h4" | "h5" | "h6" | "section" | "article" | "header" | "footer" | "aside" | "figcaption"
        | "caption" | "hl1" | "hl2" | "media-caption" | "tagline" | "note" | "abstract" | "dateline" => {
            Role::Shown(Gap::Paragraph)
        }
        "td" | "th" => Role::Shown(Gap::Space),
        "br" => Role::Break(Gap::Line),
        "head"
        | "script"
        | "style"
        | "media-metadata"
        | "media-object"
        | "media-producer"
        | "hedline"
        | "byline"
        | "distributor"
        | "rights"
        | "series"
        | "nitf-table-metadata" => Role::Hidden,
        _ => Role::Shown(Gap::None),
    })
}

/// The words of the first element with one of these names that has any; the surest name comes first.
pub fn words(element: &Element, names: &[&str]) -> Option<String> {
    names.iter().find_map(|name| element.all(name).find_map(|found| filled(found.words())))
}

/// As [`words`], among the children only.
pub fn own_words(element: &Element, names: &[&str]) -> Option<String> {
    names.iter().find_map(|name| element.children_named(name).find_map(|found| filled(found.words())))
}

/// The first value that an element with this name has for the attribute.
pub fn attribute(element: &Element, name: &str, attribute: &str) -> Option<String> {
    element.all(name).find_map(|found| filled(found.attribute(attribute).into()))
}
