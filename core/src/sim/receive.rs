//! Steps one message into a node, and works out from the node's reaction what it made of it.

use super::network::Envelope;
use super::ready::{Input, Turn};
use super::wire;
use crate::model::*;
use raft::eraftpb as pb;
use std::rc::Rc;

/// The parts of the recipient that the message may change.
struct Recipient {
    leader: Option<NodeId>,
    sender_progress: Option<Progress>,
}

impl Turn<'_> {
    pub fn receive(mut self, envelope: Envelope, rejecting: Option<Rejecting>) {
        let (Flight { message, cargo, .. }, mut wire) = envelope.open();
        let process = &mut *self.process;
        process.app.heard[message.from.slot()] = Some(self.recorder.tick);
        let was = Recipient { leader: process.leader(), sender_progress: process.progress_of(message.from) };
        let rejecting = rejecting.filter(|_| message.entry_count > 0 && message.term >= process.term());
        if rejecting == Some(Rejecting::Discarding) {
            wire.entries.clear();
        }
        // The crate names a transfer's target in `from`.
        let transferee = wire::node(wire.from).filter(|_| message.kind == MessageKind::TransferLeader);
        let ignoring = self.ignoring(&cargo);
        let input = Input { message: Some(message), cargo, ignoring, force_reject: rejecting.is_some() };

        let result = self.process.raw.step(*wire);
        let reception = match result {
            Err(raft::Error::StepPeerNotFound) => Reception::UnknownSender,
            _ => self.reception(&message, &input.cargo, &was, rejecting),
        };
        self.recorder.record(What::Delivered(message, reception));
        match (&input.cargo, reception, transferee) {
            (Cargo::Proposal(proposal), ..) => self.record_proposal(proposal, result.is_ok()),
            (Cargo::Read(read), ..) => self.record_read(read),
            (_, Reception::Acknowledged { previous, .. }, _) => self.record_held_back(previous),
            (_, Reception::Handled, Some(to)) => self.record_transfer(to),
            _ => {}
        }
        self.finish(&input);
    }

    fn reception(
        &mut self,
        message: &Message,
        cargo: &Cargo,
        was: &Recipient,
        rejecting: Option<Rejecting>,
    ) -> Reception {
        let reply = self.process.raw.raft.msgs.first().map(|reply: &pb::Message| reply.reject);
        // Forwarded proposals and reads carry no term.
        if message.term != 0 && message.term < self.before.term {
            return Reception::StaleTerm { term: self.before.term, answered: reply.is_some() };
        }
        let log = &self.process.disk().log;
        match (message.kind, reply) {
            (MessageKind::Append, Some(true)) => {
                Reception::Mismatch { found: log.term_at(message.index), last: log.last().index }
            }
            // The crate takes nothing from an append that starts below its commit index.
            (MessageKind::Append, Some(false)) if rejecting.is_some() && !self.has_all(cargo.entries()) => {
                Reception::Forced(Rejecting::Discarding)
            }
            (MessageKind::Append, Some(false)) => rejecting.map_or(Reception::Accepted, Reception::Forced),
            (MessageKind::AppendReply, _) => self.append_reply_reception(message, was),
            (MessageKind::Vote | MessageKind::PreVote, Some(false)) => Reception::VoteGranted,
            (MessageKind::Vote | MessageKind::PreVote, Some(true)) => {
                Reception::VoteRefused(self.vote_refusal(message))
            }
            (MessageKind::Vote | MessageKind::PreVote, None) => {
                was.leader.map_or(Reception::Handled, |leader| Reception::VoteRefused(VoteRefusal::Lease(leader)))
            }
            (MessageKind::VoteReply | MessageKind::PreVoteReply, _) => self.count_vote(message),
            (MessageKind::Snapshot, Some(_)) => match cargo {
                _ if self.process.raw.snap().is_some() => Reception::SnapshotRestored,
                Cargo::Snapshot(snapshot)
                    if snapshot.last.index >= self.process.disk().applied()
                        && !snapshot.config.members().contains(message.to) =>
                {
                    Reception::SnapshotIgnored(SnapshotIgnored::NotListed)
                }
                _ => Reception::SnapshotIgnored(SnapshotIgnored::AlreadyHeld),
            },
            _ => Reception::Handled,
        }
    }

    /// Counts what the crate has just taken in and has yet to save.
    fn has_all(&self, entries: &[Rc<Entry>]) -> bool {
        let log = &self.process.raw.raft.raft_log;
        entries.last().is_none_or(|last| log.match_term(last.index.into(), last.term.into()))
    }

    fn append_reply_reception(&self, message: &Message, was: &Recipient) -> Reception {
        let (Some(before), Some(after)) = (was.sender_progress, self.process.progress_of(message.from)) else {
            return Reception::Handled;
        };
        let resent = self.process.raw.raft.msgs.first();
        if after.matched > before.matched {
            let (acks, config) = (self.process.acks(after.matched), self.process.config());
            Reception::Acknowledged { previous: before.matched, acks, config }
        } else if !message.reject {
            Reception::Handled
        } else if resent.is_some() || after != before {
            Reception::BackedUp { next: after.next }
        } else {
            Reception::RejectionIgnored
        }
    }

    fn vote_refusal(&self, message: &Message) -> VoteRefusal {
        let raft = &self.process.raw.raft;
        let vote = wire::node(raft.vote).filter(|&vote| vote != message.from);
        match (vote, self.process.leader()) {
            _ if !raft.raft_log.is_up_to_date(message.index.into(), message.log_term.into()) => {
                VoteRefusal::LogBehind(self.process.disk().log.last())
            }
            (Some(vote), _) => VoteRefusal::AlreadyVoted(vote),
            (None, leader) => VoteRefusal::FollowsLeader(leader.unwrap_or(message.to)),
        }
    }

    fn count_vote(&mut self, message: &Message) -> Reception {
        let awaited = match self.before.role {
            Role::Candidate => message.kind == MessageKind::VoteReply && message.term == self.before.term,
            Role::PreCandidate => {
                message.kind == MessageKind::PreVoteReply && (!message.reject || message.term == self.before.term)
            }
            Role::Follower | Role::Leader => false,
        };
        if !awaited {
            return Reception::Handled;
        }
        let app = &mut self.process.app;
        // The crate keeps each voter's first answer.
        if !(app.votes | app.refusals).contains(message.from) {
            if message.reject { app.refusals.insert(message.from) } else { app.votes.insert(message.from) }
        }
        Reception::VoteCounted { votes: self.process.app.votes, config: self.process.config() }
    }

    /// Reports an entry that this acknowledgement put on a quorum without committing it.
    fn record_held_back(&mut self, previously_matched: Index) {
        let on_quorum = self.process.raw.raft.mut_prs().maximal_committed_index().0;
        if on_quorum <= self.process.raw.raft.raft_log.committed || on_quorum <= previously_matched.into() {
            return;
        }
        let (node, term, config) = (self.process.id, self.process.term(), self.process.config());
        if let Some(entry) = self.process.disk().log.get(on_quorum as Index).cloned() {
            let acks = self.process.acks(entry.index);
            self.recorder.record(What::HeldBack { node, term, entry, acks, config });
        }
    }
}
