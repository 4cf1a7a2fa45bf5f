//! Printing and parsing, seeking and forking must each lead to the state that playing did.

use super::check::{Check, CheckResult, FailedCheck, require};
use super::run::CheckedRun;
use crate::model::{NodeView, View};
use crate::script::{self, print_script};
use crate::timeline::Timeline;

pub fn check(run: &mut CheckedRun) -> CheckResult {
    let end = run.view().clone();
    plays_the_same(&run.timeline, &end)?;
    for (cursor, view) in run.landmarks.iter().rev() {
        run.timeline.seek(*cursor);
        require(run.timeline.view() == *view, Check::Replay, || {
            format!("seeking to step {cursor} gives another state")
        })?;
    }
    // This may fall inside a `run` or a `settle`, whose line the fork must then rewrite.
    let cursor = run.seed as usize % (run.timeline.end() / 2 + 1);
    run.timeline.seek(cursor);
    plays_the_same(&run.timeline.fork(), &run.timeline.view())?;
    run.timeline.seek(run.timeline.end());
    require(run.timeline.view() == end, Check::Replay, || "seeking to the end gives another state".into())
}

fn plays_the_same(timeline: &Timeline, view: &View) -> CheckResult {
    let claims = view.nodes.iter().map(|NodeView { id, status, role, term, commit, .. }| {
        format!("expect tick = {} and {id} is {status} and {id} is {role} and {id} term = {term} and {id} commit = {commit}\n", view.tick)
    });
    let replayed = script::play(&(print_script(timeline) + &claims.collect::<String>())).map_err(|error| {
        FailedCheck { check: Check::Replay, detail: format!("the printed script fails at {error}") }
    })?;
    let is_same = replayed.view() == *view && replayed.past().events().eq(timeline.past().events());
    require(is_same, Check::Replay, || format!("the printed script of {} steps gives another run", timeline.end()))
}
