//! The browser: timers, addresses, storage and files.

pub mod browser;
mod store;

pub use browser::report_abort;
pub use store::Store;
