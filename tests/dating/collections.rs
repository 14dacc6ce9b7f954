//! What the method makes of a whole collection.

use dateline::dating::combined::{self, Model, Question, Weights};
use dateline::domain::{Caution, DateSpan, Day, EvidenceKind, Precision, Progress, Settings};

use crate::newspaper::{ARTICLES_IN_A_STORY, Newspaper, day};

fn assert_right_and_honest(paper: &Newspaper, tolerance_days: u32, least_hits: f32) {
    let (hits, confidence) = paper.score(&paper.fit(tolerance_days).0, tolerance_days as i32);
    assert!(hits > least_hits && (confidence - hits).abs() < 0.08, "{hits} right at confidence {confidence}");
}

#[test]
fn dates_a_year_and_three_centuries_without_tuning() {
    assert_right_and_honest(&Newspaper::new(70, 5), 7, 0.7);
    assert_right_and_honest(&Newspaper::new(70, 1500), 365, 0.7);
}

#[test]
fn thirty_dated_articles_are_enough() {
    let paper = Newspaper::new(9, 40);
    let (hits, confidence) = paper.score(&paper.fit(7).0, 7);
    assert!(hits > 0.6 && confidence < hits + 0.08, "{hits} right at confidence {confidence}");
}

#[test]
fn articles_dated_to_a_month_teach_the_month() {
    let mut paper = Newspaper::new(70, 15);
    for document in &mut paper.documents {
        document.date = document.exact_day().map(|day| DateSpan::unit(day, Precision::Month));
        document.is_wanted = document.date.is_none();
    }
    let estimates = paper.fit(30).0;
    assert!(paper.score(&estimates, 30).0 > 0.65);
    assert!(estimates.iter().all(|dated| dated.estimate.precision != Precision::Day));
}

#[test]
fn stray_dates_and_a_huge_article_spoil_no_other_estimate() {
    let mut paper = Newspaper::new(70, 5);
    let (plain, text) = (paper.score(&paper.fit(7).0, 7), paper.texts.concat());
    for stray in [Day::MIN, Day::MAX] {
        paper.add(&paper.texts[5].clone(), stray, Some(DateSpan::day(stray)));
    }
    paper.add(&text.repeat(5_000_000 / text.len()), day(1923, 1, 1), None);
    let spoilt = paper.score(&paper.fit(7).0, 7);
    assert!((plain.0 - spoilt.0).abs() < 0.02 && (plain.1 - spoilt.1).abs() < 0.03, "{plain:?} {spoilt:?}");
}

#[test]
fn mastheads_on_the_dated_articles_do_not_inflate_confidence() {
    let (source, mut paper) = (Newspaper::new(70, 5), Newspaper::default());
    for ((document, text), &true_day) in source.documents.iter().zip(&source.texts).zip(&source.true_days) {
        let masthead = document.date.map_or(String::new(), |_| format!("The Courier, {}\n", true_day.in_words()));
        paper.add(&(masthead + text), true_day, document.date);
    }
    assert_right_and_honest(&paper, 7, 0.68);
}

#[test]
fn reprints_do_not_inflate_confidence() {
    let mut paper = Newspaper::new(70, 5);
    for index in 0..paper.documents.len() {
        paper.add(&paper.texts[index].clone(), paper.true_days[index], paper.documents[index].date);
    }
    assert_right_and_honest(&paper, 7, 0.68);
}

#[test]
fn articles_from_after_the_dated_period_are_doubted() {
    let mut paper = Newspaper::new(100, 5);
    let first_outsider = 62 * ARTICLES_IN_A_STORY;
    paper.documents[60 * ARTICLES_IN_A_STORY..].iter_mut().for_each(|document| document.date = None);
    let (insiders, outsiders): (Vec<_>, _) = paper.fit(7).0.into_iter().partition(|it| it.document < first_outsider);
    let confidences = [&insiders, &outsiders].map(|estimates| paper.score(estimates, 7).1);
    assert!(confidences[0] > 0.5 && confidences[1] < 0.12, "{confidences:?}");
    assert!(outsiders.iter().filter(|dated| dated.estimate.caution.is_some()).count() > outsiders.len() * 3 / 4);
}

#[test]
fn one_dated_issue_does_not_vouch_for_other_stories() {
    let mut paper = Newspaper::new(20, 30);
    for (index, document) in paper.documents.iter_mut().enumerate() {
        document.date = (index < 5 * ARTICLES_IN_A_STORY).then(|| DateSpan::day(day(1923, 1, 1)));
    }
    let estimates = paper.fit(7).0;
    let (confidence, marked) =
        (paper.score(&estimates, 7).1, estimates.iter().filter(|it| it.estimate.caution.is_some()).count());
    assert!(confidence < 0.3 && marked == estimates.len(), "{confidence}, {marked} of {}", estimates.len());
}

#[test]
fn no_article_is_said_to_match_nothing_when_matches_are_ignored() {
    let mut paper = Newspaper::new(70, 5);
    paper.documents[60 * ARTICLES_IN_A_STORY..].iter_mut().for_each(|document| document.date = None);
    let unmatched = |ignored_evidence| {
        let settings = Settings { ignored_evidence, tolerance_days: Some(1), ..Settings::default() };
        let estimates = combined::estimate(&paper.documents, Weights::built_in(), &settings, &Progress::default())
            .unwrap()
            .estimates;
        estimates.iter().filter(|dated| dated.estimate.caution == Some(Caution::NoMatch)).count()
    };
    assert!(unmatched(Vec::new()) > 0);
    assert_eq!(unmatched(vec![EvidenceKind::Similar]), 0);
}

#[test]
fn dated_articles_from_unrelated_years_cost_nothing() {
    let (mut paper, other) = (Newspaper::new(100, 3), Newspaper::new(100, 200));
    let (count, alone) = (paper.documents.len(), paper.score(&paper.fit(1).0, 1).0);
    for ((text, &day), document) in other.texts.iter().zip(&other.true_days).zip(&other.documents) {
        paper.add(&text.replace('k', "t"), day + 9000, document.date.map(|_| DateSpan::day(day + 9000)));
    }
    let mut estimates = paper.fit(1).0;
    estimates.retain(|dated| dated.document < count);
    let together = paper.score(&estimates, 1).0;
    assert!(together > alone - 0.04, "{together} against {alone} alone");
}

#[test]
fn the_audit_finds_swapped_dates() {
    let mut paper = Newspaper::new(70, 5);
    let is_swapped = |index: usize| index.is_multiple_of(35);
    for (index, document) in paper.documents.iter_mut().enumerate() {
        document.date =
            Some(DateSpan::day(paper.true_days[if is_swapped(index) { (index + 350) % 700 } else { index }]));
    }
    let suspects = combined::audit(&paper.documents, &Settings::default(), &Progress::default()).unwrap().0;
    assert!(suspects.iter().take(20).filter(|suspect| is_swapped(suspect.dated.document)).count() >= 13);
}

#[test]
fn results_are_the_same_on_one_thread_and_on_many() {
    let paper = Newspaper::new(40, 5);
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| paper.fit(7).0);
    assert_eq!(on(1), on(5));
}

#[test]
fn the_stored_model_explains_its_estimates_and_dates_new_articles() {
    let mut paper = Newspaper::new(70, 5);
    let unseen: Vec<usize> =
        (0..700).filter(|&index| index % 7 == 0 && paper.documents[index].date.is_none()).collect();
    let (mut later, blank) = (paper.documents.clone(), dateline::text::Document::default());
    later.iter_mut().enumerate().for_each(|(index, document)| document.is_wanted = unseen.contains(&index));
    let mut in_a_full_run = paper.fit(7).0;
    in_a_full_run.retain(|dated| unseen.contains(&dated.document));
    let (best_hits, _) = paper.score(&in_a_full_run, 7);
    unseen.iter().for_each(|&index| paper.documents[index] = blank.clone());
    let (estimates, fitted) = paper.fit(7);
    let pieces = fitted.into_pieces(|document| document, &Progress::default()).unwrap();
    let read = &combined::read_from(&pieces);
    let model = Model::load(read).unwrap();
    for dated in estimates.into_iter().step_by(25) {
        let document = &paper.documents[dated.document];
        let question = Question { limits: document.limits(), basis: Some(dated.basis) };
        let again = model.dater(document, None, read).unwrap().explain(question).unwrap().0.estimate.unwrap();
        assert!((again.confidence.unwrap() - dated.estimate.confidence.unwrap()).abs() < 0.02);
    }
    let (hits, confidence) = paper.score(&model.date(&later, read, &Progress::default()).unwrap(), 7);
    assert!(best_hits > 0.6 && hits > best_hits - 0.1, "{hits} right, against {best_hits} in a full run");
    assert!(confidence < hits + 0.1, "{hits} right at confidence {confidence}");
}
