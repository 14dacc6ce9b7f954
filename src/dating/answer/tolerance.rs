use crate::domain::{Day, Settings};
use crate::text::Document;

const CHOICES: [u32; 6] = [1, 7, 30, 90, 365, 1825];

/// The tolerance that was set, or else the finest usual one that suits the dated articles.
///
/// Its window has to hold about ten of them and to be no finer than they are dated. A week is the
/// least, unless the whole collection spans only weeks. The outer tenths are ignored as strays.
pub fn tolerance_days(documents: &[Document], settings: &Settings) -> u32 {
    if let Some(days) = settings.tolerance_days {
        return days;
    }
    let mut spans: Vec<(Day, Day)> = documents.iter().filter_map(|document| document.date?.closed()).collect();
    if spans.len() < 2 {
        return 7;
    }
    spans.sort_unstable();
    let middle = &spans[spans.len() / 10..spans.len() - spans.len() / 10];
    let span_days = middle[middle.len() - 1].1 - middle[0].0 + 1;
    let days_per_ten = 10.0 * f64::from(span_days) / middle.len() as f64;
    let mut widths: Vec<i32> = middle.iter().map(|(first, last)| *last - *first + 1).collect();
    let fine_width = *widths.select_nth_unstable(middle.len() / 4).1;
    let least = if span_days <= 45 && middle.len() >= 100 { 1 } else { 7 };
    // A sparse collection still gets a tolerance that is small beside its span.
    let needed = days_per_ten.min(f64::from(span_days) / 40.0).max(f64::from(fine_width));
    CHOICES.into_iter().find(|&days| days >= least && f64::from(2 * days + 1) >= needed).unwrap_or(1825)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{DateSpan, Precision};

    fn suited(count: i32, span_days: i32, precision: Precision) -> u32 {
        let days = (0..count).map(|index| Day(index * span_days / count)).chain([Day::MIN, Day::MAX]);
        let documents: Vec<_> =
            days.map(|day| Document { date: Some(DateSpan::unit(day, precision)), ..Document::default() }).collect();
        tolerance_days(&documents, &Settings::default())
    }

    #[test]
    fn suits_span_density_and_precision() {
        assert_eq!(suited(500, 21, Precision::Day), 1);
        assert_eq!(suited(4000, 550, Precision::Day), 7);
        assert_eq!(suited(1000, 5000, Precision::Day), 30);
        assert_eq!(suited(300, 22_000, Precision::Day), 365);
        assert_eq!(suited(4000, 5000, Precision::Year), 365);
    }
}
