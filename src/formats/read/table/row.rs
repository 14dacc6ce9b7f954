//! What every format of table yields.

use std::ops::ControlFlow;

use crate::formats::read::columns::cells::Cells;
use crate::formats::read::input::failure::Outcome;

pub struct Row<C = Cells> {
    pub line: u64,
    /// Or the reason why the row cannot be read.
    pub cells: Result<C, String>,
    /// What to tell about how it was read.
    pub remark: Option<String>,
}

impl<C> Row<C> {
    pub fn new(line: u64, cells: Result<C, String>) -> Self {
        Self { line, cells, remark: None }
    }
}

pub type Flow = Outcome<ControlFlow<()>>;
pub const MORE: Flow = Ok(ControlFlow::Continue(()));
pub const ENOUGH: Flow = Ok(ControlFlow::Break(()));

pub trait Table {
    /// Passes each row with the headings met so far, which only ever grow. Can be run again.
    fn rows(&self, visit: &mut dyn FnMut(&[String], Row) -> Flow) -> Outcome;

    /// The sheet's name, in a workbook.
    fn sheet(&self) -> Option<&str> {
        None
    }

    /// Whether a row with fewer cells than headings is suspect. Otherwise each row names its own columns.
    fn fills_every_row(&self) -> bool {
        false
    }

    /// Whether it is a sheet of notes or lists beside the workbook's real table.
    fn is_aside(&self) -> bool {
        false
    }

    /// Whether its first row could be headings as well as an article.
    fn has_unsure_headings(&self) -> bool {
        false
    }

    /// What to tell about the layout, such as the rows passed over above the headings.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }
}
