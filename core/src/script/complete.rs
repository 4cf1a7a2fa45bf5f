//! Suggests how a half-typed console line may go on.

use super::commands::Command;
use super::parse::AutopilotWord;
use super::settings::{AutopilotSetting, ClientSetting, ClusterSetting, NetworkSetting, RecoverSetting};
use crate::model::{
    BreakableRule, ChangeKind, ClientId, Frozen, Keyword, MemberOp, MessageKind, NodeId, NodeSet, NodeView, Queue,
    View, limits,
};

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
    let named = |names: &[&str]| names.iter().map(|name| format!("{name}=")).collect::<Vec<_>>();
    let ids = |nodes: NodeSet| nodes.iter().map(|node| node.0.to_string()).collect::<Vec<_>>();
    let all = view.nodes_where(|_| true);
    let messages = || view.messages.iter().take(20).map(|flight| &flight.message);
    let links =
        || all.iter().flat_map(|from| (all - from.into()).iter().map(move |to| format!("{}->{}", from.0, to.0)));
    let waiting = |test: fn(&NodeView) -> bool| ids(view.nodes_where(|node| node.is_up() && test(node)));
    let Some((first, rest)) = words.split_first() else { return plain(&Command::words()) };
    let Some(&command) = Command::ALL.iter().find(|command| command.word() == *first) else { return Vec::new() };
    match (command, rest) {
        _ if in_list => ids(all),
        (Command::Deliver | Command::Drop | Command::Duplicate | Command::Hold | Command::Release, []) => {
            let kinds = MessageKind::ALL.iter().filter(|&&kind| messages().any(|message| message.kind == kind));
            kinds.map(MessageKind::to_string).chain(messages().map(|message| message.id.to_string())).collect()
        }
        (Command::Restart, []) => ids(view.nodes_where(|node| !node.is_up())),
        (Command::Accept, []) => ids(view.nodes_where(|node| node.rejecting.is_some())),
        (Command::Recover, []) => ids(view.nodes_where(|node| node.needs_recovery)),
        (Command::Resume, []) => ids(view.nodes_where(NodeView::can_resume)),
        (Command::Sync, []) => waiting(|node| node.unsynced_writes > 0),
        (Command::Apply, []) => waiting(|node| node.applied < node.commit),
        (Command::Pause, []) => waiting(|node| node.frozen != Some(Frozen::Paused)),
        (Command::Start, []) => {
            ids((1..=limits::MAX_NODE).map(NodeId).filter(|&node| !all.contains(node)).take(3).collect())
        }
        (Command::Campaign | Command::Propose | Command::Read | Command::Crash, [])
        | (Command::Compact | Command::Conf, []) => ids(view.nodes_where(NodeView::is_up)),
        (Command::Settle | Command::Isolate | Command::Reject | Command::Wipe | Command::Forget, [])
        | (Command::Partition | Command::Stall | Command::Slow | Command::Timeout | Command::Break, [])
        | (Command::Member, [_])
        | (Command::Autopilot, ["want"])
        | (Command::Tick, [.., "on"]) => ids(all),
        (Command::Cut | Command::Transfer | Command::Unreachable, []) | (Command::Network, [.., "on"]) => {
            links().collect()
        }
        (Command::Write | Command::Get, [.., "at"]) => ids(all),
        (Command::Write | Command::Get, [.., "by"]) | (Command::Client, []) => {
            (1..=3).map(|id| ClientId(id).to_string()).collect()
        }
        (Command::Write, [_]) => plain(&["if", "by", "at"]),
        (Command::Write, [_, "if"]) => plain(&["none"]),
        (Command::Get, [_]) => plain(&["local", "by", "at"]),
        (Command::Client, _) => named(&ClientSetting::words()),
        (Command::Tick, [] | [_]) => plain(&["on"]),
        (Command::Reject, [_]) => plain(&["stored"]),
        (Command::Read, [_, _]) => plain(&["local"]),
        (Command::Stall | Command::Slow, [_]) => plain(&Queue::words()),
        (Command::Mend, []) => ids(view.nodes_where(|node| !node.broken.is_empty())),
        (Command::Mend, [_]) => view.broken_rules().iter().map(|rule| rule.to_string()).collect(),
        (Command::Break, [_]) => plain(&BreakableRule::words()),
        (Command::Compact, [_]) => plain(&["to"]),
        (Command::Timeout, [_]) => vec![view.settings.election_tick.to_string(), "random".into()],
        (Command::Conf, [_]) => plain(&["add-voter", "add-learner", "remove", "leave-joint"]),
        (Command::Conf, [.., last]) if !ChangeKind::words().contains(last) => {
            plain(&["add-voter", "add-learner", "remove", "explicit", "implicit"])
        }
        (Command::Member, []) => MemberOp::CALLS.iter().map(MemberOp::to_string).collect(),
        (Command::Recover, [_]) => named(&RecoverSetting::words()),
        (Command::Autopilot, []) => plain(&AutopilotWord::words()),
        (Command::Autopilot, ["want", _]) => plain(&["leader"]),
        (Command::Autopilot, ["on", ..]) => named(&AutopilotSetting::words()),
        (Command::Network, []) => named(&NetworkSetting::words()),
        (Command::Network, _) if !rest.contains(&"on") => [named(&NetworkSetting::words()), plain(&["on"])].concat(),
        (Command::Cluster, [_, ..]) => named(&ClusterSetting::words()),
        _ => Vec::new(),
    }
}
