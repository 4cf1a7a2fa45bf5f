//! Sentences about what is done to a cluster: crashes, disks, links and snapshots.

use super::counts::{Electorate, number};
use super::facts::Measure;
use super::halts::halted;
use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::{agree, list, message_name, names};
use crate::history::Past;
use crate::model::{EventKind, LinkChange, NetworkConditions, NodeId, NodeSet, Rejecting};

pub fn sentence(past: Past, kind: &EventKind) -> Option<Sentence> {
    let of_node = |node: &NodeId, rule, text| Sentence::new(text).by(rule).on_node(*node);
    Some(match kind {
        EventKind::Crashed { node, .. }
        | EventKind::Wiped(node)
        | EventKind::Started(node)
        | EventKind::Restarted { node, .. } => start_or_stop(kind, (*node).into())?,
        EventKind::Halted(node, halt) => halted(past, *node, *halt).on_node(*node),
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

/// The node to which `other` does what `kind` does to its own.
pub fn same_start_or_stop(kind: &EventKind, other: &EventKind) -> Option<NodeId> {
    match (kind, other) {
        (
            EventKind::Crashed { in_sync, omits_vote, .. },
            &EventKind::Crashed { node, in_sync: synced, omits_vote: omits },
        ) => ((*in_sync, *omits_vote) == (synced, omits)).then_some(node),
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
        EventKind::Crashed { omits_vote: true, .. } => (
            Rule::Disk,
            "crashes. Its disk keeps its term and its log",
            "crash. Each one's disk keeps its term and its log",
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
