//! The four kinds of article, their dates, and the articles themselves.

use egui::{ComboBox, RichText, Ui, vec2};

use crate::domain::{ArticleId, Day, Result};
use crate::project::{ArticleFilter, ArticleKind, Counts, Project};
use crate::ui::context::PaneContext;
use crate::ui::theme::{GRID, HEADING_TEXT, Palette};
use crate::ui::widgets::article_table::{ArticleTable, Column};
use crate::ui::widgets::histogram::Histogram;
use crate::ui::widgets::{self, reader};
use crate::ui::words;

const TILE_HEIGHT: f32 = 7.5 * GRID;
const ROWS_AT_ONCE: usize = 1000;

pub struct ArticlesView {
    filter: ArticleFilter,
    table: ArticleTable,
}

impl Default for ArticlesView {
    fn default() -> Self {
        Self {
            filter: ArticleFilter::default(),
            table: ArticleTable::new(&[Column::TITLE, Column::DATE, Column::LABEL]),
        }
    }
}

impl ArticlesView {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PaneContext) {
        if widgets::needs_articles(
            ui,
            context,
            lucide_icons::Icon::Import,
            "The articles that you import are listed here.",
        ) {
            return;
        }
        self.corpus_choice(ui, context);
        let corpus = self.filter.corpus;
        let summary = context.query(corpus, move |project| {
            let middle = |(first, last, count): (Day, Day, usize)| (first + (last - first) / 2, count);
            let mut days: Vec<_> = project.recorded_spans(corpus)?.into_iter().map(middle).collect();
            days.sort_unstable();
            // Those of the whole project are in its overview already.
            Ok((corpus.map(|_| project.counts(corpus)).transpose()?, Histogram::new(&days)))
        });
        let mut counts = context.overview.counts;
        if let Some(summary) = summary.or_show(ui) {
            counts = summary.0.unwrap_or(counts);
            let width = ui.available_width();
            ui.horizontal_top(|ui| {
                ui.allocate_ui(vec2((width * 0.3).max(30.0 * GRID), 0.0), |ui| {
                    ui.vertical(|ui| self.kinds(ui, &counts))
                });
                ui.vertical(|ui| widgets::card(ui, |ui| dates(ui, &summary.1)));
            });
            ui.add_space(GRID / 2.0);
        }
        let [mut list, mut page] = widgets::split(ui, "articles", 0.56);
        let mut filter = self.filter.clone();
        // The project's kinds go by the day, so with partial dates the articles are picked here.
        if let Some(kind) = filter.kind.take_if(|_| counts.partly_dated > 0) {
            let all = filter.clone();
            let ids = context.query((corpus, kind), move |project| of_kind(project, &all, kind));
            let Some(ids) = ids.or_show(&mut list) else { return };
            filter.selection = Some(ids.to_vec());
        }
        self.table.show(&mut list, context, &filter);
        if let Some(id) = self.table.current() {
            reader::show(&mut page, context, id);
        }
    }

    fn corpus_choice(&mut self, ui: &mut Ui, context: &mut PaneContext) {
        let Some(corpora) = super::corpora::load(context).ready() else { return };
        let chosen = corpora.iter().find(|corpus| Some(corpus.id) == self.filter.corpus);
        // Taking an import back may remove the chosen corpus, or the menu.
        self.filter.corpus.take_if(|_| chosen.is_none() || corpora.len() < 2);
        if corpora.len() < 2 {
            return;
        }
        let menu = ComboBox::from_id_salt("corpus").selected_text(chosen.map_or("All corpora", |corpus| &corpus.name));
        let choices = |ui: &mut Ui| {
            ui.selectable_value(&mut self.filter.corpus, None, "All corpora");
            corpora.iter().for_each(|it| drop(ui.selectable_value(&mut self.filter.corpus, Some(it.id), &it.name)));
        };
        menu.show_ui(ui, choices).response.accessible_name("Corpus");
    }

    /// A click on a kind lists only its articles, and another lists all again.
    fn kinds(&mut self, ui: &mut Ui, counts: &Counts) {
        let labelled = counts.partly_dated_with_topic;
        let unlabelled = counts.partly_dated - labelled;
        let kinds = [
            (ArticleKind::TopicAndDate, "Topic and date", counts.topic_and_date + labelled),
            (ArticleKind::DateOnly, "Date only", counts.date_only + unlabelled),
            (ArticleKind::TopicOnly, "Topic only", counts.topic_only - labelled),
            (ArticleKind::Neither, "Neither", counts.neither - unlabelled),
        ];
        for pair in kinds.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, &(kind, name, count)) in columns.iter_mut().zip(pair) {
                    let (is_chosen, figure) = (self.filter.kind == Some(kind), words::number(count));
                    let response = widgets::tile(ui, TILE_HEIGHT, is_chosen, &format!("{name}: {figure}"));
                    let (rect, palette) = (response.rect.shrink(1.5 * GRID), Palette::of(ui));
                    let (name, figure) = (RichText::new(name).small(), RichText::new(figure).size(HEADING_TEXT));
                    widgets::paint_line(ui, rect.left_top() + vec2(0.0, 5.0), rect.width(), name, palette.weak_text);
                    widgets::paint_line(
                        ui,
                        rect.left_bottom() - vec2(0.0, GRID),
                        rect.width(),
                        figure,
                        palette.strong_text,
                    );
                    if response.on_hover_text(if is_chosen { "List all articles" } else { "List only these" }).clicked()
                    {
                        self.filter.kind = (!is_chosen).then_some(kind);
                    }
                }
            });
        }
    }
}

/// The articles of a kind, where a partial date counts as a date.
fn of_kind(project: &Project, all: &ArticleFilter, kind: ArticleKind) -> Result<Vec<ArticleId>> {
    let by_day = |kind| project.article_ids(&ArticleFilter { kind: Some(kind), ..all.clone() });
    let without_day = match kind {
        ArticleKind::TopicAndDate | ArticleKind::TopicOnly => ArticleKind::TopicOnly,
        ArticleKind::DateOnly | ArticleKind::Neither => ArticleKind::Neither,
    };
    let is_dated = kind != without_day;
    let mut ids = if is_dated { by_day(kind)? } else { Vec::new() };
    for some in by_day(without_day)?.chunks(ROWS_AT_ONCE) {
        let rows = project.article_rows(some)?;
        ids.extend(rows.iter().filter(|row| row.recorded.is_some() == is_dated).map(|row| row.id));
    }
    Ok(ids)
}

fn dates(ui: &mut Ui, histogram: &Histogram) {
    ui.set_height(2.0 * TILE_HEIGHT - 2.0 * GRID - 2.0);
    ui.spacing_mut().item_spacing.y = GRID / 2.0;
    let caption = match histogram.strays {
        _ if histogram.bars.is_empty() => "No article has a recorded date yet.".into(),
        0 => "Recorded dates".into(),
        strays => format!("Recorded dates, without {} far from the rest", words::number(strays)),
    };
    widgets::caption(ui, &caption);
    histogram.show(ui, "Histogram of recorded dates", ui.available_height(), Palette::of(ui).accent);
}
