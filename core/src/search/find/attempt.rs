//! A fork of the run, on which commands are played until the predicate holds.

use super::predicate::Predicate;
use crate::history::Tag;
use crate::model::Action;
use crate::search::mover::Mover;
use crate::timeline::{Timeline, World};

/// The work of copying a small run, and of looking at one.
const COPY_WORK: u64 = 40;
const LOOK_WORK: u64 = 3;
/// A command that meets a limit is undone, and with it the count of its work.
const REFUSAL_WORK: u64 = 50_000;

pub struct MovePlayer<'a> {
    pub timeline: Timeline,
    pub actions: Vec<Action>,
    pub work: u64,
    pub has_met: bool,
    /// An operator has wiped a disk.
    pub is_spoiled: bool,
    /// None to play on whatever holds.
    predicate: Option<&'a dyn Predicate>,
}

impl<'a> MovePlayer<'a> {
    /// `timeline` must be at its end.
    pub fn new(timeline: &Timeline, predicate: Option<&'a dyn Predicate>) -> Self {
        let past = timeline.past();
        let size = timeline.world().bulk() / 8
            + (past.entries().len() + past.operations().len() + timeline.end() / 16) as u64 / 4;
        Self {
            timeline: timeline.clone(),
            actions: Vec::new(),
            work: COPY_WORK + size,
            has_met: false,
            is_spoiled: false,
            predicate,
        }
    }

    pub fn check(&mut self, predicate: &dyn Predicate) -> bool {
        let (holds, work) = predicate.check(&self.timeline);
        self.work += work + LOOK_WORK * self.timeline.settings().size as u64 / 3;
        holds && !self.is_spoiled
    }
}

impl Mover for MovePlayer<'_> {
    fn world(&self) -> &World {
        self.timeline.world()
    }

    fn play(&mut self, action: Action) -> bool {
        let (work, wipes) = (self.world().work(), self.timeline.past().count(Tag::Wipes));
        if self.has_met || self.is_spoiled || self.world().check(&action).is_err() {
            return false;
        }
        if self.timeline.apply(action.clone()).is_err() {
            self.work += REFUSAL_WORK;
            return false;
        }
        self.work += self.world().work() - work;
        self.actions.push(action);
        self.is_spoiled = self.timeline.past().count(Tag::Wipes) > wipes;
        self.has_met = self.predicate.is_some_and(|predicate| self.check(predicate));
        true
    }
}
