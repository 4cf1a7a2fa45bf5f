//! Holds verdicts and futures to the crate, over seeded random runs.

use crate::random::Dice;
use crate::random_runs::seeds;
use raftlens::futures::{self, Verdict};
use raftlens::model::*;
use raftlens::script::print_script;
use raftlens::timeline::Timeline;
use std::collections::BTreeMap;
use std::rc::Rc;

/// None if a command is refused.
pub fn fate_after(run: &Timeline, entry: &Entry, future: &[Action]) -> Option<Fate> {
    let mut fork = run.fork();
    future.iter().try_for_each(|action| fork.apply(action.clone()).ok().map(drop))?;
    Some(fork.past().fate(entry))
}

fn may_wipe(action: &Action) -> bool {
    matches!(action, Action::Wipe(_) | Action::Operate(Order::Recover { .. }))
}

/// Calls `visit` for uncommitted entries along random runs. One run in four may wipe disks.
fn each_moment(mut visit: impl FnMut(&Timeline, &Rc<Entry>, &mut Dice)) {
    for seed in seeds() {
        let mut dice = Dice::new(seed);
        let mut run = Timeline::new(Settings { size: 3 + dice.below(3) as u8, ..dice.settings() });
        for step in 0..160 {
            let action = dice.action(&run.view());
            // Cutting rounds short leaves entries half way, where the verdicts are hard.
            let action = if matches!(action, Action::Run(_) | Action::Settle(_)) && dice.below(2) == 0 {
                Action::Deliver(Which::ALL)
            } else {
                action
            };
            if seed % 4 == 0 || !may_wipe(&action) {
                let _ = run.apply(action);
            }
            let entries = run.past().entries();
            if step % 4 == 0 && !entries.is_empty() {
                let entry = &entries[entries.len() - 1 - dice.below(entries.len().min(4))].entry;
                visit(&run, entry, &mut dice);
            }
        }
    }
}

#[test]
fn every_future_replays_to_its_fate_and_has_no_spare_line() {
    let mut verdicts = BTreeMap::new();
    each_moment(|run, entry, _| {
        let outlook = futures::outlook(run, entry);
        *verdicts.entry(outlook.verdict).or_insert(0) += 1;
        assert_eq!(outlook.verdict == Verdict::Open, outlook.commit.is_some() && outlook.overwrite.is_some());
        for (future, fate) in [(outlook.commit, Fate::Committed), (outlook.overwrite, Fate::Overwritten)] {
            let Some(future) = future else { continue };
            let context = || format!("{} after\n{}{future:#?}", entry.position(), print_script(run));
            assert!(
                !future
                    .iter()
                    .any(|action| may_wipe(action) || matches!(action, Action::Conf(..) | Action::Operate(_)))
            );
            assert_eq!(fate_after(run, entry, &future), Some(fate), "{}", context());
            for line in 0..future.len() {
                let shorter = [&future[..line], &future[line + 1..]].concat();
                let wipes = run.view().nodes.iter().any(|node| node.ever_wiped);
                assert!(wipes || fate_after(run, entry, &shorter) != Some(fate), "line {line} is spare: {}", context());
            }
        }
    });
    println!("{verdicts:?}");
    assert_eq!(verdicts.keys().copied().collect::<Vec<_>>(), Verdict::ALL);
}

#[test]
fn nothing_contradicts_safe_or_doomed() {
    let mut checked = BTreeMap::new();
    each_moment(|run, entry, dice| {
        let Some(proof) = futures::prove(&run.view(), run.past(), entry) else { return };
        let ruled_out = match proof.verdict() {
            Verdict::Safe => Fate::Overwritten,
            Verdict::Doomed if proof != futures::Proof::Gone || dice.below(8) == 0 => Fate::Committed,
            _ => return,
        };
        *checked.entry(format!("{proof:?}").split(' ').next().unwrap().to_owned()).or_insert(0) += 1;
        let context = |fork: &Timeline| {
            format!("{} was {proof:?} at step {} of\n{}", entry.position(), run.end(), print_script(fork))
        };
        assert_eq!(futures::steer(run, entry, ruled_out), None, "{}", context(run));

        let (mut fork, seen) = (run.fork(), run.past().events().len());
        for _ in 0..120 {
            let action = dice.action(&fork.view());
            if !may_wipe(&action) {
                let _ = fork.apply(action);
            }
            let later = &fork.past().events()[seen..];
            if later.iter().any(|event| matches!(event.what, What::Wiped(_))) {
                return;
            }
            assert_ne!(fork.past().fate(entry), ruled_out, "{}", context(&fork));
        }
        // A safe entry's promise is stronger than its fate: no later term is won without it.
        for (id, event) in fork.past().events().iter().enumerate().skip(seen) {
            if let (What::Elected { node, term, .. }, futures::Proof::Kept { witness, .. }) = (&event.what, &proof) {
                assert!(
                    *term <= witness.term || fork.past().before(id).holders(entry).contains(*node),
                    "{}",
                    context(&fork)
                );
            }
        }
    });
    println!("{checked:?}");
    assert_eq!(checked.keys().collect::<Vec<_>>(), ["Displaced", "Gone", "Kept", "Outranked"]);
}
