//! Tries repairs on copies of the cluster, to find the fewest that get it going again.

use super::goal::Goal;
use crate::model::{
    Action, Index, LinkConditions, Links, MessageFilter, NetworkConditions, NodeId, NodeSet, Pace, Role,
    SnapshotSource, Term, Tick, View,
};
use crate::timeline::{Timeline, World};
use itertools::Itertools;

/// The work that one search may use, and the most that one attempt may.
const BUDGET: u64 = 400_000;
const TRIAL_BUDGET: u64 = BUDGET / 8;
/// How many cures of one command each are worth showing.
const MOST_CURES: usize = 3;
const MOST_COMBINATIONS: usize = 100;

/// Commands that worked on a copy. With none, time alone did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cure {
    pub actions: Vec<Action>,
    /// How long it then took.
    pub ticks: Tick,
    /// The node that committed or answered, and its term.
    pub node: NodeId,
    pub term: Term,
    /// Whether the answer is to a new request, which the last of `actions` makes.
    pub asks_again: bool,
}

pub struct CureSearch<'a> {
    timeline: &'a Timeline,
    view: View,
    goal: Goal,
    spent: u64,
    has_met_a_limit: bool,
}

impl<'a> CureSearch<'a> {
    pub fn new(timeline: &'a Timeline, goal: Goal) -> Self {
        Self { timeline, view: timeline.view(), goal, spent: 0, has_met_a_limit: false }
    }

    /// Whether an attempt met one of a run's limits, or its own while still committing.
    pub fn has_met_a_limit(&self) -> bool {
        self.has_met_a_limit
    }

    /// Time alone; or else single repairs; or else the fewest commands that the budget lets it find.
    pub fn smallest(&mut self) -> Vec<Cure> {
        if let Some(cure) = self.attempt(&[]) {
            return vec![cure];
        }
        let repairs = repairs(&self.view);
        let singles: Vec<_> = repairs.chunks(1).filter_map(|repair| self.attempt(repair)).take(MOST_CURES).collect();
        if !singles.is_empty() {
            return singles;
        }
        let mut everything =
            [Vec::new()].into_iter().chain(interventions(&self.view)).map(|first| [first, repairs.clone()].concat());
        let Some(cure) = everything.find_map(|actions| self.attempt(&actions)) else { return Vec::new() };
        let cure = self.shrink(cure);
        let fewer = (2..cure.actions.len()).flat_map(|size| repairs.iter().cloned().combinations(size));
        let smaller = fewer.take(MOST_COMBINATIONS).find_map(|actions| self.attempt(&actions));
        vec![smaller.unwrap_or(cure)]
    }

    fn shrink(&mut self, mut cure: Cure) -> Cure {
        for line in (0..cure.actions.len()).rev() {
            let shorter = [&cure.actions[..line], &cure.actions[line + 1..]].concat();
            cure = self.attempt(&shorter).unwrap_or(cure);
        }
        cure
    }

    pub fn attempt(&mut self, actions: &[Action]) -> Option<Cure> {
        let mut world = (self.spent < BUDGET).then(|| self.timeline.world().clone())?;
        let cure = self.play(&mut world, actions);
        self.spent += world.work() - self.timeline.world().work() + world.bulk() / 16;
        cure
    }

    fn play(&mut self, world: &mut World, actions: &[Action]) -> Option<Cure> {
        let (past, mut goal) = (self.timeline.past(), self.goal);
        for action in actions {
            if matches!(action, Action::Tick { count, .. } if u64::from(*count) > TRIAL_BUDGET) {
                return None;
            }
            if goal == Goal::NewAnswer {
                world.drain_events().for_each(drop);
            }
            world.perform(action, |_| {}).ok()?;
        }
        let most_work = world.work() + TRIAL_BUDGET;
        let (mut commit, mut deadline) = (highest_commit(&self.view), patience(&self.view));
        let backlog_end = self.view.leader().map_or(0, |leader| leader.log.last().index);
        for ticks in 0.. {
            let view = world.view_of_nodes();
            let reached = world.drain_events().find_map(|event| goal.reached_by(past, &view, &event.kind));
            if let Some(node) = reached.and_then(|node| view.node(node)) {
                let asks_again = self.goal == Goal::NewAnswer;
                return Some(Cure { actions: actions.to_vec(), ticks, node: node.id, term: node.term, asks_again });
            }
            let mut next = goal.probe(past, &view).into_iter().chain([Action::Run(1)]);
            let played = next.try_for_each(|action| world.perform(&action, |_| {}));
            // A leader that is working through a backlog is given as long as it takes.
            let is_advancing = highest_commit(&view) > commit && commit < backlog_end;
            if is_advancing {
                (commit, deadline) = (highest_commit(&view), ticks + patience(&self.view));
            }
            let is_cut_short = world.work() > most_work && deadline > patience(&self.view);
            self.has_met_a_limit |= played.is_err() || is_cut_short;
            if played.is_err() || world.work() > most_work || ticks >= deadline {
                break;
            }
        }
        None
    }
}

fn highest_commit(view: &View) -> Index {
    view.nodes.iter().map(|node| node.commit).max().unwrap_or(0)
}

/// How long an attempt waits: ten election timeouts, and a few round trips of whatever is slow.
fn patience(view: &View) -> Tick {
    let paces = view.nodes.iter().flat_map(|node| [node.disk_pace, node.apply_pace]);
    let paces = paces.filter_map(|pace| if let Pace::Delayed(ticks) = pace { Some(ticks) } else { None });
    let LinkConditions { general, exceptions } = &view.conditions;
    let delays =
        exceptions.iter().map(|(_, conditions)| conditions).chain([general]).map(|conditions| conditions.max_delay);
    let timeouts =
        view.clients.values().filter(|client| client.pending.is_some()).map(|client| client.settings.timeout);
    10 * view.settings.election_tick + 8 * paces.chain(delays).max().unwrap_or(0) + timeouts.max().unwrap_or(0)
}

/// A command to undo each fault.
fn repairs(view: &View) -> Vec<Action> {
    let members = view.nodes.iter().fold(NodeSet::EMPTY, |all, node| all | node.membership.members());
    let is_cut =
        view.cuts.iter().any(|cuts| !cuts.is_empty()) || view.clients.values().any(|client| client.is_isolated);
    let mut repairs = vec![
        is_cut.then_some(Action::Heal),
        (view.conditions != LinkConditions::default())
            .then(|| Action::Network(Links::ALL, NetworkConditions::default())),
        view.messages.iter().any(|flight| flight.held).then_some(Action::Release(MessageFilter::ALL)),
    ];
    for node in &view.nodes {
        repairs.extend([
            (!node.is_up()).then(|| Action::Restart(node.id.into())),
            node.can_resume().then(|| Action::Resume(node.id.into())),
            node.rejecting.map(|_| Action::Accept(node.id.into())),
            node.is_timeout_pinned.then_some(Action::Timeout(node.id, None)),
        ]);
    }
    let breaking = view.nodes_where(|node| !node.broken.is_empty());
    repairs.push((!breaking.is_empty()).then_some(Action::Mend(breaking, None)));
    let unborn = (members - view.nodes_where(|_| true)).iter().map(|node| Action::Start(node.into()));
    repairs.into_iter().flatten().chain(unborn).collect()
}

/// What an operator can do when no fault is left to undo.
fn interventions(view: &View) -> Vec<Vec<Action>> {
    let leader = view.leader().map(|leader| NodeSet::from(leader.id));
    let compact = leader
        .filter(|_| view.settings.snapshots == SnapshotSource::Saved)
        .map(|nodes| vec![Action::Compact { nodes, to: None }]);
    let latest = view.nodes.iter().map(|node| node.term).max().unwrap_or_default();
    let candidates = view.nodes.iter().filter(|node| node.is_up() && node.is_voter() && node.role != Role::Leader);
    let campaigns = candidates.map(|node| {
        // Each of its timeouts raises its term by one, while the others' timers stand still.
        let catch_up = Action::Tick {
            count: (latest - node.term).saturating_mul(2 * view.settings.election_tick),
            on: Some(node.id.into()),
        };
        let is_far_behind = latest > node.term + 1;
        is_far_behind.then_some(catch_up).into_iter().chain([Action::Campaign(node.id)]).collect()
    });
    let reboot =
        leader.map(|leader| vec![Action::Crash(leader), Action::Drop(MessageFilter::ALL), Action::Restart(leader)]);
    compact.into_iter().chain(campaigns).chain(reboot).collect()
}
