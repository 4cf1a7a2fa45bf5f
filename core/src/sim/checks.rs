//! Refuses commands that make no sense, before they change anything.

use super::cluster::Cluster;
use super::node::Node;
use super::process::Process;
use crate::model::limits::MAX_TICKS;
use crate::model::{
    Action, ClientId, InFlight, Index, Links, MessageFilter, MessageNeed, NodeId, NodeSet, NodeView, OperatorCommand,
    Refusal, Status, Tick,
};

type Allowed = Result<(), Refusal>;

/// Why `action` cannot be done now, if it cannot.
pub fn check(cluster: &Cluster, action: &Action) -> Allowed {
    if !cluster.is_playable {
        return Err(Refusal::UnplayableLogs);
    }
    let each =
        |nodes: &NodeSet, test: fn(&Cluster, NodeId) -> Allowed| nodes.iter().try_for_each(|node| test(cluster, node));
    match action {
        Action::Tick { count, on } => {
            each(&on.unwrap_or_default(), exists)?;
            time_remains(cluster, *count)
        }
        Action::Run(count) | Action::RunBetween(_, count) => time_remains(cluster, *count),
        Action::Settle(nodes) => each(&nodes.unwrap_or_default(), is_known),
        Action::Deliver(filter) => {
            matches_some(cluster, filter, Some(MessageNeed::Free), |flight| flight.is_deliverable_by(filter))?;
            can_arrive(cluster, filter)
        }
        Action::Drop(filter) | Action::Duplicate(filter) | Action::Hold(filter) => {
            matches_some(cluster, filter, None, |_| true)
        }
        Action::Release(filter) => matches_some(cluster, filter, Some(MessageNeed::Held), |flight| flight.held),
        Action::RejectMessage(id, _) => {
            matches_some(cluster, &MessageFilter::Id(*id), Some(MessageNeed::WithEntries), |flight| {
                flight.message.entry_count > 0
            })?;
            can_arrive(cluster, &MessageFilter::Id(*id))
        }
        Action::Partition(groups) | Action::NetworkBetween(groups, _) => {
            groups.iter().try_for_each(|group| each(group, is_known))
        }
        Action::Isolate(node) => is_known(cluster, *node),
        Action::Cut { from, to } => is_known(cluster, *from).and(is_known(cluster, *to)),
        Action::Campaign(node) => can_campaign(cluster, *node),
        Action::Propose(node, _) | Action::Read { node, .. } | Action::Conf(node, _) => is_up(cluster, *node),
        Action::Transfer { from, to } | Action::Unreachable { from, to } => {
            is_up(cluster, *from).and(is_known(cluster, *to))
        }
        Action::Reject(nodes, _) | Action::Accept(nodes) | Action::Wipe(nodes) | Action::Backup(nodes) => {
            each(nodes, exists)
        }
        Action::Restore(nodes) => each(nodes, can_restore),
        Action::Force { nodes, .. } => each(nodes, can_force),
        Action::Crash(nodes) => each(nodes, can_crash),
        Action::Restart(nodes) => each(nodes, can_restart),
        Action::Start(nodes) => each(nodes, is_new),
        Action::Compact { nodes, to: Some(index) } => {
            nodes.iter().try_for_each(|node| can_compact(cluster, node, *index))
        }
        Action::Compact { nodes, .. } | Action::Finish(nodes, ..) | Action::Pause(nodes) => each(nodes, is_up),
        Action::Pace(nodes, ..) | Action::Resume(nodes) | Action::Break(nodes, _) | Action::Mend(nodes, _) => {
            each(nodes, exists)
        }
        Action::Timeout(node, ticks) => {
            exists(cluster, *node).and(ticks.map_or(Ok(()), |ticks| is_timeout(cluster, ticks)))
        }
        Action::Network(Links { from, to }, _) => each(&from.iter().chain(to).copied().collect(), is_known),
        Action::Operate(OperatorCommand::Recover { nodes, .. }) => each(nodes, lost_its_disk),
        Action::Operate(OperatorCommand::Forget(nodes)) => each(nodes, is_known),
        Action::Ask { by, at, .. } => at.map_or(Ok(()), |node| exists(cluster, node)).and(is_idle(cluster, *by)),
        Action::Client(..) | Action::IsolateClient(_) | Action::Heal | Action::Operate(_) => Ok(()),
    }
}

fn time_remains(cluster: &Cluster, count: u32) -> Allowed {
    let left = MAX_TICKS - cluster.tick();
    if count <= left { Ok(()) } else { Err(Refusal::TooManyTicks { left }) }
}

fn exists(cluster: &Cluster, node: NodeId) -> Allowed {
    status(cluster, node).map(drop)
}

fn status(cluster: &Cluster, node: NodeId) -> Result<Status, Refusal> {
    let missing = || Refusal::NoSuchNode { node, nodes: cluster.nodes.iter().map(|node| node.id).collect() };
    cluster.node(node).map(Node::status).ok_or_else(missing)
}

/// A member that has yet to start can still be cut off, or be sent messages.
fn is_known(cluster: &Cluster, node: NodeId) -> Allowed {
    let is_member = cluster.nodes.iter().any(|other| other.membership().members().contains(node));
    if is_member { Ok(()) } else { exists(cluster, node) }
}

fn is_new(cluster: &Cluster, node: NodeId) -> Allowed {
    match cluster.node(node).map(Node::status) {
        None => Ok(()),
        Some(Status::Up) => Err(Refusal::NotNew(node)),
        Some(_) => Err(Refusal::AlreadyExists(node)),
    }
}

fn is_up(cluster: &Cluster, node: NodeId) -> Allowed {
    match status(cluster, node)? {
        Status::Up => Ok(()),
        status => Err(Refusal::NotRunning(node, status)),
    }
}

fn can_crash(cluster: &Cluster, node: NodeId) -> Allowed {
    if status(cluster, node)? == Status::Down { Err(Refusal::AlreadyDown(node)) } else { Ok(()) }
}

fn can_restart(cluster: &Cluster, node: NodeId) -> Allowed {
    if status(cluster, node)? == Status::Up { Err(Refusal::AlreadyRunning(node)) } else { Ok(()) }
}

/// The crate would let a learner campaign, and win; on a blank node it would panic.
fn can_campaign(cluster: &Cluster, node: NodeId) -> Allowed {
    is_up(cluster, node)?;
    match cluster.node(node).and_then(Node::process) {
        Some(Process { host, .. }) if !host.is_voter() => {
            Err(Refusal::NotAVoter { node, is_learner: host.membership().learners.contains(node) })
        }
        _ => Ok(()),
    }
}

fn is_idle(cluster: &Cluster, client: Option<ClientId>) -> Allowed {
    match client {
        Some(client) if cluster.clients.pending(client).is_some() => Err(Refusal::ClientIsBusy(client)),
        None if cluster.clients.first_idle().is_none() => Err(Refusal::AllClientsAreBusy),
        _ => Ok(()),
    }
}

/// The crate draws timeouts from this range, and asserts that any other is in it too.
fn is_timeout(cluster: &Cluster, ticks: Tick) -> Allowed {
    let (least, most) = cluster.settings().timeouts().into_inner();
    if (least..=most).contains(&ticks) { Ok(()) } else { Err(Refusal::TimeoutOutOfRange { ticks, least, most }) }
}

fn stopped(cluster: &Cluster, node: NodeId) -> Result<NodeView, Refusal> {
    exists(cluster, node)?;
    cluster.node(node).map(Node::view).filter(|view| !view.is_up()).ok_or(Refusal::StillRunning(node))
}

fn can_restore(cluster: &Cluster, node: NodeId) -> Allowed {
    if stopped(cluster, node)?.has_backup { Ok(()) } else { Err(Refusal::NoBackup(node)) }
}

fn can_force(cluster: &Cluster, node: NodeId) -> Allowed {
    if stopped(cluster, node)?.applied > 0 { Ok(()) } else { Err(Refusal::NothingApplied(node)) }
}

fn can_compact(cluster: &Cluster, node: NodeId, index: Index) -> Allowed {
    is_up(cluster, node)?;
    let Some(NodeView { applied, log, .. }) = cluster.node(node).map(Node::view) else { return Ok(()) };
    match log.snapshot.last.index {
        _ if index > applied => Err(Refusal::NotApplied { node, applied }),
        compacted if index < compacted => Err(Refusal::AlreadyCompacted { node, index: compacted }),
        _ => Ok(()),
    }
}

/// A message to a frozen node is passed over, which would hide a mistake if it was named by its id.
fn can_arrive(cluster: &Cluster, filter: &MessageFilter) -> Allowed {
    let MessageFilter::Id(id) = *filter else { return Ok(()) };
    let mut messages = cluster.network.in_flight.iter().map(|envelope| envelope.flight.message);
    let Some(node) = messages.find(|message| message.id == id).map(|message| message.to) else { return Ok(()) };
    let frozen = cluster.node(node).and_then(Node::process).and_then(Process::frozen);
    frozen.map_or(Ok(()), |why| Err(Refusal::RecipientIsFrozen { node, message: id, why }))
}

fn lost_its_disk(cluster: &Cluster, node: NodeId) -> Allowed {
    exists(cluster, node)?;
    match cluster.node(node).map(Node::view) {
        Some(view) if view.needs_recovery => Ok(()),
        Some(view) if view.ever_wiped => Err(Refusal::AlreadyRecovered(node)),
        _ => Err(Refusal::DiskIsNotLost(node)),
    }
}

/// `test` checks that a message has what is `wanted`.
fn matches_some(
    cluster: &Cluster,
    filter: &MessageFilter,
    wanted: Option<MessageNeed>,
    test: impl Fn(&InFlight) -> bool,
) -> Allowed {
    const LISTED: usize = 12;
    let flights = || cluster.network.in_flight.iter().map(|envelope| &envelope.flight);
    let matching = || flights().filter(|flight| filter.matches(&flight.message));
    if *filter == MessageFilter::ALL || matching().any(test) {
        return Ok(());
    }
    let in_flight = flights().take(LISTED).map(|flight| (flight.message, flight.held)).collect();
    Err(Refusal::NoSuchMessage {
        filter: *filter,
        wanted: matching().next().and(wanted),
        in_flight,
        count: flights().count(),
    })
}
