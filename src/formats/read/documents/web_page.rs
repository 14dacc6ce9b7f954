//! Saved web pages: the article without the page around it, and the date of publication that the page states.

use std::collections::HashSet;
use std::sync::LazyLock;

use dom_query::{Document, NodeId, NodeRef};
use dom_smoothie::{Config, Readability, TextMode};
use regex::Regex;
use serde_json::Value;

use crate::domain::written_date::{DateOrder, pattern};
use crate::formats::read::article::Article;
use crate::formats::read::input::failure::{Failure, Outcome};

/// Names of `<meta>` elements that state publication, the surest first. Dates of modification are not among them.
const DATE_NAMES: &str = "article:published_time datepublished og:published_time citation_publication_date \
    citation_date dc.date.issued dcterms.issued originalpublicationdate parsely-pub-date sailthru.date pubdate \
    publishdate publish-date publish_date publication_date dc.date dcterms.date date";
/// A paragraph of this length is running text, and a date in it is that of an event.
const BYLINE_CHARACTERS: usize = 160;

pub fn read(page: Document, order: Option<DateOrder>) -> Outcome<Article> {
    let config = Config { text_mode: TextMode::Formatted, ..Config::default() };
    let mut page = Readability::with_document(page, None, Some(config)).map_err(Failure::damaged)?;
    let date_wording = stated_date(&page);
    let (title, text, source) = match page.parse() {
        Ok(article) => (article.title, article.text_content.trim().to_owned(), article.site_name),
        Err(_) => (page.get_article_title().to_string(), String::new(), None),
    };
    let mut article = Article::new(title, text);
    article.record.source = source;
    date_wording.inspect(|wording| article.state_date(wording, order));
    Ok(article)
}

/// Whether a node belongs to the readers' comments or to teasers for other articles. The article itself may be
/// classed as "has-comments", but then it holds the headline.
fn is_beside_the_article(node: &NodeRef, around_headlines: &HashSet<NodeId>) -> bool {
    static BESIDE: LazyLock<Regex> = pattern!(
        r"(?i)comment(?:s|aires?|list|_|\b|(?-i:[A-Z]))|kommentar[e_-]|comentario|disqus|\brepl(?:y|ies)\b|discussion|\bresponses?\b|related|teaser"
    );
    let mut lineage = std::iter::once(*node).chain(node.ancestors_it(None));
    lineage.any(|node| {
        let is_named = |key: &&str| node.attr(key).is_some_and(|name| BESIDE.is_match(&name));
        let is_page = ["html", "body", "main"].iter().any(|name| node.has_name(name));
        !is_page && !around_headlines.contains(&node.id) && ["id", "class", "itemprop", "itemtype"].iter().any(is_named)
    })
}

/// The dates of publication in linked data, other than those of comments and reviews.
fn add_published(data: &Value, dates: &mut Vec<String>) {
    match data {
        Value::Array(items) => items.iter().for_each(|item| add_published(item, dates)),
        Value::Object(object) if !matches!(data["@type"].as_str(), Some("Comment" | "UserComments" | "Answer")) => {
            dates.extend(data["datePublished"].as_str().filter(|date| !date.is_empty()).map(String::from));
            let members = object.iter().filter(|(key, _)| !matches!(key.as_str(), "comment" | "review"));
            members.for_each(|(_, value)| add_published(value, dates));
        }
        _ => {}
    }
}

fn stated_date(page: &Readability) -> Option<String> {
    static PUBLISHED: LazyLock<Regex> = pattern!(r#""datePublished"\s*:\s*"([^"]+)""#);
    let headlines = page.doc.select("h1");
    let around_headlines = headlines.nodes().iter().flat_map(|it| it.ancestors_it(None)).map(|node| node.id).collect();
    let select = |selector: &str| -> Vec<NodeRef> {
        let found = page.doc.select(selector);
        found.nodes().iter().filter(|node| !is_beside_the_article(node, &around_headlines)).copied().collect()
    };
    let metas = select("meta[content]");
    let in_meta = |wanted: &str| {
        let is_named =
            |name: Option<_>| name.as_deref().is_some_and(|name: &str| name.trim().eq_ignore_ascii_case(wanted));
        let meta =
            metas.iter().find(|meta| ["property", "name", "itemprop"].iter().any(|key| is_named(meta.attr(key))))?;
        Some(meta.attr("content")?.to_string()).filter(|content| !content.trim().is_empty())
    };
    // Several different dates belong to teasers or comments, and there is no telling which is the article's.
    let only = |mut dates: Vec<String>| {
        dates.dedup();
        dates.pop().filter(|_| dates.is_empty())
    };
    let in_elements = |elements: Vec<NodeRef>| {
        let wording =
            |element: &NodeRef| element.attr("datetime").or(element.attr("content")).unwrap_or(element.text());
        only(elements.iter().map(|element| wording(element).to_string()).collect())
    };
    let in_linked_data = || {
        let mut dates = Vec::new();
        for script in select(r#"script[type="application/ld+json"]"#).iter().map(NodeRef::text) {
            match serde_json::from_str(&script) {
                Ok(data) => add_published(&data, &mut dates),
                Err(_) => dates.extend(PUBLISHED.captures_iter(&script).map(|found| found[1].replace("\\/", "/"))),
            }
        }
        only(dates)
    };
    let in_byline = || {
        let mut times = select(r#"article time[datetime]:not(.updated, [itemprop="dateModified"], aside *, nav *)"#);
        let is_prose = |node: NodeRef| node.has_name("p") && node.normalized_char_count() > BYLINE_CHARACTERS;
        times.retain(|time| !time.parent().is_some_and(is_prose));
        in_elements(times).filter(|_| select("article").len() == 1)
    };
    let date = (page.parse_json_ld().and_then(|metadata| metadata.published_time))
        .or_else(|| DATE_NAMES.split(' ').find_map(in_meta))
        .or_else(in_linked_data)
        .or_else(|| {
            in_elements(select(r#"[itemprop~="datePublished"], time[pubdate], time.published, time.dt-published"#))
        })
        .or_else(in_byline);
    date.map(|date| date.trim().to_owned())
}
