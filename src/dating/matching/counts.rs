//! Counts of keys as sorted lists, which need no table of every word pair ever seen.

/// A key and how often it occurs.
pub type Count = (u32, u32);

/// In order of key.
pub fn tally(mut keys: Vec<u32>) -> Vec<Count> {
    let mut spare = vec![0; keys.len()];
    for shift in [0, 11, 22] {
        let digit = |key: u32| (key >> shift & 0x7ff) as usize;
        let mut starts = [0_usize; 0x801];
        keys.iter().for_each(|&key| starts[digit(key) + 1] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        for &key in &keys {
            spare[starts[digit(key)]] = key;
            starts[digit(key)] += 1;
        }
        std::mem::swap(&mut keys, &mut spare);
    }
    keys.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect()
}

/// Counts below this are their own levels. Above it a level is an eighth of a doubling.
const EXACT: u8 = 128;

pub fn level_of(count: u32) -> u8 {
    let rounded = || (f32::from(EXACT) + 8.0 * (count as f32 / f32::from(EXACT)).log2()).round() as u8;
    if count < EXACT.into() { count as u8 } else { rounded() }
}

pub fn count_at(level: u8) -> f32 {
    level.checked_sub(EXACT).map_or(level.into(), |steps| f32::from(EXACT) * (f32::from(steps) / 8.0).exp2())
}

/// The sum of two lists.
pub fn merged<'a>(a: &'a [Count], b: &'a [Count]) -> impl Iterator<Item = Count> + 'a {
    let (mut left, mut right) = (0, 0);
    std::iter::from_fn(move || {
        let head = |list: &[Count], place: usize| list.get(place).map_or((u64::MAX, 0), |it| (it.0.into(), it.1));
        let (x, y) = (head(a, left), head(b, right));
        let (takes_left, takes_right) = (x.0 <= y.0, y.0 <= x.0);
        left += usize::from(takes_left);
        right += usize::from(takes_right);
        let count = x.1 * u32::from(takes_left) + y.1 * u32::from(takes_right);
        u32::try_from(x.0.min(y.0)).ok().map(|key| (key, count))
    })
}

/// The keys that `least_share` of one group of passages has and the other group all but lacks. Each
/// group is its counts and its size.
///
/// Between dated and undated articles these are mastheads and the like. They can match no article to
/// the other group, and only make those of their own group seem alike.
pub fn one_sided<'a>(
    (own, own_size): (&'a [Count], usize),
    (other, other_size): (&'a [Count], usize),
    least_share: f32,
) -> impl Iterator<Item = u32> + 'a {
    // Shorter texts have fewer of any key.
    let length =
        |counts: &[Count], size: usize| counts.iter().map(|it| f64::from(it.1)).sum::<f64>() / size.max(1) as f64;
    let other_size = other_size as f32 * (length(other, other_size) / length(own, own_size)).min(1.0) as f32;
    let is_one_sided = move |&&(key, count): &&Count| {
        let share = count as f32 / own_size as f32;
        let found = || other.binary_search_by_key(&key, |it| it.0).map_or(0, |place| other[place].1);
        count >= 10 && share >= least_share && share * other_size > 20.0 + 5.0 * found() as f32
    };
    own.iter().filter(is_one_sided).map(|(key, _)| *key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_keeps_its_count_closely() {
        assert!((0..=128).all(|count| count_at(level_of(count)) == count as f32));
        assert!(
            (129..5_000_000).step_by(97).all(|count| (count_at(level_of(count)) / count as f32 - 1.0).abs() < 0.05)
        );
    }
}
