//! ProQuest: a headline and then labelled fields, among them the text. "Last updated" is not the article's date.

use std::sync::LazyLock;

use dom_query::Document;
use regex::Regex;

use super::export::{Fields, Label, Vendor, date_within, is_among, label_and_value, with_fields_apart};
use crate::domain::written_date::pattern;
use crate::formats::read::input::failure::{Failure, Outcome};

pub static PROQUEST: Vendor = Vendor { name: "ProQuest", split, label };

const TEXTS: &str = "full text|texte intégral|volltext|texto completo|volledige tekst|testo completo";
const ABSTRACTS: &str = "abstract|abstract (summary)|résumé|kurzfassung|zusammenfassung|resumen";
const TITLES: &str = "title|titre|titel|título|titolo";
const DATES: &str = "publication date|date de publication|publikationsdatum|erscheinungsdatum|fecha de publicación|data di pubblicazione|\
    data de publicação";
const YEARS: &str = "publication year|année de publication|erscheinungsjahr|año de publicación";
const CITATIONS: &str = "publication info|infos sur la publication|publikationsinfo|información de publicación";
const SOURCES: &str = "publication title|publication|titre de publication|titre de la publication|publikationstitel|\
    título de publicación|título da publicação";
/// Labels with which the fields below a text may begin.
const OTHERS: &str = "author|links|subject|subjects|business indexing term|location|people|company / organization|\
    classification|identifier / keyword|ethnicity|volume|issue|pages|first page|number of pages|section|publisher|\
    place of publication|country of publication|publication subject|issn|source type|language of publication|\
    document type|document url|copyright|last updated|database|auteur|sujet|lieu|autor|thema|ort|materia|\
    assunto|terme d'indexation pour les affaires|société / organisation|identificateur / mot-clé";
const RULE: &str = "____________________________________________________________";

/// The label of the document's number, in any language.
static ID: LazyLock<Regex> = pattern!(r"(?im)^[ \t]*(?:proquest[^:\n]{1,20}\bid|id[^:\n]{1,30}proquest)\s?:");

/// In HTML an anchor begins each record, where text has a rule.
pub fn mark_records(page: &Document) {
    for anchor in page.select(r#"a[name^="DocID_"]"#).nodes() {
        anchor.before_html(format!("<p>{RULE}</p>"));
    }
}

fn split(text: &str) -> Outcome<Option<Vec<String>>> {
    static BOUNDARY: LazyLock<Regex> = pattern!(
        r"(?m)^[^\S\n]*(?:_{50,}|Do[ck]umento? [0-9]+ (?:of|von|de|sur) [0-9]+|((?:Database|Datenbank|Base de données|Base de datos)\s?:\s*\S.*))[^\S\n]*$"
    );
    let has_any = |lists: &[&str]| {
        let is_listed = |label: &str| lists.iter().any(|labels| is_among(labels, label));
        text.lines().filter_map(label_and_value).any(|(label, _)| is_listed(&label))
    };
    if !(text.contains("ProQuest") || text.contains("proquest.com"))
        || !(ID.is_match(text) || has_any(&[DATES]) && text.contains(RULE))
    {
        return Ok(None);
    }
    if !has_any(&[DATES, "proquest document id"]) {
        return Err(Failure::file(
            "It is a ProQuest export whose labels Dateline does not know; set ProQuest to English and export it again.",
        ));
    }
    // The name of the database ends a record where nothing else parts them.
    let has_rules = text.contains(RULE);
    let (mut parts, mut at) = (Vec::new(), 0);
    for found in BOUNDARY.captures_iter(text).filter(|found| !has_rules || found.get(1).is_none()) {
        parts.push(&text[at..found.get(1).map_or(found.get_match().start(), |last_field| last_field.end())]);
        at = found.get_match().end();
    }
    parts.push(&text[at..]);
    if parts.iter().any(|part| ID.find_iter(part).nth(1).is_some()) {
        return Err(Failure::file(
            "It is a ProQuest export in which the articles cannot be told apart; export them as Text only, with all fields.",
        ));
    }
    let mut follows_heading = false;
    let mut apart = |part: &str| {
        with_fields_apart(part, |line| {
            let is_heading = heading(line).is_some();
            std::mem::replace(&mut follows_heading, is_heading) || is_heading || known(line).is_some()
        })
    };
    Ok(Some(parts.into_iter().map(&mut apart).collect()))
}

/// RTF and PDF have headings in capitals in place of some labels.
fn heading(paragraph: &str) -> Option<String> {
    let label = Some(paragraph.trim()).filter(|it| it.len() < 20 && !it.contains(char::is_lowercase))?.to_lowercase();
    [TEXTS, ABSTRACTS, "details|links"].iter().any(|labels| is_among(labels, &label)).then_some(label)
}

fn known(paragraph: &str) -> Option<(String, &str)> {
    let lists = [TEXTS, ABSTRACTS, TITLES, DATES, YEARS, CITATIONS, SOURCES, OTHERS];
    let is_known = |(label, _): &(String, &str)| {
        lists.iter().any(|labels| is_among(labels, label)) || label.contains("proquest") && ID.is_match(paragraph)
    };
    label_and_value(paragraph).filter(is_known).or_else(|| Some((heading(paragraph)?, "")))
}

fn label(paragraphs: &[&str]) -> Option<Fields> {
    let is = |labels: &str, paragraph: &str| known(paragraph).is_some_and(|(label, _)| is_among(labels, &label));
    let anchor = paragraphs.iter().rposition(|it| is(DATES, it) || is(SOURCES, it));
    let anchor = anchor.or_else(|| paragraphs.iter().rposition(|it| ID.is_match(it) || is(CITATIONS, it)))?;
    // A text may have lines such as "Location: …" of its own, so it ends only where nothing but fields follow.
    let is_value = |at: usize| at > 0 && label_and_value(paragraphs[at - 1]).is_some_and(|it| it.1.trim().is_empty());
    let text = paragraphs.iter().position(|it| is(TEXTS, it)).map_or(0..0, |start| {
        let is_prose = |&at: &usize| {
            label_and_value(paragraphs[at]).is_none()
                && known(paragraphs[at]).is_none()
                && (at == start + 1 || !is_value(at))
        };
        let last_prose = (start..anchor).rfind(is_prose).unwrap_or(start);
        start + 1
            ..(last_prose + 1..paragraphs.len()).find(|&at| known(paragraphs[at]).is_some()).unwrap_or(paragraphs.len())
    });
    let (mut headline, mut labelled) = (None, Vec::<(String, String)>::new());
    for (at, &paragraph) in paragraphs.iter().enumerate() {
        let is_below = at >= text.end && !labelled.is_empty();
        let field =
            known(paragraph).or_else(|| label_and_value(paragraph).filter(|it| is_below && !it.1.starts_with("//")));
        match (field.filter(|_| !text.contains(&at)), labelled.last_mut()) {
            (Some((label, value)), _) => labelled.push((label, value.trim().into())),
            (None, Some((label, value)))
                if value.is_empty() || is_among(TEXTS, label) || is_among(ABSTRACTS, label) =>
            {
                value.extend([if value.is_empty() { "" } else { "\n\n" }, paragraph]);
            }
            (None, None) => headline = headline.or(Some(paragraph)),
            (None, Some(_)) => {}
        }
    }
    // In RTF a list of contents, or the links of the record before, may stand above the headline and its citation.
    let link = paragraphs.iter().position(|paragraph| paragraph.trim() == "ProQuest document link");
    let cited = link.and_then(|link| link.checked_sub(2)).map(|at| paragraphs[at]).filter(|it| known(it).is_none());
    let title = cited.or(headline).map(|headline| (Label::Title, headline.into()));
    let mut fields = fields(labelled);
    fields.extend(title);
    Some(fields)
}

fn fields(labelled: Vec<(String, String)>) -> Fields {
    let is_given = |value: &str| !matches!(value.trim_end_matches('.'), "" | "Not available" | "None available");
    let last = |labels: &str| {
        labelled
            .iter()
            .rfind(|(label, value)| is_among(labels, label) && is_given(value))
            .map(|(_, value)| value.as_str())
    };
    let cited =
        last(CITATIONS).map(date_within).filter(|date| Some(date.as_str()) != last(CITATIONS) || last(YEARS).is_none());
    let date = last(DATES).map(String::from).or(cited).or(last(YEARS).map(String::from));
    let id = labelled.iter().find(|(label, _)| label.contains("proquest")).map(|(_, id)| id.clone());
    let source = last(SOURCES).and_then(|source| source.split(';').next());
    let text = last(TEXTS).or(last(ABSTRACTS));
    let own = [(Label::Title, last(TITLES)), (Label::Source, source), (Label::Text, text)];
    let own = own
        .map(|(label, value)| (label, value.map(String::from)))
        .into_iter()
        .chain([(Label::Date, date), (Label::Id, id)]);
    let is_other = |(label, value): &&(String, String)| {
        let is_own = [TEXTS, TITLES, DATES, "links"].iter().any(|it| is_among(it, label)) || label.contains("proquest");
        is_given(value) && !is_own && Some(value.as_str()) != text
    };
    let others = labelled.iter().filter(is_other).map(|(label, value)| (Label::Other(label.clone()), value.clone()));
    own.filter_map(|(label, value)| Some((label, value?))).chain(others).collect()
}
