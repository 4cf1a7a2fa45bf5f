//! What happens to the messages in flight.

use super::command::{Command, prints};
use super::pieces::{node_first, optional};
use crate::model::{Action, Control, Keyword, MessageFilter, MessageKind, View};
use crate::script::scanner::Scanner;

pub const COMMANDS: &[Command] = &[
    Command {
        word: "deliver",
        forms: &[("deliver [WHICH]", "Deliver messages now in flight")],
        read: |line| Ok(Action::Deliver(line.message_filter()?).into()),
        print: prints! {
            Action::Deliver(MessageFilter::ALL) => "";
            Action::Deliver(filter) => "{filter}";
        },
        complete: messages_in_flight,
        control: |action| (*action != Action::Deliver(MessageFilter::ALL)).then_some(Control::Messages),
    },
    Command {
        word: "settle",
        forms: &[("settle [NODES]", "Deliver until all is quiet; no time passes")],
        read: |line| Ok(Action::Settle(line.unless_at_end(Scanner::nodes)?).into()),
        print: prints!(Action::Settle(nodes) => "{}", optional("", *nodes)),
        complete: |typed, view| node_first(typed, view, |_| true),
        control: |action| (*action != Action::Settle(None)).then_some(Control::Messages),
    },
    Command {
        word: "drop",
        forms: &[("drop [WHICH]", "Lose messages")],
        read: |line| Ok(Action::Drop(line.message_filter()?).into()),
        print: prints! {
            Action::Drop(MessageFilter::ALL) => "";
            Action::Drop(filter) => "{filter}";
        },
        complete: messages_in_flight,
        control: |_| Some(Control::Messages),
    },
    Command {
        word: "duplicate",
        forms: &[("duplicate WHICH", "Copy messages")],
        read: |line| Ok(Action::Duplicate(line.message_filter()?).into()),
        print: prints!(Action::Duplicate(filter) => "{filter}"),
        complete: messages_in_flight,
        control: |_| Some(Control::Messages),
    },
    Command {
        word: "hold",
        forms: &[("hold WHICH", "Keep messages from arriving")],
        read: |line| Ok(Action::Hold(line.message_filter()?).into()),
        print: prints!(Action::Hold(filter) => "{filter}"),
        complete: messages_in_flight,
        control: |_| Some(Control::Messages),
    },
    Command {
        word: "release",
        forms: &[("release [WHICH]", "Let held messages go on")],
        read: |line| Ok(Action::Release(line.message_filter()?).into()),
        print: prints! {
            Action::Release(MessageFilter::ALL) => "";
            Action::Release(filter) => "{filter}";
        },
        complete: messages_in_flight,
        control: |_| Some(Control::Messages),
    },
];

/// The kinds and the ids of the oldest.
fn messages_in_flight(typed: &[&str], view: &View) -> Vec<String> {
    if !typed.is_empty() {
        return Vec::new();
    }
    let messages = || view.messages.iter().take(20).map(|flight| &flight.message);
    let kinds = MessageKind::ALL.iter().filter(|&&kind| messages().any(|message| message.kind == kind));
    kinds.map(MessageKind::to_string).chain(messages().map(|message| message.id.to_string())).collect()
}
