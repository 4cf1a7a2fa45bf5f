//! What the latest step did to cells. These marks tell it with no motion at all.

use super::geometry::{Area, cross};
use super::log::corner;
use super::stage::Stage;
use crate::explain;
use crate::model::{EventKind, Index, NodeId, Reception, Replacement};
use crate::picture::shape::Shape;

pub fn draw(stage: &Stage) -> Shape {
    let cell = |node: NodeId, index: Index| -> Option<Area> {
        Some(stage.cell(stage.columns.of(index)).lowered(stage.layout.lane(node)?.top))
    };
    let ring = |class: &str, area: Area| area.grown(3).rect(&format!("ring {class}"), corner(area) + 3);
    let is_vacant = |node, index| stage.scene.view.node(node).is_some_and(|node| node.log.last().index < index);
    let mut layer = Shape::new("g", "afterwards").keyed(&stage.scene.step.end);
    for kind in stage.scene.kinds() {
        match kind {
            EventKind::Overwritten { node, entry, by: Some(Replacement::Entry(_)), .. } => {
                layer.children.extend(cell(*node, entry.index).map(|area| ring("bad", area)));
            }
            EventKind::Committed { node, last, quorum: Some(_), .. } => {
                layer.children.extend(cell(*node, last.index).map(|area| ring("good", area)));
            }
            EventKind::Delivered(append, Reception::Forced(_)) if is_vacant(append.to, append.index + 1) => {
                layer.children.extend(
                    cell(append.to, append.index + 1).map(|area| cross("slash", area.middle(), area.height / 6 + 2)),
                );
            }
            EventKind::Delivered(append, Reception::Mismatch { .. }) => {
                let compared = [append.from, append.to].map(|node| cell(node, append.index));
                layer.children.extend(compared.iter().flatten().map(|area| ring("bad", *area)));
                if let [_, Some(area)] = compared {
                    let place =
                        if is_vacant(append.to, append.index) { area.middle() } else { (area.right(), area.top) };
                    let sign = Shape::group("pill refusal", place).with(Shape::circle("body", (0, 0), 10));
                    layer.add(sign.with(Shape::label("", (0, 4), &"≠")));
                }
            }
            _ => {}
        }
    }
    if let Some(broken) = stage.scene.violation() {
        let text = format!("✕ {} broken", explain::promise(broken.property).0);
        layer.add(Shape::label("alarm end", (stage.layout.card().right(), 13), &text));
    }
    layer
}
