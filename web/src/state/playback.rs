//! Moving through time: playing, stepping and jumping.

use super::Session;
use raftlens::explain::{self, Mark};
use raftlens::model::Action;
use raftlens::random::fault_at_this_tick;

/// Each speed's label, and its milliseconds a step.
pub const SPEEDS: [(&str, u32); 5] = [("½×", 2000), ("1×", 1000), ("3×", 333), ("10×", 100), ("60×", 16)];
/// How far a jump looks past the end of the run.
const JUMP_REACH: u32 = 300;
/// A lesson's animation is hurried to fit into this many steps' time.
const LONGEST_ANIMATION: u32 = 9;

pub struct Playback {
    pub playing: bool,
    pub speed: usize,
    /// Where a replay ends. Without one, playing makes new rounds.
    pub(super) stop_at: Option<usize>,
    hurry: u32,
}

impl Default for Playback {
    fn default() -> Self {
        Self { playing: false, speed: 1, stop_at: None, hurry: 1 }
    }
}

impl Playback {
    pub fn stop(&mut self) {
        *self = Self { speed: self.speed, ..Self::default() };
    }

    pub fn step_millis(&self) -> u32 {
        (SPEEDS[self.speed].1 / self.hurry).max(16)
    }
}

impl Session {
    pub(super) fn play(&mut self) {
        if !self.playback.playing {
            self.playback.playing = true;
            self.playback.stop_at = self.is_in_the_past().then(|| self.timeline.end());
            self.beat();
        }
    }

    /// Replays from `cursor` to the end of the run.
    pub(super) fn animate_from(&mut self, cursor: usize) {
        self.seek(cursor);
        let steps = (self.timeline.end() - cursor) as u32;
        let hurry =
            if self.tour.is_some() && self.detour.is_none() { steps.div_ceil(LONGEST_ANIMATION).max(1) } else { 1 };
        self.playback = Playback { playing: steps > 0, stop_at: Some(self.timeline.end()), hurry, ..self.playback };
    }

    pub(super) fn beat(&mut self) {
        if !self.playback.playing {
            return;
        }
        self.step();
        if self.playback.stop_at.is_some_and(|end| self.timeline.cursor() >= end) {
            self.playback.stop();
        }
    }

    pub(super) fn step(&mut self) {
        if self.is_in_the_past() {
            self.seek(self.timeline.cursor() + 1);
        } else {
            if let Some(fault) = self.chaos.and_then(|seed| fault_at_this_tick(seed, &self.view)) {
                // Chaos's writes are not the reader's, so they must not take the inspector over.
                let selection = self.selection;
                self.act(fault);
                self.selection = selection;
            }
            self.act(Action::Run(1));
        }
    }

    pub(super) fn jump(&mut self, mark: Mark) {
        self.playback.stop();
        if let Some(cursor) = self.marks.next(self.timeline.cursor(), mark) {
            return self.seek(cursor);
        }
        let start = self.timeline.cursor();
        self.timeline.seek(usize::MAX);
        let mut world = self.timeline.world().clone();
        let rounds = (1..=JUMP_REACH).find(|_| {
            world.perform(&Action::Run(1), |_| {}).is_ok()
                && world.drain_events().any(|event| explain::mark(&event.kind) == Some(mark))
        });
        match rounds {
            Some(rounds) => drop(self.act(Action::Run(rounds))),
            None => {
                self.timeline.seek(start);
                self.notice = Some(format!("Left alone, this cluster has no {mark} in the next {JUMP_REACH} ticks."));
            }
        }
    }
}
