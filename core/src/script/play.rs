//! Plays a script onto a timeline, all at once or a slice at a time.

use super::diagnostic::{Diagnostic, Fault};
use super::expect::{ClaimContext, TextSearches};
use super::parse::{ParsedLine, parse_lines};
use super::statement::Statement;
use crate::model::{Action, Beginning, Settings, StatedLog, limits};
use crate::timeline::Timeline;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The most ticks of one `run` or `tick` line that are played without a chance to pause.
const SLICE: u32 = 16;

pub fn play(script: &str) -> Result<Timeline, Diagnostic> {
    Player::new(script)?.finish()
}

/// Plays more lines from `timeline`'s cursor, on a fork of it.
pub fn play_more(timeline: &Timeline, script: &str) -> Result<Timeline, Diagnostic> {
    Player::continuing(timeline.fork(), script)?.finish()
}

/// A script part of the way through being played, so that a page can show progress and cancel.
pub struct Player {
    timeline: Timeline,
    lines: Vec<ParsedLine>,
    next: usize,
    /// The ticks of the next line that are already played.
    ticks_done: u32,
    /// The work of checking `expect` lines, which the timeline knows nothing of.
    expect_work: u64,
    searches: Rc<TextSearches>,
    /// The lines whose `said` no longer holds, if that is to be forgiven.
    reworded: Option<Vec<Diagnostic>>,
}

impl Player {
    pub fn new(script: &str) -> Result<Self, Diagnostic> {
        let lines = parse_lines(script)?;
        Ok(Self::of(Timeline::new(beginning_of(&lines)?), lines))
    }

    /// `timeline` must be at its end, as a fork is.
    pub fn continuing(timeline: Timeline, script: &str) -> Result<Self, Diagnostic> {
        let lines = parse_lines(script)?;
        refuse_late_beginning(lines.iter())?;
        Ok(Self::of(timeline, lines))
    }

    fn of(timeline: Timeline, lines: Vec<ParsedLine>) -> Self {
        Self { timeline, lines, next: 0, ticks_done: 0, expect_work: 0, searches: Rc::default(), reworded: None }
    }

    /// For whatever a user has stored, which must still open after a sentence has been reworded.
    pub fn forgiving_wording(self) -> Self {
        Self { reworded: Some(Vec::new()), ..self }
    }

    /// The failures that were forgiven.
    pub fn reworded(&self) -> &[Diagnostic] {
        self.reworded.as_deref().unwrap_or_default()
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.lines.iter().filter_map(|line| line.warning.as_deref())
    }

    pub fn is_done(&self) -> bool {
        self.next == self.lines.len()
    }

    /// The share of the script that is played, from 0 to 100, counting each tick as a line.
    pub fn percent(&self) -> u32 {
        let size =
            |lines: &[ParsedLine]| lines.iter().map(|line| u64::from(ticks_of(&line.statement).max(1))).sum::<u64>();
        ((size(&self.lines[..self.next]) + u64::from(self.ticks_done)) * 100 / size(&self.lines).max(1)) as u32
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn finish(mut self) -> Result<Timeline, Diagnostic> {
        self.play_on()?;
        Ok(self.timeline)
    }

    /// Plays to the end. After an error, the timeline has all the lines before it.
    pub fn play_on(&mut self) -> Result<(), Diagnostic> {
        while !self.is_done() {
            self.advance()?;
        }
        Ok(())
    }

    /// Plays one line, or one slice of a long one.
    pub fn advance(&mut self) -> Result<(), Diagnostic> {
        let Some(line) = self.lines.get(self.next) else { return Ok(()) };
        let refused = |refusal| Diagnostic::refused(line.place, refusal);
        match &line.statement {
            Statement::Act(action) => {
                let total = ticks_of(&line.statement);
                let ticks = (total - self.ticks_done).min(SLICE);
                let slice = match action {
                    Action::Run(_) => Action::Run(ticks),
                    Action::Tick { on, .. } => Action::Tick { count: ticks, on: *on },
                    other => other.clone(),
                };
                if self.ticks_done == 0 {
                    self.timeline.world().check(action).map_err(refused)?;
                    self.timeline.apply_line(slice, line.comment.clone()).map_err(refused)?;
                } else {
                    self.timeline.extend(slice).map_err(refused)?;
                }
                self.ticks_done += ticks;
                if self.ticks_done < total {
                    return Ok(());
                }
            }
            Statement::Expect(expectation) => {
                let context = ClaimContext::resuming(&self.timeline, self.searches.clone());
                self.expect_work += expectation.cost(&context);
                if self.expect_work > limits::MAX_WORK {
                    let cause = "checking the `expect` lines goes past the limit of 5,000,000 units of work";
                    return Err(Diagnostic::at(line.place, cause, "use fewer of them in so long a run"));
                }
                if let Err(found) = expectation.check(&context) {
                    let cause = format!("this does not hold: {found}");
                    let fix = "change the claim, or the commands before it";
                    let failure = Diagnostic { fault: Fault::FailedExpect, ..Diagnostic::at(line.place, cause, fix) };
                    match &mut self.reworded {
                        Some(reworded) if expectation.without_old_wording(&context).is_some() => reworded.push(failure),
                        _ => return Err(failure),
                    }
                }
                self.timeline.note(line.text.clone());
            }
            Statement::Nothing | Statement::Cluster(_) | Statement::Log(..) => self.timeline.note(line.text.clone()),
        }
        self.next += 1;
        self.ticks_done = 0;
        Ok(())
    }
}

fn ticks_of(statement: &Statement) -> u32 {
    match statement {
        Statement::Act(Action::Run(count) | Action::Tick { count, .. }) => *count,
        _ => 0,
    }
}

pub(crate) fn beginning_of(lines: &[ParsedLine]) -> Result<Beginning, Diagnostic> {
    let mut lines = lines.iter().filter(|line| line.statement != Statement::Nothing).peekable();
    let settings = match lines.next_if(|line| matches!(line.statement, Statement::Cluster(_))) {
        Some(ParsedLine { statement: Statement::Cluster(settings), .. }) => *settings,
        _ => Settings::default(),
    };
    let mut stated = BTreeMap::new();
    while let Some(ParsedLine { statement: Statement::Log(node, log), place, .. }) =
        lines.next_if(|line| matches!(line.statement, Statement::Log(..)))
    {
        if !settings.founders().contains(*node) {
            let cause = format!("the cluster has no node {}", node.0);
            return Err(Diagnostic::at(*place, cause, format!("begin the script with `cluster {}`", node.0)));
        }
        if stated.insert(*node, log.clone()).is_some() {
            return Err(Diagnostic::at(*place, format!("the log of {node} is stated twice"), "keep one of the two"));
        }
    }
    refuse_late_beginning(lines)?;
    let founders = settings.founders().iter().filter(|_| !stated.is_empty());
    let logs: Vec<_> = founders.map(|node| stated.get(&node).cloned().unwrap_or(StatedLog::EMPTY)).collect();
    Ok(Beginning::stating(settings, &logs))
}

fn refuse_late_beginning<'a>(mut lines: impl Iterator<Item = &'a ParsedLine>) -> Result<(), Diagnostic> {
    let Some(line) = lines.find(|line| line.statement.is_beginning()) else { return Ok(()) };
    let (cause, fix) = match line.statement {
        Statement::Log(..) => ("`log` lines can only come straight after `cluster`", "move this line to the top"),
        _ => ("`cluster` can only be a script's first command", "move it to the top, and keep just one"),
    };
    Err(Diagnostic::at(line.place, cause, fix))
}
