//! Puts the fragments of a page in reading order: column by column where a gutter parts them, and otherwise as they
//! were drawn, which is the order that a word processor or an OCR program meant.

use super::fragments::Fragment;

/// Distances, as multiples of the size of the letters.
const NARROWEST_GUTTER: f64 = 0.6;
const NARROWEST_COLUMN: f64 = 6.0;
const PARAGRAPH_LEADING: f64 = 1.75;
const DEEPEST_CUT: usize = 24;

pub fn text(fragments: &[Fragment]) -> String {
    let mut order = Vec::new();
    arrange(fragments, (0..fragments.len()).collect(), 0, &mut order);
    let (mut text, mut last) = (String::new(), None::<&Fragment>);
    for fragment in order.into_iter().map(|index| &fragments[index]) {
        // Some OCR programs draw the mark that ends a line after the first word of the next.
        if last.is_some_and(|last| fragment.start.y < last.start.y - 0.5 * last.size) && is_mark(fragment) {
            text.extend([" ", &fragment.text]);
            continue;
        }
        text.extend([last.map_or("", |last| gap(last, fragment)), &fragment.text]);
        last = Some(fragment);
    }
    text
}

fn is_mark(fragment: &Fragment) -> bool {
    fragment.text.len() < 5 && !fragment.text.contains(char::is_alphanumeric)
}

fn gap(last: &Fragment, next: &Fragment) -> &'static str {
    let (small, large) = (last.size.min(next.size), last.size.max(next.size));
    let descent = next.start.y - last.end.y;
    if descent.abs() < 0.5 * large && next.start.x > last.start.x {
        " "
    } else if last.text.ends_with(['-', '¬', '\u{ad}'])
        || (0.0..PARAGRAPH_LEADING * large).contains(&descent) && large < 1.3 * small
    {
        "\n"
    } else {
        "\n\n"
    }
}

/// The stretches from left to right that some fragments cover, a gutter apart.
#[derive(Clone, Default)]
struct Cover(Vec<(f64, f64)>);

impl Cover {
    fn with<'a>(&self, fragments: impl Iterator<Item = &'a Fragment>, em: f64) -> Self {
        let mut spans = self.0.clone();
        spans.extend(fragments.map(|it| (it.start.x.min(it.end.x), it.start.x.max(it.end.x))));
        spans.sort_by(|one, other| one.0.total_cmp(&other.0));
        spans.dedup_by(|next, last| {
            let touches = next.0 < last.1 + NARROWEST_GUTTER * em;
            last.1 = if touches { last.1.max(next.1) } else { last.1 };
            touches
        });
        Self(spans)
    }
}

fn arrange(all: &[Fragment], mut part: Vec<usize>, depth: usize, order: &mut Vec<usize>) {
    let mut sizes: Vec<f64> = part.iter().map(|&index| all[index].size).collect();
    sizes.sort_by(f64::total_cmp);
    let em = sizes.get(sizes.len() / 2).copied().unwrap_or_default();
    part.sort_by(|&one, &other| top(&all[one]).total_cmp(&top(&all[other])));
    let mut plain = Vec::new();
    for (block, cover) in blocks(all, &part, em) {
        match gutter(all, &block, &cover, em).filter(|_| depth < DEEPEST_CUT) {
            Some(gutter) => {
                plain.sort_unstable();
                order.append(&mut plain);
                let (left, right) = block.into_iter().partition(|&index| all[index].start.x < gutter);
                arrange(all, left, depth + 1, order);
                arrange(all, right, depth + 1, order);
            }
            None => plain.extend(block),
        }
    }
    plain.sort_unstable();
    order.append(&mut plain);
}

fn top(fragment: &Fragment) -> f64 {
    fragment.start.y.min(fragment.end.y) - 0.7 * fragment.size
}

/// Bands across the page from the top down, joined for as long as a gap runs down through them all.
fn blocks(all: &[Fragment], from_the_top: &[usize], em: f64) -> Vec<(Vec<usize>, Cover)> {
    let mut bottom = f64::NEG_INFINITY;
    let bands = from_the_top.chunk_by(|&above, &next| {
        bottom = bottom.max(all[above].start.y.max(all[above].end.y));
        top(&all[next]) < bottom
    });
    let mut blocks: Vec<(Vec<usize>, Cover)> = Vec::new();
    for band in bands {
        let cover_with = |cover: &Cover| cover.with(band.iter().map(|&index| &all[index]), em);
        match blocks.last_mut().map(|(block, cover)| (block, cover_with(cover), cover)) {
            Some((block, joined, cover)) if joined.0.len() > 1 && joined.0.len() >= cover.0.len().min(3) => {
                block.extend(band);
                *cover = joined;
            }
            _ => blocks.push((band.to_vec(), cover_with(&Cover::default()))),
        }
    }
    blocks
}

/// The first gap with a column of running text on either side. Labels beside their values are no column.
fn gutter(all: &[Fragment], block: &[usize], cover: &Cover, em: f64) -> Option<f64> {
    let is_column = |&(left, right): &(f64, f64)| {
        let lines = || block.iter().map(|&index| &all[index]).filter(|it| (left..=right).contains(&it.start.x));
        right - left > NARROWEST_COLUMN * em
            && lines().count() > 2
            && lines().filter(|line| line.text.ends_with(':')).count() * 2 < lines().count()
    };
    let first = cover.0.iter().position(is_column)?;
    cover.0[first + 1..].iter().any(is_column).then(|| (cover.0[first].1 + cover.0[first + 1].0) / 2.0)
}
