//! The results of one setting's trials.

use crate::model::Tick;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Series {
    pub name: String,
    /// 0 if times are only in ticks.
    pub tick_ms: u32,
    /// By seed, from 1. None where the claim never held.
    pub ticks: Vec<Option<Tick>>,
}

/// One trial, and how many trials were at least as quick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank {
    pub seed: u64,
    pub ticks: Option<Tick>,
    pub place: usize,
}

impl Series {
    /// From the quickest to the slowest. Those that never ended come last.
    pub fn ranked(&self) -> Vec<Rank> {
        let mut trials: Vec<_> = (1..).zip(self.ticks.iter().copied()).collect();
        trials.sort_by_key(|(_, ticks)| ticks.unwrap_or(Tick::MAX));
        (1..).zip(trials).map(|(place, (seed, ticks))| Rank { seed, ticks, place }).collect()
    }

    /// The median, the 99th percentile and the worst, each of which is a real trial. None while there are no trials.
    pub fn landmarks(&self) -> Option<[Rank; 3]> {
        let ranked = self.ranked();
        (!ranked.is_empty()).then(|| [50, 99, 100].map(|percent| ranked[(ranked.len() * percent).div_ceil(100) - 1]))
    }

    pub fn never(&self) -> usize {
        self.ticks.iter().filter(|ticks| ticks.is_none()).count()
    }

    /// "287 ms", "14 ticks" or "never".
    pub fn time(&self, ticks: Option<Tick>) -> String {
        match (ticks, self.tick_ms) {
            (None, _) => "never".into(),
            (Some(ticks), 0) => crate::explain::words::counted(ticks, "tick", "ticks"),
            (Some(ticks), tick_ms) => format!("{} ms", u64::from(ticks) * u64::from(tick_ms)),
        }
    }
}
