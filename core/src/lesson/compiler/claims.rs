//! Holds a lesson's claims to its run, and sets aside the failures that only a rewording has caused.

use super::located::{Checked, Located, mistake, within};
use crate::script::{self, ClaimContext, Diagnostic, Expectation, ParsedLine, Player, Statement};
use crate::timeline::Timeline;

pub fn statements(block: &Option<Located>) -> Checked<Vec<ParsedLine>> {
    block
        .as_ref()
        .map_or(Ok(Vec::new()), |block| script::parse_lines(&block.text).map_err(|error| within(block, error)))
}

#[derive(Default)]
pub struct ClaimChecker {
    pub reworded: Vec<Diagnostic>,
}

impl ClaimChecker {
    /// Plays a block onto the timeline, or in its place if it is `fresh`. Returns the block's commands.
    pub fn play(&mut self, block: &Option<Located>, timeline: &mut Timeline, fresh: bool) -> Checked<String> {
        let Some(script) = block else { return Ok(String::new()) };
        let placed = |error| within(script, error);
        let player = if fresh { Player::new(&script.text) } else { Player::continuing(timeline.fork(), &script.text) };
        let mut player = player.map_err(placed)?.forgiving_wording();
        player.play_on().map_err(placed)?;
        self.reworded.extend(player.reworded().iter().cloned().map(placed));
        *timeline = player.finish().map_err(placed)?;
        let commands = statements(block)?
            .into_iter()
            .filter(|line| matches!(line.statement, Statement::Act(_) | Statement::Cluster(_) | Statement::Log(..)));
        Ok(commands.map(|line| line.text + "\n").collect())
    }

    /// `failure` is given what the run has instead.
    pub fn require(&mut self, claim: &Expectation, run: &Timeline, failure: impl Fn(String) -> Diagnostic) -> Checked {
        let context = ClaimContext::of(run);
        let Err(found) = claim.check(&context) else { return Ok(()) };
        self.fail(failure(found), claim.without_old_wording(&context).is_some())
    }

    pub fn require_false(&mut self, claim: &Expectation, run: &Timeline, failure: Diagnostic) -> Checked {
        if claim.holds(&ClaimContext::of(run)) { self.fail(failure, claim.quotes_wording()) } else { Ok(()) }
    }

    fn fail(&mut self, failure: Diagnostic, is_due_to_wording: bool) -> Checked {
        if !is_due_to_wording {
            return Err(failure);
        }
        self.reworded.push(failure);
        Ok(())
    }
}

/// The one `expect` of a goal or a claim, and its line.
pub fn claim(block: &Option<Located>, owner: usize, if_missing: &str) -> Checked<(usize, Expectation)> {
    let line = block.as_ref().ok_or_else(|| mistake(owner, if_missing, "add a block with one `expect` line"))?.line;
    match statements(block)?.as_slice() {
        [ParsedLine { statement: Statement::Expect(expectation), .. }] => Ok((line, expectation.clone())),
        _ => Err(mistake(line, "this block must hold exactly one `expect` line", "join claims with `and` or `or`")),
    }
}
