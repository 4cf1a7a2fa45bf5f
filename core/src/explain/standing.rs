//! Where an entry stands now, in a few lines.

use super::counts::{Electorate, all_of, some_of};
use super::entries::{cause, why_ignored};
use super::facts::{Fact, Group};
use super::text::{Text, text};
use super::words::{agree, names};
use crate::history::Past;
use crate::model::{BreakableRule, Content, Entry, Fate, NodeSet, OperationStatus, Proposal, Role, View};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryStatus {
    pub fate: Fate,
    /// Who holds it, and how far that is from a quorum.
    pub whereabouts: Text,
    /// What its client knows, if it has one.
    pub client: Option<Text>,
}

pub fn standing(view: &View, past: Past, entry: &Entry) -> EntryStatus {
    let (fate, holders) = (past.fate(entry), past.holders(entry));
    let (synced, holding) = (view.synced_on(entry), Group::Holding(entry.key));
    let nobody = |words: &str| Text::from(words).stating(Fact::Named(holding, NodeSet::EMPTY));
    let whereabouts = match fate {
        _ if holders.is_empty() && !synced.is_empty() => text!(
            "No node holds it any more, but a crash would bring it back on {}, where the write that replaces it is not on disk yet.",
            names(synced)
        ),
        Fate::Overwritten => nobody("No node holds it any more."),
        Fate::Committed if holders.is_empty() => nobody("It was committed, but no node holds it any more."),
        Fate::Committed => {
            let effect = match past.has_failed(entry) {
                true => text!("The crate will not apply it."),
                false => text!("Applied by {}.", all_of(Group::Applied(entry.key), view.applied_on(entry))),
            };
            text!("Held by {}. {effect}{}", all_of(holding, holders), unsynced(entry, holders - synced))
                .stating(Fact::Committed(entry.key))
        }
        Fate::Uncommitted => text!("On {}", uncommitted(view, past, entry)),
    };
    let client = match &entry.content {
        Content::Proposed(_) if past.success_of(entry).is_some() && past.has_failed(entry) => {
            Some("Its client has been told that it failed.".into())
        }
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
    EntryStatus { fate, whereabouts, client }
}

fn unsynced(entry: &Entry, nodes: NodeSet) -> Text {
    let names = all_of(Group::Unsynced(entry.key), nodes);
    if nodes.is_empty() { Text::default() } else { text!(" On {names} it is not on disk yet.") }
}

/// To follow "on".
pub fn uncommitted(view: &View, past: Past, entry: &Entry) -> Text {
    let holders = past.holders(entry);
    let latest_holder = view.nodes.iter().filter(|node| holders.contains(node.id)).max_by_key(|node| node.term);
    let Some(judge) = view.leader().filter(|leader| leader.term >= entry.term).or(latest_holder) else {
        return Text::default();
    };
    let (electorate, holding) = (Electorate::of(judge.id, &judge.membership), Group::Holding(entry.key));
    let (synced, voteless) = (holders & view.synced_on(entry), holders - judge.membership.all_voters());
    let enough = if judge.membership.is_quorum(synced) {
        ", which is a quorum".into()
    } else {
        text!("; needs {}{}", electorate.quorum(), if synced == holders { "" } else { " on disk" })
    };
    let mut spread = electorate.share(holding, holders).stating(Fact::Uncommitted(entry.key));
    if voteless != holders {
        spread += text!(" ({})", electorate.voters(holding, holders));
    }
    spread += text!("{enough}.");
    if !voteless.is_empty() {
        let verbs = agree(voteless, "holds it, but is no voter", "hold it, but are no voters");
        spread += text!(" {} {verbs}.", some_of(holding, voteless));
    }
    spread += unsynced(entry, holders - synced);
    let leader = judge.id;
    let unheard = (synced - voteless) - judge.acks(entry.index);
    match (judge.role, cause(past, entry)) {
        (Role::Leader, _) if !holders.contains(leader) => {
            text!("{spread} Leader {leader} lacks it.").stating(Fact::Outside(holding, leader.into()))
        }
        (_, Some(cause)) => text!("{spread} It is not committed. {cause}"),
        (Role::Leader, _) if entry.term < judge.term && !judge.breaks(BreakableRule::CommitOwnTerm) => {
            text!("{spread} It commits only once {leader} hears that a quorum holds an entry of term {}.", judge.term)
        }
        (Role::Leader, _) if !unheard.is_empty() => text!(
            "{spread} {leader} has not heard that {} {} it.",
            some_of(holding, unheard),
            agree(unheard, "has", "have")
        )
        .stating(Fact::Outside(Group::Acknowledged { leader, index: entry.index }, unheard)),
        (Role::Leader, _) => spread,
        _ => text!("{spread} There is no leader that could commit it."),
    }
}

fn retry_now(view: &View, proposal: &Proposal) -> &'static str {
    let would_take =
        view.leader().zip(proposal.conf_change()).is_some_and(|(leader, change)| leader.would_take(change));
    if would_take { " The leader would take it now." } else { "" }
}
