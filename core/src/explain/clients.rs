//! Sentences about proposals, reads and what clients are told.

use super::words::{clipped, label, request};
use super::{Rule, Sentence};
use crate::history::Past;
use crate::model::*;

pub fn sentence(past: Past, event: &Event) -> Option<Sentence> {
    Some(match &event.what {
        What::Proposed { node, proposal, outcome } => {
            let what = request(&proposal.request);
            let error = match event.cause {
                Cause::Message(_) => "It had been forwarded, so its client is not told.",
                _ => "The call returns ProposalDropped.",
            };
            Sentence::new(match outcome {
                ProposalOutcome::Appended => return None,
                ProposalOutcome::Forwarded(leader) => {
                    format!("{node} is not the leader, so it forwards {what} to {leader}. That puts it in no log yet.")
                }
                ProposalOutcome::NoLeader => {
                    format!("{node} knows of no leader, so it drops the proposal of {what}. {error}")
                }
                ProposalOutcome::Transferring(to) => {
                    format!("{node} is handing leadership to {to}, so it drops the proposal of {what}. {error}")
                }
            })
            .by(Rule::Proposal)
            .on_node(*node)
        }
        What::ClientTold { proposal, success } => {
            let (node, what) = (proposal.asked, request(&proposal.request));
            Sentence::new(match success {
                true => format!("{node} has applied {what}, and answers its client."),
                false => {
                    format!("The client of {what} loses its connection to {node}, and cannot tell what became of it.")
                }
            })
            .by(Rule::Client)
            .on_node(node)
        }
        What::ReadAsked { read, node, outcome } => {
            let key = clipped(&read.key, 40);
            Sentence::new(match outcome {
                ReadOutcome::Local => return None,
                ReadOutcome::Confirming => format!("{node} will answer the read of {key} only once a quorum confirms that it still leads."),
                ReadOutcome::Forwarded(leader) => format!("{node} asks {leader} which index it must apply before it may answer the read of {key}."),
                ReadOutcome::NoLeader => format!("{node} knows of no leader, so the crate drops the read of {key} without an answer."),
                ReadOutcome::TermNotCommitted => {
                    format!("{node} has yet to commit an entry of its own term, so the crate drops the read of {key} without an answer.")
                }
            })
            .by(Rule::ReadIndex)
            .on_node(*node)
        }
        What::ReadAnswered { read, value, applied } => {
            answered(past, read, value.as_deref(), *applied).on_node(read.asked)
        }
        _ => return None,
    })
}

fn answered(past: Past, read: &Read, value: Option<&str>, applied: Index) -> Sentence {
    let (node, key) = (read.asked, clipped(&read.key, 40));
    let answer = value.map_or(format!("that {key} has no value"), |value| format!("{key}={}", clipped(value, 40)));
    if !read.local {
        let text = format!(
            "{node} answers {answer}. A quorum confirmed the leader after the read began, and {node} has applied all that was committed by then."
        );
        return Sentence::new(text).by(Rule::ReadIndex);
    }
    let latest = past.last_write(&read.key).filter(|entry| entry.index > applied);
    let verdict = match latest.filter(|entry| entry.write().map(|write| &*write.value) != value) {
        Some(entry) => format!("That is stale: {} is already committed at index {}.", label(entry), entry.index),
        None => "It asked no other node, so it cannot know whether that is current.".into(),
    };
    Sentence::new(format!("{node} answers {answer}, straight from its own store. {verdict}")).by(Rule::ReadIndex)
}
