//! A node's disk, its apply queue and its process.

use super::command::{Command, prints};
use super::pieces::{all_ids, ids, node_first, optional, words};
use crate::model::limits::MAX_TICKS;
use crate::model::{Action, Control, Frozen, Keyword, NodeView, Pace, Queue, View};
use crate::script::scanner::{Parsed, Scanner};

pub const COMMANDS: &[Command] = &[
    Command {
        word: "stall",
        forms: &[("stall NODES disk|apply", "Let nothing more be synced, or applied")],
        read: |line| Ok(Action::Pace(line.nodes()?, line.keyword("disk or apply")?, Pace::Stopped).into()),
        print: prints!(Action::Pace(nodes, queue, Pace::Stopped) => "{nodes} {queue}"),
        complete: node_then_queue,
        control: |_| Some(Control::Host),
    },
    Command {
        word: "slow",
        forms: &[("slow NODES disk|apply N", "Make each write or entry take N ticks")],
        read: |line| {
            let (nodes, queue) = (line.nodes()?, line.keyword("disk or apply")?);
            Ok(Action::Pace(nodes, queue, Pace::Delayed(line.number("a number of ticks", 0..=MAX_TICKS)?)).into())
        },
        print: prints!(Action::Pace(nodes, queue, Pace::Delayed(ticks)) => "{nodes} {queue} {ticks}"),
        complete: node_then_queue,
        control: |_| Some(Control::Host),
    },
    Command {
        word: "sync",
        forms: &[("sync NODES [N]", "Finish the oldest writes that wait")],
        read: |line| Ok(Action::Finish(line.nodes()?, Queue::Disk, how_many(line, "a number of writes")?).into()),
        print: prints!(Action::Finish(nodes, Queue::Disk, count) => "{nodes}{}", optional(" ", *count)),
        complete: |typed, view| node_first(typed, view, |node| node.is_up() && node.unsynced_writes > 0),
        control: |_| Some(Control::Host),
    },
    Command {
        word: "apply",
        forms: &[("apply NODES [N]", "Apply the oldest committed entries that wait")],
        read: |line| Ok(Action::Finish(line.nodes()?, Queue::Apply, how_many(line, "a number of entries")?).into()),
        print: prints!(Action::Finish(nodes, Queue::Apply, count) => "{nodes}{}", optional(" ", *count)),
        complete: |typed, view| node_first(typed, view, |node| node.is_up() && node.applied < node.commit),
        control: |_| Some(Control::Host),
    },
    Command {
        word: "pause",
        forms: &[("pause NODES", "Freeze processes")],
        read: |line| Ok(Action::Pause(line.nodes()?).into()),
        print: prints!(Action::Pause(nodes) => "{nodes}"),
        complete: |typed, view| node_first(typed, view, |node| node.is_up() && node.frozen != Some(Frozen::Paused)),
        control: |_| Some(Control::Host),
    },
    Command {
        word: "resume",
        forms: &[("resume NODES", "End stall, slow and pause")],
        read: |line| Ok(Action::Resume(line.nodes()?).into()),
        print: prints!(Action::Resume(nodes) => "{nodes}"),
        complete: |typed, view| node_first(typed, view, NodeView::can_resume),
        control: |_| Some(Control::Host),
    },
    Command {
        word: "compact",
        forms: &[("compact NODES [to INDEX]", "Save a snapshot and discard the log up to it")],
        read: |line| {
            let nodes = line.nodes()?;
            Ok(Action::Compact { nodes, to: line.after("to", |line| line.number("an index", 1..=u32::MAX))? }.into())
        },
        print: prints!(Action::Compact { nodes, to } => "{nodes}{}", optional(" to ", *to)),
        complete: |typed, view| match typed {
            [] => ids(view.nodes_where(NodeView::is_up)),
            [_] => words(&["to"]),
            _ => Vec::new(),
        },
        control: |_| Some(Control::Disks),
    },
];

fn how_many(line: &mut Scanner, what: &str) -> Parsed<Option<u32>> {
    line.unless_at_end(|line| line.number(what, 1..=u32::MAX))
}

fn node_then_queue(typed: &[&str], view: &View) -> Vec<String> {
    match typed {
        [] => all_ids(view),
        [_] => words(&Queue::words()),
        _ => Vec::new(),
    }
}
