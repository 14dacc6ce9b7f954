use egui::{RichText, Ui};

use crate::domain::{DateSpan, Estimate, Explanation, Precision};
use crate::ui::theme::{FIGURE_TEXT, GRID};
use crate::ui::widgets::{self, DateOrigin, Tone};
use crate::ui::words;

/// The date at the precision that the evidence supports, how sure it is, and why.
pub fn verdict(ui: &mut Ui, explanation: &Explanation, recorded: Option<DateSpan>) {
    let Some(estimate) = &explanation.estimate else {
        ui.strong(explanation.why_no_estimate());
        ui.weak("Bounds, or dated articles on its subject, would help.");
        return;
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(estimate.supported_date().in_words()).size(FIGURE_TEXT).strong());
        let origin = DateOrigin::Estimated;
        ui.spacing_mut().item_spacing.x = GRID / 2.0;
        ui.add_space(GRID / 2.0);
        widgets::decoration(ui, origin.icon(), origin.colour(ui));
        ui.colored_label(origin.colour(ui), origin.word());
    });
    recorded.iter().for_each(|date| widgets::date_badge(ui, DateOrigin::Recorded, date));
    estimate.caution.iter().for_each(|caution| widgets::notice(ui, Tone::Warning, &format!("{}.", caution.in_words())));
    ui.add(egui::Label::new(&estimate.reason).selectable(true));
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 2.0 * GRID;
        egui::Grid::new("verdict").num_columns(2).spacing([2.0 * GRID, GRID / 2.0]).show(ui, |ui| {
            for (name, fact) in facts(estimate, explanation.tolerance_days) {
                ui.weak(name);
                ui.add(egui::Label::new(fact).wrap().selectable(true));
                ui.end_row();
            }
        });
    });
}

fn facts(estimate: &Estimate, tolerance_days: u32) -> Vec<(&'static str, String)> {
    let how_sure = estimate.confidence.map(|share| words::confidence(share, tolerance_days));
    let others =
        estimate.alternatives.iter().map(|(day, share)| format!("{} ({})", day.in_words(), words::percent(*share)));
    let facts = [
        ("Likeliest day", (estimate.precision != Precision::Day).then(|| estimate.day.in_words())),
        ("How sure", how_sure.or(Some("This method gives no measure of doubt.".into()))),
        ("80% range", estimate.range.map(|(first, last)| words::period(first, last))),
        ("Or else", Some(others.collect::<Vec<_>>().join(", ")).filter(|others| !others.is_empty())),
    ];
    facts.into_iter().filter_map(|(name, fact)| Some((name, fact?))).collect()
}
