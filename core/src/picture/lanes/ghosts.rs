//! Entries that a node had to remove. Each falls out of its own slot, and stays under it.

use super::board::{Board, Spot};
use super::cell::{command, face, term};
use super::layout::Lane;
use super::stage::Stage;
use super::text::{label, size_in};
use crate::explain::{Subject, words};
use crate::model::{Entry, EventKind, Fate, NodeId, Replacement};
use crate::picture::shape::{Shape, anchored};
use crate::picture::target::Target;
use std::rc::Rc;

/// One lane's.
pub struct Ghosts<'a> {
    lane: &'a Lane,
    /// In the order of the log. They were all removed at once.
    entries: Vec<Rc<Entry>>,
    leader: NodeId,
    by: Option<Replacement>,
    /// Whether the latest step removed them.
    pub is_fresh: bool,
}

/// The entries that each node removed last, if their columns are still in sight.
pub fn of(stage: Stage<'_>) -> Vec<Ghosts<'_>> {
    let mut all: Vec<Ghosts> = Vec::new();
    for (id, kind) in stage.scene.overwrites() {
        let EventKind::Overwritten { node, entry, by, leader, .. } = kind else { continue };
        let Some(lane) = stage.layout.lane(node) else { continue };
        match all.iter_mut().find(|ghosts| ghosts.lane.node == node) {
            Some(ghosts) if ghosts.leader == leader && ghosts.entries[0].index == entry.index + 1 => {
                ghosts.entries.insert(0, entry);
                ghosts.by = by;
            }
            Some(_) => {}
            None => {
                all.push(Ghosts { lane, entries: vec![entry], leader, by, is_fresh: stage.scene.step.contains(&id) })
            }
        }
    }
    all
}

impl Ghosts<'_> {
    /// Returns where the last one ends, if any is in sight.
    pub fn draw(&self, stage: Stage, board: &mut Board) -> Option<i32> {
        let (names, node) = (stage.scene.view.names(), self.lane.node);
        let listed = words::list(self.entries.iter().take(3).map(|entry| words::placed(entry)));
        let rows = stage.layout.rows_under(self.lane);
        let mut end = None;
        for entry in &self.entries {
            let column = stage.columns.of(entry.index);
            let in_sight = rows.iter().filter(|_| !column.is_fold && column.first == entry.index);
            let Some(area) =
                in_sight.filter_map(|&row| board.find(row, Spot::From(column.left), column.width - 1)).next()
            else {
                continue;
            };
            let was_here = stage.scene.node_before(node).is_some_and(|before| before.log.holds(entry));
            let remains = Shape::new("g", "remains").with(area.centred().rect("body", 4)).with(label(
                "what",
                (0, 0),
                size_in(area),
                &name(entry, area.width - 2, size_in(area)),
            ));
            let mut shape = Shape::new("g", "").with(remains);
            shape.children.extend(
                was_here.then(|| Shape::new("g", "former").with(face(stage, entry, "uncommitted", false, None))),
            );
            let (home, key) =
                (stage.cell_at(self.lane, entry.index).middle(), format_args!("ghost {node} {}", entry.key.0));
            board.moving.push(anchored(if was_here { "pushed" } else { "" }, home, area.middle(), shape).keyed(&key));
            board.take(area);
            let spoken = format!(
                "{}, {}, removed from {}",
                words::placed(entry).named(names),
                stage.scene.past.fate(entry),
                stage.name(node)
            );
            board.targets.push((Target::Subject(Subject::Entry(entry.key)), area.grown(3), spoken));
            end = Some(area.right());
        }
        if self.is_fresh || end.is_some() {
            board.say(node, format!("{}: {}", listed.named(names), self.wordings(stage)[0]));
        }
        end
    }

    /// Says why, near the `end` of the last one.
    pub fn explain(&self, stage: Stage, end: i32, board: &mut Board) {
        let rows = [stage.layout.rows_under(self.lane), stage.layout.rows_beside(self.lane)].concat();
        board.write("loss", &rows, Spot::Near(end + 6), &self.wordings(stage)[if self.is_fresh { 0 } else { 2 }..]);
    }

    /// From the longest to the shortest. The first two give the cause.
    fn wordings(&self, stage: Stage) -> [String; 4] {
        let past = stage.scene.past;
        let can_never_commit =
            |entry: &Rc<Entry>| past.fate(entry) == Fate::Overwritten || past.committed_at(entry.index).is_some();
        let fate = match self.entries.iter().filter(|entry| past.fate(entry) == Fate::Committed).count() {
            0 if self.entries.iter().all(can_never_commit) => "never committed",
            0 => "not committed",
            all if all == self.entries.len() => "though committed",
            _ => "though partly committed",
        };
        let (leader, index) = (stage.name(self.leader), self.entries[0].index);
        let cause = match &self.by {
            Some(Replacement::Entry(_)) => format!("leader {leader} has another entry at index {index}"),
            Some(Replacement::ConflictAt(index)) => format!("leader {leader} has another entry at index {index}"),
            Some(Replacement::Snapshot(_)) => format!("leader {leader} sent a snapshot"),
            None => format!("cut off after an append from {leader}"),
        };
        [
            format!("removed, {fate}: {cause}"),
            format!("{fate}: {leader}'s log wins"),
            format!("removed, {fate}"),
            "removed".into(),
        ]
    }
}

fn name(entry: &Entry, room: i32, size: i32) -> String {
    if entry.effect().is_some() && room >= 24 { command(entry, room, size) } else { term(entry, room, size) }
}
