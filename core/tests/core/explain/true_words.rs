//! Sentences that would be false in these runs, if they were worded as in the usual ones.

use crate::support::{assert_says, led, led_in, play, sentences, told_of_last_step};
use raftlens::explain::{life_story, not_linearizable, standing};
use raftlens::script::parse_entry_name;
use raftlens::timeline::Timeline;

/// The entry's standing, and then its life.
fn about(run: &Timeline, name: &str) -> String {
    let entry = run.past().find(&parse_entry_name(name).unwrap()).unwrap();
    let standing = standing(&run.view(), run.past(), entry);
    let life = life_story(run.past(), entry.key).into_iter().map(|line| line.explanation);
    standing.into_iter().chain(life).map(|told| format!("{}\n", told.wording())).collect()
}

#[test]
fn not_yet_is_never_said_of_a_doomed_entry() {
    let deposed = "partition 1,2 | 3,4,5; campaign 3; deliver; deliver; deliver";
    let stored = |more: &str| {
        told_of_last_step(&led_in("5", &format!("{deposed}; {more}propose 1 x=1; expect x=1 is doomed; deliver 1->2")))
    };
    assert!(
        stored("")[0]
            .ends_with("x=1 is now on n1 and n2, but is not committed. n3 has won the later term 3 without x=1.")
    );
    assert!(stored("settle; ")[0].contains("It never will be: n3's new-term entry is committed at index 3"));
}

#[test]
fn a_sole_voter_is_not_said_to_have_asked_a_quorum() {
    for settings in ["1", "1 check-quorum=on reads=lease"] {
        let run = led_in(settings, "propose 1 x=1; read 1 x");
        assert_says(&run, "n1 is the only voter, so it asks nobody about the read of x.");
        assert_says(
            &run,
            "n1 answers x=1. n1 is the only voter, so it needed nobody to confirm it. n1 has applied all that was \
             committed before the read.",
        );
    }
}

#[test]
fn a_read_that_an_old_reply_confirmed_is_current_only_by_luck() {
    let run = led(
        "propose 1 x=1; settle; read 2 x; duplicate read-index; hold m22; deliver m21; deliver heartbeat; hold 3->1; \
        settle; partition 1 | 2,3; campaign 2; settle; propose 2 y=1; settle; read 1 x; drop heartbeat; heal; deliver m22; \
        release; deliver 3->1; expect linearizable",
    );
    assert!(
        told_of_last_step(&run)[0]
            .starts_with("n1 answers x=1, which is current only by luck. Index 5 was committed before the read")
    );
}

#[test]
fn learners_and_removed_nodes_are_not_listed_as_voters() {
    let learner = led("start 4; conf 1 add-learner 4; run 15; propose 1 x=1; deliver 1->4; drop");
    assert!(about(&learner, "x=1").starts_with(
        "x=1 is on 1 of 3 voters: n1. It needs 2 on disk to commit.\nn4 also has it, but is not a voter.\n"
    ));
    let removed = led_in("4", "conf 1 remove 4; deliver; propose 1 x=1; deliver 1->4; drop append; deliver; drop");
    assert!(about(&removed, "x=1").starts_with(
        "x=1 is on 1 of 3 voters: n1. It needs 2 on disk to commit.\nn4 also has it, but is not a voter.\n"
    ));
}

#[test]
fn a_recovered_learner_is_not_a_voter_again() {
    assert_says(
        &led("conf 1 add-learner 3; settle; wipe 3; recover 3; run 40"),
        "n3 is now a voter, and its restore agent is done.",
    );
    assert_says(&led("wipe 3; recover 3; run 40"), "n3 is a voter again, and its restore agent is done.");
}

#[test]
fn a_change_that_failed_is_never_said_to_be_applied() {
    for pace in ["", "slow 1,2,3 apply 2; "] {
        let run = led(&format!("{pace}conf 1 remove 1,2,3; run 9"));
        let told = sentences(run.past())
            .into_iter()
            .filter(|text| text.contains("remove 1,2,3"))
            .collect::<Vec<_>>()
            .join("\n");
        let all = told + &about(&run, "3@2");
        assert!(["applies", "pplied", "answer"].iter().all(|word| !all.contains(word)), "{all}");
        assert!(
            all.contains("n1 tells its client that “remove 1,2,3” failed.")
                && all.contains("Its client has been told that it failed.")
        );
    }
}

#[test]
fn compacting_is_no_cure_for_a_node_that_has_since_been_removed() {
    let sent = "start 4; conf 1 add-learner 4; settle 1,2,3; deliver 1->4; deliver 4->1; hold snapshot";
    let told = |more: &str| {
        told_of_last_step(&led_in("3 snapshots=saved", &format!("{sent}; {more}release; deliver snapshot"))).remove(0)
    };
    assert!(told("").ends_with("compacting n1 makes one."));
    assert!(told("conf 1 remove 4; settle; ").ends_with("n1 has since removed n4, so this does no harm."));
    assert!(told("crash 1; ").ends_with("n4 needs a snapshot from after it was added."));
}

#[test]
fn a_read_is_not_called_current_for_having_applied_far_enough_along_another_log() {
    let run = led(
        "crash 3; write x=1; settle; wipe 2; crash 1; restart 2,3; campaign 3; settle; get x; settle; get y; settle",
    );
    assert_says(
        &run,
        "n3 answers that x has no value, which misses the committed write x=1. n3 has applied a different entry \
         at index 3. Raft relies on disks, and n2 lost its disk.",
    );
    assert_says(
        &run,
        "n3 answers that y has no value. This run has already broken a promise of Raft, so nothing shows that this answer is \
         current.",
    );
}

#[test]
fn a_wipe_that_changed_nothing_is_not_blamed() {
    let run = led("start 4; wipe 4; write x+=1 at 2; duplicate propose; settle; get x; settle");
    let told = not_linearizable(run.past()).unwrap().wording().to_string();
    assert!(told.ends_with("With no session, the store ran it more than once."), "{told}");
}

#[test]
fn a_second_transfer_is_ignored_or_cancels_the_first() {
    let second = |to: u8| told_of_last_step(&led(&format!("isolate 2; transfer 1->2; transfer 1->{to}"))).join(" ");
    assert!(second(2).contains("n1 ignores a second request"), "{}", second(2));
    assert!(second(1).contains("n1 cancels its transfer to n2"), "{}", second(1));
}

#[test]
fn a_removed_leader_that_names_itself_cancels_no_transfer() {
    let run = led("break 1 step-down-when-removed; conf 1 remove 1; settle; isolate 2; transfer 1->2; transfer 1->1");
    assert!(run.view().nodes[0].transferee.is_some());
    assert_eq!(told_of_last_step(&run).join(" "), "n1 already leads, so there is nothing to transfer.");
}

#[test]
fn a_leader_only_believes_in_a_copy_that_was_wiped_since() {
    let run = led("isolate 3; propose 1 x=1; deliver 1->2; wipe 2; deliver 2->1");
    let correction = "In fact n2 does not have x=1.";
    for said in [
        "n2 acknowledges x=1, so n1 counts 2 of 3 voters. A majority is 2.",
        "n1 commits x=1. n1 believes that n1 and n2 have index 3, which would be a majority.",
    ] {
        assert_says(&run, &format!("{said} {correction}"));
    }
    let life = about(&run, "x=1");
    assert!(life.contains(&format!("which would be a majority. {correction}")), "{life}");
}

#[test]
fn a_leader_only_believes_in_a_copy_that_was_overwritten_since() {
    let run = led_in(
        "5",
        "partition 1,2 | 3,4,5; propose 1 x=1; deliver 1->2; hold 2->1; partition 1 | 2,3,4,5; campaign 3; settle; \
         heal; release 2->1; deliver 2->1",
    );
    assert_says(
        &run,
        "n2 acknowledges x=1, so n1 counts 2 of 5 voters. A majority is 3. In fact n2 does not have x=1.",
    );
}

#[test]
fn a_life_counts_an_acknowledgement_that_came_before_the_entry() {
    // After the wipe, n1 and n3 both lead term 2, and n2 answers n1 with the index that it has from n3.
    let run = play(
        "cluster 3; isolate 3; campaign 1; settle; wipe 2; restart 2; partition 1 | 2,3; campaign 3; settle; \
         propose 3 y=1; propose 3 y=2; settle; heal; stall 1 disk; propose 1 x=1; deliver 1->2; deliver 2->1; \
         isolate 1; conf 3 remove 3; settle; partition 1,3 | 2; propose 1 x=2; run 8",
    );
    let life = about(&run, "x=2");
    assert!(life.contains("n3 acknowledges the entry, so n1 counts 2 of 3 voters."), "{life}");
}

#[test]
fn a_read_is_not_called_up_to_date_on_a_node_that_lost_what_was_committed() {
    let run = play("cluster 1 boot=empty; campaign 1; wipe 1; restart 1; campaign 1; get x; run 2");
    assert_says(&run, "c1 hears that x has no value.");
    assert!(sentences(run.past()).iter().all(|sentence| !sentence.contains("has applied all")));
}
