//! RSS and Atom. feed-rs gives each date in UTC and without its wording, which would shift an evening's news a day.

use super::roles;
use crate::domain::written_date::DateOrder;
use crate::formats::read::article::{Article, filled, one_line};
use crate::formats::read::input::failure::Outcome;
use crate::formats::read::input::html;
use crate::formats::read::input::xml::Element;

/// Extensions that use the usual names for a picture's or a recording's title and description.
const OF_MEDIA: [&str; 3] = ["media", "itunes", "googleplay"];

pub fn articles(root: &Element, order: Option<DateOrder>) -> Outcome<Vec<Article>> {
    let source = field(root.children_named("channel").next().unwrap_or(root), &["title"]).map(Element::words);
    let entries = root.outermost(&|element| matches!(element.name.as_str(), "item" | "entry"));
    entries.into_iter().map(|entry| article(entry, source.clone(), order)).collect()
}

fn field<'a>(entry: &'a Element, names: &[&str]) -> Option<&'a Element> {
    let is_filled = |child: &Element| !child.text.trim().is_empty() || !child.children.is_empty();
    let own = || entry.children.iter().filter(|child| !OF_MEDIA.contains(&&*child.prefix) && is_filled(child));
    names.iter().find_map(|name| own().find(|child| child.name == *name))
}

fn article(entry: &Element, feed_title: Option<String>, order: Option<DateOrder>) -> Outcome<Article> {
    // RSS has HTML in its descriptions without saying so.
    let text = |element: &Element| match element.attribute("type") {
        _ if !element.children.is_empty() => Ok(roles::text(element)),
        "html" | "text/html" => html::text_of_fragment(&element.text),
        "" if entry.name == "item" && element.name != "title" => html::text_of_fragment(&element.text),
        _ => Ok(element.text.trim().into()),
    };
    let title = field(entry, &["title"]).map(text).transpose()?.unwrap_or_default();
    let body = field(entry, &["encoded", "content", "description", "summary"])
        .or_else(|| entry.first(&["description", "summary"]));
    let mut article = Article::new(one_line(&title), body.map(text).transpose()?.unwrap_or_default());
    let words = |names: &[&str]| field(entry, names).map(Element::words);
    let link =
        words(&["link"]).or_else(|| entry.children_named("link").find_map(|it| filled(it.attribute("href").into())));
    article.record.id = words(&["guid", "id"]).or(link.clone());
    article.record.source = feed_title;
    article.add_metadata("link", &link.unwrap_or_default());
    match (words(&["pubdate", "published", "issued", "date", "created"]), words(&["updated", "modified"])) {
        (Some(published), _) => article.state_date(&published, order),
        (None, Some(updated)) => {
            article.state_date(&format!("not after {updated}"), order);
            article
                .notices
                .push("The feed says only when it was last changed, so that is its latest possible date.".into());
        }
        (None, None) => {}
    }
    Ok(article)
}
