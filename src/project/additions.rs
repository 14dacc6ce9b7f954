//! A few undated articles that join a large project are dated from its stored model.

use super::reasons::Wording;
use super::runs::Revisions;
use super::{Project, Run, RunKind};
use crate::domain::{ArticleId, Progress, Result, Settings};
use crate::store::Coverage;

/// A smaller project is fitted afresh in seconds, which also lets its undated articles inform each other.
const LEAST_FITTED: usize = 30_000;
/// Additions may amount to one in this many of the articles that the model was fitted to.
const ONE_IN: usize = 100;
/// Each costs a pass over the dated articles, so more than these at once are as quickly fitted afresh.
const MOST_AT_ONCE: usize = 2000;

impl Project {
    /// Brings the current estimates up to date, if such additions are all that has changed.
    pub(super) fn date_additions(&self, settings: &Settings, progress: &Progress) -> Result<Option<Run>> {
        self.date_additions_from(LEAST_FITTED, settings, progress)
    }

    fn date_additions_from(&self, least: usize, settings: &Settings, progress: &Progress) -> Result<Option<Run>> {
        let store = &self.store;
        let found = store.read(|| {
            let (revisions, run) = (self.revisions()?, self.current_run(RunKind::Estimates)?);
            let Some((covered, run)) = run.and_then(|run| Some((run.summary.coverage?, run))) else { return Ok(None) };
            let then = Revisions { articles: covered.revision, ..revisions };
            let (kept, added) = store.count_around(covered.last_article)?;
            let is_addition = run.fingerprint == then.fingerprint(RunKind::Estimates, settings)
                && kept == covered.fitted + covered.added
                && (1..=(covered.fitted / ONE_IN).saturating_sub(covered.added).min(MOST_AT_ONCE)).contains(&added);
            // A clipping in a container is dated together with its neighbours.
            if !is_addition || covered.fitted < least || store.has_places_after(covered.last_article)? {
                return Ok(None);
            }
            Ok(Some((run, covered, revisions, store.documents_after(covered.last_article)?)))
        })?;
        let Some((mut run, covered, revisions, added)) = found else { return Ok(None) };
        if added.documents.iter().any(|document| document.exact_day().is_some()) {
            return Ok(None);
        }
        let estimates = self.with_model(run.id, |model, read| model.date(&added.documents, read, progress))?;
        store.write(|| {
            // Another process may have been first.
            if self.current_run(RunKind::Estimates)?.as_ref() != Some(&run) {
                return Ok(None);
            }
            let mut wording = Wording::new(self);
            for dated in &estimates {
                let estimate = wording.worded(&dated.estimate, &dated.reasons, |id| id as ArticleId);
                store.add_estimate(run.id, added.ids[dated.document], &estimate, &dated.basis)?;
                let confidence = dated.estimate.confidence.map(f64::from);
                run.summary.expected_hits = run.summary.expected_hits.zip(confidence).map(|(sum, own)| sum + own);
            }
            run.fingerprint = revisions.fingerprint(RunKind::Estimates, settings);
            run.summary.articles += added.documents.iter().filter(|document| document.needs_estimate()).count();
            run.summary.found += estimates.len();
            run.summary.coverage = Some(Coverage {
                revision: revisions.articles,
                last_article: added.ids[added.ids.len() - 1],
                added: covered.added + added.ids.len(),
                ..covered
            });
            store.update_run(&run).map(|()| Some(run))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::{ArticleFilter, ArticleOrder, ImportOptions, StepState};

    #[test]
    fn only_a_few_undated_additions_are_dated_without_refitting() {
        let (folder, settings, progress) = (tempfile::tempdir().unwrap(), Settings::default(), Progress::default());
        let project = Project::open_or_create(&folder.path().join("p.dateline")).unwrap();
        project.import_sample(&progress).unwrap();
        let rows = || project.article_rows(&project.article_ids(&ArticleFilter::default()).unwrap()).unwrap();
        let add = |date: &str| {
            let path = folder.path().join("more.csv");
            let text = format!("Miss Penhallow spoke of the wash-house in Limpet Court {} times", rows().len());
            std::fs::write(&path, format!("text,date\n{text},{date}\n")).unwrap();
            project.import(&[path], &ImportOptions::default(), &progress).unwrap();
            let (surest, mut listing) =
                (ArticleFilter { order: ArticleOrder::Confidence, ..Default::default() }, Default::default());
            project.relist(&mut listing, &surest).unwrap();
            let run = project.date_additions_from(0, &settings, &progress).unwrap();
            assert_eq!(
                project.relist(&mut listing, &surest),
                project.article_ids(&surest),
                "a list follows the additions"
            );
            run
        };
        let (fitted, before) = (project.estimate(&settings, &progress).unwrap(), rows());
        assert_eq!(add("").map(|run| (run.id, run.summary.found)), Some((fitted.id, fitted.summary.found + 1)));
        assert_eq!(project.step_state(RunKind::Estimates, &settings).unwrap(), StepState::Done);
        assert!(rows()[..200] == before && rows()[200].estimate.is_some());
        assert!(add("").is_some() && add("").is_none(), "two in 200 is the most");
        project.estimate(&settings, &progress).unwrap();
        assert_eq!(add("1923-10-14"), None, "a dated article teaches");
    }
}
