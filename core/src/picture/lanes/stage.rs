//! A scene with its lanes and columns laid out: what every part draws from.

use super::columns::{Columns, Pitches};
use super::geometry::Area;
use super::layout::{HEADER, Lane, Layout, TWO_LINES};
use super::scene::{Audience, Scene};
use super::text::{fitted, label};
use crate::model::{EventKind, Index, Message, NodeId, NodeView, Reception};
use crate::picture::shape::Shape;
use std::ops::RangeInclusive;

/// A cell this narrow has room for its term alone.
const SLIMMEST_PITCH: i32 = 16;

#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub scene: &'a Scene<'a>,
    /// The moment before the latest step, if the picture moves from there.
    pub earlier: Option<&'a Scene<'a>>,
    pub layout: &'a Layout,
    pub columns: &'a Columns,
}

impl<'a> Stage<'a> {
    /// The earlier moment, in the same layout.
    pub fn before(self) -> Option<Self> {
        Some(Self { scene: self.earlier?, earlier: None, ..self })
    }

    pub fn name(self, node: NodeId) -> String {
        self.scene.view.name(node)
    }

    /// The nodes that have been started.
    pub fn nodes(self) -> impl Iterator<Item = (&'a Lane, &'a NodeView)> {
        self.layout.lanes.iter().filter_map(move |lane| Some((lane, self.scene.view.node(lane.node)?)))
    }

    /// Measured from the top of the picture.
    pub fn cell_at(self, lane: &Lane, index: Index) -> Area {
        let column = self.columns.of(index);
        self.layout.cell(column.left, column.width).lowered(lane.top)
    }

    /// The last index at which `node` has an entry, or is being offered one.
    pub fn reach_of(self, node: &NodeView) -> Index {
        let offered = offers(self.scene).filter(|(to, _)| *to == node.id).map(|(_, indexes)| *indexes.end());
        offered.fold(node.log.last().index, Index::max)
    }

    /// Draws a part. If the step changed it, its old look is there too, and gives way in the `phase` of the
    /// step in which the cause has arrived.
    pub fn changing(self, phase: &str, draw: &dyn Fn(Stage) -> Shape) -> Shape {
        self.changing_parts(phase, vec![draw(self)], self.before().map(|before| vec![draw(before)]).as_ref())
    }

    /// The same for many parts, of which only those that changed give way.
    pub fn changing_parts(self, phase: &str, now: Vec<Shape>, earlier: Option<&Vec<Shape>>) -> Shape {
        let group = |class, children| Shape { children, ..Shape::new("g", class) };
        let Some(earlier) = earlier.filter(|earlier| **earlier != now) else { return group("", now) };
        let gone = earlier.iter().filter(|part| !now.contains(part)).cloned().collect();
        let (kept, new) = now.into_iter().partition(|part| earlier.contains(part));
        let change = group(phase, vec![group("was", gone), group("now", new)]).keyed(&self.scene.step.end);
        group("", vec![group("", kept).keyed(&"kept"), change])
    }

    pub fn ruler(self) -> Shape {
        let (y, size) = (HEADER - 10, if self.scene.audience == Audience::Hall { 16 } else { 12 });
        let mut ruler =
            Shape::new("g", "ruler").with(label("heading end", (self.layout.head().right() - 10, y), 12, "index"));
        if self.scene.has_answers() {
            ruler.add(label("heading", (self.layout.store().middle().0, y), 12, "store"));
        }
        for column in &self.columns.all {
            let (index, room) = (column.first.to_string(), column.width + self.columns.gutter);
            let size = if room < 24 { 11 } else { size };
            let text = if column.first == column.last { fitted(&[&index, "…"], room, size) } else { "…".into() };
            ruler.add(label("", (column.middle(), y), size, &text));
        }
        ruler
    }
}

pub fn columns(scene: &Scene, layout: &Layout) -> Columns {
    let ends = scene.view.nodes.iter().map(|node| node.log.last().index);
    let last = ends.chain(offers(scene).map(|(_, indexes)| *indexes.end())).max().unwrap_or(0).max(1);
    let left = layout.head().right();
    let whole = layout.store().left.min(layout.band().start) - left;
    let for_messages = if layout.is_wide() && scene.has_answers() { (layout.width / 4).min(300) } else { 0 };
    let pitches = match (layout.is_compact(), layout.cell_height) {
        (true, _) => Pitches { tightest: 42, folded: 54, widest: 68 },
        (false, ..TWO_LINES) => Pitches { tightest: 44, folded: 64, widest: 96 },
        (false, _) => Pitches { tightest: 44, folded: 66, widest: 88 },
    };
    // Logs that conflict are to be compared whole, however slim that makes their cells.
    let slimmest = SLIMMEST_PITCH.saturating_mul(last as i32);
    if (scene.has_conflict() || !scene.has_answers()) && slimmest <= whole {
        let pitches = Pitches { tightest: SLIMMEST_PITCH, ..pitches };
        return Columns::new(last, &[], left, (whole - for_messages).max(whole.min(2 * slimmest)), pitches);
    }
    Columns::new(last, &telling_indexes(scene), left, whole - for_messages, pitches)
}

/// The indexes that appends offer to each node, or that it has just compared or turned away.
fn offers(scene: &Scene) -> impl Iterator<Item = (NodeId, RangeInclusive<Index>)> {
    let refused = scene.answers().filter_map(|(append, reception)| match reception {
        Reception::Mismatch { .. } => Some((append.to, append.index..=append.index)),
        Reception::Forced(_) if append.entry_count > 0 => Some((append.to, append.carried())),
        _ => None,
    });
    let sent = scene.in_flight().iter().map(|flight| flight.message).chain(scene.lost());
    let carrying = sent.filter(|message: &Message| message.entry_count > 0).map(|append| (append.to, append.carried()));
    refused.chain(carrying).filter(|_| scene.has_answers())
}

/// The indexes at which something is happening or logs differ, the most telling first.
fn telling_indexes(scene: &Scene) -> Vec<Index> {
    let mut indexes: Vec<Index> = scene.emphasised_entries().map(|entry| entry.index).collect();
    indexes.extend(scene.kinds().filter_map(|kind| match kind {
        EventKind::Overwritten { entry, .. } => Some(entry.index),
        _ => None,
    }));
    indexes.extend(offers(scene).map(|(_, indexes)| *indexes.start()));
    indexes.extend(scene.leaders().filter_map(|leader| scene.awaited_by(leader)).map(|entry| entry.index));
    let nodes = || scene.view.nodes.iter();
    indexes.extend(nodes().map(|node| node.log.last().index));
    indexes.extend(nodes().map(|node| node.commit).filter(|_| scene.has_answers()));
    indexes.extend(nodes().map(|node| node.log.snapshot.last.index).filter(|&index| index > 1));
    indexes
}
