//! OpenDocument texts: the body and its notes with all changes accepted, without comments.

use super::writing::Writing;
use crate::formats::read::input::failure::Outcome;
use crate::formats::read::input::limits::MARKUP_BYTES;
use crate::formats::read::input::source::Source;
use crate::formats::read::input::xml::Element;

const WIDEST_SPACE: usize = 200;

pub fn text(source: &Source) -> Outcome<String> {
    let (content, mut writing) =
        (Element::in_archive(&source.archive()?, "content.xml", MARKUP_BYTES)?, Writing::default());
    content.children_named("body").for_each(|body| add(body, false, &mut writing));
    Ok(writing.finish())
}

fn add(element: &Element, is_in_paragraph: bool, writing: &mut Writing) {
    match element.name.as_str() {
        "s" => writing.text.push_str(&" ".repeat(element.attribute("c").parse().unwrap_or(1).min(WIDEST_SPACE))),
        "tab" => writing.text.push('\t'),
        "line-break" => writing.text.push('\n'),
        "note" => {
            let mut note = Writing::default();
            element.children_named("note-body").for_each(|body| add(body, false, &mut note));
            writing.add_note(note);
        }
        "tracked-changes" | "annotation" | "ruby-text" | "binary-data" => {}
        name => {
            let is_paragraph = matches!(name, "p" | "h");
            // A frame within a paragraph holds paragraphs of its own.
            let holds_text = is_paragraph || is_in_paragraph && name != "frame";
            for (text, child) in element.content() {
                for character in text.chars().filter(|_| holds_text) {
                    if !character.is_ascii_whitespace() {
                        writing.text.push(character);
                    } else if !writing.text.is_empty() && !writing.text.ends_with([' ', '\n']) {
                        writing.text.push(' ');
                    }
                }
                child.inspect(|child| add(child, holds_text, writing));
            }
            if is_paragraph {
                writing.end_paragraph();
            }
        }
    }
}
