//! Tropy's JSON-LD. An item is an article, whose text is in the notes and transcriptions of its photographs, or in the
//! photographs themselves. A photograph's own date tells when it was taken, and is never read.

use serde_json::Value;

use crate::formats::read::article::{Article, filled, one_line, paragraphs_of};
use crate::formats::read::documents::pdf;
use crate::formats::read::input::failure::{Failure, Outcome};
use crate::formats::read::input::source::{Source, folder_and_name};
use crate::formats::read::input::{html, json, limits};
use crate::formats::read::options::ReadOptions;
use crate::formats::read::output::Output;
use crate::formats::read::survey::finder::Finder;
use crate::formats::read::survey::format::{DocumentFormat, Format};
use crate::formats::read::survey::listing::Listed;
use crate::formats::read::whole;

/// Shorter notes are remarks on a photograph, which is then read as well.
const CHARACTERS_OF_A_TRANSCRIPT: usize = 200;

/// The listed photographs of its items.
pub fn files_used(source: &Source, finder: &Finder) -> Outcome<Vec<usize>> {
    let export = parse(source)?;
    let addresses = items(&export).into_iter().flat_map(|item| values(item, "photo")).filter_map(address);
    let listed = addresses.filter_map(|address| finder.listed(source, &address).or_else(|| finder.named(&address)));
    Ok(listed.filter(|(_, file)| is_picture(file)).map(|(index, _)| index).collect())
}

pub fn read(source: &Source, finder: &Finder, options: &ReadOptions, output: &mut Output) -> Outcome {
    let export = parse(source)?;
    for (item, place) in items(&export).into_iter().zip(1..) {
        let mut article = description(item, options);
        let mut texts = vec![std::mem::take(&mut article.record.text)];
        for photo in values(item, "photo") {
            let address = address(photo).unwrap_or_default();
            let file =
                finder.find(source, &address).or_else(|| Some(finder.named(&address)?.1.clone())).filter(is_picture);
            // Its first photograph is shown as the article's scan.
            if let Some(file) = file.as_ref().filter(|_| article.record.origin.file.is_empty()) {
                article.record.origin = file.source.origin(None);
            }
            let notes = notes(photo)?;
            if values(photo, "transcription").is_empty() && notes.chars().count() < CHARACTERS_OF_A_TRANSCRIPT {
                match recognise(photo, file.as_ref(), options) {
                    Ok(read) => {
                        article.record.metadata.extend(read.record.metadata);
                        texts.push(read.record.text.trim().into());
                    }
                    Err(Failure::File(reason)) => {
                        article
                            .notices
                            .push(format!("Its photograph {} was not read. {reason}", folder_and_name(&address).1));
                    }
                    Err(failure) => return Err(failure),
                }
            }
            texts.push(notes);
        }
        article.record.text = paragraphs_of(texts);
        output.article(place, article)?;
    }
    Ok(())
}

fn parse(source: &Source) -> Outcome<Value> {
    let bytes = source.bytes(limits::MARKUP_BYTES)?;
    serde_json::from_str(&json::mended(&source.decoder.text(&bytes))).map_err(Failure::damaged)
}

/// A key without its vocabulary, whether that is a prefix or an address.
fn local_name(key: &str) -> &str {
    key.rsplit(['#', '/', ':']).next().unwrap_or(key)
}

/// Versions of Tropy have wrapped their items in different ways.
fn items(value: &Value) -> Vec<&Value> {
    match value {
        _ if each(&value["@type"]).iter().any(|kind| kind.as_str().map(local_name) == Some("Item")) => vec![value],
        Value::Array(members) => members.iter().flat_map(items).collect(),
        Value::Object(members) => members.values().flat_map(items).collect(),
        _ => Vec::new(),
    }
}

/// JSON-LD may give one value as itself, in a list, or wrapped with its type or language.
fn each(value: &Value) -> Vec<&Value> {
    match (value, value.get("@list").or(value.get("@value"))) {
        (Value::Array(members), _) => members.iter().flat_map(each).collect(),
        (_, Some(inner)) => each(inner),
        (Value::Null, _) => Vec::new(),
        _ => vec![value],
    }
}

fn values<'a>(node: &'a Value, name: &str) -> Vec<&'a Value> {
    let members = node.as_object().into_iter().flatten().filter(|(key, _)| local_name(key) == name);
    members.flat_map(|(_, value)| each(value)).collect()
}

fn plain(value: &Value) -> Option<String> {
    value.as_str().map(String::from).or_else(|| value.as_number().map(ToString::to_string)).and_then(filled)
}

fn first(node: &Value, names: &[&str]) -> Option<String> {
    names.iter().find_map(|name| values(node, name).into_iter().find_map(plain))
}

fn address(photo: &Value) -> Option<String> {
    first(photo, &["path", "filename"])
}

fn is_picture(file: &Listed) -> bool {
    matches!(file.format, Ok(Format::Document(DocumentFormat::Image | DocumentFormat::Pdf)))
}

fn description(item: &Value, options: &ReadOptions) -> Article {
    let title = one_line(&first(item, &["title"]).unwrap_or_default());
    let mut article = Article::new(title, first(item, &["description"]).unwrap_or_default());
    (article.record.id, article.record.source) = (first(item, &["identifier"]), first(item, &["publisher"]));
    first(item, &["date", "issued", "created"]).inspect(|wording| article.state_date(wording, options.date_order));
    for (key, value) in item.as_object().into_iter().flatten().filter(|(key, _)| !key.starts_with('@')) {
        let name = local_name(key);
        if !matches!(name, "title" | "description" | "identifier" | "publisher" | "date" | "template") {
            article.add_metadata(name, &each(value).into_iter().filter_map(plain).collect::<Vec<_>>().join(", "));
        }
    }
    article
}

/// Those of a photograph and of the selections on it.
fn notes(photo: &Value) -> Outcome<String> {
    let parts = [photo].into_iter().chain(values(photo, "selection"));
    let notes = parts.flat_map(|part| [values(part, "transcription"), values(part, "note")].concat());
    let text = |note: &Value| match first(note, &["text"]).or_else(|| plain(note)) {
        Some(text) => Ok(text),
        None => html::text_of_fragment(&first(note, &["html"]).unwrap_or_default()),
    };
    Ok(paragraphs_of(notes.map(text).collect::<Outcome<Vec<_>>>()?))
}

fn recognise(photo: &Value, file: Option<&Listed>, options: &ReadOptions) -> Outcome<Article> {
    let file =
        file.ok_or_else(|| Failure::file("It is not in the import; import the export together with its photographs."))?;
    if matches!(file.format, Ok(Format::Document(DocumentFormat::Pdf))) {
        let page = first(photo, &["page"]).and_then(|page| page.parse().ok());
        return pdf::read(&file.source, page, options.ocr_languages.as_deref()).map(pdf::Pages::joined);
    }
    whole::picture(&file.source, options)
}
