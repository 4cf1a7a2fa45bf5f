//! Thin wrappers over the browser. Each shrugs off a browser that refuses.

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

/// The address's fragment, with its `#`.
pub fn fragment() -> String {
    window().and_then(|window| window.location().hash().ok()).unwrap_or_default()
}

/// The page's address without its fragment.
pub fn page_address() -> String {
    let address = window().and_then(|window| window.location().href().ok()).unwrap_or_default();
    address.split('#').next().unwrap_or_default().into()
}

/// Goes to `fragment`, so that the Back button returns.
pub fn visit(fragment: &str) {
    let _ = window().map(|window| window.location().set_hash(fragment));
}

pub fn open_tab(address: &str) {
    let _ = window().map(|window| window.open_with_url_and_target_and_features(address, "_blank", "noopener"));
}

/// Changes the address with no trace in the history.
pub fn rename_address(fragment: &str) {
    let _ = window()
        .and_then(|window| window.history().ok())
        .map(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(fragment)));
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
