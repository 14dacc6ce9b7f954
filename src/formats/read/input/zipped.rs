//! Zip archives, which office documents are too. Members are read where they lie; no name in an archive is ever
//! used as a path on disk.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use zip::ZipArchive;
use zip::result::ZipError;

use super::decode::Decoder;
use super::failure::{Failure, Outcome, read_within, too_large, unpacks_too_far};
use super::limits;

#[derive(Clone)]
pub struct Archive(ZipArchive<Reopened>);

pub struct Entry {
    pub index: usize,
    pub name: String,
    /// Where it had to be guessed.
    pub name_encoding: Option<&'static str>,
    pub size_bytes: u64,
    pub packed_bytes: u64,
}

/// What an archive, with all archives inside it, may still unpack to.
pub struct Budget {
    bytes: u64,
    members: usize,
}

impl Budget {
    pub fn for_archive_of(size_bytes: u64) -> Self {
        Self { bytes: limits::unpacked_bytes(size_bytes), members: limits::ARCHIVE_MEMBERS }
    }
}

impl From<ZipError> for Failure {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            ZipError::InvalidArchive(_) | ZipError::FileNotFound => Self::damaged(error),
            _ => Self::File(format!("It cannot be unpacked here ({error}); unpack it and import the result.")),
        }
    }
}

impl Archive {
    pub fn open(path: Arc<dyn AsRef<Path> + Send + Sync>) -> Outcome<Self> {
        // The clone holds no open file.
        Ok(Self(ZipArchive::new(Reopened { path, file: None })?.clone()))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    /// The files inside, by name.
    pub fn entries(&self, decoder: &Decoder, budget: &mut Budget) -> Outcome<Vec<Entry>> {
        let limit = limits::ARCHIVE_MEMBERS;
        budget.members = budget.members.checked_sub(self.0.len()).ok_or_else(|| {
            Failure::File(format!("The archive holds over {limit} files; unpack it and import the result."))
        })?;
        let (mut entries, mut legacy) = (Vec::new(), Vec::new());
        for index in 0..self.0.len() {
            let entry = self.0.by_index_data(index)?;
            budget.bytes = budget.bytes.checked_sub(entry.size()).ok_or_else(unpacks_too_far)?;
            if !entry.is_dir() {
                let (name, size_bytes, packed_bytes) =
                    (entry.name()?.into_owned(), entry.size(), entry.compressed_size());
                legacy
                    .extend((name.as_bytes() != entry.name_raw()).then(|| (entries.len(), entry.name_raw().to_vec())));
                entries.push(Entry { index, name, name_encoding: None, size_bytes, packed_bytes });
            }
        }
        // Zip's own code page is that of Western Windows. It turns the names of other systems into signs and lines.
        let is_latin =
            |entry: &Entry| entry.name.chars().all(|it| it.is_ascii() || ('À'..='ÿ').contains(&it) || it == '£');
        if !legacy.iter().all(|(place, _)| is_latin(&entries[*place])) {
            let encoding = decoder.encoding(&legacy.iter().map(|(_, name)| &name[..]).collect::<Vec<_>>().join(&b'\n'));
            for (place, name) in legacy {
                entries[place].name = encoding.decode(&name).0.into();
                entries[place].name_encoding = decoder.chosen.is_none().then(|| encoding.name());
            }
        }
        entries.iter_mut().for_each(|entry| entry.name = entry.name.replace('\\', "/"));
        entries.sort_by(|one, other| one.name.cmp(&other.name));
        if entries.is_empty() { Err(Failure::file("The archive is empty.")) } else { Ok(entries) }
    }

    pub fn stream<T>(&self, index: usize, read: impl FnOnce(&mut dyn Read) -> Outcome<T>) -> Outcome<T> {
        let mut archive = self.0.clone();
        let member = archive.by_index(index)?;
        // The stated size is what was charged to the budget. One byte more lets the checksum be reached.
        let limit = member.size().saturating_add(1);
        read(&mut member.take(limit))
    }

    pub fn bytes(&self, name: &str, limit_bytes: u64) -> Outcome<Vec<u8>> {
        let index = self.0.index_for_name(name).ok_or(ZipError::FileNotFound)?;
        self.stream(index, |bytes| read_within(bytes, limit_bytes))
    }

    /// For handing the archive to a library: unpacks everything once, to see that it stays within a limit.
    pub fn check_size(&self, limit_bytes: u64) -> Outcome {
        if self.0.decompressed_size().is_some_and(|size| size > limit_bytes.into()) {
            return Err(too_large(limit_bytes));
        }
        let (mut archive, mut left) = (self.0.clone(), limit_bytes);
        for index in 0..archive.len() {
            let size = io::copy(&mut archive.by_index(index)?.take(left + 1), &mut io::sink())?;
            left = left.checked_sub(size).ok_or_else(|| too_large(limit_bytes))?;
        }
        Ok(())
    }
}

/// A file that each clone opens for itself when first read, so that a thousand listed archives hold no handles.
struct Reopened {
    path: Arc<dyn AsRef<Path> + Send + Sync>,
    file: Option<BufReader<File>>,
}

impl Reopened {
    fn file(&mut self) -> io::Result<&mut BufReader<File>> {
        let file = self.file.take().map_or_else(|| File::open(&*self.path).map(BufReader::new), Ok)?;
        Ok(self.file.insert(file))
    }
}

impl Clone for Reopened {
    fn clone(&self) -> Self {
        Self { path: self.path.clone(), file: None }
    }
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file()?.read(buffer)
    }
}

impl Seek for Reopened {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file()?.seek(position)
    }
}
