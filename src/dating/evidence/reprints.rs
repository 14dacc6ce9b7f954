//! A dated text that holds the article's own: the issue that a clipping was cut from.
//!
//! Cross-validation cannot weigh this, since a hidden issue is in no other. So a match is weighed by how much oftener
//! the undated articles have one than the dated ones do, whose matches are advertisements and wire stories.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::calendar::is_near;
use super::interface::{Answer, Evidence, Subject, Training, View};
use crate::dating::matching::Link;
use crate::dating::math::{ln, normalise};
use crate::dating::network::Inputs;
use crate::dating::timeline::{Span, overlap};
use crate::domain::{Day, EvidenceKind, Reason, Result};
use crate::text::Cue;

/// Two scans of one column share more of their word pairs than this, and two reports of one event share fewer.
const LEAST_CONTAINMENT: f32 = 0.45;
/// A shorter text may be a set phrase.
const LEAST_PAIRS: f32 = 12.0;
/// The share of a newspaper's clippings that stand in its other issues too, as advertisements do. In a weekly of 1917
/// it is about this.
const STANDING_MATTER: f32 = 0.1;
/// A text that one page or issue holds, and no other, is taken to be cut from it at least this often.
const CUT_FROM_A_PAGE: f32 = 0.3;
/// How sharply the most complete match is preferred: one that lacks a hundredth more of the pairs is half as likely.
const PREFERENCE: f32 = 70.0;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Reprints {
    /// The share of the undated articles whose own issue seems to be among the dated ones.
    cut_share: f32,
    /// The best containment of each dated passage that has a match, in order.
    dated_matches: Vec<f32>,
    dated_count: usize,
}

impl Reprints {
    /// Each with its probability.
    fn matches(&self, subject: &Subject) -> Vec<(Link, Span, f32)> {
        let mut matches: Vec<_> =
            subject.dated_links.iter().filter(|it| it.0.containment() >= LEAST_CONTAINMENT).collect();
        matches.retain(|_| subject.passages[0].pair_count >= LEAST_PAIRS);
        matches.sort_by(|a, b| a.1.cmp(&b.1).then(b.0.containment().total_cmp(&a.0.containment())));
        matches.dedup_by_key(|(_, date)| *date);
        // A masthead of its own makes it another printing.
        let masthead = subject.clues.iter().find(|clue| clue.is_confirmed() && clue.has(Cue::Opening));
        let printed = masthead.and_then(|clue| clue.first_day());
        matches.retain(|(_, date)| printed.is_none_or(|day| overlap(*date, (day.0 - 1, day.0 + 1)) > 0));
        // So does any date at its head, unless the other text is a whole page, which may quote it.
        let heading = subject.clues.iter().find(|clue| clue.is_printed() && clue.has(Cue::Opening));
        matches.retain(|(link, date)| link.is_to_part || heading.is_none_or(|clue| is_near(clue, Day(date.1), 0)));
        let Some((best, _)) = matches.iter().max_by(|a, b| a.0.containment().total_cmp(&b.0.containment())) else {
            return Vec::new();
        };
        let (level, is_unique) = (best.containment(), matches.len() == 1);
        let cut = self.cut_share.max(if is_unique && best.is_to_part { CUT_FROM_A_PAGE } else { 0.0 });
        let as_close = self.dated_matches.len() - self.dated_matches.partition_point(|other| *other < level);
        let printed_again = (as_close as f32 / self.dated_count.max(1) as f32).max(STANDING_MATTER * (1.02 - level));
        let trust = cut / (cut + printed_again * (matches.len() as f32).sqrt());
        let mut shares: Vec<f32> = matches.iter().map(|it| (PREFERENCE * (it.0.containment() - level)).exp()).collect();
        normalise(&mut shares);
        let weighed = matches.into_iter().zip(shares).map(|(&(link, date), share)| (link, date, trust * share));
        weighed.filter(|(.., probability)| *probability > 0.001).collect()
    }
}

impl Evidence for Reprints {
    fn kind(&self) -> EvidenceKind {
        EvidenceKind::Reprints
    }

    fn fit(&self, Training { graph, folds, .. }: &Training) -> Result<Vec<Self>> {
        let best_match = |passage: usize| {
            let dated = graph.links[passage].iter().filter(|link| graph.dates[link.other()].is_some());
            dated
                .max_by(|a, b| a.containment().total_cmp(&b.containment()))
                .filter(|best| best.containment() >= LEAST_CONTAINMENT)
        };
        let dated = graph.dated_passages();
        let mut dated_matches: Vec<f32> =
            dated.iter().filter_map(|&passage| best_match(passage)).map(Link::containment).collect();
        dated_matches.sort_unstable_by(f32::total_cmp);
        let undated: Vec<usize> =
            (0..graph.documents.len()).filter(|&it| graph.documents[it].needs_estimate()).collect();
        // A page gives many clippings, but a short text that many repeat is an advertisement, and counts once.
        let mut repeated = FxHashSet::default();
        let matches = undated.iter().filter_map(|&document| best_match(document));
        let matched = matches.filter(|link| link.is_to_part || repeated.insert(link.other())).count();
        let excess =
            matched as f32 / (undated.len() + 1) as f32 - dated_matches.len() as f32 / dated.len().max(1) as f32;
        let cut_share = (excess - STANDING_MATTER).max(0.0);
        Ok(vec![Self { cut_share, dated_matches, dated_count: dated.len() }; folds.len()])
    }

    fn curves(&self, _: &Subject, _: &View, _: &mut Inputs) -> Option<Vec<f32>> {
        None
    }

    fn named_dates(&self, subject: &Subject) -> Vec<(Span, f32)> {
        self.matches(subject).into_iter().map(|(_, date, probability)| (date, probability)).collect()
    }

    fn reasons(&self, subject: &Subject, view: &View, answer: Answer) -> Vec<(Reason, f32)> {
        let reason = |(link, date, probability): (Link, Span, f32)| {
            let lift = probability / view.density.mass(&view.period.cells, date).max(1e-6);
            (overlap(date, (answer.day.0, answer.day.0)) > 0 && probability > 0.1)
                .then(|| (Reason::Reprint { article: link.other() }, ln(1.0 + lift) + 10.0 * probability))
        };
        self.matches(subject).into_iter().find_map(reason).into_iter().collect()
    }
}
