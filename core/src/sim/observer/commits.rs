//! Commits and applies. An entry that is applied as it is committed gets one event for both.

use super::notes::{CommitNote, Observer};
use crate::model::{ClientEvent, Ending, Entry, EventKind, Index, NoEffect, Queue, Role};
use raft::eraftpb as pb;
use raftlens_host::key_value::Reply;
use raftlens_host::{Outcome, RequestId};
use std::rc::Rc;

impl Observer<'_> {
    /// Notes a rise of the commit index at once, while the quorum behind it can still be seen.
    pub(super) fn watch_commit(&mut self) {
        let index = self.host.commit();
        if index > self.notes.commit.index {
            let quorum = (self.host.role() == Role::Leader).then(|| (self.host.acks(index), self.host.membership()));
            self.notes.commit = CommitNote { index, term: self.host.term(), quorum };
        }
    }

    /// Tells of a commit that a batch has taken. `due` are those of its entries that will now be applied.
    pub fn committed(&mut self, handed_over: Index, due: &[pb::Entry], is_disk_the_cause: bool) {
        let CommitNote { index, term, quorum } = self.notes.taken_commit;
        let is_unsynced = index > self.host.persisted();
        // What is synced and not handed over comes with the very next batch, and is told then.
        let (first, last) = (self.notes.told_commit + 1, if is_unsynced { index } else { index.min(handed_over) });
        if last < first {
            return;
        }
        let waits = match due.last() {
            Some(entry) if entry.index == u64::from(last) => None,
            _ if is_unsynced || is_disk_the_cause => Some(Queue::Disk),
            _ => Some(Queue::Apply),
        };
        self.notes.told_commit = last;
        let (node, last) = (self.host.id, self.entry_at(last));
        self.recorder.record(EventKind::Committed { node, term, first, last, quorum, waits });
        if waits.is_some() {
            self.applying_late(due);
        }
    }

    pub fn applying_late(&mut self, entries: &[pb::Entry]) {
        if let (Some(first), Some(last)) = (entries.first(), entries.last()) {
            let (first, last) = (first.index as Index, self.entry_at(last.index as Index));
            self.recorder.record(EventKind::Applied { node: self.host.id, first, last });
        }
    }

    /// The host has applied the entry at `index`, and answers `request`.
    pub fn applied(&mut self, index: Index, outcome: Outcome<Reply>, request: Option<RequestId>) {
        let node = self.host.id;
        match outcome {
            Outcome::Nothing => {}
            Outcome::Ran(Reply::Refused(held)) => {
                self.executed(index, Some(Reply::Refused(held.clone())), Some(NoEffect::Refused(held)));
            }
            Outcome::Ran(reply) => self.executed(index, Some(reply), None),
            Outcome::Repeated(reply) => self.executed(index, Some(reply), Some(NoEffect::Repeat)),
            Outcome::Superseded => self.executed(index, None, Some(NoEffect::Superseded)),
            Outcome::SessionOpened(_) | Outcome::SessionExpired => unreachable!("a client has one session for ever"),
            Outcome::MembershipChanged => {
                let (entry, membership) = (self.entry_at(index), self.host.membership());
                self.recorder.record(EventKind::ConfApplied { node, entry, membership });
                self.watch_commit();
            }
            Outcome::MembershipRefused(error) => {
                let (entry, error) = (self.entry_at(index), error.into());
                self.recorder.record(EventKind::ConfFailed { node, entry, error });
            }
        }
        if let Some(proposal) = request.and_then(|id| self.notes.proposals.remove(&(id.0 as u32))) {
            self.recorder.record(EventKind::ClientTold { proposal, success: true });
        }
    }

    fn executed(&mut self, index: Index, reply: Option<Reply>, no_effect: Option<NoEffect>) {
        let (node, entry) = (self.host.id, self.entry_at(index));
        let operation = entry.operation().cloned();
        if let Some(why) = no_effect {
            self.recorder.record(EventKind::Client(ClientEvent::HadNoEffect { node, entry, why }));
        }
        let ending = match reply {
            None => return,
            Some(Reply::Done) => Ending::Ok(None),
            Some(Reply::Sum(sum)) => Ending::Ok(Some(sum.to_string().into())),
            Some(Reply::Refused(_)) => Ending::Refused,
        };
        operation.iter().for_each(|operation| self.clients.answer(node, operation, ending.clone(), self.recorder));
    }

    pub fn entry_at(&self, index: Index) -> Rc<Entry> {
        self.notes.log.between(index, index)[0].clone()
    }
}
