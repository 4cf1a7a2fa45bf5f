//! Explains what happens to entries.

use crate::explain::explanation::{ClientBelief, EntryList, Headcount, Lacking, Replication, Rival};
use crate::history::{Past, Tag};
use crate::model::{Content, Entry, EventKind, Index, Membership, NodeId, NodeSet, Term};
use std::rc::Rc;

pub fn of_event(past: Past, kind: EventKind, has_failed: impl Fn(NodeId, &Entry) -> bool) -> Option<Replication> {
    Some(match kind {
        EventKind::Appended { node, entry, membership } => appended(past, node, entry, &membership),
        EventKind::Stored { node, entry } => {
            let (holders, is_committed) = (past.holders(&entry) | node.into(), past.commit_of(&entry).is_some());
            let (entries, rival) =
                (EntryList::from_iter([&entry]), (!is_committed).then(|| rival(past, &entry)).flatten());
            Replication::Stores { nodes: node.into(), entries, last: entry, holders, is_committed, rival }
        }
        EventKind::Overwritten { node, entry, by: None, .. } => {
            Replication::CutsOff { nodes: node.into(), entries: EntryList::from_iter([&entry]) }
        }
        EventKind::Overwritten { node, entry, by: Some(by), leader, term } => {
            let (why, client) = (lacking(past, &entry, leader, term), client_belief(past, &entry));
            Replication::Overwrites {
                nodes: node.into(),
                entries: EntryList::from_iter([&entry]),
                by,
                leader,
                term,
                why,
                client,
            }
        }
        EventKind::HeldBack { node, term, entry, acks, membership } => {
            let acks = Headcount::of(node, &membership, acks);
            Replication::HeldBack { lacking: acks.voters() - past.holders(&entry), entry, term, acks }
        }
        EventKind::Committed { node, first, last, quorum, waits, .. } => {
            let applies = waits.is_none() && !has_failed(node, &last);
            match quorum {
                Some((acks, membership)) => {
                    let (acks, news) =
                        (Headcount::of(node, &membership, acks), newly_committed(past, node, first, &last));
                    Replication::Commits {
                        lacking: acks.voters() - past.holders(&last),
                        last,
                        news,
                        acks,
                        applies,
                        waits,
                    }
                }
                None => Replication::LearnsOfCommit {
                    nodes: node.into(),
                    count: last.index + 1 - first,
                    last,
                    applies,
                    waits,
                },
            }
        }
        EventKind::Applied { node, first, last } => {
            Replication::AppliesLate { node, count: last.index + 1 - first, has_failed: has_failed(node, &last), last }
        }
        EventKind::ConfApplied { node, entry, membership } => {
            Replication::ChangeApplied { nodes: node.into(), entry, membership }
        }
        EventKind::ConfFailed { node, entry, error } => Replication::ChangeFails { nodes: node.into(), entry, error },
        _ => return None,
    })
}

fn appended(past: Past, node: NodeId, entry: Rc<Entry>, membership: &Membership) -> Replication {
    let later_win = past.elections_after(entry.term).next_back().map(|(_, id)| past.event(id).kind);
    match (entry.content.clone(), later_win) {
        (Content::Empty, _) => Replication::OpensTerm(entry),
        (Content::AutoLeave, _) => Replication::LeavesJoint { entry, is_alone: membership.members() == node.into() },
        (Content::Ignored(proposal, why), _) => Replication::IgnoresChange { entry, proposal, why },
        (_, Some(EventKind::Elected { node: successor, term, .. })) => {
            Replication::AppendsTooLate { entry, successor, term }
        }
        _ => Replication::Appends { entry, copies: Headcount::of(node, membership, node.into()) },
    }
}

fn newly_committed(past: Past, leader: NodeId, first: Index, last: &Entry) -> EntryList {
    let entries = (first..=last.index).filter_map(|index| past.held_by(leader, index));
    entries
        .filter(|entry| (entry.effect().is_some() || entry.term < last.term) && past.commit_of(entry).is_none())
        .collect()
}

/// What later leaders have put in the way of an uncommitted entry, if it may be enough to stop the entry.
pub fn rival(past: Past, entry: &Entry) -> Option<Rival> {
    let committed = past.committed_at(entry.index).or(past.last_committed().filter(|tip| tip.term > entry.term));
    let is_final = past.count(Tag::Wipes) == 0 && !past.endangers_logs();
    if let Some(committed) = committed.filter(|committed| committed.key != entry.key && is_final) {
        return Some(Rival::Committed(committed.clone()));
    }
    let (mut ahead, mut rival) = (NodeSet::EMPTY, None);
    let without_it =
        past.elections_after(entry.term).filter(|&(leader, id)| !past.before(id).holders(entry).contains(leader));
    for (leader, election) in without_it {
        let EventKind::Elected { term, membership, .. } = past.event(election).kind else { continue };
        let opener = past.entries().get(past.before(election).entries().len());
        ahead = opener.map_or(ahead, |opener| ahead | past.holders(&opener.entry));
        if !membership.is_quorum(membership.all_voters() - ahead) {
            rival = Some(Rival::Elected { leader, term, election });
        }
    }
    rival
}

/// How `leader` came to lead `term` without the entry.
pub fn lacking(past: Past, entry: &Entry, leader: NodeId, term: Term) -> Lacking {
    let Some((election, EventKind::Elected { votes, membership, last, .. })) =
        past.election(leader, term).map(|id| (id, past.event(id).kind))
    else {
        return Lacking::Unexplained;
    };
    let then = past.before(election);
    let (copies, voters) = (Headcount::of(leader, &membership, then.holders(entry)), votes & membership.all_voters());
    let convinced = copies.nodes & voters;
    match past.commit_of(entry).map(|id| past.event(id).kind) {
        // Delayed messages let an outdated leader do this to a node that is just as far behind.
        Some(EventKind::Committed { term: later, .. }) if later > term && !past.endangers_logs() => {
            Lacking::CommittedLater(later)
        }
        _ if copies.nodes.contains(leader) => Lacking::OnceHeld { election },
        _ if then.entry(entry.key).is_none() => Lacking::AppendedLater,
        _ if then.commit_of(entry).is_some() => Lacking::CommittedEarlier,
        _ if convinced.is_empty() => Lacking::NoHolderVoted { election, copies, voters },
        _ if last.term > entry.term => Lacking::LaterLog { election, copies, convinced, last_term: last.term },
        _ => Lacking::Unexplained,
    }
}

fn client_belief(past: Past, entry: &Entry) -> Option<ClientBelief> {
    match (&entry.content, past.success_of(entry)) {
        (Content::Proposed(_), None) => Some(ClientBelief::NeverTold),
        (Content::Proposed(_), Some(_)) if !past.has_failed(entry) => Some(ClientBelief::ToldOfSuccess),
        _ => None,
    }
}
