//! Holds verdicts and futures to the crate, over seeded random runs.

use super::runs::seeds;
use crate::support::fate_after;
use raftlens::model::{
    Action, ChangeKind, Entry, EntryKey, EventKind, Fate, Keyword, MessageFilter, NodeId, OperatorCommand, Queue,
    ReadMode, Settings,
};
use raftlens::random::{Generator, undecided_entries};
use raftlens::script::{Statement, parse_lines, print_script};
use raftlens::search::{self, Proof, Verdict};
use raftlens::timeline::Timeline;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Every verdict assumes that none of these follows it.
fn is_a_disaster(action: &Action) -> bool {
    matches!(
        action,
        Action::Wipe(_) | Action::Restore(_) | Action::Force { .. } | Action::Operate(OperatorCommand::Recover { .. })
    )
}

fn sample_count() -> usize {
    seeds().end as usize * 20 / 3
}

/// Plays any command but a disaster.
fn wander(run: &mut Timeline, generator: &mut Generator) {
    for action in generator.actions(&run.view()).into_iter().filter(|action| !is_a_disaster(action)) {
        // Cutting rounds short leaves entries half way, where the verdicts are hard.
        let is_cut_short = matches!(action, Action::Run(_) | Action::Settle(_)) && generator.below(2) == 0;
        let _ = run.apply(if is_cut_short { Action::Deliver(MessageFilter::ALL) } else { action });
    }
}

/// Elects leader after leader and lets each reach few nodes, which makes logs like those of Figure 8.
fn feud(run: &mut Timeline, generator: &mut Generator) {
    let view = run.view();
    let [node, other] = [(); 2].map(|()| view.nodes[generator.below(view.nodes.len())].id);
    let leader = view.leader().map_or(node, |leader| leader.id);
    let (from, to) = (leader.0, other.0);
    let script = match generator.below(21) {
        0..=3 => format!("campaign {node}; deliver pre-vote; deliver pre-vote-reply; deliver vote; deliver vote-reply"),
        4 => format!("campaign {node}; deliver vote; hold vote-reply"),
        5 | 6 => format!("propose {leader} x=1"),
        7..=10 => format!("deliver {from}->{to}; deliver {to}->{from}"),
        11 => format!("tick {} on {leader}; settle {leader},{other}", view.settings.heartbeat_tick),
        12 => format!("drop {from}->{to}; compact {node}"),
        13 => format!("release *->{to}; deliver *->{to}"),
        14 => format!("conf {leader} {} {other}", ChangeKind::ALL[generator.below(3)]),
        15 => format!("stall {node} {}", Queue::ALL[generator.below(2)]),
        16 => format!("sync {node} 1; apply {other} 1"),
        17 | 18 => format!("resume {node},{other}"),
        19 => format!("crash {node}; restart {node}"),
        _ => format!("crash {leader}; restart {leader}"),
    };
    play_what_fits(run, &script.replace("; ", "\n"));
}

fn play_what_fits(run: &mut Timeline, script: &str) {
    for line in script.lines().filter_map(|line| parse_lines(line).ok()).flatten() {
        if let Statement::Act(action) = line.statement {
            let _ = run.apply(action);
        }
    }
}

/// A random run that is given a wipe now and then.
fn run_with_wipes(generator: &mut Generator) -> Timeline {
    let mut run = Timeline::new(Settings { size: 3 + generator.below(3) as u8, ..generator.settings() });
    for _ in 0..1 + generator.below(2) {
        for _ in 0..generator.below(25) {
            [wander, feud][generator.below(2)](&mut run, generator);
        }
        let id = NodeId(1 + generator.below(3) as u8);
        // Half the time, the node's messages of an election outlive its disk.
        let holding = ["", "", "deliver vote\nhold vote-reply", "hold vote"][generator.below(4)];
        if !holding.is_empty() {
            play_what_fits(&mut run, &format!("campaign {id}\n{holding}"));
        }
        let node = id.into();
        run.apply(Action::Wipe(node)).and_then(|_| run.apply(Action::Restart(node))).unwrap();
    }
    run
}

fn check_futures(run: &Timeline, entry: &Rc<Entry>) -> Verdict {
    let outlook = search::outlook(run, entry);
    assert_eq!(outlook.verdict == Verdict::Open, outlook.commit.is_some() && outlook.overwrite.is_some());
    let has_lost_disks = run.view().nodes.iter().any(|node| node.ever_wiped);
    for (future, fate) in [(outlook.commit, Fate::Committed), (outlook.overwrite, Fate::Overwritten)] {
        let Some(future) = future else { continue };
        let context = || format!("{} after\n{}{future:#?}", entry.position(), print_script(run));
        for line in future.iter().map(Action::to_string) {
            let allowed =
                "heal resume crash restart start accept release compact drop deliver tick run settle campaign";
            assert!(allowed.split(' ').any(|command| line.starts_with(command)), "{}", context());
        }
        assert_eq!(fate_after(run, entry, &future), Some(fate), "{}", context());
        // After a wipe, a shorter future may work only because `recover` wipes again.
        for line in (0..future.len()).filter(|_| !has_lost_disks) {
            let shorter = [&future[..line], &future[line + 1..]].concat();
            assert_ne!(fate_after(run, entry, &shorter), Some(fate), "line {line} is spare: {}", context());
        }
    }
    outlook.verdict
}

#[test]
fn samples_are_varied_and_at_most_2_percent_are_unknown() {
    let mut verdicts = BTreeMap::new();
    for (run, entry) in undecided_entries().take(sample_count()) {
        assert_eq!(run.past().fate(&entry), Fate::Uncommitted);
        *verdicts.entry(check_futures(&run, &entry)).or_insert(0) += 1;
    }
    println!("{verdicts:?}");
    for verdict in [Verdict::Open, Verdict::Safe, Verdict::Doomed] {
        assert!(verdicts[&verdict] * 20 >= sample_count(), "{verdicts:?}");
    }
    assert!(verdicts.get(&Verdict::Unknown).unwrap_or(&0) * 50 <= sample_count(), "{verdicts:?}");
}

#[test]
fn futures_replay_after_wipes_too() {
    let mut verdicts = BTreeMap::new();
    for seed in seeds() {
        let run = run_with_wipes(&mut Generator::new(seed));
        for record in run.past().entries().iter().rev().take(2) {
            *verdicts.entry(check_futures(&run, &record.entry)).or_insert(0) += 1;
        }
    }
    println!("{verdicts:?}");
    assert_eq!(verdicts.keys().copied().collect::<Vec<_>>(), Verdict::ALL);
}

/// How many verdicts were put to the test, by whether a disk had been wiped and by their proof.
type Reached = BTreeMap<(bool, &'static str), usize>;

/// Proves what it can after each of `steps` moves, and holds each entry's first proof to the rest
/// of the run, and to a search for the ending that it rules out.
fn challenge(mut run: Timeline, generator: &mut Generator, steps: usize, reached: &mut Reached) {
    let mut promises: BTreeMap<EntryKey, (Proof, Fate, usize)> = BTreeMap::new();
    let step = [wander, feud, feud][generator.below(3)];
    for _ in 0..steps {
        let (view, past) = (run.view(), run.past());
        for entry in past.entries().iter().map(|record| &record.entry) {
            let context = |proof: &Proof, cursor| {
                format!("{} was {proof:?} at step {cursor} of\n{}", entry.position(), print_script(&run))
            };
            if let Some((proof, ruled_out, cursor)) = promises.get(&entry.key) {
                assert_ne!(past.fate(entry), *ruled_out, "{}", context(proof, *cursor));
                continue;
            }
            let Some(proof) = search::prove(&view, past, entry) else { continue };
            let (name, ruled_out) = match proof {
                Proof::Committed => ("committed", None),
                Proof::Kept { .. } => ("kept", Some(Fate::Overwritten)),
                Proof::Gone => ("gone", Some(Fate::Committed)),
                Proof::Displaced { .. } => ("displaced", Some(Fate::Committed)),
                Proof::Outranked { .. } => ("outranked", Some(Fate::Committed)),
            };
            let Some(ruled_out) = ruled_out else { continue };
            *reached.entry((view.nodes.iter().any(|node| node.ever_wiped), name)).or_insert(0) += 1;
            // A search that must fail is slow, so only the rarest proof always gets one.
            if name == "outranked" || generator.below(10) == 0 {
                assert_eq!(search::steer(&run, entry, ruled_out), None, "{}", context(&proof, run.end()));
            }
            promises.insert(entry.key, (proof, ruled_out, run.end()));
        }
        step(&mut run, generator);
    }
    // A safe entry's promise is stronger than its fate: no later term is won without it.
    let past = run.past();
    for (key, (proof, _, cursor)) in &promises {
        let Proof::Kept { witness, best, .. } = proof else { continue };
        for (id, event) in past.events().enumerate().skip(run.past_at(*cursor).event_count()) {
            if let EventKind::Elected { node, term, .. } = event.kind {
                let holders = past.before(id).holders(&past.entry(*key).unwrap().entry);
                let is_kept = term <= witness.term.max(*best) || holders.contains(node);
                assert!(is_kept, "{proof:?} at step {cursor} of\n{}", print_script(&run));
            }
        }
    }
}

#[test]
fn nothing_contradicts_safe_or_doomed() {
    let mut reached = BTreeMap::new();
    for (nth, (run, _)) in undecided_entries().take(sample_count() / 2).enumerate() {
        challenge(run, &mut Generator::new(nth as u64), 50, &mut reached);
    }
    for seed in seeds() {
        let generator = &mut Generator::new(seed);
        (0..8).for_each(|_| challenge(run_with_wipes(generator), generator, 60, &mut reached));
        let settings = Settings {
            size: 3 + generator.below(3) as u8,
            check_quorum: false,
            reads: ReadMode::Index,
            ..generator.settings()
        };
        challenge(Timeline::new(settings), generator, 120, &mut reached);
    }
    println!("{reached:?}");
    let after_wipes: usize = reached.iter().filter(|((is_wiped, _), _)| *is_wiped).map(|(_, count)| count).sum();
    assert!(after_wipes * 3 >= reached.values().sum());
    // Outranked is not used after a wipe.
    assert_eq!(reached.len(), 4 + 3);
}
