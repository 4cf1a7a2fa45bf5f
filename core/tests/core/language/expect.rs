use crate::support::{failure, led, play};
use raftlens::Fault;
use raftlens::script::play_more;

const RUN: &str = "propose 1 x=1; settle; read 1 x local; crash 3; reject 2; tick 2; propose 1 y=2";

#[test]
fn each_form_of_claim_holds_and_its_negation_fails() {
    let run = led(RUN);
    let claims = "tick = 2; tick == 2; tick != 3; tick > 1; tick >= 2; tick < 3; tick ≤ 2; leaders = 1; violations = none; \
        in-flight = 2; in-flight *->2 append = 1; count elections = 1; read 1 = 1; said \"is elected in term 2\"; \
        n1 is leader; n1 is voter; n2 is rejecting; n3 is down; n2 is not learner; n1 term = 2; n1 commit = 3; \
        n1 last-index = 4; n1 snapshot-index = 1; n2 vote = 1; n2 leader = 1; n1 voters include 2,3; n1 outgoing = none; \
        n1 learners = none; n1 terms = 2,2,2; n2 holds x=1; n2 value x = 1; n2 value y = none; n1 match 2 = 3; \
        n1 next 2 = 5; n1 progress 2 = replicate; n1 logged \"became leader\"; x=1 is committed; x=1 is acknowledged; \
        4@2 is uncommitted; y=2 index = 4; y=2 term = 2; y=2 holders = 1; y=2 copies = 1; z=3 copies = 0";
    for claim in claims.split("; ") {
        assert_eq!(play_more(&run, &format!("expect {claim}")).err(), None, "{claim}");
        let negated = play_more(&run, &format!("expect not {claim}"));
        assert_eq!(negated.err().map(|error| error.fault), Some(Fault::FailedExpect), "{claim}");
    }
}

#[test]
fn and_binds_tighter_than_or() {
    play("expect tick = 0 or tick = 1 and tick = 2");
    assert_eq!(failure("expect tick = 1 or tick = 0 and tick = 2").fault, Fault::FailedExpect);
}

#[test]
fn a_failure_says_what_the_run_has() {
    assert_eq!(failure("expect n1 term = 5").cause, "this does not hold: n1 term is 1");
}

#[test]
fn a_claim_about_nothing_is_false_even_when_negated() {
    assert_eq!(failure("expect not x=1 is committed").cause, "this does not hold: no log has ever held x=1");
    assert_eq!(failure("expect n9 is not up").cause, "this does not hold: there is no n9");
}

#[test]
fn a_key_may_be_a_keyword() {
    led("propose 1 tick=5; expect tick=5 is uncommitted and tick=0");
}

#[test]
fn an_entry_has_one_verdict() {
    let endings = [("drop", "open"), ("deliver 1->2", "safe"), ("isolate 1; campaign 2; settle", "doomed")];
    for (ending, verdict) in endings {
        let run = led(&format!("propose 1 x=1; {ending}; expect x=1 is uncommitted"));
        for word in ["open", "safe", "doomed", "unknown"] {
            assert_eq!(play_more(&run, &format!("expect x=1 is {word}")).is_ok(), word == verdict, "{ending}: {word}");
        }
    }
}

#[test]
fn reads_include_only_the_values_answered() {
    let run = led("propose 1 x=1; settle; read 2 x; settle; propose 1 x=2; settle; read 1 x; expect reads include 1");
    assert_eq!(play_more(&run, "expect reads include 2").err().map(|error| error.fault), Some(Fault::FailedExpect));
    assert_eq!(play_more(&run, "settle\nexpect reads include 2 and reads include 1").err(), None);
}
