//! The one stateful component: it lays the panels out, and does what only a live DOM can.

use super::dom::{El, el};
use super::{Screen, inspector, keys, lesson, logs, narration, script_pane, stage, transport};
use crate::platform::{Store, browser};
use crate::state::{Intent, Pane, Tab};
use raftlens::explain::Subject;
use raftlens::script::print_script;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, ResizeObserver};
use yew::{Callback, Component, Context, Html, MouseEvent, NodeRef, Properties};

#[derive(Clone, Default, PartialEq)]
pub struct Layout {
    /// The panels that a widget's host asked for; None on the page, which shows them all.
    pub panels: Option<Vec<String>>,
    /// Opens the lesson's moment in the playground.
    pub on_take_away: Option<Callback<MouseEvent>>,
    /// The address that a lesson's last step leads to, and the link's label.
    pub onward: Option<(String, &'static str)>,
    /// Closes the offer made on a first visit, while that is shown.
    pub on_welcomed: Option<Callback<MouseEvent>>,
}

impl Layout {
    pub fn shows(&self, panel: &str) -> bool {
        self.panels.as_ref().is_none_or(|panels| panels.iter().any(|shown| shown.eq_ignore_ascii_case(panel)))
    }

    pub fn is_widget(&self) -> bool {
        self.panels.is_some()
    }
}

#[derive(Properties, PartialEq)]
pub struct LensProps {
    pub store: Store,
    pub layout: Layout,
}

pub struct Lens {
    root: NodeRef,
    _watching: Rc<Callback<()>>,
    resizing: Option<(ResizeObserver, Closure<dyn Fn()>)>,
    had_focus: bool,
    /// What was last drawn, to tell what has changed since.
    drawn: Option<Drawn>,
    /// The edit whose script was last left for host.js.
    rescued: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
struct Drawn {
    revision: u64,
    is_detour: bool,
    tabs: (u8, Option<Pane>, bool),
    /// The lesson's step, and how much of its feedback is showing.
    lesson: Option<(usize, (usize, bool))>,
}

impl Component for Lens {
    type Message = ();
    type Properties = LensProps;

    fn create(context: &Context<Self>) -> Self {
        let _watching = context.props().store.watch(context.link().callback(|()| ()));
        Self { root: NodeRef::default(), _watching, resizing: None, had_focus: false, drawn: None, rescued: None }
    }

    fn update(&mut self, _: &Context<Self>, (): ()) -> bool {
        self.had_focus = self.has_focus();
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let LensProps { store, layout } = context.props();
        let session = store.session();
        let (view, past) = (&session.view, session.timeline.past());
        let screen = Screen { session: &session, view, past, layout, store, highlighted: session.highlighted() };
        let keyboard = store.clone();
        let selecting =
            Rc::new(|event: MouseEvent| keys::subject_at(&event).map(|subject| Intent::Select(Some(subject))));
        let root = panels(&screen).node_ref(&self.root).attr("tabindex", "-1").on_click(screen.on(selecting));
        root.on_key(Callback::from(move |event| keys::on_key(&keyboard, &event))).into()
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        let Some(root) = self.root.cast::<HtmlElement>() else { return };
        let store = &context.props().store;
        if is_first {
            self.resizing = watch_size(&root, store.clone());
        }
        let session = store.session();
        let now = Drawn {
            revision: session.revision,
            is_detour: session.detour.is_some(),
            tabs: (session.ui.stage as u8, session.ui.pane, session.ui.shows_heartbeats),
            lesson: session
                .tour
                .as_ref()
                .map(|tour| (tour.nth, (tour.hints_shown, tour.solved || tour.chosen.is_some()))),
        };
        let before = self.drawn.replace(now);
        if before != Some(now) {
            follow_the_run(&root, session.ui.log_scroll.is_none());
        }
        if before.map(|before| before.lesson) != Some(now.lesson) {
            lesson::bring_into_view(
                &root,
                before.and_then(|before| before.lesson).map(|(nth, _)| nth) == now.lesson.map(|(nth, _)| nth),
            );
        }
        // On a narrow page, the button that starts a future is far below the picture that plays it.
        if now.is_detour
            && before.is_some_and(|before| !before.is_detour)
            && root.client_width() < 1000
            && !context.props().layout.is_widget()
        {
            find(&root, ".stage").iter().for_each(|stage| stage.scroll_into_view());
        }
        if self.rescued.is_none_or(|edits| session.is_due_to_be_kept(edits)) {
            self.rescued = Some(session.edits);
            browser::keep_for_rescue(&root, &print_script(&session.timeline));
        }
        drop(session);
        // The focused button may have gone with the message that it dropped.
        if self.had_focus && !self.has_focus() {
            let _ = root.focus();
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        if let Some((observer, _)) = &self.resizing {
            observer.disconnect();
        }
    }
}

impl Lens {
    fn has_focus(&self) -> bool {
        self.root.cast::<Element>().is_some_and(|root| root.matches(":focus-within") == Ok(true))
    }
}

fn panels(screen: &Screen) -> El {
    let (session, layout) = (screen.session, screen.layout);
    let in_lesson = session.tour.is_some();
    // A lesson or a widget has a tab fewer: its logs stay beside the cluster.
    let has_tab = |pane: &Pane| match pane {
        Pane::Logs => !in_lesson && !layout.is_widget(),
        Pane::Inspector => layout.shows("inspector"),
        Pane::Script => !in_lesson && layout.shows("script"),
    };
    let tabs: Vec<Pane> = Pane::ALL.iter().copied().filter(has_tab).collect();
    let pane = session.ui.pane.filter(has_tab).or(tabs.first().copied());
    let tab = |&tab: &Pane| screen.tab(tab.label(), pane == Some(tab), Intent::ui(move |ui| ui.pane = Some(tab)));
    let pace = match session.playback.step_millis() {
        _ if !session.just_stepped => "still",
        _ if !session.playback.playing => "normal",
        0..200 => "still",
        200..900 => "quick",
        _ => "normal",
    };
    let is_acting_on_something =
        session.ui.tab == Tab::Inspect && matches!(session.selection, Some(Subject::Node(_) | Subject::Message(_)));
    let class = match (layout.is_widget(), in_lesson) {
        (true, true) => "lens widget teaching",
        (true, false) => "lens widget",
        (false, true) => "lens guided",
        (false, false) => "lens playground",
    };
    el("div", class)
        .attr("data-pane", pane.map_or("", Pane::label))
        .attr("data-pace", pace)
        .attr_if(is_acting_on_something, "data-acting", "")
        .maybe(session.tour.as_ref().map(|tour| lesson::panel(screen, tour)))
        .maybe(layout.on_welcomed.as_ref().map(script_pane::welcome))
        .child(
            el("div", "figures").maybe(stage::panel(screen)).maybe(layout.shows("logs").then(|| logs::panel(screen))),
        )
        .child(narration::panel(screen))
        .maybe(layout.shows("controls").then(|| transport::panel(screen)))
        .maybe((tabs.len() > 1).then(|| el("div", "tabs pane-tabs").children(tabs.iter().map(tab).collect())))
        .maybe(tabs.contains(&Pane::Inspector).then(|| inspector::panel(screen)).flatten())
        .maybe(tabs.contains(&Pane::Script).then(|| script_pane::panel(screen)))
}

fn find(root: &Element, selector: &str) -> Option<HtmlElement> {
    root.query_selector(selector).ok()??.dyn_into().ok()
}

fn watch_size(root: &Element, store: Store) -> Option<(ResizeObserver, Closure<dyn Fn()>)> {
    let figure = find(root, ".viewport").or_else(|| find(root, ".logs"))?;
    let measured = figure.clone();
    let measure = Closure::<dyn Fn()>::new(move || {
        let (size, store) = ((measured.client_width(), measured.client_height()), store.clone());
        // Drawing inside the observer's callback could resize what it observes, which browsers report as an error.
        gloo_timers::callback::Timeout::new(0, move || {
            store.dispatch(Intent::ui(move |ui| (ui.width, ui.height) = size))
        })
        .forget();
    });
    let observer = ResizeObserver::new(measure.as_ref().unchecked_ref()).ok()?;
    observer.observe(&figure);
    Some((observer, measure))
}

/// Scrolls each list to the present.
fn follow_the_run(root: &Element, logs_too: bool) {
    if let Some(list) = find(root, ".follows") {
        list.set_scroll_top(list.scroll_height());
    }
    if let Some(grid) = find(root, ".log-scroll").filter(|_| logs_too) {
        grid.set_scroll_left(grid.scroll_width());
    }
    if let Some((lines, current)) = find(root, ".lines").zip(find(root, ".lines .current")) {
        lines.set_scroll_top(current.offset_top() - lines.client_height() * 2 / 3);
    }
}
