use crate::support::{Outcome, action, play, raftlens};
use raftlens::chaos::{Tally, examine};
use raftlens::model::Settings;

fn chaos(seed: &str, runs: &str) -> Outcome {
    raftlens(&["chaos", "--seed", seed, "--runs", runs, "--output", env!("CARGO_TARGET_TMPDIR")], "")
}

/// `./dev soak` makes enough runs to reach every kind of event.
#[test]
fn a_short_set_passes_and_counts_what_it_reached() {
    let Outcome { status, out, err } = chaos("1", "80");
    assert_eq!((status, err.as_str()), (0, ""));
    assert!(out.contains("  StepDown::LearnedOfChange\n") && out.contains("Runs: 80,"), "{out}");
    assert!(!out.contains(" 0  Reception::Mismatch\n") && out.contains(" 0  Guard::CompactedHint\n"), "{out}");
}

/// Every twentieth seed plays a scripted corner, and draws nothing more.
#[test]
fn every_scripted_corner_passes() {
    let mut tally = Tally::default();
    for seed in (0..2_000).step_by(20) {
        raftlens::chaos::run(seed, false, &mut tally).unwrap_or_else(|failure| panic!("{failure}"));
    }
    let missed: Vec<_> = tally.kinds().filter(|&(kind, count)| kind.starts_with("Proof::") && count == 0).collect();
    assert_eq!(missed, []);
}

#[test]
fn the_seed_decides_the_runs() {
    assert_eq!(chaos("7", "3").out, chaos("7", "3").out);
    assert_ne!(chaos("7", "3").out, chaos("8", "3").out);
}

/// Passes every check, as it did not when chaos found it.
#[track_caller]
fn assert_mended(settings: Settings, script: &str) {
    let actions: Vec<_> = script.split("; ").map(action).collect();
    examine(0, settings, &actions).unwrap_or_else(|finding| panic!("{finding}"));
}

#[test]
fn autopilot_proposes_nothing_to_a_leader_that_it_has_told_to_hand_over() {
    let script = "campaign 1; settle; autopilot want 1,2,3 leader 2; forget 3; autopilot on every=2; run 20";
    assert_mended(Settings::default(), script);
    play(&format!("{script}; expect count dropped-proposals = 0 and leaders = 2 and n2 voters = 1,2"));
}

#[test]
fn a_story_counts_an_acknowledgement_that_is_older_than_its_entry() {
    assert_mended(
        Settings { size: 5, seed: 840, ..Settings::default() },
        "crash 3; wipe 4; run 17; conf 5 add-learner 1; settle; autopilot on every=3 min-quorum=3 stable-for=4 fail-after=1; \
         wipe 2; run 2; wipe 5; restart 3,4,5; run 20",
    );
}

#[test]
fn a_story_counts_by_the_configuration_of_the_leader_that_sent_the_entry() {
    assert_mended(
        Settings { size: 5, seed: 448, election_tick: 6, heartbeat_tick: 4, ..Settings::default() },
        "campaign 1; deliver; deliver 3->1; run 11; run 18; member remove 2; conf 1 add-voter 6; run 1; isolate 2; \
         deliver 4->*; run 2; network loss=70 delay=0..9; run 1; conf 1 add-learner 5; tick 9 on 5; wipe 1; run 1; \
         heal; run 12; hold 3->*; campaign 2; run 1; tick; network loss=0 delay=1..3; run 18; settle; wipe 3; wipe \
         4; restart 3,4; run 1; settle",
    );
}

#[test]
fn a_broken_rule_can_delete_an_entry_whose_acknowledgement_waits_for_the_disk() {
    assert_mended(
        Settings::default(),
        "campaign 1; settle; break 2 keep-matching-entries; stall 2 disk; propose 1 x=1; duplicate 1->2 append; \
         crash 3; hold m15; propose 1 x=2; settle; release; settle; resume 2",
    );
}

#[test]
fn a_snapshot_is_told_with_the_membership_that_it_carries() {
    assert_mended(
        Settings::default(),
        "campaign 1; settle; break 1 apply-empty-entries; conf 1 add-voter 4 remove 3 explicit; settle; \
         conf 1 leave-joint; settle; compact 1 to 4; start 4; run 6",
    );
}

#[test]
fn a_removed_leader_can_commit_and_be_wiped_in_one_step() {
    assert_mended(
        Settings::default(),
        "break 1,2,3 step-down-when-removed; wipe 1; restart 1; slow 1,2 disk 8; run 11; resume 1; settle; \
         campaign 1; slow 1 disk 2; settle; recover 1; run 2",
    );
}
