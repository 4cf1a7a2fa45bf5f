//! The links between nodes.

use super::command::{Command, prints};
use super::pieces::{all_links, link_between_two, link_first, node_first, optional, setting_names, words};
use crate::model::{Action, Control, Links, NetworkConditions};
use crate::script::scanner::{Parsed, Scanner};
use crate::script::settings::{self, NetworkSetting};
use crate::script::statement::Statement;
use itertools::Itertools;

pub const COMMANDS: &[Command] = &[
    Command {
        word: "partition",
        forms: &[("partition NODES | NODES ...", "Split the network into groups")],
        read: |line| Ok(Action::Partition(settings::groups(line, "partition 1,2 | 3")?).into()),
        print: prints!(Action::Partition(groups) => "{}", groups.iter().join(" | ")),
        complete: |typed, view| node_first(typed, view, |_| true),
        control: |_| Some(Control::Network),
    },
    Command {
        word: "isolate",
        forms: &[("isolate NODE|CLIENT", "Cut off a node or a client")],
        read: isolate,
        print: prints! {
            Action::Isolate(node) => "{}", node.0;
            Action::IsolateClient(client) => "{client}";
        },
        complete: |typed, view| node_first(typed, view, |_| true),
        control: |action| Some(if let Action::IsolateClient(_) = action { Control::Clients } else { Control::Network }),
    },
    Command {
        word: "cut",
        forms: &[("cut A->B", "Cut one direction of a link")],
        read: |line| link_between_two(line).map(|(from, to)| Action::Cut { from, to }.into()),
        print: prints!(Action::Cut { from, to } => "{}->{}", from.0, to.0),
        complete: link_first,
        control: |_| Some(Control::Network),
    },
    Command {
        word: "heal",
        forms: &[("heal", "Remove all cuts")],
        read: |_| Ok(Action::Heal.into()),
        print: prints!(Action::Heal => ""),
        complete: |_, _| Vec::new(),
        control: |_| Some(Control::Network),
    },
    Command {
        word: "network",
        forms: &[
            ("network loss=PERCENT delay=MIN..MAX [on A->B]", "Set seeded loss and delay for run"),
            ("network loss=PERCENT delay=MIN..MAX between NODES | NODES ...", "The same, for the links between groups"),
        ],
        read: |line| Ok(settings::network(line)?.into()),
        print: prints! {
            Action::Network(links, conditions) => "{}", print_conditions(*links, *conditions);
            Action::NetworkBetween(groups, conditions) => "{} between {}", print_conditions(Links::ALL, *conditions), groups.iter().join(" | ");
        },
        complete: |typed, view| match typed {
            [.., "on"] => all_links(view),
            [] => setting_names::<NetworkSetting>(),
            _ if !typed.contains(&"on") && !typed.contains(&"between") => {
                [setting_names::<NetworkSetting>(), words(&["on", "between"])].concat()
            }
            _ => Vec::new(),
        },
        control: |_| Some(Control::Network),
    },
    Command {
        word: "unreachable",
        forms: &[("unreachable A->B", "Tell leader A that B cannot be reached")],
        read: |line| link_between_two(line).map(|(from, to)| Action::Unreachable { from, to }.into()),
        print: prints!(Action::Unreachable { from, to } => "{}->{}", from.0, to.0),
        complete: link_first,
        control: |_| Some(Control::Host),
    },
];

fn isolate(line: &mut Scanner) -> Parsed<Statement> {
    Ok(if line.at_client() { Action::IsolateClient(line.client()?) } else { Action::Isolate(line.node()?) }.into())
}

fn print_conditions(
    links: Links,
    NetworkConditions { loss_percent, min_delay, max_delay }: NetworkConditions,
) -> String {
    let on = optional(" on ", Some(links).filter(|links| *links != Links::ALL));
    format!("loss={loss_percent} delay={min_delay}..{max_delay}{on}")
}
