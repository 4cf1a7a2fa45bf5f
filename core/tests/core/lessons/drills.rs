//! Holds the key of each drill to the real crate.

use raftlens::lesson::{Answer, Drill, Step};
use raftlens::logs;
use raftlens::model::{MessageKind, NodeView, Term};
use raftlens::script::{play, play_more};
use raftlens::timeline::Timeline;

const DRAWS: u32 = 1_000;

/// `check` says whether the tempting answer is wrong, which must be so in most draws but not in all.
fn every_draw(drill: Drill, check: impl Fn(&Step, &Timeline) -> bool) {
    let is_a_trap = |&seed: &u32| {
        let step = drill.question(seed).steps.remove(0);
        println!("question {seed}");
        assert!(step.answers.iter().any(|answer| answer.right) && step.answers.iter().any(|answer| !answer.right));
        check(&step, &play(&step.setup).unwrap())
    };
    let traps = (1..=DRAWS).filter(is_a_trap).count();
    assert!((650..=900).contains(&traps), "{traps}");
}

fn terms(node: &NodeView) -> Vec<Term> {
    node.log.entries.iter().map(|entry| entry.term).collect()
}

fn holds(node: &NodeView, answer: &Answer) -> bool {
    node.log.entries.iter().any(|entry| answer.pointer == Some(format!("{}@{}", entry.index, entry.term)))
}

#[test]
fn the_nodes_that_could_win_do_win() {
    every_draw(Drill::Elections, |step, run| {
        assert_eq!(logs::are_possible(&run.beginning().logs), Some(true));
        for answer in &step.answers {
            let winner =
                play(answer.proof.as_ref().unwrap()).unwrap().view().leader().map(|leader| leader.id.to_string());
            assert_eq!(winner == answer.pointer, answer.right);
        }
        let lengths: Vec<_> = run.view().nodes.iter().map(|node| terms(node).len()).collect();
        step.answers.iter().zip(&lengths).any(|(answer, length)| !answer.right && Some(length) == lengths.iter().max())
    });
}

#[test]
fn an_entry_that_is_not_safe_is_removed_and_a_safe_one_outlasts_two_more_leaders() {
    every_draw(Drill::SafeEntries, |step, run| {
        let reigns = (1..=5).flat_map(|first| {
            [first % 5 + 1, (first + 2) % 5 + 1]
                .map(|second| format!("campaign {first}\nsettle\ncampaign {second}\nsettle"))
        });
        let futures: Vec<_> = reigns.map(|lines| play_more(run, &lines).unwrap().view()).collect();
        for answer in &step.answers {
            match &answer.proof {
                Some(proof) => {
                    assert!(!answer.right && !play(proof).unwrap().view().nodes.iter().any(|node| holds(node, answer)))
                }
                None => assert!(
                    answer.right && futures.iter().filter_map(|view| view.leader()).all(|leader| holds(leader, answer))
                ),
            }
        }
        let nodes = run.view().nodes;
        step.answers.iter().any(|answer| !answer.right && nodes.iter().filter(|node| holds(node, answer)).count() >= 3)
    });
}

/// No run can show that logs are impossible. tests/core/logs holds that verdict to a brute force.
#[test]
fn possible_logs_are_made_by_the_crate() {
    every_draw(Drill::PossibleLogs, |step, run| {
        let (yes, stated) = (&step.answers[0], &run.beginning().logs);
        assert!(stated.iter().all(|log| log.terms().is_sorted()));
        assert_eq!((yes.proof.is_some(), logs::are_possible(stated)), (yes.right, Some(yes.right)));
        if let Some(history) = &yes.proof {
            let made = play(history).unwrap();
            assert!(
                made.beginning().logs.is_empty()
                    && made.view().nodes.iter().map(terms).eq(stated.iter().map(|log| log.terms()))
            );
        }
        !yes.right
    });
}

#[test]
fn an_append_does_what_both_the_crate_and_figure_2_say() {
    every_draw(Drill::Appends, |step, run| {
        let view = run.view();
        let [append] = view.messages.iter().map(|flight| flight.message).collect::<Vec<_>>()[..] else {
            panic!("one message")
        };
        assert_eq!(append.kind, MessageKind::Append);
        let (leader, mut log) = (terms(view.node(append.from).unwrap()), terms(view.node(append.to).unwrap()));
        let (previous, end) = (append.index as usize, (append.index + append.entry_count) as usize);
        if log.get(previous - 1) == Some(&append.log_term) && !log.starts_with(&leader[..end]) {
            log = leader[..end].to_vec();
        }
        assert_eq!(terms(play_more(run, &step.outcome).unwrap().view().node(append.to).unwrap()), log);
        let right: Vec<_> =
            step.answers.iter().filter(|answer| answer.right).filter_map(|answer| answer.pointer.clone()).collect();
        assert_eq!(right, [format!("{}@{}", log.len(), log.last().unwrap())]);
        log != leader[..end]
    });
}
