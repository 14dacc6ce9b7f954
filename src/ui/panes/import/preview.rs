//! An import in the making: how its files will be read, and the choices that change that.

use std::path::PathBuf;

use egui::{Button, ComboBox, Sides, Ui};

use super::reports::file_name;
use super::{table_preview, text_preview};
use crate::domain::written_date::{self, DateOrder};
use crate::domain::{Error, Progress};
use crate::formats::read::{self, Catalogue, Preview, ReadOptions, TablePreview};
use crate::project::{ImportOptions, ImportSummary};
use crate::ui::background::{FileDialog, Pick, Task};
use crate::ui::context::PaneContext;
use crate::ui::theme::GRID;
use crate::ui::widgets::{self, Tone};
use crate::ui::words;

const SKIPPED_FILES_NAMED: usize = 12;

#[derive(PartialEq)]
pub enum Step {
    Stay,
    Back,
}

enum Outcome {
    Imported(ImportSummary),
    Previewed(Preview),
    /// The import met a date that reads both ways, further on than the preview had looked.
    Stopped(Preview, OrderQuestion),
}

#[derive(Clone)]
struct OrderQuestion {
    file: String,
    line: u64,
    wording: String,
}

#[derive(Default)]
pub struct Draft {
    paths: Vec<PathBuf>,
    options: ImportOptions,
    /// Whether to import as soon as nothing is in doubt. It ends when the user changes a guess.
    goes_on: bool,
    job: Task<Outcome>,
    /// A preview for changed options, which needs no place among the jobs.
    refresh: (Task<Preview>, Progress),
    preview: Option<Preview>,
    late_question: Option<OrderQuestion>,
    table: usize,
    catalogue_dialog: FileDialog,
}

impl Draft {
    pub fn start(context: &mut PaneContext, paths: Vec<PathBuf>, options: ImportOptions, goes_on: bool) -> Self {
        let mut draft = Self { paths, options, goes_on, ..Self::default() };
        draft.options.read.project = Some(context.project_path.into());
        draft.run(context, false);
        draft
    }

    /// Looking and importing are one job, which goes on while another pane is open.
    fn run(&mut self, context: &mut PaneContext, is_confirmed: bool) {
        let (paths, options, goes_on) = (self.paths.clone(), self.options.clone(), self.goes_on);
        let seen = self.preview.clone().filter(|_| is_confirmed);
        self.job = context.start_job("Reading the files", move |project, progress| {
            let preview = seen.map_or_else(|| read::preview(&paths, &options.read, progress), Ok)?;
            if !(is_confirmed || goes_on && preview.is_plain(&options.read)) {
                return Ok(Outcome::Previewed(preview));
            }
            match project.import(&paths, &options, progress) {
                Err(Error::AmbiguousDateOrder { file, line, wording }) => {
                    Ok(Outcome::Stopped(preview, OrderQuestion { file, line, wording }))
                }
                summary => summary.map(Outcome::Imported),
            }
        });
    }

    /// Call it every frame.
    pub fn finished(&mut self) -> Option<ImportSummary> {
        self.preview = self.refresh.0.take().or(self.preview.take());
        match self.job.take()? {
            Outcome::Imported(summary) => return Some(summary),
            Outcome::Previewed(preview) => {
                self.table = preview.tables.iter().position(TablePreview::needs_a_look).unwrap_or(self.table);
                self.preview = Some(preview);
            }
            Outcome::Stopped(preview, question) => (self.preview, self.late_question) = (Some(preview), Some(question)),
        }
        None
    }

    pub fn is_importing(&mut self) -> bool {
        self.job.is_running()
    }

    pub fn has_preview(&self) -> bool {
        self.preview.is_some()
    }

    pub fn show_error(&mut self, ui: &mut Ui) {
        self.job.show_error(ui);
        self.refresh.0.show_error(ui);
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PaneContext) -> Step {
        let Some(preview) = self.preview.take() else { return Step::Stay };
        let before = self.options.read.clone();
        let own = |(file, line, wording): (&str, u64, &str)| OrderQuestion {
            file: file.into(),
            line,
            wording: wording.into(),
        };
        let question = preview.order_question().map(own).or(self.late_question.clone());
        let is_ready = !self.refresh.0.is_running() && (question.is_none() || before.date_order.is_some());
        let (step, is_confirmed) = ui
            .add_enabled_ui(!self.job.is_running(), |ui| {
                let clicks = self.header(ui, &preview, is_ready);
                self.show_error(ui);
                question.iter().for_each(|question| ask_order(ui, question, &mut self.options.read.date_order));
                self.choices(ui, &preview, question.is_none());
                text_preview::encodings(ui, &preview.legacy_texts, &mut self.options.read.encoding);
                text_preview::exports(ui, &preview.exports);
                table_preview::show(ui, &preview.tables, &mut self.table, &mut self.options.read);
                clicks
            })
            .inner;
        self.preview = Some(preview);
        let read = &self.options.read;
        self.goes_on &= ReadOptions { date_order: before.date_order, ..read.clone() } == before;
        if is_confirmed || self.goes_on && *read != before {
            self.run(context, is_confirmed);
        } else if *read != before {
            self.refresh(ui);
        }
        step
    }

    fn refresh(&mut self, ui: &Ui) {
        self.refresh.1.cancel();
        let (paths, options, progress) = (self.paths.clone(), self.options.read.clone(), Progress::default());
        self.refresh.1 = progress.clone();
        self.refresh.0 = Task::spawn(ui.ctx(), move || read::preview(&paths, &options, &progress));
        self.job = Task::default();
    }

    /// Also returns whether the import was asked for.
    fn header(&self, ui: &mut Ui, preview: &Preview, is_ready: bool) -> (Step, bool) {
        let contents = |ui: &mut Ui| {
            let names: Vec<_> = self.paths.iter().take(3).map(|path| file_name(&path.to_string_lossy())).collect();
            ui.strong(format!("Preview of {}", names.join(", ")));
        };
        let buttons = |ui: &mut Ui| {
            let is_confirmed = widgets::primary(ui, is_ready, Button::new("Import these files")).clicked();
            (if ui.button("Back").clicked() { Step::Back } else { Step::Stay }, is_confirmed)
        };
        let clicks = Sides::new().shrink_left().truncate().show(ui, contents, buttons).1;
        let formats = preview.formats.iter().map(|(format, &count)| format!("{format}: {}", words::number(count)));
        widgets::chips(ui, &formats.collect::<Vec<_>>());
        if let Some((first, reason)) = preview.skipped.first() {
            let named = preview.skipped.iter().take(SKIPPED_FILES_NAMED);
            let named: Vec<_> =
                named.map(|(origin, reason)| format!("{}: {reason}", file_name(&origin.file))).collect();
            let count = words::counted(preview.skipped.len(), "file");
            ui.weak(format!("{count} will be skipped. {}: {reason}", file_name(&first.file)))
                .on_hover_text(named.join("\n"));
        }
        clicks
    }

    fn choices(&mut self, ui: &mut Ui, preview: &Preview, offers_order: bool) {
        if preview.scan_count > 0 && preview.ocr_languages.is_empty() {
            let remedy =
                "The scans need OCR, and will be skipped; install Tesseract (on Debian, apt install tesseract-ocr).";
            widgets::notice(ui, Tone::Warning, remedy);
        }
        if let Some(paths) = self.catalogue_dialog.chosen(ui) {
            self.options.read.catalogue = Catalogue::Sheet(paths[0].clone());
        }
        if !preview.has_dates_outside_tables {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            if offers_order {
                order_choice(ui, &mut self.options.read.date_order);
                ui.add_space(2.0 * GRID);
            }
            if !preview.has_documents {
                return;
            }
            self.catalogue_choice(ui, preview);
            ui.add_space(2.0 * GRID);
            language_choice(ui, &preview.ocr_languages, &mut self.options.read.ocr_languages);
        });
        if preview.has_pages {
            ui.checkbox(&mut self.options.read.splits_pages, "Each page of a PDF is a clipping");
        }
    }

    fn catalogue_choice(&mut self, ui: &mut Ui, preview: &Preview) {
        let name = |catalogue: &Catalogue| match catalogue {
            Catalogue::Automatic => "Any sheet that lists the files".into(),
            Catalogue::Off => "No catalogue".into(),
            Catalogue::Sheet(path) => file_name(&path.to_string_lossy()),
        };
        let sheets = preview.tables.iter().filter_map(|table| table.path.clone()).map(Catalogue::Sheet);
        let mut catalogues: Vec<_> = [Catalogue::Automatic, Catalogue::Off].into_iter().chain(sheets).collect();
        catalogues.dedup();
        let chosen = &mut self.options.read.catalogue;
        ui.weak("Join the files to");
        let menu = ComboBox::from_id_salt("catalogue").selected_text(name(chosen));
        let choices = |ui: &mut Ui| {
            catalogues.iter().for_each(|it| drop(ui.selectable_value(chosen, it.clone(), name(it))));
            if ui.button("Another sheet…").clicked() {
                self.catalogue_dialog.open(ui, Pick::Files);
            }
        };
        menu.show_ui(ui, choices).response.accessible_name("Catalogue");
    }
}

fn ask_order(ui: &mut Ui, OrderQuestion { file, line, wording }: &OrderQuestion, chosen: &mut Option<DateOrder>) {
    let question =
        format!("Do the dates in {} have the day or the month first? Line {line} has {wording}.", file_name(file));
    widgets::notice(ui, if chosen.is_some() { Tone::Info } else { Tone::Warning }, &question);
    ui.horizontal_wrapped(|ui| {
        for (order, name) in [(DateOrder::DayFirst, "Day first"), (DateOrder::MonthFirst, "Month first")] {
            let date = written_date::parse(wording, Some(order)).ok().flatten();
            let button = Button::new(date.map_or(name.into(), |date| format!("{name}: {}", date.in_words())));
            if ui.add(button.selected(*chosen == Some(order))).clicked() {
                *chosen = Some(order);
            }
        }
    });
}

/// For names, web pages and METS files, whose dates are noted and not asked about.
fn order_choice(ui: &mut Ui, chosen: &mut Option<DateOrder>) {
    let orders = [
        (None, "No date, with a note"),
        (Some(DateOrder::DayFirst), "3 April 1923"),
        (Some(DateOrder::MonthFirst), "4 March 1923"),
    ];
    ui.weak("Read 03.04.1923 as");
    let face = orders.iter().find(|(order, _)| order == chosen).map_or("", |(_, name)| name);
    let choices = |ui: &mut Ui| orders.iter().for_each(|&(order, name)| drop(ui.selectable_value(chosen, order, name)));
    ComboBox::from_id_salt("order").selected_text(face).show_ui(ui, choices).response.accessible_name("Date order");
}

fn language_choice(ui: &mut Ui, installed: &[String], chosen: &mut Option<String>) {
    if installed.is_empty() {
        return;
    }
    let current = chosen.clone().unwrap_or_else(|| "eng".into());
    ui.weak("Language of the scans");
    let choices = |ui: &mut Ui| {
        for language in installed {
            let mut is_on = current.split('+').any(|it| it == language);
            if ui.checkbox(&mut is_on, language).changed() {
                let others = current.split('+').filter(|it| it != language);
                let languages: Vec<_> = others.chain(is_on.then_some(language.as_str())).collect();
                *chosen = (!languages.is_empty()).then(|| languages.join("+"));
            }
        }
        widgets::caption(ui, "Install more, such as tesseract-ocr-deu.");
    };
    let menu = ComboBox::from_id_salt("languages").close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    menu.selected_text(&current).show_ui(ui, choices).response.accessible_name("OCR languages");
}
