//! The clippings on either side of the one at the desk.

use egui::{Ui, vec2};

use crate::project::ArticleRow;
use crate::ui::context::PaneContext;
use crate::ui::theme::{GRID, Palette};
use crate::ui::widgets::{list_row, paint_line, paint_two_lines};

/// Draws nothing for an article that is in no container. A click opens a neighbour in the reader.
pub fn show(ui: &mut Ui, context: &mut PaneContext, row: &ArticleRow) {
    let Some(id) = row.place.as_ref().map(|_| row.id) else { return };
    let rows = context.query(id, move |project| project.rows_beside(id)).ready();
    ui.columns(2, |columns| {
        for (side, (ui, word)) in columns.iter_mut().zip(["Before", "After"]).enumerate() {
            let Some(other) = rows.as_ref().and_then(|rows| rows[side].as_ref()) else {
                // The row keeps its height while the neighbours are read, so that the case does not jump.
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 5.0 * GRID));
                let end =
                    if side == 0 { "It is the first in its container" } else { "It is the last in its container" };
                let text = if rows.is_some() { end } else { "" };
                paint_line(ui, rect.left_center() + vec2(GRID, 0.0), rect.width(), text, Palette::of(ui).weak_text);
                continue;
            };
            let date = match (other.open_estimate(), other.known_date()) {
                (Some(estimate), _) => format!("estimated {}", estimate.supported_date().in_words()),
                (None, Some((origin, date))) => format!("{} {}", origin.name(), date.in_words()),
                (None, None) => "undated".into(),
            };
            let title = format!("{word}: {date}");
            let response = list_row(ui, 5.0 * GRID, false, &title);
            paint_two_lines(ui, response.rect.shrink2(vec2(GRID, 0.0)), &title, &other.heading());
            if response.on_hover_text("Read this clipping").clicked() {
                context.read_article(other.id);
            }
        }
    });
}
