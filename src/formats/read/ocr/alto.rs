//! ALTO: a page's text, and where each block and word lies in it.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::spacing::{add_word, end_with};
use crate::formats::read::article::paragraphs_of;
use crate::formats::read::input::xml::Element;

#[derive(Default)]
pub struct Alto {
    text: String,
    /// The identifiers in the reading order, if the page states one.
    order: Vec<String>,
    by_id: HashMap<String, Range<usize>>,
    /// A word broken across lines was written whole at its first half.
    word_is_whole: bool,
}

impl Alto {
    pub fn new(root: &Element) -> Self {
        let mut alto = Self::default();
        alto.add(root);
        alto.text.truncate(alto.text.trim_end().len());
        let references = root.all("readingorder").flat_map(|order| order.all("elementref"));
        alto.order = references.flat_map(|it| it.attribute("ref").split_whitespace()).map(String::from).collect();
        alto
    }

    pub fn size_bytes(&self) -> u64 {
        self.text.len() as u64
    }

    /// In the stated reading order, and then whatever that leaves out.
    pub fn text(&self) -> String {
        let (mut parts, mut taken) = (Vec::new(), BTreeMap::new());
        for part in self.order.iter().filter_map(|id| self.by_id.get(id)) {
            let part = part.start.min(self.text.len())..part.end.min(self.text.len());
            if !part.is_empty() && taken.range(..part.end).next_back().is_none_or(|(_, &end)| end <= part.start) {
                taken.insert(part.start, part.end);
                parts.push(part);
            }
        }
        if parts.is_sorted_by_key(|part| part.start) {
            return self.text.clone();
        }
        let mut at = 0;
        for (start, end) in taken.into_iter().chain([(self.text.len(), 0)]) {
            parts.push(std::mem::replace(&mut at, end)..start);
        }
        paragraphs_of(parts.into_iter().filter_map(|part| Some(self.text.get(part)?.trim().into())))
    }

    /// From the start of one element to the end of another.
    pub fn between(&self, first_id: &str, last_id: &str) -> Option<&str> {
        let (start, end) = (self.by_id.get(first_id)?.start, self.by_id.get(last_id)?.end);
        Some(self.text.get(start.min(self.text.len())..end.min(self.text.len()))?.trim())
    }

    fn add(&mut self, element: &Element) {
        let start = self.text.len();
        element.children.iter().for_each(|child| self.add(child));
        match element.name.as_str() {
            "string" => {
                let whole = element.attribute("subs_content");
                let was_whole = std::mem::take(&mut self.word_is_whole);
                match element.attribute("subs_type") {
                    "HypPart1" if !whole.is_empty() => {
                        add_word(&mut self.text, whole);
                        self.word_is_whole = true;
                    }
                    "HypPart2" if was_whole => {}
                    _ => add_word(&mut self.text, element.attribute("content")),
                }
            }
            "hyp" if !self.word_is_whole => self.text.push('-'),
            "textline" => end_with(&mut self.text, "\n"),
            "textblock" => end_with(&mut self.text, "\n\n"),
            _ => {}
        }
        if !element.attribute("id").is_empty() {
            self.by_id.insert(element.attribute("id").into(), start..self.text.len());
        }
    }
}
