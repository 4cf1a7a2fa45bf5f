//! Which moves are worth trying in a state. A few kinds of move reach deeper than all of them together.

use super::moves::{Move, ask};
use super::predicate::Interests;
use crate::model::limits::{MAX_CLIENT, MAX_NODE};
use crate::model::{
    Action, BreakableRule, ChangeKind, ClientId, ClientView, ConfChange, MessageFilter, NodeId, NodeSet, NodeView,
    Pace, Queue, ReadMode, Role, Transition, Verb, View,
};
use crate::timeline::Timeline;

#[derive(Clone, Copy, PartialEq)]
pub enum MoveSet {
    /// Elections and replication, cut short.
    Logs,
    /// Writes and reads, around whole elections.
    Clients,
    /// Those, and time, crashes, snapshots and membership.
    Everything,
}

impl MoveSet {
    pub fn moves(self, timeline: &Timeline, interests: &Interests) -> Vec<Move> {
        let view = timeline.view();
        let mut moves = Vec::new();
        for node in view.nodes.iter().filter(|node| node.is_up() && node.frozen.is_none()) {
            if self != Self::Clients {
                moves.extend(of_logs(&view, node));
            }
            if self != Self::Logs {
                moves.extend(of_clients(timeline, &view, node, interests));
            }
            if node.role == Role::Leader {
                moves.extend(audiences(&view, node).into_iter().map(|followers| Move::CatchUp(node.id, followers)));
            }
        }
        if self == Self::Everything {
            moves.extend(the_rest(&view, interests));
        }
        moves
    }
}

fn of_logs(view: &View, node: &NodeView) -> Vec<Move> {
    let id = node.id;
    let supporters = view.nodes_where(|voter| !voter.outranks(node));
    let mut moves: Vec<_> = quorums(node, supporters)
        .into_iter()
        .filter(|_| node.is_voter())
        .map(|voters| Move::Elect(id, voters))
        .collect();
    if node.role == Role::Leader {
        moves.extend(audiences(view, node).into_iter().map(|followers| Move::Round(id, followers)));
    }
    if view.settings.pre_vote && node.breaks(BreakableRule::VoteOnce) {
        let others: Vec<_> = (node.membership.all_voters() - id.into()).iter().collect();
        moves.extend(others.windows(2).map(|pair| Move::Race(pair[0], pair[1])));
    }
    if node.breaks(BreakableRule::SyncBeforeSend) && node.disk_pace != Pace::Stopped {
        moves.push(Move::Plain(Action::Pace(id.into(), Queue::Disk, Pace::Stopped)));
    }
    // A crash tells only where the disk is not what the node remembers.
    let forgets_term =
        node.breaks(BreakableRule::SaveTerm) && (node.vote.is_some() || node.term > node.log.last().term);
    if node.unsynced_writes > 0 || node.saved.vote != node.vote || forgets_term {
        moves.push(Move::Reboot(id));
    }
    if node.breaks(BreakableRule::IgnoreOldReplies) && node.role != Role::Leader && node.is_voter() {
        moves.extend(quorums(node, supporters).into_iter().map(|voters| Move::LateVotes(id, voters)));
    }
    let cutting = view.nodes_where(|follower| follower.breaks(BreakableRule::KeepMatchingEntries));
    if node.role == Role::Leader && !cutting.is_empty() {
        let audiences = audiences(view, node).into_iter().filter(|&followers| !(followers & cutting).is_empty());
        moves.extend(audiences.map(|followers| Move::LateAppend(id, followers)));
    }
    moves
}

/// For each of `among`, the fewest from there on that make a quorum with `node`. To try every
/// quorum would be too many in a large cluster.
fn quorums(node: &NodeView, among: NodeSet) -> Vec<NodeSet> {
    let others = (among & node.membership.all_voters()) - node.id.into();
    let from = |first| {
        let ring = others.iter().cycle().skip(first);
        let mut growing = (0..=others.len()).map(|size| ring.clone().take(size).collect::<NodeSet>());
        growing.find(|&voters| node.membership.is_quorum(voters | node.id.into()))
    };
    let mut quorums: Vec<_> = (0..others.len().max(1)).filter_map(from).collect();
    quorums.dedup();
    quorums
}

/// Each follower by itself, and enough of them to commit.
fn audiences(view: &View, leader: &NodeView) -> Vec<NodeSet> {
    let followers = (view.nodes_where(NodeView::is_up) & leader.membership.members()) - leader.id.into();
    let groups = quorums(leader, followers).into_iter().filter(|voters| voters.len() > 1);
    followers.iter().map(NodeSet::from).chain(groups).collect()
}

fn of_clients(timeline: &Timeline, view: &View, node: &NodeView, interests: &Interests) -> Vec<Move> {
    let (id, leads) = (node.id, node.role == Role::Leader);
    let mut moves = Vec::from_iter((!leads && node.is_voter()).then_some(Move::Lead(id)));
    if node.breaks(BreakableRule::ApplyBeforeRead) && node.apply_pace != Pace::Stopped {
        moves.push(Move::Plain(Action::Pace(id.into(), Queue::Apply, Pace::Stopped)));
    }
    let Some(client) = trusty_client(view) else { return moves };
    for (key, value) in writes(timeline, interests).into_iter().filter(|_| leads) {
        let write = ask(&key, Verb::Set(value.into()), client, id);
        moves.extend([Move::Spread(write.clone()), Move::Strand(write)]);
    }
    if let Some(latest) = timeline.past().operations().iter().rfind(|record| !record.request.verb.is_read()) {
        let read = ask(&latest.request.key, Verb::Get { local: false }, client, id);
        moves.extend((leads && view.settings.reads == ReadMode::Lease).then(|| Move::ReadAlone(id, read.clone())));
        moves.push(Move::Spread(read));
    }
    moves
}

/// An idle client that is heard, and that never retries without a session. Some(None) if it need not be named.
fn trusty_client(view: &View) -> Option<Option<ClientId>> {
    let state = |id: &ClientId| view.clients.get(id).cloned().unwrap_or_default();
    let is_trusty =
        |ClientView { settings, is_isolated, .. }| !is_isolated && (settings.retries == 0 || settings.session);
    let idle = || (1..=MAX_CLIENT).map(ClientId).filter(|id| state(id).pending.is_none());
    let client = idle().find(|id| is_trusty(state(id)))?;
    Some(Some(client).filter(|&client| idle().next() != Some(client)))
}

/// Those that the predicate names, or else one of a value that x has not lately been given.
fn writes(timeline: &Timeline, interests: &Interests) -> Vec<(String, String)> {
    const LATELY: usize = 64;
    let latest = || timeline.past().operations().iter().rev().take(LATELY);
    let is_new =
        |value: &String| latest().all(|record| !matches!(&record.request.verb, Verb::Set(set) if set == value));
    let named = interests.writes.iter().map(|write| (write.key.to_string(), write.value.to_string()));
    let fresh = (1..).map(|number: u32| number.to_string()).find(is_new).filter(|_| interests.writes.is_empty());
    named.chain(fresh.map(|value| ("x".into(), value))).collect()
}

fn the_rest(view: &View, interests: &Interests) -> Vec<Move> {
    let wait = Action::Run(view.settings.long_wait());
    let mut moves = vec![Move::Plain(wait), Move::Plain(Action::Deliver(MessageFilter::ALL)), Move::Calm];
    for node in &view.nodes {
        let only = NodeSet::from(node.id);
        moves.push(Move::Plain(if node.is_up() { Action::Crash(only) } else { Action::Restart(only) }));
        if interests.nodes.contains(node.id) {
            moves.extend([Action::Campaign(node.id), Action::Pause(only)].map(Move::Plain));
        }
    }
    let Some(leader) = view.leader() else { return moves };
    moves.push(Move::Plain(Action::Compact { nodes: leader.id.into(), to: None }));
    let (members, started) = (leader.membership.members(), view.nodes_where(|_| true));
    let newcomer = (interests.nodes - members).first().or((1..=MAX_NODE).map(NodeId).find(|&id| !members.contains(id)));
    let mut changes: Vec<_> = members.iter().map(|id| ConfChange::single(ChangeKind::Remove, id)).collect();
    for id in newcomer.into_iter().chain(leader.membership.learners.iter()) {
        moves.extend((!started.contains(id)).then_some(Move::Plain(Action::Start(id.into()))));
        let promotion = ConfChange::single(ChangeKind::AddVoter, id);
        let through_joint = ConfChange { transition: Transition::Implicit, ..promotion.clone() };
        changes.extend([promotion, through_joint, ConfChange::single(ChangeKind::AddLearner, id)]);
    }
    changes.extend(leader.membership.is_joint().then_some(ConfChange::LEAVE));
    let changes = changes.into_iter().filter(|change| leader.would_take(change));
    moves.extend(changes.map(|change| Move::Spread(Action::Conf(leader.id, change))));
    moves
}
