//! The page's frame, which follows the address and saves what the reader does.

use super::route::Route;
use super::{dialogs, listings, saving};
use crate::components::dom::{El, button, el, link, text};
use crate::components::{self, Layout, Lens};
use crate::platform::{Store, browser};
use crate::state::{Intent, Progress, TourIntent};
use gloo_events::{EventListener, EventListenerOptions};
use raftlens::lesson::{Catalogue, Lesson};
use raftlens::model::limits::MAX_SCRIPT_BYTES;
use raftlens::script;
use raftlens::share::Moment;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement};
use yew::{Callback, Component, Context, Html, NodeRef, html};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Share,
    Help,
}

pub enum Message {
    Navigated,
    CatalogueCame(Option<String>),
    LessonCame(String, Option<String>),
    RunChanged,
    Leaving,
    TourChanged,
    TakeAway,
    Welcomed,
    Show(Option<Dialog>),
    FileChosen(yew::Event),
    FileRead(Vec<u8>),
    Searched(String),
    Key(yew::KeyboardEvent),
}

pub struct App {
    route: Route,
    playground: Store,
    lesson: Store,
    catalogue: Option<Catalogue>,
    /// Why the page at this address cannot be shown.
    failure: Option<String>,
    progress: Progress,
    /// The revision and the edit at which the playground was last saved.
    saved: (u64, u64),
    is_welcoming: bool,
    query: String,
    dialog: Option<Dialog>,
    dialog_ref: NodeRef,
    dialog_closing: Option<EventListener>,
    _listeners: Vec<EventListener>,
    _watching: [Rc<Callback<()>>; 2],
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let link = context.link();
        let (playground, lesson) = (saving::opening_session(), saving::opening_session());
        let is_welcoming = saving::is_first_visit();
        saving::restore_run(&playground);
        let saved = (playground.session().revision, playground.session().edits);
        let mut app = Self {
            route: Route::Playground,
            _watching: [
                playground.watch(link.callback(|()| Message::RunChanged)),
                lesson.watch(link.callback(|()| Message::TourChanged)),
            ],
            playground,
            lesson,
            catalogue: None,
            failure: None,
            progress: saving::stored_progress(),
            saved,
            is_welcoming,
            query: String::new(),
            dialog: None,
            dialog_ref: NodeRef::default(),
            dialog_closing: None,
            _listeners: listen_to_window(context),
        };
        app.navigate(context);
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Navigated => self.navigate(context),
            Message::CatalogueCame(json) => {
                self.catalogue = json.and_then(|json| serde_json::from_str(&json).ok());
                if self.catalogue.is_none() && !matches!(self.route, Route::Lesson(..) | Route::Playground) {
                    self.failure =
                        Some("The list of lessons could not be loaded. Check your connection, and reload.".into());
                }
            }
            Message::LessonCame(id, json) => self.begin_lesson(&id, json),
            Message::RunChanged => return self.save_run(false),
            Message::Leaving => return self.save_run(true),
            Message::TourChanged => return self.follow_tour(),
            Message::TakeAway => {
                let moment = Moment::of(&self.lesson.session().timeline);
                self.open_in_playground(Intent::Open(moment));
            }
            Message::Welcomed => {
                self.is_welcoming = false;
                saving::note_welcomed();
            }
            Message::Show(dialog) => {
                self.current().dispatch(Intent::Pause);
                self.dialog = dialog;
            }
            Message::FileChosen(event) => {
                let link = context.link().clone();
                browser::read_file(&event, MAX_SCRIPT_BYTES + 1, move |bytes| {
                    link.send_message(Message::FileRead(bytes))
                });
            }
            Message::FileRead(bytes) => self.open_in_playground(match script::decode(&bytes) {
                Ok(script) => Intent::Rerun(script),
                Err(error) => {
                    Intent::Notify(Some(format!("That file cannot be opened: {} ({}).", error.cause, error.fix)))
                }
            }),
            Message::Searched(query) => self.query = query,
            Message::Key(event) => {
                if matches!(self.route, Route::Playground | Route::Lesson(..)) && self.dialog.is_none() {
                    components::on_key(self.current(), &event);
                }
                return false;
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let dialog = self.dialog.map(|dialog| match dialog {
            Dialog::Share => {
                dialogs::frame("Share", dialogs::share(self.current(), context.link().callback(Message::FileChosen)))
            }
            Dialog::Help => dialogs::frame("Help", dialogs::help()),
        });
        el("div", "page")
            .child(self.header(context))
            .child(self.main(context))
            .maybe(dialog.map(|dialog| dialog.node_ref(&self.dialog_ref)))
            .into()
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        browser::set_title(&self.title());
        if let Some(dialog) =
            self.dialog_ref.cast::<HtmlDialogElement>().filter(|dialog| self.dialog.is_some() && !dialog.open())
        {
            let link = context.link().clone();
            self.dialog_closing =
                Some(EventListener::new(&dialog, "close", move |_| link.send_message(Message::Show(None))));
            let _ = dialog.show_modal();
        }
    }
}

fn listen_to_window(context: &Context<App>) -> Vec<EventListener> {
    let Some(window) = web_sys::window() else { return Vec::new() };
    let listen = |name, translate: fn(&yew::Event) -> Option<Message>| {
        let link = context.link().clone();
        let send =
            move |event: &yew::Event| translate(event).into_iter().for_each(|message| link.send_message(message));
        EventListener::new_with_options(&window, name, EventListenerOptions::enable_prevent_default(), send)
    };
    vec![
        listen("hashchange", |_| Some(Message::Navigated)),
        listen("pagehide", |_| Some(Message::Leaving)),
        listen("drop", |event| Some(Message::FileChosen(event.clone()))),
        // The lens handles the keys pressed inside it.
        listen("keydown", |event| {
            let is_outside = components::dom::target::<Element>(event)?.closest(".lens").ok()?.is_none();
            event.dyn_ref().cloned().filter(|_| is_outside).map(Message::Key)
        }),
    ]
}

impl App {
    fn current(&self) -> &Store {
        if matches!(self.route, Route::Lesson(..)) { &self.lesson } else { &self.playground }
    }

    fn navigate(&mut self, context: &Context<Self>) {
        let route = Route::parse(&browser::fragment());
        if route != self.route {
            self.current().dispatch(Intent::Pause);
            web_sys::window().iter().for_each(|window| window.scroll_to_with_x_and_y(0.0, 0.0));
        }
        (self.route, self.failure, self.dialog) = (route.clone(), None, None);
        let link = context.link().clone();
        if self.catalogue.is_none() && !matches!(route, Route::Playground | Route::Shared(_)) {
            let link = link.clone();
            browser::fetch_text("course.json", move |json| link.send_message(Message::CatalogueCame(json)));
        }
        match route {
            Route::Shared(fragment) => {
                // Left in the address, the link would undo the reader's work at the next reload.
                browser::rename_address(&Route::Playground.address());
                (self.route, self.is_welcoming) = (Route::Playground, false);
                self.playground.dispatch(match Moment::from_fragment(&fragment) {
                    Ok(moment) => Intent::Open(moment),
                    Err(why) => {
                        Intent::Notify(Some(format!("That link cannot be opened: {why}. Your own run is as it was.")))
                    }
                });
            }
            Route::Lesson(id, step) => match self.step_of(&id) {
                Some(current) if current == step => {}
                Some(_) => self.lesson.dispatch(Intent::Tour(TourIntent::Go(step))),
                None => browser::fetch_text(&format!("lessons/{id}.json"), move |json| {
                    link.send_message(Message::LessonCame(id, json))
                }),
            },
            _ => {}
        }
    }

    /// The step that is open, if it is in this lesson.
    fn step_of(&self, id: &str) -> Option<usize> {
        self.lesson.session().tour.as_ref().filter(|tour| tour.lesson.id == id).map(|tour| tour.nth)
    }

    fn begin_lesson(&mut self, id: &str, json: Option<String>) {
        let Route::Lesson(wanted, step) = &self.route else { return };
        match json.and_then(|json| Lesson::from_json(&json).ok()) {
            _ if wanted != id => {}
            Some(lesson) => self.lesson.dispatch(Intent::Tour(TourIntent::Begin(
                Rc::new(lesson),
                *step,
                self.progress.passed(id).to_vec(),
            ))),
            None => {
                self.failure =
                    Some(format!("The lesson “{id}” could not be loaded. Check the address and your connection."))
            }
        }
    }

    /// Records progress, and gives a new step its address. Returns whether to redraw.
    fn follow_tour(&mut self) -> bool {
        let session = self.lesson.session();
        let (Some(tour), Route::Lesson(id, step)) = (&session.tour, &self.route) else { return false };
        saving::save_progress(&mut self.progress, tour);
        if *id == tour.lesson.id && *step != tour.nth {
            let is_past_the_end = *step >= tour.lesson.steps.len();
            self.route = Route::Lesson(id.clone(), tour.nth);
            (if is_past_the_end { browser::rename_address } else { browser::visit })(&self.route.address());
            web_sys::window().iter().for_each(|window| window.scroll_to_with_x_and_y(0.0, 0.0));
        }
        false
    }

    /// A mere move of the cursor is saved on leaving. Returns whether to redraw.
    fn save_run(&mut self, is_leaving: bool) -> bool {
        let session = self.playground.session();
        let (revision, edits) = self.saved;
        let has_changed = session.revision != revision;
        if has_changed && (is_leaving || session.is_due_to_be_kept(edits)) {
            saving::save_run(&session);
            self.saved = (session.revision, session.edits);
        }
        has_changed && std::mem::take(&mut self.is_welcoming)
    }

    fn title(&self) -> String {
        let lesson =
            self.lesson.session().tour.as_ref().map(|tour| format!("{} ({})", tour.lesson.title, tour.nth + 1));
        let place = match self.route {
            Route::Playground | Route::Shared(_) => "Playground",
            Route::Lesson(..) => lesson.as_deref().unwrap_or("Lesson"),
            Route::Course => "Lessons",
            Route::Messages => "I saw this message",
            Route::Glossary => "Glossary",
        };
        format!("{place} · raftlens")
    }

    fn open_in_playground(&mut self, intent: Intent) {
        self.dialog = None;
        self.playground.dispatch(intent);
        browser::visit(&Route::Playground.address());
    }

    fn header(&self, context: &Context<Self>) -> El {
        let place = |label, route: Route, is_current| {
            link("", label, &route.address()).attr_if(is_current, "aria-current", "page")
        };
        let show =
            |label, dialog| button("plain", label, context.link().callback(move |_| Message::Show(Some(dialog))));
        let has_run = matches!(self.route, Route::Playground | Route::Lesson(..));
        let places = el("nav", "")
            .child(place("Lessons", Route::Course, matches!(self.route, Route::Course | Route::Lesson(..))))
            .child(place("Playground", Route::Playground, self.route == Route::Playground))
            .child(place("I saw this message", Route::Messages, self.route == Route::Messages).attr("class", "roomy"));
        el("header", "masthead")
            .child(el("span", "brand").text("raft").child(text("span", "", "lens")))
            .child(places)
            .maybe(has_run.then(|| show("Share", Dialog::Share)))
            .child(show("Help", Dialog::Help))
            .child(button("plain", "Theme", Callback::from(|_| browser::switch_theme())))
    }

    fn main(&self, context: &Context<Self>) -> El {
        let link = context.link();
        let lens = |title: &str, key: &'static str, store: &Store, layout: Layout| {
            el("main", "workbench")
                .child(text("h1", "unseen", title))
                .html(html! { <Lens {key} store={store.clone()} {layout} /> })
        };
        let page = match (&self.route, &self.catalogue, &self.failure) {
            (_, _, Some(failure)) => {
                listings::article("Not found", failure).child(self::link("", "All lessons", "#/lessons"))
            }
            (Route::Playground | Route::Shared(_), ..) => {
                let on_welcomed = self.is_welcoming.then(|| link.callback(|_| Message::Welcomed));
                return lens("Playground", "playground", &self.playground, Layout { on_welcomed, ..Layout::default() });
            }
            (Route::Lesson(id, _), catalogue, _) if self.step_of(id).is_some() => {
                let next = catalogue
                    .iter()
                    .flat_map(|catalogue| &catalogue.lessons)
                    .skip_while(|lesson| lesson.lesson != *id)
                    .nth(1);
                let onward = next.map_or((Route::Course, "All lessons"), |next| {
                    (Route::Lesson(next.lesson.clone(), 0), "Next lesson")
                });
                let layout = Layout {
                    on_take_away: Some(link.callback(|_| Message::TakeAway)),
                    onward: Some((onward.0.address(), onward.1)),
                    ..Layout::default()
                };
                return lens("Lesson", "lesson", &self.lesson, layout);
            }
            (Route::Course, Some(catalogue), _) => listings::course(catalogue, &self.progress),
            (Route::Messages, Some(catalogue), _) => {
                listings::messages(catalogue, &self.query, link.callback(Message::Searched))
            }
            (Route::Glossary, Some(catalogue), _) => listings::glossary(catalogue),
            _ => listings::article("Loading…", ""),
        };
        el("main", "").child(page)
    }
}
