//! The arithmetic of one hidden layer of rectified units, beside a direct path from each feature to each output.
//!
//! The weights are a layer for each output, and then a row for each feature: its layer and its direct paths.

use multiversion::multiversion;

use crate::dating::math::{add_scaled, dot};

pub const HIDDEN: usize = 32;

type Layer = [f32; HIDDEN];

/// A set of inputs, each with the place where its row of weights begins.
pub struct Bound<'a> {
    pub item_count: usize,
    pub output_count: usize,
    pub curves: Vec<(usize, &'a [f32])>,
    pub context: Vec<(usize, f32)>,
}

#[inline(always)]
fn layer(weights: &[f32], start: usize) -> &Layer {
    weights[start..].first_chunk().expect("each row has a whole layer")
}

#[inline(always)]
fn layer_mut(weights: &mut [f32], start: usize) -> &mut Layer {
    weights[start..].first_chunk_mut().expect("each row has a whole layer")
}

/// The hidden units of each item, and the scores.
#[multiversion(targets = "simd")]
pub fn forward(weights: &[f32], inputs: &Bound) -> (Vec<Layer>, Vec<f32>) {
    let mut bias = [0.0; HIDDEN];
    for &(row, value) in &inputs.context {
        add_scaled(&mut bias, layer(weights, row), value);
    }
    let mut hidden = Vec::with_capacity(inputs.item_count + 3);
    // Four items at a time, so that no sum waits on its own previous step.
    for first in (0..inputs.item_count).step_by(4) {
        let items = [0, 1, 2, 3].map(|step| (first + step).min(inputs.item_count - 1));
        let [mut a, mut b, mut c, mut d] = [bias; 4];
        for &(row, curve) in &inputs.curves {
            let (layer, values) =
                (layer(weights, row), [curve[items[0]], curve[items[1]], curve[items[2]], curve[items[3]]]);
            for unit in 0..HIDDEN {
                a[unit] += values[0] * layer[unit];
                b[unit] += values[1] * layer[unit];
                c[unit] += values[2] * layer[unit];
                d[unit] += values[3] * layer[unit];
            }
        }
        hidden.extend([a, b, c, d]);
    }
    hidden.truncate(inputs.item_count);
    for sum in hidden.as_flattened_mut() {
        *sum = if *sum > 0.0 { *sum } else { 0.0 };
    }
    let mut scores = vec![0.0; inputs.output_count * inputs.item_count];
    for (output, scores) in scores.chunks_mut(inputs.item_count).enumerate() {
        let base: f32 = inputs.context.iter().map(|(row, value)| weights[row + HIDDEN + output] * value).sum();
        let layer = layer(weights, output * HIDDEN);
        for (score, hidden) in scores.iter_mut().zip(&hidden) {
            *score = base + dot(layer, hidden);
        }
        for &(row, curve) in &inputs.curves {
            add_scaled(scores, curve, weights[row + HIDDEN + output]);
        }
    }
    (hidden, scores)
}

/// Adds the gradient by the weights to `sums`, given that by the scores.
#[multiversion(targets = "simd")]
pub fn backward(weights: &[f32], inputs: &Bound, mut hidden: Vec<Layer>, slopes: &[f32], sums: &mut [f32]) {
    let mut total = [0.0; HIDDEN];
    for (item, units) in hidden.iter_mut().enumerate() {
        let mut back = [0.0; HIDDEN];
        for output in 0..inputs.output_count {
            let slope = slopes[output * inputs.item_count + item];
            add_scaled(layer_mut(sums, output * HIDDEN), units, slope);
            add_scaled(&mut back, layer(weights, output * HIDDEN), slope);
        }
        for unit in 0..HIDDEN {
            units[unit] = if units[unit] > 0.0 { back[unit] } else { 0.0 };
            total[unit] += units[unit];
        }
    }
    for &(row, value) in &inputs.context {
        add_scaled(layer_mut(sums, row), &total, value);
    }
    for &(row, curve) in &inputs.curves {
        let mut running = *layer(sums, row);
        for (back, &value) in hidden.iter().zip(curve) {
            for unit in 0..HIDDEN {
                running[unit] += value * back[unit];
            }
        }
        *layer_mut(sums, row) = running;
    }
    for (output, slopes) in slopes.chunks(inputs.item_count).enumerate() {
        let sum: f32 = slopes.iter().sum();
        inputs.context.iter().for_each(|(row, value)| sums[row + HIDDEN + output] += value * sum);
        for &(row, curve) in &inputs.curves {
            sums[row + HIDDEN + output] += dot(curve, slopes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_agrees_with_nudging_each_weight() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut numbers = |count| (0..count).map(|_| random.f32() - 0.5).collect::<Vec<f32>>();
        let row = |feature: usize| 2 * HIDDEN + feature * (HIDDEN + 2);
        let (weights, values, slopes) = (numbers(row(4)), numbers(10), numbers(10));
        let curves = vec![(row(3), &values[..5]), (row(1), &values[5..])];
        let inputs = Bound { item_count: 5, output_count: 2, curves, context: vec![(row(0), 0.7)] };
        let mut sums = vec![0.0; weights.len()];
        backward(&weights, &inputs, forward(&weights, &inputs).0, &slopes, &mut sums);
        for index in 0..weights.len() {
            let loss = |nudge: f32| {
                let mut nudged = weights.clone();
                nudged[index] += nudge;
                dot(&forward(&nudged, &inputs).1, &slopes)
            };
            assert!(((loss(1e-4) - loss(-1e-4)) / 2e-4 - sums[index]).abs() < 4e-3, "weight {index}");
        }
    }
}
