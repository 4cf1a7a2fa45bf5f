//! Sentences about what is done to a cluster: crashes, disks, links and snapshots.

use super::counts::{Electorate, number};
use super::facts::Measure;
use super::messages::latest_acknowledgement;
use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::{agree, list, message_name, names};
use crate::history::Past;
use crate::model::{EventKind, Halt, Index, LinkChange, NetworkConditions, NodeId, NodeSet, Rejecting};

pub fn sentence(past: Past, kind: &EventKind) -> Option<Sentence> {
    let of_node = |node: &NodeId, rule, text| Sentence::new(text).by(rule).on_node(*node);
    Some(match kind {
        EventKind::Crashed { node, .. }
        | EventKind::Wiped(node)
        | EventKind::Started(node)
        | EventKind::Restarted { node, .. } => start_or_stop(kind, (*node).into())?,
        EventKind::Halted(node, halt @ Halt::UnsyncedLeader { persisted, .. }) => of_node(
            node,
            Rule::UnsyncedLeader,
            text!(
                "{node} halts, where the crate would panic in become_leader with “{halt}”. It would win at once, while its log is synced only up to index {persisted}."
            ),
        ),
        EventKind::Unreachable { node, to, probes: true } => of_node(
            node,
            Rule::Unreachable,
            text!(
                "{node} is told that {to} cannot be reached. It stops streaming entries to {to}, and probes with one append at a time."
            ),
        ),
        EventKind::Unreachable { node, to, .. } => of_node(
            node,
            Rule::Unreachable,
            text!(
                "{node} is told that {to} cannot be reached. That changes nothing, since it is not streaming entries to {to}."
            ),
        ),
        EventKind::Restored { node, snapshot, waits: true } => of_node(
            node,
            Rule::Snapshot,
            text!(
                "{node} replaces its log by a snapshot at index {}. It takes no ticks or messages until that is on disk.",
                number(Measure::Snapshot(*node), snapshot.last.index)
            ),
        ),
        EventKind::Halted(node, halt @ Halt::CommitOutOfRange { leader, to_commit, .. }) => of_node(
            node,
            Rule::LostDisk,
            text!(
                "{node} halts, where the crate would panic with “{halt}”. {leader} {} that {node}'s disk no longer backs.",
                acknowledged(past, *node, *leader, *to_commit)
            ),
        ),
        EventKind::Compacted { node, index } => of_node(
            node,
            Rule::Snapshot,
            text!(
                "{node} saves a snapshot at index {}, and discards its log up to there.",
                number(Measure::Snapshot(*node), *index)
            ),
        ),
        EventKind::Restored { node, snapshot, .. } => of_node(
            node,
            Rule::Snapshot,
            text!(
                "{node} starts afresh from a snapshot at index {}, which also gives it its configuration: {}.",
                number(Measure::Snapshot(*node), snapshot.last.index),
                Electorate::of(*node, &snapshot.membership).configuration()
            ),
        ),
        EventKind::Links(change) => Sentence::new(match change {
            LinkChange::Partitioned(groups) => text!(
                "The links between {} are cut. No node is told.",
                list(groups.iter().map(|group| text!("[{}]", names(*group))))
            ),
            LinkChange::Isolated(node) => text!("{node} is cut off from every other node. No node is told."),
            LinkChange::Cut { from, to } => text!("Messages from {from} no longer reach {to}."),
            LinkChange::Healed => "No link is cut any more.".into(),
        })
        .by(Rule::Network),
        EventKind::ConditionsSet(links, NetworkConditions { loss_percent, min_delay, max_delay }) => {
            let end = |word, node: Option<NodeId>| node.map(|node| text!(" {word} {node}")).unwrap_or_default();
            let (from, to) = (end("from", links.from), end("to", links.to));
            Sentence::new(text!("While it plays, the network now loses {loss_percent}% of messages{from}{to}, and delays each by {min_delay} to {max_delay} ticks.")).by(Rule::Network)
        }
        EventKind::RejectingSet(nodes, how) => Sentence::new(text!(
            "{} {}.",
            names(*nodes),
            match how {
                Some(Rejecting::Discarding) => "will now reject every append that carries entries".into(),
                Some(Rejecting::Storing) =>
                    "will now store the entries in an append, but answer with a rejection".into(),
                None => text!("{} appends in the usual way", agree(*nodes, "now answers", "now answer")),
            }
        ))
        .by(Rule::ForcedReject),
        EventKind::Duplicated { copy, original } => {
            Sentence::new(text!("The network copies {original}, as {}.", message_name(copy))).by(Rule::Network)
        }
        EventKind::Held(message) => {
            Sentence::new(text!("The network holds {} back, until it is released.", message_name(message)))
                .by(Rule::Network)
        }
        EventKind::Released(message) => {
            Sentence::new(text!("The network lets {} go on.", message_name(message))).by(Rule::Network)
        }
        _ => return None,
    })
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

/// The node to which `other` does what `kind` does to its own.
pub fn same_start_or_stop(kind: &EventKind, other: &EventKind) -> Option<NodeId> {
    match (kind, other) {
        (EventKind::Crashed { in_sync, .. }, EventKind::Crashed { node, in_sync: also }) if in_sync == also => {
            Some(*node)
        }
        (EventKind::Wiped(_), EventKind::Wiped(node)) | (EventKind::Started(_), EventKind::Started(node)) => {
            Some(*node)
        }
        (EventKind::Restarted { blank, .. }, EventKind::Restarted { node, blank: also }) if blank == also => {
            Some(*node)
        }
        _ => None,
    }
}

/// A start or a stop like `kind`, told of all of `nodes`.
pub fn start_or_stop(kind: &EventKind, nodes: NodeSet) -> Option<Sentence> {
    let (rule, one, many) = match kind {
        EventKind::Crashed { in_sync: false, .. } => (
            Rule::SyncFirst,
            "crashes. Its disk keeps only what was synced",
            "crash. Each one's disk keeps only what was synced",
        ),
        EventKind::Crashed { .. } => (
            Rule::Disk,
            "crashes. Its disk keeps its term, its vote and its log",
            "crash. Each one's disk keeps its term, its vote and its log",
        ),
        EventKind::Restarted { blank: false, .. } => (
            Rule::Disk,
            "restarts from its disk, as a follower that knows of no leader",
            "restart from their disks, as followers that know of no leader",
        ),
        EventKind::Restarted { .. } => (
            Rule::LostDisk,
            "restarts with an empty disk: term 0, no vote, no log and no configuration",
            "restart with empty disks: term 0, no vote, no log and no configuration",
        ),
        EventKind::Started(_) => (
            Rule::Learner,
            "starts with a blank disk. It knows of no cluster until a leader sends it a snapshot",
            "start with blank disks. Each knows of no cluster until a leader sends it a snapshot",
        ),
        EventKind::Wiped(_) => (
            Rule::LostDisk,
            "loses its disk, and with it every vote that it cast and every entry that it acknowledged",
            "lose their disks, and with them every vote that they cast and every entry that they acknowledged",
        ),
        _ => return None,
    };
    Some(Sentence::new(text!("{} {}.", names(nodes), agree(nodes, one, many))).by(rule).on_node(nodes.first()?))
}
