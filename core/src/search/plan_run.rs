//! Plays a plan on a copy of the world. A plan only suggests commands; the crate decides.

use super::mover::Mover;
use super::plans::{Plan, PlanMove, PlanStart};
use crate::model::{Action, Entry, EventKind, Fate, MessageFilter, NodeId, NodeView, Role, SnapshotSource};
use crate::timeline::World;
use std::cmp::Reverse;

/// A copy of the world, and the commands played on it.
pub struct PlanRun<'a> {
    world: World,
    entry: &'a Entry,
    wanted: Fate,
    pub actions: Vec<Action>,
    /// An operator has wiped a disk, or a limit was passed.
    is_spoiled: bool,
}

impl Mover for PlanRun<'_> {
    fn world(&self) -> &World {
        &self.world
    }

    fn play(&mut self, action: Action) -> bool {
        if self.is_spoiled || self.world.check(&action).is_err() {
            return false;
        }
        self.is_spoiled = self.world.perform(&action, |_| {}).is_err();
        self.is_spoiled |= self.world.drain_events().any(|event| matches!(event.kind, EventKind::Wiped(_)));
        match (self.actions.last_mut(), action) {
            (Some(Action::Run(count)), Action::Run(more)) => *count += more,
            (_, action) => self.actions.push(action),
        }
        true
    }
}

impl<'a> PlanRun<'a> {
    pub fn new(world: &World, entry: &'a Entry, wanted: Fate) -> Self {
        Self { world: world.clone(), entry, wanted, actions: Vec::new(), is_spoiled: false }
    }

    pub fn work(&self) -> u64 {
        self.world.work()
    }

    fn fate(&self) -> Fate {
        let view = self.world.view_of_nodes();
        match view.nodes.iter().filter(|node| node.log.holds(self.entry)).map(|node| node.commit).max() {
            None => Fate::Overwritten,
            Some(commit) if commit >= self.entry.index => Fate::Committed,
            Some(_) => Fate::Uncommitted,
        }
    }

    pub fn has_succeeded(&self) -> bool {
        !self.is_spoiled && self.fate() == self.wanted
    }

    fn is_over(&self) -> bool {
        self.is_spoiled || self.has_succeeded() || self.fate() == Fate::Committed
    }

    pub fn follow(&mut self, (opening, then): Plan) {
        if let PlanStart::Crash(nodes) = opening {
            self.play(Action::Crash(nodes));
        }
        self.repair();
        self.open(opening);
        match then {
            PlanMove::Wait => self.wait(),
            PlanMove::Lead(leader) => self.lead(leader),
            PlanMove::Elect(nth) => self.elect(nth),
        }
        // The leader may have been stale, or have applied its own removal before it was done.
        if !matches!(then, PlanMove::Wait) && !self.is_over() {
            self.play(Action::Drop(MessageFilter::ALL));
            self.elect(0);
        }
    }

    fn open(&mut self, opening: PlanStart) {
        let (from, to) = match opening {
            PlanStart::Keep => return,
            PlanStart::DropAll | PlanStart::Crash(_) => (None, None),
            PlanStart::From(node) => (Some(node), None),
            PlanStart::To(node) => (None, Some(node)),
        };
        if (from, to) != (None, None) {
            self.play(Action::Deliver(MessageFilter::Matching { from, to, kind: None }));
        }
        self.play(Action::Drop(MessageFilter::ALL));
    }

    fn wait(&mut self) {
        let settings = self.world.view_of_nodes().settings;
        for _ in 0..(2 * settings.heartbeat_tick + 10).min(40) {
            if self.is_over() || !self.play(Action::Run(1)) {
                break;
            }
        }
    }

    fn lead(&mut self, leader: NodeId) {
        for round in 0..4 {
            let view = self.world.view_of_nodes();
            let Some(node) = view.node(leader).filter(|node| node.role == Role::Leader && !self.is_over()) else {
                return;
            };
            let unstarted = node.membership.members() - view.nodes_where(|_| true);
            if !unstarted.is_empty() {
                self.play(Action::Start(unstarted));
            }
            if round == 2 && view.settings.snapshots == SnapshotSource::Saved {
                // A newcomer ignores a snapshot from before it joined.
                self.play(Action::Compact { nodes: leader.into(), to: None });
            }
            self.catch_up(leader);
        }
    }

    fn elect(&mut self, nth: usize) {
        let view = self.world.view_of_nodes();
        let is_fit =
            |node: &&NodeView| node.is_voter() && node.log.holds(self.entry) == (self.wanted == Fate::Committed);
        let mut fit: Vec<&NodeView> = view.nodes.iter().filter(is_fit).collect();
        fit.sort_by_key(|node| Reverse((node.log.last().rank(), node.term)));
        let Some(candidate) = fit.get(nth).map(|node| node.id) else { return };
        if view.settings.check_quorum {
            // Leases run out, and leaders that hear nothing step down.
            self.play(Action::Tick { count: view.settings.long_wait(), on: None });
            self.play(Action::Drop(MessageFilter::ALL));
        }
        // A refusal carries a commit index, and a candidate that learns of a conf change from it gives up.
        let Some(own) = view.node(candidate) else { return };
        let supporters = view.nodes_where(|node| !node.outranks(own));
        let hears_supporters_first = view.nodes.iter().any(|node| node.membership != own.membership);
        for _ in 0..3 {
            self.catch_up_term(candidate);
            self.play(Action::Campaign(candidate));
            if hears_supporters_first {
                self.play(Action::Settle(Some(supporters)));
            }
            self.play(Action::Settle(None));
            if self.is_over() || self.world.view_of_nodes().leader().is_some_and(|leader| leader.id == candidate) {
                break;
            }
        }
        self.lead(candidate);
    }
}
