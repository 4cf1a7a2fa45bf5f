//! The raftlens page, and the widget behind `<raft-lens>`. One wasm file serves both:
//! static/page.js calls `start_page`, and static/embed.js makes a `Widget` for each element.

mod components;
mod page;
mod platform;
mod state;
mod widget;

fn main() {
    yew::set_custom_panic_hook(Box::new(|panic| platform::report_abort(&panic.to_string())));
}
