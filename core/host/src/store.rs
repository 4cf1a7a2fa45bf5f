//! Your state machine, and the state that the host replicates beside it.

use crate::{AnyError, Error, RequestId, Result, Session, Sessions};
use raft::eraftpb::{ConfState, Entry, EntryType, Snapshot};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What the cluster replicates. A new cluster begins with the default value.
pub trait StateMachine: Default + 'static {
    /// Entries hold commands as `postcard` bytes. Old entries must still decode after you change
    /// this type, so add an enum's new variants only at its end.
    type Command: Serialize + DeserializeOwned + Send;
    type Reply: Serialize + DeserializeOwned + Send + Clone;

    /// Every node applies the same commands in the same order, and must get the same result. So use
    /// nothing but `self` and the command: no clock, no random numbers, no `HashMap` order.
    ///
    /// The command is already committed. To refuse it, change nothing and say so in the reply. A
    /// panic would stop every node, and stop it again at each restart.
    fn apply(&mut self, command: Self::Command) -> Self::Reply;
    fn snapshot(&self) -> Vec<u8>;
    fn restore(snapshot: &[u8]) -> std::result::Result<Self, AnyError>;
}

/// A state machine that a client can read with no entry in the log. Only the server needs this.
pub trait Readable: StateMachine {
    /// Bytes that are meant for another state machine could decode as a command of this one. So
    /// the server refuses a client, a node or a folder that has another name.
    const NAME: &'static str;
    type Query: Serialize + DeserializeOwned + Send;
    type Found: Serialize + DeserializeOwned + Send;

    fn read(&self, query: Self::Query) -> Self::Found;
}

/// All that follows from the log, as of one entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Store<M: StateMachine> {
    pub applied: u64,
    pub applied_term: u64,
    /// Tells this cluster from another one with the same ids and addresses. It is the random id of
    /// the first request in the log, so the founders need not agree on it beforehand.
    pub cluster: Option<u128>,
    /// Membership is state like any other: entries change it, and snapshots must carry it.
    pub membership: ConfState,
    /// Where each member listens.
    pub addresses: BTreeMap<u64, String>,
    pub sessions: Sessions<M::Reply>,
    pub machine: M,
}

/// What an entry did when it was applied.
#[must_use = "a command can be committed and still have no effect, so tell its client the outcome"]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome<Reply> {
    /// The entry was one of the crate's own empty entries.
    Nothing,
    Ran(Reply),
    /// An earlier try of the command had already run, with this reply.
    Repeated(Reply),
    /// This try did not run, because a later command of its session has run.
    Superseded,
    /// This try did not run, because its session was forgotten. An earlier try may have run.
    SessionExpired,
    SessionOpened(Session),
    MembershipChanged,
    /// Such as a change that removes every voter. Every node refuses the change, and goes on.
    MembershipRefused(String),
}

/// What the bytes of a normal entry say.
#[derive(Serialize, Deserialize)]
pub(crate) enum Proposal<Command> {
    Run(Command, Option<Session>),
    OpenSession,
}

impl<Command: Serialize + DeserializeOwned> Proposal<Command> {
    pub fn encode(&self, limit: usize) -> Result<Vec<u8>> {
        let data = postcard::to_stdvec(self).map_err(Error::CommandEncoding)?;
        if data.len() > limit {
            return Err(Error::CommandTooLarge { bytes: data.len(), limit });
        }
        // Some types, such as untagged enums, encode but do not decode. Their entry would stop every node.
        postcard::from_bytes::<Self>(&data).map_err(Error::CommandEncoding)?;
        Ok(data)
    }
}

impl<M: StateMachine> Default for Store<M> {
    fn default() -> Self {
        let (membership, addresses, sessions, machine) = Default::default();
        Self { applied: 0, applied_term: 0, cluster: None, membership, addresses, sessions, machine }
    }
}

impl<M: StateMachine> Store<M> {
    /// The store with which each of a new cluster's first voters begins.
    pub fn founding(voters: Vec<u64>) -> Self {
        Self {
            applied: 1,
            applied_term: 1,
            membership: ConfState { voters, ..ConfState::default() },
            ..Self::default()
        }
    }

    /// Every entry moves the applied index, even an entry that holds no command.
    pub fn apply(&mut self, entry: &Entry) -> Result<Outcome<M::Reply>> {
        // Empty entries are the crate's own: a new leader's, or one in place of an ignored change.
        let is_proposal = entry.get_entry_type() == EntryType::EntryNormal && !entry.data.is_empty();
        let proposal = is_proposal.then(|| postcard::from_bytes(&entry.data)).transpose();
        let proposal = proposal.map_err(|_| Error::UnreadableEntry(entry.index))?;
        (self.applied, self.applied_term) = (entry.index, entry.term);
        self.cluster = self.cluster.or_else(|| Some(RequestId::from_context(&entry.context)?.0));
        Ok(match proposal {
            None => Outcome::Nothing,
            Some(Proposal::OpenSession) => Outcome::SessionOpened(Session { client: entry.index, sequence: 0 }),
            Some(Proposal::Run(command, None)) => Outcome::Ran(self.machine.apply(command)),
            Some(Proposal::Run(command, Some(session))) => {
                self.sessions.run_once(session, entry.index, || self.machine.apply(command))
            }
        })
    }

    pub(crate) fn set_membership(&mut self, membership: ConfState) {
        let members = [&membership.voters, &membership.voters_outgoing, &membership.learners];
        self.addresses.retain(|id, _| members.iter().any(|ids| ids.contains(id)));
        self.membership = membership;
    }

    pub fn to_snapshot(&self) -> Snapshot {
        let host_part =
            postcard::to_stdvec(&(self.cluster, &self.addresses, &self.sessions)).expect("postcard can encode a reply");
        let data = host_part.into_iter().chain(self.machine.snapshot()).collect();
        let mut snapshot = Snapshot { data, ..Snapshot::default() };
        let metadata = snapshot.mut_metadata();
        (metadata.index, metadata.term) = (self.applied, self.applied_term);
        metadata.set_conf_state(self.membership.clone());
        snapshot
    }

    pub fn from_snapshot(snapshot: &Snapshot) -> Result<Self> {
        let metadata = snapshot.get_metadata();
        let ((cluster, addresses, sessions), rest) =
            postcard::take_from_bytes(&snapshot.data).map_err(|error| Error::UnreadableSnapshot(error.into()))?;
        Ok(Self {
            applied: metadata.index,
            applied_term: metadata.term,
            membership: metadata.get_conf_state().clone(),
            cluster,
            addresses,
            sessions,
            machine: M::restore(rest).map_err(Error::UnreadableSnapshot)?,
        })
    }
}
