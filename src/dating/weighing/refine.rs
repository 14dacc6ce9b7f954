//! From coarse cells to days: the likeliest cells are cut up and scored again, until they are single days or none stands
//! out. So an article costs the same whether the period is a year or three centuries.

use super::weigher::{Curves, Weigher};
use crate::dating::evidence::{Scale, Subject};
use crate::dating::math::{add_scaled, highest, ln, normalise, softmax, zipped};
use crate::dating::timeline::{ALL_TIME, Cells, Posterior, Span, days, intersection, split};

/// How many parts each level scores, and into how many it cuts one cell.
const CELLS: i32 = 80;
const MOST_PARTS: i32 = 10;
const MOST_LEVELS: usize = 5;
/// Below the first level, a cell with less of the probability than this is left whole.
const WORTH_CUTTING: f32 = 0.04;
/// Outside the period, so many of the likeliest years are cut into days, if they are not far less likely than the best.
const MOST_YEARS: usize = 8;
const WORTH_DAYS: f32 = 0.03;

/// Cuts up the likeliest cells, level by level. `rescore` shares their probability out among
/// the parts, given the parts' own shares so far.
fn refine(mut cells: Vec<(Span, f32)>, mut rescore: impl FnMut(&Cells, &[f32]) -> Vec<f32>) -> Posterior {
    for level in 0..MOST_LEVELS {
        let least = if level == 0 { 1e-4 } else { WORTH_CUTTING };
        let mut ranked: Vec<usize> =
            (0..cells.len()).filter(|&index| cells[index].1 > least && days(cells[index].0) > 1).collect();
        ranked.sort_unstable_by(|&a, &b| cells[b].1.total_cmp(&cells[a].1).then(a.cmp(&b)));
        let mut room = CELLS;
        let mut chosen: Vec<usize> = ranked
            .into_iter()
            .take_while(|&index| {
                room -= days(cells[index].0).min(MOST_PARTS);
                room >= 0
            })
            .collect();
        if chosen.is_empty() {
            break;
        }
        chosen.sort_unstable();
        let parts = |&index: &usize| {
            let (cell, mass) = cells[index];
            split(cell, MOST_PARTS).map(move |part| (part, mass * days(part) as f32 / days(cell) as f32))
        };
        let (fine, mut masses): (Vec<Span>, Vec<f32>) = chosen.iter().flat_map(parts).unzip();
        let (fine, total) = (Cells(fine), normalise(&mut masses));
        let shares = rescore(&fine, &masses);
        let mut parts = fine.0.into_iter().zip(shares).map(|(part, share)| (part, share * total)).peekable();
        let mut merged = Vec::with_capacity(cells.len() + CELLS as usize);
        for (cell, mass) in cells {
            let before = merged.len();
            merged.extend(std::iter::from_fn(|| parts.next_if(|(part, _)| part.1 <= cell.1)));
            merged.extend((merged.len() == before).then_some((cell, mass)));
        }
        cells = merged;
    }
    Posterior::new(cells)
}

/// Within the likeliest cells of the period: which of these parts.
fn fine_curves(weigher: Weigher, subject: &Subject, parts: &Cells, masses: &[f32], ratios: &[f32]) -> Curves {
    let (period, density, widths) = (weigher.period, weigher.density, parts.widths());
    let mut curves = weigher.ask(subject, &weigher.view(Scale::Fine, parts, masses));
    let per_day = zipped(masses, &widths, |mass, width| ln(mass / width + 1e-12));
    let (inputs, top) = (&mut curves.inputs, highest(&per_day));
    inputs.add_curve("belief", per_day.iter().map(|log| 0.5 * (log - top).max(-8.0) + 1.0));
    let (mut slopes, mut expected) = (Vec::new(), Vec::new());
    for &part in &parts.0 {
        let cell = period.cells.0.partition_point(|cell| cell.1 < part.0);
        let span = period.cells.0[cell];
        // Towards its edge a cell takes after its neighbour.
        let lean = (part.0 + part.1 - span.0 - span.1) as f32 / days(span) as f32;
        let beside = if lean < 0.0 { cell.saturating_sub(1) } else { (cell + 1).min(period.cells.len() - 1) };
        slopes.push(lean.abs() * ln((ratios[beside] + 0.05) / (ratios[cell] + 0.05)));
        expected.push(density.counts[cell] * days(part) as f32 / days(span) as f32);
    }
    inputs.add_curve("belief.slope", slopes);
    inputs.add_curve(
        "dated_count",
        zipped(&density.counts_within(parts), &expected, |it, expected| ln((it + 0.5) / (expected + 0.5))),
    );
    inputs.add_context("part_days", 0.5 * ln(widths[0]) - 0.5);
    inputs.add_context("cell_days", 0.4 * ln(period.cell_days) - 1.0);
    curves
}

fn refine_period(
    weigher: Weigher,
    subject: &Subject,
    ratios: &[f32],
    limits: Span,
    mut watch: impl FnMut(Curves, &Cells),
) -> Posterior {
    let cells = &weigher.period.cells;
    // A cell that the limits clip keeps only the part of its probability that lies within them.
    let mut masses = cells.confine(&zipped(ratios, &weigher.density.prior, |ratio, prior| ratio * prior), limits);
    normalise(&mut masses);
    let clipped = cells.0.iter().zip(masses).map(|(&cell, mass)| (intersection(cell, limits), mass));
    refine(clipped.filter(|(_, mass)| *mass > 0.0).collect(), |parts, masses| {
        let curves = fine_curves(weigher, subject, parts, masses, ratios);
        let shares = curves.shares(&weigher.networks.fine);
        watch(curves, parts);
        shares
    })
}

/// An article's probabilities within the dated period and its limits, from how much likelier than the prior each cell is.
pub fn inside(weigher: Weigher, subject: &Subject, ratios: &[f32], limits: Span) -> Posterior {
    refine_period(weigher, subject, ratios, limits, |_, _| ())
}

/// Each level of an article's refinement that has its true date in view.
pub fn fine_examples(weigher: Weigher, subject: &Subject, ratios: &[f32], date: Span) -> Vec<(Curves, Cells)> {
    let mut levels = Vec::new();
    refine_period(weigher, subject, ratios, ALL_TIME, |curves, parts| {
        if 2 * parts.touching(date).map(|(_, shared)| shared).sum::<i32>() > days(date) {
            levels.push((curves, parts.clone()));
        }
    });
    levels
}

/// The same outside the period, from the probabilities of its years. Each year keeps its own, and the evidence that
/// holds at any time shares that among its days.
pub fn outside(weigher: Weigher, subject: &Subject, years: Vec<(Span, f32)>, limits: Span) -> Posterior {
    let mut shares: Vec<f32> = years.iter().map(|(_, share)| *share).collect();
    shares.sort_by(|a, b| b.total_cmp(a));
    let least = shares.first().map_or(0.0, |top| shares[shares.len().min(MOST_YEARS) - 1].max(WORTH_DAYS * top));
    let (mut cells, mut room) = (Vec::<(Span, f32)>::new(), 2 * MOST_YEARS);
    for (year, share) in
        years.into_iter().map(|(year, share)| (intersection(year, limits), share)).filter(|it| days(it.0) > 0)
    {
        if share < least || room == 0 || days(year) > 2 * 366 {
            cells.push((year, share));
            continue;
        }
        room -= 1;
        let each_day = Cells(split(year, days(year)).collect());
        let (even, mut scores) = (vec![1.0; each_day.len()], vec![0.0; each_day.len()]);
        let curves = weigher.ask(subject, &weigher.view(Scale::DaysOutside, &each_day, &even));
        curves.own.iter().for_each(|(_, curve)| add_scaled(&mut scores, curve, 1.0));
        let mut first = year.0;
        for run in softmax(&scores, &even).chunk_by(|a, b| a == b) {
            cells.push(((first, first + run.len() as i32 - 1), share * run.iter().sum::<f32>()));
            first += run.len() as i32;
        }
    }
    Posterior::new(cells)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dating::evidence::Words;
    use crate::dating::timeline::{Density, History, Period};
    use crate::dating::weighing::weights::Weights;

    #[test]
    fn a_cell_that_limits_clip_keeps_only_its_share() {
        let period = &Period::of(Cells(vec![(0, 99), (100, 199)]));
        let density = &Density::new(period, [(50, 50), (150, 150)].into_iter());
        let (history, Weights { evidence: panel, networks, .. }) =
            (&History::around(&period.cells), &Weights::default());
        let weigher = Weigher { history, period, density, panel, networks, ignored: &crate::domain::EvidenceKind::ALL };
        let (features, profile, dictionary) = Default::default();
        let subject = Subject::alone(&features, vec![&profile], Words::Collection(&dictionary));
        let posterior = inside(weigher, &subject, &[1.0, 1.0], (90, 189));
        assert!((posterior.within((90, 99)) - 0.1).abs() < 1e-3);
    }
}
