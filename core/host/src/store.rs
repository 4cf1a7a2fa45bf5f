//! The state machine. Every node applies the same entries in the same order, so whatever
//! happens here must depend on nothing but the entry and the store: no clock, no chance.

use crate::Result;
use raft::eraftpb::{ConfState, Entry, EntryType, Snapshot};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What the bytes of a normal entry say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Set { key: Arc<str>, value: Arc<str> },
}

impl Command {
    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a command is plain data")
    }
}

pub type Values = BTreeMap<Arc<str>, Arc<str>>;

/// The values and the membership, as of one entry. A clone is cheap and stays as it is, so a
/// snapshot can be made of it at leisure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Store {
    /// Save this together with the values, or a restart will apply some entries twice.
    pub applied: u64,
    pub applied_term: u64,
    /// Membership is state like any other: entries change it, and snapshots must carry it.
    pub membership: ConfState,
    pub values: Arc<Values>,
}

impl Store {
    pub fn get(&self, key: &str) -> Option<Arc<str>> {
        self.values.get(key).cloned()
    }

    /// Every entry moves the applied index, even one that holds no command.
    pub fn apply(&mut self, entry: &Entry) -> Result<()> {
        // Empty entries are the crate's own: a new leader's, or one in place of an ignored change.
        if entry.entry_type == EntryType::EntryNormal && !entry.data.is_empty() {
            let Command::Set { key, value } = serde_json::from_slice(&entry.data)?;
            Arc::make_mut(&mut self.values).insert(key, value);
        }
        (self.applied, self.applied_term) = (entry.index, entry.term);
        Ok(())
    }

    pub fn to_snapshot(&self) -> Snapshot {
        let data = serde_json::to_vec(&self.values).expect("every key is a string");
        let mut snapshot = Snapshot { data: data.into(), ..Snapshot::default() };
        let metadata = snapshot.mut_metadata();
        (metadata.index, metadata.term) = (self.applied, self.applied_term);
        metadata.set_conf_state(self.membership.clone());
        snapshot
    }

    pub fn from_snapshot(snapshot: &Snapshot) -> Result<Self> {
        let metadata = snapshot.get_metadata();
        Ok(Self {
            applied: metadata.index,
            applied_term: metadata.term,
            membership: metadata.get_conf_state().clone(),
            values: serde_json::from_slice(&snapshot.data)?,
        })
    }
}
