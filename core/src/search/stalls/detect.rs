//! Finds what a run is waiting for, and the least that would end the wait.

use super::attempt::Setback;
use super::cure::Cure;
use super::cure_search::CureSearch;
use super::goal::{Asking, Goal};
use super::repairs::{new_cluster, repairs};
use crate::model::{Action, Call, ConfChange, Kinds, NodeId};
use crate::timeline::Timeline;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum StallKind {
    NoLeader,
    /// This leader would commit no new write.
    NoCommit(NodeId),
    /// A limit keeps the search from telling whether this leader would.
    Untested(NodeId),
    /// The latest operation that has yet to end, by its place among them all.
    NoAnswer(usize),
    /// A `member` call is held back by a joint configuration that nothing is ending.
    CallWaits(Call),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stall {
    pub kind: StallKind,
    /// Each has worked on a copy, and is enough by itself. The safe ones come first.
    pub cures: Vec<Cure>,
    /// Why waiting is no cure, if it is none.
    pub waiting: Option<Setback>,
    /// Whether a limit cut the test of some commands short.
    pub has_met_a_limit: bool,
    /// A forced membership that has worked on a copy, if the voters that are missing have lost their disks.
    pub last_resort: Option<Cure>,
}

impl Stall {
    fn searched(kind: StallKind, mut search: CureSearch) -> Self {
        let cures = search.cures();
        Self {
            kind,
            cures,
            waiting: search.test(&[]).err(),
            has_met_a_limit: search.has_met_a_limit(),
            last_resort: None,
        }
    }

    fn has_a_safe_cure(&self) -> bool {
        self.cures.iter().any(Cure::is_safe)
    }
}

/// The cluster's stall, and then a client's and a `member` call's. There are none if all is well.
pub fn stalls(timeline: &Timeline) -> Vec<Stall> {
    let timeline = &timeline.fork();
    [of_cluster(timeline), of_client(timeline), of_call(timeline)].into_iter().flatten().collect()
}

fn of_cluster(timeline: &Timeline) -> Option<Stall> {
    let (view, mut search) = (timeline.view(), CureSearch::new(timeline, Goal::Commit));
    let searched = |kind, mut search: CureSearch| {
        let forcing = new_cluster(&view).filter(|_| search.reach(&[]).is_err());
        let last_resort = forcing.and_then(|actions| search.reach(&actions).ok());
        Some(Stall { last_resort, ..Stall::searched(kind, search) })
    };
    let Some(leader) = view.leader() else { return searched(StallKind::NoLeader, search) };
    match search.reach(&[]) {
        Ok(cure) if (cure.node, cure.term) == (leader.id, leader.term) && leader.transferee.is_none() => None,
        Err(Setback::Backlog) => None,
        Err(Setback::PastLimit) => {
            let kind = StallKind::Untested(leader.id);
            Some(Stall {
                kind,
                cures: Vec::new(),
                waiting: Some(Setback::PastLimit),
                has_met_a_limit: true,
                last_resort: None,
            })
        }
        _ => searched(StallKind::NoCommit(leader.id), search),
    }
}

fn of_client(timeline: &Timeline) -> Option<Stall> {
    let past = timeline.past();
    let place = past.operations().iter().rposition(|record| past.ending(record).is_none())?;
    let (record, kind) = (&past.operations()[place], StallKind::NoAnswer(place));
    let asking = Asking::of(&past.event(record.began).kind)?;
    let stall = Stall::searched(kind, CureSearch::new(timeline, Goal::Answer(asking)));
    // To send a write again that the log has run would run it twice.
    if stall.has_a_safe_cure() || stall.waiting != Some(Setback::NoProgress) || past.runs_of(record).next().is_some() {
        return Some(stall);
    }
    let again = Stall::searched(kind, CureSearch::asking_again(timeline, place));
    let has_met_a_limit = stall.has_met_a_limit || again.has_met_a_limit;
    let cures = if again.has_a_safe_cure() || stall.cures.is_empty() { again.cures } else { stall.cures };
    Some(Stall { cures, has_met_a_limit, ..stall })
}

/// Whatever else holds a call back is the cluster's own stall, or ends by itself.
fn of_call(timeline: &Timeline) -> Option<Stall> {
    let (call, view) = (timeline.world().waiting_call()?, timeline.view());
    let leader =
        view.leader().filter(|leader| !leader.membership.auto_leave && leader.would_take(&ConfChange::LEAVE))?;
    let (leave, mut search) =
        (Action::Conf(leader.id, ConfChange::LEAVE), CureSearch::new(timeline, Goal::Served(call)));
    let ways = [vec![leave.clone()], [repairs(&view), vec![leave]].concat()];
    let cure = ways.iter().filter_map(|way| search.test(way).ok()).min_by_key(|cure| !cure.is_safe());
    let (cures, has_met_a_limit) = (cure.into_iter().collect(), search.has_met_a_limit());
    Some(Stall { kind: StallKind::CallWaits(call), cures, waiting: None, has_met_a_limit, last_resort: None })
}
