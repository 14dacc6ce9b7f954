//! What a column can mean, and the headings that say so.

use std::str::FromStr;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::domain::Error;

/// Names that group fields and say nothing about them, as in `dc:date` and `metadata.date`.
pub const WRAPPERS: [&str; 6] = ["dc", "dcterms", "meta", "metadata", "fields", "attributes"];
const LONGEST_HEADING_BYTES: usize = 80;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Field {
    Id,
    Title,
    /// The only field that may take several columns.
    Text,
    Date,
    DateStart,
    DateEnd,
    Year,
    Month,
    Day,
    /// Words such as "approximate" that qualify the date.
    Certainty,
    Topic,
    Source,
    /// The name of the file that the row describes.
    File,
}

impl Field {
    pub const ALL: [Self; 13] = [
        Self::Id,
        Self::Title,
        Self::Text,
        Self::Date,
        Self::DateStart,
        Self::DateEnd,
        Self::Year,
        Self::Month,
        Self::Day,
        Self::Certainty,
        Self::Topic,
        Self::Source,
        Self::File,
    ];

    /// As `from_str` reads it.
    pub fn name(self) -> &'static str {
        ["id", "title", "text", "date", "start", "end", "year", "month", "day", "certainty", "topic", "source", "file"]
            [self as usize]
    }

    /// Headings as [`key`] gives them, the surest first.
    fn headings(self) -> &'static str {
        match self {
            Self::Id => {
                "id identifier articleid docid documentid docno itemid recordid uid uuid referencecode reference \
                 refno unitid componentunitidentifier refid shelfmark callnumber signatur kennung identifiant cote 識別子 記事id"
            }
            Self::Title => {
                "title headline headlinemain articletitle heading unittitle titel überschrift schlagzeile titre タイトル 見出し 題名 表題"
            }
            Self::Text => {
                "text fulltext body content articletext bodytext articlebody texts plaintext maintext ocr ocrtext \
                 transcript transcription contents bibocontent article story volltext inhalt texte contenu 本文 テキスト 内容 contenttext"
            }
            Self::Date => {
                "date publicationdate datepublished pubdate published publishdate publisheddate publishedat publishedon \
                 dateofpublication issuedate dateissued issued articledate recordeddate datum erscheinungsdatum datierung \
                 datedepublication datedeparution 日付 発行日 掲載日 年月日 発行年月日 公開日 dates dateexpression eventdates \
                 unitdate dateofcreation datecreated creationdate datetime dated"
            }
            Self::DateStart => {
                "startdate datestart datebegin begindate eventstartdates datefrom fromdate beginyear startyear begin"
            }
            Self::DateEnd => "enddate dateend eventenddates dateto todate endyear end",
            Self::Year => "year publicationyear pubyear jahr erscheinungsjahr année annee 年 発行年",
            Self::Month => "month monat mois 月",
            Self::Day => "day tag jour 日",
            Self::Certainty => "datecertainty datequalifier",
            Self::Topic => {
                "topic topics category subject section thema rubrik kategorie sujet rubrique catégorie トピック カテゴリ 分類"
            }
            Self::Source => {
                "source newspaper publication newspapertitle publicationtitle containertitle paper outlet publisher quelle zeitung \
                 journal 出典 新聞名 媒体"
            }
            Self::File => {
                "file filename filepath path datei dateiname fichier nomdefichier ファイル ファイル名 digitalobjectpath \
                 imagefile image scan"
            }
        }
    }

    /// The field that a heading names, if any.
    pub(crate) fn of(heading: &str) -> Option<Self> {
        static BY_KEY: LazyLock<FxHashMap<&str, Field>> = LazyLock::new(|| {
            Field::ALL.into_iter().flat_map(|field| field.headings().split(' ').map(move |key| (key, field))).collect()
        });
        Some(heading)
            .filter(|heading| heading.len() <= LONGEST_HEADING_BYTES)
            .and_then(|it| BY_KEY.get(&*key(it)).copied())
    }

    /// How surely a heading names this field; lower is surer.
    pub(crate) fn rank(self, heading_key: &str) -> Option<usize> {
        self.headings().split(' ').position(|known| known == heading_key)
    }
}

impl FromStr for Field {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|field| field.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            Error::invalid(format!("\"{name}\" is not a field; use one of {}.", Self::ALL.map(Self::name).join(", ")))
        })
    }
}

/// A heading's words in lower case, without a remark in brackets or a wrapper's name.
pub fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    let (mut after_lower, mut in_brackets) = (false, false);
    for character in heading.nfkc().take(200) {
        if in_brackets || character == '(' && !spaced.is_empty() {
            in_brackets = character != ')';
            continue;
        }
        if after_lower && character.is_uppercase() {
            spaced.push(' ');
        }
        after_lower = character.is_lowercase();
        spaced.extend(character.to_lowercase());
    }
    let words = spaced.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    words.skip_while(|word| WRAPPERS.contains(word)).map(String::from).collect()
}

/// What is left of a heading when case, spacing and punctuation are set aside.
pub fn key(heading: &str) -> String {
    words(heading).concat()
}

/// How many different fields these cells would name as headings.
pub fn named_fields(cells: &[impl AsRef<str>]) -> usize {
    let named = cells.iter().filter_map(|cell| Field::of(cell.as_ref()));
    named.fold(0_u32, |fields, field| fields | 1 << field as u32).count_ones() as usize
}
