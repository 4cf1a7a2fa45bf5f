//! The raftlens page, and the widget behind `<raft-lens>`. One build serves both:
//! static/page.js calls `start_page`, and static/embed.js makes a `Widget` for each element.

mod components;
mod page;
mod platform;
mod state;
mod widget;

fn main() {
    yew::set_custom_panic_hook(Box::new(|panic| platform::report_abort(&panic.to_string())));
}

/// The crate seeds `thread_rng` for its election timeouts, which the simulator then replaces.
#[cfg(target_arch = "wasm32")]
fn unused_entropy(bytes: &mut [u8]) -> Result<(), getrandom::Error> {
    bytes.fill(1);
    Ok(())
}

#[cfg(target_arch = "wasm32")]
getrandom::register_custom_getrandom!(unused_entropy);
