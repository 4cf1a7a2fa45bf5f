//! The site: the playground, the course and the dialogs around them.

mod app;
mod dialogs;
mod lesson_page;
mod listings;
mod masthead;
mod playground;
mod route;
mod site;

use wasm_bindgen::prelude::*;

/// Replaces the first frame, which `root` holds.
#[wasm_bindgen(js_name = startPage)]
pub fn start_page(root: web_sys::Element) {
    yew::Renderer::<app::App>::with_root(root).render();
}
