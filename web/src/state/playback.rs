//! Moving through time: playing, stepping and jumping.

use super::attempt::Watching;
use super::run::{Notice, Run};
use raftlens::explain::{self, Mark};
use raftlens::model::{Action, Kinds};
use raftlens::random::fault_at_this_tick;
use strum::{IntoStaticStr, VariantArray};

/// Each speed's label, and its milliseconds a step.
pub const SPEEDS: [(&str, u32); 5] = [("½×", 2400), ("1×", 1200), ("3×", 400), ("10×", 120), ("60×", 20)];
/// A shorter step has no time for motion, or for a sentence to be read.
const QUICKEST_SEEN: u32 = 300;
/// With a timeout of so many ticks, most of a run is waiting.
const LONG_TIMEOUT: u32 = 30;
/// A lesson stops playing after so many ticks with no news.
const LONGEST_LULL: u32 = 25;
/// How far a jump looks past the end of the run.
const JUMP_REACH: u32 = 300;

/// How far one press goes in a talk.
#[derive(Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
pub enum Stride {
    #[strum(to_string = "Every step")]
    Step,
    #[strum(to_string = "Skip quiet steps")]
    News,
    #[strum(to_string = "By chapter")]
    Chapter,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PlaybackAction {
    Play,
    Pause,
    /// The playback timer has fired.
    Beat,
    Step,
    Back,
    /// One [`Stride`] through what has been played. Unlike `Step`, it adds nothing to the run.
    Advance,
    Retreat,
    SetStride(Stride),
    Seek(usize),
    /// A place among the twin's pairs of cursors.
    SeekPair(usize),
    Jump(Mark),
    /// A place in [`SPEEDS`].
    Speed(usize),
    /// Has playing bring random faults from this seed, or none.
    Chaos(Option<u64>),
}

pub struct Playback {
    pub is_playing: bool,
    pub speed: usize,
    pub chaos: Option<u64>,
    pub stride: Stride,
    /// Where a replay ends. Without one, playing makes new rounds.
    stop_at: Option<usize>,
    hurry: u32,
    /// How many beats in a row have brought nothing new to tell.
    pub(super) lull: u32,
    /// The kinds of explanation that a lesson's reader has seen since pressing Play.
    seen: Vec<&'static str>,
    /// Whether playing speeds up in a lull even where timeouts are short.
    pub(super) skips_lulls: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            is_playing: false,
            speed: 1,
            chaos: None,
            stride: Stride::Step,
            stop_at: None,
            hurry: 1,
            lull: 0,
            seen: Vec::new(),
            skips_lulls: false,
        }
    }
}

impl Playback {
    pub(super) fn reduce(&mut self, action: PlaybackAction, run: &mut Run) -> Result<(), Notice> {
        use PlaybackAction::{
            Advance, Back, Beat, Chaos, Jump, Pause, Play, Retreat, Seek, SeekPair, SetStride, Speed, Step,
        };
        if matches!(action, Pause | Step | Back | Advance | Retreat | Seek(_) | SeekPair(_) | Jump(_)) {
            self.stop();
        }
        match action {
            Play if !self.is_playing => {
                self.is_playing = true;
                self.stop_at = run.has_more().then(|| run.timeline().end());
                self.beat(run)?;
            }
            Beat if self.is_playing => self.beat(run)?,
            Play | Beat | Pause => {}
            Step => self.step(run)?,
            Back => run.step_by(-1),
            Advance if !run.has_more() => {}
            Advance if self.stride == Stride::Step || !run.is_in_the_past() => run.step_by(1),
            Retreat if self.stride == Stride::Step => run.step_by(-1),
            Advance => {
                run.seek(self.first_stop(run, run.timeline().cursor() + 1..run.timeline().end()).unwrap_or(usize::MAX))
            }
            Retreat => run.seek(self.first_stop(run, (0..run.timeline().cursor()).rev()).unwrap_or(0)),
            SetStride(stride) => self.stride = stride,
            SeekPair(place) => run.seek_pair(place),
            Seek(cursor) => run.seek(cursor),
            Jump(mark) => jump(mark, run)?,
            Speed(speed) => self.speed = speed.min(SPEEDS.len() - 1),
            Chaos(seed) => self.chaos = seed,
        }
        Ok(())
    }

    fn first_stop(&self, run: &Run, mut cursors: impl Iterator<Item = usize>) -> Option<usize> {
        let starts_chapter = |cursor| run.marks().chapters.iter().any(|chapter| chapter.start == cursor);
        let has_news =
            |cursor| self.stride == Stride::News && explain::most_important(run.timeline(), cursor).is_some();
        cursors.find(|&cursor| starts_chapter(cursor) || has_news(cursor))
    }

    pub fn step_millis(&self) -> u32 {
        let haste = match self.lull {
            0..2 => 1,
            2..4 => 3,
            4..16 => 10,
            _ => 60,
        };
        (SPEEDS[if self.is_playing { self.speed } else { self.speed.min(1) }].1 / self.hurry.max(haste)).max(16)
    }

    pub fn is_rushing(&self) -> bool {
        self.step_millis() < QUICKEST_SEEN
    }

    /// How long the step on the screen stays there. A commit, an overwrite, a violation or
    /// a twin's first difference gets a beat of its own.
    pub fn timer_millis(&self, run: &Run) -> Option<u32> {
        let is_weighty = || {
            let is_parting = run.twin().is_some_and(|shown| shown.parting().is_some());
            !self.is_rushing() && (is_parting || (run.before().is_some() && run.scene().is_weighty()))
        };
        self.is_playing.then(|| self.step_millis() * if is_weighty() { 2 } else { 1 })
    }

    pub(super) fn stop(&mut self) {
        (self.is_playing, self.stop_at, self.hurry, self.lull) = (false, None, 1, 0);
        self.seen.clear();
    }

    /// Once the reader has acted, a replay has no end to stop at.
    pub(super) fn play_on(&mut self) {
        self.stop_at = None;
    }

    /// Plays from `cursor` to the end of the run, hurried if need be to take the time of `most_steps`.
    pub(super) fn replay(&mut self, run: &mut Run, cursor: usize, most_steps: u32) {
        run.seek(cursor);
        let steps = (run.timeline().end() - cursor) as u32;
        (self.is_playing, self.stop_at) = (steps > 0, Some(run.timeline().end()));
        self.hurry = steps.div_ceil(most_steps).max(1);
    }

    fn beat(&mut self, run: &mut Run) -> Result<(), Notice> {
        self.step(run)?;
        let may_hurry = self.skips_lulls || run.timeline().settings().election_tick >= LONG_TIMEOUT;
        self.lull = if may_hurry && !self.has_news(run) { self.lull + 1 } else { 0 };
        if self.stop_at.is_some_and(|end| run.timeline().cursor() >= end && !run.has_more()) {
            self.stop();
        }
        Ok(())
    }

    /// In a lesson, a fifth lost election or a tenth retry is no news.
    fn has_news(&mut self, run: &Run) -> bool {
        let Some(told) = explain::most_important(run.timeline(), run.timeline().cursor()) else { return false };
        let mut is_new = !self.skips_lulls || self.stop_at.is_some();
        told.explanation.kinds(&mut |kind| {
            is_new |= !self.seen.contains(&kind);
            self.seen.extend((!self.seen.contains(&kind)).then_some(kind));
        });
        is_new
    }

    pub(super) fn watching(&self) -> Watching {
        match self.stop_at {
            None if self.lull > 0 && self.lull.is_multiple_of(LONGEST_LULL) => Watching::Idly,
            _ if self.is_playing && SPEEDS[self.speed].1 < 100 => Watching::AtSpeed,
            _ => Watching::Closely,
        }
    }

    fn step(&self, run: &mut Run) -> Result<(), Notice> {
        if run.has_more() {
            run.step_by(1);
            return Ok(());
        }
        if let Some(fault) = self.chaos.and_then(|seed| fault_at_this_tick(seed, run.view())) {
            run.act(fault)?;
        }
        run.act(Action::Run(1))
    }
}

fn jump(mark: Mark, run: &mut Run) -> Result<(), Notice> {
    let timeline = run.timeline();
    if let Some(cursor) = run.marks().next(timeline.cursor(), mark) {
        run.seek(cursor);
        return Ok(());
    }
    let mut world = timeline.world_at(timeline.end());
    let brings_it = |_: &u32| {
        world.perform(&Action::Run(1), |_| {}).is_ok()
            && world.drain_events().any(|event| explain::mark(&event.kind) == Some(mark))
    };
    let rounds = (1..=JUMP_REACH).find(brings_it);
    let rounds = rounds.ok_or(format!("Left alone, this cluster has no {mark} in the next {JUMP_REACH} ticks."))?;
    run.seek(usize::MAX);
    run.act(Action::Run(rounds))
}
