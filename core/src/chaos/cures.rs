//! Pastes a printed cure back as a reader would, and looks in the history for what was promised.

use super::check::{Check, CheckResult, FailedCheck, require};
use crate::history::{OperationRecord, Past, is_linearizable};
use crate::model::{EventKind, Log, OperationStatus, OperatorEvent};
use crate::script::play_more;
use crate::search::{Cure, Stall, StallKind};
use crate::timeline::Timeline;
use itertools::Itertools;

/// `told` is the stall's explanation.
pub fn check(before: &Timeline, stall: &Stall, cure: &Cure, told: &str) -> CheckResult {
    let pasted = cure.lines().iter().join("; ");
    let fails = |what: &str| format!("“{pasted}” {what}, in: {told}");
    let play = |run: &Timeline, lines: &str| {
        play_more(run, lines).map_err(|error| FailedCheck { check: Check::Cure, detail: fails(&error.to_string()) })
    };
    require(told.contains(&format!("“{pasted}”")), Check::Cure, || fails("is not printed whole"))?;
    let cured = play(before, &pasted)?;
    require(ends_the_stall(before.past(), cured.past(), stall, cure), Check::Cure, || fails("does not end the stall"))?;

    let later = play(&cured, &format!("run {}", 10 * before.settings().long_wait()))?;
    let (view, place) = (later.view(), later.past().operations().len());
    let leader = view.leader().ok_or_else(|| FailedCheck { check: Check::Cure, detail: fails("leaves no leader") })?;
    let mut end = play(&later, &format!("propose {} later=1", leader.id))?;
    let status = |run: &Timeline| run.past().status(&run.past().operations()[place]);
    while status(&end) == OperationStatus::Pending && end.end() < later.end() + 2_000 {
        end = play(&end, "run 1")?;
    }
    require(status(&end) == OperationStatus::Ok, Check::Cure, || fails("leaves a cluster that takes no write"))?;
    let does_harm = does_harm(before, &end, stall, cure);
    require(!does_harm || !cure.is_safe(), Check::Cure, || fails("does harm, and does not say so"))
}

fn ends_the_stall(then: Past, now: Past, stall: &Stall, cure: &Cure) -> bool {
    match stall.kind {
        StallKind::NoLeader => {
            now.entries()[then.entries().len()..].iter().any(|record| now.commit_of(&record.entry).is_some())
        }
        // Only a write can show it, and one follows.
        StallKind::NoCommit(_) | StallKind::Untested(_) => true,
        StallKind::CallWaits(waiting) => now.without_heartbeats(then.event_count()).any(|(_, event)| {
            use OperatorEvent::{Proposing, Refused};
            matches!(event.kind, EventKind::Operator(Proposing { call, .. } | Refused(call, _)) if call == waiting)
        }),
        StallKind::NoAnswer(place) => {
            let record = &now.operations()[if cure.asks_again { then.operations().len() } else { place }];
            matches!(now.status(record), OperationStatus::Ok | OperationStatus::Refused)
        }
    }
}

fn does_harm(before: &Timeline, after: &Timeline, stall: &Stall, cure: &Cure) -> bool {
    let (then, now, view_then, view_now) = (before.past(), after.past(), before.view(), after.view());
    let holds = |log: &Log, write: &OperationRecord| {
        let mut entries = log.keys().filter_map(|key| now.entry(key));
        entries.any(|made| now.operation_of(&made.entry).is_some_and(|own| own.began == write.began))
    };
    let is_lost = |write: &OperationRecord| {
        let was_there = match view_then.leader() {
            Some(leader) => holds(&leader.log, write),
            None => view_then.nodes.iter().any(|node| holds(&node.log, write)),
        };
        (was_there || then.status(write) != OperationStatus::Ok)
            && view_now.leader().is_some_and(|leader| !holds(&leader.log, write))
    };
    let is_acknowledged = |write: &&OperationRecord| {
        let has_an_entry =
            now.entries().iter().any(|made| now.operation_of(&made.entry).is_some_and(|own| own.began == write.began));
        now.status(write) == OperationStatus::Ok && has_an_entry
    };
    let runs_twice = matches!(stall.kind, StallKind::NoAnswer(place)
        if cure.asks_again && now.runs_of(&now.operations()[place]).next().is_some());
    now.violations().len() > then.violations().len()
        || now.operations().iter().filter(is_acknowledged).any(is_lost)
        || runs_twice
        || (is_linearizable(then), is_linearizable(now)) == (Some(true), Some(false))
}
