//! Files that are read whole: as a rule one article, unless they turn out to be an export or a feed.

use std::fs::File;

use super::article::Article;
use super::databases;
use super::documents::{docx, odt, pdf, rtf, web_page};
use super::input::failure::{Failure, Outcome};
use super::input::source::Source;
use super::input::xml::Element;
use super::input::{html, tools};
use super::ocr::{alto, hocr, page};
use super::options::ReadOptions;
use super::survey::format::DocumentFormat;

pub enum Document {
    /// The caller gives it its origin, and an identifier if it has none.
    One(Box<Article>),
    Several(Vec<Article>),
    /// A PDF of several pages, each of which is a clipping.
    Pages(pdf::Pages),
}

impl Document {
    fn one(article: Article) -> Outcome<Self> {
        if article.is_empty() {
            Err(Failure::file("No text was found in the file."))
        } else {
            Ok(Self::One(article.into()))
        }
    }
}

pub fn read(source: &Source, format: DocumentFormat, options: &ReadOptions) -> Outcome<Document> {
    source.progress.check()?;
    let (order, plain) = (options.date_order, |text| Article::new(String::new(), text));
    let article = match format {
        DocumentFormat::Text => plain(source.text()?.replace("\r\n", "\n").replace('\r', "\n")),
        DocumentFormat::Docx => plain(docx::text(source)?),
        DocumentFormat::Odt => plain(odt::text(source)?),
        DocumentFormat::Rtf => plain(rtf::text(source)?),
        DocumentFormat::Pdf => match pdf::read(source, None, options.ocr_languages.as_deref())? {
            read if options.splits_pages && read.pages.len() > 1 => return Ok(Document::Pages(read)),
            read => read.joined(),
        },
        DocumentFormat::Alto => return Document::one(plain(alto::Alto::new(&Element::of(source)?).text())),
        DocumentFormat::Page => return Document::one(plain(page::text(&Element::of(source)?))),
        DocumentFormat::Hocr => return Document::one(plain(hocr::text(source)?)),
        DocumentFormat::Image => return Document::one(picture(source, options)?),
        DocumentFormat::Html => {
            return html::with_page(source, move |page| match databases::in_page(&page, order)? {
                Some(articles) => Ok(Document::Several(articles)),
                None => Document::one(web_page::read(page, order)?),
            });
        }
        DocumentFormat::News(kind) => {
            let mut articles = kind.articles(&Element::of(source)?, order)?;
            let is_one = kind.may_be_one_article() && articles.len() == 1;
            return if is_one { Document::one(articles.remove(0)) } else { Ok(Document::Several(articles)) };
        }
    };
    match databases::in_text(&article.record.text, order)? {
        Some(mut articles) => {
            articles.iter_mut().take(1).for_each(|first| first.notices.extend(article.notices.clone()));
            Ok(Document::Several(articles))
        }
        None => Document::one(article),
    }
}

pub fn picture(source: &Source, options: &ReadOptions) -> Outcome<Article> {
    let text = tools::recognise(File::open(&*source.path()?)?, options.ocr_languages.as_deref(), &source.progress)?;
    let mut article = Article::new(String::new(), text);
    article.mark_as_recognised();
    Ok(article)
}
