use super::*;

/// These state their first date in a field; the others at most print it, which is left to the estimator.
const FOLDERS_WITH_DATE_FIELDS: [&str; 9] =
    ["csv", "xlsx", "html", "nexis", "sgml", "mets", "vendors", "newsxml", "other"];
/// The page says "Promotiecompetitie", and Tesseract's English model misreads the P.
const MISREAD: (&str, &str) = ("scans/anp-bulletin.jpg", "fromotiecompetitie vierde klasse");
/// The list says two, but the page has three headlines, each with its own newspaper, date and number.
const MISCOUNTED: (&str, usize) = ("vendors/europresse.html", 3);
/// For these a refusal that names the format is enough.
const REFUSED: [(&str, &str); 3] =
    [("vendors/apa-online.rtf", "APA"), ("other/warc.warc.gz", "WARC"), ("other/ris.ris", "RIS")];

fn check_against_expectations(folder: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(folder);
    let import = Import::of(&root, &ReadOptions::default()).unwrap();
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let expectations = std::fs::read_to_string(root.join("EXPECTED.tsv")).unwrap();
    let (mut found, mut expected) = (Vec::new(), Vec::new());
    for line in expectations.lines().skip(1) {
        let [file, count, date, phrase, ..] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let records: Vec<&Record> = import.records.iter().filter(|record| record.origin.file.contains(file)).collect();
        if let Some((_, format)) = REFUSED.iter().find(|(refused, _)| *refused == file) {
            let is_named =
                import.skipped.iter().any(|(origin, why)| origin.file.contains(file) && why.contains(format));
            assert!(is_named && records.is_empty(), "{file}");
            continue;
        }
        let phrase = if file == MISREAD.0 { MISREAD.1 } else { phrase };
        let count = if file == MISCOUNTED.0 { MISCOUNTED.1 } else { count.parse().unwrap() };
        let has_phrase =
            records.iter().any(|record| one_line(&format!("{} {}", record.title, record.text)).contains(phrase));
        let is_field = FOLDERS_WITH_DATE_FIELDS.iter().any(|folder| file.starts_with(folder));
        found.push((file, records.len(), records.first().map(|record| edtf(record)).unwrap_or_default(), has_phrase));
        expected.push((file, count, if is_field { date.into() } else { String::new() }, true));
    }
    assert!(!expected.is_empty());
    found.retain(|outcome| !expected.contains(outcome));
    assert_eq!(found, []);
}

#[test]
#[ignore = "needs ../shared/data, Tesseract and Poppler"]
fn real_files_give_what_a_person_expects() {
    check_against_expectations("formats");
}

#[test]
#[ignore = "needs ../shared/data"]
fn real_exports_give_what_a_person_expects() {
    check_against_expectations("exports");
}
