//! Sentences about what is done to a cluster: crashes, disks, links and snapshots.

use super::words::{agree, configuration, list, message_name, names};
use super::{Rule, Sentence};
use crate::model::*;

pub fn sentence(what: &What) -> Option<Sentence> {
    let of_node = |node: &NodeId, rule, text| Sentence::new(text).by(rule).on_node(*node);
    Some(match what {
        What::Crashed(node) | What::Wiped(node) | What::Started(node) | What::Restarted { node, .. } => mishap(what, (*node).into())?,
        What::Halted(node, halt) => of_node(node, Rule::LostDisk, format!(
            "{node} halts, where the crate would panic with “{halt}”. {} remembers an acknowledgement of index {} that {node}'s disk no longer backs.",
            halt.leader, halt.to_commit
        )),
        What::Compacted { node, index } => of_node(node, Rule::Snapshot, format!("{node} saves a snapshot at index {index}, and discards its log up to there.")),
        What::Restored { node, snapshot } => of_node(node, Rule::Snapshot, format!(
            "{node} starts afresh from a snapshot at index {}, which also gives it its configuration: {}.",
            snapshot.last.index,
            configuration(&snapshot.config)
        )),
        What::Links(change) => Sentence::new(match change {
            LinkChange::Partitioned(groups) => format!("The links between {} are cut. No node is told.", list(groups.iter().map(|group| format!("[{}]", names(*group))))),
            LinkChange::Isolated(node) => format!("{node} is cut off from every other node. No node is told."),
            LinkChange::Cut { from, to } => format!("Messages from {from} no longer reach {to}."),
            LinkChange::Healed => "No link is cut any more.".into(),
        })
        .by(Rule::Network),
        What::WeatherSet(Weather { loss_percent, min_delay, max_delay }) => {
            Sentence::new(format!("While it plays, the network now loses {loss_percent}% of messages, and delays each by {min_delay} to {max_delay} ticks.")).by(Rule::Network)
        }
        What::RejectingSet(nodes, how) => Sentence::new(format!("{} {}.", names(*nodes), match how {
            Some(Rejecting::Discarding) => "will now reject every append that carries entries".into(),
            Some(Rejecting::Storing) => "will now store the entries in an append, but answer with a rejection".into(),
            None => format!("{} appends in the usual way", agree(*nodes, "now answers", "now answer")),
        }))
        .by(Rule::ForcedReject),
        What::Duplicated { copy, original } => Sentence::new(format!("The network copies {original}, as {}.", message_name(copy))).by(Rule::Network),
        What::Held(message) => Sentence::new(format!("The network holds {} back, until it is released.", message_name(message))).by(Rule::Network),
        What::Released(message) => Sentence::new(format!("The network lets {} go on.", message_name(message))).by(Rule::Network),
        _ => return None,
    })
}

/// The node to which `other` does what `what` does to its own.
pub fn same_mishap(what: &What, other: &What) -> Option<NodeId> {
    match (what, other) {
        (What::Crashed(_), What::Crashed(node))
        | (What::Wiped(_), What::Wiped(node))
        | (What::Started(_), What::Started(node)) => Some(*node),
        (What::Restarted { blank, .. }, What::Restarted { node, blank: also }) if blank == also => Some(*node),
        _ => None,
    }
}

/// A start or a stop like `what`, told of all of `nodes`.
pub fn mishap(what: &What, nodes: NodeSet) -> Option<Sentence> {
    let (rule, one, many) = match what {
        What::Crashed(_) => (
            Rule::Disk,
            "crashes. Its disk keeps its term, its vote and its log",
            "crash. Each one's disk keeps its term, its vote and its log",
        ),
        What::Restarted { blank: false, .. } => (
            Rule::Disk,
            "restarts from its disk, as a follower that knows of no leader",
            "restart from their disks, as followers that know of no leader",
        ),
        What::Restarted { .. } => (
            Rule::LostDisk,
            "restarts with an empty disk: term 0, no vote, no log and no configuration",
            "restart with empty disks: term 0, no vote, no log and no configuration",
        ),
        What::Started(_) => (
            Rule::Learner,
            "starts with a blank disk. It knows of no cluster until a leader sends it a snapshot",
            "start with blank disks. Each knows of no cluster until a leader sends it a snapshot",
        ),
        What::Wiped(_) => (
            Rule::LostDisk,
            "loses its disk, and with it every vote that it cast and every entry that it acknowledged",
            "lose their disks, and with them every vote that they cast and every entry that they acknowledged",
        ),
        _ => return None,
    };
    Some(Sentence::new(format!("{} {}.", names(nodes), agree(nodes, one, many))).by(rule).on_node(nodes.first()?))
}
