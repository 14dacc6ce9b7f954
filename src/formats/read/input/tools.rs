//! Tesseract, and Poppler for pictures of PDF pages, run as subprocesses. The file goes in on standard input, so its
//! name is never an argument.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::failure::{Failure, Outcome, read_within, too_large, too_slow};
use super::limits;
use crate::domain::Progress;

const OCR_DOTS_PER_INCH: f64 = 300.0;
const OCR_LONGEST_SIDE_PIXELS: f64 = 10_000.0;
const SHOWN_LONGEST_SIDE_PIXELS: &str = "2400";

pub fn needs_ocr() -> Failure {
    Failure::file(
        "The scan needs OCR; install Tesseract and Poppler (on Debian, apt install tesseract-ocr poppler-utils) and import it again.",
    )
}

/// The text in an image.
pub fn recognise(image: File, languages: Option<&str>, progress: &Progress) -> Outcome<String> {
    let mut arguments = vec!["stdin", "stdout"];
    arguments.extend(languages.into_iter().flat_map(|languages| ["-l", languages]));
    let text = run("tesseract", &arguments, image, limits::OCR_TIME, progress)?.ok_or_else(needs_ocr)?;
    Ok(read_text(text)?.replace('\x0c', "\n"))
}

/// The installed languages; none without Tesseract.
pub fn ocr_languages(progress: &Progress) -> Outcome<Vec<String>> {
    let list = run("tesseract", &["--list-langs"], tempfile::tempfile()?, limits::PARSE_TIME, progress)?;
    let list = list.map(read_text).transpose()?.unwrap_or_default();
    // The first line is a heading, and `osd` only finds which way up a page is.
    Ok(list.lines().skip(1).map(str::trim).filter(|name| !matches!(*name, "" | "osd")).map(String::from).collect())
}

/// A page, counted from 0, as an image fine enough for OCR.
pub fn pdf_page_for_ocr(pdf: &Path, page: usize, progress: &Progress) -> Outcome<File> {
    let facts = read_text(on_page("pdfinfo", &[], pdf, page, progress)?)?;
    let size = facts
        .lines()
        .rfind(|line| line.starts_with("Page") && line.contains(" size:"))
        .and_then(|line| line.split(':').nth(1));
    let longest_points = size.unwrap_or_default().split(' ').filter_map(|word| word.parse().ok()).fold(1.0, f64::max);
    let resolution = OCR_DOTS_PER_INCH.min(OCR_LONGEST_SIDE_PIXELS * 72.0 / longest_points).to_string();
    on_page("pdftoppm", &["-cropbox", "-gray", "-r", &resolution], pdf, page, progress)
}

/// A page, counted from 0, as a PNG for the screen.
pub fn pdf_page_to_show(pdf: &Path, page: usize, progress: &Progress) -> Outcome<Vec<u8>> {
    let image = on_page("pdftoppm", &["-png", "-scale-to", SHOWN_LONGEST_SIDE_PIXELS], pdf, page, progress)?;
    read_within(image, limits::DOCUMENT_BYTES)
}

fn on_page(program: &str, arguments: &[&str], pdf: &Path, page: usize, progress: &Progress) -> Outcome<File> {
    let number = page.saturating_add(1).to_string();
    let arguments = [arguments, &["-f", &number, "-l", &number, "-"]].concat();
    run(program, &arguments, File::open(pdf)?, limits::PARSE_TIME, progress)?.ok_or_else(needs_ocr)
}

fn read_text(output: File) -> Outcome<String> {
    Ok(String::from_utf8_lossy(&read_within(output, limits::DOCUMENT_BYTES)?).into_owned())
}

/// Ends the process on every way out.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The program's output; `None` if it is not installed.
fn run(program: &str, arguments: &[&str], input: File, limit: Duration, progress: &Progress) -> Outcome<Option<File>> {
    let (mut output, mut complaints) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let mut command = Command::new(program);
    // Files are read side by side already, and Tesseract's own threads only fight over the cores.
    command.args(arguments).env("OMP_THREAD_LIMIT", "1");
    command.stdin(input).stdout(Stdio::from(output.try_clone()?)).stderr(Stdio::from(complaints.try_clone()?));
    // CREATE_NO_WINDOW, or each run would flash a console.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    let mut child = match command.spawn() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        child => Running(child?),
    };
    let start = Instant::now();
    let status = loop {
        if let Some(status) = child.0.try_wait()? {
            break status;
        }
        progress.check()?;
        if start.elapsed() > limit {
            return Err(too_slow(limit));
        }
        if output.metadata()?.len() + complaints.metadata()?.len() > limits::DOCUMENT_BYTES {
            return Err(too_large(limits::DOCUMENT_BYTES));
        }
        std::thread::sleep(Duration::from_millis(5));
    };
    output.rewind()?;
    complaints.rewind()?;
    let complaints = read_text(complaints)?;
    if complaints.contains("Failed loading language") {
        Err(Failure::file(
            "Tesseract lacks a language that was asked for; install it (on Debian, such as tesseract-ocr-deu) and import the file again.",
        ))
    } else if status.success() {
        Ok(Some(output))
    } else if complaints.contains("Incorrect password") {
        Err(Failure::locked())
    } else {
        Err(Failure::damaged(format_args!("{program}: {}", complaints.lines().next().unwrap_or("no reason given"))))
    }
}
