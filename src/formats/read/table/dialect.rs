//! The cells of a line of CSV. The `csv` crate lets one stray quote swallow the rows after it without a word, and takes a
//! space before a quote for text, so cells are split here; a property test holds this to that crate's writer.

use crate::formats::read::article::{is_date, read_date};
use crate::formats::read::columns::fields::named_fields;
use crate::formats::read::input::limits;

const SEPARATORS: [char; 4] = [',', '\t', ';', '|'];
const LINES_SNIFFED: usize = 30;

#[derive(Clone, Copy)]
pub struct Dialect {
    separator: char,
    /// A space follows each separator.
    padded: bool,
    /// How many cells a row has.
    pub width: usize,
}

pub fn is_table(head: &str, extension: &str) -> bool {
    if matches!(extension, "csv" | "tsv" | "tab" | "psv") {
        return true;
    }
    // Under another name, a table shows itself by headings near its top: prose has commas too.
    let mut splits = first_lines(head)
        .take(4)
        .flat_map(|line| SEPARATORS.map(|separator| Dialect::plain(separator).split_line(line)));
    splits.any(|cells| {
        cells.len() > 1
            && cells.iter().all(|cell| cell.split_whitespace().nth(6).is_none())
            && named_fields(&cells) >= 2
    })
}

fn first_lines(head: &str) -> impl Iterator<Item = &str> {
    head.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(LINES_SNIFFED)
}

/// The separator that brings out the most known headings, or else the one that splits the most lines alike.
pub fn dialect_of(head: &str) -> Dialect {
    let hinted = head.strip_prefix("sep=").and_then(|rest| rest.chars().next());
    let judge = |separator: char| {
        let plain = Dialect::plain(separator);
        let rows: Vec<Vec<String>> = first_lines(head).map(|line| plain.split_line(line)).collect();
        let known = |cells: &Vec<String>| (named_fields(cells), cells.len() > 1);
        let headings = rows.iter().rev().max_by_key(|cells| known(cells)).cloned().unwrap_or_default();
        let alike = rows.iter().filter(|cells| cells.len() > 1 && cells.len() == headings.len()).count();
        let padded = headings.len() > 1 && headings[1..].iter().all(|cell| cell.starts_with(' '));
        ((hinted == Some(separator), known(&headings), alike), Dialect { separator, padded, width: headings.len() })
    };
    let judged = SEPARATORS.map(judge);
    let ((_, (known, splits), _), dialect) = *judged.iter().rev().max_by_key(|(score, _)| *score).unwrap_or(&judged[0]);
    // A lone column, whose commas are text.
    if known > 0 && !splits { Dialect::plain('\x1f') } else { dialect }
}

/// A row while its lines come in.
#[derive(Default)]
pub struct Partial {
    pub cells: Vec<String>,
    /// The cell whose quote is still open.
    quoted: Option<String>,
    /// Where in its line that quote stands.
    quote_at: usize,
}

#[derive(PartialEq)]
pub enum Likeness {
    None,
    Possible,
    Plain,
}

pub enum Fed {
    Complete,
    Open,
    /// A quote from an earlier line closes in the middle of a cell.
    Broken,
}

impl Dialect {
    fn plain(separator: char) -> Self {
        Self { separator, padded: false, width: 1 }
    }

    /// The cells of a line in which a quote that does not close is text, and the column of that quote.
    fn split_unquoted(self, line: &str) -> (Vec<String>, Option<usize>) {
        let mut row = Partial::default();
        let quoted = matches!(self.feed(&mut row, line), Fed::Open).then_some(row.cells.len());
        if quoted.is_some() {
            let rest = line[row.quote_at..].trim_end_matches(['\n', '\r']);
            row.cells.extend(rest.split(self.separator).take(limits::COLUMNS + 1).map(String::from));
        }
        (row.cells, quoted)
    }

    /// A line with such a quote as a row. Any separators too many belong to the quote's cell.
    pub fn row_with_stray_quote(self, line: &str) -> Option<Vec<String>> {
        let (mut cells, quoted) = self.split_unquoted(line);
        let surplus = cells.len().checked_sub(self.width).filter(|_| cells.len() <= limits::COLUMNS)?;
        let quoted = quoted.filter(|&quoted| quoted < self.width)?;
        let cell = cells[quoted..=quoted + surplus].join(&self.separator.to_string());
        cells.splice(quoted..=quoted + surplus, [cell]);
        Some(cells)
    }

    /// Whether the lines that a quote has joined would each be a row by themselves.
    pub fn likeness_to_rows<'a>(self, mut lines: impl Iterator<Item = &'a String>) -> Likeness {
        let Some(opening) = lines.next().filter(|_| self.width > 1) else { return Likeness::None };
        let mut below = Vec::new();
        for line in lines.filter(|line| !line.trim().is_empty()).take(LINES_SNIFFED) {
            match self.split_unquoted(line).0 {
                cells if cells.len() >= self.width => below.push(cells),
                _ => return Likeness::None,
            }
        }
        let Some(first) = self.row_with_stray_quote(opening).filter(|_| !below.is_empty()) else {
            return Likeness::None;
        };
        // Prose has commas, but no column of dates or numbers, and seldom a tab.
        let is_figure = |cell: &str| {
            let is_code = cell.len() <= 40 && !cell.trim().contains(' ');
            cell.contains(|it: char| it.is_ascii_digit()) && (is_code || is_date(cell))
        };
        let column = |at: usize| below.iter().map(move |cells| &cells[at]).filter(|cell| !cell.is_empty());
        let figures = || (0..self.width).filter(|&at| is_figure(&first[at]));
        let has_figures = figures().any(|at| column(at).next().is_some())
            && figures().all(|at| column(at).all(|cell| is_figure(cell) || read_date(cell, None) == Ok(None)));
        let is_full_date = |cell: &String| cell.len() > 6 && is_date(cell);
        let has_dates = || figures().any(|at| is_full_date(&first[at]) && column(at).any(is_full_date));
        let fits = self.split_unquoted(opening).0.len() == self.width && below.iter().all(|it| it.len() == self.width);
        let is_tabbed = self.separator == '\t' && below.iter().chain([&first]).all(|cells| !cells[0].is_empty());
        let is_ample = self.width > 2 || below.len() > 1;
        if has_figures && (fits && is_ample || has_dates()) || fits && is_tabbed && self.width > 2 {
            Likeness::Plain
        } else if fits && (is_tabbed || is_ample) || has_figures {
            Likeness::Possible
        } else {
            Likeness::None
        }
    }

    fn split_line(self, line: &str) -> Vec<String> {
        let mut row = Partial::default();
        self.feed(&mut row, line);
        row.cells.extend(row.quoted);
        row.cells
    }

    pub fn feed(self, row: &mut Partial, line: &str) -> Fed {
        let end = line.trim_end_matches(['\n', '\r']).len();
        let mut at = 0;
        while row.cells.len() <= limits::COLUMNS {
            let continued = row.quoted.is_some();
            if self.padded && at > 0 && line[at..].starts_with(' ') {
                at += 1;
            }
            let mut next = None;
            if continued || line[at..].starts_with('"') {
                let mut cell = row.quoted.take().unwrap_or_default();
                let from = at + usize::from(!continued);
                let Some(length) = unquote(&line[from..], &mut cell) else {
                    (row.quoted, row.quote_at) = (Some(cell), at);
                    return Fed::Open;
                };
                let after = end - line[from + length..end].trim_start_matches(' ').len();
                if after == end || line[after..].starts_with(self.separator) {
                    row.cells.push(cell);
                    next = Some(after);
                } else if continued {
                    return Fed::Broken;
                }
            }
            // Also a cell that merely begins with a quotation, as unquoted files have them.
            let next = next.unwrap_or_else(|| {
                let next = line[at..end].find(self.separator).map_or(end, |length| at + length);
                row.cells.push(line[at..next].to_owned());
                next
            });
            if next == end {
                break;
            }
            at = next + 1;
        }
        Fed::Complete
    }
}

/// Adds the text up to the closing quote to `cell`, and gives the length read with that quote.
fn unquote(text: &str, cell: &mut String) -> Option<usize> {
    let mut at = 0;
    while let Some(length) = memchr::memchr(b'"', &text.as_bytes()[at..]) {
        cell.push_str(&text[at..at + length]);
        at += length + 1;
        if !text[at..].starts_with('"') {
            return Some(at);
        }
        cell.push('"');
        at += 1;
    }
    cell.push_str(&text[at..]);
    None
}
