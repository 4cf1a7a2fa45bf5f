//! Letting time pass, and the election timers.

use super::command::{Command, prints};
use super::pieces::{all_ids, node_first, optional, words};
use crate::model::limits::MAX_TICKS;
use crate::model::{Action, Control, NodeView, Tick};
use crate::script::scanner::{Parsed, Scanner};

pub const COMMANDS: &[Command] = &[
    Command {
        word: "run",
        forms: &[("run [N]", "Deliver, then tick, N times"), ("run MIN..MAX", "The same, with N drawn from the seed")],
        read: |line| Ok(run(line)?.into()),
        print: prints! {
            Action::Run(count) => "{count}";
            Action::RunBetween(least, most) => "{least}..{most}";
        },
        complete: |_, _| Vec::new(),
        control: |_| None,
    },
    Command {
        word: "tick",
        forms: &[("tick [N] [on NODES]", "Advance timers only")],
        read: |line| Ok(Action::Tick { count: count(line)?, on: line.after("on", Scanner::nodes)? }.into()),
        print: prints! {
            Action::Tick { count: 1, on } => "{}", optional("on ", *on);
            Action::Tick { count, on } => "{count}{}", optional(" on ", *on);
        },
        complete: |typed, view| match typed {
            [.., "on"] => all_ids(view),
            [] | [_] => words(&["on"]),
            _ => Vec::new(),
        },
        control: |action| matches!(action, Action::Tick { on: Some(_), .. }).then_some(Control::Timers),
    },
    Command {
        word: "campaign",
        forms: &[("campaign NODE", "Start an election now")],
        read: |line| Ok(Action::Campaign(line.node()?).into()),
        print: prints!(Action::Campaign(node) => "{}", node.0),
        complete: |typed, view| node_first(typed, view, NodeView::is_up),
        control: |_| Some(Control::Timers),
    },
    Command {
        word: "timeout",
        forms: &[("timeout NODE N|random", "Pin a node's election timeout")],
        read: |line| Ok(Action::Timeout(line.node()?, timeout(line)?).into()),
        print: prints! {
            Action::Timeout(node, Some(ticks)) => "{} {ticks}", node.0;
            Action::Timeout(node, None) => "{} random", node.0;
        },
        complete: |typed, view| match typed {
            [] => all_ids(view),
            [_] => vec![view.settings.election_tick.to_string(), "random".into()],
            _ => Vec::new(),
        },
        control: |_| Some(Control::Host),
    },
];

fn run(line: &mut Scanner) -> Parsed<Action> {
    let least = count(line)?;
    Ok(if line.eat("..") {
        Action::RunBetween(least, line.number("the most ticks", least..=MAX_TICKS)?)
    } else {
        Action::Run(least)
    })
}

fn count(line: &mut Scanner) -> Parsed<u32> {
    if line.at_end() || line.clone().eat_word("on") {
        return Ok(1);
    }
    line.number("a number of ticks", 0..=MAX_TICKS)
}

fn timeout(line: &mut Scanner) -> Parsed<Option<Tick>> {
    if line.eat_word("random") {
        return Ok(None);
    }
    if !line.at_number() {
        return Err(line.expected("a number of ticks or `random`", "write `timeout 1 12` or `timeout 1 random`"));
    }
    line.number("a number of ticks", 0..=2 * MAX_TICKS).map(Some)
}
