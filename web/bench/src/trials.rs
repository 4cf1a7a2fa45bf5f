//! Trials on one core, and the paper's Figure 16.

use crate::bare;
use crate::workloads::{percentile, timed};
use raftlens::trials::{Outage, Series};

const RUNS: u64 = 1000;

fn series(outage: Outage) -> Series {
    let experiment = outage.experiment();
    Series { tick_ms: 1, ticks: (1..=RUNS).map(|seed| experiment.trial(seed).unwrap()).collect(), ..Series::default() }
}

pub fn speed() -> String {
    let outage = Outage { laggards: 0, delay: (0, 0), ..Outage::figure_16(150, 300) };
    let (mut ours, mut theirs, mut ticks) = (Vec::new(), Vec::new(), (0, 0));
    for _ in 0..7 {
        let (series, millis) = timed(|| series(outage));
        let (waited, bare_millis) =
            timed(|| (0..RUNS).map(|run| bare::outage(5, 150..301, run as u32 % 75)).sum::<u32>());
        ticks = (series.ticks.iter().flatten().sum::<u32>(), waited);
        ours.push(millis);
        theirs.push(bare_millis);
    }
    let (ours, theirs) = (percentile(&mut ours, 50), percentile(&mut theirs, 50));
    let [our_wait, their_wait] = [ticks.0, ticks.1].map(|sum| u64::from(sum) / RUNS);
    format!(
        "{RUNS} trials in {ours:.0} ms, bare {theirs:.0} ms: {:.2} of its speed (mean waits {our_wait} and {their_wait})",
        theirs / ours
    )
}

pub fn figure_16() -> String {
    let row = |laggards, (shortest, longest)| {
        let series = series(Outage { laggards, ..Outage::figure_16(shortest, longest) });
        let [median, _, worst] = series.landmarks().unwrap().map(|rank| series.time(rank.ticks));
        let ended: Vec<u32> = series.ticks.iter().flatten().copied().collect();
        let mean = ended.iter().sum::<u32>() / (ended.len() as u32).max(1);
        format!(
            "\n  {shortest}–{longest} ms, {laggards} behind: median {median}, mean {mean} ms, worst {worst}, {} over 10 s",
            series.never()
        )
    };
    [(150, 150), (150, 155), (150, 200), (150, 300), (12, 24)].map(|range| row(2, range) + &row(0, range)).concat()
}
