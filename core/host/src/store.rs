//! The state machine. Every node applies the same entries in the same order, so whatever
//! happens here must depend on nothing but the entry and the store: no clock, no chance.

use crate::Result;
use raft::eraftpb::{ConfState, Entry, EntryType, Snapshot};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What the bytes of a normal entry say. Old entries must still decode, so only add to the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    Set { key: SmolStr, value: SmolStr },
}

impl Command {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a command is plain data")
    }
}

/// A `SmolStr` is a string that is cheap to clone, and needs no allocation while it is short.
pub type Values = BTreeMap<SmolStr, SmolStr>;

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
    pub fn get(&self, key: &str) -> Option<SmolStr> {
        self.values.get(key).cloned()
    }

    /// Every entry moves the applied index, even one that holds no command.
    pub fn apply(&mut self, entry: &Entry) -> Result<()> {
        // Empty entries are the crate's own: a new leader's, or one in place of an ignored change.
        if entry.entry_type == EntryType::EntryNormal && !entry.data.is_empty() {
            let Command::Set { key, value } = postcard::from_bytes(&entry.data)?;
            Arc::make_mut(&mut self.values).insert(key, value);
        }
        (self.applied, self.applied_term) = (entry.index, entry.term);
        Ok(())
    }

    pub fn to_snapshot(&self) -> Snapshot {
        let data = postcard::to_stdvec(&self.values).expect("values are plain data");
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
            values: postcard::from_bytes(&snapshot.data)?,
        })
    }
}
