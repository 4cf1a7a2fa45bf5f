//! Nodes on a ring, the links between them, and the messages on the links.

use super::shape::{Point, Shape};
use super::{Emphasis, term_class};
use crate::explain::{Subject, words};
use crate::history::Past;
use crate::model::*;

/// The canvas when there is room enough. It is then scaled up to fill that room.
pub const CLUSTER_SIZE: (i32, i32) = (460, 310);
/// More messages than this on one link show as a count.
const STACK: usize = 3;

struct Ring {
    size: (i32, i32),
    places: PerNode<Point>,
    radius: i32,
    crowded: bool,
}

/// Bhaskara's approximation, which is good to a pixel and keeps libm out of the wasm.
fn sine(degrees: i32) -> f32 {
    let (half_turn, sign) = (degrees.rem_euclid(180), if degrees.rem_euclid(360) < 180 { 1.0 } else { -1.0 });
    let product = (half_turn * (180 - half_turn)) as f32;
    sign * 4.0 * product / (40_500.0 - product)
}

impl Ring {
    /// A small `room` gets a tighter ring rather than smaller text.
    fn new(nodes: NodeSet, room: (i32, i32)) -> Self {
        let count = nodes.len() as i32;
        let height = room.1.clamp(if count > 9 { 280 } else { 210 }, CLUSTER_SIZE.1);
        let width = (room.0 * height / room.1.max(1)).clamp(320, 660);
        let radius = match count {
            0..=5 if height >= 250 => 27,
            0..=9 if height >= 250 || count <= 5 => 22,
            _ => 18,
        };
        let angle = |nth: i32| 360 * nth / count - if count == 2 { 90 } else { 0 };
        // An odd ring has no node at the very bottom, so stretch it to use that room.
        let lowest = (0..count).map(|nth| -sine(angle(nth) + 90)).fold(0.0, f32::max);
        let (top, span) = (radius + 27, height - 2 * radius - 50);
        let reach = if count <= 4 { 160.min(width / 2 - 50) } else { width / 2 - if width > 520 { 112 } else { 38 } };
        let mut places = PerNode::default();
        for (nth, node) in (0..).zip(nodes.iter()) {
            let depth = if count <= 2 { 0.5 } else { (1.0 - sine(angle(nth) + 90)) / (1.0 + lowest) };
            places[node.slot()] =
                (width / 2 + (sine(angle(nth)) * reach as f32) as i32, top + (depth * span as f32) as i32);
        }
        Self { size: (width, height), places, radius, crowded: count > 5 }
    }

    /// Where a node's role is written, and how that text is aligned: on the outside of the ring.
    fn caption(&self, (x, y): Point) -> (Point, &'static str) {
        let (width, height) = self.size;
        match x - width / 2 {
            offset if self.crowded && width > 520 && offset > 120 => ((self.radius + 10, 4), " start"),
            offset if self.crowded && width > 520 && offset < -120 => ((-self.radius - 10, 4), " end"),
            _ if y < height / 3 || (self.crowded && y < height / 2) => ((0, -self.radius - 10), ""),
            _ => ((0, self.radius + 18), ""),
        }
    }

    fn at(&self, node: NodeId) -> Point {
        self.places[node.slot()]
    }

    fn along(&self, from: NodeId, to: NodeId, percent: i32) -> Point {
        let (from, to) = (self.at(from), self.at(to));
        (from.0 + (to.0 - from.0) * percent / 100, from.1 + (to.1 - from.1) * percent / 100)
    }

    fn heading(&self, from: NodeId, to: NodeId) -> (f32, f32) {
        heading(self.at(from), self.at(to))
    }

    /// Where the `nth` message on a link waits: on the recipient's half, where a broadcast has fanned out.
    /// A crowded ring has no room on its links, so there it waits just inside the follower's end.
    fn berth(&self, message: &Message, nth: usize) -> Point {
        if !self.crowded {
            let (x, y) = self.along(message.from, message.to, 62);
            return (x, y + [0, -19, 19, 38][nth.min(STACK)]);
        }
        let is_reply = message.kind.word().ends_with("reply");
        let (end, middle) =
            (self.at(if is_reply { message.from } else { message.to }), (self.size.0 / 2, self.size.1 / 2));
        let (cos, sin) = heading((end.0, end.1 * 3), (middle.0, middle.1 * 3));
        let inward = if middle.0 < end.0 { -1 } else { 1 };
        let (x, y) =
            (end.0 + (cos * (self.radius + 34) as f32) as i32, end.1 + (sin * (self.radius + 15) as f32) as i32);
        (x + inward * ([0, 36, 52, 70][nth.min(STACK)] + if is_reply { 14 } else { 0 }), y)
    }
}

/// The cosine and sine of the direction from one point to another.
fn heading(from: Point, to: Point) -> (f32, f32) {
    let (x, y) = ((to.0 - from.0) as f32, (to.1 - from.1) as f32);
    let length = (x * x + y * y).sqrt().max(1.0);
    (x / length, y / length)
}

/// `arrivals` are the events of the step just played, whose messages glide home.
pub fn cluster(view: &View, past: Past, arrivals: &[Event], emphasis: Emphasis, room: (i32, i32)) -> Shape {
    let ends = view.messages.iter().map(|flight| NodeSet::from(flight.message.to));
    let drawn = view
        .nodes
        .iter()
        .map(|node| node.config.members() | node.id.into())
        .chain(ends)
        .fold(NodeSet::EMPTY, |all, more| all | more);
    let ring = Ring::new(drawn, room);
    let (mut links, mut nodes) = (Shape::new("g", ""), Shape::new("g", ""));
    for from in drawn.iter() {
        drawn.iter().filter(|&to| from < to).for_each(|to| links.add(link(view, &ring, from, to)));
        nodes.add(node(view, &ring, from, emphasis).keyed(&from));
    }
    let canvas = Shape::canvas(if ring.crowded { "cluster crowded" } else { "cluster" }, ring.size.0, ring.size.1);
    canvas
        .with(links)
        .with(arriving(past, arrivals, &ring, drawn))
        .with(nodes)
        .with(flying(view, past, &ring, emphasis))
}

fn link(view: &View, ring: &Ring, a: NodeId, b: NodeId) -> Shape {
    let (forth, back) = (view.is_cut(a, b), view.is_cut(b, a));
    if !forth && !back {
        return Shape::line("link", ring.at(a), ring.at(b));
    }
    let middle = ring.along(a, b, 50);
    let cut = Shape::new("g", "cut");
    let is_leaders = view.leader().is_some_and(|leader| leader.id == a || leader.id == b);
    if forth && back && ring.crowded && !is_leaders {
        return cut.with(Shape::line("link faint", ring.at(a), ring.at(b)));
    }
    if forth && back {
        let slashes = turned(Shape::new("path", "slash").set("d", &"M-7 7l6-14M1 7l6-14"), ring.heading(a, b));
        let stubs = cut.with(Shape::line("link", ring.at(a), ring.along(a, b, 45))).with(Shape::line(
            "link",
            ring.at(b),
            ring.along(b, a, 45),
        ));
        return stubs.with(Shape::group("", middle).with(slashes));
    }
    let (from, to) = if forth { (a, b) } else { (b, a) };
    cut.with(Shape::line("link", ring.at(a), ring.at(b))).with(Shape::label(
        "note",
        (middle.0, middle.1 + 4),
        &format_args!("{}→{} cut", from.0, to.0),
    ))
}

fn node(view: &View, ring: &Ring, id: NodeId, emphasis: Emphasis) -> Shape {
    let (place, radius, subject) = (ring.at(id), ring.radius, Subject::Node(id));
    let node = view.node(id);
    let role = node.map_or("not started", words::role);
    let mood = match node.map(|node| (node.status, node.term)) {
        Some((Status::Up, term)) => term_class(term),
        Some((Status::Halted, _)) => "stopped halted",
        _ => "stopped",
    };
    let name = node.map_or(format!("{id}, {role}"), |node| format!("{id}, {role}, term {}", node.term));
    let mut group =
        Shape::group(&format!("node {mood}{}", emphasis.class(subject)), place).selecting(subject, Some(name));
    group.add(Shape::circle("halo", (0, 0), radius + 10));
    group.add(body(role, radius));
    group.add(Shape::label("name", (0, if radius > 20 { -1 } else { 0 }), &id));

    let (caption, alignment) = ring.caption(place);
    let is_above = caption.1 < 0;
    let is_removed = node.zip(view.leader()).is_some_and(|(node, leader)| {
        node.config.members().contains(id)
            && !leader.config.members().contains(id)
            && leader.commit >= node.commit
            && node.role == Role::Follower
    });
    let (mood, text) = match node.and_then(|node| node.rejecting) {
        _ if role == "leader" => (" leads", "★ leader"),
        _ if is_removed && node.is_some_and(NodeView::is_up) => ("", "removed, unaware"),
        _ if is_removed => ("", "removed, down"),
        Some(_) if role == "follower" => (" warns", "rejects"),
        _ => ("", role),
    };
    group.add(Shape::label(&format!("role{mood}{alignment}"), caption, &text));
    let Some(node) = node else { return group };

    let term = if radius < 27 || node.term > 99 { format!("t{}", node.term) } else { format!("term {}", node.term) };
    group.add(Shape::label("term", (0, if radius > 20 { 13 } else { 11 }), &term));
    if node.is_up() && node.role != Role::Leader && node.is_voter() {
        let left = 100 - (node.election_elapsed * 100 / node.election_timeout).min(100);
        let arc = Shape::circle("timer", (0, 0), radius + 5).set("pathLength", &100).set("transform", &"rotate(-90)");
        group.add(arc.set("stroke-dasharray", &format_args!("{left} 100")));
    }
    if !node.votes.is_empty() {
        let voters = node.config.all_voters();
        let y = if is_above { radius + 14 } else { -radius - 14 };
        for (nth, voter) in (0..).zip(voters.iter()) {
            let class = if node.votes.contains(voter) { "vote granted" } else { "vote" };
            group.add(Shape::circle(class, (nth * 10 - (voters.len() as i32 - 1) * 5, y), 4));
        }
    }
    group
}

fn body(role: &str, radius: i32) -> Shape {
    let (r, half) = (radius + 3, (radius + 3) / 2);
    match role {
        "leader" => Shape::polygon(
            "body leads",
            &[(-r, 0), (-half, 3 - r), (half, 3 - r), (r, 0), (half, r - 3), (-half, r - 3)],
        ),
        "candidate" | "pre-candidate" => Shape::polygon("body", &[(-r - 3, 0), (0, -r), (r + 3, 0), (0, r)]),
        "learner" | "blank" | "removed" => {
            Shape::rect("body", (2 - radius, 2 - radius), 2 * radius - 4, 2 * radius - 4, 7)
        }
        _ => Shape::circle("body", (0, 0), radius),
    }
}

/// What a message says, in a word or two. Heartbeat traffic says nothing.
pub(super) fn slogan(past: Past, message: &Message) -> String {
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

fn parcel(past: Past, message: &Message, ring: &Ring, nth: usize, held: bool) -> Shape {
    let is_dot = ring.crowded && nth > 0;
    let text =
        if is_dot { String::new() } else { format!("{}{}", if held { "‖ " } else { "" }, slogan(past, message)) };
    let colour = match past.carried(message, message.index + 1) {
        Some(entry) => term_class(entry.term),
        None if message.reject => "refusal",
        None => "plain",
    };
    let half = if text.is_empty() { 5 } else { 7 + text.chars().count() as i32 * 13 / 4 };
    let (cos, sin) = ring.heading(message.from, message.to);
    // The arrowhead sits just outside the box, on the side that faces the recipient.
    let edge = (half as f32 / cos.abs()).min(if text.is_empty() { 5.0 } else { 9.0 / sin.abs() }) as i32 + 2;
    let arrow = turned(Shape::polygon("arrow", &[(edge, -4), (edge + 7, 0), (edge, 4)]), (cos, sin));
    let parcel = Shape::new("g", &format!("parcel {colour}")).with(Shape::circle("halo", (0, 0), 13)).with(arrow);
    if text.is_empty() {
        return parcel.with(Shape::circle(
            if message.kind == MessageKind::Heartbeat { "beat" } else { "body" },
            (0, 0),
            half,
        ));
    }
    parcel.with(Shape::rect("body", (-half, -9), 2 * half, 18, 9)).with(Shape::label("", (0, 4), &text))
}

/// Puts `shape` at `place`, inside a group at `anchor`. A CSS animation to or from
/// "no offset" then glides it to or from the anchor, with no inline style to upset a strict CSP.
fn tethered(class: &str, anchor: Point, place: Point, shape: Shape) -> Shape {
    Shape::group("", anchor).with(Shape::group(class, (place.0 - anchor.0, place.1 - anchor.1)).with(shape))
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

fn flying(view: &View, past: Past, ring: &Ring, emphasis: Emphasis) -> Shape {
    let (mut layer, mut queues, mut overflowing) = (Shape::new("g", ""), Queues::default(), Vec::new());
    for Flight { message, held, .. } in &view.messages {
        let (nth, subject) = (queues.join(ring, message), Subject::Message(message.id));
        if nth < STACK {
            let shape = tethered(
                &format!("departing{}", emphasis.class(subject)),
                ring.at(message.from),
                ring.berth(message, nth),
                parcel(past, message, ring, nth, *held),
            );
            layer.add(shape.selecting(subject, None).keyed(&message.id));
        } else if nth == STACK {
            overflowing.push(message);
        }
    }
    for message in overflowing {
        let hidden = queues.0[message.from.slot()][message.to.slot()] + usize::from(ring.crowded) - STACK;
        layer.add(Shape::label("note", ring.berth(message, STACK), &format_args!("+{hidden}")).keyed(&message.id));
    }
    layer
}

fn arriving(past: Past, events: &[Event], ring: &Ring, drawn: NodeSet) -> Shape {
    let (mut layer, mut queues) = (Shape::new("g", "").set("aria-hidden", &true), Queues::default());
    for event in events {
        let (What::Delivered(message, _) | What::Lost(message, _)) = &event.what else { continue };
        let nth = queues.join(ring, message);
        if nth >= STACK || !drawn.contains(message.to) {
            continue;
        }
        let parcel = parcel(past, message, ring, nth, false);
        let (class, parcel) = match event.what {
            What::Lost(..) => {
                ("vanishing", parcel.with(Shape::new("path", "slash").set("d", &"M-9-9l18 18M9-9l-18 18")))
            }
            _ => ("arriving", parcel),
        };
        layer.add(tethered(class, ring.at(message.to), ring.berth(message, nth), parcel).keyed(&message.id));
    }
    layer
}

/// Turns `shape`, drawn pointing right, to point along `heading`.
fn turned(shape: Shape, (cos, sin): (f32, f32)) -> Shape {
    let (cos, sin) = ((cos * 100.0) as i32, (sin * 100.0) as i32);
    shape.set("transform", &format_args!("matrix({cos}e-2 {sin}e-2 {}e-2 {cos}e-2 0 0)", -sin))
}
