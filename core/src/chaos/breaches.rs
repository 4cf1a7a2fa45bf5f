//! Holds each breach to the state around it: the rule was broken, and a correct node would have done otherwise.

use super::witness::Occasion;
use crate::model::{Breach, EventKind, NodeId, ProgressState, Role};

pub fn is_true(moment: &Occasion, node: NodeId, breach: &Breach) -> bool {
    let (was, now) = moment.node(node);
    let is_so = match *breach {
        Breach::VoteCleared { candidate, term, earlier, had_voted, votes_again } => {
            let known = if had_voted { was.vote } else { was.leader };
            (was.term, known, now.vote) == (term, Some(earlier), votes_again.then_some(candidate))
                && earlier != candidate
        }
        Breach::VotedForWorseLog { theirs, own, .. } => own == was.log.last() && theirs.rank() < own.rank(),
        Breach::AcceptedMismatch { wanted, found, .. } => {
            was.log.term_at(wanted.index) == Some(found) && found != wanted.term
        }
        Breach::CommittedByCount { ref entry, term, acks, membership } => {
            entry.term != term
                && was.commit < entry.index
                && (now.commit >= entry.index || !now.is_up())
                && membership.is_quorum(acks)
        }
        Breach::SameTimeout(ticks, most) => (ticks..=most) == moment.after.settings.timeouts(),
        Breach::SentUnsynced { .. } => now.unsynced_writes > 0 || !now.is_up(),
        // The rule may have been mended since the vote was cast.
        Breach::VoteLost { candidate, term } => {
            let had_it = was.unsynced_writes > 0
                || moment.events.iter().any(|event| matches!(event.kind, EventKind::Halted(..)))
                || was.vote == Some(candidate);
            return had_it && (now.is_up(), now.term, now.vote) == (false, term, None);
        }
        Breach::SnapshotUnreported(to) => {
            was.progress_of(to).is_some_and(|known| known.state == ProgressState::Snapshot)
        }
        Breach::SkippedLeaveJoint(ref entry) => (was.applied + 1..=now.applied).contains(&entry.index),
        Breach::ReadEarly { applied, .. } => applied == now.applied,
        Breach::StaysLeader => !now.is_up() || (now.role == Role::Leader && !now.is_voter()),
        Breach::TermLost { term, back_to } => {
            (was.term, now.term, now.vote) == (term, back_to, None) && back_to == now.log.last().term
        }
        Breach::OldReplyCounted { old, term, .. } => old < term && term == was.term,
        Breach::CutLog { index, .. } => index == now.log.last().index && index < was.log.last().index,
        Breach::AnsweredEarly(_) => true,
        Breach::AnsweredByIndex { ref proposal, ref applied } => {
            now.applied >= applied.index && applied.proposal() != Some(proposal)
        }
    };
    is_so && now.breaks(breach.rule())
}
