use raftlens::explain::{self, Mark};
use raftlens::timeline::Timeline;

/// The cursors at which marked events happen, over the whole run.
#[derive(Default)]
pub struct Marks {
    pub all: Vec<(usize, Mark)>,
    events_seen: usize,
}

impl Marks {
    pub fn of(timeline: &Timeline) -> Self {
        let mut marks = Self::default();
        marks.catch_up(timeline);
        marks
    }

    /// Looks only at the events added since the last call.
    pub fn catch_up(&mut self, timeline: &Timeline) {
        let events = timeline.past_at(timeline.end()).events();
        for (id, event) in events.iter().enumerate().skip(self.events_seen) {
            self.all.extend(explain::mark(&event.what).map(|mark| (timeline.cursor_after(id), mark)));
        }
        self.events_seen = events.len();
    }

    pub fn next(&self, after: usize, wanted: Mark) -> Option<usize> {
        self.all.iter().find(|&&(cursor, mark)| cursor > after && mark == wanted).map(|&(cursor, _)| cursor)
    }
}
