//! The two ways in which reading a file ends early.

use std::fmt::Display;
use std::io::{self, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::limits::{self, MEGABYTE};
use crate::domain::{Error, Progress, Result};

const PARSER_STACK_BYTES: usize = 64 << 20;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug, Clone)]
pub enum Failure {
    /// Costs this file only; holds the sentence for the report.
    File(String),
    /// Ends the whole import.
    Import(Error),
}

impl Failure {
    pub fn file(sentence: impl Into<String>) -> Self {
        Self::File(sentence.into())
    }

    pub fn locked() -> Self {
        Self::file("The file is locked with a password; save a copy without one and import that.")
    }

    pub fn damaged(cause: impl Display) -> Self {
        let cause: String = cause.to_string().chars().take(200).collect();
        Self::File(format!("The file is damaged or cut short ({cause}); import a fresh copy."))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Import(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::FileTooLarge => Self::File(error.to_string()),
            _ if error.raw_os_error().is_some() => {
                Self::File(format!("The file could not be read ({error}); check its permissions and its disk."))
            }
            _ => Self::damaged(error),
        }
    }
}

pub fn read_within(bytes: impl Read, limit_bytes: u64) -> Outcome<Vec<u8>> {
    let mut all = Vec::new();
    bytes.take(limit_bytes + 1).read_to_end(&mut all)?;
    if all.len() as u64 > limit_bytes { Err(too_large(limit_bytes)) } else { Ok(all) }
}

pub fn too_large(limit_bytes: u64) -> Failure {
    Failure::file(format!(
        "The file is over the limit of {} MB for its format; split it, or save it as CSV or JSON Lines.",
        limit_bytes / MEGABYTE
    ))
}

pub fn unpacks_too_far() -> io::Error {
    let ratio = limits::PACKING_RATIO;
    let sentence =
        format!("The file unpacks to over {ratio} times its size; if it is sound, unpack it and import the result.");
    io::Error::new(io::ErrorKind::FileTooLarge, sentence)
}

/// For one row or article among many.
pub fn too_long() -> String {
    format!("It is over the limit of {} MB for one article; split it.", limits::RECORD_BYTES / MEGABYTE)
}

pub fn too_wide() -> String {
    format!("It has over {} columns, which is the limit; remove some.", limits::COLUMNS)
}

pub fn too_slow(limit: Duration) -> Failure {
    Failure::File(format!("Reading it took over {} minutes; split it, or save it again.", limit.as_secs() / 60))
}

/// For a look ahead: damage to the file is met again, and reported, when the file is read in its turn.
pub fn unless_cancelled(outcome: Outcome) -> Result<()> {
    match outcome {
        Err(Failure::Import(error)) => Err(error),
        _ => Ok(()),
    }
}

/// Runs a library's parser, which cannot be interrupted, on a thread with a deep stack. The thread is left behind
/// if the import is cancelled or the time is up.
pub fn isolated<T: Send + 'static>(
    progress: &Progress,
    parse: impl FnOnce() -> Outcome<T> + Send + 'static,
) -> Outcome<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new()
        .stack_size(PARSER_STACK_BYTES)
        .spawn(move || drop(sender.send(catching_panics(parse))))?;
    let start = Instant::now();
    while start.elapsed() < limits::PARSE_TIME {
        if let Ok(outcome) = receiver.recv_timeout(Duration::from_millis(50)) {
            return outcome;
        }
        progress.check()?;
    }
    Err(too_slow(limits::PARSE_TIME))
}

/// Runs a parser so that its panic costs only the file.
pub fn catching_panics<T>(parse: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(parse)).unwrap_or_else(|_| Err(Failure::damaged("its reader gave up")))
}
