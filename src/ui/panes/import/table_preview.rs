//! What each column of a table is taken for, and how its first dates are read.

use egui::{ComboBox, Label, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::reports::file_name;
use crate::formats::read::{ColumnChoice, Field, ReadOptions, TablePreview};
use crate::ui::theme::{CONTROL_HEIGHT, GRID, Palette};
use crate::ui::widgets::{self, Tone};

pub fn show(ui: &mut Ui, tables: &[TablePreview], current: &mut usize, options: &mut ReadOptions) {
    *current = (*current).min(tables.len().saturating_sub(1));
    let Some(table) = tables.get(*current) else {
        let text = "A file that states no date takes one from its name or its folder, where that has one.";
        widgets::empty_state(ui, Icon::Files, "There is no table among these files", text, None);
        return;
    };
    ui.separator();
    ui.horizontal(|ui| {
        let name = |table: &TablePreview| file_name(&table.name) + if table.needs_a_look() { " (check)" } else { "" };
        if tables.len() > 1 {
            let menu = ComboBox::from_id_salt("table").selected_text(name(table));
            menu.show_index(ui, current, tables.len(), |index| name(&tables[index])).accessible_name("Table");
        } else {
            ui.strong(file_name(&table.name));
        }
        ui.weak(match table.joined_by {
            Some(column) => format!("A catalogue, joined to the files by “{}”.", table.headings[column]),
            None if table.is_skipped => "It will be skipped, unless you choose its title or its text.".into(),
            None => "Each row becomes an article.".into(),
        });
    });
    table.doubts.iter().for_each(|doubt| widgets::notice(ui, Tone::Warning, doubt));
    if table.has_unsure_headings {
        ui.checkbox(&mut options.has_no_headings, "The first row is an article, not headings");
    }
    let [mut left, mut right] = widgets::split(ui, "table preview", 0.6);
    columns(&mut left, table, &mut options.columns);
    dates(&mut right, table);
}

fn field_name(field: Option<Field>) -> &'static str {
    field.map_or("Keep as it is", |field| match field {
        Field::Id => "Identifier",
        Field::Title => "Title",
        Field::Text => "Text",
        Field::Date => "Date",
        Field::DateStart => "Start date",
        Field::DateEnd => "End date",
        Field::Year => "Year",
        Field::Month => "Month",
        Field::Day => "Day",
        Field::Certainty => "Certainty of the date",
        Field::Topic => "Topic",
        Field::Source => "Source",
        Field::File => "Name of the file",
    })
}

fn columns(ui: &mut Ui, table: &TablePreview, choices: &mut Vec<ColumnChoice>) {
    widgets::caption(ui, "Columns, and what they are taken for");
    // Catalogues have dozens of empty columns.
    let mut order: Vec<usize> = (0..table.headings.len()).collect();
    order.sort_by_key(|&column| table.example(column).is_empty());
    let list = ScrollArea::vertical().id_salt(&table.name).auto_shrink(false);
    list.show_rows(ui, CONTROL_HEIGHT, order.len(), |ui, rows| {
        for &column in &order[rows] {
            let (heading, mut field) = (&table.headings[column], table.fields[column]);
            ui.horizontal(|ui| {
                cell(ui, 18.0 * GRID, RichText::new(heading).strong());
                let face = RichText::new(field_name(field));
                let menu = ComboBox::from_id_salt(column).width(20.0 * GRID).height(f32::INFINITY);
                let fields = |ui: &mut Ui| {
                    for choice in [None].into_iter().chain(Field::ALL.map(Some)) {
                        ui.selectable_value(&mut field, choice, field_name(choice));
                    }
                };
                let face = if table.fields[column].is_some() { face } else { face.weak() };
                menu.selected_text(face).show_ui(ui, fields).response.accessible_name(format!("Field of {heading}"));
                let example = table.example(column).replace(char::is_whitespace, " ");
                ui.add(Label::new(RichText::new(example).weak()).truncate());
            });
            if field != table.fields[column] {
                choices.retain(|old| old.heading != *heading || old.table.as_ref() != Some(&table.name));
                choices.push(ColumnChoice { table: Some(table.name.clone()), heading: heading.clone(), field });
            }
        }
    });
}

fn dates(ui: &mut Ui, table: &TablePreview) {
    widgets::caption(ui, "The first dates, as written and as read");
    if table.rows.iter().all(|row| row.date_wording.is_none()) {
        ui.weak("The first rows have no date.");
        return;
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for row in &table.rows {
            let Some(wording) = &row.date_wording else { continue };
            ui.horizontal(|ui| {
                cell(ui, ui.available_width() * 0.45, RichText::new(wording));
                let reading = match &row.date {
                    Ok(Some(date)) => RichText::new(date.in_words()).strong(),
                    Ok(None) => RichText::new("No date").weak(),
                    Err(reason) => RichText::new(format!("Not read: {reason}")).color(Palette::of(ui).warning),
                };
                ui.add(Label::new(reading).truncate());
            });
        }
    });
}

fn cell(ui: &mut Ui, width: f32, text: RichText) {
    ui.allocate_ui(vec2(width, CONTROL_HEIGHT), |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(text).truncate());
    });
}
