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
        let whole = timeline.past_at(timeline.end());
        for (id, event) in whole.without_heartbeats(self.events_seen) {
            self.all.extend(explain::mark(&event.kind).map(|mark| (timeline.cursor_after(id), mark)));
        }
        self.events_seen = whole.event_count();
    }

    pub fn next(&self, after: usize, wanted: Mark) -> Option<usize> {
        self.all.iter().find(|&&(cursor, mark)| cursor > after && mark == wanted).map(|&(cursor, _)| cursor)
    }
}
