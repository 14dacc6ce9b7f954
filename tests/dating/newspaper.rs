//! Articles of invented words, in stories that each run for a few days.

use dateline::dating::Dated;
use dateline::dating::combined::{self, Basis, Fitted, Weights};
use dateline::domain::{DateSpan, Day, Estimate, Progress, Settings};
use dateline::text::{Document, Vocabulary, analyse};
use fastrand::Rng;

pub const ARTICLES_IN_A_STORY: usize = 10;

pub fn day(year: i32, month: u8, day: u8) -> Day {
    Day::from_ymd(year, month, day).unwrap()
}

pub fn span(wording: &str) -> Option<DateSpan> {
    DateSpan::typed(wording).unwrap()
}

#[derive(Default)]
pub struct Newspaper {
    pub documents: Vec<Document>,
    pub texts: Vec<String>,
    pub true_days: Vec<Day>,
    vocabulary: Vocabulary,
}

pub fn word(number: usize) -> String {
    let syllable = |place: u32| ["ba", "ko", "mi", "du", "ra", "po", "zu", "vo"][number / 8_usize.pow(place) % 8];
    (0..6).map(syllable).collect::<String>() + "k"
}

impl Newspaper {
    /// A story begins every `gap_days` from 1923 on. One article in three is dated, and one in five tells nothing.
    pub fn new(story_count: usize, gap_days: i32) -> Self {
        let (mut paper, mut random) = (Self::default(), Rng::with_seed(1));
        for index in 0..story_count * ARTICLES_IN_A_STORY {
            let story = index / ARTICLES_IN_A_STORY;
            let true_day = day(1923, 1, 1) + story as i32 * gap_days + random.i32(0..4);
            let own_share = if random.f32() < 0.2 { 0.0 } else { 0.3 };
            let mut next_word = |_| {
                let is_own = random.f32() < own_share;
                word(if is_own { 1000 + 30 * story + random.usize(0..30) } else { random.usize(0..1000) })
            };
            let text = (0..50).map(&mut next_word).collect::<Vec<_>>().join(" of the ");
            paper.add(&text, true_day, (random.u8(0..3) == 0).then(|| DateSpan::day(true_day)));
        }
        paper
    }

    pub fn add(&mut self, text: &str, true_day: Day, date: Option<DateSpan>) -> usize {
        let features = self.vocabulary.features(&analyse("", text)).into();
        self.documents.push(Document { features, date, is_wanted: true, ..Document::default() });
        self.texts.push(text.into());
        self.true_days.push(true_day);
        self.documents.len() - 1
    }

    pub fn fit(&self, tolerance_days: u32) -> (Vec<Dated<Basis>>, Fitted<'_>) {
        let settings = Settings { tolerance_days: Some(tolerance_days), ..Settings::default() };
        let outcome =
            combined::estimate(&self.documents, Weights::built_in(), &settings, &Progress::default()).unwrap();
        (outcome.estimates, outcome.model)
    }

    pub fn estimate_of(&self, document: usize) -> Option<Estimate> {
        self.fit(7).0.into_iter().find(|dated| dated.document == document).map(|dated| dated.estimate)
    }

    /// The share of the estimates that are right, and their mean confidence.
    pub fn score(&self, estimates: &[Dated<Basis>], tolerance_days: i32) -> (f32, f32) {
        let is_hit = |dated: &Dated<_>| (dated.estimate.day - self.true_days[dated.document]).abs() <= tolerance_days;
        let hits = estimates.iter().filter(|dated| is_hit(dated)).count() as f32;
        let confidence: f32 = estimates.iter().map(|dated| dated.estimate.confidence.unwrap()).sum();
        (hits / estimates.len() as f32, confidence / estimates.len() as f32)
    }
}
