//! The state machine. Every node applies the same entries in the same order, so whatever
//! happens here must depend on nothing but the entry and the store: no clock, no chance.

use crate::{Change, Command, Reply, Result, Session};
use raft::eraftpb::{ConfState, Entry, EntryType, Snapshot};
use smol_str::SmolStr;
use std::collections::BTreeMap;
use std::sync::Arc;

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
    /// By client: the number of its latest command, and the reply. A snapshot must carry these
    /// too, or a node that was restored from one would run a retry that the others skip.
    pub sessions: BTreeMap<u64, (u64, Reply)>,
}

/// What the store did with a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Execution {
    Ran(Reply),
    /// It had run already, with this reply.
    Repeated(Reply),
    /// Its client has since moved on to a later command, and waits for no reply.
    Superseded,
}

impl Store {
    pub fn get(&self, key: &str) -> Option<SmolStr> {
        self.values.get(key).cloned()
    }

    /// Every entry moves the applied index, even one that holds no command.
    pub fn apply(&mut self, entry: &Entry) -> Result<Option<Execution>> {
        // Empty entries are the crate's own: a new leader's, or one in place of an ignored change.
        let has_command = entry.get_entry_type() == EntryType::EntryNormal && !entry.data.is_empty();
        let command = has_command.then(|| postcard::from_bytes(&entry.data)).transpose()?;
        (self.applied, self.applied_term) = (entry.index, entry.term);
        Ok(command.map(|command| self.run_once(command)))
    }

    /// Only here can a retry be recognised. A leader that checked before proposing would miss a
    /// first try that is in the log and not yet applied.
    fn run_once(&mut self, Command { key, change, session }: Command) -> Execution {
        let Some(Session { client, sequence }) = session else { return Execution::Ran(self.run(key, change)) };
        match self.sessions.get(&client) {
            Some((latest, reply)) if *latest == sequence => Execution::Repeated(reply.clone()),
            Some((latest, _)) if *latest > sequence => Execution::Superseded,
            _ => {
                let reply = self.run(key, change);
                self.sessions.insert(client, (sequence, reply.clone()));
                Execution::Ran(reply)
            }
        }
    }

    fn run(&mut self, key: SmolStr, change: Change) -> Reply {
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

    pub fn to_snapshot(&self) -> Snapshot {
        let data = postcard::to_stdvec(&(&self.values, &self.sessions)).expect("values are plain data");
        #[allow(clippy::useless_conversion, reason = "the crate's two codecs keep bytes in different types")]
        let mut snapshot = Snapshot { data: data.into(), ..Snapshot::default() };
        let metadata = snapshot.mut_metadata();
        (metadata.index, metadata.term) = (self.applied, self.applied_term);
        metadata.set_conf_state(self.membership.clone());
        snapshot
    }

    pub fn from_snapshot(snapshot: &Snapshot) -> Result<Self> {
        let metadata = snapshot.get_metadata();
        let (values, sessions) = postcard::from_bytes(&snapshot.data)?;
        Ok(Self {
            applied: metadata.index,
            applied_term: metadata.term,
            membership: metadata.get_conf_state().clone(),
            values,
            sessions,
        })
    }
}
