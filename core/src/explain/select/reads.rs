//! Judges the answer to a read.

use super::harm::blame;
use crate::explain::explanation::{Freshness, ReadSource, Requesting};
use crate::history::{Past, Tag, faults_behind_read};
use crate::model::{EventId, EventKind, Index, MessageKind, NodeId, Read, ReadOutcome};
use smol_str::SmolStr;
use std::rc::Rc;

/// After a lost disk, one index can be committed twice, with entries that look alike and so break no property.
fn has_committed_twins(past: Past) -> bool {
    let mut committed =
        past.entries().iter().map(|record| &record.entry).filter(|entry| past.commit_of(entry).is_some());
    committed.any(|entry| past.committed_at(entry.index).is_some_and(|first| first.key != entry.key))
}

pub fn answered(past: Past, read: Rc<Read>, value: Option<SmolStr>, applied: Index, by_lease: bool) -> Requesting {
    let began = past.read(read.id).map_or(0, |record| record.began);
    let source = if read.local { ReadSource::OwnStore } else { source(past, &read, began, by_lease) };
    let asked_nobody = matches!(source, ReadSource::OwnStore | ReadSource::Lease);
    // A write that commits while a read is under way may fairly be missed.
    let known = if read.local { past } else { past.before(began) };
    let latest = known.latest_version(&read.key).filter(|latest| latest.value != value).map(|latest| &latest.entry);
    let missed = latest.filter(|entry| entry.index > applied || !past.holders(entry).contains(read.asked));
    let unapplied = known.last_committed().filter(|entry| entry.index > applied);
    let is_one_log = past.violations().is_empty()
        && ((past.count(Tag::Wipes) == 0 && !past.endangers_logs()) || !has_committed_twins(past));
    let freshness = match (missed, unapplied) {
        (Some(entry), _) if entry.index <= applied => Freshness::Diverged(entry.clone()),
        (Some(entry), _) => Freshness::Stale(entry.clone()),
        _ if asked_nobody => Freshness::Unproved,
        (None, Some(entry)) => Freshness::Lucky(entry.clone()),
        (None, None) if is_one_log => Freshness::Current(began),
        (None, None) => Freshness::Unproved,
    };
    // A local read and a lease are their own explanation.
    let faults = missed.or(unapplied).filter(|_| !asked_nobody).map(|entry| faults_behind_read(past, entry));
    let causes = faults.into_iter().flatten().map(|cause| blame(past, cause)).collect();
    Requesting::ReadAnswered { read, value, source, freshness, causes }
}

fn source(past: Past, read: &Read, began: EventId, by_lease: bool) -> ReadSource {
    let arrival = past.without_heartbeats(began).rev().find_map(|(id, event)| match &event.kind {
        EventKind::ReadAsked { read: asked, node, outcome } if asked.context == read.context => {
            Some((id, *node, *outcome))
        }
        _ => None,
    });
    match arrival {
        Some((_, leader, ReadOutcome::Alone)) => ReadSource::OnlyVoter(leader),
        _ if by_lease => ReadSource::Lease,
        Some((id, leader, ReadOutcome::Confirming(_))) if !past.has_copied_a_read() && !past.endangers_logs() => {
            confirmation(past, id, leader)
        }
        _ => ReadSource::Unclear,
    }
}

/// A leader that becomes the only voter lets its waiting reads go ahead with no reply.
fn confirmation(past: Past, arrival: EventId, leader: NodeId) -> ReadSource {
    let alone = past.without_heartbeats(arrival).find_map(|(id, event)| match event.kind {
        EventKind::ConfApplied { node, membership, .. } if node == leader && membership.is_quorum(leader.into()) => {
            Some((id, membership))
        }
        _ => None,
    });
    let Some((change, membership)) = alone else { return ReadSource::Majority };
    let is_reply = |kind| matches!(kind, EventKind::Delivered(reply, _) if (reply.kind, reply.to) == (MessageKind::HeartbeatReply, leader));
    match past.events_in(arrival..change).any(|event| is_reply(event.kind)) {
        true => ReadSource::Unclear,
        false => ReadSource::BecameOnlyVoter { leader, change, membership },
    }
}
