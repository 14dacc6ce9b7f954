//! The contract of `dateline-cli`, from outside.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, content)| fs::write(folder.0.path().join(name), content).unwrap());
        folder
    }

    fn with_sample() -> Self {
        let folder = Self::with(&[("sample.jsonl", include_str!("../assets/sample/sample.jsonl"))]);
        folder.run("import p.dateline sample.jsonl").unwrap();
        folder
    }

    /// Standard output and then standard error, or on failure the latter.
    fn run(&self, line: &str) -> Result<(String, String), String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dateline-cli"));
        let output = command.args(line.split(' ')).current_dir(self.0.path()).output().unwrap();
        let [results, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        if output.status.success() { Ok((results, messages)) } else { Err(messages) }
    }

    fn json(&self, line: &str) -> Vec<Value> {
        self.run(line).unwrap().0.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn the_demo_dates_the_sample_and_calls_it_fictional() {
    let (results, messages) = Folder::with(&[]).run("demo").unwrap();
    assert!(results.lines().filter(|line| line.starts_with("hc-") && line.contains(" 192")).count() > 60);
    assert!(messages.contains("fictional"));
}

#[test]
fn every_method_dates_only_the_undated_and_repeats_itself() {
    let (folder, twin) = (Folder::with_sample(), Folder::with_sample());
    for method in ["paper", "nearest", "combined"] {
        let [rows, twin_rows] = [&folder, &twin].map(|folder| {
            folder.run(&format!("estimate p.dateline --method {method} --tolerance 14")).unwrap();
            folder.json("export p.dateline --format jsonl")
        });
        assert_eq!((rows.len(), &rows), (200, &twin_rows));
        for row in rows {
            let has_day = row["date"].as_str().is_some_and(|date| date.len() == 10);
            assert_eq!(row["estimate"].is_null(), has_day, "{row}");
            assert_eq!(row["confidence"].is_number(), !has_day && method == "combined", "{row}");
            assert_eq!(row["confidence"].is_number(), row["earliest"].is_string() && row["latest"].is_string());
        }
    }
}

#[test]
fn a_bad_row_costs_only_itself_and_importing_again_adds_nothing() {
    let rows = "{\"id\":\"a\",\"text\":\"One.\",\"date\":\"1923\"}\n{\"id\":\n{\"id\":\"b\",\"text\":\"Two.\",\"box\":\"007\"}\n";
    let folder = Folder::with(&[("rows.jsonl", rows)]);
    let (results, messages) = folder.run("import p.dateline rows.jsonl").unwrap();
    assert!(results.contains("Imported 2") && messages.contains("rows.jsonl, line 2"), "{results} {messages}");
    assert!(folder.run("import p.dateline rows.jsonl").unwrap().0.contains("Imported 0"));
    let rows = folder.json("export p.dateline --format jsonl");
    assert_eq!((rows.len(), &rows[0]["date"], &rows[1]["box"]), (2, &"1923".into(), &"007".into()));
}

#[test]
fn a_reference_corpus_teaches_and_gets_no_estimates() {
    let clipping = "id,text\nclip,Miss Penhallow opened her campaign for a wash-house in Limpet Court.\n";
    let folder = Folder::with(&[("old.jsonl", include_str!("../assets/sample/sample.jsonl")), ("new.csv", clipping)]);
    for line in ["import p.dateline old.jsonl --reference", "import p.dateline new.csv", "estimate p.dateline"] {
        folder.run(line).unwrap();
    }
    let mut rows = folder.json("export p.dateline --format jsonl");
    rows.retain(|row| row["estimate"].is_string());
    assert_eq!((rows.len(), &rows[0]["id"]), (1, &"clip".into()));
}

#[test]
fn a_plain_estimate_keeps_the_tolerance_and_evidence_that_were_chosen() {
    let folder = Folder::with_sample();
    let says = |line| folder.run(line).map(|(results, messages)| results + &messages).unwrap();
    says("estimate p.dateline --tolerance 3 --without bursts,wording");
    let kept = says("estimate p.dateline");
    assert!(kept.contains("within 3 days") && kept.contains("left out: bursts, wording"), "{kept}");
    assert!(!says("estimate p.dateline --without").contains("left out"));
    assert!(!says("estimate p.dateline --defaults").contains("within 3 days"));
}

#[test]
fn the_samples_scrapbook_is_found_to_be_in_order() {
    let folder = Folder::with_sample();
    folder.run("estimate p.dateline").unwrap();
    let listing = folder.run("containers p.dateline").unwrap().0;
    assert!(listing.contains("42 clippings. It runs forwards in time, with 1 stray."), "{listing}");
    assert_eq!(folder.json("next p.dateline --count 2 --json")[0]["next"].as_array().unwrap().len(), 2);
}

#[test]
fn the_audit_lists_a_wrong_date_of_the_sample() {
    let report = Folder::with_sample().json("audit p.dateline --json").remove(0);
    let mut first = report["suspects"].as_array().unwrap().iter().take(4);
    assert!(first.any(|suspect| suspect["id"] == "hc-065" || suspect["id"] == "hc-107"), "{report}");
}

#[test]
fn other_files_and_newer_projects_are_refused_and_left_alone() {
    let folder = Folder::with_sample();
    let path = |name: &str| folder.0.path().join(name);
    rusqlite::Connection::open(path("p.dateline")).unwrap().pragma_update(None, "user_version", 999).unwrap();
    rusqlite::Connection::open(path("other.db")).unwrap().execute("CREATE TABLE notes (text)", []).unwrap();
    for (name, cause) in [("p.dateline", "newer"), ("other.db", "not a Dateline"), ("sample.jsonl", "not a Dateline")] {
        let before = fs::read(path(name)).unwrap();
        let message = folder.run(&format!("import {name} sample.jsonl")).unwrap_err();
        assert!(message.contains(cause) && message.lines().count() == 1, "{message}");
        assert!(fs::read(path(name)).unwrap() == before, "{name} was changed");
    }
}
