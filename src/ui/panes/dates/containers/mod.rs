//! A scrapbook or folder: its dates by position, its clippings in order, and which of them to date next.

mod chart;

use egui::{Button, ComboBox, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::selection::SelectionBar;
use crate::domain::ArticleId;
use crate::project::{Advice, ArticleFilter, ArticleOrder, ContainerId, Project, StepState, order_in_words};
use crate::ui::command::Command;
use crate::ui::context::PaneContext;
use crate::ui::theme::{CONTROL_HEIGHT, GRID};
use crate::ui::widgets::article_table::{ArticleTable, Column};
use crate::ui::widgets::{self, Tone, list_row, paint_two_lines};
use crate::ui::words;
use chart::Chart;

const PURPOSE: &str = "Clippings that were pasted in as they appeared date each other by their order.";
const ADVISED: usize = 10;
const ALL_ARTICLES: &str = "All articles";

pub struct ContainersView {
    /// `None` until there is a choice, and then `Some(None)` for all the articles.
    chosen: Option<Option<ContainerId>>,
    table: ArticleTable,
    bar: SelectionBar,
    /// As last drawn.
    bar_height: f32,
}

/// A wish to review a container in order, from this clipping or its first.
pub type ReviewFrom = (ContainerId, Option<ArticleId>);

impl Default for ContainersView {
    fn default() -> Self {
        let table = ArticleTable::new(&[Column::TITLE_WITH_STATUS, Column::POSITION, Column::DATE]);
        Self {
            chosen: None,
            table: table.sorted_by(ArticleOrder::Place, false),
            bar: SelectionBar::default(),
            bar_height: CONTROL_HEIGHT,
        }
    }
}

impl ContainersView {
    pub fn select(&mut self, id: ArticleId) {
        self.table.select(id);
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PaneContext) -> Option<ReviewFrom> {
        if widgets::needs_articles(ui, context, Icon::BookOpen, PURPOSE) {
            return None;
        }
        let containers = context.query((), Project::containers).or_show(ui)?;
        self.chosen.take_if(|chosen| chosen.as_ref().is_some_and(|it| containers.iter().all(|(other, _)| other != it)));
        let container = self.chosen.clone().unwrap_or_else(|| containers.first().map(|(first, _)| first.clone()));
        let chart = container.clone().and_then(|it| {
            let read = |articles: Vec<_>| (order_in_words(&articles), Chart::new(articles));
            context.query(it.clone(), move |project| project.placed_articles(&it).map(read)).ready()
        });
        let mut review = None;
        if containers.is_empty() {
            let text = format!(
                "{PURPOSE} Import a folder, or a sheet with container and position columns, or select clippings below and choose Place."
            );
            widgets::notice(ui, Tone::Info, &text);
        } else {
            ui.horizontal_wrapped(|ui| {
                self.choose(ui, &containers, container.as_ref());
                let Some(container) = &container else { return };
                review = widgets::button(ui, Icon::ListOrdered, "Review in order")
                    .clicked()
                    .then(|| (container.clone(), None));
                let is_current = context.overview.estimates.state == StepState::Done;
                if !is_current && ui.add_enabled(!context.is_busy(), Button::new("Estimate the dates")).clicked() {
                    context.command(Command::DateMyArticles);
                }
                chart
                    .iter()
                    .filter(|_| context.overview.estimates.run.is_some())
                    .for_each(|chart| drop(ui.weak(&chart.0)));
            });
        }
        let height = (0.4 * ui.available_height()).clamp(14.0 * GRID, 44.0 * GRID);
        let clicked = chart
            .as_ref()
            .filter(|chart| !chart.1.is_empty())
            .and_then(|it| it.1.show(ui, height, self.table.current()));
        if let Some(article) = clicked {
            self.table.select(article.id);
            match &article.estimate {
                Some(_) => review = container.clone().map(|container| (container, Some(article.id))),
                None => context.read_article(article.id),
            }
        }
        self.lists(ui, context, container.clone()).and_then(|id| Some((container?, Some(id)))).or(review)
    }

    fn choose(&mut self, ui: &mut Ui, containers: &[(ContainerId, usize)], current: Option<&ContainerId>) {
        let name =
            |(container, count): &(ContainerId, usize)| format!("{} ({})", container.name, words::number(*count));
        let chosen =
            containers.iter().find(|(container, _)| Some(container) == current).map_or(ALL_ARTICLES.into(), name);
        let items = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let choices = containers.iter().map(|it| (Some(&it.0), name(it))).chain([(None, ALL_ARTICLES.into())]);
            for (container, name) in choices {
                if ui.selectable_label(container == current, name).clicked() {
                    self.chosen = Some(container.cloned());
                    self.table.start_over();
                    ui.close();
                }
            }
        };
        ComboBox::from_id_salt("container")
            .selected_text(chosen)
            .width(30.0 * GRID)
            .truncate()
            .show_ui(ui, items)
            .response
            .accessible_name("Container");
    }

    /// Returns the advised clipping that was clicked.
    fn lists(&mut self, ui: &mut Ui, context: &mut PaneContext, container: Option<ContainerId>) -> Option<ArticleId> {
        let above_bar = |ui: &mut Ui| {
            ui.set_max_height(ui.available_height() - self.bar_height - GRID);
            widgets::split(ui, "container", 0.64)
        };
        let [mut list, mut side] = ui.scope(above_bar).inner;
        self.table.show(
            &mut list,
            context,
            &ArticleFilter { container: container.clone(), ..ArticleFilter::default() },
        );
        let (current, is_in_container) =
            (self.table.current().filter(|_| self.table.selection_size() == 1), container.is_some());
        let moves = |ui: &mut Ui, context: &mut PaneContext, bar: &mut SelectionBar| {
            for (is_later, text, done) in [(false, "Move up", "Moved it up."), (true, "Move down", "Moved it down.")] {
                let is_clicked = ui.add_enabled(current.is_some() && is_in_container, Button::new(text)).clicked();
                current
                    .filter(|_| is_clicked)
                    .into_iter()
                    .for_each(|id| bar.save(context, move |it| it.move_article(id, is_later).map(|()| done.into())));
            }
        };
        self.bar_height = ui.scope(|ui| self.bar.show(ui, context, &self.table, moves)).response.rect.height();
        advice(&mut side, context, container?)
    }
}

fn advice(ui: &mut Ui, context: &mut PaneContext, container: ContainerId) -> Option<ArticleId> {
    ui.strong("Date these next");
    let advice =
        context.query(container.clone(), move |project| project.date_these_next(&[container], ADVISED)).or_show(ui)?;
    widgets::caption(
        ui,
        if advice.is_empty() {
            "No clipping is left whose date would settle others."
        } else {
            "Their true dates would settle the most others."
        },
    );
    let mut clicked = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for advice @ Advice { row, .. } in advice.iter() {
            let position = row.place.as_ref().map_or("", |place| &place.position);
            let worth = advice.worth_in_words();
            let response = list_row(ui, 5.5 * GRID, false, &format!("Date {}", row.heading()));
            paint_two_lines(
                ui,
                response.rect.shrink2(vec2(GRID, 0.0)),
                &row.heading(),
                &format!("Position {position} · {worth}"),
            );
            clicked = clicked.or(response.on_hover_text("Open it at the desk").clicked().then_some(row.id));
        }
    });
    clicked
}
