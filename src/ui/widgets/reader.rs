//! An article to read, with ranges of it marked in colour.

pub mod proofing;
mod scan;

use std::ops::Range;

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId, Label, RichText, ScrollArea, Stroke, Ui};
use lucide_icons::Icon;

use super::{DateOrigin, caption, date_badge, icon_button};
use crate::domain::ArticleId;
use crate::project::Article;
use crate::ui::background::Answer;
use crate::ui::context::PaneContext;
use crate::ui::theme::{self, ARTICLE_LINE_HEIGHT, ARTICLE_TEXT, ARTICLE_WIDTH, GRID, HEADING_TEXT, Palette};
use crate::ui::words;

/// A longer text is shown a part at a time, so that its length costs nothing.
const PART_BYTES: usize = 16_000;
const LONGEST_TITLE_BYTES: usize = 600;

#[derive(Debug, Clone, PartialEq)]
pub struct Highlight {
    /// In bytes. Where two overlap, the one that starts first shows.
    pub range: Range<usize>,
    pub colour: Color32,
}

pub fn load(context: &mut PaneContext, id: ArticleId) -> Answer<Article> {
    context.query(id, move |project| project.article(id))
}

/// Fetches an article and fills the room with it.
pub fn show(ui: &mut Ui, context: &mut PaneContext, id: ArticleId) {
    if let Some(loaded) = load(context, id).or_show(ui) {
        proofing::offer(ui, context, &loaded);
        ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| article(ui, &loaded, &[], &[]));
    }
}

/// Title, dates, text and particulars. The caller provides the scrolling.
pub fn article(ui: &mut Ui, article: &Article, in_title: &[Highlight], in_text: &[Highlight]) {
    title(ui, &article.row.title, in_title);
    ui.horizontal_wrapped(|ui| {
        article.row.recorded.iter().for_each(|date| date_badge(ui, DateOrigin::Recorded, date));
        article.row.open_estimate().iter().for_each(|it| date_badge(ui, DateOrigin::Estimated, &it.supported_date()));
        if article.row.known_date().is_none() && article.row.open_estimate().is_none() {
            ui.weak("Undated");
        }
    });
    super::review::state(ui, &article.row.review);
    text(ui, article.row.id, &article.text, in_text);
    particulars(ui, article);
}

/// Draws nothing for an empty title.
pub fn title(ui: &mut Ui, title: &str, highlights: &[Highlight]) {
    if !title.trim().is_empty() {
        let format = TextFormat::simple(FontId::proportional(HEADING_TEXT), Palette::of(ui).strong_text);
        let shown = 0..title.floor_char_boundary(LONGEST_TITLE_BYTES);
        ui.add(Label::new(marked(ui, title, shown, highlights, &format)).wrap().selectable(true));
    }
}

/// `key` tells texts apart, so that each remembers its own part.
pub fn text(ui: &mut Ui, key: impl egui::AsIdSalt, text: &str, highlights: &[Highlight]) {
    let (id, part_count) = (ui.make_persistent_id(key), text.len().div_ceil(PART_BYTES).max(1));
    let mut part = ui.data(|data| data.get_temp(id)).unwrap_or(1).min(part_count);
    if part_count > 1 {
        ui.horizontal(|ui| {
            part -= usize::from(icon_button(ui, Icon::ArrowLeft, "Previous part").clicked() && part > 1);
            let number = egui::DragValue::new(&mut part).range(1..=part_count).prefix("Part ");
            ui.add(number.suffix(format!(" of {}", words::number(part_count)))).accessible_name("Part");
            part += usize::from(icon_button(ui, Icon::ArrowRight, "Next part").clicked() && part < part_count);
        });
        ui.data_mut(|data| data.insert_temp(id, part));
    }
    let mut format = TextFormat::simple(FontId::proportional(ARTICLE_TEXT), Palette::of(ui).text);
    format.line_height = Some(ARTICLE_LINE_HEIGHT);
    let job = marked(ui, text, part_start(text, part - 1)..part_start(text, part), highlights, &format);
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width().min(ARTICLE_WIDTH));
        ui.add(Label::new(job).wrap().selectable(true));
    });
}

/// The identifier, the source, the user's own columns and the file.
pub fn particulars(ui: &mut Ui, article: &Article) {
    let line = article.origin.line.map_or(String::new(), |line| format!(", line {line}"));
    let file = format!("{}{line}", article.origin.file);
    let corrected = article.correction.as_ref().map(|it| format!("{}, {}", it.who, words::moment(&it.made_at)));
    let place = article.row.place.as_ref().map(|place| place.in_words());
    let known = [
        ("Identifier", Some(&article.row.identifier)),
        ("Date as written", article.date_wording.as_ref()),
        ("Topic", article.row.label.as_ref()),
        ("Source", article.row.source.as_ref()),
        ("Kept in", place.as_ref()),
        ("Imported from", Some(&file)),
        ("Text corrected by", corrected.as_ref()),
    ];
    let own = article.metadata.iter().map(|(heading, value)| (heading.as_str(), value));
    ui.separator();
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 2.0 * GRID;
        egui::Grid::new("particulars").num_columns(2).spacing([2.0 * GRID, GRID / 2.0]).show(ui, |ui| {
            for (heading, value) in known.into_iter().filter_map(|(heading, value)| Some((heading, value?))).chain(own)
            {
                caption(ui, heading);
                let value = &value[..value.floor_char_boundary(LONGEST_TITLE_BYTES)];
                ui.add(Label::new(RichText::new(value).small()).truncate().selectable(true));
                ui.end_row();
            }
        });
    });
}

/// Parts end after a space where there is one near.
fn part_start(text: &str, part: usize) -> usize {
    let start = text.floor_char_boundary(part * PART_BYTES);
    let space = text.as_bytes()[start..].iter().take(200).position(u8::is_ascii_whitespace);
    space.filter(|_| part > 0).map_or(start, |offset| start + offset + 1)
}

fn marked(ui: &Ui, text: &str, shown: Range<usize>, highlights: &[Highlight], plain: &TextFormat) -> LayoutJob {
    let mut visible: Vec<_> =
        highlights.iter().filter(|it| it.range.start < shown.end && it.range.end > shown.start).collect();
    visible.sort_by_key(|highlight| highlight.range.start);
    let (mut job, mut done) = (LayoutJob::default(), shown.start);
    for Highlight { range, colour } in visible {
        let start = text.floor_char_boundary(range.start).max(done);
        let end = text.floor_char_boundary(range.end).clamp(start, shown.end);
        let format = TextFormat {
            color: Palette::of(ui).strong_text,
            background: theme::marker(*colour),
            background_corner_radius: 2.into(),
            underline: Stroke::new(1.0, *colour),
            ..plain.clone()
        };
        job.append(&text[done..start], 0.0, plain.clone());
        job.append(&text[start..end], 0.0, format);
        done = end;
    }
    job.append(&text[done..shown.end], 0.0, plain.clone());
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_make_up_the_text_whatever_is_marked() {
        let text = "東京".repeat(PART_BYTES / 4) + &" word".repeat(PART_BYTES / 2);
        let ranges = [1..5, 2..4, PART_BYTES - 7..PART_BYTES + 7, text.len() - 2..text.len() + 9];
        let highlights = ranges.map(|range| Highlight { range, colour: Color32::RED });
        egui::__run_test_ui(|ui| {
            let part = |index| part_start(&text, index)..part_start(&text, index + 1);
            let shown = |index| marked(ui, &text, part(index), &highlights, &TextFormat::default()).text;
            assert_eq!((0..text.len().div_ceil(PART_BYTES)).map(shown).collect::<String>(), text);
        });
    }
}
