use super::text::{Text, Wording, text};
use super::words::needed;
use crate::explain::explanation::Voting;
use crate::model::{
    CampaignTrigger, NoCampaign, NodeId, NodeSet, Position, StepDown, Term, TransferOutcome, VoteRefusal,
};

pub fn word(kind: &Voting) -> Wording {
    match *kind {
        Voting::Campaigns { node, term, pre_vote: false, trigger } => match trigger {
            CampaignTrigger::Timeout(ticks) => say!("{node}'s election timer of {ticks} ticks runs out, so {node} campaigns in term {term}."),
            CampaignTrigger::Command => say!("{node} is told to campaign, and starts term {term}."),
            CampaignTrigger::Transfer(from) => say!("{node} campaigns in term {term}, because {from} has told {node} to take over."),
            CampaignTrigger::PreVoteWon => say!("{node} campaigns in term {term}, because a majority has given {node} a pre-vote."),
        }
        .and(text!("A candidate votes for itself, and needs the votes of a majority.")),
        Voting::Campaigns { node, term, trigger, .. } => match trigger {
            CampaignTrigger::Timeout(ticks) => say!("{node}'s election timer of {ticks} ticks runs out, so {node} asks for pre-votes."),
            _ => say!("{node} is told to campaign, so it asks for pre-votes."),
        }
        .and(text!("{node} wants to know if it could win term {term}. It does not raise its own term yet.")),
        Voting::CampaignTogether { nodes, term, pre_vote: false } => say!(
            "The election timers of {nodes} run out together, so each campaigns in term {term}.",
            "Each candidate votes for itself, so the votes may be split.",
        ),
        Voting::CampaignTogether { nodes, term, .. } => say!(
            "The election timers of {nodes} run out together, so each asks for pre-votes.",
            "Each wants to know if it could win term {term}.",
        ),
        Voting::CampaignsOnOldReply { node, term, voter, asked_about } => say!(
            "{node} campaigns in term {term}, counting a late pre-vote that {voter} gave for term {asked_about}.",
            "This is a known fault in raft-rs 0.7.0: it does not check which term a pre-vote was given for.",
        ),
        Voting::KeepLosing { nodes, campaigns, first, last } if first == last => {
            say!("{nodes} {nodes|campaigns|campaign} {campaigns} times for term {first}, with no win.")
        }
        Voting::KeepLosing { nodes, campaigns, first, last } => {
            say!("{nodes} {nodes|campaigns|campaign} {campaigns} times, in terms {first} to {last}, with no win.")
        }
        Voting::AlreadyLeads { node, term } => say!("{node} does not campaign, because it already leads term {term}."),
        Voting::DoesNotCampaign { node, why: NoCampaign::UnappliedChange(index) } => say!(
            "{node} does not campaign, because it has not applied the membership change at index {index}.",
            "The change is committed, so the voters may be different now. raft-rs only logs this.",
        ),
        Voting::DoesNotCampaign { node, why: NoCampaign::NotAVoter } => say!("{node} does not campaign, because it is no longer a voter."),
        Voting::TimeoutPinned(node, ticks) => say!("{node}'s election timeout is pinned at {ticks} ticks."),
        Voting::TimeoutRandom(node) => say!("{node}'s election timeout is random."),
        Voting::TimeoutStaysShortest(node) => say!("{node} keeps the shortest election timeout, because it breaks the rule random-timeouts."),
        Voting::Votes { voters, candidate, term, adopts_term } => match adopts_term {
            true => say!("{voters} {voters|moves|move} to term {term} and {voters|votes|vote} for {candidate}."),
            false => say!("{voters} {voters|votes|vote} for {candidate} in term {term}."),
        }
        .and(text!("{voters|It has|They have} no other vote on record for this term, and {candidate}'s log is not behind {voters|its own|theirs}.")),
        Voting::PreVotes { voters, candidate, term } => say!(
            "{voters} would vote for {candidate} in term {term}.",
            "{candidate}'s log is not behind {voters|its own|theirs}. A pre-vote changes no term and no vote.",
        ),
        Voting::Refuses { voters, candidate, term, pre_vote, theirs, why } => refuses(voters, candidate, term, pre_vote, theirs, why),
        Voting::NeedsRefusers { voters, candidate, term } => {
            say!("In term {term}, {candidate} cannot win without {voters}, which {voters|refuses|refuse}: {candidate}'s log is behind.")
        }
        Voting::Counts { votes, pre_vote, repliers, .. } => {
            let (needed, vote) = (needed(&votes), if pre_vote { "pre-votes" } else { "votes" });
            say!("{votes.judge} hears from {repliers}, and has the {vote} of {votes}.", "A majority is {needed}.")
        }
        Voting::Wins { votes, term } if votes.membership.all_voters() == votes.judge.into() => {
            say!("{votes.judge} is elected in term {term}, by its own vote.", "{votes.judge} is the only voter.")
        }
        Voting::Wins { votes, term } => {
            let voters = votes.voters();
            say!("{votes.judge} is elected in term {term}, by {voters}.", "That is {votes}, which is a majority.")
        }
        Voting::StepsDown { node, was_leader, old_term, term, why, dropped_reads } => {
            let dropped = text!("raft-rs drops {dropped_reads} waiting {dropped_reads|read|reads}, and gives no answer.");
            steps_down(node, was_leader, old_term, term, why).and((dropped_reads > 0).then_some(dropped))
        }
        Voting::Transfer { node, to, outcome } => transfer(node, to, outcome),
    }
}

fn refuses(
    voters: NodeSet,
    candidate: NodeId,
    term: Term,
    pre_vote: bool,
    theirs: Position,
    why: VoteRefusal,
) -> Wording {
    let vote = if pre_vote { "pre-vote" } else { "vote" };
    let refuses = text!("{voters} {voters|refuses|refuse} {candidate} a {vote} for term {term}");
    match why {
        VoteRefusal::LogBehind { own, adopts_term } => match own.term > theirs.term {
            true => say!(
                "{refuses}: {candidate}'s log ends in an earlier term.",
                "{candidate}'s last entry is from term {theirs.term}, and {voters|the voter's|each voter's} last entry is from term {own.term}.",
            ),
            false => say!(
                "{refuses}: {candidate}'s log is shorter.",
                "The logs end in the same term. {candidate}'s log stops at index {theirs.index}, and {voters|the voter's|each voter's} log reaches index {own.index}.",
            ),
        }
        .and(adopts_term.then(|| text!("{voters} still {voters|moves|move} to term {term}."))),
        VoteRefusal::AlreadyVoted(chosen) if voters == chosen.into() => say!("{refuses}: {voters} has already voted for itself.", "A node has only one vote in each term."),
        VoteRefusal::AlreadyVoted(chosen) => say!("{refuses}: {voters|it has|they have} already voted for {chosen}.", "A node has only one vote in each term."),
        VoteRefusal::FollowsLeader(leader) => say!("{refuses}: {leader} already leads that term."),
        VoteRefusal::Lease(leader) if voters == leader.into() => say!(
            "{leader} ignores {candidate}'s request for a {vote}, because {leader} still leads.",
            "With check-quorum, a leader ignores candidates until it loses contact with a majority.",
        ),
        VoteRefusal::Lease(leader) => say!(
            "{voters} {voters|ignores|ignore} {candidate}'s request for a {vote}: {voters|it has|they have} recently heard from leader {leader}.",
            "With check-quorum, a follower ignores candidates until an election timeout passes with no leader.",
        ),
    }
}

fn steps_down(node: NodeId, was_leader: bool, old_term: Term, term: Term, why: StepDown) -> Wording {
    let stops = if was_leader { "steps down" } else { "ends its campaign" };
    match why {
        StepDown::HigherTerm(from) => say!(
            "{node} {stops}, because a message from {from} has the later term {term}.",
            "{node} was in term {old_term}. A node that sees a later term moves to that term, as a follower.",
        ),
        StepDown::HeardLeader(leader) => say!("{node} {stops}, because {leader} already leads term {term}."),
        StepDown::LostElection => say!("{node} {stops}, because too many voters have refused it."),
        StepDown::QuorumInactive => say!(
            "{node} {stops}, because no majority has answered it for a whole election timeout.",
            "With check-quorum, a leader must keep hearing from a majority.",
        ),
        StepDown::NoLongerVoter => {
            say!("{node} {stops}, because it is no longer a voter.", "The other voters must now elect a new leader.")
        }
        StepDown::Overstayed => say!("{node} finally {stops}, because it is not a voter."),
        StepDown::LearnedOfChange => say!(
            "{node} {stops}, because it learns that a membership change in its log is committed.",
            "{node} must apply the change before it can campaign again.",
        ),
    }
}

fn transfer(node: NodeId, to: NodeId, outcome: TransferOutcome) -> Wording {
    match outcome {
        TransferOutcome::Started => say!(
            "{node} starts to transfer its leadership to {to}.",
            "Until the transfer ends, {node} drops every new write."
        ),
        TransferOutcome::Repeated => say!(
            "{node} ignores a second request to transfer its leadership to {to}.",
            "The first transfer has not ended, and {node} sends nothing new."
        ),
        TransferOutcome::Cancels(target) => {
            say!("{node} cancels its transfer to {target}, because it is asked to transfer to itself.")
        }
        TransferOutcome::Forwarded(leader) => {
            say!("{node} is not the leader, so it forwards the transfer to {leader}.")
        }
        TransferOutcome::NoLeader => say!("{node} drops the request for a transfer, because it knows no leader."),
        TransferOutcome::ToItself => say!("{node} already leads, so there is nothing to transfer."),
        TransferOutcome::NotAVoter => say!("{node} ignores the request to transfer to {to}, which is not a voter."),
        TransferOutcome::Abandoned => say!("{node} gives up its transfer to {to}, and continues to lead."),
    }
}
