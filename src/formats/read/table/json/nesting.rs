//! Finds the articles in a JSON value, however it nests them: in lists, in issues, by identifier, or by column.

use std::cell::LazyCell;

use serde_json::{Map, Value};

use crate::domain::written_date::DateOrder;
use crate::formats::read::article::read_date;
use crate::formats::read::columns::fields::{self, Field};
use crate::formats::read::columns::mapping::describes;

pub type Object = Map<String, Value>;
/// An article, or the reason why something that may have been one was passed over.
pub type Found = Result<Object, String>;

const LISTS_OF_ARTICLES: &str =
    "articles stories clippings cuttings items entries records documents docs results hits posts issues undated";
const PARTS_OF_AN_ARTICLE: &str = "comments replies annotations corrections related revisions paragraphs images";
const NO_OBJECT: &str = "This is not a JSON object; give each article as {\"title\": …, \"text\": …}.";
/// Each article gets a copy of what it inherits.
const INHERITED_KEYS: usize = 32;
const INHERITED_BYTES: usize = 500;

/// Where an object stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// Around all the lists, where it is a wrapper unless it has a text.
    Outside,
    /// In a list, where it is an article unless it plainly holds some.
    InList,
}

/// What the objects around an article say of it.
#[derive(Clone, Default)]
struct Surroundings {
    members: Object,
    /// An issue in a list speaks for its articles. A wrapper may tell of the search, so only its date makes it one.
    is_issue: bool,
}

pub fn articles_in_document(value: Value) -> Vec<Found> {
    let mut found = Vec::new();
    add(value, Place::Outside, &Surroundings::default(), &mut found);
    found
}

pub fn articles_in_item(value: Value) -> Vec<Found> {
    let mut found = Vec::new();
    add(value, Place::InList, &Surroundings::default(), &mut found);
    found
}

fn add(value: Value, place: Place, around: &Surroundings, found: &mut Vec<Found>) {
    let object = match value {
        Value::Object(object) => object,
        Value::Array(items) if items.iter().any(Value::is_object) => {
            return items.into_iter().for_each(|item| add(item, Place::InList, around, found));
        }
        _ => return found.push(Err(NO_OBJECT.into())),
    };
    if let Some(rows) = rows_of_columns(&object, place) {
        let around = around.within(&object, Place::InList);
        return found.extend(rows.into_iter().map(|row| row.map(|row| around.complete(row))));
    }
    let mut holders: Vec<bool> = holders(&object, place).collect();
    let is_wrapper = place == Place::Outside && !has_text(&object);
    if is_wrapper && !holders.contains(&true) {
        let is_own_text = |name: &str| Field::of(name) == Some(Field::Text) && is_article(&object);
        holders = object.iter().map(|(name, value)| !is_own_text(name) && may_hold_articles(value, &object)).collect();
    }
    if !holders.contains(&true) {
        return found.push(Ok(around.complete(object)));
    }
    let (inside, is_keyed) = (around.within(&object, place), object.values().all(Value::is_object));
    let (held, rest): (Vec<_>, Vec<_>) =
        object.into_iter().zip(holders).partition(|&(_, holds)| holds || is_keyed && is_wrapper);
    let rest: Object = rest.into_iter().map(|(member, _)| member).collect();
    let passed_over: Vec<Found> = (rest.iter().filter(|(_, value)| is_wrapper && is_list_with_fields(value)))
        .map(|(name, _)| {
            Err(format!(
                "The list \"{name}\" was passed over, having no texts; if it holds articles, save it by itself."
            ))
        })
        .collect();
    found.extend(has_text(&rest).then(|| Ok(around.complete(rest))));
    for ((name, mut value), holds) in held {
        let place = match &mut value {
            Value::Object(article) if is_article(article) => {
                if is_keyed {
                    article.entry("id").or_insert(name.clone().into());
                }
                Place::InList
            }
            _ if holds => place,
            _ => continue,
        };
        // Lists may be filed under their days.
        let mut inside = inside.clone();
        let day = || read_date(&name, Some(DateOrder::DayFirst)).ok().flatten()?.exact_day();
        if name.len() > 8 && !name.bytes().all(|byte| byte.is_ascii_digit()) && day().is_some() {
            inside.state("date", &name.into());
        }
        add(value, place, &inside, found);
    }
    found.extend(passed_over);
}

impl Surroundings {
    fn within(&self, object: &Object, place: Place) -> Self {
        let mut inside = Self { members: self.members.clone(), is_issue: self.is_issue || place == Place::InList };
        object.iter().for_each(|(name, value)| inside.state(name, value));
        inside
    }

    fn state(&mut self, name: &str, value: &Value) {
        let is_short = value.as_str().map_or(value.is_number(), |text| (1..=INHERITED_BYTES).contains(&text.len()));
        if !is_short || self.members.len() >= INHERITED_KEYS && Field::of(name).is_none() {
            return;
        }
        match Field::of(name) {
            Some(Field::Id | Field::Title | Field::Text | Field::File) => {
                self.members.insert(format!("issue's {name}"), value.clone());
            }
            field => {
                self.members.retain(|other, _| field.is_none() || Field::of(other) != field);
                self.members.insert(name.into(), value.clone());
            }
        }
    }

    /// An article's own word stands, even where it is that there is no date.
    fn complete(&self, mut article: Object) -> Object {
        if self.members.is_empty() {
            return article;
        }
        let is_of_date = |name: &String| {
            matches!(
                Field::of(name),
                Some(Field::Date | Field::DateStart | Field::DateEnd | Field::Year | Field::Month)
            ) || name == "day"
        };
        let takes_date = self.members.keys().any(is_of_date) && !article.keys().any(is_of_date);
        let own: Vec<Field> = article.keys().filter_map(|name| Field::of(name)).collect();
        for (name, value) in self.members.iter().filter(|_| takes_date || self.is_issue) {
            if if is_of_date(name) { takes_date } else { Field::of(name).is_none_or(|field| !own.contains(&field)) } {
                article.entry(name).or_insert_with(|| value.clone());
            }
        }
        article
    }
}

fn has(object: &Object, field: Field) -> bool {
    object.iter().any(|(name, value)| !value.is_null() && Field::of(name) == Some(field))
}

fn has_text(object: &Object) -> bool {
    let is_text = |value: &Value| value.is_string() || value.get(0).is_some_and(Value::is_string);
    object.iter().any(|(name, value)| is_text(value) && Field::of(name) == Some(Field::Text))
}

fn is_article(object: &Object) -> bool {
    has_text(object) || object.iter().any(|(name, value)| value.is_string() && Field::of(name) == Some(Field::Title))
}

fn is_among(list: &str, name: &str) -> bool {
    let key = fields::key(name);
    list.split(' ').any(|listed| listed == key)
}

fn objects(items: &[Value]) -> impl Iterator<Item = &Object> {
    items.iter().filter_map(Value::as_object)
}

fn names_fields(object: &Object) -> bool {
    object.keys().any(|name| Field::of(name).is_some())
}

fn is_list_with_fields(value: &Value) -> bool {
    value.as_array().is_some_and(|items| objects(items).any(names_fields))
}

/// For each member of an object, whether it plainly holds articles, and not its authors, pictures or paragraphs.
fn holders(parent: &Object, place: Place) -> impl Iterator<Item = bool> {
    let kind = LazyCell::new(|| (is_article(parent), has_text(parent)));
    let holds_any = |object, place| holders(object, place).collect::<Vec<_>>().contains(&true);
    parent.iter().map(move |(name, value)| {
        if !value.is_object() && value.get(0).is_none_or(Value::is_string) {
            return false;
        }
        let ((is_in_article, is_beside_text), is_named_so) = (*kind, is_among(LISTS_OF_ARTICLES, name));
        let is_part_of_article =
            is_among(PARTS_OF_AN_ARTICLE, name) || is_beside_text && !is_named_so && place == Place::InList;
        match value {
            _ if is_in_article && is_part_of_article => false,
            Value::Array(items) => objects(items).any(|item| {
                let is_paragraph = is_in_article && !is_named_so && !has(item, Field::Title) && !has(item, Field::Date);
                let is_described = || item.keys().any(|name| describes(&fields::words(name)));
                let is_entry = || {
                    is_named_so && (is_article(item) || is_described())
                        || place == Place::Outside && has(item, Field::Title) && has(item, Field::Date)
                };
                has_text(item) && !is_paragraph || !is_beside_text && is_entry() || holds_any(item, Place::InList)
            }),
            Value::Object(inner) if has_text(inner) => {
                let is_own = fields::WRAPPERS.contains(&name.as_str())
                    || Field::of(name) == Some(Field::Text) && !has(inner, Field::Title);
                !is_in_article && !is_own
            }
            Value::Object(inner) => holds_any(inner, place),
            _ => false,
        }
    })
}

/// For a wrapper in which nothing plainly does: any list, or any object among objects, with known keys.
fn may_hold_articles(value: &Value, wrapper: &Object) -> bool {
    let has_titles = |value: &Value| value.as_array().is_some_and(|items| objects(items).any(is_article));
    match value {
        Value::Array(_) => {
            has_titles(value) || is_list_with_fields(value) && !wrapper.values().take(100).any(has_titles)
        }
        Value::Object(inner) => {
            is_article(inner) && wrapper.values().take(100).all(Value::is_object)
                || inner.values().any(|value| may_hold_articles(value, inner))
        }
        _ => false,
    }
}

/// The rows of a table that is given by column, as lists or keyed by row, or as `columns` and `data`.
fn rows_of_columns(object: &Object, place: Place) -> Option<Vec<Found>> {
    if let (Some(Value::Array(headings)), Some(Value::Array(rows))) = (object.get("columns"), object.get("data")) {
        let headings = headings.iter().map(|heading| heading.as_str().map(String::from)).collect::<Option<Vec<_>>>()?;
        let row = |cells: &Value| Some(Ok(headings.iter().cloned().zip(cells.as_array()?.iter().cloned()).collect()));
        return rows.iter().map(row).collect();
    }
    let is_flat = |value: &Value| !value.is_object() && !value.is_array();
    let is_content = |name: &str| matches!(Field::of(name), Some(Field::Title | Field::Text));
    if object.values().all(is_flat) || object.iter().any(|(name, value)| value.is_string() && is_content(name)) {
        return None;
    }
    let (name, content) = object
        .iter()
        .find(|(name, value)| !is_flat(value) && (is_content(name) || object.len() == 1 && value.is_array()))?;
    let mut rows = Map::new();
    match content {
        Value::Object(cells) if place == Place::Outside && cells.values().all(is_flat) => {
            for (heading, column) in object {
                for (row, cell) in column.as_object()? {
                    rows.entry(row).or_insert(Value::Null)[heading] = cell.clone();
                }
            }
        }
        Value::Array(cells) if !cells.is_empty() && cells.iter().all(is_flat) => {
            let lists = || object.iter().filter_map(|(heading, column)| Some((heading, column.as_array()?)));
            let is_one_a_row =
                |heading: &str| matches!(Field::of(heading), Some(Field::Id | Field::Title | Field::Date));
            // A list of paragraphs beside one identifier, title or date is one article.
            let most = lists().filter(|(heading, _)| is_one_a_row(heading)).map(|(_, column)| column.len()).max();
            if most.map_or(place == Place::InList || lists().count() < object.len(), |most| most < 2) {
                return None;
            }
            if let Some((other, _)) =
                lists().find(|(it, column)| Field::of(it).is_some() && column.len() != cells.len())
            {
                return Some(vec![Err(format!(
                    "The lists \"{name}\" and \"{other}\" differ in length, so their items cannot be paired; give each article as an object."
                ))]);
            }
            for (heading, column) in lists().filter(|(_, column)| column.len() == cells.len()) {
                for (row, cell) in column.iter().enumerate() {
                    rows.entry(row.to_string()).or_insert(Value::Null)[heading] = cell.clone();
                }
            }
        }
        _ => return None,
    }
    Some(rows.into_values().filter_map(|row| if let Value::Object(row) = row { Some(Ok(row)) } else { None }).collect())
}
