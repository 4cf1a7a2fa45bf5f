use crate::support::{assert_says, led, scenario};

const BEHIND: &str = "isolate 3; propose 1 x=1; settle; compact 1; heal; tick 3; deliver; deliver; deliver; deliver; \
                      expect in-flight snapshot = 1 and n1 progress 3 = snapshot";

#[test]
fn a_dropped_snapshot_is_sent_again() {
    led(&format!("{BEHIND}; drop snapshot; run 8; expect count snapshots-sent = 2 and n3 value x = 1"));
}

#[test]
fn a_snapshot_lost_on_a_cut_link_or_to_a_crash_is_sent_again() {
    for (fault, repair) in [("cut 1->3", "heal"), ("crash 3", "restart 3")] {
        led(&format!("{BEHIND}; {fault}; settle; {repair}; run 8; expect count snapshots-sent = 2 and n3 value x = 1"));
    }
}

#[test]
fn a_held_snapshot_is_not_sent_again() {
    led(&format!("{BEHIND}; hold snapshot; run 30; expect count snapshots-sent = 1 and n3 value x = none"));
}

#[test]
fn a_copied_snapshot_is_restored_once() {
    led(&format!(
        "{BEHIND}; duplicate snapshot; settle; expect count snapshots-restored = 1 and count snapshots-ignored = 1"
    ));
}

#[test]
fn a_snapshot_that_omits_its_recipient_names_the_cure() {
    assert_says(
        &scenario("membership/snapshot-omits-the-learner"),
        "n4 ignores n1's snapshot, which does not list n4 as a member. The snapshot shows the cluster at index 3. \
         n4 needs a snapshot from after it was added, and compacting n1 makes one.",
    );
}
