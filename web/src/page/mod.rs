//! The site: the playground, the course and the dialogs around them.

mod app;
mod article;
mod course;
mod deferred;
mod dialogs;
mod door;
mod embedding;
mod glossary;
mod lesson_page;
mod logs;
mod masthead;
mod messages;
mod playground;
mod practice;
mod route;
mod rules;
mod seeds;
mod site;
mod timeouts;

use wasm_bindgen::prelude::*;

/// Fetches the second wasm file, and returns whether it is there.
#[wasm_bindgen(js_name = loadTheRest)]
pub async fn load_the_rest() -> bool {
    deferred::load().await
}

/// Replaces the first frame, which `root` holds.
#[wasm_bindgen(js_name = startPage)]
pub fn start_page(root: web_sys::Element) {
    yew::Renderer::<app::App>::with_root(root).render();
}
