//! METS with ALTO: an issue split into its articles, or into its pages where it marks no articles.

use std::collections::HashMap;

use crate::domain::written_date::DateOrder;
use crate::domain::{Day, Record};
use crate::formats::read::article::{Article, most_exact, read_date};
use crate::formats::read::input::failure::{Failure, Outcome, too_large};
use crate::formats::read::input::limits;
use crate::formats::read::input::source::Source;
use crate::formats::read::input::xml::Element;
use crate::formats::read::ocr::alto::Alto;
use crate::formats::read::ocr::spacing::end_with;
use crate::formats::read::output::Output;
use crate::formats::read::survey::finder::Finder;
use crate::formats::read::survey::format::{DocumentFormat, Format};
use crate::formats::read::survey::listing::Listed;

const ARTICLE_TYPES: [&str; 6] = ["article", "news", "letter", "obituary", "death_notice", "weather"];
const ADVERTISEMENT_TYPES: [&str; 2] = ["advertisement", "advert"];

/// What a plan needs to know of an issue.
pub struct Outline {
    /// The listed files that it stands for: its ALTO pages and their pictures. None if it has no ALTO, so that its
    /// scans are read by themselves.
    pub files: Vec<usize>,
    pub has_articles: bool,
    pub date_wording: Option<String>,
}

pub fn outline(source: &Source, finder: &Finder) -> Outcome<Outline> {
    let root = Element::of(source)?;
    let listed: Vec<_> = addresses(&root).filter_map(|(_, address)| finder.listed(source, address)).collect();
    let has_alto = listed.iter().any(|(_, file)| is_alto(file));
    let is_page =
        |file: &Listed| matches!(file.format, Ok(Format::Document(DocumentFormat::Image | DocumentFormat::Pdf)));
    let files = listed.into_iter().filter(|(_, file)| is_alto(file) || has_alto && is_page(file));
    Ok(Outline {
        files: files.map(|(index, _)| index).collect(),
        has_articles: !divisions(&root, &ARTICLE_TYPES).is_empty(),
        date_wording: Issue::new(&root, HashMap::new()).date_wording().map(String::from),
    })
}

/// `other_date` is what a second METS file says of the same issue.
pub fn read(
    source: &Source,
    finder: &Finder,
    other_date: Option<&str>,
    order: Option<DateOrder>,
    output: &mut Output,
) -> Outcome {
    let root = Element::of(source)?;
    let issue = Issue::new(&root, read_pages(&root, source, finder, output)?);
    let articles = divisions(&root, &ARTICLE_TYPES);
    let mut dated = Article::default();
    most_exact(issue.date_wording().into_iter().chain(other_date)).inspect(|wording| dated.state_date(wording, order));
    let shared = Record { source: issue.newspaper(), origin: source.origin(None), ..dated.record };
    let mut sent = 0;
    let mut send = |part: &str, title: String, text: String, output: &mut Output| {
        if title.is_empty() && text.is_empty() {
            return output.skip(None, format!("Its part {part} has no text."));
        }
        sent += 1;
        output.record(Record { id: Some(format!("{}#{part}", source.name)), title, text, ..shared.clone() })
    };
    let texts = articles.iter().map(|article| issue.text(article));
    // Articles that are marked only by their place on the picture cannot be cut out of the text.
    if texts.clone().any(|text| text.is_ok_and(|text| !text.is_empty())) {
        for (article, text) in articles.iter().zip(texts) {
            send(article.attribute("id"), issue.title(article), text?, output)?;
        }
        let advertisements = divisions(&root, &ADVERTISEMENT_TYPES);
        output.notice(None, format!(
            "Its {sent} articles were imported, without the masthead, {} advertisements and anything else outside an article.",
            advertisements.len()
        ))?;
    } else {
        for (id, _) in addresses(&root) {
            issue.pages.get(id).map(|page| send(id, String::new(), page.text(), output)).transpose()?;
        }
    }
    dated.notices.into_iter().try_for_each(|notice| output.notice(None, notice))
}

/// Each file's identifier and address.
fn addresses(root: &Element) -> impl Iterator<Item = (&str, &str)> {
    root.all("file").filter_map(|file| Some((file.attribute("id"), file.all("flocat").next()?.attribute("href"))))
}

fn is_alto(file: &Listed) -> bool {
    matches!(file.format, Ok(Format::Document(DocumentFormat::Alto)))
}

fn read_pages<'a>(
    root: &'a Element,
    source: &Source,
    finder: &Finder,
    output: &mut Output,
) -> Outcome<HashMap<&'a str, Alto>> {
    let (mut pages, mut lost, mut text_bytes) = (HashMap::new(), Vec::new(), 0);
    for (id, address) in addresses(root) {
        source.progress.check()?;
        match finder.find(source, address).filter(is_alto).map(|file| Element::of(&file.source)) {
            Some(Ok(page)) => {
                text_bytes += pages.entry(id).or_insert(Alto::new(&page)).size_bytes();
                if text_bytes > limits::DOCUMENT_BYTES {
                    return Err(too_large(limits::DOCUMENT_BYTES));
                }
            }
            Some(Err(Failure::File(reason))) => {
                lost.push(format!("The text of its page {address} is missing. {reason}"))
            }
            Some(Err(failure)) => return Err(failure),
            None if address.to_lowercase().ends_with(".xml") => {
                lost.push(format!(
                    "The text of its page {address} is missing; put that ALTO file where the METS file says."
                ));
            }
            None => {}
        }
    }
    lost.into_iter().try_for_each(|sentence| output.skip(None, sentence))?;
    if pages.is_empty() {
        return Err(Failure::file("None of its ALTO pages could be read; import the folder that holds them all."));
    }
    Ok(pages)
}

/// The outermost divisions of these types.
fn divisions<'a>(root: &'a Element, types: &[&str]) -> Vec<&'a Element> {
    root.outermost(&|it| it.name == "div" && types.iter().any(|name| it.attribute("type").eq_ignore_ascii_case(name)))
}

struct Issue<'a> {
    root: &'a Element,
    pages: HashMap<&'a str, Alto>,
    by_id: HashMap<&'a str, &'a Element>,
    /// Some libraries keep an article's areas in the map of pages, and link to them.
    links: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Issue<'a> {
    fn new(root: &'a Element, pages: HashMap<&'a str, Alto>) -> Self {
        let mut links: HashMap<&str, Vec<&str>> = HashMap::new();
        for link in root.all("smlink") {
            links.entry(link.attribute("from")).or_default().push(link.attribute("to"));
        }
        for group in root.all("smlinkgrp") {
            let mut ends = group.all("smlocatorlink").map(|end| end.attribute("href").trim_start_matches('#'));
            links.entry(ends.next().unwrap_or_default()).or_default().extend(ends);
        }
        Self {
            root,
            pages,
            by_id: root.descendants().map(|element| (element.attribute("id"), element)).collect(),
            links,
        }
    }

    fn text(&self, article: &Element) -> Outcome<String> {
        let linked =
            self.links.get(article.attribute("id")).into_iter().flatten().filter_map(|id| self.by_id.get(id).copied());
        let has_own_areas = article.all("area").next().is_some();
        let areas =
            [article].into_iter().chain(linked.filter(|_| !has_own_areas)).flat_map(|division| division.all("area"));
        let mut text = String::new();
        for area in areas {
            let (first, last) = (area.attribute("begin"), area.attribute("end"));
            let page = self.pages.get(area.attribute("fileid"));
            if let Some(part) = page.and_then(|page| page.between(first, if last.is_empty() { first } else { last })) {
                end_with(&mut text, "\n\n");
                text.push_str(part);
            }
            if text.len() as u64 > limits::RECORD_BYTES {
                return Err(too_large(limits::RECORD_BYTES));
            }
        }
        Ok(text.trim_end().into())
    }

    fn descriptions(&self, division: &Element) -> impl Iterator<Item = &'a Element> {
        division.attribute("dmdid").split_whitespace().filter_map(|id| self.by_id.get(id).copied())
    }

    /// The title in a division's description, or else its label.
    fn title(&self, division: &Element) -> String {
        let title =
            self.descriptions(division).flat_map(|description| description.all("titleinfo").take(1)).map(|info| {
                let parts = info.children.iter().filter(|part| matches!(part.name.as_str(), "nonsort" | "title"));
                parts.map(|part| part.text.trim()).collect::<Vec<_>>().join(" ")
            });
        title.into_iter().find(|title| !title.is_empty()).unwrap_or(division.attribute("label").trim().into())
    }

    fn newspaper(&self) -> Option<String> {
        let is_whole = |division: &&Element| {
            ["newspaper", "volume", "issue"]
                .iter()
                .any(|name| division.attribute("type").to_lowercase().ends_with(name))
        };
        let described = self.root.all("div").filter(is_whole).find(|division| !division.attribute("dmdid").is_empty());
        described.map(|division| self.title(division)).filter(|title| !title.is_empty())
    }

    fn date_wording(&self) -> Option<&'a str> {
        self.date_in_mods().or_else(|| self.date_in_dublin_core())
    }

    /// Dublin Core does not say what a date is of. The issue's own description counts first, and in that the
    /// earliest date, since the digital copy is later.
    fn date_in_dublin_core(&self) -> Option<&'a str> {
        let dates = |description: &'a Element| {
            let dates = description.descendants().filter(|it| matches!(it.name.as_str(), "date" | "issued"));
            let end = |it: &&str| {
                read_date(it, Some(DateOrder::DayFirst)).ok().flatten().map_or(Day::MAX, |it| it.limits().1)
            };
            dates.map(|date| date.text.trim()).min_by_key(end)
        };
        let issues = divisions(self.root, &["issue"]);
        let own = issues.into_iter().flat_map(|issue| self.descriptions(issue)).filter_map(dates);
        most_exact(own).or_else(|| most_exact(self.root.all("dmdsec").filter_map(dates)))
    }

    /// The most exact `dateIssued` that is not about the digital copy or the newspaper's whole run.
    fn date_in_mods(&self) -> Option<&'a str> {
        let is_original = |origin: &&Element| {
            !origin.attribute("eventtype").starts_with("digiti")
                && origin.all("edition").all(|edition| !edition.text.contains("lectronic"))
        };
        let origins = self.root.all("mods").flat_map(|mods| mods.children_named("origininfo")).filter(is_original);
        let wordings = origins.flat_map(|origin| origin.children_named("dateissued")).map(|date| date.text.trim());
        most_exact(wordings)
    }
}
