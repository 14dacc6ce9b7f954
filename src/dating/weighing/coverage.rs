//! Whether the dated period covers an article, judged from the article and from its box, and where it lies if not.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::belief::{Belief, from_bytes, to_bytes};
use super::cross_validation::LEAST_DATED;
use super::familiarity::{self, Company};
use super::pooling::{Observation, Pool, Premises, Prior};
use super::weigher::Weigher;
use super::years;
use crate::dating::evidence::Subject;
use crate::dating::matching::Graph;
use crate::dating::math::{add_scaled, dot, highest, mapped, normalise};
use crate::dating::timeline::{ALL_TIME, History, Period, Span, days, overlap};
use crate::domain::{EvidenceKind, Progress, Result};
use crate::text::{Clue, Cue};

/// So many clippings settle a box's shares to within a few points, and the rest only take their prior from them.
const MOST_OBSERVED: usize = 600;
/// Dated articles that span this many days are as likely as not to cover the box that they lie in. One dated week or
/// issue says little of the rest, and a dated year most.
const EVEN_ODDS_DAYS: f32 = 30.0;
/// The odds grow by this power of the span: 1 to 14 for a week, and 90 to 1 for a year.
const ODDS_GROWTH: f32 = 1.8;
/// A reference corpus is this much less likely to cover a box than the box's own dated articles are.
const FOUND_ELSEWHERE: f32 = 0.6;
/// A dated article that makes another year likelier than this has a misread date, which is no habit.
const MISREAD_RATIO: f32 = 8.0;
/// A box points to a year that it gives at least this probability.
const LEAST_POINTED: f32 = 0.05;
/// A smaller probability of lying outside is dropped, which spares most articles the work.
const LEAST_OUTSIDE: f32 = 0.005;

/// An article of a box.
pub struct Member<'a> {
    pub subject: Subject<'a>,
    /// Where it lies among the undated articles, unless it is dated by itself.
    pub place: Option<(&'a Graph<'a>, usize)>,
    pub limits: Span,
}

impl Member<'_> {
    fn observe(&self, weigher: &Weigher, false_alarms: &FalseAlarms) -> Observation {
        let mut likelihoods = years::likelihoods(weigher, &self.subject, self.limits);
        false_alarms.correct(&mut likelihoods);
        Observation {
            likelihoods,
            familiarity: familiarity::ratio(
                weigher,
                &self.subject,
                &self.place.map(|(graph, it)| Company::of(graph, it)).unwrap_or_default(),
            ),
        }
    }
}

/// Where an article lies if it is outside the dated period.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// The probability that it is.
    pub outside: f32,
    /// The log of how much likelier the rest of its box made its likeliest year.
    pub lift_by_box: f32,
    first_cell: usize,
    /// Of the cells of history from that one on, relative to the likeliest.
    shares: Vec<u8>,
}

impl Placement {
    /// The cells of history, each with its share.
    pub fn cells(&self, history: &History) -> Vec<(Span, f32)> {
        let shares = (self.first_cell..).zip(from_bytes(&self.shares)).zip(&self.shares).filter(|(_, byte)| **byte > 0);
        shares.map(|((cell, share), _)| (history.cells.0[cell], share)).collect()
    }
}

/// How often a printed date outside the period is the article's own, and no misreading or quotation.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct PrintTrust(f32);

impl PrintTrust {
    /// A misread date seldom fits its weekday, so one that does keeps this much however often others are misread.
    const CONFIRMED: f32 = 0.7;
    const UNCONFIRMED: f32 = 0.15;

    /// The dated articles show how many false alarms to expect. One standard error is added to their count.
    pub fn of(graph: &Graph) -> Self {
        let tally = |members: Vec<usize>| {
            let printing =
                members.iter().filter(|&&it| prints_outside(&graph.documents[it].features.clues, &graph.period));
            (printing.count() as f32, members.len() as f32 + 1.0)
        };
        let (false_alarms, dated) = tally(graph.dated_documents());
        let (alarms, undated) =
            tally((0..graph.documents.len()).filter(|&it| graph.documents[it].needs_estimate()).collect());
        let expected = (false_alarms + false_alarms.sqrt() + 0.02) * (undated / dated).max(1.0);
        Self((1.0 - expected / (alarms + 1.0)).clamp(0.0, 0.98))
    }

    /// Limits that exclude the printed date overrule it.
    fn in_article(self, weigher: &Weigher, Member { subject, limits, .. }: &Member) -> f32 {
        let is_allowed = printed_days(&subject.clues).any(|day| overlap((day, day), *limits) > 0);
        if !is_allowed || !weigher.heeds(EvidenceKind::Calendar) || !prints_outside(&subject.clues, weigher.period) {
            return 0.0;
        }
        self.0.max(if subject.clues.iter().any(Clue::is_confirmed) { Self::CONFIRMED } else { Self::UNCONFIRMED })
    }
}

fn printed_days(clues: &[Clue]) -> impl Iterator<Item = i32> {
    let is_own = |clue: &&Clue| (clue.is_printed() || clue.has(Cue::Anniversary)) && !clue.has(Cue::WrongWeekday);
    clues.iter().filter(is_own).filter_map(Clue::first_day).map(|day| day.0)
}

/// Whether an article prints a full date outside the period, and none inside.
fn prints_outside(clues: &[Clue], period: &Period) -> bool {
    printed_days(clues).next().is_some() && printed_days(clues).all(|day| !period.holds((day - 7, day + 7)))
}

fn premises(weigher: &Weigher, limits: Span, owns_dated_articles: bool) -> Premises {
    let Weigher { history, period, density, .. } = weigher;
    let dated = history.cells.0.iter().zip(&history.is_covered);
    let dated =
        dated.map(|(&cell, &is_covered)| if is_covered { density.mass(&period.cells, cell) } else { 0.0 }).collect();
    let odds = (density.dated_days as f32 / EVEN_ODDS_DAYS).powf(ODDS_GROWTH);
    let length = odds / (1.0 + odds);
    let coverage = length * if owns_dated_articles { 1.0 } else { FOUND_ELSEWHERE };
    // Of n dates drawn alike, the next lies beyond them with a chance of 2 / (n + 1). The period's margins take in some.
    let reach = 1.0 / (1.0 + (density.date_count as f32 + 0.5).powf(-1.4));
    let is_checked = owns_dated_articles && density.article_count >= LEAST_DATED;
    Premises { limits, coverage, length, reach, owns_dated_articles, is_checked, dated }
}

fn outside_share(history: &History, shares: &[f32]) -> f32 {
    shares.iter().zip(&history.is_covered).filter(|(_, is_covered)| !**is_covered).map(|(share, _)| share).sum()
}

/// What the dated articles show of how far the evidence for lying outside their period can be believed.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct FalseAlarms {
    /// By cell of history, how many times likelier than their own period the dated articles make it on the whole, if that
    /// is more than once. It would be once at most if their clues meant just what they do in the built-in corpora.
    bias: Vec<f32>,
    /// The share of them that seem to lie outside all the same, by misread years and the like.
    share: f32,
    count: usize,
}

impl FalseAlarms {
    /// `dated` come in a random order.
    pub fn of<'a>(
        weigher: Weigher,
        dated: &[usize],
        member: impl Fn(usize) -> Member<'a> + Sync,
        progress: &Progress,
    ) -> Result<Self> {
        let (premises, history) = (Premises { coverage: 0.99, ..premises(&weigher, ALL_TIME, true) }, weigher.history);
        let sample = &dated[..dated.len().min(MOST_OBSERVED)];
        let mut observations: Vec<_> =
            sample.par_iter().map(|&it| member(it).observe(&weigher, &Self::default())).collect();
        let mut bias = vec![0.0; history.prior.len()];
        for Observation { likelihoods, .. } in &observations {
            let inside = dot(likelihoods, &premises.dated).max(1e-30);
            add_scaled(
                &mut bias,
                &mapped(likelihoods, |it| (it / inside).min(MISREAD_RATIO)),
                1.0 / sample.len() as f32,
            );
        }
        bias.iter_mut()
            .zip(&history.is_covered)
            .for_each(|(bias, &is_covered)| *bias = if is_covered { 1.0 } else { bias.max(1.0) });
        let own = Self { bias, share: 0.0, count: sample.len() };
        observations.iter_mut().for_each(|observation| own.correct(&mut observation.likelihoods));
        Ok(Self { share: BoxModel::pooled(weigher, &premises, sample, &observations, false, progress)?.outside, ..own })
    }

    fn correct(&self, likelihoods: &mut [f32]) {
        likelihoods.iter_mut().zip(&self.bias).for_each(|(likelihood, bias)| *likelihood /= bias);
    }

    /// The part of a box's share outside that is more than false alarms explain, by a standard error.
    fn trust(&self, outside: f32, count: usize) -> f32 {
        let error = (self.share * (1.0 / self.count.max(1) as f32 + 1.0 / count.max(MOST_OBSERVED / 2) as f32)).sqrt();
        (1.0 - (self.share + error) * (1.0 - outside) / outside.max(1e-6)).max(0.0)
    }
}

/// What a box has been found to hold.
pub struct BoxModel<'a> {
    weigher: Weigher<'a>,
    premises: Premises,
    /// In a box that was read whole, each member's number and prior, in order.
    own_priors: Vec<(usize, Prior)>,
    common_prior: Prior,
    /// Before any member was read.
    first_prior: Prior,
    /// The share of it that lies outside the period.
    pub outside: f32,
    /// How that share is spread over the cells of history.
    pub outside_cells: Vec<f32>,
    /// The part of each member's probability of lying outside that is no false alarm.
    trust: f32,
    false_alarms: FalseAlarms,
}

impl<'a> BoxModel<'a> {
    /// `members` come in a random order.
    pub fn new<'b>(
        weigher: Weigher<'a>,
        (members, limits, owns_dated_articles): (&[usize], Span, bool),
        member: impl Fn(usize) -> Member<'b> + Sync,
        false_alarms: &FalseAlarms,
        progress: &Progress,
    ) -> Result<Self> {
        let (premises, sample) =
            (premises(&weigher, limits, owns_dated_articles), &members[..members.len().min(MOST_OBSERVED)]);
        let observations: Vec<_> = sample.par_iter().map(|&it| member(it).observe(&weigher, false_alarms)).collect();
        let model = Self::pooled(weigher, &premises, sample, &observations, sample.len() == members.len(), progress)?;
        let trust = false_alarms.trust(model.outside, sample.len());
        Ok(Self { trust, outside: model.outside * trust, false_alarms: false_alarms.clone(), ..model })
    }

    /// One whose members lie in the period, unless they print another date.
    pub fn covered(weigher: Weigher<'a>) -> Self {
        let premises = premises(&weigher, ALL_TIME, true);
        let pool = Pool::new(weigher.history, &premises, 0);
        let (common_prior, first_prior, outside_cells) = (pool.prior(None), pool.prior(None), Vec::new());
        Self {
            weigher,
            premises,
            own_priors: Vec::new(),
            common_prior,
            first_prior,
            outside: 0.0,
            outside_cells,
            trust: 0.0,
            false_alarms: FalseAlarms::default(),
        }
    }

    /// `is_whole` if the sample is all of the box.
    fn pooled(
        weigher: Weigher<'a>,
        premises: &Premises,
        sample: &[usize],
        observations: &[Observation],
        is_whole: bool,
        progress: &Progress,
    ) -> Result<Self> {
        let history = weigher.history;
        let mut pool = Pool::new(history, premises, sample.len());
        let (first_prior, pools) = (pool.prior(None), weigher.heeds(EvidenceKind::Box) && sample.len() > 1);
        for observation in observations.iter().filter(|_| pools) {
            progress.check()?;
            pool.observe(observation);
        }
        let common_prior = pool.prior(None);
        let left_out = sample.par_iter().zip(observations).filter(|_| is_whole && pools);
        let mut own_priors: Vec<_> = left_out.map(|(&member, own)| (member, pool.prior(Some(own)))).collect();
        let mut mean = vec![0.0; history.prior.len()];
        for (index, observation) in observations.iter().enumerate() {
            let shares = own_priors.get(index).map_or(&common_prior, |it| &it.1).posterior(history, observation);
            add_scaled(&mut mean, &shares, 1.0 / observations.len() as f32);
        }
        own_priors.sort_unstable_by_key(|(member, _)| *member);
        let (outside, outside_cells) = (outside_share(history, &mean), uncovered(history, &mean));
        Ok(Self {
            weigher,
            premises: premises.clone(),
            own_priors,
            common_prior,
            first_prior,
            outside,
            outside_cells,
            trust: 1.0,
            false_alarms: FalseAlarms::default(),
        })
    }

    fn prior(&self, number: usize) -> &Prior {
        self.own_priors.binary_search_by_key(&number, |it| it.0).map_or(&self.common_prior, |at| &self.own_priors[at].1)
    }

    pub fn place(&self, number: usize, member: &Member, print_trust: PrintTrust) -> Placement {
        let (Weigher { history, period, .. }, prior) = (self.weigher, self.prior(number));
        let least = if period.holds(member.limits) { print_trust.in_article(&self.weigher, member) } else { 1.0 };
        if self.outside < LEAST_OUTSIDE && least == 0.0 {
            return Placement::default();
        }
        let shares = prior.posterior(history, &member.observe(&self.weigher, &self.false_alarms));
        let (outside, shares) =
            ((self.trust * outside_share(history, &shares)).max(least), uncovered(history, &shares));
        let top = highest(&shares);
        if outside < LEAST_OUTSIDE || top <= 0.0 {
            return Placement::default();
        }
        let (bytes, likeliest) =
            (to_bytes(&mapped(&shares, |share| share / top)), shares.iter().position(|it| *it == top));
        let first_cell = bytes.iter().position(|&byte| byte > 0).unwrap_or(0);
        let end = bytes.iter().rposition(|&byte| byte > 0).map_or(0, |last| last + 1);
        let lift_by_box = likeliest
            .filter(|&cell| prior.at(cell) >= LEAST_POINTED)
            .map_or(0.0, |cell| (prior.at(cell) / self.first_prior.at(cell).max(1e-20)).max(1e-9).ln());
        Placement { outside: outside.min(1.0), lift_by_box, first_cell, shares: bytes[first_cell..end].into() }
    }

    /// A box may fill only some years of a reference corpus. Its own dated articles already say which.
    pub fn narrow(&self, number: usize, belief: Belief) -> Belief {
        let (Weigher { history, period, .. }, dated) = (self.weigher, &self.premises.dated);
        if self.premises.owns_dated_articles {
            return belief;
        }
        let (prior, factor) = (self.prior(number), |prior: &Prior, cell: usize| prior.at(cell) / dated[cell].max(1e-9));
        let year = |cell: &Span| history.cells.holding(cell.0 + days(*cell) / 2).unwrap_or(0);
        let factors: Vec<f32> = period.cells.0.iter().map(|cell| factor(prior, year(cell))).collect();
        let top = highest(&factors).max(1e-30);
        belief.times(factors.into_iter().map(|factor| factor / top))
    }
}

/// The shares of the cells outside the period, as a whole of their own.
fn uncovered(history: &History, shares: &[f32]) -> Vec<f32> {
    let mut outside: Vec<f32> =
        shares.iter().zip(&history.is_covered).map(|(&it, &is)| if is { 0.0 } else { it }).collect();
    normalise(&mut outside);
    outside
}
