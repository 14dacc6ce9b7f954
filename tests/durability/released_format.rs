//! Every version opens the project files in `tests/fixtures/projects` whole. Beside each file is
//! what the version that wrote it found in it.

use std::io::{Read, Write};
use std::path::Path;

use dateline::project::{ArticleFilter, RunKind};
use flate2::Compression;
use rusqlite::config::DbConfig;
use serde_json::{Value, json};

use crate::folder::{Folder, PROJECT};

const FIXTURES: &str = "tests/fixtures/projects";
const MISDATED: &str = r#"{"id": "misdated", "title": "Wash-House Petition", "date": "1924-09-30", "text": "HALVERMOUTH, October 15, 1923. Miss Penhallow carried the Limpet Court petition for a wash-house to Councillor Gedge."}"#;

/// A little of everything that a project can hold.
fn make() -> Folder {
    let folder = Folder::new();
    let sample: Vec<_> = include_str!("../../assets/sample/sample.jsonl").lines().take(24).collect();
    folder.write("sample.jsonl", format!("{}\n{MISDATED}\nnot an article\n", sample.join("\n")));
    folder.run("import p.dateline sample.jsonl");
    folder.run("corpus p.dateline sample --bounds 1920s");
    let project = folder.project();
    let undated = project.article_ids(&ArticleFilter { work_list: true, ..ArticleFilter::default() }).unwrap();
    let id = |index: usize| project.article(undated[index]).unwrap().row.identifier;
    project.label_articles(&undated[..2], "Civic affairs").unwrap();
    let corrected = project.article(undated[5]).unwrap().text + " Corrected.";
    assert!(project.correct_text(undated[5], &corrected, &Default::default()).unwrap());
    let names = project.names(&Default::default(), 5).unwrap();
    let edit = |words: &[&str]| crate::folder::outcome(folder.command("names p.dateline").args(words)).unwrap();
    edit(&["merge", &names[0].spelling, &names[1].spelling]);
    edit(&["rename", &names[2].spelling, "Renamed"]);
    edit(&["retype", &names[3].spelling, "organisation"]);
    edit(&["hide", &names[4].spelling]);
    for line in [
        format!("decide p.dateline {} 1923-05~ --note Pencilled", id(0)),
        format!("decide p.dateline {} --not-before 1923-03 --not-after 1924", id(1)),
        format!("decide p.dateline {} --undatable", id(2)),
        format!("place p.dateline {} {} --container Album", id(6), id(5)),
        format!("tie p.dateline {} {} --same-issue", id(6), id(7)),
        "cluster p.dateline".into(),
        "estimate p.dateline".into(),
        "audit p.dateline".into(),
        "evaluate p.dateline --draws 1".into(),
        format!("accept p.dateline {}", id(3)),
        format!("reject p.dateline {}", id(4)),
        "undo p.dateline".into(),
        "redo p.dateline".into(),
    ] {
        folder.run(&line);
    }
    make_anonymous(&folder);
    folder
}

fn make_anonymous(folder: &Folder) {
    let (connection, home) = (folder.connection(), folder.path("").canonicalize().unwrap().join(""));
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false).unwrap();
    let tables_with = |column: &str| {
        folder.query(&format!(
            "SELECT part.name FROM sqlite_schema AS part, pragma_table_info(part.name) AS field
            WHERE part.type = 'table' AND field.name = '{column}'"
        ))
    };
    for table in tables_with("who") {
        connection.execute(&format!("UPDATE {table} SET who = 'archivist' WHERE who IS NOT NULL"), []).unwrap();
    }
    for column in ["paths", "file"] {
        for table in tables_with(column) {
            let sql = format!("UPDATE {table} SET {column} = replace({column}, ?, '')");
            connection.execute(&sql, [home.to_str().unwrap()]).unwrap();
        }
    }
    connection.execute_batch("VACUUM").unwrap();
    let name = home.file_name().unwrap().as_encoded_bytes();
    assert_eq!(memchr::memmem::find(&folder.read(PROJECT), name), None, "the project names its folder");
}

/// What is stored, and nothing that a later version might fairly work out otherwise.
fn contents(folder: &Folder) -> Value {
    let project = folder.project();
    let export = folder.run("export p.dateline");
    let ids = project.article_ids(&ArticleFilter::default()).unwrap();
    let history = ids.iter().flat_map(|&id| project.history(id).unwrap().into_iter().map(move |entry| (id, entry)));
    let edited = dateline::project::names::NameFilter { only_edited: true, ..Default::default() };
    let evaluation = project.current_run(RunKind::Evaluation).unwrap().unwrap().id;
    let parse = |json: &str| serde_json::from_str::<Value>(json).unwrap();
    fn list<T>(items: impl IntoIterator<Item = T>, describe: impl Fn(T) -> Value) -> Value {
        items.into_iter().map(describe).collect()
    }
    json!({
        "articles": list(export.lines(), parse),
        "imports": list(project.imports().unwrap(), |it| json!([it.paths, it.imported, it.skipped])),
        "corpora": list(project.corpora().unwrap(), |it| json!(it.name)),
        "history": list(history, |(id, it)| json!([id, it.who, it.made_at])),
        "names": list(project.names(&edited, 10).unwrap(), |it| json!([it.spelling, it.category.code(), it.is_hidden, it.articles])),
        "topics": list(project.topics().unwrap(), |it| json!([it.name, it.size, it.words])),
        "events": list(project.events().unwrap(), |it| json!([it.first_day.to_string(), it.size, it.words])),
        "suspects": list(project.suspects().unwrap(), |it| json!([it.row.identifier, it.estimate.day.to_string()])),
        "scores": list(parse(&folder.run(&format!("evaluate p.dateline --show {evaluation} --json")))["results"].as_array().unwrap(),
            |it| json!([it["method"], it["tolerance"], it["hit"]])),
        "matches": [parse(&folder.run("search p.dateline Penhallow --json"))["total"]],
    })
}

/// A later version may add keys, and change nothing.
fn assert_holds(found: &Value, expected: &Value, place: &str) {
    match (found, expected) {
        (_, Value::Object(keys)) => keys.iter().for_each(|(key, value)| assert_holds(&found[key], value, key)),
        (Value::Array(found), Value::Array(expected)) if found.len() == expected.len() => {
            found.iter().zip(expected).for_each(|(found, expected)| assert_holds(found, expected, place));
        }
        (Value::Number(found), Value::Number(expected)) => {
            assert!((found.as_f64().unwrap() - expected.as_f64().unwrap()).abs() < 1e-6, "{place}: {found} {expected}");
        }
        _ => assert_eq!(found, expected, "{place}"),
    }
}

/// Its estimates keep their reasons, with their curves too if the model is today's, and the work can go on.
fn assert_usable(folder: &Folder) {
    folder.assert_whole();
    let project = folder.project();
    let rows = project.article_rows(&project.article_ids(&ArticleFilter::default()).unwrap()).unwrap();
    let estimated: Vec<_> = rows.iter().filter_map(|row| Some((row.id, row.estimate.clone()?))).collect();
    assert!(estimated.len() > 4);
    let has_model = project.current_run(RunKind::Estimates).unwrap().unwrap().summary.model_version
        == dateline::dating::combined::VERSION;
    for (id, estimate) in estimated {
        let explanation = project.explain(id).unwrap();
        let covers = |step: &dateline::domain::Step| (step.first..=step.last).contains(&estimate.day);
        assert!(
            explanation.curve.iter().any(covers) == has_model && explanation.estimate == Some(estimate),
            "article {id}"
        );
    }
    let doubt = project.explain_suspect(project.suspects().unwrap()[0].row.id).unwrap();
    assert!(doubt.curve.is_empty() != has_model && doubt.estimate.is_some());
    assert!(!project.date_text("Miss Penhallow spoke of the wash-house.").unwrap().witnesses.is_empty());
    assert!(folder.run("undo p.dateline").starts_with("Undid"));
    folder.write("more.csv", "text\nMiss Penhallow spoke of the wash-house again.\n");
    folder.run("import p.dateline more.csv");
    folder.run("estimate p.dateline");
    assert!(!project.explain(project.find_article("hc-002").unwrap()).unwrap().curve.is_empty());
    folder.assert_whole();
}

/// With `KEEP_FIXTURE` set, this also writes the fixture of today's format.
#[test]
fn a_project_of_today_holds_all_that_a_fixture_needs() {
    let folder = make();
    let (found, bytes) = (contents(&folder), folder.read(PROJECT));
    found.as_object().unwrap().iter().for_each(|(part, items)| assert!(*items != json!([]), "it has no {part}"));
    assert_usable(&folder);
    if std::env::var_os("KEEP_FIXTURE").is_some() {
        let format = folder.query("SELECT 'format-' || user_version FROM pragma_user_version").remove(0);
        let path = Path::new(FIXTURES).join(format);
        let file = std::fs::File::create(path.with_extension("dateline.gz")).unwrap();
        let mut packer = flate2::write::GzEncoder::new(file, Compression::best());
        packer.write_all(&bytes).and_then(|()| packer.try_finish()).unwrap();
        std::fs::write(path.with_extension("json"), format!("{found}\n")).unwrap();
    }
}

fn fixture(format: u32, extension: &str) -> Vec<u8> {
    std::fs::read(format!("{FIXTURES}/format-{format}.{extension}")).unwrap()
}

pub fn unpacked(format: u32) -> Folder {
    let (folder, mut bytes) = (Folder::new(), Vec::new());
    flate2::read::GzDecoder::new(&fixture(format, "dateline.gz")[..]).read_to_end(&mut bytes).unwrap();
    folder.write(PROJECT, bytes);
    folder
}

#[test]
fn articles_of_format_1_gain_containers_and_todays_reading_of_their_clues() {
    let folder = unpacked(1);
    let sql = r#"UPDATE article_text SET metadata = json_object('Scrapbook', '3', 'Page', '' || article_id);
        UPDATE article_features SET features = x'ff' WHERE article_id = 2"#;
    folder.connection().execute_batch(sql).unwrap();
    assert!(folder.run("containers p.dateline").starts_with("Scrapbook 3: 25 clippings."));
    folder.run("estimate p.dateline");
    let version = dateline::text::ANALYSER_VERSION;
    assert_eq!(folder.query("SELECT DISTINCT '' || version FROM article_features"), [version.to_string()]);
}

#[test]
fn every_released_format_opens_whole() {
    let fresh = Folder::with_project(2);
    let layout = |folder: &Folder| {
        folder.query(
            "SELECT concat_ws(' ', part.type, part.name, field.name, field.type) AS line
            FROM sqlite_schema AS part LEFT JOIN pragma_table_xinfo(part.name) AS field ORDER BY line",
        )
    };
    let latest: u32 = fresh.query("SELECT '' || user_version FROM pragma_user_version")[0].parse().unwrap();
    for format in 1..=latest {
        let (folder, read) = (unpacked(format), |extension| fixture(format, extension));
        folder.project();
        assert!(layout(&folder) == layout(&fresh), "schema.sql has changed since format {format} without a migration");
        assert_holds(&contents(&folder), &serde_json::from_slice(&read("json")).unwrap(), "the project");
        assert_usable(&folder);
    }
}
