//! The dots above the entry in question: whose copies its leader counts, and how many it needs.

use super::geometry::text_width;
use super::scene::Scene;
use super::stage::Stage;
use crate::model::{Entry, EventKind, Membership, NodeId, NodeSet, Term};
use crate::picture::emphasis::term_class;
use crate::picture::shape::Shape;
use std::ops::Range;

const ROWS: [i32; 2] = [13, 32];
const ROOM_FOR_A_CLIENT: i32 = 140;

struct Count<'a> {
    leader: NodeId,
    term: Term,
    entry: &'a Entry,
    acks: NodeSet,
    membership: Membership,
    is_committed: bool,
}

/// With the stretch of the header that it takes.
pub fn draw(stage: &Stage) -> (Shape, Range<i32>) {
    let taken = count(stage.scene).map_or(0..0, |count| dots(stage, &count).1);
    (stage.changing("", &|scene| count(scene).map_or(Shape::new("g", ""), |count| dots(stage, &count).0)), taken)
}

fn count<'a>(scene: &'a Scene) -> Option<Count<'a>> {
    let just_committed = scene.kinds().rev().find_map(|kind| match *kind {
        EventKind::Committed { node: leader, term, ref last, quorum: Some((acks, membership)), .. } => {
            Some(Count { leader, term, entry: last, acks, membership, is_committed: true })
        }
        _ => None,
    });
    just_committed.or_else(|| {
        let (leader, entry) = scene.awaited()?;
        let (term, acks, membership) = (leader.term, leader.acks(entry.index), leader.membership);
        Some(Count { leader: leader.id, term, entry, acks, membership, is_committed: false })
    })
}

fn dots(stage: &Stage, count: &Count) -> (Shape, Range<i32>) {
    let Membership { voters, outgoing, .. } = count.membership;
    let pitch = if count.membership.all_voters().len() > 7 { 11 } else { 18 };
    let half = voters.len().max(outgoing.len()) as i32 * pitch / 2;
    // No number of copies commits an entry of an earlier term by itself.
    let tally = |voters: NodeSet| match (voters & count.acks).len() {
        copies if count.entry.term < count.term => format!("{copies}, but the entry is old"),
        copies => format!("{copies}, needs {}", voters.majority()),
    };
    let verdict = count.is_committed.then(|| "✓ committed".to_string());
    let mut group = Shape::new("g", "");
    let extent = if count.membership.is_joint() {
        let mut widest = 0;
        for (y, name, voters) in [(ROWS[0], "new", voters), (ROWS[1], "old", outgoing)] {
            let caption = verdict.clone().map_or(format!("{name}: {}", tally(voters)), |it| format!("{name}: {it}"));
            widest = widest.max(text_width(&caption, 11));
            group.add(row(voters, count.acks, pitch, y));
            group.add(Shape::label("caption start", (half + 4, y + 4), &caption));
        }
        -half..half + 4 + widest
    } else {
        let caption = verdict.unwrap_or(format!("{} counts {}", stage.scene.view.name(count.leader), tally(voters)));
        let half = half.max(text_width(&caption, 11) / 2);
        group.add(row(voters, count.acks, pitch, ROWS[0]));
        group.add(Shape::label("caption", (0, ROWS[1] + 5), &caption));
        -half..half
    };
    let first_client = if stage.scene.past.operations().is_empty() { 0 } else { ROOM_FOR_A_CLIENT };
    let x = stage
        .columns
        .of(count.entry.index)
        .middle()
        .max(first_client - extent.start)
        .min(stage.layout.width - extent.end);
    let done = if count.is_committed { " done" } else { "" };
    let class = format!("quorum {}{done}", term_class(stage.scene.past, count.entry.term));
    (Shape::group(&class, (x, 0)).with(group), x + extent.start..x + extent.end)
}

fn row(voters: NodeSet, acks: NodeSet, pitch: i32, y: i32) -> Shape {
    let mut row = Shape::group("", (-(voters.len() as i32 - 1) * pitch / 2, y));
    for (nth, voter) in (0..).zip(voters.iter()) {
        let (dot, number) = if acks.contains(voter) { ("dot on", "number on") } else { ("dot", "number") };
        row.add(Shape::circle(dot, (nth * pitch, 0), pitch / 2 - 1));
        if pitch > 11 {
            row.add(Shape::label(number, (nth * pitch, 3), &voter.0));
        }
    }
    row
}
