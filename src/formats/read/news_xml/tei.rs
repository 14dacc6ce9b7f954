//! TEI. The date is that of the source, in `sourceDesc`; the one in the file's own `publicationStmt` is the edition's.

use super::roles::words;
use crate::domain::written_date::DateOrder;
use crate::formats::read::article::{Article, filled, most_exact, one_line, read_date};
use crate::formats::read::input::prose::Gap;
use crate::formats::read::input::xml::{Element, Role};

/// Words in the type of a division that is an article. Projects choose their own, such as `jArticle`.
const ARTICLE_TYPES: [&str; 9] =
    ["article", "artikel", "item", "news", "story", "editorial", "letter", "obituary", "clipping"];

pub fn articles(root: &Element, order: Option<DateOrder>) -> Vec<Article> {
    let documents = root.outermost(&|element| matches!(element.name.as_str(), "tei" | "tei.2"));
    // A corpus whose source is one newspaper is an issue or a run of it, and its date holds for the texts without one.
    let is_newspaper = |source: &&Element| source.all("title").any(|title| title.attribute("level") == "j");
    let header = root.children_named("teiheader").next().filter(|_| root.name == "teicorpus");
    let common = header.and_then(original).filter(is_newspaper);
    documents.into_iter().flat_map(|document| of_document(document, common, order)).collect()
}

/// Where the source is itself an edition, its description holds that of the original.
fn original(header: &Element) -> Option<&Element> {
    let source = header.first(&["sourcedesc"])?;
    original(source).filter(|inner| date_in(inner).is_some()).or(Some(source))
}

fn of_document(document: &Element, common: Option<&Element>, order: Option<DateOrder>) -> Vec<Article> {
    let nothing = Element::default();
    let header = document.children_named("teiheader").next().unwrap_or(&nothing);
    let whole = document.children_named("text").next().unwrap_or(&nothing);
    let original = original(header).unwrap_or(&nothing);
    let title_at =
        |level: &str| original.all("title").find(|title| title.attribute("level") == level).map(Element::words);
    let mut shared = Article::default();
    shared.record.source = title_at("j");
    let made = || date_in(header.first(&["creation"])?);
    date_in(original).or_else(made).or_else(|| date_in(common?)).inspect(|wording| shared.state_date(wording, order));
    let is_issue = shared.record.source.is_some() && title_at("a").is_none();
    let (mut parts, mut loose_words) = (Vec::new(), 0);
    for part in &whole.children {
        let is_body = matches!(part.name.as_str(), "body" | "group");
        if has_articles(part) || is_body && is_issue && part.children.iter().filter(|it| is_division(it)).count() > 1 {
            add_articles(part, &mut parts, &mut loose_words);
        } else if is_body && whole.children.iter().any(has_articles) {
            parts.push(part);
        } else {
            loose_words += text(part, None).split_whitespace().count();
        }
    }
    if parts.is_empty() {
        let own_title = || words(header.first(&["titlestmt"])?, &["title"]);
        (shared.record.title, shared.record.text) =
            (title_at("a").or_else(own_title).unwrap_or_default(), text(whole, None));
        return vec![shared];
    }
    shared.notices.extend(
        (loose_words > 0).then(|| format!("{loose_words} words that stand outside any article were left out.")),
    );
    let article = |part: &Element| {
        let mut article = shared.clone();
        shared.notices.clear();
        let opening = part.children_named("body").next().unwrap_or(part);
        let head = opening.children_named("head").next();
        (article.record.title, article.record.text) =
            (head.map(|it| one_line(&text(it, None))).unwrap_or_default(), text(part, head));
        // In a scrapbook or an anthology each piece cites its own source.
        let citations = opening.children.iter().chain(head.into_iter().flat_map(|head| &head.children));
        let mut citations =
            citations.filter(|it| it.name == "bibl" && shared.record.date.is_none_or(|it| it.exact_day().is_none()));
        let printed = || opening.children_named("docdate").find_map(wording);
        citations.find_map(date_in).or_else(printed).inspect(|wording| article.state_date(wording, order));
        article
    };
    parts.into_iter().map(article).collect()
}

fn is_division(element: &Element) -> bool {
    element.name == "text" || element.name.trim_end_matches(|it: char| it.is_ascii_digit()) == "div"
}

fn is_article(element: &Element) -> bool {
    let is_typed = |key: &&str| {
        let kind = element.attribute(key).to_lowercase();
        ARTICLE_TYPES.iter().any(|word| kind.ends_with(word))
    };
    // A column such as "Foreign news" has the type of an article, but nothing of its own except a heading.
    let only_groups = || {
        let is_own = |child: &Element| child.name != "head" && !is_division(child) && !child.words().is_empty();
        !element.children.iter().any(is_own) && element.children.iter().filter(|it| is_article(it)).count() > 1
    };
    element.name == "text" || is_division(element) && ["type", "subtype"].iter().any(is_typed) && !only_groups()
}

fn has_articles(element: &Element) -> bool {
    element.children.iter().any(|child| is_article(child) || is_division(child) && has_articles(child))
}

/// A division beside articles is one too, unless it only groups them.
fn add_articles<'a>(group: &'a Element, parts: &mut Vec<&'a Element>, loose_words: &mut usize) {
    for child in &group.children {
        if !is_division(child) {
            *loose_words += if child.name == "head" { 0 } else { text(child, None).split_whitespace().count() };
        } else if is_article(child) || !has_articles(child) {
            parts.push(child);
        } else {
            add_articles(child, parts, loose_words);
        }
    }
}

/// The most exact date of publication in a description. Where several are as exact and differ, the span of them all.
fn date_in(description: &Element) -> Option<String> {
    let is_of_copy =
        |date: &Element| ["access", "digit", "electr", "retriev"].iter().any(|it| date.attribute("type").contains(it));
    let imprints: Vec<&Element> = description.all("imprint").flat_map(|imprint| imprint.all("date")).collect();
    let dates = if imprints.is_empty() {
        description.all("date").chain(description.all("origdate")).collect()
    } else {
        imprints
    };
    let wordings: Vec<String> = dates.into_iter().filter(|date| !is_of_copy(date)).filter_map(wording).collect();
    let best = most_exact(&wordings)?;
    let Ok(Some(date)) = read_date(best, None) else { return Some(best.clone()) };
    let alike = wordings.iter().filter_map(|it| read_date(it, None).ok()?).filter(|it| it.precision == date.precision);
    let (first, last) = (alike.clone().min_by_key(|it| it.first)?, alike.max_by_key(|it| it.last)?);
    Some(if first == last { best.clone() } else { format!("{}/{}", first.edtf(), last.edtf()) })
}

fn wording(date: &Element) -> Option<String> {
    let given = |keys: &[&str]| keys.iter().find_map(|key| filled(date.attribute(key).into()));
    given(&["when", "when-iso", "value"]).or_else(|| {
        match (given(&["from", "notbefore"]), given(&["to", "notafter"])) {
            (None, None) => filled(date.words())
                .filter(|_| date.attribute("calendar").is_empty() || date.attribute("calendar").contains("greg")),
            (first, last) => Some(format!("{}/{}", first.unwrap_or("..".into()), last.unwrap_or("..".into()))),
        }
    })
}

fn text(element: &Element, without: Option<&Element>) -> String {
    element.prose(&|parent, child| match child.name.as_str() {
        _ if without.is_some_and(|head| std::ptr::eq(head, child)) => Role::Hidden,
        "sic" | "abbr" | "orig" if parent.name == "choice" => Role::Hidden,
        "del" | "fw" | "figdesc" | "rdg" | "gap" => Role::Hidden,
        "lb" | "pb" | "cb" if child.attribute("break") == "no" => Role::Joint,
        "lb" | "l" | "row" | "item" => Role::Shown(Gap::Line),
        "pb" | "cb" | "cell" | "note" => Role::Shown(Gap::Space),
        "p" | "ab" | "head" | "lg" | "list" | "table" | "byline" | "dateline" | "opener" | "closer" | "signed"
        | "sp" => Role::Shown(Gap::Paragraph),
        _ => Role::Shown(if is_division(child) { Gap::Paragraph } else { Gap::None }),
    })
}
