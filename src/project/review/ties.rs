//! A person's word that articles are from one issue, or that one comes before another.

use std::collections::BTreeSet;

use crate::domain::{ArticleId, DateSpan, Error, Result};
use crate::project::{ArticleRow, Project};
use crate::store::NewDecision;
use crate::store::places::{PRECEDES, SAME_ISSUE};
use crate::store::review::value_of;

/// The ties that are in force.
struct Ties {
    issues: Vec<(ArticleId, Vec<ArticleId>)>,
    /// The earlier article, then the later.
    pairs: Vec<[ArticleId; 2]>,
}

impl Ties {
    /// The article's issue, with itself.
    fn issue_of(&self, id: ArticleId) -> impl Iterator<Item = ArticleId> {
        let issue = self.issues.iter().find(|(other, _)| *other == id).map(|(_, issue)| issue);
        self.issues.iter().filter(move |(_, other)| Some(other) == issue).map(|(other, _)| *other).chain([id])
    }

    fn beside(&self, id: ArticleId, is_later: bool) -> impl Iterator<Item = ArticleId> {
        let other = usize::from(is_later);
        self.pairs.iter().filter(move |pair| pair[1 - other] == id).map(move |pair| pair[other])
    }

    /// These articles, and all that a chain of ties makes no earlier than they, or else no later.
    fn onwards(&self, ids: &[ArticleId], is_later: bool) -> Vec<ArticleId> {
        let (mut found, mut open) = (BTreeSet::new(), ids.to_vec());
        while let Some(id) = open.pop() {
            if found.insert(id) {
                open.extend(self.issue_of(id).chain(self.beside(id, is_later)));
            }
        }
        found.into_iter().collect()
    }
}

/// The decided date, or else the recorded one unless it is a placeholder, or else the limits.
fn known_span(row: &ArticleRow) -> Option<DateSpan> {
    let recorded = row.recorded.filter(|date| row.estimate.as_ref().is_none_or(|it| date.contains(it.day)));
    row.review.decided().or(recorded).or(row.limits)
}

impl Project {
    fn ties(&self) -> Result<Ties> {
        let pairs = |(earlier, later): (ArticleId, Vec<ArticleId>)| later.into_iter().map(move |it| [earlier, it]);
        Ok(Ties {
            issues: self.store.ties(SAME_ISSUE)?,
            pairs: self.store.ties(PRECEDES)?.into_iter().flat_map(pairs).collect(),
        })
    }

    /// Fails if what is known of the dates does not allow all of `earlier` to be no later than all of `later`.
    fn check_tie(&self, ties: &Ties, earlier: &[ArticleId], later: &[ArticleId]) -> Result<()> {
        let spans = |ids: Vec<ArticleId>| {
            let known = |row: ArticleRow| Some((known_span(&row)?, row.identifier));
            self.article_rows(&ids).map(|rows| rows.into_iter().filter_map(known))
        };
        let latest = spans(ties.onwards(earlier, false))?.max_by_key(|(span, _)| span.limits().0);
        let earliest = spans(ties.onwards(later, true))?.min_by_key(|(span, _)| span.limits().1);
        match latest.zip(earliest).filter(|(late, early)| late.0.limits().0 > early.0.limits().1) {
            Some((late, early)) => Err(Error::invalid(format!(
                "That cannot hold, as {} ({}) is later than {} ({}); correct a date, a limit or another tie first.",
                late.1,
                late.0.in_words(),
                early.1,
                early.0.in_words()
            ))),
            None => Ok(()),
        }
    }

    /// "Same issue as a, b. Comes before c." Empty for an article without ties.
    pub fn ties_in_words(&self, id: ArticleId) -> Result<String> {
        let ties = self.ties()?;
        let kinds: [(_, Vec<_>); 3] = [
            ("Same issue as", ties.issue_of(id).filter(|&other| other != id).collect()),
            ("Comes after", ties.beside(id, false).collect()),
            ("Comes before", ties.beside(id, true).collect()),
        ];
        let sentence = |(opening, ids): &(&str, Vec<ArticleId>)| {
            let names: Vec<_> = self.article_rows(ids)?.into_iter().map(|row| row.identifier).collect();
            Ok(format!("{opening} {}.", names.join(", ")))
        };
        Ok(kinds.iter().filter(|(_, ids)| !ids.is_empty()).map(sentence).collect::<Result<Vec<_>>>()?.join(" "))
    }

    /// Says that these articles are from one issue, together with any that one of them is already tied to.
    pub fn tie_to_one_issue(&self, ids: &[ArticleId]) -> Result<()> {
        self.store.write(|| {
            let ties = self.ties()?;
            let all: BTreeSet<_> = ids.iter().flat_map(|&id| ties.issue_of(id)).collect();
            if all.len() < 2 {
                return Err(Error::invalid("An issue needs two articles or more; choose another."));
            }
            self.check_tie(&ties, ids, ids)?;
            // The issue goes by a number that no earlier one has had.
            let issue = value_of(&[self.store.last_decision()? + 1]);
            self.record(
                all.iter().map(|&id| NewDecision::about_article(SAME_ISSUE, id, Some(issue.clone()), None)).collect(),
            )
        })
    }

    /// Says that one article is no later than another.
    pub fn put_before(&self, earlier: ArticleId, later: ArticleId) -> Result<()> {
        self.store.write(|| {
            let ties = self.ties()?;
            if ties.onwards(&[later], true).contains(&earlier) {
                let (first, second) = (self.article(earlier)?.row.identifier, self.article(later)?.row.identifier);
                return Err(Error::invalid(format!(
                    "{first} cannot come before {second}, as it is already tied to be no earlier; untie it first."
                )));
            }
            self.check_tie(&ties, &[earlier], &[later])?;
            let all: BTreeSet<_> = ties.beside(earlier, true).chain([later]).collect();
            self.record(vec![NewDecision::about_article(PRECEDES, earlier, Some(value_of(&all)), None)])
        })
    }

    /// Withdraws all that was said of how these articles stand to others.
    pub fn untie(&self, ids: &[ArticleId]) -> Result<()> {
        self.store.write(|| {
            let issues = self.store.ties(SAME_ISSUE)?.into_iter().filter(|(id, _)| ids.contains(id));
            let mut decisions: Vec<_> =
                issues.map(|(id, _)| NewDecision::about_article(SAME_ISSUE, id, None, None)).collect();
            for (id, later) in self.store.ties(PRECEDES)? {
                let kept: Vec<_> = later.iter().filter(|other| !ids.contains(other) && !ids.contains(&id)).collect();
                let value = (!kept.is_empty()).then(|| value_of(&kept));
                decisions
                    .extend((kept.len() < later.len()).then(|| NewDecision::about_article(PRECEDES, id, value, None)));
            }
            if decisions.is_empty() {
                return Err(Error::invalid("Nothing ties these articles to others, so there is nothing to withdraw."));
            }
            self.record(decisions)
        })
    }
}
