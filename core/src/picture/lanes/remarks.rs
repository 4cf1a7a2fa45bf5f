//! The order in which remarks choose their places. Where room is short, the last ones are left out.

use super::board::{Board, Spot};
use super::geometry::Area;
use super::layout::STRIP;
use super::stage::Stage;
use super::{belief, clients, ghosts, head, links, marks, notes, tally, walls};
use crate::explain;

pub fn gather(stage: Stage) -> Board {
    let mut board = Board::default();
    if !stage.scene.has_answers() {
        return board;
    }
    take_fixed_places(stage, &mut board);
    walls::draw(stage, &mut board);
    marks::draw(stage, &mut board);
    notes::faults(stage, &mut board);
    tally::draw(stage, &mut board);
    let (fresh, old): (Vec<_>, Vec<_>) = ghosts::of(stage).into_iter().partition(|ghosts| ghosts.is_fresh);
    let mut unexplained: Vec<_> =
        fresh.iter().filter_map(|ghosts| Some((ghosts, ghosts.draw(stage, &mut board)?))).collect();
    // A narrow lane may have only one row, and a message must have a place, since it can be clicked.
    if stage.layout.is_wide() {
        unexplained.drain(..).for_each(|(ghosts, end)| ghosts.explain(stage, end, &mut board));
    }
    let unshown = links::draw(stage, &mut board);
    unexplained.extend(old.iter().filter_map(|ghosts| Some((ghosts, ghosts.draw(stage, &mut board)?))));
    unexplained.iter().for_each(|(ghosts, end)| ghosts.explain(stage, *end, &mut board));
    notes::circumstances(stage, &mut board);
    belief::draw(stage, &mut board);
    notes::legends(stage, &mut board);
    banner(stage, unshown, &mut board);
    board
}

fn take_fixed_places(stage: Stage, board: &mut Board) {
    let (layout, left) = (stage.layout, stage.layout.head().right());
    for lane in &layout.lanes {
        head::taken(layout).iter().for_each(|area| board.take(area.lowered(lane.top)));
        board.take(layout.store().lowered(lane.top));
    }
    for (lane, node) in stage.nodes() {
        let end = match stage.reach_of(node) {
            0 => left,
            reach => stage.columns.of(reach).right() + stage.columns.gutter / 2 + 2,
        };
        let cells = layout.cell(left, end - left).lowered(lane.top);
        board.take(cells);
        board.take(Area { top: cells.bottom() + 2, height: STRIP - 2, width: layout.width, ..cells });
    }
}

fn banner(stage: Stage, unshown_messages: usize, board: &mut Board) {
    let row = stage.layout.banner();
    if let Some(broken) = stage.scene.violation() {
        let wordings = [format!("✕ {} broken", explain::promise(broken.property).0), "✕ safety broken".into()];
        board.write("alarm", &[row], Spot::UpTo(row.right()), &wordings);
    }
    if stage.scene.view.rival_clusters().is_some() {
        board.write("alarm", &[row], Spot::Near(row.right()), &["✕ two clusters".into()]);
    }
    if unshown_messages > 0 {
        board.write("aside", &[row], Spot::Near(row.right()), &[format!("{unshown_messages} more in flight")]);
    }
    clients::draw(stage, board);
}
