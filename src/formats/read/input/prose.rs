//! Running text as markup means it: white space folded, with the breaks that elements stand for.

/// What stands between two words, the weakest first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    Space,
    Line,
    Paragraph,
}

#[derive(Default)]
pub struct Prose {
    text: String,
    gap: Gap,
    /// The next word continues the last, whatever white space comes between.
    is_joined: bool,
}

impl Prose {
    pub fn add(&mut self, text: &str) {
        for (index, word) in text.split(char::is_whitespace).enumerate() {
            if index > 0 && !self.is_joined {
                self.leave(Gap::Space);
            }
            if !word.is_empty() {
                let gap = if self.text.is_empty() { Gap::None } else { self.gap };
                self.text.extend([["", " ", "\n", "\n\n"][gap as usize], word]);
                (self.gap, self.is_joined) = (Gap::None, false);
            }
        }
    }

    /// Two line breaks in a row part paragraphs.
    pub fn leave(&mut self, gap: Gap) {
        self.gap = if (self.gap, gap) == (Gap::Line, Gap::Line) { Gap::Paragraph } else { self.gap.max(gap) };
    }

    /// At either end of an element, where line breaks do not add up.
    pub fn surround(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    pub fn join(&mut self) {
        (self.gap, self.is_joined) = (Gap::None, true);
    }

    pub fn finish(self) -> String {
        self.text
    }
}
