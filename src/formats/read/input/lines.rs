//! A file of any size, line by line. A line ends with LF, CRLF or CR, and keeps its ending.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::decode::{self, HEAD_BYTES, SAMPLE_BYTES};
use super::failure::Outcome;
use super::limits;
use super::source::Source;

pub struct Lines<'a> {
    source: &'a Source,
    bytes: BufReader<&'a mut dyn Read>,
    line: Vec<u8>,
    /// Found at the first line that is not UTF-8, so that a clean file is read once.
    encoding: Option<&'static Encoding>,
    /// Of the line last given, counted from 1.
    pub number: u64,
}

/// A line over the limit, which has been passed over.
#[derive(Debug, Clone, Copy)]
pub struct TooLong {
    /// Whether it opens or closes a quoted cell.
    pub has_odd_quotes: bool,
}

impl Lines<'_> {
    pub fn of<T>(source: &Source, read: impl FnOnce(&mut Lines) -> Outcome<T>) -> Outcome<T> {
        // Where the bytes of a line break may be part of another character, all is decoded before it is split.
        let wide = Some(source.decoder.encoding(&source.head(HEAD_BYTES)?)).filter(|it| !it.is_ascii_compatible());
        wide.inspect(|encoding| source.decoder.note(encoding, false));
        source.stream(|bytes| {
            let mut bytes =
                DecodeReaderBytesBuilder::new().encoding(wide).utf8_passthru(true).strip_bom(true).build(bytes);
            let bytes = BufReader::with_capacity(128 * 1024, &mut bytes as &mut dyn Read);
            read(&mut Lines { source, bytes, line: Vec::new(), encoding: None, number: 0 })
        })
    }

    pub fn next(&mut self) -> Outcome<Option<Result<Cow<'_, str>, TooLong>>> {
        if let Some(too_long) = self.advance()? {
            return Ok(Some(Err(too_long)));
        }
        if let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(&self.line) {
            return Ok((!text.is_empty()).then_some(Ok(text)));
        }
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => {
                let sample = Lines::of(self.source, |lines| Ok(lines.sample()))?;
                *self.encoding.insert(self.source.decoder.encoding(&sample))
            }
        };
        Ok(Some(Ok(self.source.decoder.decode(&self.line, encoding))))
    }

    /// The first lines that say something about the encoding.
    fn sample(&mut self) -> Vec<u8> {
        let mut sample = Vec::new();
        while sample.len() < SAMPLE_BYTES && self.advance().is_ok_and(|long| long.is_some() || !self.line.is_empty()) {
            if decode::is_telling(&self.line) {
                sample.extend(&self.line);
            }
        }
        sample
    }

    /// Leaves the next line in `line`, which is empty at the end of the file and for a line that is too long.
    fn advance(&mut self) -> Outcome<Option<TooLong>> {
        self.line.clear();
        self.number += 1;
        let mut too_long: Option<TooLong> = None;
        let ends_with_return = loop {
            self.source.progress.check()?;
            let buffer = self.bytes.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.map_or(buffer.len(), |end| end + 1);
            self.line.extend_from_slice(&buffer[..length]);
            self.bytes.consume(length);
            let ends_with_return = self.line.ends_with(b"\r");
            if too_long.is_some() || self.line.len() as u64 > limits::RECORD_BYTES {
                let is_odd = memchr::memchr_iter(b'"', &self.line).count() % 2 == 1;
                too_long.get_or_insert(TooLong { has_odd_quotes: false }).has_odd_quotes ^= is_odd;
                self.line.clear();
            }
            if end.is_some() || length == 0 {
                break ends_with_return;
            }
        };
        if ends_with_return && self.bytes.fill_buf()?.starts_with(b"\n") {
            self.line.extend(too_long.is_none().then_some(b'\n'));
            self.bytes.consume(1);
        }
        Ok(too_long)
    }
}
