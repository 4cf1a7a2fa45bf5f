//! Sentences about campaigns, votes, step-downs and transfers.

use super::counts::{Electorate, number};
use super::facts::{Fact, Group, Measure};
use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::agree;
use crate::history::Past;
use crate::model::{
    BreakableRule, CampaignTrigger, EventKind, Message, MessageKind, NoCampaign, NodeId, Reception, Role, StepDown,
    Term, Tick, TransferOutcome, VoteRefusal,
};

pub fn sentence(past: Past, kind: &EventKind) -> Option<Sentence> {
    Some(match *kind {
        EventKind::Campaigned { node, term, pre_vote, trigger } => {
            campaigned(node, term, pre_vote, trigger).on_node(node)
        }
        EventKind::AlreadyLeads { node, term } => {
            Sentence::new(text!("{node} already leads term {term}, so it ignores the call to campaign.")).on_node(node)
        }
        EventKind::CampaignIgnored { node, why } => no_campaign(node, why).on_node(node),
        EventKind::TimeoutSet { node, .. } if past.breaks(node, BreakableRule::RandomTimeouts) => {
            let text = text!("{node}'s election timeout stays the shortest for as long as it breaks the rule random-timeouts.");
            Sentence::new(text).by(Rule::Timeouts).on_node(node)
        }
        EventKind::TimeoutSet { node, ticks } => timeout_set(node, ticks).by(Rule::Timeouts).on_node(node),
        EventKind::Elected { node, term, votes, membership, .. } => {
            let (electorate, voted) =
                (Electorate::of(node, &membership), Group::Voted { candidate: node, pre_vote: false });
            Sentence::new(text!(
                "{node} wins term {} with the {} of {}: {}. It appends an empty entry of its own term.",
                number(Measure::Term(node), term),
                agree(votes & membership.all_voters(), "vote", "votes"),
                electorate.voters(voted, votes),
                electorate.share(voted, votes)
            ))
            .by(Rule::Election)
            .on_node(node)
        }
        EventKind::SteppedDown { node, was, old_term, term, why, dropped_reads } => {
            let mut sentence = stepped_down(node, was, old_term, term, why).on_node(node);
            if dropped_reads > 0 {
                let reads = if dropped_reads == 1 { text!("read") } else { text!("{dropped_reads} reads") };
                sentence.text +=
                    text!(" The crate drops the {reads} that a quorum had yet to confirm, with no answer.");
            }
            sentence
        }
        EventKind::Transfer { node, to, outcome } => Sentence::new(match outcome {
            TransferOutcome::Started => {
                text!("{node} is handing leadership to {to}. Until that ends, it drops every proposal.")
            }
            TransferOutcome::Repeated => text!(
                "{node} is handing leadership to {to}. Until that ends, it drops every proposal. The crate ignores this second request, and sends nothing for it."
            ),
            TransferOutcome::Cancels(target) => text!(
                "{node} already leads, so there is nothing to transfer. But the request cancels its handover to {target}."
            ),
            TransferOutcome::Forwarded(leader) => {
                text!("{node} is not the leader, so it forwards the transfer to {leader}.")
            }
            TransferOutcome::NoLeader => text!("{node} knows of no leader, so it drops the request to transfer."),
            TransferOutcome::ToItself => text!("{node} already leads, so there is nothing to transfer."),
            TransferOutcome::NotAVoter => {
                text!("{node} ignores the request to hand over to {to}, which is not a voter.")
            }
            TransferOutcome::Abandoned => text!("{node} gives up handing over to {to}, and carries on as leader."),
        })
        .by(Rule::Transfer)
        .on_node(node),
        _ => return None,
    })
}

fn no_campaign(node: NodeId, why: NoCampaign) -> Sentence {
    match why {
        NoCampaign::UnappliedChange(index) => Sentence::new(text!(
            "{node} does not campaign: the conf change at index {index} is committed, and it has yet to apply it. The crate only logs that."
        ))
        .by(Rule::UnappliedChange),
        NoCampaign::NotAVoter => {
            Sentence::new(text!("{node} does not campaign: it lost its vote while the call waited.")).by(Rule::ConfOnApply)
        }
    }
}

fn timeout_set(node: NodeId, ticks: Option<Tick>) -> Sentence {
    Sentence::new(match ticks {
        Some(ticks) => text!("{node}'s election timeout is pinned at {ticks} ticks."),
        None => text!("{node}'s election timeout is drawn at random."),
    })
}

fn campaigned(node: NodeId, term: Term, pre_vote: bool, trigger: CampaignTrigger) -> Sentence {
    let opening = match trigger {
        CampaignTrigger::Timeout(ticks) => text!("{node}'s election timer of {ticks} ticks runs out"),
        CampaignTrigger::Command => text!("{node} is told to campaign"),
        CampaignTrigger::Transfer(from) => text!("{from} has told {node} to take over"),
        CampaignTrigger::PreVoteWon => text!("A quorum would vote for {node}"),
    };
    if pre_vote {
        let text = text!("{opening}. It asks whether it could win term {term}, without raising its own term yet.");
        Sentence::new(text.stating(Fact::Measured(Measure::Term(node), term - 1))).by(Rule::PreVote)
    } else {
        let term = number(Measure::Term(node), term);
        Sentence::new(text!("{opening}. It moves to term {term}, votes for itself and stands for election."))
            .by(Rule::Election)
    }
}

fn stepped_down(node: NodeId, was: Role, old_term: Term, term: Term, why: StepDown) -> Sentence {
    let stops = if was == Role::Leader { "steps down" } else { "ends its campaign" };
    let (text, rule) = match why {
        StepDown::HigherTerm(from) => (
            text!(
                "{node} {stops}: a message from {from} carries term {}, which is later than its own term {}.",
                number(Measure::Term(node), term),
                number(Measure::Term(node), old_term).beforehand()
            ),
            Rule::Terms,
        ),
        StepDown::HeardLeader(leader) => {
            (text!("{node} {stops}: it has heard from {leader} as the leader of term {term}."), Rule::Election)
        }
        StepDown::LostElection => {
            (text!("{node} {stops}: so many voters have refused it that it cannot win."), Rule::Election)
        }
        StepDown::QuorumInactive => (
            text!("{node} {stops}: for a whole election timeout, too few voters have answered it to make a quorum."),
            Rule::CheckQuorum,
        ),
        StepDown::NoLongerVoter => (
            text!("{node} {stops}, because the change that it has just applied leaves it without a vote."),
            Rule::RemovedLeader,
        ),
        StepDown::Overstayed => (text!("{node} {stops} at last, since it has no vote."), Rule::RemovedLeader),
        StepDown::LearnedOfChange => (
            text!(
                "{node} {stops}: a message shows that a conf change in its log is committed, and it must apply that first."
            ),
            Rule::ConfOnApply,
        ),
    };
    Sentence::new(text).by(rule)
}

/// A vote request or a reply to one has arrived.
pub fn ballot(message: &Message, reception: Reception) -> Sentence {
    let Message { from, to, term, index, log_term, .. } = *message;
    let is_poll = matches!(message.kind, MessageKind::PreVote | MessageKind::PreVoteReply);
    let vote = if is_poll { "pre-vote" } else { "vote" };
    let refuses = text!("{to} refuses {from} its {vote} for term {term}");
    let voted_for = |chosen: NodeId| Fact::Measured(Measure::Vote(to), chosen.0.into());
    let (text, rule) = match reception {
        Reception::VoteRefused(VoteRefusal::LogBehind(own)) if own.term > log_term => (
            text!("{refuses}: {from}'s log ends in term {log_term}, and its own ends in the later term {}.", number(Measure::LastTerm(to), own.term)),
            Rule::UpToDate,
        ),
        Reception::VoteRefused(VoteRefusal::LogBehind(own)) => (
            text!(
                "{refuses}: both logs end in term {log_term}, but {from}'s stops at index {index} and its own reaches {}.",
                number(Measure::LastIndex(to), own.index)
            ),
            Rule::UpToDate,
        ),
        Reception::VoteRefused(VoteRefusal::AlreadyVoted(chosen)) if chosen == to => {
            (text!("{refuses}: it has already voted for itself.").stating(voted_for(to)), Rule::Election)
        }
        Reception::VoteRefused(VoteRefusal::AlreadyVoted(chosen)) => {
            (text!("{refuses}: it has already voted for {chosen}.").stating(voted_for(chosen)), Rule::Election)
        }
        Reception::VoteRefused(VoteRefusal::FollowsLeader(leader)) => {
            (text!("{refuses}: it knows {leader} as that term's leader."), Rule::Election)
        }
        Reception::VoteRefused(VoteRefusal::Lease(leader)) if leader == to => (
            text!("{to} ignores {from}'s {vote} request: with check-quorum on, a leader trusts its own lease."),
            Rule::CheckQuorum,
        ),
        Reception::VoteRefused(VoteRefusal::Lease(leader)) => (
            text!(
                "{to} ignores {from}'s {vote} request: check-quorum is on, and its lease on leader {leader} has not run out."
            ),
            Rule::CheckQuorum,
        ),
        Reception::VoteCounted { votes, membership } => {
            let answer = if message.reject { "refusal" } else { vote };
            let electorate = Electorate::of(to, &membership);
            (
                text!(
                    "{to} gets {from}'s {answer}. It has {}, and needs {}.",
                    electorate.share(Group::Voted { candidate: to, pre_vote: is_poll }, votes),
                    electorate.quorum()
                ),
                Rule::Election,
            )
        }
        _ if is_poll => (
            text!(
                "{to} would vote for {from} in term {term}, since {from}'s log is at least as up to date as its own. It changes nothing yet."
            ),
            Rule::PreVote,
        ),
        _ => (
            text!(
                "{to} votes for {from} in term {term}: it has no other vote on record for that term, and {from}'s log, which ends at index {index}, term {log_term}, is at least as up to date as its own."
            ).stating(voted_for(from)),
            Rule::UpToDate,
        ),
    };
    Sentence::new(text).by(rule).on_node(to)
}
