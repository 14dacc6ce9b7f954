//! Exports that Dateline cannot split, and must not take for one article.

use std::sync::LazyLock;

use regex::Regex;

use super::europresse;
use crate::formats::read::input::failure::{Failure, Outcome};

const AS_A_TABLE: &str = "export the articles as CSV or XLSX, or save each as a file of its own";
/// A vendor's name, and a line that it has once in each article.
const MARKS: [(&str, &str); 7] = [
    ("APA", r#"^"[^"\n]{2,80}" (?:gefunden am|vom|Nr\. ?\S+ vom) [0-9]{2}\.[0-9]{2}\.[0-9]{4}"#),
    ("NewsBank", r"^Record Number: ?\S+\s*$"),
    ("EBSCO", r"^Record: [0-9]+\s*$"),
    ("Gale", r"^Gale Document Number: ?GALE"),
    ("Genios", r"^Dauerhafte Adresse des Dokuments:"),
    ("Westlaw", r"^[0-9]{4} WLNR [0-9]+\s*$"),
    ("Nexis", r"^\s*(?:LOAD-DATE|Load-Date): "),
];

pub fn refuse(text: &str) -> Outcome {
    static PATTERNS: LazyLock<[Regex; 7]> = LazyLock::new(|| MARKS.map(|(_, mark)| line_pattern(mark)));
    static LABELS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            "title|headline|titel|titre",
            "(?:publication |pub )?date|published|datum",
            "source|publication|newspaper|(?:full )?text|body|quelle",
        ]
        .map(|labels| line_pattern(&format!(r"(?i)^[ \t]*(?:{labels}) ?:")))
    });
    let refusal =
        |what: &str, remedy: &str| Err(Failure::File(format!("It is {what}, which Dateline cannot split; {remedy}.")));
    let is_repeated = |pattern: &Regex| pattern.find_iter(text).nth(1).is_some();
    let mut numbers = europresse::NUMBER.find_iter(text).map(|number| number.as_str());
    if numbers.next().is_some_and(|first| numbers.any(|other| other != first)) {
        return refusal("a Europresse export", "save the articles as HTML instead");
    }
    let is_list_of_results = text.contains("Job Number:") && text.contains("Client/Matter:");
    let is_labelled_list = || {
        let [titles, dates, others] = LABELS.each_ref().map(|label| label.find_iter(text).count());
        let begins_so = LABELS[0].find(text).is_some_and(|first| text[..first.start()].split_whitespace().count() < 40);
        begins_so && titles > 1 && dates == titles && others >= titles
    };
    match MARKS.iter().zip(&*PATTERNS).find(|(_, pattern)| is_repeated(pattern)) {
        Some(((vendor, _), _)) => refusal(&format!("an export of several articles from {vendor}"), AS_A_TABLE),
        None if is_list_of_results => {
            Err(Failure::file("It is the list of a Nexis search's results, and holds no articles."))
        }
        None if is_labelled_list() => refusal("a list of articles with labelled fields", AS_A_TABLE),
        None => Ok(()),
    }
}

fn line_pattern(pattern: &str) -> Regex {
    Regex::new(&format!("(?m){pattern}")).expect("the pattern is valid")
}
