//! The log grid: a row a node, aligned by index, with ghosts of overwritten entries.

use super::emphasis::Emphasis;
use super::shape::Shape;
use super::term_colours::TermColours;
use crate::explain::{Subject, words};
use crate::history::Past;
use crate::model::{Condition, Content, Entry, EntryKey, Index, Keyword, NodeView, View};
use std::ops::RangeInclusive;

/// From one column to the next. Columns narrow, down to the second width, if that lets them all show.
pub const CELL_WIDTH: i32 = 58;
pub const NARROWEST_CELL: i32 = 36;
/// The last column holds only `next` markers.
const MARKER_WIDTH: i32 = 20;
const HEADS_WIDTH: i32 = 82;
const RULER_HEIGHT: i32 = 17;
const GHOST_HEIGHT: i32 = 16;
/// The most ghosts shown under one cell.
const GHOST_DEPTH: usize = 2;

struct LogRow<'a> {
    node: &'a NodeView,
    top: i32,
    /// Each with its depth under the cell, latest first.
    ghosts: Vec<(usize, &'a Entry)>,
}

pub struct LogGrid<'a> {
    view: &'a View,
    past: Past<'a>,
    colours: TermColours,
    rows: Vec<LogRow<'a>>,
    /// The only indexes drawn, so that a long log costs no more than a short one.
    window: RangeInclusive<Index>,
    pitch: i32,
    cell_height: i32,
    height: i32,
}

impl<'a> LogGrid<'a> {
    fn left(&self, index: Index) -> i32 {
        (index as i32 - 1) * self.pitch + 4
    }

    /// One past the highest index in any log, which leaves room for the `next` markers.
    pub fn columns(view: &View, past: Past) -> Index {
        let ghosts = past.overwrites().rev().take(256).map(|(_, entry)| entry.index);
        view.nodes.iter().map(|node| node.log.last().index).chain(ghosts).max().unwrap_or_default() + 1
    }

    /// The columns narrow if they then all fit in `width`, with the heads.
    pub fn new(view: &'a View, past: Past<'a>, window: RangeInclusive<Index>, width: i32) -> Self {
        let fitting = (width - HEADS_WIDTH - MARKER_WIDTH) / (Self::columns(view, past) as i32 - 1).max(1);
        // A narrow cell needs two lines, and there is no height for that with many nodes.
        let pitch =
            if fitting >= NARROWEST_CELL && view.nodes.len() <= 7 { fitting.min(CELL_WIDTH) } else { CELL_WIDTH };
        let mut rows: Vec<LogRow> = view.nodes.iter().map(|node| LogRow { node, top: 0, ghosts: Vec::new() }).collect();
        for (node, entry) in past.overwrites().rev().filter(|(_, entry)| window.contains(&entry.index)) {
            let Some(row) = rows.iter_mut().find(|row| row.node.id == node && !row.node.log.holds(entry)) else {
                continue;
            };
            let depth = row.ghosts.iter().filter(|(_, ghost)| ghost.index == entry.index).count();
            if depth < GHOST_DEPTH && row.ghosts.iter().all(|(_, ghost)| ghost.key != entry.key) {
                row.ghosts.push((depth, entry));
            }
        }
        let cell_height = if rows.len() <= 5 || pitch < CELL_WIDTH { 26 } else { 19 };
        let mut height = RULER_HEIGHT;
        for row in &mut rows {
            row.top = height;
            height += cell_height
                + 6
                + row.ghosts.iter().map(|(depth, _)| *depth as i32 + 1).max().unwrap_or(0) * GHOST_HEIGHT;
        }
        Self { view, past, colours: TermColours::of(view, past), rows, window, pitch, cell_height, height: height + 1 }
    }

    /// The nodes' names, which stay put while the cells scroll.
    pub fn heads(&self) -> Shape {
        let mut canvas =
            Shape::canvas("log-heads", HEADS_WIDTH, self.height).with(Shape::label("note start", (2, 11), &"index"));
        for LogRow { node, top, .. } in &self.rows {
            let (role, y) = (node.condition(), top + self.cell_height / 2 + 4);
            let head = Shape::new("g", "").selecting(Subject::Node(node.id), None).with(Shape::label(
                "name start",
                (2, y),
                &self.view.name(node.id),
            ));
            let class = if role == Condition::Leader { "role leads start" } else { "note start" };
            canvas.add(head.with(Shape::label(
                class,
                (if node.id.0 > 9 { 31 } else { 24 }, y),
                &if role == Condition::PreCandidate { "pre-cand." } else { role.word() },
            )));
        }
        canvas
    }

    pub fn cells(&self, emphasis: Emphasis) -> Shape {
        let columns = Self::columns(self.view, self.past);
        self.draw(Shape::canvas("log-cells", self.left(columns) + MARKER_WIDTH - 4, self.height), emphasis)
    }

    /// Heads and the window's cells in one figure, with its size.
    pub(super) fn whole(&self) -> (Shape, i32, i32) {
        let (first, last) = (*self.window.start(), *self.window.end());
        let cells = self.draw(Shape::group("log-cells", (HEADS_WIDTH + 4 - self.left(first), 0)), Emphasis::default());
        (
            Shape::new("g", "").with(self.heads()).with(cells),
            HEADS_WIDTH + self.left(last + 1) - self.left(first) + 4,
            self.height,
        )
    }

    fn draw(&self, mut canvas: Shape, emphasis: Emphasis) -> Shape {
        let mut ruler = Shape::new("g", "");
        let columns = Self::columns(self.view, self.past);
        for index in self.window.clone().filter(|&index| index < columns) {
            ruler.add(Shape::label("note", (self.left(index) + self.pitch / 2 - 3, 11), &index).keyed(&index));
        }
        canvas.add(ruler);
        // The keyboard stops once at each entry, however many nodes hold it.
        let mut named = Vec::new();
        for row in &self.rows {
            canvas.add(self.row(row, emphasis, &mut named));
        }
        canvas
    }

    fn row(&self, LogRow { node, top, ghosts }: &LogRow, emphasis: Emphasis, named: &mut Vec<EntryKey>) -> Shape {
        let placed = |class: &str, entry: &Entry, y| {
            let emphasis = emphasis.class(Subject::Entry(entry.key));
            let class = format!("{class} {}{emphasis}", self.colours.class(entry.term));
            Shape::group(&class, (self.left(entry.index), y)).keyed(&entry.key.0)
        };
        let mut grip = |entry: &Entry, height| {
            let name = (!named.contains(&entry.key))
                .then(|| format!("{}, {}", words::placed(entry).named(self.view.names()), self.past.fate(entry)));
            named.extend(name.as_ref().map(|_| entry.key));
            Shape::rect("grip", (0, 0), self.pitch - 6, height, 4).selecting(Subject::Entry(entry.key), name)
        };
        let (width, height) = (self.pitch - 6, self.cell_height);
        let letters = (width / 7) as usize;
        let mut entries = Shape::new("g", "");
        for entry in self.window.clone().filter_map(|index| node.log.get(index)) {
            let (is_committed, is_applied) = (entry.index <= node.commit, entry.index <= node.applied);
            let kind = match (&entry.content, entry.effect()) {
                (Content::Ignored(..), _) => " ignored",
                (Content::Stated, _) => "",
                (_, None) => " empty",
                _ => "",
            };
            let mut cell = placed(&format!("cell{kind}{}", if is_committed { "" } else { " uncommitted" }), entry, 0);
            if emphasis.highlighted.contains(&Subject::Entry(entry.key)) {
                cell.add(Shape::rect("glow", (-2, -2), width + 4, height + 4, 6));
            }
            cell.add(Shape::rect("body", (0, 0), width, height, 4));
            let tick = if is_applied { " ✓" } else { "" };
            if height > 20 {
                let label = match kind {
                    " ignored" if letters < 6 => "ign.".into(),
                    " empty" if letters < 8 => "new".into(),
                    _ => words::short_label(entry, letters),
                };
                cell.add(Shape::label("what", (width / 2, 12), &label));
                cell.add(Shape::label("term", (width / 2, 23), &format_args!("t{}{tick}", entry.term)));
            } else {
                let label = match kind {
                    " empty" => "new".into(),
                    " ignored" => "ign.".into(),
                    _ => words::short_label(entry, 5),
                };
                cell.add(Shape::label("what start", (3, 13), &label));
                cell.add(Shape::label("term end", (width - 2, 13), &format_args!("t{}", entry.term)));
            }
            entries.add(cell.with(grip(entry, height)));
        }
        for &(depth, ghost) in ghosts {
            let cell = placed("ghost", ghost, height + 5 + depth as i32 * GHOST_HEIGHT).with(Shape::rect(
                "body",
                (0, 0),
                width,
                GHOST_HEIGHT - 2,
                3,
            ));
            let cell = cell.with(Shape::label(
                "what",
                (width / 2, 11),
                &if letters > 6 {
                    format!("{} t{}", words::short_label(ghost, 5), ghost.term)
                } else {
                    words::short_label(ghost, letters)
                },
            ));
            entries.add(cell.with(grip(ghost, GHOST_HEIGHT - 2)));
        }
        Shape::group(if node.is_up() { "row" } else { "row stopped" }, (0, *top))
            .with(self.snapshot_bar(node))
            .with(entries)
            .with(self.markers(node))
    }

    fn snapshot_bar(&self, node: &NodeView) -> Shape {
        let (first, last) = (*self.window.start(), node.log.snapshot.last.index.min(*self.window.end()));
        let bar = Shape::new("g", "snapshot");
        if last < first {
            return bar;
        }
        let (x, width) = (self.left(first), self.left(last + 1) - self.left(first) - 6);
        let text = if first == last { "snap".into() } else { format!("snapshot to {}", node.log.snapshot.last.index) };
        let middle = (x + width / 2).max(x + width - 2 * self.pitch);
        bar.with(Shape::rect("body", (x, 0), width, self.cell_height, 4)).with(Shape::label(
            "note",
            (middle, self.cell_height / 2 + 4),
            &text,
        ))
    }

    /// The node's commit index, and the leader's match and next indexes for it.
    fn markers(&self, node: &NodeView) -> Shape {
        let mut markers = Shape::new("g", "");
        let bottom = self.cell_height;
        if self.window.contains(&node.commit) {
            let x = self.left(node.commit + 1) - 3;
            markers.add(Shape::line("commit", (x, -1), (x, bottom + 1)));
        }
        if let Some(progress) =
            self.view.leader().filter(|leader| leader.id != node.id).and_then(|leader| leader.progress_of(node.id))
        {
            for (class, index) in [("match", progress.matched), ("next", progress.next)] {
                let x = self.left(index) + 8;
                if self.window.contains(&index) {
                    markers.add(Shape::polygon(class, &[(x - 4, bottom + 4), (x, bottom - 3), (x + 4, bottom + 4)]));
                }
            }
        }
        markers
    }
}
