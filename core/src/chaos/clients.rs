//! Holds client events to the state around them.

use super::witness::Occasion;
use crate::model::{ClientEvent, ClientId, Ending, TryOutcome};

pub fn is_true(moment: &Occasion, event: &ClientEvent) -> bool {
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
