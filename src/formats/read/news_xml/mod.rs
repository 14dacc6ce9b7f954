//! The XML of wires, feeds, editions and databases. Each module knows where its format keeps an article's parts.

mod feed;
pub mod gale;
mod responses;
mod roles;
mod tei;
mod wire;

use super::article::Article;
use super::input::failure::Outcome;
use super::input::xml::Element;
use crate::domain::written_date::DateOrder;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NewsXml {
    Nitf,
    NewsMl,
    Tei,
    Feed,
    Factiva,
    Trove,
}

impl NewsXml {
    /// By the name of a file's first element, in lower case, and by how the file begins.
    pub fn of(root: &str, head: &str) -> Option<Self> {
        let has = |element: &str| head.contains(element);
        Some(match root {
            "tei" | "tei.2" | "teicorpus" => Self::Tei,
            "rss" | "feed" => Self::Feed,
            "rdf" if has("purl.org/rss/") => Self::Feed,
            "newsitem" | "newsmessage" | "newsml" => Self::NewsMl,
            "nitf" => Self::Nitf,
            _ if has("<ppsarticle") || has("<accessionNo>") => Self::Factiva,
            "response" | "article" if has("<heading>") => Self::Trove,
            _ if has("<newsItem") => Self::NewsMl,
            _ if has("<nitf") => Self::Nitf,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Nitf => "NITF",
            Self::NewsMl => "NewsML",
            Self::Tei => "TEI",
            Self::Feed => "RSS or Atom",
            Self::Factiva => "Factiva XML",
            Self::Trove => "Trove XML",
        }
    }

    /// Whether a file with one article is that article, which its name or a catalogue may date.
    pub fn may_be_one_article(self) -> bool {
        matches!(self, Self::Nitf | Self::NewsMl | Self::Tei)
    }

    pub fn articles(self, root: &Element, order: Option<DateOrder>) -> Outcome<Vec<Article>> {
        let each = |name: &str| root.outermost(&|element| element.name == name).into_iter();
        match self {
            Self::Nitf => Ok(each("nitf").map(|nitf| wire::nitf(nitf, order)).collect()),
            Self::NewsMl => {
                let items = each("newsitem").map(|item| wire::news_item(item, order));
                Ok(items.collect::<Outcome<Vec<_>>>()?.concat())
            }
            Self::Tei => Ok(tei::articles(root, order)),
            Self::Feed => feed::articles(root, order),
            Self::Factiva => Ok(each("article").map(|article| responses::factiva(article, order)).collect()),
            Self::Trove => each("article").map(|article| responses::trove(article, order)).collect(),
        }
    }
}
