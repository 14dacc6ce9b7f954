//! CSV and its kin, row by row.

use std::collections::VecDeque;

use super::dialect::{Dialect, Fed, Likeness, Partial, dialect_of};
use super::grid::Grid;
use super::row::{Flow, Row};
use crate::formats::formula_escape::unescape;
use crate::formats::read::input::decode::HEAD_BYTES;
use crate::formats::read::input::failure::{Failure, Outcome, too_long, too_wide};
use crate::formats::read::input::limits;
use crate::formats::read::input::lines::{Lines, TooLong};
use crate::formats::read::input::source::Source;

pub struct Delimited<'a> {
    source: &'a Source,
    dialect: Dialect,
}

impl<'a> Delimited<'a> {
    pub fn new(source: &'a Source) -> Outcome<Self> {
        Ok(Self { source, dialect: dialect_of(&source.decoder.glance(&source.head(HEAD_BYTES)?).0) })
    }

    /// The row that begins at `line`, and the number of lines that it takes. After a stray quote, the lines that it
    /// would have swallowed stay in `waiting`.
    fn next_row(
        &self,
        line: u64,
        lines: &mut Lines,
        waiting: &mut Waiting,
    ) -> Outcome<Option<(Row<Vec<String>>, u64)>> {
        let (mut row, mut taken, mut taken_bytes) = (Partial::default(), 0, 0);
        let fed = loop {
            if taken == waiting.len() {
                waiting.extend(lines.next()?.map(|line| line.map(String::from)));
            }
            let fed = match waiting.get(taken) {
                None if taken == 0 => return Ok(None),
                None => break Some(Fed::Broken),
                Some(Ok(text)) if taken == 0 || taken_bytes + text.len() as u64 <= limits::RECORD_BYTES => {
                    taken_bytes += (text.len() + size_of::<String>()) as u64;
                    self.dialect.feed(&mut row, text)
                }
                Some(_) => break None,
            };
            taken += 1;
            if !matches!(fed, Fed::Open) {
                break Some(fed);
            }
        };
        let likeness = match taken {
            0 | 1 => Likeness::None,
            _ => self.dialect.likeness_to_rows(waiting.iter().take(taken).flatten()),
        };
        match fed {
            Some(Fed::Complete) if likeness != Likeness::Plain => {
                waiting.drain(..taken);
                let last = line + taken as u64 - 1;
                let remark = (likeness == Likeness::Possible).then(|| {
                    format!(
                        "A quoted cell runs on to line {last}; if those lines are rows of their own, remove its quotes."
                    )
                });
                Ok(Some((Row { line, cells: Ok(row.cells), remark }, taken as u64)))
            }
            None if likeness == Likeness::None => {
                waiting.drain(..taken);
                let count = taken as u64 + pass_over_the_rest(taken > 0, lines, waiting)?;
                let extent = if count > 1 { format!(" It runs to line {}.", line + count - 1) } else { String::new() };
                Ok(Some((Row::new(line, Err(too_long() + &extent)), count)))
            }
            _ => {
                let cells =
                    waiting.pop_front().and_then(Result::ok).and_then(|it| self.dialect.row_with_stray_quote(&it));
                let remark =
                    Some("A quote opens in this row and does not close in it, so it was taken for text.".into());
                let reason = "A quote opens in this row and does not close; close it, or remove it.";
                Ok(Some((Row { line, cells: cells.ok_or_else(|| reason.into()), remark }, 1)))
            }
        }
    }
}

/// Lines that have been read ahead.
type Waiting = VecDeque<Result<String, TooLong>>;

/// Drops what is left of a row that is over the limit, and counts those lines.
fn pass_over_the_rest(mut is_quoted: bool, lines: &mut Lines, waiting: &mut Waiting) -> Outcome<u64> {
    let mut count = 0;
    while is_quoted || count == 0 {
        if waiting.is_empty() {
            waiting.extend(lines.next()?.map(|line| line.map(String::from)));
        }
        is_quoted ^= match waiting.pop_front() {
            Some(Ok(text)) => text.matches('"').count() % 2 == 1,
            Some(Err(too_long)) => too_long.has_odd_quotes,
            None => break,
        };
        count += 1;
    }
    Ok(count)
}

impl Grid for Delimited<'_> {
    fn rows(&self, visit: &mut dyn FnMut(Row<Vec<String>>) -> Flow) -> Outcome {
        Lines::of(self.source, |lines| {
            let (mut waiting, mut next_line, mut has_rows) = (Waiting::new(), 1, false);
            while let Some((mut row, line_count)) = self.next_row(next_line, lines, &mut waiting)? {
                next_line += line_count;
                match &mut row.cells {
                    Ok(cells) if cells.len() > limits::COLUMNS && !has_rows => return Err(Failure::File(too_wide())),
                    Ok(cells) if cells.len() > limits::COLUMNS => row.cells = Err(too_wide()),
                    Ok(cells) if cells.iter().all(|cell| cell.trim().is_empty()) => continue,
                    Ok(cells) => {
                        has_rows |= cells.len() > 1;
                        for cell in cells {
                            cell.drain(..cell.len() - unescape(cell).len());
                        }
                    }
                    Err(_) => {}
                }
                if visit(row)?.is_break() {
                    break;
                }
            }
            Ok(())
        })
    }
}
