//! What the likeness of two articles says about the days between them.
//!
//! A network looks at how they are alike (words, phrases, figures, names, clues) and says how much
//! likelier than chance they are to be on the same day, within a day, within three, and so on.

use super::comparison::Comparison;
use crate::dating::math::{add_scaled, exp, ln, loss_gradient, softmax};
use crate::dating::network::Network;
use crate::dating::timeline::{Cells, Density, Period, Span, days, overlap};

/// The greatest distance in days of each band but the last, which has the rest.
pub const RADII: [i32; 10] = [0, 1, 3, 7, 15, 31, 70, 180, 550, 1800];
pub const BANDS: usize = RADII.len() + 1;
/// As many as one passage finds.
const MOST_MERGED: usize = 45;

type Bands = [f32; BANDS];

/// The share of a curve within each band of distance from a day.
fn band_masses(day: i32, mass: impl Fn(Span) -> f32) -> Bands {
    let (mut masses, mut nearer) = ([0.0; BANDS], 0.0);
    for (band, radius) in RADII.into_iter().chain([4_000_000]).enumerate() {
        let within = mass((day - radius, day + radius)).max(nearer);
        (masses[band], nearer) = (within - nearer, within);
    }
    masses
}

/// For each article compared, the prior's mass in each band and the part of it on the true date.
pub struct Example(Vec<(Bands, Bands)>);

impl Example {
    pub fn new(date: Span, other_days: impl Iterator<Item = i32>, cells: &Cells, density: &Density) -> Self {
        let masses = |day| {
            let prior = band_masses(day, |span| density.mass(cells, span));
            let shares = band_masses(day, |span| overlap(span, date) as f32 / days(date) as f32);
            let date_mass = density.mass(cells, date);
            (prior, std::array::from_fn(|band| (shares[band] * date_mass).min(prior[band])))
        };
        Self(other_days.map(masses).collect())
    }

    pub fn gradient(scores: &[f32], example: &Self) -> Vec<f32> {
        let (count, mut slopes) = (example.0.len(), vec![0.0; scores.len()]);
        for (item, (prior, truth)) in example.0.iter().enumerate() {
            let own: Bands = std::array::from_fn(|band| scores[band * count + item]);
            loss_gradient(&own, prior, truth)
                .into_iter()
                .enumerate()
                .for_each(|(band, slope)| slopes[band * count + item] = slope / 4.0);
        }
        slopes
    }
}

/// Another passage, and what its likeness says. The shares are kept in a byte each.
#[derive(Debug, Clone, Copy)]
pub struct Link {
    /// In three bytes, which spares a link all padding.
    other: [u8; 3],
    similarity: u8,
    containment: u8,
    /// Whether the other is part of a long text, such as a page or an issue.
    pub is_to_part: bool,
    /// The log of how much likelier than chance each band is, in sixteenths and from -4.
    log_ratios: [u8; BANDS],
    near: u8,
    roughly_near: u8,
}

/// By its square root, since most shares are small.
fn squeezed(share: f32) -> u8 {
    (255.0 * share.max(0.0).sqrt()).round() as u8
}

fn unsqueezed(byte: u8) -> f32 {
    (f32::from(byte) / 255.0).powi(2)
}

impl Link {
    pub fn other(&self) -> usize {
        let [low, middle, high] = self.other;
        u32::from_le_bytes([low, middle, high, 0]) as usize
    }

    pub fn similarity(&self) -> f32 {
        unsqueezed(self.similarity)
    }

    /// The share of this article's word pairs that the other has.
    pub fn containment(&self) -> f32 {
        f32::from(self.containment) / 255.0
    }

    /// How much more probable than chance it is that the two lie within about one cell.
    pub fn near(&self) -> f32 {
        unsqueezed(self.near)
    }

    /// The same for about six cells.
    pub fn roughly_near(&self) -> f32 {
        unsqueezed(self.roughly_near)
    }

    /// Whether the other article's belief could matter, if it has no date.
    pub fn is_informative(&self) -> bool {
        self.roughly_near() > 0.01
    }

    /// How much likelier than chance each band of distance is.
    #[inline(always)]
    pub fn ratios(&self) -> Bands {
        self.log_ratios.map(|log| exp(f32::from(log) / 16.0 - 4.0))
    }

    /// The log of how much likelier than chance it is that so many days lie between the two.
    pub fn log_ratio_at(&self, distance_days: i32) -> f32 {
        ln(self.ratios()[RADII.partition_point(|radius| *radius < distance_days)])
    }

    fn rank(&self) -> impl Ord + use<> {
        std::cmp::Reverse((self.near, self.roughly_near))
    }
}

/// The links of a long text, from those of its passages: the strongest first, and one to each other passage.
pub fn merged_links<'a>(passages: impl ExactSizeIterator<Item = &'a [Link]>) -> Vec<Link> {
    let count = passages.len();
    let mut links: Vec<Link> = passages.flatten().copied().collect();
    if count > 1 {
        links.sort_by_key(|link| (link.other(), link.rank()));
        links.dedup_by_key(|link| link.other());
        links.sort_by_key(Link::rank);
        links.truncate(MOST_MERGED);
        // That one passage stands elsewhere does not make the whole text a reprint.
        links.iter_mut().for_each(|link| link.containment = (usize::from(link.containment) / count) as u8);
    }
    links
}

/// Turns comparisons into links, on one period.
pub struct Linker<'a> {
    network: &'a Network,
    /// The chance of each band, for two articles picked at random.
    chance: Bands,
    /// How much of each band counts as near.
    near: Bands,
    roughly_near: Bands,
}

impl<'a> Linker<'a> {
    pub fn new(network: &'a Network, period: &Period, density: &Density) -> Self {
        let mut chance = [0.0; BANDS];
        for (cell, &prior) in period.cells.0.iter().zip(&density.prior) {
            add_scaled(
                &mut chance,
                &band_masses((cell.0 + cell.1).div_euclid(2), |span| density.mass(&period.cells, span)),
                prior,
            );
        }
        let within = |radius: f32| {
            let inner = |band: usize| band.checked_sub(1).map_or(-1.0, |band| RADII[band] as f32);
            std::array::from_fn(|band| {
                RADII
                    .get(band)
                    .map_or(0.0, |&outer| ((radius - inner(band)) / (outer as f32 - inner(band))).clamp(0.0, 1.0))
            })
        };
        Self { network, chance, near: within(1.2 * period.cell_days), roughly_near: within(6.0 * period.cell_days) }
    }

    /// The strongest first.
    pub fn links(&self, others: &[u32], Comparison { inputs, likenesses }: &Comparison) -> Vec<Link> {
        let scores = self.network.scores(inputs, BANDS);
        let link = |(item, &other): (usize, &u32)| {
            let shares =
                softmax(&std::array::from_fn::<_, BANDS, _>(|band| scores[band * others.len() + item]), &self.chance);
            let gain =
                |near: &Bands| (0..BANDS).map(|band| near[band] * (shares[band] - self.chance[band])).sum::<f32>();
            let log_ratio = |band: usize| ln((shares[band] + 1e-9) / (self.chance[band] + 1e-9));
            Link {
                other: std::array::from_fn(|byte| other.to_le_bytes()[byte]),
                similarity: squeezed(likenesses[item].similarity),
                containment: (255.0 * likenesses[item].containment).round() as u8,
                is_to_part: likenesses[item].is_part,
                log_ratios: std::array::from_fn(|band| (16.0 * (log_ratio(band) + 4.0) + 0.5) as u8),
                near: squeezed(gain(&self.near)),
                roughly_near: squeezed(gain(&self.roughly_near)),
            }
        };
        let mut links: Vec<Link> = others.iter().enumerate().map(link).collect();
        links.sort_by_key(Link::rank);
        links
    }
}
