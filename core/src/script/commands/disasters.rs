//! Changing the disk of a stopped node, as an operator does when a quorum is lost.

use super::command::{Command, prints};
use super::pieces::{all_ids, node_first, words};
use crate::model::{Action, Control};
use crate::script::scanner::{Parsed, Scanner};

pub const COMMANDS: &[Command] = &[
    Command {
        word: "backup",
        forms: &[("backup NODES", "Keep a copy of each disk")],
        read: |line| Ok(Action::Backup(line.nodes()?).into()),
        print: prints!(Action::Backup(nodes) => "{nodes}"),
        complete: |typed, view| node_first(typed, view, |_| true),
        control: |_| Some(Control::Disasters),
    },
    Command {
        word: "restore",
        forms: &[("restore NODES", "Give stopped nodes their last copies back")],
        read: |line| Ok(Action::Restore(line.nodes()?).into()),
        print: prints!(Action::Restore(nodes) => "{nodes}"),
        complete: |typed, view| node_first(typed, view, |node| node.has_backup && !node.is_up()),
        control: |_| Some(Control::Disasters),
    },
    Command {
        word: "force",
        forms: &[("force NODES voters NODES", "Rewrite the membership of stopped nodes")],
        read: |line| Ok(force(line)?.into()),
        print: prints!(Action::Force { nodes, voters } => "{nodes} voters {voters}"),
        complete: |typed, view| match typed {
            [_] => words(&["voters"]),
            [_, "voters"] => all_ids(view),
            _ => node_first(typed, view, |node| !node.is_up()),
        },
        control: |_| Some(Control::Disasters),
    },
];

fn force(line: &mut Scanner) -> Parsed<Action> {
    let nodes = line.nodes()?;
    let voters = line.after("voters", Scanner::nodes)?;
    let voters = voters.ok_or_else(|| line.expected("`voters`", format!("write `force {nodes} voters {nodes}`")))?;
    Ok(Action::Force { nodes, voters })
}
