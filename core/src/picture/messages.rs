//! Messages on the ring: waiting, leaving and arriving.

use super::emphasis::Emphasis;
use super::ring::{Ring, STACK, turned};
use super::shape::{Shape, anchored};
use super::term_colours::TermColours;
use crate::explain::{Subject, words};
use crate::history::Past;
use crate::model::{Event, EventKind, InFlight, Keyword, Message, MessageKind, NodeSet, PerNode, View};

/// What a message says, in a word or two. Heartbeat traffic says nothing.
pub fn summary(past: Past, message: &Message) -> String {
    match (message.kind, message.reject) {
        (MessageKind::Append, _) => match (message.entry_count, past.carried(message, message.index + 1)) {
            (0, _) => "append".into(),
            (1, Some(entry)) => words::short_label(entry, 10),
            (count, _) => format!("{count} entries"),
        },
        (MessageKind::AppendReply, true) => "✕ reject".into(),
        (MessageKind::AppendReply, false) => format!("ok {}", message.index),
        (MessageKind::Vote, _) => "vote?".into(),
        (MessageKind::PreVote, _) => "pre-vote?".into(),
        (MessageKind::VoteReply | MessageKind::PreVoteReply, true) => "✕ no".into(),
        (MessageKind::VoteReply | MessageKind::PreVoteReply, false) => "yes".into(),
        (MessageKind::Heartbeat | MessageKind::HeartbeatReply, _) => String::new(),
        (kind, _) => kind.word().into(),
    }
}

fn message_shape(past: Past, colours: TermColours, message: &Message, ring: &Ring, nth: usize, held: bool) -> Shape {
    let is_dot = ring.packed || (ring.crowded && nth > 0);
    let text =
        if is_dot { String::new() } else { format!("{}{}", if held { "‖ " } else { "" }, summary(past, message)) };
    let colour = match past.carried(message, message.index + 1) {
        Some(entry) => colours.class(entry.term),
        None if message.reject => "refusal",
        None => "plain",
    };
    let half = if text.is_empty() { 5 } else { 7 + words::columns(&text) as i32 * 13 / 4 };
    let (cos, sin) = ring.heading(message.from, message.to);
    // The arrowhead sits just outside the box, on the side that faces the recipient.
    let edge = (half as f32 / cos.abs()).min(if text.is_empty() { 5.0 } else { 9.0 / sin.abs() }) as i32 + 2;
    let arrow = turned(Shape::polygon("arrow", &[(edge, -4), (edge + 7, 0), (edge, 4)]), (cos, sin));
    let shape = Shape::new("g", &format!("message-tag {colour}")).with(Shape::circle("halo", (0, 0), 13)).with(arrow);
    if text.is_empty() {
        return shape.with(Shape::circle(
            if message.kind == MessageKind::Heartbeat { "beat" } else { "body" },
            (0, 0),
            half,
        ));
    }
    shape.with(Shape::rect("body", (-half, -9), 2 * half, 18, 9)).with(Shape::label("", (0, 4), &text))
}

/// The places taken so far on each link, and the links whose first place is taken.
#[derive(Default)]
struct Queues(PerNode<PerNode<usize>>, PerNode<NodeSet>);

impl Queues {
    /// On a crowded ring only the first place has a label, so it is kept for a message with something to say.
    fn join(&mut self, ring: &Ring, message: &Message) -> usize {
        let is_routine =
            message.kind.is_heartbeat_traffic() || (message.kind == MessageKind::Append && message.entry_count == 0);
        let (length, labelled) =
            (&mut self.0[message.from.slot()][message.to.slot()], &mut self.1[message.from.slot()]);
        if ring.crowded && !is_routine && !labelled.contains(message.to) {
            labelled.insert(message.to);
            return 0;
        }
        std::mem::replace(length, *length + 1) + usize::from(ring.crowded)
    }
}

pub fn in_flight(view: &View, past: Past, ring: &Ring, emphasis: Emphasis) -> Shape {
    let colours = TermColours::of(view, past);
    let (mut layer, mut queues, mut overflowing) = (Shape::new("g", ""), Queues::default(), Vec::new());
    for InFlight { message, held, .. } in &view.messages {
        let (nth, subject) = (queues.join(ring, message), Subject::Message(message.id));
        if nth < STACK {
            let shape = anchored(
                &format!("departing{}", emphasis.class(subject)),
                ring.at(message.from),
                ring.waiting_place(message, nth),
                message_shape(past, colours, message, ring, nth, *held),
            );
            layer.add(shape.selecting(subject, None).keyed(&message.id));
        } else if nth == STACK {
            overflowing.push(message);
        }
    }
    for message in overflowing {
        let hidden = queues.0[message.from.slot()][message.to.slot()] + usize::from(ring.crowded) - STACK;
        layer.add(
            Shape::label("note", ring.waiting_place(message, STACK), &format_args!("+{hidden}")).keyed(&message.id),
        );
    }
    layer
}

pub fn arriving(view: &View, past: Past, events: &[Event], ring: &Ring, drawn: NodeSet) -> Shape {
    let colours = TermColours::of(view, past);
    let (mut layer, mut queues) = (Shape::new("g", "").set("aria-hidden", &true), Queues::default());
    for event in events {
        let (EventKind::Delivered(message, _) | EventKind::Lost(message, _)) = &event.kind else { continue };
        let nth = queues.join(ring, message);
        if nth >= STACK || !drawn.contains(message.to) {
            continue;
        }
        let shape = message_shape(past, colours, message, ring, nth, false);
        let (class, shape) = match event.kind {
            EventKind::Lost(..) => ("vanishing", shape.with(Shape::path("slash", &"M-9-9l18 18M9-9l-18 18"))),
            _ => ("arriving", shape),
        };
        layer.add(anchored(class, ring.at(message.to), ring.waiting_place(message, nth), shape).keyed(&message.id));
    }
    layer
}
