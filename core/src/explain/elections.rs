//! Sentences about campaigns, votes, step-downs and transfers.

use super::words::{agree, names, quorum, share};
use super::{Rule, Sentence};
use crate::model::*;

pub fn sentence(what: &What) -> Option<Sentence> {
    Some(match *what {
        What::Campaigned { node, term, pre_vote, spark } => campaigned(node, term, pre_vote, spark).on_node(node),
        What::AlreadyLeads { node, term } => {
            Sentence::new(format!("{node} already leads term {term}, so it ignores the call to campaign."))
                .on_node(node)
        }
        What::Elected { node, term, votes, config, .. } => Sentence::new(format!(
            "{node} wins term {term} with the {} of {}: {}. It appends an empty entry of its own term.",
            agree(votes, "vote", "votes"),
            names(votes),
            share(votes, &config)
        ))
        .by(Rule::Election)
        .on_node(node),
        What::SteppedDown { node, was, old_term, term, why } => {
            stepped_down(node, was, old_term, term, why).on_node(node)
        }
        What::Transfer { node, to, outcome } => Sentence::new(match outcome {
            TransferOutcome::Started => {
                format!("{node} is handing leadership to {to}. Until that ends, it drops every proposal.")
            }
            TransferOutcome::Forwarded(leader) => {
                format!("{node} is not the leader, so it forwards the transfer to {leader}.")
            }
            TransferOutcome::NoLeader => format!("{node} knows of no leader, so it drops the request to transfer."),
            TransferOutcome::ToItself => format!("{node} already leads, so there is nothing to transfer."),
            TransferOutcome::NotAVoter => {
                format!("{node} ignores the request to hand over to {to}, which is not a voter.")
            }
            TransferOutcome::Abandoned => format!("{node} gives up handing over to {to}, and carries on as leader."),
        })
        .by(Rule::Transfer)
        .on_node(node),
        _ => return None,
    })
}

fn campaigned(node: NodeId, term: Term, pre_vote: bool, spark: Spark) -> Sentence {
    let opening = match spark {
        Spark::Timeout(ticks) => format!("{node}'s election timer of {ticks} ticks runs out"),
        Spark::Command => format!("{node} is told to campaign"),
        Spark::Transfer(from) => format!("{from} has told {node} to take over"),
        Spark::PreVoteWon => format!("A quorum would vote for {node}"),
    };
    if pre_vote {
        Sentence::new(format!("{opening}. It asks whether it could win term {term}, without raising its own term yet."))
            .by(Rule::PreVote)
    } else {
        Sentence::new(format!("{opening}. It moves to term {term}, votes for itself and stands for election."))
            .by(Rule::Election)
    }
}

fn stepped_down(node: NodeId, was: Role, old_term: Term, term: Term, why: StepDown) -> Sentence {
    let stops = if was == Role::Leader { "steps down" } else { "ends its campaign" };
    let (text, rule) = match why {
        StepDown::HigherTerm(from) => (
            format!(
                "{node} {stops}: a message from {from} carries term {term}, which is later than its own term {old_term}."
            ),
            Rule::Terms,
        ),
        StepDown::HeardLeader(leader) => {
            (format!("{node} {stops}: it has heard from {leader} as the leader of term {term}."), Rule::Election)
        }
        StepDown::LostElection => {
            (format!("{node} {stops}: so many voters have refused it that it cannot win."), Rule::Election)
        }
        StepDown::QuorumInactive => (
            format!("{node} {stops}: for a whole election timeout, too few voters have answered it to make a quorum."),
            Rule::CheckQuorum,
        ),
        StepDown::NoLongerVoter => (
            format!("{node} {stops}, because the change that it has just applied leaves it without a vote."),
            Rule::RemovedLeader,
        ),
        StepDown::LearnedOfChange => (
            format!(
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
    let refuses = format!("{to} refuses {from} its {vote} for term {term}");
    let (text, rule) = match reception {
        Reception::VoteRefused(VoteRefusal::LogBehind(own)) if own.term > log_term => (
            format!(
                "{refuses}: {from}'s log ends in term {log_term}, and its own ends in the later term {}.",
                own.term
            ),
            Rule::UpToDate,
        ),
        Reception::VoteRefused(VoteRefusal::LogBehind(own)) => (
            format!(
                "{refuses}: both logs end in term {log_term}, but {from}'s stops at index {index} and its own reaches {}.",
                own.index
            ),
            Rule::UpToDate,
        ),
        Reception::VoteRefused(VoteRefusal::AlreadyVoted(chosen)) if chosen == to => {
            (format!("{refuses}: it has already voted for itself."), Rule::Election)
        }
        Reception::VoteRefused(VoteRefusal::AlreadyVoted(chosen)) => {
            (format!("{refuses}: it has already voted for {chosen}."), Rule::Election)
        }
        Reception::VoteRefused(VoteRefusal::FollowsLeader(leader)) => {
            (format!("{refuses}: it knows {leader} as that term's leader."), Rule::Election)
        }
        Reception::VoteRefused(VoteRefusal::Lease(leader)) if leader == to => (
            format!("{to} ignores {from}'s {vote} request: with check-quorum on, a leader trusts its own lease."),
            Rule::CheckQuorum,
        ),
        Reception::VoteRefused(VoteRefusal::Lease(leader)) => (
            format!(
                "{to} ignores {from}'s {vote} request: check-quorum is on, and its lease on leader {leader} has not run out."
            ),
            Rule::CheckQuorum,
        ),
        Reception::VoteCounted { votes, config } => {
            let answer = if message.reject { "refusal" } else { vote };
            (
                format!(
                    "{to} gets {from}'s {answer}. It has {}, and needs {}.",
                    share(votes, &config),
                    quorum(&config)
                ),
                Rule::Election,
            )
        }
        _ if is_poll => (
            format!(
                "{to} would vote for {from} in term {term}, since {from}'s log is at least as up to date as its own. It changes nothing yet."
            ),
            Rule::PreVote,
        ),
        _ => (
            format!(
                "{to} votes for {from} in term {term}: it has no other vote on record for that term, and {from}'s log, which ends at index {index}, term {log_term}, is at least as up to date as its own."
            ),
            Rule::UpToDate,
        ),
    };
    Sentence::new(text).by(rule).on_node(to)
}
