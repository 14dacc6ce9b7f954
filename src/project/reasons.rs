//! Turns the method's reasons into a sentence that names the articles which they cite.

use rustc_hash::FxHashMap;

use super::Project;
use crate::domain::{ArticleId, Estimate, Reason};

pub(super) struct Wording<'a> {
    project: &'a Project,
    citations: FxHashMap<ArticleId, String>,
}

impl<'a> Wording<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, citations: FxHashMap::default() }
    }

    /// `id` gives the article that a reason's number stands for.
    pub fn worded(&mut self, estimate: &Estimate, reasons: &[Reason], id: impl Fn(usize) -> ArticleId) -> Estimate {
        let cite = |number: usize| {
            let cited = || self.project.store.citation(id(number)).ok().flatten();
            self.citations
                .entry(id(number))
                .or_insert_with(|| cited().unwrap_or("an article that has been removed".into()))
                .clone()
        };
        Estimate { reason: Reason::sentence(reasons, estimate.caution, cite), ..estimate.clone() }
    }
}
