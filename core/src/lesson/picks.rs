//! The answers of a question that the reader answers on the stage.

use super::format::Answer;
use crate::model::{NodeId, Position, View};
use itertools::Itertools;

pub fn of_node(node: NodeId) -> Answer {
    Answer { text: node.to_string(), pointer: Some(node.to_string()), ..Answer::default() }
}

pub fn of_entry(Position { index, term }: Position) -> Answer {
    Answer {
        text: format!("Index {index}, term {term}"),
        pointer: Some(format!("{index}@{term}")),
        ..Answer::default()
    }
}

/// Each entry on the stage once, from left to right.
pub fn entries_in(view: &View) -> Vec<Position> {
    let entries = view.nodes.iter().flat_map(|node| node.log.entries.iter().map(|entry| entry.position()));
    entries.sorted_by_key(|entry| (entry.index, entry.term)).dedup().collect()
}
