use dateline::domain::Error;
use dateline::domain::written_date::DateOrder;
use dateline::formats::formula_escape::escape;
use dateline::formats::read::{Field, preview};
use proptest::prelude::*;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::*;

pub const CSV: &str = "id,title,text,date\n1,Fähre,\"Spät, wie üblich; schön.\",1923-05-02\n2,Brücke,Geplant,\n";

#[test]
fn a_table_saved_another_way_gives_the_same_articles() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let tabs = "ID\tTitle\tText\tDate\n1\tFähre\tSpät, wie üblich; schön.\t2 May 1923\n2\tBrücke\tGeplant\tn.d.";
    let json = r#"{"id":1,"title":"Fähre","text":"Spät, wie üblich; schön.","date":"1923-05-02"}
{"text":"Geplant","Title":"Brücke","date":null}"#;
    let saved: Vec<(&str, Vec<u8>)> = vec![
        ("a.csv", CSV.into()),
        ("a.CSV", format!("\u{feff}{}", CSV.replace('\n', "\r\n")).into()),
        ("a.csv", CSV.replace('\n', "\r").into()),
        ("a.csv", CSV.replace('\n', ",\n\n").into()),
        ("a.csv", CSV.replace(',', ", ").replace(",  ", ", ").into()),
        ("a.csv", format!("Clippings, box 4\n\n# Source: attic\n{CSV},,,\n").into()),
        ("a.csv", encoding_rs::WINDOWS_1252.encode(CSV).0.into()),
        ("a.csv", format!("sep=|\n{}", tabs.replace('\t', "|")).into()),
        ("a.txt", utf16(&format!("\u{feff}{tabs}"))),
        ("a.xls", utf16(tabs)),
        ("a.csv.gz", gzip(CSV)),
        ("a.zip", zip(&[("inner/a.csv.gz", gzip(CSV))])),
        ("a.jsonl", json.into()),
        ("a.dat", json.into()),
        ("a.jsonl", json.replace("null", "NaN,").into()),
        ("a.json", format!("[{},]", json.replace("null", "NaN").replace('\n', ",")).into()),
        ("a.jsonl", format!("[\n{}\n]", json.replace('\n', ",\n")).into()),
        ("a.json", format!(r#"{{"total":2,"response":{{"docs":[{}]}}}}"#, json.replace('\n', ",")).into()),
    ];
    for (number, (name, content)) in saved.into_iter().enumerate() {
        let import = import(name, content);
        assert_eq!(import.articles(), ["Fähre|Spät, wie üblich; schön.|1923-05-02", "Brücke|Geplant|"], "{number}");
        assert_eq!(import.skipped, [], "{number}");
    }
}

#[test]
fn a_legacy_encoding_is_found_far_down_a_file() {
    let text = format!("title,text\n{}東京,昨日の午後、東京で大きな地震がありました。\n", "a,plain\n".repeat(20_000));
    let import = import("a.csv", encoding_rs::SHIFT_JIS.encode(&text).0);
    assert_eq!(import.records[20_000].text, "昨日の午後、東京で大きな地震がありました。");
}

#[test]
fn a_bad_row_costs_only_itself() {
    let csv = import(
        "a.csv",
        "title,text\na,\"two\nlines\"\nb,\"open\nc,\"fine\"\nd,too,many\n,\ne,\"Hi\" he said\nf,\"open\ng,last\n",
    );
    assert_eq!(csv.articles(), ["a|two\nlines|", "b|\"open|", "c|fine|", "e|\"Hi\" he said|", "f|\"open|", "g|last|"]);
    assert!(csv.skipped_lines() == [6] && csv.says("A quote opens"));
    let lines =
        import("a.jsonl", "{\"title\":\"a\"}\n{\"title\":\n[1]\n\n{\"id\":3}\n{\"title\":\"b\",\"date\":\"soon\"}");
    assert_eq!((lines.articles(), lines.skipped_lines()), (vec!["a||".into(), "b||".into()], vec![2, 3, 5]));
    assert_eq!((lines.records[1].date_wording.as_deref(), lines.notices[0].0.line), (Some("soon"), Some(6)));
}

#[test]
fn a_key_that_first_appears_late_is_mapped() {
    let import = import("a.jsonl", "{\"text\":\"a\"}\n".repeat(300) + "{\"text\":\"b\",\"date\":1923,\"box\":7}");
    assert_eq!((edtf(&import.records[300]).as_str(), import.records[300].metadata["box"].as_str()), ("1923", "7"));
}

#[test]
fn nested_keys_count_only_where_the_top_has_none() {
    let nested = import("a.json", r#"{"headline":{"main":"Ferry"},"text":"Late.","meta":{"date":"1923"}}"#);
    assert_eq!(nested.articles(), ["Ferry|Late.|1923"]);
    assert_eq!(import("a.jsonl", r#"{"metadata":{"date":"2020"},"text":"Late.","date":null}"#).dates(), [""]);
}

#[test]
fn the_order_of_day_and_month_is_settled_by_the_whole_column() {
    let dates = |last: &str, date_order| {
        let folder = folder(&[("a.csv", format!("title,date\na,03/04/1923\n{}b,{last}\n", "x,\n".repeat(3000)))]);
        let options = ReadOptions { date_order, ..ReadOptions::default() };
        let asks = preview(&[folder.path().into()], &options, &Progress::default()).unwrap().tables[0]
            .unsettled_order
            .is_some();
        (Import::of(folder.path(), &options).map(|import| edtf(&import.records[0])), asks)
    };
    assert_eq!(dates("25/04/1923", None), (Ok("1923-04-03".into()), false));
    assert_eq!(dates("04/25/1923", Some(DateOrder::DayFirst)), (Ok("1923-03-04".into()), false));
    assert_eq!(dates("05/04/1923", Some(DateOrder::DayFirst)), (Ok("1923-04-03".into()), true));
    assert!(matches!(dates("05/04/1923", None), (Err(Error::AmbiguousDateOrder { line: 2, .. }), true)));
    let mixed = folder(&[("a.csv", "title,date\na,25/04/1923\nb,04/25/1923\nc,03/04/1923\n")]);
    assert!(matches!(
        Import::of(mixed.path(), &ReadOptions::default()),
        Err(Error::AmbiguousDateOrder { line: 4, .. })
    ));
}

#[test]
fn only_the_articles_own_date_is_recorded() {
    let date = |headings: &str, cells: &str| import("a.csv", format!("title,{headings}\na,{cells}\n")).dates().concat();
    assert_eq!(date("date,decided,estimate,best_date,begin,end,year", ",1901,1902-01-01,1903,1904,1905,1906"), "");
    assert_eq!(
        date("estimate,Load Date,Date (scanned),created_at,Date modified", "1902-01-01,2001,2002,2003,2004"),
        ""
    );
    assert_eq!(date("Scan date,Original Publication Date", "2001,1923"), "1923");
    assert_eq!(date("Year,Month,Day", "1923,5,2"), "1923-05-02");
    assert_eq!(date("Year,Month,Day", "1923,May,"), "1923-05");
    assert_eq!(date("Date Begin,Date End,Date Certainty", "1915,1918,approximate"), "1915~/1918~");
    assert_eq!(date("date", "9999-12-31"), "");
    assert!(import("a.csv", "title,date\na,8747\n").says("format the column as dates"));
    assert!(import("a.csv", "title,date\na,5/25/23\n").says("four-digit years"));
    assert!(import("a.csv", "title,when\na,1923-05-02\n").says("date=when"));
}

#[test]
fn the_user_can_change_the_mapping_and_preview_it() {
    let folder = folder(&[("a.csv", "title,date,Kop,Wanneer\nBox 4,2020,Veerboot,mei\n,,Brug,May 1923\n")]);
    let columns = ["title=kop", "Date = Wanneer"].map(|choice| choice.parse().unwrap()).into();
    let options = ReadOptions { columns, ..ReadOptions::default() };
    let import = Import::of(folder.path(), &options).unwrap();
    assert_eq!(import.articles(), ["Veerboot||", "Brug||1923-05"]);
    assert_eq!(import.records[0].metadata["date"], "2020");
    let table = &preview(&[folder.path().into()], &options, &Progress::default()).unwrap().tables[0];
    assert_eq!(table.fields, [None, None, Some(Field::Title), Some(Field::Date)]);
    assert!(table.rows[0].date.is_err());
    assert_eq!(table.rows[1].date, Ok(import.records[1].date));
}

#[test]
fn a_table_without_known_headings_gives_its_prose_or_a_reason() {
    let guessed =
        import("a.csv", "1,The ferry will not sail until the ice has gone.\n2,A bridge is planned for the spring.\n");
    assert_eq!(guessed.records.len(), 2);
    assert!(guessed.says("was taken for the text"));
    let catalogue = import("a.csv", "Citation,Date,Notes\nPetition 1,1783,For pay\nPetition 2,1784,\n");
    assert_eq!(catalogue.articles(), ["|For pay|1783", "|Petition 2|1784"]);
    assert!(import("a.csv", "width,height\n1,2\n").says("--column text=HEADING"));
}

pub fn workbook() -> Vec<u8> {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_column(0, 0, ["About", "This list was typed from the index cards."]).unwrap();
    let sheet = workbook.add_worksheet().set_name("Clippings").unwrap();
    sheet.write(0, 0, "Box 4").unwrap();
    sheet.write_row(2, 1, ["Title", "Date", "Text"]).unwrap();
    sheet.write_row(3, 1, ["Ferry", "", "The ferry is late."]).unwrap();
    sheet
        .write_with_format(
            3,
            2,
            ExcelDateTime::from_ymd(1923, 5, 2).unwrap(),
            &Format::new().set_num_format("mm/dd/yy"),
        )
        .unwrap();
    sheet.write_row(5, 1, ["Bridge", "circa 1924", "A bridge is planned."]).unwrap();
    sheet.write(1_000_000, 16_000, "stray").unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn reads_workbooks_whatever_their_name() {
    for content in [workbook(), fixture_bytes("sheet.ods"), fixture_bytes("sheet.xls")] {
        assert_eq!(
            import("a.csv", content).articles(),
            ["Ferry|The ferry is late.|1923-05-02", "Bridge|A bridge is planned.|1924~"]
        );
    }
    let origin = &import("a.xlsx", workbook()).records[1].origin;
    assert!(origin.file.ends_with("a.xlsx!Clippings") && origin.line == Some(6));
}

#[test]
fn a_day_of_1905_is_a_day_among_its_like() {
    let dates = |other_year: u16| {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet().write_row(0, 0, ["title", "date"]).unwrap();
        for (row, year) in [(1, 1905), (2, other_year)] {
            let day = ExcelDateTime::from_ymd(year, 4, 14).unwrap();
            sheet
                .write(row, 0, "a")
                .unwrap()
                .write_with_format(row, 1, day, &Format::new().set_num_format_index(14))
                .unwrap();
        }
        import("a.xlsx", workbook.save_to_buffer().unwrap()).dates()
    };
    assert_eq!(dates(1907), ["1905-04-14", "1907-04-14"]);
    assert_eq!(dates(1930), ["", "1930-04-14"]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn texts_come_through_csv_and_json_unchanged(
        texts in prop::collection::vec("[a ,;|\t\"'=\r\né東\\\\-]{0,12}", 1..6),
        separator in prop::sample::select(&b",;\t|"[..]),
        quote_all: bool,
    ) {
        let style = if quote_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
        let mut csv = csv::WriterBuilder::new().delimiter(separator).quote_style(style).from_writer(Vec::new());
        csv.write_record(["text", "title"]).unwrap();
        texts.iter().for_each(|text| csv.write_record([&*escape(text), "a"]).unwrap());
        let objects: Vec<String> = texts.iter().map(|text| serde_json::json!({"title": "a", "text": text}).to_string()).collect();
        let files = [("a.csv", csv.into_inner().unwrap()), ("a.jsonl", objects.join("\n").into()), ("a.json", format!("[{}]", objects.join(",")).into())];
        for (name, content) in files {
            let read: Vec<String> = import(name, content).records.into_iter().map(|record| record.text).collect();
            prop_assert_eq!(&read, &texts);
        }
    }
}
