//! Draws a session. Each panel is a plain function from a [`Screen`] to elements, and
//! holds no Raft rule: what is possible, and why, comes from the core.

pub mod dom;
mod forms;
mod inspector;
mod keys;
mod lens;
mod lesson;
mod logs;
mod narration;
mod screen;
mod script_pane;
mod stage;
mod stalls;
mod transport;

pub use keys::{SHORTCUTS, on_key};
pub use lens::{Layout, Lens, LensProps};
pub use logs::legend;
use screen::Screen;
