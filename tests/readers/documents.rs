use dateline::formats::read::{TEXT_FROM, scan_image};
use proptest::prelude::*;

use super::*;

const FERRY: &str = "The ferry will not sail until the ice has gone.";

pub const ALTO: &str = r#"<?xml version="1.0" encoding="UTF-8"?><alto><Layout><Page><PrintSpace>
<TextBlock ID="b1"><TextLine><String ID="w1" CONTENT="Fähre"/><SP/><String ID="w2" CONTENT="ver" SUBS_TYPE="HypPart1" SUBS_CONTENT="verspätet"/><HYP CONTENT="-"/></TextLine>
<TextLine><String CONTENT="spätet" SUBS_TYPE="HypPart2"/><String ID="w3" CONTENT="heute"/></TextLine></TextBlock>
<TextBlock ID="b2"><TextLine><String CONTENT="Salt &amp; soap"/></TextLine></TextBlock></PrintSpace></Page></Layout></alto>"#;

pub const METS: &str = r#"<mets xmlns:xlink="x"><metsHdr CREATEDATE="2014-03-27"/>
<dmdSec ID="d"><mods><titleInfo><title>Harbour Post</title></titleInfo><originInfo><dateIssued>1858-12-07</dateIssued></originInfo></mods></dmdSec>
<fileSec><file ID="p1"><FLocat xlink:href="file://./text/1.xml"/></file></fileSec>
<structMap TYPE="LOGICAL"><div TYPE="ISSUE" DMDID="d">
<div ID="a" TYPE="ARTICLE" LABEL="Ferry"><fptr><area FILEID="p1" BEGIN="w1" END="w2"/></fptr></div>
<div ID="b" TYPE="ADVERTISEMENT"><fptr><area FILEID="p1" BEGIN="b2"/></fptr></div></div></structMap></mets>"#;

pub const PAGE: &str = r#"<pc:PcGts xmlns:pc="x"><Metadata><Created>2021-12-14</Created></Metadata><Page>
<ReadingOrder><OrderedGroup><RegionRefIndexed index="1" regionRef="a"/><RegionRefIndexed index="0" regionRef="b"/></OrderedGroup></ReadingOrder>
<TextRegion id="a"><TextLine><Word><TextEquiv><Unicode>second</Unicode></TextEquiv></Word></TextLine><TextEquiv><Unicode>second</Unicode></TextEquiv></TextRegion>
<TextRegion id="b"><TextEquiv><Unicode>firſt</Unicode></TextEquiv></TextRegion></Page></pc:PcGts>"#;

pub const HOCR: &str = r#"<html><head><title/></head><body><div class='ocr_page'><p class='ocr_par'>
<span class='ocr_line'><span class='ocrx_word'><b>L</b>ate</span> <span class='ocrx_word'>ferry</span></span>
<span class='ocr_line'><span class='ocrx_word'>again</span></span></p></div></body></html>"#;

pub fn docx(paragraphs: &[&str]) -> Vec<u8> {
    let paragraphs: String = paragraphs
        .iter()
        .map(|text| format!("<w:p><w:r><w:t>{text}</w:t></w:r><w:del><w:t>gone</w:t></w:del></w:p>"))
        .collect();
    zip(&[("word/document.xml", format!("<w:document><w:body>{paragraphs}</w:body></w:document>"))])
}

pub fn web_page(head: &str) -> String {
    format!(
        "<!DOCTYPE html><html><head><title>No ferry before the thaw comes</title>{head}</head><body><nav><a href=/>Home</a></nav>\
         <article><p>{}</p></article><aside><time datetime=2020-01-01>Most read</time></aside></body></html>",
        [FERRY; 15].join(" ")
    )
}

#[test]
fn reads_each_format_by_its_content() {
    let latin = encoding_rs::WINDOWS_1252.encode(&ALTO.replace("UTF-8", "ISO-8859-1")).0.into_owned();
    let files: [(Vec<u8>, &str); 7] = [
        (ALTO.into(), "Fähre verspätet\nheute\n\nSalt & soap"),
        (latin, "Fähre verspätet\nheute\n\nSalt & soap"),
        (PAGE.into(), "firſt\n\nsecond"),
        (HOCR.into(), "Late ferry\nagain"),
        (docx(&["One &lt;1&gt;", "Two"]), "One <1>\n\nTwo"),
        (fixture_bytes("ferry.pdf"), FERRY),
        ("<Late> news,\r\nof the day, in text".into(), "<Late> news,\nof the day, in text"),
    ];
    for (content, text) in files {
        assert_eq!(import("a.txt", &content).articles(), [format!("|{text}|")]);
        assert_eq!(import("a.zip", zip(&[("a.gz", gzip(content))])).articles(), [format!("|{text}|")]);
    }
}

#[test]
fn a_web_page_gives_its_article_and_its_date_of_publication() {
    let heads = [
        (r#"<meta property="article:published_time" content="2015-07-24T23:30:00-08:00">"#, "2015-07-24"),
        (r#"<script type="application/ld+json">{"datePublished": "2015-07-24"}</script>"#, "2015-07-24"),
        (r#"<META NAME="DC.date" CONTENT="24 July 2015">"#, "2015-07-24"),
        (r#"<meta property="article:modified_time" content="2019-01-01">"#, ""),
    ];
    for (head, date) in heads {
        assert_eq!(
            import("a.html", web_page(head)).articles(),
            [format!("No ferry before the thaw comes|{}|{date}", [FERRY; 15].join(" "))]
        );
    }
}

#[test]
fn a_readers_comment_does_not_date_the_page() {
    let date = |inside: &str| {
        import("a.html", web_page("").replace("</article>", &format!("{inside}</article>"))).dates().concat()
    };
    let comment = r#"<ol class="comment-list"><li><time itemprop="datePublished" datetime="2020-08-09"></time></ol>"#;
    assert_eq!(date(comment), "");
    assert_eq!(date(&format!(r#"<footer><time datetime="2019-04-03"></time></footer>{comment}"#)), "2019-04-03");
    assert_eq!(
        date(r#"<script type="application/ld+json">{"comment": [{"datePublished": "2020-08-09"}]}</script>"#),
        ""
    );
    assert_eq!(date(&format!(r#"<p>{} <time datetime="1923-05-02">Once</time></p>"#, [FERRY; 4].join(" "))), "");
}

#[test]
fn a_mets_issue_is_split_and_its_pages_are_not_imported_twice() {
    let files = [("issue/mets.xml", METS), ("issue/text/1.xml", ALTO)];
    let on_disk = folder(&files);
    let alone = Import::of(&on_disk.path().join("issue/mets.xml"), &ReadOptions::default()).unwrap();
    for import in [import_all(&files), import("a.zip", zip(&files)), alone] {
        assert_eq!(import.articles(), ["Ferry|Fähre verspätet|1858-12-07"]);
        assert_eq!(import.records[0].source.as_deref(), Some("Harbour Post"));
        assert!(import.says("1 advertisements"));
    }
    let pages = import_all(&[("mets.xml", METS.replace("ARTICLE", "OTHER")), ("text/1.xml", ALTO.into())]);
    assert_eq!(pages.articles(), ["|Fähre verspätet\nheute\n\nSalt & soap|1858-12-07"]);
    assert!(import("mets.xml", METS).says("text/1.xml is missing"));
}

#[test]
fn a_mets_file_cannot_reach_outside_its_folder() {
    let folder = folder(&[("issue/mets.xml", METS.replace("./text", "..")), ("1.xml", ALTO.into())]);
    assert_eq!(Import::of(&folder.path().join("issue"), &ReadOptions::default()).unwrap().records, []);
}

#[test]
fn the_scan_beside_a_text_is_shown_and_not_read_again() {
    let scan = fixture_bytes("ferry-scan.png");
    let files = [("p1.png", scan.clone()), ("p1.xml", ALTO.into()), ("p2.txt", FERRY.into())];
    for folder in [folder(&files), folder(&[("a.zip", zip(&files))])] {
        let import = Import::of(folder.path(), &ReadOptions::default()).unwrap();
        let image = |record: usize, page| scan_image(&import.records[record].origin, page).unwrap();
        assert_eq!((import.records.len(), image(0, 0), image(0, 1), image(1, 0)), (2, Some(scan.clone()), None, None));
    }
}

#[test]
#[ignore = "needs Tesseract and Poppler"]
fn scans_go_through_ocr() {
    for (name, is_scan) in [("ferry-scan.png", true), ("ferry.pdf", false)] {
        let record = &Import::of(&fixture(name), &ReadOptions::default()).unwrap().records[0];
        assert_eq!((record.text.trim(), record.date, record.metadata.contains_key(TEXT_FROM)), (FERRY, None, is_scan));
        assert!(scan_image(&record.origin, 0).unwrap().unwrap().starts_with(b"\x89PNG"));
        assert_eq!(scan_image(&record.origin, 1), Ok(None));
    }
    let options = ReadOptions { ocr_languages: Some("zzz".into()), ..ReadOptions::default() };
    assert!(Import::of(&fixture("ferry-scan.png"), &options).unwrap().says("lacks a language"));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn words_come_through_markup_unchanged(words in prop::collection::vec("[a-zé東<>&\"';#]{1,8}", 1..8)) {
        let each = |before: &str, after: &str| -> String {
            words.iter().map(|word| format!("{before}{}{after}", quick_xml::escape::escape(word))).collect()
        };
        let files: [Vec<u8>; 5] = [
            format!("<alto><TextLine>{}</TextLine></alto>", each("<String CONTENT=\"", "\"/>")).into(),
            format!("<PcGts><TextRegion><TextLine>{}</TextLine></TextRegion></PcGts>", each("<Word><TextEquiv><Unicode>", "</Unicode></TextEquiv></Word>")).into(),
            format!("<html><div class='ocr_page'>{}</div></html>", each("<span class='ocrx_word'>", "</span>")).into(),
            format!("<DOC><TEXT>{}</TEXT></DOC>", each("", " ")).into(),
            docx(&[&each("", " ")]),
        ];
        for content in files {
            prop_assert_eq!(&import("a", content).records[0].text, &words.join(" "));
        }
    }
}
