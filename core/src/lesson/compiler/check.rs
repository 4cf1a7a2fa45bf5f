//! Plays a lesson, and holds what it says to what the run does.

use super::claims::{ClaimChecker, claim, statements};
use super::draft::StepDraft;
use super::located::{Checked, Located, mistake, untrue, within};
use super::questions;
use crate::explain;
use crate::lesson::{Challenge, Lesson, Pointer, Step};
use crate::model::{Control, EventId, Settings, limits, printable};
use crate::script::{self, Diagnostic, Statement};
use crate::timeline::Timeline;
use crate::twin::Twin;

/// Also fills in each step's scripts, without their `expect` lines.
/// Returns the failures that are due only to the wording of today's sentences.
pub fn lesson(lesson: &Lesson, drafts: &mut [StepDraft]) -> Checked<Vec<Diagnostic>> {
    let mut claims = ClaimChecker::default();
    let mut timeline = Timeline::new(Settings::default());
    // The page replays every step on the way to a later one, so the limit is on them all.
    let mut work = 0;
    for draft in drafts.iter_mut() {
        step(lesson, draft, &mut timeline, &mut claims)?;
        work += timeline.world().work();
        if work > limits::MAX_WORK {
            return Err(mistake(
                draft.line,
                "this lesson's steps go past the limit of 5,000,000 units of work",
                "use shorter runs",
            ));
        }
    }
    Ok(claims.reworded)
}

fn step(lesson: &Lesson, draft: &mut StepDraft, timeline: &mut Timeline, claims: &mut ClaimChecker) -> Checked {
    let first = statements(&draft.setup)?.into_iter().find(|line| line.statement != Statement::Nothing);
    draft.step.fresh = first.is_some_and(|line| line.statement.is_beginning());
    draft.step.setup = claims.play(&draft.setup, timeline, draft.step.fresh)?;
    let opening = timeline.past().event_count();
    draft.step.play = claims.play(&draft.play, timeline, false)?;
    let mut missing: Vec<Located> =
        draft.pointers.iter().filter(|pointer| !exists(pointer, timeline)).cloned().collect();

    let goal = draft
        .step
        .task
        .is_some()
        .then(|| claim(&draft.goal, draft.line, "this task has no `raft goal`"))
        .transpose()?;
    if let Some((line, goal)) = &goal {
        let fix = "make it ask for something that the reader must bring about";
        claims.require_false(goal, timeline, untrue(*line, "this goal is already met when the task begins", fix))?;
    }
    let (asked, start) = (timeline.view(), timeline.end());
    draft.step.outcome = claims.play(&draft.outcome, timeline, false)?;
    if let (Some((line, goal)), Some(task), Some(text)) = (goal, &mut draft.step.task, &draft.goal) {
        claims.require(&goal, timeline, |found| {
            untrue(line, format!("the solution does not meet this goal: {found}"), "mend the solution, or the goal")
        })?;
        if task.hints.is_empty() || task.done.is_empty() {
            return Err(mistake(draft.line, "a task needs a `### Hint` and a `### Done`", "add them after `### Task`"));
        }
        let moves = Challenge::moves(timeline, start);
        if task.par.is_some_and(|par| moves > par) {
            let cause = format!("the solution takes {moves} moves, which is over the par");
            return Err(untrue(draft.line, cause, "shorten the solution, or raise the par"));
        }
        task.goal = text.text.trim().into();
        if let Some(block) = &draft.done_claim {
            let (line, claim) = claim(&draft.done_claim, block.line, "")?;
            claims.require(&claim, timeline, |found| {
                untrue(
                    line,
                    format!("the solution contradicts the Done text: {found}"),
                    "mend the text, or the solution",
                )
            })?;
            task.claim = Some(block.text.trim().into());
        }
        solution_is_within_reach(lesson, &draft.step, &draft.outcome)?;
    }
    questions::check(draft, &asked, timeline, claims)?;
    draft.step.twin = draft.twin.as_ref().map(|block| twin(block, timeline, claims)).transpose()?;

    missing.retain(|pointer| !exists(pointer, timeline));
    if let Some(Located { line, text }) = missing.first() {
        return Err(untrue(
            *line,
            format!("there is no `{}` to show at this step", printable(text)),
            "name a node, an entry or a message in flight",
        ));
    }
    messages_appear(draft, timeline, opening)?;
    facts_are_backed(draft)
}

/// A `twin` block has the change on its first line, and then claims about the twin at the step's end.
/// Returns the change.
fn twin(block: &Located, timeline: &Timeline, claims: &mut ClaimChecker) -> Checked<String> {
    let (first, rest) = block.text.split_once('\n').unwrap_or((&block.text, ""));
    let change = script::parse_change(first, timeline.settings()).map_err(|error| within(block, error))?;
    let twin = Twin::played(timeline, change);
    if let Some(stop) = &twin.stop {
        let cause = explain::twins::stop(stop).to_string();
        return Err(untrue(block.line, cause, "use commands that both can play, such as `partition` and `deliver`"));
    }
    let rest = Some(Located { line: block.line + 1, text: rest.into() });
    if let Some(line) = statements(&rest)?
        .iter()
        .find(|line| matches!(line.statement, Statement::Act(_) | Statement::Cluster(_) | Statement::Log(..)))
    {
        return Err(mistake(
            block.line + line.number(),
            "a twin plays the step's own commands",
            "keep only `expect` lines here",
        ));
    }
    claims.play(&rest, &mut twin.timeline().fork(), false)?;
    Ok(script::print_change(&twin.change, timeline.settings()))
}

fn solution_is_within_reach(lesson: &Lesson, step: &Step, solution: &Option<Located>) -> Checked {
    for line in statements(solution)? {
        if let (Statement::Act(action), Some(block)) = (&line.statement, solution)
            && let Some(control) = Control::of(action).filter(|&control| !step.allows(lesson, control))
        {
            return Err(untrue(
                block.line + line.number() - 1,
                "the reader has no control for this command",
                format!("add `{control}` to the lesson's controls"),
            ));
        }
    }
    Ok(())
}

fn exists(pointer: &Located, timeline: &Timeline) -> bool {
    Pointer::parse(&pointer.text).is_some_and(|pointer| !pointer.subjects(&timeline.view(), timeline.past()).is_empty())
}

/// The crate's messages must be ones that it really gave in this step. `...` stands for anything.
fn messages_appear(draft: &StepDraft, timeline: &Timeline, opening: EventId) -> Checked {
    for (line, message) in draft.messages.iter().filter(|(_, message)| message.from == "raft-rs") {
        let reads_so = |text: &str| message.text.split("...").all(|part| text.contains(part.trim()));
        let mut lines = timeline.past().without_heartbeats(opening).filter_map(|(_, event)| event.kind.crates_words());
        let appears = lines.any(|(_, line)| reads_so(&line));
        if !appears {
            return Err(untrue(
                *line,
                "the crate does not give this message during this step",
                "copy its wording from a node's log lines",
            ));
        }
    }
    Ok(())
}

/// Prose cannot be checked, but prose about this run with no `expect` beside it is surely unchecked.
fn facts_are_backed(draft: &StepDraft) -> Checked {
    let names_a_node = |word: &str| word.strip_prefix('n').is_some_and(|id| id.parse::<u8>().is_ok());
    let is_about_the_run =
        draft.step.prose.iter().any(|block| block.plain().split(|c: char| !c.is_alphanumeric()).any(names_a_node));
    let mut lines = statements(&draft.setup)?.into_iter().chain(statements(&draft.play)?);
    if (is_about_the_run || !draft.step.play.is_empty())
        && !lines.any(|line| matches!(line.statement, Statement::Expect(_)))
    {
        return Err(untrue(
            draft.line,
            "this step speaks of the run, but no `expect` backs it",
            "add an `expect` for each fact to its `raft` block",
        ));
    }
    Ok(())
}
