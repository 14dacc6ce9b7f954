//! Europresse and Eureka, whose HTML labels its fields by class. The certificate's date is that of the download.

use std::sync::LazyLock;

use dom_query::{Document, NodeRef, Selection};
use regex::Regex;

use super::export::{Fields, Label, article, date_within, paragraphs};
use crate::domain::written_date::{DateOrder, pattern};
use crate::formats::read::article::Article;
use crate::formats::read::input::failure::{Failure, Outcome};
use crate::formats::read::input::html;

const SOURCE: &str = ".DocPublicationName";
const HEADER: &str = ".DocHeader";
const TITLE: &str = ".TitreArticleVisu, .titreArticleVisu";

/// `news·20121004·PO·2040056000`.
pub static NUMBER: LazyLock<Regex> = pattern!(r"\b[a-z]+·[0-9]{8}·[^\s·]+·\S+");

pub fn articles(page: &Document, order: Option<DateOrder>) -> Outcome<Option<Vec<Article>>> {
    let names = page.select(SOURCE);
    if names.is_empty() {
        return Ok(None);
    }
    // Before about 2014 each article was the cell of a table.
    let cell = |name: &NodeRef<'_>| name.ancestors_it(None).find(|node| node.has_name("td")).map(|cell| cell.id);
    let parts = match page.select("article").nodes() {
        [] => names.nodes().iter().filter_map(cell).map(|id| NodeRef::new(id, &page.tree)).collect(),
        parts => parts.to_vec(),
    };
    if parts.is_empty() || parts.iter().any(|&part| Selection::from(part).select(SOURCE).length() > 1) {
        return Err(Failure::file(
            "It is a Europresse export in which the articles cannot be told apart; save them again as HTML, from the classic version.",
        ));
    }
    Ok(Some(parts.iter().map(|part| article(fields(part), order)).collect()))
}

fn fields(part: &NodeRef) -> Fields {
    let take = |selector: &str| {
        let found = Selection::from(*part).select(selector);
        let text: Vec<String> = found.nodes().iter().map(html::text).collect();
        found.remove();
        text.join(" ")
    };
    let (source, header, title) = (take(SOURCE), take(HEADER), take(TITLE));
    let id = NUMBER.find(&html::text(part)).map(|number| (Label::Id, number.as_str().into()));
    take("footer, .rdp__certificat, .icon-links, .rdp__sourcesinfo");
    let all = html::text(part);
    let mut text = paragraphs(&all);
    text.truncate(text.iter().position(|paragraph| NUMBER.is_match(paragraph)).unwrap_or(text.len()));
    text.pop_if(|last| last.starts_with('©'));
    text.retain(|paragraph| !paragraph.ends_with("(s) :"));
    let fields = [
        (Label::Source, source.split(", no. ").next().unwrap_or_default().into()),
        (Label::Date, date_within(&header)),
        (Label::Title, title),
        (Label::Text, text.join("\n\n")),
        (Label::Other("header".into()), header),
    ];
    id.into_iter().chain(fields).filter(|(_, value)| !value.is_empty()).collect()
}
