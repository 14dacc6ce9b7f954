//! The text of a word processor's document while it is put together.

#[derive(Default)]
pub struct Writing {
    pub text: String,
    /// The footnotes of the paragraph in hand.
    notes: Vec<String>,
}

impl Writing {
    /// A note follows the paragraph that refers to it.
    pub fn add_note(&mut self, note: Writing) {
        self.notes.push(note.finish().trim_start().into());
    }

    pub fn end_paragraph(&mut self) {
        for note in std::mem::take(&mut self.notes).into_iter().chain([String::new()]) {
            if !self.text.is_empty() && !self.text.ends_with("\n\n") {
                self.text.push_str("\n\n");
            }
            self.text.push_str(&note);
        }
    }

    pub fn finish(mut self) -> String {
        self.end_paragraph();
        self.text.truncate(self.text.trim_end().len());
        self.text
    }
}
