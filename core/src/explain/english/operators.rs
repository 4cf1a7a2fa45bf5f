use super::text::{Text, Wording, text};
use super::words::list;
use crate::model::{
    Call, Caller, Decision, HealthProblem, MemberOp, MemberRefusal, NodeId, OperatorEvent, Round, RoundStep, Skip,
};

pub fn word(event: &OperatorEvent) -> Wording {
    match event {
        OperatorEvent::Queued { call, frozen_leader } => match (aim(call), frozen_leader) {
            (aim, Some(leader)) => say!(
                "The call to {aim} waits, because leader {leader} is frozen.",
                "The server looks again on every tick."
            ),
            (aim, None) => say!("The call to {aim} waits until there is a leader with no pending change."),
        },
        OperatorEvent::Proposing { call, leader } => match (call.caller, aim(call)) {
            (Caller::User, aim) => say!("The server asks leader {leader} to {aim}."),
            (Caller::Agent, aim) => say!("{call.node}'s restore agent asks leader {leader} to {aim}."),
            (Caller::Autopilot, aim) => say!("Autopilot asks leader {leader} to {aim}."),
        },
        OperatorEvent::Done(call) => {
            let aim = aim(call);
            say!("The call to {aim} is done.")
        }
        OperatorEvent::Refused(call, why) => {
            let (aim, (error, cause)) = (aim(call), refusal(call.node, why));
            say!("The server refuses to {aim}: {error}.")
                .and(cause)
                .and(text!("This is the server's rule, and not Raft's."))
        }
        OperatorEvent::RecoveryBegan { nodes, attempts } => say!(
            "{nodes|A restore agent starts|Restore agents start} for {nodes}.",
            "{nodes|It|Each} will remove its node, add the node back as a learner, and promote it.",
        )
        .and(attempts.map_or(text!("A refused add is retried for ever."), |most| {
            text!("The add gets {most} {most|attempt|attempts}.")
        })),
        OperatorEvent::RecoveryRefused { node, attempt, why, gives_up } => {
            let (error, cause) = refusal(*node, why);
            match gives_up {
                true => say!("{node}'s restore agent gives up, because the server refuses its last attempt: {error}.")
                    .and(cause),
                false => say!("The server refuses attempt {attempt} to add {node} back: {error}.")
                    .and(cause)
                    .and(text!("The agent will try again in 5 ticks.")),
            }
        }
        OperatorEvent::Recovered { node, was_voter: true } => {
            say!("{node} is a voter again, and its restore agent is done.")
        }
        OperatorEvent::Recovered { node, .. } => say!("{node} is now a voter, and its restore agent is done."),
        OperatorEvent::AutopilotSet { on: true, settings } => {
            say!("Autopilot is on.", "It holds a round every {settings.every} {settings.every|tick|ticks}.")
        }
        OperatorEvent::AutopilotSet { .. } => say!("Autopilot is off."),
        OperatorEvent::Wanted { nodes, leader: None } => {
            say!("Autopilot is told to want only {nodes} as {nodes|a voter|voters}.")
        }
        OperatorEvent::Wanted { nodes, leader: Some(leader) } => {
            say!("Autopilot is told to want only {nodes} as {nodes|a voter|voters}, with {leader} as leader.")
        }
        OperatorEvent::Forgotten(nodes) => {
            say!("The application drops {nodes} from its own list of servers.", "Autopilot now sees {nodes} as stale.")
        }
        OperatorEvent::Round(round) => round_of_autopilot(round),
    }
}

pub fn aim(Call { op, node, .. }: &Call) -> Text {
    if *op == MemberOp::AddLearner { text!("add {node} as a learner") } else { text!("{op} {node}") }
}

/// The server's error, and a sentence that says why it applies.
fn refusal(node: NodeId, why: &MemberRefusal) -> (Text, Option<Text>) {
    match why {
        MemberRefusal::Unhealthy { silent } => {
            (text!("“unhealthy cluster”"), Some(text!("The leader has not heard from {silent} in the last 10 ticks.")))
        }
        MemberRefusal::TooManyLearners { max: 0, .. } => {
            (text!("“too many learner members in cluster”"), Some(text!("No learner is allowed.")))
        }
        MemberRefusal::TooManyLearners { learners, max } => (
            text!("“too many learner members in cluster”"),
            Some(text!("The limit is {max}, and {learners} {learners|is already a learner|are already learners}.")),
        ),
        MemberRefusal::NotInSync { matched, last } => (
            text!("“can only promote a learner member which is in sync with leader”"),
            Some(text!("{node} has acknowledged only up to index {matched} of {last}.")),
        ),
        MemberRefusal::AlreadyMember => (text!("{node} is already a member"), None),
        MemberRefusal::NotAMember => (text!("{node} is not a member"), None),
        MemberRefusal::NotALearner => (text!("{node} is not a learner"), None),
        MemberRefusal::LastVoter => (text!("{node} is the last voter"), None),
    }
}

fn round_of_autopilot(round: &Round) -> Wording {
    let decisions = match round {
        Round::LeaderFrozen(leader) => return say!("Autopilot skips its round, because leader {leader} is frozen."),
        Round::NoLeader => return say!("Autopilot skips its round, because there is no leader."),
        Round::Busy => return say!("Autopilot skips its round, because a change or a transfer may not have ended."),
        Round::Held { decisions, .. } => decisions,
    };
    let done: Vec<Text> = decisions.iter().filter(|decision| decision.skipped.is_none()).map(intent).collect();
    // Of the things left undone, the last step's says the most: a prune outranks a promotion.
    let skipped =
        decisions.iter().rfind(|decision| decision.skipped.is_some_and(|why| why != Skip::NotWanted)).map(decision);
    match (done.is_empty(), skipped) {
        (true, Some(headline)) => Wording { headline, because: text!("This round changes nothing.") },
        (true, None) => say!("Autopilot changes nothing in this round."),
        (false, skipped) => {
            let done = list(done);
            say!("Autopilot decides to {done}.").and(skipped)
        }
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

/// One decision of a round, as a sentence.
pub fn decision(decision: &Decision) -> Text {
    let (node, intent) = (decision.node, intent(decision));
    let Some(why) = decision.skipped else { return text!("Autopilot decides to {intent}.") };
    let why = match why {
        Skip::Unhealthy(why) => text!("{node} is unhealthy, because {}", health_problem(why)),
        Skip::NotStable { healthy_for, needs } => {
            text!("{node} has been healthy for {healthy_for} of the {needs} ticks required")
        }
        Skip::NotWanted => text!("{node} is not wanted as a voter"),
        Skip::BeingPruned => text!("{node} will be removed"),
        Skip::AfterPromotions => "this round has already promoted a node".into(),
        Skip::AwaitingPromotion(learner) => text!("promotions come first, and {learner} is not yet stable"),
        Skip::AfterDemotions => "this round has already demoted a node".into(),
        Skip::IsLeader => text!("{node} is the leader"),
        Skip::UnknownLeader => text!("{node} is not in the configuration"),
        Skip::NotAVoter => text!("{node} is not a voter"),
        Skip::CleanupOff => "cleanup is off".into(),
        Skip::BudgetSpent { budget, voters } => {
            text!("a round removes fewer than half of the voters, which is at most {budget} of {voters}")
        }
        Skip::MinQuorum { min } => text!("that would leave fewer voters than min-quorum, which is {min}"),
    };
    text!("Autopilot does not {intent}: {why}.")
}

pub fn health_problem(health_problem: HealthProblem) -> Text {
    match health_problem {
        HealthProblem::NeverHeard => "the leader has not heard from it".into(),
        HealthProblem::Silent(ticks) => text!("it has been silent for {ticks} {ticks|tick|ticks}"),
        HealthProblem::LastTerm { own, leaders } => {
            text!("its log ends in term {own}, and the leader's log in term {leaders}")
        }
        HealthProblem::Lagging(entries) => text!("it is {entries} {entries|entry|entries} behind"),
    }
}
