//! What a page writes, gathered into runs of letters that follow each other along a line.

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, interpret_page,
};
use unicode_normalization::UnicodeNormalization;

/// Glyphs are measured in thousandths of their size.
const EM: f64 = 1000.0;
/// Gaps, as shares of the size of the letters.
const WORD_GAP: f64 = 0.15;
const COLUMN_GAP: f64 = 0.9;
/// Forms may draw each other, twice each, without end.
const MOST_CLIPS: usize = 1_000_000;

/// Turned so that most of the page's lines run to the right, and follow each other down.
#[derive(Debug, Clone)]
pub struct Fragment {
    pub text: String,
    pub start: Point,
    pub end: Point,
    pub size: f64,
}

/// In the order in which they are drawn. None where the fonts do not say which letters they draw.
pub fn of<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> Vec<Fragment> {
    let settings = InterpreterSettings::default();
    let mut context = Context::new(Affine::FLIP_Y, Rect::new(-1e5, -1e5, 1e5, 1e5), cache, page.xref(), settings);
    let mut collector = Collector::default();
    interpret_page(page, &mut context, &mut collector);
    let Collector { mut fragments, by_direction, unknown, .. } = collector;
    if unknown * 2 > by_direction.iter().sum() {
        return Vec::new();
    }
    let quarters = (0..4).rev().max_by_key(|&quarters| by_direction[quarters]).unwrap_or(0);
    let upright = Affine::rotate(-std::f64::consts::FRAC_PI_2 * quarters as f64);
    for fragment in &mut fragments {
        (fragment.start, fragment.end) = (upright * fragment.start, upright * fragment.end);
        fragment.text = in_reading_order(std::mem::take(&mut fragment.text));
    }
    fragments
}

/// Arabic and Hebrew are drawn from the left like any other writing, and so come backwards, but for their numbers.
fn in_reading_order(text: String) -> String {
    let is_from_right = |letter: char| {
        letter.is_alphabetic()
            && matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{feff}')
    };
    if text.chars().filter(|&it| is_from_right(it)).count() * 2 <= text.chars().filter(|it| it.is_alphabetic()).count()
    {
        return text;
    }
    let turned = |word: &str| if word.contains(is_from_right) { word.chars().rev().collect() } else { word.to_owned() };
    text.rsplit(' ').map(turned).collect::<Vec<String>>().join(" ")
}

#[derive(Default)]
struct Collector {
    fragments: Vec<Fragment>,
    /// How many glyphs run to the right, down, to the left and up.
    by_direction: [usize; 4],
    unknown: usize,
    has_space: bool,
    /// Where the last run began, and its codes.
    last_run: (Point, Vec<u32>),
    clips: usize,
}

impl Collector {
    fn add(&mut self, letters: &str, start: Point, end: Point, direction: Vec2, size: f64) {
        if letters.trim().is_empty() {
            self.has_space = true;
            return;
        }
        let quarters = (direction.atan2() / std::f64::consts::FRAC_PI_2).round() as i32;
        self.by_direction[quarters.rem_euclid(4) as usize] += 1;
        let has_space = std::mem::take(&mut self.has_space);
        if let Some(last) = self.fragments.last_mut() {
            let (step, em) = (start - last.end, size.max(last.size));
            let (along, across) = (step.dot(direction) / em, step.cross(direction) / em);
            if across.abs() < 0.5 && (-1.0..COLUMN_GAP).contains(&along) {
                last.text.extend([if has_space || along > WORD_GAP { " " } else { "" }, letters]);
                (last.end, last.size) = (end, em);
                return;
            }
        }
        self.fragments.push(Fragment { text: letters.into(), start, end, size });
    }
}

impl Device<'_> for Collector {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, _: &DrawMode) {
        let placed: Vec<Affine> = run.glyphs().iter().map(|glyph| props.transform * glyph.transform()).collect();
        let axes = |place: &Affine| [(EM, 0.0), (0.0, EM)].map(|to| *place * Point::from(to) - *place * Point::ZERO);
        let Some(first) = placed.first() else { return };
        // Outlined and heavy letters are drawn twice.
        let this_run = (*first * Point::ZERO, run.glyphs().iter().map(|glyph| glyph.char_code()).collect());
        let last_run = std::mem::replace(&mut self.last_run, this_run);
        if last_run.1 == self.last_run.1 && last_run.0.distance(self.last_run.0) < 0.1 * axes(first)[1].length() {
            return;
        }
        // Each glyph of a substitute font is stretched by a factor of its own, which is not in its advance.
        let mut widths: Vec<f64> = placed.iter().map(|place| axes(place)[0].length()).collect();
        let em_width = *widths.select_nth_unstable_by(placed.len() / 2, f64::total_cmp).1;
        for (glyph, place) in run.glyphs().iter().zip(&placed) {
            let letters = match glyph.as_unicode() {
                Some(BfString::Char(ligature @ '\u{fb00}'..='\u{fb06}')) => ligature.nfkc().collect(),
                Some(BfString::Char(letter)) if !letter.is_control() || letter.is_whitespace() => letter.into(),
                Some(BfString::String(letters)) => letters,
                _ => {
                    self.unknown += 1;
                    char::REPLACEMENT_CHARACTER.into()
                }
            };
            let advance = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            let ([right, up], start) = (axes(place), *place * Point::ZERO);
            let (direction, length) = match run.writing_mode() {
                WritingMode::Vertical => (-up.normalize(), up.length()),
                WritingMode::Horizontal => (right.normalize(), advance.map_or(0.5, |it| f64::from(it) / EM) * em_width),
            };
            if direction.is_finite() && start.is_finite() && length.is_finite() && up.length() > 0.0 {
                self.add(&letters, start, start + direction * length, direction, up.length());
            }
        }
    }

    fn push_clip_path(&mut self, _: &ClipPath) {
        self.clips += 1;
        if self.clips > MOST_CLIPS {
            // The library has no other way to be stopped.
            std::panic::resume_unwind(Box::new("the page does not end"));
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'_>, _: &DrawMode) {}

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode, _: bool, _: bool) {}

    fn draw_image(&mut self, _: Image<'_, '_>, _: ImageDrawProps<'_>) {}

    fn pop_clip(&mut self) {}

    fn pop_transparency_group(&mut self) {}
}
