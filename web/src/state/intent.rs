use super::{EditorAction, FutureAction, LessonAction, Load, PanelAction, PlaybackAction, Purpose, UndoAction};
use derive_more::From;
use raftlens::model::{Action, Names};
use raftlens::share::StoredTwin;

/// Something that the reader, a timer or a host page asks for.
#[derive(Clone, PartialEq, From)]
pub enum Intent {
    Act(Action),
    Load(Load),
    Playback(PlaybackAction),
    Panels(PanelAction),
    Editor(EditorAction),
    Lesson(LessonAction),
    Future(FutureAction),
    Undo(UndoAction),
    Names(Names),
    /// Shows this twin beside the run, or none.
    Compare(Option<StoredTwin>),
    #[from(skip)]
    Notify(String),
    /// Tells of something that was done.
    #[from(skip)]
    Warn(String),
    Dismiss,
    /// Does the next slice of a long script or a search.
    Continue,
    /// Gives up on the script that is loading.
    Cancel,
}

impl Intent {
    /// Whether it leaves the last notice on the screen.
    pub(super) fn is_passive(&self) -> bool {
        matches!(
            self,
            Self::Continue
                | Self::Panels(_)
                | Self::Editor(_)
                | Self::Playback(PlaybackAction::Beat | PlaybackAction::Pause)
        )
    }

    pub(super) fn adds_commands(&self) -> bool {
        matches!(self, Self::Act(_) | Self::Load(Load { purpose: Purpose::Append | Purpose::Fill, .. }))
    }

    /// Whether it would change a run that is about to be replaced.
    pub(super) fn must_wait_for_loading(&self) -> bool {
        match self {
            Self::Playback(action) => {
                !matches!(action, PlaybackAction::Pause | PlaybackAction::Speed(_) | PlaybackAction::SetStride(_))
            }
            Self::Compare(_) | Self::Names(_) | Self::Lesson(_) | Self::Future(_) | Self::Undo(_) => true,
            _ => self.adds_commands(),
        }
    }
}
