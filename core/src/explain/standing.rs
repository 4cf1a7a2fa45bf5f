//! Where an entry stands now, in a few lines.

use super::entries::why_ignored;
use super::text::{Text, text};
use super::words::{agree, names, quorum, share};
use crate::history::Past;
use crate::model::{Content, Entry, Fate, NodeSet, OperationStatus, Proposal, Role, View};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub fate: Fate,
    /// Who holds it, and how far that is from a quorum.
    pub whereabouts: Text,
    /// What its client knows, if it has one.
    pub client: Option<Text>,
}

pub fn standing(view: &View, past: Past, entry: &Entry) -> Standing {
    let (fate, holders) = (past.fate(entry), past.holders(entry));
    let synced = view.synced_on(entry);
    let whereabouts = match fate {
        _ if holders.is_empty() && !synced.is_empty() => text!(
            "No node holds it any more, but a crash would bring it back on {}, where the write that replaces it is not on disk yet.",
            names(synced)
        ),
        Fate::Overwritten => "No node holds it any more.".into(),
        Fate::Committed if holders.is_empty() => "It was committed, but no node holds it any more.".into(),
        Fate::Committed => {
            let applied = view.applied_on(entry);
            text!("Held by {}. Applied by {}.{}", names(holders), names(applied), unsynced(holders - synced))
        }
        Fate::Uncommitted => uncommitted(view, entry, holders),
    };
    let client = match &entry.content {
        Content::Proposed(_)
            if past.success_of(entry).is_some()
                || past.operation_of(entry).is_some_and(|record| past.status(record) == OperationStatus::Refused) =>
        {
            Some("Its client has had its answer.".into())
        }
        Content::Proposed(_) => Some("Its client has had no answer.".into()),
        Content::Ignored(proposal, why) => Some(text!(
            "The change was ignored, with no error. {}{}",
            why_ignored(entry.author, proposal, *why),
            retry_now(view, proposal)
        )),
        Content::Empty | Content::AutoLeave => None,
    };
    Standing { fate, whereabouts, client }
}

fn unsynced(nodes: NodeSet) -> Text {
    if nodes.is_empty() { Text::default() } else { text!(" On {} it is not on disk yet.", names(nodes)) }
}

fn uncommitted(view: &View, entry: &Entry, holders: NodeSet) -> Text {
    let latest_holder = view.nodes.iter().filter(|node| holders.contains(node.id)).max_by_key(|node| node.term);
    let Some(judge) = view.leader().filter(|leader| leader.term >= entry.term).or(latest_holder) else {
        return Text::default();
    };
    let synced = holders & view.synced_on(entry);
    let enough = if judge.membership.is_quorum(synced) {
        ", which is a quorum".into()
    } else {
        text!("; needs {}{}", quorum(&judge.membership), if synced == holders { "" } else { " on disk" })
    };
    let spread =
        text!("On {} ({}){enough}.{}", share(holders, &judge.membership), names(holders), unsynced(holders - synced));
    let leader = judge.id;
    let unheard = synced - judge.acks(entry.index);
    match judge.role {
        Role::Leader if !holders.contains(leader) => text!("{spread} Leader {leader} lacks it."),
        Role::Leader if entry.term < judge.term => {
            text!("{spread} It commits only once {leader} hears that a quorum holds an entry of term {}.", judge.term)
        }
        Role::Leader if !unheard.is_empty() => {
            text!("{spread} {leader} has not heard that {} {} it.", names(unheard), agree(unheard, "has", "have"))
        }
        Role::Leader => spread,
        _ => text!("{spread} There is no leader that could commit it."),
    }
}

fn retry_now(view: &View, proposal: &Proposal) -> &'static str {
    let would_take =
        view.leader().zip(proposal.conf_change()).is_some_and(|(leader, change)| leader.would_take(change));
    if would_take { " The leader would take it now." } else { "" }
}
