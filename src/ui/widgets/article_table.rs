//! A list of any number of articles, of which only the rows in view are fetched and drawn.

mod column;

use std::sync::{Arc, Mutex, PoisonError};

use egui::{Align, Button, Key, Layout, Modifiers, RichText, Sense, Ui};
use egui_extras::TableBuilder;
use lucide_icons::Icon;
use rustc_hash::FxHashSet;

use super::icon;
use crate::domain::ArticleId;
use crate::project::review::Listing;
use crate::project::{ArticleFilter, ArticleOrder, ArticleRow};
use crate::ui::background::Answer;
use crate::ui::context::PaneContext;
use crate::ui::theme::{GRID, ROW_HEIGHT};
pub use column::Column;

const PAGE_ROWS: usize = 50;
const LEAST_TITLE_WIDTH: f32 = 140.0;

/// For the help sheet.
pub const KEYS: &[(&str, &str)] = &[
    ("Up, Down", "Previous or next article"),
    ("Page Up, Down", "Ten at a time"),
    ("Home, End", "First or last article"),
    ("Enter", "Read the article"),
    ("Shift+click", "Select a run of articles"),
    ("Ctrl+click", "Select one more"),
    ("Right click", "On a heading: choose the columns"),
];

#[derive(Clone, Copy)]
enum Source<'a> {
    Filter,
    Ids,
    Rows(&'a [ArticleRow]),
}

pub struct ArticleTable {
    /// Each with whether it is shown.
    columns: Vec<(Column, bool)>,
    /// With whether it is descending.
    pub order: (ArticleOrder, bool),
    ids: Arc<Vec<ArticleId>>,
    /// The reader's own copy, which it renews.
    listing: Arc<Mutex<Listing>>,
    /// Those last drawn, which stand in while a decision has shifted the pages.
    pages: Vec<Arc<Vec<ArticleRow>>>,
    /// The place in `ids` of the current article.
    cursor: usize,
    /// Those selected beside the current one.
    marked: FxHashSet<ArticleId>,
    /// To be made current as soon as it is listed.
    wanted: Option<ArticleId>,
    scrolls_to_cursor: bool,
}

impl ArticleTable {
    /// The user can add the other standard columns.
    pub fn new(shown: &[Column]) -> Self {
        let standard = [
            Column::DATE,
            Column::CONFIDENCE,
            Column::STATUS,
            Column::CORPUS,
            Column::TOPIC,
            Column::LABEL,
            Column::SOURCE,
            Column::IDENTIFIER,
            Column::CONTAINER,
            Column::POSITION,
        ];
        let hidden = standard.into_iter().filter(|column| shown.iter().all(|other| other.heading != column.heading));
        Self {
            columns: shown.iter().map(|&column| (column, true)).chain(hidden.map(|column| (column, false))).collect(),
            order: Default::default(),
            ids: Arc::default(),
            listing: Arc::default(),
            pages: Vec::new(),
            cursor: 0,
            marked: FxHashSet::default(),
            wanted: None,
            scrolls_to_cursor: false,
        }
    }

    pub fn sorted_by(self, order: ArticleOrder, descending: bool) -> Self {
        Self { order: (order, descending), ..self }
    }

    pub fn show_column(&mut self, column: Column, is_shown: bool) {
        self.columns.iter_mut().filter(|it| it.0.heading == column.heading).for_each(|it| it.1 = is_shown);
    }

    /// All that are listed, in order.
    pub fn ids(&self) -> &[ArticleId] {
        &self.ids
    }

    pub fn current(&self) -> Option<ArticleId> {
        self.ids.get(self.cursor).copied()
    }

    /// The current article's place in the list.
    pub fn position(&self) -> usize {
        self.cursor
    }

    pub fn selection(&self) -> Vec<ArticleId> {
        self.current().into_iter().filter(|id| !self.marked.contains(id)).chain(self.marked.iter().copied()).collect()
    }

    pub fn selection_size(&self) -> usize {
        self.marked.len() + usize::from(self.current().is_some_and(|id| !self.marked.contains(&id)))
    }

    pub fn select(&mut self, id: ArticleId) {
        self.wanted = Some(id);
    }

    /// The next list starts at its top, unless an article has been asked for.
    pub fn start_over(&mut self) {
        (self.ids, self.cursor) = Default::default();
    }

    /// Moves the selection down by so many rows, or up.
    pub fn step(&mut self, rows: isize) {
        self.cursor = self.cursor.saturating_add_signed(rows).min(self.ids.len().saturating_sub(1));
        self.marked.clear();
        (self.wanted, self.scrolls_to_cursor) = (None, true);
    }

    /// Lists the articles that pass `filter`, in the order that the user chose.
    pub fn show(&mut self, ui: &mut Ui, context: &mut PaneContext, filter: &ArticleFilter) {
        match self.ids_passing(context, filter).or_show(ui) {
            Some(ids) => self.draw(ui, context, ids, Source::Filter),
            None => self.list(Arc::default()),
        }
    }

    /// What [`Self::show`] lists.
    pub fn ids_passing(&self, context: &mut PaneContext, filter: &ArticleFilter) -> Answer<Vec<ArticleId>> {
        let filter = ArticleFilter { order: self.order.0, descending: self.order.1, ..filter.clone() };
        let listing = self.listing.clone();
        context.query(filter.clone(), move |project| {
            project.relist(&mut listing.lock().unwrap_or_else(PoisonError::into_inner), &filter)
        })
    }

    /// Lists these articles, in this order.
    pub fn show_ids(&mut self, ui: &mut Ui, context: &mut PaneContext, ids: Arc<Vec<ArticleId>>) {
        self.draw(ui, context, ids, Source::Ids);
    }

    /// Lists rows that the caller has at hand, one for each of `ids`.
    pub fn show_rows(&mut self, ui: &mut Ui, context: &mut PaneContext, ids: Arc<Vec<ArticleId>>, rows: &[ArticleRow]) {
        self.draw(ui, context, ids, Source::Rows(rows));
    }

    /// Keeps the current article if it is still listed. A wanted one may come only with the next list.
    fn list(&mut self, ids: Arc<Vec<ArticleId>>) {
        let is_new = !Arc::ptr_eq(&ids, &self.ids) && ids != self.ids;
        let current = self.current();
        self.ids = ids;
        let place = |id: Option<ArticleId>| id.and_then(|id| self.ids.iter().position(|&listed| listed == id));
        match place(self.wanted) {
            Some(place) => self.cursor = place,
            None if is_new && self.ids.is_empty() => return self.wanted = self.wanted.or(current),
            None if is_new => self.cursor = place(current).unwrap_or(0),
            None => return,
        }
        self.step(0);
    }

    fn draw(&mut self, ui: &mut Ui, context: &mut PaneContext, ids: Arc<Vec<ArticleId>>, source: Source) {
        self.list(ids.clone());
        if ids.is_empty() {
            return drop(ui.weak("No articles to list."));
        }
        self.follow_keys(ui, context);
        let (columns, modifiers) = (self.fitting_columns(ui.available_width()), ui.input(|input| input.modifiers));
        ui.scope(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
            let height = ui.available_height() - ROW_HEIGHT - 2.0;
            let margins = ui.visuals().table.cell_margin.sum().x;
            let mut table = TableBuilder::new(ui).sense(Sense::CLICK).cell_layout(Layout::left_to_right(Align::Center));
            table =
                table.auto_shrink(false).min_scrolled_height(0.0).max_scroll_height(height).animate_scrolling(false);
            for (_, width) in &columns {
                table = table.column(egui_extras::Column::exact(width - margins).clip(true));
            }
            if std::mem::take(&mut self.scrolls_to_cursor) {
                table = table.scroll_to_row(self.cursor, None);
            }
            let table = table.header(ROW_HEIGHT, |mut header| {
                for (column, _) in &columns {
                    header.col(|ui| self.heading(ui, column, matches!(source, Source::Filter)));
                }
            });
            let mut earlier = std::mem::take(&mut self.pages);
            table.body(|body| {
                body.rows(ROW_HEIGHT, ids.len(), |mut line| {
                    let (index, id) = (line.index(), ids[line.index()]);
                    let row = match source {
                        Source::Rows(rows) => rows.get(index),
                        _ => {
                            if index % PAGE_ROWS == 0 || self.pages.is_empty() {
                                let page = load_page(context, &ids, index);
                                self.pages.extend(page.map_or_else(|| std::mem::take(&mut earlier), |page| vec![page]));
                            }
                            self.pages.iter().flat_map(|page| page.iter()).find(|row| row.id == id)
                        }
                    };
                    line.set_selected(index == self.cursor || self.marked.contains(&id));
                    for (column, _) in &columns {
                        line.col(|ui| row.into_iter().for_each(|row| (column.cell)(ui, row)));
                    }
                    if line.response().double_clicked() {
                        context.read_article(id);
                    } else if line.response().clicked() {
                        self.click(index, modifiers);
                    }
                });
            });
        });
    }

    /// The shown columns with their widths. The last ones give way when the title has too little room.
    fn fitting_columns(&self, room: f32) -> Vec<(Column, f32)> {
        let mut columns: Vec<Column> = self.columns.iter().filter(|column| column.1).map(|column| column.0).collect();
        let spare = |columns: &[Column]| room - 2.0 - columns.iter().filter_map(|column| column.width).sum::<f32>();
        while columns.len() > 1 && spare(&columns) < LEAST_TITLE_WIDTH {
            columns.pop();
        }
        columns.iter().map(|&column| (column, column.width.unwrap_or(spare(&columns)))).collect()
    }

    fn heading(&mut self, ui: &mut Ui, column: &Column, is_sortable: bool) {
        let (order, text) = (column.order.filter(|_| is_sortable), RichText::new(column.heading).small().weak());
        let button = match self.order {
            (current, descending) if Some(current) == order => {
                Button::new((text, icon(if descending { Icon::ArrowDown } else { Icon::ArrowUp }).size(1.5 * GRID)))
            }
            _ => Button::new(text),
        };
        let response = ui.add(button.frame(false)).accessible_name(format!("{} column", column.heading));
        if let Some(order) = order.filter(|_| response.clicked()) {
            self.order = (order, self.order == (order, false));
        }
        response.context_menu(|ui| {
            for (column, is_shown) in &mut self.columns[1..] {
                ui.checkbox(is_shown, column.heading);
            }
        });
    }

    fn click(&mut self, index: usize, modifiers: Modifiers) {
        if modifiers.shift {
            self.marked.extend(&self.ids[index.min(self.cursor)..=index.max(self.cursor)]);
        } else if !modifiers.command {
            self.marked.clear();
        } else if index != self.cursor && self.marked.remove(&self.ids[index]) {
            return;
        } else {
            self.marked.extend(self.current());
        }
        (self.cursor, self.wanted) = (index, None);
    }

    fn follow_keys(&mut self, ui: &Ui, context: &mut PaneContext) {
        if !has_free_keys(ui) {
            return;
        }
        let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let moves = [
            (Key::ArrowUp, -1),
            (Key::ArrowDown, 1),
            (Key::PageUp, -10),
            (Key::PageDown, 10),
            (Key::Home, isize::MIN),
            (Key::End, isize::MAX),
        ];
        moves.into_iter().filter(|&(key, _)| is_pressed(key)).for_each(|(_, rows)| self.step(rows));
        if ui.memory(|memory| memory.focused().is_none()) && is_pressed(Key::Enter) {
            self.current().into_iter().for_each(|id| context.read_article(id));
        }
    }
}

/// The page that holds row `index`, once it has been read.
fn load_page(context: &mut PaneContext, ids: &[ArticleId], index: usize) -> Option<Arc<Vec<ArticleRow>>> {
    let page = ids.chunks(PAGE_ROWS).nth(index / PAGE_ROWS).unwrap_or_default();
    let wanted = page.to_vec();
    context.query(page, move |project| project.article_rows(&wanted)).ready()
}

/// Whether plain keys are meant for this view, and not for a text field, a menu or a dialog above it.
pub fn has_free_keys(ui: &Ui) -> bool {
    let is_on_top = ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()));
    is_on_top && !ui.ctx().text_edit_focused() && !egui::Popup::is_any_open(ui.ctx())
}
