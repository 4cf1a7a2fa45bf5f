//! Commands that make no sense are refused, and change nothing.

use crate::support::{action, led};

#[track_caller]
fn assert_refused(setup: &str, line: &str, cause: &str, fix: &str) {
    let mut run = led(setup);
    let (view, lines) = (run.view(), run.lines().to_vec());
    let refusal = raftlens::explain::refusal(&run.apply(action(line)).unwrap_err());
    assert_eq!((&*refusal.0, &*refusal.1), (cause, fix), "{line}");
    assert_eq!((run.view(), run.lines()), (view, &lines[..]));
}

#[test]
fn an_unknown_node() {
    let lines = "tick on 7; settle 7; partition 1 | 7; isolate 7; cut 1->7; cut 7->1; campaign 7; propose 7 x=1; \
                 read 7 x; conf 7 remove 1; transfer 1->7; transfer 7->1; reject 7; accept 7; wipe 7; crash 1,7; \
                 restart 7; compact 7; recover 7; forget 7";
    for line in lines.split("; ") {
        assert_refused("", line, "there is no node 7", "the nodes are 1,2,3; `start 7` makes a new one");
    }
}

#[test]
fn a_member_that_has_not_started_is_known() {
    led("conf 1 add-learner 4; settle; isolate 4; settle 4; start 4; run 20; expect n4 term = 0");
}

#[test]
fn time_past_the_limit() {
    for line in ["run 100000", "tick 99996"] {
        assert_refused("run 5", line, "this goes past the limit of 100,000 ticks a run", "99995 ticks are left");
    }
}

#[test]
fn starting_a_running_node() {
    assert_refused("", "start 2", "n2 is already running", "`start` is for new nodes: pick an unused id");
}

#[test]
fn starting_a_crashed_node() {
    assert_refused("crash 2", "start 2", "n2 already exists", "`restart 2` starts it from its disk");
}

#[test]
fn asking_a_crashed_node() {
    for line in ["campaign 2", "propose 2 x=1", "read 2 x", "conf 2 remove 3", "transfer 2->1", "compact 2"] {
        assert_refused("crash 2", line, "n2 is down", "`restart 2` first");
    }
}

#[test]
fn asking_a_halted_node() {
    assert_refused("wipe 2; restart 2; run 6", "propose 2 x=1", "n2 is halted", "`restart 2` first");
}

#[test]
fn crashing_twice() {
    assert_refused("crash 2", "crash 1,2", "n2 is already down", "`restart 2` brings it back");
}

#[test]
fn restarting_a_running_node() {
    assert_refused("", "restart 2", "n2 is already running", "`crash 2` first");
}

const PICK_A_VOTER: &str = "pick a voter, or first make this node a voter";

#[test]
fn a_learner_campaigning() {
    assert_refused(
        "conf 1 add-learner 3; settle",
        "campaign 3",
        "n3 is a learner, and only voters campaign",
        PICK_A_VOTER,
    );
}

#[test]
fn a_blank_node_campaigning() {
    let cause = "n4 is not a voter in its own configuration, and only voters campaign";
    assert_refused("start 4", "campaign 4", cause, PICK_A_VOTER);
}

#[test]
fn recovering_a_node_that_has_its_disk() {
    let fix = "`wipe 2` erases the disk; after only a crash, use `restart 2`";
    assert_refused("crash 2", "recover 2", "n2 has not lost its disk", fix);
}

#[test]
fn naming_messages_when_none_is_in_flight() {
    for command in ["deliver", "drop", "duplicate", "hold", "release", "reject"] {
        assert_refused("", &format!("{command} m1"), "no message in flight matches `m1`", "nothing is in flight");
    }
}

const TWO_APPENDS: &str = "in flight: m13 1->2 append, m14 1->3 append";

#[test]
fn naming_messages_that_are_not_in_flight() {
    assert_refused("propose 1 x=1", "drop 2->1 vote", "no message in flight matches `2->1 vote`", TWO_APPENDS);
}

#[test]
fn a_long_list_of_messages_is_cut_short() {
    let (_, fix) = raftlens::explain::refusal(&led("tick 21 on 1").apply(action("drop vote")).unwrap_err());
    assert!(fix.ends_with("m24 1->3 heartbeat and 2 more"), "{fix}");
}

#[test]
fn delivering_only_held_messages() {
    let fix = "in flight: m13 1->2 append (held), m14 1->3 append";
    assert_refused("propose 1 x=1; hold m13", "deliver 1->2", "every message that matches `1->2` is held", fix);
    led("propose 1 x=1; hold m13; deliver m13; expect n2 holds x=1");
}

#[test]
fn releasing_what_is_not_held() {
    assert_refused("propose 1 x=1", "release m13", "no message that matches `m13` is held", TWO_APPENDS);
}

#[test]
fn rejecting_a_message_with_no_entries() {
    let fix = "in flight: m13 1->2 heartbeat, m14 1->3 heartbeat";
    assert_refused("tick 3", "reject m13", "no message that matches `m13` is an append with entries", fix);
}
