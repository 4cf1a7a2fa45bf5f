//! Where a waiting client's request has got to.

use super::counts::number;
use super::events::sentence;
use super::facts::{Fact, Group, Measure};
use super::stall_causes;
use super::standing::uncommitted;
use super::text::{Text, text};
use super::words::{counted, key_request, message_name};
use crate::history::{OperationRecord, Past};
use crate::model::{
    Entry, EventId, EventKind, Fate, InFlight, Message, MessageKind, NodeId, NodeSet, NodeView, Payload,
    ProposalOutcome, ReadOutcome, Reception, Role, View,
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
    let is_removed =
        |node: &NodeView| view.leader().is_some_and(|leader| !leader.membership.members().contains(node.id));
    match (past.fate(entry), asked) {
        (Fate::Overwritten, _) => text!(" No node holds its entry any more, and nothing tells the client.")
            .stating(Fact::Named(Group::Holding(key), NodeSet::EMPTY)),
        (Fate::Committed, Some(node)) => {
            let why = match (node.is_up(), node.commit >= index && node.log.holds(entry), node.applied >= index) {
                (false, ..) => "is not running",
                (_, false, _) if is_removed(node) => {
                    "has not learned that, and the leader sends nothing to a removed node"
                }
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
            let causes = author.map(|author| stall_causes::of_leader(view, author)).unwrap_or_default();
            text!(" Its entry, at index {index}, is on {}{causes}", uncommitted(view, past, entry))
        }
    }
}

fn on_the_way(view: &View, past: Past, asking: Asking, tried: EventId) -> Text {
    let news = past.without_heartbeats(tried).rfind(|(_, event)| Asking::of(&event.kind) == Some(asking));
    let Some((id, event)) = news else { return Text::default() };
    let told = told_at(past, id).unwrap_or_default();
    let sequel = match &event.kind {
        EventKind::Proposed { node, outcome: ProposalOutcome::Forwarded(_), .. }
        | EventKind::ReadAsked { node, outcome: ReadOutcome::Forwarded(_), .. } => forwarded(view, asking, *node),
        EventKind::ReadAsked {
            read,
            node,
            outcome:
                ReadOutcome::Confirming(_) | ReadOutcome::Alone | ReadOutcome::OtherIsAlone(_) | ReadOutcome::Leased,
        } => with_the_leader(view, past, id, *node, read.asked),
        EventKind::ReadWaits { read, .. } => {
            first_since(past, id, |kind| kind.stops() == Some(read.asked)).unwrap_or_default()
        }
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
    let stale_leader = view.node(leader).filter(|&node| view.leader() != Some(node));
    setback
        .or_else(|| after_reply(view, &reply?))
        .or_else(|| Some(stall_causes::of_leader(view, stale_leader?)))
        .unwrap_or_default()
}

fn after_reply(view: &View, reply: &Message) -> Option<Text> {
    let Message { id, from, to, index, .. } = *reply;
    let sent = text!(" {from} has since sent {to} an index to read at, in {}", message_name(reply));
    let commit = view.node(to)?.commit;
    match view.messages.iter().find(|flight| flight.message.id == id) {
        Some(InFlight { held: true, .. }) => Some(text!("{sent}, which the network is holding back.")),
        Some(_) => Some(text!("{sent}, which is in flight.")),
        None => (commit < index).then(|| {
            let commit = number(Measure::Commit(to), commit);
            text!("{sent}. That is index {index}, and {to} has committed only up to {commit}.")
        }),
    }
}

fn first_since(past: Past, first: EventId, test: impl Fn(&EventKind) -> bool) -> Option<Text> {
    told_at(past, past.without_heartbeats(first).find(|(_, event)| test(&event.kind))?.0)
}

fn told_at(past: Past, id: EventId) -> Option<Text> {
    Some(text!(" At tick {}: {}", past.event(id).tick, sentence(past, id)?.text.dated(id)))
}
