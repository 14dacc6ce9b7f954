//! Rich Text Format: the body and its notes. rtf-parser knows no code pages, table cells or footnotes, and the
//! exports of news databases need all three.

use std::collections::HashMap;

use encoding_rs::{Encoding, MACINTOSH, WINDOWS_1252};

use super::writing::Writing;
use crate::formats::read::input::failure::{Failure, Outcome};
use crate::formats::read::input::limits;
use crate::formats::read::input::source::Source;

/// What the control words of a group have set, until it ends.
#[derive(Clone, Copy, Default)]
struct Group {
    /// It holds something other than text, such as a picture.
    is_skipped: bool,
    is_hidden: bool,
    is_deleted: bool,
    begins_note: bool,
    font: Option<i32>,
    /// How many characters follow each Unicode one, for readers that do not know it.
    fallback_length: usize,
}

#[derive(Default)]
struct Reader {
    group: Group,
    outer: Vec<Group>,
    writing: Writing,
    /// The body, while a note is being read.
    body: Option<Writing>,
    code_page: Option<&'static Encoding>,
    default_font: Option<i32>,
    fonts: HashMap<i32, &'static Encoding>,
    /// A character may take several bytes, or two UTF-16 units, so these wait until their run ends.
    bytes: Vec<u8>,
    units: Vec<u16>,
    fallback_left: usize,
    is_after_star: bool,
}

pub fn text(source: &Source) -> Outcome<String> {
    let mut bytes = source.bytes(limits::DOCUMENT_BYTES)?;
    // A text editor may have saved it again as Unicode, whatever code page it names.
    if let Some((encoding, _)) = Encoding::for_bom(&bytes) {
        bytes = encoding.decode(&bytes).0.into_owned().into();
    }
    let unicode = str::from_utf8(&bytes).ok();
    let mut rest = &bytes[memchr::memchr(b'{', &bytes).unwrap_or(0)..];
    let mut reader = Reader { group: Group { fallback_length: 1, ..Group::default() }, ..Reader::default() };
    while let Some((&byte, after)) = rest.split_first() {
        rest = after;
        match byte {
            b'{' if reader.outer.len() >= limits::HTML_DEPTH => return Err(Failure::damaged("its groups do not end")),
            b'{' => reader.open(),
            b'}' => {
                source.progress.check()?;
                reader.close();
                if reader.outer.is_empty() && !rest.trim_ascii_start().starts_with(b"{\\rtf") {
                    return Ok(reader.writing.finish());
                }
            }
            b'\\' => rest = reader.control(rest),
            b'\r' | b'\n' => {}
            0x80.. if let Some(unicode) = unicode => {
                let at = unicode.len() - rest.len();
                reader.add(&unicode[unicode.floor_char_boundary(at - 1)..unicode.ceil_char_boundary(at)]);
                rest = &bytes[unicode.ceil_char_boundary(at)..];
            }
            _ => reader.add_byte(byte),
        }
    }
    Err(Failure::damaged("it ends before its last group does"))
}

impl Reader {
    fn open(&mut self) {
        self.flush();
        self.outer.push(self.group);
        (self.group.begins_note, self.fallback_left) = (false, 0);
    }

    fn close(&mut self) {
        self.flush();
        if let Some(body) = self.body.take_if(|_| self.group.begins_note) {
            let note = std::mem::replace(&mut self.writing, body);
            self.writing.add_note(note);
        }
        (self.group, self.fallback_left) = (self.outer.pop().unwrap_or_default(), 0);
    }

    fn is_shown(&self) -> bool {
        !(self.group.is_skipped || self.group.is_hidden || self.group.is_deleted)
    }

    fn add_byte(&mut self, byte: u8) {
        if self.fallback_left > 0 {
            self.fallback_left -= 1;
        } else if self.is_shown() {
            if !self.units.is_empty() {
                self.flush();
            }
            self.bytes.push(byte);
        }
    }

    fn add(&mut self, text: &str) {
        self.flush();
        if self.fallback_left > 0 {
            self.fallback_left -= 1;
        } else if self.is_shown() {
            self.writing.text.push_str(text);
        }
    }

    fn flush(&mut self) {
        if self.bytes.is_empty() && self.units.is_empty() {
            return;
        }
        let of_font = self.group.font.or(self.default_font).and_then(|font| self.fonts.get(&font).copied());
        let encoding = of_font.or(self.code_page).unwrap_or(WINDOWS_1252);
        self.writing.text.push_str(&encoding.decode_without_bom_handling(&self.bytes).0);
        self.writing.text.push_str(&String::from_utf16_lossy(&self.units));
        self.bytes.clear();
        self.units.clear();
    }

    /// Obeys what follows a backslash, and gives the rest.
    fn control<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        let (word, rest) = bytes.split_at(bytes.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
        if word.is_empty() {
            return self.symbol(bytes);
        }
        let sign = usize::from(rest.starts_with(b"-"));
        let digits = rest[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (number, rest) = rest.split_at(if digits > 0 { sign + digits } else { 0 });
        let number: Option<i32> = str::from_utf8(number).ok().and_then(|number| number.parse().ok());
        let rest = rest.strip_prefix(b" ").unwrap_or(rest);
        if word == b"bin" {
            return rest.get(number.unwrap_or(0).max(0) as usize..).unwrap_or_default();
        }
        self.word(str::from_utf8(word).unwrap_or_default(), number);
        rest
    }

    fn symbol<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        let Some((&symbol, rest)) = bytes.split_first() else { return bytes };
        match symbol {
            b'\'' => {
                let code = rest.get(..2).and_then(|code| u8::from_str_radix(str::from_utf8(code).ok()?, 16).ok());
                return code.inspect(|&byte| self.add_byte(byte)).map_or(rest, |_| &rest[2..]);
            }
            b'\\' | b'{' | b'}' => self.add_byte(symbol),
            b'*' => self.is_after_star = true,
            b'~' => self.add("\u{a0}"),
            b'_' => self.add("-"),
            b'\r' | b'\n' => self.word("par", None),
            _ => {}
        }
        rest
    }

    fn word(&mut self, word: &str, number: Option<i32>) {
        if word != "u" || !self.bytes.is_empty() {
            self.flush();
        }
        // A star marks a group that may be passed over. A text box and a footnote should not be.
        if std::mem::take(&mut self.is_after_star) && !matches!(word, "shpinst" | "footnote" | "shptxt") {
            self.group.is_skipped = true;
        }
        match word {
            "par" | "cell" | "nestcell" | "row" | "sect" | "page" if self.is_shown() => self.writing.end_paragraph(),
            "line" => self.add("\n"),
            "tab" => self.add("\t"),
            "emdash" => self.add("—"),
            "endash" => self.add("–"),
            "emspace" | "enspace" | "qmspace" => self.add(" "),
            "bullet" => self.add("•"),
            "lquote" => self.add("‘"),
            "rquote" => self.add("’"),
            "ldblquote" => self.add("“"),
            "rdblquote" => self.add("”"),
            "u" => {
                self.units.extend(number.filter(|_| self.is_shown()).map(|unit| unit as u16));
                self.fallback_left = self.group.fallback_length;
            }
            "uc" => self.group.fallback_length = number.unwrap_or(1).max(0) as usize,
            "ansicpg" => self.code_page = number.and_then(code_page),
            "mac" => self.code_page = Some(MACINTOSH),
            "deff" => self.default_font = number,
            "f" => self.group.font = number,
            "fcharset" => self.fonts.extend(self.group.font.zip(number.and_then(character_set))),
            "plain" => (self.group.font, self.group.is_hidden, self.group.is_deleted) = (None, false, false),
            "v" => self.group.is_hidden = number != Some(0),
            "deleted" => self.group.is_deleted = number != Some(0),
            "footnote" if self.body.is_none() => {
                (self.body, self.group.begins_note) = (Some(std::mem::take(&mut self.writing)), true);
            }
            "fonttbl" | "colortbl" | "stylesheet" | "info" | "pict" | "fldinst" | "objdata" | "sp" | "shprslt"
            | "header" | "headerl" | "headerr" | "headerf" | "footer" | "footerl" | "footerr" | "footerf" | "xe"
            | "tc" | "listtable" | "revtbl" | "annotation" | "nonesttables" => self.group.is_skipped = true,
            _ => {}
        }
    }
}

/// By Windows' numbers.
fn code_page(number: i32) -> Option<&'static Encoding> {
    let label = match number {
        932 => "shift_jis",
        936 => "gbk",
        949 => "euc-kr",
        950 => "big5",
        10_000 => "macintosh",
        65_001 => "utf-8",
        _ => &format!("windows-{number}"),
    };
    Encoding::for_label(label.as_bytes())
}

/// A font's own code page, where it names one.
fn character_set(number: i32) -> Option<&'static Encoding> {
    code_page(match number {
        0 => 1252,
        77 => 10_000,
        128 => 932,
        129 => 949,
        134 => 936,
        136 => 950,
        161 => 1253,
        162 => 1254,
        163 => 1258,
        177 => 1255,
        178 => 1256,
        186 => 1257,
        204 => 1251,
        222 => 874,
        238 => 1250,
        _ => return None,
    })
}
