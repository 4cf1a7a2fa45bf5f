//! One node's log: its snapshot, its entries, the slots that it has yet to fill, and its commit bar.

use super::columns::Column;
use super::geometry::{Area, letters_in};
use super::handles::Handles;
use super::layout::{Density, Lane};
use super::stage::Stage;
use crate::explain::{Subject, words};
use crate::model::{Content, Entry, Names, NoEffect, NodeView};
use crate::picture::emphasis::term_class;
use crate::picture::shape::{Shape, anchored};
use crate::picture::target::Target;

pub fn draw(stage: &Stage, lane: &Lane, node: &NodeView, handles: &mut Handles) -> Shape {
    let (scene, before) = (stage.scene, stage.scene.node_before(node.id));
    let (mut slots, mut cells) = (Shape::new("g", ""), Shape::new("g", ""));
    let reach = stage.reach_of(node);
    for &column in stage.columns.all.iter().filter(|column| column.last >= node.log.first_index()) {
        let area = stage.cell(column);
        let entry = node.log.get(column.first).filter(|_| !column.is_fold);
        let is_new = entry.zip(before).is_some_and(|(entry, before)| !before.log.holds(entry));
        if column.first <= reach && (is_new || column.first > node.log.last().index) {
            slots.add(area.rect("slot", corner(area)));
        }
        if let Some(entry) = entry {
            let is_committed = entry.index <= node.commit;
            let is_newly_committed = is_committed && before.is_some_and(|before| before.commit < entry.index);
            let mut cell = Shape::group("placed", area.middle()).keyed(&entry.key.0);
            let look = match (is_committed, is_newly_committed) {
                (false, _) => "uncommitted",
                (true, true) => "committed hardening",
                (true, false) => "committed",
            };
            let no_effect = scene.past.no_effect_on(node.id, entry).filter(|_| entry.index <= node.applied);
            let face = face(stage, entry, look, !node.saved.log.holds(entry), no_effect);
            cell.add(Shape::new("g", if is_new { "landing" } else { "" }).with(face));
            cells.add(cell);
            handles.add(Target::Subject(Subject::Entry(entry.key)), area.grown(2).lowered(lane.top), &|| {
                format!(
                    "{}, {}, on {}",
                    words::placed(entry).named(scene.view.names()),
                    scene.past.fate(entry),
                    words::names(scene.view.holders(entry)).named(scene.view.names())
                )
            });
        } else if column.first <= node.log.last().index {
            cells.add(fold(stage, node, column).keyed(&format_args!("fold {}", column.first)));
        }
    }
    let snapshot =
        stage.changing("", &|scene| scene.view.node(node.id).map_or(Shape::new("g", ""), |node| snapshot(stage, node)));
    Shape::new("g", "")
        .with(slots)
        .with(snapshot)
        .with(cells)
        .with(commit_bar(stage, node))
        .with(applied_mark(stage, node))
}

pub fn corner(area: Area) -> i32 {
    (area.height / 6).clamp(3, 8)
}

/// An entry's cell, around the origin.
pub fn face(stage: &Stage, entry: &Entry, look: &str, is_unsynced: bool, no_effect: Option<&NoEffect>) -> Shape {
    let area = stage.layout.cell(0, stage.columns.cell_width).centred();
    let kind = match (&entry.content, entry.effect()) {
        (Content::Ignored(..), _) => " empty ignored",
        (Content::Stated, _) => "",
        (_, None) => " empty",
        _ => "",
    };
    let mut face = Shape::new("g", &format!("entry {look} {}{kind}", term_class(stage.scene.past, entry.term)));
    face.add(area.rect("body", corner(area)));
    if is_unsynced {
        face.add(area.hatching());
    }
    if entry.content == Content::Stated || stage.scene.view.names() == Names::Paper {
        return with_large_term(face, stage, entry, area);
    }
    let (density, is_narrow) = (stage.layout.density, area.width < 46);
    let has_term_beside = density == Density::Thin && area.width >= 54;
    let label = match kind {
        " empty" if is_narrow || density == Density::Thin => "–".into(),
        " empty ignored" if is_narrow => "ign.".into(),
        _ => words::short_label(entry, letters_in(area.width - if has_term_beside { 18 } else { 0 }, 12)),
    };
    let class = if words::columns(&label) > letters_in(area.width - 6, 19) { "what long" } else { "what" };
    let term = match area.width {
        ..22 => entry.term.to_string(),
        62.. if density != Density::Thin => format!("term {}", entry.term),
        _ => format!("t{}", entry.term),
    };
    let footnote_at = |y| match no_effect {
        None => Shape::label("term", (0, y), &term),
        Some(_) if is_narrow => Shape::label("outcome", (0, y), &"no-op"),
        Some(NoEffect::Refused(_)) => Shape::label("outcome", (0, y), &"refused"),
        Some(NoEffect::Repeat) => Shape::label("outcome", (0, y), &"repeat"),
        Some(NoEffect::Superseded) => Shape::label("outcome", (0, y), &"skipped"),
    };
    match density {
        Density::Thin if has_term_beside => face
            .with(Shape::label("what start", (area.left + 3, 4), &label))
            .with(Shape::label("term end", (area.right() - 3, 4), &term)),
        // With room for only one, the term is what tells logs apart.
        Density::Thin if stage.has_conflict => face.with(Shape::label("term", (0, 4), &term)),
        Density::Thin => face.with(Shape::label("what", (0, 4), &label)),
        Density::Snug => face.with(Shape::label(class, (0, -1), &label)).with(footnote_at(11)),
        Density::Roomy => face.with(Shape::label(class, (0, 1), &label)).with(footnote_at(area.bottom() * 2 / 3 + 2)),
    }
}

/// As the paper draws an entry: its term, with its command below if there is room.
fn with_large_term(face: Shape, stage: &Stage, entry: &Entry, area: Area) -> Shape {
    let label = words::short_label(entry, letters_in(area.width, 11));
    match stage.layout.density {
        Density::Thin => face.with(Shape::label("what", (0, 4), &entry.term)),
        _ if entry.proposal().is_none() && entry.effect().is_none() => {
            face.with(Shape::label("what large", (0, 6), &entry.term))
        }
        Density::Snug => {
            face.with(Shape::label("what", (0, -1), &entry.term)).with(Shape::label("term", (0, 11), &label))
        }
        Density::Roomy => face.with(Shape::label("what large", (0, 1), &entry.term)).with(Shape::label(
            "term",
            (0, area.bottom() * 2 / 3 + 2),
            &label,
        )),
    }
}

/// Says how many indexes of a folded stretch the node has, as entries or in its snapshot.
fn fold(stage: &Stage, node: &NodeView, column: Column) -> Shape {
    let (area, last) = (stage.cell(column), column.last.min(node.log.last().index));
    let count = last + 1 - column.first;
    let text = if count < 100 { format!("+{count}") } else { "…".into() };
    let (x, y) = area.middle();
    Shape::new("g", if last <= node.commit { "block" } else { "block uncommitted" })
        .with(area.rect("body", corner(area)))
        .with(Shape::label("count", (x + 1, y + 4), &text))
}

/// A cluster may be founded on a snapshot at index 1, which a newcomer need only know as the start.
fn snapshot(stage: &Stage, node: &NodeView) -> Shape {
    let (index, columns) = (node.log.snapshot.last.index, &stage.columns.all);
    let Some(end) = columns.iter().rfind(|column| column.last <= index) else { return Shape::new("g", "") };
    let area = stage.layout.cell(columns[0].left, end.right() - columns[0].left);
    let is_founding = node.log.snapshot.covered.is_empty();
    let text = match (is_founding, area.width) {
        (_, ..26) => String::new(),
        (true, _) => "start".into(),
        (_, 110..) => format!("snapshot to {index}"),
        _ => "snap".into(),
    };
    let (x, y) = area.middle();
    let mut block = Shape::new("g", if is_founding { "block" } else { "block compacted" });
    block.add(area.rect("body", corner(area)));
    if node.saved.log.snapshot.last.index < index {
        block.add(area.hatching());
    }
    block.with(Shape::label("", (x, y + 4), &text))
}

fn commit_bar(stage: &Stage, node: &NodeView) -> Shape {
    if node.commit == 0 {
        return Shape::new("g", "");
    }
    let area = stage.layout.cell(0, 0).grown(3);
    let bar = Shape::line("commit", (0, area.top), (0, area.bottom()));
    let was = stage.scene.node_before(node.id).map_or(node.commit, |before| before.commit);
    let (from, to) = (stage.columns.after(was), stage.columns.after(node.commit));
    anchored(if from == to { "" } else { "sliding" }, (from, 0), (to, 0), bar).keyed(&node.commit)
}

/// Only while the store lags behind the commit bar.
fn applied_mark(stage: &Stage, node: &NodeView) -> Shape {
    let (x, area) = (stage.columns.after(node.applied), stage.layout.cell(0, 0));
    if node.applied < node.commit {
        Shape::line("applied", (x, area.top), (x, area.bottom()))
    } else {
        Shape::new("g", "")
    }
}
