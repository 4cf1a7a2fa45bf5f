//! Thin wrappers over the browser. Each shrugs off a browser that refuses.

use super::page_files;
use wasm_bindgen::prelude::*;
use web_sys::{Element, window};

// Promises and files take far less code in JavaScript than through wasm-bindgen-futures.
#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = reportAbort)]
    pub fn report_abort(message: &str);

    pub fn download(name: &str, media_type: &str, text: &str);

    #[wasm_bindgen(js_name = copyField)]
    pub fn copy_field(button: &Element);

    #[wasm_bindgen(js_name = fetchText)]
    fn fetch_text_then(url: &str, done: JsValue);

    #[wasm_bindgen(js_name = readFile)]
    fn read_file_then(event: &web_sys::Event, most_bytes: usize, done: JsValue);

    #[wasm_bindgen(js_name = askToKeepStorage)]
    pub fn ask_to_keep_storage();

    #[wasm_bindgen(js_name = localTime)]
    fn local_time_of(millis: f64) -> String;

    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(is_on: bool);

    #[wasm_bindgen(js_name = isDark)]
    pub fn is_dark() -> bool;

    #[wasm_bindgen(js_name = prefersReducedMotion)]
    pub fn prefers_reduced_motion() -> bool;

    #[wasm_bindgen(js_name = switchTheme)]
    pub fn switch_theme();
}

pub fn fetch_text(url: &str, done: impl FnOnce(Option<String>) + 'static) {
    fetch_text_then(url, Closure::once_into_js(done));
}

/// Reads the start of the file that was picked or dropped in `event`. `done` gets its name, its text and the bytes read.
pub fn read_file(event: &web_sys::Event, most_bytes: usize, done: impl FnOnce(String, String, usize) + 'static) {
    read_file_then(event, most_bytes, Closure::once_into_js(done));
}

/// Leaves the run's script on an element, where host.js can find it if the wasm aborts.
pub fn keep_for_rescue(element: &Element, script: &str) {
    let _ = js_sys::Reflect::set(element, &"raftlensScript".into(), &script.into());
}

/// Milliseconds since 1970.
pub fn now() -> u64 {
    js_sys::Date::now() as u64
}

pub fn random_number() -> u32 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u32
}

pub fn local_time(millis: u64) -> String {
    local_time_of(millis as f64)
}

/// The address as its folder, its file with any query, and its fragment.
fn location() -> (String, String, String) {
    let address = window().and_then(|window| window.location().href().ok()).unwrap_or_default();
    let (page, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));
    let (folder, file) =
        page.split_at(page.split('?').next().and_then(|path| path.rfind('/')).map_or(0, |slash| slash + 1));
    (folder.into(), file.into(), fragment.trim_end_matches('#').into())
}

fn place_of(file: &str) -> Option<String> {
    page_files::fragment_of(file.split('?').next()?)
}

/// Where in the site the address leads, as a fragment with its `#`.
pub fn fragment() -> String {
    let (_, file, fragment) = location();
    match place_of(&file).filter(|_| !fragment.starts_with("#/")) {
        Some(place) => format!("{place}/{}", fragment.trim_start_matches('#')),
        None => fragment,
    }
}

thread_local! {
    /// As the reader first gave it, since not every host serves a folder's index.
    static MAIN_FILE: String = {
        let (folder, file, _) = location();
        folder + if place_of(&file).is_some() { "index.html" } else { &file }
    };
}

/// The address of the site's main file.
pub fn page_address() -> String {
    MAIN_FILE.with(String::clone)
}

/// The whole address of a place in the site.
pub fn link_to(fragment: &str) -> String {
    let main = page_address();
    page_files::address_of(fragment).map_or(main + fragment, |file| location().0 + &file)
}

/// Goes to `fragment`, so that the Back button returns.
pub fn visit(fragment: &str) {
    let _ = window().map(|window| window.location().set_hash(fragment));
}

pub fn open_tab(address: &str) {
    let _ = window().map(|window| window.open_with_url_and_target_and_features(address, "_blank", "noopener"));
}

/// Changes the address with no trace in the history. page.js knows our entries by their state.
pub fn rename_address(fragment: &str) {
    let history = window().and_then(|window| window.history().ok());
    let _ = history.map(|history| history.replace_state_with_url(&JsValue::TRUE, "", Some(&link_to(fragment))));
}

pub fn set_title(title: &str) {
    window().and_then(|window| window.document()).iter().for_each(|document| document.set_title(title));
}

pub fn is_fullscreen() -> bool {
    window().and_then(|window| window.document()?.fullscreen_element()).is_some()
}

pub fn scroll_to_top() {
    window().iter().for_each(|window| window.scroll_to_with_x_and_y(0.0, 0.0));
}
