//! Plays scripts a slice at a time, so that a long one never freezes the tab.
//! The run on the screen stays as it is until the script has played to its end.

use super::panels::PanelAction;
use super::run::{Notice, Run};
use super::undo::{Identity, Origin};
use raftlens::Diagnostic;
use raftlens::script::{self, Player, Statement};
use raftlens::share::{Moment, StoredTwin};
use raftlens::timeline::Timeline;
use std::collections::VecDeque;

/// A slice is a few hundredths of a second on a slow phone.
const SLICE_WORK: u64 = 20_000;
const SLICE_LINES: u32 = 2_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Load {
    pub script: String,
    pub purpose: Purpose,
    /// Where a whole run opens.
    pub cursor: usize,
    pub twin: Option<StoredTwin>,
    /// What to show once it is there.
    pub then: Option<PanelAction>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    /// More lines for the current run, which the reader typed.
    Append,
    /// The same, made by a button, so that line numbers would mean nothing.
    Fill,
    /// A new run, from the editor.
    Rerun,
    Open(Origin),
    /// A new run, played from the cursor, or else from its start.
    Watch(Origin),
    /// A run from a link or the shelf.
    Reopen(Origin),
    /// A widget's own scenario.
    Embed,
    /// A run that undo or redo goes back to.
    Restore(Identity),
    /// A run of this name, to be shown beside the one on the screen.
    Branch(String),
}

impl Load {
    pub fn new(script: String, purpose: Purpose) -> Self {
        Self { script, purpose, cursor: usize::MAX, twin: None, then: None }
    }

    pub fn at(Moment { script, cursor, twin }: Moment, purpose: Purpose) -> Self {
        Self { cursor, twin, ..Self::new(script, purpose) }
    }

    /// Lines that begin with `cluster` or `log` are a run of their own.
    pub fn typed(lines: String) -> Self {
        let is_whole_run = script::parse_lines(&lines).is_ok_and(|lines| {
            let first = lines.iter().find(|line| line.statement != Statement::Nothing);
            first.is_some_and(|line| line.statement.is_beginning())
        });
        Self::new(lines, if is_whole_run { Purpose::Open(Origin::Unnamed) } else { Purpose::Append })
    }

    fn player(&self, run: &Run) -> Result<Player, Diagnostic> {
        match self.purpose {
            Purpose::Append | Purpose::Fill => Player::continuing(run.fork(), &self.script),
            Purpose::Rerun => Player::new(&self.script),
            _ => Player::new(&self.script).map(Player::forgiving_wording),
        }
    }

    fn notice(&self, error: &Diagnostic) -> Notice {
        match self.purpose {
            Purpose::Fill => format!("Not done: {} ({}).", error.cause, error.fix),
            _ => placed(error),
        }
    }
}

fn placed(Diagnostic { line, column, cause, fix, .. }: &Diagnostic) -> Notice {
    format!("Line {line}, column {column}: {cause} ({fix}).")
}

pub(super) struct Played {
    pub timeline: Timeline,
    /// The first line whose `said` no longer holds.
    pub reworded: Option<usize>,
    /// Of the first line that may not mean what its writer meant.
    pub warning: Option<Notice>,
}

#[derive(Default)]
pub struct Loader {
    /// The first is under way. Others can come meanwhile, as a link does after the saved run.
    queue: VecDeque<Load>,
    player: Option<Player>,
}

impl Loader {
    /// None while nothing is loading.
    pub fn percent(&self) -> Option<u32> {
        self.queue.front().map(|_| self.player.as_ref().map_or(0, Player::percent))
    }

    pub(super) fn push(&mut self, load: Load) {
        self.queue.push_back(load);
    }

    pub(super) fn cancel(&mut self) -> Option<Load> {
        self.player = None;
        self.queue.pop_front()
    }

    /// Plays one slice, and returns the load if that ends it.
    pub(super) fn advance(&mut self, run: &Run) -> Option<(Load, Result<Played, Notice>)> {
        let load = self.queue.front()?;
        let played = match self.player.take().map_or_else(|| load.player(run), Ok).and_then(play_a_slice) {
            Ok(player) if !player.is_done() => {
                self.player = Some(player);
                return None;
            }
            done => done.and_then(|player| {
                let reworded = player.reworded().first().map(|failure| failure.line);
                let warning = player.warnings().next().map(placed);
                Ok(Played { timeline: player.finish()?, reworded, warning })
            }),
        };
        let played = played.map_err(|error| load.notice(&error));
        Some((self.queue.pop_front()?, played))
    }
}

fn play_a_slice(mut player: Player) -> Result<Player, Diagnostic> {
    let enough = player.timeline().world().work() + SLICE_WORK;
    for _ in 0..SLICE_LINES {
        if player.timeline().world().work() < enough {
            player.advance()?;
        }
    }
    Ok(player)
}
