//! Bytes to text: Unicode where they are that, and otherwise the encoding that was chosen, declared or guessed.

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::{Arc, LazyLock, OnceLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use regex::bytes::Regex;

use crate::domain::Error;

/// How much of a file is looked at to tell what it is.
pub const HEAD_BYTES: u64 = 64 * 1024;
pub const SAMPLE_BYTES: usize = 256 * 1024;
/// chardetng takes a country as its hint. Without one, the £ of an English text passes for the Ł of a Polish one.
const WESTERN: &[u8] = b"uk";

/// An encoding that a user can choose, by any of the names that web browsers know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TextEncoding(&'static Encoding);

impl TextEncoding {
    /// The usual ones, each with the writing that it is for.
    pub fn usual() -> impl Iterator<Item = (Self, &'static str)> {
        use encoding_rs::*;
        let usual = [
            (WINDOWS_1252, "Western"),
            (MACINTOSH, "Western, Mac"),
            (WINDOWS_1250, "Central European"),
            (ISO_8859_2, "Central European"),
            (WINDOWS_1257, "Baltic"),
            (WINDOWS_1254, "Turkish"),
            (WINDOWS_1251, "Cyrillic"),
            (KOI8_R, "Cyrillic"),
            (WINDOWS_1253, "Greek"),
            (WINDOWS_1255, "Hebrew"),
            (WINDOWS_1256, "Arabic"),
            (SHIFT_JIS, "Japanese"),
            (EUC_JP, "Japanese"),
            (GBK, "Chinese, simplified"),
            (BIG5, "Chinese, traditional"),
            (EUC_KR, "Korean"),
        ];
        usual.into_iter().map(|(encoding, writing)| (Self(encoding), writing))
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

impl FromStr for TextEncoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Encoding::for_label_no_replacement(name.as_bytes()).map(Self).ok_or_else(|| {
            Error::invalid(format!("\"{name}\" is not an encoding; use one such as windows-1250 or shift_jis."))
        })
    }
}

/// Decodes one file, and keeps what the report should say about that.
#[derive(Clone, Default)]
pub struct Decoder {
    pub chosen: Option<TextEncoding>,
    remark: Arc<OnceLock<String>>,
}

impl Decoder {
    pub fn new(chosen: Option<TextEncoding>) -> Self {
        Self { chosen, remark: Arc::default() }
    }

    pub fn remark(&self) -> Option<&String> {
        self.remark.get()
    }

    /// The encoding of a file that holds these bytes, or begins with them.
    pub fn encoding(&self, bytes: &[u8]) -> &'static Encoding {
        let chosen = self.chosen.map(|chosen| chosen.0);
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let wide = || chosen.filter(|chosen| !chosen.is_ascii_compatible()).or_else(|| unmarked_utf16(bytes));
        marked.or_else(wide).unwrap_or_else(|| match guess(bytes) {
            guessed if guessed == UTF_8 || is_damaged_utf8(bytes) => UTF_8,
            guessed => chosen.unwrap_or(guessed),
        })
    }

    /// XML and HTML name their encoding, which counts unless the file has since been saved as Unicode.
    fn declared(&self, markup: &[u8], found: &'static Encoding) -> Option<&'static Encoding> {
        static DECLARED: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?i-u)(?:encoding|charset)\s*=\s*["']?([\w-]+)"#).expect("the pattern is valid")
        });
        let name = DECLARED.captures(&markup[..markup.len().min(2048)]).filter(|_| self.chosen.is_none())?;
        Encoding::for_label_no_replacement(&name[1]).filter(|&declared| is_legacy(declared) && is_legacy(found))
    }

    pub fn text<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        self.decode(bytes, self.encoding(bytes))
    }

    pub fn markup<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        let found = self.encoding(bytes);
        self.declared(bytes, found).map_or_else(|| self.decode(bytes, found), |declared| declared.decode(bytes).0)
    }

    /// The start of a file, of which the report need hear nothing, and its encoding if that is not Unicode.
    pub fn glance<'a>(&self, head: &'a [u8]) -> (Cow<'a, str>, Option<TextEncoding>) {
        let found = self.encoding(head);
        let declared = Some(head).filter(|head| head.trim_ascii_start().starts_with(b"<"));
        let encoding = declared.and_then(|markup| self.declared(markup, found)).unwrap_or(found);
        (encoding.decode(head).0, is_legacy(encoding).then_some(TextEncoding(encoding)))
    }

    pub fn decode<'a>(&self, bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
        let (text, _, has_errors) = encoding.decode(bytes);
        self.note(encoding, has_errors);
        text
    }

    pub fn note(&self, encoding: &'static Encoding, has_errors: bool) {
        let name = encoding.name();
        let remedy = "choose another in the preview or with --encoding";
        if is_legacy(encoding) && self.chosen.is_none() {
            self.remark
                .get_or_init(|| format!("Its encoding was guessed to be {name}; if letters are wrong, {remedy}."));
        } else if has_errors {
            self.remark
                .get_or_init(|| format!("Some of its bytes are not {name}, and each was replaced with \u{fffd}."));
        }
    }
}

fn is_legacy(encoding: &'static Encoding) -> bool {
    encoding.output_encoding() != UTF_8
}

/// Whether a line says anything about its encoding. Escapes switch between the scripts of ISO-2022-JP.
pub fn is_telling(line: &[u8]) -> bool {
    !line.is_ascii() || line.contains(&0x1B)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    if !bytes.contains(&0x1B) && std::str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| is_telling(line));
    let sample: Vec<u8> = lines.flatten().copied().take(SAMPLE_BYTES).collect();
    let is_cut = sample.len() == SAMPLE_BYTES || bytes.len() as u64 == HEAD_BYTES;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(&sample, !is_cut);
    detector.guess(Some(WESTERN), Utf8Detection::Allow)
}

/// chardetng rules UTF-8 out at the first damaged byte, which would garble all the sound ones.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let sound = |chunk: std::str::Utf8Chunk| chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count();
    let damaged = bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count();
    damaged > 0 && bytes.utf8_chunks().map(sound).sum::<usize>() >= damaged * 2
}

/// chardetng does not know UTF-16. Without a byte order mark it shows by the zeros in Latin letters.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let head = &head[..head.len().min(512)];
    let zeros = |offset: usize| head.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (0, odd) if odd * 4 > head.len() => Some(UTF_16LE),
        (even, 0) if even * 4 > head.len() => Some(UTF_16BE),
        _ => None,
    }
}
