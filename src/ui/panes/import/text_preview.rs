//! How the files that are not tables will be read: their encoding, and the articles in an export.

use egui::{ComboBox, Label, RichText, Ui};

use super::reports::file_name;
use crate::formats::read::{ExportPreview, LegacyText, TextEncoding};
use crate::ui::words;

const EXPORTS_NAMED: usize = 2;

pub fn encodings(ui: &mut Ui, texts: &[LegacyText], chosen: &mut Option<TextEncoding>) {
    if texts.is_empty() {
        return;
    }
    ui.separator();
    ui.horizontal(|ui| {
        ui.weak("Read the files that are not Unicode as");
        let face = chosen.map_or("Dateline's guess", TextEncoding::name);
        let choices = |ui: &mut Ui| {
            ui.selectable_value(chosen, None, "Dateline's guess");
            for (encoding, writing) in TextEncoding::usual() {
                ui.selectable_value(chosen, Some(encoding), format!("{writing} ({})", encoding.name()));
            }
        };
        let menu = ComboBox::from_id_salt("encoding").selected_text(face);
        menu.show_ui(ui, choices).response.accessible_name("Encoding");
    });
    for LegacyText { file, encoding, example } in texts {
        line(ui, file, &format!("in {}: {example}", encoding.name()));
    }
}

pub fn exports(ui: &mut Ui, exports: &[ExportPreview]) {
    if exports.is_empty() {
        return;
    }
    ui.separator();
    for ExportPreview { file, article_count, dated_count, first_title } in exports.iter().take(EXPORTS_NAMED) {
        let (articles, dated) = (words::counted(*article_count, "article"), words::number(*dated_count));
        let first = if first_title.is_empty() { String::new() } else { format!(" The first is “{first_title}”.") };
        line(ui, file, &format!("holds {articles}, {dated} with a date.{first}"));
    }
    if exports.len() > EXPORTS_NAMED {
        ui.weak("Other files will be split in the same way.");
    }
}

fn line(ui: &mut Ui, file: &str, words: &str) {
    ui.add(Label::new(RichText::new(format!("{} {words}", file_name(file)))).truncate());
}
