//! The loop, and the two things that it needs from the outside world.

use crate::{AnyError, Compaction, Error, Node, Outcome, RequestId, Result, StateMachine, Store, Write};
use raft::SnapshotStatus;
use raft::eraftpb::{Message, MessageType};

/// Keeps a copy of the node's [`Log`](crate::Log). Each call must save all of its change, or none.
pub trait Disk {
    /// If `write.must_sync`, returns only when a power cut cannot lose this write or an earlier one.
    fn write(&mut self, write: &Write) -> std::result::Result<(), AnyError>;
    fn compact(&mut self, compaction: &Compaction) -> std::result::Result<(), AnyError>;
}

/// Reaches the other nodes, and the clients. Neither method should wait.
pub trait Network<M: StateMachine> {
    /// Returns false if the message will certainly not arrive.
    fn send(&mut self, message: Message) -> bool;
    /// Called once for each request that the node has taken.
    fn answer(&mut self, id: RequestId, answer: Answer<'_, M>);
}

pub enum Answer<'a, M: StateMachine> {
    /// The request's entry is committed and applied. The outcome says whether it had any effect.
    Applied(Outcome<M::Reply>),
    /// The state machine now shows every command that was answered before the read began.
    Read(&'a M),
    /// A command may have been applied, or may be applied later. Retry it with the same session.
    TimedOut,
}

impl<M: StateMachine> Node<M> {
    /// Does all the work that follows from the inputs so far. Those inputs share one sync.
    /// After an error, start the node again from its disk.
    pub fn handle_ready(&mut self, disk: &mut impl Disk, network: &mut impl Network<M>) -> Result<()> {
        // A later round would count the failed write as synced, or skip the failed entry.
        if self.has_failed {
            return Err(Error::AlreadyFailed);
        }
        self.run_phases(disk, network).inspect_err(|_| self.has_failed = true)
    }

    fn run_phases(&mut self, disk: &mut impl Disk, network: &mut impl Network<M>) -> Result<()> {
        while let Some(batch) = self.take_ready() {
            self.send(batch.messages, network);
            disk.write(&batch.write).map_err(Error::Disk)?;
            let promises = self.synced(batch.number)?;
            self.send(promises, network);
            while let Some(entry) = self.next_committed() {
                let outcome = self.apply(&entry)?;
                if let Some(id) = self.take_request(&entry) {
                    network.answer(id, Answer::Applied(outcome));
                }
                self.step_down_if_removed();
            }
            for id in self.due_reads() {
                network.answer(id, Answer::Read(&self.store().machine));
            }
        }
        for id in self.timed_out() {
            network.answer(id, Answer::TimedOut);
        }
        self.compact_if_due(disk)
    }

    fn send(&mut self, messages: Vec<Message>, network: &mut impl Network<M>) {
        for message in messages {
            let (to, is_snapshot) = (message.to, message.get_msg_type() == MessageType::MsgSnapshot);
            match (network.send(message), is_snapshot) {
                // If the snapshot is lost later, the follower rejects the next append and gets a new one.
                (true, true) => self.report_snapshot(to, SnapshotStatus::Finish),
                (false, true) => self.report_snapshot(to, SnapshotStatus::Failure),
                (false, false) => self.report_unreachable(to),
                (true, false) => {}
            }
        }
    }

    fn compact_if_due(&mut self, disk: &mut impl Disk) -> Result<()> {
        if self.store().applied - self.log().snapshot_index() < self.limits.entries_between_snapshots.max(1) {
            return Ok(());
        }
        let snapshot = self.store().to_snapshot();
        // The entries are about to be deleted, so first make sure that the snapshot can replace them.
        Store::<M>::from_snapshot(&snapshot)?;
        disk.compact(&self.compact(snapshot)?).map_err(Error::Disk)
    }
}
