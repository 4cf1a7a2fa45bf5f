//! Why a leader cannot commit, and why nobody leads.

use super::counts::{Electorate, number};
use super::facts::{Fact, Group, Measure};
use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::waiting::frozen;
use super::words::{agree, counted, label, list, names};
use crate::history::Past;
use crate::model::{BreakableRule, Links, NodeSet, NodeView, Pace, Role, View};
use crate::search::{StallCause, StallCauses, after_next_change};
use itertools::Itertools;

/// What is in the way of `leader`'s next commit, a sentence each. Empty if nothing is seen to be.
pub fn of_leader(view: &View, leader: &NodeView) -> Text {
    let (id, causes) = (leader.id, StallCauses::of(view, leader));
    let mut text = Text::default();
    if let Some(why) = leader.frozen {
        return text!(" {id} {}, and takes no ticks or messages.", frozen(why).0);
    }
    if let Some(to) = leader.transferee {
        text += text!(" {id} is handing leadership to {to}, and drops every write until that ends or it gives up.");
    }
    if !leader.membership.members().contains(id) {
        text += text!(" {id} is no member, and the crate drops every write that such a leader is given.");
    } else if !leader.membership.is_quorum(causes.free) {
        text += text!(" For a quorum, {id} needs {}.", Electorate::of(id, &leader.membership).need());
        text += blocked(leader, &causes);
    } else if let Some(rival) = view.nodes.iter().find(|node| node.is_up() && node.term > leader.term) {
        text += text!(" {} has moved on to term {}.", rival.id, number(Measure::Term(rival.id), rival.term));
    } else if let Some(why) = next_change(view, leader) {
        text += why;
    } else {
        text += slowness(view, causes.free);
    }
    text
}

/// How a change in `leader`'s log will stop it, if it will.
fn next_change(view: &View, leader: &NodeView) -> Option<Text> {
    let (id, (change, changed)) = (leader.id, after_next_change(leader)?);
    let (when, causes) = (text!(" Once it has applied {}, {id}", label(change)), StallCauses::of(view, &changed));
    match (changed.is_voter(), changed.membership.is_quorum(causes.free)) {
        (false, _) if leader.breaks(BreakableRule::StepDownWhenRemoved) => Some(text!("{when} is no voter.")),
        (false, _) => Some(text!("{when} is no voter, and steps down.")),
        (true, false) => Some(text!("{when} has too few for a quorum.{}", blocked(leader, &causes))),
        (true, true) => None,
    }
}

/// Says what is slow among `nodes`, if a question and its answer can outlast an election timeout.
fn slowness(view: &View, nodes: NodeSet) -> Text {
    let links = nodes.iter().cartesian_product(nodes.iter().collect_vec()).filter(|(from, to)| from != to);
    let delays = links.map(|(from, to)| view.conditions.on(Links { from: Some(from), to: Some(to) }).max_delay);
    let disks = view.nodes.iter().filter(|node| nodes.contains(node.id)).filter_map(|node| match node.disk_pace {
        Pace::Delayed(ticks) => Some((ticks, node.id)),
        _ => None,
    });
    let (delay, timeout) = (delays.max().unwrap_or(0), view.settings.election_tick);
    let slowest_disk = disks.max().filter(|&(ticks, _)| ticks > 0);
    if 2 * (delay + slowest_disk.map_or(0, |(ticks, _)| ticks)) < timeout {
        return Text::default();
    }
    let ticks = |count| counted(count, "tick", "ticks");
    let network = (delay > 0).then(|| text!("a message can be delayed by {}", ticks(delay)));
    let disk = slowest_disk.map(|(count, node)| text!("{node}'s disk takes {}", ticks(count)));
    text!(" An election timer can run out in {}, and {}.", ticks(timeout), list(network.into_iter().chain(disk)))
}

fn blocked(asker: &NodeView, causes: &StallCauses) -> Text {
    let id = asker.id;
    let mut text = Text::default();
    for (&cause, &nodes) in &causes.by_cause {
        let (who, is, has) = (names(nodes), agree(nodes, "is", "are"), agree(nodes, "has", "have"));
        let words = match cause {
            StallCause::NotStarted => text!("{who} {has} never been started"),
            StallCause::Down => text!("{who} {is} not running"),
            StallCause::Halted => text!("{who} {has} halted"),
            StallCause::Paused => text!("{who} {is} paused"),
            StallCause::LinkCut => text!("{who} {is} cut off from {id}"),
            StallCause::CannotHear => text!("{id}'s messages cannot reach {who}"),
            StallCause::CannotAnswer => text!("{who} can hear {id}, but the way back is cut"),
            StallCause::LinkLosesAll => text!(
                "The network loses every message, one way or both, between {id} and {}",
                if nodes.len() > 1 { text!("each of {who}") } else { who }
            ),
            StallCause::DiskStopped => text!("{who} {has} a stalled disk, and can promise nothing new"),
            StallCause::LogAhead => text!("{who} would refuse {id}, whose log is behind"),
            StallCause::LaterTerm => text!("{who} {is} in a later term, and will not follow {id}"),
            StallCause::Rejecting => text!("{who} {has} been told to reject entries"),
            StallCause::Forgot => text!("{who} {has} lost entries that {id} remembers as acknowledged"),
            StallCause::SnapshotHeld => text!("The network is holding back {id}'s snapshot for {who}"),
            StallCause::SnapshotUnreported => {
                text!("{id} is still waiting to hear what became of its snapshot for {who}")
            }
            StallCause::SnapshotOmits => text!("{who} {is} missing from {id}'s saved snapshot, and will ignore it"),
        };
        text += text!(" {words}.").stating(Fact::Obstructed(id, cause, nodes));
    }
    text
}

/// Tells of the running voter that is nearest to winning.
pub fn of_election(view: &View, past: Past) -> Sentence {
    let running = view.nodes_where(NodeView::is_up);
    let candidates = view
        .nodes
        .iter()
        .filter(|node| node.is_up() && node.is_voter())
        .map(|node| (node, StallCauses::of(view, node)));
    let nearest = candidates.rev().max_by_key(|(node, causes)| {
        let can_win = node.membership.is_quorum(causes.free) && inability(node).is_none();
        let soonest = can_win
            .then_some((node.role != Role::Follower, node.election_elapsed as i64 - node.election_timeout as i64));
        (soonest, causes.free.len(), node.log.last().rank())
    });
    let Some((node, causes)) = nearest else {
        return match running.is_empty() {
            true => Sentence::new(text!("None is running.")).by(Rule::Election),
            false => {
                Sentence::new(text!("None that is running is a voter by its own configuration, so none campaigns."))
                    .by(Rule::ConfOnApply)
            }
        };
    };
    let (inability, causes) = (inability(node), causes.apart_from(node.id));
    let text = match (inability, node.membership.is_quorum(causes.free)) {
        (Some(why), true) => text!("{} {why}.", node.id),
        (Some(why), false) => text!("{} {why}. {}", node.id, short_of_votes(view, past, node, &causes)),
        (None, true) => can_win(view, node, causes.free),
        (None, false) => short_of_votes(view, past, node, &causes),
    };
    Sentence::new(text).by(Rule::Election).on_node(node.id)
}

/// Why a voter will send no vote request, to follow its name.
fn inability(node: &NodeView) -> Option<Text> {
    let mut unapplied = (node.applied + 1..=node.commit).filter_map(|index| node.log.get(index));
    match (node.frozen, unapplied.find(|entry| entry.conf_change().is_some())) {
        (Some(why), _) => Some(text!("{}, so its election timer stands still", frozen(why).0)),
        (None, Some(change)) => Some(text!("will not campaign until it has applied {}", label(change))),
        (None, None) => (node.disk_pace == Pace::Stopped && !node.breaks(BreakableRule::SyncBeforeSend))
            .then(|| text!("has a stalled disk, and may not ask for votes until its own is saved")),
    }
}

fn can_win(view: &View, node: &NodeView, free: NodeSet) -> Text {
    let id = node.id;
    let mut text = match node.role {
        Role::Follower => {
            let left = node.election_timeout.saturating_sub(node.election_elapsed).max(1);
            text!("{id} could win, and its election timer runs out in {}.", counted(left, "tick", "ticks"))
        }
        _ => text!("{id} is campaigning, and has yet to win."),
    };
    let ahead = view.nodes_where(|voter| voter.term > node.term + 1) & free;
    if !node.membership.is_quorum(free - ahead) {
        let is = agree(ahead, "is", "are");
        text += text!(" But {} {is} in a later term, and will not vote for {id} until it has caught up.", names(ahead))
            .stating(Fact::Obstructed(id, StallCause::LaterTerm, ahead));
    }
    let twins =
        view.nodes_where(|voter| voter.is_timeout_pinned && voter.election_timeout == node.election_timeout) & free;
    if twins.contains(id) && twins.len() > 1 {
        text += text!(" {} have the same pinned timeout, which can split the vote every time.", names(twins));
    }
    let fixed = view.nodes_where(|voter| voter.breaks(BreakableRule::RandomTimeouts)) & free;
    if fixed.contains(id) && fixed.len() > 1 {
        text += text!(" {} always use the same timeout, which can split the vote every time.", names(fixed));
    }
    let leased = view.nodes_where(|voter| {
        view.settings.check_quorum && voter.leader.is_some() && voter.election_elapsed < view.settings.election_tick
    }) & free;
    if node.role != Role::Follower && !node.membership.is_quorum(free - leased) {
        let (who, ignores) = (names(leased), agree(leased, "ignores", "ignore"));
        text += text!(" With check-quorum, {who} {ignores} it until an election timeout has passed with no leader.");
    }
    let rejecting = (view.nodes_where(|voter| voter.rejecting.is_some()) & free) - id.into();
    if !node.membership.is_quorum(free - rejecting) {
        let (who, has) = (names(rejecting), agree(rejecting, "has", "have"));
        text += text!(" If it wins, it cannot commit: {who} {has} been told to reject entries.")
            .stating(Fact::Obstructed(id, StallCause::Rejecting, rejecting));
    }
    text!("{text}{}", slowness(view, free))
}

fn short_of_votes(view: &View, past: Past, node: &NodeView, causes: &StallCauses) -> Text {
    let (id, electorate) = (node.id, Electorate::of(node.id, &node.membership));
    let alike = view.nodes_where(|other| {
        other.is_up() && other.is_voter() && (other.membership, other.commit) == (node.membership, node.commit)
    });
    let mut text = text!("{} {} the votes of {}.", names(alike), agree(alike, "needs", "each need"), electorate.need());
    text += blocked(node, causes);
    let last = past.last_committed().map_or(0, |entry| entry.index);
    let mut unheard = (node.commit + 1..=last).filter_map(|index| past.committed_at(index));
    if let Some(change) = unheard.find(|entry| entry.conf_change().is_some() && !past.has_failed(entry)) {
        let holders = view.holders(change);
        let (who, how) = if holders.contains(id) {
            (alike & holders, agree(alike & holders, "holds it without knowing that", "hold it without knowing that"))
        } else {
            (alike - holders, agree(alike - holders, "lacks it", "lack it"))
        };
        let fact = if holders.contains(id) { Fact::Among } else { Fact::Outside };
        text += text!(
            " {} is committed, but {} {how}, and so {} by the old configuration.",
            label(change),
            names(who),
            agree(who, "goes", "go")
        )
        .stating(Fact::Committed(change.key))
        .stating(fact(Group::Holding(change.key), who));
    }
    text
}
