//! What static/embed.js drives: one widget inside one `<raft-lens>`.

use crate::components::{Links, Workbench, WorkbenchProps};
use crate::platform::Store;
use crate::state::{
    Intent, LessonAction, Load, Origin, Panel, PanelAction, PlaybackAction, Purpose, Report, Session, Standings,
};
use raftlens::lesson::{Answer, Lesson};
use raftlens::model::{Keyword, Settings};
use raftlens::script;
use raftlens::share::{Moment, StoredTwin};
use raftlens::timeline::Timeline;
use serde_json::{Value, json};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use yew::{AppHandle, Callback, Renderer};

#[wasm_bindgen]
pub struct Widget {
    store: Store,
    app: Option<AppHandle<Workbench>>,
    _watching: Rc<Callback<()>>,
}

#[wasm_bindgen]
impl Widget {
    /// `on_change` is called after every change. It must not call back in before it returns.
    #[wasm_bindgen(constructor)]
    pub fn new(on_change: js_sys::Function) -> Self {
        let store = Store::new(Session::new(Timeline::new(Settings::default())));
        let _watching = store.watch(Callback::from(move |()| drop(on_change.call0(&JsValue::NULL))));
        Self { store, app: None, _watching }
    }

    pub fn mount(&mut self, root: web_sys::Element, panels: &str) -> Result<(), String> {
        let panel = |word: &str| {
            let known = Panel::ALL.iter().copied().find(|panel| word.eq_ignore_ascii_case(panel.word()));
            known.ok_or_else(|| format!("There is no panel \"{word}\". The panels are: {}.", Panel::words().join(", ")))
        };
        let panels = panels.split([' ', ',']).filter(|word| !word.is_empty()).map(panel).collect::<Result<_, _>>()?;
        self.unmount();
        self.store.dispatch(PanelAction::Embed(panels).into());
        let props = WorkbenchProps { store: self.store.clone(), links: Links::default() };
        self.app = Some(Renderer::with_root_and_props(root, props).render());
        Ok(())
    }

    pub fn unmount(&mut self) {
        self.app.take().into_iter().for_each(AppHandle::destroy);
    }

    /// Opens a scenario at a cursor, or a compiled lesson at a step from 1.
    pub fn open(&self, bytes: &[u8], start: usize) -> Result<(), String> {
        let text =
            script::decode(bytes).map_err(|error| format!("Line {}: {} ({}).", error.line, error.cause, error.fix))?;
        self.store.dispatch(if text.trim_start().starts_with('{') {
            let lesson = Lesson::from_json(&text).map_err(|why| format!("This lesson cannot be opened: {why}."))?;
            LessonAction::Begin(Rc::new(lesson), start.saturating_sub(1), Standings::default()).into()
        } else {
            Load::at(Moment::new(text, start), Purpose::Reopen(Origin::Unnamed)).into()
        });
        Ok(())
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&self, fragment: &str) -> Result<(), String> {
        let moment = Moment::from_fragment(fragment).map_err(|why| format!("This link cannot be opened: {why}."))?;
        let load = Load::at(moment, Purpose::Reopen(Origin::Unnamed));
        self.store.dispatch(Load { then: Some(PanelAction::of_link(fragment)), ..load }.into());
        Ok(())
    }

    pub fn compare(&self, change: &str) {
        self.store.dispatch(Intent::Compare(Some(StoredTwin::changed(change))));
    }

    pub fn run(&self, lines: String) {
        self.store.dispatch(Load::typed(lines).into());
    }

    pub fn play(&self) {
        self.store.dispatch(PlaybackAction::Play.into());
    }

    pub fn pause(&self) {
        self.store.dispatch(PlaybackAction::Pause.into());
    }

    pub fn seek(&self, cursor: usize) {
        self.store.dispatch(PlaybackAction::Seek(cursor).into());
    }

    pub fn state(&self) -> String {
        raftlens::state::to_json(self.store.session().run.timeline())
    }

    pub fn notice(&self) -> Option<String> {
        self.store.session().notice.clone()
    }

    /// The lesson's answers and finished tasks, after the first `known`, as JSON pairs of an event's name and detail.
    pub fn reports(&self, known: usize) -> String {
        let session = self.store.session();
        let Some(player) = &session.lesson else { return "[]".into() };
        let event = |report: &Report| match *report {
            Report::Answer(step, choice) => {
                let Answer { text, right, .. } = &player.lesson.steps[step].answers[choice];
                json!(["answer", { "lesson": player.lesson.id, "lessonStep": step + 1, "answer": text, "right": right }])
            }
            Report::Task(step, standing) => {
                json!(["task", { "lesson": player.lesson.id, "lessonStep": step + 1, "outcome": standing.word() }])
            }
        };
        player.reports.iter().skip(known).map(event).collect::<Value>().to_string()
    }

    /// Revision, cursor, end, playing, loading, and the lesson's step or 0.
    pub fn status(&self) -> Vec<u32> {
        let session = self.store.session();
        let step = session.lesson.as_ref().map_or(0, |player| player.nth + 1);
        let (timeline, playing, loading) =
            (session.run.timeline(), session.playback.is_playing, session.loader.percent().is_some());
        [session.run.revision() as usize, timeline.cursor(), timeline.end(), playing.into(), loading.into(), step]
            .map(|number| number as u32)
            .into()
    }
}
