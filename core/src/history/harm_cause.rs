//! The things in a run that can make clients see what no single store would show.

use super::operations::OperationRecord;
use super::past::Past;
use super::safety::Violation;
use super::tag::Tag;
use crate::model::{Breach, Entry, Event, EventId, EventKind, KeyRequest, Kinds, NodeId, Tick};

#[derive(Clone, Debug, Kinds)]
pub enum HarmCause {
    /// From this node's store, which was behind.
    LocalRead(NodeId),
    LeaseRead,
    /// The log runs this write more than once.
    Retry(KeyRequest),
    CopiedProposal(KeyRequest),
    LostDisk(NodeId, Tick),
    /// The backup that was restored, or the membership that was forced, in this event.
    EditedDisk(EventId),
    /// The crate can then take an old heartbeat reply as confirming a new read.
    CopiedRead,
    /// The breach in this event.
    BrokenRule(EventId),
}

impl HarmCause {
    /// The change to a disk, or the breach, that let `violation` happen.
    pub fn behind(past: Past, violation: &Violation) -> Option<Self> {
        let (id, node) = violation.culprit?;
        let Event { tick, kind, .. } = past.event(id);
        Some(match kind {
            EventKind::Wiped(_) => Self::LostDisk(node, tick),
            EventKind::Breached(..) => Self::BrokenRule(id),
            _ => Self::EditedDisk(id),
        })
    }
}

/// What broke Raft's safety, if anything has.
fn unsafe_fault(past: Past) -> Option<HarmCause> {
    past.violations()
        .first()
        .map_or_else(|| past.last_edit().map(HarmCause::EditedDisk), |first| HarmCause::behind(past, first))
}

/// The latest breach that can have done more than hold things up.
fn harmful_breach(past: Past) -> Option<HarmCause> {
    let (id, ..) =
        past.breaches().rfind(|(.., breach)| breach.rule().protects_logs() || breach.rule().protects_answers())?;
    Some(HarmCause::BrokenRule(id))
}

/// The latest breach in which one of `records` got an answer that was not its due.
fn wrong_answer(past: Past, records: &[&OperationRecord]) -> Option<HarmCause> {
    let answered = |breach: &Breach| match breach {
        Breach::AnsweredEarly(proposal) | Breach::AnsweredByIndex { proposal, .. } => past.operation_behind(proposal),
        Breach::ReadEarly { read, .. } => past.read(read.id),
        _ => None,
    };
    let is_listed = |wronged: &OperationRecord| records.iter().any(|record| record.began == wronged.began);
    past.breaches()
        .rfind(|(.., breach)| answered(breach).is_some_and(is_listed))
        .map(|(id, ..)| HarmCause::BrokenRule(id))
}

/// The latest wipe of a node that held `entry`. Having forgotten its term, it may confirm an old leader.
fn wipe_of_a_holder(past: Past, entry: &Entry) -> Option<HarmCause> {
    past.tagged(Tag::Wipes).rev().find_map(|id| match past.event(id) {
        Event { tick, kind: EventKind::Wiped(node), .. } if past.before(id).holders(entry).contains(node) => {
            Some(HarmCause::LostDisk(node, tick))
        }
        _ => None,
    })
}

/// What can have left a ReadIndex answer without `missed`. A run may have both, and then either may be to blame.
pub fn faults_behind_read(past: Past, missed: &Entry) -> Vec<HarmCause> {
    let copied = past.has_copied_a_read().then_some(HarmCause::CopiedRead);
    let fault = unsafe_fault(past).or_else(|| wipe_of_a_holder(past, missed)).or_else(|| harmful_breach(past));
    fault.into_iter().chain(copied).collect()
}

/// Why the `clashing` answers fit no order. `records` are all the operations on their key.
pub(super) fn causes(past: Past, records: &[&OperationRecord], clashing: &[&OperationRecord]) -> Vec<HarmCause> {
    let ran_twice = records.iter().rfind(|record| past.runs_of(record).count() > 1).map(|&record| {
        let request = record.request.clone();
        if past.tries(record).count() > 1 { HarmCause::Retry(request) } else { HarmCause::CopiedProposal(request) }
    });
    let stale_among = |records: &[&OperationRecord]| records.iter().rev().find_map(|record| why_stale(past, record));
    let others: Vec<_> = ran_twice.into_iter().chain(unsafe_fault(past)).collect();
    // A stale read can fit an order for a while, and clash only with a later write's answer.
    wrong_answer(past, clashing)
        .map(|breach| vec![breach])
        .or_else(|| stale_among(clashing))
        .or((!others.is_empty()).then_some(others))
        .or_else(|| stale_among(records))
        .or_else(|| Some(vec![wrong_answer(past, records).or_else(|| harmful_breach(past))?]))
        .unwrap_or_default()
}

/// None unless `record` is a read that missed a write which was committed before it began.
fn why_stale(past: Past, record: &OperationRecord) -> Option<Vec<HarmCause>> {
    let known = past.before(record.began).latest_version(&record.request.key)?;
    let (ended, _) =
        past.ending(record).filter(|_| record.request.verb.is_read() && record.read_at < known.entry.index)?;
    let mut events = past.before(ended + 1).without_heartbeats(record.began).rev();
    events.find_map(|(_, event)| match &event.kind {
        EventKind::ReadAnswered { read, by_lease, .. } if past.read(read.id)?.began == record.began => {
            Some(match (read.local, by_lease) {
                (true, _) => vec![HarmCause::LocalRead(read.asked)],
                (false, true) => vec![HarmCause::LeaseRead],
                (false, false) => faults_behind_read(past, &known.entry),
            })
        }
        _ => None,
    })
}
