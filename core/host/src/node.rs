//! Starting a node, and its inputs. After one or more inputs, call [`Node::handle_ready`].
//!
//! An input that would make the crate panic, or give a stale read, is refused or made safe here.

use crate::store::Proposal;
use crate::{Backlog, Error, Limits, Log, RequestId, Result, Session, Settings, StateMachine, Storage, Store};
use raft::eraftpb::{ConfChangeV2, Message, MessageType};
use raft::{RawNode, SnapshotStatus, StateRole};

pub struct Node<M: StateMachine> {
    pub(crate) raw: RawNode<Storage<M>>,
    pub(crate) backlog: Backlog,
    pub(crate) limits: Limits,
    pub(crate) store_is_synced: bool,
    pub(crate) has_failed: bool,
}

impl<M: StateMachine> Node<M> {
    /// Starts from the `log` that is on the disk. The store is rebuilt from the snapshot and the entries.
    pub fn start(settings: Settings, log: Log, logger: &slog::Logger) -> Result<Self> {
        Self::start_with_store(settings, log, Store::default(), logger)
    }

    /// For a program that also saves its store. Only the entries after `store.applied` are applied again.
    pub fn start_with_store(
        settings: Settings,
        mut log: Log,
        mut store: Store<M>,
        logger: &slog::Logger,
    ) -> Result<Self> {
        if store.applied > log.last_index() {
            return Err(Error::LostEntries);
        }
        if store.applied < log.snapshot_index() {
            store = Store::from_snapshot(&log.snapshot)?;
        }
        // The commit index need not be synced, so the store may be ahead of it. The crate would panic.
        log.hard_state.commit = log.hard_state.commit.max(store.applied);
        let Settings { raft, limits, snapshots, store_is_synced } = settings;
        let backlog = Backlog::new(&log.hard_state);
        let config = raft::Config { applied: store.applied, ..raft };
        let raw = RawNode::new(&config, Storage { log, store, snapshots }, logger)?;
        Ok(Self { raw, backlog, limits, store_is_synced, has_failed: false })
    }

    /// The crate's state, such as the term, the role and the leader.
    pub fn raft(&self) -> &raft::Raft<Storage<M>> {
        &self.raw.raft
    }

    pub fn log(&self) -> &Log {
        &self.raw.store().log
    }

    /// This node's store may be behind the cluster. To answer a client, use [`Self::read`].
    pub fn store(&self) -> &Store<M> {
        &self.raw.store().store
    }

    /// Whether a leader's snapshot is on its way to the disk. The crate's log then starts after the
    /// applied index, and a campaign would panic. So the node takes no input until the sync.
    pub fn is_restoring(&self) -> bool {
        let is_being_written = self.backlog.unsynced.back().is_some_and(|last| last.write.snapshot.is_some());
        is_being_written || self.raw.snap().is_some()
    }

    /// Call this at a steady rate, such as every 100 ms. All timeouts are counted in ticks.
    pub fn tick(&mut self) {
        self.backlog.requests.tick();
        if !self.is_restoring() && !self.would_lead_too_soon() {
            self.raw.tick();
        }
    }

    /// Takes a message from another node. Stop the node after [`Error::LostEntries`]. Any other
    /// error is the same as a lost message, which does no harm.
    pub fn step(&mut self, mut message: Message) -> Result<()> {
        self.check_not_restoring()?;
        let is_current = message.term >= self.raft().term;
        match message.get_msg_type() {
            // A heartbeat names only an index that this node has acknowledged.
            MessageType::MsgHeartbeat if is_current && message.commit > self.raft().raft_log.last_index() => {
                return Err(Error::LostEntries);
            }
            MessageType::MsgTimeoutNow if self.would_lead_too_soon() => return Err(Error::LogIsUnsynced),
            MessageType::MsgReadIndex => self.backlog.requests.make_context_unique(&mut message),
            _ => {}
        }
        Ok(self.raw.step(message)?)
    }

    /// `Ok` is no promise: the entry may be lost on its way to the leader, or be overwritten.
    /// An error is a promise: this try will never be applied.
    pub fn propose(&mut self, command: M::Command, session: Option<Session>) -> Result<RequestId> {
        let data = Proposal::Run(command, session).encode(self.limits.command_bytes)?;
        self.add_proposal(|raw, context| raw.propose(context, data))
    }

    /// The outcome is a new [`Session`].
    pub fn open_session(&mut self) -> Result<RequestId> {
        let data = Proposal::<M::Command>::OpenSession.encode(usize::MAX)?;
        self.add_proposal(|raw, context| raw.propose(context, data))
    }

    /// The change's `context` becomes the address of the node that it adds. While another change is
    /// pending, the crate appends an empty entry in place of this one, and the request times out.
    pub fn propose_change(&mut self, change: ConfChangeV2) -> Result<RequestId> {
        self.add_proposal(|raw, context| raw.propose_conf_change(context, change))
    }

    /// Asks the leader for its commit index. The answer is [`Answer::Read`](crate::Answer::Read).
    pub fn read(&mut self) -> Result<RequestId> {
        let id = self.new_request()?;
        self.backlog.requests.add_read(id);
        self.raw.read_index(id.to_context());
        Ok(id)
    }

    /// Starts an election now. A node also does this by itself, when it hears from no leader.
    pub fn campaign(&mut self) -> Result<()> {
        self.check_not_restoring()?;
        // The crate does not check this. A node that is not a member could win, and would then panic.
        if !self.raft().promotable() {
            return Err(Error::NotAVoter);
        }
        if self.would_lead_too_soon() {
            return Err(Error::LogIsUnsynced);
        }
        Ok(self.raw.campaign()?)
    }

    pub fn transfer_leader(&mut self, to: u64) {
        self.raw.transfer_leader(to);
    }

    /// The loop calls this for each snapshot that it sends. A leader that is not told about a lost
    /// snapshot sends that follower only heartbeats from then on.
    pub fn report_snapshot(&mut self, to: u64, status: SnapshotStatus) {
        self.raw.report_snapshot(to, status);
    }

    /// The leader stops streaming entries to that follower, until the follower answers again.
    pub fn report_unreachable(&mut self, to: u64) {
        self.raw.report_unreachable(to);
    }

    fn add_proposal(
        &mut self,
        propose: impl FnOnce(&mut RawNode<Storage<M>>, Vec<u8>) -> raft::Result<()>,
    ) -> Result<RequestId> {
        let id = self.new_request()?;
        propose(&mut self.raw, id.to_context())?;
        self.backlog.requests.add_proposal(id);
        Ok(id)
    }

    fn new_request(&mut self) -> Result<RequestId> {
        self.check_not_restoring()?;
        if self.backlog.requests.waiting() >= self.limits.waiting_requests {
            return Err(Error::TooManyRequests);
        }
        Ok(self.backlog.requests.new_id())
    }

    pub(crate) fn check_not_restoring(&self) -> Result<()> {
        if self.is_restoring() { Err(Error::Restoring) } else { Ok(()) }
    }

    /// The only voter wins as soon as it campaigns, and the crate asserts that a winner's log is synced.
    fn would_lead_too_soon(&self) -> bool {
        let raft = self.raft();
        let is_synced = self.backlog.unsynced.is_empty() && raft.raft_log.persisted == raft.raft_log.last_index();
        let wins_alone = || raft.promotable() && raft.prs().has_quorum(&[raft.id].into_iter().collect());
        raft.state != StateRole::Leader && !is_synced && wins_alone()
    }
}
