//! One unbroken arrow for each link: out of the sender's lane, along a track of its own, and into the recipient's.

use super::board::{Board, SPACING};
use super::geometry::{Area, cross};
use super::layout::Lane;
use super::message_tag::{Hindrance, MessageTag};
use super::stage::Stage;
use crate::model::NodeId;
use crate::picture::shape::{Point, Shape};
use std::cmp::Ordering;

/// The part of a leg that is before its pills, with room for an arrowhead.
pub const STUB: i32 = 16;
const WIDEST_PITCH: i32 = 14;

/// The level part of an arrow, from its end inside a lane to its track.
#[derive(Clone, Copy)]
pub struct Leg {
    pub end: i32,
    pub y: i32,
}

pub struct Arrow<'a> {
    pub from: &'a Lane,
    pub to: &'a Lane,
    /// The message that gives it its look.
    pub tag: &'a MessageTag,
    /// The leg on which its messages stand.
    pub far_leg: Leg,
}

/// A leg that the arrows of one broadcast share, or those of its replies.
struct Trunk<'a> {
    node: NodeId,
    is_outgoing: bool,
    class: &'a str,
    leg: Leg,
}

/// Draws the arrows, with their tracks right of `tracks_from`. Returns where each starts and ends.
pub fn route(stage: Stage, arrows: &[Arrow], tracks_from: i32, board: &mut Board) -> Vec<[Point; 2]> {
    let mut trunks = Vec::new();
    let near_legs: Vec<Option<Leg>> = arrows.iter().map(|arrow| arrow.near_leg(stage, &mut trunks, board)).collect();
    let spans: Vec<_> = arrows
        .iter()
        .zip(&near_legs)
        .map(|(arrow, near)| {
            let near = near.map_or(arrow.near_edge(stage), |leg| leg.y);
            (near.min(arrow.far_leg.y), near.max(arrow.far_leg.y))
        })
        .collect();
    let tracks = tracks(&spans);
    let (band, count) = (stage.layout.band(), tracks.iter().max().map_or(1, |last| last + 1));
    // The tracks keep their place from step to step, unless a long label needs it.
    let usual = stage.columns.after(u32::MAX) + if stage.layout.is_wide() { 270 } else { stage.layout.width };
    let first = (tracks_from.max(usual) + 8).min(band.start + 8);
    let room = (band.end - 2 - first).min(WIDEST_PITCH * (count - 1));
    let mut ends = Vec::new();
    for ((arrow, near), (track, (top, bottom))) in arrows.iter().zip(near_legs).zip(tracks.into_iter().zip(spans)) {
        let x = first + room * track / (count - 1).max(1);
        board.take(Area { left: x - 2, top, width: 4, height: bottom - top });
        let [far, near] =
            [Some(arrow.far_leg), near].map(|leg| leg.map_or((x, arrow.near_edge(stage)), |leg| (leg.end, leg.y)));
        let [from, to] = if arrow.is_outgoing() { [near, far] } else { [far, near] };
        board.arrows.push(arrow.shape(stage, from, x, to));
        ends.push([from, to]);
    }
    ends
}

/// A track for each span. Short spans are on the inside, so that the arrows of a broadcast do not cross.
fn tracks(spans: &[(i32, i32)]) -> Vec<i32> {
    let mut order: Vec<usize> = (0..spans.len()).collect();
    order.sort_by_key(|&nth| spans[nth].1 - spans[nth].0);
    let mut tracks = vec![0; spans.len()];
    for (placed, &nth) in order.iter().enumerate() {
        let meets = |other: &&usize| spans[**other].0 <= spans[nth].1 && spans[nth].0 <= spans[**other].1;
        let used: Vec<i32> = order[..placed].iter().filter(meets).map(|&other| tracks[other]).collect();
        tracks[nth] = (0..).find(|track| !used.contains(track)).unwrap_or_default();
    }
    tracks
}

impl<'a> Arrow<'a> {
    /// Whether it leaves the node that leads.
    fn is_outgoing(&self) -> bool {
        self.tag.far_end() == self.to.node
    }

    fn near_lane(&self) -> &'a Lane {
        if self.is_outgoing() { self.from } else { self.to }
    }

    /// Where it meets its near lane, if no row there is free for a leg.
    fn near_edge(&self, stage: Stage) -> i32 {
        let top = self.near_lane().top;
        if top < self.far_leg.y { top + stage.layout.lane_height - 12 } else { top + 12 }
    }

    fn near_leg(&self, stage: Stage, trunks: &mut Vec<Trunk<'a>>, board: &mut Board) -> Option<Leg> {
        let (lane, is_outgoing, class) = (self.near_lane(), self.is_outgoing(), self.tag.class.as_str());
        let same_way = |trunk: &&Trunk| (trunk.node, trunk.is_outgoing) == (lane.node, is_outgoing);
        if let Some(trunk) = trunks.iter().filter(same_way).find(|trunk| trunk.class == class) {
            return Some(trunk.leg);
        }
        let free =
            stage.layout.rows(lane).into_iter().find(|&row| board.free_from(row) + SPACING + STUB <= row.right());
        let Some(row) = free else { return trunks.iter().find(same_way).map(|trunk| trunk.leg) };
        let (least, is_beside_log) = (board.free_from(row) + SPACING, row.top < stage.cell_at(lane, 1).bottom());
        let end = if is_beside_log {
            least
        } else {
            self.far_leg.end.max(if stage.layout.is_wide() { 0 } else { row.right() }).clamp(least, row.right() - STUB)
        };
        let leg = Leg { end, y: row.middle().1 };
        board.take(row.between(end, row.right()));
        trunks.push(Trunk { node: lane.node, is_outgoing, class, leg });
        Some(leg)
    }

    fn shape(&self, stage: Stage, from: Point, track: i32, to: Point) -> Shape {
        let down = (to.1 - from.1).signum();
        let bend = |end: Point| (track - end.0).clamp(0, 10).min((to.1 - from.1).abs() / 2);
        let (out, back) = (bend(from), bend(to));
        let line = format!(
            "M{} {}H{}q{out} 0 {out} {}V{}q0 {} {} {}H{}",
            from.0,
            from.1,
            track - out,
            down * out,
            to.1 - down * back,
            down * back,
            -back,
            down * back,
            to.0 + if back > 0 { 6 } else { 0 }
        );
        let head =
            if back > 0 { [(0, 0), (10, -5), (10, 5)] } else { [(0, 4 * down), (-5, -6 * down), (5, -6 * down)] };
        let is_stopped = matches!(self.tag.hindrance, Hindrance::Blocked | Hindrance::Lost);
        let mut arrow =
            Shape::new("g", &format!("cord {}{}", self.tag.class, if is_stopped { " stopped" } else { "" }))
                .with(Shape::path("", &line))
                .with(Shape::circle("", from, 3))
                .with(Shape::polygon("", &head.map(|(x, y)| (to.0 + x, to.1 + y))));
        let stop = match self.from.side.cmp(&self.to.side) {
            Ordering::Less => stage.layout.walls[self.from.side],
            Ordering::Greater => stage.layout.walls[self.from.side - 1],
            Ordering::Equal => to.1 - down * ((to.1 - from.1).abs() / 2).min(24),
        };
        if is_stopped {
            arrow.children.extend([Shape::circle("paper", (track, stop), 7), cross("slash", (track, stop), 4)]);
        }
        arrow
    }
}
