//! Autopilot's eyes and hands: it watches servers' health, and carries out the policy's decisions.

use super::effect::Effect;
use super::member::free_leader;
use super::policy::{self, Wishes};
use crate::model::{
    Action, AutopilotSettings, Call, Caller, Decision, HealthProblem, MemberOp, NodeId, NodeView, OperatorEvent,
    PerNode, Round, RoundStep, Server, Term, Tick, View, limits,
};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Autopilot {
    pub wishes: Wishes,
    /// None while it is off.
    settings: Option<AutopilotSettings>,
    began: Tick,
    healthy_since: PerNode<Option<Tick>>,
    member_since: PerNode<Option<Tick>>,
    /// The leader and term that the latest round saw.
    led_by: Option<(NodeId, Term)>,
}

impl Autopilot {
    pub fn is_on(&self) -> bool {
        self.settings.is_some()
    }

    pub fn switch(&mut self, settings: Option<AutopilotSettings>, view: &View) {
        *self = Self { wishes: self.wishes, settings, began: view.tick, ..Self::default() };
        if let Some((settings, leader)) = settings.zip(view.leader()) {
            self.watch(&settings, leader, view);
        }
    }

    pub fn leader_changed(&self, view: &View) -> bool {
        view.leader().is_some_and(|leader| self.led_by != Some((leader.id, leader.term)))
    }

    /// Holds a round if one is due, and returns the changes that it wants.
    pub fn on_tick(&mut self, view: &View, busy: bool, effects: &mut Vec<Effect>) -> Vec<Call> {
        let Some(settings) = self.settings else { return Vec::new() };
        let servers = view.leader().map(|leader| self.watch(&settings, leader, view));
        if !(view.tick - self.began).is_multiple_of(settings.every) {
            return Vec::new();
        }
        let mut report = |round| effects.push(Effect::Report(OperatorEvent::Round(Rc::new(round))));
        let (Some(servers), Some(leader), false) = (servers, free_leader(view), busy) else {
            report(match view.leader() {
                None => Round::NoLeader,
                Some(leader) if leader.frozen.is_some() => Round::LeaderFrozen(leader.id),
                Some(_) => Round::Busy,
            });
            return Vec::new();
        };
        self.led_by = Some((leader.id, leader.term));
        let decisions = policy::decide(&servers, leader.id, &self.wishes, &settings);
        report(Round::Held { leader: leader.id, servers, decisions: decisions.clone() });

        let mut calls = Vec::new();
        for Decision { node, step, .. } in decisions.into_iter().filter(|decision| decision.skipped.is_none()) {
            let op = match step {
                RoundStep::Promote => MemberOp::Promote,
                RoundStep::Demote => MemberOp::Demote,
                RoundStep::Prune { .. } => MemberOp::Remove,
                RoundStep::Transfer => {
                    effects.push(Effect::Do(Action::Transfer { from: leader.id, to: node }));
                    continue;
                }
            };
            calls.push(Call { caller: Caller::Autopilot, op, node });
        }
        calls
    }

    fn watch(&mut self, settings: &AutopilotSettings, leader: &NodeView, view: &View) -> Vec<Server> {
        let members = leader.membership.members();
        for gone in (1..=limits::MAX_NODE).map(NodeId).filter(|&node| !members.contains(node)) {
            (self.healthy_since[gone.slot()], self.member_since[gone.slot()]) = (None, None);
        }
        let server = |id: NodeId| {
            let member_since = *self.member_since[id.slot()].get_or_insert(view.tick);
            let healthy_since = &mut self.healthy_since[id.slot()];
            let health = match health_problem(id, settings, leader, view) {
                Some(problem) => {
                    *healthy_since = None;
                    Err(problem)
                }
                None => Ok(view.tick - *healthy_since.get_or_insert(view.tick)),
            };
            let down_since = view.node(id).map_or(Some(member_since), |node| (!node.is_up()).then_some(node.since));
            Server {
                id,
                voter: leader.membership.all_voters().contains(id),
                health,
                failed: down_since.is_some_and(|since| view.tick - since >= settings.fail_after),
                stale: self.wishes.forgotten.contains(id),
            }
        };
        members.iter().map(server).collect()
    }
}

fn health_problem(id: NodeId, settings: &AutopilotSettings, leader: &NodeView, view: &View) -> Option<HealthProblem> {
    if id == leader.id {
        return None;
    }
    let (Some(heard), Some(node)) = (leader.heard[id.slot()], view.node(id)) else {
        return Some(HealthProblem::NeverHeard);
    };
    let (own, leaders) = (node.log.last(), leader.log.last());
    let lag = leaders.index.saturating_sub(own.index);
    if view.tick - heard > settings.contact {
        Some(HealthProblem::Silent(view.tick - heard))
    } else if own.term != leaders.term {
        Some(HealthProblem::LastTerm { own: own.term, leaders: leaders.term })
    } else {
        (lag > settings.max_lag).then_some(HealthProblem::Lagging(lag))
    }
}
