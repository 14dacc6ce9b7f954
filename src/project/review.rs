//! A person's judgement of estimates.

mod bulk;
mod cases;
mod history;
mod listing;
mod ties;
mod undo;

pub use bulk::Acceptable;
pub use cases::{Explainer, RecentCases};
pub use history::HistoryEntry;
pub use listing::Listing;
pub use undo::Reversal;

use super::{ArticleRow, Project, Run, RunKind};
use crate::domain::{ArticleId, DateSpan, Error, Estimate, Explanation, Result, ReviewStatus, Verdict};
use crate::store::review::{BOUNDS, NOTE, VERDICT, value_of};
use crate::store::{NewDecision, Revision};

const ACCEPTED_TEACH: &str = "accepted_estimates_teach";

/// One thing that a person says about an article's date. `None` withdraws what was said before.
#[derive(Debug, Clone, PartialEq)]
pub enum Judgement {
    Verdict(Option<Verdict>),
    Bounds(Option<DateSpan>),
    /// An empty one withdraws the note.
    Note(String),
}

impl Judgement {
    /// "Accepted May 1923", "Removed the limits".
    pub fn in_words(&self) -> String {
        match self {
            Self::Verdict(verdict) => verdict.as_ref().map_or("Back to unreviewed".into(), Verdict::in_words),
            Self::Bounds(Some(bounds)) => format!("Limited to {}", bounds.in_words()),
            Self::Bounds(None) => "Removed the limits".into(),
            Self::Note(note) if note.trim().is_empty() => "Removed the note".into(),
            Self::Note(note) => format!("Noted “{}”", note.trim()),
        }
    }

    /// A date in any spelling that import reads. "Undated" and its like mark the article as undatable.
    pub fn typed(wording: &str) -> Result<Self> {
        if !wording.contains(char::is_alphanumeric) {
            return Err(Error::invalid("The date is empty; write it like 1923-05-02, 2 May 1923 or 1920s."));
        }
        Ok(Self::Verdict(Some(DateSpan::typed(wording)?.map_or(Verdict::Undatable, |date| Verdict::Typed { date }))))
    }

    /// From the start of one date to the end of the other. An empty one leaves that end open.
    pub fn limits(not_before: &str, not_after: &str) -> Result<Self> {
        let end = |wording: &str, pick: fn(DateSpan) -> Option<_>| match DateSpan::typed(wording)?.map(pick) {
            Some(None) => Err(Error::invalid(format!("“{wording}” has an open end; write one date, like May 1923."))),
            day => Ok(day.flatten()),
        };
        let (first, last) = (end(not_before, |date| date.first)?, end(not_after, |date| date.last)?);
        match DateSpan::between(first, last) {
            None if first.is_some() => Err(Error::invalid("“Not before” is later than “not after”; swap them.")),
            bounds => Ok(Self::Bounds(bounds)),
        }
    }
}

impl Project {
    /// Records these as one action. The recorded date and the estimate stay as they are.
    pub fn decide(&self, id: ArticleId, judgements: &[Judgement]) -> Result<()> {
        self.store.write(|| self.record(self.decisions(id, judgements)?))
    }

    /// Gives each of these articles the judgement that `judge` makes of it, if any, as one action. Returns how many got one.
    pub fn decide_each(&self, ids: &[ArticleId], judge: impl Fn(&ArticleRow) -> Option<Judgement>) -> Result<usize> {
        self.store.write(|| {
            let rows = self.article_rows(ids)?;
            let judged = rows.iter().filter_map(|row| Some(self.decisions(row.id, &[judge(row)?])));
            let decisions = judged.collect::<Result<Vec<_>>>()?.concat();
            let count = decisions.len();
            self.record(decisions).map(|()| count)
        })
    }

    fn decisions(&self, id: ArticleId, judgements: &[Judgement]) -> Result<Vec<NewDecision>> {
        let row = self.article(id)?.row;
        for judgement in judgements {
            if let Judgement::Verdict(Some(verdict)) = judgement {
                self.check_verdict(&row, verdict)?;
            }
        }
        let run = match row.estimate {
            Some(_) => self.store.current_run_id(RunKind::Estimates)?,
            None => self.doubted(id)?.map(|(run, _)| run.id),
        };
        let decisions = judgements.iter().map(|judgement| match judgement {
            Judgement::Verdict(verdict) => NewDecision::about_article(VERDICT, id, verdict.as_ref().map(value_of), run),
            Judgement::Bounds(bounds) => NewDecision::about_article(BOUNDS, id, bounds.as_ref().map(value_of), run),
            Judgement::Note(note) => {
                NewDecision::about_article(NOTE, id, Some(note.trim().to_owned()).filter(|note| !note.is_empty()), run)
            }
        });
        Ok(decisions.collect())
    }

    /// A verdict on an estimate never replaces a typed date, or accepts what the limits rule out.
    fn check_verdict(&self, row: &ArticleRow, verdict: &Verdict) -> Result<()> {
        match (verdict, &row.review.verdict, row.limits) {
            (Verdict::Accepted { .. } | Verdict::Rejected, Some(Verdict::Typed { date }), _) => {
                Err(Error::invalid(format!(
                    "“{}” has a typed date, {}; withdraw that first, with Withdraw in the window or `decide --clear`.",
                    row.heading(),
                    date.in_words()
                )))
            }
            (Verdict::Accepted { date, .. }, _, Some(limits)) => {
                // A year or a decade may reach into the limits although the day that it stands for does not.
                let (estimate, tolerance_days) = self.estimate_to_judge(row.id)?;
                let chosen = (0..)
                    .map_while(|rank| estimate.candidate(rank))
                    .find(|it| it.accepted(Some(date.precision), tolerance_days) == *verdict);
                match chosen.map_or(*date, |it| DateSpan::day(it.day)).intersection(&limits) {
                    Some(_) => Ok(()),
                    None => Err(Error::invalid(format!(
                        "The estimate for “{}” is outside the limits set for it or its corpus ({}); date the articles again (`estimate`), change the limits, or type a date.",
                        row.heading(),
                        limits.in_words()
                    ))),
                }
            }
            _ => Ok(()),
        }
    }

    /// What there is to accept for an article, with its tolerance: its estimate, or else the audit's.
    pub fn estimate_to_judge(&self, id: ArticleId) -> Result<(Estimate, u32)> {
        self.store.read(|| match (self.article(id)?.row.estimate, self.doubted(id)?) {
            (Some(estimate), _) => Ok((estimate, self.estimate_tolerance_days()?)),
            (None, Some((run, estimate))) => Ok((estimate, run.summary.tolerance_days)),
            (None, None) => {
                Err(Error::invalid("That article has no estimate; run `estimate` first, or give it a date."))
            }
        })
    }

    /// The case for what there is to accept. An imported estimate has nothing but its reason.
    pub fn evidence(&self, id: ArticleId) -> Result<Explanation> {
        self.store.read(|| match self.store.article_row(id)?.and_then(|row| row.estimate) {
            None => self.explain_suspect(id),
            estimate => {
                Ok(Explanation { estimate, tolerance_days: self.estimate_tolerance_days()?, ..self.explain(id)? })
            }
        })
    }

    /// The latest audit, and its estimate for an article whose date it doubts.
    fn doubted(&self, id: ArticleId) -> Result<Option<(Run, Estimate)>> {
        let Some(run) = self.current_run(RunKind::Audit)? else { return Ok(None) };
        Ok(self.store.estimate(run.id, id)?.map(|estimate| (run, estimate)))
    }

    /// What the confidences of the estimates in [`super::ArticleRow`] refer to.
    pub fn estimate_tolerance_days(&self) -> Result<u32> {
        let own = self.current_run(RunKind::Estimates)?.map(|run| run.summary.tolerance_days);
        Ok(own.or(self.store.imported_tolerance_days()?).unwrap_or(0))
    }

    /// The article with this identifier, as an export gives it.
    pub fn find_article(&self, identifier: &str) -> Result<ArticleId> {
        match &self.store.articles_called(identifier.trim())?[..] {
            [id] => Ok(*id),
            [] => Err(Error::invalid(format!(
                "No article has the identifier “{identifier}”; take it from the id column of an export."
            ))),
            ids => Err(Error::invalid(format!(
                "{} articles have the identifier “{identifier}”; name one by its number instead: {}.",
                ids.len(),
                ids.iter().take(10).map(|id| format!("#{id}")).collect::<Vec<_>>().join(", ")
            ))),
        }
    }

    /// Whether runs learn from accepted estimates as from typed dates. Evaluations never do.
    pub fn accepted_estimates_teach(&self) -> Result<bool> {
        Ok(self.store.setting(ACCEPTED_TEACH)?.unwrap_or(false))
    }

    pub fn let_accepted_estimates_teach(&self, teach: bool) -> Result<()> {
        self.store.write(|| {
            let has_accepted = self.store.verdict_count(Some(ReviewStatus::Accepted))? > 0;
            if has_accepted && teach != self.accepted_estimates_teach()? {
                self.store.raise(Revision::Dates)?;
            }
            self.store.set_setting(ACCEPTED_TEACH, &teach)
        })
    }

    fn stale_if_accepted_teach(&self) -> Result<()> {
        if self.accepted_estimates_teach()? { self.store.raise(Revision::Dates) } else { Ok(()) }
    }
}
