//! The dating report: one HTML file with no script, and nothing to fetch.

use quick_xml::escape::escape;

use super::entry::{Entry, Layout};
use super::{Entries, Output, unwritable};
use crate::domain::{DateOrigin, DateSpan, Day, Estimate, Explanation, Result, Witness};

const HEAD: &str = concat!(
    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">",
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">",
    "<meta name=\"viewport\" content=\"width=device-width\"><title>Dating report</title><style>\n",
    include_str!("report.css"),
    "</style></head><body>\n"
);
const CURVE_WIDTH: f32 = 720.0;
const CURVE_HEIGHT: f32 = 130.0;

pub(super) fn write(layout: &Layout, entries: Entries, output: Output) -> Result<()> {
    let today =
        jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%-d %B %Y").to_string();
    let imprint = format!("Dating report · Dateline {} · {today}", env!("CARGO_PKG_VERSION"));
    write!(output, "{HEAD}").map_err(unwritable)?;
    for entry in entries {
        writeln!(output, "<article><p class=\"weak\">{imprint}</p>{}</article>", article(&entry?, layout))
            .map_err(unwritable)?;
    }
    writeln!(output, "</body></html>").map_err(unwritable)
}

fn article(entry: &Entry, layout: &Layout) -> String {
    let (date, explanation) = (entry.best_date(layout), &entry.evidence.explanation);
    let origin = date.origin.map(DateOrigin::name).map(|name| format!("<span class=\"origin\">{name}</span>"));
    let known = [
        ("Identifier", Some(entry.identifier.clone())),
        ("Date in EDTF", date.span.map(|span| span.edtf())),
        ("Recorded date", entry.recorded.map(|date| date.in_words())),
        ("Limits", entry.review.bounds.map(|bounds| bounds.in_words())),
        ("Reviewer's note", entry.review.note.clone()),
        ("Source", entry.source.clone()),
        ("Topic", entry.topic.clone()),
    ];
    let own = entry.own_columns.iter().map(|(heading, value)| (heading.as_str(), Some(value.clone())));
    let clues = explanation.clues.iter().map(|clue| {
        let wording =
            if clue.in_title { &entry.title } else { &entry.text }.get(clue.range.clone()).unwrap_or_default();
        let bearing = if clue.supports_estimate { "fits" } else { "does not point to" };
        format!("“{wording}”, read as {}; {bearing} the estimate.", clue.reading)
    });
    let sections = [
        (
            "The estimate",
            explanation.estimate.as_ref().map(|it| estimate(it, explanation, &date.explanation)).unwrap_or_default(),
        ),
        ("Calendar clues", list(clues)),
        ("Similar dated articles", witnesses(&explanation.witnesses)),
        ("History", list(entry.evidence.history.iter().cloned())),
        ("Text", marked_text(&entry.text, explanation)),
    ];
    let sections = sections.iter().filter(|(_, html)| !html.is_empty());
    format!(
        "<h1>{}</h1><p class=\"date\">{}{}</p><p>{}</p>{}\n{}",
        escape(&entry.heading),
        date.wording(),
        origin.unwrap_or_default(),
        escape(&date.explanation),
        facts(known.into_iter().chain(own)),
        sections.map(|(heading, html)| format!("<h2>{heading}</h2>{html}\n")).collect::<String>()
    )
}

fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    let row = |(name, fact): (&str, Option<String>)| {
        Some(format!("<tr><th scope=\"row\">{}</th><td>{}</td></tr>", escape(name), escape(fact?)))
    };
    format!("<table>{}</table>", facts.into_iter().filter_map(row).collect::<String>())
}

fn list(lines: impl Iterator<Item = String>) -> String {
    let items: String = lines.map(|line| format!("<li>{}</li>", escape(line))).collect();
    if items.is_empty() { items } else { format!("<ul>{items}</ul>") }
}

/// Leaves out the grounds if they have been `said` above.
fn estimate(estimate: &Estimate, explanation: &Explanation, said: &str) -> String {
    let other = |(day, share): &(Day, f32)| format!("{} ({:.0}%)", day.in_words(), share * 100.0);
    let others: Vec<_> = estimate.alternatives.iter().map(other).collect();
    let range = estimate.range.and_then(|(first, last)| DateSpan::between(Some(first), Some(last)));
    let grounds = Some(estimate.grounds(explanation.tolerance_days)).filter(|grounds| !said.contains(grounds));
    let table = facts([
        ("Likeliest day", Some(estimate.day.in_words())),
        ("Grounds", grounds),
        ("80% range", range.map(|range| range.in_words())),
        ("Or else", (!others.is_empty()).then(|| others.join(", "))),
    ]);
    if explanation.curve.is_empty() { table } else { table + &curve(estimate, explanation) }
}

fn curve(estimate: &Estimate, explanation: &Explanation) -> String {
    let (first, last) = explanation.period_to_show(estimate, None);
    let x = |day: Day| (day.clamp(first, last + 1) - first) as f32 / (last + 1 - first) as f32 * CURVE_WIDTH;
    let steps = || explanation.curve.iter().filter(|step| step.last >= first && step.first <= last);
    let peak = steps().map(|step| step.height).fold(f32::MIN_POSITIVE, f32::max);
    let bars: String = steps()
        .map(|step| {
            // A day among decades still shows.
            let (left, top) = (x(step.first), CURVE_HEIGHT - step.height / peak * (CURVE_HEIGHT - 6.0));
            format!("M{left:.1} {CURVE_HEIGHT}V{top:.1}H{:.1}V{CURVE_HEIGHT}", x(step.last + 1).max(left + 0.8))
        })
        .collect();
    let band = |(first, last): (Day, Day), paint: &str| {
        format!(
            "<rect x=\"{:.1}\" width=\"{:.1}\" height=\"{CURVE_HEIGHT}\" {paint}/>",
            x(first),
            x(last + 1) - x(first)
        )
    };
    let tolerance = explanation.tolerance_days as i32;
    let range = estimate.range.map(|range| band(range, "fill=\"#e8ebf0\"")).unwrap_or_default();
    let window = band(
        (estimate.day - tolerance, estimate.day + tolerance),
        "fill=\"none\" stroke=\"#000\" stroke-dasharray=\"3\"",
    );
    let labels = [(first, 0.0, "start"), (first + (last - first) / 2, 0.5, "middle"), (last, 1.0, "end")].map(
        |(day, share, anchor)| {
            let (x, y) = (share * CURVE_WIDTH, CURVE_HEIGHT + 5.0);
            format!(
                "<path d=\"M{x} {y}v-5\" stroke=\"#000\"/><text x=\"{x}\" y=\"{}\" text-anchor=\"{anchor}\">{}</text>",
                y + 13.0,
                day.in_words()
            )
        },
    );
    format!(
        "<figure><svg viewBox=\"0 0 {CURVE_WIDTH} {}\" role=\"img\" aria-label=\"How likely each day is\">{range}\
        <path d=\"{bars}\" fill=\"#5b86e0\"/>{window}<path d=\"M0 {CURVE_HEIGHT}H{CURVE_WIDTH}\" stroke=\"#000\"/>{}</svg>\
        <figcaption>How likely each day is. The dashes mark the chosen window{}.</figcaption></figure>",
        CURVE_HEIGHT + 24.0,
        labels.concat(),
        if range.is_empty() { "" } else { ", and the grey band the 80% range" }
    )
}

fn witnesses(witnesses: &[Witness]) -> String {
    let row = |witness: &Witness| {
        format!(
            "<tr><td>{}<br><span class=\"weak\">{} · shares {}</span></td><td style=\"width:10rem\">{}<br>\
            <span class=\"weak\">{:.0}% alike, {}</span></td></tr>",
            escape(&witness.title),
            escape(witness.provenance()),
            escape(witness.shared_words.join(", ")),
            witness.date.in_words(),
            witness.similarity * 100.0,
            if witness.supports_estimate { "agrees" } else { "differs" }
        )
    };
    if witnesses.is_empty() {
        String::new()
    } else {
        format!("<table>{}</table>", witnesses.iter().map(row).collect::<String>())
    }
}

fn marked_text(text: &str, explanation: &Explanation) -> String {
    let mut ranges: Vec<_> =
        explanation.clues.iter().filter(|clue| !clue.in_title).map(|clue| clue.range.clone()).collect();
    ranges.sort_by_key(|range| range.start);
    let (mut html, mut done) = (String::new(), 0);
    for range in ranges {
        if let Some((before, clue)) = text.get(done..range.start).zip(text.get(range.clone())) {
            html += &format!("{}<mark>{}</mark>", escape(before), escape(clue));
            done = range.end;
        }
    }
    if text.is_empty() { html } else { format!("<div class=\"text\">{html}{}</div>", escape(&text[done..])) }
}
