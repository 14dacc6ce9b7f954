//! Reads the files of a plan in order. Documents, which may need OCR, are read a few at a time on all cores.

use rayon::prelude::*;

use super::article::Article;
use super::catalogue::Joins;
use super::input::failure::{Outcome, catching_panics};
use super::input::limits::MEGABYTE;
use super::linked::{gale, mets, tropy};
use super::options::ReadOptions;
use super::output::{Item, Output};
use super::plan::Plan;
use super::survey::format::Format;
use super::survey::name_date;
use super::whole::{self, Document};
use super::{clippings, collections, rows, table};
use crate::domain::{Progress, Result};

const BATCH_FILES_PER_CORE: usize = 8;
const BATCH_BYTES: u64 = 64 * MEGABYTE;

pub fn run(
    plan: &Plan,
    options: &ReadOptions,
    progress: &Progress,
    sink: &mut dyn FnMut(Item) -> Result<()>,
) -> Result<()> {
    let joins = Joins::new(plan, options)?;
    let names = name_date::Names::new(plan.files);
    progress.stage("Reading", plan.files.iter().map(|file| file.source.size_bytes as usize).sum())?;
    let mut start = 0;
    while start < plan.files.len() {
        let batch = start..batch_end(plan, start);
        start = batch.end;
        let read_ahead = |index: usize| {
            let (source, format) = (&plan.files[index].source, plan.document_format(index)?);
            Some(source.metered(|| catching_panics(|| whole::read(source, format, options))))
        };
        let documents: Vec<_> = batch.clone().into_par_iter().map(read_ahead).collect();
        for (index, document) in batch.zip(documents) {
            let source = &plan.files[index].source;
            let mut output = Output::new(source, sink);
            match document {
                Some(document) => {
                    output.guarded(|output| deliver(document, index, plan, &joins, &names, options, output))?
                }
                None => source.metered(|| output.guarded(|output| stream(index, plan, &joins, options, output)))?,
            }
        }
        progress.check()?;
    }
    Ok(())
}

fn batch_end(plan: &Plan, start: usize) -> usize {
    let mut bytes = 0;
    let fitting =
        plan.files[start..].iter().take(BATCH_FILES_PER_CORE * rayon::current_num_threads()).take_while(|file| {
            bytes += file.source.most_unpacked_bytes();
            bytes <= BATCH_BYTES
        });
    start + fitting.count().max(1)
}

/// Passes on a document, completed from its name and its row in the catalogue.
fn deliver(
    document: Outcome<Document>,
    index: usize,
    plan: &Plan,
    joins: &Joins,
    names: &name_date::Names,
    options: &ReadOptions,
    output: &mut Output,
) -> Outcome {
    let file = &plan.files[index];
    // The row is an article by itself where its file turns out to be none, or several.
    if !matches!(document, Ok(Document::One(_) | Document::Pages(_))) {
        joins.row_alone(index).map(|row| output.record(row)).transpose()?;
    }
    match document? {
        Document::Several(articles) => output.articles(articles),
        // A date in the name is the scrapbook's, and says little of any one clipping.
        Document::Pages(read) => {
            clippings::deliver(read, &file.source, |record| drop(joins.complete(index, record)), output)
        }
        Document::One(article) => {
            let Article { mut record, mut notices } = *article;
            record.id.get_or_insert_with(|| file.source.name.clone());
            record.origin = file.source.origin(None);
            let from_name = names.date(file, &mut record, options.date_order);
            notices.extend(joins.complete(index, &mut record));
            notices.extend(from_name.filter(|_| record.date.is_none()));
            output.record(record)?;
            notices.into_iter().try_for_each(|notice| output.notice(None, notice))
        }
    }
}

/// Reads a file that is not a document, passing on each record as it comes.
fn stream(index: usize, plan: &Plan, joins: &Joins, options: &ReadOptions, output: &mut Output) -> Outcome {
    let file = &plan.files[index];
    if let Some(message) = plan.part_of_another.get(&index) {
        return output.notice(None, message);
    }
    match file.format.clone()? {
        Format::Table(format) => table::each(&file.source, format, options, &mut |table| {
            rows::read(table, &file.source, options, joins, output)
        }),
        Format::Mets => {
            let other_date = plan.issue_dates.get(&index).map(String::as_str);
            mets::read(&file.source, &plan.finder, other_date, options.date_order, output)
        }
        Format::Gale => output.articles(gale::articles(&file.source, &plan.finder, options.date_order)?),
        Format::Tropy => tropy::read(&file.source, &plan.finder, options, output),
        Format::Sgml => collections::sgml::read(&file.source, &plan.topics, options, output),
        Format::Judgements => collections::judgements::account_for(&file.source, plan.has(Format::Sgml), output),
        Format::Document(_) => unreachable!("documents are read ahead"),
    }
}
