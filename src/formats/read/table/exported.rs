//! Reads Dateline's own exports, so that a decision comes back as a decision and an estimate as an estimate.

use std::collections::BTreeMap;

use crate::domain::{Carried, Caution, DateSpan, Day, Estimate, Precision, Record, Review, ReviewStatus, Verdict};
use crate::formats::provenance::{BEFORE_REVIEWERS_NOTE, RENAMED, read_note, text_piece};
use crate::formats::read::columns::cells::Cells;
use crate::formats::write::is_standard_heading;

const EXPLANATION: &str = "date_explanation";

/// Takes the note on the date out of a row of a catalogue's sheet, with the "inferred" that only repeats it.
pub fn take_note(headings: &[String], cells: &mut Cells) -> Option<String> {
    let is_note = |column: usize, cell: &str| headings[column] != EXPLANATION && read_note(cell).is_some();
    let note = std::mem::take(cells.iter_mut().find(|(column, cell)| is_note(*column, cell))?.1);
    cells.iter_mut().filter(|(_, cell)| *cell == "inferred").for_each(|(_, cell)| cell.clear());
    Some(note)
}

/// Moves into [`Record::carried`] what an export said of the date. The error says what could not be read.
pub fn restore(record: &mut Record, note: Option<String>) -> Result<(), String> {
    let is_full_export = ["review_status", "best_wording"].iter().all(|heading| record.metadata.contains_key(*heading));
    let carried = match note.as_deref().and_then(read_note) {
        _ if is_full_export => from_columns(record)?,
        Some((status, rest)) => from_note(record, status, rest),
        None => return Ok(()),
    };
    record.carried = (carried != Carried::default()).then(|| carried.into());
    Ok(())
}

/// The sheet's one date is not a recorded one.
fn from_note(record: &mut Record, status: ReviewStatus, rest: &str) -> Carried {
    let (grounds, note) =
        rest.split_once(BEFORE_REVIEWERS_NOTE).map_or((rest, None), |(it, note)| (it, Some(note.into())));
    let is_dated_by_dateline = !matches!(status, ReviewStatus::Rejected | ReviewStatus::Undatable);
    let date = record.date.take_if(|_| is_dated_by_dateline);
    record.date_wording.take_if(|_| date.is_some());
    let estimated = date.filter(|_| status == ReviewStatus::Unreviewed);
    let estimate = estimated.and_then(|date| {
        let (first, last) = date.closed()?;
        Some(bare_estimate(first + (last - first) / 2, date.precision, grounds.trim()))
    });
    let verdict = verdict(status, date.filter(|_| estimated.is_none()), None, grounds);
    Carried { review: Review { verdict, note, ..Review::default() }, estimate, tolerance_days: None }
}

fn from_columns(record: &mut Record) -> Result<Carried, String> {
    for number in 2.. {
        let Some(piece) = record.metadata.remove(&text_piece(number)) else { break };
        record.text += &piece;
    }
    let columns = Columns(&record.metadata);
    let status = columns.one_of("review_status", &ReviewStatus::ALL, ReviewStatus::name).unwrap_or_default();
    let grounds = columns.0.get(EXPLANATION).and_then(|note| read_note(note)).map_or("", |(_, grounds)| grounds);
    let review = Review {
        verdict: verdict(status, columns.date("decided")?, columns.share("best_confidence"), grounds),
        who: columns.text("reviewed_by"),
        made_at: columns.text("reviewed_at"),
        bounds: DateSpan::between(
            columns.date("not_before")?.and_then(|date| date.first),
            columns.date("not_after")?.and_then(|date| date.last),
        ),
        note: columns.text("review_note"),
    };
    let range = columns.day("earliest")?.zip(columns.day("latest")?);
    let precision = columns.one_of("estimate_precision", &Precision::ALL, Precision::name).unwrap_or(Precision::Day);
    let estimate = columns.day("estimate")?.map(|day| Estimate {
        confidence: columns.share("confidence"),
        range,
        caution: columns.one_of("caution", &Caution::ALL, Caution::name),
        ..bare_estimate(day, precision, &columns.text("reason").unwrap_or_default())
    });
    let tolerance_days = columns.text("tolerance_days").and_then(|days| days.parse().ok());
    record.date_wording = columns.text("date_as_imported").or(record.date_wording.take());
    let own = std::mem::take(&mut record.metadata).into_iter().filter(|(heading, _)| !is_standard_heading(heading));
    let as_it_was = |heading: String| {
        heading.strip_prefix(RENAMED).filter(|it| is_standard_heading(it)).map(String::from).unwrap_or(heading)
    };
    record.metadata = own.map(|(heading, value)| (as_it_was(heading), value)).collect();
    Ok(Carried { review, estimate, tolerance_days })
}

/// A date that someone has entered under `decided` counts as typed, whatever the status says.
fn verdict(status: ReviewStatus, date: Option<DateSpan>, confidence: Option<f32>, grounds: &str) -> Option<Verdict> {
    match (status, date) {
        (ReviewStatus::Accepted, Some(date)) => {
            Some(Verdict::Accepted { date, confidence, grounds: grounds.trim().into() })
        }
        (_, Some(date)) => Some(Verdict::Typed { date }),
        (ReviewStatus::Rejected, None) => Some(Verdict::Rejected),
        (ReviewStatus::Undatable, None) => Some(Verdict::Undatable),
        _ => None,
    }
}

fn bare_estimate(day: Day, precision: Precision, reason: &str) -> Estimate {
    Estimate { precision, reason: reason.into(), ..Estimate::bare(day) }
}

struct Columns<'a>(&'a BTreeMap<String, String>);

impl Columns<'_> {
    fn text(&self, heading: &str) -> Option<String> {
        self.0.get(heading).cloned()
    }

    fn one_of<T: Copy>(&self, heading: &str, choices: &[T], name: fn(T) -> &'static str) -> Option<T> {
        let cell = self.0.get(heading)?;
        choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(cell.trim()))
    }

    fn share(&self, heading: &str) -> Option<f32> {
        self.0.get(heading)?.parse().ok().filter(|share| (0.0..=1.0).contains(share))
    }

    fn date(&self, heading: &str) -> Result<Option<DateSpan>, String> {
        let read = |cell: &String| crate::domain::written_date::parse(cell, None);
        self.0.get(heading).map_or(Ok(None), read).map_err(|unreadable| format!("under {heading}, {unreadable}"))
    }

    fn day(&self, heading: &str) -> Result<Option<Day>, String> {
        Ok(self.date(heading)?.and_then(|date| date.exact_day()))
    }
}
