//! What keeps a leader or a candidate from hearing from each of its voters.

use crate::model::{
    BreakableRule, Entry, Frozen, InFlight, Kinds, Links, MessageKind, NodeId, NodeSet, NodeView, Pace, ProgressState,
    Role, SnapshotSource, Status, View,
};
use crate::sim::membership_after;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Kinds)]
pub enum StallCause {
    NotStarted,
    Down,
    Halted,
    Paused,
    LinkCut,
    /// The link is cut on the way there, and for the next on the way back.
    CannotHear,
    CannotAnswer,
    /// In either direction.
    LinkLosesAll,
    DiskStopped,
    /// It would refuse the candidate its vote.
    LogAhead,
    /// The rest are a leader's alone. This node is in a later term.
    LaterTerm,
    Rejecting,
    /// It has lost entries that the leader remembers it acknowledging.
    Forgot,
    SnapshotHeld,
    /// The leader's snapshot for it is lost, and the crate has not been told.
    SnapshotUnreported,
    /// It needs the leader's saved snapshot, which does not list it.
    SnapshotOmits,
    /// It knows of no cluster, and the leader has no snapshot from which it could learn the first voters.
    NeedsFounders,
}

/// The voters of one node's configuration, by what stands between it and them.
#[derive(Clone, Debug, Default)]
pub struct StallCauses {
    /// Those that nothing obstructs. The node itself may be one.
    pub free: NodeSet,
    pub by_cause: BTreeMap<StallCause, NodeSet>,
}

impl StallCauses {
    pub fn of(view: &View, asker: &NodeView) -> Self {
        let mut causes = Self::default();
        for voter in asker.membership.all_voters().iter() {
            match between(view, asker, voter) {
                Some(cause) => causes.by_cause.entry(cause).or_default().insert(voter),
                None => causes.free.insert(voter),
            }
        }
        causes
    }

    /// As they would be if nothing were wrong with `node`.
    pub fn apart_from(mut self, node: NodeId) -> Self {
        self.by_cause.values_mut().for_each(|nodes| *nodes = *nodes - node.into());
        self.by_cause.retain(|_, nodes| !nodes.is_empty());
        self.free.insert(node);
        self
    }
}

/// The first conf change that `leader` holds and has yet to apply, and the leader as that will leave it.
pub fn after_next_change(leader: &NodeView) -> Option<(&Entry, NodeView)> {
    let mut unapplied = (leader.applied + 1..=leader.log.last().index).filter_map(|index| leader.log.get(index));
    let (entry, change) = unapplied.find_map(|entry| Some((entry, entry.conf_change()?)))?;
    Some((entry, NodeView { membership: membership_after(leader.membership, change), ..leader.clone() }))
}

fn between(view: &View, asker: &NodeView, id: NodeId) -> Option<StallCause> {
    let Some(voter) = view.node(id) else { return Some(StallCause::NotStarted) };
    let is_other = id != asker.id;
    let loses_all = |from, to| view.conditions.on(Links { from: Some(from), to: Some(to) }).loss_percent == 100;
    let is_held_snapshot = |InFlight { message, held, .. }: &InFlight| {
        *held
            && (message.kind, message.from, message.to, message.term)
                == (MessageKind::Snapshot, asker.id, id, asker.term)
    };
    Some(match (voter.status, voter.frozen) {
        (Status::Down, _) => StallCause::Down,
        (Status::Halted, _) => StallCause::Halted,
        (_, Some(Frozen::Paused)) => StallCause::Paused,
        _ if is_other && view.is_cut(asker.id, id) && view.is_cut(id, asker.id) => StallCause::LinkCut,
        _ if is_other && view.is_cut(asker.id, id) => StallCause::CannotHear,
        _ if is_other && view.is_cut(id, asker.id) => StallCause::CannotAnswer,
        _ if is_other && (loses_all(asker.id, id) || loses_all(id, asker.id)) => StallCause::LinkLosesAll,
        _ if voter.disk_pace == Pace::Stopped && !(is_other && voter.breaks(BreakableRule::SyncBeforeSend)) => {
            StallCause::DiskStopped
        }
        _ if asker.role != Role::Leader => voter.outranks(asker).then_some(StallCause::LogAhead)?,
        _ if !is_other => return None,
        _ if voter.term > asker.term => StallCause::LaterTerm,
        _ if voter.rejecting.is_some() => StallCause::Rejecting,
        _ if asker.progress_of(id).is_some_and(|known| known.matched > voter.log.last().index) => StallCause::Forgot,
        _ if view.messages.iter().any(is_held_snapshot) => StallCause::SnapshotHeld,
        _ if ignores_saved_snapshot(view, asker, voter) => StallCause::SnapshotOmits,
        _ if needs_founders(view, asker, voter) => StallCause::NeedsFounders,
        _ if waits_in_vain(view, asker, voter) => StallCause::SnapshotUnreported,
        _ => return None,
    })
}

/// Unless a report is skipped, a leader leaves this state the moment that its snapshot arrives or is lost.
fn waits_in_vain(view: &View, leader: &NodeView, node: &NodeView) -> bool {
    let may_end_it = |InFlight { message, .. }: &InFlight| {
        matches!(
            (message.kind, message.to == node.id, message.from == node.id),
            (MessageKind::Snapshot, true, _) | (MessageKind::AppendReply, _, true)
        )
    };
    leader.progress_of(node.id).is_some_and(|known| known.state == ProgressState::Snapshot)
        && !leader.has_backlog()
        && !node.has_backlog()
        && !view.messages.iter().any(may_end_it)
}

/// Whether only `leader`'s saved snapshot can bring `node` up to date, and that leaves it out.
pub fn ignores_saved_snapshot(view: &View, leader: &NodeView, node: &NodeView) -> bool {
    let saved = &leader.log.snapshot;
    let may_bridge_the_gap = |InFlight { message, .. }: &InFlight| {
        message.to == node.id && message.entry_count > 0 && message.index < saved.last.index
    };
    view.settings.snapshots == SnapshotSource::Saved
        && !saved.membership.members().contains(node.id)
        && node.commit < saved.last.index
        && node.log.term_at(saved.last.index) != Some(saved.last.term)
        && !view.messages.iter().any(may_bridge_the_gap)
}

/// Whether the simulator drops every append that could begin `node`'s log.
pub fn needs_founders(view: &View, leader: &NodeView, node: &NodeView) -> bool {
    let is_its_snapshot =
        |InFlight { message, .. }: &InFlight| (message.kind, message.to) == (MessageKind::Snapshot, node.id);
    node.membership.members().is_empty()
        && leader.log.snapshot.last.index == 0
        && !view.messages.iter().any(is_its_snapshot)
}
