//! The one pass over an article that everything later stands on.

use std::borrow::Cow;
use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::brill::{self, Tag};
use super::clues::{self, CalendarWord, Clue, ClueKind, Cue, Passage};
use super::{Language, TermClass, Token, TokenKind, tokenize};

/// OCR makes up new words without end, so each thread's memory of them is emptied at this size.
const MOST_REMEMBERED_WORDS: usize = 200_000;
/// Anything longer is a web address or noise.
const LONGEST_TERM_BYTES: usize = 48;

/// An article's tokens, terms and calendar clues.
#[derive(Debug, Clone)]
pub struct Analysis {
    pub language: Language,
    pub title_tokens: Vec<Token>,
    pub text_tokens: Vec<Token>,
    /// In reading order, those of the title first.
    pub terms: Vec<TermUse>,
    pub title_term_count: usize,
    pub clues: Vec<Clue>,
}

#[derive(Debug, Clone, Copy)]
pub struct TermUse {
    /// A hash of the stem.
    pub key: u64,
    pub class: TermClass,
    token: u32,
}

impl Analysis {
    /// The word behind the term at `index`, in lower case, for showing the term to a person.
    pub fn word(&self, index: usize, title: &str, text: &str) -> String {
        self.spelling(index, title, text).to_lowercase()
    }

    /// The same as it is written, unless it looks like a scrap of OCR.
    pub fn whole_word(&self, index: usize, title: &str, text: &str) -> Option<String> {
        let word = self.spelling(index, title, text);
        let (length, mut rest) = (word.chars().count(), word.chars().skip(1));
        let is_name = word.starts_with(char::is_uppercase)
            && (rest.clone().all(char::is_lowercase) || rest.all(char::is_uppercase));
        let has_vowel = word.contains(|c: char| "aeiouyAEIOUY".contains(c) || !c.is_ascii());
        let is_whole = match self.language {
            _ if self.terms[index].class == TermClass::Number => length > 2 && !word.contains(char::is_alphabetic),
            Language::Japanese => true,
            Language::English => length > 2 && brill::knows(&word) || length > 3 && is_name && has_vowel,
            _ => length > 3 && has_vowel && word.chars().all(char::is_alphabetic),
        };
        is_whole.then(|| word.into())
    }

    fn spelling<'a>(&self, index: usize, title: &'a str, text: &'a str) -> Cow<'a, str> {
        let (tokens, passage) =
            if index < self.title_term_count { (&self.title_tokens, title) } else { (&self.text_tokens, text) };
        tokens[self.terms[index].token as usize].spelling(passage)
    }
}

/// All that depends on a word alone.
#[derive(Clone, Copy)]
struct Word {
    /// `None` for a stop word or a mark.
    key: Option<u64>,
    is_capitalised: bool,
    entry: brill::Entry,
    calendar: CalendarWord,
}

struct Lexicon {
    language: Language,
    stemmer: Option<frostem::Stemmer>,
    stop_words: FxHashSet<&'static str>,
    /// Words of up to 15 bytes, which are nearly all, are their own keys.
    short_words: FxHashMap<u128, Word>,
}

thread_local! {
    static LEXICONS: RefCell<[Option<Lexicon>; Language::ALL.len()]> = RefCell::default();
}

pub fn analyse(title: &str, text: &str) -> Analysis {
    let language = Language::detect(if text.len() > title.len() { text } else { title });
    let mut analysis = Analysis {
        language,
        title_tokens: tokenize(title, language),
        text_tokens: tokenize(text, language),
        terms: Vec::with_capacity(text.len() / 9),
        title_term_count: 0,
        clues: Vec::new(),
    };
    LEXICONS.with_borrow_mut(|lexicons| {
        let lexicon = lexicons[language as usize].get_or_insert_with(|| Lexicon::new(language));
        lexicon.read(title, &analysis.title_tokens, true, &mut analysis.terms, &mut analysis.clues);
        analysis.title_term_count = analysis.terms.len();
        lexicon.read(text, &analysis.text_tokens, false, &mut analysis.terms, &mut analysis.clues);
    });
    clues::compare(title, text, &mut analysis.clues);
    analysis
}

impl Lexicon {
    fn new(language: Language) -> Self {
        Self {
            language,
            stemmer: language.stemmer(),
            stop_words: language.stop_words(),
            short_words: FxHashMap::default(),
        }
    }

    fn read(&mut self, text: &str, tokens: &[Token], is_title: bool, terms: &mut Vec<TermUse>, clues: &mut Vec<Clue>) {
        let words: Vec<Word> = tokens.iter().map(|token| self.remembered(text, token)).collect();
        let calendar_words: Vec<_> = words.iter().map(|word| word.calendar).collect();
        let found = Passage { text, tokens, words: &calendar_words, language: self.language, is_title }.clues();
        let tags = match self.language {
            Language::English => brill::tag(&words.iter().map(|word| word.entry).collect::<Vec<_>>()),
            _ => vec![None; words.len()],
        };
        let mastheads: Vec<_> = found.iter().filter_map(|clue| masthead(clue, tokens, is_title)).collect();
        for (index, (word, tag)) in words.iter().zip(tags).enumerate() {
            let Some(key) = word.key.filter(|_| !mastheads.iter().any(|masthead| masthead.contains(&index))) else {
                continue;
            };
            let class = match tag {
                _ if tokens[index].kind == TokenKind::Number => TermClass::Number,
                // The words that the tagger lacks are mostly nouns.
                None | Some(Tag::Noun | Tag::Propn) if word.is_capitalised => TermClass::Name,
                None | Some(Tag::Noun | Tag::Propn) => TermClass::Noun,
                Some(_) => TermClass::Other,
            };
            terms.push(TermUse { key, class, token: index as u32 });
        }
        clues.extend(found);
    }

    fn remembered(&mut self, text: &str, token: &Token) -> Word {
        let written = text[token.range()].as_bytes();
        if written.len() > 15 {
            return self.word(text, token);
        }
        let mut packed = [written.len() as u8; 16];
        packed[..written.len()].copy_from_slice(written);
        let key = u128::from_le_bytes(packed);
        if let Some(word) = self.short_words.get(&key) {
            return *word;
        }
        if self.short_words.len() == MOST_REMEMBERED_WORDS {
            self.short_words.clear();
        }
        let word = self.word(text, token);
        self.short_words.insert(key, word);
        word
    }

    fn word(&self, text: &str, token: &Token) -> Word {
        let spelling = token.spelling(text);
        let lower_case = spelling.to_lowercase();
        let is_term = match token.kind {
            TokenKind::Mark => false,
            TokenKind::Number => true,
            TokenKind::Word => {
                // Japanese writes its particles and endings in hiragana.
                let is_particle = lower_case.len() <= 6 && lower_case.chars().all(|c| matches!(c, 'ぁ'..='ゖ'));
                lower_case.len() > 1 && !is_particle && !self.stop_words.contains(lower_case.as_str())
            }
        };
        let stem = || self.stemmer.as_ref().map_or(Cow::from(&lower_case), |stemmer| stemmer.stem(&lower_case));
        Word {
            key: (is_term && lower_case.len() <= LONGEST_TERM_BYTES).then(|| xxh3_64(stem().as_bytes())),
            is_capitalised: spelling.starts_with(|c: char| c.is_uppercase() || matches!(c, 'ァ'..='ヺ')),
            entry: brill::Entry::of(&lower_case),
            calendar: CalendarWord::of(&spelling, &lower_case, self.language),
        }
    }
}

/// The tokens of a printed date, and of its line if that is a masthead. They make no terms: articles
/// of one issue would match through them, and teach a likeness that clippings never have.
fn masthead(clue: &Clue, tokens: &[Token], is_title: bool) -> Option<std::ops::Range<usize>> {
    let first = tokens.partition_point(|token| token.end <= clue.start);
    let after = tokens.partition_point(|token| token.start < clue.end);
    match clue.kind() {
        ClueKind::FullDate if clue.has(Cue::Heading) && !is_title => {
            let line_start = tokens[..=first].iter().rposition(|token| token.starts_line).unwrap_or(0);
            Some(line_start..after + tokens[after..].iter().take_while(|token| !token.starts_line).count())
        }
        ClueKind::FullDate => Some(first..after),
        ClueKind::DayAndMonth if clue.has(Cue::Dateline) || clue.has(Cue::Heading) => Some(first..after),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str, keep: impl Fn(TermClass) -> bool) -> Vec<String> {
        let analysis = analyse("", text);
        (0..analysis.terms.len())
            .filter(|&index| keep(analysis.terms[index].class))
            .map(|index| analysis.word(index, "", text))
            .collect()
    }

    #[test]
    fn finds_the_nouns() {
        assert_eq!(
            words("The old bridges of Quenby collapsed in 2 storms.", TermClass::is_noun),
            ["bridges", "quenby", "storms"]
        );
    }

    #[test]
    fn forms_of_a_word_share_a_term() {
        for text in [
            "the bridge and the Bridges",
            "die Brücke und die Brücken",
            "le cheval et les chevaux",
            "the ofﬁce and the of-\nfices",
        ] {
            let terms = analyse("", text).terms;
            assert!(terms.len() == 2 && terms[0].key == terms[1].key, "{text}");
        }
    }

    #[test]
    fn a_masthead_makes_no_terms() {
        assert_eq!(words("THE BEE, MARCH 9, 1887. NUMBER 264\nThe bridge is open.", |_| true), ["bridge", "open"]);
    }
}
