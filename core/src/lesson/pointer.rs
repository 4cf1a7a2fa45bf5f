use crate::explain::Subject;
use crate::history::Past;
use crate::model::{Action, EntryName, MessageFilter, NodeId, View};
use crate::script::{Statement, parse_entry_name, parse_lines};

/// A lesson's way of naming something on the screen: `n2`, `x=1`, `3@2`, or
/// messages in flight as `deliver` names them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pointer {
    Node(NodeId),
    Entry(EntryName),
    Messages(MessageFilter),
}

impl Pointer {
    pub fn parse(text: &str) -> Option<Self> {
        let as_argument_of = |command: &str| match parse_lines(&format!("{command} {text}")).ok()?.pop()?.statement {
            Statement::Act(Action::Isolate(node)) => Some(Self::Node(node)),
            Statement::Act(Action::Deliver(filter)) => Some(Self::Messages(filter)),
            _ => None,
        };
        as_argument_of("isolate")
            .or_else(|| parse_entry_name(text).ok().map(Self::Entry))
            .or_else(|| as_argument_of("deliver"))
    }

    /// What it points at now, which may be nothing.
    pub fn subjects(&self, view: &View, past: Past) -> Vec<Subject> {
        match self {
            Self::Node(node) => {
                let is_drawn =
                    view.nodes.iter().any(|other| other.id == *node || other.membership.members().contains(*node));
                is_drawn.then_some(Subject::Node(*node)).into_iter().collect()
            }
            Self::Entry(name) => past
                .entries()
                .iter()
                .filter(|record| name.matches(&record.entry))
                .map(|record| Subject::Entry(record.entry.key))
                .collect(),
            Self::Messages(filter) => view
                .messages
                .iter()
                .filter(|flight| filter.matches(&flight.message))
                .map(|flight| Subject::Message(flight.message.id))
                .collect(),
        }
    }
}
