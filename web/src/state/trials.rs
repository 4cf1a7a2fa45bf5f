//! The trials behind a chart. They are played a slice at a time, so that the page stays responsive.

use raftlens::model::{EventKind, Tick};
use raftlens::script;
use raftlens::share::Moment;
use raftlens::trials::{Experiment, Outage, RunningTrial, SeedError, Series};

pub const TRIALS: usize = 1_000;
const SLICE_ROUNDS: Tick = 200;

/// What one curve of a chart measures.
#[derive(Clone, PartialEq)]
pub struct Curve {
    pub name: String,
    pub experiment: Experiment,
}

struct Batch {
    curve: Curve,
    ticks: Vec<Option<Tick>>,
    running: Option<RunningTrial>,
    error: Option<SeedError>,
}

#[derive(Default)]
pub struct Trials {
    batches: Vec<Batch>,
}

impl Trials {
    /// A curve that was there before keeps its results.
    pub fn set(&mut self, curves: &[Curve]) {
        let batch = |curve: &Curve| {
            let old = self.batches.iter().find(|old| old.curve.experiment == curve.experiment);
            let ticks = old.map(|old| old.ticks.clone()).unwrap_or_default();
            Batch { curve: curve.clone(), ticks, running: None, error: None }
        };
        self.batches = curves.iter().map(batch).collect();
    }

    /// Plays one slice of the curve with the fewest results. Returns false once there is nothing to play.
    pub fn advance(&mut self) -> bool {
        let next = self.batches.iter_mut().filter(|batch| batch.is_open()).min_by_key(|batch| batch.ticks.len());
        next.map(|batch| batch.error = batch.advance().err()).is_some()
    }

    pub fn is_done(&self) -> bool {
        !self.batches.iter().any(Batch::is_open)
    }

    pub fn error(&self) -> Option<&SeedError> {
        self.batches.iter().find_map(|batch| batch.error.as_ref())
    }

    pub fn series(&self) -> Vec<Series> {
        let series = |Batch { curve, ticks, .. }: &Batch| Series {
            name: curve.name.clone(),
            tick_ms: curve.experiment.settings().tick_ms,
            ticks: ticks.clone(),
        };
        self.batches.iter().map(series).collect()
    }

    /// A trial as a run. It opens where the first node campaigns during the wait, or else at its end.
    pub fn moment(&self, curve: usize, seed: u64) -> Option<Moment> {
        let batch = self.batches.get(curve)?;
        let ticks = *batch.ticks.get(usize::try_from(seed).ok()?.checked_sub(1)?)?;
        let script = batch.curve.experiment.script_of(seed, ticks);
        let run = script::play(&script).ok()?;
        let waiting = run.past_at(script::chapters(&run).last()?.start.saturating_sub(1)).event_count();
        let mut events = run.past().without_heartbeats(waiting);
        let campaign = events.find(|(_, event)| matches!(event.kind, EventKind::Campaigned { .. }));
        Some(Moment::new(script, campaign.map_or(run.end(), |(id, _)| run.cursor_after(id))))
    }
}

impl Batch {
    fn is_open(&self) -> bool {
        self.ticks.len() < TRIALS && self.error.is_none()
    }

    fn advance(&mut self) -> Result<(), SeedError> {
        let experiment = &self.curve.experiment;
        let mut trial = self.running.take().map_or_else(|| experiment.begin(self.ticks.len() as u64 + 1), Ok)?;
        match experiment.advance(&mut trial, SLICE_ROUNDS)? {
            Some(ticks) => self.ticks.push(ticks),
            None => self.running = Some(trial),
        }
        Ok(())
    }
}

impl From<Outage> for Curve {
    fn from(outage: Outage) -> Self {
        let outage = outage.playable();
        Self { name: outage.name(), experiment: outage.experiment() }
    }
}
