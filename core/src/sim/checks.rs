//! Refuses commands that make no sense, before they change anything.

use super::Cluster;
use crate::model::limits::MAX_TICKS;
use crate::model::*;

type Checked = Result<(), Refusal>;

/// Why `action` cannot be done now, if it cannot.
pub fn check(cluster: &Cluster, action: &Action) -> Checked {
    let each =
        |nodes: &NodeSet, test: fn(&Cluster, NodeId) -> Checked| nodes.iter().try_for_each(|node| test(cluster, node));
    match action {
        Action::Tick { count, on } => {
            each(&on.unwrap_or_default(), exists)?;
            time_remains(cluster, *count)
        }
        Action::Run(count) => time_remains(cluster, *count),
        Action::Settle(nodes) => each(&nodes.unwrap_or_default(), is_known),
        Action::Deliver(which) => matches_some(cluster, which, "is not held", |flight| flight.is_deliverable_by(which)),
        Action::Drop(which) | Action::Duplicate(which) | Action::Hold(which) => {
            matches_some(cluster, which, "", |_| true)
        }
        Action::Release(which) => matches_some(cluster, which, "is held", |flight| flight.held),
        Action::RejectMessage(id, _) => {
            matches_some(cluster, &Which::Id(*id), "is an append with entries", |flight| flight.message.entry_count > 0)
        }
        Action::Partition(groups) => groups.iter().try_for_each(|group| each(group, is_known)),
        Action::Isolate(node) => is_known(cluster, *node),
        Action::Cut { from, to } => is_known(cluster, *from).and(is_known(cluster, *to)),
        Action::Campaign(node) => can_campaign(cluster, *node),
        Action::Propose(node, _) | Action::Read { node, .. } | Action::Conf(node, _) => is_up(cluster, *node),
        Action::Transfer { from, to } => is_up(cluster, *from).and(is_known(cluster, *to)),
        Action::Reject(nodes, _) | Action::Accept(nodes) | Action::Wipe(nodes) => each(nodes, exists),
        Action::Crash(nodes) => each(nodes, can_crash),
        Action::Restart(nodes) => each(nodes, can_restart),
        Action::Start(nodes) => each(nodes, is_new),
        Action::Compact(nodes) => each(nodes, is_up),
        Action::Operate(Order::Recover { nodes, .. }) => each(nodes, lost_its_disk),
        Action::Operate(Order::Forget(nodes)) => each(nodes, is_known),
        Action::Heal | Action::Network(_) | Action::Operate(_) => Ok(()),
    }
}

fn refuse(cause: String, fix: String) -> Checked {
    Err(Refusal { cause, fix })
}

fn time_remains(cluster: &Cluster, count: u32) -> Checked {
    let left = MAX_TICKS - cluster.tick();
    if count <= left {
        return Ok(());
    }
    refuse("this goes past the limit of 100,000 ticks a run".into(), format!("{left} ticks are left"))
}

fn exists(cluster: &Cluster, node: NodeId) -> Checked {
    if cluster.node(node).is_some() {
        return Ok(());
    }
    let nodes: NodeSet = cluster.nodes.iter().map(|node| node.id).collect();
    refuse(format!("there is no node {}", node.0), format!("the nodes are {nodes}; `start {}` makes a new one", node.0))
}

/// A member that has yet to start can still be cut off, or be sent messages.
fn is_known(cluster: &Cluster, node: NodeId) -> Checked {
    let is_member = cluster.nodes.iter().any(|other| other.disk().machine.config.members().contains(node));
    if is_member { Ok(()) } else { exists(cluster, node) }
}

fn is_new(cluster: &Cluster, node: NodeId) -> Checked {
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

fn is_up(cluster: &Cluster, node: NodeId) -> Checked {
    match status(cluster, node)? {
        Status::Up => Ok(()),
        status => refuse(format!("{node} is {status}"), format!("`restart {}` first", node.0)),
    }
}

fn can_crash(cluster: &Cluster, node: NodeId) -> Checked {
    match status(cluster, node)? {
        Status::Down => refuse(format!("{node} is already down"), format!("`restart {}` brings it back", node.0)),
        _ => Ok(()),
    }
}

fn can_restart(cluster: &Cluster, node: NodeId) -> Checked {
    match status(cluster, node)? {
        Status::Up => refuse(format!("{node} is already running"), format!("`crash {}` first", node.0)),
        _ => Ok(()),
    }
}

/// The crate would let a learner campaign, and win; on a blank node it would panic.
fn can_campaign(cluster: &Cluster, node: NodeId) -> Checked {
    is_up(cluster, node)?;
    match cluster.node(node).and_then(|node| node.process()) {
        Some(process) if !process.raw.raft.promotable() => {
            let what = if process.config().learners.contains(node) {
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

fn lost_its_disk(cluster: &Cluster, node: NodeId) -> Checked {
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
fn matches_some(cluster: &Cluster, which: &Which, quality: &str, test: impl Fn(&Flight) -> bool) -> Checked {
    const LISTED: usize = 12;
    let flights = || cluster.network.in_flight.iter().map(|envelope| &envelope.flight);
    let matching = || flights().filter(|flight| which.matches(&flight.message));
    if *which == Which::ALL || matching().any(test) {
        return Ok(());
    }
    let cause = match matching().next() {
        None => format!("no message in flight matches `{which}`"),
        Some(_) => format!("no message that matches `{which}` {quality}"),
    };
    let describe = |Flight { message, held, .. }: &Flight| {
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
