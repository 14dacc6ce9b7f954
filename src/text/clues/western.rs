//! Dates in English, German and French, also as OCR damages them.

use super::{Clue, Cue, Passage, YEARS};
use crate::domain::calendar_words::{self as words, MONTH_NAMES, WEEKDAY_NAMES};
use crate::text::{Language, TokenKind};

/// What may stand between a weekday and its date.
const FILLERS: [&str; 14] =
    [",", ".", "(", "-", ":", "the", "morning", "evening", "afternoon", "night", "den", "dem", "der", "le"];
const ORDINAL_ENDINGS: [&str; 11] = ["", "st", "nd", "rd", "th", "d", "ten", "sten", "te", "er", "e"];
/// Wire services spell out small numbers.
const SMALL_NUMBERS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Name {
    #[default]
    None,
    Month(u8, Form),
    Weekday(u8, Form),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Form {
    Full,
    /// Counts only beside a number.
    Abbreviated,
    /// One letter is wrong.
    Damaged,
}

impl Name {
    pub(super) fn of(spelling: &str, word: &str, language: Language) -> Self {
        if language != Language::French && language != Language::Other && !spelling.starts_with(char::is_uppercase) {
            return Self::None;
        }
        let nearly = |names: &[&str]| {
            let differences =
                |name: &str| name.bytes().zip(word.bytes()).filter(|(a, b)| !a.eq_ignore_ascii_case(b)).count();
            names
                .iter()
                .position(|name| name.len() == word.len() && name.len() >= 5 && differences(name) == 1)
                .map(|index| index as u8)
        };
        (words::month(word).map(|month| Self::Month(month, Form::Full)))
            .or_else(|| words::weekday(word).map(|day| Self::Weekday(day, Form::Full)))
            .or_else(|| words::abbreviated_month(word).map(|month| Self::Month(month, Form::Abbreviated)))
            // In English "Mo." is Missouri, and "Sam" a name.
            .or_else(|| {
                words::abbreviated_weekday(word)
                    .filter(|&day| language != Language::English || is_english(word, day))
                    .map(|day| Self::Weekday(day, Form::Abbreviated))
            })
            .or_else(|| nearly(&MONTH_NAMES).map(|index| Self::Month(index + 1, Form::Damaged)))
            .or_else(|| nearly(&WEEKDAY_NAMES).map(|day| Self::Weekday(day, Form::Damaged)))
            .unwrap_or_default()
    }
}

fn is_english(abbreviation: &str, weekday: u8) -> bool {
    abbreviation.len() > 2 && WEEKDAY_NAMES[usize::from(weekday)].to_lowercase().starts_with(abbreviation)
}

/// A number whose digits OCR may have read as letters, and whether it did.
fn number(written: &str) -> Option<(i32, bool)> {
    if !(1..=4).contains(&written.len()) {
        return None;
    }
    let digit = |byte| match byte {
        b'0'..=b'9' => Some(byte - b'0'),
        b'O' | b'o' => Some(0),
        b'I' | b'l' | b'i' => Some(1),
        b'G' => Some(6),
        b'S' | b'B' => Some(8),
        _ => None,
    };
    let value = written.bytes().try_fold(0, |value, byte| Some(value * 10 + i32::from(digit(byte)?)))?;
    let letters = written.bytes().filter(u8::is_ascii_alphabetic).count();
    (letters < written.len()).then_some((value, letters > 0))
}

fn day_of_month(written: &str, clue: &mut Clue) -> Option<u8> {
    let (day, mended) = ORDINAL_ENDINGS.iter().find_map(|ending| {
        let (digits, rest) = written.split_at_checked(written.len().checked_sub(ending.len())?)?;
        number(digits)
            .filter(|(day, _)| rest.eq_ignore_ascii_case(ending) && digits.len() <= 2 && (1..=31).contains(day))
    })?;
    clue.mark(Cue::Mended, mended);
    Some(day as u8)
}

fn year(written: &str, clue: &mut Clue) -> Option<i16> {
    let (year, mended) = number(written).filter(|(year, _)| YEARS.contains(year))?;
    clue.mark(Cue::Mended, mended);
    Some(year as i16)
}

impl Passage<'_> {
    fn is_any(&self, index: usize, choices: &[&str]) -> bool {
        choices.iter().any(|choice| self.written(index).eq_ignore_ascii_case(choice))
    }

    /// The index after up to `most` tokens that are among `choices`.
    fn skip(&self, index: usize, choices: &[&str], most: usize) -> usize {
        index + (index..index + most).take_while(|&index| self.is_any(index, choices)).count()
    }

    fn name(&self, index: usize) -> Name {
        self.words.get(index).map_or(Name::None, |word| word.name)
    }

    fn month(&self, index: usize, clue: &mut Clue) -> Option<Form> {
        let Name::Month(month, form) = self.name(index) else { return None };
        clue.month = Some(month);
        clue.mark(Cue::Abbreviated, form == Form::Abbreviated);
        clue.mark(Cue::Mended, form == Form::Damaged);
        Some(form)
    }

    /// Adds a year such as ’87 whose apostrophe is at `index`.
    fn with_short_year(&self, index: usize, mut clue: Clue) -> Option<Clue> {
        let (apostrophe, digits) = (self.tokens.get(index)?, self.written(index + 1));
        let is_joined = apostrophe.end == self.tokens.get(index + 1)?.start && digits.len() == 2;
        clue.year = Some(digits.parse().ok().filter(|_| is_joined && self.is_any(index, &["'", "’", "‘"]))?);
        clue.mark(Cue::ShortYear, true);
        Some(clue)
    }

    /// Adds a year that follows. Each of these readers returns the index after its date.
    fn with_year(&self, end: usize, mut clue: Clue) -> (Clue, usize) {
        let index = self.skip(end, &[",", ".", "-", ";", "of"], 2);
        if let Some(clue) = self.with_short_year(index, clue) {
            return (clue, index + 2);
        }
        clue.year = year(self.written(index), &mut clue);
        (clue, if clue.year.is_some() { index + 1 } else { end })
    }

    /// "9 March 1887", "the 9th of March", "9. März".
    fn day_then_month(&self, index: usize) -> Option<(Clue, usize)> {
        let mut clue = Clue::default();
        clue.day = Some(day_of_month(self.written(index), &mut clue)?);
        let is_ordinal_stop = self.language != Language::English || !self.is_any(index + 1, &["."]);
        let month_at = self.skip(index + 1, &[".", "-", "day", "of"], 2);
        self.month(month_at, &mut clue)?;
        let (clue, end) = self.with_year(month_at + 1, clue);
        // In "page 2 March 9, 1887" the day is the 9.
        let has_own_day = self.language == Language::English
            && self.month_then_day(month_at).is_some_and(|(other, _)| other.day.is_some());
        (!has_own_day && (is_ordinal_stop || clue.year.is_some())).then_some((clue, end))
    }

    /// "March 9, 1887", "March 1887", "March".
    fn month_then_day(&self, index: usize) -> Option<(Clue, usize)> {
        let mut clue = Clue::default();
        let form = self.month(index, &mut clue)?;
        let day_at = self.skip(
            index + 1,
            &[".", ",", "the"],
            if form == Form::Full && self.is_any(index + 1, &[","]) { 0 } else { 2 },
        );
        let written = self.written(day_at);
        // OCR reads "9, 1887" as "9.1887".
        if let Some((day, joined_year)) = written.split_once('.')
            && let (Some(day), Some(year)) = (day_of_month(day, &mut clue), year(joined_year, &mut clue))
        {
            return Some((Clue { day: Some(day), year: Some(year), ..clue }, day_at + 1));
        }
        let spelled = SMALL_NUMBERS.iter().position(|word| day_at == index + 1 && written.eq_ignore_ascii_case(word));
        clue.day = day_of_month(written, &mut clue).or(spelled.map(|index| index as u8 + 1));
        if clue.day.is_some() {
            return Some(self.with_year(day_at + 1, clue));
        }
        // A day too damaged to read still leaves the month and year.
        let is_lost_day =
            written.len() <= 2 && self.tokens.get(day_at).is_some_and(|token| token.kind == TokenKind::Number);
        let (clue, end) = self.with_year(if is_lost_day { day_at + 1 } else { index + 1 }, clue);
        let is_verb = self.is_any(index, &["may", "march"]) && (index == 0 || self.words[index - 1].cue.is_none());
        match clue.year {
            Some(_) => Some((clue, end)),
            None => (form == Form::Full && !is_verb).then_some((clue, index + 1)),
        }
    }

    /// "2012-09-04", "16/10/67", "3.4.1820": one clue for each order in which it is a date.
    fn numeric(&self, index: usize) -> Option<(Vec<Clue>, usize)> {
        let separator = self.written(index + 1);
        let (parts, end): (Vec<&str>, _) = if matches!(separator, "/" | "-") && self.written(index + 3) == separator {
            (vec![self.written(index), self.written(index + 2), self.written(index + 4)], index + 5)
        } else if self.written(index).matches('.').count() == 2 {
            (self.written(index).split('.').collect(), index + 1)
        } else {
            return None;
        };
        let numbers: Vec<i16> = parts.iter().map(|part| part.parse().ok()).collect::<Option<_>>()?;
        let orders: &[[usize; 3]] = match (parts[0].len(), parts[2].len()) {
            (4, _) => &[[0, 1, 2]],
            (_, 2 | 4) if self.language != Language::English || numbers[0] == numbers[1] => &[[2, 1, 0]],
            (_, 2 | 4) => &[[2, 1, 0], [2, 0, 1]],
            _ => return None,
        };
        let reading = |&[year, month, day]: &[usize; 3]| {
            let mut clue = Clue {
                year: Some(numbers[year]),
                month: Some(numbers[month].try_into().ok()?),
                day: Some(numbers[day].try_into().ok()?),
                ..Clue::default()
            };
            clue.mark(Cue::Numeric, true);
            clue.mark(Cue::MonthFirst, month == 0);
            clue.mark(Cue::ShortYear, parts[year].len() == 2);
            (clue.exists() && (parts[year].len() == 2 || YEARS.contains(&numbers[year].into()))).then_some(clue)
        };
        let mut clues: Vec<Clue> = orders.iter().filter_map(reading).collect();
        let either_order = clues.len() > 1;
        clues.iter_mut().for_each(|clue| clue.mark(Cue::EitherOrder, either_order));
        (!clues.is_empty()).then_some((clues, end))
    }

    /// "the 12th inst.", or a year on its own.
    fn lone_number(&self, index: usize) -> Option<(Clue, usize)> {
        let mut clue = Clue::default();
        if self.is_any(index + 1, &["inst", "instant", "courant"]) {
            clue.day = Some(day_of_month(self.written(index), &mut clue)?);
            return Some((clue, index + 2));
        }
        clue.year = Some(year(self.written(index), &mut clue)?);
        let is_amount = index > 0
            && self.is_any(index - 1, &["$", "£", "€", "#", "no", "for"])
            && !self.is_any(index + 1, &[".", ","]);
        (!is_amount && !clue.has(Cue::Mended)).then_some((clue, index + 1))
    }

    fn date(&self, index: usize) -> Option<(Vec<Clue>, usize)> {
        let single = |(clue, end)| (vec![clue], end);
        match self.tokens.get(index)?.kind {
            TokenKind::Number => (self.numeric(index))
                .or_else(|| self.day_then_month(index).map(single))
                .or_else(|| self.lone_number(index).map(single)),
            // By itself it needs a word that leads into a date, or it may open a quotation.
            TokenKind::Mark => {
                let clue = self.with_short_year(index, Clue::default());
                clue.filter(|_| {
                    index > 0 && self.words[index - 1].cue.is_some_and(|cue| !matches!(cue, Cue::Past | Cue::Future))
                })
                .map(|clue| (vec![clue], index + 2))
            }
            TokenKind::Word => self.month_then_day(index).or_else(|| self.day_then_month(index)).map(single),
        }
    }

    /// A weekday, with the date that it leads into if there is one.
    fn weekday(&self, index: usize) -> Option<(Vec<Clue>, usize)> {
        let Name::Weekday(weekday, form) = self.name(index) else { return None };
        // "The New York Sun" and "the Sun" are newspapers.
        let is_in_a_name = index > 0
            && !self.tokens[index].starts_line
            && self.tokens[index - 1].kind == TokenKind::Word
            && (self.words[index - 1].cue.is_none() && self.is_any(index, &["sun"]));
        if is_in_a_name {
            return None;
        }
        let dated = self.date(self.skip(index + 1, &FILLERS, 3)).filter(|(clues, _)| clues[0].day.is_some());
        let is_word = form == Form::Full || form == Form::Damaged && weekday != 6;
        let (mut clues, end) = dated.or_else(|| is_word.then(|| (vec![Clue::default()], index + 1)))?;
        clues.iter_mut().for_each(|clue| clue.weekday = Some(weekday));
        Some((clues, end))
    }
}

pub(super) fn find(passage: &Passage) -> Vec<Clue> {
    let (mut clues, mut index) = (Vec::new(), 0);
    while let Some(token) = passage.tokens.get(index) {
        // A date opens with a number or a name, or with one character before a digit, as `l9 April` and `’87` do.
        let is_digit_next = passage
            .text
            .as_bytes()
            .get(passage.text.ceil_char_boundary(token.start as usize + 1))
            .is_some_and(u8::is_ascii_digit);
        let may_open = token.kind == TokenKind::Number || passage.words[index].name != Name::None || is_digit_next;
        match may_open.then(|| passage.weekday(index).or_else(|| passage.date(index))).flatten() {
            Some((found, end)) => {
                clues.extend(found.into_iter().map(|clue| Clue {
                    start: token.start,
                    end: passage.tokens[end - 1].end,
                    ..clue
                }));
                index = end;
            }
            None => index += 1,
        }
    }
    clues
}
