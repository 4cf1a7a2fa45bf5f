//! The right end of a lane: what the node has applied.

use super::layout::Layout;
use super::stage::Stage;
use super::text::{fitted, label, loose_pill, text_width};
use crate::explain::words;
use crate::model::{Entry, NodeView};
use crate::picture::shape::{Shape, anchored};
use smol_str::SmolStr;

const LINE_HEIGHT: i32 = 14;
/// How far back the log is searched for the keys that were written last.
const REACH: usize = 12;

pub fn draw(stage: Stage, node: &NodeView) -> Shape {
    let area = stage.layout.store();
    let contents = stage.changing("late", &|stage| {
        stage.scene.view.node(node.id).map_or(Shape::new("g", ""), |node| contents(stage.layout, node))
    });
    let mut store = Shape::new("g", "store").with(area.rect("shelf", area.corner())).with(contents);
    // A write that the store refuses, or skips as a repeat, does not get in.
    let before = stage.scene.node_before(node.id).unwrap_or(node);
    let has_changed = |entry: &&Entry| key_of(entry).is_some_and(|key| before.store.get(&key) != node.store.get(&key));
    if let Some(entry) = applied_writes(node).next().filter(|entry| entry.index > before.applied).filter(has_changed) {
        let write = loose_pill(&format!("solid {}", stage.scene.colour(entry.term)), &words::short_label(entry, 8));
        let cell = (stage.columns.of(entry.index).middle(), area.middle().1);
        store.add(anchored("applying", cell, area.middle(), write).keyed(&entry.key.0));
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
    let most = ((area.height - 2) / LINE_HEIGHT).max(1) as usize;
    let written = applied_writes(node).filter_map(|entry| node.store.get_key_value(&key_of(entry)?));
    let mut pairs = Vec::new();
    for pair in written.chain(node.store.iter().take(most)) {
        if pairs.len() < most && !pairs.contains(&pair) {
            pairs.push(pair);
        }
    }
    let (room, hidden) = (area.width - 4, node.store.len() - pairs.len());
    let written = |(key, value): &(&SmolStr, &SmolStr)| words::clipped(&format!("{key}={value}"), 24);
    let mut lines: Vec<(&str, String)> = pairs.iter().map(|pair| ("value", written(pair))).collect();
    let mut size = 12;
    match (hidden, lines.as_mut_slice()) {
        (_, []) => lines.push(("", fitted(&["nothing yet", "–"], room, size))),
        (0, [(_, only)]) if area.height >= 40 && text_width(only, 17) <= room => size = 17,
        (0, _) => {}
        (_, [(_, only)]) => *only += "…",
        (_, [.., last]) => *last = ("", fitted(&[&format!("{} more", hidden + 1), "…"], room, size)),
    }
    let (x, middle) = area.middle();
    let top = middle - (lines.len() as i32 - 1) * LINE_HEIGHT / 2;
    let line = |(nth, (class, text)): (i32, &(&str, String))| {
        label(class, (x, top + nth * LINE_HEIGHT), size, &fitted(&[text], room, size))
    };
    Shape { children: (0..).zip(&lines).map(line).collect(), ..Shape::new("g", "") }
}
