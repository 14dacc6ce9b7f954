//! Learns the combined method's built-in weights across openly licensed corpora.
//!
//! `assets/dating/README.md` has the command. The corpora before `--years` teach how to weigh evidence within a period, and
//! those after it what calendar clues say of the years of all history.
//!
//! Each step cuts a random collection out of one corpus, fits the method to it, and moves the
//! weights part of the way to that fit. What remains is a start from which any collection is near.

mod headings;

use std::error::Error;
use std::path::PathBuf;

use dateline::dating::combined::{self, Weights};
use dateline::domain::{Progress, Record, Settings};
use dateline::formats::read::{Item, ReadOptions, read};
use dateline::text::{Document, Vocabulary, analyse};
use fastrand::Rng;

const STEPS: usize = 150;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let output = arguments.next().ok_or("name the file to write, and then the corpora")?;
    let mut random = Rng::with_seed(1);
    let mut read = |paths: &mut dyn Iterator<Item = PathBuf>| {
        paths.map(|path| corpus(path, &mut random)).collect::<Result<Vec<_>, _>>()
    };
    let corpora = read(&mut arguments.by_ref().take_while(|path| path.as_os_str() != "--years"))?;
    let of_all_years = read(&mut arguments)?.concat();
    let mut weights = Weights::default();
    combined::learn_years(&mut weights, &of_all_years, 1, &Progress::default())?;
    for (step, corpus) in corpora.iter().cycle().take(STEPS).enumerate() {
        let documents = collection(corpus, &mut random);
        let settings = Settings { seed: step as u64, ..Settings::default() };
        let model = combined::estimate(&documents, &weights, &settings, &Progress::default())?.model;
        weights.approach(model.weights(), 0.9 - 0.75 * step as f32 / STEPS as f32);
    }
    Ok(std::fs::write(output, postcard::to_stdvec(&weights)?)?)
}

/// In date order.
fn corpus(path: PathBuf, random: &mut Rng) -> dateline::domain::Result<Vec<Document>> {
    let (mut documents, mut vocabulary) = (Vec::new(), Vocabulary::default());
    read(&[path], &ReadOptions::default(), &Progress::default(), &mut |item| {
        if let Item::Record(Record { title, text, date: Some(date), .. }) = item {
            let printed = date.exact_day().map(|day| headings::heading(day, random));
            let features = vocabulary.features(&analyse(&title, &(printed.unwrap_or_default() + &text))).into();
            documents.push(Document { features, date: Some(date), ..Document::default() });
        }
        Ok(())
    })?;
    documents.sort_by_key(Document::exact_day);
    Ok(documents)
}

/// A part of the corpus, thinned, with some of its dates kept.
fn collection(corpus: &[Document], random: &mut Rng) -> Vec<Document> {
    let length = (corpus.len() as f32 * 0.1_f32.powf(random.f32().powi(2))) as usize;
    let mut documents = corpus[random.usize(0..=corpus.len() - length)..][..length].to_vec();
    random.shuffle(&mut documents);
    documents.truncate((9000.0 * 0.08_f32.powf(random.f32().powi(2))) as usize);
    let dated_count = (documents.len() as f32 * (0.1 + 0.6 * random.f32().powi(2))) as usize;
    documents[dated_count..].iter_mut().for_each(|document| document.date = None);
    documents
}
