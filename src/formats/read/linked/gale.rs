//! Gale delivers an issue as one file, or as `…_Issue.xml` with its texts in `…_Text.xml`.

use crate::domain::written_date::DateOrder;
use crate::formats::read::article::Article;
use crate::formats::read::input::failure::Outcome;
use crate::formats::read::input::source::Source;
use crate::formats::read::input::xml::Element;
use crate::formats::read::news_xml::gale;
use crate::formats::read::survey::finder::Finder;

fn name_of_texts(issue: &Source) -> Option<String> {
    issue.file_name().strip_suffix("_Issue.xml").map(|stem| format!("{stem}_Text.xml"))
}

pub fn file_of_texts(issue: &Source, finder: &Finder) -> Option<usize> {
    Some(finder.listed(issue, &name_of_texts(issue)?)?.0)
}

pub fn articles(issue: &Source, finder: &Finder, order: Option<DateOrder>) -> Outcome<Vec<Article>> {
    let texts = name_of_texts(issue).and_then(|name| finder.find(issue, &name));
    let texts = texts.map(|file| Element::of(&file.source)).transpose()?;
    let mut articles = gale::articles(&Element::of(issue)?, texts.as_ref(), order);
    if articles.iter().all(|article| article.record.text.is_empty()) {
        let notice = "The issue has titles but no texts; put its file of texts beside it, and import it again.";
        articles.iter_mut().take(1).for_each(|first| first.notices.push(notice.into()));
    }
    Ok(articles)
}
