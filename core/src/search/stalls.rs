//! Finds what a run is waiting for, and the least that would end the wait.

use super::cures::{Cure, CureSearch};
use super::goal::{Asking, Goal};
use crate::history::OperationRecord;
use crate::model::{Action, KeyRequest, NodeId, Verb, Write};
use crate::timeline::Timeline;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    NoLeader,
    /// This leader would commit no new write.
    NoCommit(NodeId),
    /// The latest operation that has yet to end, by its place among them all.
    NoAnswer(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stall {
    pub symptom: Symptom,
    /// Each has worked on a copy, and is enough by itself. There are none if the search found none.
    pub cures: Vec<Cure>,
}

/// The cluster's stall, and then a client's. There are none if all is well.
pub fn stalls(timeline: &Timeline) -> Vec<Stall> {
    let cluster = of_cluster(timeline);
    let client = of_client(timeline, cluster.as_ref().and_then(|stall| stall.cures.first()));
    cluster.into_iter().chain(client).collect()
}

fn of_cluster(timeline: &Timeline) -> Option<Stall> {
    let view = timeline.view();
    let mut search = CureSearch::new(timeline, Goal::Commit);
    let cures = search.smallest();
    let symptom = match view.leader() {
        None => Symptom::NoLeader,
        // A run at its limits cannot go on, which is no fault of the leader's.
        Some(_) if search.has_met_a_limit() => return None,
        Some(leader) => {
            let needs_only_time =
                |cure: &Cure| cure.actions.is_empty() && (cure.node, cure.term) == (leader.id, leader.term);
            (leader.transferee.is_some() || !cures.iter().any(needs_only_time))
                .then_some(Symptom::NoCommit(leader.id))?
        }
    };
    Some(Stall { symptom, cures })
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
        cures.extend(
            waits.iter().find_map(|wait| search.attempt(&[&repair[..], wait, &[ask_again(record, leader?)]].concat())),
        );
    }
    Some(Stall { symptom: Symptom::NoAnswer(place), cures })
}

fn ask_again(record: &OperationRecord, leader: NodeId) -> Action {
    let KeyRequest { key, verb } = &record.request;
    match (record.client, verb) {
        (None, Verb::Set(value)) => Action::Propose(leader, Write { key: (**key).into(), value: (**value).into() }),
        (None, &Verb::Get { local }) => Action::Read { node: leader, key: (**key).into(), local },
        _ => Action::Ask { request: record.request.clone(), by: None, at: Some(leader) },
    }
}
