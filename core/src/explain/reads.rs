//! Sentences about reads. An answer is judged by the run, and not by the way that it was got.

use super::counts::number;
use super::facts::{Fact, Group, Measure};
use super::harm_causes::with_causes;
use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::{clipped, label};
use crate::history::{Past, faults_behind_read};
use crate::model::{EventId, EventKind, Index, NodeId, Read, ReadOutcome};
use smol_str::SmolStr;

pub fn sentence(past: Past, kind: &EventKind) -> Option<Sentence> {
    Some(match kind {
        EventKind::ReadAsked { read, node, outcome } => {
            Sentence::new(asked(read, *node, *outcome)?).by(Rule::ReadIndex).on_node(*node)
        }
        EventKind::ReadWaits { read, index, applied } => Sentence::new(text!(
            "{} may answer the read of {} once it has applied index {index}. It has applied only up to {}.",
            read.asked,
            clipped(&read.key, 40),
            number(Measure::Applied(read.asked), *applied)
        ))
        .by(Rule::ReadIndex)
        .on_node(read.asked),
        EventKind::ReadAnswered { read, value, applied, by_lease } => {
            answered(past, read, value, *applied, *by_lease).on_node(read.asked)
        }
        _ => return None,
    })
}

fn asked(read: &Read, node: NodeId, outcome: ReadOutcome) -> Option<Text> {
    let key = clipped(&read.key, 40);
    Some(match outcome {
        ReadOutcome::Local => return None,
        ReadOutcome::Confirming(index) => text!(
            "{node} has noted its commit index, {index}, for the read of {key}. The read may go ahead only once a quorum confirms that it still leads."
        ),
        ReadOutcome::Alone => text!("{node} is the only voter, so it asks nobody about the read of {key}."),
        ReadOutcome::OtherIsAlone(voter) => {
            text!(
                "The crate sees that there is one voter, and so {node} asks nobody about the read of {key}. But that voter is {voter}."
            )
        }
        ReadOutcome::Leased => {
            text!(
                "{node} takes itself to have a lease for as long as it leads, so it asks nobody about the read of {key}."
            )
        }
        ReadOutcome::Forwarded(leader) => {
            text!("{node} asks {leader} which index it must apply before it may answer the read of {key}.")
        }
        ReadOutcome::NoLeader => {
            text!("{node} knows of no leader, so the crate drops the read of {key} without an answer.")
        }
        ReadOutcome::TermNotCommitted => text!(
            "{node} has yet to commit an entry of its own term, so the crate drops the read of {key} without an answer."
        ),
    })
}

fn answered(past: Past, read: &Read, value: &Option<SmolStr>, applied: Index, by_lease: bool) -> Sentence {
    let (node, key) = (read.asked, clipped(&read.key, 40));
    let answer = match value {
        Some(value) => text!("{key}={}", clipped(value, 40)),
        None => text!("that {key} has no value"),
    };
    let answer = answer.stating(Fact::Value(node, (*read.key).into(), value.clone()));
    let began = past.read(read.id).map_or(0, |record| record.began);
    let sole_voter = sole_voter(past, read, began);
    let (source, rule) = match (read.local, by_lease && sole_voter.is_none()) {
        (true, _) => (", straight from its own store", Rule::ReadIndex),
        (false, true) => (", on the strength of the leader's lease", Rule::Lease),
        (false, false) => ("", Rule::ReadIndex),
    };
    // A write that commits while a read is under way may fairly be missed.
    let known = if read.local { past } else { past.before(began) };
    let latest = known.latest_version(&read.key).filter(|latest| latest.value != *value).map(|latest| &latest.entry);
    let missed = latest.filter(|entry| entry.index > applied || !past.holders(entry).contains(node));
    let unapplied = known.last_committed().filter(|entry| entry.index > applied);
    let up_to_date =
        text!("{node} has applied all that was committed before the read").stating(Fact::UpToDate(node, began));
    let verdict = match (missed, unapplied, sole_voter) {
        (Some(entry), ..) if entry.index <= applied => text!(
            "That misses {}, which was committed at index {}. {node} has applied a different entry there.",
            label(entry),
            entry.index
        )
        .stating(Fact::Committed(entry.key))
        .stating(Fact::Outside(Group::Holding(entry.key), node.into())),
        (Some(entry), ..) => text!("That is stale: {} is already committed at index {}.", label(entry), entry.index)
            .stating(Fact::Committed(entry.key)),
        _ if read.local => "It asked no other node, so it cannot know whether that is current.".into(),
        _ if rule == Rule::Lease => {
            "No quorum was asked, so nothing shows that no later leader has committed something newer.".into()
        }
        (None, None, _) if !past.violations().is_empty() => {
            "Raft's safety is already broken, so nothing shows that this is current.".into()
        }
        (None, Some(entry), _) => text!(
            "That is current by luck: index {} was committed before the read, and {node} has not applied it.",
            entry.index
        )
        .stating(Fact::Committed(entry.key)),
        (None, None, _) if past.endangers_logs() => text!("{up_to_date}."),
        (None, None, Some(leader)) => {
            text!("As the only voter, {leader} needed nobody to confirm it, and {up_to_date}.")
        }
        (None, None, None) if past.has_copied_a_read() => text!("A quorum confirmed the leader, and {up_to_date}."),
        (None, None, None) => text!("A quorum confirmed the leader after the read began, and {up_to_date}."),
    };
    let text = text!("{node} answers {answer}{source}. {verdict}");
    // A local read and a lease are their own explanation.
    let behind = missed.or(unapplied).filter(|_| source.is_empty());
    let causes = behind.map(|entry| faults_behind_read(past, entry)).unwrap_or_default();
    with_causes(past, Sentence::new(text).by(rule), &causes)
}

/// The leader that gave `read` its index, if it did so alone.
fn sole_voter(past: Past, read: &Read, began: EventId) -> Option<NodeId> {
    past.without_heartbeats(began).rev().find_map(|(_, event)| match &event.kind {
        EventKind::ReadAsked { read: asked, node, outcome: ReadOutcome::Alone } if asked.context == read.context => {
            Some(*node)
        }
        _ => None,
    })
}
