//! Notices elections and step-downs by comparing a node before and after a call.

use super::notes::{Before, Input, Observer};
use crate::model::{CampaignTrigger, EventKind, MessageKind, NodeSet, Role, StepDown, Term, TransferOutcome};

impl Observer<'_> {
    /// A call has been made. Returns whether the crate has drawn a new election timeout in it.
    pub fn called(&mut self, before: &Before, input: &Input) -> bool {
        self.watch_commit();
        let Before { role: was, term: old_term, transferee, .. } = *before;
        let (node, role, term) = (self.host.id, self.host.role(), self.host.term());
        // A pre-candidate that tries again keeps both its role and its term.
        let asks_again = role == Role::PreCandidate && !self.host.raft().msgs.is_empty() && input.message.is_none();
        if (role, term) == (was, old_term) && !asks_again {
            if let Some(to) = transferee.filter(|_| self.host.transferee().is_none()) {
                self.recorder.record(EventKind::Transfer { node, to, outcome: TransferOutcome::Abandoned });
            }
            return false;
        }

        if role != Role::Follower && (term > old_term || role == Role::PreCandidate) {
            let trigger = trigger(input);
            let pre_vote = role == Role::PreCandidate;
            self.notes.votes = node.into();
            self.notes.refusals = NodeSet::EMPTY;
            self.recorder.record(EventKind::Campaigned { node, term: term + Term::from(pre_vote), pre_vote, trigger });
        }
        match role {
            Role::Leader => {
                let votes = std::mem::take(&mut self.notes.votes);
                let (membership, last) = (self.host.membership(), self.notes.log.last());
                self.recorder.record(EventKind::Elected { node, term, votes, membership, last });
            }
            Role::Follower if was != Role::Follower => {
                let why = self.step_down_reason(before, input);
                self.stepped_down(before, why);
            }
            _ => {}
        }
        role != Role::PreCandidate
    }

    pub fn stepped_down(&mut self, before: &Before, why: StepDown) {
        self.notes.votes = NodeSet::EMPTY;
        self.recorder.record(EventKind::SteppedDown {
            node: self.host.id,
            was: before.role,
            old_term: before.term,
            term: self.host.term(),
            why,
            dropped_reads: before.unconfirmed_reads as u32,
        });
    }

    fn step_down_reason(&self, before: &Before, input: &Input) -> StepDown {
        let Some(message) = input.message else { return StepDown::QuorumInactive };
        let learned_of_change = (self.host.applied() + 1..=self.host.commit())
            .any(|index| self.notes.log.get(index).is_some_and(|entry| entry.conf_change().is_some()));
        match message.kind {
            _ if self.host.term() > before.term => StepDown::HigherTerm(message.from),
            MessageKind::Append | MessageKind::Heartbeat | MessageKind::Snapshot => StepDown::HeardLeader(message.from),
            _ if learned_of_change => StepDown::LearnedOfChange,
            _ => StepDown::LostElection,
        }
    }
}

fn trigger(input: &Input) -> CampaignTrigger {
    match input.message {
        Some(message) if message.kind == MessageKind::TimeoutNow => CampaignTrigger::Transfer(message.from),
        Some(_) => CampaignTrigger::PreVoteWon,
        None => input.timeout.map_or(CampaignTrigger::Command, CampaignTrigger::Timeout),
    }
}
