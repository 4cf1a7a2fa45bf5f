//! Where nodes, their captions and their messages go.

use super::shape::{Point, Shape};
use crate::model::{Message, NodeId, NodeSet, PerNode};

/// The canvas when there is room enough. It is then scaled up to fill that room.
pub const CLUSTER_SIZE: (i32, i32) = (460, 310);
/// More messages than this on one link show as a count.
pub const STACK: usize = 3;

pub struct Ring {
    pub size: (i32, i32),
    places: PerNode<Point>,
    pub radius: i32,
    pub crowded: bool,
    /// There is no room for any label on a message.
    pub packed: bool,
}

impl Ring {
    /// A small `room` gets a tighter ring rather than smaller text.
    pub fn new(nodes: NodeSet, room: (i32, i32)) -> Self {
        let count = nodes.len() as i32;
        let height = room.1.clamp(if count > 9 { 280 } else { 210 }, CLUSTER_SIZE.1);
        let width = (room.0 * height / room.1.max(1)).clamp(320, 660);
        let radius = match count {
            0..=5 if height >= 250 => 27,
            0..=9 if height >= 250 || count <= 5 => 22,
            _ => 18,
        };
        let angle = |nth: i32| (360.0 * nth as f32 / count as f32 - if count == 2 { 90.0 } else { 0.0 }).to_radians();
        // An odd ring has no node at the very bottom, so stretch it to use that room.
        let lowest = (0..count).map(|nth| -angle(nth).cos()).fold(0.0, f32::max);
        let (top, span) = (radius + 27, height - 2 * radius - 54);
        let reach = if count <= 4 { 160.min(width / 2 - 50) } else { width / 2 - if width > 520 { 112 } else { 38 } };
        let mut places = PerNode::default();
        for (nth, node) in (0..).zip(nodes.iter()) {
            let depth = if count <= 2 { 0.5 } else { (1.0 - angle(nth).cos()) / (1.0 + lowest) };
            places[node.slot()] = (
                width / 2 + (angle(nth).sin() * reach as f32).round() as i32,
                top + (depth * span as f32).round() as i32,
            );
        }
        Self { size: (width, height), places, radius, crowded: count > 5, packed: count > 9 }
    }

    /// Where a node's role is written, and how that text is aligned: on the outside of the ring.
    pub fn caption(&self, (x, y): Point) -> (Point, &'static str) {
        let (width, height) = self.size;
        match x - width / 2 {
            offset if self.crowded && width > 520 && offset > 120 => ((self.radius + 10, 4), " start"),
            offset if self.crowded && width > 520 && offset < -120 => ((-self.radius - 10, 4), " end"),
            _ if y < height / 3 || (self.crowded && y < height / 2) => ((0, -self.radius - 10), ""),
            _ => ((0, self.radius + 18), ""),
        }
    }

    pub fn at(&self, node: NodeId) -> Point {
        self.places[node.slot()]
    }

    pub fn along(&self, from: NodeId, to: NodeId, percent: i32) -> Point {
        let (from, to) = (self.at(from), self.at(to));
        (from.0 + (to.0 - from.0) * percent / 100, from.1 + (to.1 - from.1) * percent / 100)
    }

    pub fn heading(&self, from: NodeId, to: NodeId) -> (f32, f32) {
        heading(self.at(from), self.at(to))
    }

    /// Where the `nth` message on a link waits: on the recipient's half, where a broadcast has fanned out.
    /// A crowded ring has no room on its links, so there it waits just inside the follower's end.
    pub fn waiting_place(&self, message: &Message, nth: usize) -> Point {
        if !self.crowded {
            let (x, y) = self.along(message.from, message.to, 62);
            return (x, y + [0, -19, 19, 38][nth.min(STACK)]);
        }
        let is_reply = message.kind.is_reply();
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

/// Turns `shape`, drawn pointing right, to point along `heading`.
pub fn turned(shape: Shape, (cos, sin): (f32, f32)) -> Shape {
    let (cos, sin) = ((cos * 100.0) as i32, (sin * 100.0) as i32);
    shape.set("transform", &format_args!("matrix({cos}e-2 {sin}e-2 {}e-2 {cos}e-2 0 0)", -sin))
}
