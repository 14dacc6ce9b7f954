//! hOCR: HTML whose classes mark paragraphs, lines and words.

use super::spacing::{add_word, end_with};
use crate::formats::read::input::failure::Outcome;
use crate::formats::read::input::html::with_page;
use crate::formats::read::input::source::Source;

pub fn text(source: &Source) -> Outcome<String> {
    with_page(source, |page| {
        // Readings that the program rejected.
        page.select("head, script, style, del").remove();
        page.select(".ocrx_word:has(*)")
            .iter()
            .for_each(|word| word.set_text(word.text().split_whitespace().collect::<String>().as_str()));
        let mut text = String::new();
        for node in page.root().descendants_it() {
            if node.is_text() {
                node.text().split_whitespace().for_each(|word| add_word(&mut text, word));
            } else if ["ocr_page", "ocr_carea", "ocr_par", "ocrx_block"].iter().any(|class| node.has_class(class)) {
                end_with(&mut text, "\n\n");
            } else if ["ocr_line", "ocrx_line", "ocr_header", "ocr_caption", "ocr_textfloat"]
                .iter()
                .any(|class| node.has_class(class))
            {
                end_with(&mut text, "\n");
            }
        }
        Ok(text.trim_end().into())
    })
}
