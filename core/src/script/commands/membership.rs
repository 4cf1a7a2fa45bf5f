//! Who leads and who belongs, changed through Raft itself.

use super::command::{Command, prints};
use super::pieces::{ids, link_first, words};
use crate::model::{Action, ChangeKind, ConfChange, Control, Keyword, NodeView, Transition, View};
use crate::script::scanner::{Parsed, Scanner};
use strum::{Display, IntoStaticStr, VariantArray};

pub const COMMANDS: &[Command] = &[
    Command {
        word: "transfer",
        forms: &[("transfer A->B", "Ask leader A to hand over to B")],
        read: |line| line.link().map(|(from, to)| Action::Transfer { from, to }.into()),
        print: prints!(Action::Transfer { from, to } => "{}->{}", from.0, to.0),
        complete: link_first,
        control: |_| Some(Control::Membership),
    },
    Command {
        word: "conf",
        forms: &[(
            "conf NODE add-voter|add-learner|remove NODES ... [explicit|implicit]",
            "Propose a conf change, or leave-joint",
        )],
        read: |line| Ok(Action::Conf(line.node()?, conf_change(line)?).into()),
        print: prints!(Action::Conf(node, change) => "{} {change}", node.0),
        complete: complete_conf,
        control: |_| Some(Control::Membership),
    },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum ConfWord {
    AddVoter,
    AddLearner,
    Remove,
    LeaveJoint,
    Explicit,
    Implicit,
}

fn conf_change(line: &mut Scanner) -> Parsed<ConfChange> {
    const MOST_CHANGES: usize = 45;
    let mut change = ConfChange::default();
    while change.is_leave() || !line.at_end() {
        let start = line.clone();
        let kind = match line.keyword("a change")? {
            ConfWord::AddVoter => ChangeKind::AddVoter,
            ConfWord::AddLearner => ChangeKind::AddLearner,
            ConfWord::Remove => ChangeKind::Remove,
            ConfWord::LeaveJoint if change.is_leave() => break,
            ConfWord::LeaveJoint => {
                return Err(start.error("`leave-joint` cannot go with other changes", "give it a line of its own"));
            }
            word @ (ConfWord::Explicit | ConfWord::Implicit) if change.is_leave() => {
                let fix = format!("write `conf 1 add-voter 4 {word}`");
                return Err(start.error(format!("`{word}` comes after the changes"), fix));
            }
            ConfWord::Explicit => return Ok(ConfChange { transition: Transition::Explicit, ..change }),
            ConfWord::Implicit => return Ok(ConfChange { transition: Transition::Implicit, ..change }),
        };
        if change.changes.len() == MOST_CHANGES {
            return Err(start.error(
                format!("this is past the limit of {MOST_CHANGES} changes in one `conf`"),
                "list nodes together, as in `add-voter 4,5`",
            ));
        }
        change.changes.push((kind, line.nodes()?));
    }
    Ok(change)
}

fn complete_conf(typed: &[&str], view: &View) -> Vec<String> {
    let kinds_and = |more: &[&str]| words(&[&ChangeKind::words(), more].concat());
    match typed {
        [] => ids(view.nodes_where(NodeView::is_up)),
        [_] => kinds_and(&["leave-joint"]),
        [.., last] if ChangeKind::words().contains(last) => Vec::new(),
        _ => kinds_and(&["explicit", "implicit"]),
    }
}
