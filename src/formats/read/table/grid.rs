//! A grid of cells as a table: its headings, and the rows below them.

use std::collections::HashSet;

use super::headings;
use super::row::{ENOUGH, Flow, MORE, Row, Table};
use crate::formats::read::input::failure::Outcome;
use crate::formats::read::options::ReadOptions;

const ROWS_SEARCHED: usize = 30;

/// Rows of cells with no notion of headings. Empty rows are left out.
pub trait Grid {
    fn rows(&self, visit: &mut dyn FnMut(Row<Vec<String>>) -> Flow) -> Outcome;

    /// The name of a workbook's sheet.
    fn sheet(&self) -> Option<&str> {
        None
    }

    fn remark(&self) -> Option<String> {
        None
    }
}

pub struct Headed<G> {
    grid: G,
    headings: Vec<String>,
    /// 0 where the grid has no headings.
    heading_line: u64,
    rows_above: usize,
    has_known_headings: bool,
    /// The first row could be headings or an article.
    is_unsure: bool,
    is_aside: bool,
}

impl<G: Grid> Headed<G> {
    pub fn new(grid: G, options: &ReadOptions) -> Outcome<Self> {
        let (mut lines, mut top) = (Vec::new(), Vec::<Vec<String>>::new());
        let scanned = grid.rows(&mut |row| {
            let shorten = |cell: String| cell.chars().take(300).collect();
            if let Ok(cells) = row.cells {
                lines.push(row.line);
                top.push(cells.into_iter().map(shorten).collect());
            }
            if top.len() < ROWS_SEARCHED { MORE } else { ENOUGH }
        });
        // Damage further down is met again, and reported, after the rows before it have been read.
        if top.is_empty() {
            scanned?;
        }
        let found = headings::find(&top, options);
        let is_unsure = found.is_some_and(|index| headings::is_unsure(&top, index, options));
        let (heading_line, mut cells, rows_above) = match found.filter(|_| !(is_unsure && options.has_no_headings)) {
            Some(index) => (lines[index], top[index].clone(), index),
            None => (0, vec![String::new(); top.iter().map(Vec::len).max().unwrap_or(0)], 0),
        };
        let has_known_headings = headings::known(&cells, options) > 0;
        // A separator at the end of the headings' line makes no column.
        let unnamed = cells.iter().rev().take_while(|cell| cell.trim().is_empty()).count();
        let is_used =
            |column: usize| top.iter().any(|cells| cells.get(column).is_some_and(|cell| !cell.trim().is_empty()));
        if grid.sheet().is_none() && !(cells.len() - unnamed..cells.len()).any(is_used) {
            cells.truncate(cells.len() - unnamed);
        }
        Ok(Self {
            grid,
            headings: distinct(cells),
            heading_line,
            rows_above,
            has_known_headings,
            is_unsure,
            is_aside: false,
        })
    }
}

/// Where some sheet has known headings, those without any are not guessed at.
pub fn mark_asides<G>(sheets: &mut [Headed<G>]) {
    if sheets.iter().any(|sheet| sheet.has_known_headings) {
        sheets.iter_mut().for_each(|sheet| sheet.is_aside = !sheet.has_known_headings);
    }
}

/// Gives every column a heading of its own.
fn distinct(cells: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    let name = |(index, cell): (usize, String)| match cell.trim() {
        "" => format!("Column {}", index + 1),
        heading if seen.insert(heading.to_owned()) => heading.to_owned(),
        heading => format!("{heading} {}", index + 1),
    };
    cells.into_iter().enumerate().map(name).collect()
}

impl<G: Grid> Table for Headed<G> {
    fn rows(&self, visit: &mut dyn FnMut(&[String], Row) -> Flow) -> Outcome {
        let width = self.headings.len();
        self.grid.rows(&mut |Row { line, cells, remark }| {
            if line <= self.heading_line {
                return MORE;
            }
            let cells = cells.and_then(|cells| {
                let count = cells.len();
                if cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
                    Err(format!(
                        "The row has {count} cells for {width} headings; put quotes around any cell that holds the separator."
                    ))
                } else if count > 1 && cells.iter().zip(&self.headings).all(|(cell, heading)| cell.trim() == heading) {
                    Err("The row repeats the headings.".into())
                } else {
                    Ok(cells.into_iter().take(width).enumerate().collect())
                }
            });
            visit(&self.headings, Row { line, cells, remark })
        })
    }

    fn sheet(&self) -> Option<&str> {
        self.grid.sheet()
    }

    fn fills_every_row(&self) -> bool {
        true
    }

    fn is_aside(&self) -> bool {
        self.is_aside
    }

    fn has_unsure_headings(&self) -> bool {
        self.is_unsure
    }

    fn remarks(&self) -> Vec<String> {
        let line = self.heading_line;
        let above = (self.rows_above > 0)
            .then(|| format!("The headings were taken from row {line}; the rows above it were passed over."));
        let unsure = (self.is_unsure && line > 0).then(|| {
            format!("Row {line} was taken for headings, though few or none are known; if it is an article, say so in the preview or with --no-headings.")
        });
        above.into_iter().chain(unsure).chain(self.grid.remark()).collect()
    }
}
