//! What must hold in any run, over seeded random ones.

use crate::support::{cases, happenings, play, sentences};
use proptest::prelude::{ProptestConfig, any, prop_assert_eq, proptest};
use raftlens::explain;
use raftlens::history::{History, Tag};
use raftlens::model::{Action, Event, EventKind, Fate, Frozen, Halt, Keyword, NodeId, NodeView, Refusal, Role};
use raftlens::random::Generator;
use raftlens::script::print_script;
use raftlens::timeline::{Timeline, World};

pub fn seeds() -> std::ops::Range<u64> {
    0..cases(75)
}

fn perform(world: &mut World, action: &Action) -> (Result<(), Refusal>, Vec<Event>) {
    (world.perform(action, |_| {}), world.drain_events().collect())
}

fn random_run(seed: u64, allows: impl Fn(&Action) -> bool) -> Timeline {
    let mut generator = Generator::new(seed);
    let mut run = Timeline::new(generator.settings());
    for _ in 0..200 {
        generator.actions(&run.view()).into_iter().filter(&allows).for_each(|action| drop(run.apply(action)));
    }
    run
}

/// Seeking rests on this: a clone rebuilds each `RawNode`, which the crate cannot copy.
#[test]
fn a_cloned_world_behaves_like_one_never_cloned() {
    type State = fn(&NodeView) -> bool;
    let mut uncloned: Vec<(&str, State)> = vec![
        ("a joint configuration", |node| node.membership.is_joint()),
        ("several unsynced writes", |node| node.unsynced_writes > 2),
        ("an unsynced overwrite", |node| node.has_unsynced_overwrite && node.frozen.is_none()),
        ("a leader ahead of its disk", |node| node.role == Role::Leader && node.commit > node.synced),
        ("an apply queue", |node| node.is_up() && node.applied < node.commit.min(node.synced)),
        ("a blocked loop", |node| node.frozen == Some(Frozen::OnDisk)),
        ("an unsynced snapshot", |node| node.frozen == Some(Frozen::OnSnapshot)),
        ("waiting commands", |node| !node.waiting_commands.is_empty()),
    ];
    let mut unreached = Tag::ALL.to_vec();
    for seed in 0..4 * seeds().end {
        let mut generator = Generator::new(seed);
        let settings = generator.settings();
        let (mut original, mut copy) = (World::new(settings), World::new(settings));
        if seed % 8 == 7 {
            let failed = generator.add_broken_rules(settings.size);
            assert_eq!(perform(&mut copy, &failed), perform(&mut original, &failed));
        }
        for step in 0..300 {
            let view = original.view();
            if generator.below(4) == 0 {
                copy = copy.clone();
                uncloned.retain(|(_, is_in)| !view.nodes.iter().any(is_in));
            }
            for action in generator.actions(&view) {
                let outcome = perform(&mut original, &action);
                assert_eq!(perform(&mut copy, &action), outcome, "seed {seed}, step {step}: {action}");
                assert_eq!((copy.view(), copy.work()), (original.view(), original.work()), "seed {seed}, step {step}");
                unreached.retain(|tag| outcome.1.iter().all(|event| Tag::of(&event.kind) != Some(*tag)));
            }
        }
    }
    assert_eq!(unreached, []);
    assert_eq!(uncloned.iter().map(|(name, _)| *name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_restart_from_only_the_snapshot_and_the_log_gives_the_same_store() {
    let mut with_both = 0;
    for seed in seeds() {
        let mut generator = Generator::new(seed);
        let mut world = World::new(generator.settings());
        for step in 0..200 {
            let view = world.view();
            generator.actions(&view).iter().for_each(|action| drop(perform(&mut world, action)));
            assert!(step % 4 > 0 || world.stores_follow_from_disks(), "seed {seed}, step {step}");
            let uses_both = |node: &&NodeView| (2..node.applied).contains(&node.saved.log.snapshot.last.index);
            with_both += view.nodes.iter().filter(|node| step % 4 == 1 && uses_both(node)).count();
        }
    }
    assert!(with_both > 200, "{with_both}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, failure_persistence: None, ..ProptestConfig::default() })]

    /// n1's disk stalls for good after the first election, so every later checkpoint has pending writes.
    #[test]
    fn seeking_through_checkpoints_with_pending_writes_gives_what_a_full_replay_does(seed in any::<u64>()) {
        let mut generator = Generator::new(seed);
        let mut run = play("cluster 5; campaign 1; settle; stall 1 disk; slow 2 disk 7; slow 3 apply 5; propose 1 x=1");
        let frees_n1 = |action: &Action| match action {
            Action::Crash(nodes) | Action::Wipe(nodes) | Action::Resume(nodes) | Action::Pace(nodes, ..) | Action::Finish(nodes, ..) => nodes.contains(NodeId(1)),
            _ => false,
        };
        // Enough work for several checkpoints.
        while run.world().work() < 8_000 {
            generator.actions(&run.view()).into_iter().filter(|action| !frees_n1(action)).for_each(|action| drop(run.apply(action)));
        }
        let (mut world, mut views) = (World::new(*run.settings()), Vec::new());
        for line in run.lines() {
            if let raftlens::timeline::Line::Act(action, _) = line {
                world.perform(action, |world| views.push(world.view())).unwrap();
            }
        }
        prop_assert_eq!(views.last().map(|view| view.nodes[0].unsynced_writes > 0), Some(true));
        for (step, view) in views.iter().enumerate().rev().step_by(37) {
            run.seek(step + 1);
            prop_assert_eq!(&run.view(), view, "step {}", step + 1);
        }
    }
}

#[test]
fn a_history_gives_back_every_event_as_it_was_given() {
    let mut heartbeats = 0;
    for seed in seeds() {
        let mut generator = Generator::new(seed);
        let (mut world, mut history, mut given) = (World::new(generator.settings()), History::default(), Vec::new());
        for _ in 0..300 {
            for action in generator.actions(&world.view()) {
                given.extend(perform(&mut world, &action).1);
            }
        }
        given.iter().for_each(|event| history.push(event.clone()));
        let cut = generator.below(given.len());
        history.truncate(cut);
        given[cut..].iter().for_each(|event| history.push(event.clone()));
        let past = history.until(given.len());
        assert!(past.events().eq(given.iter().cloned()), "seed {seed}");
        for &tag in Tag::ALL {
            let tagged = given[..cut].iter().filter(|event| Tag::of(&event.kind) == Some(tag));
            assert_eq!(past.before(cut).count(tag), tagged.count(), "seed {seed}: {tag}");
        }
        heartbeats += given.len() - past.without_heartbeats(0).count();
    }
    assert!(heartbeats > 10_000, "{heartbeats}");
}

#[test]
fn nothing_breaks_while_disks_are_kept() {
    let mut commits = 0;
    for seed in seeds() {
        let run =
            random_run(seed, |action| !matches!(action, Action::Wipe(_) | Action::Restore(_) | Action::Force { .. }));
        assert_eq!(run.past().violations(), [], "seed {seed}:\n{}", print_script(&run));
        let is_lost_disk = |kind: &EventKind| matches!(kind, EventKind::Halted(_, Halt::CommitOutOfRange { .. }));
        assert!(!happenings(&run).any(is_lost_disk), "seed {seed}");
        assert!(
            !sentences(run.past()).iter().any(|text| text.contains("lost disk") || text.contains("lost data")),
            "seed {seed}"
        );
        commits += happenings(&run).filter(|kind| matches!(kind, EventKind::Committed { .. })).count();
    }
    assert!(commits > 1_000, "{commits}");
}

#[test]
fn any_run_is_explained_and_agrees_with_its_logs() {
    let mut fates = Vec::new();
    for seed in seeds() {
        let run = random_run(seed, |_| true);
        let (view, past) = (run.view(), run.past());
        let told = sentences(past);
        assert!(!told.is_empty() && told.iter().all(|text| text.ends_with('.')), "seed {seed}: {told:?}");
        for entry in past.entries().iter().map(|record| &record.entry) {
            assert_eq!(past.holders(entry), view.holders(entry), "seed {seed}");
            assert!(!explain::standing(&view, past, entry).is_empty(), "seed {seed}");
            let story = explain::life_story(past, entry.key);
            assert!(
                !story.is_empty() && story.iter().all(|line| !line.explanation.wording().headline.is_empty()),
                "seed {seed}"
            );
            fates.push(past.fate(entry));
        }
    }
    assert!(Fate::ALL.iter().all(|fate| fates.contains(fate)));
}

#[test]
fn any_run_replays_from_its_printed_script() {
    for seed in seeds() {
        let run = random_run(seed, |_| true);
        assert!(run.lines().len() > 20, "seed {seed}");
        let replayed = play(&print_script(&run));
        assert_eq!(replayed.view(), run.view(), "seed {seed}");
        assert!(replayed.past().events().eq(run.past().events()), "seed {seed}");
    }
}
