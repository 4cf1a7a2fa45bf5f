//! Text that the reader has typed, and not yet run.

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
    /// False once another run has come on the screen, whose lines do not belong in it.
    takes_clicks: bool,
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
    pub(super) fn reduce(&mut self, action: EditorAction, timeline: &Timeline) {
        match (action, &mut self.draft) {
            (EditorAction::Console(text), _) => self.console = text,
            (EditorAction::Open, _) => self.open(print_script(timeline), Origin::Unnamed, false),
            (EditorAction::OpenOn(text, origin), _) => self.open(text, origin, true),
            (EditorAction::Write(text), Some(draft)) => (draft.text, draft.is_own_work) = (text, true),
            (EditorAction::Write(_) | EditorAction::Discard, _) => self.draft = None,
            (EditorAction::PutAside, _) => self.put_aside = self.draft.take().map(|draft| draft.identity.serial),
        }
    }

    fn open(&mut self, text: String, origin: Origin, is_own_work: bool) {
        self.drafts_opened += 1;
        self.draft = Some(Draft {
            identity: Identity { serial: self.drafts_opened, origin },
            text,
            is_own_work,
            takes_clicks: true,
        });
    }

    /// Clears the text that `load` has played, but not what was typed while it loaded.
    pub(super) fn note_played(&mut self, load: &Load) {
        if self.console == load.script {
            self.console.clear();
        }
        self.draft.take_if(|draft| load.purpose == Purpose::Rerun && draft.text == load.script);
        if let (Some(draft), Purpose::Open(_) | Purpose::Watch(_) | Purpose::Reopen(_)) =
            (&mut self.draft, &load.purpose)
        {
            draft.takes_clicks = !draft.is_own_work;
        }
    }

    /// Keeps an open editor up with a change of the run, of which `added` are the new lines.
    pub(super) fn follow(&mut self, timeline: &Timeline, added: &str) {
        match &mut self.draft {
            Some(draft) if !draft.is_own_work => draft.text = print_script(timeline),
            Some(draft) if draft.takes_clicks && !added.is_empty() => {
                draft.text = joined(draft.text.trim_end(), added.trim_end())
            }
            _ => {}
        }
    }
}

/// As in a run's own script, more rounds lengthen the line before them.
fn joined(text: &str, added: &str) -> String {
    let rounds = |line: &str| line.strip_prefix("run ")?.parse::<u32>().ok();
    let (earlier, last) = text.rsplit_once('\n').unwrap_or((text, ""));
    match rounds(last).zip(rounds(added)) {
        Some((done, more)) => format!("{earlier}\nrun {}\n", done.saturating_add(more)),
        None => format!("{text}\n{added}\n"),
    }
}
