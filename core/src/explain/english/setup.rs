use super::breakable::about;
use super::text::{Text, Wording, text};
use super::words::{list, members};
use crate::explain::explanation::{Kept, Setup};
use crate::model::{EmptyDisk, Keyword, LinkChange, NetworkConditions, NodeId, NodeSet, Pace, Queue, Rejecting};

pub fn word(kind: &Setup) -> Wording {
    match kind {
        Setup::Crash(nodes, kept) => say!("{nodes} {nodes|crashes|crash}.").and(match kept {
            Kept::Everything => text!("{nodes|Its|Each} disk keeps the term, the vote and the log."),
            Kept::AllButTheVote => text!("{nodes|Its|Each} disk keeps the term and the log, but not the vote."),
            Kept::OnlyWhatWasSynced => text!("{nodes|Its|Each} disk keeps only what was synced."),
        }),
        Setup::Restart(nodes) => say!(
            "{nodes} {nodes|restarts from its disk|restart from their disks}.",
            "A node restarts as a follower, and knows no leader."
        ),
        Setup::RestartEmpty(nodes, EmptyDisk::KnowsFounders) => say!(
            "{nodes} {nodes|restarts with an empty disk|restart with empty disks}.",
            "Such a node has term 0, no vote and no log. It knows only who the first voters were."
        ),
        Setup::Start(nodes, EmptyDisk::KnowsFounders) => say!(
            "{nodes} {nodes|starts with an empty disk|start with empty disks}.",
            "A new node knows only who the first voters were. It learns the rest from a leader."
        ),
        Setup::RestartEmpty(nodes, EmptyDisk::Blank) => say!(
            "{nodes} {nodes|restarts with a blank disk|restart with blank disks}.",
            "A blank disk has term 0, no vote, no log and no configuration."
        ),
        Setup::Start(nodes, EmptyDisk::Blank) => say!(
            "{nodes} {nodes|starts with a blank disk|start with blank disks}.",
            "A blank node knows of no cluster until a leader sends it a snapshot."
        ),
        Setup::Wipe(nodes) => say!(
            "{nodes} {nodes|loses its disk|lose their disks}.",
            "Every vote and every entry on {nodes|that disk|those disks} is forgotten."
        ),
        Setup::Links(LinkChange::Partitioned(groups)) => {
            let groups = sides(groups);
            say!(
                "A partition splits the network: {groups}.",
                "No message can cross the partition, and no node is told."
            )
        }
        Setup::Links(LinkChange::Isolated(node)) => {
            say!("{node} is cut off from every other node.", "No node is told.")
        }
        Setup::Links(LinkChange::Cut { from, to }) => say!("Messages from {from} no longer reach {to}."),
        Setup::Links(LinkChange::Healed) => say!("The network heals.", "No link is cut any more."),
        Setup::Conditions(links, conditions) => {
            let end = |word, node: Option<NodeId>| node.map(|node| text!(" {word} {node}")).unwrap_or_default();
            network(conditions, text!("{}{}", end("from", links.from), end("to", links.to)))
        }
        Setup::ConditionsBetween(groups, conditions) => {
            network(conditions, text!(" between the groups {}", sides(groups)))
        }
        Setup::Reject(nodes, Rejecting::Discarding) => {
            say!("{nodes} will now reject all new entries.", "A correct follower never does this.")
        }
        Setup::Reject(nodes, Rejecting::Storing) => say!(
            "{nodes} will now store new entries, but answer with a rejection.",
            "A correct follower never does this."
        ),
        Setup::Accept(nodes) => say!("{nodes} {nodes|accepts|accept} entries in the usual way."),
        Setup::Unreachable { node, to, probes: true } => say!(
            "{node} is told that {to} cannot be reached.",
            "{node} stops streaming entries to {to}, and waits for a reply after each message."
        ),
        Setup::Unreachable { node, to, .. } => say!(
            "{node} is told that {to} cannot be reached.",
            "Nothing changes, because {node} is not streaming entries to {to}."
        ),
        Setup::Compacts { nodes, index } => say!(
            "{nodes} {nodes|saves|save} a snapshot at index {index}, and {nodes|deletes its|delete their} entries up to there."
        ),
        Setup::Restores { node, index, waits: true, .. } => say!(
            "{node} replaces its log with a snapshot at index {index}.",
            "{node} takes no ticks or messages until the snapshot is on its disk."
        ),
        Setup::Restores { node, index, membership, .. } => {
            say!("{node} replaces its log and its store with a snapshot at index {index}.").and(members(membership))
        }
        Setup::LoadsSnapshot { node, index, membership } => {
            say!("{node} loads the snapshot at index {index} into its store.").and(members(membership))
        }
        Setup::Pace(nodes, Queue::Disk, Pace::Stopped) => say!(
            "The {nodes|disk|disks} of {nodes} {nodes|stalls|stall}.",
            "A node can still read what it writes, but a crash would lose it."
        ),
        Setup::Pace(nodes, Queue::Apply, Pace::Stopped) => {
            say!("{nodes} {nodes|stops|stop} applying entries.", "Committed entries will wait in the apply queue.")
        }
        Setup::Pace(nodes, Queue::Disk, Pace::Delayed(ticks)) => {
            say!("On {nodes}, each disk write now takes {ticks} {ticks|tick|ticks}.")
        }
        Setup::Pace(nodes, Queue::Apply, Pace::Delayed(ticks)) => {
            say!("On {nodes}, each committed entry now waits {ticks} {ticks|tick|ticks} to be applied.")
        }
        Setup::Pause(nodes) => say!(
            "{nodes} {nodes|is|are} paused.",
            "{nodes|Its|Their} timers stand still, and messages to {nodes|it|them} wait."
        ),
        Setup::Resume(nodes) => say!("{nodes} {nodes|is|are} no longer paused, stalled or slow."),
        Setup::Break(nodes, rule) => {
            let (name, deed) = (rule.word(), about(*rule).when_broken);
            let lie = rule.is_rafts_own().then(|| text!("raftlens does this by lying to raft-rs."));
            say!("{nodes} now {nodes|breaks|break} the rule {name}.", "{nodes|It|Each} {deed}.").and(lie)
        }
        Setup::Mend(nodes, rule) => {
            let which = rule.map_or_else(|| text!("every rule"), |rule| text!("the rule {}", rule.word()));
            say!("{nodes} now {nodes|keeps|keep} {which}.", "That does not undo any earlier harm.")
        }
    }
}

fn sides(groups: &[NodeSet]) -> Text {
    groups
        .iter()
        .map(|group| text!("{group}"))
        .reduce(|earlier, group| text!("{earlier} | {group}"))
        .unwrap_or_default()
}

fn network(NetworkConditions { loss_percent, min_delay, max_delay }: &NetworkConditions, links: Text) -> Wording {
    let loses = (*loss_percent > 0).then(|| text!("loses {loss_percent}% of"));
    let delays = (*max_delay > 0).then(|| text!("delays"));
    let by = match (min_delay, max_delay) {
        (_, 0) => Text::default(),
        _ if min_delay == max_delay => text!(" by {max_delay} {max_delay|tick|ticks}"),
        _ => text!(" by {min_delay} to {max_delay} ticks"),
    };
    let harms = if loses.is_none() && delays.is_none() {
        text!("neither loses nor delays")
    } else {
        list(loses.into_iter().chain(delays))
    };
    say!("The network now {harms} messages{links}{by}.", "This applies only while time passes.")
}
