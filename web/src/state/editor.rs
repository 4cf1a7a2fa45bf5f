//! Text that the reader has typed, and not yet run.

use super::draft_merge::with_same_change;
use super::loader::{Load, Purpose};
use super::undo::{Identity, Origin};
use raftlens::script::print_script;
use raftlens::timeline::Timeline;

#[derive(Clone, Debug, PartialEq)]
pub enum EditorAction {
    Console(String),
    /// Opens the editor on the run's script.
    Open,
    /// Opens it on other text.
    OpenOn(String, Origin),
    Write(String),
    Discard,
    /// Closes it, and leaves the draft on the shelf.
    PutAside,
}

pub struct Draft {
    pub identity: Identity,
    pub text: String,
    /// Whether it is anything but the run's own script.
    pub is_own_work: bool,
    /// None if it comes from the shelf or from a file.
    source: Option<DraftSource>,
}

/// The run that a draft was made from, and whose changes it takes in.
struct DraftSource {
    /// Of that run and its branches.
    serials: Vec<u32>,
    /// As it was when the draft last followed it.
    script: String,
}

#[derive(Default)]
pub struct Editor {
    pub console: String,
    pub draft: Option<Draft>,
    /// The serial of the draft that was last put aside.
    pub put_aside: Option<u32>,
    drafts_opened: u32,
}

impl Editor {
    pub(super) fn reduce(&mut self, action: EditorAction, timeline: &Timeline, run: &Identity) {
        match (action, &mut self.draft) {
            (EditorAction::Console(text), _) => self.console = text,
            (EditorAction::Open, _) => {
                self.open(String::new(), Origin::Unnamed, false);
                self.follow(timeline, run);
            }
            (EditorAction::OpenOn(text, origin), _) => self.open(text, origin, true),
            (EditorAction::Write(text), Some(draft)) => (draft.text, draft.is_own_work) = (text, true),
            (EditorAction::Write(_) | EditorAction::Discard, _) => self.draft = None,
            (EditorAction::PutAside, _) => self.put_aside = self.draft.take().map(|draft| draft.identity.serial),
        }
    }

    fn open(&mut self, text: String, origin: Origin, is_own_work: bool) {
        self.drafts_opened += 1;
        self.draft =
            Some(Draft { identity: Identity { serial: self.drafts_opened, origin }, text, is_own_work, source: None });
    }

    /// Clears the text that `load` has played, but not what was typed while it loaded.
    pub(super) fn note_played(&mut self, load: &Load) {
        if self.console == load.script {
            self.console.clear();
        }
        self.draft.take_if(|draft| load.purpose == Purpose::Rerun && draft.text == load.script);
    }

    /// Keeps an open editor up with the run on the screen, which has changed.
    pub(super) fn follow(&mut self, timeline: &Timeline, run: &Identity) {
        let Some(draft) = &mut self.draft else { return };
        let script = print_script(timeline);
        if !draft.is_own_work {
            (draft.text, draft.source) = (script.clone(), Some(DraftSource { serials: vec![run.serial], script }));
        } else if let Some(source) = &mut draft.source {
            let is_branch = matches!(run.origin, Origin::Branch(trunk, _) if source.serials.contains(&trunk));
            if is_branch && !source.serials.contains(&run.serial) {
                source.serials.push(run.serial);
            }
            if source.serials.contains(&run.serial)
                && let Some(text) = with_same_change(&draft.text, &source.script, &script)
            {
                (draft.text, source.script) = (text, script);
            }
        }
    }
}
