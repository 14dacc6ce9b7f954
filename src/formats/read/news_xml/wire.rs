//! The IPTC's formats for news agencies: NITF, NewsML-G2 and NewsML 1.

use super::roles::{self, attribute, words};
use crate::domain::written_date::DateOrder;
use crate::formats::read::article::{Article, filled, paragraphs_of};
use crate::formats::read::input::failure::Outcome;
use crate::formats::read::input::html;
use crate::formats::read::input::xml::Element;

pub fn nitf(nitf: &Element, order: Option<DateOrder>) -> Article {
    let title = words(nitf, &["hl1", "title"]).unwrap_or_default();
    let subheading = nitf.all("hedline").flat_map(|headline| headline.children_named("hl2")).map(Element::words);
    // The New York Times gives the lead again beside the whole text.
    let whole = nitf.all("block").find(|block| block.attribute("class") == "full_text");
    let body = whole.or_else(|| nitf.first(&["body"])).map(roles::text);
    let mut article = Article::new(title, paragraphs_of(subheading.filter(|_| whole.is_none()).chain(body)));
    article.record.id = attribute(nitf, "doc-id", "id-string");
    article.record.source = attribute(nitf, "pubdata", "name").or_else(|| words(nitf, &["distributor"]));
    article.add_metadata("byline", &words(nitf, &["byline"]).unwrap_or_default());
    nitf_date(nitf).inspect(|wording| article.state_date(wording, order));
    article
}

/// The end of an embargo comes last, and the dates of expiry and revision are never taken.
fn nitf_date(nitf: &Element) -> Option<String> {
    let stated =
        [("date.issue", "norm"), ("pubdata", "date.publication"), ("story.date", "norm"), ("date.release", "norm")];
    stated.into_iter().find_map(|(name, key)| attribute(nitf, name, key))
}

pub fn news_item(item: &Element, order: Option<DateOrder>) -> Outcome<Article> {
    let inner = item.first(&["nitf"]);
    let mut article = inner.map(|inner| nitf(inner, order)).unwrap_or_default();
    if article.record.text.is_empty() {
        article.record.text = match item.first(&["inlinexml", "inlinedata", "datacontent", "text"]) {
            Some(data) if data.attribute("contenttype").contains("html") && data.children.is_empty() => {
                html::text_of_fragment(&data.text)?
            }
            Some(data) if data.children.is_empty() => data.text.trim().into(),
            Some(markup) => roles::text(markup),
            None => item.first(&["description"]).map(roles::text).unwrap_or_default(),
        };
    }
    let record = &mut article.record;
    record.title = words(item, &["headline", "hl1", "title"]).unwrap_or_default();
    let own_id = ["guid", "itemid"].into_iter().find_map(|name| filled(item.attribute(name).into()));
    record.id = own_id.or_else(|| words(item, &["publicidentifier", "newsitemid"]));
    let provider = item
        .first(&["provider"])
        .and_then(|it| words(it, &["name"]).or_else(|| filled(it.attribute("literal").into())));
    record.source = provider.or(record.source.take());
    // A later version may be years younger than the news.
    let is_first_version = matches!(item.attribute("version"), "" | "1");
    let revised = words(item, &["versioncreated"]);
    let created = (words(item, &["contentcreated", "firstcreated", "dateid"])
        .or_else(|| filled(item.attribute("date").into())))
    .or_else(|| inner.and_then(nitf_date))
    .or_else(|| if is_first_version { revised.clone() } else { revised.as_ref().map(|it| format!("not after {it}")) });
    (article.record.date, article.notices) = (None, Vec::new());
    created.inspect(|wording| article.state_date(wording, order));
    Ok(article)
}
