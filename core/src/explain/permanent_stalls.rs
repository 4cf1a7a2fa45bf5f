//! Says why waiting will never end a stall. It gives no commands: a cure is offered only after it has been tested.

use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::{agree, names};
use crate::history::Past;
use crate::model::{NodeSet, NodeView, View};
use crate::search::{self, PermanentStall};

/// Why the cluster cannot progress by itself. `view` must include the messages.
pub fn permanent_stall(view: &View, past: Past) -> Option<Sentence> {
    let stall = search::permanent_stall(view, past)?;
    let blocked = |nodes: NodeSet, why: &str| {
        let NodeView { id, term, .. } = *view.leader()?;
        let text = text!("{id} can commit no new write in term {term}: its quorum needs {}, {why}.", names(nodes));
        Some(Sentence::new(text).on_node(id))
    };
    const FORCE: &str =
        "Raft has no way out: an operator must found a new cluster, from a backup or any log that is left";
    Some(match stall {
        PermanentStall::AllBlank => {
            Sentence::new(text!("Every disk is blank, so no node will ever campaign. {FORCE}.")).by(Rule::LostDisk)
        }
        PermanentStall::NobodyElectable { absent } => {
            let standing = view.nodes_where(|node| node.is_up() && node.is_voter());
            let why = match standing.is_empty() {
                true => "none is a voter in its own configuration, so none campaigns".into(),
                false => text!(
                    "only {} will campaign, and too few of the voters that {} of are running with a log that is not ahead",
                    names(standing),
                    agree(standing, "it knows", "each knows")
                ),
            };
            let outlook = match absent.is_empty() {
                true => FORCE.into(),
                false => text!("{} {} not running", names(absent), agree(absent, "is", "are")),
            };
            Sentence::new(text!("No running node can be elected: {why}. {outlook}.")).by(Rule::UpToDate)
        }
        PermanentStall::SnapshotOmits(nodes) => {
            let why = "which its saved snapshot does not list, and a node ignores such a snapshot";
            blocked(nodes, why)?.by(Rule::SnapshotMembership)
        }
        PermanentStall::SilentlyAhead(nodes) => {
            let why = "now in a later term. Without pre-vote or check-quorum, a node ignores an older leader and does not tell it";
            blocked(nodes, why)?.by(Rule::Terms)
        }
        PermanentStall::Halted(nodes) => {
            let why = "halted by its record of entries that were lost with a disk";
            blocked(nodes, why)?.by(Rule::LostDisk)
        }
    })
}
