//! Uejima, Miura and Shioya's estimate (their section 5), and `nearest`, which they compare it with.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Dated;
use crate::domain::{Day, Estimate, Progress, Result, Settings, Step};
use crate::events::Event;
use crate::text::{Document, Index, Scratch, Vectors};

/// Searches are exact up to about 10,000 dated articles a topic; beyond that the commonest words
/// are left out, so that the cost stays linear.
const SEARCH_BUDGET: usize = 60_000;

/// One of the k nearest dated articles.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Voter {
    pub document: usize,
    pub day: Day,
    pub similarity: f32,
    /// `similarity · distr`: the peak of its part of the curve. 0 if it voted for a losing event.
    pub peak: f32,
}

impl Voter {
    /// Its part of the estimation curve.
    pub fn height(&self, day: Day, settings: &Settings) -> f32 {
        self.peak * settings.forgetting(day - self.day)
    }
}

/// An article that needs a date, and the most similar dated ones, best first.
#[derive(Debug, Clone, PartialEq)]
pub struct Poll {
    document: usize,
    voters: Vec<Voter>,
}

/// An article that shares no term with any dated one gets no estimate.
pub fn estimate(
    documents: &[Document],
    vectors: &Vectors,
    topics: &[u32],
    events: &[Event],
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Dated<Vec<Voter>>>> {
    vote(documents, &find_voters(documents, vectors, topics, settings.voters, progress)?, events, settings, progress)
}

/// The costly half of [`estimate`]. It depends on the topics alone, and serves any smaller k as well.
pub fn find_voters(
    documents: &[Document],
    vectors: &Vectors,
    topics: &[u32],
    voter_count: u32,
    progress: &Progress,
) -> Result<Vec<Poll>> {
    let (dated, wanted) = dated_and_wanted(documents, progress)?;
    let mut by_topic = vec![(Vec::new(), Vec::new()); topics.iter().max().map_or(0, |last| *last as usize + 1)];
    dated.iter().for_each(|&index| by_topic[topics[index] as usize].0.push(index));
    let mut orphans = Vec::new();
    for index in wanted {
        let (dated, wanted) = &mut by_topic[topics[index] as usize];
        if dated.is_empty() { &mut orphans } else { wanted }.push(index);
    }
    by_topic.push((dated, orphans));
    let mut polls = Vec::new();
    for (dated, wanted) in by_topic.iter().filter(|(_, wanted)| !wanted.is_empty()) {
        polls.extend(poll(documents, vectors, (dated, wanted), voter_count as usize, progress)?);
    }
    polls.sort_unstable_by_key(|poll| poll.document);
    Ok(polls)
}

/// The other half of [`estimate`]: the first k voters of each poll choose an event and a day.
pub fn vote(
    documents: &[Document],
    polls: &[Poll],
    events: &[Event],
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Dated<Vec<Voter>>>> {
    let tolerance = super::tolerance_days(documents, settings) as i32;
    let mut event_of = vec![0; documents.len()];
    for (number, event) in events.iter().enumerate() {
        event.members.iter().for_each(|&(_, member)| event_of[member] = number);
    }
    let decide = |poll: &Poll| {
        let mut voters: Vec<Voter> = poll.voters.iter().take(settings.voters as usize).copied().collect();
        let winner = winning_event(&voters, &event_of)?;
        for voter in voters.iter_mut().filter(|voter| event_of[voter.document] == winner) {
            voter.peak = voter.similarity * events[winner].share_on(voter.day);
        }
        let reason = format!(
            "{} of the {} most similar dated articles of its topic point to an event that was in the news from {} to {}.",
            voters.iter().filter(|voter| voter.peak > 0.0).count(),
            voters.len(),
            events[winner].first_day().in_words(),
            events[winner].last_day().in_words(),
        );
        Some(answer(documents, poll.document, best_window(&voters, tolerance, settings), reason, voters))
    };
    polls.par_iter().map(|poll| progress.check().map(|()| decide(poll))).filter_map(Result::transpose).collect()
}

/// The date of the most similar dated article, whatever its topic.
pub fn nearest(documents: &[Document], vectors: &Vectors, progress: &Progress) -> Result<Vec<Dated<Vec<Voter>>>> {
    let (dated, wanted) = dated_and_wanted(documents, progress)?;
    let copy = |Poll { document, voters }| {
        let voter = Voter { peak: voters.first()?.similarity, ..voters[0] };
        let reason = format!("The most similar dated article is from {}.", voter.day.in_words());
        Some(answer(documents, document, voter.day, reason, vec![voter]))
    };
    Ok(poll(documents, vectors, (&dated, &wanted), 1, progress)?.into_par_iter().filter_map(copy).collect())
}

/// The sum of these voters' parts, day by day, over the days around all the voters that count.
pub fn curve(voters: &[Voter], all: &[Voter], tolerance_days: u32, settings: &Settings) -> Vec<Step> {
    let (first, last) = voting_days(all);
    let margin = tolerance_days as i32 + 60;
    let step =
        |day| Step { first: day, last: day, height: voters.iter().map(|voter| voter.height(day, settings)).sum() };
    (first.0 - margin..=last.0 + margin).map(Day).map(step).collect()
}

fn dated_and_wanted(documents: &[Document], progress: &Progress) -> Result<(Vec<usize>, Vec<usize>)> {
    let indices =
        |keep: fn(&Document) -> bool| (0..documents.len()).filter(|&index| keep(&documents[index])).collect::<Vec<_>>();
    let wanted = indices(Document::needs_estimate);
    progress.stage("Dating articles", wanted.len())?;
    Ok((indices(|document| document.exact_day().is_some()), wanted))
}

fn poll(
    documents: &[Document],
    vectors: &Vectors,
    (dated, wanted): (&[usize], &[usize]),
    voter_count: usize,
    progress: &Progress,
) -> Result<Vec<Poll>> {
    let index: Index =
        Index::new(vectors.terms.len(), || dated.iter().map(|&member| vectors.rows[member].iter().copied()));
    let ask = |scratch: &mut Scratch, &document: &usize| {
        progress.advance(1)?;
        let found = index.search(vectors.rows[document].iter().copied(), voter_count, SEARCH_BUDGET, scratch);
        let voter = |(member, similarity): (u32, f32)| {
            let document = dated[member as usize];
            Some(Voter { document, day: documents[document].exact_day()?, similarity, peak: 0.0 })
        };
        Ok(Poll { document, voters: found.into_iter().filter_map(voter).collect() })
    };
    wanted.par_iter().map_init(Scratch::default, ask).collect()
}

/// The event with the most votes; ties go to the larger summed similarity.
fn winning_event(voters: &[Voter], event_of: &[usize]) -> Option<usize> {
    let tally = |event: usize| {
        let supporters = voters.iter().filter(|voter| event_of[voter.document] == event);
        (supporters.clone().count(), supporters.map(|voter| voter.similarity).sum::<f32>(), event)
    };
    let tallies = voters.iter().rev().map(|voter| tally(event_of[voter.document]));
    tallies.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, _, event)| event)
}

fn voting_days(voters: &[Voter]) -> (Day, Day) {
    let days = || voters.iter().filter(|voter| voter.peak > 0.0).map(|voter| voter.day);
    (days().min().unwrap_or_default(), days().max().unwrap_or_default())
}

/// The day whose window holds the most of the curve. It lies between the first voter and the last,
/// and each step to the next day trades one day of the window for another.
pub fn best_window(voters: &[Voter], tolerance: i32, settings: &Settings) -> Day {
    let (first, last) = voting_days(voters);
    let heights = heights_between((first, last), voters, settings);
    // Beyond the outermost voters the curve only fades.
    let height = |day: Day| {
        let inside = day.clamp(first, last);
        let fading = if day == inside { 1.0 } else { settings.forgetting(day - inside) };
        heights[(inside - first) as usize] * f64::from(fading)
    };
    let (mut best, mut best_gain, mut gain) = (first, 0.0, 0.0);
    for day in (first.0 + 1..=last.0).map(Day) {
        gain += height(day + tolerance) - height(day - tolerance - 1);
        if gain > best_gain {
            (best, best_gain) = (day, gain);
        }
    }
    best
}

/// The curve on each day from the first voter to the last. What the voters on one side add shrinks
/// by λ a day, so a pass from each end serves any number of them.
fn heights_between((first, last): (Day, Day), voters: &[Voter], settings: &Settings) -> Vec<f64> {
    let mut peaks = vec![0.0; (last - first) as usize + 1];
    voters.iter().filter(|it| it.peak > 0.0).for_each(|it| peaks[(it.day - first) as usize] += f64::from(it.peak));
    let (mut heights, lambda) = (peaks.clone(), f64::from(settings.lambda));
    let carry = |carried: f64, (height, peak): (&mut f64, &f64)| {
        *height += carried;
        (carried + peak) * lambda
    };
    heights.iter_mut().zip(&peaks).fold(0.0, carry);
    heights.iter_mut().zip(&peaks).rev().fold(0.0, carry);
    heights
}

fn answer(documents: &[Document], document: usize, day: Day, reason: String, voters: Vec<Voter>) -> Dated<Vec<Voter>> {
    let (first, last) = documents[document].limits();
    let estimate = Estimate { reason, ..Estimate::bare(day.clamp(first, last)) };
    Dated { document, estimate, reasons: Vec::new(), basis: voters }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::DateSpan;
    use crate::text::Entry;

    /// Document 0 is undated; the others are dated and have these similarities to it.
    fn collection(others: &[(i32, f32)]) -> (Vec<Document>, Vectors) {
        let all = || [(None, 1.0)].into_iter().chain(others.iter().map(|&(day, similarity)| (Some(day), similarity)));
        let documents = all().map(|(day, _)| Document {
            date: day.map(|day| DateSpan::day(Day(day))),
            is_wanted: true,
            ..Document::default()
        });
        (
            documents.collect(),
            Vectors { rows: all().map(|(_, weight)| [Entry { column: 0, weight }].into()).collect(), terms: vec![0] },
        )
    }

    fn estimated(topics: &[u32], voters: u32) -> Dated<Vec<Voter>> {
        let (documents, vectors) = collection(&[(200, 0.9), (10, 0.5), (14, 0.4), (14, 0.1), (30, 0.05)]);
        let event = |members: &[usize]| Event {
            topic: 0,
            members: members.iter().map(|&index| (documents[index].exact_day().unwrap(), index)).collect(),
        };
        let settings = Settings { voters, tolerance_days: Some(1), ..Settings::default() };
        estimate(&documents, &vectors, topics, &[event(&[1]), event(&[2, 3, 4, 5])], &settings, &Progress::default())
            .unwrap()
            .remove(0)
    }

    #[test]
    fn the_vote_and_the_curve_by_hand() {
        let dated = estimated(&[0; 6], 3);
        // Two votes beat one. Day 10 has a quarter of the event's articles and day 14 has half.
        assert_eq!(dated.basis.iter().map(|voter| voter.peak).collect::<Vec<_>>(), [0.0, 0.5 * 0.25, 0.4 * 0.5]);
        let curve = curve(&dated.basis, &dated.basis, 1, &Settings::default());
        let on_day_12 = curve.iter().find(|step| step.first == Day(12)).unwrap().height;
        assert!((on_day_12 - 0.325 * 0.97 * 0.97).abs() < 1e-6);
        // Moving the window from 13 to 14 trades day 12 (0.306) for day 15 (0.301).
        assert_eq!(dated.estimate.day, Day(13));
    }

    #[test]
    fn ties_topics_and_the_fallback() {
        assert_eq!(estimated(&[0; 6], 2).estimate.day, Day(200));
        assert_eq!(estimated(&[0, 1, 0, 0, 0, 0], 1).estimate.day, Day(10));
        assert_eq!(estimated(&[1, 0, 0, 0, 0, 0], 1).estimate.day, Day(200));
    }

    #[test]
    fn nearest_copies_a_date_within_the_bounds() {
        let (mut documents, vectors) = collection(&[(10, 0.5), (200, 0.9)]);
        let day = |documents: &[Document]| nearest(documents, &vectors, &Progress::default()).unwrap()[0].estimate.day;
        assert_eq!(day(&documents), Day(200));
        documents[0].bounds = DateSpan::between(None, Some(Day(150)));
        assert_eq!(day(&documents), Day(150));
    }

    #[test]
    fn the_best_window_agrees_with_summing_every_window() {
        let (mut random, settings) = (fastrand::Rng::with_seed(5), Settings::default());
        for _ in 0..100 {
            let voters: Vec<_> = (0..4)
                .map(|document| Voter {
                    document,
                    day: Day(random.i32(0..80)),
                    similarity: 1.0,
                    peak: random.f32() + 0.01,
                })
                .collect();
            let tolerance = random.i32(0..15);
            let held = |centre: i32| {
                (centre - tolerance..=centre + tolerance)
                    .flat_map(|day| voters.iter().map(move |voter| (voter, day)))
                    .map(|(voter, day)| voter.height(Day(day), &settings))
                    .sum::<f32>()
            };
            let most = (-50..130).map(held).fold(0.0, f32::max);
            assert!(held(best_window(&voters, tolerance, &settings).0) > most * 0.9999);
        }
    }
}
