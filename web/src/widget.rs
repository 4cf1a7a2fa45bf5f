//! What static/embed.js drives: one widget inside one `<raft-lens>`.

use crate::components::{PageLinks, WaysOutProps, Workbench, WorkbenchProps};
use crate::platform::SessionHandle;
use crate::platform::second_file::read_lesson;
use crate::state::{
    Embedding, Intent, LessonAction, LessonReport, Load, Panel, PanelAction, PlaybackAction, Purpose, Session,
    StepResults,
};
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
    handle: SessionHandle,
    app: Option<AppHandle<Workbench>>,
    /// Brings back what was there when it was mounted.
    way_back: Intent,
    _watching: Rc<Callback<()>>,
}

#[wasm_bindgen]
impl Widget {
    /// `on_change` is called after every change. It must not call back in before it returns.
    #[wasm_bindgen(constructor)]
    pub fn new(on_change: js_sys::Function) -> Self {
        let handle = SessionHandle::new(Session::new(Timeline::new(Settings::default())));
        let _watching = handle.watch(Callback::from(move |()| drop(on_change.call0(&JsValue::NULL))));
        Self { handle, app: None, way_back: Intent::Dismiss, _watching }
    }

    /// The arguments after `root` are the element's attributes.
    pub fn mount(
        &mut self,
        root: web_sys::Element,
        panels: Option<String>,
        controls: Option<String>,
        is_figure: bool,
        playground: Option<String>,
    ) -> Result<(), String> {
        let embedding = embedding(&self.handle.session(), panels.as_deref(), controls.as_deref(), is_figure)?;
        let can_act = [Panel::Controls, Panel::Inspector, Panel::Script].iter().any(|it| embedding.panels.contains(it));
        self.unmount();
        self.handle.dispatch(PanelAction::Embed(embedding).into());
        self.way_back = way_back(&self.handle.session());
        // Each step of a lesson has a way back of its own.
        let on_reset = self.handle.session().lesson.is_none().then(|| self.handle.send(self.way_back.clone()));
        let of_widget = can_act.then(|| WaysOutProps { on_reset, playground: playground.map(Into::into) });
        let props =
            WorkbenchProps { handle: self.handle.clone(), links: PageLinks { of_widget, ..PageLinks::default() } };
        self.app = Some(Renderer::with_root_and_props(root, props).render());
        Ok(())
    }

    pub fn reset(&self) {
        self.handle.dispatch(self.way_back.clone());
    }

    pub fn unmount(&mut self) {
        self.app.take().into_iter().for_each(AppHandle::destroy);
    }

    /// Opens a scenario at a cursor, or a compiled lesson at a step from 1.
    pub fn open(&self, text: String, start: usize, file_size: Option<usize>) -> Result<(), String> {
        let checked = file_size.map_or(Ok(()), |size| script::check_file(&text, size, true));
        checked.map_err(|error| format!("Line {}: {} ({}).", error.line, error.cause, error.fix))?;
        self.handle.dispatch(if text.trim_start().starts_with('{') {
            let lesson = read_lesson(&text).map_err(|why| format!("This lesson cannot be opened: {why}."))?;
            LessonAction::Begin(Rc::new(lesson), start.saturating_sub(1), StepResults::default()).into()
        } else {
            Load::at(Moment::new(text, start), Purpose::Embed).into()
        });
        Ok(())
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&self, fragment: &str) -> Result<(), String> {
        let moment = Moment::from_fragment(fragment).map_err(|why| format!("This link cannot be opened: {why}."))?;
        let load = Load::at(moment, Purpose::Embed);
        self.handle.dispatch(Load { then: Some(PanelAction::of_link(fragment)), ..load }.into());
        Ok(())
    }

    pub fn compare(&self, change: &str) {
        self.handle.dispatch(Intent::Compare(Some(StoredTwin::changed(change))));
    }

    pub fn run(&self, lines: String) {
        self.handle.dispatch(Load::typed(lines).into());
    }

    pub fn play(&self) {
        self.handle.dispatch(PlaybackAction::Play.into());
    }

    pub fn pause(&self) {
        self.handle.dispatch(PlaybackAction::Pause.into());
    }

    pub fn seek(&self, cursor: usize) {
        self.handle.dispatch(PlaybackAction::Seek(cursor).into());
    }

    #[wasm_bindgen(js_name = seekChapter)]
    pub fn seek_chapter(&self, number: &str) -> Result<(), String> {
        if self.handle.session().lesson.is_some() {
            return Err("A lesson has steps, and no chapters. Use `start`.".into());
        }
        let start = script::chapter_start(self.handle.session().run.timeline(), number)?;
        self.seek(start);
        Ok(())
    }

    pub fn state(&self) -> String {
        raftlens::state::to_json(self.handle.session().run.timeline())
    }

    pub fn notice(&self) -> Option<String> {
        self.handle.session().notice.clone()
    }

    /// The lesson's answers and finished tasks, after the first `known`, as JSON pairs of an event's name and detail.
    pub fn reports(&self, known: usize) -> String {
        let session = self.handle.session();
        let Some(player) = &session.lesson else { return "[]".into() };
        let event = |report: &LessonReport| match report {
            LessonReport::Answer { lesson, step, text, is_right } => {
                json!(["answer", { "lesson": lesson, "lessonStep": step + 1, "answer": text, "right": is_right }])
            }
            LessonReport::Task(step, result) => {
                json!(["task", { "lesson": player.lesson.id, "lessonStep": step + 1, "outcome": result.word() }])
            }
        };
        player.reports.iter().skip(known).map(event).collect::<Value>().to_string()
    }

    /// Revision, cursor, end, playing, loading, and the lesson's step or 0.
    pub fn status(&self) -> Vec<u32> {
        let session = self.handle.session();
        let step = session.lesson.as_ref().map_or(0, |player| player.place() + 1);
        let (timeline, playing, loading) =
            (session.run.timeline(), session.playback.is_playing, session.loader.percent().is_some());
        [session.run.revision() as usize, timeline.cursor(), timeline.end(), playing.into(), loading.into(), step]
            .map(|number| number as u32)
            .into()
    }
}

fn embedding(
    session: &Session,
    panels: Option<&str>,
    controls: Option<&str>,
    is_figure: bool,
) -> Result<Embedding, String> {
    let lesson = session.lesson.as_ref().map(|player| &*player.lesson);
    let panels = match (lesson, panels) {
        (Some(_), _) if is_figure => return Err("A lesson cannot be a figure. Give it a scenario or a link.".into()),
        (Some(_), _) if controls.is_some() => {
            return Err("A lesson names its own controls, in its front matter.".into());
        }
        _ if is_figure => "lanes sentence",
        (_, Some(panels)) => panels,
        (None, None) => "lanes sentence controls inspector",
        (Some(_), None) => "lanes sentence controls inspector cluster sequence story",
    };
    let mut panels = keywords("panel", panels)?;
    panels.extend(lesson.into_iter().flat_map(Panel::named_by));
    Ok(Embedding { panels, controls: controls.map(|list| keywords("control", list)).transpose()?, is_figure })
}

fn keywords<T: Keyword>(kind: &str, list: &str) -> Result<Vec<T>, String> {
    let keyword = |word: &str| {
        let known = T::ALL.iter().copied().find(|known| word.eq_ignore_ascii_case(known.word()));
        known.ok_or_else(|| format!("There is no {kind} \"{word}\". The {kind}s are: {}.", T::words().join(", ")))
    };
    list.split([' ', ',', '\n']).filter(|word| !word.is_empty()).map(keyword).collect()
}

fn way_back(session: &Session) -> Intent {
    match &session.lesson {
        Some(player) => LessonAction::Go(player.nth).into(),
        None => Load { then: Some(session.panels.look()), ..Load::at(session.moment(), Purpose::Embed) }.into(),
    }
}
