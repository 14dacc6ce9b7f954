//! How much likelier an article's matches are if it lies in the dated period than if it does not.
//!
//! A dated article plays both parts: once as it is, and once without the dated articles of its own time, which is how
//! the collection looks from outside. Where texts tell nothing of their time the two look alike, and the ratio is 1.

use rayon::prelude::*;

use super::weigher::Weigher;
use crate::dating::evidence::Subject;
use crate::dating::matching::{Graph, Link};
use crate::dating::math::{exp, ln};
use crate::dating::network::{Inputs, Network, Schedule};
use crate::dating::timeline::{Span, overlap};
use crate::domain::{EvidenceKind, Progress, Result};
use crate::text::{Clue, ClueKind};

/// An article's own time is that of this share of the dated articles on either side of it.
const OWN_SHARE: f32 = 0.08;
const MOST_EXAMPLES: usize = 2000;
/// The log of the ratio goes no further from zero, since the part of an outsider is only played.
const MOST_LOG_RATIO: f32 = 3.5;
/// In a period this long, an article's own time is a week.
const FULL_CREDIT_DAYS: f32 = 3.5 / OWN_SHARE;
/// With this many dated articles, having no match among them counts for half of what it does among many.
const FEW_DATED: f32 = 30.0;

/// So many of the undated articles nearest to it show whether its story has any dated ones.
const COMPANY: usize = 10;

/// The undated articles that are most like an article, and what they are linked to in turn.
#[derive(Default)]
pub struct Company {
    /// The greatest first.
    similarities: Vec<f32>,
    nearness: f32,
    /// Their own links, each as the product of the two nearnesses.
    dated: Vec<(f32, Span)>,
    undated: f32,
}

impl Company {
    pub fn of(graph: &Graph, passage: usize) -> Self {
        let mut company = Self::default();
        for (rank, link) in graph.links[passage].iter().filter(|link| graph.dates[link.other()].is_none()).enumerate() {
            company.similarities.push(link.similarity());
            company.nearness += link.roughly_near().powi(2);
            for next in
                graph.links[link.other()].iter().take(COMPANY).filter(|next| rank < COMPANY && next.other() != passage)
            {
                let nearness = (link.roughly_near() * next.roughly_near()).powi(2);
                match graph.dates[next.other()] {
                    Some(date) => company.dated.push((nearness, date)),
                    None => company.undated += nearness,
                }
            }
        }
        company.similarities.sort_by(|a, b| b.total_cmp(a));
        company
    }
}

#[derive(Clone, Copy)]
struct Text {
    term_count: f32,
    /// Without its year. Its links then seem near to that day of any year, so their nearness is no sign.
    names_a_day: bool,
}

impl Text {
    fn new(term_count: f32, clues: &[Clue]) -> Self {
        Self { term_count, names_a_day: clues.iter().any(|clue| clue.kind() == ClueKind::DayAndMonth) }
    }
}

/// `missing` is a time whose dated articles are passed over.
fn inputs(dated: &[(Link, Span)], missing: Span, company: &Company, text: Text, reach_days: i32) -> Inputs {
    let least = dated.iter().map(|(link, _)| link.similarity()).reduce(f32::min).unwrap_or(0.0);
    let is_kept = |(_, date): &&(Link, Span)| overlap(*date, missing) == 0;
    let mut kept: Vec<(f32, Span)> =
        dated.iter().filter(is_kept).map(|(link, date)| (link.similarity(), *date)).collect();
    kept.sort_by(|a, b| b.0.total_cmp(&a.0));
    let level = |ranks: std::ops::Range<usize>| {
        ln(ranks.clone().map(|rank| kept.get(rank).map_or(least, |it| it.0)).sum::<f32>() / ranks.len() as f32 + 0.01)
    };
    let mut inputs = Inputs::new(1);
    let usual = ln(least + 0.01);
    inputs.add_context("usual", usual + 3.0);
    for (name, ranks) in [("first", 0..1), ("second", 1..2), ("next", 2..5), ("rest", 5..12)] {
        inputs.add_context(name, 2.0 * (level(ranks) - usual) - 1.0);
    }
    let around_first = kept.first().map_or((0, 0), |(_, date)| (date.0 - reach_days, date.1 + reach_days));
    let agreeing = kept.iter().take(6).skip(1).filter(|(_, date)| overlap(*date, around_first) > 0).count();
    inputs.add_context("agreeing", 0.5 * agreeing as f32 - 0.5);
    inputs.add_context("length", ln(text.term_count + 5.0) - 5.0);
    let nearness: f32 = dated.iter().filter(is_kept).map(|(link, _)| link.roughly_near().powi(2)).sum();
    inputs.add_context("names_a_day", f32::from(text.names_a_day));
    if !text.names_a_day {
        inputs.add_context("nearness", 0.5 * ln(nearness + 0.005) + 1.0);
    }
    if let [first, next @ ..] = &company.similarities[..]
        && !text.names_a_day
    {
        let through: f32 = company.dated.iter().filter(|(_, date)| overlap(*date, missing) == 0).map(|it| it.0).sum();
        inputs.add_context("undated", 1.0);
        inputs.add_context("undated.first", 2.0 * (ln(first + 0.01) - level(0..1)));
        inputs.add_context(
            "undated.next",
            2.0 * (ln(next.iter().take(5).sum::<f32>() / 5.0 + 0.01) - level(0..1)).max(-1.0),
        );
        inputs.add_context("dated_share", 0.5 * ln((nearness + 0.005) / (company.nearness + 0.005)));
        inputs.add_context("company.dated_share", 0.5 * ln((through + 1e-4) / (company.undated + 1e-4)));
        inputs.add_context("company.size", 0.3 * ln(company.undated + 1e-4) + 1.0);
    }
    inputs
}

fn reach_days(cell_days: f32) -> i32 {
    (3.0 * cell_days) as i32
}

pub fn ratio(weigher: &Weigher, subject: &Subject, company: &Company) -> f32 {
    if !weigher.heeds(EvidenceKind::Similar) || weigher.density.article_count == 0 {
        return 1.0;
    }
    let reach = reach_days(weigher.period.cell_days);
    // The network has only seen collections that lack one time, so it is shown this one without each of several in turn.
    let without = |middle: f32| {
        let missing = (weigher.density.quantile(middle - OWN_SHARE), weigher.density.quantile(middle + OWN_SHARE));
        let inputs =
            inputs(&subject.dated_links, missing, company, Text::new(subject.term_count(), &subject.clues), reach);
        exp(weigher.networks.familiarity.scores(&inputs, 1)[0].clamp(-MOST_LOG_RATIO, MOST_LOG_RATIO))
    };
    let ratio = [0.125, 0.375, 0.625, 0.875].map(without).iter().sum::<f32>() / 4.0;
    let dated = weigher.density.article_count as f32;
    // Within a week or two the part of an outsider cannot be played, since any other week has the same weekdays.
    let credit = (weigher.density.dated_days as f32 / FULL_CREDIT_DAYS).min(1.0).powi(2);
    if ratio < 1.0 { 1.0 - (1.0 - ratio) * dated / (dated + FEW_DATED) } else { ratio.powf(credit) }
}

pub fn trained(start: &Network, graph: &Graph, seed: u64, progress: &Progress) -> Result<Network> {
    let mut dated: Vec<(Span, usize)> =
        graph.dates.iter().zip(0..).filter_map(|(date, it)| Some(((*date)?, it))).collect();
    dated.sort_unstable();
    let side = (OWN_SHARE * dated.len() as f32) as usize;
    let time_of = |rank: usize| (dated[rank.saturating_sub(side)].0.0, dated[(rank + side).min(dated.len() - 1)].0.1);
    let mut ranks: Vec<usize> = (0..dated.len()).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut ranks);
    ranks.truncate(MOST_EXAMPLES);
    let both_parts = |(number, &rank): (usize, &usize)| {
        // The insider lacks the articles of some other time, so that lacking some is no sign.
        let (passage, own) = (dated[rank].1, time_of(rank));
        let decoy = time_of((rank + dated.len() / 2) % dated.len());
        let links = &graph.links[passage];
        let with_dates: Vec<_> = links.iter().filter_map(|link| Some((*link, graph.dates[link.other()]?))).collect();
        // One in five has no undated articles beside it, as a pasted text has none.
        let company = if number % 5 > 0 { Company::of(graph, passage) } else { Company::default() };
        let text = Text::new(graph.profiles[passage].term_count as f32, &graph.clues(passage));
        let reach = reach_days(graph.period.cell_days);
        let part = |missing, is_inside: f32| (inputs(&with_dates, missing, &company, text, reach), is_inside);
        (overlap(own, decoy) == 0).then(|| [part(decoy, 1.0), part(own, 0.0)])
    };
    let examples: Vec<(Inputs, f32)> = ranks.par_iter().enumerate().filter_map(both_parts).flatten_iter().collect();
    let schedule = Schedule { epochs: 5, rate: 0.01, anchoring: 10.0, seed };
    start.trained(&examples, 1, schedule, progress, |scores, is_inside| vec![1.0 / (1.0 + exp(-scores[0])) - is_inside])
}
