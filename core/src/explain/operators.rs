//! Sentences about membership calls, restore agents and autopilot.

use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::{agree, counted, list, names};
use crate::model::{
    Call, Caller, Decision, HealthProblem, MemberOp, MemberRefusal, NodeId, OperatorEvent, Round, RoundStep, Skip,
};

pub fn sentence(event: &OperatorEvent) -> Sentence {
    let of_call = |call: &Call, text| {
        let rule = match call.caller {
            Caller::User => Rule::ServerRules,
            Caller::Agent => Rule::Recovery,
            Caller::Autopilot => Rule::Autopilot,
        };
        Sentence::new(text).by(rule).on_node(call.node)
    };
    let of_autopilot = |text| Sentence::new(text).by(Rule::Autopilot);
    match event {
        OperatorEvent::Queued { call, frozen_leader: Some(leader) } => of_call(
            call,
            text!("The call to {} waits: leader {leader} is frozen. The server looks again on every tick.", aim(call)),
        ),
        OperatorEvent::Queued { call, .. } => {
            of_call(call, text!("The call to {} waits until there is a leader with no change under way.", aim(call)))
        }
        OperatorEvent::Proposing { call, leader } => {
            of_call(call, text!("{} asks leader {leader} to {}.", caller(call), aim(call)))
        }
        OperatorEvent::Done(call) => of_call(call, text!("The call to {} is done.", aim(call))),
        OperatorEvent::Refused(call, why) => of_call(
            call,
            text!(
                "The server refuses to {}: {}. The rule is the server's, not Raft's.",
                aim(call),
                refusal(call.node, why)
            ),
        )
        .by(Rule::ServerRules),
        OperatorEvent::RecoveryBegan { nodes, attempts } => Sentence::new(text!(
            "{} for {}. {} will remove its node, add it back as a learner, and promote it. {}",
            agree(*nodes, "A restore agent starts", "Restore agents start"),
            names(*nodes),
            agree(*nodes, "It", "Each"),
            attempts.map_or("A refused add is retried for ever.".into(), |most| text!(
                "The add gets {}.",
                counted(most, "attempt", "attempts")
            ))
        ))
        .by(Rule::Recovery),
        OperatorEvent::RecoveryRefused { node, attempt, why, gives_up } => Sentence::new(text!(
            "The server, not Raft, refuses attempt {attempt} to add {node} back: {}. {}",
            refusal(*node, why),
            if *gives_up {
                "Its agent has no attempts left, and gives up."
            } else {
                "Its agent will try again in 5 ticks."
            }
        ))
        .by(Rule::ServerRules)
        .on_node(*node),
        OperatorEvent::Recovered { node, was_voter } => {
            let standing = if *was_voter { "a voter again" } else { "now a voter" };
            Sentence::new(text!("{node} is {standing}, and its restore agent is done."))
                .by(Rule::Recovery)
                .on_node(*node)
        }
        OperatorEvent::AutopilotSet { on: true, settings } => {
            of_autopilot(text!("Autopilot is on. It holds a round every {}.", counted(settings.every, "tick", "ticks")))
        }
        OperatorEvent::AutopilotSet { on: false, .. } => of_autopilot("Autopilot is off.".into()),
        OperatorEvent::Wanted { nodes, leader } => {
            let led = leader.map(|leader| text!(", with {leader} as leader")).unwrap_or_default();
            of_autopilot(text!(
                "Autopilot is told to want only {} as {}{led}.",
                names(*nodes),
                agree(*nodes, "a voter", "voters")
            ))
        }
        OperatorEvent::Forgotten(nodes) => of_autopilot(text!(
            "The application drops {} from its own list of servers, so autopilot sees {} as stale.",
            names(*nodes),
            agree(*nodes, "it", "them")
        )),
        OperatorEvent::Round(round) => of_autopilot(round_summary(round)),
    }
}

fn caller(call: &Call) -> Text {
    match call.caller {
        Caller::User => "The server".into(),
        Caller::Agent => text!("{}'s restore agent", call.node),
        Caller::Autopilot => "Autopilot".into(),
    }
}

pub fn aim(&Call { op, node, .. }: &Call) -> Text {
    match op {
        MemberOp::AddLearner => text!("add {node} as a learner"),
        op => text!("{op} {node}"),
    }
}

fn refusal(node: NodeId, why: &MemberRefusal) -> Text {
    match *why {
        MemberRefusal::Unhealthy { silent } => {
            text!("“unhealthy cluster”, since the leader has not heard from {} in the last 10 ticks", names(silent))
        }
        MemberRefusal::TooManyLearners { max: 0, .. } => {
            "“too many learner members in cluster”, since none is allowed".into()
        }
        MemberRefusal::TooManyLearners { learners, max } => {
            text!(
                "“too many learner members in cluster”, since the limit is {max} and {} already {}",
                names(learners),
                agree(learners, "is one", "are learners")
            )
        }
        MemberRefusal::NotInSync { matched, last } => {
            text!(
                "“can only promote a learner member which is in sync with leader”, and {node} has acknowledged up to index {matched} of {last}"
            )
        }
        MemberRefusal::AlreadyMember => text!("{node} is already a member"),
        MemberRefusal::NotAMember => text!("{node} is not a member"),
        MemberRefusal::NotALearner => text!("{node} is not a learner"),
        MemberRefusal::LastVoter => text!("{node} is the last voter"),
    }
}

fn round_summary(round: &Round) -> Text {
    let decisions = match round {
        Round::LeaderFrozen(leader) => return text!("Autopilot skips its round: leader {leader} is frozen."),
        Round::NoLeader => return "Autopilot skips its round: there is no leader to act through.".into(),
        Round::Busy => return "Autopilot skips its round: a change or a transfer may still be under way.".into(),
        Round::Held { decisions, .. } => decisions,
    };
    let done: Vec<Text> = decisions.iter().filter(|decision| decision.skipped.is_none()).map(intent).collect();
    // Of the things left undone, the last step's is the most telling: a prune outranks a promotion.
    let skipped = decisions.iter().rfind(|decision| decision.skipped.is_some_and(|why| why != Skip::NotWanted));
    let skipped = skipped.map(|skipped| text!(" {}", decision(skipped))).unwrap_or_default();
    if done.is_empty() {
        text!("Autopilot changes nothing this round.{skipped}")
    } else {
        text!("Autopilot decides to {}.{skipped}", list(done))
    }
}

fn intent(&Decision { node, step, .. }: &Decision) -> Text {
    match step {
        RoundStep::Promote => text!("promote {node}"),
        RoundStep::Demote => text!("demote {node}"),
        RoundStep::Transfer => text!("make {node} the leader"),
        RoundStep::Prune { voter, stale } => {
            text!(
                "remove the {} {} {node}",
                if stale { "stale" } else { "failed" },
                if voter { "voter" } else { "learner" }
            )
        }
    }
}

/// One decision of a round, as a sentence whose subject is autopilot.
pub fn decision(decision: &Decision) -> Text {
    let (node, intent) = (decision.node, intent(decision));
    let Some(why) = decision.skipped else { return text!("It decides to {intent}.") };
    let why = match why {
        Skip::Unhealthy(why) => text!("{node} is unhealthy ({})", health_problem(why)),
        Skip::NotStable { healthy_for, needs } => {
            text!("{node} has been healthy for {healthy_for} of the {needs} ticks required")
        }
        Skip::NotWanted => text!("{node} is not wanted as a voter"),
        Skip::BeingPruned => text!("{node} is to be pruned"),
        Skip::AfterPromotions => "a round that promotes neither demotes nor transfers".into(),
        Skip::AwaitingPromotion(learner) => text!("promotions come first, and {learner} is not yet stable"),
        Skip::AfterDemotions => "a round that demotes transfers nothing".into(),
        Skip::IsLeader => text!("{node} is the leader"),
        Skip::UnknownLeader => text!("{node} is not in the configuration"),
        Skip::NotAVoter => text!("{node} is not a voter"),
        Skip::CleanupOff => "cleanup is off".into(),
        Skip::BudgetSpent { budget, voters } => {
            text!("a round removes fewer than half of the voters, which is at most {budget} of {voters}")
        }
        Skip::MinQuorum { min } => text!("that would leave fewer voters than min-quorum, which is {min}"),
    };
    text!("It does not {intent}: {why}.")
}

pub fn health_problem(health_problem: HealthProblem) -> Text {
    match health_problem {
        HealthProblem::NeverHeard => "the leader has not heard from it".into(),
        HealthProblem::Silent(ticks) => text!("silent for {}", counted(ticks, "tick", "ticks")),
        HealthProblem::LastTerm { own, leaders } => text!("its log ends in term {own}, the leader's in term {leaders}"),
        HealthProblem::Lagging(entries) => text!("{} behind", counted(entries, "entry", "entries")),
    }
}
