//! Explains why a message was sent, and what became of it.

use crate::explain::explanation::{
    EntryList, Headcount, MessageLabel, SnapshotCause, SnapshotCure, Tampering, Traffic,
};
use crate::history::Past;
use crate::model::{
    Event, EventKind, Ignored, Index, Loss, Message, MessageKind, NodeId, Position, Reception, SnapshotIgnored,
    TransferOutcome,
};

/// Bounds each search for an earlier event, so that a long run costs no more for each line.
const REACH: usize = 2000;

fn recent(past: Past<'_>) -> impl Iterator<Item = &Event> {
    past.without_heartbeats(0).rev().take(REACH).map(|(_, event)| event)
}

fn cargo(past: Past, message: &Message) -> EntryList {
    let first_few = message.carried().take(EntryList::MOST_NAMED).filter_map(|index| past.carried(message, index));
    let named: Vec<_> = first_few.cloned().collect();
    EntryList { more: message.entry_count - named.len() as u32, named }
}

/// `past` ends with the sending.
pub fn sent(past: Past, event: &Event, sent: &Message) -> Traffic {
    let (message, next) = (MessageLabel::from(sent), sent.index + 1);
    match sent.kind {
        MessageKind::Append => {}
        MessageKind::Snapshot => {
            return Traffic::SendsSnapshot { message, index: sent.index, why: snapshot_cause(past, sent) };
        }
        MessageKind::TimeoutNow => return Traffic::SendsTimeoutNow(message),
        _ => return Traffic::Sends(message),
    }
    let prompt = past.cause_of(event).filter(|prompt| prompt.from == sent.to);
    let rejection = prompt.filter(|prompt| prompt.kind == MessageKind::AppendReply && prompt.reject);
    let after_heartbeat = prompt.is_some_and(|prompt| prompt.kind == MessageKind::HeartbeatReply);
    if sent.entry_count == 0 {
        return match after_heartbeat || rejection.is_some() {
            true => Traffic::Probes { message, after: Position { index: sent.index, term: sent.log_term } },
            false => Traffic::SendsCommit { message, commit: sent.commit },
        };
    }
    let (entries, is_again) = (cargo(past, sent), was_sent_before(past, sent));
    match rejection.map(|rejection| (overtaking_acknowledgement(past, &rejection, next), was_forced(past, &rejection)))
    {
        Some((Some(acknowledged), _)) => Traffic::ResendsNeedlessly { message, next, acknowledged },
        Some((None, true)) if is_again => Traffic::Insists { message, entries },
        Some(_) => Traffic::GoesBack { message, next, entries },
        None if after_heartbeat => Traffic::Retries { message, entries, is_again },
        None => Traffic::SendsEntries { message, entries, is_again },
    }
}

fn was_forced(past: Past, rejection: &Message) -> bool {
    let sent = past.first_sending(rejection.id).unwrap_or(0);
    let append = past.cause_of(&past.event(sent)).map(|append| append.id);
    let reception = recent(past.before(sent)).find_map(|event| match event.kind {
        EventKind::Delivered(message, reception) if Some(message.id) == append => Some(reception),
        _ => None,
    });
    matches!(reception, Some(Reception::Forced(_)))
}

/// The index that a later reply has acknowledged, if `rejection` has sent its leader back below that.
fn overtaking_acknowledgement(past: Past, rejection: &Message, next: Index) -> Option<Index> {
    let sent = past.first_sending(rejection.id)?;
    let mut since = past.without_heartbeats(sent).rev();
    let reply = since.find_map(|(_, event)| acknowledgement(event, rejection.from, rejection.to))?;
    (reply.index >= next && past.first_sending(reply.id) > Some(sent) && reply.term == rejection.term)
        .then_some(reply.index)
}

/// The reply, if in this event it raised `leader`'s match index for `node`.
pub fn acknowledgement(event: &Event, node: NodeId, leader: NodeId) -> Option<Message> {
    match event.kind {
        EventKind::Delivered(reply, Reception::Acknowledged { .. }) if (reply.from, reply.to) == (node, leader) => {
            Some(reply)
        }
        _ => None,
    }
}

fn is_on_same_link(one: &Message, other: &Message) -> bool {
    (one.from, one.to, one.term) == (other.from, other.to, other.term)
}

/// Whether all that `message` carries was lately sent on the same link in the same term.
fn was_sent_before(past: Past, message: &Message) -> bool {
    let (first, last) = message.carried().into_inner();
    recent(past).skip(1).take(400).any(|event| match &event.kind {
        EventKind::Sent(earlier) => {
            is_on_same_link(earlier, message) && earlier.carried().contains(&first) && earlier.carried().contains(&last)
        }
        _ => false,
    })
}

fn snapshot_cause(past: Past, snapshot: &Message) -> SnapshotCause {
    let is_earlier_snapshot =
        |earlier: &Message| earlier.kind == MessageKind::Snapshot && is_on_same_link(earlier, snapshot);
    let (mut compacted, mut restored) = (None, None);
    for event in recent(past).skip(1) {
        match event.kind {
            EventKind::Compacted { node, index } if node == snapshot.from => compacted = compacted.or(Some(index)),
            EventKind::Restored { node, .. }
            | EventKind::Wiped(node)
            | EventKind::BackupRestored { node, .. }
            | EventKind::Forced { node, .. }
                if node == snapshot.from =>
            {
                break;
            }
            EventKind::Restored { node, snapshot: ref taken, .. } if node == snapshot.to => {
                restored = restored.or(Some(taken.last.index))
            }
            // The follower has since lost what the earlier snapshot gave it.
            EventKind::Wiped(node) | EventKind::WritesLost { node, .. } | EventKind::BackupRestored { node, .. }
                if node == snapshot.to =>
            {
                return cause_of_first(past, snapshot.from);
            }
            EventKind::Lost(earlier, _) if is_earlier_snapshot(&earlier) && restored.is_none() => {
                return SnapshotCause::EarlierLost;
            }
            EventKind::Delivered(earlier, Reception::SnapshotIgnored(SnapshotIgnored::NotListed))
                if is_earlier_snapshot(&earlier) && restored.is_none() =>
            {
                return SnapshotCause::EarlierIgnored;
            }
            EventKind::Sent(earlier) if is_earlier_snapshot(&earlier) => match compacted {
                Some(compacted) if compacted > earlier.index => {
                    return SnapshotCause::Outrun { earlier: earlier.index, compacted };
                }
                _ => break,
            },
            _ => {}
        }
    }
    cause_of_first(past, snapshot.from)
}

fn cause_of_first(past: Past, leader: NodeId) -> SnapshotCause {
    let latest = recent(past).find_map(|event| match event.kind {
        EventKind::Compacted { node, index } if node == leader => Some(SnapshotCause::Compacted(index)),
        EventKind::Restored { node, .. }
        | EventKind::Wiped(node)
        | EventKind::BackupRestored { node, .. }
        | EventKind::Forced { node, .. }
            if node == leader =>
        {
            Some(SnapshotCause::LogStartsLater)
        }
        _ => None,
    });
    latest.unwrap_or(SnapshotCause::LogStartsLater)
}

pub fn lost(past: Past, message: &Message, why: Loss) -> Traffic {
    match why {
        Loss::Dropped => tampering(past, Tampering::Drop, message),
        Loss::Purged => tampering(past, Tampering::Purge, message),
        _ => Traffic::Lost { message: message.into(), entries: cargo(past, message), why },
    }
}

pub fn tampered(past: Past, kind: &EventKind) -> Option<Traffic> {
    match kind {
        EventKind::Held(message) => Some(tampering(past, Tampering::Hold, message)),
        EventKind::Released(message) => Some(tampering(past, Tampering::Release, message)),
        EventKind::Duplicated { copy, .. } => Some(tampering(past, Tampering::Copy, copy)),
        _ => None,
    }
}

fn tampering(past: Past, how: Tampering, message: &Message) -> Traffic {
    Traffic::Tampered { how, messages: vec![message.into()], count: 1, id: message.id, entries: cargo(past, message) }
}

pub fn delivered(past: Past, arrived: &Message, reception: Reception) -> Traffic {
    let (message, Message { from, to, index, .. }) = (MessageLabel::from(arrived), *arrived);
    let after = Position { index, term: arrived.log_term };
    match reception {
        Reception::Accepted => Traffic::Accepts(message),
        Reception::StaleTerm { term, answered } => {
            Traffic::Stale { message, term, is_answered: answered, has_entries: arrived.entry_count > 0 }
        }
        Reception::UnknownSender => Traffic::UnknownSender(message),
        Reception::Guarded(guard) => Traffic::Guarded(message, guard),
        Reception::Mismatch { found: Some(found), .. } => Traffic::LogDiffers { message, after, found },
        Reception::Mismatch { last, .. } => Traffic::LogTooShort { message, after, last },
        Reception::Forced(how) => Traffic::ToldToReject { message, entries: cargo(past, arrived), how },
        Reception::Acknowledged { membership, .. } if !membership.all_voters().contains(from) => {
            Traffic::NonVoterAcknowledges { message, index }
        }
        Reception::Acknowledged { acks, membership, .. } => {
            let (acks, entry) = (Headcount::of(to, &membership, acks), past.held_by(to, index).cloned());
            let lacking = entry.as_ref().map(|entry| acks.voters() - past.holders(entry)).unwrap_or_default();
            Traffic::Acknowledges { nodes: from.into(), index, entry, acks, lacking }
        }
        Reception::BackedUp { .. } => Traffic::HearsRejection(message),
        Reception::RejectionIgnored => Traffic::IgnoresRejection(message),
        Reception::SnapshotIgnored(SnapshotIgnored::NotListed) => {
            Traffic::SnapshotOmitsNode { message, index, cure: snapshot_cure(past, arrived) }
        }
        Reception::SnapshotIgnored(SnapshotIgnored::AlreadyHeld) => Traffic::SnapshotNotNeeded { message, index },
        Reception::Ignored(why) => {
            let is_failed_transfer = arrived.kind == MessageKind::TimeoutNow
                && matches!(why, Ignored::NoVote { .. } | Ignored::NotFollowing(_));
            Traffic::Ignores { message, why, blocks_writes: is_failed_transfer && is_still_transferring(past, arrived) }
        }
        _ => Traffic::Receives(message),
    }
}

fn since_sending<'a>(past: Past<'a>, message: &Message) -> impl DoubleEndedIterator<Item = &'a EventKind> {
    past.without_heartbeats(past.first_sending(message.id).unwrap_or(0)).map(|(_, event)| &event.kind)
}

/// Much can change while a snapshot is on its way.
fn snapshot_cure(past: Past, snapshot: &Message) -> SnapshotCure {
    let is_member = since_sending(past, snapshot).rev().find_map(|kind| match kind {
        EventKind::ConfApplied { node, membership, .. } if *node == snapshot.from => {
            Some(membership.members().contains(snapshot.to))
        }
        _ => None,
    });
    match is_member {
        Some(false) => SnapshotCure::RemovedSince,
        _ if since_sending(past, snapshot).any(|kind| kind.ends_leadership_of() == Some(snapshot.from)) => {
            SnapshotCure::NewerSnapshot
        }
        _ => SnapshotCure::CompactSender,
    }
}

fn is_still_transferring(past: Past, timeout_now: &Message) -> bool {
    !since_sending(past, timeout_now).any(|kind| match *kind {
        EventKind::Transfer { node, to, outcome } => {
            node == timeout_now.from
                && !(to == timeout_now.to && matches!(outcome, TransferOutcome::Started | TransferOutcome::Repeated))
        }
        _ => kind.ends_leadership_of() == Some(timeout_now.from),
    })
}
