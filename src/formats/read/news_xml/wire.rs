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
    stated.into_iter().find_map(|(name, key)| attribute(nitf, name, key)).or_else(|| words(nitf, &["story.date"]))
}

/// In NewsML 1 an item may hold a text in several parts, and several stories under their own headlines.
pub fn news_item(item: &Element, order: Option<DateOrder>) -> Outcome<Vec<Article>> {
    let whole = item_as_one(item, order)?;
    let mut stories = vec![(whole.record.title.clone(), Vec::new())];
    add_stories(item, 0, &mut stories)?;
    stories.retain(|(_, texts)| !texts.is_empty());
    let count = stories.len();
    let story = |((title, mut texts), place): ((String, Vec<String>), usize)| {
        let mut article = whole.clone();
        texts.dedup();
        (article.record.title, article.record.text) = (title, paragraphs_of(texts));
        article.record.id = article.record.id.map(|id| if count > 1 { format!("{id}#{place}") } else { id });
        article
    };
    Ok(if count == 0 { vec![whole] } else { stories.into_iter().zip(1..).map(story).collect() })
}

/// Gives each text to the headline nearest above it. A picture's caption stays with its story.
fn add_stories(parent: &Element, story: usize, stories: &mut Vec<(String, Vec<String>)>) -> Outcome {
    for content in parent.children_named("contentitem").flat_map(|item| item.all("datacontent")) {
        let text = match content.first(&["nitf"]) {
            Some(inner) => nitf(inner, None).record.text,
            None => text_of(content)?,
        };
        stories[story].1.extend(filled(text));
    }
    for part in parent.children_named("newscomponent") {
        let is_picture =
            || part.all("mediatype").any(|kind| !kind.attribute("formalname").eq_ignore_ascii_case("text"));
        let headline = part.children_named("newslines").find_map(|lines| words(lines, &["headline"]));
        let is_new =
            |headline: &String| *headline != stories[story].0 && (stories[story].1.is_empty() || !is_picture());
        match headline.filter(is_new) {
            Some(headline) => {
                stories.push((headline, Vec::new()));
                add_stories(part, stories.len() - 1, stories)?;
            }
            None => add_stories(part, story, stories)?,
        }
    }
    Ok(())
}

fn text_of(data: &Element) -> Outcome<String> {
    match data.children.is_empty() {
        true if data.attribute("contenttype").contains("html") => html::text_of_fragment(&data.text),
        true => Ok(data.text.trim().into()),
        false => Ok(roles::text(data)),
    }
}

fn item_as_one(item: &Element, order: Option<DateOrder>) -> Outcome<Article> {
    let inner = item.first(&["nitf"]);
    let mut article = inner.map(|inner| nitf(inner, order)).unwrap_or_default();
    if article.record.text.is_empty() {
        article.record.text = match item.first(&["inlinexml", "inlinedata", "datacontent", "text"]) {
            Some(data) => text_of(data)?,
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
    let provider = provider.or_else(|| attribute(item.first(&["provider"])?, "party", "formalname"));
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
