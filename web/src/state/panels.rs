//! Choices about what is shown, which never affect the run.

use raftlens::explain::Subject;
use raftlens::lesson::Lesson;
use raftlens::model::{Action, Control, Keyword};
use raftlens::picture::{Audience, Target};
use strum::{Display, IntoStaticStr, VariantArray};

/// A word of a widget's `panels`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Panel {
    Lanes,
    Cluster,
    Sequence,
    Story,
    Logs,
    Sentence,
    Controls,
    Inspector,
    Script,
}

impl Panel {
    /// Those that a lesson's steps bring forward with `tabs:`.
    pub fn named_by(lesson: &Lesson) -> impl Iterator<Item = Self> {
        let names = lesson.steps.iter().flat_map(|step| &step.tabs);
        names.map(|name| ViewKind::named(name).map_or(Self::Inspector, ViewKind::panel))
    }
}

/// What the stage shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub enum ViewKind {
    #[default]
    Lanes,
    Ring,
    Sequence,
    Story,
}

impl ViewKind {
    /// Its word names it in lessons and links too.
    pub fn panel(self) -> Panel {
        match self {
            Self::Lanes => Panel::Lanes,
            Self::Ring => Panel::Cluster,
            Self::Sequence => Panel::Sequence,
            Self::Story => Panel::Story,
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|view| view.panel().word() == word)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
pub enum Tab {
    Inspect,
    Network,
    Members,
    Clients,
    Autopilot,
    Safety,
    Rules,
    Twin,
}

/// A log line that the run was opened to show.
#[derive(Clone, Debug, PartialEq)]
pub struct Quotation {
    /// Whose line it is.
    pub label: String,
    pub line: String,
    pub cursor: usize,
}

/// What an author has chosen for a widget.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Embedding {
    pub panels: Vec<Panel>,
    /// The only commands that the reader has, if they are limited.
    pub controls: Option<Vec<Control>>,
    /// Whether it is only to be watched.
    pub is_figure: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PanelAction {
    Select(Option<Subject>),
    /// Selects it, and opens the inspector on it.
    Inspect(Subject),
    /// The pointer is on a word that names this.
    PointAt(Option<Subject>),
    ShowView(ViewKind),
    /// None closes the inspector.
    ShowTab(Option<Tab>),
    ShowScript(bool),
    ShowBallots(bool),
    /// Opens the inspector on who could win.
    ShowElections,
    Present(bool),
    Quote(Option<Quotation>),
    /// What a link asks for.
    Look(ViewKind, Option<Subject>),
    /// Makes this a widget.
    Embed(Embedding),
}

impl PanelAction {
    /// Reads what [`Panels::link_suffix`] wrote after a link's data, and passes over anything else.
    pub fn of_link(fragment: &str) -> Self {
        let words = || fragment.split('/').skip(3).map(|word| word.trim_end_matches(['.', ',', ')']));
        let view = words().find_map(ViewKind::named).unwrap_or_default();
        Self::Look(view, words().find_map(|word| Target::parse(word)?.subject()))
    }
}

#[derive(Default)]
pub struct Panels {
    pub selection: Option<Subject>,
    pub pointed_at: Option<Subject>,
    pub shows_ballots: bool,
    pub is_presenting: bool,
    pub quotation: Option<Quotation>,
    view: ViewKind,
    tab: Option<Tab>,
    is_script_open: bool,
    /// None on the page, which has everything.
    embedded: Option<Embedding>,
}

impl Panels {
    pub(super) fn reduce(&mut self, action: PanelAction) {
        match action {
            PanelAction::Select(subject) => self.selection = subject,
            PanelAction::Inspect(subject) => (self.selection, self.tab) = (Some(subject), Some(Tab::Inspect)),
            PanelAction::PointAt(subject) => self.pointed_at = subject,
            PanelAction::ShowView(view) => self.view = view,
            PanelAction::ShowTab(tab) => self.tab = tab,
            PanelAction::ShowScript(is_open) => self.is_script_open = is_open,
            PanelAction::ShowBallots(is_open) => self.shows_ballots = is_open,
            PanelAction::ShowElections => {
                (self.selection, self.tab, self.shows_ballots) = (None, Some(Tab::Inspect), true)
            }
            PanelAction::Present(is_on) => (self.is_presenting, self.tab) = (is_on, self.tab.filter(|_| !is_on)),
            PanelAction::Quote(quotation) => self.quotation = quotation,
            PanelAction::Look(view, selection) => {
                (self.view, self.selection) = (view, selection);
                self.tab = selection.map(|_| Tab::Inspect).or(self.tab);
            }
            PanelAction::Embed(embedding) => self.embedded = Some(embedding),
        }
    }

    pub fn link_suffix(&self) -> String {
        let view = (self.view != ViewKind::default()).then(|| format!("/{}", self.view.panel().word()));
        view.into_iter().chain(self.selection.map(|subject| format!("/{}", Target::Subject(subject)))).collect()
    }

    pub fn audience(&self) -> Audience {
        if self.is_presenting { Audience::Hall } else { Audience::Reader }
    }

    /// Whether stepping stays within the run, as it does in a talk or a figure.
    pub fn is_a_showing(&self) -> bool {
        self.is_presenting || self.is_figure()
    }

    pub fn is_widget(&self) -> bool {
        self.embedded.is_some()
    }

    pub fn has(&self, panel: Panel) -> bool {
        self.embedded.as_ref().is_none_or(|embedding| embedding.panels.contains(&panel))
    }

    pub fn is_figure(&self) -> bool {
        self.embedded.as_ref().is_some_and(|embedding| embedding.is_figure)
    }

    pub fn controls(&self) -> Option<&[Control]> {
        self.embedded.as_ref()?.controls.as_deref()
    }

    /// Whether a widget's `controls` let the reader give this command.
    pub fn permits(&self, action: &Action) -> bool {
        self.controls().zip(Control::of(action)).is_none_or(|(controls, needed)| controls.contains(&needed))
    }

    /// Whether the lanes are given a height to fill. Otherwise they take what they need.
    pub fn has_fixed_height(&self) -> bool {
        !self.is_widget() || self.is_figure()
    }

    /// The view and the selection, as an action that brings them back.
    pub fn look(&self) -> PanelAction {
        PanelAction::Look(self.view, self.selection)
    }

    pub fn views(&self) -> impl Iterator<Item = ViewKind> {
        ViewKind::VARIANTS.iter().copied().filter(|view| self.has(view.panel()))
    }

    /// None in a widget that has no stage.
    pub fn view(&self) -> Option<ViewKind> {
        self.views().find(|&view| view == self.view).or(self.views().next())
    }

    pub fn tab(&self) -> Option<Tab> {
        self.tab.filter(|_| self.has(Panel::Inspector))
    }

    /// The lanes are the logs, so the grid stands in for them under the other views.
    pub fn shows_log_grid(&self) -> bool {
        (self.is_widget() && self.has(Panel::Logs)) || (self.has(Panel::Lanes) && self.view != ViewKind::Lanes)
    }

    pub fn shows_script(&self) -> bool {
        if self.is_widget() { self.has(Panel::Script) } else { self.is_script_open && !self.is_presenting }
    }
}
