//! What a container's order, and a person's ties, make of clippings whose texts say nothing.

use dateline::domain::{ArticleId, Day, EvidenceKind, Progress, Settings, Standing};
use dateline::project::review::Judgement;
use dateline::project::{ArticleFilter, ArticleOrder, ContainerId, order_in_words};

use crate::cases::Archive;
use crate::newspaper::day;

/// A clipping for each of these days, of which every eighth is dated.
fn book(days: impl IntoIterator<Item = Day>) -> Archive {
    let row = |(index, day): (usize, Day)| {
        let date = if index % 8 == 0 { day.to_string() } else { String::new() };
        format!("c{index},Red book,{},{date},{day},Notice from the parish.\n", index / 2 + 1)
    };
    let archive = Archive::new();
    archive.import(
        "book.csv",
        &format!("id,Scrapbook,Page,date,truth,text\n{}", days.into_iter().enumerate().map(row).collect::<String>()),
        false,
    );
    archive
}

fn steady() -> Vec<Day> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..121).map(|index| day(1898, 1, 3) + 2 * index + random.i32(-1..=1)).collect()
}

impl Archive {
    fn id(&self, identifier: &str) -> ArticleId {
        self.project.find_article(identifier).unwrap()
    }

    fn container(&self) -> ContainerId {
        self.project.containers().unwrap().remove(0).0
    }

    /// The share that is right to within a week, and the mean confidence.
    fn score(&self) -> (f32, f32) {
        let estimates = self.estimates(Some(7));
        let hits = estimates.iter().filter(|(it, truth)| (it.day - truth.unwrap()).abs() <= 7).count() as f32;
        (
            hits / estimates.len() as f32,
            estimates.iter().map(|(it, _)| it.confidence.unwrap()).sum::<f32>() / estimates.len() as f32,
        )
    }

    fn order(&self) -> String {
        order_in_words(&self.project.placed_articles(&self.container()).unwrap())
    }

    fn first_identifiers(&self, count: usize) -> String {
        let filter =
            ArticleFilter { container: Some(self.container()), order: ArticleOrder::Place, ..ArticleFilter::default() };
        let rows = self.project.article_rows(&self.project.article_ids(&filter).unwrap()[..count]).unwrap();
        rows.into_iter().map(|row| row.identifier).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn a_book_is_read_forwards_or_backwards_and_says_why() {
    for (days, direction) in [(steady(), "forwards"), (steady().into_iter().rev().collect(), "backwards")] {
        let archive = book(days);
        let (hits, confidence) = archive.score();
        assert!(hits > 0.95 && confidence > 0.75, "{hits} right at confidence {confidence}");
        assert_eq!(archive.order(), format!("It runs {direction} in time."));
        assert!(archive.estimate_of("c20").reason.starts_with("It lies between pages dated "));
    }
}

#[test]
fn a_shuffled_book_is_dated_as_if_it_had_no_order() {
    let mut days = steady();
    fastrand::Rng::with_seed(2).shuffle(&mut days);
    let archive = book(days);
    let ignoring =
        Settings { tolerance_days: Some(7), ignored_evidence: vec![EvidenceKind::Order], ..Settings::default() };
    archive.project.estimate(&ignoring, &Progress::default()).unwrap();
    let without = archive.estimate_of("c20");
    archive.score();
    assert_eq!((archive.estimate_of("c20"), archive.order().starts_with("No order")), (without, true));
}

#[test]
fn a_fresh_start_is_followed() {
    let (hits, _) = book(steady().into_iter().chain(steady().into_iter().map(|day| day + 20)).take(241)).score();
    assert!(hits > 0.9, "{hits}");
}

#[test]
fn a_mistyped_year_does_not_bend_the_book_and_the_audit_lists_it() {
    let mut days = steady();
    days[56] = days[56] + 365;
    let archive = book(days);
    assert!(archive.score().0 > 0.95);
    let articles = archive.project.placed_articles(&archive.container()).unwrap();
    let strays: Vec<_> = articles.iter().filter(|it| it.standing == Some(Standing::Stray)).map(|it| it.id).collect();
    archive.project.audit(&Settings::default(), &Progress::default()).unwrap();
    let suspects: Vec<_> = archive.project.suspects().unwrap().into_iter().map(|it| it.row.id).collect();
    assert_eq!((strays, suspects), (vec![archive.id("c56")], vec![archive.id("c56")]));
}

#[test]
fn datelines_without_years_turn_the_year_and_run_on_past_the_last_dated_page() {
    let books: [(i32, i32, &[i32]); 4] =
        [(44, 11, &[0]), (60, 10, &[0, 6, 12]), (100, 5, &[0, 10, 20, 30]), (60, 10, &[0, 6, 12, 59])];
    for (count, step_days, dated) in books {
        let row = |index: i32| {
            let day = day(1897, 1, 21) + step_days * index;
            let (date, dateline) =
                (if dated.contains(&index) { day.to_string() } else { String::new() }, day.in_words());
            format!(
                "c{index},Book,{index},{date},{day},\"OMAHA, {}.—The board met.\"\n",
                dateline.rsplit_once(' ').unwrap().0
            )
        };
        let (archive, rows) = (Archive::new(), (0..count).map(row).collect::<String>());
        archive.import("book.csv", &format!("id,container,position,date,truth,text\n{rows}"), false);
        let (hits, _) = archive.score();
        assert!(hits > 0.9, "{hits} of a book with {dated:?} dated");
    }
}

#[test]
fn places_can_be_set_and_reordered_and_undone() {
    let archive = book(steady());
    let project = &archive.project;
    project.move_article(archive.id("c1"), true).unwrap();
    assert_eq!(archive.first_identifiers(4), "c0 c2 c1 c3");
    project.place_articles(&[archive.id("c9"), archive.id("c8")], "Red book", "1a").unwrap();
    assert_eq!(archive.first_identifiers(5), "c0 c2 c9 c8 c1");
    project.place_articles(&[archive.id("c0")], "", "").unwrap();
    assert_eq!((archive.first_identifiers(1).as_str(), project.containers().unwrap()[0].1), ("c2", 120));
    project.place_articles(&[archive.id("c4")], "Blue book", &i64::MAX.to_string()).unwrap();
    project.place_articles(&[archive.id("c5"), archive.id("c6")], "Blue book", "").unwrap();
    (0..2).for_each(|_| assert!(project.undo().unwrap().is_some()));
    assert!(project.history(archive.id("c9")).unwrap()[0].what.contains("Red book, position 1a"));
    (0..3).for_each(|_| assert!(project.undo().unwrap().unwrap().sentence.contains("placing")));
    assert_eq!(archive.first_identifiers(5), "c0 c1 c2 c3 c4");
}

#[test]
fn a_persons_ties_hold_and_can_be_undone() {
    let (archive, days) = (book(steady()), steady());
    let project = &archive.project;
    project.tie_to_one_issue(&[archive.id("c3"), archive.id("c80")]).unwrap();
    project.tie_to_one_issue(&[archive.id("c5"), archive.id("c3")]).unwrap();
    project.put_before(archive.id("c50"), archive.id("c16")).unwrap();
    assert!(project.tie_to_one_issue(&[archive.id("c5"), archive.id("c8")]).is_err());
    assert!(project.put_before(archive.id("c16"), archive.id("c8")).is_err());
    archive.estimates(Some(7));
    let (tied, earlier) = (archive.estimate_of("c5"), archive.estimate_of("c50"));
    assert!(tied.day == days[80] && tied.reason.contains("same issue as c80"), "{tied:?}");
    assert!(earlier.range.unwrap().1 <= days[16], "{earlier:?}");
    project.untie(&[archive.id("c16")]).unwrap();
    archive.estimates(Some(7));
    assert!((archive.estimate_of("c50").day - days[50]).abs() <= 7);
    (0..4).for_each(|_| assert!(project.undo().unwrap().is_some()));
    assert!(archive.score().0 > 0.95);
}

#[test]
fn a_tie_that_limits_or_other_ties_rule_out_is_refused() {
    let archive = book(steady());
    let (project, [a, b, c, early, late]) =
        (&archive.project, ["c1", "c2", "c3", "c8", "c80"].map(|it| archive.id(it)));
    project.put_before(a, b).unwrap();
    project.put_before(b, c).unwrap();
    assert!(project.put_before(c, a).unwrap_err().to_string().contains("already tied"));
    project.put_before(late, a).unwrap();
    for refused in [project.put_before(c, early), project.tie_to_one_issue(&[c, early])] {
        let message = refused.unwrap_err().to_string();
        assert!(message.contains("c80 (") && message.contains("later than c8 ("), "{message}");
    }
    assert_eq!(project.ties_in_words(b).unwrap(), "Comes after c1. Comes before c3.");
    archive.estimates(Some(7));
    assert!(archive.estimate_of("c3").range.unwrap().0 >= steady()[80], "{:?}", archive.estimate_of("c3"));
}

#[test]
fn the_advice_is_to_date_the_part_that_has_no_dates() {
    let archive = book(steady());
    let undated: String = (0..60).map(|index| format!("e{index},Red book,{},Another notice.\n", 100 + index)).collect();
    archive.import("book.csv", &format!("id,Scrapbook,Page,text\n{undated}"), false);
    archive.project.estimate(&Settings::default(), &Progress::default()).unwrap();
    let advised = |count| archive.project.date_these_next(&[archive.container()], count).unwrap();
    let first = advised(3).remove(0);
    assert!(first.row.identifier.starts_with('e') && first.settles > 3.0, "{first:?}");
    archive.project.decide(first.row.id, &[Judgement::typed("1898-11-01").unwrap()]).unwrap();
    assert!(advised(10).iter().all(|it| it.row.id != first.row.id));
}
