//! What a click on a figure lands on.

use crate::explain::Subject;
use crate::model::{ClientId, EntryKey, MessageId, NodeId};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Subject(Subject),
    /// None for the nameless client of a `propose` or a `read`.
    Client(Option<ClientId>),
    /// A partition's wall, or the mark on a cut link.
    Cut,
}

impl Target {
    pub fn subject(self) -> Option<Subject> {
        if let Self::Subject(subject) = self { Some(subject) } else { None }
    }

    /// Reads back what [`fmt::Display`] wrote.
    pub fn parse(text: &str) -> Option<Self> {
        let number = || text.get(1..)?.parse::<u32>().ok();
        Some(match text.chars().next()? {
            _ if text == "cut" => Self::Cut,
            _ if text == "client" => Self::Client(None),
            'c' => Self::Client(Some(ClientId(number()?.try_into().ok()?))),
            'n' => Self::Subject(Subject::Node(NodeId(number()?.try_into().ok()?))),
            'm' => Self::Subject(Subject::Message(MessageId(number()?))),
            'e' => Self::Subject(Subject::Entry(EntryKey(number()?))),
            _ => return None,
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Subject(Subject::Node(node)) => node.fmt(f),
            Self::Subject(Subject::Message(message)) => message.fmt(f),
            Self::Subject(Subject::Entry(key)) => write!(f, "e{}", key.0),
            Self::Client(Some(client)) => client.fmt(f),
            Self::Client(None) => f.write_str("client"),
            Self::Cut => f.write_str("cut"),
        }
    }
}
