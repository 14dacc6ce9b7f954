//! Scrapbooks and folders: what they hold, a person's changes to their order, and which clippings to date next.

use super::{ArticleRow, ContainerId, PlacedArticle, Project, RunKind};
use crate::dating::advice::{Pending, date_these_next};
use crate::domain::{ArticleId, DateOrigin, DateSpan, Error, Estimate, LEAST_CLIPPINGS, Place, Result, Standing};
use crate::store::NewDecision;
use crate::store::places::PLACE;
use crate::store::review::value_of;

/// The tolerance that advice aims at before there are estimates.
const USUAL_TOLERANCE_DAYS: u32 = 7;

/// A clipping that is worth dating by hand.
#[derive(Debug, Clone, PartialEq)]
pub struct Advice {
    pub row: ArticleRow,
    /// About how many others its date would settle, once those advised before it have theirs.
    pub settles: f32,
}

impl Advice {
    pub fn worth_in_words(&self) -> String {
        if self.settles < 0.5 {
            "helps its neighbours a little".into()
        } else {
            format!("settles about {:.0} more", self.settles)
        }
    }
}

impl PlacedArticle {
    /// The decided date, or else the recorded one unless it is vaguer than an estimate.
    pub fn known_date(&self) -> Option<(DateOrigin, DateSpan)> {
        let recorded = self.recorded.filter(|_| self.estimate.is_none());
        self.decided.map(|date| (DateOrigin::Decided, date)).or(recorded.map(|date| (DateOrigin::Recorded, date)))
    }

    pub fn open_estimate(&self) -> Option<&Estimate> {
        self.estimate.as_ref().filter(|_| !self.is_judged)
    }

    fn pending(&self) -> Pending {
        let known = self.known_date().and_then(|(_, date)| date.closed()).filter(|(first, last)| *last - *first < 32);
        let estimated = self.open_estimate().map(|it| (it.day, it.confidence.unwrap_or(0.0)));
        let (day, confidence) = known.map(|(first, _)| (first, 1.0)).or(estimated).unzip();
        let (is_open, is_stray) = (known.is_none() && !self.is_judged, self.standing == Some(Standing::Stray));
        Pending { day, confidence: confidence.unwrap_or(0.0), is_open, is_stray }
    }
}

/// What the last run found of a container's order, as a sentence.
pub fn order_in_words(articles: &[PlacedArticle]) -> String {
    let count = |standing| articles.iter().filter(|article| article.standing == Some(standing)).count();
    let [forwards, backwards, strays] = Standing::ALL.map(count);
    let direction = match (forwards, backwards) {
        (0, 0) => return "No order has been found in it so far.".into(),
        (_, 0) => "forwards",
        (0, _) => "backwards",
        _ => "partly forwards and partly backwards",
    };
    match strays {
        0 => format!("It runs {direction} in time."),
        1 => format!("It runs {direction} in time, with 1 stray."),
        _ => format!("It runs {direction} in time, with {strays} strays."),
    }
}

impl Project {
    pub fn containers(&self) -> Result<Vec<(ContainerId, usize)>> {
        self.store.containers()
    }

    pub fn placed_articles(&self, container: &ContainerId) -> Result<Vec<PlacedArticle>> {
        self.store.placed_articles(container)
    }

    /// The articles just before and just after one in its container.
    pub fn rows_beside(&self, id: ArticleId) -> Result<[Option<ArticleRow>; 2]> {
        self.store.read(|| {
            let [before, after] = self
                .store
                .articles_beside(&self.article(id)?.row)?
                .map(|id| id.map_or(Ok(None), |id| self.store.article_row(id)));
            Ok([before?, after?])
        })
    }

    /// The most useful first.
    pub fn date_these_next(&self, containers: &[ContainerId], count: usize) -> Result<Vec<Advice>> {
        self.store.read(|| {
            let has_run = self.current_run(RunKind::Estimates)?.is_some();
            let tolerance_days = if has_run { self.estimate_tolerance_days()? } else { USUAL_TOLERANCE_DAYS };
            let mut all = Vec::new();
            for container in containers {
                let articles = self.placed_articles(container)?;
                if articles.len() < LEAST_CLIPPINGS {
                    continue;
                }
                let advice = date_these_next(
                    &Vec::from_iter(articles.iter().map(PlacedArticle::pending)),
                    tolerance_days,
                    count,
                );
                // One that gains more than an earlier one still has to wait for it.
                let mut urgency = f32::MAX;
                all.extend(advice.into_iter().map(|(place, settles)| {
                    urgency = urgency.min(settles);
                    (urgency, articles[place].id, settles)
                }));
            }
            all.sort_by(|a, b| b.0.total_cmp(&a.0));
            all.into_iter()
                .take(count)
                .map(|(_, id, settles)| Ok(Advice { row: self.article(id)?.row, settles }))
                .collect()
        })
    }

    /// Puts articles into a container, in this order, or with an empty name takes them out of theirs. Without a position
    /// they follow its last; a whole number is counted up from, and any other position is shared.
    pub fn place_articles(&self, ids: &[ArticleId], container: &str, position: &str) -> Result<()> {
        self.store.write(|| {
            let Some(&first) = ids.first() else { return Ok(()) };
            let there = self.placed_articles(&ContainerId {
                corpus: self.article(first)?.row.corpus,
                name: container.trim().into(),
            })?;
            let last = there.iter().rev().find(|article| !ids.contains(&article.id));
            let place = |(index, &id): (i64, &ArticleId)| {
                let position = match (position.trim(), last) {
                    ("", Some(last)) => last.position.parse::<i32>().map_or_else(
                        |_| format!("{} +{}", last.position, index + 1),
                        |it| (i64::from(it) + 1 + index).to_string(),
                    ),
                    ("", None) => (index + 1).to_string(),
                    (given, _) => given.parse::<i32>().map_or(given.into(), |it| (i64::from(it) + index).to_string()),
                };
                NewDecision::about_article(
                    PLACE,
                    id,
                    Some(value_of(&Place::new(container, &position, ids.iter().min().unwrap_or(&id) + index))),
                    None,
                )
            };
            self.record((0..).zip(ids).map(place).collect())
        })
    }

    /// Swaps an article with the one before or after it in its container.
    pub fn move_article(&self, id: ArticleId, is_later: bool) -> Result<()> {
        self.store.write(|| {
            let (row, [before, after]) = (self.article(id)?.row, self.rows_beside(id)?);
            let other = if is_later { after } else { before };
            let other = other.ok_or_else(|| {
                Error::invalid("It can go no further that way; move it to another container instead.")
            })?;
            let decision =
                |id, place: &Option<Place>| NewDecision::about_article(PLACE, id, place.as_ref().map(value_of), None);
            self.record(vec![decision(id, &other.place), decision(other.id, &row.place)])
        })
    }
}
