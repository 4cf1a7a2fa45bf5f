//! Sentences about proposals, reads and what clients are told.

use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::{clipped, label, request};
use crate::history::Past;
use crate::model::{Cause, Event, EventKind, Index, ProposalOutcome, Read, ReadOutcome};

pub fn sentence(past: Past, event: &Event) -> Option<Sentence> {
    Some(match &event.kind {
        EventKind::Proposed { node, proposal, outcome } => {
            let what = request(&proposal.request);
            let error = match event.cause {
                Cause::Message(_) => "It had been forwarded, so its client is not told.",
                _ => "The call returns ProposalDropped.",
            };
            Sentence::new(match outcome {
                ProposalOutcome::Appended => return None,
                ProposalOutcome::Forwarded(leader) => {
                    text!("{node} is not the leader, so it forwards {what} to {leader}. That puts it in no log yet.")
                }
                ProposalOutcome::NoLeader => {
                    text!("{node} knows of no leader, so it drops the proposal of {what}. {error}")
                }
                ProposalOutcome::Transferring(to) => {
                    text!("{node} is handing leadership to {to}, so it drops the proposal of {what}. {error}")
                }
            })
            .by(Rule::Proposal)
            .on_node(*node)
        }
        EventKind::ClientTold { proposal, success } => {
            let (node, what) = (proposal.asked, request(&proposal.request));
            Sentence::new(match success {
                true => text!("{node} has applied {what}, and answers its client."),
                false => {
                    text!("The client of {what} loses its connection to {node}, and cannot tell what became of it.")
                }
            })
            .by(Rule::Client)
            .on_node(node)
        }
        EventKind::ReadAsked { read, node, outcome } => {
            let key = clipped(&read.key, 40);
            Sentence::new(match outcome {
                ReadOutcome::Local => return None,
                ReadOutcome::Confirming => text!("{node} will answer the read of {key} only once a quorum confirms that it still leads."),
ReadOutcome::Leased => text!("{node} still has its lease, by its own clock, so it asks nobody about the read of {key}."),
                ReadOutcome::Forwarded(leader) => text!("{node} asks {leader} which index it must apply before it may answer the read of {key}."),
                ReadOutcome::NoLeader => text!("{node} knows of no leader, so the crate drops the read of {key} without an answer."),
                ReadOutcome::TermNotCommitted => {
                    text!("{node} has yet to commit an entry of its own term, so the crate drops the read of {key} without an answer.")
                }
            })
            .by(Rule::ReadIndex)
            .on_node(*node)
        }
        EventKind::ReadWaits { read, index, applied } => Sentence::new(text!(
            "{} may answer the read of {} once it has applied index {index}. It has applied only up to {applied}.",
            read.asked,
            clipped(&read.key, 40)
        ))
        .by(Rule::ReadIndex)
        .on_node(read.asked),
        EventKind::ReadAnswered { read, value, applied, by_lease } => {
            answered(past, read, value.as_deref(), *applied, *by_lease).on_node(read.asked)
        }
        _ => return None,
    })
}

fn answered(past: Past, read: &Read, value: Option<&str>, applied: Index, by_lease: bool) -> Sentence {
    let (node, key) = (read.asked, clipped(&read.key, 40));
    let answer = value.map_or_else(|| text!("that {key} has no value"), |value| text!("{key}={}", clipped(value, 40)));
    // A write that commits while a read is under way may fairly be missed.
    let known = past.read(read.id).filter(|_| !read.local).map_or(past, |record| past.before(record.began));
    let missed = known
        .latest_version(&read.key)
        .filter(|latest| latest.entry.index > applied && latest.value.as_deref() != value);
    let verdict = match missed.map(|latest| &latest.entry) {
        Some(entry) => text!("That is stale: {} is already committed at index {}.", label(entry), entry.index),
        None if by_lease => "That is safe only while the leader's clock keeps pace with the others'.".into(),
        None if read.local => "It asked no other node, so it cannot know whether that is current.".into(),
        None => text!(
            "A quorum confirmed the leader after the read began, and {node} has applied all that was committed by then."
        ),
    };
    if !read.local && !by_lease {
        return Sentence::new(text!("{node} answers {answer}. {verdict}")).by(Rule::ReadIndex);
    }
    if by_lease {
        return Sentence::new(text!("{node} answers {answer}, on the strength of the leader's lease. {verdict}"))
            .by(Rule::Lease);
    }
    Sentence::new(text!("{node} answers {answer}, straight from its own store. {verdict}")).by(Rule::ReadIndex)
}
