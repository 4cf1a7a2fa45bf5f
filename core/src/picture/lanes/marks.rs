//! Rings around the cells that decide something: those that two nodes compare, and those that a step changed.

use super::board::Board;
use super::geometry::{Area, cross};
use super::stage::Stage;
use crate::model::{EventKind, Index, Message, MessageKind, NodeId, Position, Reception, Replacement, VoteRefusal};
use crate::picture::shape::Shape;

pub fn draw(stage: Stage, board: &mut Board) {
    let scene = stage.scene;
    let mut marks = Vec::new();
    for kind in scene.kinds() {
        match kind {
            EventKind::Overwritten { node, by: Some(Replacement::Entry(new)), .. } => {
                marks.push(ring(stage, "compared", *node, new.position()))
            }
            EventKind::Committed { node, last, quorum: Some(_), .. } => {
                marks.push(ring(stage, "good", *node, last.position()))
            }
            _ => {}
        }
    }
    for request in scene.in_flight().iter().map(|flight| &flight.message) {
        if matches!(request.kind, MessageKind::Vote | MessageKind::PreVote) {
            marks.extend([
                ring(stage, "compared", request.from, named_by(request)),
                ring_at_end(stage, "compared", request.to),
            ]);
        }
    }
    for (request, reception) in scene.answers() {
        let asker = |class| ring(stage, class, request.from, named_by(&request));
        match reception {
            Reception::Mismatch { found, .. } if term_at(stage, request.to, request.index) == found => {
                marks.extend([asker("bad"), differing(stage, request.to, request.index)]);
                let own = found.map_or("no entry".into(), |term| format!("term {term}"));
                let theirs = format!("{} has term {}", stage.name(request.from), request.log_term);
                board.say(request.to, format!("At index {} it has {own}, and {theirs}", request.index));
            }
            Reception::Forced(_)
                if request.entry_count > 0 && term_at(stage, request.to, request.index + 1).is_none() =>
            {
                let slot = cell(stage, request.to, request.index + 1);
                marks.push(slot.map(|slot| cross("slash", slot.middle(), slot.height.min(slot.width) / 6 + 2)));
            }
            Reception::VoteRefused(VoteRefusal::LogBehind { own, .. }) => {
                marks.extend([asker("compared"), ring(stage, "bad", request.to, own)])
            }
            Reception::VoteGranted { .. } => marks.extend([asker("compared"), ring_at_end(stage, "good", request.to)]),
            _ => {}
        }
    }
    for mark in marks.into_iter().flatten() {
        if !board.remarks.contains(&mark) {
            board.remarks.push(mark);
        }
    }
}

/// The entry before an append's own, or a candidate's last.
fn named_by(request: &Message) -> Position {
    Position { index: request.index, term: request.log_term }
}

fn term_at(stage: Stage, node: NodeId, index: Index) -> Option<u32> {
    stage.scene.view.node(node)?.log.term_at(index)
}

/// None if the index has no column of its own.
fn cell(stage: Stage, node: NodeId, index: Index) -> Option<Area> {
    let column = stage.columns.of(index);
    (column.first == index && !column.is_fold).then_some(stage.cell_at(stage.layout.lane(node)?, index))
}

fn ring_around(stage: Stage, class: &str, area: Area) -> Shape {
    let by = (stage.columns.gutter / 2 - 1).max(1);
    area.grown(by).rect(&format!("ring {class}"), area.corner() + by)
}

/// Only while the node still has that entry.
fn ring(stage: Stage, class: &str, node: NodeId, entry: Position) -> Option<Shape> {
    let area = cell(stage, node, entry.index).filter(|_| term_at(stage, node, entry.index) == Some(entry.term))?;
    Some(ring_around(stage, class, area))
}

fn ring_at_end(stage: Stage, class: &str, node: NodeId) -> Option<Shape> {
    ring(stage, class, node, stage.scene.view.node(node).filter(|node| node.is_up())?.log.last())
}

/// A ring with a "not equal" sign, which is in the middle of an empty slot, and at the corner of an entry.
fn differing(stage: Stage, node: NodeId, index: Index) -> Option<Shape> {
    let area = cell(stage, node, index)?;
    let place = if term_at(stage, node, index).is_none() { area.middle() } else { (area.right() - 1, area.top + 1) };
    let sign = Shape::group("unequal", place)
        .with(Shape::circle("", (0, 0), 7))
        .with(Shape::path("", &"M-4-2h8m-8 4h8M2-4l-4 8"));
    Some(Shape::new("g", "").with(ring_around(stage, "bad", area)).with(sign))
}
