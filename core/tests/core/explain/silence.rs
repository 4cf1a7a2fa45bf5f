//! A story tells what the crate drops or ignores, and leaves out no message or entry.

use crate::support::{assert_says, led, led_in, scenario, told_of_last_step};

#[track_caller]
fn assert_tells(script: &str, wanted: &str) {
    let told = told_of_last_step(&led(script));
    assert!(told.iter().any(|text| text.contains(wanted)), "{told:#?}");
}

#[test]
fn a_timeout_now_that_is_dropped() {
    assert_says(
        &scenario("membership/transfer-to-an-unwitting-voter"),
        "n3 ignores n1's timeout-now: by its own configuration it is a learner, and may not campaign. n3 sends no \
         reply. n1 drops every write until it gives up, one election timeout after the transfer began.",
    );
    let campaigning = "transfer 1->2; hold timeout-now; campaign 2; drop pre-vote";
    let told = |more: &str| {
        told_of_last_step(&led_in("3 pre-vote=on", &format!("{campaigning}; {more}release; deliver timeout-now")))
    };
    assert!(told("")[0].contains("n2 is already in a campaign. n2 sends no reply. n1 drops"));
    assert!(told("tick 10 on 1; ")[0].ends_with("n2 is already in a campaign. n2 sends no reply."));
}

#[test]
fn replies_that_come_too_late() {
    assert_tells("propose 1 x=1; deliver; crash 1; restart 1; deliver", "because n1 no longer leads.");
    assert_tells("campaign 2; deliver; deliver 1->2; deliver 3->2", "because n2 has already won.");
    assert_tells(
        "propose 1 x=1; deliver; duplicate 2->1; deliver m15; deliver 2->1",
        "n2 had already acknowledged index 3.",
    );
    assert_tells("tick 3 on 1; hold heartbeat; campaign 2; settle; release; settle", "n2 and n3 ignore n1's heartbeat");
}

#[test]
fn an_append_from_below_the_commit_index_is_not_called_accepted() {
    let behind =
        "propose 1 x=1; deliver; drop 2->1; deliver; deliver; drop; unreachable 1->2; propose 1 y=1; deliver 1->2";
    assert_tells(behind, "n2 takes no entry from n1's append, which starts inside the log that n2 has committed.");
}

#[test]
fn reads_that_are_dropped_on_the_way() {
    assert_tells("read 1 x; read 1 y; drop; campaign 2; deliver", "raft-rs drops 2 waiting reads");
    assert_tells("read 2 x; isolate 1; deliver", "is lost: the link is cut. raft-rs never asks about a read again.");
    let run = led_in("3 pre-vote=on", "read 2 x; deliver; deliver; deliver; campaign 2; deliver 1->2");
    assert!(
        told_of_last_step(&run)[0].ends_with("because n2 is in a campaign. The read gets no answer from this message.")
    );
}

#[test]
fn one_command_on_many_messages_accounts_for_them_all() {
    let two_writes = "propose 1 x=1; propose 1 y=1";
    let told = |command: &str| told_of_last_step(&led_in("5", &format!("{two_writes}; {command}")));
    assert_eq!(told("drop"), ["The network drops 8 messages: n1's appends to n2, n3, n4 and n5, with x=1 and y=1."]);
    assert_eq!(
        told("hold 1->2"),
        [
            "The network holds back 2 messages: n1's appends to n2, with x=1 and y=1. They wait until the script releases them."
        ]
    );
    assert_eq!(
        told("deliver 1->2; propose 3 z=1; drop *->1"),
        [
            "The network drops 3 messages, including n2's append reply to n1 and n3's forwarded proposal to n1. Raft never resends a proposal."
        ]
    );
}

#[test]
fn every_entry_of_an_append_is_told_as_stored() {
    let missed = "isolate 3; propose 1 x=1; propose 1 y=1; propose 1 z=1; settle; heal; unreachable 1->3; tick 3 on 1";
    assert_tells(&format!("{missed}; deliver; deliver; deliver"), "n3 stores x=1, y=1 and z=1, up to index 5.");
}

#[test]
fn a_resend_is_blamed_on_the_crate_only_when_a_rejection_was_overtaken() {
    led("reject 2; propose 1 x=1; run 20; accept 2; run 20; expect not said \"known fault\"");
    let late = told_of_last_step(&led_in(
        "2",
        "propose 1 a=1; propose 1 b=1; propose 1 c=1; deliver m8; deliver m9; deliver m7; deliver m12; deliver m11; deliver m10",
    ));
    assert!(late[0].contains("though n2 has acknowledged index 3 since. This is a known fault"));
}
