//! Decisions and estimates that come in with an imported export.

use super::decisions::Signature;
use super::review::{BOUNDS, NOTE, VERDICT, value_of};
use super::{NewDecision, RunId, Store, now};
use crate::domain::{ArticleId, Carried, Record, Result};

/// See `current_estimate` in the schema.
const IMPORTED_RUN: RunId = 0;
const TOLERANCE: &str = "imported_tolerance_days";

impl Store {
    /// Call it for each article that an import has added.
    pub fn restore_carried(&self, id: ArticleId, record: &Record) -> Result<()> {
        let Some(Carried { review, estimate, tolerance_days }) = record.carried.as_deref() else { return Ok(()) };
        let who = review.who.clone().unwrap_or_else(|| "unknown".into());
        let signature = Signature { action: None, who, made_at: review.made_at.clone().unwrap_or_else(now) };
        let decided = [
            (VERDICT, review.verdict.as_ref().map(value_of)),
            (BOUNDS, review.bounds.as_ref().map(value_of)),
            (NOTE, review.note.clone()),
        ];
        for (kind, value) in decided.into_iter().filter(|(_, value)| value.is_some()) {
            self.add_decision(&signature, NewDecision::about_article(kind, id, value, None))?;
        }
        // The widest, so that no confidence claims more than it did.
        if *tolerance_days > self.imported_tolerance_days()? {
            self.set_setting(TOLERANCE, tolerance_days)?;
        }
        let estimate = estimate.clone().map(|estimate| estimate.within(record.date, review.bounds));
        estimate.iter().try_for_each(|estimate| self.add_estimate(IMPORTED_RUN, id, estimate, &()))
    }

    pub fn has_imported_estimates(&self) -> Result<bool> {
        Ok(self.value::<i64>("SELECT 1 FROM estimate WHERE run_id = ?", [IMPORTED_RUN])?.is_some())
    }

    pub fn imported_tolerance_days(&self) -> Result<Option<u32>> {
        self.setting(TOLERANCE)
    }
}
