//! The twin beside the run, at the same place in the script.

use raftlens::history::{Past, is_linearizable};
use raftlens::model::View;
use raftlens::picture::Scene;
use raftlens::timeline::Timeline;
use raftlens::twin::{Difference, Stop, Twin};

/// As long as a slice of loading.
const SLICE_WORK: u64 = 40_000;

pub struct ShownTwin {
    pub twin: Twin,
    pub view: View,
    /// The view one step ago, if the twin has just come from there.
    pub before: Option<View>,
    pub is_linearizable: Option<bool>,
    /// Among the twin's pairs of cursors.
    place: usize,
}

impl ShownTwin {
    pub(super) fn new(twin: Twin, original: &Timeline) -> Self {
        let mut shown = Self { view: twin.timeline().view(), before: None, is_linearizable: None, place: 0, twin };
        shown.follow(original);
        shown
    }

    pub fn past(&self) -> Past<'_> {
        self.twin.timeline().past()
    }

    pub fn scene(&self) -> Scene<'_> {
        let timeline = self.twin.timeline();
        Scene::new(&self.view, self.past(), timeline.events_of(timeline.cursor()))
    }

    pub fn place(&self) -> usize {
        self.place
    }

    /// Whether it has yet to be played as far as the original's cursor.
    pub fn is_behind(&self, original: &Timeline) -> bool {
        self.twin.pairs()[self.place].0 < original.cursor()
    }

    /// The first difference, if it is at this place.
    pub fn parting(&self) -> Option<&Difference> {
        self.twin.difference.as_ref().filter(|(place, _)| *place == self.place).map(|(_, difference)| difference)
    }

    /// If the original has come that far.
    pub fn stop(&self) -> Option<&Stop> {
        self.twin.stop.as_ref().filter(|stop| stop.cursor <= self.twin.pairs()[self.place].0)
    }

    /// Plays a slice of what it lacks, and goes to where the original is.
    pub(super) fn follow(&mut self, original: &Timeline) {
        self.catch_up(original);
        self.go_to(self.twin.place_of(original.cursor()));
    }

    pub(super) fn catch_up(&mut self, original: &Timeline) {
        let enough = self.twin.work() + SLICE_WORK;
        while self.twin.work() < enough && self.twin.advance(original) {}
        self.twin.seek(self.place);
    }

    /// Returns the original's cursor there.
    pub(super) fn go_to(&mut self, place: usize) -> usize {
        let pairs = self.twin.pairs();
        let (was, place) = (pairs[self.place].1, place.min(pairs.len() - 1));
        let (original, cursor) = pairs[place];
        self.place = place;
        self.twin.seek(place);
        self.before =
            Some(std::mem::replace(&mut self.view, self.twin.timeline().view())).filter(|_| cursor == was + 1);
        self.is_linearizable = is_linearizable(self.past());
        original
    }
}
