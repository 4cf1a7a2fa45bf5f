//! What clients ask of the store, and what it answers.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// What the bytes of a normal entry say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    pub key: SmolStr,
    pub change: Change,
    /// Without one, a command that is retried, or that the network copies, takes effect each time.
    pub session: Option<Session>,
}

/// Old entries must still decode, so only add to the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Set(SmolStr),
    /// Only if the key holds `expected`, where None means that it is unset.
    SetIf {
        value: SmolStr,
        expected: Option<SmolStr>,
    },
    /// An unset key counts as 0.
    Add(i64),
}

/// A client numbers its commands upwards, and gives every try of one command the same number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Session {
    pub client: u64,
    pub sequence: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    Done,
    Sum(i64),
    /// The key held this, and still does. The entry is committed all the same: Raft has no veto,
    /// so this is where a write is turned down.
    Refused(Option<SmolStr>),
}

impl Command {
    pub fn set(key: impl Into<SmolStr>, value: impl Into<SmolStr>) -> Self {
        Self { key: key.into(), change: Change::Set(value.into()), session: None }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a command is plain data")
    }
}
