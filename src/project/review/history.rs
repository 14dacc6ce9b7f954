//! Who decided what about an article, and when.

use std::fmt;

use super::Judgement;
use crate::domain::{ArticleId, Place, Result};
use crate::project::{Project, RunId};
use crate::store::places::{PLACE, PRECEDES, SAME_ISSUE};
use crate::store::review::{BOUNDS, NOTE, VERDICT};
use crate::store::{LoggedDecision, UndoStep};

#[derive(Debug, Clone, PartialEq)]
pub struct HistoryEntry {
    pub who: String,
    pub made_at: String,
    /// "Accepted May 1923", "Undo: Back to unreviewed".
    pub what: String,
    /// The run whose estimate was judged, which may since have been deleted.
    pub run: Option<RunId>,
}

impl fmt::Display for HistoryEntry {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}: {}", self.made_at, self.who, self.what)?;
        self.run.iter().try_for_each(|run| write!(formatter, " (from run {run})"))
    }
}

impl Project {
    /// The oldest first.
    pub fn history(&self, id: ArticleId) -> Result<Vec<HistoryEntry>> {
        let entry = |logged: LoggedDecision| {
            let step = match logged.step {
                Some(UndoStep::Made) => "",
                Some(UndoStep::Undone) => "Undo: ",
                Some(UndoStep::Redone) => "Redo: ",
                None => "Imported: ",
            };
            let what = format!("{step}{}", in_words(&logged.kind, logged.value.as_deref()));
            HistoryEntry { who: logged.who, made_at: logged.made_at, what, run: logged.run }
        };
        Ok(self.store.decisions_about(id)?.into_iter().map(entry).collect())
    }
}

fn in_words(kind: &str, value: Option<&str>) -> String {
    let json = value.unwrap_or("null");
    let judgement = match kind {
        VERDICT => serde_json::from_str(json).ok().map(Judgement::Verdict),
        BOUNDS => serde_json::from_str(json).ok().map(Judgement::Bounds),
        NOTE => Some(Judgement::Note(value.unwrap_or_default().into())),
        PLACE => {
            let place = serde_json::from_str::<Option<Place>>(json).ok().flatten();
            let in_words = |it: Place| {
                if it.container.is_empty() {
                    "Took it out of its container".into()
                } else {
                    format!("Put it in {}", it.in_words())
                }
            };
            return place.map_or("Back to its place as imported".into(), in_words);
        }
        SAME_ISSUE => {
            return if value.is_some() { "Tied it to others of its issue" } else { "Untied it from its issue" }.into();
        }
        PRECEDES => {
            let later: Vec<String> =
                serde_json::from_str::<Vec<ArticleId>>(json).iter().flatten().map(|id| format!("#{id}")).collect();
            return if later.is_empty() {
                "No longer put before another".into()
            } else {
                format!("Put it before {}", later.join(", "))
            };
        }
        _ => None,
    };
    match (judgement, value) {
        (Some(judgement), _) => judgement.in_words(),
        (None, Some(value)) => format!("Set the {kind} to “{value}”"),
        (None, None) => format!("Removed the {kind}"),
    }
}
