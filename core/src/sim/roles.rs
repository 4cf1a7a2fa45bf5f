//! Notices elections and step-downs by comparing a node before and after a call.

use super::node::draw_election_timeout;
use super::ready::{Input, Turn};
use crate::model::*;

/// A node's standing just before a call.
#[derive(Clone, Copy)]
pub struct Before {
    pub role: Role,
    pub term: Term,
    pub transferee: Option<NodeId>,
}

impl Turn<'_> {
    pub fn record_role_change(&mut self, input: &Input) {
        let Before { role: was, term: old_term, transferee } = self.before;
        let (node, role, term) = (self.process.id, self.process.role(), self.process.term());
        // A pre-candidate that tries again keeps both its role and its term.
        let asks_again =
            role == Role::PreCandidate && !self.process.raw.raft.msgs.is_empty() && input.message().is_none();
        if (role, term) == (was, old_term) && !asks_again {
            if let Some(to) = transferee.filter(|_| self.process.transferee().is_none()) {
                self.recorder.record(What::Transfer { node, to, outcome: TransferOutcome::Abandoned });
            }
            return;
        }

        if role != Role::Follower && (term > old_term || role == Role::PreCandidate) {
            let spark = self.spark(input);
            let pre_vote = role == Role::PreCandidate;
            self.process.app.votes = node.into();
            self.process.app.refusals = NodeSet::EMPTY;
            self.recorder.record(What::Campaigned { node, term: term + Term::from(pre_vote), pre_vote, spark });
        }
        match role {
            Role::Leader => {
                let votes = std::mem::take(&mut self.process.app.votes);
                let (config, last) = (self.process.config(), self.process.disk().log.last());
                self.recorder.record(What::Elected { node, term, votes, config, last });
            }
            Role::Follower if was != Role::Follower => {
                let why = self.step_down_reason(input);
                self.record_step_down(was, old_term, why);
            }
            _ => {}
        }
        // The crate draws a new timeout at every such change, bar becoming a pre-candidate.
        if role != Role::PreCandidate {
            self.redraw_timeout();
        }
    }

    /// The crate lets a leader that is no longer a voter carry on, and then panics when it commits.
    pub fn step_down_if_not_a_voter(&mut self) {
        if self.process.role() == Role::Leader && !self.process.raw.raft.promotable() {
            let term = self.process.term();
            self.process.raw.raft.become_follower(term.into(), raft::INVALID_ID);
            self.record_step_down(Role::Leader, term, StepDown::NoLongerVoter);
            self.redraw_timeout();
        }
    }

    fn record_step_down(&mut self, was: Role, old_term: Term, why: StepDown) {
        self.process.app.votes = NodeSet::EMPTY;
        let (node, term) = (self.process.id, self.process.term());
        self.recorder.record(What::SteppedDown { node, was, old_term, term, why });
    }

    fn redraw_timeout(&mut self) {
        self.process.app.election_timeout = draw_election_timeout(self.rng, self.settings);
    }

    fn spark(&self, input: &Input) -> Spark {
        match input.message() {
            Some(message) if message.kind == MessageKind::TimeoutNow => Spark::Transfer(message.from),
            Some(_) => Spark::PreVoteWon,
            None if self.recorder.cause == Cause::Timer => Spark::Timeout(self.process.app.election_timeout),
            None => Spark::Command,
        }
    }

    fn step_down_reason(&self, input: &Input) -> StepDown {
        let Some(message) = input.message() else { return StepDown::QuorumInactive };
        let disk = self.process.disk();
        let learned_of_change = (disk.applied() + 1..=self.process.raw.raft.raft_log.committed as Index)
            .any(|index| disk.log.get(index).is_some_and(|entry| entry.conf_change().is_some()));
        match message.kind {
            _ if self.process.term() > self.before.term => StepDown::HigherTerm(message.from),
            MessageKind::Append | MessageKind::Heartbeat | MessageKind::Snapshot => StepDown::HeardLeader(message.from),
            _ if learned_of_change => StepDown::LearnedOfChange,
            _ => StepDown::LostElection,
        }
    }
}
