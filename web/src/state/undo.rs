//! Which run is on the screen, and the way back through the reader's changes.

use raftlens::share::Moment;

const MOST_CHANGES: usize = 200;

/// Where a run or a draft came from, which decides its name and its place on the shelf.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Unnamed,
    Named(String),
    /// With its key there.
    Shelf(String),
    /// From the run with this serial, at this step.
    Branch(u32, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    pub serial: u32,
    pub origin: Origin,
}

/// A run as it was at some time.
#[derive(Clone, Debug, PartialEq)]
pub struct RunState {
    pub identity: Identity,
    pub moment: Moment,
}

#[derive(Clone, Copy, PartialEq)]
pub enum UndoAction {
    Undo,
    Redo,
}

/// How to undo or redo one change.
pub(super) enum UndoStep {
    CutAt(usize),
    Reopen(RunState),
}

pub struct Changes {
    pub identity: Identity,
    /// The run that was last on the screen before this one, as it was left.
    pub left: Option<RunState>,
    /// Of the latest possible future, which is a run of its own once the reader steers it.
    pub preview: Option<Identity>,
    runs_begun: u32,
    done: Vec<UndoStep>,
    undone: Vec<UndoStep>,
}

impl Default for Changes {
    fn default() -> Self {
        let identity = Identity { serial: 0, origin: Origin::Unnamed };
        Self { identity, left: None, preview: None, runs_begun: 0, done: Vec::new(), undone: Vec::new() }
    }
}

impl Changes {
    pub fn can(&self, action: UndoAction) -> bool {
        !(if action == UndoAction::Undo { &self.done } else { &self.undone }).is_empty()
    }

    /// `current` is the run on the screen, to which the opposite action will then lead.
    pub(super) fn reduce(&mut self, action: UndoAction, current: Moment) -> Option<UndoStep> {
        let (from, to) = match action {
            UndoAction::Undo => (&mut self.done, &mut self.undone),
            UndoAction::Redo => (&mut self.undone, &mut self.done),
        };
        let step = from.pop()?;
        to.push(UndoStep::Reopen(RunState { identity: self.identity.clone(), moment: current }));
        Some(step)
    }

    pub(super) fn grew_from(&mut self, cursor: usize) {
        self.push(UndoStep::CutAt(cursor));
    }

    /// A new run takes the place of the one that was at `left`.
    pub(super) fn begin(&mut self, origin: Origin, left: Moment) {
        self.push(UndoStep::Reopen(RunState { identity: self.identity.clone(), moment: left.clone() }));
        self.runs_begun += 1;
        self.switch_to(Identity { serial: self.runs_begun, origin }, left);
    }

    pub(super) fn begin_preview(&mut self, cursor: usize) {
        self.runs_begun += 1;
        self.preview = Some(Identity { serial: self.runs_begun, origin: Origin::Branch(self.identity.serial, cursor) });
    }

    /// The latest possible future takes the place of the run that was at `left`.
    pub(super) fn adopt_preview(&mut self, left: Moment) {
        if let Some(identity) = self.preview.take() {
            self.push(UndoStep::Reopen(RunState { identity: self.identity.clone(), moment: left.clone() }));
            self.switch_to(identity, left);
        }
    }

    pub(super) fn switch_to(&mut self, identity: Identity, left: Moment) {
        if identity != self.identity {
            self.left = Some(RunState { identity: std::mem::replace(&mut self.identity, identity), moment: left });
        }
    }

    pub(super) fn forget(&mut self) {
        self.done.clear();
        self.undone.clear();
    }

    fn push(&mut self, step: UndoStep) {
        self.undone.clear();
        self.done.push(step);
        if self.done.len() > MOST_CHANGES {
            self.done.remove(0);
        }
    }
}
