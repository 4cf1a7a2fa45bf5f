//! Models of the programs that run on top of Raft: etcd's membership rules, a restore
//! agent and autopilot. They look at a view and return effects; they never touch a node.

mod autopilot;
mod effect;
mod member;
mod policy;
mod recover;

use crate::model::{Action, Call, Caller, OperatorCommand, OperatorEvent, View};
use autopilot::Autopilot;
pub use effect::Effect;
use member::free_leader;
use recover::Agents;
use std::collections::VecDeque;

#[derive(Clone, Default)]
pub struct Operators {
    /// Changes go one at a time, so that the crate never has cause to ignore one.
    queue: VecDeque<Call>,
    /// Whether the call at the front has been proposed at least once.
    front_proposed: bool,
    agents: Agents,
    autopilot: Autopilot,
}

impl Operators {
    /// Whether a tick would give them nothing to do.
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.agents.is_empty() && !self.autopilot.is_on()
    }

    /// The oldest `member` call that has yet to be proposed.
    pub fn waiting_call(&self) -> Option<Call> {
        self.queue.iter().copied().skip(self.front_proposed.into()).find(|call| call.caller == Caller::User)
    }

    pub fn obey(&mut self, command: &OperatorCommand, view: &View) -> Vec<Effect> {
        let mut effects = Vec::new();
        match *command {
            OperatorCommand::Member(op, node) => {
                let call = Call { caller: Caller::User, op, node };
                if !self.queue.is_empty() || free_leader(view).is_none() {
                    let frozen_leader = view.leader().filter(|leader| leader.frozen.is_some()).map(|leader| leader.id);
                    effects.push(Effect::Report(OperatorEvent::Queued { call, frozen_leader }));
                }
                self.queue.push_back(call);
            }
            OperatorCommand::Recover { nodes, attempts } => {
                effects.push(Effect::Report(OperatorEvent::RecoveryBegan { nodes, attempts }));
                self.withdraw(|call| call.caller == Caller::Agent && nodes.contains(call.node));
                self.queue.extend(nodes.iter().map(|node| self.agents.begin(node, attempts, view)));
            }
            OperatorCommand::Autopilot { on, settings } => {
                effects.push(Effect::Report(OperatorEvent::AutopilotSet { on, settings }));
                self.withdraw(|call| call.caller == Caller::Autopilot);
                self.autopilot.switch(on.then_some(settings), view);
            }
            OperatorCommand::Want { nodes, leader } => {
                effects.push(Effect::Report(OperatorEvent::Wanted { nodes, leader }));
                self.autopilot.wishes.only = Some(nodes);
                self.autopilot.wishes.leader = leader;
            }
            OperatorCommand::Forget(nodes) => {
                effects.push(Effect::Report(OperatorEvent::Forgotten(nodes)));
                self.autopilot.wishes.forgotten = self.autopilot.wishes.forgotten | nodes;
            }
        }
        self.serve_queue(view, &mut effects);
        effects
    }

    pub fn on_tick(&mut self, view: &View) -> Vec<Effect> {
        let mut effects = Vec::new();
        // A round's decisions, such as sparing the leader, hold only under the leader that it saw.
        if self.autopilot.leader_changed(view) {
            self.withdraw(|call| call.caller == Caller::Autopilot);
        }
        effects.extend(self.agents.due_compaction(view));
        self.queue.extend(self.agents.due_calls(view));
        self.serve_queue(view, &mut effects);
        // Anything done above has made the view stale, and leaves the leader busy in any case.
        let has_acted = |effects: &[Effect]| effects.iter().any(|effect| matches!(effect, Effect::Do(_)));
        let busy = !self.queue.is_empty() || has_acted(&effects);
        let calls = self.autopilot.on_tick(view, busy, &mut effects);
        if !calls.is_empty() {
            self.queue.extend(calls);
            // A leader that this round told to hand over would drop the proposal.
            if !has_acted(&effects) {
                self.serve_queue(view, &mut effects);
            }
        }
        effects
    }

    fn withdraw(&mut self, test: impl Fn(&Call) -> bool) {
        self.front_proposed &= !self.queue.front().is_some_and(&test);
        self.queue.retain(|call| !test(call));
    }

    /// Settles calls from the front until one needs proposing. A change that was lost
    /// with its leader is still at the front, and so is proposed again.
    fn serve_queue(&mut self, view: &View, effects: &mut Vec<Effect>) {
        let Some(leader) = free_leader(view) else { return };
        while let Some(&call) = self.queue.front() {
            let may_be_done = self.front_proposed || call.caller != Caller::User;
            let result = if may_be_done && member::is_done(call, &leader.membership) {
                Ok(())
            } else if let Err(why) = member::admit(call, leader, view) {
                Err(why)
            } else {
                self.front_proposed = true;
                effects.push(Effect::Report(OperatorEvent::Proposing { call, leader: leader.id }));
                effects.push(Effect::Do(Action::Conf(leader.id, member::change_for(call))));
                return;
            };
            self.queue.pop_front();
            self.front_proposed = false;
            match (call.caller, result) {
                (Caller::Agent, _) => self.queue.extend(self.agents.hear(call, result, view, effects)),
                (_, Ok(())) => effects.push(Effect::Report(OperatorEvent::Done(call))),
                (_, Err(why)) => effects.push(Effect::Report(OperatorEvent::Refused(call, why))),
            }
        }
    }
}
