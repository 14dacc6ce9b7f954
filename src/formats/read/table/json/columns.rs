//! Lays objects out as rows, adding a column for each new key.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::nesting::Object;
use crate::formats::read::columns::cells::Cells;
use crate::formats::read::columns::fields::{Field, WRAPPERS};
use crate::formats::read::input::{html, limits};

#[derive(Default)]
pub struct Columns {
    pub headings: Vec<String>,
    by_key: FxHashMap<String, usize>,
    by_lower_case: FxHashMap<String, usize>,
}

impl Columns {
    pub fn cells(&mut self, object: Object) -> Result<Cells, String> {
        let (mut cells, mut filled) = (FxHashMap::default(), FxHashSet::default());
        for (name, value) in without_html(object).into_iter().flat_map(unwrapped) {
            let mut column = self.column(&name)?;
            // `Title` beside `title` in one object is a column of its own.
            if filled.contains(&column) {
                column = self.column(&format!("{name} 2"))?;
            }
            let cell = paragraphs(&name, &value).unwrap_or_else(|| cell(value));
            filled.extend((!cell.is_empty()).then_some(column));
            cells.insert(column, cell);
        }
        Ok(cells.into_iter().collect())
    }

    fn column(&mut self, name: &str) -> Result<usize, String> {
        if let Some(&column) = self.by_key.get(name) {
            return Ok(column);
        }
        if self.by_key.len() >= limits::COLUMNS {
            return Err(format!(
                "The file has over {} different keys; give every article the same few.",
                limits::COLUMNS
            ));
        }
        let column = *self.by_lower_case.entry(name.trim().to_lowercase()).or_insert(self.headings.len());
        if column == self.headings.len() {
            self.headings.push(name.trim().into());
        }
        self.by_key.insert(name.into(), column);
        Ok(column)
    }
}

/// JSON Feed and Trove give their texts as HTML. In Trove the `heading` is the article's, and the `title` is the
/// newspaper.
fn without_html(mut object: Object) -> Object {
    if !object.contains_key("content_text")
        && let Some(Ok(text)) = object.get("content_html").and_then(Value::as_str).map(html::text_of_fragment)
    {
        object.shift_remove("content_html");
        object.insert("content_text".into(), text.into());
    }
    let newspaper = object.get("title").and_then(|title| title["title"].as_str().or(title["value"].as_str()));
    if let Some(newspaper) = newspaper.filter(|_| object.contains_key("heading")).map(Value::from) {
        object.shift_remove("title");
        object.insert("newspaper".into(), newspaper);
        if let Some(Value::String(text)) = object.get_mut("articleText")
            && let Ok(plain) = html::text_of_fragment(text)
        {
            *text = plain;
        }
    }
    object
}

/// The members of an object such as `metadata` become columns: `metadata.date`.
fn unwrapped((name, value): (String, Value)) -> impl Iterator<Item = (String, Value)> {
    let (whole, members) = match value {
        Value::Object(members) if WRAPPERS.contains(&name.as_str()) || name == "headline" => {
            (None, members.into_iter().map(|(inner, value)| (format!("{name}.{inner}"), value)).collect())
        }
        value => (Some((name, value)), Vec::new()),
    };
    whole.into_iter().chain(members)
}

/// A text that is given in pieces: `"content": [{"text": …}, …]`, or `"content": {"rendered": …}`.
fn paragraphs(name: &str, value: &Value) -> Option<String> {
    let pieces = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    if !pieces.iter().any(Value::is_object) || !matches!(Field::of(name), Some(Field::Text | Field::Title)) {
        return None;
    }
    let is_text = |(key, _): &(&String, &Value)| *key == "rendered" || Field::of(key) == Some(Field::Text);
    let texts = pieces
        .iter()
        .filter_map(|piece| piece.as_str().or_else(|| piece.as_object()?.iter().find(is_text)?.1.as_str()));
    Some(texts.collect::<Vec<_>>().join("\n\n")).filter(|text| !text.is_empty())
}

fn cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(items) if items.iter().all(Value::is_string) => {
            items.into_iter().map(cell).collect::<Vec<_>>().join("\n")
        }
        Value::Object(object) if object.is_empty() => String::new(),
        other => csl_date(&other).unwrap_or_else(|| other.to_string()),
    }
}

/// The wording of a date in CSL-JSON: `{"date-parts": [[1923, 5]], "circa": true}`.
fn csl_date(date: &Value) -> Option<String> {
    if let Some(wording) = date["literal"].as_str() {
        return Some(wording.into());
    }
    let iso = |end: &Value| {
        let parts = end.as_array()?.iter().map(|part| format!("{:0>2}", cell(part.clone())));
        Some(parts.collect::<Vec<_>>().join("-"))
    };
    let ends = date["date-parts"].as_array()?.iter().map(iso).collect::<Option<Vec<_>>>()?;
    Some(format!("{}{}", if date["circa"] == true { "circa " } else { "" }, ends.join("/")))
}
