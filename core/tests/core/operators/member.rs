use crate::support::{assert_says, led, led_in, nodes, operator_events, play};
use raftlens::model::MemberRefusal::{self, *};
use raftlens::model::OperatorEvent;
use raftlens::timeline::Timeline;

fn refusals(run: &Timeline) -> Vec<MemberRefusal> {
    let why = |event: &OperatorEvent| if let OperatorEvent::Refused(_, why) = event { Some(*why) } else { None };
    operator_events(run).filter_map(why).collect()
}

#[test]
fn adds_promotes_and_removes() {
    led("start 4; member add-learner 4; run 20; member promote 4; member remove 2; run 20; \
         expect n1 voters = 1,3,4 and count ignored-changes = 0 and count member-refusals = 0");
}

#[test]
fn a_call_waits_for_a_leader() {
    let run = play("member add-learner 4; campaign 1; settle; run 8; expect n1 learners = 4");
    assert_says(&run, "The call to add n4 as a learner waits until there is a leader with no pending change.");
}

#[test]
fn a_change_lost_with_its_leader_is_proposed_again() {
    led_in("5", "member remove 5; drop; crash 1; campaign 2; settle; run 8; expect n2 voters = 1,2,3,4");
}

#[test]
fn refuses_an_add_while_a_voter_is_silent() {
    let run = led("crash 3; run 10; member add-learner 4; expect n1 last-index = 2");
    assert_eq!(refusals(&run), [Unhealthy { silent: nodes(&[3]) }]);
    assert_says(
        &run,
        "The server refuses to add n4 as a learner: “unhealthy cluster”. The leader has not heard from n3 in the \
         last 10 ticks. This is the server's rule, and not Raft's.",
    );
    assert_eq!(refusals(&led("crash 3; run 9; member add-learner 4")), []);
}

#[test]
fn refuses_a_learner_beyond_the_limit() {
    let script = "member add-learner 4; member add-learner 5; run 10";
    assert_eq!(refusals(&led(script)), [TooManyLearners { learners: nodes(&[4]), max: 1 }]);
    assert_eq!(refusals(&led_in("3 max-learners=2", script)), []);
}

#[test]
fn refuses_to_promote_a_learner_that_is_behind() {
    assert_eq!(refusals(&led("member add-learner 4; run 10; member promote 4")), [NotInSync { matched: 0, last: 3 }]);
}

#[test]
fn refuses_to_add_a_member() {
    assert_eq!(refusals(&led("member add-learner 2")), [AlreadyMember]);
}

#[test]
fn refuses_to_remove_or_promote_a_stranger() {
    assert_eq!(refusals(&led("member remove 9; member promote 9")), [NotAMember, NotAMember]);
}

#[test]
fn refuses_to_promote_a_voter() {
    assert_eq!(refusals(&led("member promote 2")), [NotALearner]);
}

#[test]
fn refuses_to_remove_the_last_voter() {
    assert_eq!(refusals(&led_in("1", "member remove 1")), [LastVoter]);
}
