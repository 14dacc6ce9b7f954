//! A network that scores each item of a set, and its training.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::inputs::Inputs;
use super::layers::{Bound, HIDDEN, backward, forward};
use crate::domain::{Progress, Result};

const BATCH: usize = 32;
/// A batch is always summed in this many parts, so the result is the same on any number of threads.
const BATCH_PARTS: usize = 2;
/// With this many examples training goes at half its rate, since it would otherwise learn them by heart.
const FEW_EXAMPLES: f32 = 200.0;

/// A feature that it has not met has weights of zero, so a new one moves no score until it is trained.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Network {
    /// Of the features, in the order of their rows.
    names: Vec<String>,
    /// Empty until it is first trained, when it scores everything 0.
    weights: Vec<f32>,
}

/// How far training may move a network from where it starts.
#[derive(Debug, Clone, Copy)]
pub struct Schedule {
    pub epochs: usize,
    pub rate: f32,
    /// The pull back towards the starting weights, in examples' worth.
    pub anchoring: f32,
    pub seed: u64,
}

impl Network {
    /// One output after another, each with a score for every item.
    pub fn scores(&self, inputs: &Inputs, output_count: usize) -> Vec<f32> {
        if self.weights.is_empty() || inputs.item_count() == 0 {
            return vec![0.0; inputs.item_count() * output_count];
        }
        forward(&self.weights, &self.bind(inputs, output_count)).1
    }

    fn bind<'a>(&self, inputs: &'a Inputs, output_count: usize) -> Bound<'a> {
        // Features mostly come in the order of their rows, so each search begins after the last.
        let mut next = 0;
        let mut row = |name: &str| {
            let found = (next..self.names.len()).chain(0..next).find(|&feature| self.names[feature] == name)?;
            next = found + 1;
            Some(output_count * HIDDEN + found * (HIDDEN + output_count))
        };
        let context = inputs.context().filter_map(|(name, value)| Some((row(name)?, value))).collect();
        let curves = inputs.curves().filter_map(|(name, curve)| Some((row(name)?, curve))).collect();
        Bound { item_count: inputs.item_count(), output_count, curves, context }
    }

    /// With a row for each feature of these inputs. An untrained network starts at random.
    fn widened<'a>(
        &self,
        all: impl Iterator<Item = &'a Inputs>,
        output_count: usize,
        random: &mut fastrand::Rng,
    ) -> Self {
        let mut wider = self.clone();
        for inputs in all {
            for name in inputs.context().map(|it| it.0).chain(inputs.curves().map(|it| it.0)) {
                if !wider.names.iter().any(|known| known == name) {
                    wider.names.push(name.into());
                }
            }
        }
        let (first_row, row_length) = (output_count * HIDDEN, HIDDEN + output_count);
        let spread = |index: usize| match index.checked_sub(first_row) {
            _ if !self.weights.is_empty() => 0.0,
            None => 0.1,
            Some(place) => 0.5 * f32::from(place % row_length < HIDDEN),
        };
        let added = self.weights.len()..first_row + wider.names.len() * row_length;
        wider.weights.extend(added.map(|index| (random.f32() - 0.5) * spread(index)));
        wider
    }

    /// Moves this share of the way to a network that was trained from this one.
    pub fn approach(&mut self, trained: &Self, share: f32) {
        self.weights.iter_mut().zip(&trained.weights).for_each(|(own, other)| *own += share * (other - *own));
        self.weights.extend(&trained.weights[self.weights.len()..]);
        self.names.clone_from(&trained.names);
    }

    /// Adam, at a rate that falls to nothing. `gradient` gives the loss's gradient by the scores.
    pub fn trained<Example: Sync>(
        &self,
        examples: &[(Inputs, Example)],
        output_count: usize,
        schedule: Schedule,
        progress: &Progress,
        gradient: impl Fn(&[f32], &Example) -> Vec<f32> + Sync,
    ) -> Result<Self> {
        if examples.is_empty() {
            return Ok(self.clone());
        }
        let mut random = fastrand::Rng::with_seed(schedule.seed);
        let network = self.widened(examples.iter().map(|(inputs, _)| inputs), output_count, &mut random);
        let (start, mut weights) = (&network.weights, network.weights.clone());
        let examples: Vec<_> = examples.iter().map(|(inputs, it)| (network.bind(inputs, output_count), it)).collect();
        let (mut momenta, mut squares) = (vec![0.0; weights.len()], vec![0.0; weights.len()]);
        let mut order: Vec<_> = examples.iter().collect();
        let (mut step, step_count) = (0, schedule.epochs * order.len().div_ceil(BATCH));
        let pull = schedule.anchoring / examples.len() as f32;
        let caution = examples.len() as f32 / (examples.len() as f32 + FEW_EXAMPLES);
        for _ in 0..schedule.epochs {
            random.shuffle(&mut order);
            for batch in order.chunks(BATCH) {
                progress.check()?;
                let part_gradient = |part: &[&(Bound, &Example)]| {
                    let mut sums = vec![0.0; weights.len()];
                    for (inputs, example) in part {
                        let (hidden, scores) = forward(&weights, inputs);
                        backward(&weights, inputs, hidden, &gradient(&scores, example), &mut sums);
                    }
                    sums
                };
                let parts: Vec<Vec<f32>> = batch.par_chunks(BATCH / BATCH_PARTS).map(part_gradient).collect();
                let rate = caution * schedule.rate * (1.0 - step as f32 / step_count as f32);
                step += 1;
                let rate = rate * (1.0 - 0.99_f32.powi(step)).sqrt() / (1.0 - 0.9_f32.powi(step));
                for (index, weight) in weights.iter_mut().enumerate() {
                    let slope = parts.iter().map(|part| part[index]).sum::<f32>() / BATCH as f32
                        + pull * (*weight - start[index]);
                    momenta[index] += 0.1 * (slope - momenta[index]);
                    squares[index] += 0.01 * (slope * slope + 1e-12 - squares[index]);
                    *weight -= rate * momenta[index] / (squares[index].sqrt() + 1e-3);
                }
            }
        }
        Ok(Self { weights, names: network.names.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inputs(curves: &[(&'static str, [f32; 2])]) -> Inputs {
        let mut inputs = Inputs::new(2);
        curves.iter().for_each(|&(name, values)| inputs.add_curve(name, values));
        inputs
    }

    #[test]
    fn weights_go_by_name_and_a_new_curve_starts_at_zero() {
        let (old, other, new) = (("old", [1.0, 0.0]), ("other", [0.3, -2.0]), ("new", [0.0, 1.0]));
        let schedule = Schedule { epochs: 20, rate: 0.1, anchoring: 0.0, seed: 1 };
        let trained = |start: &Network, curves: &[_], slopes: [f32; 2]| {
            let examples = vec![(inputs(curves), ()); 64];
            start.trained(&examples, 1, schedule, &Progress::default(), |_, ()| slopes.into()).unwrap()
        };
        let first = trained(&Network::default(), &[old, other], [-1.0, 1.0]);
        let scores = first.scores(&inputs(&[old, other]), 1);
        assert!(scores[0] > scores[1] + 1.0);
        let shuffled = first.scores(&inputs(&[new, other, old]), 1);
        assert!(scores.iter().zip(shuffled).all(|(a, b)| (a - b).abs() < 1e-3));
        let second = trained(&first, &[new], [1.0, -1.0]).scores(&inputs(&[new]), 1);
        assert!(second[1] > second[0] + 1.0, "{second:?}");
    }
}
