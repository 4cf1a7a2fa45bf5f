//! Slow disks, apply queues, pauses and the smaller commands that go with them.

use crate::support::{assert_says, failure, led, led_in, nodes, play};
use raftlens::explain;
use raftlens::script::parse_entry_name;
use raftlens::timeline::Timeline;
use serde_json::Value;

const LONE_LEADER: &str = "cluster 1; campaign 1; start 2; conf 1 add-learner 2; run 9; crash 1; restart 1";
const OVERWRITING: &str = "propose 1 x=1; drop; stall 1 disk; campaign 2; settle";

fn story(run: &Timeline, name: &str) -> Vec<String> {
    let entry = run.past().find(&parse_entry_name(name).unwrap()).unwrap();
    explain::life_story(run.past(), entry.key).iter().map(|line| line.explanation.wording().to_string()).collect()
}

#[track_caller]
fn assert_refused(script: &str, cause: &str) {
    assert_eq!(failure(&format!("cluster 3; campaign 1; settle; {script}")).cause, cause);
}

#[test]
fn a_follower_says_nothing_until_it_is_on_disk() {
    let run = led("stall 2 disk; propose 1 x=1; run 4; expect n1 match 2 = 2; sync 2; settle; expect n1 match 2 = 3");
    assert_says(
        &run,
        "n2 has x=1, but may not say so until its disk has synced. An acknowledgement must still be true after a crash.",
    );
    assert_says(&run, "n2's heartbeat reply to n1 waits for an earlier disk write.");
    assert_says(&run, "n2's disk now has x=1, after 4 ticks. n2 can send the messages that waited for this write.");
}

#[test]
fn votes_and_requests_for_them_wait_too() {
    let run = play("stall 1,2 disk; campaign 1; expect in-flight = 0; sync 1; deliver 1->2; expect in-flight 2->1 = 0");
    assert_says(&run, "n1 may not ask for votes until its disk has its vote for itself in term 2.");
    assert_says(
        &run,
        "n2 has voted for n1, but may not say so until its disk has synced. A vote must still be true after a \
             crash.",
    );
}

#[test]
fn a_crash_takes_back_an_unsynced_term_and_vote() {
    let run = play("stall 2 disk; campaign 1; deliver 1->2; expect n2 vote = 1; crash 2; expect n2 vote = none");
    assert_says(&run, "n2 crashes. Its disk keeps only what was synced.");
    assert_says(
        &run,
        "n2 loses the writes that its disk had not synced. n2 is back in term 1. Its log ends at index 1.",
    );
}

#[test]
fn an_entry_that_only_a_crash_took_is_not_said_to_be_overwritten_by_anyone() {
    let run = led("stall 1 disk; propose 1 x=1; drop; crash 1; expect x=1 is overwritten and count overwrites = 0");
    let story = story(&run, "x=1");
    assert!(story.contains(&"n1 stops before the entry is on disk, and loses the entry.".into()), "{story:#?}");
    assert!(!story.iter().any(|line| line.contains("stays") || line.contains("overwrites")), "{story:#?}");
}

#[test]
fn a_crash_brings_back_an_entry_whose_overwrite_was_not_synced() {
    let run = led(&format!("{OVERWRITING}; expect x=1 holders = none and x=1 synced = 1"));
    let standing = explain::standing(&run.view(), run.past(), &run.past().entries()[1].entry);
    assert!(explain::passage(&standing).to_string().contains("A crash would bring it back on n1"), "{standing:?}");
    let run = led(&format!("{OVERWRITING}; crash 1; expect x=1 holders = 1 and x=1 is uncommitted and x=1 is doomed"));
    assert!(story(&run, "x=1").iter().any(|line| line.ends_with("so the entry is back in the log.")));
}

#[test]
fn only_synced_copies_make_an_entry_safe() {
    let stored = "stall 2,3 disk; propose 1 x=1; deliver; expect x=1 holders = 1,2,3";
    let run = led(&format!("{stored} and x=1 is open"));
    assert_eq!(
        explain::passage(&explain::standing(&run.view(), run.past(), &run.past().entries()[1].entry)).to_string(),
        "x=1 is on 3 of 3 voters: n1, n2 and n3. It needs 2 on disk to commit. On n2 and n3 it is not on disk yet, so a crash would lose it there. Its client has had no answer."
    );
    led(&format!("{stored}; sync 2; expect x=1 is uncommitted and x=1 is safe"));
}

#[test]
fn sync_and_apply_finish_the_oldest_and_the_stall_goes_on() {
    let writes = "propose 1 a=1; propose 1 b=1; propose 1 c=1; run 4";
    led(&format!(
        "stall 2 disk; {writes}; sync 2 2; expect n2 synced = 4; sync 2; propose 1 d=1; settle; expect n2 synced = 5"
    ));
    let run =
        led(&format!("stall 2 apply; {writes}; apply 2 2; expect n2 applied = 4 and n2 commit = 5; apply 2; apply 2"));
    assert_says(&run, "n2 now applies 2 entries, up to b=1.");
    assert_says(&run, "n2 has no entry in its apply queue.");
}

#[test]
fn slow_work_falls_due_by_the_runs_clock() {
    led("slow 2 disk 5; propose 1 x=1; settle; tick 4 on 3; expect n2 synced = 2; tick on 3; expect n2 synced = 3");
    led("slow 2 apply 5; propose 1 x=1; settle; tick 4 on 3; expect n2 applied = 2; tick on 3; expect n2 applied = 3");
}

#[test]
fn a_stall_outlasts_a_crash_and_a_pause_does_not() {
    led("stall 2 apply; propose 1 x=1; settle; pause 2; crash 2; restart 2; \
         expect n2 is not paused and n2 commit = 3 and n2 applied = 2; resume 2; expect n2 value x = 1");
}

#[test]
fn what_is_applied_or_compacted_is_kept_whatever_the_disk_does() {
    led("stall 2 apply; propose 1 x=1; settle; stall 2 disk; propose 1 x=2; settle; apply 2; compact 2; crash 2; \
         expect n2 value x = 1 and n2 snapshot-index = 3 and n2 last-index = 3; resume 2; restart 2; run 9; expect n2 value x = 2");
}

#[test]
fn a_sole_voter_sends_nothing_in_a_term_that_it_may_forget() {
    let run = play(&format!(
        "{LONE_LEADER}; stall 1 disk; campaign 1; propose 1 x=1; expect in-flight append = 0; sync 1 1; \
         expect in-flight append >= 1"
    ));
    assert_says(
        &run,
        "n1 has won alone, and its messages wait until its term is on disk. Otherwise n1 could use the same term again after a crash.",
    );
}

#[test]
fn a_sole_voter_halts_rather_than_win_with_an_unsynced_entry() {
    let sole = "conf 1 remove 1; deliver; stall 2 disk; propose 1 x=1; settle";
    for trigger in ["campaign 2", "tick 20"] {
        led_in("2", &format!("{sole}; {trigger}; expect n2 is halted and n2 term = 2 and n2 last-index = 3"));
    }
    led_in("2", &format!("{sole}; sync 2; campaign 2; expect leaders = 2"));
}

#[test]
fn a_node_takes_nothing_while_a_snapshot_is_on_its_way_to_the_disk() {
    led("isolate 3; propose 1 x=1; settle; compact 1; stall 3 disk; heal; run 12; \
         expect n3 is frozen and n3 snapshot-index = 3 and n3 value x = none and in-flight *->3 >= 1; \
         sync 3; expect n3 is not frozen and n3 value x = 1");
}

#[test]
fn messages_and_commands_wait_for_a_paused_node() {
    let paused = "pause 1; propose 2 x=1; propose 1 y=1; read 1 y local; settle; deliver 2->1; run 3";
    let run = led(&format!("{paused}; expect n1 last-index = 2 and in-flight 2->1 propose = 1 and read 1 = none"));
    assert_says(&run, "n1 is paused, so the proposal of y=1 has to wait.");
    led(&format!("{paused}; resume 1; settle; expect y=1 index = 3 and x=1 index = 4"));
    let run = led(&format!("{paused}; crash 1; restart 1; expect y=1 copies = 0"));
    assert_says(&run, "n1 stopped while the proposal of y=1 was waiting, so it is lost.");
}

#[test]
fn a_blocking_loop_takes_one_write_at_a_time() {
    let blocked = "stall 2 disk; propose 1 x=1; propose 1 x=2; deliver; expect n2 is frozen and n2 last-index = 3";
    led_in("3 loop=blocking", &format!("{blocked} and in-flight 1->2 = 1; sync 2; expect n2 is not frozen"));
}

#[test]
fn the_state_has_the_three_indexes_and_the_pause() {
    let run = led("stall 1 disk; propose 1 x=1; settle; pause 1");
    let state: Value = serde_json::from_str(&raftlens::state::to_json(&run)).unwrap();
    let fields = ["status", "commit", "synced", "applied", "paused"].map(|name| state["nodes"][0][name].to_string());
    assert_eq!(fields, ["\"up\"", "3", "2", "2", "true"]);
}

#[test]
fn a_pinned_timeout_decides_who_campaigns() {
    let pinned = "timeout 1 19; timeout 2 19; timeout 3 11";
    play(&format!("{pinned}; tick 10; expect count campaigns = 0; tick; expect n3 is candidate and n3 timeout = 11"));
    let timeouts = |script| play(script).view().nodes.iter().map(|node| node.election_timeout).collect::<Vec<_>>();
    assert_eq!(timeouts("timeout 1 19; timeout 1 random"), timeouts("heal"));
}

#[test]
fn compacting_to_an_index_saves_the_store_and_members_of_that_index() {
    let run = led_in(
        "3 snapshots=saved",
        "isolate 3; propose 1 x=1; conf 1 add-learner 4; propose 1 x=2; settle; conf 1 remove 4; settle; compact 1 to 4; \
         expect n1 snapshot-index = 4 and n1 last-index = 6 and n1 value x = 2",
    );
    let view = run.view();
    let snapshot = &view.nodes[0].log.snapshot;
    assert_eq!((&*snapshot.store["x"], snapshot.membership.learners), ("1", nodes(&[4])));
    let caught_up = "heal\nrun 12\nexpect n3 snapshot-index = 4 and n3 value x = 2 and n3 learners = none";
    assert_eq!(raftlens::script::play_more(&run, caught_up).err(), None);
}

#[test]
fn an_implicit_change_of_one_node_goes_through_a_joint_configuration() {
    led(
        "conf 1 add-learner 4 implicit; deliver; deliver; expect n1 is joint; run 9; expect n1 is not joint and n1 last-index = 4",
    );
}

#[test]
fn an_unreachable_follower_is_probed() {
    led(
        "expect n1 progress 2 = replicate; unreachable 1->2; expect n1 progress 2 = probe and n1 progress 3 = replicate",
    );
}

#[test]
fn a_full_window_holds_back_the_next_append() {
    led_in(
        "3 max-inflight=1",
        "propose 1 a=1; propose 1 b=1; expect in-flight 1->2 = 1; settle; expect b=1 applied = 1,2,3",
    );
}

#[test]
fn conditions_can_be_set_for_some_links() {
    led(
        "network loss=100 on *->3; propose 1 x=1; run 5; expect x=1 holders = 1,2; network; run 9; expect x=1 holders = 1,2,3",
    );
    led(
        "network loss=100; network delay=3 on 1->2; propose 1 x=1; run 3; expect x=1 holders = 1; run; expect x=1 holders = 1,2",
    );
}

#[test]
fn what_makes_no_sense_is_refused_with_its_cause() {
    assert_refused("propose 1 x=1; pause 2; deliver m13", "m13 cannot arrive while n2 is paused");
    assert_refused("propose 1 x=1; pause 2; reject m13", "m13 cannot arrive while n2 is paused");
    assert_refused("timeout 1 20", "with this cluster's settings, raft-rs allows no timeout of 20");
    assert_refused(
        "propose 1 x=1; compact 1 to 3",
        "n1 has applied only up to index 2, and a snapshot is made of the store",
    );
    assert_refused("compact 1; compact 1 to 1", "n1 already has a snapshot at index 2");
    assert_refused("crash 2; sync 2", "n2 is down");
    assert_refused("stall 2 network", "expected disk or apply, found `network`");
    assert_refused("network loss=5 on 2->2", "a node has no link to itself");
    assert_refused(
        "stall 2 disk; propose 1 x=1; run 40000",
        "this goes past the limit of 10,000 messages in flight or waiting for a disk",
    );
    assert_eq!(failure("cluster 3 reads=lease").fix, "add `check-quorum=on`");
}

fn told_of_last_step(script: &str) -> Vec<String> {
    crate::support::told_of_last_step(&led(script))
}

#[test]
fn a_story_says_that_a_forwarded_request_has_not_left() {
    let told = told_of_last_step("stall 2 disk; propose 1 x=1; settle; propose 2 y=1");
    assert_eq!(told[1], "n2's forwarded proposal to n1 waits for an earlier disk write.");
}

#[test]
fn a_story_tells_a_rejection_besides_its_wait() {
    let told = told_of_last_step("stall 2 disk; reject 2 stored; propose 1 x=1; deliver 1->2");
    assert!(
        told[0].contains("answers with a rejection") && told[2].contains("waits until its disk has x=1"),
        "{told:#?}"
    );
}

#[test]
fn a_story_tells_what_each_waiting_command_came_to() {
    let told = told_of_last_step("pause 1; propose 1 x=1; read 1 x; transfer 1->2; resume 1").join(" ");
    assert!(
        ["appends x=1", "the read of x", "transfer its leadership"].iter().all(|part| told.contains(part)),
        "{told}"
    );
}

#[test]
fn a_life_begins_when_the_proposal_was_made() {
    let run = led("pause 1; propose 1 x=1; run 5; resume 1");
    let life = explain::life_story(run.past(), run.past().entries()[1].entry.key);
    let first = life
        .iter()
        .take(2)
        .map(|line| format!("{} {}", run.past().event(line.first).tick, line.explanation.wording().headline))
        .collect::<Vec<_>>();
    assert_eq!(first, ["0 n1 is frozen, so the proposal has to wait.", "5 n1 appends x=1 at index 3."]);
}

#[test]
fn a_life_goes_on_after_a_lost_snapshot() {
    let run = led(
        "crash 3; propose 1 x=1; settle; compact 1; restart 3; stall 3 disk; run 8; crash 3; restart 3; run 8; sync 3",
    );
    assert!(
        story(&run, "x=1")
            .ends_with(&["The entry reaches n3 inside a snapshot.".into(), "n3 syncs the entry to disk.".into()])
    );
}

#[test]
fn the_host_scenarios_tell_these_stories() {
    let paths = crate::support::listing(&crate::support::in_package("scenarios/host"));
    assert!(!paths.is_empty());
    for path in paths {
        let story = crate::support::raftlens(&["run", path.to_str().unwrap()], "").out;
        insta::assert_snapshot!(path.file_stem().unwrap().to_str().unwrap(), story);
    }
}
