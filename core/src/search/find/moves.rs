//! Large moves, each a few commands. They choose who hears whom by partitions, and name no message,
//! so that the same lines can be played in the twin. Most end by dropping what is still in flight.

use crate::model::{Action, ClientId, KeyRequest, MessageFilter, NodeId, NodeSet, NodeView, Position, Role, Verb};
use crate::search::mover::Mover;

/// Rounds of replies that an election, and the search for where two logs agree, may take.
const ELECTION_WAVES: usize = 4;
const REPLICATION_WAVES: usize = 12;
/// A candidate that is further behind hears of the term, rather than counting up to it.
const MOST_CAMPAIGNS: u32 = 4;

#[derive(Clone, Debug)]
pub enum Move {
    /// Ends all faults, and loses every message.
    Tidy,
    /// Ends all faults, and lets every message arrive.
    Calm,
    /// The candidate asks only these. Its first entry reaches nobody.
    Elect(NodeId, NodeSet),
    /// The candidate asks everyone, and then brings them up to date.
    Lead(NodeId),
    /// Both campaign at once. Under pre-vote, a second candidate for a term has no other way in.
    Race(NodeId, NodeId),
    /// The leader gets one append into these nodes' logs, and hears of it.
    Round(NodeId, NodeSet),
    CatchUp(NodeId, NodeSet),
    /// These nodes vote, and the candidate hears of it only in its next term.
    LateVotes(NodeId, NodeSet),
    /// The leader gets two writes into these nodes' logs, and then its first append arrives late.
    LateAppend(NodeId, NodeSet),
    /// A command that brings about messages, which all arrive.
    Spread(Action),
    /// The same, which are all lost.
    Strand(Action),
    /// A read at this node, which is cut off.
    ReadAlone(NodeId, Action),
    Reboot(NodeId),
    /// Leaves its messages in flight.
    Plain(Action),
}

pub fn ask(key: &str, verb: Verb, by: Option<ClientId>, at: NodeId) -> Action {
    Action::Ask { request: KeyRequest { key: key.into(), verb }, by, at: Some(at) }
}

impl Move {
    pub fn make(&self, run: &mut impl Mover) {
        match *self {
            Self::Tidy => run.repair(),
            Self::Calm => {
                run.repair();
                settle(run);
                run.world().view_of_nodes().leader().into_iter().for_each(|leader| run.catch_up(leader.id));
            }
            Self::Elect(candidate, voters) => elect(run, candidate, voters),
            Self::Lead(candidate) => lead(run, candidate),
            Self::Race(first, second) => {
                connect(run, everyone(run));
                free_voters(run, NodeSet::from(first) | second.into(), everyone(run));
                run.play(Action::Campaign(first));
                run.play(Action::Campaign(second));
                settle(run);
            }
            Self::Round(leader, followers) => round(run, leader, followers),
            Self::CatchUp(leader, followers) => {
                connect(run, followers | leader.into());
                run.catch_up(leader);
            }
            Self::LateVotes(candidate, voters) => {
                connect(run, voters | candidate.into());
                run.play(Action::Campaign(candidate));
                wave(run);
                run.play(Action::Campaign(candidate));
                run.play(Action::Drop(sent_by(candidate)));
                wave(run);
            }
            Self::LateAppend(leader, followers) => {
                connect(run, followers | leader.into());
                run.play(Action::Propose(leader, KeyRequest::set("early", "1")));
                run.play(Action::Hold(sent_by(leader)));
                run.play(Action::Propose(leader, KeyRequest::set("late", "1")));
                // A rejection, both entries again, and their acknowledgement. The news of the commit comes last.
                (0..4).for_each(|_| _ = wave(run));
                run.play(Action::Release(MessageFilter::ALL));
                wave(run);
            }
            Self::Spread(ref action) => {
                connect(run, everyone(run));
                run.play(action.clone());
                settle(run);
            }
            Self::Strand(ref action) | Self::Plain(ref action) => {
                run.play(action.clone());
            }
            Self::ReadAlone(node, ref read) => {
                connect(run, node.into());
                run.play(read.clone());
            }
            Self::Reboot(node) => reboot(run, node.into()),
        }
        if !matches!(self, Self::Plain(_)) && !run.world().is_quiet() {
            run.play(Action::Drop(MessageFilter::ALL));
        }
    }
}

fn sent_by(node: NodeId) -> MessageFilter {
    MessageFilter::Matching { from: Some(node), to: None, kind: None }
}

fn everyone(run: &impl Mover) -> NodeSet {
    run.world().view_of_nodes().nodes_where(|_| true)
}

fn settle(run: &mut impl Mover) {
    if !run.world().is_quiet() {
        run.play(Action::Settle(None));
    }
}

/// Returns whether there was anything to deliver.
fn wave(run: &mut impl Mover) -> bool {
    !run.world().is_quiet() && run.play(Action::Deliver(MessageFilter::ALL))
}

/// Has the nodes of `group` reach each other, and no others.
fn connect(run: &mut impl Mover, group: NodeSet) {
    let view = run.world().view_of_nodes();
    let all = view.nodes_where(|_| true);
    if group.iter().any(|node| view.cuts[node.slot()] & all != all - group) {
        run.play(if group == all { Action::Heal } else { Action::Partition(vec![group, all - group]) });
    }
}

fn reboot(run: &mut impl Mover, nodes: NodeSet) {
    if !nodes.is_empty() {
        run.play(Action::Crash(nodes));
        run.play(Action::Restart(nodes));
    }
}

/// A leader does not campaign, and under check-quorum a node that has a leader does not vote.
fn free_voters(run: &mut impl Mover, candidates: NodeSet, group: NodeSet) {
    let view = run.world().view_of_nodes();
    let is_bound = |node: &NodeView| {
        if candidates.contains(node.id) {
            node.role == Role::Leader
        } else {
            view.settings.check_quorum && node.leader.is_some()
        }
    };
    reboot(run, view.nodes_where(is_bound) & group);
}

fn elect(run: &mut impl Mover, candidate: NodeId, voters: NodeSet) {
    let group = voters | candidate.into();
    connect(run, group);
    free_voters(run, candidate.into(), group);
    for _ in 0..2 {
        let view = run.world().view_of_nodes();
        let term = |id| view.node(id).map_or(0, |node| node.term);
        match group.iter().map(term).max().unwrap_or(0) - term(candidate) {
            _ if view.settings.pre_vote => {}
            gap @ ..=MOST_CAMPAIGNS => {
                for _ in 1..gap {
                    run.play(Action::Campaign(candidate));
                }
            }
            _ => run.catch_up_term(candidate),
        }
        run.play(Action::Campaign(candidate));
        for _ in 0..ELECTION_WAVES {
            if !wave(run) {
                break;
            }
            if run.world().view_of_nodes().node(candidate).is_some_and(|node| node.role == Role::Leader) {
                return;
            }
        }
    }
}

fn lead(run: &mut impl Mover, candidate: NodeId) {
    // To get its vote under check-quorum, a leader would have to crash, and would forget who waits for it.
    let view = run.world().view_of_nodes();
    let spared = view.nodes_where(|node| view.settings.check_quorum && node.role == Role::Leader);
    elect(run, candidate, everyone(run) - spared);
    settle(run);
    if !spared.is_empty() {
        connect(run, everyone(run));
        run.catch_up(candidate);
    }
}

fn round(run: &mut impl Mover, leader: NodeId, followers: NodeSet) {
    fn ends(run: &impl Mover, followers: NodeSet) -> Vec<Option<Position>> {
        let view = run.world().view_of_nodes();
        followers.iter().map(|id| view.node(id).map(|node| node.log.last())).collect()
    }
    connect(run, followers | leader.into());
    let before = ends(run, followers);
    run.heartbeat(leader);
    for _ in 0..REPLICATION_WAVES {
        let has_stored = ends(run, followers) != before;
        if !wave(run) || has_stored {
            break;
        }
    }
}
