//! A partition's walls.

use super::board::Board;
use super::geometry::Area;
use super::stage::Stage;
use super::text::{label, text_width};
use crate::explain::words;
use crate::model::NodeSet;
use crate::picture::shape::Shape;
use crate::picture::target::Target;

const TOOTH: i32 = 9;
const NAME: &str = "partition";

pub fn draw(stage: Stage, board: &mut Board) {
    let (layout, card) = (stage.layout, stage.layout.card());
    let side = |nth| layout.lanes.iter().filter(|lane| lane.side == nth).map(|lane| lane.node).collect::<NodeSet>();
    let named = |nth| words::names(side(nth)).named(stage.scene.view.names()).to_string();
    for &y in &layout.walls {
        let name = Area { left: card.left, top: y - 12, width: text_width(NAME, 12) + 16, height: 24 };
        let teeth = format!("l{TOOTH} 6 {TOOTH}-6").repeat(((card.right() - name.right()) / (2 * TOOTH)) as usize);
        board.remarks.push(Shape::path("wall", &format_args!("M{} {}{teeth}", name.right(), y - 3)));
        board.remarks.push(label("wall-name", name.middle(), 12, NAME));
        let sides: Vec<String> = (0..=layout.walls.len()).map(named).collect();
        board.targets.push((Target::Cut, name, format!("Partition: {}", sides.join(" | "))));
        board.targets.push((Target::Cut, name.between(name.right(), card.right()).grown(-4), String::new()));
    }
}
