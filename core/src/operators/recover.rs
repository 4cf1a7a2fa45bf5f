//! Restore agents: each brings back one node that lost its disk, by removing it,
//! adding it as a learner, starting it blank and promoting it.

use super::effect::Effect;
use super::member;
use crate::model::{
    Action, Boot, Call, Caller, Condition, MemberOp, MemberRefusal, NodeId, NodeView, OperatorEvent, Status, Tick, View,
};

const RETRY_AFTER: Tick = 5;

#[derive(Clone, Copy)]
struct Agent {
    node: NodeId,
    was_voter: bool,
    attempts: Option<u32>,
    refused: u32,
    phase: Phase,
}

#[derive(Clone, Copy)]
enum Phase {
    /// Its call is in the queue.
    Calling,
    RetryAt(Tick),
    CatchingUp,
}

#[derive(Clone, Default)]
pub struct Agents(Vec<Agent>);

fn call(op: MemberOp, node: NodeId) -> Call {
    Call { caller: Caller::Agent, op, node }
}

fn compaction(leader: &NodeView) -> Effect {
    Effect::Do(Action::Compact { nodes: leader.id.into(), to: None })
}

impl Agents {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Starts an agent, in place of any that the node had, and returns its first call.
    pub fn begin(&mut self, node: NodeId, attempts: Option<u32>, view: &View) -> Call {
        self.dismiss(node);
        let best_informed = view.nodes.iter().max_by_key(|other| other.applied);
        let was_voter = best_informed.is_some_and(|other| other.membership.all_voters().contains(node));
        self.0.push(Agent { node, was_voter, attempts, refused: 0, phase: Phase::Calling });
        call(MemberOp::Remove, node)
    }

    /// A new leader also needs a snapshot for a blank node.
    pub fn due_compaction(&self, view: &View) -> Option<Effect> {
        let is_blank = |agent: &Agent| view.node(agent.node).is_some_and(|node| node.condition() == Condition::Blank);
        let leader = view.leader().filter(|leader| leader.frozen.is_none() && leader.applied > 0)?;
        (leader.log.snapshot.last.index == 0 && self.0.iter().any(is_blank)).then(|| compaction(leader))
    }

    /// The calls of agents whose wait is over.
    pub fn due_calls(&mut self, view: &View) -> Vec<Call> {
        let due = |agent: &mut Agent| {
            let op = match agent.phase {
                Phase::RetryAt(tick) if tick <= view.tick => MemberOp::AddLearner,
                Phase::CatchingUp => {
                    let leader = view.leader()?;
                    // If someone else has removed or promoted it, the call's answer says so.
                    let is_behind =
                        leader.membership.learners.contains(agent.node) && member::lag(agent.node, leader).is_some();
                    (!is_behind).then_some(MemberOp::Promote)?
                }
                _ => return None,
            };
            agent.phase = Phase::Calling;
            Some(call(op, agent.node))
        };
        self.0.iter_mut().filter_map(due).collect()
    }

    /// Tells an agent how its call ended, and returns its next call.
    pub fn hear(
        &mut self,
        answered: Call,
        result: Result<(), MemberRefusal>,
        view: &View,
        effects: &mut Vec<Effect>,
    ) -> Option<Call> {
        let node = answered.node;
        let agent = self.0.iter_mut().find(|agent| agent.node == node)?;
        let report = match (answered.op, result) {
            (_, Ok(())) => OperatorEvent::Done(answered),
            (MemberOp::AddLearner, Err(why)) => {
                agent.refused += 1;
                let gives_up = agent.attempts.is_some_and(|attempts| agent.refused >= attempts);
                OperatorEvent::RecoveryRefused { node, attempt: agent.refused, why, gives_up }
            }
            (_, Err(why)) => OperatorEvent::Refused(answered, why),
        };
        effects.push(Effect::Report(report.clone()));
        match (answered.op, result) {
            (MemberOp::Remove, Ok(())) => {
                // It may have been restarted since the wipe. An old heartbeat would halt it once re-added.
                if view.node(node).is_some_and(|node| node.status != Status::Down || node.term > 0) {
                    effects.push(Effect::Do(Action::Wipe(node.into())));
                }
                effects.push(Effect::Purge(node));
                return Some(call(MemberOp::AddLearner, node));
            }
            (MemberOp::AddLearner, Ok(())) => {
                // A node that knew the founders could take itself for a voter. So it gets a snapshot, and not the log.
                if view.settings.boot == Boot::Empty {
                    effects.extend(view.leader().map(compaction));
                    effects.push(Effect::ForgetFounders(node));
                }
                effects.push(Effect::Do(Action::Restart(node.into())));
                agent.phase = Phase::CatchingUp;
            }
            (MemberOp::AddLearner, Err(_))
                if matches!(report, OperatorEvent::RecoveryRefused { gives_up: false, .. }) =>
            {
                agent.phase = Phase::RetryAt(view.tick + RETRY_AFTER);
            }
            (MemberOp::Promote, Ok(())) => {
                effects.push(Effect::Report(OperatorEvent::Recovered { node, was_voter: agent.was_voter }));
                self.dismiss(node);
            }
            (MemberOp::Promote, Err(MemberRefusal::NotInSync { .. })) => agent.phase = Phase::CatchingUp,
            _ => self.dismiss(node),
        }
        None
    }

    fn dismiss(&mut self, node: NodeId) {
        self.0.retain(|agent| agent.node != node);
    }
}
