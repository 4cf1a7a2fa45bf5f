//! Where an entry stands now, in a few lines.

use super::entries::why_ignored;
use super::words::{agree, names, quorum, share};
use crate::history::Past;
use crate::model::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub fate: Fate,
    /// Who holds it, and how far that is from a quorum.
    pub whereabouts: String,
    /// What its client knows, if it has one.
    pub client: Option<String>,
}

pub fn standing(view: &View, past: Past, entry: &Entry) -> Standing {
    let (fate, holders) = (past.fate(entry), past.holders(entry));
    let whereabouts = match fate {
        Fate::Overwritten => "No node holds it any more.".into(),
        Fate::Committed if holders.is_empty() => "It was committed, but no node holds it any more.".into(),
        Fate::Committed => {
            let applied = view.nodes_where(|node| holders.contains(node.id) && node.commit >= entry.index);
            format!("Held by {}. Applied by {}.", names(holders), names(applied))
        }
        Fate::Uncommitted => uncommitted(view, entry, holders),
    };
    let client = match &entry.payload {
        Payload::Proposed(_) if past.success_of(entry).is_some() => Some("Its client has had its answer.".into()),
        Payload::Proposed(_) => Some("Its client has had no answer.".into()),
        Payload::Ignored(proposal, why) => Some(format!(
            "The change was ignored, with no error. {}{}",
            why_ignored(entry.author, proposal, *why),
            retry_now(view, proposal)
        )),
        Payload::Empty | Payload::AutoLeave => None,
    };
    Standing { fate, whereabouts, client }
}

fn uncommitted(view: &View, entry: &Entry, holders: NodeSet) -> String {
    let latest_holder = view.nodes.iter().filter(|node| holders.contains(node.id)).max_by_key(|node| node.term);
    let Some(judge) = view.leader().filter(|leader| leader.term >= entry.term).or(latest_holder) else {
        return String::new();
    };
    let enough = if judge.config.is_quorum(holders) {
        ", which is a quorum".into()
    } else {
        format!("; needs {}", quorum(&judge.config))
    };
    let spread = format!("On {} ({}){enough}.", share(holders, &judge.config), names(holders));
    let leader = judge.id;
    let unheard = holders - judge.acks(entry.index);
    match judge.role {
        Role::Leader if !holders.contains(leader) => format!("{spread} Leader {leader} lacks it."),
        Role::Leader if entry.term < judge.term => {
            format!("{spread} It commits only once {leader} hears that a quorum holds an entry of term {}.", judge.term)
        }
        Role::Leader if !unheard.is_empty() => {
            format!("{spread} {leader} has not heard that {} {} it.", names(unheard), agree(unheard, "has", "have"))
        }
        Role::Leader => spread,
        _ => format!("{spread} There is no leader that could commit it."),
    }
}

fn retry_now(view: &View, proposal: &Proposal) -> &'static str {
    let is_leave = matches!(&proposal.request, Request::Conf(change) if change.is_leave());
    let would_take = |leader: &NodeView| {
        !leader.change_pending && leader.transferee.is_none() && leader.config.is_joint() == is_leave
    };
    if view.leader().is_some_and(would_take) { " The leader would take it now." } else { "" }
}
