//! The events that the timeline marks, and their names.

use raftlens::explain::{self, Mark, words};
use raftlens::history::Past;
use raftlens::model::{EventId, EventKind, LinkChange, Names, NodeId};
use raftlens::script::{self, ScriptChapter};
use raftlens::timeline::Timeline;

#[derive(Clone, Copy)]
pub struct Marked {
    pub cursor: usize,
    pub mark: Mark,
    event: EventId,
}

/// Over the whole run, whatever its cursor.
#[derive(Default)]
pub struct Marks {
    pub all: Vec<Marked>,
    /// Lines that are added later have no comments.
    pub chapters: Vec<ScriptChapter>,
    events_seen: usize,
}

impl Marks {
    pub fn of(timeline: &Timeline) -> Self {
        let mut marks = Self { chapters: script::chapters(timeline), ..Self::default() };
        marks.catch_up(timeline);
        marks
    }

    /// Looks only at the events added since the last call.
    pub fn catch_up(&mut self, timeline: &Timeline) {
        let whole = timeline.past_at(timeline.end());
        for (event, happened) in whole.without_heartbeats(self.events_seen) {
            let marked = |mark| Marked { cursor: timeline.cursor_after(event), mark, event };
            self.all.extend(explain::mark(&happened.kind).map(marked));
        }
        self.events_seen = whole.event_count();
    }

    /// The number, from 1, of the chapter that has this cursor.
    pub fn chapter_at(&self, cursor: usize) -> usize {
        self.chapters.partition_point(|chapter| chapter.start <= cursor)
    }

    pub fn next(&self, after: usize, wanted: Mark) -> Option<usize> {
        self.all.iter().find(|marked| marked.cursor > after && marked.mark == wanted).map(|marked| marked.cursor)
    }
}

impl Marked {
    /// `whole` is the past at the run's end.
    pub fn name(&self, whole: Past, names: Names) -> String {
        let of = |node: &NodeId, deed: &str| format!("{} {deed}", names.node(*node));
        let short = |entry| words::short_label(entry, 8);
        match &whole.event(self.event).kind {
            EventKind::Elected { node, .. } => of(node, "elected"),
            EventKind::Appended { entry, .. } => format!("{} written", short(entry)),
            EventKind::Committed { last, .. } if last.effect().is_some() => format!("{} committed", short(last)),
            EventKind::Overwritten { entry, .. } if entry.effect().is_some() => format!("{} removed", short(entry)),
            EventKind::Crashed { node, .. } => of(node, "crashes"),
            EventKind::Wiped(node) => of(node, "wiped"),
            EventKind::BackupRestored { node, .. } => of(node, "restored"),
            EventKind::Forced { node, .. } => of(node, "forced"),
            EventKind::Halted(node, _) => of(node, "halts"),
            EventKind::Links(LinkChange::Isolated(node)) => of(node, "cut off"),
            EventKind::Links(LinkChange::Partitioned(_)) => "partition".into(),
            EventKind::Links(_) => "link cut".into(),
            _ => self.mark.to_string(),
        }
    }
}
