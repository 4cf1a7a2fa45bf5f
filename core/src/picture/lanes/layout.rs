//! How the room is shared between lanes, and between the parts of a lane.
//!
//! A lane has a head, a log and a store. Under the log is a strip for the leader's belief, and under
//! that are rows for remarks. Arrows run up and down in a band that no label enters.

use super::geometry::Area;
use super::scene::Audience;
use crate::model::{NodeId, NodeSet, View};
use crate::picture::shape::Point;
use std::ops::Range;

/// Above the lanes: clients, and then the indexes.
pub const HEADER: i32 = 46;
/// A cell of this height has room for a command above its term.
pub const TWO_LINES: i32 = 32;
pub const STRIP: i32 = 9;
/// What a partition's wall adds to a gap.
const WALL: i32 = 16;
const FOOTER: i32 = 4;
const COMPACT_BELOW: i32 = 560;
/// From this width, messages wait beside the logs. In less, they wait under them.
const WIDE_FROM: i32 = 780;

/// In pixels. With no `height`, the lanes take what suits their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub width: i32,
    pub height: Option<i32>,
}

pub struct Lane {
    pub node: NodeId,
    pub top: i32,
    /// Counts the walls above it.
    pub side: usize,
}

pub struct Layout {
    pub width: i32,
    pub height: i32,
    pub zoom_percent: i32,
    /// In id order, which a partition's regrouping does not disturb.
    pub lanes: Vec<Lane>,
    pub lane_height: i32,
    pub cell_height: i32,
    /// How many rows are under a log, and the height of each.
    rows: (i32, i32),
    /// The height of each wall's line.
    pub walls: Vec<i32>,
}

impl Layout {
    pub fn new(view: &View, room: Room, audience: Audience) -> Self {
        let nodes = view.named_nodes();
        let sides = if audience == Audience::Exam { vec![nodes] } else { sides(view, nodes) };
        let (count, fixed) = (nodes.len() as i32, HEADER + FOOTER + WALL * (sides.len() as i32 - 1));
        let suited = [(3, 104), (5, 88), (7, 64)].iter().find(|(most, _)| count <= *most).map_or(50, |suited| suited.1);
        let height = room.height.unwrap_or(fixed + count * if audience == Audience::Exam { 64 } else { suited });
        // With more room than this takes, the whole picture is enlarged.
        let (ample_width, ample_pitch) = if audience == Audience::Hall { (860, 50) } else { (1000, 108) };
        let zoom_percent =
            (room.width * 100 / ample_width).min(height * 100 / (HEADER + WALL + count * ample_pitch)).clamp(100, 260);
        let width = room.width.max(300) * 100 / zoom_percent;

        let is_wide = width >= WIDE_FROM;
        let pitch = ((height * 100 / zoom_percent - fixed) / count).clamp(if is_wide { 30 } else { 49 }, 140);
        let gap = (pitch / 9 - 2).clamp(3, 12);
        let lane_height = pitch - gap;
        let rows = match (lane_height, is_wide) {
            _ if audience == Audience::Exam => (0, 0),
            (..45, _) => (0, 0),
            (..68, _) => (1, 15),
            (..92, true) => (1, 18),
            (..118, true) => (1, 20),
            (_, true) => (2, 20),
            (..76, false) => (1, 18),
            (..100, false) => (2, 16),
            (..118, false) => (2, 20),
            (_, false) => (3, 20),
        };
        let cell_height = lane_height - Self::inset(lane_height) - STRIP - rows.0 * (rows.1 + 2);

        let (mut lanes, mut walls, mut top) = (Vec::new(), Vec::new(), HEADER);
        for (side, nodes) in sides.iter().enumerate() {
            if side > 0 {
                walls.push(top + (WALL - gap) / 2);
                top += WALL;
            }
            for node in nodes.iter() {
                lanes.insert(lanes.partition_point(|lane: &Lane| lane.node < node), Lane { node, top, side });
                top += pitch;
            }
        }
        Self { width, height: top - gap + FOOTER, zoom_percent, lanes, lane_height, cell_height, rows, walls }
    }

    /// From the top of a lane to its cells.
    fn inset(lane_height: i32) -> i32 {
        (lane_height / 14).clamp(2, 8)
    }

    pub fn is_compact(&self) -> bool {
        self.width < COMPACT_BELOW
    }

    pub fn is_wide(&self) -> bool {
        self.width >= WIDE_FROM
    }

    pub fn lane(&self, node: NodeId) -> Option<&Lane> {
        self.lanes.iter().find(|lane| lane.node == node)
    }

    /// The row above the indexes.
    pub fn banner(&self) -> Area {
        Area { top: 2, height: 22, ..self.card() }
    }

    /// This and the areas below are measured from the top of their lane.
    pub fn card(&self) -> Area {
        Area { left: 2, top: 0, width: self.width - 4, height: self.lane_height }
    }

    pub fn head(&self) -> Area {
        Area { width: if self.is_compact() { 77 } else { (self.width / 6).clamp(140, 176) }, ..self.card() }
    }

    /// The node's centre and radius.
    pub fn disc(&self) -> (Point, i32) {
        if self.is_compact() {
            return ((20, 18), 11);
        }
        let middle = (self.lane_height / 2).min(38);
        let radius = (middle - 7).clamp(10, self.head().width / 9);
        ((radius + 11, middle), radius)
    }

    /// A box of this width and place, as tall as a log's cells.
    pub fn cell(&self, left: i32, width: i32) -> Area {
        Area { left, top: Self::inset(self.lane_height), width, height: self.cell_height }
    }

    pub fn store(&self) -> Area {
        let width = if self.is_compact() { 40 } else { (self.width / 12).clamp(64, 100) };
        self.cell(if self.is_wide() { self.card().right() - 6 } else { self.band().start - 2 } - width, width)
    }

    /// Where arrows run from lane to lane.
    pub fn band(&self) -> Range<i32> {
        let tracks = (self.lanes.len() as i32 - 1).clamp(4, 8);
        let (end, pitch) = if self.is_wide() { (self.store().left - 6, 11) } else { (self.card().right() - 2, 5) };
        end - 6 - tracks * pitch..end
    }

    /// The rows under a lane's log, from the top. These and the rows beside it are measured from the top of the picture.
    pub fn rows_under(&self, lane: &Lane) -> Vec<Area> {
        let (cells, (count, height)) = (self.log_area(lane), self.rows);
        (0..count).map(|nth| Area { top: cells.bottom() + STRIP + nth * (height + 2), height, ..cells }).collect()
    }

    /// The rows that are level with a lane's cells, and so are free after the end of its log.
    pub fn rows_beside(&self, lane: &Lane) -> Vec<Area> {
        let cells = self.log_area(lane);
        let height = cells.height.min(20);
        let row = |offset| {
            Area::around(cells.middle(), cells.width, height).between(cells.left, cells.right()).lowered(offset)
        };
        match cells.height {
            ..40 => vec![row(0)],
            40..60 => vec![row(-11), row(11)],
            _ => vec![row(0), row(-22), row(22)],
        }
    }

    /// Every row of a lane, with the best place for a message first.
    pub fn rows(&self, lane: &Lane) -> Vec<Area> {
        let (under, beside) = (self.rows_under(lane), self.rows_beside(lane));
        if self.is_wide() { [beside, under].concat() } else { [under, beside].concat() }
    }

    fn log_area(&self, lane: &Lane) -> Area {
        self.cell(0, 0).between(self.head().right(), self.band().start).lowered(lane.top)
    }
}

/// The groups between which no message can pass either way.
fn sides(view: &View, mut rest: NodeSet) -> Vec<NodeSet> {
    let mut sides = Vec::new();
    while let Some(first) = rest.first() {
        let mut side = NodeSet::from(first);
        let is_linked = |side: NodeSet, a| side.iter().any(|b| !view.is_cut(a, b) || !view.is_cut(b, a));
        while let Some(linked) = (rest - side).iter().find(|&node| is_linked(side, node)) {
            side.insert(linked);
        }
        sides.push(side);
        rest = rest - side;
    }
    sides
}
