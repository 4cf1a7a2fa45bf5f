//! Holds the facts in each event to the state just before and after it.

use super::witness::Moment;
use super::{Check, Checked, require};
use crate::model::*;

pub fn check(moment: &Moment) -> Checked {
    for (_, what) in moment.observed() {
        require(is_true(moment, what), Check::Facts, || format!("the state contradicts {what:?}"))?;
    }
    for (before, after) in moment.after.nodes.iter().map(|node| moment.node(node.id)) {
        require(is_accounted_for(moment, before, after), Check::Facts, || {
            format!("{} changed with no event", after.id)
        })?;
    }
    Ok(())
}

fn is_accounted_for(moment: &Moment, before: &NodeView, after: &NodeView) -> bool {
    let told =
        |test: fn(&What) -> Option<NodeId>| moment.events().iter().any(|event| test(&event.what) == Some(after.id));
    let role_told = || {
        told(|what| match *what {
            What::Campaigned { node, .. } | What::Elected { node, .. } | What::SteppedDown { node, .. } => Some(node),
            What::Crashed(node) | What::Wiped(node) | What::Halted(node, _) => Some(node),
            _ => None,
        })
    };
    let commit_told = || {
        told(|what| match *what {
            What::Committed { node, .. } | What::Restored { node, .. } | What::Wiped(node) => Some(node),
            _ => None,
        })
    };
    (before.role == after.role || role_told()) && (before.commit == after.commit || commit_told())
}

fn flight<'a>(view: &'a View, message: &Message) -> Option<&'a Flight> {
    view.messages.iter().rfind(|flight| flight.message == *message)
}

fn is_true(moment: &Moment, what: &What) -> bool {
    let Moment { before, after, past, .. } = *moment;
    let (was, now) = (|id: &NodeId| moment.node(*id).0, |id: &NodeId| moment.node(*id).1);
    let durable = |node: &NodeView| (node.term, node.vote, node.log.last());
    let disk_is_unchanged = |node: &NodeId| durable(was(node)) == durable(now(node));
    let kept_disks = || after.nodes.iter().all(|node| !node.ever_wiped);
    let is_held_by = |entry: &Entry, acks: NodeSet| !kept_disks() || (acks - ever_held(moment, entry)).is_empty();
    match what {
        What::Sent(message) | What::Duplicated { copy: message, .. } => match flight(after, message) {
            Some(flight) => {
                flight.cargo.entries().iter().all(|entry| past.carried(message, entry.index) == Some(entry))
            }
            None => moment.events().iter().any(|event| event.what == What::Lost(*message, Loss::Purged)),
        },
        What::Delivered(message, reception) => {
            let could_arrive = !before.is_cut(message.from, message.to) && was(&message.to).is_up();
            could_arrive && flight(before, message).is_some_and(|flight| was_received(moment, flight, *reception))
        }
        What::Lost(message, why) => {
            flight(after, message).is_none()
                && match why {
                    Loss::LinkCut => before.is_cut(message.from, message.to),
                    Loss::NotRunning => before.node(message.to).is_none_or(|node| !node.is_up()),
                    Loss::Weather => before.weather.loss_percent > 0,
                    Loss::Dropped | Loss::Purged => true,
                }
        }
        What::Held(message) => flight(after, message).is_some_and(|flight| flight.held),
        What::Released(message) => flight(after, message).is_some_and(|flight| !flight.held),
        What::Links(LinkChange::Cut { from, to }) => after.is_cut(*from, *to),
        What::Links(change) => (*change == LinkChange::Healed) == after.cuts.iter().all(|cut| cut.is_empty()),
        What::WeatherSet(weather) => after.weather == *weather,
        What::RejectingSet(nodes, how) => nodes.iter().all(|node| now(&node).rejecting == *how),
        What::Campaigned { node, term, spark, .. } => {
            let own = was(node);
            let was_due = |ticks| ticks == own.election_timeout && own.election_elapsed + 1 >= ticks;
            let reached = if let Spark::Transfer(_) = spark { now(node).term } else { own.term + 1 };
            *term == reached && own.is_voter() && !matches!(*spark, Spark::Timeout(ticks) if !was_due(ticks))
        }
        What::AlreadyLeads { node, term } => (was(node).role, was(node).term) == (Role::Leader, *term),
        What::Elected { node, term, votes, config, last } => {
            (*term, *config, *last) == (now(node).term, was(node).config, was(node).log.last())
                && config.is_quorum(*votes)
        }
        What::SteppedDown { node, why: StepDown::NoLongerVoter, term, .. } => {
            !now(node).is_voter() && *term == now(node).term
        }
        What::SteppedDown { node, was: role, old_term, term, why } => {
            (*role, *old_term, *term) == (was(node).role, was(node).term, now(node).term)
                && matches!(why, StepDown::HigherTerm(_)) == (term > old_term)
                && (*why != StepDown::QuorumInactive || after.settings.check_quorum)
        }
        What::Transfer { node, to, outcome } => match *outcome {
            TransferOutcome::Started => now(node).transferee == Some(*to),
            TransferOutcome::Forwarded(leader) => now(node).leader == Some(leader),
            TransferOutcome::NoLeader => now(node).leader.is_none(),
            TransferOutcome::ToItself => node == to,
            TransferOutcome::NotAVoter => !now(node).config.all_voters().contains(*to),
            TransferOutcome::Abandoned => was(node).transferee == Some(*to) && now(node).role == Role::Leader,
        },
        What::Proposed { node, proposal, outcome } => match *outcome {
            ProposalOutcome::Appended => {
                now(node).log.entries.iter().rev().any(|entry| entry.proposal() == Some(proposal))
            }
            ProposalOutcome::Forwarded(leader) => was(node).leader == Some(leader),
            ProposalOutcome::NoLeader => was(node).leader.is_none(),
            ProposalOutcome::Transferring(to) => was(node).transferee == Some(to),
        },
        What::Appended { node, entry, .. } => now(node).log.holds(entry) && entry.term == now(node).term,
        What::Stored { node, entry } => now(node).log.holds(entry) && !was(node).log.holds(entry),
        What::Overwritten { node, entry, term, .. } => {
            was(node).log.holds(entry) && !now(node).log.holds(entry) && *term == now(node).term
        }
        What::HeldBack { node, term, entry, acks, config } => {
            entry.term < *term
                && now(node).commit < entry.index
                && *acks == now(node).acks(entry.index)
                && config.is_quorum(*acks)
        }
        What::Committed { node, first, last, quorum, .. } => {
            *first > was(node).commit
                && last.index <= now(node).commit
                && now(node).log.holds(last)
                && quorum.is_none_or(|(acks, config)| config.is_quorum(acks) && is_held_by(last, acks))
        }
        What::ConfApplied { node, entry, config } => {
            let mut later = (entry.index + 1..=now(node).commit).filter_map(|index| now(node).log.get(index));
            *config == now(node).config || later.any(|entry| entry.conf_change().is_some())
        }
        What::ConfFailed { node, entry, .. } => (was(node).commit + 1..=now(node).commit).contains(&entry.index),
        What::ClientTold { proposal, success } => {
            let node = now(&proposal.asked);
            let is_applied = |entry: &Entry| entry.index <= node.commit && entry.proposal() == Some(proposal);
            if *success { node.log.entries.iter().rev().any(|entry| is_applied(entry)) } else { !node.is_up() }
        }
        What::ReadAsked { read, node, outcome } => match *outcome {
            ReadOutcome::Local => read.local,
            ReadOutcome::NoLeader => was(node).leader.is_none(),
            ReadOutcome::Forwarded(leader) => was(node).leader == Some(leader),
            ReadOutcome::Confirming => was(node).log.term_at(was(node).commit) == Some(was(node).term),
            ReadOutcome::TermNotCommitted => was(node).log.term_at(was(node).commit) < Some(was(node).term),
        },
        What::ReadAnswered { read, value, applied } => {
            let when_asked = past.before(past.reads()[read.id as usize].asked);
            let is_current = when_asked.last_committed().is_none_or(|entry| entry.index <= *applied);
            let node = now(&read.asked);
            (value.as_ref(), *applied) == (node.store.get(&read.key), node.commit)
                && (is_current || read.local || !kept_disks())
        }
        What::Crashed(node) => now(node).status == Status::Down && disk_is_unchanged(node),
        What::Restarted { node, blank } => {
            now(node).is_up() && *blank == (now(node).term == 0) && disk_is_unchanged(node)
        }
        What::Started(node) => before.node(*node).is_none() && now(node).is_up(),
        What::Wiped(node) => (now(node).term, now(node).log.last().index) == (0, 0),
        What::Halted(node, halt) => now(node).halt == Some(*halt) && halt.last_index == now(node).log.last().index,
        What::Compacted { node, index } => (*index, *index) == (now(node).commit, now(node).log.snapshot.last.index),
        What::Restored { node, snapshot } => {
            (snapshot.config, snapshot.last) == (now(node).config, now(node).log.last())
        }
        What::Operator(OperatorEvent::Proposing { leader, .. }) => now(leader).log.last() != was(leader).log.last(),
        What::Operator(OperatorEvent::Recovered(node)) => {
            after.nodes.iter().any(|other| other.config.voters.contains(*node))
        }
        What::Operator(_) | What::CrateLog { .. } => true,
    }
}

/// An acknowledgement can be old, and a later leader may since have overwritten the entry.
fn ever_held(moment: &Moment, entry: &Entry) -> NodeSet {
    let former = moment.past.overwrites().filter(|(_, lost)| lost.key == entry.key).map(|(node, _)| node);
    moment.after.holders(entry) | former.collect()
}

fn was_received(moment: &Moment, Flight { message, cargo, .. }: &Flight, reception: Reception) -> bool {
    let (was, now) = moment.node(message.to);
    let from = message.from;
    let answered = moment.events().iter().any(|event| matches!(event.what, What::Sent(_)));
    let is_behind = (message.log_term, message.index) < (was.log.last().term, was.log.last().index);
    let has_all = || {
        cargo
            .entries()
            .last()
            .is_none_or(|last| last.index < now.log.first_index() || now.log.term_at(last.index) == Some(last.term))
    };
    match reception {
        Reception::Handled => true,
        Reception::Guarded(_) => was == now,
        Reception::StaleTerm { term, answered: said } => term == was.term && message.term < term && said == answered,
        Reception::UnknownSender => !was.config.members().contains(from),
        Reception::Accepted => has_all() || message.index < was.commit,
        Reception::Mismatch { found, last } => {
            (found, last) == (was.log.term_at(message.index), was.log.last().index) && found != Some(message.log_term)
        }
        Reception::Forced(Rejecting::Storing) => has_all(),
        Reception::Forced(Rejecting::Discarding) => was.log == now.log,
        Reception::Acknowledged { previous, acks, config } => {
            was.progress_of(from).is_some_and(|progress| progress.matched == previous)
                && (acks, config) == (was.acks(message.index) | from.into(), was.config)
        }
        Reception::BackedUp { next } => {
            message.reject && now.progress_of(from).is_some_and(|progress| progress.next == next)
        }
        Reception::RejectionIgnored => was.progress == now.progress && !answered,
        Reception::VoteGranted if message.kind == MessageKind::PreVote => !is_behind && was.term == now.term,
        Reception::VoteGranted => {
            let was_free = was.term < message.term || was.vote.is_none_or(|vote| vote == from);
            !is_behind && was_free && (now.vote, now.term) == (Some(from), message.term)
        }
        Reception::VoteRefused(VoteRefusal::LogBehind(own)) => is_behind && own == was.log.last(),
        Reception::VoteRefused(VoteRefusal::AlreadyVoted(chosen)) => {
            (was.vote, was.term) == (Some(chosen), message.term)
        }
        Reception::VoteRefused(VoteRefusal::FollowsLeader(leader)) => {
            (was.leader, was.term) == (Some(leader), message.term)
        }
        Reception::VoteRefused(VoteRefusal::Lease(leader)) => {
            was.leader == Some(leader) && moment.after.settings.check_quorum
        }
        Reception::VoteCounted { votes, config } => {
            config == was.config && votes - from.into() == was.votes - from.into()
        }
        Reception::SnapshotRestored => now.log.snapshot.last.index == message.index,
        Reception::SnapshotIgnored(SnapshotIgnored::AlreadyHeld) => now.commit >= message.index,
        Reception::SnapshotIgnored(SnapshotIgnored::NotListed) => {
            matches!(cargo, Cargo::Snapshot(snapshot) if !snapshot.config.members().contains(now.id))
        }
    }
}
