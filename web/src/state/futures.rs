//! The selected entry's futures: searching for them in the background, and watching one on a fork.

use super::run::{Notice, Run, not_done};
use raftlens::model::{Action, EntryKey, Fate};
use raftlens::search::{Outlook, Search};
use raftlens::timeline::Timeline;

/// Attempts between chances for the page to answer the reader.
const SLICE: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum FutureAction {
    /// Plays the selected entry's way to this ending.
    Watch(Fate),
    Return,
}

/// A possible future on the screen, and the real run that it branched from.
pub struct Preview {
    pub real: Timeline,
    pub entry: EntryKey,
    pub ending: Fate,
    pub commands: Vec<Action>,
    /// Once the run has a later edit, the reader has steered away from this ending.
    pub edit: u64,
}

#[derive(Default)]
pub struct Futures {
    pub outlook: Option<Outlook>,
    pub preview: Option<Preview>,
    /// The revision and the entry that the search and the outlook are about.
    about: Option<(u64, EntryKey)>,
    search: Option<Search>,
}

impl Futures {
    /// Returns the entry to follow in the run that is now on the screen, if that has changed.
    pub(super) fn reduce(&mut self, action: FutureAction, run: &mut Run) -> Result<Option<EntryKey>, Notice> {
        let FutureAction::Watch(ending) = action else {
            let Some(Preview { real, entry, .. }) = self.preview.take() else { return Ok(None) };
            run.replace(real);
            return Ok(Some(entry));
        };
        let Some(((_, entry), commands)) = self.about.zip(self.way_to(ending).map(<[Action]>::to_vec)) else {
            return Ok(None);
        };
        let mut fork = run.fork();
        commands.iter().try_for_each(|action| fork.apply(action.clone()).map(drop)).map_err(not_done)?;
        fork.seek(run.timeline().cursor());
        let replaced = run.replace(fork);
        // From one future into another, the way back still leads to the real run.
        let real = self.preview.take().map_or(replaced, |preview| preview.real);
        self.preview = Some(Preview { real, entry, ending, commands, edit: run.edits() });
        Ok(Some(entry))
    }

    pub fn way_to(&self, ending: Fate) -> Option<&[Action]> {
        let outlook = self.outlook.as_ref()?;
        let commands = if ending == Fate::Committed { &outlook.commit } else { &outlook.overwrite };
        commands.as_deref().filter(|commands| !commands.is_empty())
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Starts afresh if the moment or the entry has changed, and then searches for one slice.
    pub(super) fn search(&mut self, run: &Run, entry: Option<EntryKey>) {
        let record = entry.and_then(|key| run.past().entry(key));
        let about = record.map(|record| (run.revision(), record.entry.key));
        if about != self.about {
            (self.about, self.outlook) = (about, None);
            self.search = record.map(|record| Search::new(run.timeline(), &record.entry));
        }
        if let Some(search) = &mut self.search {
            self.outlook = (0..SLICE).find_map(|_| search.advance(run.timeline()));
            self.search.take_if(|_| self.outlook.is_some());
        }
    }
}
