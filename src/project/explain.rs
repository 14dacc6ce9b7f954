//! Why an article got its estimate, and estimates for texts that are not in the project.

use rustc_hash::FxHashMap;

use super::reasons::Wording;
use super::{Project, Run, RunId, RunKind};
use crate::dating::combined::{self, Model, Neighbour, Question, ReadPieces, Weights};
use crate::dating::paper::{self, Voter};
use crate::domain::{
    ArticleId, CurvePart, DateSpan, Day, Error, Explanation, Method, Progress, Result, Settings, Witness,
};
use crate::text::{self, Document, Features, TermId};

const SHARED_WORDS: usize = 8;
/// A project of up to this size is fitted on the spot for a pasted text, if it has no model. That takes some seconds.
const MOST_FITTED_UNASKED: usize = 30_000;

pub(super) struct LoadedModel {
    source: ModelSource,
    model: Model,
    /// Of a model that is in no file.
    pieces: Vec<Vec<u8>>,
}

#[derive(PartialEq)]
enum ModelSource {
    Run(RunId),
    /// With the fingerprint of what it was fitted to.
    Unsaved(String),
}

/// A text as it is written and as the methods see it.
struct Asked<'a> {
    title: &'a str,
    text: &'a str,
    document: &'a Document,
    id: Option<ArticleId>,
}

impl Run {
    /// Whether it has a model that this version can read.
    pub(super) fn has_model(&self) -> bool {
        self.summary.model_version == combined::VERSION
    }
}

impl Project {
    /// The case for an article's current estimate; empty if it has none.
    pub fn explain(&self, id: ArticleId) -> Result<Explanation> {
        self.store.read(|| match self.current_run(RunKind::Estimates)? {
            Some(run) if run.settings.method == Method::Combined => self.explain_stored(&run, id),
            Some(run) => self.explain_vote(&run, id),
            None => Ok(Explanation::default()),
        })
    }

    /// The case against a recorded date that the latest audit doubts.
    pub fn explain_suspect(&self, id: ArticleId) -> Result<Explanation> {
        self.store.read(|| {
            self.current_run(RunKind::Audit)?.map_or(Ok(Explanation::default()), |run| self.explain_stored(&run, id))
        })
    }

    /// Dates a text from the stored model, or else from one that is fitted for it. Nothing is saved.
    pub fn date_text(&self, text: &str) -> Result<Explanation> {
        let runs = [self.current_run(RunKind::Estimates)?, self.current_run(RunKind::Audit)?];
        let run = runs.into_iter().flatten().find(Run::has_model);
        let source = run.map_or_else(|| self.unsaved_model(), |run| Ok(ModelSource::Run(run.id)))?;
        let analysis = text::analyse("", text);
        self.store.read(|| {
            let features = Features::passing(&analysis, &self.store.term_numbers(&analysis)?).into();
            let asked = Asked { title: "", text, document: &Document { features, ..Document::default() }, id: None };
            let question = Question { limits: (Day::MIN, Day::MAX), basis: None };
            self.with_model_from(source, |model, read| self.answer(model, read, &asked, question))
        })
    }

    /// Fits and keeps a model, unless the one that is kept still holds.
    fn unsaved_model(&self) -> Result<ModelSource> {
        let (settings, progress) = (Settings { method: Method::Combined, ..self.settings()? }, &Progress::default());
        let fingerprint = self.revisions()?.fingerprint(RunKind::Estimates, &settings);
        let wanted = ModelSource::Unsaved(fingerprint.clone());
        if let Some(loaded) = self.loaded.take().filter(|loaded| loaded.source == wanted) {
            self.loaded.set(Some(loaded));
            return Ok(wanted);
        }
        let counts = self.counts(None)?;
        let mut collection = match counts.dated() + counts.partly_dated {
            0 => Default::default(),
            _ if counts.total() <= MOST_FITTED_UNASKED => self.collection(progress)?,
            _ => {
                return Err(Error::invalid(
                    "There is no model to date a text with yet; date the articles by the combined method first.",
                ));
            }
        };
        collection.documents.iter_mut().for_each(|document| document.is_wanted = false);
        let fitted = combined::estimate(&collection.documents, Weights::built_in(), &settings, progress)?.model;
        let pieces = fitted.into_pieces(|document| collection.ids[document] as usize, progress)?;
        let model = Model::load(&combined::read_from(&pieces))?;
        self.loaded.set(Some(LoadedModel { source: ModelSource::Unsaved(fingerprint), model, pieces }));
        Ok(wanted)
    }

    pub(super) fn with_model<T>(&self, run: RunId, work: impl FnOnce(&Model, ReadPieces) -> Result<T>) -> Result<T> {
        self.with_model_from(ModelSource::Run(run), work)
    }

    fn with_model_from<T>(&self, source: ModelSource, work: impl FnOnce(&Model, ReadPieces) -> Result<T>) -> Result<T> {
        let loaded = match (self.loaded.take(), source) {
            (Some(loaded), source) if loaded.source == source => loaded,
            (_, source @ ModelSource::Run(run)) => LoadedModel {
                source,
                model: Model::load(&|numbers| self.store.model_pieces(run, numbers))?,
                pieces: Vec::new(),
            },
            _ => return Err(Error::Busy),
        };
        let result = match loaded.source {
            ModelSource::Run(run) => work(&loaded.model, &|numbers| self.store.model_pieces(run, numbers)),
            ModelSource::Unsaved(_) => work(&loaded.model, &combined::read_from(&loaded.pieces)),
        };
        self.loaded.set(Some(loaded));
        result
    }

    fn explain_stored(&self, run: &Run, id: ArticleId) -> Result<Explanation> {
        let Some(estimate) = self.store.estimate(run.id, id)? else { return Ok(Explanation::default()) };
        let (article, is_audit) = (self.article(id)?, run.kind == RunKind::Audit);
        let estimate = Some(estimate);
        // The estimates of another version keep their figures and reasons, and lack only their curves.
        let Some(document) = self.store.document(id)?.filter(|_| run.has_model()) else {
            return Ok(Explanation { estimate, tolerance_days: run.summary.tolerance_days, ..Explanation::default() });
        };
        let limits = if is_audit { (Day::MIN, Day::MAX) } else { document.limits() };
        let question = Question { limits, basis: self.store.basis(run.id, id)? };
        let asked = Asked { title: &article.row.title, text: &article.text, document: &document, id: Some(id) };
        Ok(Explanation {
            estimate,
            ..self.with_model(run.id, |model, read| self.answer(model, read, &asked, question))?
        })
    }

    fn answer(&self, model: &Model, read: ReadPieces, asked: &Asked, question: Question) -> Result<Explanation> {
        let dater = model.dater(asked.document, asked.id.map(|id| id as usize), read)?;
        let (explanation, reasons, neighbours) = dater.explain(question)?;
        let estimate =
            explanation.estimate.as_ref().map(|it| Wording::new(self).worded(it, &reasons, |id| id as ArticleId));
        let words = telling_words(asked, |term| dater.rarity(term));
        let witnesses = neighbours.iter().filter_map(|neighbour| self.witness(&words, neighbour).transpose());
        Ok(Explanation { estimate, witnesses: witnesses.collect::<Result<_>>()?, ..explanation })
    }

    fn explain_vote(&self, run: &Run, id: ArticleId) -> Result<Explanation> {
        let Some((estimate, document)) = self.store.estimate(run.id, id)?.zip(self.store.document(id)?) else {
            return Ok(Explanation::default());
        };
        let (voters, article): (Vec<Voter>, _) = (self.store.basis(run.id, id)?.unwrap_or_default(), self.article(id)?);
        let tolerance_days = run.summary.tolerance_days;
        let curve = |part: &[Voter]| paper::curve(part, &voters, tolerance_days, &run.settings);
        let estimate = Some(estimate);
        let mut explanation = Explanation { estimate, tolerance_days, curve: curve(&voters), ..Explanation::default() };
        // Terms are numbered as they first appear, so the rarest tend to come last.
        let asked = Asked { title: &article.row.title, text: &article.text, document: &document, id: Some(id) };
        let words = telling_words(&asked, |term| Some(term as f32));
        for voter in &voters {
            let neighbour = Neighbour {
                document: voter.document,
                date: DateSpan::day(voter.day),
                similarity: voter.similarity,
                supports_estimate: voter.peak > 0.0,
            };
            let Some(witness) = self.witness(&words, &neighbour)? else { continue };
            if witness.supports_estimate {
                explanation.parts.push(CurvePart { name: witness.title.clone(), steps: curve(&[*voter]) });
            }
            explanation.witnesses.push(witness);
        }
        Ok(explanation)
    }

    /// `None` if the article has since been removed.
    fn witness(&self, words: &TellingWords, neighbour: &Neighbour) -> Result<Option<Witness>> {
        let Neighbour { document, date, similarity, supports_estimate } = *neighbour;
        let article = document as ArticleId;
        let Some((row, other)) = self.store.article_row(article)?.zip(self.store.document(article)?) else {
            return Ok(None);
        };
        let mut shared: Vec<_> =
            other.features.terms().filter_map(|(term, _)| Some((term, words.get(&term)?.0))).collect();
        shared.sort_unstable_by_key(|(term, _)| *term);
        shared.dedup_by_key(|(term, _)| *term);
        text::keep_best(&mut shared, SHARED_WORDS);
        Ok(Some(Witness {
            article,
            title: row.heading(),
            identifier: row.identifier,
            source: row.source,
            date: other.date.unwrap_or(date),
            similarity,
            shared_words: shared.iter().map(|(term, _)| words[term].1.clone()).collect(),
            supports_estimate,
        }))
    }
}

/// Each term that is worth showing, with its rarity and its word as the text has it.
type TellingWords = FxHashMap<TermId, (f32, String)>;

fn telling_words(asked: &Asked, rarity: impl Fn(TermId) -> Option<f32>) -> TellingWords {
    let (analysis, mut words) = (text::analyse(asked.title, asked.text), TellingWords::default());
    for ((term, _), index) in asked.document.features.terms().zip(0..analysis.terms.len()) {
        if let Some(found) = rarity(term).zip(analysis.whole_word(index, asked.title, asked.text)) {
            words.entry(term).or_insert(found);
        }
    }
    words
}
