//! The free end of a lane: entries that were pushed out of the log, and a note on what waits.

use super::geometry::{letters_in, text_width};
use super::handles::Handles;
use super::layout::{Density, Lane};
use super::log::{corner, face};
use super::stage::Stage;
use crate::explain::{Subject, words};
use crate::model::{Entry, NodeView};
use crate::picture::shape::{Shape, anchored};
use crate::picture::target::Target;

const MOST_GHOSTS: usize = 3;

pub fn draw(stage: &Stage, lane: &Lane, node: &NodeView, handles: &mut Handles) -> Shape {
    let (mut left, limit) = (stage.tail_of(node) + 4, stage.layout.store().left - 4);
    let width = (stage.columns.cell_width * 5 / 6).min(limit - left).max(40);
    let ghosts = chosen(stage, node, ((limit - left + 6) / (width + 6)).max(1) as usize);
    let mut layer = Shape::new("g", "");
    for ghost in &ghosts {
        let area = stage.layout.cell(left, width).grown(if stage.layout.density == Density::Roomy { -3 } else { 0 });
        let label = words::short_label(ghost, letters_in(area.width - 4, 12));
        let tilt = if stage.layout.density == Density::Thin { "" } else { "rotate(7)" };
        let remains = Shape::new("g", if ghost.effect().is_none() { "remains empty" } else { "remains" })
            .with(area.centred().rect("body", corner(area)))
            .with(Shape::label(if words::columns(&label) > 4 { "what long" } else { "what" }, (0, 5), &label));
        let mut shape = Shape::new("g", "").with(Shape::new("g", "").set("transform", &tilt).with(remains));
        let was_here = stage.scene.node_before(node.id).is_some_and(|before| before.log.holds(ghost));
        if was_here {
            let cell = stage.layout.cell(0, stage.columns.cell_width).centred();
            let former = Shape::new("g", "former").with(cell.rect("backing", corner(cell)));
            shape.add(former.with(face(stage, ghost, "uncommitted", false, None)));
        }
        let home = stage.cell(stage.columns.of(ghost.index)).middle();
        layer.add(anchored(if was_here { "pushed" } else { "" }, home, area.middle(), shape).keyed(&ghost.key.0));
        handles.add(Target::Subject(Subject::Entry(ghost.key)), area.grown(4).lowered(lane.top), &|| {
            format!(
                "{}, {}, pushed out of {}",
                words::placed(ghost).named(stage.scene.view.names()),
                stage.scene.past.fate(ghost),
                stage.scene.view.name(node.id)
            )
        });
        left += width + 6;
    }
    let is_news = ghosts.iter().any(|ghost| stage.scene.node_before(node.id).is_some_and(|was| was.log.holds(ghost)));
    let (class, note) = match ghosts.as_slice() {
        [] => ("note start", waiting(node)),
        [only] => ("note loss start", format!("pushed out of {}", only.index)),
        _ => ("note loss start", "pushed out".into()),
    };
    let has_room = left + 4 + text_width(&note, 11) <= limit && stage.layout.has_room_in_gaps();
    let note = Shape::label(class, (left + 4, stage.layout.lane_height / 2 + 4), &if has_room { &note } else { "" });
    Shape::new("g", "").with(layer).with(Shape::new("g", if is_news { "afterwards" } else { "" }).with(note))
}

/// Those whose place is still in sight, writes before empty entries, in the order of the log.
fn chosen<'a>(stage: &Stage<'a>, node: &NodeView, room: usize) -> Vec<&'a Entry> {
    let mut ghosts = stage.scene.given_up_by(node);
    ghosts.retain(|ghost| !stage.columns.of(ghost.index).is_fold);
    let (mut ghosts, empty): (Vec<_>, Vec<_>) = ghosts.into_iter().partition(|ghost| ghost.proposal().is_some());
    ghosts.extend(empty);
    ghosts.truncate(room.min(MOST_GHOSTS));
    ghosts.reverse();
    ghosts
}

fn waiting(node: &NodeView) -> String {
    match node.commit.saturating_sub(node.applied) {
        _ if node.log.entries.last().is_some_and(|last| !node.saved.log.holds(last)) => "not on disk yet".into(),
        _ if node.unsynced_writes > 0 => "writing to disk".into(),
        count @ 1.. if node.is_up() => format!("{count} to apply"),
        _ => String::new(),
    }
}
