//! The links between nodes.

use super::command::{Command, prints};
use super::pieces::{all_links, link_between_two, link_first, node_first, optional, setting_names, words};
use crate::model::{Action, Control, Links, NetworkConditions, NodeSet};
use crate::script::scanner::{Parsed, Scanner};
use crate::script::settings::{self, NetworkSetting};
use crate::script::statement::Statement;
use itertools::Itertools;

pub const COMMANDS: &[Command] = &[
    Command {
        word: "partition",
        forms: &[("partition NODES | NODES ...", "Split the network into groups")],
        read: |line| Ok(Action::Partition(groups(line)?).into()),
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
        forms: &[("network loss=PERCENT delay=MIN..MAX [on A->B]", "Set seeded loss and delay for run")],
        read: |line| Ok(settings::network(line)?.into()),
        print: prints!(Action::Network(links, conditions) => "{}", print_conditions(*links, *conditions)),
        complete: |typed, view| match typed {
            [.., "on"] => all_links(view),
            [] => setting_names::<NetworkSetting>(),
            _ if !typed.contains(&"on") => [setting_names::<NetworkSetting>(), words(&["on"])].concat(),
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

fn groups(line: &mut Scanner) -> Parsed<Vec<NodeSet>> {
    let mut groups: Vec<NodeSet> = Vec::new();
    while groups.is_empty() || line.eat("|") {
        let start = line.clone();
        let group = line.nodes()?;
        if let Some(twice) = groups.iter().find_map(|&other| (other & group).first()) {
            return Err(start.error(format!("{twice} is in two groups"), "put each node in one group"));
        }
        groups.push(group);
    }
    if groups.len() < 2 {
        return Err(line.expected("`|` and a second group", "write `partition 1,2 | 3`"));
    }
    Ok(groups)
}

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
