//! The bytes of one file, wherever it lies: on disk, gzipped, or inside a zip archive.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use flate2::read::MultiGzDecoder;

use super::decode::Decoder;
use super::failure::{Outcome, read_within, too_large, unpacks_too_far};
use super::limits::{self, MEGABYTE};
use super::zipped::{Archive, Budget};
use crate::domain::{Origin, Progress};

const NOT_METERED: u64 = u64::MAX;

#[derive(Clone)]
pub enum Place {
    Disk(PathBuf),
    Member { archive: Arc<Archive>, index: usize, packed_bytes: u64 },
}

#[derive(Clone)]
pub struct Source {
    /// As in [`Origin::file`].
    pub file: String,
    /// The path below what the user chose, with forward slashes: the same wherever the folder is moved.
    pub name: String,
    pub size_bytes: u64,
    pub place: Place,
    pub gzip_layers: usize,
    pub progress: Progress,
    pub decoder: Decoder,
    /// The guessed encoding of a member's name, where that is not Unicode.
    pub name_encoding: Option<&'static str>,
    /// The furthest byte that has been counted as progress, so that reading twice counts once.
    counted_bytes: Arc<AtomicU64>,
}

impl Source {
    pub fn new(file: String, name: String, size_bytes: u64, place: Place, progress: &Progress) -> Self {
        Self {
            file,
            name,
            size_bytes,
            place,
            gzip_layers: 0,
            progress: progress.clone(),
            decoder: Decoder::default(),
            name_encoding: None,
            counted_bytes: Arc::new(AtomicU64::new(NOT_METERED)),
        }
    }

    pub fn archive(&self) -> Outcome<Archive> {
        Archive::open(self.path()?)
    }

    /// The files inside this one, by name.
    pub fn members(&self, archive: Archive, budget: &mut Budget) -> Outcome<Vec<Self>> {
        let (entries, archive) = (archive.entries(&self.decoder, budget)?, Arc::new(archive));
        let members = entries.into_iter().map(|entry| {
            let (file, name) = (format!("{}!{}", self.file, entry.name), format!("{}/{}", self.name, entry.name));
            let place =
                Place::Member { archive: archive.clone(), index: entry.index, packed_bytes: entry.packed_bytes };
            Self {
                decoder: Decoder::new(self.decoder.chosen),
                name_encoding: entry.name_encoding,
                ..Self::new(file, name, entry.size_bytes, place, &self.progress)
            }
        });
        Ok(members.collect())
    }

    pub fn origin(&self, line: Option<u64>) -> Origin {
        Origin { file: self.file.clone(), line }
    }

    /// The last part of the name, without `.gz`.
    pub fn file_name(&self) -> &str {
        let name = self.name.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').filter(|(_, last)| last.eq_ignore_ascii_case("gz")).map_or(name, |(rest, _)| rest)
    }

    /// In lower case.
    pub fn extension(&self) -> String {
        self.file_name().rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
    }

    /// Counts what `work` reads of this file as progress, and the rest of the file after it.
    pub fn metered<T>(&self, work: impl FnOnce() -> T) -> T {
        self.counted_bytes.store(0, Relaxed);
        let result = work();
        self.count_up_to(self.size_bytes);
        result
    }

    fn count_up_to(&self, position: u64) {
        let position = position.min(self.size_bytes);
        let counted = self.counted_bytes.fetch_max(position, Relaxed);
        // The readers look for a cancellation themselves, where they can tell it from a damaged file.
        let _ = self.progress.advance(position.saturating_sub(counted) as usize);
    }

    /// Hands `read` the unpacked bytes from their start.
    pub fn stream<T>(&self, read: impl FnOnce(&mut dyn Read) -> Outcome<T>) -> Outcome<T> {
        match &self.place {
            Place::Disk(path) => self.unpack(&mut File::open(path)?, read),
            Place::Member { archive, index, .. } => archive.stream(*index, |bytes| self.unpack(bytes, read)),
        }
    }

    /// The file's size, or for a gzipped one the most that it may unpack to.
    pub fn most_unpacked_bytes(&self) -> u64 {
        match self.place {
            _ if self.gzip_layers == 0 => self.size_bytes,
            Place::Disk(_) => limits::unpacked_bytes(self.size_bytes),
            // An archive of many small files must not multiply the allowance that a small file has.
            Place::Member { packed_bytes, .. } => packed_bytes.saturating_mul(limits::PACKING_RATIO).max(MEGABYTE),
        }
    }

    /// Where the unpacked bytes lie on disk: in a temporary file, for as long as the result is kept, if need be.
    pub fn path(&self) -> Outcome<Arc<dyn AsRef<Path> + Send + Sync>> {
        if let (Place::Disk(path), 0) = (&self.place, self.gzip_layers) {
            return Ok(Arc::new(path.clone()));
        }
        let mut copy = tempfile::NamedTempFile::new()?;
        self.stream(|bytes| Ok(io::copy(bytes, &mut copy)?))?;
        Ok(Arc::new(copy.into_temp_path()))
    }

    fn unpack<T>(&self, bytes: &mut dyn Read, read: impl FnOnce(&mut dyn Read) -> Outcome<T>) -> Outcome<T> {
        let mut bytes: Box<dyn Read> = Box::new(Watched::new(bytes, |position| {
            self.count_up_to(position);
            Ok(())
        }));
        for _ in 0..self.gzip_layers {
            let limit = self.most_unpacked_bytes();
            bytes = Box::new(Watched::new(MultiGzDecoder::new(bytes), move |position| {
                if position > limit { Err(unpacks_too_far()) } else { Ok(()) }
            }));
        }
        read(&mut bytes)
    }

    /// The first bytes, or as many as come before any damage.
    pub fn head(&self, length_bytes: u64) -> Outcome<Vec<u8>> {
        self.stream(|bytes| {
            let mut head = Vec::new();
            match bytes.take(length_bytes).read_to_end(&mut head) {
                Err(error) if head.is_empty() => Err(error.into()),
                _ => Ok(head),
            }
        })
    }

    pub fn bytes(&self, limit_bytes: u64) -> Outcome<Vec<u8>> {
        if self.size_bytes > limit_bytes {
            return Err(too_large(limit_bytes));
        }
        self.stream(|bytes| read_within(bytes, limit_bytes))
    }

    pub fn text(&self) -> Outcome<String> {
        Ok(self.decoder.text(&self.bytes(limits::DOCUMENT_BYTES)?).into_owned())
    }
}

/// Splits a path, or an [`Origin::file`], after its last separator.
pub fn folder_and_name(path: &str) -> (&str, &str) {
    let in_archive = path.to_ascii_lowercase().rfind(".zip!").map(|at| at + ".zip".len());
    path.split_at(path.rfind(['/', '\\']).max(in_archive).map_or(0, |at| at + 1))
}

/// A file's name without its extension.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Tells `watch` the position after each read.
struct Watched<R, F> {
    bytes: R,
    position: u64,
    watch: F,
}

impl<R: Read, F: Fn(u64) -> io::Result<()>> Watched<R, F> {
    fn new(bytes: R, watch: F) -> Self {
        Self { bytes, position: 0, watch }
    }
}

impl<R: Read, F: Fn(u64) -> io::Result<()>> Read for Watched<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        self.position += length as u64;
        (self.watch)(self.position)?;
        Ok(length)
    }
}
