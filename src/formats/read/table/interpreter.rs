//! Knows what the columns of one table mean, and turns its rows into records.

use std::mem::take;

use super::exported;
use super::row::{ENOUGH, MORE, Table};
use crate::domain::written_date::DateOrder;
use crate::domain::{DateSpan, Error, Origin, Record};
use crate::formats::read::article::{is_ambiguous, is_date, read_date};
use crate::formats::read::columns::cells::Cells;
use crate::formats::read::columns::dates::{self, AmbiguousDate, OrderEvidence};
use crate::formats::read::columns::fields::Field;
use crate::formats::read::columns::mapping::{ColumnChoice, Mapping};
use crate::formats::read::input::failure::{Outcome, unless_cancelled};
use crate::formats::read::input::source::Source;
use crate::formats::read::options::ReadOptions;

const ROWS_SAMPLED: usize = 100;
const ROWS_AT_A_GLANCE: usize = 2000;
const SAMPLED_CELL_CHARACTERS: usize = 500;
/// The mean length from which a column is taken for the text, where no heading says so.
const TEXT_CHARACTERS: usize = 20;
const TEXT_BESIDE_A_TITLE_CHARACTERS: usize = 150;

pub struct Interpreter<'a> {
    table: &'a dyn Table,
    options: &'a ReadOptions,
    /// The file, with the sheet where it has any.
    pub name: String,
    pub headings: Vec<String>,
    pub mapping: Mapping,
    /// The first rows that could be read, with their lines.
    pub sample: Vec<(u64, Cells)>,
    /// The column that is taken for the text for its content alone.
    wordiest: Option<usize>,
    /// Columns that hold a field in the rows which lack its own column, each with that column.
    stand_ins: Vec<(usize, usize)>,
    /// Found at the first date that reads both ways, so that other tables are read once.
    order: Option<DateOrder>,
}

impl<'a> Interpreter<'a> {
    pub fn new(table: &'a dyn Table, source: &Source, options: &'a ReadOptions) -> Outcome<Self> {
        let name = table.sheet().map_or(source.file.clone(), |sheet| format!("{}!{sheet}", source.file));
        let (mut headings, mut sample) = (Vec::new(), Vec::new());
        unless_cancelled(table.rows(&mut |seen, row| {
            headings.extend_from_slice(&seen[headings.len()..]);
            let shorten =
                |(column, cell): (usize, &str)| (column, cell.chars().take(SAMPLED_CELL_CHARACTERS).collect());
            sample.extend(row.cells.ok().map(|cells| (row.line, cells.iter().map(shorten).collect())));
            if sample.len() < ROWS_SAMPLED { MORE } else { ENOUGH }
        }))?;
        let mut interpreter = Self {
            table,
            options,
            name,
            headings: Vec::new(),
            mapping: Mapping::default(),
            sample,
            wordiest: None,
            stand_ins: Vec::new(),
            order: None,
        };
        interpreter.headings = headings;
        interpreter.guess();
        Ok(interpreter)
    }

    /// Takes in the headings, among them keys that first appear far down a JSON file.
    pub fn meet(&mut self, headings: &[String]) {
        for heading in headings.iter().skip(self.headings.len()) {
            self.headings.push(heading.clone());
            if self.options.columns.iter().any(|choice| choice.names(heading)) || !self.mapping.extend(heading) {
                self.guess();
            }
        }
    }

    fn guess(&mut self) {
        self.mapping = Mapping::new(&self.headings, &self.name, &self.options.columns);
        // A harvest lists under "text" the file that holds it.
        if let Some(column) = self.mapping.column(Field::Text).filter(|&column| self.names_text_files(column)) {
            let files = ColumnChoice { table: None, heading: self.headings[column].clone(), field: Some(Field::File) };
            self.mapping = Mapping::new(&self.headings, &self.name, &[&[files], &self.options.columns[..]].concat());
        }
        self.wordiest = self.wordiest_column();
        if let Some(column) = self.wordiest {
            self.mapping.set(column, Some(Field::Text));
        }
        self.stand_ins =
            self.unused_columns().filter_map(|column| Some((column, self.stands_in_for(column)?))).collect();
    }

    fn names_text_files(&self, column: usize) -> bool {
        let is_path = |cell: &str| {
            let is_one_name = cell.contains(['/', '\\']) && cell.len() < 260 || !cell.contains(' ');
            cell.to_lowercase().ends_with(".txt") && is_one_name && !cell.contains("://")
        };
        self.sampled(column).next().is_some() && self.sampled(column).all(is_path)
    }

    /// Keys such as `date` and `published` are one column if no row has both. Where rows do, the second means
    /// something else, though any title or text is better than none.
    fn stands_in_for(&self, column: usize) -> Option<usize> {
        let field = Field::of(&self.headings[column]).filter(|_| !self.table.fills_every_row())?;
        // Some rows may know only their year.
        let field = if field == Field::Year && self.mapping.has(Field::Date) { Field::Date } else { field };
        let own = self
            .mapping
            .column(field)
            .filter(|_| field != Field::Date || Field::is_date_heading(&self.headings[column]))?;
        let has_both = |(_, cells): &(u64, Cells)| cells.get(own).and(cells.get(column)).is_some();
        (matches!(field, Field::Title | Field::Text) || !self.sample.iter().any(has_both)).then_some(own)
    }

    /// A row with each field in that field's own column.
    pub fn aligned(&self, mut cells: Cells) -> Cells {
        self.stand_ins.iter().for_each(|&(column, own)| cells.shift(column, own));
        cells
    }

    /// The filled cells of a column among the first rows.
    fn sampled(&self, column: usize) -> impl Iterator<Item = &str> {
        self.sample.iter().filter_map(move |(_, cells)| Some(cells.get(column)?.trim())).filter(|cell| !cell.is_empty())
    }

    /// The columns that have no field, and that the user has said nothing about.
    fn unused_columns(&self) -> impl Iterator<Item = usize> {
        let is_chosen = |column: usize| self.options.columns.iter().any(|choice| choice.names(&self.headings[column]));
        (0..self.headings.len()).filter(move |&column| self.mapping.fields()[column].is_none() && !is_chosen(column))
    }

    fn wordiest_column(&self) -> Option<usize> {
        let least = if self.mapping.has(Field::Title) { TEXT_BESIDE_A_TITLE_CHARACTERS } else { TEXT_CHARACTERS };
        let is_prose = |cell: &&str| (cell.contains(' ') || !cell.is_ascii()) && !cell.starts_with(['{', '[']);
        let mean =
            |column| self.sampled(column).filter(is_prose).map(str::len).sum::<usize>() / self.sample.len().max(1);
        let candidates = self.unused_columns().filter(|_| !self.mapping.has(Field::Text));
        candidates.max_by_key(|&column| mean(column)).filter(|&column| mean(column) >= least)
    }

    /// Whether the rows have texts of their own, and not just descriptions.
    pub fn holds_texts(&self) -> bool {
        let column = self.mapping.column(Field::Text);
        column.is_some_and(|column| {
            Field::of(&self.headings[column]) == Some(Field::Text) && self.sampled(column).next().is_some()
        })
    }

    /// A column of dates that has no field, in a table that has no date.
    fn unused_dates(&self) -> Option<usize> {
        let holds_dates = |&column: &usize| {
            self.sampled(column).filter(|cell| is_date(cell)).count() * 2 > self.sampled(column).count()
        };
        self.unused_columns().filter(|_| !self.mapping.has_date()).find(holds_dates)
    }

    pub fn has_content(&self) -> bool {
        self.mapping.has(Field::Title) || self.mapping.has(Field::Text)
    }

    /// The guesses that are worth a look before the import.
    pub fn doubts(&self) -> Vec<String> {
        let heading = |column: usize| &self.headings[column];
        let dates = self
            .unused_dates()
            .map(|it| format!("“{}” holds dates, but was not taken for the articles' date.", heading(it)));
        let text =
            self.wordiest.map(|it| format!("“{}” was taken for the text, being the wordiest column.", heading(it)));
        let is_unsure = self.table.has_unsure_headings() && !self.options.has_no_headings;
        let headings =
            is_unsure.then(|| "Few headings are known, or none, so the row taken for them may be an article.".into());
        headings.into_iter().chain(dates).chain(text).collect()
    }

    /// What a person should know about the guesses.
    pub fn remarks(&self) -> Vec<String> {
        let dates = self.unused_dates().map(|column| {
            let heading = &self.headings[column];
            format!("The column \"{heading}\" was not taken for the articles' date; if it is that, choose it in the preview or with --column \"date={heading}\".")
        });
        let text = self.wordiest.map(|column| {
            format!(
                "The column \"{}\" was taken for the text; choose another in the preview or with --column text=HEADING.",
                self.headings[column]
            )
        });
        let choices =
            self.options.columns.iter().filter(|choice| choice.table.as_ref().is_none_or(|name| *name == self.name));
        let missing = choices.filter(|choice| !self.headings.iter().any(|heading| choice.names(heading)));
        let missing = missing.map(|choice| {
            format!("The table has no column \"{}\", so that choice did not apply to it.", choice.heading)
        });
        dates.into_iter().chain(text).chain(missing).collect()
    }

    /// What the dates of the first `row_count` rows say about their order.
    fn order_evidence(&self, mut row_count: usize) -> Outcome<OrderEvidence> {
        let mut evidence = OrderEvidence::default();
        unless_cancelled(self.table.rows(&mut |_, row| {
            if let Some(wording) = row.cells.ok().and_then(|cells| dates::wording(&self.mapping, &self.aligned(cells)))
            {
                evidence.add(row.line, &wording);
            }
            row_count -= 1;
            if row_count > 0 { MORE } else { ENOUGH }
        }))?;
        Ok(evidence)
    }

    /// The order that an import would use, and a date that leaves it to the user. The whole column is read only if
    /// the first rows raise the question.
    pub fn order_at_a_glance(&self) -> Outcome<(Option<DateOrder>, Option<AmbiguousDate>)> {
        if self.order_evidence(ROWS_AT_A_GLANCE)?.ambiguous.is_none() {
            return Ok((None, None));
        }
        let evidence = self.order_evidence(usize::MAX)?;
        let order = evidence.order();
        Ok((order.or(self.options.date_order), evidence.ambiguous.filter(|_| order.is_none())))
    }

    /// A row's wording and its date. `order` applies only to a wording that reads both ways.
    pub fn date(&self, cells: &Cells, order: Option<DateOrder>) -> (Option<String>, Result<Option<DateSpan>, String>) {
        let wording = dates::wording(&self.mapping, cells);
        let qualified = |date: DateSpan| DateSpan {
            certainty: dates::certainty(&self.mapping, cells).unwrap_or(date.certainty),
            ..date
        };
        let date = wording.as_deref().map_or(Ok(None), |wording| read_date(wording, order));
        (wording, date.map(|date| date.map(qualified)))
    }

    /// The record of a row, and why its date could not be read.
    pub fn record(&mut self, line: u64, cells: Cells) -> Outcome<(Record, Option<String>)> {
        let mut cells = self.aligned(cells);
        let note = exported::take_note(&self.headings, &mut cells);
        let (date_wording, mut date) = self.date(&cells, self.order);
        if let Some(wording) = date_wording.as_ref().filter(|wording| date.is_err() && is_ambiguous(wording)) {
            let order = if self.order.is_some() { self.order } else { self.order_evidence(usize::MAX)?.order() };
            let unsettled = || Error::AmbiguousDateOrder { file: self.name.clone(), line, wording: wording.clone() };
            self.order = Some(order.or(self.options.date_order).ok_or_else(unsettled)?);
            date = self.date(&cells, self.order).1;
        }
        let origin = Origin { file: self.name.clone(), line: Some(line) };
        let mut record = Record { date_wording, date: date.clone().unwrap_or_default(), origin, ..Record::default() };
        let date_is_one_column = !self.mapping.has(Field::DateStart);
        for (column, cell) in cells.iter_mut() {
            let heading = &self.headings[column];
            match self.mapping.fields()[column] {
                Some(Field::Title) => record.title = take(cell),
                Some(Field::Text) if record.text.is_empty() => record.text = take(cell),
                _ if cell.trim().is_empty() => {}
                Some(Field::Text) => record.text.extend(["\n\n", cell]),
                Some(Field::Id) => record.id = Some(cell.trim().into()),
                // Of a list of topics, the first is the article's.
                Some(Field::Topic) => {
                    record.topic = cell.trim().lines().next().map(String::from);
                    record.metadata.extend(cell.trim().contains('\n').then(|| (heading.clone(), take(cell))));
                }
                Some(Field::Source) => record.source = Some(cell.trim().into()),
                Some(Field::Date) if date_is_one_column => {}
                _ => drop(record.metadata.insert(heading.clone(), take(cell))),
            }
        }
        let restored = exported::restore(&mut record, note);
        Ok((record, date.err().or(restored.err())))
    }
}
