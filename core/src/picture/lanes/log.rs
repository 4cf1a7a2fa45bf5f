//! One node's log: its snapshot, its entries, the slots that it has yet to fill, and its commit bar.

use super::cell::face;
use super::columns::Column;
use super::handles::Handles;
use super::layout::Lane;
use super::stage::Stage;
use super::text::{fitted, label};
use crate::explain::{Subject, words};
use crate::model::NodeView;
use crate::picture::shape::{Shape, anchored};
use crate::picture::target::Target;

pub fn draw(stage: Stage, lane: &Lane, node: &NodeView, handles: &mut Handles) -> Shape {
    let (scene, before) = (stage.scene, stage.scene.node_before(node.id));
    let (mut slots, mut cells) = (Shape::new("g", ""), Shape::new("g", ""));
    let reach = stage.reach_of(node);
    for &column in stage.columns.all.iter().filter(|column| column.last >= node.log.first_index()) {
        let area = stage.layout.cell(column.left, column.width);
        let entry = node.log.get(column.first).filter(|_| !column.is_fold);
        let is_new = entry.zip(before).is_some_and(|(entry, before)| !before.log.holds(entry));
        if column.first <= reach && (is_new || column.first > node.log.last().index) {
            slots.add(area.rect("slot", area.corner()));
        }
        if let Some(entry) = entry {
            let is_committed = entry.index <= node.commit;
            let is_newly_committed = is_committed && before.is_some_and(|before| before.commit < entry.index);
            let mut cell = Shape::group("placed", area.middle()).keyed(&entry.key.0);
            let look = match (is_committed, is_newly_committed) {
                _ if !scene.has_answers() => "",
                (false, _) => "uncommitted",
                (true, true) => "committed hardening",
                (true, false) => "committed",
            };
            let no_effect =
                scene.past.no_effect_on(node.id, entry).filter(|_| entry.index <= node.applied && scene.has_answers());
            let face = face(stage, entry, look, !node.saved.log.holds(entry), no_effect);
            cell.add(Shape::new("g", if is_new { "landing" } else { "" }).with(face));
            cells.add(cell);
            handles.add(Target::Subject(Subject::Entry(entry.key)), area.grown(2).lowered(lane.top), &|| {
                let fate = if scene.has_answers() { format!(", {}", scene.past.fate(entry)) } else { String::new() };
                let [entry, holders] = [words::placed(entry), words::names(scene.view.holders(entry))];
                format!("{}{fate}, on {}", entry.named(scene.view.names()), holders.named(scene.view.names()))
            });
        } else if column.first <= node.log.last().index {
            cells.add(fold(stage, node, column).keyed(&format_args!("fold {}", column.first)));
        }
    }
    let snapshot = stage.changing("", &|stage| {
        stage.scene.view.node(node.id).map_or(Shape::new("g", ""), |node| snapshot(stage, node))
    });
    let log = Shape::new("g", "").with(slots).with(snapshot).with(cells);
    if scene.has_answers() { log.with(commit_bar(stage, node)).with(applied_mark(stage, node)) } else { log }
}

/// Says how many indexes of a folded stretch the node has, as entries or in its snapshot.
fn fold(stage: Stage, node: &NodeView, column: Column) -> Shape {
    let (area, last) = (stage.layout.cell(column.left, column.width), column.last.min(node.log.last().index));
    let count = last + 1 - column.first;
    let text = fitted(&[&format!("×{count}"), "…"], area.width, 11);
    Shape::new("g", if last <= node.commit || !stage.scene.has_answers() { "block" } else { "block uncommitted" })
        .with(area.rect("body", area.corner()))
        .with(label("count", area.middle(), 11, &text))
}

/// A cluster may be founded on a snapshot at index 1, which a newcomer need only know as the start.
fn snapshot(stage: Stage, node: &NodeView) -> Shape {
    let (index, columns) = (node.log.snapshot.last.index, &stage.columns.all);
    let Some(end) = columns.iter().rfind(|column| column.last <= index) else { return Shape::new("g", "") };
    let area = stage.layout.cell(columns[0].left, end.right() - columns[0].left);
    let is_founding = node.log.snapshot.covered.is_empty();
    let named = format!("snapshot to {index}");
    let wordings: &[&str] = if is_founding { &["start", ""] } else { &[&named, "snapshot", "snap", ""] };
    let mut block = Shape::new("g", if is_founding { "block" } else { "block compacted" });
    block.add(area.rect("body", area.corner()));
    if node.saved.log.snapshot.last.index < index {
        block.add(area.hatching());
    }
    block.with(label("", area.middle(), 12, &fitted(wordings, area.width, 12)))
}

fn commit_bar(stage: Stage, node: &NodeView) -> Shape {
    if node.commit == 0 {
        return Shape::new("g", "");
    }
    let area = stage.layout.cell(0, 0).grown(1);
    let bar = Shape::line("commit", (0, area.top), (0, area.bottom()));
    let was = stage.scene.node_before(node.id).map_or(node.commit, |before| before.commit);
    let (from, to) = (stage.columns.after(was), stage.columns.after(node.commit));
    anchored(if from == to { "" } else { "sliding" }, (from, 0), (to, 0), bar).keyed(&node.commit)
}

/// Only while the store lags behind the commit bar.
fn applied_mark(stage: Stage, node: &NodeView) -> Shape {
    let (x, area) = (stage.columns.after(node.applied), stage.layout.cell(0, 0));
    if node.applied < node.commit {
        Shape::line("applied", (x, area.top), (x, area.bottom()))
    } else {
        Shape::new("g", "")
    }
}
