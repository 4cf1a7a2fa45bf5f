//! A search for a run in which a claim holds, a slice at a time.

use super::loader::{Load, Purpose};
use super::undo::Origin;
use raftlens::explain::captioned;
use raftlens::history::Tag;
use raftlens::model::{Action, BreakableRule, Settings};
use raftlens::script::{self, parse_claim, print_script};
use raftlens::search::{Finder, Report};
use raftlens::share::StoredTwin;
use raftlens::timeline::Timeline;
use raftlens::twin::{Change, Twin};

/// A few hundredths of a second.
const SLICE_WORK: u64 = 40_000;

pub enum FindAction {
    /// From this run's cursor, for this claim.
    Start(Box<Timeline>, String),
    Continue,
    Stop,
    Forget,
}

#[derive(Default)]
pub enum Finding {
    #[default]
    Idle,
    /// With what is wrong with the claim.
    Refused(String),
    Searching(Box<Finder>, Box<Timeline>),
    Over(Box<Outcome>),
}

pub struct Outcome {
    pub report: Report,
    pub was_stopped: bool,
    /// The run up to the moment that was searched from. The reader may have moved on since.
    pub start: Timeline,
}

impl Finding {
    pub fn reduce(self, action: FindAction) -> Self {
        let over = |finder: Box<Finder>, start: Box<Timeline>, was_stopped| {
            Self::Over(Box::new(Outcome { report: finder.report(), was_stopped, start: *start }))
        };
        match (self, action) {
            (_, FindAction::Start(start, claim)) => match parse_claim(&claim) {
                Ok(claim) => Self::Searching(Box::new(Finder::new(&start, claim)), start),
                Err(error) => Self::Refused(format!("That is no claim: {} ({}).", error.cause, error.fix)),
            },
            (Self::Searching(mut finder, start), FindAction::Continue) => {
                let enough = finder.work() + SLICE_WORK;
                while finder.work() < enough {
                    if !finder.advance() {
                        return over(finder, start, false);
                    }
                }
                Self::Searching(finder, start)
            }
            (Self::Searching(finder, start), FindAction::Stop) => over(finder, start, true),
            (_, FindAction::Forget) => Self::Idle,
            (other, _) => other,
        }
    }
}

impl Outcome {
    /// Plays `actions` from where the search began, as a new run.
    pub fn watch(&self, actions: &[Action], twin: Option<StoredTwin>) -> Load {
        let lines: String = captioned(&self.start, actions).iter().flat_map(|line| [line, "\n"]).collect();
        // An empty line ends whatever caption the run had.
        let gap = if script::caption(&self.start).is_some() { "\n" } else { "" };
        let load = Load::new(
            format!("{}{gap}{lines}", print_script(&self.start)),
            Purpose::Watch(Origin::Named("Found run".into())),
        );
        Load { cursor: self.start.end(), twin, ..load }
    }

    /// The same script under other settings.
    pub fn under(&self, settings: Settings) -> Timeline {
        Twin::played(&self.start, Change::Settings(settings)).timeline().fork()
    }
}

/// What it means for things to go wrong, given the rules that are broken at the cursor.
pub fn usual_claim(timeline: &Timeline) -> String {
    use BreakableRule::{ApplyEmptyEntries, RandomTimeouts, ReportSnapshots, StepDownWhenRemoved};
    let broken = timeline.world().view_of_nodes().broken_rules();
    let only_stalls = |rule| matches!(rule, ApplyEmptyEntries | RandomTimeouts | ReportSnapshots | StepDownWhenRemoved);
    match broken.iter().find(|&rule| !only_stalls(rule)) {
        Some(rule) if rule.protects_answers() => "not linearizable".into(),
        None if !broken.is_empty() => format!("count lapses > {}", timeline.past().count(Tag::Breaches)),
        _ => "violations != none".into(),
    }
}
