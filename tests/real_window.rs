//! The real program on a virtual display. To take the guide's pictures anew, which also needs ImageMagick:
//!
//!     DATELINE_PICTURES=docs/images cargo test --test real_window -- --ignored

#![cfg(all(feature = "window", target_os = "linux"))]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use dateline::domain::Progress;
use dateline::project::{Project, RunKind};

/// Only so that a broken test ends.
const PATIENCE: Duration = Duration::from_secs(120);
/// For a view to be read and drawn before its picture is taken.
const SETTLING: Duration = Duration::from_secs(2);

/// Ends its process even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Screen {
    display: String,
    _server: Running,
}

impl Screen {
    fn start() -> Self {
        let mut xvfb = Command::new("Xvfb");
        // It finds a free display, and prints its number once it is ready.
        xvfb.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1280x720x24".split(' '));
        let mut server = Running(xvfb.stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb starts").unwrap();
        Self { display: format!(":{number}"), _server: server }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command
    }

    fn tries(&self, actions: &str) -> bool {
        self.command("xdotool").args(actions.split(' ')).output().expect("xdotool is installed").status.success()
    }

    fn does(&self, actions: &str) {
        assert!(self.tries(actions), "xdotool {actions}");
    }

    /// Repeats the actions until they take, since nothing tells when the window is ready for them.
    fn insists(&self, actions: &str, has_taken: impl Fn() -> bool) {
        wait_until(actions, || {
            self.does(actions);
            sleep(SETTLING);
            has_taken()
        });
    }

    fn picture(&self, folder: &Path, name: &str) {
        self.does("mousemove 640 12");
        sleep(SETTLING);
        let file = format!("PNG8:{}", folder.join(name).with_extension("png").display());
        let mut import = self.command("import");
        import.args("-window root +dither -colors 256 -strip".split(' ')).arg(file);
        assert!(import.status().expect("ImageMagick is installed").success());
    }
}

fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < PATIENCE, "“{what}” came to nothing");
        sleep(Duration::from_millis(100));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn dates_the_sample_takes_a_decision_and_quits() {
    let (screen, folder) = (Screen::start(), tempfile::tempdir().unwrap());
    let project = Project::open_or_create(&folder.path().join("Sample.dateline")).unwrap();
    project.import_sample(&Progress::default()).unwrap();
    let mut dateline = screen.command(env!("CARGO_BIN_EXE_dateline"));
    let mut app = Running(dateline.arg(project.path()).env("XDG_DATA_HOME", folder.path()).spawn().unwrap());
    wait_until("opening the project", || {
        assert_eq!(app.0.try_wait().unwrap(), None, "the window has closed");
        screen.tries("search --name Sample windowmove 0 0 windowsize 1280 720 windowfocus")
    });

    let overview = || project.overview(&project.settings().unwrap()).unwrap();
    screen.insists("key ctrl+r", || overview().estimates.run.is_some());
    let estimated = overview().estimates.run.unwrap().summary.found;
    assert!(estimated > overview().counts.undated() / 2, "only {estimated} have an estimate");
    if let Some(pictures) = std::env::var_os("DATELINE_PICTURES") {
        take_pictures(&screen, &project, Path::new(&pictures));
    }
    screen.insists("key ctrl+4 sleep 1 key a", || overview().reviewed > 0);

    screen.does("key ctrl+q");
    wait_until("quitting", || app.0.try_wait().unwrap().is_some());
    assert!(app.0.wait().unwrap().success());
}

/// Before any decision, which would show the user's name.
fn take_pictures(screen: &Screen, project: &Project, folder: &Path) {
    std::fs::create_dir_all(folder).unwrap();
    for (actions, name) in [
        ("key Page_Down Down", "dates"),
        ("key b", "accept"),
        ("key Escape sleep 1 mousemove 1066 64 click 1", "containers"),
        ("mousemove 988 64 click 1 sleep 1 key ctrl+3", "events"),
        ("key ctrl+5 sleep 1 type town", "search"),
    ] {
        screen.does(actions);
        screen.picture(folder, name);
    }
    screen.does("key ctrl+6 sleep 1 key ctrl+t");
    wait_until("evaluating", || !project.runs(RunKind::Evaluation).unwrap().is_empty());
    screen.picture(folder, "evaluate");
}
