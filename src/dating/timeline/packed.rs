//! A curve over the cells in half the room: the leading 16 bits of each value.

use multiversion::multiversion;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::period::MOST_CELLS;
use crate::text::Entry;

const WORDS: usize = MOST_CELLS / 2;

/// Each word holds a cell of the first half and one of the second, so that unpacking needs no shuffle.
#[derive(Debug, Clone, PartialEq)]
pub struct Packed([u32; WORDS]);

impl Packed {
    /// Missing values are 0.
    pub fn new(values: &[f32]) -> Self {
        let mut all = [0.0; MOST_CELLS];
        all[..values.len()].copy_from_slice(values);
        let rounded = |cell: usize| all[cell].to_bits().wrapping_add(0x8000) >> 16;
        Self(std::array::from_fn(|word| rounded(word) | rounded(WORDS + word) << 16))
    }

    /// The sum of the rows that the entries' columns name, each times its weight.
    pub fn sum(table: &[Self], entries: &[Entry]) -> [f32; MOST_CELLS] {
        sum(table, entries)
    }

    /// The values of a cell in the first half and of its fellow in the second.
    #[inline(always)]
    fn pair(&self, cell: usize) -> [f32; 2] {
        [self.0[cell] << 16, self.0[cell] & 0xffff_0000].map(f32::from_bits)
    }

    #[inline(always)]
    pub fn values(&self) -> [f32; MOST_CELLS] {
        let mut values = [0.0; MOST_CELLS];
        for cell in 0..WORDS {
            [values[cell], values[WORDS + cell]] = self.pair(cell);
        }
        values
    }
}

#[multiversion(targets = "simd")]
fn sum(table: &[Packed], entries: &[Entry]) -> [f32; MOST_CELLS] {
    let mut sums = [0.0; MOST_CELLS];
    for entry in entries {
        let row = &table[entry.column as usize];
        for cell in 0..WORDS {
            let [first, second] = row.pair(cell);
            sums[cell] += entry.weight * first;
            sums[WORDS + cell] += entry.weight * second;
        }
    }
    sums
}

/// As plain bytes, which are shorter and quicker than a list of numbers.
impl Serialize for Packed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0.map(u32::to_le_bytes).as_flattened())
    }
}

impl<'de> Deserialize<'de> for Packed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let words = <[[u8; 4]; WORDS]>::try_from(<&[u8]>::deserialize(deserializer)?.as_chunks().0);
        words.map(|words| Self(words.map(u32::from_le_bytes))).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_each_value_to_two_or_three_figures() {
        let values: Vec<f32> = (0..100).map(|cell| (-1.7_f32).powi(cell - 50)).collect();
        let bytes = postcard::to_stdvec(&Packed::new(&values)).unwrap();
        let found = postcard::from_bytes::<Packed>(&bytes).unwrap().values();
        assert!(values.iter().zip(found).all(|(value, found)| (found / value - 1.0).abs() < 0.004));
        assert_eq!(found[100..], [0.0; 28]);
    }
}
