//! What a run says, for a `said` claim that fails.

use crate::explain;
use crate::model::printable;
use crate::script::text::quoted;
use crate::timeline::Timeline;

fn sentences(timeline: &Timeline) -> impl Iterator<Item = String> {
    let lines = (1..=timeline.cursor()).flat_map(|cursor| explain::lines_of_step(timeline, cursor));
    lines.map(|line| line.explanation.wording().to_string())
}

/// Why a `said` of this text is false, whether it is negated or not.
pub fn instead_of(text: &str, timeline: &Timeline) -> String {
    if let Some(sentence) = sentences(timeline).find(|sentence| sentence.contains(text)) {
        return format!("the run says “{}”", printable(&sentence));
    }
    let missing = format!("no sentence of the run has {}", quoted(text));
    match sentences(timeline).max_by_key(|sentence| likeness(text, sentence)) {
        Some(nearest) => format!("{missing}; the nearest is “{}”", printable(&nearest)),
        None => missing,
    }
}

/// The text is only a piece of a sentence, so the words in common count first, and then the letters.
fn likeness(text: &str, sentence: &str) -> (usize, u32) {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).take(64)
    }
    let shared = words(text).filter(|wanted| words(sentence).any(|word| word.eq_ignore_ascii_case(wanted))).count();
    let start: String = text.chars().take(400).collect();
    (shared, (strsim::sorensen_dice(&start, sentence) * 1000.0) as u32)
}
