use super::{SessionHandle, browser};
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

/// A store as a context. Its version is what tells Yew to redraw those who use it.
#[derive(Clone, PartialEq)]
pub struct Watched {
    handle: SessionHandle,
    version: u64,
}

/// Redraws the component after every intent.
#[hook]
pub fn use_watch(handle: &SessionHandle) -> Watched {
    let redraw = use_force_update();
    let version = handle.version();
    use_effect_with(handle.clone(), move |handle| {
        // An intent can come between the first render and this.
        if handle.version() != version {
            redraw.force_update();
        }
        let watching = handle.watch(Callback::from(move |()| redraw.force_update()));
        move || drop(watching)
    });
    Watched { handle: handle.clone(), version }
}

/// The store of the workbench around this component, which is redrawn after every intent.
#[hook]
pub fn use_session_handle() -> SessionHandle {
    use_context::<Watched>().expect("it is used only inside a workbench").handle
}

/// Hears an event at the window, before any element does. Only the first render's `callback` is used.
#[hook]
pub fn use_window_event(name: &'static str, callback: Callback<Event>) {
    use_effect_with((), move |()| {
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        let listener = web_sys::window().map(|window| {
            EventListener::new_with_options(&window, name, options, move |event| callback.emit(event.clone()))
        });
        move || drop(listener)
    });
}

/// An element's width and height in pixels, once it has been laid out.
#[hook]
pub fn use_size(node: &NodeRef) -> Option<(i32, i32)> {
    let size = use_state_eq(|| None);
    let setter = size.setter();
    use_effect_with(node.clone(), move |node| {
        let (element, mut pending) = (node.cast::<Element>(), None);
        let measured = element.clone();
        let measure = move || setter.set(measured.as_ref().map(|it| (it.client_width(), it.client_height())));
        measure();
        // Drawing inside the observer's callback could resize what it observes, which browsers report as an error.
        let resized = Closure::<dyn FnMut()>::new(move || drop(pending.replace(Timeout::new(0, measure.clone()))));
        let observer = ResizeObserver::new(resized.as_ref().unchecked_ref()).ok();
        observer.iter().zip(&element).for_each(|(observer, element)| observer.observe(element));
        move || {
            observer.iter().for_each(ResizeObserver::disconnect);
            drop(resized);
        }
    });
    *size
}

/// The text at `url`: None while it is on its way, and Some(None) if it cannot be had.
#[hook]
pub fn use_fetch(url: String) -> Option<Option<AttrValue>> {
    let fetched = use_state(|| None);
    let setter = fetched.setter();
    use_effect_with(url.clone(), move |url| {
        let asked = url.clone();
        browser::fetch_text(url, move |text| setter.set(Some((asked, text.map(AttrValue::from)))));
    });
    fetched.as_ref().filter(|(asked, _)| *asked == url).map(|(_, text)| text.clone())
}
