//! Why the crate had no use for a message. It returns no error for any of these.

use super::counts::number;
use super::facts::Measure;
use super::rules::Rule;
use super::text::{Text, text};
use super::words::{grave_fault, message_name};
use crate::history::Past;
use crate::model::{EventKind, Ignored, Message, MessageKind, Role, TransferOutcome};

pub fn reason(past: Past, message: &Message, why: Ignored) -> (Text, Rule) {
    let Message { from, to, index, term, kind, .. } = *message;
    let receives = text!("{to} receives {from}'s {}", message_name(message));
    match why {
        Ignored::NoVote { is_learner } => {
            let standing = if is_learner { "a learner" } else { "no voter" };
            let why = text!("by the configuration that it has applied, it is {standing}, and may not campaign");
            (text!("{receives}, and drops it: {why}. {}", stalled_transfer(past, message)), Rule::Transfer)
        }
        Ignored::NotFollowing(Role::Leader) => {
            let rule = if past.endangers_logs() { Rule::Election } else { Rule::LostDisk };
            (text!("{receives}, and drops it: it leads term {term} itself, which takes {}.", grave_fault(past)), rule)
        }
        Ignored::NotFollowing(_) if kind == MessageKind::TimeoutNow => (
            text!("{receives}, and drops it: it is in a campaign already. {}", stalled_transfer(past, message)),
            Rule::Transfer,
        ),
        Ignored::NotFollowing(_) => {
            (text!("{receives}, and drops it, being in a campaign. The read gets no answer from it."), Rule::ReadIndex)
        }
        Ignored::NotLeading => (text!("{receives}, and has no use for it: it no longer leads."), Rule::Terms),
        Ignored::CountOver(role) => {
            let why = if role == Role::Leader { "it has won already" } else { "it is no longer counting those" };
            (text!("{receives}, and has no use for it: {why}."), Rule::Election)
        }
        Ignored::NothingNew { matched } => (
            text!(
                "{receives}, and learns nothing new: {from} had acknowledged up to index {} already.",
                number(Measure::Match { leader: to, node: from }, matched).beforehand()
            ),
            Rule::Replication,
        ),
        Ignored::BelowCommit { commit } => (
            text!(
                "{receives}, and takes no entry from it: it follows index {index}, and {to} has committed up to {}. The reply gives that index, to go on from.",
                number(Measure::Commit(to), commit)
            ),
            Rule::Replication,
        ),
    }
}

fn stalled_transfer(past: Past, timeout_now: &Message) -> Text {
    let Message { id, from, to, .. } = *timeout_now;
    let has_moved_on =
        past.without_heartbeats(past.first_sending(id).unwrap_or(0)).any(|(_, event)| match event.kind {
            EventKind::Transfer { node, to: target, outcome } => {
                node == from
                    && !(target == to && matches!(outcome, TransferOutcome::Started | TransferOutcome::Repeated))
            }
            ref kind => kind.ends_leadership_of() == Some(from),
        });
    match has_moved_on {
        true => text!("{to} sends no reply."),
        false => text!(
            "{to} sends no reply, so {from} drops every write until it gives up, an election timeout after the transfer began."
        ),
    }
}
