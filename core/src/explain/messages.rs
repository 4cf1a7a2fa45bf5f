//! Sentences about messages: why one was sent, and what became of it.

use super::belief::Belief;
use super::counts::{Electorate, number};
use super::facts::{Fact, Group, Measure};
use super::rules::Rule;
use super::text::{Sentence, Subject, Text, text};
use super::words::{agree, carried, message_name, names};
use super::{elections, ignored};
use crate::history::Past;
use crate::model::{
    Entry, Event, EventKind, Guard, Index, Loss, Message, MessageKind, NodeId, NodeSet, Reception, Rejecting,
    SnapshotIgnored,
};

fn about(message: &Message, entry: Option<&Entry>, text: Text) -> Sentence {
    let subject = entry.map_or(Subject::Message(message.id), |entry| Subject::Entry(entry.key));
    Sentence { subject: Some(subject), ..Sentence::new(text) }
}

pub fn sent(past: Past, event: &Event, message: &Message) -> Sentence {
    let Message { from, to, index, log_term, .. } = *message;
    let prompt = past.cause_of(event).filter(|prompt| prompt.from == to);
    let after_heartbeat = prompt.is_some_and(|prompt| prompt.kind == MessageKind::HeartbeatReply);
    let after_rejection = prompt.filter(|prompt| prompt.kind == MessageKind::AppendReply && prompt.reject);
    let plain = |text| about(message, None, text);
    match message.kind {
        MessageKind::Append if message.entry_count > 0 => {
            let (what, entry) = carried(past, message);
            let again = if was_sent_before(past, message) { " again" } else { "" };
            let said = |text| about(message, entry, text);
            let sentence = match after_rejection {
                Some(rejection) if entry.is_none_or(|entry| past.commit_of(entry).is_some()) || again.is_empty() => said(text!(
                    "{from} gets {to}'s rejection {}, goes back to index {} and sends {what}.",
                    rejection.id,
                    index + 1
                ))
                .by(Rule::LogMatching),
                Some(rejection) => said(text!(
                    "{from} gets {to}'s rejection {}. To a leader that only means that the logs do not match yet, so it keeps {what} and sends{again} from index {}.",
                    rejection.id,
                    index + 1
                ))
                .by(Rule::NoVeto),
                None if after_heartbeat => said(text!(
                    "{to} answers a heartbeat, which reminds {from} that {to} has not acknowledged its whole log. So {from} sends {what}{again}."
                ))
                .by(Rule::Retry),
                None => said(text!("{from} sends {what} to {to}{again}.")).by(Rule::Replication),
            };
            match after_rejection.and_then(|rejection| needless_resend(past, &rejection, index + 1)) {
                Some(flaw) => said(text!("{} {flaw}", sentence.text)).by(Rule::KnownFault),
                None => sentence,
            }
        }
        MessageKind::Append if after_heartbeat => plain(text!(
            "{to} answers a heartbeat but has yet to acknowledge index {index}. {from} checks with an empty append, which fits only a log that has index {index}, term {log_term}."
        ))
        .by(Rule::Retry),
        MessageKind::Append => plain(text!("{from} sends {to} an empty append, which gives the commit index: {}.", message.commit)).by(Rule::Commit),
        MessageKind::Snapshot => plain(text!(
            "{from}'s log does not go back far enough for {to}, so it sends a snapshot of everything up to index {index}."
        ))
        .by(Rule::Snapshot),
        MessageKind::TimeoutNow => plain(text!("{to} has {from}'s whole log, so {from} tells it to start an election at once.")).by(Rule::Transfer),
        MessageKind::Heartbeat => plain(text!("{from} sends {to} a heartbeat.")).by(Rule::Heartbeat),
        _ => plain(text!("{from} sends {} to {to}.", message_name(message))),
    }
}

/// Names the crate's flaw, if `rejection` has sent its leader back to an index that a later reply acknowledged.
fn needless_resend(past: Past, rejection: &Message, next: Index) -> Option<Text> {
    let Message { id, from: node, to: leader, .. } = *rejection;
    // Only a reply that has overtaken the rejection counts.
    let sent = past.first_sending(id)?;
    let reply = past.without_heartbeats(sent).rev().find_map(|(_, event)| acknowledgement(event, node, leader))?;
    (reply.index >= next && past.first_sending(reply.id) > Some(sent) && reply.term == rejection.term).then(|| {
        text!(
            "Yet {node} has acknowledged index {} since it sent {id}. Going back past that is a known flaw in raft-rs 0.7.0 (tikv/raft-rs#555): it wastes a resend, and does no harm.",
            number(Measure::Match { leader, node }, reply.index)
        )
    })
}

/// The reply that last raised `leader`'s match index for `node`.
pub fn latest_acknowledgement(past: Past, node: NodeId, leader: NodeId) -> Option<Message> {
    past.without_heartbeats(0).rev().find_map(|(_, event)| acknowledgement(event, node, leader))
}

fn acknowledgement(event: &Event, node: NodeId, leader: NodeId) -> Option<Message> {
    match event.kind {
        EventKind::Delivered(reply, Reception::Acknowledged { .. }) if (reply.from, reply.to) == (node, leader) => {
            Some(reply)
        }
        _ => None,
    }
}

/// Whether all that `message` carries was lately sent on the same link in the same term.
fn was_sent_before(past: Past, message: &Message) -> bool {
    const REACH: usize = 400;
    past.events().rev().skip(1).take(REACH).any(|event| match event.kind {
        EventKind::Sent(earlier) => {
            (earlier.from, earlier.to, earlier.term) == (message.from, message.to, message.term)
                && earlier.carried().contains(message.carried().start())
                && earlier.carried().contains(message.carried().end())
        }
        _ => false,
    })
}

pub fn lost(past: Past, message: &Message, why: Loss) -> Sentence {
    let Message { from, to, .. } = *message;
    let (name, reason) = (message_name(message), loss_reason(why, to.into()));
    match message.kind {
        MessageKind::Append if message.entry_count > 0 => {
            let (what, entry) = carried(past, message);
            about(message, entry, text!("{from}'s {name}, carrying {what} to {to}, is lost: {reason}. Nothing tells {from}.")).by(Rule::Retry)
        }
        MessageKind::Snapshot => about(message, None, text!(
            "{from}'s {name} to {to} is lost: {reason}. A leader that hears of this through report_snapshot tries again after the next heartbeat reply."
        ))
        .by(Rule::Snapshot),
        kind => {
            let text = text!("{from}'s {name} to {to} is lost: {reason}.");
            match never_resent(kind) {
                Some((warning, rule)) => about(message, None, text!("{text} {warning}")).by(rule),
                None => about(message, None, text),
            }
        }
    }
}

/// For the kinds of message that are sent just once: that warning, and its rule.
pub fn never_resent(kind: MessageKind) -> Option<(&'static str, Rule)> {
    match kind {
        MessageKind::Propose => Some(("Raft never resends a proposal.", Rule::Proposal)),
        MessageKind::ReadIndex | MessageKind::ReadIndexReply => {
            Some(("The crate never asks about a read again.", Rule::ReadIndex))
        }
        MessageKind::TimeoutNow | MessageKind::TransferLeader => Some(("No timer resends it.", Rule::Transfer)),
        _ => None,
    }
}

pub fn loss_reason(why: Loss, recipients: NodeSet) -> Text {
    match why {
        Loss::Dropped => "it was dropped".into(),
        Loss::LinkCut => "the link was cut".into(),
        Loss::NotRunning => text!("{} {} not running", names(recipients), agree(recipients, "was", "were")),
        Loss::Random => "the network lost it at random".into(),
        Loss::Purged => "a restore agent discarded it".into(),
    }
}

pub fn delivered(past: Past, message: &Message, reception: Reception) -> Sentence {
    let Message { id, from, to, index, log_term, .. } = *message;
    let name = message_name(message);
    let (what, entry) = carried(past, message);
    let said = |text| about(message, entry, text);
    match reception {
        Reception::Handled if message.kind == MessageKind::Heartbeat => said(text!("{to} receives {from}'s {name}.")).by(Rule::Heartbeat),
        Reception::Handled | Reception::SnapshotRestored | Reception::WronglyAgreed => said(text!("{to} receives {from}'s {name}.")),
        Reception::Accepted => said(text!("{to} accepts {from}'s {name}.")).by(Rule::Replication),
        Reception::StaleTerm { term, answered } => said(text!(
            "{to} {} {from}'s {name}: it is from term {}, and {to} has moved on to term {}.{}",
            if answered { "turns down" } else { "ignores" },
            message.term,
            number(Measure::Term(to), term),
            if answered { " Its answer carries the newer term." } else { "" }
        ))
        .by(Rule::Terms),
        Reception::UnknownSender => said(text!("{to} discards {from}'s {name}, because {from} is not in its configuration.")).by(Rule::ConfOnApply),
        Reception::Guarded(guard) => said(text!("raftlens withholds {from}'s {name} from {to}: {}.", guard_reason(guard))).by(Rule::Guards),
        Reception::Mismatch { found, last } => {
            let has = match found {
                Some(term) => text!("{to}'s entry there is from term {}", number(Measure::TermAt(to, index), term)),
                None if last == 0 => text!("{to}'s log is empty").stating(Fact::Measured(Measure::LastIndex(to), 0)),
                None => text!("{to}'s log ends at index {}", number(Measure::LastIndex(to), last)),
            };
            said(text!("{to} rejects {id}: it fits only after index {index}, term {log_term}, and {has}.")).by(Rule::LogMatching)
        }
        Reception::Forced(Rejecting::Discarding) => said(text!(
            "{to} rejects {id}, which carries {what}, because it was told to. A leader cannot tell such a refusal from a log mismatch."
        ))
        .by(Rule::NoVeto),
        Reception::Forced(Rejecting::Storing) => said(text!(
            "{to} keeps {what} in its log, yet rejects {id}, because it was told to. {from} cannot count a copy that it has not heard of."
        ))
        .by(Rule::NoVeto),
        Reception::Acknowledged { membership, .. } if !membership.all_voters().contains(from) => {
            said(text!("{from} acknowledges up to index {index}. It is a learner, so that counts towards no quorum.")).by(Rule::Learner)
        }
        Reception::Acknowledged { acks, membership, .. } => {
            let belief = past.held_by(to, index).map(|own| Belief::of(past, own, acks, &membership));
            let belief = belief.unwrap_or_else(Belief::baseless);
            said(text!(
                "{from} acknowledges up to index {index}. {to} now {} that index to be on {}; a quorum is {}.{}",
                belief.verb("knows", "believes"),
                Electorate::of(to, &membership).share(Group::Acknowledged { leader: to, index }, acks),
                Electorate::of(to, &membership).quorum(),
                belief.correction()
            ))
            .by(if membership.is_joint() { Rule::Joint } else { Rule::Commit })
        }
        Reception::BackedUp { .. } => said(text!("{to} gets {from}'s {name}, and goes back to find where their logs agree.")).by(Rule::LogMatching),
        Reception::RejectionIgnored => said(text!(
            "{to} gets {from}'s {name} and discards nothing. It sends nothing now; a heartbeat reply from {from} prompts a retry of whatever is unacknowledged."
        ))
        .by(Rule::NoVeto),
        Reception::VoteGranted | Reception::VoteRefused(_) | Reception::VoteCounted { .. } => elections::ballot(message, reception),
        Reception::SnapshotIgnored(SnapshotIgnored::NotListed) => said(text!(
            "{to} ignores {from}'s snapshot: it shows the cluster at index {index}, when {to} was not a member. {}",
            snapshot_cure(past, message)
        ))
        .by(Rule::SnapshotMembership),
        Reception::Ignored(why) => {
            let (text, rule) = ignored::reason(past, message, why);
            said(text).by(rule)
        }
        Reception::SnapshotIgnored(SnapshotIgnored::AlreadyHeld) => {
            said(text!("{to} has no need of {from}'s snapshot: it already has everything up to index {index}.")).by(Rule::Snapshot)
        }
    }
}

/// Much can change while a snapshot is on its way.
fn snapshot_cure(past: Past, snapshot: &Message) -> Text {
    let Message { id, from, to, .. } = *snapshot;
    let (mut is_member, mut leads) = (true, true);
    for (_, event) in past.without_heartbeats(past.first_sending(id).unwrap_or(0)) {
        match event.kind {
            EventKind::ConfApplied { node, membership, .. } if node == from => {
                is_member = membership.members().contains(to)
            }
            ref kind => leads &= kind.ends_leadership_of() != Some(from),
        }
    }
    let cure = text!("The cure is a snapshot taken after {to} was added");
    match (is_member, leads) {
        (false, _) => text!("{from} has since removed {to}, so nothing needs curing."),
        (true, true) => text!("{cure}: compacting {from} makes one."),
        (true, false) => text!("{cure}."),
    }
}

fn guard_reason(guard: Guard) -> &'static str {
    match guard {
        Guard::FalseMatch => {
            "it points past the end of that log with term 0, which the crate would mistake for a match"
        }
        Guard::CompactedHint => "the crate would panic with “term must be valid”, looking for a compacted entry",
        Guard::ForwardedTransfer => {
            "the crate would forward it again and panic with “term should not be set when sending”"
        }
        Guard::PreVoteAtTermZero => {
            "the crate would refuse it at term 0 and panic with “term should be set when sending”"
        }
    }
}
