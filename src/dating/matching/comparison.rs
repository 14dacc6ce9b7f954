//! How two passages are alike: in words, phrases, figures, names and calendar clues.

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::profiles::{Dictionary, Profile, Use};
use crate::dating::math::ln;
use crate::dating::network::Inputs;
use crate::dating::timeline::Period;
use crate::text::{Clue, ClueKind, Cue, TermClass};

/// In the order in which [`Comparer::compare`] works them out.
const FEATURES: [&str; 22] = [
    "words",
    "words.figures",
    "words.names",
    "words.heads",
    "words.rare",
    "words.count",
    "pairs",
    "pairs.figures",
    "pairs.names",
    "pairs.heads",
    "pairs.rare",
    "pairs.count",
    "other.crowding",
    "other.length",
    "weekday.same",
    "weekday.next",
    "weekdays",
    "months",
    "printed_day",
    "mentioned_day",
    "latest_year",
    "containment",
];

/// One passage against each of some others.
pub struct Comparison {
    pub inputs: Inputs,
    pub likenesses: Vec<Likeness>,
}

#[derive(Clone, Copy)]
pub struct Likeness {
    /// The cosine.
    pub similarity: f32,
    /// The share of the first passage's word pairs that the other has.
    pub containment: f32,
    /// Whether the other is part of a long text.
    pub is_part: bool,
}

/// Added to a passage's count of pairs, so that a few shared phrases do not pass for a reprint.
const PAIRS_BY_CHANCE: f32 = 2.0;

/// What is compared of an article, besides its words.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Outline {
    /// How alike the dated articles nearest to it are to it. Routine reports resemble many.
    pub crowding: f32,
    first_weekday: Option<u8>,
    /// One bit for each.
    weekdays: u8,
    months: u16,
    /// Days of the year, in months of 31 days: the printed one, and those mentioned.
    printed_day: Option<u16>,
    mentioned_days: [Option<u16>; 3],
    latest_year: Option<i16>,
}

impl Outline {
    pub fn new(clues: &[Clue], crowding: f32) -> Self {
        let day_of_year = |clue: &Clue| Some(u16::from(clue.month?) * 31 + u16::from(clue.day?));
        let mut mentioned = clues.iter().filter(|clue| !clue.is_printed()).filter_map(day_of_year);
        let in_text = || clues.iter().filter(|clue| !clue.has(Cue::InTitle));
        Self {
            crowding,
            first_weekday: in_text().filter(|clue| clue.kind() == ClueKind::Weekday).find_map(|clue| clue.weekday),
            weekdays: clues.iter().filter_map(|clue| clue.weekday).fold(0, |bits, weekday| bits | 1 << weekday),
            months: clues.iter().filter_map(|clue| clue.month).fold(0, |bits, month| bits | 1 << month),
            printed_day: clues.iter().filter(|clue| clue.is_printed()).find_map(day_of_year),
            mentioned_days: std::array::from_fn(|_| mentioned.next()),
            latest_year: clues.iter().filter(|clue| !clue.has(Cue::ShortYear)).filter_map(|clue| clue.year).max(),
        }
    }

    fn agreement(&self, other: &Self) -> [f32; 7] {
        let sign = |agrees: Option<bool>| agrees.map_or(0.0, |agrees| if agrees { 1.0 } else { -1.0 });
        let alike = |a: u16, b: u16| {
            if a == 0 || b == 0 { 0.0 } else { 2.0 * (a & b).count_ones() as f32 / (a | b).count_ones() as f32 - 0.5 }
        };
        let weekday_gap = self.first_weekday.zip(other.first_weekday).map(|(a, b)| (7 + a - b) % 7);
        [
            sign(weekday_gap.map(|gap| gap == 0)),
            f32::from(matches!(weekday_gap, Some(1 | 6))),
            alike(self.weekdays.into(), other.weekdays.into()),
            alike(self.months, other.months),
            sign(self.printed_day.zip(other.printed_day).map(|(a, b)| a.abs_diff(b) <= 3)),
            f32::from(self.mentioned_days.iter().any(|day| day.is_some() && other.mentioned_days.contains(day))),
            sign(self.latest_year.zip(other.latest_year).map(|(a, b)| a == b)),
        ]
    }
}

/// An article, as far as comparing it needs.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub profile: &'a Profile,
    pub outline: &'a Outline,
}

/// One thread's working memory for comparisons.
#[derive(Default)]
pub struct Comparer {
    /// By the low bits of a column, the place of the first article's use of it, counted from 1.
    places: Vec<u16>,
    shared: Vec<(Use, u16)>,
}

/// What two articles share, of words and then of pairs: all, figures, names, those in both heads,
/// rare ones, and how many. Two lanes of each half are spare.
type Shared = [[f32; 8]; 2];

const SLOTS: usize = 1 << 16;

/// Where two of an article's columns share a slot, one goes unmatched: under 1% of them.
#[inline(always)]
fn slot(used: Use) -> usize {
    (used.column() ^ used.column() >> 16) as usize % SLOTS
}

/// Sums, over the columns that both have, the first article's part times the other's.
#[multiversion(targets = "simd")]
fn shared_with(comparer: &mut Comparer, own: &[(u32, Shared)], other: &[Use]) -> Shared {
    let Comparer { places, shared } = comparer;
    let places: &[u16; SLOTS] = places[..].try_into().expect("the table has every slot");
    shared.resize(shared.len().max(other.len() + 1), (Use::default(), 0));
    let (shared, mut count) = (&mut shared[..], 0);
    for &used in other {
        let place = places[slot(used)];
        shared[count] = (used, place);
        count += usize::from(place != 0);
    }
    let mut sums = [[0.0; 8]; 2];
    for &(used, place) in &shared[..count] {
        let (column, parts) = &own[usize::from(place) - 1];
        if *column == used.column() {
            let factors = &OTHER_PARTS[used.manner()];
            for lane in 0..8 {
                sums[0][lane] += parts[0][lane] * factors[lane];
                sums[1][lane] += parts[1][lane] * factors[lane];
            }
        }
    }
    sums
}

/// The other article's part in each of the sums, by its manner of use.
const OTHER_PARTS: [[f32; 8]; Use::MANNERS] = {
    let (mut parts, mut manner) = ([[1.0; 8]; Use::MANNERS], 0);
    while manner < Use::MANNERS {
        let used = Use::in_manner(manner);
        let (weight, in_head) = (used.emphasis(), if used.is_in_head() { used.emphasis() } else { 0.0 });
        parts[manner] = [weight, weight, weight, in_head, 1.0, 1.0, 0.0, 0.0];
        manner += 1;
    }
    parts
};

impl Comparer {
    pub fn compare<'a>(
        &mut self,
        dictionary: &Dictionary,
        period: &Period,
        own: Side,
        others: impl Iterator<Item = Side<'a>>,
    ) -> Comparison {
        self.places.resize(SLOTS, 0);
        own.profile.uses.iter().zip(1..).for_each(|(&used, place)| self.places[slot(used)] = place);
        let own_part = |&used: &Use| {
            let column = used.column();
            let weight = dictionary.weight(own.profile, used) * dictionary.rarity(column);
            let [figure, name, head] = [used.is(TermClass::Number), used.is(TermClass::Name), used.is_in_head()]
                .map(|holds| weight * f32::from(holds));
            let (mut parts, rareness) = (Shared::default(), 1.0 / dictionary.frequency(column));
            parts[usize::from(dictionary.is_pair(column))] = [weight, figure, name, head, rareness, 1.0, 0.0, 0.0];
            (column, parts)
        };
        let own_parts: Vec<_> = own.profile.uses.iter().map(own_part).collect();
        let (mut rows, mut likenesses) = (Vec::<[f32; FEATURES.len()]>::new(), Vec::new());
        for other in others {
            let mut sums = shared_with(self, &own_parts, &other.profile.uses);
            for (sums, scale) in sums.iter_mut().zip(other.profile.scales) {
                sums[..4].iter_mut().for_each(|sum| *sum *= scale);
            }
            let mut row = [0.0; FEATURES.len()];
            for (features, [all, figures, names, heads, rare, count, ..]) in row.chunks_mut(6).zip(sums) {
                features.copy_from_slice(&[
                    4.0 * all.sqrt() - 1.0,
                    5.0 * figures.sqrt(),
                    4.0 * names.sqrt(),
                    4.0 * heads.sqrt(),
                    ln(1.0 + 2.0 * rare),
                    0.5 * ln(1.0 + count) - 1.0,
                ]);
            }
            row[12..14].copy_from_slice(&other.context());
            row[14..21].copy_from_slice(&own.outline.agreement(other.outline));
            let containment = sums[1][5] / (own.profile.pair_count + PAIRS_BY_CHANCE);
            row[21] = 3.0 * containment;
            rows.push(row);
            likenesses.push(Likeness {
                similarity: (sums[0][0] + sums[1][0]) / 2.0,
                containment,
                is_part: other.profile.is_part,
            });
        }
        own.profile.uses.iter().for_each(|&used| self.places[slot(used)] = 0);
        let mut inputs = Inputs::new(rows.len());
        FEATURES.iter().enumerate().for_each(|(index, name)| inputs.add_curve(name, rows.iter().map(|row| row[index])));
        let [crowding, length] = own.context();
        inputs.add_context("crowding", crowding);
        inputs.add_context("length", length);
        inputs.add_context("cell_days", 0.4 * ln(period.cell_days) - 1.0);
        inputs.add_context("articles_a_day", 0.4 * ln(dictionary.extent.articles as f32 / period.cell_days) - 2.0);
        Comparison { inputs, likenesses }
    }
}

impl Side<'_> {
    fn context(&self) -> [f32; 2] {
        [ln(self.outline.crowding + 0.003) + 3.0, ln(self.profile.term_count as f32 + 5.0) - 5.0]
    }
}
