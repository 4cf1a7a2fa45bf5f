//! Where a waiting client's request has got to.

use super::events::sentence;
use super::facts::{Fact, Group};
use super::obstacles;
use super::standing::uncommitted;
use super::text::{Text, text};
use super::words::{counted, key_request, message_name};
use crate::history::{OperationRecord, Past};
use crate::model::{
    Entry, EventId, EventKind, Fate, InFlight, MessageKind, NodeId, NodeSet, NodeView, Payload, ProposalOutcome,
    ReadOutcome, Reception, Role, View,
};
use crate::search::Asking;

pub fn unanswered(view: &View, past: Past, record: &OperationRecord) -> Text {
    let what = key_request(&record.request);
    let mut text = match record.client {
        Some(client) => text!("{client} is still waiting for an answer to {what}"),
        None => text!("A client is still waiting for an answer to {what}"),
    };
    text += match past.operations().iter().filter(|other| past.ending(other).is_none()).count() as u32 - 1 {
        0 => text!("."),
        others => text!(", and {} too.", counted(others, "earlier request waits", "earlier requests wait")),
    };
    let Some(((tried, asked), asking)) = past.tries(record).last().zip(Asking::of(&past.event(record.began).kind))
    else {
        return text;
    };
    let mut since = past.entries().iter().rev().take_while(|made| made.born > tried).map(|made| &made.entry);
    text += match since.find(|entry| entry.proposal().is_some_and(|proposal| Asking::of_proposal(proposal) == asking)) {
        Some(entry) => in_the_log(view, past, entry, asked.and_then(|asked| view.node(asked))),
        None => on_the_way(view, past, asking, tried),
    };
    match record.client.and_then(|client| view.clients.get(&client)) {
        Some(client) if client.is_isolated => text!("{text} Until the network heals, no answer can reach it."),
        _ => text,
    }
}

fn in_the_log(view: &View, past: Past, entry: &Entry, asked: Option<&NodeView>) -> Text {
    let (index, key) = (entry.index, entry.key);
    match (past.fate(entry), asked) {
        (Fate::Overwritten, _) => text!(" No node holds its entry any more, and nothing tells the client.")
            .stating(Fact::Named(Group::Holding(key), NodeSet::EMPTY)),
        (Fate::Committed, Some(node)) => {
            let why = match (node.is_up(), node.commit >= index && node.log.holds(entry), node.applied >= index) {
                (false, ..) => "is not running",
                (_, false, _) => "has not learned that",
                (.., false) => "has yet to apply it",
                _ => "is past that index, so its answer was lost, or the entry reached it inside a snapshot",
            };
            text!(" It is committed at index {index}. {}, which was asked, {why}.", node.id)
                .stating(Fact::Committed(key))
        }
        _ => {
            // The cluster's own stall speaks for its latest leader.
            let is_stale_leader = |node: &&NodeView| node.role == Role::Leader && view.leader() != Some(node);
            let author = view.node(entry.author).filter(is_stale_leader);
            let obstacles = author.map(|author| obstacles::of_leader(view, author)).unwrap_or_default();
            text!(" Its entry, at index {index}, is on {}{obstacles}", uncommitted(view, past, entry))
        }
    }
}

fn on_the_way(view: &View, past: Past, asking: Asking, tried: EventId) -> Text {
    let news = past.without_heartbeats(tried).rfind(|(_, event)| Asking::of(&event.kind) == Some(asking));
    let Some((id, event)) = news else { return Text::default() };
    let told =
        sentence(past, id).map(|told| text!(" At tick {}: {}", event.tick, told.text.as_of(id))).unwrap_or_default();
    let sequel = match &event.kind {
        EventKind::Proposed { node, outcome: ProposalOutcome::Forwarded(_), .. }
        | EventKind::ReadAsked { node, outcome: ReadOutcome::Forwarded(_), .. } => forwarded(view, asking, *node),
        EventKind::ReadAsked {
            read,
            node,
            outcome: ReadOutcome::Confirming(_) | ReadOutcome::Alone | ReadOutcome::Leased,
        } => with_the_leader(view, past, id, *node, read.asked),
        _ => Text::default(),
    };
    text!("{told}{sequel}")
}

/// Its arrival would have been news, so a message that is nowhere else is lost.
fn forwarded(view: &View, asking: Asking, sender: NodeId) -> Text {
    let carries_it = |flight: &&InFlight| match &flight.payload {
        Payload::Proposal(proposal) => Asking::of_proposal(proposal) == asking,
        Payload::Read(read) => Asking::of_read(read) == asking,
        _ => false,
    };
    match view.messages.iter().find(carries_it) {
        Some(InFlight { message, held: true, .. }) => text!(" The network is holding {} back.", message_name(message)),
        Some(InFlight { message, .. }) => text!(" It is in flight, as {}.", message_name(message)),
        None if view.node(sender).is_some_and(|node| node.withheld_messages > 0) => {
            text!(" {sender}'s messages wait for its disk.")
        }
        None => text!(" That message was lost, and the crate does not resend it."),
    }
}

/// The read reached `leader` in event `arrival`.
fn with_the_leader(view: &View, past: Past, arrival: EventId, leader: NodeId, asked: NodeId) -> Text {
    let setback = past.without_heartbeats(arrival).find(|(_, event)| match event.kind {
        EventKind::Lost(message, _)
        | EventKind::Delivered(message, Reception::Ignored(_) | Reception::StaleTerm { .. }) => {
            (message.kind, message.to) == (MessageKind::ReadIndexReply, asked)
        }
        ref kind => kind.ends_leadership_of() == Some(leader) || kind.stops() == Some(asked),
    });
    match setback.and_then(|(id, event)| Some((event.tick, sentence(past, id)?.text.as_of(id)))) {
        Some((tick, told)) => text!(" At tick {tick}: {told}"),
        None => view
            .node(leader)
            .filter(|&node| view.leader() != Some(node))
            .map(|node| obstacles::of_leader(view, node))
            .unwrap_or_default(),
    }
}
