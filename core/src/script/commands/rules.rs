//! Breaking Raft's rules, and mending them.

use super::command::{Command, prints};
use super::pieces::{all_ids, ids, optional, words};
use crate::model::{Action, BreakableRule, Control, Keyword};

pub const COMMANDS: &[Command] = &[
    Command {
        word: "break",
        forms: &[("break NODES RULE", "Make nodes ignore a rule")],
        read: |line| Ok(Action::Break(line.nodes()?, line.keyword("a rule")?).into()),
        print: prints!(Action::Break(nodes, rule) => "{nodes} {rule}"),
        complete: |typed, view| match typed {
            [] => all_ids(view),
            [_] => words(&BreakableRule::words()),
            _ => Vec::new(),
        },
        control: |_| Some(Control::Rules),
    },
    Command {
        word: "mend",
        forms: &[("mend NODES [RULE]", "End break")],
        read: |line| Ok(Action::Mend(line.nodes()?, line.unless_at_end(|line| line.keyword("a rule"))?).into()),
        print: prints!(Action::Mend(nodes, rule) => "{nodes}{}", optional(" ", *rule)),
        complete: |typed, view| match typed {
            [] => ids(view.nodes_where(|node| !node.broken.is_empty())),
            [_] => view.broken_rules().iter().map(|rule| rule.to_string()).collect(),
            _ => Vec::new(),
        },
        control: |_| Some(Control::Rules),
    },
];
