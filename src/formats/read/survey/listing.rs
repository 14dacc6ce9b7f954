//! Finds every file below the chosen paths and inside archives, and what format it has.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::format::Format;
use super::{refusals, sniff};
use crate::domain::{Error, Progress, Result};
use crate::formats::read::input::decode::{Decoder, HEAD_BYTES};
use crate::formats::read::input::failure::{Failure, Outcome, catching_panics};
use crate::formats::read::input::limits;
use crate::formats::read::input::source::{Place, Source};
use crate::formats::read::input::zipped::Budget;
use crate::formats::read::options::{Catalogue, ReadOptions};

#[derive(Clone)]
pub struct Listed {
    pub source: Source,
    /// The failure says why the file cannot be read.
    pub format: Outcome<Format>,
    /// The name of the folder that the user chose; empty where they chose the file itself.
    pub chosen_folder: Arc<str>,
    pub is_chosen_catalogue: bool,
}

impl Listed {
    fn new(source: Source, format: Outcome<Format>) -> Self {
        Self { source, format, chosen_folder: Arc::default(), is_chosen_catalogue: false }
    }
}

pub fn list(paths: &[PathBuf], options: &ReadOptions, progress: &Progress) -> Result<Vec<Listed>> {
    progress.stage("Looking at the files", 0)?;
    let catalogue = match &options.catalogue {
        Catalogue::Sheet(path) => Some(path),
        _ => None,
    };
    let real_catalogue = catalogue.map(|path| path.canonicalize().map_err(Error::file(path))).transpose()?;
    let project = options.project.as_ref().and_then(|path| path.canonicalize().ok());
    let is_project = |entry: &DirEntry| {
        let may_be = |project: &&PathBuf| entry.path_is_symlink() || project.file_name() == Some(entry.file_name());
        project
            .as_ref()
            .filter(may_be)
            .is_some_and(|project| entry.path().canonicalize().is_ok_and(|it| it == *project))
    };
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for root in paths.iter().chain(catalogue) {
        let real_root = root.canonicalize().map_err(Error::file(root))?;
        let folder_name = real_root.file_name().filter(|_| root.is_dir()).unwrap_or_default();
        let chosen_folder: Arc<str> = folder_name.to_string_lossy().into();
        for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
            progress.advance(1)?;
            let first_new = files.len();
            let mut is_chosen_catalogue = false;
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if is_project(&entry) => files
                    .push(Listed::new(on_disk(root, entry.path(), progress), Err(Failure::file(refusals::A_PROJECT)))),
                Ok(entry) => {
                    let real_path = real_root.join(entry.path().strip_prefix(root).unwrap_or(entry.path()));
                    is_chosen_catalogue = Some(&real_path) == real_catalogue.as_ref();
                    // A file may be chosen both by itself and with its folder.
                    if seen.insert(real_path) {
                        let mut source = on_disk(root, entry.path(), progress);
                        source.decoder = Decoder::new(options.encoding);
                        add_from_disk(source, entry.path(), "", &mut files);
                    }
                }
                Err(error) => {
                    let reason = format!("It could not be opened ({error}); check its permissions, or its link.");
                    let source = on_disk(root, error.path().unwrap_or(root), progress);
                    files.push(Listed::new(source, Err(Failure::File(reason))));
                }
            }
            for file in &mut files[first_new..] {
                (file.chosen_folder, file.is_chosen_catalogue) = (chosen_folder.clone(), is_chosen_catalogue);
            }
        }
    }
    progress.check()?;
    Ok(files)
}

pub fn of_file(path: &Path, progress: &Progress) -> Option<Listed> {
    members(path, "", progress).pop()
}

/// Those members of an archive whose [`Source::file`] begins with `prefix`.
pub fn members(path: &Path, prefix: &str, progress: &Progress) -> Vec<Listed> {
    let mut files = Vec::new();
    add_from_disk(on_disk(path, path, progress), path, prefix, &mut files);
    files
}

fn on_disk(root: &Path, path: &Path, progress: &Progress) -> Source {
    let below = path.strip_prefix(root).ok().filter(|below| !below.as_os_str().is_empty());
    let parts = below.or(path.file_name().map(Path::new)).unwrap_or(path).iter();
    let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
    let size_bytes = path.metadata().map_or(0, |metadata| metadata.len());
    // Absolute, so that the scan can be found again from any working directory.
    let file = std::path::absolute(path).unwrap_or(path.into()).display().to_string();
    Source::new(file, name, size_bytes, Place::Disk(path.into()), progress)
}

fn add_from_disk(source: Source, path: &Path, prefix: &str, files: &mut Vec<Listed>) {
    if path.is_file() {
        let mut budget = Budget::for_archive_of(source.size_bytes);
        add(source, prefix, 0, &mut budget, files);
    } else {
        let reason = "It is a pipe or a device; save its content as a file and import that.";
        files.push(Listed::new(source, Err(Failure::file(reason))));
    }
}

fn add(mut source: Source, prefix: &str, mut depth: usize, budget: &mut Budget, files: &mut Vec<Listed>) {
    let format = catching_panics(|| {
        source.progress.check()?;
        refusals::by_name(&source)?;
        loop {
            if depth > limits::ARCHIVE_DEPTH {
                let limit = limits::ARCHIVE_DEPTH;
                return Err(Failure::File(format!(
                    "It is packed over {limit} times; unpack it and import the result."
                )));
            }
            let head = source.head(HEAD_BYTES)?;
            depth += 1;
            if head.starts_with(b"\x1f\x8b") {
                source.gzip_layers += 1;
            } else if head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06") {
                let archive = source.archive()?;
                if let Some(format) = sniff::format_of_zip(&archive, &source.extension())? {
                    return Ok(Some(format));
                }
                for member in source.members(archive, budget)? {
                    if member.file.starts_with(prefix) || prefix.starts_with(&member.file) {
                        add(member, prefix, depth, budget, files);
                    }
                }
                return Ok(None);
            } else {
                return sniff::format(&source, &head).map(Some);
            }
        }
    });
    files.extend(format.transpose().map(|format| Listed::new(source, format)));
}
