//! What can be said of several articles at once: a date, limits, acceptance, ties and a container.

use egui::{Button, Key, TextEdit, Ui};
use rustc_hash::FxHashSet;

use super::desk::{keyed, pressed_key};
use super::editor::{Editor, Outcome};
use crate::domain::{ArticleId, Result, Review};
use crate::project::review::Judgement;
use crate::project::{ArticleRow, Project};
use crate::ui::background::Task;
use crate::ui::context::PaneContext;
use crate::ui::theme::GRID;
use crate::ui::widgets::article_table::ArticleTable;
use crate::ui::widgets::{self, FIELD_MARGIN, is_entered, parameter};
use crate::ui::words;

#[derive(Default)]
pub struct SelectionBar {
    editor: Option<Editor>,
    /// The container and the position, while they are being typed.
    placing: Option<[String; 2]>,
    /// It gives the sentence that says what was saved.
    saving: Task<String>,
}

/// In the order of the list.
fn selected(table: &ArticleTable) -> Vec<ArticleId> {
    let selection: FxHashSet<_> = table.selection().into_iter().collect();
    table.ids().iter().copied().filter(|id| selection.contains(id)).collect()
}

impl SelectionBar {
    pub fn save(
        &mut self,
        context: &mut PaneContext,
        change: impl FnOnce(&Project) -> Result<String> + Send + 'static,
    ) {
        self.saving = context.edit(change);
    }

    /// `more` adds buttons of the caller's own.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut PaneContext,
        table: &ArticleTable,
        more: impl FnOnce(&mut Ui, &mut PaneContext, &mut Self),
    ) {
        self.saving.show_error(ui);
        self.saving.take().into_iter().for_each(|sentence| context.say(sentence));
        match self.editor.as_mut().map(|editor| editor.show(ui)) {
            None => drop(ui.horizontal_wrapped(|ui| {
                self.buttons(ui, context, table);
                more(ui, context, self);
            })),
            Some(Outcome::Editing) => {}
            Some(Outcome::Closed(judgement)) => {
                self.editor = None;
                let ids = selected(table);
                let Some(judgement) = judgement else { return };
                self.save(context, move |project| {
                    let count = project.decide_each(&ids, |_| Some(judgement.clone()))?;
                    Ok(format!("{}: {}.", words::counted(count, "article"), judgement.in_words()))
                });
            }
        }
        self.place(ui, context, table);
    }

    fn buttons(&mut self, ui: &mut Ui, context: &mut PaneContext, table: &ArticleTable) {
        let (count, key) = (table.selection_size(), pressed_key(ui));
        ui.strong(format!("{} selected", words::number(count))).on_hover_text("Shift+click or Ctrl+click selects more");
        let mut asks = |text, own_key, help| keyed(ui, key, Button::new(text), text, own_key, help);
        if asks("Accept", Key::A, "Accept each unreviewed estimate, at the precision that its evidence supports") {
            let ids = selected(table);
            self.save(context, move |project| {
                let tolerance_days = project.estimate_tolerance_days()?;
                let accept = |row: &ArticleRow| {
                    Some(Judgement::Verdict(Some(row.open_estimate()?.accepted(None, tolerance_days))))
                };
                Ok(format!("Accepted {}.", words::counted(project.decide_each(&ids, accept)?, "estimate")))
            });
        }
        if asks("Type a date", Key::T, "Give them all your own date") {
            self.editor = Some(Editor::date(String::new()));
        }
        if asks("Limits", Key::L, "Give them all the same not-before and not-after") {
            self.editor = Some(Editor::limits(&Review::default()));
        }
        // The current article's container, and its ties.
        let about = |id| {
            move |project: &Project| {
                Ok((
                    project.article(id)?.row.place.map(|it| it.container).unwrap_or_default(),
                    project.ties_in_words(id)?,
                ))
            }
        };
        let current = table.current().and_then(|id| context.query(id, about(id)).ready());
        let mut offers = |is_enabled, text, help| {
            ui.add_enabled(is_enabled, Button::new(text)).on_hover_text(help).on_disabled_hover_text(help).clicked()
        };
        if offers(count > 1, "Same issue", "Two or more are from one issue, such as the two sides of a cutting") {
            let ids = selected(table);
            self.save(context, move |it| {
                it.tie_to_one_issue(&ids).map(|()| format!("Tied {} articles to one issue.", ids.len()))
            });
        }
        if offers(count == 2, "Comes before", "Of two, the one that you selected first is no later than the other") {
            let (ids, later) = (selected(table), table.current());
            let (earlier, later) = if later == Some(ids[0]) { (ids[1], ids[0]) } else { (ids[0], ids[1]) };
            self.save(context, move |project| {
                project.put_before(earlier, later)?;
                Ok(format!(
                    "“{}” comes before “{}”.",
                    project.article(earlier)?.row.heading(),
                    project.article(later)?.row.heading()
                ))
            });
        }
        if offers(true, "Untie", "Withdraw what was said of their issue and their sequence") {
            let ids = selected(table);
            self.save(context, move |project| project.untie(&ids).map(|()| "Withdrew their ties.".into()));
        }
        if offers(true, "Place…", "Put them into a container, or elsewhere in theirs") {
            self.placing = Some([current.as_ref().map(|it| it.0.clone()).unwrap_or_default(), String::new()]);
        }
        current.iter().filter(|it| count == 1 && !it.1.is_empty()).for_each(|it| drop(ui.weak(&it.1)));
    }

    fn place(&mut self, ui: &Ui, context: &mut PaneContext, table: &ArticleTable) {
        let Some([container, position]) = &mut self.placing else { return };
        let (names, mut is_saved) = (context.query((), Project::containers).ready(), false);
        let title = format!("Place {}", words::counted(table.selection_size(), "article"));
        let is_open = widgets::dialog(ui, &title, |ui| {
            let mut field = |ui: &mut Ui, name: &str, text: &mut String, hint: &str| {
                widgets::caption(ui, name);
                let edit = TextEdit::singleline(text).hint_text(hint).margin(FIELD_MARGIN).desired_width(f32::INFINITY);
                let response = ui.add(edit).accessible_name(name);
                is_saved |= is_entered(ui, &response);
            };
            field(ui, "Container name", container, "Such as Scrapbook 2");
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = GRID / 2.0;
                for (known, _) in names.iter().flat_map(|names| names.iter().take(8)) {
                    if ui.small_button(&known.name).clicked() {
                        container.clone_from(&known.name);
                    }
                }
            });
            field(ui, "First position", position, "After the last");
            parameter::sentence(
                ui,
                "They keep the order of the list. A whole number is counted up from; 12a goes between 12 and 13, and p12a between the files p12.jpg and p13.jpg.",
            );
            is_saved |= widgets::dialog_action(
                ui,
                true,
                if container.trim().is_empty() { "Take out of any container" } else { "Place" },
            );
        });
        if let Some([container, position]) = self.placing.take_if(|_| is_saved || !is_open).filter(|_| is_saved) {
            let ids = selected(table);
            self.save(context, move |project| {
                project.place_articles(&ids, &container, &position)?;
                let articles = words::counted(ids.len(), "article");
                Ok(match container.trim() {
                    "" => format!("Took {articles} out of any container."),
                    name => format!("Placed {articles} in {name}."),
                })
            });
        }
    }
}
