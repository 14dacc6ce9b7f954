//! Arithmetic on curves, written so that the compiler can vectorise it.

/// Within about 1e-4 of the natural logarithm, for positive numbers.
#[inline(always)]
pub fn ln(value: f32) -> f32 {
    let bits = value.to_bits() as i32;
    // Splits off a power of two, which leaves a factor between 2/3 and 4/3.
    let exponent = (bits - 0x3f2a_aaab) >> 23;
    let factor = f32::from_bits((bits - (exponent << 23)) as u32);
    let ratio = (factor - 1.0) / (factor + 1.0);
    exponent as f32 * std::f32::consts::LN_2 + ratio * (2.0 + ratio * ratio * 0.68)
}

/// Within about 1e-4 of the exponential, relatively, from -80 to 80.
#[inline(always)]
pub fn exp(value: f32) -> f32 {
    // Adding this rounds to a whole number, which is then in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    let power = value.clamp(-80.0, 80.0) * std::f32::consts::LOG2_E;
    let rounded = power + ROUNDER;
    let rest = (power - (rounded - ROUNDER)) * std::f32::consts::LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0))));
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

#[inline(always)]
pub fn add_scaled(sum: &mut [f32], values: &[f32], scale: f32) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

#[inline(always)]
pub fn highest(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MIN, f32::max)
}

pub fn mapped(values: &[f32], function: impl Fn(f32) -> f32) -> Vec<f32> {
    values.iter().map(|&value| function(value)).collect()
}

pub fn zipped(a: &[f32], b: &[f32], function: impl Fn(f32, f32) -> f32) -> Vec<f32> {
    a.iter().zip(b).map(|(&a, &b)| function(a, b)).collect()
}

/// Scales the values to sum to 1, and returns their sum before.
pub fn normalise(values: &mut [f32]) -> f32 {
    let sum: f32 = values.iter().sum();
    let scale = 1.0 / sum.max(1e-30);
    values.iter_mut().for_each(|value| *value *= scale);
    sum
}

/// Shares in proportion to `prior · e^score`.
pub fn softmax(scores: &[f32], prior: &[f32]) -> Vec<f32> {
    let top =
        scores.iter().zip(prior).filter(|(_, prior)| **prior > 0.0).map(|(score, _)| *score).fold(f32::MIN, f32::max);
    let mut shares = zipped(scores, prior, |score, prior| prior * exp((score - top).clamp(-40.0, 0.0)));
    normalise(&mut shares);
    shares
}

/// A ratio as an input to a network: its log, which does not run away near zero.
#[inline(always)]
pub fn soft_log(ratio: f32) -> f32 {
    0.6 * ln(ratio + 0.02)
}

/// Leaves small values alone and tames large ones.
#[inline(always)]
pub fn squash(value: f32) -> f32 {
    (3.0 * ln(1.0 + value.abs() / 3.0)).copysign(value)
}

/// The gradient, by the scores, of minus the log of the probability that the truth gets.
///
/// `truth` is the prior confined to what is known of the date, so a partly known date teaches
/// at its own precision. Some recorded dates are wrong: one that the scores all but rule out is
/// put down to that, and pulls little.
pub fn loss_gradient(scores: &[f32], prior: &[f32], truth: &[f32]) -> Vec<f32> {
    // Kept low, so that an honest miss is not excused as a wrong date.
    const WRONG_DATES: f32 = 0.005;
    let shares = softmax(scores, prior);
    let within: Vec<f32> =
        shares.iter().zip(prior).zip(truth).map(|((share, prior), truth)| share * truth / prior.max(1e-30)).collect();
    let found: f32 = within.iter().sum();
    let by_chance = truth.iter().sum::<f32>() / prior.iter().sum::<f32>();
    let scale = 1.0 / (found + WRONG_DATES * by_chance).max(1e-30);
    zipped(&shares, &within, |share, within| (share * found - within) * scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_library() {
        for value in (-700..700).map(|step| step as f32 * 0.1013) {
            assert!((exp(value) / value.exp() - 1.0).abs() < 2e-4, "{value}");
            assert!((ln(value.exp()) - value).abs() < 2e-4, "{value}");
        }
    }

    #[test]
    fn a_partly_known_date_pulls_only_towards_its_span() {
        let gradient = loss_gradient(&[0.0; 4], &[0.25; 4], &[0.25, 0.25, 0.0, 0.0]);
        assert!(
            gradient.iter().zip([-0.25, -0.25, 0.25, 0.25]).all(|(found, expected)| (found - expected).abs() < 0.01),
            "{gradient:?}"
        );
    }
}
