//! Autopilot's policy: a pure function from what it sees to what it decides.

use crate::model::{AutopilotSettings, Decision, NodeId, NodeSet, RoundStep, Server, Skip};

/// What the application has told autopilot.
#[derive(Clone, Copy, Default)]
pub struct Wishes {
    /// The only nodes wanted as voters; None for all.
    pub only: Option<NodeSet>,
    pub leader: Option<NodeId>,
    pub forgotten: NodeSet,
}

/// One round: promote, else demote, else transfer; then prune. `servers` are in id order.
pub fn decide(servers: &[Server], leader: NodeId, wishes: &Wishes, settings: &AutopilotSettings) -> Vec<Decision> {
    let is_wanted = |server: &Server| wishes.only.is_none_or(|only| only.contains(server.id));
    let is_doomed = |server: &Server| settings.cleanup && (server.stale || server.failed);
    let mut decisions = Vec::new();

    for learner in servers.iter().filter(|server| !server.voter) {
        let skipped = match learner.health {
            _ if !is_wanted(learner) => Some(Skip::NotWanted),
            Err(problem) => Some(Skip::Unhealthy(problem)),
            Ok(_) if is_doomed(learner) => Some(Skip::BeingPruned),
            Ok(healthy_for) if healthy_for < settings.stable_for => {
                Some(Skip::NotStable { healthy_for, needs: settings.stable_for })
            }
            Ok(_) => None,
        };
        decisions.push(Decision { node: learner.id, step: RoundStep::Promote, skipped });
    }
    let promoted = done(&decisions, RoundStep::Promote);
    // Demoting now would shrink the voters just before their replacements are ready.
    let ripening = decisions.iter().find(|decision| matches!(decision.skipped, Some(Skip::NotStable { .. })));
    let awaited = ripening.filter(|_| wishes.only.is_some()).map(|decision| Skip::AwaitingPromotion(decision.node));
    let after_promotions = if promoted.is_empty() { awaited } else { Some(Skip::AfterPromotions) };

    for voter in servers.iter().filter(|server| server.voter && !is_wanted(server)) {
        let skipped = after_promotions.or((voter.id == leader).then_some(Skip::IsLeader));
        decisions.push(Decision { node: voter.id, step: RoundStep::Demote, skipped });
    }
    let demoted = done(&decisions, RoundStep::Demote);

    if let Some(wanted) = wishes.leader.filter(|&wanted| wanted != leader) {
        let unfit = match servers.iter().find(|server| server.id == wanted) {
            None => Some(Skip::UnknownLeader),
            Some(server) => (!server.voter).then_some(Skip::NotAVoter),
        };
        let skipped = after_promotions.or((!demoted.is_empty()).then_some(Skip::AfterDemotions)).or(unfit);
        decisions.push(Decision { node: wanted, step: RoundStep::Transfer, skipped });
    }

    let voters: NodeSet = servers.iter().filter(|server| server.voter).map(|server| server.id).collect();
    prune(servers, (voters | promoted) - demoted, settings, &mut decisions);
    decisions
}

fn done(decisions: &[Decision], step: RoundStep) -> NodeSet {
    decisions
        .iter()
        .filter(|decision| decision.step == step && decision.skipped.is_none())
        .map(|decision| decision.node)
        .collect()
}

/// `voters` are those that the round's earlier steps leave.
fn prune(servers: &[Server], voters: NodeSet, settings: &AutopilotSettings, decisions: &mut Vec<Decision>) {
    let count = voters.len() as u32;
    let budget = count.saturating_sub(1) / 2;
    let mut removed = 0;
    let mut seen = NodeSet::EMPTY;
    for (voter, stale) in [(false, false), (false, true), (true, true), (true, false)] {
        let in_group =
            |server: &&Server| voters.contains(server.id) == voter && if stale { server.stale } else { server.failed };
        for server in servers.iter().filter(in_group) {
            if seen.contains(server.id) {
                continue;
            }
            seen.insert(server.id);
            let skipped = if !settings.cleanup {
                Some(Skip::CleanupOff)
            } else if voter && count - removed <= settings.min_quorum {
                Some(Skip::MinQuorum { min: settings.min_quorum })
            } else if voter && removed >= budget {
                Some(Skip::BudgetSpent { budget, voters: count })
            } else {
                removed += u32::from(voter);
                None
            };
            decisions.push(Decision { node: server.id, step: RoundStep::Prune { voter, stale }, skipped });
        }
    }
}
