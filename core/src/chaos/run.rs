//! One run under examination.

use super::check::{Check, CheckResult, FailedCheck, FailingRun, require};
use super::explanations::ExplanationChecker;
use super::facts;
use super::tally::Tally;
use super::witness::Witness;
use crate::explain;
use crate::model::{Action, Beginning, Halt, NodeView, View};
use crate::timeline::Timeline;

pub struct CheckedRun {
    pub seed: u64,
    pub timeline: Timeline,
    /// Those that were not refused.
    pub actions: Vec<Action>,
    /// Telling a life story is slow, so a search reads only a sample.
    pub reads_every_story: bool,
    /// Views to seek back to, each with its cursor.
    pub landmarks: Vec<(usize, View)>,
    pub tally: Tally,
    witness: Witness,
}

impl CheckedRun {
    pub fn new(seed: u64, beginning: impl Into<Beginning>) -> Self {
        let beginning = beginning.into();
        Self {
            seed,
            timeline: Timeline::new(beginning.clone()),
            actions: Vec::new(),
            reads_every_story: false,
            landmarks: Vec::new(),
            tally: Tally::default(),
            witness: Witness::new(beginning),
        }
    }

    pub fn view(&self) -> &View {
        self.witness.chronicle.latest()
    }

    pub fn explanations(&mut self) -> ExplanationChecker<'_> {
        ExplanationChecker { timeline: &self.timeline, chronicle: &self.witness.chronicle, tally: &mut self.tally }
    }

    pub fn failing_run(self, failed: FailedCheck) -> FailingRun {
        FailingRun { seed: self.seed, failed, beginning: self.timeline.beginning().clone(), actions: self.actions }
    }

    pub fn act(&mut self, action: Action) -> CheckResult {
        let start = self.timeline.cursor();
        self.actions.push(action.clone());
        if self.timeline.apply(action.clone()).is_err() {
            self.actions.pop();
            return require(self.timeline.view() == *self.view(), Check::Replay, || {
                format!("`{action}` was refused, yet changed the run")
            });
        }
        for cursor in start + 1..=self.timeline.cursor() {
            self.witness.follow(&self.timeline, cursor, facts::check)?;
            self.explanations().step(cursor)?;
        }
        let is_landmark = self.actions.len().is_multiple_of(40);
        if is_landmark {
            self.landmarks.push((self.timeline.cursor(), self.view().clone()));
        }
        if is_landmark || self.reads_every_story {
            let lives = if self.reads_every_story { usize::MAX } else { 8 };
            self.explanations().entries(lives)?;
        }
        self.check_safety()
    }

    fn check_safety(&self) -> CheckResult {
        let (view, past) = (self.view(), self.timeline.past());
        require(past.violations().iter().all(|broken| broken.culprit.is_some()), Check::Safety, || {
            format!("“{}” names no cause", explain::violation(past, &past.violations()[0]).wording())
        })?;
        // A broken rule excuses nothing until it has led to a breach.
        if view.nodes.iter().any(|node| node.ever_wiped)
            || past.last_edit().is_some()
            || past.breaches().any(|(.., breach)| breach.rule().protects_logs())
        {
            return Ok(());
        }
        require(past.violations().is_empty(), Check::Safety, || {
            explain::violation(past, &past.violations()[0]).wording().to_string()
        })?;
        // A sole voter can halt on a slow disk, with no rule broken.
        let halted_on_commit = |node: &NodeView| matches!(node.halt, Some(Halt::CommitOutOfRange { .. }));
        require(!view.nodes.iter().any(halted_on_commit), Check::Safety, || {
            "a node halted, though no disk was wiped".into()
        })
    }
}
