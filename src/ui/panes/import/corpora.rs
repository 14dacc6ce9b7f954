//! Each corpus's name, whether it is a reference, and the bounds of its dates.

use egui::{Button, ComboBox, ScrollArea, TextEdit, Ui};
use rustc_hash::FxHashMap;

use crate::domain::{DateChoice, DateSpan};
use crate::project::{Corpus, CorpusId, Project};
use crate::ui::background::{Answer, Task};
use crate::ui::context::PaneContext;
use crate::ui::theme::{DIALOG_WIDTH, GRID};
use crate::ui::widgets::{self, FIELD_MARGIN, parameter};
use crate::ui::words;

pub const REFERENCE: &str = "Reference corpus";
pub const REFERENCE_HELP: &str = "Its dated articles teach Dateline, and none of its articles gets an estimate.";
const BOUNDS_HELP: &str = "Estimates stay within these. Write 1923, 1920s, before 1867 or between 1915 and 1918.";
const DATES_HELP: &str = "Some sheets pad a month to its 1st, or write 1900-01-01 for no date. This decides what such dates teach, and changes none.";

pub fn load(context: &mut PaneContext) -> Answer<Vec<Corpus>> {
    context.query((), Project::corpora)
}

#[derive(Default)]
pub struct CorporaView {
    forms: FxHashMap<CorpusId, Form>,
}

struct Form {
    /// What the form started from.
    stored: Corpus,
    edited: Corpus,
    bounds: String,
    saving: Task<()>,
}

impl CorporaView {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PaneContext) {
        let Some(corpora) = load(context).or_show(ui) else { return };
        self.forms.retain(|_, form| corpora.contains(&form.stored));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::centred_column(ui, DIALOG_WIDTH + 10.0 * GRID, |ui| {
                for corpus in corpora.iter() {
                    let form = self.forms.entry(corpus.id).or_insert_with(|| Form::new(corpus));
                    ui.push_id(corpus.id, |ui| widgets::card(ui, |ui| form.show(ui, context)));
                }
            });
        });
    }
}

impl Form {
    fn new(corpus: &Corpus) -> Self {
        let bounds = corpus.bounds.map(|bounds| bounds.edtf()).unwrap_or_default();
        Self { stored: corpus.clone(), edited: corpus.clone(), bounds, saving: Task::default() }
    }

    fn show(&mut self, ui: &mut Ui, context: &mut PaneContext) {
        let id = self.stored.id;
        ui.horizontal(|ui| {
            ui.add(TextEdit::singleline(&mut self.edited.name).margin(FIELD_MARGIN))
                .accessible_name("Name of the corpus");
            if let Some(counts) = context.query(id, move |project| project.counts(Some(id))).ready() {
                ui.weak(format!(
                    "{}, {} dated",
                    words::counted(counts.total(), "article"),
                    words::number(counts.dated())
                ));
            }
        });
        parameter::named_row(ui, REFERENCE, REFERENCE_HELP, |ui| {
            ui.checkbox(&mut self.edited.is_reference, "").accessible_name(REFERENCE);
        });
        let bounds = DateSpan::typed(&self.bounds);
        parameter::named_row(ui, "Bounds", BOUNDS_HELP, |ui| {
            let edit = TextEdit::singleline(&mut self.bounds).hint_text("None").desired_width(24.0 * GRID);
            ui.add(edit.margin(FIELD_MARGIN)).accessible_name("Bounds");
            bounds.iter().flatten().for_each(|bounds| drop(ui.weak(bounds.in_words())));
        });
        parameter::named_row(ui, "Recorded dates", DATES_HELP, |ui| {
            let choices =
                ComboBox::from_id_salt("dates").selected_text(self.edited.date_choice.title()).width(32.0 * GRID);
            let list = |ui: &mut Ui| {
                for choice in DateChoice::ALL {
                    ui.selectable_value(&mut self.edited.date_choice, choice, choice.title());
                }
            };
            choices.show_ui(ui, list).response.accessible_name("Recorded dates");
        });
        self.saving.show_error(ui);
        let edited = bounds.map(|bounds| Corpus { bounds, ..self.edited.clone() });
        if ui.add_enabled(edited.as_ref() != Ok(&self.stored), Button::new("Save changes")).clicked() {
            self.saving = context.edit(move |project| project.update_corpus(&edited?));
        }
    }
}
