//! One undo stack for every kind of decision, and what has to follow a decision.

use crate::domain::{ArticleId, Result, ReviewStatus, Verdict};
use crate::project::Project;
use crate::store::places::{PLACE, PRECEDES, SAME_ISSUE};
use crate::store::review::{BOUNDS, LABEL, NOTE, VERDICT};
use crate::store::{ActionId, Change, NewDecision, Revision, Subject, UndoStep};

/// What an undo or a redo did.
#[derive(Debug, Clone, PartialEq)]
pub struct Reversal {
    /// "Undid the decision on the date of “Mill burns”."
    pub sentence: String,
    /// The article, where it was about only one.
    pub article: Option<ArticleId>,
}

impl Project {
    /// Takes back the latest action that still stands; `None` if there is none.
    pub fn undo(&self) -> Result<Option<Reversal>> {
        self.store.write(|| self.reverse(self.store.action_to_undo()?, UndoStep::Undone))
    }

    /// The reverse of [`Project::undo`].
    pub fn redo(&self) -> Result<Option<Reversal>> {
        self.store.write(|| self.reverse(self.store.action_to_redo()?, UndoStep::Redone))
    }

    /// Saves these decisions as one action, which is undone as a whole.
    pub(in crate::project) fn record(&self, decisions: Vec<NewDecision>) -> Result<()> {
        if decisions.is_empty() {
            return Ok(());
        }
        self.store.write(|| {
            self.store.add_decisions(decisions)?;
            self.settle_last_action().map(drop)
        })
    }

    fn reverse(&self, action: Option<ActionId>, step: UndoStep) -> Result<Option<Reversal>> {
        let Some(action) = action else { return Ok(None) };
        self.store.reverse(action, step)?;
        let changes = self.settle_last_action()?;
        let Some(first) = changes.first() else { return Ok(None) };
        let verb = if step == UndoStep::Undone { "Undid" } else { "Redid" };
        let what = match first.kind.as_str() {
            VERDICT => "the decision on the date of",
            BOUNDS => "the change to the limits of",
            NOTE => "the note on",
            PLACE => "the placing of",
            SAME_ISSUE | PRECEDES => "the tying of",
            LABEL => "the labelling of",
            _ => "the correction of",
        };
        let count = changes.iter().filter(|change| change.kind == first.kind).count();
        let (whom, article) = match first.subject {
            Subject::Article(id) if count == 1 => {
                (format!("“{}”", self.store.article_row(id)?.map(|row| row.heading()).unwrap_or_default()), Some(id))
            }
            Subject::Article(_) => (format!("{count} articles"), None),
            Subject::Name(_) => ("a name".into(), None),
        };
        Ok(Some(Reversal { sentence: format!("{verb} {what} {whom}."), article }))
    }

    /// Runs after every decision, undo and redo, in its transaction: whatever is derived from
    /// decisions is brought up to date here, or marked as stale.
    fn settle_last_action(&self) -> Result<Vec<Change>> {
        let changes = self.store.changes(self.store.last_action()?)?;
        let changed = |kind| changes.iter().filter(move |change| change.kind == kind && change.before != change.after);
        if changed(LABEL).next().is_some() {
            self.store.raise(Revision::Labels)?;
        }
        let accepted_teach = self.accepted_estimates_teach()?;
        let taught = |value: &Option<String>| {
            let verdict: Verdict = serde_json::from_str(value.as_ref()?).ok()?;
            verdict.date().filter(|_| accepted_teach || verdict.status() == ReviewStatus::Typed)
        };
        let is_rearranged =
            [BOUNDS, PLACE, SAME_ISSUE, PRECEDES].into_iter().any(|kind| changed(kind).next().is_some());
        if is_rearranged || changed(VERDICT).any(|it| taught(&it.before) != taught(&it.after)) {
            self.store.raise(Revision::Dates)?;
        }
        Ok(changes)
    }
}
