use proptest::prelude::*;

use super::*;

#[test]
fn what_cannot_be_read_is_listed_with_its_reason() {
    let nested = (0..6).fold(b"Late.".to_vec(), |inner, _| zip(&[("a.zip", inner)]));
    let ods = r#"<d><table><table-row number-rows-repeated="9000"><table-cell number-columns-repeated="9000"><p>x</p></table-cell></table-row></table></d>"#;
    let files: [(&str, Vec<u8>, &str); 12] = [
        ("a.txt", vec![], "empty"),
        ("a.bin", vec![0, 1, 2, 3, 0, 0, 0, 1], "does not read this kind"),
        (".DS_Store", "x".into(), "hidden"),
        ("a.csv", "title,text\n".into(), "no articles"),
        ("a.xml", "<ead/>".into(), "<ead>"),
        ("a.xml", documents::ALTO.as_bytes()[..200].into(), "cut short"),
        ("a.xml", format!("<alto>{}", "<a>".repeat(100_000)).into(), "deep"),
        ("a.html", "<div>".repeat(100_000).into(), "deep"),
        ("a.json", "[".repeat(100_000).into(), "not valid JSON"),
        ("a.zip", nested, "packed over 4 times"),
        ("a.zip", zip(&[("a.txt", vec![b'a'; 65 << 20])]), "unpacks to over 200 times"),
        (
            "a.ods",
            zip(&[("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", ods)]),
            "over the limit",
        ),
    ];
    for (name, content, reason) in files {
        let import = import_all(&[(name, content), ("z.txt", "Late.".into())]);
        assert!(import.says(reason), "{name}: {:?}", import.skipped);
        assert_eq!(import.articles(), ["|Late.|"]);
    }
}

#[test]
fn the_rows_before_a_cut_are_kept() {
    let packed = gzip((0..5000).map(|number| format!("{{\"text\":\"article {number}\"}}\n")).collect::<String>());
    let import = import("a.jsonl.gz", &packed[..packed.len() / 2]);
    assert!(import.records.len() > 1000);
    assert!(import.says(&format!("Nothing after line {} was read", import.records.len())));
}

#[test]
fn entities_are_neither_fetched_nor_expanded() {
    let page = r#"<!DOCTYPE alto [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "other.txt">]>
        <alto><String CONTENT="&b;&c;&#233;"/></alto>"#;
    assert_eq!(import_all(&[("a.xml", page), ("other.txt", "Other.")]).records[0].text, "&b;&c;é");
}

#[test]
#[should_panic]
fn a_panic_of_the_receiver_is_not_blamed_on_the_file() {
    let folder = folder(&[("a.txt", "Late.")]);
    let mut sink = |item| if matches!(item, Item::Record(_)) { panic!() } else { Ok(()) };
    let _ = read(&[folder.path().into()], &ReadOptions::default(), &Progress::default(), &mut sink);
}

fn samples() -> Vec<Vec<u8>> {
    let texts = [
        tables::CSV,
        documents::ALTO,
        documents::METS,
        documents::PAGE,
        documents::HOCR,
        collections::TDT,
        collections::NEXIS,
    ];
    let others = [
        documents::web_page("").into(),
        documents::docx(&["Late."]),
        r#"[{"title":"é","date":"1923"},{"text":"b"}]"#.into(),
        tables::workbook(),
        fixture_bytes("sheet.ods"),
        fixture_bytes("sheet.xls"),
        gzip(tables::CSV),
        fixture_bytes("../cases/exports/nexis-export.rtf"),
        fixture_bytes("../cases/rows/issues.json"),
        "<rss><channel><item><title>é</title><description>&lt;p>Late.</description></item></channel></rss>".into(),
    ];
    texts.map(Vec::from).into_iter().chain(others).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_file_is_accounted_for_and_costs_only_itself(
        mut content in prop::sample::select(samples()),
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..4),
        cut: Option<prop::sample::Index>,
    ) {
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut content) = byte);
        content.truncate(cut.map_or(usize::MAX, |cut| cut.index(content.len())));
        let import = import_all(&[("damaged", content), ("text/1.xml", documents::ALTO.into()), ("z.txt", "Late.".into())]);
        prop_assert_eq!(import.articles().pop(), Some("|Late.|".into()));
        let mut origins = import.records.iter().map(|record| &record.origin).chain(import.skipped.iter().chain(&import.notices).map(|(origin, _)| origin));
        prop_assert!(origins.any(|origin| origin.file.contains("damaged")));
    }
}
