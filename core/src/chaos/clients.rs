//! Holds client events to the state around them, and a run to linearizability where that is promised.

use super::check::{Check, Checked, require};
use super::witness::Moment;
use crate::explain;
use crate::history::{Linearizability, Past, linearizability};
use crate::model::{ClientEvent, ClientId, Ending, EventKind, Message, MessageKind, TryOutcome};

pub fn is_true(moment: &Moment, event: &ClientEvent) -> bool {
    let now = |client: ClientId| &moment.after.clients[&client];
    match event {
        ClientEvent::Configured(client, settings) => now(*client).settings == *settings,
        ClientEvent::Isolated(client) => now(*client).is_isolated,
        ClientEvent::Tried { operation, attempt, outcome, .. } => {
            *attempt <= operation.settings.retries + 1
                && (*outcome == TryOutcome::Lost) == now(operation.client).is_isolated
        }
        ClientEvent::AnswerLost { operation, .. } => now(operation.client).is_isolated,
        ClientEvent::Ended { operation, ending, .. } => {
            let is_in_a_log = || moment.past.entries().iter().any(|record| record.entry.operation() == Some(operation));
            now(operation.client).pending.is_none() && (*ending != Ending::Failed || !is_in_a_log())
        }
        ClientEvent::HadNoEffect { node, entry, .. } => moment.node(*node).1.applied >= entry.index,
    }
}

pub fn check_linearizable(past: Past) -> Checked {
    let is_safe_to_copy = |copy: &Message| !matches!(copy.kind, MessageKind::ReadIndex | MessageKind::Propose);
    let mut kinds = past.without_heartbeats(0).map(|(_, event)| &event.kind);
    let is_promised = kinds.all(|kind| match kind {
        EventKind::Wiped(_) => false,
        EventKind::ReadAnswered { read, by_lease, .. } => !read.local && !by_lease,
        EventKind::Client(ClientEvent::Tried { operation, attempt: 2.., .. }) => {
            operation.settings.session || operation.request.verb.is_read()
        }
        EventKind::Duplicated { copy, .. } => is_safe_to_copy(copy),
        _ => true,
    });
    match linearizability(past) {
        Linearizability::Broken(misfit) => {
            let told = explain::not_linearizable(past, misfit).text.to_string();
            require(!is_promised, Check::Linearizability, || told)
        }
        Linearizability::Holds => Ok(()),
        Linearizability::Undecided => {
            require(!is_promised, Check::Linearizability, || "the search ran out of its budget".into())
        }
    }
}
