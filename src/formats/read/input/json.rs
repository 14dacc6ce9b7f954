//! JSON as people and programs really write it.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::domain::written_date::pattern;

/// Python writes a missing value as NaN, and people leave comments, and a comma before a closing bracket; JSON
/// allows none of them.
pub fn mended(json: &str) -> String {
    static TOKEN: LazyLock<Regex> =
        pattern!(r#"(?m)("(?:[^"\\]|\\.)*")|,(\s*[}\]])|NaN|-?Infinity|^[ \t]*(?://|#|```).*()"#);
    TOKEN
        .replace_all(json, |token: &Captures| {
            token.get(1).or(token.get(2)).or(token.get(3)).map_or("null", |kept| kept.as_str()).to_owned()
        })
        .into_owned()
}
