//! How the room is shared between lanes, and between the parts of a lane.

use super::geometry::Area;
use crate::model::{NodeId, NodeSet, View};
use crate::picture::shape::Point;
use strum::Display;

/// Above the lanes: clients and quorum dots, and then the indexes.
pub const HEADER: i32 = 64;
/// What a partition's wall adds to a gap.
const WALL: i32 = 16;
const FOOTER: i32 = 12;
const COMPACT_BELOW: i32 = 560;
/// With more room than this takes, the whole picture is enlarged.
const AMPLE_WIDTH: i32 = 880;
const AMPLE_PITCH: i32 = 114;
/// A message is as tall as this, so in a narrower gap it has to wait inside a lane.
const LEAST_GAP: i32 = 20;
const THINNEST_LANE: i32 = 24;

/// In pixels. With no `height`, the lanes take what suits their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub width: i32,
    pub height: Option<i32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Density {
    Roomy,
    Snug,
    Thin,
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
    pub is_compact: bool,
    pub density: Density,
    /// In id order, which a partition's regrouping does not disturb.
    pub lanes: Vec<Lane>,
    pub lane_height: i32,
    pub gap: i32,
    /// The height of each wall's line.
    pub walls: Vec<i32>,
}

impl Layout {
    pub fn new(view: &View, room: Room) -> Self {
        let nodes = view.named_nodes();
        let sides = sides(view, nodes);
        let (count, fixed) = (nodes.len() as i32, HEADER + FOOTER + WALL * (sides.len() as i32 - 1));
        let height_at = |pitch: i32| fixed + pitch * (3 * count - 1) / 3;
        let suited = [(3, 99), (5, 78), (7, 63)].iter().find(|(most, _)| count <= *most).map_or(32, |suited| suited.1);
        let height = room.height.unwrap_or(height_at(suited));
        let zoom_percent = (room.width * 100 / AMPLE_WIDTH).min(height * 100 / height_at(AMPLE_PITCH)).clamp(100, 260);

        let spare = height * 100 / zoom_percent - fixed;
        let gap = match spare / (3 * count - 1) {
            third @ 17.. => third.clamp(LEAST_GAP, 46),
            _ => 4,
        };
        let lane_height = ((spare + gap) / count - gap).clamp(THINNEST_LANE, 86);
        let (mut lanes, mut walls, mut top) = (Vec::new(), Vec::new(), HEADER);
        for (side, nodes) in sides.iter().enumerate() {
            if side > 0 {
                walls.push(top + (WALL - gap) / 2);
                top += WALL;
            }
            for node in nodes.iter() {
                lanes.insert(lanes.partition_point(|lane: &Lane| lane.node < node), Lane { node, top, side });
                top += lane_height + gap;
            }
        }
        let density = match lane_height {
            60.. => Density::Roomy,
            38.. => Density::Snug,
            _ => Density::Thin,
        };
        let (width, height) = (room.width.max(300) * 100 / zoom_percent, top - gap + FOOTER);
        Self { width, height, zoom_percent, is_compact: width < COMPACT_BELOW, density, lanes, lane_height, gap, walls }
    }

    pub fn lane(&self, node: NodeId) -> Option<&Lane> {
        self.lanes.iter().find(|lane| lane.node == node)
    }

    pub fn has_room_in_gaps(&self) -> bool {
        self.gap >= LEAST_GAP
    }

    /// This and the areas below are measured from the top of their lane. A client's tie runs down its left.
    pub fn card(&self) -> Area {
        let left = if self.is_compact { 7 } else { 12 };
        Area { left, top: 0, width: self.width - left - 2, height: self.lane_height }
    }

    /// Whether the role is written under the disc, for want of width.
    pub fn is_head_stacked(&self) -> bool {
        self.is_compact && self.density == Density::Roomy
    }

    pub fn head(&self) -> Area {
        let width = match (self.is_head_stacked(), self.is_compact, self.density) {
            (true, ..) => 64,
            (_, true, _) => 2 * self.disc().1 + 66,
            (_, _, Density::Thin) => 176,
            (_, _, Density::Snug) => 2 * self.disc().1 + 108,
            _ => 2 * self.disc().1 + 130,
        };
        Area { width, ..self.card() }
    }

    /// The node's centre and radius.
    pub fn disc(&self) -> (Point, i32) {
        let (left, middle) = (self.card().left, self.lane_height / 2);
        match self.density {
            _ if self.is_head_stacked() => ((left + 32, middle - 7), (middle - 15).min(19)),
            Density::Roomy => ((left + 42, middle), (middle - 12).min(25)),
            Density::Snug if self.is_compact => ((left + 20, middle), 13),
            Density::Snug => ((left + 30, middle), (middle - 7).min(18)),
            Density::Thin => ((left + 18, middle), (middle - 2).min(13)),
        }
    }

    /// A box of this width and place, as tall as a log's cells.
    pub fn cell(&self, left: i32, width: i32) -> Area {
        let inset = match self.density {
            Density::Roomy => 9,
            Density::Snug => 4,
            Density::Thin => 3,
        };
        Area { left, top: inset, width, height: self.lane_height - 2 * inset }
    }

    pub fn store(&self) -> Area {
        let (width, inset) = match self.width {
            ..COMPACT_BELOW => (46, 5),
            COMPACT_BELOW..800 => (80, 8),
            _ => (104, 10),
        };
        self.cell(self.card().right() - inset - width, width)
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
