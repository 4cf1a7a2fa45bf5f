//! Why a leader cannot commit, and why nobody leads. Each list speaks of one node's configuration.

use crate::explain::explanation::{Headcount, Obstacle};
use crate::history::Past;
use crate::model::{BreakableRule, Links, NodeSet, NodeView, Pace, Role, View};
use crate::search::{StallCause, StallCauses, after_next_change};
use itertools::Itertools;

/// What is in the way of `leader`'s next commit. Empty if nothing is seen to be.
pub fn of_leader(view: &View, leader: &NodeView) -> Vec<Obstacle> {
    let (id, causes) = (leader.id, StallCauses::of(view, leader));
    if let Some(why) = leader.frozen {
        return vec![Obstacle::Frozen(id, why)];
    }
    let mut obstacles: Vec<_> =
        leader.transferee.map(|to| Obstacle::Transferring { leader: id, to }).into_iter().collect();
    let has_removed_it = |judge: &&NodeView| judge.applied > leader.applied && !judge.membership.members().contains(id);
    let remover = view.nodes.iter().max_by_key(|node| node.applied).filter(has_removed_it);
    if !leader.membership.members().contains(id) {
        obstacles.push(Obstacle::LeaderIsNoMember(id));
    } else if !leader.membership.is_quorum(causes.free) {
        obstacles.extend(short_of_voters(view, leader, id.into(), &causes));
    } else if let Some(rival) = view.nodes.iter().find(|node| node.is_up() && node.term > leader.term) {
        obstacles.push(Obstacle::RivalTerm { node: rival.id, term: rival.term });
    } else {
        obstacles
            .extend(next_change(view, leader).unwrap_or_else(|| slowness(view, causes.free).into_iter().collect()));
    }
    obstacles.extend(remover.map(|judge| Obstacle::RemovedElsewhere {
        leader: id,
        judge: judge.id,
        membership: judge.membership,
    }));
    obstacles
}

fn blocked(asker: &NodeView, causes: &StallCauses) -> impl Iterator<Item = Obstacle> {
    causes.by_cause.iter().map(|(&cause, &nodes)| Obstacle::Blocked { asker: asker.id, cause, nodes })
}

/// `nodes` all have the configuration of `asker`.
fn short_of_voters(view: &View, asker: &NodeView, nodes: NodeSet, causes: &StallCauses) -> Vec<Obstacle> {
    let need = Obstacle::NeedsMajority { nodes, voters: Headcount::of(asker.id, &asker.membership, causes.free) };
    let bystanders = view.nodes_where(NodeView::is_up) - asker.membership.all_voters() - asker.id.into();
    let uncounted = bystanders.if_any().map(|nodes| Obstacle::Uncounted { judge: asker.id, nodes });
    [need].into_iter().chain(blocked(asker, causes)).chain(uncounted).collect()
}

/// How a change in `leader`'s log will stop it, if it will.
fn next_change(view: &View, node: &NodeView) -> Option<Vec<Obstacle>> {
    let (leader, (change, changed)) = (node.id, after_next_change(node)?);
    let (change, causes) = (node.log.get(change.index)?.clone(), StallCauses::of(view, &changed));
    if !changed.is_voter() {
        return Some(vec![Obstacle::WillLoseItsVote {
            leader,
            change,
            steps_down: !node.breaks(BreakableRule::StepDownWhenRemoved),
        }]);
    }
    let voters = Headcount::of(leader, &changed.membership, causes.free);
    (!voters.is_majority()).then(|| {
        [Obstacle::WillNeedOthers { leader, change, voters }].into_iter().chain(blocked(node, &causes)).collect()
    })
}

/// What is slow among `nodes`, if a question and its answer can outlast an election timeout.
fn slowness(view: &View, nodes: NodeSet) -> Option<Obstacle> {
    let links = nodes.iter().cartesian_product(nodes.iter()).filter(|(from, to)| from != to);
    let delay = links
        .map(|(from, to)| view.conditions.on(Links { from: Some(from), to: Some(to) }).max_delay)
        .max()
        .unwrap_or(0);
    let disks = view.nodes.iter().filter(|node| nodes.contains(node.id)).filter_map(|node| match node.disk_pace {
        Pace::Delayed(ticks @ 1..) => Some((ticks, node.id)),
        _ => None,
    });
    let (timeout, disk) = (view.settings.election_tick, disks.max());
    (2 * (delay + disk.map_or(0, |(ticks, _)| ticks)) >= timeout).then_some(Obstacle::TooSlow { timeout, delay, disk })
}

pub fn could_be_elected(view: &View, node: &NodeView) -> bool {
    node.is_up()
        && node.is_voter()
        && inability(node).is_none()
        && node.membership.is_quorum(StallCauses::of(view, node).free)
}

/// Tells of the running voter that is nearest to winning.
pub fn of_election(view: &View, past: Past) -> Vec<Obstacle> {
    let candidates = view
        .nodes
        .iter()
        .filter(|node| node.is_up() && node.is_voter())
        .map(|node| (node, StallCauses::of(view, node)));
    let nearest = candidates.rev().max_by_key(|(node, causes)| {
        let soonest =
            (node.role != Role::Follower, i64::from(node.election_elapsed) - i64::from(node.election_timeout));
        (could_be_elected(view, node).then_some(soonest), causes.free.len(), node.log.last().rank())
    });
    let Some((node, causes)) = nearest else {
        return vec![if view.nodes.iter().any(NodeView::is_up) {
            Obstacle::NoVoterRunning
        } else {
            Obstacle::NoneRunning
        }];
    };
    let causes = causes.apart_from(node.id);
    match (inability(node), node.membership.is_quorum(causes.free)) {
        (None, true) => can_win(view, node, causes.free),
        (Some(why), true) => vec![why],
        (why, false) => why.into_iter().chain(short_of_votes(view, past, node, &causes)).collect(),
    }
}

/// Why a voter will send no vote request.
fn inability(node: &NodeView) -> Option<Obstacle> {
    let mut unapplied = (node.applied + 1..=node.commit).filter_map(|index| node.log.get(index));
    match (node.frozen, unapplied.find(|entry| entry.conf_change().is_some())) {
        (Some(why), _) => Some(Obstacle::Frozen(node.id, why)),
        (None, Some(change)) => Some(Obstacle::UnappliedChange { node: node.id, change: change.clone() }),
        (None, None) => (node.disk_pace == Pace::Stopped && !node.breaks(BreakableRule::SyncBeforeSend))
            .then_some(Obstacle::CannotSaveVote(node.id)),
    }
}

fn can_win(view: &View, node: &NodeView, free: NodeSet) -> Vec<Obstacle> {
    let id = node.id;
    let among_free = |test: &dyn Fn(&NodeView) -> bool| view.nodes_where(test) & free;
    let if_needed = |nodes: NodeSet| (!node.membership.is_quorum(free - nodes)).then_some(nodes);
    let if_with_it = |nodes: NodeSet| (nodes.contains(id) && nodes.len() > 1).then_some(nodes);
    let pinned = among_free(&|voter| voter.is_timeout_pinned && voter.election_timeout == node.election_timeout);
    let fixed = among_free(&|voter| voter.breaks(BreakableRule::RandomTimeouts));
    let leased = among_free(&|voter| {
        view.settings.check_quorum && voter.leader.is_some() && voter.election_elapsed < view.settings.election_tick
    });
    let obstacles = [
        Some(match node.role {
            Role::Follower => Obstacle::CouldWin {
                node: id,
                ticks: node.election_timeout.saturating_sub(node.election_elapsed).max(1),
            },
            _ => Obstacle::Campaigning(id),
        }),
        if_needed(among_free(&|voter| voter.term > node.term + 1)).map(|nodes| Obstacle::Blocked {
            asker: id,
            cause: StallCause::LaterTerm,
            nodes,
        }),
        if_with_it(fixed).or(if_with_it(pinned)).map(Obstacle::SameTimeouts),
        if_needed(leased)
            .filter(|_| node.role != Role::Follower)
            .map(|voters| Obstacle::Leased { voters, candidate: id }),
        if_needed(among_free(&|voter| voter.rejecting.is_some() && voter.id != id))
            .map(|rejecting| Obstacle::CouldNotCommit { candidate: id, rejecting }),
        slowness(view, free),
    ];
    obstacles.into_iter().flatten().collect()
}

fn short_of_votes(view: &View, past: Past, node: &NodeView, causes: &StallCauses) -> Vec<Obstacle> {
    let alike = view.nodes_where(|other| {
        other.is_up() && other.is_voter() && (other.membership, other.commit) == (node.membership, node.commit)
    });
    let mut obstacles = short_of_voters(view, node, alike, causes);
    let last = past.last_committed().map_or(0, |entry| entry.index);
    let mut unheard = (node.commit + 1..=last).filter_map(|index| past.committed_at(index));
    if let Some(change) = unheard.find(|entry| entry.conf_change().is_some() && !past.has_failed(entry)) {
        let holders = view.holders(change);
        let hold_it = holders.contains(node.id);
        obstacles.push(Obstacle::UnknownChange {
            change: change.clone(),
            nodes: if hold_it { alike & holders } else { alike - holders },
            hold_it,
        });
    }
    let differs = |other: &&NodeView| other.is_up() && other.is_voter() && other.membership != node.membership;
    obstacles.extend(
        view.nodes
            .iter()
            .find(differs)
            .map(|other| Obstacle::OtherConfiguration { node: other.id, membership: other.membership }),
    );
    obstacles
}
