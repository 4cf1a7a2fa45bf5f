//! Trials, in the library and in the program.

use crate::support::raftlens;
use raftlens::history::Tag;
use raftlens::script::{self, parse_claim};
use raftlens::trials::{Experiment, Outage, Series};
use serde_json::Value;

const CRASH: &str = "cluster 3 timeouts=10..19 tick-ms=10\ncampaign 1\nsettle\nrun 0..5\ncrash 1\n";

#[test]
fn a_trial_opened_as_a_run_gives_the_same_time() {
    let settings =
        ["timeouts=150..300", "timeouts=12..24 loss=20", "timeouts=1000..2000 delay=80..120 etcd=on nodes=3"];
    for experiment in settings.map(|text| Outage::parse(text).unwrap().playable().experiment()) {
        for seed in 1..=15 {
            let ticks = experiment.trial(seed).unwrap().unwrap();
            let played = |ticks| script::play(&experiment.script_of(seed, Some(ticks))).unwrap();
            let elections = [ticks - 1, ticks].map(|ticks| played(ticks).past().count(Tag::Elections));
            assert!(elections[0] == 1 && elections[1] > 1, "seed {seed}: {elections:?}");
        }
    }
}

/// The first of n timers, each drawn evenly from k values, runs out after MIN + the sum of (j/k)^n for 0 < j < k.
#[test]
fn the_mean_time_to_the_first_timeout_is_as_the_formula_says() {
    const RUNS: u64 = 2_000;
    for (nodes, least, most) in [(3, 10, 19), (5, 12, 52), (4, 20, 22)] {
        let script = format!("cluster {nodes} timeouts={least}..{most}");
        let experiment = Experiment::new(&script, parse_claim("count campaigns > 0").unwrap(), 100).unwrap();
        let times: Vec<f64> = (1..=RUNS).map(|seed| experiment.trial(seed).unwrap().unwrap().into()).collect();
        let mean = times.iter().sum::<f64>() / RUNS as f64;
        let error = (times.iter().map(|time| (time - mean).powi(2)).sum::<f64>()).sqrt() / RUNS as f64;
        let values = most - least + 1;
        let exact = f64::from(least) + (1..values).map(|j| (f64::from(j) / f64::from(values)).powi(nodes)).sum::<f64>();
        assert!((mean - exact).abs() < 4.0 * error, "{script}: {mean} ± {error}, and not {exact}");
    }
}

#[test]
fn any_settings_of_the_chart_can_be_played_and_read_back() {
    for value in [0, 1, 4, 499, 500, 503, u32::MAX] {
        for other in [0, u32::MAX] {
            let text = format!(
                "timeouts={value}..{other} heartbeat={other} delay={value}..{other} loss={other} nodes={value} behind={other}"
            );
            let outage = Outage::parse(&text).unwrap().playable();
            assert_eq!(Outage::parse(&outage.to_string()), Ok(outage.playable()));
            assert_eq!(outage.experiment().begin(1).err(), None, "{text}");
        }
    }
    assert_eq!(Outage::parse("loss=a"), Err("`loss=a` needs whole numbers".into()));
}

#[test]
fn trials_that_never_end_are_the_slowest() {
    let series = Series { ticks: vec![Some(7), None, Some(3), Some(5)], tick_ms: 10, ..Series::default() };
    let landmarks = series.landmarks().unwrap().map(|rank| (rank.seed, series.time(rank.ticks)));
    assert_eq!(landmarks, [(4, "50 ms".into()), (2, "never".into()), (2, "never".into())]);
}

#[test]
fn the_program_gives_each_series_a_time_for_each_seed() {
    let common = ["trials", "-", "--until", "leaders != none", "--runs", "30", "--within", "60"];
    let vary = ["--vary", "timeouts=10..30", "--vary", "timeouts=70..80"];
    let json: Value = serde_json::from_str(&raftlens(&[&common[..], &vary, &["--json"]].concat(), CRASH).out).unwrap();
    let experiment =
        Experiment::new(&CRASH.replace("..19", "..30"), parse_claim("leaders != none").unwrap(), 60).unwrap();
    assert_eq!(json["series"][0]["ticks"], (1..=30).map(|seed| experiment.trial(seed).unwrap()).collect::<Value>());
    assert_eq!(json["series"][1], serde_json::json!({ "change": "timeouts=70..80", "ticks": vec![Value::Null; 30] }));

    let plot = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("plot.svg");
    let words = raftlens(&[&common[..], &vary, &["--plot", plot.to_str().unwrap()]].concat(), CRASH).out;
    assert!(
        words.contains("99th percentile") && words.contains("30 of 30 runs never got there within 600 ms"),
        "{words}"
    );
    assert!(std::fs::read_to_string(plot).unwrap().contains("timeouts=70..80"));
}

#[test]
fn a_line_that_is_refused_under_one_seed_is_an_error_that_names_the_seed() {
    let outcome = raftlens(&["trials", "-", "--until", "leaders != none"], "cluster 3\nrun 5..12\ndrop m1\n");
    assert_eq!(outcome.status, 2);
    assert!(outcome.err.contains("with seed=") && outcome.err.contains("drop m1"), "{}", outcome.err);
}
