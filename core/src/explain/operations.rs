//! Sentences about the clients behind `write` and `get`.

use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::{clipped, counted, key_request, label};
use crate::model::{ClientEvent, ClientSettings, Ending, KeyRequest, NoEffect, NodeId, Operation, TryOutcome, Verb};

pub fn sentence(event: &ClientEvent) -> Sentence {
    match event {
        ClientEvent::Configured(client, ClientSettings { timeout, retries, session }) => Sentence::new(text!(
            "From its next operation, {client} waits {} for an answer, {}, and has {}.",
            counted(*timeout, "tick", "ticks"),
            if *retries == 0 {
                "never retries".into()
            } else {
                format!("retries up to {}", counted(*retries, "time", "times"))
            },
            if *session { "a session" } else { "no session" }
        ))
        .by(if *session { Rule::Session } else { Rule::Client }),
        ClientEvent::Isolated(client) => {
            Sentence::new(text!("{client} is cut off. Its requests and answers are lost.")).by(Rule::Client)
        }
        ClientEvent::Tried { operation, attempt, node, outcome } => tried(operation, *attempt, *node, *outcome),
        ClientEvent::AnswerLost { operation, node } => Sentence::new(text!(
            "{node}'s answer about {} is lost, so {} goes on waiting.",
            key_request(&operation.request),
            operation.client
        ))
        .by(Rule::Client)
        .on_node(*node),
        ClientEvent::Ended { operation, ending, .. } => ended(operation, ending),
        ClientEvent::HadNoEffect { node, entry, why } => {
            let what = label(entry);
            let (text, rule) = match why {
                NoEffect::Refused(held) => {
                    let key = entry.key_request().map(|request| clipped(&request.key, 40)).unwrap_or_default();
                    (
                        text!(
                            "{node}'s store refuses {what}, since {key} {}. The entry stays committed.",
                            holding(held.as_deref())
                        ),
                        Rule::StoreRefuses,
                    )
                }
                NoEffect::Repeat => {
                    (text!("{node}'s store knows {what} as a repeat, and does not run it again."), Rule::Session)
                }
                NoEffect::Superseded => (
                    text!("{node}'s store skips {what}: it has already run a later write of that client's."),
                    Rule::Session,
                ),
            };
            Sentence::new(text).by(rule).on_entry(entry)
        }
    }
}

fn holding(value: Option<&str>) -> Text {
    value.map_or_else(|| text!("has no value"), |value| text!("is {}", clipped(value, 40)))
}

fn tried(operation: &Operation, attempt: u32, node: Option<NodeId>, outcome: TryOutcome) -> Sentence {
    let (client, what) = (operation.client, key_request(&operation.request));
    let whom = node.map(|node| text!(" at {node}")).unwrap_or_default();
    let mut text = match attempt {
        1 => text!("{client} tries {what}{whom}."),
        _ => text!(
            "{client} has had no answer for {}, and tries {what} again{whom}.",
            counted(operation.settings.timeout, "tick", "ticks")
        ),
    };
    text += match (outcome, node) {
        (TryOutcome::Arrived, _) => Text::default(),
        (TryOutcome::Lost, _) => text!(" The request is lost: {client} is cut off."),
        (TryOutcome::NotRunning, Some(node)) => text!(" But {node} is not running."),
        (TryOutcome::NotRunning, None) => text!(" But no node is running."),
    };
    Sentence::new(text).by(if attempt > 1 && !operation.request.verb.is_read() { Rule::Session } else { Rule::Client })
}

fn ended(operation: &Operation, ending: &Ending) -> Sentence {
    let Operation { client, request, .. } = operation;
    let what = key_request(request);
    let text = match ending {
        Ending::Ok(_) | Ending::Refused => text!("{client} hears {}.", answer(request, ending)),
        Ending::Failed => text!("{client} is turned away, and so knows that {what} had no effect."),
        Ending::Unknown if request.verb.is_read() => text!("{client} gives up on {what}, with no answer."),
        Ending::Unknown => text!("{client} gives up on {what}, and cannot tell whether it took effect or ever will."),
    };
    Sentence::new(text).by(if *ending == Ending::Refused { Rule::StoreRefuses } else { Rule::Client })
}

/// To follow "hears".
pub fn answer(request: &KeyRequest, ending: &Ending) -> Text {
    let (key, what) = (clipped(&request.key, 40), key_request(request));
    match (&request.verb, ending) {
        (Verb::Get { .. }, Ending::Ok(value)) => text!("that {key} {}", holding(value.as_deref())),
        (_, Ending::Ok(Some(sum))) => text!("that {what} made {key} {}", clipped(sum, 40)),
        (_, Ending::Ok(None)) => text!("that {what} succeeded"),
        (_, Ending::Refused) => text!("that the store refused {what}"),
        (_, Ending::Failed) => text!("that {what} was turned away"),
        (_, Ending::Unknown) => text!("nothing of {what}"),
    }
}
