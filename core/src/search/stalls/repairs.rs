//! The commands that a cure is made of.

use crate::history::Past;
use crate::model::{
    Action, EventKind, LinkConditions, Links, MessageFilter, NetworkConditions, NodeSet, NodeView, Role,
    SnapshotSource, View,
};

/// A command to undo each fault.
pub fn repairs(view: &View) -> Vec<Action> {
    let members = view.nodes.iter().fold(NodeSet::EMPTY, |all, node| all | node.membership.members());
    let is_cut =
        view.cuts.iter().any(|cuts| !cuts.is_empty()) || view.clients.values().any(|client| client.is_isolated);
    let mut repairs = vec![
        is_cut.then_some(Action::Heal),
        (view.conditions != LinkConditions::default())
            .then(|| Action::Network(Links::ALL, NetworkConditions::default())),
        view.messages.iter().any(|flight| flight.held).then_some(Action::Release(MessageFilter::ALL)),
    ];
    for node in &view.nodes {
        repairs.extend([
            (!node.is_up()).then(|| Action::Restart(node.id.into())),
            node.can_resume().then(|| Action::Resume(node.id.into())),
            node.rejecting.map(|_| Action::Accept(node.id.into())),
            node.is_timeout_pinned.then_some(Action::Timeout(node.id, None)),
        ]);
    }
    let breaking = view.nodes_where(|node| !node.broken.is_empty());
    repairs.push((!breaking.is_empty()).then_some(Action::Mend(breaking, None)));
    let unborn = (members - view.nodes_where(|_| true)).iter().map(|node| Action::Start(node.into()));
    repairs.into_iter().flatten().chain(unborn).collect()
}

/// What an operator can do when no fault is left to undo.
pub fn interventions(view: &View) -> Vec<Vec<Action>> {
    let leader = view.leader().map(|leader| NodeSet::from(leader.id));
    let has_blank_node = view.nodes.iter().any(|node| node.is_up() && node.membership.members().is_empty());
    let compact = leader
        .filter(|_| view.settings.snapshots == SnapshotSource::Saved || has_blank_node)
        .map(|nodes| vec![Action::Compact { nodes, to: None }]);
    let latest = view.nodes.iter().map(|node| node.term).max().unwrap_or_default();
    let candidates = view.nodes.iter().filter(|node| node.is_up() && node.is_voter() && node.role != Role::Leader);
    let campaigns = candidates.map(|node| {
        // Each of its timeouts raises its term by one, while the others' timers stand still.
        let catch_up = Action::Tick {
            count: (latest - node.term).saturating_mul(view.settings.long_wait()),
            on: Some(node.id.into()),
        };
        let is_far_behind = latest > node.term + 1;
        is_far_behind.then_some(catch_up).into_iter().chain([Action::Campaign(node.id)]).collect()
    });
    let reboot =
        leader.map(|leader| vec![Action::Crash(leader), Action::Drop(MessageFilter::ALL), Action::Restart(leader)]);
    compact.into_iter().chain(campaigns).chain(reboot).collect()
}

/// Stops every node, and starts the best survivor as the only voter. None unless so many voters have lost
/// their disks that the others are no majority.
pub fn new_cluster(view: &View) -> Option<Vec<Action>> {
    let survivors = view.nodes.iter().filter(|node| !node.needs_recovery && node.applied > 0);
    let best = survivors.rev().max_by_key(|node| (node.saved.log.last().rank(), node.applied))?;
    let (only, wiped) = (NodeSet::from(best.id), view.nodes_where(|node| node.needs_recovery));
    let stop = view.nodes_where(NodeView::is_up).if_any().map(Action::Crash);
    let actions = stop.into_iter().chain([Action::Force { nodes: only, voters: only }, Action::Restart(only)]);
    (!best.membership.is_quorum(best.membership.all_voters() - wiped)).then(|| actions.collect())
}

/// Whether it brings up a node with no log, whose vote can elect a leader that lacks committed writes.
pub fn starts_a_blank_node(view: &View, repair: &Action) -> bool {
    match repair {
        Action::Restart(nodes) => !(*nodes & view.nodes_where(|node| node.ever_wiped)).is_empty(),
        other => matches!(other, Action::Start(_)),
    }
}

/// The voters that `actions` restart with an empty disk or an old backup.
pub fn forgetful_voters(view: &View, past: Past, actions: &[Action]) -> NodeSet {
    let voters = view.nodes.iter().fold(NodeSet::EMPTY, |all, node| all | node.membership.all_voters());
    let forgetful = view.nodes_where(|node| {
        actions.iter().any(|action| matches!(action, Action::Restart(nodes) if nodes.contains(node.id)))
            && ((node.needs_recovery && node.saved.log.last().index == 0) || is_just_rolled_back(past, node))
    });
    forgetful & voters
}

fn is_just_rolled_back(past: Past, node: &NodeView) -> bool {
    let mut since_its_start = past.events().rev().take_while(|event| {
        !matches!(event.kind, EventKind::Restarted { node: id, .. } | EventKind::Forced { node: id, .. } if id == node.id)
    });
    node.has_backup
        && since_its_start.any(
            |event| matches!(&event.kind, EventKind::BackupRestored { node: id, had, saved, .. } if *id == node.id && had != saved),
        )
}
