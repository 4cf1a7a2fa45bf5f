use crate::program::{Outcome, raftlens};
use crate::support::*;
use raftlens::chaos::examine;
use raftlens::model::Settings;

fn chaos(seed: &str, runs: &str) -> Outcome {
    raftlens(&["chaos", "--seed", seed, "--runs", runs, "--output", env!("CARGO_TARGET_TMPDIR")], "")
}

#[test]
fn a_quick_set_passes_and_reaches_every_kind_of_event() {
    let Outcome { status, out, err } = chaos("1", "2500");
    assert_eq!((status, err.as_str()), (0, ""));
    assert!(out.contains("  StepDown::LearnedOfChange\n") && out.contains("Runs: 2500,"), "{out}");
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
