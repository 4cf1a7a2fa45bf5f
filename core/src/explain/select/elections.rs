//! Explains campaigns and votes.

use crate::explain::explanation::{Headcount, Voting};
use crate::history::Past;
use crate::model::{
    BreakableRule, CampaignTrigger, EventKind, Message, MessageKind, NodeId, Position, Reception, Role, Term,
};

pub fn of_event(past: Past, kind: &EventKind) -> Option<Voting> {
    Some(match *kind {
        EventKind::Campaigned { node, term, pre_vote, trigger } => {
            match (trigger == CampaignTrigger::PreVoteWon).then(|| old_pre_vote(past, node, term)).flatten() {
                Some((voter, asked_about)) => Voting::CampaignsOnOldReply { node, term, voter, asked_about },
                None => Voting::Campaigns { node, term, pre_vote, trigger },
            }
        }
        EventKind::AlreadyLeads { node, term } => Voting::AlreadyLeads { node, term },
        EventKind::CampaignIgnored { node, why } => Voting::DoesNotCampaign { node, why },
        EventKind::TimeoutSet { node, .. } if past.breaks(node, BreakableRule::RandomTimeouts) => {
            Voting::TimeoutStaysShortest(node)
        }
        EventKind::TimeoutSet { node, ticks } => {
            ticks.map_or(Voting::TimeoutRandom(node), |ticks| Voting::TimeoutPinned(node, ticks))
        }
        EventKind::Elected { node, term, votes, membership, .. } => {
            Voting::Wins { votes: Headcount::of(node, &membership, votes), term }
        }
        EventKind::SteppedDown { node, was, old_term, term, why, dropped_reads } => {
            Voting::StepsDown { node, was_leader: was == Role::Leader, old_term, term, why, dropped_reads }
        }
        EventKind::Transfer { node, to, outcome } => Voting::Transfer { node, to, outcome },
        _ => return None,
    })
}

/// A pre-vote that `node` has counted for `term`, though it answers a question about an earlier term.
fn old_pre_vote(past: Past, node: NodeId, term: Term) -> Option<(NodeId, Term)> {
    let began = |kind: &EventKind| matches!(*kind, EventKind::Campaigned { node: asker, .. } if asker == node);
    let events = past.without_heartbeats(0).rev().map(|(_, event)| &event.kind).take_while(|kind| !began(kind));
    let granted: Vec<&Message> = events
        .filter_map(|kind| match kind {
            EventKind::Delivered(reply, Reception::VoteCounted { .. }) if reply.to == node && !reply.reject => {
                Some(reply)
            }
            _ => None,
        })
        .collect();
    let is_up_to_date = |voter| granted.iter().any(|reply| reply.from == voter && reply.term == term);
    granted.iter().find(|reply| !is_up_to_date(reply.from)).map(|reply| (reply.from, reply.term))
}

/// None unless a vote is given, refused or counted.
pub fn of_ballot(message: &Message, reception: Reception) -> Option<Voting> {
    let Message { from, to, term, .. } = *message;
    let pre_vote = matches!(message.kind, MessageKind::PreVote | MessageKind::PreVoteReply);
    let (voters, candidate) = (to.into(), from);
    Some(match reception {
        Reception::VoteGranted { .. } if pre_vote => Voting::PreVotes { voters, candidate, term },
        Reception::VoteGranted { adopts_term } => Voting::Votes { voters, candidate, term, adopts_term },
        Reception::VoteRefused(why) => {
            let theirs = Position { index: message.index, term: message.log_term };
            Voting::Refuses { voters, candidate, term, pre_vote, theirs, why }
        }
        Reception::VoteCounted { votes, membership } => {
            Voting::Counts { votes: Headcount::of(to, &membership, votes), term, pre_vote, repliers: from.into() }
        }
        _ => return None,
    })
}
