use crate::support::{assert_says, led, led_in};

#[test]
fn a_change_behind_another_is_ignored() {
    let run = led("conf 1 add-learner 4; conf 1 add-learner 5; expect n1 logged \"possible unapplied conf change\"");
    assert_says(
        &run,
        "n1 ignores “add-learner 5”, because the change at index 3 is still pending. raft-rs reports no error, \
         and appends an empty entry at index 4. Propose it again when n1 has applied index 3, and any joint \
         configuration has ended.",
    );
}

#[test]
fn a_leave_behind_another_change_is_ignored() {
    assert_says(
        &led("conf 1 add-learner 4; conf 1 leave-joint"),
        "n1 ignores “leave-joint”, because the change at index 3 is still pending. raft-rs reports no error, and \
         appends an empty entry at index 4. Propose it again when n1 has applied index 3, if the configuration is \
         joint then.",
    );
}

#[test]
fn a_new_leader_ignores_changes_until_it_has_applied_its_inheritance() {
    assert_says(
        &led("propose 1 x=1; deliver; drop; campaign 2; deliver; deliver; conf 2 remove 3"),
        "n2 ignores “remove 3”, because a new leader assumes that its log holds a pending change. raft-rs reports \
         no error, and appends an empty entry at index 5. Propose it again when n2 has applied index 3, and any \
         joint configuration has ended.",
    );
}

#[test]
fn a_change_while_joint_is_ignored() {
    let run = led("conf 1 add-voter 4 explicit; settle; conf 1 remove 3; expect n1 logged \"must transition out\"");
    assert_says(
        &run,
        "n1 ignores “remove 3”, because the configuration is joint. raft-rs reports no error, and appends an \
         empty entry at index 4. Propose it again when “leave-joint” has been applied.",
    );
}

#[test]
fn a_leave_while_not_joint_is_ignored() {
    assert_says(
        &led("conf 2 leave-joint; settle; expect n1 logged \"not in joint state\""),
        "n1 ignores “leave-joint”, because the configuration is not joint. raft-rs reports no error, and appends \
         an empty entry at index 3. “leave-joint” works only after a joint change has been applied.",
    );
}

#[test]
fn a_change_takes_effect_on_each_node_as_it_applies_it() {
    led("conf 1 remove 3; deliver; expect n1 voters = 1,2,3; deliver; expect n1 voters = 1,2 and n2 voters = 1,2,3");
}

#[test]
fn a_change_that_changes_nothing_is_not_said_to() {
    assert_says(&led("conf 1 add-voter 2; settle"), "“add-voter 2” takes effect on n1. The voters are n1, n2 and n3.");
}

#[test]
fn a_change_that_cannot_be_applied_is_explained() {
    assert_says(
        &led_in("1", "conf 1 remove 1; propose 1 x=1; expect x=1 is committed"),
        "“remove 1” is committed, but raft-rs refuses the change on n1: “removed all voters”. The membership \
         stays as it was.",
    );
}
