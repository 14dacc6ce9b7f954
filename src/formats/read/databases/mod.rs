//! The exports of news databases. Whether saved as text, RTF, DOCX, PDF or HTML, each is a run of labelled
//! paragraphs: a vendor's module says where its articles part and which label each paragraph has, and `export` makes
//! articles of that.

mod europresse;
mod export;
mod factiva;
mod nexis;
mod proquest;
mod unread;

use dom_query::Document;

use super::article::Article;
use super::input::failure::Outcome;
use super::input::html;
use crate::domain::written_date::DateOrder;

/// `None` for a text that is no export. One that cannot be split is refused.
pub fn in_text(text: &str, order: Option<DateOrder>) -> Outcome<Option<Vec<Article>>> {
    let vendors = [&proquest::PROQUEST, &nexis::OLDER, &nexis::NEWER, &factiva::FACTIVA];
    match vendors.into_iter().find_map(|vendor| vendor.articles(text, order).transpose()) {
        Some(articles) => articles.map(Some),
        None => unread::refuse(text).map(|()| None),
    }
}

/// As [`in_text`]. The page is changed only if it is an export.
pub fn in_page(page: &Document, order: Option<DateOrder>) -> Outcome<Option<Vec<Article>>> {
    if let Some(articles) = europresse::articles(page, order)? {
        return Ok(Some(articles));
    }
    proquest::mark_records(page);
    factiva::mark_headlines(page);
    in_text(&html::text(&page.root()), order)
}
