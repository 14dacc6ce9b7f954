//! Choosing files, and the corpus that they go into.

use std::path::PathBuf;

use egui::{Button, ComboBox, RichText, Sides, TextEdit, Ui};
use lucide_icons::Icon;

use super::preview::{Draft, Step};
use crate::project::{ImportOptions, ImportSummary};
use crate::ui::background::{FileDialog, Pick};
use crate::ui::context::PaneContext;
use crate::ui::theme::{DIALOG_WIDTH, DISPLAY_TEXT, GRID, Palette};
use crate::ui::widgets::{self, FIELD_MARGIN, parameter};

#[derive(Default)]
pub struct AddView {
    typed_path: String,
    corpus: String,
    is_reference: bool,
    dialog: FileDialog,
    /// Dropped on the window, and not yet started.
    offered: Vec<PathBuf>,
    /// Otherwise the preview shows only where something is in doubt.
    always_previews: bool,
    draft: Option<Draft>,
}

impl AddView {
    pub fn offer(&mut self, paths: Vec<PathBuf>) {
        self.offered.extend(paths);
    }

    pub fn finished(&mut self) -> Option<ImportSummary> {
        let summary = self.draft.as_mut()?.finished()?;
        // What was dropped meanwhile is still to be imported.
        *self = Self {
            offered: std::mem::take(&mut self.offered),
            always_previews: self.always_previews,
            ..Self::default()
        };
        Some(summary)
    }

    pub fn has_draft(&self) -> bool {
        self.draft.is_some()
    }

    pub fn has_offer(&self) -> bool {
        !self.offered.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PaneContext) {
        let is_importing = self.draft.as_mut().is_some_and(Draft::is_importing);
        let mut paths = if is_importing { Vec::new() } else { std::mem::take(&mut self.offered) };
        match &mut self.draft {
            Some(draft) if draft.has_preview() => {
                if draft.show(ui, context) == Step::Back {
                    self.draft = None;
                }
            }
            _ => paths.extend(self.choose(ui, context, is_importing)),
        }
        if !paths.is_empty() {
            let options = ImportOptions {
                corpus: Some(self.corpus.clone()),
                is_reference: self.is_reference,
                ..ImportOptions::default()
            };
            self.draft = Some(Draft::start(context, paths, options, !self.always_previews));
        }
    }

    fn choose(&mut self, ui: &mut Ui, context: &mut PaneContext, is_importing: bool) -> Vec<PathBuf> {
        ui.add_space(GRID);
        widgets::centred_column(ui, DIALOG_WIDTH + 10.0 * GRID, |ui| {
            self.draft.iter_mut().for_each(|draft| draft.show_error(ui));
            if is_importing {
                ui.disable();
            }
            self.drop_zone(ui);
            let mut paths = self.dialog.chosen(ui).unwrap_or_default();
            paths.extend(self.path_field(ui));
            ui.checkbox(&mut self.always_previews, "Preview before importing");
            parameter::sentence(
                ui,
                "To choose columns, a catalogue, an encoding or the language of scans. Dateline asks anyway when in doubt.",
            );
            ui.add_space(GRID);
            self.corpus_choice(ui, context);
            paths
        })
    }

    fn drop_zone(&mut self, ui: &mut Ui) {
        let is_hovering = ui.input(|input| !input.raw.hovered_files.is_empty());
        widgets::card(ui, |ui| {
            ui.vertical_centered(|ui| {
                ui.add_space(2.0 * GRID);
                ui.label(widgets::icon(Icon::Import).size(DISPLAY_TEXT).color(Palette::of(ui).accent));
                let invitation = if is_hovering { "Let go to import" } else { "Drop files or folders here" };
                ui.label(RichText::new(invitation).heading().strong());
                ui.weak("Tables, documents, database exports and scans, with or without a catalogue sheet.");
                ui.weak("Importing the same file again adds nothing, and an import can be taken back.");
            });
            ui.add_space(GRID);
            widgets::centred_column(ui, 36.0 * GRID, |ui| {
                ui.horizontal(|ui| {
                    for (icon, text, pick) in [
                        (Icon::Files, "Choose files…", Pick::Files),
                        (Icon::FolderOpen, "Choose a folder…", Pick::Folder),
                    ] {
                        if widgets::button(ui, icon, text).clicked() {
                            self.dialog.open(ui, pick);
                        }
                    }
                });
            });
            ui.add_space(2.0 * GRID);
        });
    }

    fn path_field(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let (caption, has_path) = (widgets::caption(ui, "Or type a path"), !self.typed_path.trim().is_empty());
        let edit = TextEdit::singleline(&mut self.typed_path).desired_width(f32::INFINITY).margin(FIELD_MARGIN);
        let (field, button) = Sides::new().shrink_left().show(
            ui,
            |ui| ui.add(edit).labelled_by(caption.id),
            |ui| ui.add_enabled(has_path, Button::new("Import this path")),
        );
        widgets::typed_path(&self.typed_path).filter(|_| button.clicked() || widgets::is_entered(ui, &field))
    }

    fn corpus_choice(&mut self, ui: &mut Ui, context: &mut PaneContext) {
        let corpora = super::corpora::load(context).ready().unwrap_or_default();
        let caption = widgets::caption(ui, "Into the corpus");
        ui.horizontal(|ui| {
            let edit = TextEdit::singleline(&mut self.corpus).hint_text("Named after the file or folder");
            ui.add(edit.margin(FIELD_MARGIN)).labelled_by(caption.id);
            if !corpora.is_empty() {
                let choices = |ui: &mut Ui| {
                    corpora
                        .iter()
                        .for_each(|it| drop(ui.selectable_value(&mut self.corpus, it.name.clone(), &it.name)));
                };
                let menu = ComboBox::from_id_salt("existing corpus").selected_text("Existing");
                menu.show_ui(ui, choices).response.accessible_name("Existing corpus");
            }
        });
        ui.checkbox(&mut self.is_reference, super::corpora::REFERENCE);
        parameter::sentence(ui, super::corpora::REFERENCE_HELP);
    }
}
