//! Holds what a node is said to have made of a message to its state before and after.

use super::witness::Occasion;
use crate::model::{
    EventKind, Ignored, InFlight, MessageKind, Payload, Reception, Rejecting, Role, SnapshotIgnored, VoteRefusal,
};

pub fn was_received(moment: &Occasion, InFlight { message, payload, .. }: &InFlight, reception: Reception) -> bool {
    let (was, now) = moment.node(message.to);
    let from = message.from;
    let answered = moment.events.iter().any(|event| matches!(event.kind, EventKind::Sent(_)))
        || now.withheld_messages > was.withheld_messages;
    let is_behind = (message.log_term, message.index) < (was.log.last().term, was.log.last().index);
    let has_all = || {
        payload
            .entries()
            .last()
            .is_none_or(|last| last.index < now.log.first_index() || now.log.term_at(last.index) == Some(last.term))
    };
    match reception {
        Reception::Handled => true,
        Reception::WronglyAgreed => moment.events.iter().any(|event| matches!(event.kind, EventKind::Breached(..))),
        Reception::Guarded(_) => was == now,
        Reception::StaleTerm { term, answered: said } => term == was.term && message.term < term && said == answered,
        Reception::UnknownSender => !was.membership.members().contains(from),
        Reception::Accepted => has_all() || *message.carried().end() <= was.commit,
        Reception::Ignored(why) => {
            let is_so = match why {
                Ignored::NoVote { is_learner } => {
                    !now.is_voter() && is_learner == now.membership.learners.contains(now.id)
                }
                Ignored::NotFollowing(role) | Ignored::CountOver(role) => (role, role) == (was.role, now.role),
                Ignored::NotLeading => was.role != Role::Leader,
                Ignored::NothingNew { matched } => message.index <= matched && was.acks(matched) == now.acks(matched),
                Ignored::BelowCommit { commit } => message.index < commit && !has_all(),
            };
            is_so && (was.log == now.log) && answered == matches!(why, Ignored::BelowCommit { .. })
        }
        Reception::Mismatch { found, last } => {
            (found, last) == (was.log.term_at(message.index), was.log.last().index) && found != Some(message.log_term)
        }
        Reception::Forced(Rejecting::Storing) => has_all(),
        Reception::Forced(Rejecting::Discarding) => was.log == now.log,
        Reception::Acknowledged { previous, acks, membership } => {
            was.progress_of(from).is_some_and(|progress| progress.matched == previous)
                && (acks, membership) == (was.acks(message.index) | from.into(), was.membership)
        }
        Reception::BackedUp { next } => {
            message.reject && now.progress_of(from).is_some_and(|progress| progress.next == next)
        }
        // A broken rule can halt the leader just afterwards, and a halted node has no progress to compare.
        Reception::RejectionIgnored => (was.progress == now.progress || !now.is_up()) && !answered,
        Reception::VoteGranted { .. } if message.kind == MessageKind::PreVote => !is_behind && was.term == now.term,
        Reception::VoteGranted { adopts_term } => {
            let was_free = was.term < message.term || was.vote.is_none_or(|vote| vote == from);
            !is_behind
                && was_free
                && adopts_term == (was.term < now.term)
                && (now.vote, now.term) == (Some(from), message.term)
        }
        Reception::VoteRefused(VoteRefusal::LogBehind { own, adopts_term }) => {
            is_behind && own == was.log.last() && adopts_term == (was.term < now.term)
        }
        Reception::VoteRefused(VoteRefusal::AlreadyVoted(chosen)) => {
            (was.vote, was.term) == (Some(chosen), message.term)
        }
        Reception::VoteRefused(VoteRefusal::FollowsLeader(leader)) => {
            (was.leader, was.term) == (Some(leader), message.term)
        }
        Reception::VoteRefused(VoteRefusal::Lease(leader)) => {
            was.leader == Some(leader) && moment.after.settings.check_quorum
        }
        Reception::VoteCounted { votes, membership } => {
            membership == was.membership && votes - from.into() == was.votes - from.into()
        }
        Reception::SnapshotRestored => now.log.snapshot.last.index == message.index,
        Reception::SnapshotIgnored(SnapshotIgnored::AlreadyHeld) => now.commit >= message.index,
        Reception::SnapshotIgnored(SnapshotIgnored::NotListed) => {
            matches!(payload, Payload::Snapshot(snapshot) if !snapshot.membership.members().contains(now.id))
        }
    }
}
