//! Holds the facts that an explanation states to the nodes' own state. Explanations are made from a
//! run's events. This reads none of those, and does its own counting.

use super::chronicle::{BeforeAndAfter, Chronicle};
use crate::explain::{DatedFact, Fact, Group, Measure, Share};
use crate::model::{
    BreakableRule, EntryKey, Frozen, InFlight, Index, Links, Log, Membership, MessageKind, NodeId, NodeSet, NodeView,
    Pace, ProgressState, Role, Status, View,
};
use crate::search::StallCause;

/// None if no two views pin its moment down.
pub fn is_true(chronicle: &Chronicle, DatedFact { fact, event, is_before }: &DatedFact) -> Option<bool> {
    let scene = chronicle.around(*event)?;
    let view = if *is_before { scene.before } else { scene.after };
    let bounds = |group| members(scene, view, group);
    Some(match *fact {
        Fact::Named(group, nodes) => bounds(group).admit(nodes),
        Fact::NamedVoters { group, judge, nodes } => by_some_configuration(scene, judge, |config| {
            bounds(group).among(config.voters | config.outgoing).admit(nodes)
        })?,
        Fact::Among(group, nodes) => (nodes - bounds(group).most).is_empty(),
        Fact::Outside(group, nodes) => (nodes & bounds(group).least).is_empty(),
        Fact::Counted { group, judge, share: Share { new, old } } => by_some_configuration(scene, judge, |config| {
            bounds(group).count_as(new, config.voters)
                && bounds(group).count_as(old.unwrap_or_default(), config.outgoing)
        })?,
        Fact::Needed { judge, new, old } => by_some_configuration(scene, judge, |config| {
            is_least_majority(new, config.voters)
                && old.map_or(config.outgoing.is_empty(), |old| is_least_majority(old, config.outgoing))
        })?,
        Fact::Configured(node, membership) => by_some_configuration(scene, node, |config| *config == membership)?,
        // A leader can send to a node and then forget it in one step, by applying its removal.
        Fact::Measured(measure @ Measure::Match { .. }, value) => {
            measured(view, measure).or_else(|| measured(scene.before, measure)) == Some(value)
        }
        Fact::Measured(measure, value) => measured(view, measure) == Some(value),
        Fact::Led(id, term) => {
            // A sole voter can win and halt in one step. Only a leader's own entry then shows it.
            let has_led = |node: &NodeView| {
                (node.role, node.term) == (Role::Leader, term)
                    || node
                        .log
                        .entries
                        .last()
                        .is_some_and(|last| (last.author, last.term) == (id, term) && node.halt.is_some())
            };
            scene.so_far().filter_map(|view| view.node(id)).any(has_led)
        }
        Fact::Committed(key) if scene.so_far().any(|view| has_committed(view, key)) => true,
        Fact::Committed(key) => return (!may_have_committed_unseen(scene, key)).then_some(false),
        Fact::Uncommitted(key) => !scene.so_far().skip(usize::from(*is_before)).any(|view| has_committed(view, key)),
        Fact::MayCommit(key) => !is_shut_out(scene, key),
        Fact::Obstructed(asker, cause, nodes) => {
            nodes.iter().all(|node| view.node(asker).is_some_and(|asker| obstructs(view, asker, cause, node)))
        }
        Fact::Value(node, ref key, ref value) => {
            view.node(node).is_some_and(|node| node.store.get(key) == value.as_ref())
        }
        Fact::Wiped(node) => view.node(node).is_some_and(|node| node.ever_wiped),
        Fact::Breaks(node, rule) => scene.so_far().filter_map(|view| view.node(node)).any(|node| node.breaks(rule)),
        Fact::Sent { from, to, kind, term } => {
            let mut messages = scene.so_far().flat_map(|view| &view.messages).map(|flight| flight.message);
            messages.any(|message| (message.from, message.to, message.kind, message.term) == (from, to, kind, term))
        }
        Fact::Uncounted { judge, nodes } => {
            let voters = view.node(judge).map(|judge| judge.membership.voters | judge.membership.outgoing)?;
            (nodes - view.nodes_where(|node| node.status == Status::Up)).is_empty() && (nodes & voters).is_empty()
        }
        Fact::Essential { judge, nodes } => {
            let others = view.nodes_where(|node| node.status == Status::Up) - nodes;
            let is_short = |voters: NodeSet| !voters.is_empty() && 2 * (others & voters).len() <= voters.len();
            by_some_configuration(scene, judge, |config| is_short(config.voters) || is_short(config.outgoing))?
        }
        Fact::WouldVote { candidate, voters } => {
            let end = |node: &NodeView| (node.log.last().term, node.log.last().index);
            let theirs = end(view.node(candidate)?);
            (voters - view.nodes_where(|voter| end(voter) <= theirs || voter.breaks(BreakableRule::VoteByLog)))
                .is_empty()
        }
        Fact::UpToDate(node, event) => {
            let applied = view.node(node).map_or(Vec::new(), |node| node.saved.log.keys_up_to(node.applied).collect());
            let mut nodes = scene.until(event).flat_map(|view| &view.nodes);
            nodes.all(|other| applied.starts_with(&other.log.keys_up_to(other.commit).collect::<Vec<_>>()))
        }
    })
}

/// A group is known to lie between these. They differ only where a moment changed it twice.
#[derive(Clone, Copy)]
struct Bounds {
    least: NodeSet,
    most: NodeSet,
}

impl Bounds {
    fn exactly(nodes: NodeSet) -> Self {
        Self { least: nodes, most: nodes }
    }

    fn among(self, nodes: NodeSet) -> Self {
        Self { least: self.least & nodes, most: self.most & nodes }
    }

    fn admit(self, nodes: NodeSet) -> bool {
        (self.least - nodes).is_empty() && (nodes - self.most).is_empty()
    }

    fn count_as(self, (some, all): (usize, usize), voters: NodeSet) -> bool {
        let Self { least, most } = self.among(voters);
        all == voters.len() && (least.len()..=most.len()).contains(&some)
    }
}

fn is_least_majority(size: usize, voters: NodeSet) -> bool {
    2 * size > voters.len() && 2 * (size - 1) <= voters.len()
}

fn index_in(log: &Log, key: EntryKey) -> Option<Index> {
    log.keys().position(|own| own == key).map(|place| log.snapshot.first_covered() + place as Index)
}

fn has_committed(view: &View, key: EntryKey) -> bool {
    view.nodes.iter().any(|node| index_in(&node.log, key).is_some_and(|index| index <= node.commit))
}

/// A leader that stays on after its removal can commit, and be wiped by its restore agent, in one step.
fn may_have_committed_unseen(scene: BeforeAndAfter, key: EntryKey) -> bool {
    scene.so_far().flat_map(|view| &view.nodes).any(|node| {
        node.role == Role::Leader
            && node.breaks(BreakableRule::StepDownWhenRemoved)
            && index_in(&node.log, key).is_some()
            && scene.after.node(node.id).is_some_and(|now| now.ever_wiped)
    })
}

fn members(scene: BeforeAndAfter, view: &View, group: Group) -> Bounds {
    match group {
        Group::Holding(key) => Bounds::exactly(view.nodes_where(|node| index_in(&node.log, key).is_some())),
        Group::Unsynced(key) => Bounds::exactly(
            view.nodes_where(|node| index_in(&node.log, key).is_some() && index_in(&node.saved.log, key).is_none()),
        ),
        Group::Applied(key) => Bounds::exactly(
            view.nodes_where(|node| index_in(&node.saved.log, key).is_some_and(|index| index <= node.applied)),
        ),
        Group::Acknowledged { leader, index } => acknowledged(scene, leader, index),
        Group::Voted { candidate, pre_vote } => voted(scene, candidate, pre_vote),
    }
}

/// The messages that were in flight before, and are not after.
fn arrivals<'a>(scene: BeforeAndAfter<'a>) -> impl Iterator<Item = &'a InFlight> {
    scene
        .before
        .messages
        .iter()
        .filter(|flight| scene.after.messages.iter().all(|later| later.message.id != flight.message.id))
}

fn acknowledged(scene: BeforeAndAfter, leader: NodeId, index: Index) -> Bounds {
    let matched =
        |node: &NodeView| node.progress.iter().filter(|peer| peer.matched >= index).map(|peer| peer.node).collect();
    let sides: Vec<&NodeView> = scene.sides(leader).collect();
    match sides[..] {
        [was, now] if was.membership == now.membership && now.role == Role::Leader => Bounds::exactly(matched(now)),
        // The change that it went on to apply may have cleared its record of the sender, or of everyone.
        _ => {
            let senders: NodeSet = arrivals(scene).map(|flight| flight.message.from).collect();
            let most = sides.iter().fold(senders | leader.into(), |most, side| most | matched(side));
            Bounds { least: sides.first().map_or(NodeSet::EMPTY, |was| matched(was)), most }
        }
    }
}

/// A vote is in the voter's own state. A pre-vote changes none, so there it is the reply that counts.
fn voted(scene: BeforeAndAfter, candidate: NodeId, pre_vote: bool) -> Bounds {
    let Some(now) = scene.after.node(candidate) else { return Bounds::exactly(NodeSet::EMPTY) };
    let counts_old_votes =
        scene.so_far().filter_map(|view| view.node(candidate)).any(|node| node.breaks(BreakableRule::IgnoreOldReplies));
    let cast = |view: &View| match pre_vote {
        false if counts_old_votes => view.nodes_where(|voter| voter.vote == Some(candidate)),
        false => view.nodes_where(|voter| (voter.term, voter.vote) == (now.term, Some(candidate))),
        true => {
            let messages = view.messages.iter().map(|flight| flight.message);
            let grants = messages
                .filter(|reply| (reply.kind, reply.to, reply.reject) == (MessageKind::PreVoteReply, candidate, false));
            grants.map(|reply| reply.from).collect()
        }
    };
    let most = scene.so_far().fold(NodeSet::from(candidate), |most, view| most | cast(view));
    let counting = if pre_vote { Role::PreCandidate } else { Role::Candidate };
    let counted =
        scene.sides(candidate).filter(|side| side.role == counting).last().map_or(candidate.into(), |side| side.votes);
    Bounds { least: counted, most: if now.role == counting { most & counted } else { most } }
}

/// A node goes by the configuration on one side of the moment. One that has stopped leading is
/// spoken of by one that it had before. None if it applied several changes at once.
fn by_some_configuration(scene: BeforeAndAfter, judge: NodeId, test: impl Fn(&Membership) -> bool) -> Option<bool> {
    if scene.sides(judge).any(|side| test(&side.membership)) {
        return Some(true);
    }
    let (was, now) = (scene.before.node(judge)?, scene.after.node(judge)?);
    let applied = (was.applied + 1..=now.applied).filter_map(|index| now.log.get(index));
    if applied.filter(|entry| entry.conf_change().is_some()).count() > 1 {
        return None;
    }
    let earlier = || scene.so_far().filter_map(|view| view.node(judge));
    let as_leader = earlier().find(|node| node.role == Role::Leader);
    // A message can outlast its sender's disk, and so the configuration by which it is counted.
    let has_lost_it = (now.ever_wiped || now.ever_forced || now.has_backup) && now.role != Role::Leader;
    let mut candidates = as_leader.into_iter().chain(earlier().filter(|_| has_lost_it));
    Some(was == now && candidates.any(|node| test(&node.membership)))
}

fn measured(view: &View, measure: Measure) -> Option<u32> {
    match measure {
        Measure::Term(node) => Some(view.node(node)?.term),
        Measure::Vote(node) => Some(view.node(node)?.vote?.0.into()),
        Measure::LastIndex(node) => Some(view.node(node)?.log.last().index),
        Measure::LastTerm(node) => Some(view.node(node)?.log.last().term),
        Measure::TermAt(node, index) => view.node(node)?.log.term_at(index),
        Measure::Commit(node) => Some(view.node(node)?.commit),
        Measure::Applied(node) => Some(view.node(node)?.applied),
        Measure::Snapshot(node) => Some(view.node(node)?.log.snapshot.last.index),
        Measure::Match { leader, node } => Some(view.node(leader)?.progress_of(node)?.matched),
    }
}

/// Whether some node has committed a log that the entry's own log cannot grow into. A lost disk or a broken rule can undo even that.
fn is_shut_out(scene: BeforeAndAfter, key: EntryKey) -> bool {
    let nodes = &scene.after.nodes;
    let Some((holder, index)) = nodes.iter().find_map(|node| Some((node, index_in(&node.log, key)?))) else {
        return false;
    };
    let conflicts = |node: &NodeView| {
        node.log.keys_up_to(node.commit.min(index)).zip(holder.log.keys()).any(|(theirs, ours)| theirs != ours)
    };
    let keeps_rules = scene.so_far().all(|view| view.broken_rules().is_empty());
    // A backup may have been restored.
    nodes.iter().all(|node| !node.ever_wiped && !node.ever_forced && !node.has_backup)
        && keeps_rules
        && nodes.iter().any(conflicts)
}

fn obstructs(view: &View, asker: &NodeView, cause: StallCause, id: NodeId) -> bool {
    let Some(node) = view.node(id) else { return cause == StallCause::NotStarted };
    let both_ways = [(asker.id, id), (id, asker.id)];
    let cuts = both_ways.map(|(from, to)| view.cuts[from.slot()].contains(to));
    match cause {
        StallCause::NotStarted => false,
        StallCause::Down => node.status == Status::Down,
        StallCause::Halted => node.halt.is_some(),
        StallCause::Paused => node.frozen == Some(Frozen::Paused),
        StallCause::LinkCut => cuts == [true, true],
        StallCause::CannotHear => cuts == [true, false],
        StallCause::CannotAnswer => cuts == [false, true],
        StallCause::LinkLosesAll => both_ways
            .iter()
            .any(|&(from, to)| view.conditions.on(Links { from: Some(from), to: Some(to) }).loss_percent >= 100),
        StallCause::DiskStopped => node.disk_pace == Pace::Stopped,
        StallCause::LogAhead => {
            (node.log.last().term, node.log.last().index) > (asker.log.last().term, asker.log.last().index)
        }
        StallCause::LaterTerm => node.term > asker.term,
        StallCause::Rejecting => node.rejecting.is_some(),
        StallCause::Forgot => asker.progress_of(id).is_some_and(|peer| peer.matched > node.log.last().index),
        StallCause::SnapshotHeld => view
            .messages
            .iter()
            .any(|flight| flight.held && (flight.message.kind, flight.message.to) == (MessageKind::Snapshot, id)),
        StallCause::SnapshotUnreported => {
            asker.progress_of(id).is_some_and(|peer| peer.state == ProgressState::Snapshot)
        }
        StallCause::NeedsFounders => node.membership.members().is_empty() && asker.log.snapshot.last.index == 0,
        StallCause::SnapshotOmits => !asker.log.snapshot.membership.members().contains(id),
    }
}
