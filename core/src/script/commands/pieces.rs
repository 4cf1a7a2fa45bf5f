//! Small parts that several commands use to read, print and complete.

use crate::model::{Keyword, NodeId, NodeSet, NodeView, View};
use crate::script::scanner::{Parsed, Scanner};
use std::fmt::Display;

pub fn link_between_two(line: &mut Scanner) -> Parsed<(NodeId, NodeId)> {
    let start = line.clone();
    let (from, to) = line.link()?;
    if from == to {
        return Err(start.link_to_itself());
    }
    Ok((from, to))
}

/// Nothing, if there is no value.
pub fn optional(prefix: &str, value: Option<impl Display>) -> String {
    value.map(|value| format!("{prefix}{value}")).unwrap_or_default()
}

pub fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| word.to_string()).collect()
}

/// Each as `name=`.
pub fn setting_names<Setting: Keyword>() -> Vec<String> {
    Setting::ALL.iter().map(|setting| format!("{}=", setting.word())).collect()
}

pub fn ids(nodes: NodeSet) -> Vec<String> {
    nodes.iter().map(|node| node.0.to_string()).collect()
}

pub fn all_ids(view: &View) -> Vec<String> {
    ids(view.nodes_where(|_| true))
}

/// Completes a command whose only argument is one or more nodes that pass the `test`.
pub fn node_first(typed: &[&str], view: &View, test: impl Fn(&NodeView) -> bool) -> Vec<String> {
    if typed.is_empty() { ids(view.nodes_where(test)) } else { Vec::new() }
}

/// Completes a command whose only argument is a link.
pub fn link_first(typed: &[&str], view: &View) -> Vec<String> {
    if typed.is_empty() { all_links(view) } else { Vec::new() }
}

pub fn all_links(view: &View) -> Vec<String> {
    let all = view.nodes_where(|_| true);
    all.iter().flat_map(|from| (all - from.into()).iter().map(move |to| format!("{}->{}", from.0, to.0))).collect()
}
