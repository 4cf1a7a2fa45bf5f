//! Suggests how a half-typed console line may go on.

use super::commands::{command_named, commands};
use crate::model::View;

/// Whole lines that extend `typed`, given what exists in `view`.
pub fn completions(typed: &str, view: &View) -> Vec<String> {
    let start = typed.rfind([' ', ',', ';']).map_or(0, |separator| separator + 1);
    let (head, partial) = typed.split_at(start);
    let partial = partial.to_ascii_lowercase();
    let head_words = head.rsplit(';').next().unwrap_or_default().to_ascii_lowercase();
    let mut options = next_words(&head_words.split_whitespace().collect::<Vec<_>>(), head.ends_with(','), view);
    options.dedup();
    options
        .into_iter()
        .filter(|option| option.starts_with(&partial) && *option != partial)
        .map(|option| format!("{head}{option}"))
        .collect()
}

fn next_words(words: &[&str], in_list: bool, view: &View) -> Vec<String> {
    let Some((first, rest)) = words.split_first() else {
        return commands().map(|command| command.word.into()).collect();
    };
    match command_named(first) {
        None => Vec::new(),
        Some(_) if in_list => view.nodes.iter().map(|node| node.id.0.to_string()).collect(),
        Some(command) => (command.complete)(rest, view),
    }
}
