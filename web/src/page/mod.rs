//! The site around the lens: addresses, the course's pages, dialogs and saving.

mod app;
mod dialogs;
mod listings;
mod route;
mod saving;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = startPage)]
pub fn start_page(root: web_sys::Element) {
    yew::Renderer::<app::App>::with_root(root).render();
}
