//! Finds what a run is waiting for, and the least that would end the wait.

use super::cures::{Cure, CureSearch};
use super::goal::{Asking, Goal};
use crate::history::OperationRecord;
use crate::model::{Action, Call, ConfChange, KeyRequest, Kinds, NodeId, Verb, Write};
use crate::timeline::Timeline;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum StallKind {
    NoLeader,
    /// This leader would commit no new write.
    NoCommit(NodeId),
    /// The latest operation that has yet to end, by its place among them all.
    NoAnswer(usize),
    /// A `member` call is held back by a joint configuration that nothing is ending.
    CallWaits(Call),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stall {
    pub kind: StallKind,
    /// Each has worked on a copy, and is enough by itself. There are none if the search found none.
    pub cures: Vec<Cure>,
}

/// The cluster's stall, and then a client's and a `member` call's. There are none if all is well.
pub fn stalls(timeline: &Timeline) -> Vec<Stall> {
    let cluster = of_cluster(timeline);
    let client = of_client(timeline, cluster.as_ref().and_then(|stall| stall.cures.first()));
    cluster.into_iter().chain(client).chain(of_call(timeline)).collect()
}

/// Whatever else holds a call back is the cluster's own stall, or ends by itself.
fn of_call(timeline: &Timeline) -> Option<Stall> {
    let (call, view) = (timeline.world().waiting_call()?, timeline.view());
    let leader =
        view.leader().filter(|leader| !leader.membership.auto_leave && leader.would_take(&ConfChange::LEAVE))?;
    let cure = CureSearch::new(timeline, Goal::Served(call)).attempt(&[Action::Conf(leader.id, ConfChange::LEAVE)]);
    Some(Stall { kind: StallKind::CallWaits(call), cures: cure.into_iter().collect() })
}

fn of_cluster(timeline: &Timeline) -> Option<Stall> {
    let view = timeline.view();
    let mut search = CureSearch::new(timeline, Goal::Commit);
    let cures = search.smallest();
    let kind = match view.leader() {
        None => StallKind::NoLeader,
        // A run at its limits cannot go on, which is no fault of the leader's. Nor is a long backlog.
        Some(_) if search.has_met_a_limit() => return None,
        Some(leader) => {
            let needs_only_time =
                |cure: &Cure| cure.actions.is_empty() && (cure.node, cure.term) == (leader.id, leader.term);
            (leader.transferee.is_some() || !cures.iter().any(needs_only_time))
                .then_some(StallKind::NoCommit(leader.id))?
        }
    };
    Some(Stall { kind, cures })
}

fn of_client(timeline: &Timeline, cluster_cure: Option<&Cure>) -> Option<Stall> {
    let past = timeline.past();
    let place = past.operations().iter().rposition(|record| past.ending(record).is_none())?;
    let record = &past.operations()[place];
    let asking = Asking::of(&past.event(record.began).kind)?;
    let mut cures = CureSearch::new(timeline, Goal::Answer(asking)).smallest();
    // To send a write again that the log has run would run it twice.
    if cures.is_empty() && past.runs_of(record).next().is_none() {
        let view = timeline.view();
        let (repair, leader) = match cluster_cure {
            Some(cure) => ([&cure.actions[..], &[Action::Run(cure.ticks)]].concat(), Some(cure.node)),
            None => (Vec::new(), view.leader().map(|leader| leader.id)),
        };
        // A new leader turns reads away until it has committed something.
        let waits = [Vec::new(), vec![Action::Run(view.settings.election_tick)]];
        let mut search = CureSearch::new(timeline, Goal::NewAnswer);
        let cure =
            waits.iter().find_map(|wait| search.attempt(&[&repair[..], wait, &[ask_again(record, leader?)]].concat()));
        cures.extend(cure.filter(|cure| !runs_first_try(timeline, place, cure)));
    }
    Some(Stall { kind: StallKind::NoAnswer(place), cures })
}

/// Whether the write at `place` runs after all, unanswered, while `cure` is played.
fn runs_first_try(timeline: &Timeline, place: usize, cure: &Cure) -> bool {
    let mut fork = timeline.fork();
    let is_played =
        cure.actions.iter().cloned().chain([Action::Run(cure.ticks)]).all(|action| fork.apply(action).is_ok());
    is_played && fork.past().runs_of(&fork.past().operations()[place]).next().is_some()
}

fn ask_again(record: &OperationRecord, leader: NodeId) -> Action {
    let KeyRequest { key, verb } = &record.request;
    match (record.client, verb) {
        (None, Verb::Set(value)) => Action::Propose(leader, Write { key: (**key).into(), value: (**value).into() }),
        (None, &Verb::Get { local }) => Action::Read { node: leader, key: (**key).into(), local },
        _ => Action::Ask { request: record.request.clone(), by: None, at: Some(leader) },
    }
}
