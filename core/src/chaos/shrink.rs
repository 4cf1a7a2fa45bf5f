//! Makes a failing run as short and plain as it can be while it fails the same check.

use super::check::FailingRun;
use super::examine::examine;
use crate::model::{Action, Boot, MessageFilter, ReadMode, ReadyLoop, Settings, SnapshotSource};

pub fn shrink(mut best: FailingRun) -> FailingRun {
    loop {
        let before = (best.beginning.clone(), best.actions.clone());
        let mut span = best.actions.len().div_ceil(2);
        while span > 0 {
            let mut start = 0;
            while start < best.actions.len() {
                let mut actions = best.actions.clone();
                actions.drain(start..(start + span).min(actions.len()));
                if !adopt(&mut best, None, actions) {
                    start += span;
                }
            }
            span /= 2;
        }
        for nth in 0..best.actions.len() {
            for simpler in best.actions.get(nth).map(simpler_actions).unwrap_or_default() {
                let mut actions = best.actions.clone();
                actions[nth] = simpler;
                if adopt(&mut best, None, actions) {
                    break;
                }
            }
        }
        for simplify in SIMPLER_SETTINGS {
            let (settings, actions) = (simplify(best.beginning.settings), best.actions.clone());
            adopt(&mut best, Some(settings), actions);
        }
        if before == (best.beginning.clone(), best.actions.clone()) {
            return best;
        }
    }
}

/// A finding also lists the commands that ended the faults, so it can be longer than its candidate.
fn adopt(best: &mut FailingRun, settings: Option<Settings>, actions: Vec<Action>) -> bool {
    let most = best.actions.len();
    let mut beginning = best.beginning.with_settings(settings.unwrap_or(best.beginning.settings));
    beginning.logs = beginning.logs.iter().take(beginning.settings.size.into()).cloned().collect();
    match examine(best.seed, beginning, &actions) {
        Err(found)
            if found.failed.check == best.failed.check && (found.actions.len() < most || found.actions == actions) =>
        {
            *best = *found;
            true
        }
        _ => false,
    }
}

const SIMPLER_SETTINGS: [fn(Settings) -> Settings; 11] = [
    |settings| Settings { size: (settings.size - 1).max(1), ..settings },
    |settings| Settings { seed: 1, ..settings },
    |settings| Settings { election_tick: 10, longest_timeout: None, heartbeat_tick: 3, ..settings },
    |settings| Settings { pre_vote: false, ..settings },
    |settings| Settings { check_quorum: false, reads: ReadMode::Index, ..settings },
    |settings| Settings { batching: true, ..settings },
    |settings| Settings { snapshots: SnapshotSource::Fresh, ..settings },
    |settings| Settings { max_learners: 1, ..settings },
    |settings| Settings { ready_loop: ReadyLoop::Async, ..settings },
    |settings| Settings { max_inflight: 256, ..settings },
    |settings| Settings { boot: Boot::Snapshot, ..settings },
];

fn simpler_actions(action: &Action) -> Vec<Action> {
    match *action {
        Action::Run(count) => vec![Action::Settle(None), Action::Run(count / 2), Action::Run(count.saturating_sub(1))],
        Action::Tick { count, on } if count > 1 => vec![Action::Tick { count: count - 1, on }],
        Action::Deliver(_) | Action::Settle(Some(_)) => vec![Action::Settle(None), Action::Deliver(MessageFilter::ALL)],
        _ => Vec::new(),
    }
}
