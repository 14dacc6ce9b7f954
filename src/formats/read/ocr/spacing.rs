//! Lines end with one line break, and blocks with two.

/// Ends the line or block, unless that has been done.
pub fn end_with(text: &mut String, breaks: &str) {
    text.truncate(text.trim_end_matches(' ').len());
    while !text.is_empty() && !text.ends_with(breaks) {
        text.push('\n');
    }
}

pub fn add_word(text: &mut String, word: &str) {
    if !text.is_empty() && !text.ends_with(char::is_whitespace) {
        text.push(' ');
    }
    text.push_str(word.trim());
}
