//! Suggests how a half-typed console line may go on.

use super::{COMMANDS, settings};
use crate::model::*;

/// Whole lines that extend `typed`, given what exists in `view`.
pub fn completions(typed: &str, view: &View) -> Vec<String> {
    let start = typed.rfind([' ', ',']).map_or(0, |separator| separator + 1);
    let (head, partial) = typed.split_at(start);
    let partial = partial.to_ascii_lowercase();
    let head_words = head.to_ascii_lowercase();
    let mut options = next_words(&head_words.split_whitespace().collect::<Vec<_>>(), head.ends_with(','), view);
    options.dedup();
    options
        .into_iter()
        .filter(|option| option.starts_with(&partial) && *option != partial)
        .map(|option| format!("{head}{option}"))
        .collect()
}

fn next_words(words: &[&str], in_list: bool, view: &View) -> Vec<String> {
    let plain = |words: &[&str]| words.iter().map(|word| word.to_string()).collect::<Vec<_>>();
    let named = |names: &[&str]| names.iter().map(|name| format!("{name}=")).collect();
    let ids = |nodes: NodeSet| nodes.iter().map(|node| node.0.to_string()).collect::<Vec<_>>();
    let all = view.nodes_where(|_| true);
    let messages = || view.messages.iter().take(20).map(|flight| &flight.message);
    match words {
        _ if in_list => ids(all),
        [] => COMMANDS.iter().map(|command| command.name().into()).collect(),
        ["deliver" | "drop" | "duplicate" | "hold" | "release"] => {
            let kinds = MessageKind::ALL.iter().filter(|&&kind| messages().any(|message| message.kind == kind));
            kinds.map(MessageKind::to_string).chain(messages().map(|message| message.id.to_string())).collect()
        }
        ["restart"] => ids(view.nodes_where(|node| !node.is_up())),
        ["accept"] => ids(view.nodes_where(|node| node.rejecting.is_some())),
        ["recover"] => ids(view.nodes_where(|node| node.needs_recovery)),
        ["start"] => ids((1..=limits::MAX_NODE).map(NodeId).filter(|&node| !all.contains(node)).take(3).collect()),
        ["campaign" | "propose" | "read" | "crash" | "compact" | "conf"] => ids(view.nodes_where(NodeView::is_up)),
        ["settle" | "isolate" | "reject" | "wipe" | "forget" | "partition"]
        | ["member", _]
        | ["autopilot", "want"]
        | [.., "on"]
            if words != ["autopilot", "on"] =>
        {
            ids(all)
        }
        ["cut" | "transfer"] => all
            .iter()
            .flat_map(|from| (all - from.into()).iter().map(move |to| format!("{}->{}", from.0, to.0)))
            .collect(),
        ["tick"] | ["tick", _] => plain(&["on"]),
        ["reject", _] => plain(&["stored"]),
        ["read", _, _] => plain(&["local"]),
        ["conf", _] => plain(&["add-voter", "add-learner", "remove", "leave-joint"]),
        ["conf", .., last] if !ChangeKind::WORDS.contains(last) => {
            plain(&["add-voter", "add-learner", "remove", "explicit"])
        }
        ["member"] => plain(&MemberOp::WORDS[..3]),
        ["recover", _] => named(&["attempts"]),
        ["autopilot"] => plain(&["on", "off", "want"]),
        ["autopilot", "want", _] => plain(&["leader"]),
        ["autopilot", "on", ..] => named(settings::AUTOPILOT),
        ["network", ..] => named(settings::NETWORK),
        ["cluster", _, ..] => named(settings::CLUSTER),
        _ => Vec::new(),
    }
}
