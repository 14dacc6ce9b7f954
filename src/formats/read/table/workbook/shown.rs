//! How much of its date a cell shows. Someone who types "May 1923" gets the first of May, shown without the day.

use crate::domain::Day;
use crate::domain::calendar_words::MONTH_NAMES;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Shown {
    #[default]
    Everything,
    Month,
    Year,
    /// The spreadsheet filled in the year in which the cell was typed.
    NoYear,
}

impl Shown {
    pub fn of_parts(has_year: bool, has_month: bool, has_day: bool) -> Self {
        match (has_year, has_month, has_day) {
            (true, true, true) | (false, false, false) => Self::Everything,
            (true, true, false) => Self::Month,
            (true, false, _) => Self::Year,
            (false, ..) => Self::NoYear,
        }
    }

    /// By one of Excel's number formats: its number, and its code unless it is built in.
    pub fn of_format(number: u32, code: &str) -> Self {
        match number {
            16 => Self::NoYear,
            17 => Self::Month,
            _ => Self::of_code(code),
        }
    }

    fn of_code(code: &str) -> Self {
        let (mut letters, mut characters) = (String::new(), code.chars());
        while let Some(character) = characters.next() {
            match character {
                '"' => drop(characters.find(|&other| other == '"')),
                '[' => drop(characters.find(|&other| other == ']')),
                '\\' | '_' | '*' => drop(characters.next()),
                // After the hours, an m is the minutes.
                ';' | 'h' | 'H' => break,
                _ => letters.push(character.to_ascii_lowercase()),
            }
        }
        // Three or four d's are the weekday, and an e is the year of an era.
        let has_day = letters.split(|letter| letter != 'd').any(|run| matches!(run.len(), 1 | 2));
        let has_year = letters.contains(['y', 'e']) && letters != "general";
        Self::of_parts(has_year, letters.contains('m') && !letters.contains('s'), has_day)
    }

    /// `whole` is the wording of the day with any time.
    pub fn wording(self, day: Day, whole: String) -> String {
        let (year, month, day_of_month) = day.ymd();
        match self {
            Self::Everything => whole,
            Self::Month => format!("{year:04}-{month:02}"),
            Self::Year => format!("{year:04}"),
            Self::NoYear => format!("{day_of_month} {}", MONTH_NAMES[usize::from(month) - 1]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Shown::{self, *};

    #[test]
    fn a_format_code_tells_what_is_shown() {
        let codes = [
            ("dd/mm/yyyy hh:mm", Everything),
            ("[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", Everything),
            ("[$-411]ggge\"年\"m\"月\"d\"日\"", Everything),
            ("h:mm", Everything),
            ("General", Everything),
            ("[$-de-DE]mmm\\ yy;@", Month),
            ("yyyy\"年\"m\"月\"", Month),
            ("\"dated \"YYYY", Year),
            ("dddd d mmmm", NoYear),
        ];
        assert_eq!(codes.map(|(code, _)| (code, Shown::of_format(200, code))), codes);
    }
}
