//! Holds the facts in each event to the state just before and after it.

use super::check::{Check, CheckResult, require};
use super::receptions::was_received;
use super::witness::Occasion;
use super::{breaches, clients};
use crate::history::Past;
use crate::model::{
    BreakableRule, CampaignTrigger, EmptyDisk, Entry, EventKind, Frozen, Halt, InFlight, LinkChange, LinkConditions,
    Links, Loss, Message, MessageKind, NoCampaign, NodeId, NodeSet, NodeView, OperatorEvent, ProgressState,
    ProposalOutcome, Queue, ReadOutcome, Role, Saved, Status, StepDown, TransferOutcome, View,
};
use std::rc::Rc;

pub fn check(moment: &Occasion) -> CheckResult {
    let is_blurred = moment.is_blurred();
    for kind in moment.events.iter().filter(|_| !is_blurred).map(|event| &event.kind) {
        require(is_true(moment, kind), Check::Facts, || format!("the state contradicts {kind:?}"))?;
    }
    for (before, after) in moment.after.nodes.iter().map(|node| moment.node(node.id)) {
        require(is_accounted_for(moment, before, after), Check::Facts, || {
            format!("{} changed with no event", after.id)
        })?;
    }
    Ok(())
}

fn is_accounted_for(moment: &Occasion, before: &NodeView, after: &NodeView) -> bool {
    let told =
        |test: fn(&EventKind) -> Option<NodeId>| moment.events.iter().any(|event| test(&event.kind) == Some(after.id));
    let role_told = || {
        told(|kind| match *kind {
            EventKind::Campaigned { node, .. }
            | EventKind::Elected { node, .. }
            | EventKind::SteppedDown { node, .. } => Some(node),
            EventKind::Crashed { node, .. } | EventKind::Wiped(node) | EventKind::Halted(node, _) => Some(node),
            _ => None,
        })
    };
    let commit_told = || {
        told(|kind| match *kind {
            EventKind::Committed { node, .. }
            | EventKind::Restored { node, .. }
            | EventKind::Wiped(node)
            | EventKind::BackupRestored { node, .. }
            | EventKind::WritesLost { node, .. } => Some(node),
            _ => None,
        })
    };
    let apply_told = || {
        told(|kind| match *kind {
            EventKind::Committed { node, waits: None, .. }
            | EventKind::Applied { node, .. }
            | EventKind::BackupRestored { node, .. }
            | EventKind::Wiped(node) => Some(node),
            EventKind::Restored { node, waits: false, .. } | EventKind::StoreRestored { node, .. } => Some(node),
            _ => None,
        })
    };
    (before.role == after.role || role_told())
        && (before.commit == after.commit || commit_told())
        && (before.applied == after.applied || apply_told())
        && is_in_order(after, moment.past)
}

/// Nothing is applied that is not committed and on disk, and with no write waiting the disk is up to date.
fn is_in_order(node: &NodeView, past: Past) -> bool {
    let Saved { term, vote, commit, log } = &node.saved;
    node.applied <= node.commit.min(log.last().index)
        && (node.unsynced_writes > 0
            || ((*term, *commit, log.last(), node.synced)
                == (node.term, node.commit, node.log.last(), log.last().index)
                && (*vote == node.vote || (vote.is_none() && past.endangers_logs()))))
}

fn flight<'a>(view: &'a View, message: &Message) -> Option<&'a InFlight> {
    view.messages.iter().rfind(|flight| flight.message == *message)
}

fn is_true(moment: &Occasion, kind: &EventKind) -> bool {
    let Occasion { before, after, past, .. } = *moment;
    let (was, now) = (|id: &NodeId| moment.node(*id).0, |id: &NodeId| moment.node(*id).1);
    let disk_is_unchanged = |node: &NodeId| {
        let Saved { term, vote, log, .. } = &was(node).saved;
        (*term, *vote, log.last()) == (now(node).term, now(node).vote, now(node).log.last())
    };
    let knows = |node, disk| match disk {
        EmptyDisk::Blank => now(node).membership.members().is_empty(),
        EmptyDisk::KnowsFounders => now(node).membership.voters == after.settings.founders(),
    };
    let is_sound = || after.nodes.iter().all(|node| !node.ever_wiped) && !past.endangers_logs();
    let breached = |test: fn(BreakableRule) -> bool| {
        moment.events.iter().any(|event| matches!(&event.kind, EventKind::Breached(_, breach) if test(breach.rule())))
    };
    // An acknowledgement can be old, and a later leader may since have overwritten the entry.
    let is_held_by = |entry: &Entry, acks: NodeSet| !is_sound() || (acks - past.ever_held(entry)).is_empty();
    match kind {
        EventKind::Sent(message) | EventKind::Duplicated { copy: message, .. } => match flight(after, message) {
            Some(flight) => {
                flight.payload.entries().iter().all(|entry| past.carried(message, entry.index) == Some(entry))
                    && (matches!(kind, EventKind::Duplicated { .. })
                        || is_backed_by_disk(message, now(&message.from), past))
            }
            None => moment.events.iter().any(|event| event.kind == EventKind::Lost(*message, Loss::Purged)),
        },
        EventKind::Delivered(message, reception) => {
            let could_arrive = !before.is_cut(message.from, message.to)
                && was(&message.to).is_up()
                && was(&message.to).frozen.is_none();
            could_arrive && flight(before, message).is_some_and(|flight| was_received(moment, flight, *reception))
        }
        EventKind::Lost(message, why) => {
            flight(after, message).is_none()
                && match why {
                    Loss::LinkCut => before.is_cut(message.from, message.to),
                    Loss::NotRunning => before.node(message.to).is_none_or(|node| !node.is_up()),
                    Loss::Random => before.conditions.of(message).loss_percent > 0,
                    Loss::Dropped | Loss::Purged => true,
                }
        }
        EventKind::Held(message) => flight(after, message).is_some_and(|flight| flight.held),
        EventKind::Released(message) => flight(after, message).is_some_and(|flight| !flight.held),
        EventKind::Links(LinkChange::Cut { from, to }) => after.is_cut(*from, *to),
        EventKind::Links(LinkChange::Partitioned(_) | LinkChange::Isolated(_)) => {
            after.cuts.iter().any(|cut| !cut.is_empty())
        }
        EventKind::Links(LinkChange::Healed) => after.cuts.iter().all(|cut| cut.is_empty()),
        EventKind::ConditionsSet(Links::ALL, conditions) => {
            after.conditions == LinkConditions { general: *conditions, exceptions: Vec::new() }
        }
        EventKind::ConditionsSet(links, conditions) => {
            after.conditions.exceptions.last() == Some(&(*links, *conditions))
        }
        EventKind::Unreachable { node, to, probes } => {
            let streams = |node: &NodeView| {
                node.progress_of(*to).is_some_and(|progress| progress.state == ProgressState::Replicate)
            };
            *probes == streams(was(node)) && !streams(now(node))
        }
        EventKind::TimeoutSet { node, ticks } => now(node).is_timeout_pinned == ticks.is_some(),
        EventKind::CampaignIgnored { node, why: NoCampaign::NotAVoter } => !now(node).is_voter(),
        EventKind::CampaignIgnored { node, why: NoCampaign::UnappliedChange(index) } => {
            let node = now(node);
            (node.applied + 1..=node.commit).contains(index)
                && node.log.get(*index).is_some_and(|entry| entry.conf_change().is_some())
        }
        EventKind::PaceSet(nodes, Queue::Disk, pace) => nodes.iter().all(|node| now(&node).disk_pace == *pace),
        EventKind::PaceSet(nodes, Queue::Apply, pace) => nodes.iter().all(|node| now(&node).apply_pace == *pace),
        EventKind::Paused(nodes) => nodes.iter().all(|node| now(&node).frozen == Some(Frozen::Paused)),
        EventKind::Resumed(nodes) => nodes.iter().all(|node| !now(&node).can_resume() && !now(&node).has_backlog()),
        EventKind::WriteWaits { node, promise, freezes, .. } => {
            let node = now(node);
            // It may have halted on its next tick.
            !node.is_up()
                || (node.unsynced_writes > 0
                    && (promise.is_none() || node.withheld_messages > 0)
                    && *freezes == (node.frozen == Some(Frozen::OnDisk)))
        }
        EventKind::Withheld { node, .. } => now(node).withheld_messages > 0 && now(node).unsynced_writes > 0,
        EventKind::Synced { node, write, .. } => {
            let saved = &now(node).saved;
            let has = |entry: &Rc<Entry>| saved.log.holds(entry) || was(node).has_unsynced_overwrite;
            was(node).unsynced_writes > 0
                && write.entries.iter().all(has)
                && write.ballot.is_none_or(|(term, _)| term <= saved.term)
        }
        EventKind::NothingWaits { node, queue: Queue::Disk } => was(node).unsynced_writes == 0,
        EventKind::NothingWaits { node, queue: Queue::Apply } => {
            was(node).applied >= was(node).commit.min(was(node).synced)
        }
        EventKind::WritesLost { node, saved, lost, .. } => {
            **saved == now(node).saved && lost.iter().all(|entry| !now(node).log.holds(entry))
        }
        EventKind::CommandWaits { node, command, why } => {
            now(node).frozen == Some(*why) && now(node).waiting_commands.contains(command)
        }
        EventKind::CommandLost { node, command } => !now(node).is_up() && was(node).waiting_commands.contains(command),
        EventKind::Applied { node, first, last } => {
            *first > was(node).applied && last.index <= now(node).applied && now(node).saved.log.holds(last)
        }
        EventKind::ReadWaits { read, index, applied } => applied < index && *applied <= now(&read.asked).applied,
        EventKind::StoreRestored { node, snapshot } => {
            snapshot.store == now(node).store && snapshot.last.index == now(node).applied
        }
        EventKind::RejectingSet(nodes, how) => nodes.iter().all(|node| now(&node).rejecting == *how),
        EventKind::RuleBroken(nodes, rule) => nodes.iter().all(|node| now(&node).breaks(*rule)),
        EventKind::RuleMended(nodes, rule) => {
            nodes.iter().all(|node| now(&node).broken == was(&node).broken.mending(*rule))
        }
        EventKind::Breached(node, breach) => breaches::is_true(moment, *node, breach),
        EventKind::Campaigned { node, term, trigger, .. } => {
            let own = was(node);
            let was_due = |ticks| ticks == own.election_timeout && own.election_elapsed + 1 >= ticks;
            let reached = if let CampaignTrigger::Transfer(_) = trigger { now(node).term } else { own.term + 1 };
            *term == reached
                && (own.is_voter() || moment.caught_up(*node))
                && !matches!(*trigger, CampaignTrigger::Timeout(ticks) if !was_due(ticks))
        }
        EventKind::AlreadyLeads { node, term } => (was(node).role, was(node).term) == (Role::Leader, *term),
        EventKind::Elected { node, term, votes, membership, last } => {
            (*term, *last) == (now(node).term, was(node).log.last())
                && (*membership == was(node).membership || moment.caught_up(*node))
                && membership.is_quorum(*votes)
        }
        EventKind::SteppedDown { node, why: StepDown::NoLongerVoter | StepDown::Overstayed, term, .. } => {
            !now(node).is_voter() && *term == now(node).term
        }
        EventKind::SteppedDown { node, was: role, old_term, term, why, .. } => {
            (*role, *old_term, *term) == (was(node).role, was(node).term, now(node).term)
                && matches!(why, StepDown::HigherTerm(_)) == (term > old_term)
                && (*why != StepDown::QuorumInactive || after.settings.check_quorum)
        }
        EventKind::Transfer { node, to, outcome } => match *outcome {
            TransferOutcome::Started => now(node).transferee == Some(*to),
            TransferOutcome::Forwarded(leader) => now(node).leader == Some(leader),
            TransferOutcome::NoLeader => now(node).leader.is_none(),
            TransferOutcome::Repeated => [was(node), now(node)].iter().all(|side| side.transferee == Some(*to)),
            TransferOutcome::ToItself => node == to,
            TransferOutcome::Cancels(target) => (was(node).transferee, now(node).transferee) == (Some(target), None),
            TransferOutcome::NotAVoter => !now(node).membership.all_voters().contains(*to),
            TransferOutcome::Abandoned => was(node).transferee == Some(*to) && now(node).role == Role::Leader,
        },
        EventKind::Proposed { node, proposal, outcome } => match *outcome {
            ProposalOutcome::Appended => {
                now(node).log.entries.iter().rev().any(|entry| entry.proposal() == Some(proposal))
            }
            ProposalOutcome::Forwarded(leader) => was(node).leader == Some(leader),
            ProposalOutcome::NoLeader => was(node).leader.is_none(),
            ProposalOutcome::Removed => {
                let met = if moment.caught_up(*node) { now(node) } else { was(node) };
                met.role == Role::Leader && !met.membership.members().contains(*node)
            }
            ProposalOutcome::Transferring(to) => was(node).transferee == Some(to),
        },
        EventKind::Appended { node, entry, .. } => now(node).log.holds(entry) && entry.term == now(node).term,
        EventKind::Stored { node, entry } => now(node).log.holds(entry) && !(was(node).log.holds(entry) && is_sound()),
        EventKind::Overwritten { node, entry, term, .. } => {
            was(node).log.holds(entry) && !now(node).log.holds(entry) && *term == now(node).term
        }
        EventKind::HeldBack { node, term, entry, acks, membership } => {
            entry.term < *term
                && now(node).commit < entry.index
                && *acks == now(node).acks(entry.index)
                && membership.is_quorum(*acks)
        }
        EventKind::Committed { node, first, last, quorum, waits, .. } => {
            *first > was(node).commit
                && last.index <= now(node).commit
                && now(node).log.holds(last)
                && waits.is_none() == (last.index <= now(node).applied)
                && quorum.is_none_or(|(acks, membership)| membership.is_quorum(acks) && is_held_by(last, acks))
        }
        EventKind::ConfApplied { node, entry, membership } => {
            let mut later = (entry.index + 1..=now(node).applied).filter_map(|index| now(node).log.get(index));
            *membership == now(node).membership || later.any(|entry| entry.conf_change().is_some())
        }
        EventKind::ConfFailed { node, entry, .. } => (was(node).applied + 1..=now(node).applied).contains(&entry.index),
        EventKind::ClientTold { proposal, success } => {
            let node = now(&proposal.asked);
            let is_applied = |entry: &Entry| entry.index <= node.applied && entry.proposal() == Some(proposal);
            if *success {
                // A restore agent can compact the entry away in the same step.
                let logs = [node, was(&proposal.asked)].map(|node| node.log.entries.iter().rev());
                breached(BreakableRule::protects_answers) || logs.into_iter().flatten().any(|entry| is_applied(entry))
            } else {
                !node.is_up()
            }
        }
        EventKind::ReadAsked { read, node, outcome } => match *outcome {
            ReadOutcome::Local => read.local,
            ReadOutcome::NoLeader => was(node).leader.is_none(),
            ReadOutcome::Forwarded(leader) => was(node).leader == Some(leader),
            ReadOutcome::Alone => was(node).membership.all_voters() == (*node).into(),
            ReadOutcome::OtherIsAlone(voter) => was(node).membership.all_voters() == voter.into() && voter != *node,
            ReadOutcome::Confirming(index) if !past.has_copied_a_read() && index != was(node).commit => false,
            ReadOutcome::Confirming(_) | ReadOutcome::Leased => {
                was(node).log.term_at(was(node).commit) == Some(was(node).term)
            }
            ReadOutcome::TermNotCommitted => was(node).log.term_at(was(node).commit) < Some(was(node).term),
        },
        EventKind::ReadAnswered { read, value, applied, by_lease } => {
            let when_asked = past.before(past.read(read.id).map_or(0, |record| record.began));
            let is_current = when_asked.last_committed().is_none_or(|entry| entry.index <= *applied);
            let node = now(&read.asked);
            (value.as_ref(), *applied) == (node.store.get(&*read.key), node.applied)
                && (is_current
                    || read.local
                    || *by_lease
                    || past.has_copied_a_read()
                    || !is_sound()
                    || breached(BreakableRule::protects_answers))
        }
        EventKind::Crashed { node, in_sync, omits_vote } => {
            let keeps_vote = was(node).vote == now(node).vote;
            now(node).status == Status::Down
                && disk_is_unchanged(node)
                && *in_sync == (was(node).unsynced_writes == 0)
                && (!in_sync || keeps_vote != *omits_vote)
        }
        EventKind::Restarted { node, empty } => {
            let forgets = breached(|rule| rule == BreakableRule::SaveTerm);
            now(node).is_up()
                && empty.is_some() == (was(node).term == 0)
                && empty.is_none_or(|disk| knows(node, disk))
                && (disk_is_unchanged(node) || forgets)
        }
        EventKind::Started(node, disk) => before.node(*node).is_none() && now(node).is_up() && knows(node, *disk),
        EventKind::Stated { .. } => false,
        EventKind::BackupTaken { node, last } => now(node).has_backup && *last == now(node).saved.log.last().index,
        EventKind::BackupRestored { node, had, saved, .. } => **had == was(node).saved && **saved == now(node).saved,
        EventKind::Forced { node, voters, index, later_change } => {
            let NodeView { membership, applied, log, .. } = now(node);
            (membership.members(), *applied, log.snapshot.last.index) == (*voters, *index, *index)
                && disk_is_unchanged(node)
                && later_change.is_some() == log.entries.iter().any(|entry| entry.conf_change().is_some())
        }
        EventKind::Split(clusters) => clusters.iter().all(|&cluster| {
            cluster.iter().all(|node| {
                now(&node).is_up()
                    && now(&node).membership.is_quorum(cluster - clusters[usize::from(cluster == clusters[0])])
            })
        }),
        EventKind::ConditionsSetBetween(groups, conditions) => {
            Links::between(groups).all(|link| after.conditions.on(link) == *conditions)
        }
        EventKind::Wiped(node) => (now(node).term, now(node).log.last().index) == (0, 0),
        EventKind::Halted(
            node,
            halt @ (Halt::CommitOutOfRange { last_index, .. } | Halt::UnsyncedLeader { last_index, .. }),
        ) => now(node).halt == Some(*halt) && *last_index == was(node).log.last().index,
        EventKind::Halted(node, halt) => now(node).halt == Some(*halt) && past.has_broken_a_rule(),
        EventKind::Compacted { node, index } => {
            *index <= now(node).applied && *index == now(node).saved.log.snapshot.last.index
        }
        EventKind::Restored { node, snapshot, waits } => {
            let is_loaded = (snapshot.membership, &snapshot.store) == (now(node).membership, &now(node).store);
            snapshot.last == now(node).log.last() && if *waits { now(node).frozen.is_some() } else { is_loaded }
        }
        EventKind::Operator(OperatorEvent::Proposing { leader, .. }) => {
            // A leader that stays on after its removal drops every proposal.
            now(leader).log.last() != was(leader).log.last() || !now(leader).membership.members().contains(*leader)
        }
        EventKind::Operator(OperatorEvent::Recovered { node, .. }) => {
            after.nodes.iter().any(|other| other.membership.voters.contains(*node))
        }
        EventKind::Client(event) => clients::is_true(moment, event),
        EventKind::Operator(_) | EventKind::CrateLog { .. } => true,
    }
}

/// Whether the sender would still stand by `message` after a crash.
fn is_backed_by_disk(message: &Message, sender: &NodeView, past: Past) -> bool {
    let Saved { term, vote, log, .. } = &sender.saved;
    let has_cut_its_log = || {
        past.breaches()
            .any(|(_, node, breach)| node == sender.id && breach.rule() == BreakableRule::KeepMatchingEntries)
    };
    match (message.kind, message.reject) {
        _ if sender.breaks(BreakableRule::SyncBeforeSend) => true,
        // The vote may have been left out, or been replaced by a second one.
        (MessageKind::Vote | MessageKind::VoteReply, false) if past.endangers_logs() => message.term <= *term,
        (MessageKind::PreVote | MessageKind::PreVoteReply, _) => true,
        _ if message.term != *term => message.term < *term,
        (MessageKind::Vote, _) => *vote == Some(sender.id),
        (MessageKind::VoteReply, false) => *vote == Some(message.to),
        (MessageKind::AppendReply, false) => message.index <= log.last().index || has_cut_its_log(),
        _ => true,
    }
}
