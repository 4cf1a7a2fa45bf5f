//! One script, one claim, and the trial of each seed.

use crate::model::{Action, Beginning, Settings, Tick};
use crate::script::{self, ClaimContext, Diagnostic, Expectation, ParsedLine, Statement};
use crate::sim::without_crate_log;
use crate::timeline::Timeline;

#[derive(Clone)]
pub struct Experiment {
    beginning: Beginning,
    /// The script's commands and comments. Its `expect` lines were written for one seed, and are left out.
    lines: Vec<ParsedLine>,
    until: Expectation,
    within: Tick,
}

impl PartialEq for Experiment {
    fn eq(&self, other: &Self) -> bool {
        (&self.beginning, &self.until, self.within) == (&other.beginning, &other.until, other.within)
            && self.lines.iter().map(|line| &line.text).eq(other.lines.iter().map(|line| &line.text))
    }
}

/// A line is refused under this seed, or the wait passes a limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeedError {
    pub seed: u64,
    /// Its cause names the seed.
    pub diagnostic: Diagnostic,
}

/// A trial whose script has been played.
pub struct RunningTrial {
    run: Timeline,
    waited: Tick,
    /// Whether anything has happened since the claim was last tested.
    has_news: bool,
}

impl Experiment {
    pub fn new(script: &str, until: Expectation, within: Tick) -> Result<Self, Diagnostic> {
        let mut lines = script::parse_lines(script)?;
        let beginning = script::beginning_of(&lines)?;
        lines.retain(|line| matches!(line.statement, Statement::Act(_) | Statement::Nothing));
        Ok(Self { beginning, lines, until, within })
    }

    pub fn settings(&self) -> &Settings {
        &self.beginning.settings
    }

    pub fn with_settings(self, settings: Settings) -> Self {
        Self { beginning: self.beginning.with_settings(settings), ..self }
    }

    fn beginning_for(&self, seed: u64) -> Beginning {
        self.beginning.with_settings(Settings { seed, ..*self.settings() })
    }

    /// The ticks from the end of the script until the claim holds. None if it does not in time.
    pub fn trial(&self, seed: u64) -> Result<Option<Tick>, SeedError> {
        let mut trial = self.begin(seed)?;
        Ok(self.advance(&mut trial, Tick::MAX)?.flatten())
    }

    pub fn begin(&self, seed: u64) -> Result<RunningTrial, SeedError> {
        self.quietly(|| {
            let mut run = Timeline::new(self.beginning_for(seed)).without_checkpoints();
            for line in &self.lines {
                if let Statement::Act(action) = &line.statement {
                    run.apply(action.clone())
                        .map_err(|refusal| under(seed, Diagnostic::refused(line.place, refusal)))?;
                }
            }
            Ok(RunningTrial { run, waited: 0, has_news: true })
        })
    }

    /// Plays at most so many `rounds`, so that a page stays responsive. Gives the result once there is one.
    pub fn advance(&self, trial: &mut RunningTrial, rounds: Tick) -> Result<Option<Option<Tick>>, SeedError> {
        let reads_the_clock = self.until.reads_the_clock();
        self.quietly(|| {
            for _ in 0..rounds {
                if (trial.has_news || reads_the_clock) && self.until.holds(&ClaimContext::of(&trial.run)) {
                    return Ok(Some(Some(trial.waited)));
                }
                if trial.waited == self.within {
                    return Ok(Some(None));
                }
                let events = trial.run.extend(Action::Run(1)).map_err(|refusal| {
                    let (cause, _) = crate::explain::refusal(&refusal);
                    let cause = format!("{} ticks after the end of the script, {cause}", trial.waited);
                    under(trial.run.settings().seed, Diagnostic::bad_input(1, 1, cause, "wait for fewer ticks"))
                })?;
                (trial.waited, trial.has_news) = (trial.waited + 1, !events.is_empty());
            }
            Ok(None)
        })
    }

    fn quietly<T>(&self, work: impl FnOnce() -> T) -> T {
        if self.until.reads_the_crates_log() { work() } else { without_crate_log(work) }
    }

    /// A trial as an ordinary script. `ticks` is its result.
    pub fn script_of(&self, seed: u64, ticks: Option<Tick>) -> String {
        let lines: String = self.lines.iter().flat_map(|line| [&line.text, "\n"]).collect();
        let ending = match ticks {
            Some(ticks) => {
                format!("# The wait that this trial measures: {ticks} ticks{}.", self.settings().in_millis(ticks))
            }
            None => "# This trial gives up at the end of this wait.".into(),
        };
        format!("{}\n{lines}{ending}\nrun {}\n", self.beginning_for(seed), ticks.unwrap_or(self.within))
    }
}

fn under(seed: u64, mut diagnostic: Diagnostic) -> SeedError {
    diagnostic.cause = format!("with seed={seed}, {}", diagnostic.cause);
    SeedError { seed, diagnostic }
}
