//! Passes on the rows of a table as records, with whatever there is to tell about them.

use super::catalogue::{Joined, Joins};
use super::columns::fields::Field;
use super::input::failure::Outcome;
use super::input::source::Source;
use super::options::ReadOptions;
use super::output::Output;
use super::table::interpreter::Interpreter;
use super::table::row::{MORE, Table};

pub fn read(table: &dyn Table, source: &Source, options: &ReadOptions, joins: &Joins, output: &mut Output) -> Outcome {
    let mut interpreter = Interpreter::new(table, source, options)?;
    output.file.clone_from(&interpreter.name);
    let joined = joins.tables.get(&interpreter.name);
    if !interpreter.sample.is_empty() || table.is_aside() {
        if joined.is_none() && (!interpreter.has_content() || table.is_aside()) {
            let headings = interpreter.headings.iter().take(12).cloned().collect::<Vec<_>>().join(", ");
            return output.skip(None, format!(
                "No column is headed as a title or a text (the headings are {headings}); rename one, or choose it in the preview or with --column text=HEADING."
            ));
        }
        table.remarks().into_iter().chain(interpreter.remarks()).try_for_each(|remark| output.notice(None, remark))?;
    }
    if let Some(lines) = joined {
        let count = lines.values().filter(|&&joined| joined == Joined::ToItsFile).count();
        output.notice(None, format!("Taken as a catalogue: {count} of its rows were joined to their files."))?;
    }
    // In such a catalogue a row without a description is still an item, known by its longest cell.
    let has_only_descriptions =
        joined.is_none() && !interpreter.mapping.has(Field::Title) && !interpreter.holds_texts();
    let mut place = 0;
    table.rows(&mut |headings, row| {
        place += 1;
        interpreter.meet(headings);
        let line = Some(row.line);
        let cells = match row.cells {
            Ok(cells) => cells,
            Err(reason) => return output.skip(line, reason).and(MORE),
        };
        let is_short = table.fills_every_row() && cells.count() < headings.len();
        let (mut record, complaint) = interpreter.record(row.line, cells)?;
        let joined = joined.and_then(|lines| lines.get(&place));
        let unjoined = match joined {
            Some(Joined::FileIsMissing) => {
                Some("Its file is not in the import, holds several articles, or shares its name with others.")
            }
            Some(Joined::FileIsShared) => Some("Other rows name the same file, so the two were not joined."),
            _ => None,
        };
        if joined != Some(&Joined::ToItsFile) {
            if has_only_descriptions && record.text.trim().is_empty() {
                record.text = record.metadata.values().max_by_key(|cell| cell.len()).cloned().unwrap_or_default();
            }
            if record.title.trim().is_empty() && record.text.trim().is_empty() {
                return output
                    .skip(line, unjoined.unwrap_or("The row has neither a title nor a text; give it one."))
                    .and(MORE);
            }
            output.record(record)?;
        }
        let notices = [
            row.remark,
            unjoined.map(|sentence| format!("The row was imported by itself. {sentence}")),
            is_short.then(|| "The row has fewer cells than there are headings; check that it is whole.".into()),
            complaint.map(|complaint| format!("The row's date was not read: {complaint}")),
        ];
        notices.into_iter().flatten().try_for_each(|notice| output.notice(line, notice)).and(MORE)
    })
}
