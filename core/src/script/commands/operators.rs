//! The programs on top of Raft: etcd's server rules, restore agents and autopilot.

use super::command::{Command, prints};
use super::pieces::{all_ids, ids, node_first, optional, setting_names, words};
use crate::model::OperatorCommand::{self, Autopilot, Forget, Member, Recover, Want};
use crate::model::{Action, Control, Keyword, MemberOp};
use crate::script::scanner::{Parsed, Scanner};
use crate::script::settings::{self, AutopilotSetting, RecoverSetting, print_autopilot};
use strum::{Display, IntoStaticStr, VariantArray};

pub const COMMANDS: &[Command] = &[
    Command {
        word: "member",
        forms: &[("member add-learner|promote|remove NODE", "Change membership under etcd's server rules")],
        read: |line| {
            let call = line.keyword_among("a member call", MemberOp::CALLS)?;
            Ok(Action::Operate(Member(call, line.node()?)).into())
        },
        print: prints!(Action::Operate(Member(call, node)) => "{call} {}", node.0),
        complete: |typed, view| match typed {
            [] => MemberOp::CALLS.iter().map(MemberOp::to_string).collect(),
            [_] => all_ids(view),
            _ => Vec::new(),
        },
        control: |_| Some(Control::Operators),
    },
    Command {
        word: "recover",
        forms: &[("recover NODES [attempts=N]", "Bring back nodes that lost their disks")],
        read: |line| Ok(Action::Operate(Recover { nodes: line.nodes()?, attempts: settings::recover(line)? }).into()),
        print: prints!(Action::Operate(Recover { nodes, attempts }) => "{nodes}{}", optional(" attempts=", *attempts)),
        complete: |typed, view| match typed {
            [] => ids(view.nodes_where(|node| node.needs_recovery)),
            [_] => setting_names::<RecoverSetting>(),
            _ => Vec::new(),
        },
        control: |_| Some(Control::Operators),
    },
    Command {
        word: "autopilot",
        forms: &[
            ("autopilot on|off [SETTING=VALUE ...]", "Promote, demote and prune in rounds"),
            ("autopilot want NODES [leader NODE]", "Tell autopilot which voters to aim for"),
        ],
        read: |line| Ok(Action::Operate(autopilot(line)?).into()),
        print: prints! {
            Action::Operate(Autopilot { on, settings }) => "{}", print_autopilot(*on, settings);
            Action::Operate(Want { nodes, leader }) => "want {nodes}{}", optional(" leader ", leader.map(|it| it.0));
        },
        complete: |typed, view| match typed {
            [] => words(&AutopilotWord::words()),
            ["want"] => all_ids(view),
            ["want", _] => words(&["leader"]),
            ["on", ..] => setting_names::<AutopilotSetting>(),
            _ => Vec::new(),
        },
        control: |_| Some(Control::Autopilot),
    },
    Command {
        word: "forget",
        forms: &[("forget NODES", "Mark nodes as stale for autopilot")],
        read: |line| Ok(Action::Operate(Forget(line.nodes()?)).into()),
        print: prints!(Action::Operate(Forget(nodes)) => "{nodes}"),
        complete: |typed, view| node_first(typed, view, |_| true),
        control: |_| Some(Control::Autopilot),
    },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum AutopilotWord {
    On,
    Off,
    Want,
}

fn autopilot(line: &mut Scanner) -> Parsed<OperatorCommand> {
    Ok(match line.keyword("on, off or want")? {
        AutopilotWord::On => Autopilot { on: true, settings: settings::autopilot(line)? },
        AutopilotWord::Off => Autopilot { on: false, settings: settings::autopilot(line)? },
        AutopilotWord::Want => Want { nodes: line.nodes()?, leader: line.after("leader", Scanner::node)? },
    })
}
