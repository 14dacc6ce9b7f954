//! What a project does with what the readers give it: reports, duplicates, taking back and corrections.

use std::path::PathBuf;
use std::process::Command;

use dateline::domain::written_date::DateOrder;
use dateline::domain::{Error, Method, Progress, Result, Settings};
use dateline::project::{Article, ArticleFilter, ImportOptions, ImportSummary, Project, RunKind, StepState, TakeBack};
use tempfile::TempDir;

struct Archive {
    folder: TempDir,
    project: Project,
}

impl Archive {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let archive = Self { project: Project::open_or_create(&folder.path().join("p.dateline")).unwrap(), folder };
        for (name, content) in files {
            std::fs::create_dir_all(archive.path(name).parent().unwrap()).unwrap();
            std::fs::write(archive.path(name), content).unwrap();
        }
        archive
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn import_in_order(&self, name: &str, order: Option<DateOrder>) -> Result<ImportSummary> {
        let mut options = ImportOptions::default();
        options.read.date_order = order;
        self.project.import(&[self.path(name)], &options, &Progress::default())
    }

    fn import(&self, name: &str) -> ImportSummary {
        self.import_in_order(name, None).unwrap()
    }

    fn take_back(&self, import: &ImportSummary) -> TakeBack {
        let foreseen = self.project.foresee_take_back(import.id).unwrap();
        assert_eq!(self.project.take_back(import.id, &Progress::default()), Ok(foreseen));
        foreseen
    }

    fn articles(&self) -> Vec<Article> {
        let ids = self.project.article_ids(&ArticleFilter::default()).unwrap();
        ids.into_iter().map(|id| self.project.article(id).unwrap()).collect()
    }

    /// Standard output of a command on the project, which must succeed.
    #[track_caller]
    fn run(&self, line: &str) -> String {
        let mut words: Vec<_> = line.split(' ').collect();
        words.insert(1, "p.dateline");
        let output =
            Command::new(env!("CARGO_BIN_EXE_dateline-cli")).args(words).current_dir(&self.folder).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(line)).unwrap()
    }
}

#[test]
fn an_unsettled_order_leaves_nothing_behind() {
    // More than two batches, so that some are saved before the question arises.
    let rows: String = (0..22_000).map(|number| format!("Notice {number},1923\n")).collect();
    let archive = Archive::with(&[
        ("box/03-04-1923.txt", "The fair opened."),
        ("box/a.csv", &format!("title,date\n{rows}")),
        ("box/z.csv", "title,date\nRegatta,05/06/1923\n"),
    ]);
    assert!(matches!(archive.import_in_order("box", None), Err(Error::AmbiguousDateOrder { .. })));
    let project = &archive.project;
    assert_eq!((archive.articles(), project.imports().unwrap(), project.corpora().unwrap()), Default::default());
    let summary = archive.import_in_order("box", Some(DateOrder::DayFirst)).unwrap();
    assert_eq!((summary.id, summary.imported, summary.duplicates, summary.files), (2, 22_002, 0, 3));
    let fair = project.article(project.find_article("03-04-1923.txt").unwrap()).unwrap();
    assert_eq!(fair.row.recorded.unwrap().edtf(), "1923-04-03");
}

#[test]
fn one_identifier_on_different_articles_is_reported_and_all_are_kept() {
    let archive = Archive::with(&[
        ("a.csv", "id,text\nx,The mill burned.\nx,The ferry was late.\nx,The mill burned.\n"),
        ("b.csv", "id,text\nx,The fair opened.\ny,The regatta was held.\n"),
    ]);
    for (name, duplicates, line) in [("a.csv", 1, 3), ("b.csv", 0, 2)] {
        let summary = archive.import(name);
        assert_eq!((summary.imported, summary.duplicates, summary.notices), (2, duplicates, 1));
        let note = archive.project.import_notes(summary.id, 0..9).unwrap().remove(0);
        assert!(note.origin.line == Some(line) && note.message.ends_with("a.csv, line 2."), "{note:?}");
    }
}

#[test]
fn a_file_is_the_same_from_any_folder_above_it_and_every_file_is_reported() {
    let archive = Archive::with(&[("all/box/p1.txt", "The mill."), ("all/p2.txt", "The fair."), ("all/p3.txt", "")]);
    archive.import("all/box");
    let summary = archive.import("all");
    let files = archive.project.import_files(summary.id, 0..summary.files).unwrap();
    let fates: Vec<_> = files.iter().map(|(_, it)| [it.imported, it.duplicates, it.skipped]).collect();
    assert_eq!(fates, [[0, 1, 0], [1, 0, 0], [0, 0, 1]]);
}

#[test]
fn taking_back_spares_what_a_person_or_another_import_holds() {
    let archive = Archive::with(&[
        (
            "a.csv",
            "id,text\n1,The mill burned.\n2,The ferry was late.\n3,The fcir opened.\n4,Mr. Henry Walker spoke.\n",
        ),
        ("b.csv", "id,text\n2,The ferry was late.\n"),
        ("fair.txt", "The fair opened."),
    ]);
    let (first, second) = (archive.import("a.csv"), archive.import("b.csv"));
    archive.run("decide 1 1923-05-02");
    archive.run("correct 3 --from fair.txt");
    assert!(archive.run("names").contains("Walker"));
    assert!(archive.run("take-back 1").contains("1 article will be removed") && archive.articles().len() == 4);
    assert_eq!(archive.take_back(&first), TakeBack { removed: 1, worked_on: 2, inherited: 1 });
    let left = || archive.articles().into_iter().map(|it| it.row.identifier + &it.row.corpus_name).collect::<Vec<_>>();
    assert_eq!(left(), ["1a", "2b", "3a"]);
    assert!(archive.json("search Walker --json")["total"] == 0 && !archive.run("names").contains("Walker"));
    assert!(archive.project.take_back(first.id, &Progress::default()).is_err());
    assert!(archive.run(&format!("take-back {} --yes", second.id)).contains("1 article removed"));
    assert_eq!((left(), archive.project.corpora().unwrap().len()), (vec!["1a".into(), "3a".into()], 1));
    assert!(archive.run("imports").lines().all(|line| line.contains("Taken back")));
    assert_eq!(archive.import("a.csv").imported, 2);
}

#[test]
fn runs_that_name_removed_articles_go_stale_and_still_answer() {
    let sample: Vec<_> = include_str!("../assets/sample/sample.jsonl").lines().collect();
    let halves = [0, 1].map(|half| sample.iter().skip(half).step_by(2).copied().collect::<Vec<_>>().join("\n"));
    for method in [Method::Paper, Method::Combined] {
        let archive = Archive::with(&[("a.jsonl", &halves[0]), ("b.jsonl", &halves[1])]);
        let (project, progress, settings) =
            (&archive.project, Progress::default(), Settings { method, ..Settings::default() });
        let first = archive.import("a.jsonl");
        archive.import("b.jsonl");
        project.run_every_step(&settings, &progress).unwrap();
        project.audit(&settings, &progress).unwrap();
        assert_eq!(archive.take_back(&first).removed, 100);
        for kind in [RunKind::Topics, RunKind::Events, RunKind::Estimates, RunKind::Audit] {
            assert_eq!(project.step_state(kind, &settings), Ok(StepState::Stale));
        }
        let witnesses: Vec<_> =
            archive.articles().iter().flat_map(|it| project.explain(it.row.id).unwrap().witnesses).collect();
        assert!(!witnesses.is_empty() && witnesses.iter().all(|witness| project.article(witness.article).is_ok()));
        project.suspects().unwrap();
        project.events().unwrap().iter().for_each(|event| drop(project.event_days(event.number).unwrap()));
        assert_eq!(archive.run("export --format jsonl").lines().count(), 100);
        for line in ["date harbour", "search harbour", "names", "cluster", "estimate", "audit"] {
            archive.run(line);
        }
    }
}

#[test]
fn a_corrected_text_is_the_one_in_force_until_it_is_taken_back() {
    let (misread, corrected) = ("MAV 4, l923. The flonr mill burned.\n", "MAY 4, 1923. The flour mill burned.\n");
    let archive = Archive::with(&[("p1.txt", misread), ("first.txt", "A draft."), ("second.txt", corrected)]);
    archive.import("p1.txt");
    archive.run("estimate");
    let found = || ["flonr", "flour"].map(|word| archive.json(&format!("search {word} --json"))["total"] == 1);
    archive.run("correct p1.txt --from first.txt");
    archive.run("correct p1.txt --from second.txt");
    archive.run("estimate");
    let exported = archive.json("export --format jsonl");
    assert_eq!((exported["text"].as_str(), found()), (Some(corrected), [false, true]));
    assert!(exported["estimate"].as_str().unwrap().starts_with("1923-05"), "{exported}");
    assert_eq!([archive.run("correct p1.txt"), archive.run("correct p1.txt --original")], [corrected, misread]);
    assert_eq!(archive.import("p1.txt").duplicates, 1);
    assert!(archive.project.correct_text(archive.articles()[0].row.id, " ", &Progress::default()).is_err());
    archive.run("correct p1.txt --restore");
    let article = archive.articles().remove(0);
    assert_eq!((article.text.as_str(), article.correction, found()), (misread, None, [true, false]));
}

#[test]
fn the_command_line_previews_and_takes_columns_and_a_catalogue() {
    let archive =
        Archive::with(&[("box/p1.txt", "The mill burned."), ("list.csv", "item,title,seen\np1,Mill,17 Mar. 1906\n")]);
    let import = "import box --catalogue list.csv --column date=seen";
    let preview = archive.run(&format!("{import} --preview"));
    assert!(preview.contains("“17 Mar. 1906” is 17 March 1906") && preview.contains("by “item”"), "{preview}");
    assert!(archive.articles().is_empty());
    archive.run(import);
    let exported = archive.json("export --format jsonl");
    assert_eq!([&exported["title"], &exported["date"], &exported["text"]], ["Mill", "1906-03-17", "The mill burned."]);
    assert!(archive.run("imports 1").contains("p1.txt: 1 imported"));
    archive.run("take-back 1 --yes");
    assert!(archive.run("import box list.csv --no-catalogue").contains("Imported 2 articles"));
}

#[test]
fn the_project_in_an_imported_folder_is_skipped_by_its_name() {
    let archive = Archive::with(&[("a.txt", "The mill."), ("old.Dateline-journal", "Plain words.")]);
    let summary = archive.import("");
    let notes = archive.project.import_notes(summary.id, 0..9).unwrap();
    assert_eq!((summary.imported, notes.len()), (1, 2));
    assert!(notes.iter().all(|note| note.message.contains("Dateline project")), "{notes:?}");
}

#[test]
fn an_export_adds_nothing_to_its_project_though_numbered_corrected_or_labelled() {
    let archive = Archive::with(&[
        ("a.csv", "title,text,date\nMill,The mil burned.,circa 1923\nFair,The fair opened.,n.d.\n"),
        ("b.csv", "id,title,text\nx,Ferry,The fery was late.\n"),
        ("other.csv", "id,title,text\n#2,Fair,The fair closed.\n"),
    ]);
    archive.run("import a.csv b.csv");
    archive.run("export -o before.csv");
    for id in [1, 3] {
        archive.project.correct_text(id, "As it was printed.", &Progress::default()).unwrap();
    }
    archive.project.label_articles(&[2, 3], "Town").unwrap();
    let later = ["after.csv", "after.xlsx", "after.jsonl"];
    later.iter().for_each(|name| drop(archive.run(&format!("export -o {name}"))));
    for name in later.into_iter().chain(["before.csv"]) {
        let summary = archive.import(name);
        assert_eq!((summary.imported, summary.duplicates), (0, 3), "{name}");
    }
    assert_eq!(archive.import("other.csv").imported, 1);
}

#[test]
fn an_unreadable_date_is_reported_with_its_own_cause() {
    let archive = Archive::with(&[("a.csv", "title,date\nA,9999\nB,0001\nC,42766\nD,31 Feb 1923\nE,1923\n")]);
    let notes = archive.project.import_notes(archive.import("a.csv").id, 0..9).unwrap();
    let causes = ["between the years", "between the years", "spreadsheet's number", "no such day"];
    assert_eq!(notes.len(), causes.len());
    notes.iter().zip(causes).for_each(|(note, cause)| assert!(note.message.contains(cause), "{note:?}"));
}

#[test]
fn the_sample_names_no_temporary_file() {
    let archive = Archive::with(&[]);
    let summary = archive.project.import_sample(&Progress::default()).unwrap();
    assert_eq!(archive.project.article(1).unwrap().origin.file, "sample.jsonl");
    assert_eq!(archive.project.import_files(summary.id, 0..9).unwrap()[0].0, "sample.jsonl");
    assert_eq!(summary.paths, ["sample.jsonl"]);
}

#[test]
fn the_project_itself_is_never_opened_as_one_of_its_files() {
    let archive = Archive::with(&[("box/mill.txt", "Fire took the mill.")]);
    let project = Project::open_or_create(&archive.path("box/my project")).unwrap();
    let import = project.import(&[archive.path("box")], &ImportOptions::default(), &Progress::default()).unwrap();
    let notes = project.import_notes(import.id, 0..9).unwrap();
    assert!(import.imported == 1 && notes.len() == 1 && notes[0].message.contains("a Dateline project"), "{notes:?}");
}

#[test]
fn a_project_that_outgrows_its_small_pages_stays_whole_and_open_elsewhere() {
    let large: String = (0..900).map(|row| format!("Row {row}. {}\n", "Fire took the mill. ".repeat(130))).collect();
    let archive = Archive::with(&[("first.txt", "Snow closed the road."), ("large.csv", &format!("text\n{large}"))]);
    let page_bytes = || {
        let file = rusqlite::Connection::open(archive.project.path()).unwrap();
        assert_eq!(file.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).unwrap(), "ok");
        file.query_row("PRAGMA page_size", [], |row| row.get::<_, u32>(0)).unwrap()
    };
    archive.import("first.txt");
    let (before, elsewhere) = (page_bytes(), Project::open(archive.project.path()).unwrap());
    elsewhere.label_articles(&[1], "Weather").unwrap();
    assert_eq!(archive.import("large.csv").imported, 900);
    elsewhere.label_articles(&[2], "Fires").unwrap();
    assert_eq!((before, page_bytes()), (2048, 16_384));
    assert_eq!(archive.project.labels().unwrap(), ["Fires", "Weather"]);
    assert_eq!(elsewhere.article(1).unwrap().text, "Snow closed the road.");
}

#[test]
fn the_summary_counts_a_partial_date_as_a_date() {
    let archive = Archive::with(&[
        ("approx.csv", include_str!("fixtures/cases/dates/approx.csv")),
        ("more.csv", "title,topic,date\nA,Ice,1923\nB,Ice,\nC,,\n"),
    ]);
    assert!(archive.run("import approx.csv").contains("20 with a date only, 0 with a topic only and 0 with neither"));
    let totals =
        "1 with topic and date, 20 with a date only, 1 with a topic only and 1 with neither. Of the dates, 18 are";
    assert!(archive.run("import more.csv").contains(totals));
}

#[test]
fn a_pdf_is_already_there_though_its_words_were_spaced_and_ordered_otherwise() {
    let pdf = include_str!("fixtures/formats/ferry.pdf");
    let archive = Archive::with(&[("a.pdf", &pdf.replace("The ferry will not sail", "will not sail The ferry"))]);
    let import = |content: &str| {
        std::fs::write(archive.path("a.pdf"), content).unwrap();
        archive.import("a.pdf").imported
    };
    assert_eq!([archive.import("a.pdf").imported, import(pdf), import(&pdf.replace("ferry", "barge"))], [1, 0, 1]);
}

#[test]
fn escape_codes_in_a_name_do_not_reach_the_terminal() {
    let archive = Archive::with(&[]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_dateline-cli"));
    let output = command.args(["import", "p.dateline", "a\x1b[31m.csv"]).current_dir(&archive.folder).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("[31m.csv") && !message.contains('\x1b'), "{message:?}");
}
