//! Factiva. Each article ends with its accession number. With "plus Indexing" each field has a code, as in `HD` and
//! `PD`; otherwise the fields are known by their order.

use std::sync::LazyLock;

use dom_query::Document;
use regex::Regex;

use super::export::{Fields, Label, Vendor, is_among, is_copyright, is_date_line, paragraphs};
use crate::domain::written_date::pattern;
use crate::formats::read::input::failure::Outcome;

pub static FACTIVA: Vendor = Vendor { name: "Factiva", split, label };

/// Each code with its name. Those after `TD` stand below the text.
const CODES: &str = "SE section|CLM column|HD title|BY byline|CR credit|WC length|PD date|ET time|SN source|\
    SC source code|NGC group|GC group code|ED edition|PG page|VOL volume|LA language|CY copyright|LP text|TD text|\
    CT contact|RF reference|ART caption|CO companies|IN industries|NS subjects|RE regions|IPC provider's codes|\
    IPD provider's descriptors|DE descriptors|PUB publisher|AN identifier";
const LANGUAGES: &str = "english|french|français|german|deutsch|spanish|español|italian|italiano|portuguese|português|\
    dutch|nederlands|russian|русский|japanese|日本語|anglais|englisch|allemand|inglés";
/// The most lines between the date and the text.
const IMPRINT_LINES: usize = 10;

static NUMBER: LazyLock<Regex> = pattern!(
    r"(?m)^[^\S\n]*(?:AN\s+)?(?:Do[ck]umento?|Документ|文書|文件)[ \u{a0}]+([A-Za-z0-9]{6,12}[0-9]{8}[A-Za-z0-9]{7,10})[^\S\n]*$"
);

/// HTML says which line is the headline.
pub fn mark_headlines(page: &Document) {
    if page.select("p.articleParagraph").exists() {
        for headline in page.select(r#"div.article > div > span[class$="Headline"]"#).nodes() {
            headline.set_text(format!("HD: {}", headline.text()));
        }
    }
}

fn split(text: &str) -> Outcome<Option<Vec<String>>> {
    static PAGE_FOOT: LazyLock<Regex> = pattern!(r"(?m)^(?:\w+ [0-9]+ \w+ [0-9]+ )?© [0-9]{4} Factiva, Inc\..*$");
    let Some(last) = NUMBER.find_iter(text).last() else { return Ok(None) };
    let mut at = 0;
    let ends = NUMBER.find_iter(&text[..last.end()]).map(|number| number.end()).chain([text.len()]);
    Ok(Some(ends.map(|end| PAGE_FOOT.replace_all(&text[std::mem::replace(&mut at, end)..end], "").into()).collect()))
}

fn label(paragraphs: &[&str]) -> Option<Fields> {
    let part = paragraphs.join("\n\n");
    let number = NUMBER.captures(&part);
    let part = &part[..number.as_ref().map_or(part.len(), |number| number.get_match().start())];
    let id = number.map(|number| (Label::Id, number[1].to_owned()));
    let whole = || Some(vec![(Label::Text, part.into())]).filter(|_| id.is_some());
    let fields = by_codes(part).or_else(|| by_order(part)).or_else(whole)?;
    Some(id.into_iter().chain(fields).collect())
}

fn by_codes(part: &str) -> Option<Fields> {
    let codes: Vec<(&str, &str)> = CODES.split('|').filter_map(|entry| entry.split_once(' ')).collect();
    let place_of = |code: &str| codes.iter().position(|&(known, _)| known == code);
    let (first_text, last_text) = (place_of("LP")?, place_of("TD")?);
    // In a table each code is a line by itself, and then a line that merely begins with "IN" or "BY" is text.
    let stands_alone = part.lines().any(|line| line.trim() == "PD");
    let (mut fields, mut reached) = (Vec::<(usize, String)>::new(), 0);
    for line in part.lines() {
        let (code, value) = line.trim_start().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let is_code = |&place: &usize| {
            let is_in_turn =
                if reached >= first_text { place > reached.min(last_text) } else { place <= last_text || reached > 0 };
            let is_word = matches!(code, "CO" | "IN" | "RE" | "DE" | "AN" | "ART")
                && !value.contains(" : ")
                && !line.contains('\t');
            is_in_turn && (value.trim().is_empty() || !stands_alone && !is_word)
        };
        match (place_of(code).filter(is_code), fields.last_mut()) {
            (Some(place), _) => {
                reached = reached.max(place);
                fields.push((place, value.into()));
            }
            (None, Some((_, value))) => value.extend(["\n", line]),
            (None, None) => {}
        }
    }
    fields.iter().find(|&&(place, _)| codes[place].0 == "PD")?;
    let labelled = fields.into_iter().filter(|(_, value)| !value.trim().is_empty()).map(|(place, value)| {
        let label = match codes[place].1 {
            "title" => Label::Title,
            "date" => Label::Date,
            "source" => Label::Source,
            "text" => Label::Text,
            name => Label::Other(name.into()),
        };
        (label, value.trim().into())
    });
    Some(labelled.collect())
}

/// Section, headline, byline, length, date, time, newspaper, its code, edition, page, language, copyright, text.
fn by_order(part: &str) -> Option<Fields> {
    static LENGTH: LazyLock<Regex> = pattern!(r"(?m)^[ \t]*([0-9][0-9,.' \u{a0}]*\p{L}+)[ \t]*\n\s*(.+)$");
    static TIME: LazyLock<Regex> = pattern!(r"^[0-9]{1,2}:[0-9]{2}");
    let mut starts = std::iter::successors(LENGTH.captures(part), |last| LENGTH.captures_at(part, last.get(1)?.end()));
    let found = starts.find(|found| is_date_line(&found[2]) && !is_date_line(&found[1]))?;
    let (above, below) = (&part[..found.get_match().start()], &part[found.get_match().end()..]);
    let mut fields = vec![(Label::Other("length".into()), found[1].into()), (Label::Date, found[2].into())];
    fields.extend(headline(&paragraphs(above)));
    let mut at = 0;
    let lines = below.split_inclusive('\n').map(|line| {
        at += line.len();
        (line.trim(), at)
    });
    let lines: Vec<(&str, usize)> = lines.filter(|(line, _)| !line.is_empty()).take(IMPRINT_LINES).collect();
    let source = lines.iter().position(|(line, _)| !TIME.is_match(line))?;
    fields.push((Label::Source, lines[source].0.into()));
    let is_rights = |line: &str| {
        is_copyright(line)
            || line.len() < 300 && ["©", "(c)", "opyright", "ights reserved"].iter().any(|it| line.contains(it))
    };
    let language = lines.iter().position(|(line, _)| is_among(LANGUAGES, &line.to_lowercase()));
    let rights = lines.iter().skip(language.unwrap_or(0)).position(|(line, _)| is_rights(line));
    let last = match (language, rights) {
        (Some(language), Some(1)) => language + 1,
        (Some(language), _) => language,
        (None, rights) => rights.unwrap_or(source).max(source),
    };
    fields.push((Label::Other("imprint".into()), below[lines[source].1..lines[last].1.max(lines[source].1)].into()));
    fields.push((Label::Text, below[lines[last].1..].trim().into()));
    Some(fields)
}

/// A section above a headline and a byline below it are both shorter as a rule.
fn headline(paragraphs: &[&str]) -> Fields {
    static BYLINE: LazyLock<Regex> = pattern!(r"^\s*(?:By|Par|Von|Por|Di|Door) \p{Lu}");
    static CONTENTS: LazyLock<Regex> = pattern!(r"(?:\t|\.{3}) ?[0-9]+$|, [0-9][0-9,.]* \p{L}+, .*\(\p{L}+\)$");
    let paragraphs = &paragraphs[paragraphs.len().saturating_sub(3)..];
    // A table of contents may come before the first article.
    let paragraphs = &paragraphs[paragraphs.iter().rposition(|it| CONTENTS.is_match(it)).map_or(0, |last| last + 1)..];
    let likelihood = |&place: &usize| {
        let paragraph = paragraphs[place];
        (paragraph.starts_with("HD: "), !BYLINE.is_match(paragraph), paragraph.len())
    };
    let Some(place) = (0..paragraphs.len()).max_by_key(likelihood) else { return Fields::new() };
    let mut fields = vec![(Label::Title, paragraphs[place].trim_start_matches("HD: ").into())];
    fields.extend(paragraphs[..place].last().map(|&section| (Label::Other("section".into()), section.into())));
    fields.extend(
        (place + 1 < paragraphs.len()).then(|| (Label::Other("byline".into()), paragraphs[place + 1..].join(" "))),
    );
    fields
}
