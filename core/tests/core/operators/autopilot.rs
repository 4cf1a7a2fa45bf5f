use crate::support::{assert_says, led, led_in, operator_events, play, scenario};
use raftlens::model::RoundStep::{self, Demote, Promote, Prune, Transfer};
use raftlens::model::{HealthProblem, NodeId, OperatorEvent, Round, Skip};
use raftlens::timeline::Timeline;

type Outcome = (u8, RoundStep, Option<Skip>);

const LEARNER: &str = "start 4; conf 1 add-learner 4; run 15";
const FAILED_LEARNER: RoundStep = Prune { voter: false, stale: false };
const STALE_LEARNER: RoundStep = Prune { voter: false, stale: true };
const STALE_VOTER: RoundStep = Prune { voter: true, stale: true };
const FAILED_VOTER: RoundStep = Prune { voter: true, stale: false };

fn rounds(run: &Timeline) -> impl Iterator<Item = &Round> {
    operator_events(run).filter_map(|event| if let OperatorEvent::Round(round) = event { Some(&**round) } else { None })
}

/// The decisions of the first round that had any.
fn first_round(run: &Timeline) -> Vec<Outcome> {
    let decisions = rounds(run).find_map(|round| match round {
        Round::Held { decisions, .. } if !decisions.is_empty() => Some(decisions),
        _ => None,
    });
    decisions.unwrap().iter().map(|decision| (decision.node.0, decision.step, decision.skipped)).collect()
}

fn with_learner(script: &str) -> Vec<Outcome> {
    first_round(&led(&format!("{LEARNER}; {script}")))
}

fn unhealthy(health_problem: HealthProblem) -> [Outcome; 1] {
    [(4, Promote, Some(Skip::Unhealthy(health_problem)))]
}

#[test]
fn promotes_a_stable_learner() {
    assert_eq!(with_learner("autopilot on stable-for=10; run 20; expect n4 is voter"), [(4, Promote, None)]);
}

#[test]
fn demotes_an_unwanted_voter() {
    let run = led("autopilot on; autopilot want 1,2; run 20; expect n1 learners = 3");
    assert_eq!(first_round(&run), [(3, Demote, None)]);
}

#[test]
fn transfers_to_the_wanted_leader() {
    let run = led("autopilot on; autopilot want 1,2,3 leader 2; run 20; expect leaders = 2");
    assert_eq!(first_round(&run), [(2, Transfer, None)]);
}

#[test]
fn prunes_failed_learners_then_stale_learners_then_stale_voters_then_failed_voters() {
    let run = led_in(
        "5",
        "start 6; conf 1 add-learner 6,7; run 20; crash 2; forget 5,6; autopilot on fail-after=5; run 60; \
         expect n1 voters = 1,3,4 and n1 learners = none",
    );
    let prunes = [(7, FAILED_LEARNER, None), (6, STALE_LEARNER, None), (5, STALE_VOTER, None), (2, FAILED_VOTER, None)];
    assert_eq!(first_round(&run)[2..], prunes);
}

#[test]
fn a_node_fails_only_after_fail_after() {
    led("autopilot on; crash 3; run 29; expect n1 last-index = 2; run 10; expect n1 voters = 1,2");
}

#[test]
fn skips_a_learner_never_heard_from() {
    let run = led("conf 1 add-learner 4; settle; autopilot on; run 10");
    assert_eq!(first_round(&run), unhealthy(HealthProblem::NeverHeard));
}

#[test]
fn skips_a_silent_learner() {
    assert_eq!(with_learner("settle; isolate 4; run 5; autopilot on; run 10"), unhealthy(HealthProblem::Silent(15)));
}

#[test]
fn skips_a_learner_whose_log_ends_in_an_old_term() {
    let round = with_learner("reject 4; transfer 1->2; settle; autopilot on; run 10");
    assert_eq!(round, unhealthy(HealthProblem::LastTerm { own: 2, leaders: 3 }));
}

#[test]
fn skips_a_lagging_learner() {
    let round = with_learner("reject 4; propose 1 x=1; propose 1 x=2; autopilot on max-lag=1; run 10");
    assert_eq!(round, unhealthy(HealthProblem::Lagging(2)));
}

#[test]
fn skips_a_learner_not_yet_stable() {
    assert_eq!(
        with_learner("autopilot on; run 10"),
        [(4, Promote, Some(Skip::NotStable { healthy_for: 10, needs: 20 }))]
    );
}

#[test]
fn skips_an_unwanted_learner() {
    assert_eq!(with_learner("autopilot on; autopilot want 1,2,3; run 10"), [(4, Promote, Some(Skip::NotWanted))]);
}

#[test]
fn does_not_promote_what_it_prunes() {
    let round = with_learner("forget 4; autopilot on stable-for=0; run 10");
    assert_eq!(round, [(4, Promote, Some(Skip::BeingPruned)), (4, STALE_LEARNER, None)]);
}

#[test]
fn a_round_that_promotes_neither_demotes_nor_transfers_but_still_prunes() {
    let run = led(&format!("{LEARNER}; forget 3; autopilot on stable-for=0; autopilot want 1,2,4 leader 2; run 10"));
    let later = Some(Skip::AfterPromotions);
    assert_eq!(
        first_round(&run),
        [(4, Promote, None), (3, Demote, later), (2, Transfer, later), (3, STALE_VOTER, None)]
    );
    assert_says(
        &run,
        "Autopilot decides to promote n4 and remove the stale voter n3. Autopilot does not make n2 the leader: \
         this round has already promoted a node.",
    );
}

#[test]
fn demotions_wait_for_a_named_learner_to_be_stable() {
    let round = with_learner("autopilot on; autopilot want 1,2,4; run 10");
    assert_eq!(round[1], (3, Demote, Some(Skip::AwaitingPromotion(NodeId(4)))));
}

#[test]
fn a_round_that_demotes_does_not_transfer() {
    let run = led("autopilot on; autopilot want 1,2 leader 2; run 10");
    assert_eq!(first_round(&run), [(3, Demote, None), (2, Transfer, Some(Skip::AfterDemotions))]);
}

#[test]
fn never_demotes_the_leader() {
    let run = led("autopilot on; autopilot want 2,3; run 50; expect n1 voters = 1,2,3");
    assert_eq!(first_round(&run), [(1, Demote, Some(Skip::IsLeader))]);
}

#[test]
fn reports_an_unknown_leader() {
    let run = led("autopilot on; autopilot want 1,2,3 leader 9; run 10");
    assert_eq!(first_round(&run), [(9, Transfer, Some(Skip::UnknownLeader))]);
}

#[test]
fn does_not_transfer_to_a_learner() {
    let round = with_learner("autopilot on; autopilot want 1,2,3 leader 4; run 10");
    assert_eq!(round[1], (4, Transfer, Some(Skip::NotAVoter)));
}

#[test]
fn prunes_nothing_with_cleanup_off() {
    let run = led("crash 3; autopilot on cleanup=off; run 60; expect n1 voters = 1,2,3");
    assert_eq!(first_round(&run), [(3, FAILED_VOTER, Some(Skip::CleanupOff))]);
}

#[test]
fn stale_and_failed_voters_share_one_budget() {
    let spent = Some(Skip::BudgetSpent { budget: 2, voters: 5 });
    let run = led_in("5", "crash 2; forget 4,5; autopilot on fail-after=5; run 10");
    assert_eq!(first_round(&run), [(4, STALE_VOTER, None), (5, STALE_VOTER, None), (2, FAILED_VOTER, spent)]);
}

#[test]
fn keeps_min_quorum() {
    let round = first_round(&scenario("operators/autopilot-keeps-min-quorum"));
    assert_eq!(round, [(4, FAILED_VOTER, None), (5, FAILED_VOTER, Some(Skip::MinQuorum { min: 4 }))]);
}

#[test]
fn holds_no_round_without_a_leader() {
    assert_eq!(rounds(&play("autopilot on every=2; run 2")).collect::<Vec<_>>(), [&Round::NoLeader]);
}

#[test]
fn holds_no_round_while_a_change_is_pending() {
    let run = led("reject 2,3; conf 1 add-learner 4; autopilot on; run 10");
    assert_eq!(rounds(&run).collect::<Vec<_>>(), [&Round::Busy]);
    assert_says(&run, "Autopilot skips its round, because a change or a transfer may not have ended.");
}

#[test]
fn holds_rounds_only_while_on() {
    led("autopilot on every=4; run 12; autopilot off; run 12; expect count autopilot-rounds = 3");
}
