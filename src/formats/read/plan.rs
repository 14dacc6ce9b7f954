//! Which files belong to others: the pages of a METS issue, the scan beside its text, the parts of a saved page.

use std::collections::HashMap;

use super::collections::judgements::Topics;
use super::input::failure::{Outcome, catching_panics, unless_cancelled};
use super::input::source::{Source, folder_and_name, stem};
use super::linked::{gale, mets, tropy};
use super::survey::finder::Finder;
use super::survey::format::{DocumentFormat, Format};
use super::survey::listing::Listed;
use crate::domain::Result;

pub struct Plan<'a> {
    pub files: &'a [Listed],
    pub finder: Finder<'a>,
    /// By index, the files that are no articles of their own, with the sentence that says whose they are.
    pub part_of_another: HashMap<usize, String>,
    pub topics: Topics,
    /// By the index of a METS file, the date that another one states for the same pages.
    pub issue_dates: HashMap<usize, String>,
}

impl<'a> Plan<'a> {
    pub fn new(files: &'a [Listed]) -> Result<Self> {
        let mut plan = Self {
            files,
            finder: Finder::new(files),
            part_of_another: HashMap::new(),
            topics: Topics::default(),
            issue_dates: HashMap::new(),
        };
        let mut issues = Vec::new();
        for (index, file) in files.iter().enumerate() {
            unless_cancelled(catching_panics(|| plan.follow_links(index, file, &mut issues)))?;
        }
        plan.choose_among_issues(&issues);
        plan.find_companions();
        plan.find_harvested_copies();
        Ok(plan)
    }

    fn follow_links(&mut self, index: usize, file: &Listed, issues: &mut Vec<(usize, mets::Outline)>) -> Outcome {
        let parts = match file.format {
            Ok(Format::Mets) => {
                let outline = mets::outline(&file.source, &self.finder)?;
                issues.push_mut((index, outline)).1.files.clone()
            }
            Ok(Format::Gale) => gale::file_of_texts(&file.source, &self.finder).into_iter().collect(),
            Ok(Format::Tropy) => tropy::files_used(&file.source, &self.finder)?,
            Ok(Format::Judgements) => return self.topics.add(&file.source).map(drop),
            _ => return Ok(()),
        };
        parts.into_iter().for_each(|part| self.read_as_part(part, index));
        Ok(())
    }

    fn read_as_part(&mut self, part: usize, whole: usize) {
        self.part_of_another.insert(part, format!("Read as part of {}.", self.files[whole].source.name));
    }

    /// Gallica describes an issue twice: its pages in one METS file, and its articles in another.
    fn choose_among_issues(&mut self, issues: &[(usize, mets::Outline)]) {
        let with_articles = issues.iter().filter(|(_, outline)| outline.has_articles);
        let owners: HashMap<usize, usize> =
            with_articles.flat_map(|(index, outline)| outline.files.iter().map(|&file| (file, *index))).collect();
        for (index, outline) in issues.iter().filter(|(_, outline)| !outline.has_articles) {
            if let Some(&owner) = outline.files.iter().find_map(|file| owners.get(file)) {
                self.read_as_part(*index, owner);
                self.issue_dates.extend(outline.date_wording.clone().map(|wording| (owner, wording)));
            }
        }
    }

    /// A Trove harvest has each article under one name in `text`, and again in `pdf` and `image`.
    fn find_harvested_copies(&mut self) {
        for (index, file) in self.files.iter().enumerate() {
            let (folder, name) = folder_and_name(&file.source.file);
            let article = stem(name).splitn(4, '-').take(3).collect::<Vec<_>>();
            let is_copy = matches!(folder_and_name(folder.trim_end_matches(['/', '\\'])).1, "pdf" | "image")
                && article.len() == 3
                && article.iter().all(|part| part.parse::<u64>().is_ok());
            if let Some((_, text)) = is_copy.then(|| self.finder.named(&format!("{}.txt", article.join("-")))).flatten()
            {
                self.part_of_another.insert(index, scan_of(&text.source.name));
            }
        }
    }

    pub fn has(&self, format: Format) -> bool {
        self.files.iter().any(|file| file.format.as_ref().is_ok_and(|&other| other == format))
    }

    /// The format of a file that is to be read as a document of its own.
    pub fn document_format(&self, index: usize) -> Option<DocumentFormat> {
        match self.files[index].format {
            Ok(Format::Document(format)) if !self.part_of_another.contains_key(&index) => Some(format),
            _ => None,
        }
    }

    fn find_companions(&mut self) {
        use DocumentFormat::*;
        let without_extension =
            |source: &Source| format!("{}{}", folder_and_name(&source.file).0, stem(source.file_name()));
        let mut owners = HashMap::new();
        for file in self.files {
            if let Ok(Format::Document(format @ (Text | Alto | Page | Hocr | Html))) = file.format {
                let key = without_extension(&file.source) + if format == Html { "_files" } else { "" };
                owners.insert(key, (format, &file.source.name));
            }
        }
        for (index, file) in self.files.iter().enumerate() {
            let folder = folder_and_name(&file.source.file).0.trim_end_matches(['/', '\\']);
            let message =
                match (self.document_format(index), owners.get(&without_extension(&file.source)), owners.get(folder)) {
                    (.., Some((Html, page))) => format!("Taken as a part of the saved page {page}."),
                    (Some(Image), Some((_, text)), _) | (Some(Pdf), Some((Alto | Page | Hocr, text)), _) => {
                        scan_of(text)
                    }
                    _ => continue,
                };
            self.part_of_another.insert(index, message);
        }
    }
}

fn scan_of(text: &str) -> String {
    format!("Taken as the scan of {text}, which holds its text.")
}
