//! What is derived from the texts is rebuilt when the code that derives it has changed.

use rayon::prelude::*;

use super::Project;
use crate::domain::{Progress, Result};
use crate::store::Collection;
use crate::text::{self, Vocabulary};

/// Each batch is one transaction, so that a cancel loses little.
const BATCH: usize = 2000;

impl Project {
    /// All the articles as the methods receive them.
    pub(super) fn collection(&self, progress: &Progress) -> Result<Collection> {
        self.renew_features(progress)?;
        self.store.read(|| self.store.collection(progress))
    }

    /// Analyses again the articles that another version of the analyser has read.
    pub(super) fn renew_features(&self, progress: &Progress) -> Result<()> {
        let (store, mut vocabulary) = (&self.store, Vocabulary::default());
        let stale = store.articles_with_stale_features()?;
        if !stale.is_empty() {
            progress.stage("Reading the articles again", stale.len())?;
        }
        stale.chunks(BATCH).try_for_each(|ids| {
            store.write_unless_cancelled(progress, || {
                let articles = ids.iter().map(|&id| store.article(id)).collect::<Result<Vec<_>>>()?;
                let analyses: Vec<_> = articles.par_iter().map(|it| text::analyse(&it.row.title, &it.text)).collect();
                store.catch_up(&mut vocabulary)?;
                for (article, analysis) in articles.iter().zip(&analyses) {
                    store.add_analysis(article.row.id, &article.row.title, &article.text, analysis, &mut vocabulary)?;
                }
                progress.advance(ids.len())
            })
        })
    }
}
