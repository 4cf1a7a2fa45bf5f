//! States in which enough nodes are there, and yet waiting will never commit another write.
//! `raftlens chaos` holds this both ways: it must name every such state, and no other.

use super::causes::{ignores_saved_snapshot, needs_founders};
use crate::history::Past;
use crate::model::{Entry, Halt, InFlight, Kinds, Message, MessageKind, NodeSet, NodeView, Settings, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum PermanentStall {
    /// No node knows of any cluster.
    AllBlank,
    /// No running node can win. One could with the help of `absent`, unless that is empty.
    NobodyElectable { absent: NodeSet },
    /// The leader's quorum needs these nodes, which ignore its saved snapshot.
    SnapshotOmits(NodeSet),
    /// It needs these, which are blank, and it has no snapshot for them.
    NeedsFounders(NodeSet),
    /// It needs these, which are in a later term and will never tell it so.
    SilentlyAhead(NodeSet),
    /// It needs these, which halted on its record of their lost logs.
    Halted(NodeSet),
}

/// `view` must include the messages.
pub fn permanent_stall(view: &View, past: Past) -> Option<PermanentStall> {
    // The reasoning below assumes that rules are kept, that logs agree on what is committed, and that no node
    // is about to say or apply something more.
    if !past.violations().is_empty()
        || past.has_broken_a_rule()
        || past.last_edit().is_some()
        || view.nodes.iter().any(NodeView::has_backlog)
    {
        return None;
    }
    match view.leader() {
        Some(leader) => without_quorum(view, leader),
        None => without_leader(view),
    }
}

fn without_quorum(view: &View, leader: &NodeView) -> Option<PermanentStall> {
    let Settings { pre_vote, check_quorum, .. } = view.settings;
    let voters = |test: &dyn Fn(&NodeView) -> bool| view.nodes_where(test) & leader.membership.all_voters();
    let any_message = |test: &dyn Fn(&Message) -> bool| view.messages.iter().any(|flight| test(&flight.message));
    let running = voters(&NodeView::is_up);
    let omitted = voters(&|node| ignores_saved_snapshot(view, leader, node)) & running;
    let ahead = voters(&|node| {
        let will_tell =
            pre_vote || check_quorum || (node.is_voter() && node.membership.all_voters().contains(leader.id));
        node.term > leader.term && !will_tell
    }) & running;
    let halted = voters(&|node| {
        let remembered = leader.progress_of(node.id).is_some_and(|progress| progress.matched > node.log.last().index);
        matches!(node.halt, Some(Halt::CommitOutOfRange { .. })) && remembered && !check_quorum
    });
    let blank = voters(&|node| needs_founders(view, leader, node)) & running;
    let able = running - omitted - ahead - blank;
    if leader.membership.is_quorum(able) || !leader.membership.is_quorum(running | halted) {
        return None;
    }
    // Acknowledgements already given may yet commit a change, and so alter the quorum.
    let may_commit = |entry: &Entry| {
        let is_on_its_way = |node: &NodeView| {
            any_message(&|message| {
                (message.from, message.kind, message.reject) == (node.id, MessageKind::AppendReply, false)
                    && message.index >= entry.index
            })
        };
        leader.membership.is_quorum(able | leader.acks(entry.index) | voters(&is_on_its_way))
    };
    let mut pending = leader.log.entries.iter().rev().take_while(|entry| entry.index > leader.commit);
    if leader.pending_change.is_some() && pending.any(|entry| entry.conf_change().is_some() && may_commit(entry)) {
        return None;
    }
    Some(if !leader.membership.is_quorum(running) {
        PermanentStall::Halted(halted)
    } else if !leader.membership.is_quorum(running - ahead) {
        PermanentStall::SilentlyAhead(ahead)
    } else if !blank.is_empty() {
        PermanentStall::NeedsFounders(blank)
    } else {
        PermanentStall::SnapshotOmits(omitted)
    })
}

fn without_leader(view: &View) -> Option<PermanentStall> {
    let running = view.nodes_where(NodeView::is_up);
    // What a former leader sent can still change a log, and an old vote can still win.
    let may_matter = |InFlight { message, .. }: &InFlight| match message.kind {
        MessageKind::Append | MessageKind::Heartbeat | MessageKind::Snapshot | MessageKind::ReadIndexReply => true,
        MessageKind::Vote | MessageKind::VoteReply | MessageKind::PreVote | MessageKind::PreVoteReply => {
            view.node(message.from).is_none_or(|sender| !sender.is_up() || sender.commit < message.commit)
        }
        _ => false,
    };
    if may_elect(view, running) || view.messages.iter().any(may_matter) {
        return None;
    }
    let latest = view.nodes.iter().max_by_key(|node| node.commit)?;
    if latest.commit == 0 && view.nodes.iter().all(|node| node.membership.members().is_empty()) {
        return Some(PermanentStall::AllBlank);
    }
    let everyone =
        view.nodes.iter().fold(NodeSet::EMPTY, |all, node| all | node.id.into() | node.membership.all_voters());
    let absent = if may_elect(view, everyone) { everyone - running } else { NodeSet::EMPTY };
    latest.membership.is_quorum(running).then_some(PermanentStall::NobodyElectable { absent })
}

/// Whether, with `present` running, some node could win, or could learn of a change by trying.
fn may_elect(view: &View, present: NodeSet) -> bool {
    let rank = |node: &NodeView| node.log.last().rank();
    view.nodes.iter().filter(|node| present.contains(node.id) && node.is_voter()).any(|candidate| {
        let asked = present & candidate.membership.all_voters();
        let refusing = view.nodes_where(|voter| asked.contains(voter.id) && rank(voter) > rank(candidate));
        // A refused request and its refusal each carry their sender's commit index.
        let mut refusers = view.nodes.iter().filter(|voter| refusing.contains(voter.id));
        candidate.membership.is_quorum((asked - refusing) | candidate.votes)
            || refusers.any(|voter| learns_of_change(candidate, voter) || learns_of_change(voter, candidate))
    })
}

fn learns_of_change(pupil: &NodeView, teacher: &NodeView) -> bool {
    let mut news = (pupil.commit + 1..=teacher.commit).filter_map(|index| pupil.log.get(index));
    pupil.log.term_at(teacher.commit) == teacher.log.term_at(teacher.commit)
        && news.any(|entry| entry.conf_change().is_some())
}
