//! Sentences about proposals, and what their clients are told.

use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::request;
use crate::history::Past;
use crate::model::{Cause, Event, EventKind, Proposal, ProposalOutcome};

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
                ProposalOutcome::Removed => {
                    text!("{node} leads but is no member, so it drops the proposal of {what}. {error}")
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
                true if has_failed(past, proposal) => text!("{node} tells its client that {what} failed."),
                true if follows_a_breach(past) => text!("{node} tells its client that {what} succeeded."),
                true => text!("{node} has applied {what}, and answers its client."),
                false => {
                    text!("The client of {what} loses its connection to {node}, and cannot tell what became of it.")
                }
            })
            .by(Rule::Client)
            .on_node(node)
        }
        _ => return None,
    })
}

/// Whether the event that has just happened is the crate's refusal to apply `proposal`.
fn has_failed(past: Past, proposal: &Proposal) -> bool {
    past.events().next_back().is_some_and(|event| {
        matches!(event.kind, EventKind::ConfFailed { entry, .. } if entry.proposal().is_some_and(|own| own.id == proposal.id))
    })
}

fn follows_a_breach(past: Past) -> bool {
    let is_about_an_answer =
        |event: Event| matches!(event.kind, EventKind::Breached(_, breach) if breach.rule().protects_answers());
    past.events().next_back().is_some_and(is_about_an_answer)
}
