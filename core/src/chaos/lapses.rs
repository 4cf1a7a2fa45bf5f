//! Holds each lapse to the state around it: the rule was broken, and a correct node would have done otherwise.

use super::witness::Moment;
use crate::model::{EventKind, Lapse, NodeId, ProgressState, Role};

pub fn is_true(moment: &Moment, node: NodeId, lapse: &Lapse) -> bool {
    let (was, now) = moment.node(node);
    let is_so = match *lapse {
        Lapse::VoteCleared { candidate, term, earlier, had_voted, votes_again } => {
            let known = if had_voted { was.vote } else { was.leader };
            (was.term, known, now.vote) == (term, Some(earlier), votes_again.then_some(candidate))
                && earlier != candidate
        }
        Lapse::VotedForWorseLog { theirs, own, .. } => own == was.log.last() && theirs.rank() < own.rank(),
        Lapse::AcceptedMismatch { wanted, found, .. } => {
            was.log.term_at(wanted.index) == Some(found) && found != wanted.term
        }
        Lapse::CommittedByCount { ref entry, term, acks, membership } => {
            entry.term != term
                && was.commit < entry.index
                && (now.commit >= entry.index || !now.is_up())
                && membership.is_quorum(acks)
        }
        Lapse::SameTimeout(ticks) => ticks == moment.after.settings.election_tick,
        Lapse::SentUnsynced { .. } => now.unsynced_writes > 0 || !now.is_up(),
        // The rule may have been mended since the vote was cast.
        Lapse::VoteLost { candidate, term } => {
            let had_it = was.unsynced_writes > 0
                || moment.events.iter().any(|event| matches!(event.kind, EventKind::Halted(..)))
                || was.vote == Some(candidate);
            return had_it && (now.is_up(), now.term, now.vote) == (false, term, None);
        }
        Lapse::SnapshotUnreported(to) => {
            was.progress_of(to).is_some_and(|known| known.state == ProgressState::Snapshot)
        }
        Lapse::SkippedLeaveJoint(ref entry) => (was.applied + 1..=now.applied).contains(&entry.index),
        Lapse::ReadEarly { applied, .. } => applied == now.applied,
        Lapse::StaysLeader => !now.is_up() || (now.role == Role::Leader && !now.is_voter()),
        Lapse::AnsweredEarly(_) => true,
        Lapse::AnsweredByIndex { ref proposal, ref applied } => {
            now.applied >= applied.index && applied.proposal() != Some(proposal)
        }
    };
    is_so && now.breaks(lapse.rule())
}
