use std::path::{Path, PathBuf};
use std::sync::Arc;

use dateline::project::{Article, ArticleFilter, Project};
use egui::{Key, Modifiers};

use crate::driver::Window;

#[path = "../readers/pdfs.rs"]
#[expect(dead_code, reason = "only the readers' tests place each line")]
mod pdfs;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_folder(window: &mut Window, files: &[(&str, &[u8])]) {
    let folder = window.path("box");
    std::fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(name, content)| std::fs::write(folder.join(name), content).unwrap());
    window.harness.input_mut().dropped_files.push(Arc::new(Dropped(folder)));
    window.harness.run_steps(2);
}

fn articles(window: &Window) -> Vec<Article> {
    let project = Project::open(&window.project_path()).unwrap();
    project.article_ids(&ArticleFilter::default()).unwrap().into_iter().map(|id| project.article(id).unwrap()).collect()
}

const BOX: [(&str, &[u8]); 4] = [
    ("catalogue.csv", b"file,title,date\nmill.txt,Mill burns,2 May 1923\nferry.txt,Ferry late,circa 1924\n"),
    ("mill.txt", b"Fire destroyed the flonr mill."),
    ("ferry.txt", b"The ferry was late."),
    ("Thumbs.db", b"x"),
];

#[test]
fn a_dropped_folder_needs_no_click_and_can_be_taken_back() {
    let mut window = Window::with_new_project();
    drop_folder(&mut window, &BOX);
    window.wait_for("Imported 2 articles; 1 skipped; 1 note.");
    let project = Project::open(&window.project_path()).unwrap();
    project.label_articles(&[project.find_article("mill.txt").unwrap()], "Fires").unwrap();
    window.click("See the report");
    window.wait_for("Skipped Thumbs.db");
    window.click("Every file");
    window.wait_for("ferry.txt: Imported 1 article.");
    window.click("Take back…");
    window.wait_for("1 article will be removed. 1 with decisions or corrections will stay.");
    assert_eq!(articles(&window).len(), 2);
    window.click("Take it back");
    window.wait_for("Taken back: 1 article removed.");
    window.click("Articles");
    window.wait_for("Recorded 2 May 1923");
}

#[test]
fn the_catalogue_can_be_switched_off_in_the_preview() {
    let mut window = Window::with_new_project();
    window.click("Preview before importing");
    drop_folder(&mut window, &BOX);
    window.wait_for("joined to the files by “file”");
    window.wait_for("1 file will be skipped");
    window.click("Catalogue");
    window.click("No catalogue");
    window.wait_for("Each row becomes an article.");
    assert!(articles(&window).is_empty());
    window.click("Import these files");
    window.wait_for("Imported 4 articles");
}

#[test]
fn a_doubtful_column_is_shown_first_and_can_be_changed() {
    let mut window = Window::with_new_project();
    window.import("sheet.csv", "title,text,seen\nFair,The fair opened.,17 Mar. 1906\n");
    window.wait_for("“seen” holds dates");
    window.click("Field of seen");
    window.click("Date");
    window.wait_for("17 March 1906");
    window.click("Import these files");
    window.wait_for("Recorded 17 March 1906");
}

#[test]
fn the_encoding_can_be_changed_in_the_preview() {
    let mut window = Window::with_new_project();
    window.click("Preview before importing");
    drop_folder(&mut window, &[("ferry.txt", b"Prom w \xa3odzi.")]);
    window.wait_for("in windows-1252: Prom w £odzi.");
    window.click("Encoding");
    window.click("Central European (windows-1250)");
    window.wait_for("in windows-1250: Prom w Łodzi.");
    window.click("Import these files");
    window.wait_for("Imported 1 article");
    assert_eq!(articles(&window)[0].text, "Prom w Łodzi.");
}

#[test]
fn each_page_of_a_pdf_can_be_a_clipping() {
    let texts = ["The ferry will not sail until the thaw.", "Fire destroyed the flour mill last night."];
    let mut window = Window::with_new_project();
    window.click("Preview before importing");
    drop_folder(&mut window, &[("album.pdf", &pdfs::scrapbook(&texts))]);
    window.click("Each page of a PDF is a clipping");
    window.click("Import these files");
    window.wait_for("Imported 2 articles");
    assert_eq!(articles(&window).iter().map(|article| &article.text).collect::<Vec<_>>(), texts);
}

#[test]
fn the_tiles_count_and_list_a_partial_date_as_a_date() {
    let mut window = Window::with_new_project();
    window.import("a.csv", "title,text,date\nFerry,Late.,1923-05-02\nBridge,Planned.,1923\nMill,Burnt.,\n");
    window.wait_for("1 dated to the day, 1 in part and 1 not at all");
    window.click("Neither: 1");
    window.wait_until("only the undated", |it| it.says("Mill") && !it.says("Bridge") && !it.says("Ferry"));
    window.click("Date only: 2");
    window.wait_until("only the dated", |it| !it.says("Mill") && it.says("Bridge") && it.says("Ferry"));
}

#[test]
fn a_first_row_that_may_be_an_article_is_asked_about() {
    let mut window = Window::with_new_project();
    window.import("sheet.csv", "Ferry,Late again and again this winter\nBridge,Planned for the spring of next year\n");
    window.click("The first row is an article, not headings");
    window.wait_for("Column 2");
    window.click("Import these files");
    window.wait_for("Imported 2 articles");
}

#[test]
fn a_question_that_comes_late_is_asked_and_the_import_goes_on() {
    let mut window = Window::with_new_project();
    let rows: String = (0..2500).map(|number| format!("Notice {number},1923\n")).collect();
    window.import("sheet.csv", &format!("title,date\n{rows}Fair,03/04/1923\n"));
    window.click("Day first: 3 April 1923");
    window.wait_for("Imported 2,501 articles.");
    assert_eq!(Project::open(&window.project_path()).unwrap().imports().unwrap().len(), 1);
}

#[test]
fn a_text_is_corrected_beside_its_scan_and_restored() {
    let mut window = Window::with_new_project();
    let scan = include_bytes!("../fixtures/formats/ferry-scan.png");
    drop_folder(&mut window, &[("ferry.txt", b"The fcrry was late."), ("ferry.png", scan)]);
    window.click("Scan and text…");
    window.wait_for("The scanned page");
    window.fill("Text of the article", "The ferry was late.");
    window.press(Modifiers::NONE, Key::Escape);
    window.click("Save the correction");
    window.wait_for("Text corrected by");
    assert_eq!(articles(&window)[0].text, "The ferry was late.");
    window.click("Scan and text…");
    window.click("As imported");
    window.wait_for("The fcrry was late.");
    window.click("Restore the original");
    window.wait_until("the original", |window| !window.says("Text corrected by"));
    assert_eq!(articles(&window)[0].text, "The fcrry was late.");
}

#[test]
fn every_pane_outlives_the_articles_of_its_runs() {
    let mut window = Window::with_sample();
    window.click("Date my articles");
    window.wait_for("such estimates are right to within");
    window.press(Modifiers::COMMAND, Key::Num1);
    window.click("Reports");
    window.click("Take back…");
    window.click("Take it back");
    window.wait_for("Taken back: 200 articles removed.");
    for key in [Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6] {
        window.press(Modifiers::COMMAND, key);
        window.wait_for("Add articles");
        assert!(!window.says("Taken back: 200"));
    }
}
