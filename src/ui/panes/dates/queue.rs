//! The articles that need a date, beside the case for the selected one and the desk that judges it.

use egui::{Align, Button, Key, Layout, Ui};
use lucide_icons::Icon;

use super::ENTRY;
use super::bulk::BulkDialog;
use super::desk::{Desk, keyed, pressed_key};
use super::filters::Filters;
use super::neighbours;
use super::selection::SelectionBar;
use crate::domain::{ArticleId, Method, ReviewStatus, tolerance_in_words};
use crate::project::{ArticleFilter, ArticleOrder, ContainerId, Overview, Project, RunSummary, StepState};
use crate::ui::command::Command;
use crate::ui::context::{Listed, PaneContext};
use crate::ui::theme::{GRID, Palette};
use crate::ui::widgets::article_table::{ArticleTable, Column};
use crate::ui::widgets::explanation::{ExplanationView, Subject};
use crate::ui::widgets::{self, Tone};
use crate::ui::words;

const PURPOSE: &str = "Each undated article gets a likely date, with how sure it is and the reasons for it.";

/// More notices would crowd out the desk.
const MOST_GAPS: usize = 2;

/// Narrow, to leave the room to the article and its evidence.
const SURE: Column = Column {
    heading: "Sure",
    width: Some(8.5 * GRID),
    order: Some(ArticleOrder::Confidence),
    cell: |ui, row| {
        let Some(estimate) = &row.estimate else { return };
        ui.spacing_mut().item_spacing.x = GRID / 2.0;
        ui.weak(estimate.confidence.map(words::percent).unwrap_or_default());
        if estimate.caution.is_some() {
            widgets::decoration(ui, Icon::TriangleAlert, Palette::of(ui).warning);
        }
    },
};

pub struct QueueView {
    filters: Filters,
    /// As last listed, with its order.
    listed: ArticleFilter,
    table: ArticleTable,
    explanation: ExplanationView,
    desk: Desk,
    selection: SelectionBar,
    bulk: Option<BulkDialog>,
    /// Whether the method of the estimates last shown says how sure it is.
    has_confidence: bool,
}

impl Default for QueueView {
    fn default() -> Self {
        let table = ArticleTable::new(&[Column::TITLE_WITH_STATUS, SURE, Column::DATE]);
        Self {
            filters: Filters::with_status(Some(ReviewStatus::Unreviewed)),
            listed: ArticleFilter::default(),
            table: table.sorted_by(ArticleOrder::Confidence, true),
            explanation: ExplanationView::default(),
            desk: Desk::default(),
            selection: SelectionBar::default(),
            bulk: None,
            has_confidence: true,
        }
    }
}

impl QueueView {
    /// Goes to an article as soon as it is listed.
    pub fn select(&mut self, id: ArticleId) {
        self.table.select(id);
    }

    pub fn list_all(&mut self) {
        self.filters = Filters::with_status(None);
    }

    /// In its order, and from one of its clippings if that is given.
    pub fn list_container(&mut self, container: ContainerId, from: Option<ArticleId>) {
        self.list_all();
        self.filters.filter.container = Some(container);
        self.table.order = (ArticleOrder::Place, false);
        from.into_iter().for_each(|id| self.select(id));
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PaneContext) {
        if widgets::needs_articles(ui, context, ENTRY.icon, PURPOSE) || !has_work(ui, context) {
            return;
        }
        let run = context.overview.estimates.run.as_ref();
        let has_confidence = run.is_none_or(|run| run.settings.method == Method::Combined);
        if std::mem::replace(&mut self.has_confidence, has_confidence) != has_confidence {
            self.table.show_column(SURE, has_confidence);
        }
        context.overview.gaps.iter().take(MOST_GAPS).for_each(|gap| widgets::notice(ui, Tone::Warning, gap));
        ui.horizontal_wrapped(|ui| {
            self.filters.show(ui, context, &mut self.table);
            if !has_confidence {
                return;
            }
            let (text, help) = ("Accept all above…", "Accept every estimate in the list that is sure enough");
            let room = [ui.available_size_before_wrap().x.max(20.0 * GRID), ui.spacing().interact_size.y].into();
            ui.allocate_ui_with_layout(room, Layout::right_to_left(Align::Center), |ui| {
                if keyed(ui, pressed_key(ui), Button::new(text), text, Key::B, help) {
                    self.bulk = Some(BulkDialog::default());
                }
            });
        });
        let (order, descending) = self.table.order;
        let filter = ArticleFilter { order, descending, ..self.filters.filter.clone() };
        if std::mem::replace(&mut self.listed, filter.clone()) != filter {
            self.table.start_over();
        }
        if self.table.ids_passing(context, &filter).ready().is_some_and(|ids| ids.is_empty()) {
            self.desk.report(ui, context);
            self.show_empty(ui, context);
        } else {
            self.show_desk(ui, context, &filter);
        }
        self.bulk.take_if(|dialog| !dialog.show(ui, context, &filter));
    }

    fn show_desk(&mut self, ui: &mut Ui, context: &mut PaneContext, filter: &ArticleFilter) {
        let [mut list, mut page] = self.desk.split(ui, "queue", 0.28);
        self.table.show(&mut list, context, filter);
        let case = self.desk.load(context, &self.table, Project::evidence).or_show(&mut page);
        if let Some((article, explanation)) = case.as_deref() {
            if self.table.order.0 == ArticleOrder::Place {
                neighbours::show(&mut page, context, &article.row);
            }
            self.explanation.show(&mut page, context, Subject::Article(article), explanation);
        }
        context.offer_for_export(Listed {
            filter: filter.clone(),
            count: self.table.ids().len(),
            selection: self.table.selection(),
        });
        if self.table.selection_size() > 1 {
            self.selection.show(ui, context, &self.table, |_, _, _| ());
        } else {
            self.desk.show(ui, context, &mut self.table, case.as_deref());
        }
    }

    fn show_empty(&mut self, ui: &mut Ui, context: &mut PaneContext) {
        if self.filters.filter == Filters::with_status(Some(ReviewStatus::Unreviewed)).filter {
            let text = "Every article that needed a date has been judged. The dates are ready for the catalogue.";
            if widgets::empty_state(ui, Icon::CheckCheck, "All reviewed", text, Some(Command::Export.text())) {
                context.command(Command::Export);
            }
        } else if widgets::empty_state(
            ui,
            Icon::ListFilter,
            "No article passes these filters",
            "",
            Some("Show them all"),
        ) {
            self.list_all();
        }
    }
}

/// Says so if the estimates are missing or stale, and offers the next step.
fn has_work(ui: &mut Ui, context: &mut PaneContext) -> bool {
    let Overview { estimates: step, reviewed, has_imported_estimates, .. } = context.overview;
    let is_stale = step.state == StepState::Stale;
    let has_work = *reviewed > 0 || step.run.as_ref().map_or(*has_imported_estimates, |run| run.summary.articles > 0);
    let offer = |action| (!context.is_busy()).then_some(action);
    let wants_dates = match &step.run {
        None if has_work => {
            let text = "This project has made no estimates of its own yet, so there is no evidence to show.";
            widgets::notice_with_action(ui, Tone::Info, text, offer("Estimate the dates"))
        }
        None if context.jobs.is_working_for(ENTRY.name) => widgets::empty_state(
            ui,
            ENTRY.icon,
            "Dating your articles…",
            "You can use the other panes meanwhile.",
            None,
        ),
        None => widgets::empty_state(ui, ENTRY.icon, "No estimates yet", PURPOSE, offer("Estimate the dates")),
        Some(_) if is_stale => {
            let text = "Articles, dates or settings have changed since these estimates.";
            widgets::notice_with_action(ui, Tone::Warning, text, offer("Refresh them"))
        }
        Some(_) if !has_work => {
            let text = "Every article has its day, or belongs to a reference corpus.";
            widgets::empty_state(ui, ENTRY.icon, "Nothing to date", text, None)
        }
        Some(_) => false,
    };
    if wants_dates {
        context.command(Command::DateMyArticles);
    }
    has_work
}

pub fn summary(overview: &Overview) -> String {
    let reviewed = format!("{} reviewed", words::number(overview.reviewed));
    let Some(run) = &overview.estimates.run else {
        return if overview.reviewed > 0 { reviewed } else { String::new() };
    };
    let RunSummary { articles, found, tolerance_days, expected_hits, .. } = run.summary;
    let made = format!("{} of {} estimated", words::number(found), words::number(articles));
    match expected_hits.filter(|_| found > 0) {
        Some(hits) => {
            let odds = words::odds(hits as f32 / found as f32);
            format!("{made}, {reviewed}. {odds} should be right to within {}.", tolerance_in_words(tolerance_days))
        }
        None => format!("{made} by the {} method, {reviewed}", run.settings.method.name()),
    }
}
