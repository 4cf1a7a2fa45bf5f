//! Short notes beside a node's name: its faults, its part in an election, and what its marks mean.

use super::board::{Board, Spot};
use super::geometry::Area;
use super::head::{has_timer, note_rows};
use super::layout::Lane;
use super::stage::Stage;
use crate::explain::words;
use crate::history::Tag;
use crate::model::{CampaignTrigger, EventKind, Frozen, MessageKind, NodeSet, NodeView, Pace, Role, StepDown, View};
use crate::picture::shape::Shape;
use crate::picture::target::Target;

/// How many of the latest campaigns are searched for a candidate's own.
const REACH: usize = 60;

/// In the head if there is room, and otherwise as near to it as there is.
fn beside_name(stage: Stage, lane: &Lane, mut write: impl FnMut(&[Area], Spot) -> Option<Area>) -> Option<Area> {
    let (own, layout) = (note_rows(stage.layout, lane), stage.layout);
    let in_head = own.first().and_then(|first| write(&own, Spot::From(first.left)));
    in_head.or_else(|| write(&[layout.rows_under(lane), layout.rows_beside(lane)].concat(), Spot::Near(0)))
}

pub fn faults(stage: Stage, board: &mut Board) {
    let (view, rivals) = (stage.scene.view, stage.scene.view.rival_clusters());
    for (lane, node) in stage.nodes() {
        for trouble in troubles(view, node) {
            board.say(node.id, format!("Fault: {trouble}"));
            beside_name(stage, lane, |rows, spot| {
                board.write_in_pill("trouble", rows, spot, std::slice::from_ref(&trouble))
            });
        }
        if let Some(nth) = rivals.iter().flatten().position(|cluster| cluster.contains(node.id)) {
            let name = ["old cluster", "new cluster"][nth];
            board.say(node.id, format!("There are two clusters, and it is in the {name}"));
            beside_name(stage, lane, |rows, spot| {
                board.write_in_pill(&format!("rival rival-{nth}"), rows, spot, &[name.into()])
            });
        }
        // A wall shows the other cuts.
        let same_side = stage.layout.lanes.iter().filter(|other| other.side == lane.side && other.node != node.id);
        let cut: NodeSet = same_side.map(|other| other.node).filter(|&to| view.is_cut(node.id, to)).collect();
        if !cut.is_empty() {
            let (from, to) = (stage.name(node.id), words::names(cut).named(view.names()));
            let wordings = [format!("{from} → {to} cut"), format!("cut to {cut}")];
            board.say(node.id, format!("It cannot send to {to}"));
            let area = beside_name(stage, lane, |rows, spot| board.write_in_pill("severed", rows, spot, &wordings));
            board.targets.extend(area.map(|area| (Target::Cut, area.grown(4), wordings[0].clone())));
        }
    }
}

fn troubles(view: &View, node: &NodeView) -> Vec<String> {
    let paced = |pace, slow, stalled| match pace {
        Pace::INSTANT => None,
        Pace::Delayed(_) => Some(slow),
        Pace::Stopped => Some(stalled),
    };
    let frozen = node.frozen.map(|why| if why == Frozen::Paused { "paused" } else { "waits for its disk" });
    let troubles = [
        node.rejecting.map(|_| "rejects"),
        frozen,
        paced(node.disk_pace, "slow disk", "disk stalled"),
        paced(node.apply_pace, "slow to apply", "apply stalled"),
        view.is_removed_unawares(node).then_some("removed, unaware"),
    ];
    let broken = match node.broken.iter().collect::<Vec<_>>()[..] {
        [] => None,
        [rule] => Some(format!("breaks {rule}")),
        ref rules => Some(format!("breaks {} rules", rules.len())),
    };
    broken.into_iter().chain(troubles.into_iter().flatten().map(String::from)).collect()
}

pub fn circumstances(stage: Stage, board: &mut Board) {
    for (lane, node) in stage.nodes().filter(|(_, node)| node.is_up()) {
        let notes = [
            stepped_down(stage, node),
            trigger(stage, node),
            vote(stage, node),
            place_in_joint(stage, node),
            backlog(node),
        ];
        for wordings in notes.into_iter().flatten() {
            board.say(node.id, format!("{}: {}", stage.name(node.id), wordings[0]));
            beside_name(stage, lane, |rows, spot| board.write("aside", rows, spot, &wordings));
        }
    }
}

fn stepped_down(stage: Stage, node: &NodeView) -> Option<Vec<String>> {
    let why = stage.scene.kinds().rev().find_map(|kind| match *kind {
        EventKind::SteppedDown { node: id, was, term, why, .. } if (id, term) == (node.id, node.term) => {
            (was == Role::Leader || (was, why) == (Role::Candidate, StepDown::LostElection)).then_some(why)
        }
        _ => None,
    });
    let why = match why.filter(|_| node.role == Role::Follower)? {
        StepDown::LostElection => return Some(vec!["did not win".into()]),
        StepDown::HigherTerm(other) => format!(": {} has a later term", stage.name(other)),
        StepDown::QuorumInactive => ": no majority answered".into(),
        StepDown::NoLongerVoter | StepDown::Overstayed => ": it is not a voter".into(),
        _ => String::new(),
    };
    Some(vec![format!("stepped down{why}"), "stepped down".into()])
}

fn trigger(stage: Stage, node: &NodeView) -> Option<Vec<String>> {
    let (past, is_standing) = (stage.scene.past, matches!(node.role, Role::Candidate | Role::PreCandidate));
    let mut campaigns = past.tagged(Tag::Campaigns).rev().take(if is_standing { REACH } else { 0 });
    let trigger = campaigns.find_map(|id| match past.event(id).kind {
        EventKind::Campaigned { node: id, trigger, .. } if id == node.id => Some(trigger),
        _ => None,
    })?;
    Some(match trigger {
        CampaignTrigger::Timeout(_) => vec!["its timer ran out".into(), "timed out".into()],
        CampaignTrigger::Command => vec!["told to campaign".into()],
        CampaignTrigger::Transfer(from) => vec![format!("{} handed over", stage.name(from))],
        CampaignTrigger::PreVoteWon => vec!["won the pre-vote".into()],
    })
}

/// While the election of the node's own term is open, or has only just been won. A candidate's tally shows its own vote.
fn vote(stage: Stage, node: &NodeView) -> Option<Vec<String>> {
    let scene = stage.scene;
    let is_open = scene.view.nodes.iter().any(|other| {
        let has_won = || scene.past.election(other.id, node.term).is_some();
        let is_undecided = scene.view.leader().is_none() && other.vote == Some(other.id) && !has_won();
        other.term == node.term && (other.role == Role::Candidate || is_undecided)
    }) || scene
        .in_flight()
        .iter()
        .any(|flight| flight.message.kind == MessageKind::VoteReply && flight.message.term == node.term)
        || scene.kinds().any(|kind| matches!(kind, EventKind::Elected { term, .. } if *term == node.term));
    (is_open && node.role == Role::Follower).then(|| match node.vote {
        None => vec!["has not voted".into(), "no vote".into()],
        Some(own) if own == node.id => vec!["voted for itself".into()],
        Some(other) => vec![format!("voted for {}", stage.name(other)), format!("voted {}", stage.name(other))],
    })
}

/// As the leader sees it.
fn place_in_joint(stage: Stage, node: &NodeView) -> Option<Vec<String>> {
    let membership = Some(stage.scene.view.leader()?.membership).filter(|membership| membership.is_joint())?;
    let sets = match (membership.outgoing.contains(node.id), membership.voters.contains(node.id)) {
        (true, true) => "old and new",
        (true, false) => "old",
        (false, true) => "new",
        (false, false) => return None,
    };
    Some(vec![format!("{sets} voter"), sets.into()])
}

fn backlog(node: &NodeView) -> Option<Vec<String>> {
    Some(vec![match node.commit.saturating_sub(node.applied) {
        _ if node.log.entries.last().is_some_and(|last| !node.saved.log.holds(last)) => "not on disk yet".into(),
        _ if node.unsynced_writes > 0 => "writing to disk".into(),
        count @ 1.. => format!("{count} to apply"),
        0 => return None,
    }])
}

/// One commit bar and one timer ring say what they are.
pub fn legends(stage: Stage, board: &mut Board) {
    let view = stage.scene.view;
    let committing = stage.nodes().filter(|(_, node)| node.commit > node.log.snapshot.last.index);
    if let Some((lane, node)) =
        committing.min_by_key(|(_, node)| std::cmp::Reverse((node.commit, node.role == Role::Leader)))
    {
        let (rows, bar) = (stage.layout.rows_under(lane), stage.columns.after(node.commit));
        let wordings = ["committed up to here".into(), "committed".into()];
        if let Some(area) = board.write("aside bar-name", &rows[..rows.len().min(1)], Spot::UpTo(bar - 5), &wordings) {
            let top = stage.cell_at(lane, node.commit).bottom();
            board.remarks.push(Shape::line("stem", (bar, top), (bar, area.bottom() - 3)));
        }
    }
    // A timer matters when heartbeats no longer reset it.
    let is_running_down =
        |node: &NodeView| node.leader.is_none() || node.election_elapsed > view.settings.heartbeat_tick + 2;
    let timers = stage.nodes().filter(|(_, node)| has_timer(node) && node.frozen.is_none() && is_running_down(node));
    let ticks_left = |node: &NodeView| node.election_timeout.saturating_sub(node.election_elapsed).max(1);
    if let Some((lane, node)) =
        timers.filter(|(_, node)| node.election_elapsed > 0).min_by_key(|(_, node)| ticks_left(node))
    {
        let left = words::counted(ticks_left(node), "tick", "ticks");
        board.say(node.id, format!("Its timer has {left} left"));
        let wordings = [format!("timer: {left} left"), format!("timer: {}", ticks_left(node))];
        beside_name(stage, lane, |rows, spot| board.write("aside countdown", rows, spot, &wordings));
    }
}
