//! One [`StateMachine`]: a key-value store. The rest of the host does not depend on it.

use crate::{AnyError, Readable, StateMachine};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A `SmolStr` is a string that is cheap to clone, and needs no allocation while it is short.
pub type Values = BTreeMap<SmolStr, SmolStr>;

/// A clone is cheap, and does not change when the original does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyValue {
    pub values: Arc<Values>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    pub key: SmolStr,
    pub change: Change,
}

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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    Done,
    Sum(i64),
    /// The key held this value, and still does. The entry is committed, but has no effect.
    Refused(Option<SmolStr>),
}

impl Command {
    pub fn set(key: impl Into<SmolStr>, value: impl Into<SmolStr>) -> Self {
        Self { key: key.into(), change: Change::Set(value.into()) }
    }
}

impl KeyValue {
    pub fn get(&self, key: &str) -> Option<SmolStr> {
        self.values.get(key).cloned()
    }
}

impl StateMachine for KeyValue {
    type Command = Command;
    type Reply = Reply;

    fn apply(&mut self, Command { key, change }: Command) -> Reply {
        let (value, reply) = match change {
            Change::Set(value) => (value, Reply::Done),
            Change::SetIf { value, expected } if expected == self.get(&key) => (value, Reply::Done),
            Change::SetIf { .. } => return Reply::Refused(self.get(&key)),
            Change::Add(amount) => {
                let number = self.get(&key).map_or(Some(0), |value| value.parse::<i64>().ok());
                let Some(sum) = number.and_then(|number| number.checked_add(amount)) else {
                    return Reply::Refused(self.get(&key));
                };
                (sum.to_string().into(), Reply::Sum(sum))
            }
        };
        Arc::make_mut(&mut self.values).insert(key, value);
        reply
    }

    fn snapshot(&self) -> Vec<u8> {
        postcard::to_stdvec(&self.values).expect("values are plain data")
    }

    fn restore(snapshot: &[u8]) -> Result<Self, AnyError> {
        Ok(Self { values: postcard::from_bytes(snapshot)? })
    }
}

impl Readable for KeyValue {
    const NAME: &'static str = "key-value store";
    type Query = SmolStr;
    type Found = Option<SmolStr>;

    fn read(&self, key: SmolStr) -> Option<SmolStr> {
        self.get(&key)
    }
}
