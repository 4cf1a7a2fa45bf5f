//! What the leader believes of each follower: how far its log matches, and where to send next.

use super::board::{Board, Spot};
use super::layout::{Lane, STRIP};
use super::stage::Stage;
use crate::model::{EventKind, NodeView, Progress, ProgressState, Reception, Role};
use crate::picture::shape::{Shape, anchored};
use std::collections::BTreeSet;

pub fn draw(stage: Stage, board: &mut Board) {
    let (mut matches, mut nexts) = (BTreeSet::new(), BTreeSet::new());
    for lane in &stage.layout.lanes {
        let Some((leader, progress)) = believer(stage, lane) else { continue };
        let (name, Progress { matched, next, .. }) = (stage.name(leader.id), *progress);
        let heard = if matched == 0 {
            "has heard of no match yet".into()
        } else {
            format!("heard that its log matches to index {matched}")
        };
        board.say(lane.node, format!("{name} {heard}, and will send from index {next}"));
        marks(stage, lane, leader, progress, board);

        // Words that would only repeat those of an earlier lane are left out.
        let went_back = has_gone_back(stage, leader, progress);
        if nexts.insert((leader.id, next)) || went_back {
            name_next(stage, lane, &name, progress, went_back, board);
        }
        if matches.insert((leader.id, matched)) {
            name_match(stage, lane, &name, matched, board);
        }
    }
}

/// The latest leader on the lane's side of any partition, or else the latest of all.
fn believer<'a>(stage: Stage<'a>, lane: &Lane) -> Option<(&'a NodeView, &'a Progress)> {
    let is_near = |leader: &NodeView| stage.layout.lane(leader.id).is_some_and(|own| own.side == lane.side);
    let leader = stage.scene.leaders().max_by_key(|leader| (is_near(leader), leader.term))?;
    let leads = stage.scene.view.node(lane.node).is_some_and(|node| node.role == Role::Leader);
    Some((leader, leader.progress_of(lane.node).filter(|_| !leads)?))
}

fn has_gone_back(stage: Stage, leader: &NodeView, progress: &Progress) -> bool {
    stage.scene.kinds().any(|kind| {
        matches!(kind, EventKind::Delivered(reply, Reception::BackedUp { next })
            if (reply.from, reply.to, *next) == (progress.node, leader.id, progress.next) && *next <= reply.index)
    })
}

fn marks(stage: Stage, lane: &Lane, leader: &NodeView, progress: &Progress, board: &mut Board) {
    let (first, colour) = (stage.cell_at(lane, 1), stage.scene.colour(leader.term));
    let y = first.bottom() + STRIP / 2 + 1;
    if progress.matched > 0 {
        let end = stage.columns.after(progress.matched) - stage.columns.gutter / 2;
        board.remarks.push(Shape::line("belief matched", (first.left + 2, y), (end.max(first.left + 4) - 2, y)));
    }
    let earlier = stage.scene.node_before(leader.id).and_then(|before| before.progress_of(lane.node));
    let [from, to] =
        [earlier.unwrap_or(progress), progress].map(|progress| (stage.columns.middle_of(progress.next), y));
    let pointer = Shape::polygon(&format!("belief pointer {colour}"), &[(0, -4), (6, 4), (-6, 4)]);
    let key = format_args!("next {} {}", lane.node, progress.next);
    board.moving.push(anchored(if from == to { "" } else { "sliding" }, from, to, pointer).keyed(&key));
}

fn name_next(stage: Stage, lane: &Lane, leader: &str, progress: &Progress, went_back: bool, board: &mut Board) {
    let next = progress.next;
    let plain = match progress.state {
        _ if went_back => [format!("{leader} goes back to index {next}"), format!("back to {next}")],
        ProgressState::Probe => [format!("{leader} tries from index {next}"), format!("next: {next}")],
        _ => [format!("{leader} sends index {next} next"), format!("next: {next}")],
    };
    let wordings = stage.scene.view.names().pick(plain, [format!("nextIndex {next}"), format!("next: {next}")]);
    let class = if went_back { "belief turned" } else { "belief aside" };
    board.write(class, &stage.layout.rows_under(lane), Spot::Over(stage.columns.middle_of(next)), &wordings);
}

fn name_match(stage: Stage, lane: &Lane, leader: &str, matched: u32, board: &mut Board) {
    let plain = match matched {
        0 => [format!("{leader} has heard of no match"), "no match yet".into()],
        _ => [format!("{leader} heard: matches to {matched}"), format!("match: {matched}")],
    };
    let wordings = stage.scene.view.names().pick(plain, [format!("matchIndex {matched}"), format!("match: {matched}")]);
    let class = if matched == 0 { "belief aside" } else { "belief heard" };
    let (rows, start) = (stage.layout.rows_under(lane), stage.layout.head().right());
    let under_head: Vec<_> = rows.iter().map(|row| row.between(stage.layout.card().left + 4, start)).collect();
    if board.write(class, &rows, Spot::From(start), &wordings[..1]).is_none() {
        board.write(class, &under_head, Spot::UpTo(start - 4), &wordings);
    }
}
