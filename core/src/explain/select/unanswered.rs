//! Where a waiting client's request has got to.

use super::events::of_event;
use super::obstacles;
use super::standing::uncommitted;
use crate::explain::explanation::{Explanation, Unanswered};
use crate::history::{OperationRecord, Past};
use crate::model::{
    Entry, EventId, EventKind, Fate, InFlight, Message, MessageKind, NodeId, NodeView, Payload, ProposalOutcome,
    ReadOutcome, Reception, Role, View,
};
use crate::search::Asking;
use std::rc::Rc;

pub fn unanswered(view: &View, past: Past, record: &OperationRecord) -> Vec<Explanation> {
    let others = past.operations().iter().filter(|other| past.ending(other).is_none()).count() as u32 - 1;
    let mut told = vec![Unanswered::Waits { client: record.client, request: record.request.clone(), others }.into()];
    if let Some(((tried, asked), asking)) = past.tries(record).last().zip(Asking::of(&past.event(record.began).kind)) {
        let mut since = past.entries().iter().rev().take_while(|made| made.born > tried).map(|made| &made.entry);
        told.extend(
            match since.find(|entry| entry.proposal().is_some_and(|proposal| Asking::of_proposal(proposal) == asking)) {
                Some(entry) => in_the_log(view, past, entry, asked.and_then(|asked| view.node(asked))),
                None => on_the_way(view, past, asking, tried),
            },
        );
    }
    let isolated = record.client.filter(|client| view.clients.get(client).is_some_and(|client| client.is_isolated));
    told.extend(isolated.map(|client| Unanswered::ClientCutOff(client).into()));
    told
}

/// The cluster's own stall speaks for its latest leader, so this speaks only for an older one.
fn stale_leader(view: &View, id: NodeId) -> Option<&NodeView> {
    view.node(id).filter(|&node| node.role == Role::Leader && view.leader() != Some(node))
}

fn obstacles_of(view: &View, leader: Option<&NodeView>) -> Vec<Explanation> {
    leader.into_iter().flat_map(|leader| obstacles::of_leader(view, leader)).map(Explanation::from).collect()
}

fn in_the_log(view: &View, past: Past, entry: &Rc<Entry>, asked: Option<&NodeView>) -> Vec<Explanation> {
    match (past.fate(entry), asked) {
        (Fate::Overwritten, _) => vec![Unanswered::EntryIsGone(entry.clone()).into()],
        (Fate::Committed, Some(node)) => {
            let is_removed = view.leader().is_some_and(|leader| !leader.membership.members().contains(node.id));
            let why = match (
                node.is_up(),
                node.commit >= entry.index && node.log.holds(entry),
                node.applied >= entry.index,
            ) {
                (false, ..) => Unanswered::AskedIsDown,
                (_, false, _) if is_removed => Unanswered::AskedIsRemoved,
                (_, false, _) => Unanswered::AskedHasNotLearned,
                (.., false) => Unanswered::AskedHasNotApplied,
                _ => Unanswered::AskedIsPastIt,
            };
            vec![why(entry.clone(), node.id).into()]
        }
        _ => {
            let author = stale_leader(view, entry.author).filter(|author| author.log.holds(entry));
            let spread = uncommitted(view, past, entry, author)
                .into_iter()
                .map(|part| Explanation::Whereabouts(entry.clone(), part));
            spread.chain(obstacles_of(view, author)).collect()
        }
    }
}

fn on_the_way(view: &View, past: Past, asking: Asking, tried: EventId) -> Vec<Explanation> {
    let news = past.without_heartbeats(tried).rfind(|(_, event)| Asking::of(&event.kind) == Some(asking));
    let Some((id, event)) = news else { return Vec::new() };
    let sequel = match &event.kind {
        EventKind::Proposed { node, outcome: ProposalOutcome::Forwarded(_), .. }
        | EventKind::ReadAsked { node, outcome: ReadOutcome::Forwarded(_), .. } => {
            vec![forwarded(view, asking, *node).into()]
        }
        EventKind::ReadAsked {
            read,
            node,
            outcome:
                ReadOutcome::Confirming(_) | ReadOutcome::Alone | ReadOutcome::OtherIsAlone(_) | ReadOutcome::Leased,
        } => with_the_leader(view, past, id, *node, read.asked),
        EventKind::ReadWaits { read, .. } => {
            first_since(past, id, |kind| kind.stops() == Some(read.asked)).into_iter().collect()
        }
        _ => Vec::new(),
    };
    recalled(past, id).into_iter().chain(sequel).collect()
}

fn in_flight(flight: &InFlight) -> Unanswered {
    Unanswered::InFlight { message: (&flight.message).into(), is_held: flight.held }
}

/// Its arrival would have been news, so a message that is nowhere else is lost.
fn forwarded(view: &View, asking: Asking, sender: NodeId) -> Unanswered {
    let carries_it = |flight: &&InFlight| match &flight.payload {
        Payload::Proposal(proposal) => Asking::of_proposal(proposal) == asking,
        Payload::Read(read) => Asking::of_read(read) == asking,
        _ => false,
    };
    match view.messages.iter().find(carries_it) {
        Some(flight) => in_flight(flight),
        None if view.node(sender).is_some_and(|node| node.withheld_messages > 0) => Unanswered::BehindDisk(sender),
        None => Unanswered::MessageLost,
    }
}

/// The read reached `leader` in event `arrival`.
fn with_the_leader(view: &View, past: Past, arrival: EventId, leader: NodeId, asked: NodeId) -> Vec<Explanation> {
    let is_reply =
        |message: &Message| (message.kind, message.from, message.to) == (MessageKind::ReadIndexReply, leader, asked);
    let reply = past.without_heartbeats(arrival).rev().find_map(|(_, event)| match event.kind {
        EventKind::Sent(message) if is_reply(&message) => Some(message),
        _ => None,
    });
    let setback = first_since(past, arrival, |kind| match kind {
        EventKind::Lost(message, _)
        | EventKind::Delivered(message, Reception::Ignored(_) | Reception::StaleTerm { .. }) => is_reply(message),
        _ => (reply.is_none() && kind.ends_leadership_of() == Some(leader)) || kind.stops() == Some(asked),
    });
    match setback.or_else(|| Some(after_reply(view, &reply?)?.into())) {
        Some(told) => vec![told],
        None => obstacles_of(view, stale_leader(view, leader)),
    }
}

fn after_reply(view: &View, reply: &Message) -> Option<Unanswered> {
    let Message { id, to: node, index, .. } = *reply;
    let commit = view.node(node)?.commit;
    let flight = view.messages.iter().find(|flight| flight.message.id == id);
    flight.map(in_flight).or((commit < index).then_some(Unanswered::BehindReadIndex { node, index, commit }))
}

fn first_since(past: Past, first: EventId, test: impl Fn(&EventKind) -> bool) -> Option<Explanation> {
    recalled(past, past.without_heartbeats(first).find(|(_, event)| test(&event.kind))?.0)
}

fn recalled(past: Past, id: EventId) -> Option<Explanation> {
    Some(Explanation::Recalled(id, past.event(id).tick, Box::new(of_event(past, id)?)))
}
