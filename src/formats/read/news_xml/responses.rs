//! Articles as the servers of Factiva and Trove send them.

use super::roles::{self, own_words, words};
use crate::domain::written_date::DateOrder;
use crate::formats::read::article::{Article, one_line, paragraphs_of};
use crate::formats::read::input::failure::Outcome;
use crate::formats::read::input::html;
use crate::formats::read::input::xml::Element;

pub fn factiva(element: &Element, order: Option<DateOrder>) -> Article {
    let text = |name| element.all(name).map(roles::text);
    let title = one_line(&paragraphs_of(text("headline")));
    let mut article = Article::new(title, paragraphs_of(text("leadparagraph").chain(text("tailparagraphs"))));
    (article.record.id, article.record.source) = (words(element, &["accessionno"]), words(element, &["sourcename"]));
    for (key, name) in [("byline", "byline"), ("section", "sectionname"), ("page", "pages"), ("edition", "edition")] {
        article.add_metadata(key, &words(element, &[name]).unwrap_or_default());
    }
    let date =
        element.first(&["publicationdate"]).map(|it| words(it, &["date", "datetime"]).unwrap_or_else(|| it.words()));
    date.inspect(|wording| article.state_date(wording, order));
    article
}

pub fn trove(element: &Element, order: Option<DateOrder>) -> Outcome<Article> {
    let text = match element.first(&["articletext", "snippet"]) {
        Some(text) if text.children.is_empty() => html::text_of_fragment(&text.text)?,
        text => text.map(roles::text).unwrap_or_default(),
    };
    let mut article = Article::new(own_words(element, &["heading"]).unwrap_or_default(), text);
    article.record.id = Some(element.attribute("id").into()).filter(|id: &String| !id.is_empty());
    let newspaper = element.children_named("title").next();
    article.record.source = newspaper.map(|it| own_words(it, &["title"]).unwrap_or_else(|| it.words()));
    article.add_metadata("page", &own_words(element, &["page"]).unwrap_or_default());
    own_words(element, &["date"]).inspect(|wording| article.state_date(wording, order));
    Ok(article)
}
