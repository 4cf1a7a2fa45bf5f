//! A scene with its lanes and columns laid out: what every part draws from.

use super::columns::{Column, Columns, Pitches};
use super::geometry::Area;
use super::layout::{Density, HEADER, Layout, Room};
use super::scene::Scene;
use crate::model::{EventKind, Index, Message, NodeView, Reception, View};
use crate::picture::shape::Shape;

/// Of those in flight, the oldest so many are drawn.
pub const MOST_MESSAGES: usize = 90;
/// A cell this narrow has room for its term alone.
const SLIMMEST_PITCH: i32 = 16;

pub struct Stage<'a> {
    pub scene: &'a Scene<'a>,
    earlier: Option<Scene<'a>>,
    pub layout: Layout,
    pub columns: Columns,
    /// Whether two logs have different entries at one index.
    pub has_conflict: bool,
}

impl<'a> Stage<'a> {
    pub fn new(scene: &'a Scene<'a>, room: Room) -> Self {
        let layout = Layout::new(scene.view, room);
        let ends = scene.view.nodes.iter().map(|node| node.log.last().index);
        let last = ends.chain(appends(scene).map(|append| *append.carried().end())).max().unwrap_or(0).max(1);
        let has_ghosts = scene.view.nodes.iter().any(|node| !scene.given_up_by(node).is_empty());
        // Ghosts go after the end of a log, and so do messages where lanes are thin.
        let needs = [has_ghosts, !layout.has_room_in_gaps()].iter().filter(|is_needed| **is_needed).count() as i32;
        let tail = if layout.is_compact { 62 * needs.min(1) } else { 80 * needs };
        let (left, has_conflict) = (layout.head().right(), has_conflict(scene.view));
        let room = layout.store().left - left;
        // Logs that conflict are to be compared whole, however slim that makes their cells.
        let slimmest = SLIMMEST_PITCH.saturating_mul(last as i32);
        let goes_slim = has_conflict && layout.is_compact && layout.density == Density::Thin && slimmest <= room;
        let pitches = match (layout.is_compact, layout.density) {
            (true, _) => Pitches { tightest: if goes_slim { SLIMMEST_PITCH } else { 42 }, folded: 54, widest: 68 },
            (false, Density::Roomy) => Pitches { tightest: 50, folded: 70, widest: 100 },
            (false, _) => Pitches { tightest: 44, folded: 64, widest: 84 },
        };
        let room = if goes_slim { slimmest.max(room - tail) } else { room - tail };
        let columns = Columns::new(last, &telling_indexes(scene), left, room, pitches);
        Self { scene, earlier: scene.earlier(), layout, columns, has_conflict }
    }

    pub fn cell(&self, column: Column) -> Area {
        self.layout.cell(column.left, column.width)
    }

    /// The last index at which `node` has an entry, is being offered one, or is expected to take one.
    pub fn reach_of(&self, node: &NodeView) -> Index {
        let offered = appends(self.scene).filter(|append| append.to == node.id).map(|append| *append.carried().end());
        let last = node.log.last().index;
        let awaited = self.scene.awaited().map(|(_, entry)| entry.index).filter(|&index| index == last + 1);
        offered.chain(awaited.filter(|_| node.is_voter())).fold(last, Index::max)
    }

    /// Where the free part of a lane begins.
    pub fn tail_of(&self, node: &NodeView) -> i32 {
        self.columns.of(self.reach_of(node)).right() + self.columns.gutter
    }

    /// Draws a part. If the step changed it, its old look is there too, and gives way in the `phase` of the
    /// step in which the cause has arrived.
    pub fn changing(&self, phase: &str, draw: &dyn Fn(&Scene) -> Shape) -> Shape {
        let now = draw(self.scene);
        match self.earlier.as_ref().map(draw).filter(|earlier| *earlier != now) {
            Some(earlier) => Shape::new("g", phase)
                .keyed(&self.scene.step.end)
                .with(Shape::new("g", "was").with(earlier))
                .with(Shape::new("g", "now").with(now)),
            None => now,
        }
    }

    pub fn ruler(&self) -> Shape {
        let y = HEADER - 6;
        let mut ruler = Shape::new("g", "ruler")
            .with(Shape::label("heading end", (self.layout.head().right() - 12, y), &"log"))
            .with(Shape::label("heading", (self.layout.store().middle().0, y), &"store"));
        for column in &self.columns.all {
            let text = if column.first == column.last { column.first.to_string() } else { "…".into() };
            ruler.add(Shape::label("", (column.middle(), y), &text));
        }
        ruler
    }
}

/// Logs that agree on an entry agree on all before it, so it is enough to look at where each ends.
fn has_conflict(view: &View) -> bool {
    let mut ends = view.nodes.iter().map(|node| node.log.last());
    ends.any(|end| view.nodes.iter().filter_map(|node| node.log.get(end.index)).any(|entry| entry.term != end.term))
}

/// The appends with entries that are in flight, or have just been turned away.
fn appends<'a>(scene: &'a Scene) -> impl Iterator<Item = &'a Message> {
    let refused = scene.kinds().filter_map(|kind| match kind {
        EventKind::Delivered(message, Reception::Forced(_) | Reception::Mismatch { .. }) => Some(message),
        EventKind::Lost(message, _) => Some(message),
        _ => None,
    });
    let in_flight = scene.view.messages.iter().take(MOST_MESSAGES).map(|flight| &flight.message);
    in_flight.chain(refused).filter(|message| message.entry_count > 0)
}

/// The indexes at which something is happening or logs differ, the most telling first.
fn telling_indexes(scene: &Scene) -> Vec<Index> {
    let mut indexes: Vec<Index> = scene.emphasised_entries().map(|entry| entry.index).collect();
    indexes.extend(scene.kinds().filter_map(|kind| match kind {
        EventKind::Overwritten { entry, .. } => Some(entry.index),
        EventKind::Delivered(message, Reception::Mismatch { .. }) => Some(message.index),
        _ => None,
    }));
    indexes.extend(scene.awaited().map(|(_, entry)| entry.index));
    indexes.extend(appends(scene).map(|append| append.index + 1));
    let nodes = || scene.view.nodes.iter();
    indexes.extend(nodes().map(|node| node.log.last().index));
    indexes.extend(nodes().map(|node| node.commit));
    indexes.extend(nodes().map(|node| node.log.snapshot.last.index).filter(|&index| index > 1));
    indexes
}
