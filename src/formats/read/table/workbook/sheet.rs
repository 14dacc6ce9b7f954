//! The cells of a worksheet as text, whichever format they came from.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use calamine::{Data, Dimensions, Range, Reader, SheetType};

use super::shown::Shown;
use crate::domain::Day;
use crate::formats::read::article::read_date;
use crate::formats::read::input::failure::{Failure, Outcome, too_large, too_wide};
use crate::formats::read::input::limits;
use crate::formats::read::table::grid::Grid;
use crate::formats::read::table::row::{Flow, Row};

/// 30 December 1899, from which spreadsheets count their days.
const DAY_ZERO: Day = Day(-25_569);
/// A year typed into a date cell is taken for the number of a day, and these numbers are days of 1904 and 1905.
const YEARS: RangeInclusive<i32> = 1500..=2100;
/// Dates in these years beside it make such a day likely to be meant.
const YEARS_AROUND_THOSE_DAYS: RangeInclusive<i32> = 1899..=1910;

/// Row and column, counted from 0.
pub type Position = (u32, u32);

/// Holds only the filled cells, so that a stray one far from the table costs nothing.
#[derive(Default)]
pub struct Sheet {
    name: String,
    cells: BTreeMap<Position, String>,
    /// By column, the rows of the date cells whose numbers could be years, with those numbers.
    possible_years: BTreeMap<u32, BTreeMap<u32, i32>>,
    has_only_possible_years: bool,
    size_bytes: u64,
}

/// The sheets that are not empty, within the limit for all together.
#[derive(Default)]
pub struct Sheets {
    pub all: Vec<Sheet>,
    size_bytes: u64,
}

impl Sheets {
    pub fn add(&mut self, mut sheet: Sheet, merged: &[Dimensions]) -> Outcome {
        sheet.mark_years();
        sheet.fill_down(merged)?;
        self.size_bytes += sheet.size_bytes;
        self.all.extend((!sheet.cells.is_empty()).then_some(sheet));
        check_size(self.size_bytes)
    }
}

fn check_size(size_bytes: u64) -> Outcome {
    if size_bytes > limits::WORKBOOK_BYTES { Err(too_large(limits::WORKBOOK_BYTES)) } else { Ok(()) }
}

/// Each with its place among all the sheets, of which some may be charts.
pub fn worksheets<R: std::io::Read + std::io::Seek>(workbook: &impl Reader<R>) -> Vec<(usize, String)> {
    let sheets = workbook.sheets_metadata().iter().enumerate();
    sheets.filter(|(_, sheet)| sheet.typ == SheetType::WorkSheet).map(|(place, it)| (place, it.name.clone())).collect()
}

impl Sheet {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn of_range(name: &str, range: &Range<Data>, shown: impl Fn(Position) -> Shown) -> Outcome<Self> {
        let ((top, left), mut sheet) = (range.start().unwrap_or_default(), Self::new(name));
        for (row, column, value) in range.used_cells() {
            let position = (top + row as u32, left + column as u32);
            sheet.add(position, value, shown(position))?;
        }
        Ok(sheet)
    }

    pub fn add(&mut self, (row, column): Position, value: &Data, shown: Shown) -> Outcome {
        let whole = match value {
            Data::DateTime(moment) if moment.is_datetime() && moment.as_f64() >= 1.0 => match moment.to_ymd_hms_milli()
            {
                (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
                (year, month, day, hour, minute, second, _) => {
                    format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
                }
            },
            other => other.to_string(),
        };
        let is_date_cell = matches!(value, Data::DateTime(_) | Data::DateTimeIso(_));
        let day = whole.get(..10).filter(|_| is_date_cell).and_then(|day| read_date(day, None).ok()??.exact_day());
        let Some(day) = day else { return self.put((row, column), whole) };
        let number = if let Data::DateTime(moment) = value { moment.as_f64() as i32 } else { day - DAY_ZERO };
        if number == 0 {
            return self.put((row, column), format!("0 (shown as {whole})"));
        }
        if YEARS.contains(&number) && whole.len() == 10 {
            self.possible_years.entry(column).or_default().insert(row, number);
        }
        self.put((row, column), shown.wording(day, whole))
    }

    fn put(&mut self, position: Position, text: String) -> Outcome {
        if text.trim().is_empty() {
            return Ok(());
        }
        if position.1 as usize >= limits::COLUMNS {
            return Err(Failure::File(too_wide()));
        }
        self.size_bytes += (text.len() + size_of::<(Position, String)>()) as u64;
        self.cells.insert(position, text);
        check_size(self.size_bytes)
    }

    /// A day of 1905 among dates that are all far from it is a year. It is worded so that it is noted and not read.
    fn mark_years(&mut self) {
        let mut is_meant_as_days: BTreeMap<u32, bool> = BTreeMap::new();
        for ((row, column), text) in &self.cells {
            if self.possible_years.get(column).is_some_and(|rows| !rows.contains_key(row))
                && let Some((first, last)) = read_date(text, None).ok().flatten().and_then(|date| date.closed())
            {
                let is_near = [first, last].iter().any(|day| YEARS_AROUND_THOSE_DAYS.contains(&day.year()));
                *is_meant_as_days.entry(*column).or_default() |= is_near;
            }
        }
        for (column, rows) in &self.possible_years {
            self.has_only_possible_years |= !is_meant_as_days.contains_key(column);
            for (row, year) in rows.iter().filter(|_| is_meant_as_days.get(column) == Some(&false)) {
                self.cells.entry((*row, *column)).and_modify(|text| *text = format!("{year} (shown as {text})"));
            }
        }
    }

    /// A cell that is merged over several rows holds for each of them.
    fn fill_down(&mut self, merged: &[Dimensions]) -> Outcome {
        let rows: BTreeSet<u32> = self.cells.keys().map(|&(row, _)| row).collect();
        for &Dimensions { start, end } in merged.iter().filter(|area| area.end.0 > area.start.0) {
            let Some(text) = self.cells.get(&start).cloned() else { continue };
            rows.range(start.0 + 1..=end.0).try_for_each(|&row| self.put((row, start.1), text.clone()))?;
        }
        Ok(())
    }
}

impl Grid for Sheet {
    fn rows(&self, visit: &mut dyn FnMut(Row<Vec<String>>) -> Flow) -> Outcome {
        let columns: Vec<u32> = self.cells.keys().map(|&(_, it)| it).collect::<BTreeSet<_>>().into_iter().collect();
        let mut filled = self.cells.iter().peekable();
        while let Some(&(&(row, _), _)) = filled.peek() {
            let mut cells = vec![String::new(); columns.len()];
            while let Some(((_, column), text)) = filled.next_if(|((other, _), _)| *other == row) {
                cells[columns.partition_point(|other| other < column)].clone_from(text);
            }
            if visit(Row::new(u64::from(row) + 1, Ok(cells)))?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn sheet(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn remark(&self) -> Option<String> {
        let remark = "All the dates of a column are in 1904 or 1905, as years become when typed into date cells; check that they are meant.";
        self.has_only_possible_years.then(|| remark.into())
    }
}
