//! Keeps the playground's work on the shelf as it changes, and never over another tab's.

use super::editor::EditorAction;
use super::examples::OPENING;
use super::intent::Intent;
use super::loader::{Load, Purpose};
use super::migrations;
use super::panels::PanelAction;
use super::session::Session;
use super::shelf::{Item, ItemContent, Shelf, Storage};
use super::undo::{Identity, Origin, RunState};
use raftlens::share::Moment;
use std::collections::BTreeMap;

/// Keys of the tab's own storage.
const OPEN_RUN: &str = "raftlens.open";
const OPEN_DRAFT: &str = "raftlens.draft";
const CONSOLE: &str = "raftlens.console";
const BRANCH: &str = ", branch at step ";

/// Where something is on the shelf, and its text as this tab last read or wrote it there.
#[derive(Clone)]
struct ShelfPlace {
    key: String,
    text: String,
}

pub struct Autosave {
    pub shelf: Shelf,
    tab: Box<dyn Storage>,
    /// By serial.
    runs: BTreeMap<u32, ShelfPlace>,
    /// What has been taken from the shelf to be opened, latest last.
    taken: Vec<ShelfPlace>,
    /// The serial of the draft in the editor, and its place once it has one.
    draft: Option<(u32, Option<ShelfPlace>)>,
    /// The serial and the edit of the run when it was last kept.
    kept: (u32, u64),
}

impl Autosave {
    /// `shared` is the same for every tab, and `tab` outlives only a reload.
    pub fn new(shared: Box<dyn Storage>, tab: Box<dyn Storage>, tab_number: u32) -> Self {
        let mut shelf = Shelf::new(shared, tab_number);
        migrations::shelve_old_runs(&mut shelf);
        Self { shelf, tab, runs: BTreeMap::new(), taken: Vec::new(), draft: None, kept: (0, 0) }
    }

    /// What brings back this tab's work, or in a new tab the latest run.
    pub fn restore(&mut self) -> Vec<Intent> {
        let open = |name| self.tab.get(name).and_then(|key| self.shelf.get(&key));
        let is_run = |item: &Item| !matches!(item.content, ItemContent::Draft(_));
        let items = [open(OPEN_DRAFT), open(OPEN_RUN).or_else(|| self.shelf.items().into_iter().find(is_run))];
        let console = self.tab.get(CONSOLE).map(|text| EditorAction::Console(text).into());
        items.into_iter().flatten().flat_map(|item| self.open(item)).chain(console).collect()
    }

    pub fn open(&mut self, Item { key, content, name, .. }: Item) -> Vec<Intent> {
        self.taken.push(ShelfPlace { key: key.clone(), text: content.text().into() });
        match content {
            ItemContent::Run(moment) => vec![Load::at(moment, Purpose::Reopen(Origin::Shelf(key))).into()],
            ItemContent::Draft(text) => {
                vec![EditorAction::OpenOn(text, Origin::Shelf(key)).into(), PanelAction::ShowScript(true).into()]
            }
            ItemContent::Unreadable(_, why) => {
                vec![Intent::Notify(format!("“{name}” cannot be opened: {why}. It stays under Runs, to be exported."))]
            }
        }
    }

    /// The key of the run on the screen, if that is on the shelf.
    pub fn open_key(&self) -> Option<String> {
        self.tab.get(OPEN_RUN)
    }

    /// Call this after every intent. A mere move of the cursor is kept only if it `must_catch_up`.
    pub fn keep(&mut self, session: &Session, now: u64, must_catch_up: bool) {
        let (identity, run) = (&session.changes.identity, &session.run);
        let (serial, edits) = self.kept;
        let is_another_run = identity.serial != serial;
        if let Some(left) = session.changes.left.as_ref().filter(|_| is_another_run) {
            self.keep_run(left, now.saturating_sub(1));
        }
        if is_another_run || session.is_due_to_be_kept(edits) || must_catch_up {
            self.kept = (identity.serial, run.edits());
            let is_steered = session.futures.preview.as_ref().is_some_and(|preview| preview.edit != run.edits());
            if let Some(identity) = session.changes.preview.clone().filter(|_| is_steered) {
                self.keep_run(&RunState { identity, moment: Moment::of(run.timeline()) }, now);
            }
            let key = self.keep_run(&RunState { identity: identity.clone(), moment: session.real_moment() }, now);
            self.remember(OPEN_RUN, key.as_deref());
        }
        self.keep_draft(session, now, must_catch_up);
        self.remember(CONSOLE, Some(&*session.editor.console).filter(|text| !text.is_empty()));
    }

    /// Returns its key, unless it is not worth keeping.
    fn keep_run(&mut self, RunState { identity, moment }: &RunState, now: u64) -> Option<String> {
        let place = self.runs.get(&identity.serial).cloned().or_else(|| self.place_taken_for(identity));
        if place.is_none() {
            // One link opened twice is one run, until the reader adds to it.
            let is_same =
                |item: &Item| matches!(&item.content, ItemContent::Run(other) if other.script == moment.script);
            let same = self.shelf.items().into_iter().find(is_same);
            if let Some(same) = same.clone() {
                self.shelf.put(Item { content: ItemContent::Run(moment.clone()), saved_at: now, ..same });
            }
            if same.is_some() || (moment.script == OPENING && identity.serial == 0) {
                return same.map(|same| same.key);
            }
        }
        let name = match &identity.origin {
            Origin::Named(name) => name.clone(),
            Origin::Branch(of, step) => {
                let trunk = self.runs.get(of).and_then(|place| self.shelf.get(&place.key));
                let trunk = trunk.as_ref().and_then(|trunk| trunk.name.split(BRANCH).next());
                format!("{}{BRANCH}{step}", trunk.unwrap_or("My run"))
            }
            Origin::Unnamed | Origin::Shelf(_) => "My run".into(),
        };
        let place = self.put(place, name, ItemContent::Run(moment.clone()), now);
        self.runs.insert(identity.serial, place.clone());
        Some(place.key)
    }

    fn keep_draft(&mut self, session: &Session, now: u64, must_catch_up: bool) {
        let earlier = self.draft.take();
        let Some(draft) = &session.editor.draft else {
            if let Some((serial, Some(place))) = earlier {
                self.remember(OPEN_DRAFT, None);
                let is_finished = session.editor.put_aside != Some(serial);
                if is_finished && self.shelf.get(&place.key).is_some_and(|item| item.content.text() == place.text) {
                    self.shelf.remove(&place.key);
                }
            }
            return;
        };
        let serial = draft.identity.serial;
        let same = earlier.filter(|(earlier, _)| *earlier == serial).and_then(|(_, place)| place);
        let mut place = same.or_else(|| self.place_taken_for(&draft.identity));
        if draft.is_own_work && (must_catch_up || place.as_ref().is_none_or(|place| place.text != draft.text)) {
            place = Some(self.put(place, "Unfinished script".into(), ItemContent::Draft(draft.text.clone()), now));
        }
        self.remember(OPEN_DRAFT, place.as_ref().map(|place| &*place.key));
        self.draft = Some((serial, place));
    }

    fn place_taken_for(&self, identity: &Identity) -> Option<ShelfPlace> {
        let Origin::Shelf(key) = &identity.origin else { return None };
        self.taken.iter().rfind(|place| place.key == *key).cloned()
    }

    /// Writes in `place`, unless what is there is no longer what this tab knew. Then it writes a copy.
    fn put(&mut self, place: Option<ShelfPlace>, name: String, content: ItemContent, saved_at: u64) -> ShelfPlace {
        let stored = place.as_ref().and_then(|place| self.shelf.get(&place.key));
        let (key, name) = match (place, stored) {
            (Some(place), Some(stored)) if stored.content == content => {
                return ShelfPlace { text: content.text().into(), ..place };
            }
            (Some(place), Some(stored)) if stored.content.text() == place.text => (place.key, stored.name),
            (Some(place), stored) if place.text == content.text() && !would_be_lost(&content, stored.as_ref()) => {
                return place;
            }
            (_, Some(stored)) => {
                (self.shelf.new_key(), format!("{}, continued", stored.name.trim_end_matches(", continued")))
            }
            (_, None) => (self.shelf.new_key(), name),
        };
        ShelfPlace { text: content.text().into(), key: self.shelf.put(Item { key, name, saved_at, content }) }
    }

    fn remember(&self, name: &str, value: Option<&str>) {
        match value {
            _ if self.tab.get(name).as_deref() == value => {}
            Some(value) => drop(self.tab.set(name, value)),
            None => self.tab.remove(name),
        }
    }
}

/// Whether another tab has taken away what this one shows. A run that the reader deleted stays deleted.
fn would_be_lost(shown: &ItemContent, stored: Option<&Item>) -> bool {
    // More ticks change only the count at the end of the last line.
    let stem = shown.text().trim_end().trim_end_matches(|letter: char| letter.is_ascii_digit());
    stored.map_or(matches!(shown, ItemContent::Draft(_)), |stored| !stored.content.text().starts_with(stem))
}
