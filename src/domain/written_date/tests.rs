use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn edtf(wording: &str) -> String {
    match parse(wording, None) {
        Ok(Some(span)) => span.edtf(),
        Ok(None) => "none".into(),
        Err(Unreadable::AmbiguousOrder(_)) => "ambiguous".into(),
        Err(Unreadable::Nonsense(_)) => "nonsense".into(),
        Err(Unreadable::NoSuchDay(_)) => "no such day".into(),
    }
}

/// Each line is what is expected, then the wordings that give it.
const SPELLINGS: &str = "
1906-03-17 | March 17, 1906 | 17 Mar. 1906 | 1906 March 17 | Saturday, the 17th of March 1906 | 17-MAR-1906 | 19060317
1906-03-17 | 17. März 1906 | Sonnabend, den 17ten März 1906 | le 17 mars 1906 | 17.III.1906 | 1906/3/17 | 17/03/1906
1906-03-17 | 3/17/1906 | 17. 3. 1906 | [17 March 1906] | 明治39年3月17日 | １９０６年３月１７日(土) | 一九〇六年三月十七日
1906-03-17 | 1906-03-17T23:59:59-11:00 | 1906-03-17 00:00:00+14 | Sat, 17 Mar 1906 23:10:00 -0800 (PST) | 19060317T2359Z
1906-03-17 | March 17, 1906 Saturday 11:50 PM EST | 17-MAR-1906 15:37:46.03 | Sat Mar 17 23:10:00 UTC 1906 | 19060317.0
2012-09-04 | 2012年9月4日 | 1346716800 | 1346716800000 | 20120904101500 | 2012-09-04T00:30:00.000Z | 2012年9月4日 10時15分
2008-04-30 | 1209513600 | 1209513600.25 | 1209513600000 | 20080430093000Z | 200804300930 | 20080430T093000+01:00
2000-01-01 | 946684800 | 946728000 | 946728000000
1923-05-02 | -1472774400 | -1472774400000 | -1472731200000
1931-01-06 | mar. 6 janv. 1931 | 6 januari 1931 dinsdag | martes, 6 de enero de 1931 | Tirsdag 6. Januar 1931
1931-03-06 | mar. 6 1931 | Mar 6th 1931
1700/1899 | 1700-1899
17XX/18XX | 18th-19th century | 18th to 19th century
1931 | 1931 (bulk 1931) | 1931, undated | 1931 and undated
1920/1950 | 1920-1950, bulk 1930-1935 | 1920-1950 (bulk 1930s)
nonsense | 1923.1 | 1923050214 | 192305021 | 192313011200
1906-05-01 | 1er mai 1906 | 1 May 1906.
1783-02 | 17830200 | 1783-02-00 | 1783-02-XX | February 1783 | 2/1783 | 178302 | févr. 1783 | 1783-02-?? | 00/02/1783
2016 | 2016-00-00 | 2016 | [2016] | 2016. | 2016.0 | 2016年 | early 2016 | 2016-XX-XX
1923~ | circa 1923 | c. 1923 | ca.1923 | c1923 | [ca. 1923] | um 1923 | vers 1923 | 1923年頃 | n.d. [c. 1923]
1923? | [1923?] | 1923 (?) | probably 1923
1923% | circa 1923?
1814-12? | [18141200?]
192X | 192- | [192-] | 1920s | 1920's | the 1920s | 192u | 192? | 1920er Jahre | années 1920 | 1920年代 | mid-1920s
192X? | [192-?]
18XX | 18-- | 19th century | 19. Jh. | 1800–1899
1923-03/1923-05 | Spring 1923 | 1923-21 | March-May 1923 | 1923 March-May | printemps 1923 | 1923年春
1923-12/1924-02 | Winter 1923-24 | winter 1923/1924
1922-12/1924-02 | Winter 1923
1771/1776 | 1771-76 | 1771–1776 | 1771 - 1776 | 1771/76 | from 1771 to 1776 | [1771..1776]
1920/1921 | 1920-21 | 1920 or 1921
1901/1902 | 1901/02
1999/2000 | 1999/00
1915/1918 | between 1915 and 1918 | zwischen 1915 und 1918 | entre 1915 et 1918
1906-03-17/1906-03-19 | 17-19 March 1906 | March 17-19, 1906 | 1906 March 17-19 | 1906-03-17 - 1906-03-19
1838-11/1838-12 | 18381100, 18381200 | Nov./Dec. 1838
../1866 | before 1867 | vor 1867 | avant 1867 | not after 1866 | pre-1867
1868/.. | after 1867 | 1868- | not before 1868 | 1868年以降
none | | n.d. | [n.d.] | undated | Not available | N/A | 0000-00-00 | s.d. | o. J. | 不明 | ? | NULL
ambiguous | 03/04/1923 | 3.4.1923 | 03-04-1923 10:15
nonsense | 3/17/06 | 17-Mar-06 | 17 March | 1918-1915 | 42766 | 923 | soon | 1887030901
no such day | 1923-02-30 | 31/04/1923 | 30 February 1923 | Feb. 29th, 1900
nonsense | 1923-13-01 | Box 1923 | 1923-05-02-07 | 1923 12 May 14 | 17 1906
";

#[test]
fn reads_each_spelling() {
    let mut wrong = Vec::new();
    for line in SPELLINGS.trim().lines() {
        let mut cells = line.split('|').map(str::trim);
        let expected = cells.next().unwrap();
        wrong.extend(cells.map(|wording| (wording, edtf(wording))).filter(|(_, read)| read != expected));
    }
    assert_eq!(wrong, []);
}

#[test]
fn an_order_settles_figures_and_nothing_else() {
    let read = |wording, order| parse(wording, Some(order)).map(|span| span.unwrap().edtf());
    assert_eq!(read("03/04/1923", DateOrder::DayFirst).unwrap(), "1923-04-03");
    assert_eq!(read("03/04/1923", DateOrder::MonthFirst).unwrap(), "1923-03-04");
    assert_eq!(read("1923/03/04", DateOrder::DayFirst).unwrap(), "1923-03-04");
    assert!(read("03/25/1923", DateOrder::DayFirst).is_err());
}

fn spans(from: Day) -> impl Strategy<Value = DateSpan> {
    let day = || (from.0..=Day::MAX.0).prop_map(Day);
    (day(), day(), 0..5usize, 0..4usize, 0..4).prop_map(|(one, other, precision, certainty, shape)| {
        let precision = Precision::ALL[precision];
        let (start, end) = (DateSpan::unit(one.min(other), precision), DateSpan::unit(one.max(other), precision));
        let (first, last) = match shape {
            0 => (start.first, start.last),
            1 => (start.first, end.last),
            2 => (start.first, None),
            _ => (None, end.last),
        };
        DateSpan { first, last, precision, certainty: Certainty::ALL[certainty] }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn reads_back_edtf(span in spans(Day::from_ymd(100, 1, 1).unwrap())) {
        prop_assert_eq!(parse(&span.edtf(), None), Ok(Some(span)));
    }

    #[test]
    fn reads_back_words(span in spans(Day::from_ymd(1000, 1, 1).unwrap())) {
        prop_assert_eq!(parse(&span.in_words(), None), Ok(Some(span)));
    }

    #[test]
    fn a_time_and_zone_never_shift_the_day(day in -90_000..30_000, hour in 0..24, zone in -12..=14) {
        let wording = format!("{}T{hour:02}:30:00{zone:+03}:00", Day(day));
        prop_assert_eq!(parse(&wording, None), Ok(Some(DateSpan::day(Day(day)))));
    }

    #[test]
    fn whatever_is_read_is_a_proper_span(wording in "([0-9]{1,4}|[-/.,?~x ]|May|before |年|é|winter |\\PC){0,8}") {
        if let Ok(Some(span)) = parse(&wording, None) {
            let (first, last) = span.limits();
            prop_assert!(span.first.or(span.last).is_some() && Day::MIN <= first && first <= last && last <= Day::MAX);
        }
    }
}
