use super::Ui;
use raftlens::explain::{Mark, Subject};
use raftlens::lesson::Lesson;
use raftlens::model::{Action, Fate};
use raftlens::share::Moment;
use std::rc::Rc;

/// Something that the reader, a timer or a host page asks for.
#[derive(Clone)]
pub enum Intent {
    Act(Action),
    /// Script lines to play from the cursor.
    Type(String),
    /// A line that a form has made, which the reader has not seen.
    Fill(String),
    /// A whole script, to open at its end.
    Rerun(String),
    /// A whole script, to play from its start.
    Watch(String),
    Open(Moment),
    /// Does the next slice of a long script or a search.
    Continue,
    Cancel,
    Seek(usize),
    Step,
    Jump(Mark),
    Play,
    Pause,
    /// The playback timer has fired.
    Beat,
    /// A place in [`super::SPEEDS`].
    Speed(usize),
    Select(Option<Subject>),
    Notify(Option<String>),
    /// Changes only how things are shown.
    Ui(Rc<dyn Fn(&mut Ui)>),
    Tour(TourIntent),
    /// Shows why nothing is happening, or hides that again.
    AskWhyStalled,
    /// Plays the selected entry's way to this ending, on a fork.
    Foresee(Fate),
    ComeHome,
    /// Turns chaos on with a seed, or off.
    Chaos(Option<u64>),
}

#[derive(Clone)]
pub enum TourIntent {
    /// A lesson, the step to open, and the steps already passed.
    Begin(Rc<Lesson>, usize, Vec<usize>),
    Go(usize),
    Answer(usize),
    Hint,
    ShowMe,
}

impl Intent {
    pub fn ui(change: impl Fn(&mut Ui) + 'static) -> Self {
        Self::Ui(Rc::new(change))
    }

    /// Whether it can come with no one having read the notice on the screen.
    pub(super) fn is_passive(&self) -> bool {
        matches!(self, Self::Continue | Self::Beat | Self::Pause | Self::Ui(_) | Self::Open(_))
    }
}
