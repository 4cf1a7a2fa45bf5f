//! Requires linearizability where it is promised, and a cause wherever it is lost.

use super::check::{Check, CheckResult, require};
use super::run::CheckedRun;
use crate::explain;
use crate::history::{Past, clash, is_linearizable};
use crate::model::{ClientEvent, EventKind, MessageKind};
use std::collections::BTreeSet;

pub fn check(run: &mut CheckedRun) -> CheckResult {
    let past = run.timeline.past();
    let Some(clash) = clash(past) else {
        let is_decided = is_linearizable(past).is_some();
        return require(is_decided || !is_promised(past), Check::Linearizability, || {
            "the search ran out of its budget".into()
        });
    };
    let told = explain::not_linearizable(past).expect("there is a clash");
    require(!is_promised(past), Check::Linearizability, || told.wording().to_string())?;
    require(!clash.causes.is_empty(), Check::Wording, || format!("“{}” names no cause", told.wording()))?;
    clash.causes.iter().for_each(|cause| run.tally.count(cause));
    run.explanations().check(&told, None)
}

fn is_promised(past: Past) -> bool {
    let mut appended = BTreeSet::new();
    past.without_heartbeats(0).all(|(_, event)| match &event.kind {
        EventKind::Wiped(_) | EventKind::BackupRestored { .. } | EventKind::Forced { .. } => false,
        EventKind::Breached(_, breach) => !breach.rule().protects_logs() && !breach.rule().protects_answers(),
        EventKind::ReadAnswered { read, by_lease, .. } => !read.local && !by_lease,
        EventKind::Client(ClientEvent::Tried { operation, attempt: 2.., .. }) => {
            operation.settings.session || operation.request.verb.is_read()
        }
        EventKind::Duplicated { copy, .. } => copy.kind != MessageKind::ReadIndex,
        // Only a copy brings one proposal to a log twice.
        EventKind::Appended { entry, .. } if entry.write().is_some() => {
            entry.operation().is_some_and(|operation| operation.settings.session)
                || appended.insert(entry.proposal().map(|proposal| proposal.id))
        }
        _ => true,
    })
}
