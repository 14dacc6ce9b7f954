//! The dated articles that are most like an article.

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::interface::{Answer, Evidence, Scale, Subject, Training, View};
use crate::dating::matching::{Link, RADII};
use crate::dating::math::{highest, ln, mapped, squash};
use crate::dating::network::Inputs;
use crate::dating::timeline::{Cells, Span, days};
use crate::domain::{EvidenceKind, Reason, Result};

/// Only the strongest links are given as reasons.
const CITED_LINKS: usize = 6;
/// A link speaks for a day that it makes this much likelier, as a log.
const SUPPORT: f32 = 0.7;
/// A link speaks against a day if it is this sure of another time.
const DISSENT: f32 = 0.3;

/// The links hold all that it knows: `matching` learns them once for all the folds, from pairs of articles.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Similar;

impl Evidence for Similar {
    fn kind(&self) -> EvidenceKind {
        EvidenceKind::Similar
    }

    fn fit(&self, training: &Training) -> Result<Vec<Self>> {
        Ok(vec![Self; training.folds.len()])
    }

    fn curves(&self, subject: &Subject, view: &View, inputs: &mut Inputs) -> Option<Vec<f32>> {
        if !matches!(view.scale, Scale::Period | Scale::Fine) {
            return None;
        }
        let links = &subject.dated_links;
        let [pull, product, strongest, first] = link_curves(links, view.cells);
        let (top, own) = (highest(&product), mapped(&pull, |pull| ln(1.0 + pull)));
        inputs.add_context("similar.peak", 0.5 * highest(&own) - 1.0);
        inputs.add_context("similar.nearest", 3.0 * links.first().map_or(0.0, |(link, _)| link.near()));
        inputs.add_context("similar.count", ln(1.0 + links.iter().map(|(link, _)| link.roughly_near()).sum::<f32>()));
        inputs.add_curve("similar.sum", own.iter().map(|pull| 0.7 * pull - 1.0));
        inputs.add_curve("similar.product", product.iter().map(|product| squash(0.4 * product)));
        inputs.add_curve("similar.below_peak", product.iter().map(|product| 1.0 - ln(1.0 + top - product)));
        inputs.add_curve("similar.strongest", strongest.into_iter().map(|strongest| 0.8 * strongest - 0.5));
        inputs.add_curve("similar.first", first);
        Some(own)
    }

    fn reasons(&self, subject: &Subject, _: &View, answer: Answer) -> Vec<(Reason, f32)> {
        let distance = |date: Span| (date.0 - answer.day.0).max(answer.day.0 - date.1).max(0);
        let reach = (2 * answer.tolerance_days).max(7);
        let cited = || subject.dated_links.iter().take(CITED_LINKS);
        let lifts = cited().filter(|(_, date)| distance(*date) <= reach);
        let lifts = lifts.map(|(link, date)| (link, link.log_ratio_at(distance(*date))));
        let agreeing: Vec<(&Link, f32)> = lifts.filter(|(_, lift)| *lift >= SUPPORT).collect();
        let support = agreeing.first().map(|&(link, lift)| {
            let others = agreeing.len() - 1;
            (Reason::Similar { article: link.other(), others }, lift + 0.5 * ln(agreeing.len() as f32))
        });
        let dissent = cited().next().filter(|(link, date)| link.near() >= DISSENT && distance(*date) > reach);
        let dissent = dissent.map(|(link, date)| {
            (Reason::SimilarElsewhere { article: link.other() }, link.log_ratio_at(distance(*date)))
        });
        support.into_iter().chain(dissent.filter(|(_, lift)| *lift < 0.0)).collect()
    }
}

/// What an article's dated links say of each cell: their summed pull, the log of their product,
/// the strongest at each cell, and the strongest link's own. `links` come strongest first.
#[multiversion(targets = "simd")]
fn link_curves(links: &[(Link, Span)], cells: &Cells) -> [Vec<f32>; 4] {
    let starts: Vec<f32> = cells.0.iter().map(|cell| cell.0 as f32).collect();
    let ends: Vec<f32> = cells.0.iter().map(|cell| (cell.1 + 1) as f32).collect();
    let per_day: Vec<f32> = cells.widths().into_iter().map(f32::recip).collect();
    let count = cells.len();
    let [mut pull, mut product, mut strongest, mut first] = std::array::from_fn(|_| vec![0.0_f32; count]);
    let mut ratios = vec![0.0_f32; count];
    for (index, (link, date)) in links.iter().enumerate() {
        let heights = link.ratios();
        ratios.fill(0.0);
        for (band, radius) in RADII.into_iter().enumerate() {
            // A vague date spreads the same weight over more days.
            let rise =
                (heights[band] - heights[band + 1]) * (2 * radius + 1) as f32 / (2 * radius + days(*date)) as f32;
            let (from, to) = ((date.0 - radius) as f32, (date.1 + radius + 1) as f32);
            for ((ratio, &start), &end) in ratios.iter_mut().zip(&starts).zip(&ends) {
                let shared = (if end < to { end } else { to }) - (if start > from { start } else { from });
                *ratio += rise * if shared > 0.0 { shared } else { 0.0 };
            }
        }
        let (ratios, per_day, pull, product, strongest) = (
            &mut ratios[..count],
            &per_day[..count],
            &mut pull[..count],
            &mut product[..count],
            &mut strongest[..count],
        );
        for cell in 0..count {
            let ratio = heights[RADII.len()] + ratios[cell] * per_day[cell];
            pull[cell] += if ratio > 1.0 { ratio - 1.0 } else { 0.0 };
            ratios[cell] = ln(if ratio > 0.01 { ratio } else { 0.01 });
            product[cell] += ratios[cell];
            strongest[cell] = if ratios[cell] > strongest[cell] { ratios[cell] } else { strongest[cell] };
        }
        if index == 0 {
            first.copy_from_slice(ratios);
        }
    }
    [pull, product, strongest, first]
}
