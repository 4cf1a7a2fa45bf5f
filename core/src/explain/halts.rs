//! Sentences about a node that stops where the crate would have panicked.

use super::counts::number;
use super::facts::Measure;
use super::messages::latest_acknowledgement;
use super::rules::Rule;
use super::text::{Sentence, Text, text};
use crate::history::Past;
use crate::model::{EventKind, Halt, Index, NodeId};

/// `past` ends just before the halt.
pub fn halted(past: Past, node: NodeId, halt: Halt) -> Sentence {
    let panics = |place: &str| text!("{node} halts, where the crate would panic{place} with “{halt}”.");
    let (text, rule) = match halt {
        Halt::UnsyncedLeader { persisted, .. } => (
            text!(
                "{} It would win at once, while its log is synced only up to index {persisted}.",
                panics(" in become_leader")
            ),
            Rule::UnsyncedLeader,
        ),
        Halt::CommitOutOfRange { leader, to_commit, .. } => (
            text!(
                "{} {leader} {} that {node}'s disk no longer backs.",
                panics(""),
                acknowledged(past, node, leader, to_commit)
            ),
            if past.endangers_logs() { Rule::SyncFirst } else { Rule::LostDisk },
        ),
        Halt::CountOutOfRange { to_commit, .. } => (
            text!("{} A quorum has acknowledged index {to_commit}, which is past the end of its own log.", panics("")),
            Rule::BrokenRule,
        ),
        Halt::RemovedLeader { commits } => (
            text!(
                "{} It still leads after its own removal, and the crate finds no record of it to update.",
                panics(if commits { " in maybe_commit" } else { " in on_persist_entries" })
            ),
            Rule::RemovedLeader,
        ),
        Halt::EndlessLoop => (
            text!(
                "raftlens halts {node}, whose Ready loop would never end. Each time that it skips the leave-joint entry, the crate appends another, and commits it at once."
            ),
            Rule::BrokenRule,
        ),
    };
    Sentence::new(text).by(rule)
}

/// What `leader` had on record for `node` when it sent the heartbeat that has just arrived. The
/// heartbeat itself gives only the lesser of that and the leader's commit index.
fn acknowledged(past: Past, node: NodeId, leader: NodeId, to_commit: Index) -> Text {
    let arrival = past.events().next_back();
    let heartbeat = arrival.and_then(|arrival| past.first_sending(past.cause_of(&arrival)?.id)).unwrap_or(0);
    let index = latest_acknowledgement(past.before(heartbeat), node, leader).map_or(to_commit, |reply| reply.index);
    let forgets = |kind: &EventKind| match kind {
        EventKind::ConfApplied { node: at, membership, .. } => *at == leader && !membership.members().contains(node),
        _ => kind.ends_leadership_of() == Some(leader),
    };
    if past.without_heartbeats(heartbeat).any(|(_, event)| forgets(&event.kind)) {
        return text!("sent a heartbeat on the strength of an acknowledgement of index {index}");
    }
    text!("remembers an acknowledgement of index {}", number(Measure::Match { leader, node }, index).dated(heartbeat))
}
