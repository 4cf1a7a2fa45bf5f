//! Each way in which work could be lost.

use super::{draft, finish_background_work, script};
use crate::state::{
    Autosave, CourseProgress, EditorAction, FutureAction, Intent, Load, OPENING, Origin, PanelAction, PlaybackAction,
    Purpose, Session, StepResult, Storage, UndoAction,
};
use raftlens::model::Fate;
use raftlens::script::play;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Default)]
struct Memory {
    items: Rc<RefCell<BTreeMap<String, String>>>,
    is_full: Rc<Cell<bool>>,
    clock: Rc<Cell<u64>>,
}

impl Storage for Memory {
    fn keys(&self) -> Vec<String> {
        self.items.borrow().keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> bool {
        self.items.borrow_mut().extend((!self.is_full.get()).then(|| (key.into(), value.into())));
        !self.is_full.get()
    }

    fn remove(&self, key: &str) {
        self.items.borrow_mut().remove(key);
    }
}

struct BrowserTab {
    session: Session,
    autosave: Autosave,
    shared: Memory,
    own: Memory,
}

impl BrowserTab {
    fn open(shared: &Memory) -> Self {
        Self::load(shared.clone(), Memory::default())
    }

    fn load(shared: Memory, own: Memory) -> Self {
        shared.clock.set(shared.clock.get() + 10);
        let mut autosave = Autosave::new(Box::new(shared.clone()), Box::new(own.clone()), shared.clock.get() as u32);
        let intents = autosave.restore();
        let mut tab = Self { session: Session::new(play(OPENING).unwrap()), autosave, shared, own };
        intents.into_iter().for_each(|intent| tab.send(intent));
        tab
    }

    fn reload(self) -> Self {
        Self::load(self.shared, self.own)
    }

    fn send(&mut self, intent: impl Into<Intent>) {
        self.session.dispatch(intent.into());
        self.shared.clock.set(self.shared.clock.get() + 10);
        self.autosave.keep(&self.session, self.shared.clock.get(), false);
    }

    fn type_in(&mut self, lines: &str) {
        self.send(Load::typed(lines.replace("; ", "\n")));
    }

    /// The last line of everything on the shelf, latest first.
    fn endings(&self) -> Vec<String> {
        self.autosave.shelf.items().iter().map(|item| item.content.text().lines().last().unwrap().into()).collect()
    }
}

#[test]
fn every_fork_leaves_its_run_on_the_shelf() {
    let mut tab = BrowserTab::open(&Memory::default());
    assert!(tab.endings().is_empty());
    for node in 1..=3 {
        tab.send(PlaybackAction::Seek(6));
        tab.type_in(&format!("crash {node}"));
    }
    assert_eq!(tab.endings(), ["crash 3", "crash 2", "crash 1"]);
    assert_eq!(tab.autosave.shelf.items()[0].name, "My run, branch at step 6");
}

#[test]
fn links_open_as_new_runs_and_one_opened_twice_is_kept_once() {
    let mut tab = BrowserTab::open(&Memory::default());
    let link = |script: &str| Load::new(script.into(), Purpose::Reopen(Origin::Named("Shared link".into())));
    tab.type_in("crash 1");
    ["tick 5", "tick 2", "tick 5"].into_iter().for_each(|script| tab.send(link(script)));
    assert_eq!(tab.endings(), ["tick 5", "tick 2", "crash 1"]);
    tab.type_in("crash 2");
    assert_eq!(tab.endings(), ["crash 2", "tick 5", "tick 2", "crash 1"]);
}

#[test]
fn an_older_tab_writes_a_copy_and_each_tab_reloads_its_own() {
    let shared = Memory::default();
    let mut older = BrowserTab::open(&shared);
    older.type_in("crash 1");
    let mut newer = BrowserTab::open(&shared);
    newer.type_in("crash 2");
    older.send(PlaybackAction::Back);
    older.autosave.keep(&older.session, 1_000_000, true);
    assert_eq!(older.endings(), ["crash 2"]);
    older.send(PlaybackAction::Step);
    older.type_in("crash 3");
    assert_eq!(older.endings(), ["crash 3", "crash 2"]);
    assert!(script(&newer.reload().session).ends_with("crash 1; crash 2"));
    assert!(script(&older.reload().session).ends_with("crash 1; crash 3"));
}

#[test]
fn cancelling_a_restore_leaves_the_run_on_the_shelf() {
    let mut tab = BrowserTab::open(&Memory::default());
    tab.type_in("run 20000");
    finish_background_work(&mut tab.session);
    tab.send(Intent::Dismiss);
    let mut tab = tab.reload();
    tab.send(Intent::Cancel);
    tab.type_in("crash 1");
    assert_eq!(tab.endings(), ["crash 1", "run 20000"]);
}

#[test]
fn a_draft_survives_a_reload_until_it_is_run() {
    let mut tab = BrowserTab::open(&Memory::default());
    tab.send(EditorAction::Open);
    tab.send(EditorAction::Write("cluster 5".into()));
    tab.send(EditorAction::Console("cra".into()));
    let mut tab = tab.reload();
    assert_eq!((draft(&tab.session).as_str(), tab.session.editor.console.as_str()), ("cluster 5", "cra"));
    tab.send(Load::new("cluster 5".into(), Purpose::Rerun));
    let names: Vec<_> = tab.autosave.shelf.items().into_iter().map(|item| item.name).collect();
    assert_eq!(names, ["Edited script"]);
}

#[test]
fn what_a_full_storage_refuses_is_held_until_there_is_room() {
    let mut tab = BrowserTab::open(&Memory::default());
    tab.type_in("crash 1");
    tab.shared.is_full.set(true);
    tab.type_in("cluster 5");
    assert_eq!((tab.autosave.shelf.unsaved().len(), tab.endings()), (1, vec!["cluster 5".into(), "crash 1".into()]));
    tab.shared.is_full.set(false);
    let oldest = tab.autosave.shelf.items().pop().unwrap();
    tab.autosave.shelf.remove(&oldest.key);
    assert_eq!(tab.reload().endings(), ["cluster 5"]);
}

#[test]
fn what_each_release_stored_is_on_the_shelf_and_in_the_progress() {
    let first = include_str!("../../../tests/fixtures/storage-09a2bb6.json");
    let second = include_str!("../../../tests/fixtures/storage-54390b1.json");
    for (storage, endings, twin, result) in [
        (first, ["crash 4", "crash 6", "junk"], None, StepResult::Passed),
        (second, ["cluster 5 oops", "run 9", "crash 2"], Some("mend"), StepResult::Helped),
    ] {
        let shared = Memory::default();
        *shared.items.borrow_mut() = serde_json::from_str(storage).unwrap();
        let tab = BrowserTab::open(&shared).reload();
        assert_eq!(tab.endings(), endings);
        assert_eq!((tab.session.moment().twin.map(|twin| twin.change).as_deref(), tab.session.notice), (twin, None));
        assert_eq!(
            CourseProgress::parse(&shared.get("raftlens.progress").unwrap()).of("who-leads").of(3),
            Some(result)
        );
    }
}

#[test]
fn a_run_from_before_the_shelf_stays_where_it_is_until_there_is_room() {
    let shared = Memory::default();
    shared.set("raftlens.run", "raftlens 1 1\ncrash 1\n");
    shared.is_full.set(true);
    let tab = BrowserTab::open(&shared);
    assert_eq!((script(&tab.session).as_str(), shared.keys()), ("crash 1", vec!["raftlens.run".into()]));
    shared.is_full.set(false);
    assert_eq!((tab.reload().endings(), shared.get("raftlens.run")), (vec!["crash 1".into()], None));
}

#[test]
fn a_branch_that_loads_just_before_an_example_leaves_its_trunk() {
    let mut tab = BrowserTab::open(&Memory::default());
    tab.type_in("crash 1");
    tab.send(PlaybackAction::Back);
    tab.type_in("run 20000");
    tab.type_in("run 20000");
    tab.type_in("cluster 5");
    while tab.session.has_background_work() {
        tab.send(Intent::Continue);
    }
    assert_eq!(tab.endings(), ["cluster 5", "run 20000", "crash 1"]);
}

#[test]
fn a_save_that_failed_never_lands_on_another_tabs_work() {
    let shared = Memory::default();
    let mut first = BrowserTab::open(&shared);
    first.type_in("crash 1");
    shared.is_full.set(true);
    first.type_in("crash 2");
    shared.is_full.set(false);
    BrowserTab::open(&shared).type_in("crash 3");
    first.type_in("restart 2");
    assert_eq!(first.endings(), ["restart 2", "crash 3"]);
}

#[test]
fn undoing_in_one_tab_takes_nothing_from_another() {
    let shared = Memory::default();
    let mut first = BrowserTab::open(&shared);
    first.type_in("crash 1");
    let mut second = BrowserTab::open(&shared);
    first.send(UndoAction::Undo);
    second.autosave.keep(&second.session, 1_000_000, true);
    assert!(script(&second.reload().session).ends_with("crash 1"));
}

#[test]
fn a_future_is_kept_once_the_reader_steers_it() {
    let mut tab = BrowserTab::open(&Memory::default());
    tab.send(PanelAction::ShowTab(Some(crate::state::Tab::Inspect)));
    tab.type_in("propose 1 x=1");
    finish_background_work(&mut tab.session);
    tab.send(FutureAction::Watch(Fate::Committed));
    assert_eq!(tab.endings(), ["propose 1 x=1"]);
    tab.type_in("crash 3");
    tab.send(FutureAction::Return);
    assert_eq!(tab.endings(), ["crash 3", "propose 1 x=1"]);
}

#[test]
fn a_draft_keeps_what_was_typed_during_a_load_and_takes_no_other_runs_lines() {
    let mut tab = BrowserTab::open(&Memory::default());
    tab.send(EditorAction::OpenOn("run 20000".into(), Origin::Unnamed));
    tab.send(Load::new("run 20000".into(), Purpose::Rerun));
    tab.send(EditorAction::Write("cluster 7".into()));
    finish_background_work(&mut tab.session);
    tab.type_in("cluster 5");
    tab.type_in("crash 5");
    assert_eq!(draft(&tab.session), "cluster 7");
    tab.send(EditorAction::PutAside);
    assert!(tab.session.editor.draft.is_none() && tab.endings().contains(&"cluster 7".into()));
}

#[test]
fn acting_in_the_past_of_a_steered_future_keeps_it_and_can_be_undone() {
    let mut tab = BrowserTab::open(&Memory::default());
    tab.send(PanelAction::ShowTab(Some(crate::state::Tab::Inspect)));
    tab.type_in("propose 1 x=1");
    finish_background_work(&mut tab.session);
    tab.send(FutureAction::Watch(Fate::Committed));
    tab.type_in("crash 3");
    tab.send(PlaybackAction::Seek(tab.session.run.timeline().end() - 1));
    tab.type_in("crash 2");
    assert_eq!(tab.endings(), ["crash 2", "crash 3", "propose 1 x=1"]);
    for last in ["crash 3", "propose 1 x=1"] {
        tab.send(crate::state::UndoAction::Undo);
        assert!(script(&tab.session).ends_with(last));
    }
}

#[test]
fn a_backup_adds_what_is_missing_and_replaces_nothing() {
    use crate::state::Backup;
    let (mut old, mut new) = (BrowserTab::open(&Memory::default()), BrowserTab::open(&Memory::default()));
    old.type_in("crash 1");
    old.send(EditorAction::OpenOn("half \"done".into(), Origin::Unnamed));
    old.shared.set("raftlens.shelf.9.9", "from a later raftlens");
    new.type_in("crash 2");
    let file = Backup { shelf: old.autosave.shelf.export(), progress: "p".into() }.print();
    let backup = Backup::parse(&file).unwrap();
    assert_eq!([(); 2].map(|()| new.autosave.shelf.import(&backup.shelf)), [3, 0]);
    assert!(backup.shelf.iter().all(|text| new.autosave.shelf.export().contains(text)));
    assert!(new.endings().contains(&"crash 2".into()));
    assert!(Backup::parse(&file[..file.len() - 1]).is_err());
    assert!(Backup::parse(r#"{"raftlens-backup": 2}"#).unwrap_err().contains("version 2"));
}
