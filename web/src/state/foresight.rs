//! The selected entry's futures: searching for them in the background, and watching one on a fork.

use super::Session;
use raftlens::explain::Subject;
use raftlens::model::{Action, EntryKey, Fate};
use raftlens::search::{Outlook, Search};
use raftlens::timeline::Timeline;

/// Trials between chances for the page to answer the reader.
const SLICE: usize = 12;
/// At faster speeds, a verdict would be out of date before it could be read.
const QUICKEST_STEP_MILLIS: u32 = 300;

#[derive(Default)]
pub struct Foresight {
    /// The revision and the entry that the rest is about.
    about: Option<(u64, EntryKey)>,
    search: Option<Search>,
    pub outlook: Option<Outlook>,
}

/// A possible future on the screen, and the real run that it branched from.
pub struct Detour {
    pub home: Timeline,
    pub entry: EntryKey,
    pub ending: Fate,
    pub commands: Vec<Action>,
    /// Once the session has a later edit, the reader has steered away from this ending.
    pub edit: u64,
}

impl Foresight {
    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }
}

impl Session {
    /// Starts afresh if the moment or the selection has changed, and then searches for one slice.
    pub(super) fn look_ahead(&mut self) {
        let is_rushing = self.playback.playing && self.playback.step_millis() < QUICKEST_STEP_MILLIS;
        let record = match self.selection {
            Some(Subject::Entry(key)) if !is_rushing => self.timeline.past().entry(key),
            _ => None,
        };
        let about = record.map(|record| (self.revision, record.entry.key));
        if about != self.foresight.about {
            self.foresight = Foresight {
                about,
                search: record.map(|record| Search::new(&self.timeline, &record.entry)),
                outlook: None,
            };
        }
        if let Some(search) = &mut self.foresight.search {
            self.foresight.outlook = (0..SLICE).find_map(|_| search.advance(&self.timeline));
            self.foresight.search.take_if(|_| self.foresight.outlook.is_some());
        }
    }

    pub(super) fn watch_future(&mut self, ending: Fate) {
        let (Some((_, entry)), Some(outlook)) = (self.foresight.about, &self.foresight.outlook) else { return };
        let Some(commands) = (if ending == Fate::Committed { &outlook.commit } else { &outlook.overwrite }).clone()
        else {
            return;
        };
        let (start, mut fork) = (self.timeline.cursor(), self.fork_for_reader());
        if let Err(refusal) = commands.iter().try_for_each(|action| fork.apply(action.clone()).map(drop)) {
            self.refuse(&refusal);
            return;
        }
        // From one future into another, the way back still leads to the real run.
        let home = self.detour.take().map_or_else(|| self.timeline.clone(), |detour| detour.home);
        self.replace(fork);
        self.detour = Some(Detour { home, entry, ending, commands, edit: self.edits });
        self.selection = Some(Subject::Entry(entry));
        self.animate_from(start);
    }

    pub(super) fn come_home(&mut self) {
        if let Some(Detour { home, entry, .. }) = self.detour.take() {
            self.replace(home);
            self.selection = self.timeline.past().entry(entry).map(|_| Subject::Entry(entry));
        }
    }

    /// The run to save, which is never a mere possibility.
    pub fn real_timeline(&self) -> &Timeline {
        self.detour.as_ref().map_or(&self.timeline, |detour| &detour.home)
    }
}
