//! Nexis, in the older layout ("1 of 10 DOCUMENTS") and the newer ("Body" … "End of Document"). Only the line
//! near the newspaper's name is the article's date: the cover sheet's date and the load date are not.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::export::{
    Fields, Label, Vendor, is_among, is_copyright, is_date_line, label_and_value, paragraphs, with_fields_apart,
};
use crate::domain::written_date::pattern;
use crate::formats::read::article::one_line;
use crate::formats::read::input::failure::Outcome;

pub static OLDER: Vendor = Vendor { name: "Nexis", split: split_older, label: older };
pub static NEWER: Vendor = Vendor { name: "Nexis", split: split_newer, label: newer };

const ABOVE: &str =
    "byline|section|length|dateline|highlight|source|autor|rubrik|länge|auteur|rubrique|longueur|lengte";
/// These stand above the text in the older layout only, and in capitals.
const ABOVE_IN_CAPITALS: &str =
    "guests|anchors|reporters|show|name|bio|distribution|ortszeile|chapeau|encart|signature|origine-depeche";
const TITLES: &str = "headline|title|überschrift|titre|kop";
const BODIES: &str = "body|text|texte|textkörper|corps|tekst|cuerpo|texto|testo";
const BELOW: &str = "load-date|language|publication-type|journal-code|graphic|document-type|subject|url|\
    correction-date|update|sprache|publikationstyp|grafik|date-chargement|langue|type-publication|taal";
/// The database's own indexing, which ends the text and is not kept.
const INDEXING: &str = "organization|company|person|geographic|industry|country|ticker|sujet|localisation-geo|societe|\
    organisation|personne|secteur-activite|pub-type|dokumenttyp|zeitungs-code";
/// Fields below the text that may run to several paragraphs.
const PROSE_BELOW: &str = "graphic|grafik|correction";
/// The paragraphs among which an article's name and date are looked for.
const HEAD_PARAGRAPHS: usize = 16;

static END: LazyLock<Regex> = pattern!(
    r"(?im)^[^\S\n]*(?:end of document|ende des dokuments|fin du document|einde van (?:het )?document|fin del documento|fine del documento)[^\S\n]*$"
);

fn split_older(text: &str) -> Outcome<Option<Vec<String>>> {
    static START: LazyLock<Regex> = pattern!(
        r"(?im)^[^\S\n]*(?:focus - )?(?:[0-9][0-9,.]*\s(?:of|de|van|von|di)\s[0-9][0-9,.]*\sdo[ck]ument(?:s|en|os|i)?|do[ck]ument\s[0-9][0-9,.]*\s(?:von|de)\s[0-9][0-9,.]*)[^\S\n]*$"
    );
    Ok(START.is_match(text).then(|| START.split(text).skip(1).map(String::from).collect()))
}

fn split_newer(text: &str) -> Outcome<Option<Vec<String>>> {
    Ok(END.is_match(text).then(|| END.split(&without_running_heads(text)).map(with_head_apart).collect()))
}

/// Each page of a PDF has its number and, after an article's first, the headline. The user's name is beside them.
fn without_running_heads(text: &str) -> String {
    static PAGE: LazyLock<Regex> =
        pattern!(r"(?m)^[ \t]*(?:Page|Seite|Pagina|Página) [0-9]+ (?:of|von|sur|de|van|di) [0-9]+\b");
    if !PAGE.is_match(text) {
        return text.into();
    }
    let paragraphs = paragraphs(text);
    let mut counts: HashMap<&str, usize> = HashMap::new();
    paragraphs.iter().for_each(|paragraph| *counts.entry(paragraph).or_default() += 1);
    let near_number =
        |at: usize| paragraphs[at.saturating_sub(2)..paragraphs.len().min(at + 3)].iter().any(|it| PAGE.is_match(it));
    let is_name = |at: usize| {
        let (paragraph, repeats) = (paragraphs[at], counts[paragraphs[at]]);
        paragraph.len() < 60
            && !paragraph.contains(':')
            && !is_body_heading(paragraph)
            && !END.is_match(paragraph)
            && !is_copyright(paragraph)
            && !paragraphs[at..].iter().take(2).flat_map(|it| it.lines().take(2)).any(is_date_line)
            && repeats > 1
            && near_number(at)
    };
    let footers: Vec<&str> = (0..paragraphs.len()).filter(|&at| is_name(at)).map(|at| paragraphs[at]).collect();
    let footer =
        footers.iter().max_by_key(|footer| counts[*footer]).filter(|it| counts[*it] >= PAGE.find_iter(text).count());
    let (mut kept, mut head, mut is_in_text) = (Vec::new(), String::new(), false);
    for (at, paragraph) in paragraphs.iter().enumerate().filter(|(_, paragraph)| Some(*paragraph) != footer) {
        let rest = PAGE.replace(paragraph, "");
        let is_headline =
            is_in_text && near_number(at) && rest.len() > 8 && head.contains(one_line(&rest).trim_end_matches('.'));
        is_in_text |= rest.lines().any(is_body_heading);
        if END.is_match(&rest) {
            (head, is_in_text) = (String::new(), false);
        } else if !is_in_text {
            head.extend([" ", &one_line(&rest)]);
        }
        kept.extend((!is_headline).then_some(rest));
    }
    kept.join("\n\n")
}

fn is_body_heading(line: &str) -> bool {
    let line = line.trim();
    line.len() < 12 && line.starts_with(char::is_uppercase) && is_among(BODIES, &line.to_lowercase())
}

/// Makes a paragraph of each labelled line and of "Body".
fn with_head_apart(part: &str) -> String {
    let (mut is_in_text, mut follows_heading) = (false, false);
    with_fields_apart(part, |line| {
        let is_heading = !is_in_text && is_body_heading(line);
        let begins = match is_in_text {
            true => labelled(line, BELOW).is_some_and(|(label, _)| label.contains('-')),
            false => is_heading || labelled(line, ABOVE).is_some() || is_copyright(line),
        };
        is_in_text |= is_heading;
        std::mem::replace(&mut follows_heading, is_heading) || begins
    })
}

fn labelled<'a>(paragraph: &'a str, labels: &str) -> Option<(String, &'a str)> {
    label_and_value(paragraph).filter(|(label, _)| is_among(labels, label))
}

/// An article may well have a line such as "Update: …" of its own.
fn labelled_in_capitals<'a>(paragraph: &'a str, labels: &str) -> Option<(String, &'a str)> {
    labelled(paragraph, labels).filter(|(label, _)| paragraph.trim_start().starts_with(&label.to_uppercase()))
}

fn is_edition(paragraph: &str) -> bool {
    static EDITION: LazyLock<Regex> = pattern!(
        r"(?i)^\s*(?:correction appended|(?:\S+ ){0,4}(?:edition|ausgabe|édition)(?: [0-9]+| - \w+)?[;,.]?|https?://\S+(?:\n\S+)*)\s*$"
    );
    EDITION.is_match(paragraph)
}

/// Newspaper, date, edition, headline, labels, text. A wire may have its headline above the date.
fn older<'a>(paragraphs: &[&'a str]) -> Option<Fields> {
    let above = |paragraph: &str| {
        let in_capitals = || {
            let (label, value) =
                [ABOVE_IN_CAPITALS, TITLES, BODIES].iter().find_map(|it| labelled_in_capitals(paragraph, it))?;
            let role = if is_among(TITLES, &label) {
                Label::Title
            } else if is_among(BODIES, &label) {
                Label::Text
            } else {
                Label::Other(label)
            };
            Some((role, value.trim_start().to_owned()))
        };
        labelled(paragraph, ABOVE).map(|(label, value)| (Label::Other(label), value.into())).or_else(in_capitals)
    };
    let is_centred = |paragraph: &str| paragraph.starts_with("    ");
    let (rights, mut rest) = paragraphs.split_at(paragraphs.iter().take_while(|it| is_copyright(it)).count());
    let Some(&first) = rest.first() else { return Some(vec![(Label::Text, one_line(&rights.join(" ")))]) };
    let head = &rest[..rest.len().min(HEAD_PARAGRAPHS)];
    let first_label = head.iter().position(|paragraph| above(paragraph).is_some() && !is_centred(paragraph));
    let date_line = |paragraph: &'a str| {
        // A headline such as "1984" is not centred.
        let lines =
            if is_centred(paragraph) { usize::MAX } else { usize::from(!is_centred(first) || paragraph.len() > 8) };
        paragraph.lines().take(lines).find(|line| is_date_line(line.trim()))
    };
    let date = head[..first_label.unwrap_or(head.len().min(4))].iter().position(|it| date_line(it).is_some());
    let mut fields = Fields::new();
    fields.extend(date.and_then(|date| date_line(head[date])).map(|line| (Label::Date, line.into())));
    let name: Vec<&str> = first.lines().take_while(|&line| date != Some(0) || Some(line) != date_line(first)).collect();
    let name_in_rights = rights.last().and_then(|it| it.lines().last()).filter(|line| !is_copyright(line));
    fields.extend([name.join(" "), name_in_rights.unwrap_or_default().into()].map(|name| (Label::Source, name)));
    let between = head.get(1..date.unwrap_or(0)).unwrap_or_default().iter();
    let title_above =
        between.copied().find(|it| !it.starts_with(' ') && !is_edition(it) && !it.trim_end().ends_with('.'));
    rest = &rest[date.map_or(1, |date| date + 1)..];
    while let [first, next, ..] = rest
        && (is_centred(first) || is_edition(first) && above(next).is_none())
    {
        rest = &rest[1..];
    }
    match rest.split_first().filter(|(title, _)| above(title).is_none() && !is_below(title)) {
        Some((title, after)) if title_above.is_none() || !is_centred(first) => {
            fields.push((Label::Title, (*title).into()));
            rest = after;
        }
        _ => fields.extend(title_above.map(|title| (Label::Title, title.into()))),
    }
    let start = rest.iter().take(HEAD_PARAGRAPHS).position(|it| above(it).is_some()).filter(|_| first_label.is_some());
    let start = start.unwrap_or(rest.len());
    let labels: Fields = rest[start..].iter().map_while(|paragraph| above(paragraph)).collect();
    let text = [&rest[..start], &rest[start + labels.len()..]].concat();
    // A labelled headline is surer than the paragraph that stands in its place.
    let (titles, others): (Fields, Fields) = labels.into_iter().partition(|(label, _)| *label == Label::Title);
    Some([titles, fields, others, text_and_below(&text)].concat())
}

/// Perhaps a cover sheet; then headline, newspaper, date, edition, copyright, labels, "Body", text.
fn newer(paragraphs: &[&str]) -> Option<Fields> {
    let body = paragraphs.iter().position(|paragraph| is_body_heading(paragraph));
    let labels_end =
        || paragraphs.iter().take(HEAD_PARAGRAPHS * 4).rposition(|it| labelled(it, "length|länge|longueur").is_some());
    let (head, text) = match body.map(|body| (body, body + 1)).or_else(|| labels_end().map(|last| (last + 1, last + 1)))
    {
        Some((end, start)) => (&paragraphs[end.saturating_sub(HEAD_PARAGRAPHS)..end], &paragraphs[start..]),
        None if paragraphs.iter().any(|paragraph| is_below(paragraph)) => (&[][..], paragraphs),
        None => return None,
    };
    let mut fields = masthead(&head[..head.iter().rposition(|it| is_copyright(it)).unwrap_or(head.len())]);
    let labels = head.iter().filter_map(|paragraph| labelled(paragraph, ABOVE));
    fields.extend(labels.map(|(label, value)| (Label::Other(label), value.into())));
    Some([fields, text_and_below(text)].concat())
}

/// The headline, the newspaper and the date, which are its last lines unless an edition follows.
fn masthead(paragraphs: &[&str]) -> Fields {
    let lines = paragraphs.iter().enumerate().flat_map(|(place, it)| it.trim().lines().map(move |line| (place, line)));
    let mut lines: Vec<(usize, &str)> = lines.filter(|(_, line)| labelled(line, ABOVE).is_none()).collect();
    let mut fields = Fields::new();
    if let Some(date) = lines.iter().rposition(|(_, line)| is_date_line(line)) {
        fields.push((Label::Date, lines[date].1.into()));
        lines.truncate(date);
    }
    lines.retain(|(_, line)| !line.trim().eq_ignore_ascii_case("correction appended"));
    if lines.len() > 1 || !fields.is_empty() {
        fields.extend(lines.pop().map(|(_, source)| (Label::Source, source.into())));
    }
    let last_paragraph = lines.last().map(|&(place, _)| place);
    let title: Vec<&str> = lines.iter().filter(|(place, _)| Some(*place) == last_paragraph).map(|it| it.1).collect();
    // With no blank lines at all, the cover sheet runs into the first headline.
    let has_cover = title.iter().any(|line| line.starts_with("Search Terms") || line.starts_with("Job Number"));
    fields.push((Label::Title, title[if has_cover { title.len() - 1 } else { 0 }..].join(" ")));
    fields
}

fn is_below(paragraph: &str) -> bool {
    is_surely_below(paragraph)
        || paragraph.starts_with("    ") && paragraph.trim_start().starts_with("Copyright ")
        || labelled_in_capitals(paragraph, BELOW).is_some()
}

/// No article has such a paragraph of its own, as it may have one that begins with "UPDATE:".
fn is_surely_below(paragraph: &str) -> bool {
    paragraph.trim() == "Classification"
        || labelled(paragraph, BELOW).is_some_and(|(label, _)| label.contains('-'))
        || labelled_in_capitals(paragraph, "graphic|grafik").is_some()
        || ["subject", INDEXING]
            .iter()
            .any(|it| labelled_in_capitals(paragraph, it).is_some_and(|it| it.1.contains("%)")))
}

/// The text ends where the labels below it begin, so that the load date cannot pass for a clue.
fn text_and_below(paragraphs: &[&str]) -> Fields {
    let is_field = |it: &&str| is_below(it) || is_copyright(it) || has_label_in_capitals(it);
    let latest = paragraphs.iter().position(|it| is_surely_below(it)).unwrap_or(paragraphs.len());
    let earliest = paragraphs[..latest].iter().rposition(|it| !is_field(it)).map_or(0, |last_prose| last_prose + 1);
    // One such label may be the article's own, unless only fields follow it. Two in a row are not.
    let is_known = |it: &&str| [ABOVE, BELOW, INDEXING].iter().any(|labels| labelled_in_capitals(it, labels).is_some());
    let ends_text =
        |&at: &usize| is_below(paragraphs[at]) && (at >= earliest || paragraphs.get(at + 1).is_some_and(is_known));
    let (text, below) = paragraphs.split_at((0..latest).find(ends_text).unwrap_or(latest));
    // Some wires have their section and length at the end.
    let late: Vec<_> = text.iter().rev().map_while(|paragraph| labelled_in_capitals(paragraph, ABOVE)).collect();
    let text = &text[..text.len() - late.len()];
    let field = |(at, paragraph): (usize, &&str)| {
        let (label, value) = labelled(paragraph, BELOW).or_else(|| labelled(paragraph, PROSE_BELOW))?;
        let more = below[at + 1..].iter().take_while(|it| is_among(PROSE_BELOW, &label) && !is_field(it));
        let value = [value].into_iter().chain(more.copied()).collect::<Vec<_>>().join(" ");
        Some((Label::Other(label), value))
    };
    let late = late.into_iter().map(|(label, value)| (Label::Other(label), value.into()));
    let text = text.iter().map(|&paragraph| (Label::Text, paragraph.into()));
    text.chain(below.iter().enumerate().filter_map(field)).chain(late).collect()
}

fn has_label_in_capitals(paragraph: &str) -> bool {
    label_and_value(paragraph).is_some_and(|(label, _)| paragraph.trim_start().starts_with(&label.to_uppercase()))
}
