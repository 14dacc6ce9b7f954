//! Where a reader puts what it finds.

use std::panic::resume_unwind;

use super::article::Article;
use super::input::failure::{Failure, Outcome, catching_panics};
use super::input::source::Source;
use crate::domain::{Origin, Record, Result};

#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    Record(Record),
    /// A file or row that gave no article.
    Skipped {
        origin: Origin,
        reason: String,
    },
    /// Something to tell about what was imported, such as an unreadable date.
    Notice {
        origin: Origin,
        message: String,
    },
}

pub struct Output<'a> {
    source: &'a Source,
    /// Where the lines that are reported on stand: the file, or one of its sheets.
    pub file: String,
    sink: &'a mut dyn FnMut(Item) -> Result<()>,
    /// Tells a panic of the sink from one of a parser.
    in_sink: bool,
    items: u64,
    last_record_line: Option<u64>,
}

impl<'a> Output<'a> {
    pub fn new(source: &'a Source, sink: &'a mut dyn FnMut(Item) -> Result<()>) -> Self {
        Self { source, file: source.file.clone(), sink, in_sink: false, items: 0, last_record_line: None }
    }

    /// Runs a reader, and sees to it that the file appears in the report however that ends.
    pub fn guarded(&mut self, read: impl FnOnce(&mut Self) -> Outcome) -> Result<()> {
        let outcome = catching_panics(|| read(self));
        if self.in_sink {
            resume_unwind(Box::new("the receiver of the records panicked"));
        }
        let name_remark = self.source.name_encoding.map(|encoding| {
            format!(
                "Its name in the archive is not Unicode, and was guessed to be {encoding}; --encoding changes that."
            )
        });
        for message in self.source.decoder.remark().cloned().into_iter().chain(name_remark).filter(|_| self.items > 0) {
            (self.sink)(Item::Notice { origin: self.source.origin(None), message })?;
        }
        let reason = match (outcome, self.last_record_line) {
            (Err(Failure::Import(error)), _) => return Err(error),
            (Err(Failure::File(reason)), Some(line)) => format!("Nothing after line {line} was read. {reason}"),
            (Err(Failure::File(reason)), None) => reason,
            (Ok(()), _) if self.items == 0 => "The file holds no articles.".into(),
            (Ok(()), _) => return Ok(()),
        };
        (self.sink)(Item::Skipped { origin: self.source.origin(None), reason })
    }

    pub fn record(&mut self, record: Record) -> Outcome {
        self.last_record_line = record.origin.line.filter(|_| record.origin.file == self.source.file);
        self.send(Item::Record(record))
    }

    /// The article at a place, counted from 1, in a file of several. Without an identifier it is known by that place.
    pub fn article(&mut self, place: u64, article: Article) -> Outcome {
        if article.is_empty() {
            return self.skip(Some(place), "The article has neither a title nor a text.");
        }
        let Article { mut record, notices } = article;
        record.id.get_or_insert_with(|| format!("{}#{place}", self.source.name));
        if record.origin.file.is_empty() {
            record.origin = self.source.origin(Some(place));
        }
        self.record(record)?;
        notices.into_iter().try_for_each(|notice| self.notice(Some(place), notice))
    }

    pub fn articles(&mut self, articles: Vec<Article>) -> Outcome {
        articles.into_iter().zip(1..).try_for_each(|(article, place)| self.article(place, article))
    }

    pub fn skip(&mut self, line: Option<u64>, reason: impl Into<String>) -> Outcome {
        self.send(Item::Skipped { origin: Origin { file: self.file.clone(), line }, reason: reason.into() })
    }

    pub fn notice(&mut self, line: Option<u64>, message: impl Into<String>) -> Outcome {
        self.send(Item::Notice { origin: Origin { file: self.file.clone(), line }, message: message.into() })
    }

    fn send(&mut self, item: Item) -> Outcome {
        self.source.progress.check()?;
        self.items += 1;
        self.in_sink = true;
        let sent = (self.sink)(item);
        self.in_sink = false;
        Ok(sent?)
    }
}
