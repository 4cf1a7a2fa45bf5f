//! Writes, reads, conf changes and transfers, and what their clients hear back.
//!
//! A client is our model: it talks to one node, is told of success when that node
//! applies its entry, and never times out or retries by itself.

use super::ready::{Input, Turn};
use super::wire;
use crate::model::*;
use std::rc::Rc;

impl Turn<'_> {
    pub fn propose(mut self, request: Request) {
        let proposal = Rc::new(Proposal { id: self.recorder.next_proposal(), asked: self.process.id, request });
        let cargo = Cargo::Proposal(proposal.clone());
        let input = Input { ignoring: self.ignoring(&cargo), cargo, ..Input::NONE };
        let context = proposal.id.to_le_bytes().to_vec();
        let result = match &proposal.request {
            Request::Write(write) => self.process.raw.propose(context, wire::write_bytes(write)),
            Request::Conf(change) => self.process.raw.propose_conf_change(context, wire::conf_change(change)),
        };
        if result.is_ok() {
            self.process.app.waiting.get_or_insert(proposal.id, proposal.clone());
        }
        self.record_proposal(&proposal, result.is_ok());
        self.finish(&input);
    }

    pub fn record_proposal(&mut self, proposal: &Rc<Proposal>, taken: bool) {
        let node = self.process.id;
        let outcome = match (taken, self.process.leader()) {
            (true, Some(leader)) if leader != node => ProposalOutcome::Forwarded(leader),
            (true, _) => ProposalOutcome::Appended,
            (false, _) => self.process.transferee().map_or(ProposalOutcome::NoLeader, ProposalOutcome::Transferring),
        };
        self.recorder.record(What::Proposed { node, proposal: proposal.clone(), outcome });
    }

    /// The reason to give if the crate turns out to ignore the conf change in `cargo`.
    pub fn ignoring(&self, cargo: &Cargo) -> Option<IgnoredBecause> {
        let Cargo::Proposal(proposal) = cargo else { return None };
        let Request::Conf(_) = proposal.request else { return None };
        let raft = &self.process.raw.raft;
        Some(if raft.has_pending_conf() {
            let index = raft.pending_conf_index as Index;
            let is_change = self.process.disk().log.get(index).is_some_and(|entry| entry.conf_change().is_some());
            IgnoredBecause::Pending { index, is_change }
        } else if self.process.config().is_joint() {
            IgnoredBecause::AlreadyJoint
        } else {
            IgnoredBecause::NotJoint
        })
    }

    /// An ignored change has lost its context, so its client is never recognised.
    pub fn answer_client(&mut self, entry: &Entry) {
        if let Payload::Proposed(proposal) = &entry.payload
            && let Some(proposal) = self.process.app.waiting.remove(proposal.id)
        {
            self.recorder.record(What::ClientTold { proposal, success: true });
        }
    }

    pub fn read(mut self, key: Rc<str>, local: bool) {
        let read = Rc::new(Read { id: self.recorder.next_read(), asked: self.process.id, key, local });
        if local {
            self.process.app.confirmed_reads.push((0, read.clone()));
        } else {
            self.process.app.unconfirmed_reads.get_or_insert(read.id, read.clone());
            self.process.raw.read_index(read.id.to_le_bytes().to_vec());
        }
        self.record_read(&read);
        self.finish(&Input { cargo: Cargo::Read(read), ..Input::NONE });
    }

    pub fn record_read(&mut self, read: &Rc<Read>) {
        let node = self.process.id;
        let outcome = match self.process.leader() {
            _ if read.local => ReadOutcome::Local,
            None => ReadOutcome::NoLeader,
            Some(leader) if leader != node => ReadOutcome::Forwarded(leader),
            Some(_) if self.process.raw.raft.commit_to_current_term() => ReadOutcome::Confirming,
            Some(_) => ReadOutcome::TermNotCommitted,
        };
        self.recorder.record(What::ReadAsked { read: read.clone(), node, outcome });
    }

    pub fn confirm_read(&mut self, state: &raft::ReadState) {
        let app = &mut self.process.app;
        if let Ok(id) = state.request_ctx.as_slice().try_into().map(u32::from_le_bytes)
            && let Some(read) = app.unconfirmed_reads.remove(id)
        {
            app.confirmed_reads.push((state.index as Index, read));
        }
    }

    pub fn answer_reads(&mut self) {
        if self.process.app.confirmed_reads.is_empty() {
            return;
        }
        let (applied, store) = (self.process.disk().applied(), self.process.disk().machine.store.clone());
        self.recorder.charge_scan(self.process.app.confirmed_reads.len());
        for (_, read) in self.process.app.confirmed_reads.extract_if(.., |(index, _)| *index <= applied) {
            let value = store.get(&read.key).cloned();
            self.recorder.record(What::ReadAnswered { read, value, applied });
        }
    }

    pub fn transfer(mut self, to: NodeId) {
        self.process.raw.transfer_leader(wire::raft_id(to));
        self.record_transfer(to);
        self.finish(&Input::NONE);
    }

    pub fn record_transfer(&mut self, to: NodeId) {
        let node = self.process.id;
        let outcome = match self.process.leader() {
            None => TransferOutcome::NoLeader,
            Some(leader) if leader != node => TransferOutcome::Forwarded(leader),
            Some(_) if self.process.transferee() == Some(to) => TransferOutcome::Started,
            Some(_) if to == node => TransferOutcome::ToItself,
            Some(_) => TransferOutcome::NotAVoter,
        };
        self.recorder.record(What::Transfer { node, to, outcome });
    }
}
