//! Works out from a node's reaction what it made of a message.

use super::notes::{Before, Observer};
use crate::model::{
    Breach, Entry, EventKind, Ignored, Index, Message, MessageKind, NodeId, Payload, Progress, Reception, Rejecting,
    Role, SnapshotIgnored, VoteRefusal,
};
use crate::sim::wire;
use raft::eraftpb as pb;
use std::rc::Rc;

/// What came of having the host step a message.
pub struct Stepped {
    /// A node that breaks a rule may have taken it for another message.
    pub as_sent: Message,
    pub result: raft::Result<()>,
    pub rejecting: Option<Rejecting>,
    /// Whom a transfer names.
    pub transferee: Option<NodeId>,
    pub breaches: Vec<Breach>,
}

impl Observer<'_> {
    pub fn delivered(&mut self, message: &Message, payload: &Payload, before: &Before, stepped: Stepped) {
        let Stepped { as_sent, result, rejecting, transferee, breaches } = stepped;
        self.notes.heard[message.from.slot()] = Some(self.recorder.tick);
        let reception = match result {
            Err(raft::Error::StepPeerNotFound) => Reception::UnknownSender,
            _ => self.reception(message, payload, before, rejecting),
        };
        let reception = match reception {
            Reception::Accepted | Reception::VoteGranted { .. } if !breaches.is_empty() => Reception::WronglyAgreed,
            other => other,
        };
        self.recorder.record(EventKind::Delivered(as_sent, reception));
        breaches.into_iter().for_each(|breach| self.breached(breach));
        match (payload, reception, transferee) {
            (Payload::Proposal(proposal), ..) => self.proposed(proposal, result.is_ok()),
            (Payload::Read(read), ..) => self.read_asked(read),
            (_, Reception::Acknowledged { previous, .. }, _) => self.note_held_back(previous),
            (_, Reception::Handled, Some(to)) => self.transfer_asked(to, before),
            _ => {}
        }
    }

    fn reception(
        &mut self,
        message: &Message,
        payload: &Payload,
        before: &Before,
        rejecting: Option<Rejecting>,
    ) -> Reception {
        let reply = self.host.raft().msgs.first().map(|reply: &pb::Message| reply.reject);
        // Forwarded proposals and reads carry no term.
        if message.term != 0 && message.term < before.term {
            return Reception::StaleTerm { term: before.term, answered: reply.is_some() };
        }
        if let Some(why) = self.wrong_role(message, before) {
            return Reception::Ignored(why);
        }
        let (log, adopts_term) = (&self.notes.log, self.host.term() > before.term);
        match (message.kind, reply) {
            (MessageKind::Append, Some(true)) => {
                Reception::Mismatch { found: log.term_at(message.index), last: log.last().index }
            }
            // The crate takes nothing from an append that starts below its commit index.
            (MessageKind::Append, Some(false)) if !self.has_all(payload.entries()) => match rejecting {
                Some(_) => Reception::Forced(Rejecting::Discarding),
                None if *message.carried().end() <= self.host.commit() => Reception::Accepted,
                None => Reception::Ignored(Ignored::BelowCommit { commit: self.host.commit() }),
            },
            (MessageKind::Append, Some(false)) => rejecting.map_or(Reception::Accepted, Reception::Forced),
            (MessageKind::AppendReply, _) => self.append_reply_reception(message, before.sender_progress),
            (MessageKind::Vote | MessageKind::PreVote, Some(false)) => Reception::VoteGranted { adopts_term },
            (MessageKind::Vote | MessageKind::PreVote, Some(true)) => {
                Reception::VoteRefused(self.vote_refusal(message, adopts_term))
            }
            (MessageKind::Vote | MessageKind::PreVote, None) => {
                before.leader.map_or(Reception::Handled, |leader| Reception::VoteRefused(VoteRefusal::Lease(leader)))
            }
            (MessageKind::VoteReply | MessageKind::PreVoteReply, _) => self.count_vote(message, before),
            (MessageKind::Snapshot, Some(_)) => match payload {
                _ if self.host.raw().snap().is_some() => Reception::SnapshotRestored,
                Payload::Snapshot(snapshot)
                    if snapshot.last.index >= self.notes.told_commit
                        && !snapshot.membership.members().contains(message.to) =>
                {
                    Reception::SnapshotIgnored(SnapshotIgnored::NotListed)
                }
                _ => Reception::SnapshotIgnored(SnapshotIgnored::AlreadyHeld),
            },
            _ => Reception::Handled,
        }
    }

    /// Each role has its own handler in the crate, which passes over the kinds that are not for it.
    fn wrong_role(&self, message: &Message, before: &Before) -> Option<Ignored> {
        // A later term makes the node a follower first.
        let role = if message.term > before.term { Role::Follower } else { before.role };
        match (message.kind, role) {
            (MessageKind::TimeoutNow, Role::Follower) => {
                let is_learner = self.host.membership().learners.contains(message.to);
                (!self.host.is_voter()).then_some(Ignored::NoVote { is_learner })
            }
            (MessageKind::ReadIndexReply, Role::Follower) => None,
            (MessageKind::TimeoutNow | MessageKind::ReadIndexReply, _)
            | (MessageKind::Append | MessageKind::Heartbeat | MessageKind::Snapshot, Role::Leader) => {
                Some(Ignored::NotFollowing(role))
            }
            (MessageKind::AppendReply | MessageKind::HeartbeatReply, _) => {
                (message.term == before.term && role != Role::Leader).then_some(Ignored::NotLeading)
            }
            _ => None,
        }
    }

    /// Counts what the crate has just taken in and has yet to save.
    fn has_all(&self, entries: &[Rc<Entry>]) -> bool {
        let log = &self.host.raft().raft_log;
        entries.last().is_none_or(|last| log.match_term(last.index.into(), last.term.into()))
    }

    fn append_reply_reception(&self, message: &Message, before: Option<Progress>) -> Reception {
        let (Some(before), Some(after)) = (before, self.host.progress_of(message.from)) else {
            return Reception::Handled;
        };
        let resent = self.host.raft().msgs.first();
        if after.matched > before.matched {
            let (acks, membership) = (self.host.acks(after.matched), self.host.membership());
            Reception::Acknowledged { previous: before.matched, acks, membership }
        } else if !message.reject {
            Reception::Ignored(Ignored::NothingNew { matched: after.matched })
        } else if resent.is_some() || after != before {
            Reception::BackedUp { next: after.next }
        } else {
            Reception::RejectionIgnored
        }
    }

    fn vote_refusal(&self, message: &Message, adopts_term: bool) -> VoteRefusal {
        let raft = self.host.raft();
        let vote = wire::node(raft.vote).filter(|&vote| vote != message.from);
        match (vote, self.host.leader()) {
            _ if !raft.raft_log.is_up_to_date(message.index.into(), message.log_term.into()) => {
                VoteRefusal::LogBehind { own: self.notes.log.last(), adopts_term }
            }
            (Some(vote), _) => VoteRefusal::AlreadyVoted(vote),
            (None, leader) => VoteRefusal::FollowsLeader(leader.unwrap_or(message.to)),
        }
    }

    fn count_vote(&mut self, message: &Message, before: &Before) -> Reception {
        let awaited = match before.role {
            Role::Candidate => message.kind == MessageKind::VoteReply && message.term == before.term,
            Role::PreCandidate => {
                message.kind == MessageKind::PreVoteReply && (!message.reject || message.term == before.term)
            }
            Role::Follower | Role::Leader => false,
        };
        if !awaited {
            let has_raised_term = self.host.term() > before.term;
            return if has_raised_term {
                Reception::Handled
            } else {
                Reception::Ignored(Ignored::CountOver(before.role))
            };
        }
        let notes = &mut *self.notes;
        // The crate keeps each voter's first answer.
        if !(notes.votes | notes.refusals).contains(message.from) {
            if message.reject { notes.refusals.insert(message.from) } else { notes.votes.insert(message.from) }
        }
        Reception::VoteCounted { votes: self.notes.votes, membership: self.host.membership() }
    }

    /// Reports an entry that this acknowledgement put on a quorum without committing it.
    fn note_held_back(&mut self, previously_matched: Index) {
        let (node, term, log) = (self.host.id, self.host.term(), &self.notes.log);
        // An entry of the leader's own term commits as soon as a quorum has it.
        if log.term_at(self.host.commit() + 1).is_none_or(|next| next == term) {
            return;
        }
        let membership = self.host.membership();
        let matched = self.host.raft().prs().iter().map(|(_, progress)| progress.matched as Index);
        let on_quorum = matched.filter(|&index| membership.is_quorum(self.host.acks(index))).max();
        let newly_on_quorum = on_quorum.filter(|&index| index > self.host.commit().max(previously_matched));
        if let Some(entry) = newly_on_quorum.and_then(|index| log.get(index)).cloned() {
            let acks = self.host.acks(entry.index);
            self.recorder.record(EventKind::HeldBack { node, term, entry, acks, membership });
        }
    }
}
