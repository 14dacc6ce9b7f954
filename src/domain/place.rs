//! Where a clipping is kept: its scrapbook or folder, and its page or place there.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Origin;

/// The headings that name a container or a position, the widest first. Several together name one: "Box 2, folder 7".
const CONTAINER_HEADINGS: [&str; 5] = ["box", "scrapbook", "album", "volume", "folder"];
const POSITION_HEADINGS: [&str; 2] = ["page", "sequence"];
/// Fewer clippings can show no order.
pub const LEAST_CLIPPINGS: usize = 3;
/// Numbers are padded to so many digits, which puts 9 before 10.
const KEY_DIGITS: usize = 12;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub container: String,
    /// As a person would write it. Several clippings may share one.
    pub position: String,
    /// Sorts as the positions do, and then as the clippings were imported.
    pub key: String,
}

/// How a clipping stands in a container that is in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Forwards = 0,
    Backwards = 1,
    Stray = 2,
}

impl Standing {
    pub const ALL: [Self; 3] = [Self::Forwards, Self::Backwards, Self::Stray];
}

impl Place {
    /// `number` orders the clippings of one position.
    pub fn new(container: &str, position: &str, number: i64) -> Self {
        let position = position.trim();
        Self {
            container: container.trim().into(),
            position: position.into(),
            key: format!("{}\u{1}{number:012}", natural_key(position)),
        }
    }

    /// By an article's own columns, or else by the folder of its file. `roots` are the paths that were imported.
    pub fn of(metadata: &BTreeMap<String, String>, origin: &Origin, roots: &[String], number: i64) -> Option<Self> {
        let column = |name: &str| {
            let is_called = |heading: &str| {
                let heading = heading.trim().to_lowercase();
                let rest = heading.strip_prefix(name).map(|rest| rest.trim_matches(|c: char| !c.is_alphanumeric()));
                rest.is_some_and(|rest| ["", "no", "nr", "number", "name", "id"].contains(&rest))
            };
            metadata
                .iter()
                .find(|(heading, value)| is_called(heading) && !value.trim().is_empty())
                .map(|it| it.1.trim())
        };
        let part = |name: &'static str| {
            let named = |value: &str| format!("{}{} {value}", name[..1].to_uppercase(), &name[1..]);
            column(name)
                .map(|value| if value.starts_with(|c: char| c.is_ascii_digit()) { named(value) } else { value.into() })
        };
        let joined = |parts: Vec<String>| (!parts.is_empty()).then(|| parts.join(", "));
        let container = column("container")
            .map(String::from)
            .or_else(|| joined(CONTAINER_HEADINGS.into_iter().filter_map(part).collect()));
        let position = column("position").map(String::from);
        let position =
            position.or_else(|| joined(POSITION_HEADINGS.into_iter().filter_map(column).map(String::from).collect()));
        let path = origin.file.replace(['\\', '!'], "/");
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        match (container, position, origin.line) {
            (Some(container), Some(position), _) => Some(Self::new(&container, &position, number)),
            (Some(container), None, Some(_)) => Some(Self::new(&container, "", number)),
            (Some(container), None, None) => Some(Self::new(&container, name, number)),
            // By itself a page is more often the newspaper's than a scrapbook's.
            (None, Some(position), Some(_)) => {
                column("position").or(column("sequence")).map(|_| Self::new(name, &position, number))
            }
            (None, None, Some(_)) => None,
            (None, position, None) => Some(Self::new(
                &folder_name(folder, roots),
                position.as_deref().filter(|_| column("page").is_none()).unwrap_or(name),
                number,
            )),
        }
    }

    /// "Scrapbook 2, position 14".
    pub fn in_words(&self) -> String {
        if self.position.is_empty() {
            self.container.clone()
        } else {
            format!("{}, position {}", self.container, self.position)
        }
    }
}

/// From the folder that was imported down, so that two subfolders of one name stay apart.
fn folder_name(folder: &str, roots: &[String]) -> String {
    let own_name = |path: &str| Path::new(path).file_name().map(|name| name.to_string_lossy().into_owned());
    let from_root = |root: &String| {
        let name = own_name(&root.replace('\\', "/"))?;
        let start = format!("/{folder}/").rfind(&format!("/{name}/"))?;
        Some(folder[start..].to_owned())
    };
    roots.iter().take(100).find_map(from_root).or_else(|| own_name(folder)).unwrap_or_else(|| "Files".into())
}

fn natural_key(position: &str) -> String {
    let characters: Vec<char> = position.to_lowercase().chars().collect();
    let pad = |run: &[char]| {
        let text = String::from_iter(run);
        if run[0].is_ascii_digit() { format!("{:0>KEY_DIGITS$}", text.trim_start_matches('0')) } else { text }
    };
    characters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(pad).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(columns: &[(&str, &str)], file: &str, line: Option<u64>) -> Option<String> {
        let metadata = columns.iter().map(|&(heading, value)| (heading.into(), value.into())).collect();
        Place::of(&metadata, &Origin { file: file.into(), line }, &["/in/box 1".into()], 1)
            .map(|place| place.in_words())
    }

    #[test]
    fn a_place_comes_from_columns_or_else_from_the_folder() {
        let row = |columns| place(columns, "/in/list.csv", Some(2));
        assert_eq!(row(&[("Container", "Red book"), ("POSITION", "4")]).unwrap(), "Red book, position 4");
        assert_eq!(row(&[("Box no.", "2"), ("Folder", "7"), ("Page", "3v")]).unwrap(), "Box 2, Folder 7, position 3v");
        assert_eq!(row(&[("sequence", "9")]).unwrap(), "list.csv, position 9");
        assert_eq!((row(&[("page", "9")]), row(&[("boxer", "Carpentier")])), (None, None));
        assert_eq!(place(&[], "/in/box 1/scans/p2.txt", None).unwrap(), "box 1/scans, position p2.txt");
        assert_eq!(place(&[], "/elsewhere/old/p2.txt", None).unwrap(), "old, position p2.txt");
    }

    #[test]
    fn positions_sort_as_a_person_would() {
        let keys = ["2", "2a", "2b", "09", "10", "Page 9", "page 10"].map(|position| Place::new("", position, 1).key);
        assert!(keys.is_sorted() && Place::new("", "2", 99).key < keys[1]);
    }
}
