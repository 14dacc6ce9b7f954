//! A full disk, a read-only file and a file that vanishes each give a clear error and leave the project whole.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use dateline::domain::{Error, Progress, Settings};
use dateline::project::review::Judgement;
use dateline::project::{ExportFormat, Project};

use crate::folder::{Folder, PROGRAM, PROJECT, articles, assert_says, outcome};

const NOBODY: u32 = 65_534;

/// No file may grow beyond `bytes`. With the signal ignored, the write fails as on a full disk.
fn with_room(folder: &Folder, bytes: usize, line: &str) -> Result<String, String> {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("trap '' XFSZ; ulimit -f {}; exec \"$0\" \"$@\"", bytes / 512), PROGRAM]);
    outcome(&mut folder.command_through(shell, line))
}

#[test]
fn work_that_fills_the_disk_is_taken_back_and_succeeds_once_there_is_room() {
    let folder = Folder::with_project(300);
    folder.write("b.jsonl", articles("b", 400, 30));
    let note = format!("decide p.dateline a3 --note {}", "long".repeat(20_000));
    for line in ["import p.dateline b.jsonl", "estimate p.dateline", &note] {
        let state = || (folder.run("export p.dateline"), folder.runs(), folder.decisions());
        let before = state();
        // First the journal finds no room, and then the project itself.
        for bytes in [20_000, folder.read(PROJECT).len()] {
            assert_says(with_room(&folder, bytes, line), "space");
            folder.assert_whole();
            assert!(state() == before);
        }
        folder.run(line);
        assert!(state() != before);
    }
}

#[test]
fn a_project_that_could_not_be_created_can_be_once_there_is_room() {
    let folder = Folder::new();
    folder.write("a.jsonl", articles("a", 10, 3));
    assert_says(with_room(&folder, 20_000, "import p.dateline a.jsonl"), "space");
    assert!(folder.run("import p.dateline a.jsonl").contains("Imported 10"));
    assert_eq!(folder.names(), ["a.jsonl", PROJECT]);
}

#[test]
fn an_export_or_backup_that_fills_the_disk_leaves_the_earlier_file() {
    let folder = Folder::with_project(100);
    folder.write("out", "earlier");
    let exports = ExportFormat::ALL.map(|it| format!("export p.dateline --format {} --resource r -o", it.name()));
    for line in exports.iter().map(String::as_str).chain(["backup p.dateline"]) {
        assert_says(with_room(&folder, 1024, &format!("{line} out --force")), "space");
        assert_eq!(folder.read("out"), b"earlier");
        assert_eq!(folder.names(), ["a.jsonl", "out", PROJECT]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn results_sent_to_a_full_disk_fail_and_messages_do_not() {
    let folder = Folder::with_project(100);
    let full = || fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let exports = ExportFormat::ALL.map(|format| format!("export p.dateline --format {} --resource r", format.name()));
    for line in exports.iter().map(String::as_str).chain(["search p.dateline told --json"]) {
        assert_says(outcome(folder.command(line).stdout(full())), "space");
    }
    outcome(folder.command("export p.dateline -o out.csv").stderr(full())).unwrap();
}

#[test]
fn a_read_only_project_can_be_read_exported_and_backed_up_but_not_changed() {
    let (folder, elsewhere) = (Folder::with_project(100), Folder::new());
    folder.run("estimate p.dateline");
    folder.write("b.jsonl", articles("b", 10, 3));
    let allow = |path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    // Modes mean nothing to root, who hands the work to nobody, with a copy of the program within reach.
    let is_root = folder.path("").metadata().unwrap().uid() == 0;
    assert!(Command::new("cp").arg(PROGRAM).arg(elsewhere.path("program")).status().unwrap().success());
    allow(elsewhere.path(""), 0o777);
    allow(elsewhere.path("program"), 0o755);
    allow(folder.path("b.jsonl"), 0o644);
    let attempt = |line: &str| {
        let mut command = folder.command_through(Command::new(elsewhere.path("program")), line);
        outcome(if is_root { command.uid(NOBODY).gid(NOBODY) } else { &mut command })
    };
    let readings =
        ["export p.dateline --entities", "search p.dateline told", "names p.dateline", "history p.dateline a1"];
    let (bytes, answers) = (folder.read(PROJECT), readings.map(|line| Ok(folder.run(line))));
    for (file_mode, folder_mode) in [(0o444, 0o777), (0o666, 0o555), (0o444, 0o555)] {
        allow(folder.path(PROJECT), file_mode);
        allow(folder.path(""), folder_mode);
        for line in ["decide p.dateline a3 1923", "import p.dateline b.jsonl", "train p.dateline", "undo p.dateline"] {
            assert_says(attempt(line), "read-only");
        }
        assert!(readings.map(attempt) == answers);
        attempt(&format!("backup p.dateline {} --force", elsewhere.path(PROJECT).display())).unwrap();
        attempt(&format!("decide {} a3 1923", elsewhere.path(PROJECT).display())).unwrap();
        assert!(folder.read(PROJECT) == bytes);
    }
    allow(folder.path(""), 0o700);
    assert_eq!(folder.names(), ["a.jsonl", "b.jsonl", PROJECT]);
}

#[test]
fn a_read_only_project_of_an_earlier_format_opens_and_is_left_as_it_is() {
    let (folder, elsewhere) = (crate::released_format::unpacked(1), Folder::new());
    let (bytes, is_root) = (folder.read(PROJECT), folder.path("").metadata().unwrap().uid() == 0);
    assert!(Command::new("cp").arg(PROGRAM).arg(elsewhere.path("program")).status().unwrap().success());
    let allow = |path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    allow(elsewhere.path(""), 0o755);
    let attempt = |line: &str| {
        let mut command = folder.command_through(Command::new(elsewhere.path("program")), line);
        outcome(if is_root { command.uid(NOBODY).gid(NOBODY) } else { &mut command })
    };
    for (file_mode, folder_mode) in [(0o666, 0o555), (0o444, 0o555), (0o444, 0o777)] {
        allow(folder.path(PROJECT), file_mode);
        allow(folder.path(""), folder_mode);
        assert_eq!(attempt("export p.dateline").unwrap().lines().count(), 25);
        assert_says(attempt("decide p.dateline hc-002 1923"), "read-only");
        assert!(folder.read(PROJECT) == bytes && folder.names() == [PROJECT]);
    }
}

#[track_caller]
fn assert_vanished(project: &Project) {
    let outcomes = [
        project.decide(1, &[Judgement::Note("late".into())]),
        project.train(&Settings::default(), &Progress::default()).map(drop),
        project.set_acceptance_threshold(0.5),
        project.counts(None).map(drop),
        project.data_version().map(drop),
    ];
    assert!(outcomes.iter().all(|outcome| matches!(outcome, Err(Error::Vanished(_)))), "{outcomes:?}");
}

#[test]
fn a_project_that_is_moved_while_open_stays_whole_and_works_when_it_is_back() {
    let folder = Folder::with_project(20);
    let (project, bytes) = (folder.project(), folder.read(PROJECT));
    fs::rename(folder.path(PROJECT), folder.path("moved.dateline")).unwrap();
    assert_vanished(&project);
    assert!(folder.read("moved.dateline") == bytes && folder.names() == ["a.jsonl", "moved.dateline"]);
    assert_says(folder.attempt("decide p.dateline a3 1923"), "There is no project");
    fs::rename(folder.path("moved.dateline"), folder.path(PROJECT)).unwrap();
    project.decide(1, &[Judgement::Note("back".into())]).unwrap();
    folder.assert_whole();
}

#[test]
fn a_project_that_is_deleted_while_open_can_be_rescued_by_a_backup() {
    let folder = Folder::with_project(20);
    let (project, export) = (folder.project(), folder.run("export p.dateline"));
    fs::remove_file(folder.path(PROJECT)).unwrap();
    assert_vanished(&project);
    project.back_up(&folder.path(PROJECT), false, &Progress::default()).unwrap();
    assert_eq!(folder.run("export p.dateline"), export);
}

#[test]
fn a_project_that_is_replaced_while_open_does_no_harm_to_its_successor() {
    let (folder, other) = (Folder::with_project(20), Folder::with_project(200));
    let project = folder.project();
    fs::rename(other.path(PROJECT), folder.path(PROJECT)).unwrap();
    // The successor is in mid-write, with a journal where the old file's would be.
    let (bytes, writer) = (folder.read(PROJECT), folder.connection());
    writer.execute_batch("PRAGMA cache_size = 1; BEGIN; DELETE FROM term; DELETE FROM article_features").unwrap();
    let names = folder.names();
    assert_vanished(&project);
    assert_eq!(folder.names(), names);
    drop(writer);
    assert!(folder.read(PROJECT) == bytes);
}

#[test]
fn a_write_is_not_acknowledged_if_the_file_vanishes_under_it() {
    let folder = Folder::new();
    let store = dateline::store::Store::open(&folder.path(PROJECT), true).unwrap();
    let outcome = store.write(|| {
        store.set_setting("name", &1)?;
        fs::remove_file(folder.path(PROJECT)).map_err(Error::file(&folder.path(PROJECT)))
    });
    assert!(matches!(outcome, Err(Error::Vanished(_))), "{outcome:?}");
}

#[test]
fn a_project_that_is_overwritten_while_open_leaves_the_new_contents_alone() {
    let folder = Folder::with_project(20);
    let (project, letter) = (folder.project(), "Dear Sir, this is no project at all. ".repeat(100));
    folder.write(PROJECT, &letter);
    let error = project.decide(1, &[Judgement::Note("late".into())]).unwrap_err();
    assert_says(Err(error.to_string()), "backup");
    assert_eq!(folder.read(PROJECT), letter.as_bytes());
}
