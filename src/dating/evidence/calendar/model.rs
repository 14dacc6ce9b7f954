//! How much likelier than chance each band of a clue is, learned as a sum over the clue's cues. So a masthead comes to
//! mean "this very day", and "since March 9" to mean "some weeks later".

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::bands::{BANDS, Bands, band_masses, visit_bands, widest_useful_cell};
use crate::dating::math::{add_scaled, dot, exp, ln, loss_gradient};
use crate::dating::timeline::{Cells, History, Span, days};
use crate::domain::Day;
use crate::text::{CUE_COUNT, Clue, ClueKind, Cue};

const KIND_COUNT: usize = ClueKind::Year as usize + 1;
const RATE: f32 = 0.2;

/// A kind of clue, a side of it, and the hash of the word there.
type Habit = [u8; 3];

/// A clue of a dated article.
pub struct Example {
    clue: Clue,
    prior: Bands,
    truth: Bands,
}

impl Example {
    /// `mass` gives the prior within a span of `extent`.
    pub fn new(clue: Clue, date: Span, extent: Span, mass: impl Fn(Span) -> f32) -> Option<Self> {
        band_masses(&clue, date, extent, mass).map(|(prior, truth)| Self { clue, prior, truth })
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ClueModel {
    /// A row that always counts and then one for each cue, each by kind and band. A new cue comes last, and starts at zero.
    weights: Vec<f32>,
    /// The rows for the neighbouring words, which only ever hold for one collection.
    habits: FxHashMap<Habit, Bands>,
}

impl ClueModel {
    fn row(cue: Option<usize>, kind: usize) -> usize {
        (cue.map_or(0, |cue| cue + 1) * KIND_COUNT + kind) * BANDS
    }

    fn shared_rows(clue: &Clue) -> impl Iterator<Item = usize> {
        [None].into_iter().chain(clue.cues().map(Some)).map(|cue| Self::row(cue, clue.kind() as usize))
    }

    fn habits(clue: &Clue) -> [Habit; 2] {
        [0, 1].map(|side| [clue.kind() as u8, side, clue.neighbours[usize::from(side)]])
    }

    /// The log of how much likelier each band is than chance, up to a constant.
    fn scores(&self, clue: &Clue) -> Bands {
        let mut scores = [0.0; BANDS];
        let shared = Self::shared_rows(clue).filter_map(|start| self.weights.get(start..start + BANDS));
        shared
            .chain(Self::habits(clue).iter().filter_map(|habit| Some(&self.habits.get(habit)?[..])))
            .for_each(|row| add_scaled(&mut scores, row, 1.0));
        scores
    }

    /// AdaGrad, starting from this model.
    pub fn trained(&self, mut examples: Vec<&Example>, learns_habits: bool, seed: u64) -> Self {
        let mut model = self.clone();
        model.weights.resize(Self::row(Some(CUE_COUNT), 0), 0.0);
        let (mut shared_squares, mut habit_squares) = (vec![1.0; model.weights.len()], FxHashMap::default());
        let mut random = fastrand::Rng::with_seed(seed);
        for epoch in 0..4 {
            random.shuffle(&mut examples);
            for Example { clue, prior, truth } in &examples {
                let slopes = loss_gradient(&model.scores(clue), prior, truth);
                let step = |weights: &mut [f32], squares: &mut [f32], start: usize| {
                    for ((weight, square), slope) in
                        weights[start..start + BANDS].iter_mut().zip(&mut squares[start..]).zip(&slopes)
                    {
                        *square += slope * slope;
                        *weight -= RATE / (1 + epoch) as f32 * slope / square.sqrt();
                    }
                };
                Self::shared_rows(clue).for_each(|start| step(&mut model.weights, &mut shared_squares, start));
                for habit in Self::habits(clue).into_iter().filter(|_| learns_habits) {
                    let squares: &mut Bands = habit_squares.entry(habit).or_insert([1.0; BANDS]);
                    step(model.habits.entry(habit).or_default(), squares, 0);
                }
            }
        }
        model
    }

    /// Learned from articles of all times and places, against the prior of all history.
    pub fn of_history(articles: &[(&[Clue], Span)], seed: u64) -> Self {
        let history = History::around(&Cells::default());
        let mass = |span: Span| {
            history
                .cells
                .touching(span)
                .map(|(cell, shared)| history.prior[cell] * shared as f32 / days(history.cells.0[cell]) as f32)
                .sum()
        };
        let clues = articles.iter().flat_map(|&(clues, date)| clues.iter().map(move |clue| (clue.impartial(), date)));
        let examples: Vec<_> =
            clues.filter_map(|(clue, date)| Example::new(clue, date, history.cells.extent(), mass)).collect();
        (0..3).fold(Self::default(), |model, round| model.trained(examples.iter().collect(), false, seed + round))
    }

    /// Moves this share of the way to a model that was trained from this one, but not towards its habits.
    pub fn approach(&mut self, trained: &Self, share: f32) {
        self.weights.iter_mut().zip(&trained.weights).for_each(|(own, other)| *own += share * (other - *own));
        self.weights.extend(&trained.weights[self.weights.len()..]);
        // Whether 9/6 is in June or September is a habit too.
        let month_first = Cue::MonthFirst as usize;
        self.weights[Self::row(Some(month_first), 0)..Self::row(Some(month_first + 1), 0)].fill(0.0);
    }

    /// The log of how much likelier the clue makes each cell than these cells on the whole.
    /// `None` if the cells are too long for it to tell them apart.
    pub fn curve(&self, clue: &Clue, cells: &Cells, prior: &[f32]) -> Option<Vec<f32>> {
        let mut curve = mean_ratios(clue, &self.scores(clue).map(exp), cells)?;
        let scale = prior.iter().sum::<f32>() / dot(&curve, prior).max(1e-30);
        curve.iter_mut().for_each(|ratio| *ratio = ln(*ratio * scale + 1e-9));
        Some(curve)
    }

    /// The same for one day.
    pub fn lift(&self, clue: &Clue, day: i32, cells: &Cells, prior: &[f32]) -> f32 {
        let ratios = self.scores(clue).map(exp);
        let mean_around = || mean_ratio(clue, &ratios, (day - 182, day + 182));
        let mean = mean_ratios(clue, &ratios, cells).map_or_else(mean_around, |means| dot(&means, prior));
        ln(mean_ratio(clue, &ratios, (day, day)) / mean.max(1e-30))
    }
}

fn mean_ratio(clue: &Clue, ratios: &Bands, cell: Span) -> f32 {
    let mut sum = 0.0;
    visit_bands(clue, cell, |span, band| sum += ratios[band] * days(span) as f32);
    sum / days(cell) as f32
}

fn mean_ratios(clue: &Clue, ratios: &Bands, cells: &Cells) -> Option<Vec<f32>> {
    let widest = widest_useful_cell(clue) as i32;
    if cells.0.iter().all(|&cell| days(cell) > widest) {
        return None;
    }
    // To a clue without a year, two years are alike that are as long and begin on the same weekday.
    let kind_of_year = |cell: Span| {
        let weekday = || clue.weekday.map_or(0, |_| usize::from(Day(cell.0).weekday()));
        (clue.year.is_none() && History::is_calendar_year(cell)).then(|| 2 * weekday() + usize::from(days(cell) == 366))
    };
    let is_in_run = |cell: Span| days(cell) <= widest && (days(cell) < 365 || kind_of_year(cell).is_none());
    let (mut means, mut by_kind_of_year) = (Vec::with_capacity(cells.len()), [None; 14]);
    for run in cells.0.chunk_by(|&a, &b| a.1 + 1 == b.0 && is_in_run(a) && is_in_run(b)) {
        if let [cell] = *run {
            // One round of a frequent clue stands for all of a long cell.
            let mean = || mean_ratio(clue, ratios, (cell.0, cell.1.min(cell.0.saturating_add(widest))));
            means.push(kind_of_year(cell).map_or_else(mean, |kind| *by_kind_of_year[kind].get_or_insert_with(mean)));
            continue;
        }
        let (done, mut cell) = (means.len(), 0);
        means.resize(done + run.len(), 0.0);
        let sums = &mut means[done..];
        visit_bands(clue, (run[0].0, run[run.len() - 1].1), |(mut first, last), band| {
            while first <= last {
                let end = last.min(run[cell].1);
                sums[cell] += ratios[band] * days((first, end)) as f32;
                cell += usize::from(end == run[cell].1);
                first = end + 1;
            }
        });
        sums.iter_mut().zip(run).for_each(|(sum, &cell)| *sum /= days(cell) as f32);
    }
    Some(means)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::analyse;

    fn assert_agrees_with_averaging_day_by_day(text: &str, cells: &Cells, slack: f32) {
        let mut random = fastrand::Rng::with_seed(1);
        let weights = (0..ClueModel::row(Some(CUE_COUNT), 0)).map(|_| random.f32()).collect();
        let model = ClueModel { weights, habits: FxHashMap::default() };
        for clue in analyse("", text).clues {
            let ratio = |day: i32| mean_ratio(&clue, &model.scores(&clue).map(f32::exp), (day, day));
            let means: Vec<f32> =
                cells.0.iter().map(|&cell| (cell.0..=cell.1).map(ratio).sum::<f32>() / days(cell) as f32).collect();
            let curve = model.curve(&clue, cells, &vec![1.0; cells.len()]).unwrap();
            let overall = means.iter().sum::<f32>() / cells.len() as f32;
            assert!(
                curve.iter().zip(means).all(|(found, mean)| (found - (mean / overall).ln()).abs() < slack),
                "{clue:?}"
            );
        }
    }

    #[test]
    fn a_curve_agrees_with_averaging_day_by_day() {
        let cells = Cells(vec![(-40, -36), (-35, -35), (-34, -27), (60, 66), (67, 70), (400, 408)]);
        let text = "on Tuesday, on 9 March 1970, on Dec. 5, in May 1971, the 12th inst., in June, in 1970, on 8/3/70";
        assert_agrees_with_averaging_day_by_day(text, &cells, 1e-3);
        let years = Cells(History::around(&Cells::default()).cells.0[310..340].to_vec());
        assert_agrees_with_averaging_day_by_day("on Friday, July 2, on Dec. 5, and in 1921", &years, 0.02);
    }
}
