//! Writes and reads, given to one node or by a client.

use super::command::{Command, prints};
use super::pieces::{all_ids, ids, node_first, optional, setting_names, words};
use crate::model::{Action, ClientId, Control, KeyRequest, NodeId, NodeView};
use crate::script::requests::{self, print_request};
use crate::script::scanner::{Parsed, Scanner};
use crate::script::settings::{self, ClientSetting, print_client};
use crate::script::statement::Statement;
use crate::script::text::quoted;

pub const COMMANDS: &[Command] = &[
    Command {
        word: "propose",
        forms: &[("propose NODE KEY=VALUE|KEY+=N", "Write to the store, or add to a number")],
        read: propose,
        print: prints!(Action::Propose(node, request) => "{} {}", node.0, print_request(request)),
        complete: |typed, view| node_first(typed, view, NodeView::is_up),
        control: |_| Some(Control::Write),
    },
    Command {
        word: "read",
        forms: &[("read NODE KEY [local]", "Read through Raft, or from one node's store")],
        read: |line| {
            let (node, key) = (line.node()?, line.key()?.into());
            Ok(Action::Read { node, key, local: line.eat_word("local") }.into())
        },
        print: prints! {
            Action::Read { node, key, local: false } => "{} {}", node.0, quoted(key);
            Action::Read { node, key, local: true } => "{} {} local", node.0, quoted(key);
        },
        complete: |typed, view| match typed {
            [] => ids(view.nodes_where(NodeView::is_up)),
            [_, _] => words(&["local"]),
            _ => Vec::new(),
        },
        control: |_| Some(Control::Read),
    },
    Command {
        word: "write",
        forms: &[("write KEY=VALUE|KEY+=N [if OLD] [by CLIENT] [at NODE]", "Have a client write, or add to a number")],
        read: |line| Ok(requests::write(line)?.into()),
        print: |action| match action {
            Action::Ask { request, by, at } if !request.verb.is_read() => Some(print_asking(request, *by, *at)),
            _ => None,
        },
        complete: |typed, view| match typed {
            [.., "at"] => all_ids(view),
            [.., "by"] => some_clients(),
            [_] => words(&["if", "by", "at"]),
            [_, "if"] => words(&["none"]),
            _ => Vec::new(),
        },
        control: |_| Some(Control::Clients),
    },
    Command {
        word: "get",
        forms: &[("get KEY [local] [by CLIENT] [at NODE]", "Have a client read")],
        read: |line| Ok(requests::get(line)?.into()),
        print: |action| match action {
            Action::Ask { request, by, at } if request.verb.is_read() => Some(print_asking(request, *by, *at)),
            _ => None,
        },
        complete: |typed, view| match typed {
            [.., "at"] => all_ids(view),
            [.., "by"] => some_clients(),
            [_] => words(&["local", "by", "at"]),
            _ => Vec::new(),
        },
        control: |_| Some(Control::Clients),
    },
    Command {
        word: "client",
        forms: &[("client CLIENT [timeout=N] [retries=N] [session=on|off]", "Set how a client waits and retries")],
        read: |line| Ok(Action::Client(line.client()?, settings::client(line)?).into()),
        print: prints!(Action::Client(client, settings) => "{client}{}", print_client(settings)),
        complete: |typed, _| if typed.is_empty() { some_clients() } else { setting_names::<ClientSetting>() },
        control: |_| Some(Control::Clients),
    },
];

fn propose(line: &mut Scanner) -> Parsed<Statement> {
    let action = Action::Propose(line.node()?, requests::change(line)?);
    // Whatever is left over is most likely the rest of the value.
    line.require_end("propose NODE KEY=\"a value with spaces\"")?;
    Ok(action.into())
}

fn print_asking(request: &KeyRequest, by: Option<ClientId>, at: Option<NodeId>) -> String {
    format!("{}{}{}", print_request(request), optional(" by ", by), optional(" at ", at.map(|node| node.0)))
}

fn some_clients() -> Vec<String> {
    (1..=3).map(|id| ClientId(id).to_string()).collect()
}
