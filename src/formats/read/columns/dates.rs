//! A row's date, from one column or several, with the order of day and month settled for the whole table.

use super::cells::Cells;
use super::fields::Field;
use super::mapping::Mapping;
use crate::domain::written_date::{DateOrder, parse};
use crate::domain::{Certainty, Precision};

/// The row's date as it is written; several columns are put together as one wording.
pub fn wording(mapping: &Mapping, cells: &Cells) -> Option<String> {
    // AtoM lists several events in a cell, the creation first.
    let first = |field| mapping.cell(cells, field).split('|').next().unwrap_or_default().trim();
    let stated = |field| Some(first(field)).filter(|cell| !cell.is_empty() && parse(cell, None) != Ok(None));
    let written = mapping.cell(cells, Field::Date);
    // A start and an end cannot say "after 1867" or "1920s", so an expression that agrees with them says more.
    let says_more = |start: &str, end: Option<&str>| {
        let read = |wording: &str| parse(wording, None).ok().flatten();
        read(first(Field::Date)).is_some_and(|expressed| {
            (expressed.last.is_none() || expressed.precision > Precision::Year)
                && expressed.first == read(start).and_then(|start| start.first)
                && expressed.last == end.and_then(read).and_then(|end| end.last)
        })
    };
    let wording = match (stated(Field::DateStart), stated(Field::DateEnd), stated(Field::Year)) {
        (Some(start), end, _) if says_more(start, end) => first(Field::Date).into(),
        (Some(start), Some(end), _) if start != end && start.contains('/') => format!("{start} to {end}"),
        (Some(start), Some(end), _) if start != end => format!("{start}/{end}"),
        (Some(start), ..) => start.into(),
        (None, Some(end), _) if written.is_empty() => format!("../{end}"),
        (None, _, Some(year)) if written.is_empty() => {
            let parts = [Some(year), stated(Field::Month), stated(Field::Month).and(stated(Field::Day))];
            let padded = |part: &str| format!("{:0>2}", part.trim_end_matches(".0"));
            parts.into_iter().flatten().map(padded).collect::<Vec<_>>().join("-")
        }
        _ if mapping.has(Field::DateStart) => first(Field::Date).into(),
        _ => written.into(),
    };
    (!wording.is_empty()).then_some(wording)
}

/// The doubt that columns beside the wording express.
pub fn certainty(mapping: &Mapping, cells: &Cells) -> Option<Certainty> {
    let written = mapping.has(Field::DateStart).then(|| parse(mapping.cell(cells, Field::Date), None).ok()?).flatten();
    let expressed = written.map(|date| date.certainty).filter(|certainty| *certainty != Certainty::Certain);
    match mapping.cell(cells, Field::Certainty).to_lowercase().as_str() {
        _ if expressed == Some(Certainty::ApproximateAndUncertain) => expressed,
        "approximate" | "circa" => Some(Certainty::Approximate),
        "inferred" | "questionable" | "uncertain" => Some(Certainty::Uncertain),
        _ => expressed,
    }
}

/// The line and wording of a date that reads both ways.
pub type AmbiguousDate = (u64, String);

/// What a column's dates say about the order of day and month.
#[derive(Debug, Default)]
pub struct OrderEvidence {
    only_day_first: bool,
    only_month_first: bool,
    /// The first of them.
    pub ambiguous: Option<AmbiguousDate>,
}

impl OrderEvidence {
    pub fn add(&mut self, line: u64, wording: &str) {
        match [DateOrder::DayFirst, DateOrder::MonthFirst].map(|order| parse(wording, Some(order))) {
            [Ok(_), Err(_)] => self.only_day_first = true,
            [Err(_), Ok(_)] => self.only_month_first = true,
            [Ok(one), Ok(other)] if one != other && self.ambiguous.is_none() => {
                self.ambiguous = Some((line, wording.into()));
            }
            _ => {}
        }
    }

    /// `None` where the column shows neither order, or both.
    pub fn order(&self) -> Option<DateOrder> {
        match (self.only_day_first, self.only_month_first) {
            (true, false) => Some(DateOrder::DayFirst),
            (false, true) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }
}
