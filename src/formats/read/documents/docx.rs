//! Word documents: the body and its notes with all changes accepted, without headers, footers or properties.

use std::collections::HashMap;

use super::writing::Writing;
use crate::formats::read::input::failure::Outcome;
use crate::formats::read::input::limits::MARKUP_BYTES;
use crate::formats::read::input::source::Source;
use crate::formats::read::input::xml::Element;

/// By the name of the element that refers to a note, and the note's number.
type Notes<'a> = HashMap<(String, &'a str), &'a Element>;

pub fn text(source: &Source) -> Outcome<String> {
    let archive = source.archive()?;
    let name = if archive.has("word/document.xml") { "word/document.xml" } else { "word/document2.xml" };
    let parts = ["word/footnotes.xml", "word/endnotes.xml"].into_iter().filter(|part| archive.has(part));
    let parts = parts.map(|part| Element::in_archive(&archive, part, MARKUP_BYTES)).collect::<Outcome<Vec<_>>>()?;
    let notes = parts.iter().flat_map(|part| &part.children);
    let mut notes = notes.map(|note| ((format!("{}reference", note.name), note.attribute("id")), note)).collect();
    let (body, mut writing) = (Element::in_archive(&archive, name, MARKUP_BYTES)?, Writing::default());
    add(&body, &mut notes, &mut writing);
    Ok(writing.finish())
}

fn add<'a>(element: &'a Element, notes: &mut Notes<'a>, writing: &mut Writing) {
    match element.name.as_str() {
        "t" => writing.text.push_str(&element.text),
        "tab" => writing.text.push('\t'),
        "br" | "cr" => writing.text.push('\n'),
        "nobreakhyphen" => writing.text.push('-'),
        "footnotereference" | "endnotereference" => {
            if let Some(note) = notes.remove(&(element.name.clone(), element.attribute("id"))) {
                let mut own = Writing::default();
                add(note, &mut Notes::new(), &mut own);
                writing.add_note(own);
            }
        }
        // Tab stops, text that was deleted or moved away, the second copy of a text box, and readings above kanji.
        "ppr" | "del" | "movefrom" | "fallback" | "rt" => {}
        name => {
            element.children.iter().for_each(|child| add(child, notes, writing));
            if name == "p" {
                writing.end_paragraph();
            }
        }
    }
}
