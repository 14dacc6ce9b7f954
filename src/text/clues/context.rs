//! The cues around a clue: its place on the page, its prepositions and its tense.

use super::{Clue, Cue, Passage};
use crate::text::{Language, TokenKind};

/// How many tokens on either side are searched for the clue's line and its tense.
const REACH: usize = 14;

pub(super) fn cue_of(word: &str, language: Language) -> Option<Cue> {
    Some(match (language, word) {
        (Language::German, "am" | "vom" | "zum") | (Language::French, "le" | "du") | (Language::Japanese, "に") => {
            Cue::On
        }
        (Language::German, "im") | (Language::French, "en") => Cue::In,
        (Language::German, "war" | "waren" | "wurde" | "wurden" | "hatte" | "hatten" | "sagte") => Cue::Past,
        (Language::German, "wird" | "werden" | "soll" | "sollen" | "findet") => Cue::Future,
        (Language::French, "était" | "été" | "avait" | "fut" | "ont") | (Language::Japanese, "た" | "した") => {
            Cue::Past
        }
        (Language::French, "sera" | "seront" | "aura" | "doit" | "va")
        | (Language::Japanese, "予定" | "開催" | "発売") => Cue::Future,
        (_, "on" | "dated" | "of") => Cue::On,
        (_, "in" | "during" | "early" | "late" | "mid") => Cue::In,
        (_, "since" | "from" | "ended" | "after" | "seit" | "ab" | "depuis" | "dès" | "から" | "より" | "以来") => {
            Cue::Since
        }
        (_, "born" | "founded" | "established" | "geboren" | "gegründet" | "né" | "née" | "fondé") => Cue::Since,
        (_, "until" | "till" | "by" | "through" | "before" | "to" | "ending" | "bis" | "jusqu" | "avant" | "まで") => {
            Cue::Until
        }
        (
            _,
            "last" | "ult" | "ultimo" | "yesterday" | "vergangenen" | "letzten" | "gestern" | "gestrigen" | "dernier"
            | "hier" | "昨年" | "去年" | "先月" | "昨日",
        ) => Cue::Last,
        (
            _,
            "next" | "coming" | "tomorrow" | "kommenden" | "nächsten" | "prochain" | "demain" | "来年" | "来月"
            | "明日",
        ) => Cue::Next,
        (
            _,
            "today" | "tonight" | "this" | "heute" | "heutigen" | "aujourd" | "ce" | "本日" | "今日" | "今月" | "今年",
        ) => Cue::Today,
        (_, "was" | "were" | "had" | "said" | "did" | "told" | "took" | "rose" | "fell") => Cue::Past,
        (_, "will" | "shall" | "due" | "scheduled" | "expected" | "plans" | "payable" | "be") => Cue::Future,
        _ => return None,
    })
}

pub(super) fn mark_surroundings(passage: &Passage, clue: &mut Clue) {
    let tokens = passage.tokens;
    let first = tokens.partition_point(|token| token.end <= clue.start);
    let after = tokens.partition_point(|token| token.start < clue.end);
    clue.neighbours = [first.checked_sub(1), Some(after)]
        .map(|index| index.and_then(|index| passage.words.get(index)).map_or(0, |word| word.hash));
    clue.mark(Cue::InTitle, passage.is_title);
    clue.mark(Cue::Opening, !passage.is_title && first < 16);
    clue.mark(Cue::Early, !passage.is_title && first < 60);
    clue.mark(Cue::Closing, !passage.is_title && tokens.len() - after < 8);
    clue.mark(Cue::Possessive, matches!(passage.written(after), "'s" | "’s"));
    clue.mark(Cue::Bracketed, matches!(passage.written(after), ")" | "）" | "]"));
    let written = &passage.text[clue.range()];
    clue.mark(Cue::Capitals, written.contains(char::is_uppercase) && !written.contains(char::is_lowercase));
    clue.mark(Cue::WithWeekday, clue.weekday.is_some() && clue.day.is_some());
    let true_weekday = clue.first_day().filter(|_| clue.day.is_some()).map(|day| day.weekday());
    clue.mark(Cue::WrongWeekday, true_weekday.zip(clue.weekday).is_some_and(|(real, named)| real != named));
    let follows_preposition = mark_wording(passage, clue, first, after);
    mark_layout(passage, clue, first, after, follows_preposition);
}

/// Returns whether a preposition ties the clue into a sentence.
fn mark_wording(passage: &Passage, clue: &mut Clue, first: usize, after: usize) -> bool {
    let cue_at = |index: usize| passage.words.get(index).and_then(|word| word.cue);
    let is_tense = |cue: &Cue| matches!(cue, Cue::Past | Cue::Future);
    let skips_article = first > 1 && passage.written(first - 1).eq_ignore_ascii_case("the");
    let before = first.checked_sub(1 + usize::from(skips_article)).and_then(cue_at).filter(|cue| !is_tense(cue));
    let is_postposition =
        |cue: &Cue| !is_tense(cue) && (passage.language == Language::Japanese || matches!(cue, Cue::Last | Cue::Next));
    let adverb = (first.saturating_sub(3)..first)
        .filter_map(cue_at)
        .find(|cue| matches!(cue, Cue::Today | Cue::Last | Cue::Next | Cue::Since));

    let in_sentence = |index: &usize| !matches!(passage.written(*index), "." | "。" | "!" | "?");
    let tense_before =
        (first.saturating_sub(REACH)..first).rev().take_while(in_sentence).filter_map(cue_at).find(is_tense);
    let tense_after = || (after..after + REACH).take_while(in_sentence).filter_map(cue_at).find(is_tense);
    for cue in
        [before, cue_at(after).filter(is_postposition), adverb, tense_before.or_else(tense_after)].into_iter().flatten()
    {
        clue.mark(cue, true);
    }
    // A full date that qualifies a noun names an event of the past, as in "December 7, 1941's attack".
    if clue.year.is_some() && clue.day.is_some() && matches!(passage.written(after), "'s" | "’s" | "の") {
        clue.mark(Cue::Since, true);
        return true;
    }
    // "Paris, le 9 mars" and "Wien, am 9. März" are datelines all the same.
    before.is_some_and(|cue| !matches!(cue, Cue::Today))
        && !(first > 1 && passage.written(first - 2) == "," && passage.language != Language::English)
}

fn mark_layout(passage: &Passage, clue: &mut Clue, first: usize, after: usize, follows_preposition: bool) {
    let tokens = passage.tokens;
    let ends_line = |index: usize| tokens.get(index).is_none_or(|token| token.starts_line);
    let line_start = (first.saturating_sub(REACH)..=first).rev().find(|&index| ends_line(index));
    let line_end = (after..after + REACH).find(|&index| ends_line(index));
    // The words of a sentence are mostly in lower case; those of a masthead or a place are not.
    let is_prose = |range: std::ops::Range<usize>| {
        let is_plain = |index: &usize| {
            let written = passage.written(*index);
            let is_hiragana = |c| matches!(c, 'ぁ'..='ゖ');
            let is_lower_case = written.starts_with(char::is_lowercase) && written.len() > 1;
            written.contains(is_hiragana) || is_lower_case && !matches!(written, "of" | "den" | "le" | "am" | "de")
        };
        range.into_iter().any(|index| is_plain(&index))
    };
    let opens_line = !follows_preposition && line_start.is_some_and(|start| !is_prose(start..first));
    let next = after + usize::from(matches!(passage.written(after), "." | ",") && !ends_line(after));
    let is_closed = matches!(passage.written(next), "—" | "–" | "-" | "(" | "―" | "_");
    let follows_place = first > 1 && matches!(passage.written(first - 1), "," | ".") && line_start != Some(first);
    let follows_capitals = follows_place
        && passage.written(first - 2).len() > 3
        && !passage.written(first - 2).contains(char::is_lowercase);
    let has_day = clue.day.is_some() && clue.month.is_some();
    // In a narrow column a sentence can wrap so that its date has a line to itself.
    let continues = line_end.is_some_and(|end| passage.written(end).starts_with(char::is_lowercase))
        || line_start == Some(first)
            && first > 0
            && tokens[first - 1].kind == TokenKind::Word
            && passage.written(first - 1).starts_with(char::is_lowercase);
    clue.mark(Cue::StartsLine, line_start == Some(first));
    clue.mark(Cue::EndsLine, ends_line(next));
    clue.mark(Cue::Heading, opens_line && !continues && line_end.is_some_and(|end| !is_prose(after..end)));
    let closes_sentence = passage.written(after) == "." || passage.written(after) == ":";
    // Line breaks are often lost, which leaves a masthead running straight into the first sentence.
    let runs_on = passage.written(next).starts_with(|c: char| c.is_lowercase() || matches!(c, 'ぁ'..='ゖ' | '、'));
    let heads_text = clue.year.is_some() && first < 16 && !runs_on;
    clue.mark(
        Cue::Dateline,
        has_day
            && (opens_line && (is_closed || heads_text || closes_sentence && (follows_place || first < 16))
                || follows_capitals
                || follows_place && is_closed),
    );
}
