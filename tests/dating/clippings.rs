//! What one article's own text and bounds say.

use dateline::domain::{Caution, DateSpan, Estimate, Precision};

use crate::newspaper::{Newspaper, day, span};

fn alone(text: &str, known: &str) -> Option<Estimate> {
    let mut paper = Newspaper::default();
    let clipping = paper.add(text, day(1, 1, 1), span(known));
    paper.estimate_of(clipping)
}

#[test]
fn a_printed_date_is_read_in_an_empty_project() {
    for (text, expected) in [
        ("The Courier, Wednesday, March 9, 1887\nThe council met and the rates were raised.", day(1887, 3, 9)),
        ("THE EVENING STAR. MARCH 9. 1SS7\nThe council met and the rates were raised.", day(1887, 3, 9)),
        ("LONDON, Nov. 11, 1918. — The guns were silent this morning along the whole front.", day(1918, 11, 11)),
        ("Berlin, den 3. Oktober 1921\nDer Stadtrat hat gestern die neuen Steuern beschlossen.", day(1921, 10, 3)),
        ("Paris, le 14 juillet 1935\nLe conseil a voté hier les nouveaux impôts de la ville.", day(1935, 7, 14)),
        ("昭和39年10月10日\n東京で大会が開幕し、多くの選手が入場した。", day(1964, 10, 10)),
    ] {
        let estimate = alone(text, "").unwrap();
        assert_eq!((estimate.day, estimate.precision), (expected, Precision::Day), "{text}");
        assert!(estimate.confidence.unwrap() > 0.6, "{text}: {estimate:?}");
    }
}

#[test]
fn a_date_that_is_only_mentioned_is_not_taken_for_the_articles_own() {
    for text in [
        "The late mayor, who was born on March 9, 1887, had served the town for years.",
        "December 7, 1941, is a date that Americans remember every year.",
        "December 7, 1941's attack is what Americans remember every year.",
        "July 4, 1776 was the day that the pageant recalled for the town.",
        "1923年9月1日の関東大震災から百年になる。",
    ] {
        let estimate = alone(text, "1700/2020").unwrap();
        assert!(estimate.confidence.unwrap() < 0.5, "{text}: {estimate:?}");
    }
}

#[test]
fn a_date_that_reads_both_ways_is_offered_both_ways() {
    let estimate = alone("The Tribune 03/04/1923\nThe council met and the rates were raised.", "").unwrap();
    let mut days = [estimate.day, estimate.alternatives[0].0];
    days.sort();
    assert!(days == [day(1923, 3, 4), day(1923, 4, 3)] && estimate.confidence.unwrap() < 0.6, "{estimate:?}");
}

#[test]
fn a_weekday_picks_the_year_within_the_bounds() {
    let estimate = alone("The Courier, Wednesday, March 9\nThe council met and the rates were raised.", "1885/1890");
    assert_eq!(estimate.unwrap().day, day(1887, 3, 9));
}

#[test]
fn a_text_without_clues_or_company_gets_no_estimate() {
    assert_eq!(alone("The council met and the rates were raised.", ""), None);
}

#[test]
fn bounds_confine_the_estimate_and_all_that_goes_with_it() {
    let mut paper = Newspaper::new(30, 10);
    let wordings = ["1923-06", "before 1900", "after 1950", "1870s", "1923-08/1923-09"];
    let text = paper.texts[0].clone() + " and so forth";
    for (index, wording) in wordings.iter().cycle().take(2 * wordings.len()).enumerate() {
        let bounded = paper.add(&text, day(1923, 1, 1), span(wording).filter(|_| index < wordings.len()));
        paper.documents[bounded].bounds = span(wording).filter(|_| index >= wordings.len());
    }
    let estimates = paper.fit(7).0;
    for (dated, wording) in estimates[estimates.len() - 2 * wordings.len()..].iter().zip(wordings.iter().cycle()) {
        let Estimate { day, range, alternatives, .. } = &dated.estimate;
        let mut days = [*day, range.unwrap().0, range.unwrap().1].into_iter().chain(alternatives.iter().map(|it| it.0));
        assert!(days.all(|day| span(wording).unwrap().contains(day)), "{wording}: {:?}", dated.estimate);
    }
}

#[test]
fn a_masthead_from_another_time_is_believed_and_marked_though_others_are_misread() {
    let mut paper = Newspaper::new(30, 10);
    for misread in 0..3 {
        let true_day = day(1923, 2, 1 + misread);
        paper.add("The Courier, February 1, 1928\nThe ferry sailed.", true_day, Some(DateSpan::day(true_day)));
    }
    let clipping = paper.add("The Courier, Monday, May 4, 1953\nThe council met again.", day(1953, 5, 4), None);
    let estimate = paper.estimate_of(clipping).unwrap();
    assert_eq!((estimate.day, estimate.caution), (day(1953, 5, 4), Some(Caution::OutsidePeriod)));
}
