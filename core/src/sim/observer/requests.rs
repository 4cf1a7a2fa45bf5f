//! What a node makes of a write, a read, a conf change or a transfer.
//!
//! The client of a `propose` or a `read` is our model: it talks to one node, is told of success when that node
//! applies its entry, and never times out or retries by itself.

use super::notes::{Before, Input, Observer};
use crate::model::{
    Ending, EventKind, IgnoredBecause, Index, Message, NodeId, Payload, Proposal, ProposalOutcome, Read, ReadMode,
    ReadOutcome, Request, TransferOutcome,
};
use crate::sim::wire;
use raftlens_host::RequestId;
use std::rc::Rc;

impl Observer<'_> {
    /// Describes a call that is about to be made.
    pub fn input(&self, message: Option<Message>, payload: Payload) -> Input {
        let mut ignoring = None;
        if let Payload::Proposal(proposal) = &payload
            && let Request::Conf(change) = &proposal.request
        {
            ignoring = IgnoredBecause::of(change, self.host.pending_change(), &self.notes.log, &self.host.membership());
        }
        Input { message, payload, ignoring, timeout: None }
    }

    pub fn client_proposed(&mut self, proposal: &Rc<Proposal>, was_taken: bool) {
        self.proposed(proposal, was_taken);
        match (&proposal.request, was_taken) {
            (Request::Operation(operation), false) => self.clients.turned_away(operation, self.recorder),
            (Request::Write(_) | Request::Conf(_), true) => {
                drop(self.notes.proposals.insert(proposal.id, proposal.clone()))
            }
            _ => {}
        }
    }

    pub(super) fn proposed(&mut self, proposal: &Rc<Proposal>, was_taken: bool) {
        let node = self.host.id;
        let outcome = match (was_taken, self.host.leader()) {
            (true, Some(leader)) if leader != node => ProposalOutcome::Forwarded(leader),
            (true, _) => ProposalOutcome::Appended,
            (false, Some(_)) if !self.host.membership().members().contains(node) => ProposalOutcome::Removed,
            (false, _) => self.host.transferee().map_or(ProposalOutcome::NoLeader, ProposalOutcome::Transferring),
        };
        self.recorder.record(EventKind::Proposed { node, proposal: proposal.clone(), outcome });
    }

    pub fn client_read(&mut self, read: &Rc<Read>) {
        self.read_asked(read);
        if read.local {
            self.tell_answer(read.clone());
        } else {
            self.notes.reads.insert(read.context, read.clone());
        }
    }

    pub(super) fn read_asked(&mut self, read: &Rc<Read>) {
        let node = self.host.id;
        let outcome = match (self.host.leader(), self.host.settings().reads) {
            _ if read.local => ReadOutcome::Local,
            (None, _) => ReadOutcome::NoLeader,
            (Some(leader), _) if leader != node => ReadOutcome::Forwarded(leader),
            _ if !self.host.raft().commit_to_current_term() => ReadOutcome::TermNotCommitted,
            _ if self.host.raft().prs().is_singleton() => {
                let other = (self.host.membership().voters - node.into()).first();
                other.map_or(ReadOutcome::Alone, ReadOutcome::OtherIsAlone)
            }
            (_, ReadMode::Index) => {
                // A second copy of a request keeps the index that was noted for the first.
                let context = wire::request_id(read.context).to_context();
                ReadOutcome::Confirming(self.host.raft().read_only.pending_read_index[&context].index as Index)
            }
            (_, ReadMode::Lease) => ReadOutcome::Leased,
        };
        self.recorder.record(EventKind::ReadAsked { read: read.clone(), node, outcome });
    }

    /// Tells of reads that have been given an index which is committed here and not yet applied.
    pub fn reads_wait(&mut self) {
        for (id, index) in std::mem::take(&mut self.notes.confirmed_reads) {
            if let Some(read) = self.notes.reads.get(&id).filter(|_| index <= self.host.commit()).cloned() {
                self.recorder.record(EventKind::ReadWaits { read, index, applied: self.host.applied() });
            }
        }
    }

    pub fn read_answered(&mut self, id: RequestId) {
        if let Some(read) = self.notes.reads.remove(&(id.0 as u32)) {
            self.tell_answer(read);
        }
    }

    fn tell_answer(&mut self, read: Rc<Read>) {
        let value = self.host.store().machine.get(&read.key);
        let by_lease = !read.local && self.host.settings().reads == ReadMode::Lease;
        let operation = read.operation.clone();
        self.recorder.record(EventKind::ReadAnswered {
            read,
            value: value.clone(),
            applied: self.host.applied(),
            by_lease,
        });
        if let Some(operation) = operation {
            self.clients.answer(self.host.id, &operation, Ending::Ok(value), self.recorder);
        }
    }

    pub fn transfer_asked(&mut self, to: NodeId, before: &Before) {
        let node = self.host.id;
        let outcome = match self.host.leader() {
            None => TransferOutcome::NoLeader,
            Some(leader) if leader != node => TransferOutcome::Forwarded(leader),
            Some(_) if before.transferee == Some(to) => TransferOutcome::Repeated,
            Some(_) if self.host.transferee() == Some(to) => TransferOutcome::Started,
            // The crate ignores a leader that names itself once it is no longer a voter.
            Some(_) if to == node => match before.transferee.filter(|_| self.host.transferee().is_none()) {
                Some(target) => TransferOutcome::Cancels(target),
                None => TransferOutcome::ToItself,
            },
            Some(_) => TransferOutcome::NotAVoter,
        };
        self.recorder.record(EventKind::Transfer { node, to, outcome });
    }
}
