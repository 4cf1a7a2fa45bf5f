use crate::random::Dice;
use crate::support::*;
use raftlens::explain;
use raftlens::model::*;
use raftlens::script::{print_script, tag_of};
use raftlens::timeline::{Timeline, World};
use std::collections::BTreeSet;

/// `RAFTLENS_SEEDS=5000` searches further.
pub fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("RAFTLENS_SEEDS").map_or(150, |count| count.parse().unwrap())
}

fn perform(world: &mut World, action: &Action) -> (Result<(), Refusal>, Vec<Event>) {
    (world.perform(action, |_| {}), world.drain_events().collect())
}

fn random_run(seed: u64, allows: impl Fn(&Action) -> bool) -> Timeline {
    let mut dice = Dice::new(seed);
    let mut run = Timeline::new(dice.settings());
    for _ in 0..200 {
        let action = dice.action(&run.view());
        if allows(&action) {
            let _ = run.apply(action);
        }
    }
    run
}

/// Seeking rests on this: a clone rebuilds each `RawNode`, which the crate cannot copy.
#[test]
fn a_cloned_world_behaves_like_one_never_cloned() {
    let mut reached = BTreeSet::new();
    for seed in seeds() {
        let mut dice = Dice::new(seed);
        let settings = dice.settings();
        let (mut original, mut copy) = (World::new(settings), World::new(settings));
        for step in 0..300 {
            if dice.below(4) == 0 {
                copy = copy.clone();
            }
            let action = dice.action(&original.view());
            let outcome = perform(&mut original, &action);
            assert_eq!(perform(&mut copy, &action), outcome, "seed {seed}, step {step}: {action}");
            assert_eq!((copy.view(), copy.work()), (original.view(), original.work()), "seed {seed}, step {step}");
            reached.extend(outcome.1.iter().filter_map(|event| tag_of(&event.what)));
            reached.extend(original.view().nodes.iter().filter(|node| node.config.is_joint()).map(|_| "joint"));
        }
    }
    let missed: Vec<_> =
        raftlens::script::TAGS.iter().chain(&["joint"]).filter(|tag| !reached.contains(*tag)).collect();
    assert!(missed.is_empty(), "no run reached {missed:?}");
}

#[test]
fn nothing_breaks_while_disks_are_kept() {
    for seed in seeds() {
        let run = random_run(seed, |action| !matches!(action, Action::Wipe(_)));
        assert_eq!(run.past().violations(), [], "seed {seed}:\n{}", print_script(&run));
        assert!(!happenings(&run).any(|what| matches!(what, What::Halted(..))), "seed {seed}");
        assert!(!sentences(run.past()).iter().any(|text| text.contains("lost disk")), "seed {seed}");
    }
}

#[test]
fn any_run_is_explained_and_agrees_with_its_logs() {
    for seed in seeds() {
        let run = random_run(seed, |_| true);
        let (view, past) = (run.view(), run.past());
        for text in sentences(past) {
            assert!(text.ends_with('.'), "seed {seed}: {text}");
        }
        for entry in past.entries().iter().map(|record| &record.entry) {
            assert_eq!(past.holders(entry), view.holders(entry), "seed {seed}");
            assert!(!explain::standing(&view, past, entry).whereabouts.is_empty(), "seed {seed}");
            assert!(explain::life_story(past, entry.key).iter().all(|line| !line.text.is_empty()), "seed {seed}");
        }
    }
}

#[test]
fn any_run_replays_from_its_printed_script() {
    for seed in seeds() {
        let run = random_run(seed, |_| true);
        let replayed = play(&print_script(&run));
        assert_eq!(replayed.view(), run.view(), "seed {seed}");
        assert!(replayed.past().events() == run.past().events(), "seed {seed}");
    }
}
