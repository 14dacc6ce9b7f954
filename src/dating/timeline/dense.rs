//! The parts of a long period that have enough dated articles for a model of their own.

use super::cells::{Span, days};
use super::density::Density;
use super::period::Period;

/// With fewer dated articles, a model of their own does no better than the period's.
const LEAST_ARTICLES: f32 = 300.0;
/// A cell is dense if it has this many times the mean count and this many times the median. A run goes on through cells
/// that have half of that.
const OVER_MEAN: f32 = 1.5;
const OVER_MEDIAN: f32 = 5.0;
/// A model of its own has to make the cells this many times narrower.
const LEAST_NARROWING: usize = 8;
/// Articles so far apart have few stories in common, and are better modelled apart however wide their cells.
const UNRELATED_DAYS: i32 = 2 * 365;

/// In order of time, and each made of whole cells. None for a period that is about evenly dated.
pub fn dense_spans(period: &Period, density: &Density) -> Vec<Span> {
    let (cells, counts) = (&period.cells.0, &density.counts);
    let mut sorted = counts.clone();
    sorted.sort_by(f32::total_cmp);
    let (mean, median) =
        (density.article_count as f32 / cells.len().max(1) as f32, sorted.get(cells.len() / 2).map_or(0.0, |it| *it));
    let edge = (OVER_MEAN * mean).max(OVER_MEDIAN * median);
    let numbers: Vec<usize> = (0..cells.len()).collect();
    let articles = |run: &[usize]| run.iter().map(|&cell| counts[cell]).sum::<f32>();
    let span = |run: &[usize]| (cells[run[0]].0, cells[run[run.len() - 1]].1);
    let eras: Vec<&[usize]> = numbers.chunk_by(|&a, &b| cells[b].0 - cells[a].1 < UNRELATED_DAYS).collect();
    // A run with nearly all the articles would only be fitted twice.
    let is_large_part = |run: &[usize]| (LEAST_ARTICLES..0.97 * density.article_count as f32).contains(&articles(run));
    let is_worth_it = |run: &&[usize]| {
        is_large_part(run)
            && run.iter().any(|&cell| counts[cell] >= edge)
            && LEAST_NARROWING * run.len() <= cells.len()
            && days(span(run)) as usize > 4 * run.len()
    };
    let within = |era: &[usize]| {
        let runs = era.chunk_by(|&a, &b| counts[a].min(counts[b]) >= edge / 2.0);
        let dense: Vec<Span> = runs.filter(is_worth_it).map(span).collect();
        let stands_alone = dense.is_empty() && eras.len() > 1 && is_large_part(era);
        if stands_alone { vec![span(era)] } else { dense }
    };
    eras.iter().flat_map(|era| within(era)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spans(days: impl Iterator<Item = i32> + Clone) -> Vec<Span> {
        let dates = days.map(|day| (day, day));
        let period = Period::covering(dates.clone());
        dense_spans(&period, &Density::new(&period, dates))
    }

    #[test]
    fn a_crowded_year_and_a_distant_one_get_their_own_models() {
        let (sparse, crowded) = ((0..1000).map(|it| 20 * it), (0..1000).map(|it| 9000 + it / 3));
        assert_eq!(spans(sparse.clone()), []);
        let [(first, last)] = spans(sparse.chain(crowded.clone()))[..] else { panic!("there is not one span") };
        assert!(first <= 9000 && last >= 9333 && last - first < 800, "{first} {last}");
        assert_eq!(spans(crowded.clone().chain(crowded.map(|day| day - 30_000))).len(), 2);
    }
}
