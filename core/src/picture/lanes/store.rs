//! The right end of a lane: what the node has applied.

use super::geometry::{letters_in, pill};
use super::layout::Layout;
use super::log::corner;
use super::stage::Stage;
use crate::explain::words;
use crate::model::{Entry, NodeView};
use crate::picture::emphasis::term_class;
use crate::picture::shape::{Shape, anchored};
use smol_str::SmolStr;

const LINE_HEIGHT: i32 = 16;
/// How far back the log is searched for the keys that were written last.
const REACH: usize = 12;

pub fn draw(stage: &Stage, node: &NodeView) -> Shape {
    let area = stage.layout.store();
    let contents = stage.changing("late", &|scene| {
        scene.view.node(node.id).map_or(Shape::new("g", ""), |node| contents(&stage.layout, node))
    });
    let mut store = Shape::new("g", "store").with(area.rect("shelf", corner(area))).with(contents);
    // A write that the store refuses, or skips as a repeat, does not get in.
    let before = stage.scene.node_before(node.id).unwrap_or(node);
    let has_changed = |entry: &&Entry| key_of(entry).is_some_and(|key| before.store.get(&key) != node.store.get(&key));
    if let Some(entry) = applied_writes(node).next().filter(|entry| entry.index > before.applied).filter(has_changed) {
        let colour = term_class(stage.scene.past, entry.term);
        let write = pill(&format!("solid {colour}"), &words::short_label(entry, 8), 20);
        let cell = stage.cell(stage.columns.of(entry.index));
        store.add(anchored("applying", cell.middle(), area.middle(), write).keyed(&entry.key.0));
    }
    store
}

fn key_of(entry: &Entry) -> Option<SmolStr> {
    Some(entry.key_request()?.key.clone())
}

/// Latest first.
fn applied_writes(node: &NodeView) -> impl Iterator<Item = &Entry> {
    let applied = (node.log.first_index()..=node.applied).rev().take(REACH).filter_map(|index| node.log.get(index));
    applied.map(|entry| &**entry).filter(|entry| entry.write().is_some())
}

fn contents(layout: &Layout, node: &NodeView) -> Shape {
    let area = layout.store();
    let most = ((area.height - 6) / LINE_HEIGHT).max(1) as usize;
    let written = applied_writes(node).filter_map(|entry| node.store.get_key_value(&key_of(entry)?));
    let mut pairs = Vec::new();
    for pair in written.chain(node.store.iter().take(most)) {
        if pairs.len() < most && !pairs.contains(&pair) {
            pairs.push(pair);
        }
    }
    let letters = letters_in(area.width - 4, 12);
    let mut lines: Vec<(&str, String)> =
        pairs.iter().map(|(key, value)| ("value", words::clipped(&format!("{key}={value}"), letters))).collect();
    match (node.store.len() - lines.len(), lines.as_mut_slice()) {
        (_, []) => lines.push(("", if layout.is_compact { "–" } else { "nothing yet" }.into())),
        (0, [(class, only)]) if words::columns(only) <= letters_in(area.width - 8, 17) => *class = "value sole",
        (0, _) => {}
        (hidden, [(_, only)]) => *only = words::clipped(&format!("{only}, +{hidden}"), letters),
        (hidden, [.., last]) => {
            *last = ("", format!("+{}{}", hidden + 1, if layout.is_compact { "" } else { " more" }))
        }
    }
    let (x, middle) = area.middle();
    let top = middle + 5 - (lines.len() as i32 - 1) * LINE_HEIGHT / 2;
    let line = |(nth, (class, text)): (i32, &(&str, String))| Shape::label(class, (x, top + nth * LINE_HEIGHT), text);
    Shape { children: (0..).zip(&lines).map(line).collect(), ..Shape::new("g", "") }
}
