use crate::support::{Outcome, cases, raftlens};
use raftlens::explain;
use raftlens::logs::{self, EntrySafety, Judgement, Sliced};
use raftlens::model::{Action, Beginning, Boot, Kinds, Names, Settings, StatedLog};
use raftlens::random::Generator;
use raftlens::reenact::{self, LogsReport};
use raftlens::script::{parse_logs, play};
use raftlens::timeline::Timeline;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const FIGURE_7: &str = "1,1,1,4,4,5,5,6,6,6 1,1,1,4,4,5,5,6,6 1,1,1,4 1,1,1,4,4,5,5,6,6,6,6 1,1,1,4,4,5,5,6,6,6,7,7 1,1,1,4,4,4,4 1,1,1,2,2,2,3,3,3,3,3";

fn stated(logs: &str) -> Vec<StatedLog> {
    parse_logs(&logs.replace(' ', ";")).unwrap()
}

fn answer(logs: &[StatedLog]) -> LogsReport {
    Sliced::new(reenact::answer(logs.to_vec(), Names::Plain)).finish()
}

fn as_json(logs: &str) -> Value {
    let Outcome { status, out, err } = raftlens(&[vec!["logs", "--json"], logs.split(' ').collect()].concat(), "");
    assert_eq!((status, err.as_str()), (0, ""));
    serde_json::from_str(&out).unwrap()
}

fn logs_of(run: &Timeline) -> Vec<StatedLog> {
    run.view()
        .nodes
        .iter()
        .map(|node| StatedLog::Terms(node.log.entries.iter().map(|entry| entry.term).collect()))
        .collect()
}

#[test]
fn figure_7_has_a_history_four_possible_winners_and_nine_safe_entries() {
    let found = as_json(FIGURE_7);
    assert_eq!(
        (&found["verdict"], &found["reason"], &found["electable"]),
        (&json!("possible"), &Value::Null, &json!([1, 2, 4, 5]))
    );
    assert_eq!(found["safe"], json!(["1@1", "2@1", "3@1", "4@4", "5@4", "6@5", "7@5", "8@6", "9@6"]));
    let printed = raftlens(&[vec!["logs"], FIGURE_7.split(' ').collect()].concat(), "").out;
    assert_eq!(logs_of(&play(&printed).unwrap()), stated(FIGURE_7));
    assert!(printed.lines().count() < 75, "{printed}");
}

#[test]
fn an_entry_on_every_node_that_can_win_now_need_not_be_safe() {
    let logs = stated("1,1,3 1,4 1,4 2 none");
    let (entry, EntrySafety::Removable(reigns)) = answer(&logs).entries.remove(0) else { panic!("1@1 is called safe") };
    assert_eq!((entry.to_string(), logs::electable(&logs).to_string()), ("1@1".into(), "1,2,3".into()));
    play(&(reenact::removal(&logs, entry, &reigns, Names::Plain).unwrap() + "expect 1@1 is overwritten")).unwrap();
}

#[test]
fn a_single_log_is_judged_beside_two_that_may_be_anything() {
    let found = as_json("2,2,5");
    assert_eq!(
        (&found["verdict"], &found["history"][0], &found["safe"]),
        (&json!("possible"), &json!("cluster 3 boot=empty"), &Value::Null)
    );
}

#[test]
fn every_kind_of_verdict() {
    let too_large = (1..=15).map(|term| vec![(6 * term).to_string(); 100].join(",")).collect::<Vec<_>>();
    let too_large = too_large[..8].join(" ") + &" none".repeat(7);
    let all = [
        "none none",
        "1,1,3 1,1,3 1",
        "1,3,2",
        "1,1,3 1,2,3",
        "1,2 1,1,2",
        "1 2",
        "1 2 3",
        "4 2,5 2,2,2",
        "2,2,2 2,2,2 1,1 3 2,4",
        &too_large,
    ];
    let (mut unseen, mut text) = (BTreeSet::new(), String::new());
    Judgement::all_kinds(&mut |kind| _ = unseen.insert(kind));
    for logs in all {
        let LogsReport { judgement, .. } = answer(&stated(logs));
        judgement.kinds(&mut |kind| _ = unseen.remove(kind));
        let cells: Vec<_> = judgement.cells().iter().map(|(node, index)| format!("{node}:{index}")).collect();
        text += &format!("{logs:.40} {cells:?}\n  {}\n", explain::logs::judgement(&judgement));
    }
    assert_eq!(unseen, BTreeSet::new());
    insta::assert_snapshot!(text);
}

#[test]
fn the_logs_of_a_real_run_are_never_called_impossible() {
    let keeps_to_figure_2 = |action: &Action| {
        !matches!(action, Action::Conf(..) | Action::Start(_) | Action::Pace(..) | Action::Compact { .. })
    };
    let mut with_conflicts = 0;
    for seed in 0..cases(400) {
        let mut generator = Generator::contested(seed);
        let mut run =
            Timeline::new(Settings { size: 2 + generator.below(6) as u8, boot: Boot::Empty, ..generator.settings() });
        for _ in 0..20 + generator.below(60) {
            generator
                .actions(&run.view())
                .into_iter()
                .filter(keeps_to_figure_2)
                .for_each(|action| drop(run.apply(action)));
        }
        let logs = logs_of(&run);
        let LogsReport { judgement, history, .. } = answer(&logs);
        assert_eq!(judgement.verdict(), "possible", "seed {seed}: {logs:?}");
        assert_eq!(logs_of(&play(&history.unwrap()).unwrap()), logs, "seed {seed}");
        with_conflicts += usize::from(
            run.past().entries().iter().any(|record| run.past().overwrites().any(|(_, lost)| *lost == record.entry)),
        );
    }
    assert!(with_conflicts > 20, "{with_conflicts}");
}

#[test]
fn each_history_and_each_removal_plays_on_the_crate_and_no_search_removes_a_safe_entry() {
    let (mut removals, mut idle_leaders) = (0, 0);
    for seed in 0..cases(200) {
        let mut generator = Generator::new(seed);
        let count = 2 + generator.below(5);
        let logs = generator.logs(count);
        let LogsReport { judgement: Judgement::Possible(reigns), history, entries } = answer(&logs) else { continue };
        assert!(history.is_some(), "{logs:?}");
        idle_leaders += reigns.iter().filter(|reign| reign.adds == 0).count();
        let run = Timeline::new(Beginning::stating(
            Settings { size: count as u8, batching: false, ..Settings::default() },
            &logs,
        ));
        for (position, safety) in entries {
            let entry = run.past().find(&raftlens::model::EntryName::At(position)).unwrap();
            let outlook = raftlens::search::outlook(&run, entry);
            match safety {
                EntrySafety::Removable(reigns) => {
                    assert!(reenact::removal(&logs, position, &reigns, Names::Plain).is_some(), "{logs:?} {position}");
                    assert_ne!(outlook.verdict, raftlens::search::Verdict::Safe, "{logs:?} {position}");
                    removals += 1;
                }
                _ => assert_eq!((safety, outlook.overwrite), (EntrySafety::Safe, None), "{logs:?} {position}"),
            }
        }
    }
    assert!(removals > 100 && idle_leaders > 0, "{removals} {idle_leaders}");
}
