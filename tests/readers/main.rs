//! The readers, driven through `formats::read` on files as people save them.

mod accounting;
mod cases;
mod collections;
mod cycles;
mod damage;
mod documents;
mod exports;
mod folders;
mod layouts;
mod pages;
mod pdfs;
mod shared_files;
mod tables;
mod texts;

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use dateline::domain::{Origin, Progress, Record, Result};
use dateline::formats::read::{Item, ReadOptions, read};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

#[derive(Debug, Default)]
struct Import {
    records: Vec<Record>,
    skipped: Vec<(Origin, String)>,
    notices: Vec<(Origin, String)>,
}

impl Import {
    fn of(path: &Path, options: &ReadOptions) -> Result<Self> {
        let mut import = Self::default();
        read(&[path.into()], options, &Progress::default(), &mut |item| {
            match item {
                Item::Record(record) => import.records.push(record),
                Item::Skipped { origin, reason } => import.skipped.push((origin, reason)),
                Item::Notice { origin, message } => import.notices.push((origin, message)),
            }
            Ok(())
        })?;
        Ok(import)
    }

    /// Each record as `title|text|date`.
    fn articles(&self) -> Vec<String> {
        self.records.iter().map(|record| format!("{}|{}|{}", record.title, record.text, edtf(record))).collect()
    }

    fn dates(&self) -> Vec<String> {
        self.records.iter().map(edtf).collect()
    }

    fn skipped_lines(&self) -> Vec<u64> {
        self.skipped.iter().filter_map(|(origin, _)| origin.line).collect()
    }

    fn says(&self, words: &str) -> bool {
        self.skipped.iter().chain(&self.notices).any(|(_, sentence)| sentence.contains(words))
    }
}

fn edtf(record: &Record) -> String {
    record.date.map(|date| date.edtf()).unwrap_or_default()
}

fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}

fn import_all(files: &[(&str, impl AsRef<[u8]>)]) -> Import {
    Import::of(folder(files).path(), &ReadOptions::default()).unwrap()
}

fn import(name: &str, content: impl AsRef<[u8]>) -> Import {
    import_all(&[(name, content)])
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/formats").join(name)
}

fn fixture_bytes(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).unwrap()
}

fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn gzip(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packed.write_all(content.as_ref()).unwrap();
    packed.finish().unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
