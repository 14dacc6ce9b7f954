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

    /// The cells of a line in which a quote that does not close is text.
    pub fn split_with_stray_quote(self, line: &str) -> Vec<String> {
        let mut row = Partial::default();
        if matches!(self.feed(&mut row, line), Fed::Open) {
            let rest = line[row.quote_at..].trim_end_matches(['\n', '\r']);
            row.cells.extend(rest.split(self.separator).take(limits::COLUMNS + 1).map(String::from));
        }
        row.cells
    }

    /// Whether the lines that a quote has joined would each be a row by themselves.
    pub fn likeness_to_rows<'a>(self, lines: impl Iterator<Item = &'a String>) -> Likeness {
        let mut rows = Vec::new();
        for line in lines.filter(|line| !line.trim().is_empty()).take(LINES_SNIFFED) {
            match self.split_with_stray_quote(line) {
                cells if cells.len() == self.width && self.width > 1 => rows.push(cells),
                _ => return Likeness::None,
            }
        }
        // Prose has commas, but no column of dates or numbers, and seldom a tab.
        let is_figure = |cell: &str| {
            let is_code = cell.len() <= 40 && !cell.trim().contains(' ');
            cell.contains(|it: char| it.is_ascii_digit()) && (is_code || is_date(cell))
        };
        let figures = || (0..self.width).filter(|&column| rows.first().is_some_and(|cells| is_figure(&cells[column])));
        let below = |column: usize| rows[1..].iter().map(move |cells| &cells[column]).filter(|cell| !cell.is_empty());
        let has_figures = || {
            figures().any(|column| below(column).next().is_some())
                && figures()
                    .all(|column| below(column).all(|cell| is_figure(cell) || read_date(cell, None) == Ok(None)))
        };
        let is_tabbed = self.separator == '\t' && rows.iter().all(|cells| !cells[0].is_empty());
        match self.width {
            _ if rows.len() < 2 => Likeness::None,
            width if has_figures() || is_tabbed && width > 2 => Likeness::Plain,
            width if is_tabbed || width > 2 || rows.len() > 2 => Likeness::Possible,
            _ => Likeness::None,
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
