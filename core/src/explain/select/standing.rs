//! Where an entry or a node stands now.

use super::entries::rival;
use crate::explain::explanation::{Explanation, Headcount, Wait, Whereabouts};
use crate::history::Past;
use crate::model::{BreakableRule, Content, Entry, Fate, NodeView, OperationStatus, Pace, Queue, Role, View};
use std::rc::Rc;

/// Who holds the entry, how far that is from a majority, and what its client knows.
pub fn standing(view: &View, past: Past, entry: &Rc<Entry>) -> Vec<Explanation> {
    let (fate, holders, synced) = (past.fate(entry), past.holders(entry), view.synced_on(entry));
    let mut parts = match fate {
        _ if holders.is_empty() && !synced.is_empty() => vec![Whereabouts::OnlyOnDisk(synced)],
        _ if holders.is_empty() => vec![Whereabouts::Nowhere { was_committed: fate == Fate::Committed }],
        Fate::Committed => {
            let spread = match past.has_failed(entry) {
                true => Whereabouts::CommittedButRefused { holders },
                false => Whereabouts::Committed { holders, applied: view.applied_on(entry) },
            };
            [spread].into_iter().chain((holders - synced).if_any().map(Whereabouts::Unsynced)).collect()
        }
        _ => uncommitted(view, past, entry, None),
    };
    let is_refused = past.operation_of(entry).is_some_and(|record| past.status(record) == OperationStatus::Refused);
    parts.extend(match entry.content.clone() {
        Content::Proposed(_) if past.success_of(entry).is_some() && past.has_failed(entry) => {
            Some(Whereabouts::ClientToldOfFailure)
        }
        Content::Proposed(_) if past.success_of(entry).is_some() || is_refused => Some(Whereabouts::ClientAnswered),
        Content::Proposed(_) => Some(Whereabouts::ClientUnanswered),
        Content::Ignored(proposal, why) => {
            let would_be_taken_now =
                view.leader().zip(proposal.conf_change()).is_some_and(|(leader, change)| leader.would_take(change));
            Some(Whereabouts::ChangeIgnored { proposal, why, would_be_taken_now })
        }
        Content::Empty | Content::AutoLeave | Content::Stated => None,
    });
    parts.into_iter().map(|part| Explanation::Whereabouts(entry.clone(), part)).collect()
}

/// The copies are counted by the configuration of `judge`, or else of the latest leader or holder.
pub fn uncommitted(view: &View, past: Past, entry: &Entry, judge: Option<&NodeView>) -> Vec<Whereabouts> {
    let holders = past.holders(entry);
    let latest_holder = view.nodes.iter().filter(|node| holders.contains(node.id)).max_by_key(|node| node.term);
    let Some(judge) = judge.or(view.leader().filter(|leader| leader.term >= entry.term)).or(latest_holder) else {
        return Vec::new();
    };
    let (leader, copies, synced) =
        (judge.id, Headcount::of(judge.id, &judge.membership, holders), holders & view.synced_on(entry));
    let unheard = (synced & copies.voters()) - judge.acks(entry.index);
    let hindrance = match (judge.role, rival(past, entry)) {
        (Role::Leader, _) if !holders.contains(leader) => Some(Whereabouts::LeaderLacksIt(leader)),
        (_, Some(rival)) => Some(Whereabouts::Outdone(rival)),
        (Role::Leader, _) if entry.term < judge.term && !judge.breaks(BreakableRule::CommitOwnTerm) => {
            Some(Whereabouts::WaitsForOwnTerm { leader, term: judge.term })
        }
        (Role::Leader, _) => unheard.if_any().map(|holders| Whereabouts::Unheard { leader, holders }),
        _ => Some(Whereabouts::NoLeader),
    };
    let parts = [
        Some(Whereabouts::Uncommitted { copies, is_enough: judge.membership.is_quorum(synced) }),
        (holders - copies.voters()).if_any().map(Whereabouts::OnNonVoters),
        (holders - synced).if_any().map(Whereabouts::Unsynced),
        hindrance,
    ];
    parts.into_iter().flatten().collect()
}

/// What a node is waiting for. Empty if it is waiting for nothing.
pub fn backlog(view: &NodeView) -> Vec<Explanation> {
    let NodeView { id: node, commit, applied, .. } = *view;
    let slow = |queue, pace| (pace != Pace::INSTANT).then_some(Wait::IsSlow(node, queue, pace));
    let (writes, messages) = (view.unsynced_writes as u32, view.withheld_messages as u32);
    let lines = [
        view.frozen.map(|why| Wait::IsFrozen { node, why, commands: view.waiting_commands.len() as u32 }),
        slow(Queue::Disk, view.disk_pace),
        (writes > 0).then_some(Wait::HasUnsynced { node, writes, messages }),
        slow(Queue::Apply, view.apply_pace),
        (applied < commit).then_some(Wait::HasUnapplied { node, commit, applied }),
    ];
    lines.into_iter().flatten().map(Explanation::from).collect()
}
