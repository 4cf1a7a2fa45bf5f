//! Refuses commands that make no sense, before they change anything.

use super::cluster::Cluster;
use super::node::Node;
use super::process::Process;
use crate::model::limits::MAX_TICKS;
use crate::model::{
    Action, ClientId, Frozen, InFlight, Index, Links, MessageFilter, NodeId, NodeSet, NodeView, OperatorCommand,
    Refusal, Status, Tick,
};

type Allowed = Result<(), Refusal>;

/// Why `action` cannot be done now, if it cannot.
pub fn check(cluster: &Cluster, action: &Action) -> Allowed {
    let each =
        |nodes: &NodeSet, test: fn(&Cluster, NodeId) -> Allowed| nodes.iter().try_for_each(|node| test(cluster, node));
    match action {
        Action::Tick { count, on } => {
            each(&on.unwrap_or_default(), exists)?;
            time_remains(cluster, *count)
        }
        Action::Run(count) => time_remains(cluster, *count),
        Action::Settle(nodes) => each(&nodes.unwrap_or_default(), is_known),
        Action::Deliver(filter) => {
            matches_some(cluster, filter, "is not held", |flight| flight.is_deliverable_by(filter))?;
            can_arrive(cluster, filter)
        }
        Action::Drop(filter) | Action::Duplicate(filter) | Action::Hold(filter) => {
            matches_some(cluster, filter, "", |_| true)
        }
        Action::Release(filter) => matches_some(cluster, filter, "is held", |flight| flight.held),
        Action::RejectMessage(id, _) => {
            matches_some(cluster, &MessageFilter::Id(*id), "is an append with entries", |flight| {
                flight.message.entry_count > 0
            })?;
            can_arrive(cluster, &MessageFilter::Id(*id))
        }
        Action::Partition(groups) => groups.iter().try_for_each(|group| each(group, is_known)),
        Action::Isolate(node) => is_known(cluster, *node),
        Action::Cut { from, to } => is_known(cluster, *from).and(is_known(cluster, *to)),
        Action::Campaign(node) => can_campaign(cluster, *node),
        Action::Propose(node, _) | Action::Read { node, .. } | Action::Conf(node, _) => is_up(cluster, *node),
        Action::Transfer { from, to } | Action::Unreachable { from, to } => {
            is_up(cluster, *from).and(is_known(cluster, *to))
        }
        Action::Reject(nodes, _) | Action::Accept(nodes) | Action::Wipe(nodes) => each(nodes, exists),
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

fn refuse(cause: String, fix: String) -> Allowed {
    Err(Refusal { cause, fix })
}

fn time_remains(cluster: &Cluster, count: u32) -> Allowed {
    let left = MAX_TICKS - cluster.tick();
    if count <= left {
        return Ok(());
    }
    refuse("this goes past the limit of 100,000 ticks a run".into(), format!("{left} ticks are left"))
}

fn exists(cluster: &Cluster, node: NodeId) -> Allowed {
    if cluster.node(node).is_some() {
        return Ok(());
    }
    let nodes: NodeSet = cluster.nodes.iter().map(|node| node.id).collect();
    refuse(format!("there is no node {}", node.0), format!("the nodes are {nodes}; `start {}` makes a new one", node.0))
}

/// A member that has yet to start can still be cut off, or be sent messages.
fn is_known(cluster: &Cluster, node: NodeId) -> Allowed {
    let is_member = cluster.nodes.iter().any(|other| other.membership().members().contains(node));
    if is_member { Ok(()) } else { exists(cluster, node) }
}

fn is_new(cluster: &Cluster, node: NodeId) -> Allowed {
    match cluster.node(node).map(|node| node.status()) {
        None => Ok(()),
        Some(Status::Up) => {
            refuse(format!("{node} is already running"), "`start` is for new nodes: pick an unused id".into())
        }
        Some(_) => refuse(format!("{node} already exists"), format!("`restart {}` starts it from its disk", node.0)),
    }
}

fn status(cluster: &Cluster, node: NodeId) -> Result<Status, Refusal> {
    exists(cluster, node)?;
    Ok(cluster.node(node).map_or(Status::Down, |node| node.status()))
}

fn is_up(cluster: &Cluster, node: NodeId) -> Allowed {
    match status(cluster, node)? {
        Status::Up => Ok(()),
        status => refuse(format!("{node} is {status}"), format!("`restart {}` first", node.0)),
    }
}

fn can_crash(cluster: &Cluster, node: NodeId) -> Allowed {
    match status(cluster, node)? {
        Status::Down => refuse(format!("{node} is already down"), format!("`restart {}` brings it back", node.0)),
        _ => Ok(()),
    }
}

fn can_restart(cluster: &Cluster, node: NodeId) -> Allowed {
    match status(cluster, node)? {
        Status::Up => refuse(format!("{node} is already running"), format!("`crash {}` first", node.0)),
        _ => Ok(()),
    }
}

/// The crate would let a learner campaign, and win; on a blank node it would panic.
fn can_campaign(cluster: &Cluster, node: NodeId) -> Allowed {
    is_up(cluster, node)?;
    match cluster.node(node).and_then(|node| node.process()) {
        Some(process) if !process.host.is_voter() => {
            let what = if process.host.membership().learners.contains(node) {
                "a learner"
            } else {
                "no voter in its own configuration"
            };
            refuse(
                format!("{node} is {what}, and only voters campaign"),
                "pick a voter, or make this node one first".into(),
            )
        }
        _ => Ok(()),
    }
}

fn is_idle(cluster: &Cluster, client: Option<ClientId>) -> Allowed {
    let wait = "let it get its answer or time out, with `settle` or `run`";
    match client {
        Some(client) if cluster.clients.pending(client).is_some() => {
            refuse(format!("{client} is still waiting for an answer"), format!("leave out `by`, or {wait}"))
        }
        None if cluster.clients.first_idle().is_none() => refuse(
            "all nine clients are waiting for an answer".into(),
            "let one get it or time out, with `settle` or `run`".into(),
        ),
        _ => Ok(()),
    }
}

/// The crate draws timeouts from this range, and asserts that any other is in it too.
fn is_timeout(cluster: &Cluster, ticks: Tick) -> Allowed {
    let least = cluster.settings().election_tick;
    if (least..2 * least).contains(&ticks) {
        return Ok(());
    }
    refuse(
        format!("with election-tick={least}, the crate allows no timeout of {ticks}"),
        format!("use a whole number from {least} to {}", 2 * least - 1),
    )
}

fn can_compact(cluster: &Cluster, node: NodeId, index: Index) -> Allowed {
    is_up(cluster, node)?;
    let Some(NodeView { applied, log, .. }) = cluster.node(node).map(Node::view) else { return Ok(()) };
    let compacted = log.snapshot.last.index;
    let cause = match index {
        _ if index > applied => {
            format!("{node} has applied only up to index {applied}, and a snapshot is made of the store")
        }
        _ if index < compacted => format!("{node} already has a snapshot at index {compacted}"),
        _ => return Ok(()),
    };
    refuse(cause, format!("`compact {}` goes as far as it can", node.0))
}

/// A message to a frozen node is passed over, which would hide a mistake if it was named by its id.
fn can_arrive(cluster: &Cluster, filter: &MessageFilter) -> Allowed {
    let MessageFilter::Id(id) = *filter else { return Ok(()) };
    let mut messages = cluster.network.in_flight.iter().map(|envelope| envelope.flight.message);
    let Some(to) = messages.find(|message| message.id == id).map(|message| message.to) else { return Ok(()) };
    let (state, cure) = match cluster.node(to).and_then(Node::process).and_then(Process::frozen) {
        None => return Ok(()),
        Some(Frozen::Paused) => ("is paused", "resume"),
        Some(Frozen::OnDisk) => ("is waiting for its disk", "sync"),
        Some(Frozen::OnSnapshot) => ("is saving a snapshot", "sync"),
    };
    refuse(format!("{id} cannot arrive while {to} {state}"), format!("`{cure} {}` first", to.0))
}

fn lost_its_disk(cluster: &Cluster, node: NodeId) -> Allowed {
    exists(cluster, node)?;
    match cluster.node(node).map(|node| node.view()) {
        Some(view) if view.needs_recovery => return Ok(()),
        Some(view) if view.ever_wiped => {
            return refuse(
                format!("{node} has already been recovered"),
                "recovering it again would erase a good disk".into(),
            );
        }
        _ => {}
    }
    refuse(
        format!("{node} has not lost its disk"),
        format!("`wipe {0}` erases it; after a mere crash, `restart {0}`", node.0),
    )
}

/// `quality` says in words what `test` asks of a message.
fn matches_some(cluster: &Cluster, filter: &MessageFilter, quality: &str, test: impl Fn(&InFlight) -> bool) -> Allowed {
    const LISTED: usize = 12;
    let flights = || cluster.network.in_flight.iter().map(|envelope| &envelope.flight);
    let matching = || flights().filter(|flight| filter.matches(&flight.message));
    if *filter == MessageFilter::ALL || matching().any(test) {
        return Ok(());
    }
    let cause = match matching().next() {
        None => format!("no message in flight matches `{filter}`"),
        Some(_) => format!("no message that matches `{filter}` {quality}"),
    };
    let describe = |InFlight { message, held, .. }: &InFlight| {
        format!(
            "{} {}->{} {}{}",
            message.id,
            message.from.0,
            message.to.0,
            message.kind,
            if *held { " (held)" } else { "" }
        )
    };
    let listed = flights().take(LISTED).map(describe).collect::<Vec<_>>().join(", ");
    let fix = match flights().count() {
        0 => "nothing is in flight".into(),
        1..=LISTED => format!("in flight: {listed}"),
        count => format!("in flight: {listed} and {} more", count - LISTED),
    };
    refuse(cause, fix)
}
