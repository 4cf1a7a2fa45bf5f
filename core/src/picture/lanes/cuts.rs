//! A partition's walls, and marks on the links that are cut within one side.

use super::geometry::{Area, pill, pill_width};
use super::handles::Handles;
use super::stage::Stage;
use super::traffic::{Gaps, row_beside};
use crate::explain::words;
use crate::model::NodeSet;
use crate::picture::shape::Shape;
use crate::picture::target::Target;

const TOOTH: i32 = 9;

pub fn draw(stage: &Stage, gaps: &mut Gaps, handles: &mut Handles) -> Shape {
    let (layout, view) = (&stage.layout, stage.scene.view);
    let mut layer = Shape::new("g", "");
    for &y in &layout.walls {
        let (card, label) = (layout.card(), "partition");
        let area = Area::around((card.right() - pill_width(label) / 2, y), pill_width(label), 24);
        let teeth = format!("l{TOOTH} 6 {TOOTH}-6").repeat(((area.left - card.left) / (2 * TOOTH)) as usize);
        layer.add(Shape::path("wall", &format_args!("M{} {}{teeth}", card.left, y - 3)));
        layer.add(Shape::label("wall-name", (area.middle().0, y + 4), &label));
        gaps.take(y, area.left, area.right());
        handles.add(Target::Cut, area, &|| {
            let side =
                |nth| layout.lanes.iter().filter(|lane| lane.side == nth).map(|lane| lane.node).collect::<NodeSet>();
            let sides: Vec<String> =
                (0..=layout.walls.len()).map(|nth| words::names(side(nth)).named(view.names()).to_string()).collect();
            format!("Partition: {}", sides.join(" | "))
        });
        handles.add(
            Target::Cut,
            Area { left: card.left, width: area.left - card.left, ..area }.grown(-4),
            &String::new,
        );
    }

    let pairs = layout.lanes.iter().flat_map(|from| layout.lanes.iter().map(move |to| (from, to)));
    for (from, to) in
        pairs.filter(|(from, to)| from.side == to.side && from.node != to.node && view.is_cut(from.node, to.node))
    {
        let label = match view.is_cut(to.node, from.node) {
            true if to.node < from.node => continue,
            true => format!("{} ↔ {} cut", view.name(from.node), view.name(to.node)),
            false => format!("{} → {} cut", view.name(from.node), view.name(to.node)),
        };
        let (y, width) = (row_beside(stage, to, from), pill_width(&label));
        let wanted = if layout.is_compact { layout.card().right() - width } else { layout.disc().0.0 + 44 };
        let Some(left) = gaps.take_near(y, wanted, width) else { continue };
        let area = Area::around((left + width / 2, y), width, 24);
        layer.add(Shape::group("", area.middle()).with(pill("severed", &label, 18)));
        handles.add(Target::Cut, area, &|| label.clone());
    }
    layer
}
