//! What static/embed.js drives: one widget inside one `<raft-lens>`.

use crate::components::{Layout, Lens, LensProps};
use crate::platform::Store;
use crate::state::{Intent, Session, TourIntent};
use raftlens::lesson::Lesson;
use raftlens::model::Settings;
use raftlens::script;
use raftlens::share::Moment;
use raftlens::timeline::Timeline;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use yew::{AppHandle, Callback, Renderer};

const PANELS: [&str; 8] = ["cluster", "sequence", "story", "logs", "sentence", "controls", "inspector", "script"];

#[wasm_bindgen]
pub struct Widget {
    store: Store,
    app: Option<AppHandle<Lens>>,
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
        let panels: Vec<String> =
            panels.split([' ', ',']).filter(|panel| !panel.is_empty()).map(str::to_ascii_lowercase).collect();
        if let Some(unknown) = panels.iter().find(|panel| !PANELS.contains(&panel.as_str())) {
            return Err(format!("There is no panel \"{unknown}\". The panels are: {}.", PANELS.join(", ")));
        }
        self.unmount();
        let layout = Layout { panels: Some(panels), ..Layout::default() };
        self.app = Some(Renderer::with_root_and_props(root, LensProps { store: self.store.clone(), layout }).render());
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
            Intent::Tour(TourIntent::Begin(Rc::new(lesson), start.saturating_sub(1), Vec::new()))
        } else {
            Intent::Open(Moment { script: text, cursor: start })
        });
        Ok(())
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&self, fragment: &str) -> Result<(), String> {
        let moment = Moment::from_fragment(fragment).map_err(|why| format!("This link cannot be opened: {why}."))?;
        self.store.dispatch(Intent::Open(moment));
        Ok(())
    }

    pub fn run(&self, lines: String) {
        self.store.dispatch(Intent::Type(lines));
    }

    pub fn play(&self) {
        self.store.dispatch(Intent::Play);
    }

    pub fn pause(&self) {
        self.store.dispatch(Intent::Pause);
    }

    pub fn seek(&self, cursor: usize) {
        self.store.dispatch(Intent::Seek(cursor));
    }

    pub fn state(&self) -> String {
        raftlens::state::to_json(&self.store.session().timeline)
    }

    pub fn notice(&self) -> Option<String> {
        self.store.session().notice.clone()
    }

    /// Revision, cursor, end, playing, loading, and the lesson's step or 0.
    pub fn status(&self) -> Vec<u32> {
        let session = self.store.session();
        let step = session.tour.as_ref().map_or(0, |tour| tour.nth + 1);
        let (timeline, playing, loading) = (&session.timeline, session.playback.playing, session.loading.is_some());
        [session.revision as usize, timeline.cursor(), timeline.end(), playing.into(), loading.into(), step]
            .map(|number| number as u32)
            .into()
    }
}
