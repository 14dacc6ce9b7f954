//! What a list of articles can show of each.

use egui::Ui;
use lucide_icons::Icon;

use crate::project::{ArticleOrder, ArticleRow};
use crate::ui::theme::Palette;
use crate::ui::widgets::{article_date, confidence_meter, decoration, review};

#[derive(Clone, Copy)]
pub struct Column {
    pub heading: &'static str,
    /// With its margins. `None` takes the room that the others leave.
    pub width: Option<f32>,
    pub order: Option<ArticleOrder>,
    pub cell: fn(&mut Ui, &ArticleRow),
}

impl Column {
    pub const TITLE: Self = Self {
        heading: "Title",
        width: None,
        order: Some(ArticleOrder::Title),
        cell: |ui, row| drop(ui.label(row.heading())),
    };
    pub const TITLE_WITH_STATUS: Self = Self {
        cell: |ui, row| {
            ui.spacing_mut().item_spacing.x = 6.0;
            review::status_mark(ui, row.review.status());
            ui.label(row.heading());
        },
        ..Self::TITLE
    };
    pub const DATE: Self =
        Self { heading: "Date", width: Some(200.0), order: Some(ArticleOrder::Date), cell: article_date };
    pub const CONFIDENCE: Self = Self {
        heading: "Confidence",
        width: Some(112.0),
        order: Some(ArticleOrder::Confidence),
        cell: |ui, row| {
            let Some(estimate) = &row.estimate else { return };
            ui.spacing_mut().item_spacing.x = 6.0;
            estimate.confidence.into_iter().for_each(|share| confidence_meter(ui, share));
            if estimate.caution.is_some() {
                decoration(ui, Icon::TriangleAlert, Palette::of(ui).warning);
            }
        },
    };
    pub const LABEL: Self = Self::text("Label", |ui, row| drop(ui.weak(row.label.as_deref().unwrap_or_default())));
    pub const SOURCE: Self = Self::text("Source", |ui, row| drop(ui.weak(row.source.as_deref().unwrap_or_default())));
    pub const IDENTIFIER: Self = Self::text("Identifier", |ui, row| drop(ui.weak(&row.identifier)));
    pub const POSITION: Self = Self {
        order: Some(ArticleOrder::Place),
        ..Self::text("Position", |ui, row| drop(ui.weak(row.place.as_ref().map_or("", |place| &place.position))))
    };
    pub const CONTAINER: Self =
        Self::text("Container", |ui, row| drop(ui.weak(row.place.as_ref().map_or("", |place| &place.container))));
    pub const STATUS: Self = Self {
        order: Some(ArticleOrder::Status),
        ..Self::text("Status", |ui, row| {
            drop(ui.weak(row.review.verdict.as_ref().map_or("", |it| it.status().title())))
        })
    };
    pub const CORPUS: Self =
        Self { order: Some(ArticleOrder::Corpus), ..Self::text("Corpus", |ui, row| drop(ui.weak(&row.corpus_name))) };
    pub const TOPIC: Self = Self {
        order: Some(ArticleOrder::Topic),
        ..Self::text("Topic", |ui, row| drop(ui.weak(row.topic_name.as_deref().unwrap_or_default())))
    };

    const fn text(heading: &'static str, cell: fn(&mut Ui, &ArticleRow)) -> Self {
        Self { heading, width: Some(120.0), order: None, cell }
    }
}
