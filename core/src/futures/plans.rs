//! Ways to steer a cluster towards one fate. A plan only suggests commands; the crate decides.

use super::ballots::rank;
use crate::model::*;
use crate::timeline::World;

/// What to do first with the messages in flight.
#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    Keep,
    DropAll,
    /// Deliver one node's messages, and drop the rest.
    From(NodeId),
    /// Deliver the messages to one node, and drop the rest.
    To(NodeId),
}

#[derive(Clone, Copy)]
pub enum Move {
    /// Mend every fault and let time pass.
    Wait,
    /// Let only this leader's clock run.
    Lead(NodeId),
    /// Elect the node on the wanted side that has the n-th best log.
    Elect(usize),
}

pub type Plan = (Opening, Move);

/// The plainest first, since the first that works is the one shown.
pub fn plans(view: &View) -> Vec<Plan> {
    let leaders = view.nodes_where(|node| node.role == Role::Leader);
    let ends =
        |end: fn(&Message) -> NodeId| view.messages.iter().map(|flight| end(&flight.message)).collect::<NodeSet>();
    let picky = ends(|message| message.from)
        .iter()
        .map(Opening::From)
        .chain(ends(|message| message.to).iter().map(Opening::To));
    let mut plans = vec![(Opening::Keep, Move::Wait), (Opening::Keep, Move::Elect(0))];
    for opening in [Opening::DropAll].into_iter().chain(picky) {
        plans.extend(leaders.iter().map(|leader| (opening, Move::Lead(leader))));
        plans.extend(
            (0..if opening == Opening::DropAll { view.nodes.len() } else { 2 }).map(|nth| (opening, Move::Elect(nth))),
        );
    }
    plans
}

/// A copy of the world, and the commands played on it.
pub struct Trial<'a> {
    world: World,
    entry: &'a Entry,
    wanted: Fate,
    pub actions: Vec<Action>,
    /// An operator has wiped a disk, or a limit was passed.
    is_spoiled: bool,
}

impl<'a> Trial<'a> {
    pub fn new(world: &World, entry: &'a Entry, wanted: Fate) -> Self {
        Self { world: world.clone(), entry, wanted, actions: Vec::new(), is_spoiled: false }
    }

    pub fn work(&self) -> u64 {
        self.world.work()
    }

    /// Returns whether the command made sense.
    pub fn play(&mut self, action: Action) -> bool {
        if self.is_spoiled || self.world.check(&action).is_err() {
            return false;
        }
        self.is_spoiled = self.world.perform(&action, |_| {}).is_err();
        self.is_spoiled |= self.world.drain_events().any(|event| matches!(event.what, What::Wiped(_)));
        match (self.actions.last_mut(), action) {
            (Some(Action::Run(count)), Action::Run(more)) => *count += more,
            (_, action) => self.actions.push(action),
        }
        true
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
        self.mend();
        self.open(opening);
        match then {
            Move::Wait => self.wait(),
            Move::Lead(leader) => self.lead(leader),
            Move::Elect(nth) => self.elect(nth),
        }
        // The leader may have been stale, or have applied its own removal before it was done.
        if !matches!(then, Move::Wait) && !self.is_over() {
            self.play(Action::Drop(Which::ALL));
            self.elect(0);
        }
    }

    fn mend(&mut self) {
        let view = self.world.view();
        let members = view.nodes.iter().fold(NodeSet::EMPTY, |all, node| all | node.config.members());
        for (nodes, command) in [
            (view.nodes_where(|node| node.rejecting.is_some()), Action::Accept as fn(NodeSet) -> Action),
            (view.nodes_where(|node| !node.is_up()), Action::Restart),
            (members - view.nodes_where(|_| true), Action::Start),
        ] {
            if !nodes.is_empty() {
                self.play(command(nodes));
            }
        }
        if view.cuts.iter().any(|cuts| !cuts.is_empty()) {
            self.play(Action::Heal);
        }
        if view.messages.iter().any(|flight| flight.held) {
            self.play(Action::Release(Which::ALL));
        }
    }

    fn open(&mut self, opening: Opening) {
        let (from, to) = match opening {
            Opening::Keep => return,
            Opening::DropAll => (None, None),
            Opening::From(node) => (Some(node), None),
            Opening::To(node) => (None, Some(node)),
        };
        if opening != Opening::DropAll {
            self.play(Action::Deliver(Which::Matching { from, to, kind: None }));
        }
        self.play(Action::Drop(Which::ALL));
    }

    fn wait(&mut self) {
        let settings = self.world.view_of_nodes().settings;
        for _ in 0..(2 * settings.heartbeat_tick + 10).min(40) {
            if self.is_over() || !self.play(Action::Run(1)) {
                break;
            }
        }
    }

    /// Heartbeat replies are what make a leader resend.
    fn lead(&mut self, leader: NodeId) {
        for round in 0..4 {
            let view = self.world.view_of_nodes();
            let Some(node) = view.node(leader).filter(|node| node.role == Role::Leader && !self.is_over()) else {
                return;
            };
            let unstarted = node.config.members() - view.nodes_where(|_| true);
            if !unstarted.is_empty() {
                self.play(Action::Start(unstarted));
            }
            if round == 2 && view.settings.snapshots == SnapshotSource::Saved {
                // A newcomer ignores a snapshot from before it joined.
                self.play(Action::Compact(leader.into()));
            }
            self.play(Action::Tick { count: view.settings.heartbeat_tick, on: Some(leader.into()) });
            self.play(Action::Settle(None));
        }
    }

    fn elect(&mut self, nth: usize) {
        let view = self.world.view_of_nodes();
        let is_fit =
            |node: &&NodeView| node.is_voter() && node.log.holds(self.entry) == (self.wanted == Fate::Committed);
        let mut fit: Vec<&NodeView> = view.nodes.iter().filter(is_fit).collect();
        let mut take_best = || {
            let place = (0..fit.len()).rev().max_by_key(|&place| (rank(fit[place].log.last()), fit[place].term))?;
            Some(fit.remove(place).id)
        };
        let Some(candidate) = (0..=nth).map(|_| take_best()).last().flatten() else { return };
        if view.settings.check_quorum {
            // Leases run out, and leaders that hear nothing step down.
            self.play(Action::Tick { count: 2 * view.settings.election_tick, on: None });
            self.play(Action::Drop(Which::ALL));
        }
        // A refusal carries a commit index, and a candidate that learns of a conf change from it gives up.
        let Some(own) = view.node(candidate) else { return };
        let supporters = view.nodes_where(|node| rank(node.log.last()) <= rank(own.log.last()));
        let hears_supporters_first = view.nodes.iter().any(|node| node.config != own.config);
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

    /// Vote requests from an old term are ignored, so let the node with the latest term send one message.
    fn catch_up_term(&mut self, candidate: NodeId) {
        let view = self.world.view_of_nodes();
        let (Some(own), Some(latest)) =
            (view.node(candidate), view.nodes.iter().max_by_key(|node| (node.term, node.is_voter())))
        else {
            return;
        };
        let gap = latest.term - own.term;
        if gap == 0 || (own.role != Role::Leader && view.settings.pre_vote) {
            return;
        }
        let reaches = latest.config.all_voters().contains(candidate) && latest.is_voter();
        if reaches && (latest.role == Role::Leader || !view.settings.pre_vote) {
            let beat = Action::Tick { count: view.settings.heartbeat_tick, on: Some(latest.id.into()) };
            self.play(if latest.role == Role::Leader { beat } else { Action::Campaign(latest.id) });
            self.play(Action::Deliver(Which::Matching { from: Some(latest.id), to: Some(candidate), kind: None }));
        } else if own.role == Role::Leader {
            // Under pre-vote, a stale heartbeat is answered with the later term.
            self.play(Action::Tick { count: view.settings.heartbeat_tick, on: Some(candidate.into()) });
            self.play(Action::Deliver(Which::Matching { from: Some(candidate), to: Some(latest.id), kind: None }));
            self.play(Action::Deliver(Which::Matching { from: Some(latest.id), to: Some(candidate), kind: None }));
        } else {
            self.play(Action::Tick {
                count: (gap * 2).saturating_mul(view.settings.election_tick).min(2_000),
                on: Some(candidate.into()),
            });
        }
        self.play(Action::Drop(Which::ALL));
    }
}
