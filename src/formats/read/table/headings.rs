//! Finds the headings among the first rows of a grid, below any titles and above any further rows of labels.

use crate::formats::read::article::is_date;
use crate::formats::read::columns::fields::{Field, named_fields};
use crate::formats::read::options::ReadOptions;

const LONGEST_UNKNOWN_HEADING_BYTES: usize = 120;
const WORDS_OF_A_SENTENCE: usize = 4;

/// How many fields these cells name, by themselves or by the user's word.
pub fn known(cells: &[String], options: &ReadOptions) -> usize {
    named_fields(cells) + options.columns.iter().filter(|choice| cells.iter().any(|cell| choice.names(cell))).count()
}

/// The row that holds the headings.
pub fn find(top: &[Vec<String>], options: &ReadOptions) -> Option<usize> {
    let widest = top.iter().map(|cells| filled(cells)).max()?;
    let is_wide = |index: usize| filled(&top[index]) * 2 > widest;
    let first_wide = (0..top.len()).find(|&index| is_wide(index))?;
    let scores: Vec<usize> = top.iter().map(|cells| known(cells, options)).collect();
    let is_all_labels = |index: usize| top[index].iter().all(|cell| is_label(cell) && !is_sentence(cell));
    let may_head = |index: usize| {
        let is_title =
            |above: usize| filled(&top[above]) < filled(&top[index]) && (scores[above] == 0 || !is_wide(above));
        // Below the first wide row, a lucky word among data does not make headings.
        let fits = match index > first_wide {
            true => {
                is_all_labels(index) && (is_plain(top, index, options) || (0..index).all(is_title)) || scores[index] > 3
            }
            false => is_all_labels(index) || is_plain(top, index, options),
        };
        scores[index] > usize::from(index > first_wide + 1) && fits && !is_like_the_rows_below(top, index)
    };
    // Among equals the first wins.
    let named = (0..top.len()).rev().filter(|&index| may_head(index));
    let Some(mut best) = named.max_by_key(|&index| (scores[index], is_wide(index))) else {
        let is_short = top[first_wide].iter().all(|cell| cell.len() <= LONGEST_UNKNOWN_HEADING_BYTES);
        return (is_short && is_all_labels(first_wide) && !is_like_the_rows_below(top, first_wide))
            .then_some(first_wide);
    };
    // Templates stack field codes and labels for the same columns; the rows begin below the last of them.
    while top.get(best + 1).is_some_and(|below| restates(&top[best], below)) {
        best += 1;
    }
    Some(best)
}

/// Whether a row that was found could also be an article: none of its cells is known, or few are and one is long.
pub fn is_unsure(top: &[Vec<String>], index: usize, options: &ReadOptions) -> bool {
    let is_long = |cell: &String| cell.split_whitespace().count() > WORDS_OF_A_SENTENCE;
    known(&top[index], options) == 0 || !is_plain(top, index, options) && top[index].iter().any(is_long)
}

/// Whether most of a row's cells are known headings, or many, or one that has dates below it.
fn is_plain(top: &[Vec<String>], index: usize, options: &ReadOptions) -> bool {
    known(&top[index], options) * 2 > filled(&top[index]).min(6) || heads_dates(top, index)
}

fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.trim().is_empty()).count()
}

fn is_label(cell: &str) -> bool {
    cell.trim().is_empty() || cell.contains(char::is_alphabetic)
}

fn is_sentence(cell: &str) -> bool {
    let cell = cell.trim().trim_end_matches(['"', '”', '\'', ')']);
    cell.ends_with('。')
        || (cell.ends_with(['.', '!']) || cell.contains(". ")) && cell.split_whitespace().count() >= WORDS_OF_A_SENTENCE
}

/// Data shows by a date above more dates, or by words such as "Article" that come again in their columns.
fn is_like_the_rows_below(top: &[Vec<String>], index: usize) -> bool {
    let (cells, below) = (&top[index], &top[index + 1..]);
    let column = |at: usize| {
        let others = below.iter().filter(|other| *other != cells);
        others.filter_map(move |other| Some(other.get(at)?.trim())).filter(|cell| !cell.is_empty())
    };
    let mut named = cells.iter().enumerate().filter(|(_, cell)| Field::of(cell).is_some()).peekable();
    let repeats = named.peek().is_some() && named.all(|(at, cell)| column(at).any(|other| other == cell.trim()));
    let is_among_dates = |(at, cell): (usize, &String)| {
        let is_year = cell.trim().len() == 4;
        cell.contains(|it: char| it.is_ascii_digit()) && is_date(cell) && (!is_year || column(at).any(is_date))
    };
    repeats || cells.iter().enumerate().any(is_among_dates)
}

/// Whether a cell is headed as a date and has one below it.
fn heads_dates(top: &[Vec<String>], index: usize) -> bool {
    let has_date = |at: usize| top[index + 1..].iter().any(|cells| cells.get(at).is_some_and(|cell| is_date(cell)));
    top[index].iter().enumerate().any(|(at, cell)| Field::of(cell) == Some(Field::Date) && has_date(at))
}

fn restates(above: &[String], below: &[String]) -> bool {
    let same_field = |(one, other): &(&String, &String)| Field::of(one).is_some() && Field::of(one) == Field::of(other);
    let agreeing = above.iter().zip(below).filter(same_field).count();
    let labels_each = above.iter().zip(below).all(|(above, below)| {
        Field::of(above).is_none() || !below.trim().is_empty() && !below.contains(|it: char| it.is_ascii_digit())
    });
    agreeing >= named_fields(above).div_ceil(2).max(2) && labels_each && below.iter().all(|cell| is_label(cell))
}
