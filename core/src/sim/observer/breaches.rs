//! Records what a node does only because it breaks a rule, and what its clients then hear.

use super::notes::Observer;
use crate::model::{Breach, Ending, Entry, EventKind, Index, MessageKind, Proposal, Request, Role};
use raftlens_host::RequestId;
use std::rc::Rc;

impl Observer<'_> {
    pub fn breached(&mut self, breach: Breach) {
        self.recorder.record(EventKind::Breached(self.host.id, breach));
    }

    pub fn committed_by_count(&mut self, index: Index) {
        let (term, acks, membership) = (self.host.term(), self.host.acks(index), self.host.membership());
        if let Some(entry) = self.notes.log.get(index).filter(|entry| entry.term != term).cloned() {
            self.breached(Breach::CommittedByCount { entry, term, acks, membership });
        }
    }

    /// The oldest `count` messages are leaving, though a write waits.
    pub fn sent_unsynced(&mut self, count: usize) {
        let leads_too_soon = self.host.role() == Role::Leader;
        let mut early = self.notes.unsent.iter().take(count).map(|unsent| unsent.message);
        let is_promise = |kind| matches!(kind, MessageKind::AppendReply | MessageKind::Vote | MessageKind::VoteReply);
        if let Some(message) = early.find(|message| leads_too_soon || (is_promise(message.kind) && !message.reject)) {
            self.breached(Breach::SentUnsynced {
                to: message.to,
                kind: message.kind,
                term: message.term,
                index: message.index,
            });
        }
    }

    pub fn read_answered_early(&mut self, id: RequestId) {
        if let Some(read) = self.notes.reads.get(&(id.0 as u32)).cloned() {
            self.breached(Breach::ReadEarly { read, applied: self.host.applied() });
        }
        self.read_answered(id);
    }

    pub fn stays_leader(&mut self) {
        if self.notes.overstayed_in.replace(self.host.term()) != Some(self.host.term()) {
            self.breached(Breach::StaysLeader);
        }
    }

    pub fn answered_early(&mut self, proposal: &Rc<Proposal>) {
        self.tell_success(proposal, Breach::AnsweredEarly(proposal.clone()));
    }

    /// A host that answers by index would still have the client of `entry` down for its index.
    pub(super) fn note_displaced(&mut self, entry: &Entry) {
        let is_of_this_process = self.notes.first_entry.is_some_and(|first| first <= entry.key);
        let is_own = |proposal: &&Rc<Proposal>| (entry.author, proposal.asked) == (self.host.id, self.host.id);
        if let Some(proposal) = entry.proposal().filter(is_own).filter(|_| is_of_this_process) {
            self.notes.displaced.insert((entry.index, proposal.id), proposal.clone());
        }
    }

    /// The entry at `index` has been applied, in the place of any that were displaced from there.
    pub fn settle_displaced(&mut self, index: Index, answers_by_index: bool) {
        while let Some(oldest) = self.notes.displaced.first_entry().filter(|oldest| oldest.key().0 <= index) {
            let (((at, _), proposal), applied) = (oldest.remove_entry(), self.entry_at(index));
            if answers_by_index && at == index && applied.proposal() != Some(&proposal) {
                self.tell_success(&proposal, Breach::AnsweredByIndex { proposal: proposal.clone(), applied });
            }
        }
    }

    /// Does nothing unless the client is still waiting on this node.
    fn tell_success(&mut self, proposal: &Rc<Proposal>, breach: Breach) {
        match &proposal.request {
            Request::Operation(operation) if self.clients.waits_on(self.host.id, operation) => {
                self.breached(breach);
                self.clients.answer(self.host.id, operation, Ending::Ok(None), self.recorder);
            }
            Request::Write(_) | Request::Conf(_) if self.notes.proposals.remove(&proposal.id).is_some() => {
                self.breached(breach);
                self.recorder.record(EventKind::ClientTold { proposal: proposal.clone(), success: true });
            }
            _ => {}
        }
    }
}
