//! An issue from one of Gale's newspaper archives. The newer deliveries keep its texts in a second file.

use std::collections::HashMap;

use super::roles::{own_words, words};
use crate::domain::written_date::DateOrder;
use crate::formats::read::article::{Article, filled, one_line, paragraphs_of, read_date};
use crate::formats::read::input::prose::Gap;
use crate::formats::read::input::xml::{Element, Role};

/// By the name of a file's first element, in lower case, and by how the file begins.
pub fn is_gale(root: &str, head: &str) -> bool {
    let has_any = |marks: &[&str]| marks.iter().any(|mark| head.contains(mark));
    root == "galenp"
        || has_any(&["<artInfo"])
        || has_any(&["<issue"]) && has_any(&["<pf>", "<searchableDateStart", "<text.cr"])
}

/// `texts` is the second file, if there is one.
pub fn articles(root: &Element, texts: Option<&Element>, order: Option<DateOrder>) -> Vec<Article> {
    let apart = || texts.unwrap_or(root).all("artinfo").map(|it| (it.attribute("id"), it));
    let issues = root.outermost(&|element| element.name == "issue");
    if issues.is_empty() {
        let alone = |(id, element): (&str, &Element)| {
            let mut article = Article::new(String::new(), paragraphs_of(element.all("ocrtext").map(text)));
            article.record.id = filled(id.into());
            article.notices.push("Imported without a title or a date; import the issue's file with this one.".into());
            article
        };
        return apart().map(alone).collect();
    }
    let (by_id, mut articles): (HashMap<&str, &Element>, _) = (apart().collect(), Vec::new());
    for issue in issues {
        let mut shared = Article::default();
        shared.record.source = words(issue, &["publicationtitle", "newspapertitle"]);
        date(issue).inspect(|wording| shared.state_date(wording, order));
        for element in issue.all("article") {
            let mut article = shared.clone();
            shared.notices.clear();
            let record = &mut article.record;
            record.id = own_words(element, &["id"]);
            let printed_title = || one_line(&paragraphs_of(element.all("text.title").map(text)));
            record.title = own_words(element, &["ti"]).unwrap_or_else(printed_title);
            let elsewhere =
                record.id.as_deref().and_then(|id| by_id.get(id)).into_iter().flat_map(|it| it.all("ocrtext"));
            let parts = element
                .descendants()
                .filter(|part| matches!(part.name.as_str(), "text.preamble" | "text.cr" | "ocrtext"));
            record.text = paragraphs_of(parts.chain(elsewhere).map(text));
            article.add_metadata("category", &own_words(element, &["ct"]).unwrap_or_default());
            article
                .add_metadata("page", element.children_named("pi").next().map_or("", |page| page.attribute("pgref")));
            articles.push(article);
        }
    }
    articles
}

/// For searching, a month is given as its first day, so the printed date counts where that is coarser.
fn date(issue: &Element) -> Option<String> {
    let parts = issue.first(&["da"]);
    let lacks_day = parts.is_some_and(|it| words(it, &["year"]).is_some() && words(it, &["day"]).is_none());
    let printed =
        || words(issue, &["composed", "printeddate"]).or_else(|| parts.and_then(|it| filled(it.text.clone())));
    let is_coarser = |wording: &String| {
        lacks_day || read_date(wording, None).is_ok_and(|date| date.is_some_and(|date| date.exact_day().is_none()))
    };
    printed().filter(is_coarser).or_else(|| words(issue, &["pf", "searchabledatestart"])).or_else(printed)
}

fn text(element: &Element) -> String {
    element.prose(&|_, child| Role::Shown(if child.name == "p" { Gap::Paragraph } else { Gap::Space }))
}
