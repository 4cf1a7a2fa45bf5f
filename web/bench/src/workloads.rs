use crate::bare;
use crate::platform::{now, peak_memory};
use raftlens::model::{Action, EventKind, KeyRequest, Keyword, NodeId};
use raftlens::script;
use raftlens::search::{self, Verdict};
use raftlens::timeline::Timeline;
use std::hint::black_box;

pub fn measure(name: &str) -> String {
    match name {
        "throughput" => throughput(),
        "seek" => seek(),
        "run" => long_run(1),
        "run-x10" => long_run(10),
        "futures" => futures(),
        "quiet" => quiet_run(80_000),
        "quiet-refused" => quiet_run(100_000),
        "counts" => counts(),
        "linearizability" => linearizability(),
        "find" => find(),
        "trials" => crate::trials::speed(),
        "figure-16" => crate::trials::figure_16(),
        "logs" => crate::logs::measure(),
        other => format!("there is no workload named {other}"),
    }
}

/// The result, and the milliseconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = now();
    (black_box(work()), now() - start)
}

pub fn percentile(samples: &mut [f64], percent: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) * percent / 100]
}

/// Five nodes, and a write to a new key every `ticks` ticks.
fn steady_writes(writes: u32, ticks: u32) -> Timeline {
    let mut run = script::play("cluster 5\ncampaign 1\nsettle").unwrap();
    for nth in 0..writes {
        run.apply(Action::Propose(NodeId(1), KeyRequest::set(&format!("k{nth}"), "1"))).unwrap();
        run.apply(Action::Run(ticks)).unwrap();
    }
    run
}

fn throughput() -> String {
    const ROUNDS: u32 = 10_000;
    let (mut bare_rates, mut our_rates) = (Vec::new(), Vec::new());
    for _ in 0..7 {
        let (messages, millis) = timed(|| bare::steady_writes(5, ROUNDS));
        bare_rates.push(messages as f64 / millis / 1000.0);
        let (run, millis) = timed(|| steady_writes(ROUNDS, 1));
        let messages = run.past().events().filter(|event| matches!(event.kind, EventKind::Delivered(..))).count();
        our_rates.push(messages as f64 / millis / 1000.0);
    }
    let (bare, ours) = (percentile(&mut bare_rates, 50), percentile(&mut our_rates, 50));
    format!("{ours:.2} M messages/s; bare loop {bare:.2} M/s; ratio {:.2}", ours / bare)
}

fn seek() -> String {
    let mut run = steady_writes(2_500, 4);
    let end = run.end();
    let mut time_seek = |cursor| {
        let seek_and_view = || {
            run.seek(cursor);
            run.view()
        };
        timed(seek_and_view).1
    };
    let mut back: Vec<f64> = (1..=600).map(|steps| time_seek(end - steps)).collect();
    let mut anywhere: Vec<f64> = (1..=600).map(|nth| time_seek(nth * 7919 % end)).collect();
    let spread = |samples: &mut [f64]| {
        format!("median {:.1} ms, worst {:.1} ms", percentile(samples, 50), percentile(samples, 100))
    };
    format!("step back: {}; any seek: {}", spread(&mut back), spread(&mut anywhere))
}

fn long_run(scale: u32) -> String {
    let (run, millis) = timed(|| steady_writes(2_500 * scale, 4));
    format!("{} ticks and {} events in {millis:.0} ms", run.view().tick, run.past().event_count())
}

/// The largest cluster, beating on every tick, with nothing else to do.
fn quiet_run(ticks: u32) -> String {
    let script = format!("cluster 15 heartbeat-tick=1\ncampaign 1\nsettle\npropose 1 x=1\nrun {ticks}");
    let (outcome, millis) = timed(|| script::play(&script));
    let outcome = outcome.map_or("refused".into(), |run| format!("{} events", run.past().event_count()));
    format!("{outcome} in {millis:.0} ms{}", peak_memory())
}

/// A claim after each write, for two lengths of run.
fn counts() -> String {
    let time = |writes| {
        let script =
            format!("campaign 1\nsettle\n{}", "propose 1 x=1\nsettle\nexpect count elections = 1\n".repeat(writes));
        format!("{writes} writes in {:.0} ms", timed(|| script::play(&script).unwrap()).1)
    };
    [2_000, 20_000].map(time).join("; ")
}

/// Three clients at a time on one key, and then one stale read, which sets off the whole search.
fn linearizability() -> String {
    let busy = format!("campaign 1\nsettle\n{}", "write x+=1\nget x at 2\nwrite x+=2 at 3\nsettle\n".repeat(3_334));
    let time = |script: &str| {
        let run = script::play(script).unwrap();
        let (holds, millis) = timed(|| raftlens::history::is_linearizable(run.past()));
        format!("{} operations, {holds:?} in {millis:.0} ms", run.past().operations().len())
    };
    format!("{}; {}", time(&busy), time(&format!("{busy}isolate 3\nwrite x=0\nsettle\nget x local at 3")))
}

fn futures() -> String {
    let (mut times, mut verdicts) = (Vec::new(), Vec::new());
    for (run, entry) in raftlens::random::undecided_entries().take(1_000) {
        let (outlook, millis) = timed(|| search::outlook(&run, &entry));
        times.push(millis);
        verdicts.push(outlook.verdict);
    }
    let count = |verdict: &Verdict| format!("{} {verdict}", verdicts.iter().filter(|found| *found == verdict).count());
    let [median, p95, worst] = [50, 95, 100].map(|percent| percentile(&mut times, percent));
    format!(
        "{}; median {median:.1} ms, 95th percentile {p95:.1} ms, worst {worst:.0} ms",
        Verdict::ALL[1..].iter().map(count).collect::<Vec<_>>().join(", ")
    )
}

/// Each rule's search from a fresh cluster and from the middle of a run, and giving up.
fn find() -> String {
    const RULES: &str = "vote-once vote-by-log match-previous-entry commit-own-term save-vote sync-before-send \
        apply-before-read answer-after-apply answer-by-id";
    let search = |script: String, claim| {
        let run = script::play(&format!("cluster 3 batching=off\n{script}")).expect("the script is valid");
        let (report, millis) = timed(|| search::find(&run, script::parse_claim(claim).expect("the claim is valid")));
        match report.found {
            Some(lines) => format!("{} lines in {millis:.0} ms", lines.len()),
            None => format!("none among {} states in {millis:.0} ms", report.states),
        }
    };
    let of_rule = |rule: &str| {
        let claim = if rule.starts_with('a') { "not linearizable" } else { "violations != none" };
        let [fresh, middle] = ["", MID_RUN].map(|opening| search(format!("{opening}break 1,2,3 {rule}"), claim));
        format!("\n  {rule}: {fresh}; from mid-run, {middle}")
    };
    let unbroken = ["violations != none", "not linearizable"].map(|claim| search(String::new(), claim));
    format!("{}\n  no rule broken: {}", RULES.split_whitespace().map(of_rule).collect::<String>(), unbroken.join("; "))
}

const MID_RUN: &str = "run 30\nwrite x=1\nwrite y=2\nrun 10\nisolate 3\nwrite x=3\nrun 25\nwrite x=4\ndeliver\n";
