//! Follows the addresses by which one file refers to another.

use std::collections::HashMap;
use std::path::Path;

use super::listing::{self, Listed};
use crate::formats::read::input::source::{Source, folder_and_name};

pub struct Finder<'a> {
    files: &'a [Listed],
    by_path: HashMap<String, usize>,
    /// `None` for a name that several files have.
    by_name: HashMap<&'a str, Option<usize>>,
}

impl<'a> Finder<'a> {
    pub fn new(files: &'a [Listed]) -> Self {
        let paths = files.iter().enumerate().map(|(index, file)| (comparable(&file.source.file), index));
        let mut by_name = HashMap::new();
        for (index, file) in files.iter().enumerate() {
            by_name.entry(file.source.file_name()).and_modify(|only| *only = None).or_insert(Some(index));
        }
        Self { files, by_path: paths.collect(), by_name }
    }

    /// The one listed file that has the name with which the address ends, wherever it lies.
    pub fn named(&self, address: &str) -> Option<(usize, &'a Listed)> {
        let index = (*self.by_name.get(folder_and_name(address).1)?)?;
        Some((index, &self.files[index]))
    }

    pub fn listed(&self, from: &Source, address: &str) -> Option<(usize, &'a Listed)> {
        let folder = folder_and_name(&from.file).0;
        let index = *endings(address).find_map(|ending| self.by_path.get(&comparable(&format!("{folder}{ending}"))))?;
        Some((index, &self.files[index]))
    }

    /// Also finds a file that was not chosen, but only in the folder of `from` or below it.
    pub fn find(&self, from: &Source, address: &str) -> Option<Listed> {
        self.listed(from, address).map(|(_, file)| file.clone()).or_else(|| {
            let folder = Path::new(&from.file).parent()?;
            let below = endings(address).filter(|ending| !ending.contains("..") && !ending.contains(':'));
            let path = below.map(|ending| folder.join(ending)).find(|path| path.is_file())?;
            listing::of_file(&path, &from.progress)
        })
    }
}

/// An address may be relative, a URL, or a path on its maker's machine, so each of its endings is tried.
fn endings(address: &str) -> impl Iterator<Item = String> {
    let address = address.replace("%20", " ");
    let parts: Vec<String> =
        address.rsplit(['/', '\\']).filter(|part| !part.is_empty()).take(8).map(String::from).collect();
    (1..=parts.len()).rev().map(move |count| parts[..count].iter().rev().cloned().collect::<Vec<_>>().join("/"))
}

fn comparable(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.trim_end_matches(".gz").split(['/', '\\', '!']).filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && parts.last().is_some_and(|last| *last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}
