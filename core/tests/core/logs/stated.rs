//! Runs that begin with empty or stated logs.

use crate::support::{Outcome, assert_says, failure, play, raftlens};
use raftlens::script::{parse_change, print_script};
use raftlens::share::Moment;
use raftlens::twin::Twin;

const FIGURE_8: &str = "cluster 5 batching=off; log 1 1,2,4; log 2 1,2; log 3 1,2; log 4 1; log 5 1,3";

#[test]
fn an_empty_boot_counts_from_one() {
    play(
        "cluster 3 boot=empty; expect n1 term = 0 and n1 voters = 1,2,3 and n1 snapshot-index = 0; campaign S1; settle; \
          propose 1 x=1; settle; expect S3 terms = 1,1 and x=1 index = 2; compact 1 to 1; expect 1@1 holders = 1,2,3",
    );
}

#[test]
fn a_new_node_replays_the_log_and_is_not_called_removed() {
    let run = play("cluster 3 boot=empty; campaign 1; settle; start 4; expect n4 voters = 1,2,3");
    assert_eq!(run.view().nodes[3].condition().to_string(), "not a member");
    play(
        "cluster 3 boot=empty; campaign 1; settle; start 4; conf 1 add-voter 4; run 12; expect n4 terms = 1,1 and n4 is voter; \
          isolate 4; run 60; expect leaders = 1",
    );
}

#[test]
fn a_restore_agent_brings_its_node_back_from_a_snapshot_even_under_a_new_leader() {
    let begun =
        "cluster 3 boot=empty; campaign 1; settle; wipe 3; recover 3; run 5; expect n3 is up and n3 voters = none";
    let end = "run 40; expect n3 is voter and n3 snapshot-index > 0 and violations = none and count elections";
    play(&format!("{begun}; {end} = 1"));
    let run =
        play(&format!("{begun}; drop; transfer 1->2; settle; expect n2 is leader and n3 last-index = 0; {end} = 2"));
    assert_says(
        &run,
        "raftlens drops n2's append to n3, to protect raft-rs. The log does not say who the first voters were. \
        A blank node that applied it could take itself for the only voter.",
    );
}

#[test]
fn stated_logs_have_futures_a_twin_and_a_link() {
    let run = play(&format!(
        "{FIGURE_8}; expect n4 term = 4 and n4 vote = none and n1 commit = 0 and electable = 1,2,3,5 and logs are possible; \
         expect 2@2 is open and 1@1 is safe; campaign 1; settle; expect 2@2 is committed and 2@3 is overwritten"
    ));
    let twin = Twin::played(&run, parse_change("batching=on", run.settings()).unwrap());
    assert_eq!(play(&print_script(twin.timeline())).view(), twin.timeline().view());
    assert_eq!(twin.timeline().view().nodes[4].log.last().to_string(), "4@5");
    let link = Moment::of(&run).to_fragment();
    assert_eq!(play(&Moment::from_fragment(&link).unwrap().script).view(), run.view());
}

#[test]
fn logs_with_a_flaw_are_judged_and_drawn_but_not_played() {
    let script = "log 1 2,1; expect logs are not possible and 1@2 is unknown";
    assert_eq!(
        failure(&format!("{script}; run 1")).cause,
        "these logs cannot be played, because Raft could never make them"
    );
    let Outcome { status, out, .. } = raftlens(&["run", "-"], script);
    assert!(status == 0 && out.contains("These logs are impossible, and cannot be played."), "{out}");
    assert!(raftlens(&["render", "-"], script).out.starts_with("<svg"));
    play("log 1 1; log 2 2; log 3 3; expect logs are not possible; campaign 3; settle; expect n1 terms = 3,4");
}

#[test]
fn a_claim_about_logs_needs_log_lines() {
    assert!(failure("expect logs are not possible").cause.ends_with("the script has no `log` lines"));
}
