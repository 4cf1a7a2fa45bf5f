//! Stopping and starting nodes, and making them reject appends.

use super::command::{Command, prints};
use super::pieces::{all_ids, ids, node_first, words};
use crate::model::limits::MAX_NODE;
use crate::model::{Action, Control, NodeId, NodeView, Rejecting, View};
use crate::script::scanner::{Parsed, Scanner};
use crate::script::statement::Statement;

pub const COMMANDS: &[Command] = &[
    Command {
        word: "reject",
        forms: &[("reject NODES|mID [stored]", "Make followers refuse entries")],
        read: reject,
        print: prints! {
            Action::Reject(nodes, how) => "{nodes}{}", stored(*how);
            Action::RejectMessage(id, how) => "{id}{}", stored(*how);
        },
        complete: |typed, view| match typed {
            [] => all_ids(view),
            [_] => words(&["stored"]),
            _ => Vec::new(),
        },
        control: |_| Some(Control::Reject),
    },
    Command {
        word: "accept",
        forms: &[("accept NODES", "End reject")],
        read: |line| Ok(Action::Accept(line.nodes()?).into()),
        print: prints!(Action::Accept(nodes) => "{nodes}"),
        complete: |typed, view| node_first(typed, view, |node| node.rejecting.is_some()),
        control: |_| Some(Control::Reject),
    },
    Command {
        word: "crash",
        forms: &[("crash NODES", "Stop nodes, keeping their disks")],
        read: |line| Ok(Action::Crash(line.nodes()?).into()),
        print: prints!(Action::Crash(nodes) => "{nodes}"),
        complete: |typed, view| node_first(typed, view, NodeView::is_up),
        control: |_| Some(Control::Crash),
    },
    Command {
        word: "restart",
        forms: &[("restart NODES", "Start nodes from their disks")],
        read: |line| Ok(Action::Restart(line.nodes()?).into()),
        print: prints!(Action::Restart(nodes) => "{nodes}"),
        complete: |typed, view| node_first(typed, view, |node| !node.is_up()),
        control: |_| Some(Control::Crash),
    },
    Command {
        word: "wipe",
        forms: &[("wipe NODES", "Stop nodes and erase their disks")],
        read: |line| Ok(Action::Wipe(line.nodes()?).into()),
        print: prints!(Action::Wipe(nodes) => "{nodes}"),
        complete: |typed, view| node_first(typed, view, |_| true),
        control: |_| Some(Control::Disks),
    },
    Command {
        word: "start",
        forms: &[("start NODES", "Start new, blank nodes")],
        read: |line| Ok(Action::Start(line.nodes()?).into()),
        print: prints!(Action::Start(nodes) => "{nodes}"),
        complete: |typed, view| if typed.is_empty() { unused_ids(view) } else { Vec::new() },
        control: |_| Some(Control::Membership),
    },
];

fn reject(line: &mut Scanner) -> Parsed<Statement> {
    Ok(match line.eat_message_id()? {
        Some(id) => Action::RejectMessage(id, rejecting(line)),
        None => Action::Reject(line.nodes()?, rejecting(line)),
    }
    .into())
}

fn rejecting(line: &mut Scanner) -> Rejecting {
    if line.eat_word("stored") { Rejecting::Storing } else { Rejecting::Discarding }
}

fn stored(how: Rejecting) -> &'static str {
    if how == Rejecting::Storing { " stored" } else { "" }
}

fn unused_ids(view: &View) -> Vec<String> {
    ids((1..=MAX_NODE).map(NodeId).filter(|&node| view.node(node).is_none()).take(3).collect())
}
