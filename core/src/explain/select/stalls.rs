//! Why nothing is happening, and what has been seen to cure it.

use super::disasters::survivor;
use super::obstacles;
use super::unanswered::unanswered;
use crate::explain::explanation::{Advice, Disaster, Explanation, Obstacle};
use crate::history::Past;
use crate::model::{NodeView, View};
use crate::search::{self, Cure, PermanentStall, Setback, Stall, StallCauses, StallKind};

/// `view` must include the messages.
pub fn stall(view: &View, past: Past, stall: &Stall) -> Vec<Explanation> {
    let mut told = diagnosis(view, past, stall.kind);
    let is_the_clusters = matches!(stall.kind, StallKind::NoLeader | StallKind::NoCommit(_));
    match permanent_stall(view, past).filter(|_| stall.cures.is_empty() && is_the_clusters) {
        _ if matches!(stall.kind, StallKind::Untested(_)) || !view.is_playable => {}
        Some(permanent) => told.push(permanent),
        None => told.extend(advice(past, stall).into_iter().map(Explanation::from)),
    }
    told.extend(stall.last_resort.clone().map(|cure| Disaster::LastResort(survivor(past, cure.node), cure).into()));
    told
}

/// What is stuck and why, with no advice.
pub fn diagnosis(view: &View, past: Past, kind: StallKind) -> Vec<Explanation> {
    let (stuck, causes) = match kind {
        StallKind::NoAnswer(place) => return unanswered(view, past, &past.operations()[place]),
        StallKind::NoLeader if !view.is_playable => (Obstacle::UnplayableLogs, Vec::new()),
        StallKind::NoLeader => (Obstacle::NoLeader, obstacles::of_election(view, past)),
        StallKind::NoCommit(id) => {
            let leader = view.node(id).expect("a stall is explained by the view in which it was found");
            (Obstacle::NoCommit { leader: id, term: leader.term }, obstacles::of_leader(view, leader))
        }
        StallKind::Untested(id) => (Obstacle::Untested(id), Vec::new()),
        StallKind::CallWaits(call) => (Obstacle::CallWaits(call), Vec::new()),
    };
    [stuck].into_iter().chain(causes).map(Explanation::from).collect()
}

/// A stall that needs no search: the leader cannot reach a majority, and no other node is about to take over.
pub fn visible_stall(view: &View) -> Option<StallKind> {
    let mut electable = view.nodes.iter().filter(|node| obstacles::could_be_elected(view, node));
    let Some(leader) = view.leader() else {
        return (electable.next().is_none() || !view.is_playable).then_some(StallKind::NoLeader);
    };
    let misses_the_leader = |node: &NodeView| {
        node.id != leader.id && (view.is_cut(leader.id, node.id) || node.term > leader.term || leader.frozen.is_some())
    };
    let is_blocked = !leader.membership.is_quorum(StallCauses::of(view, leader).free);
    (is_blocked && !electable.any(misses_the_leader)).then_some(StallKind::NoCommit(leader.id))
}

/// The one explanation that says most about a stall which time does not end.
pub fn lasting_cause(view: &View, past: Past) -> Option<Explanation> {
    let permanent = permanent_stall(view, past)?;
    let causes = if view.leader().is_none() { obstacles::of_election(view, past) } else { Vec::new() };
    Some(
        causes
            .into_iter()
            .find(|cause| matches!(cause, Obstacle::UnknownChange { .. }))
            .map_or(permanent, Explanation::from),
    )
}

/// Why the cluster cannot progress by itself. It gives no commands, because a cure is offered only after a test.
/// `view` must include the messages.
pub fn permanent_stall(view: &View, past: Past) -> Option<Explanation> {
    let leading = view.leader().map(|leader| (leader.id, leader.term));
    let obstacle = match search::permanent_stall(view, past)? {
        PermanentStall::AllBlank => Obstacle::AllBlank,
        PermanentStall::NobodyElectable { absent } => {
            Obstacle::NobodyElectable { candidates: view.nodes_where(|node| node.is_up() && node.is_voter()), absent }
        }
        PermanentStall::SnapshotOmits(nodes) => {
            leading.map(|(leader, term)| Obstacle::SnapshotOmits { leader, term, nodes })?
        }
        PermanentStall::NeedsFounders(nodes) => {
            leading.map(|(leader, term)| Obstacle::NeedsFounders { leader, term, nodes })?
        }
        PermanentStall::SilentlyAhead(nodes) => {
            leading.map(|(leader, term)| Obstacle::SilentlyAhead { leader, term, nodes })?
        }
        PermanentStall::Halted(nodes) => leading.map(|(leader, term)| Obstacle::Halted { leader, term, nodes })?,
    };
    Some(obstacle.into())
}

fn advice(past: Past, stall: &Stall) -> Vec<Advice> {
    let (safe, harmful): (Vec<Cure>, Vec<Cure>) = stall.cures.iter().cloned().partition(Cure::is_safe);
    let write = match stall.kind {
        StallKind::NoAnswer(place) => Some(&past.operations()[place]).filter(|record| !record.request.verb.is_read()),
        _ => None,
    };
    let waiting = stall.waiting.and_then(|setback| match setback {
        Setback::NoProgress if stall.kind == StallKind::NoLeader => Some(Advice::WaitingBringsNoCommit),
        Setback::NoProgress => Some(Advice::WaitingFails),
        Setback::DoesNotLast => Some(Advice::WaitingDoesNotLast),
        Setback::Backlog => Some(Advice::LongBacklog),
        Setback::PastLimit => None,
    });
    let risk = (write.is_some() && safe.iter().any(|cure| cure.asks_again)).then_some(Advice::RetryIsRisky);
    let cure = match &safe[..] {
        [] if !harmful.is_empty() => Advice::NoSafeCure,
        [] if stall.has_met_a_limit => Advice::PastLimit,
        [] if write.is_some_and(|record| past.runs_of(record).next().is_some()) => Advice::DoNotSendAgain,
        [] => Advice::NoCure,
        [cure] if cure.actions.is_empty() => Advice::OnlyTime(stall.kind, cure.clone()),
        [cure] => Advice::OneCure(stall.kind, cure.clone()),
        _ => Advice::Cures(safe),
    };
    [waiting, Some(cure), risk].into_iter().flatten().chain(harmful.into_iter().map(Advice::Harmful)).collect()
}
