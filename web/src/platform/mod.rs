//! The browser: timers, addresses, storage and files, and the hooks that tie components to them.

pub mod browser;
pub mod dom;
pub mod hooks;
pub mod second_file;
mod storage;
mod store;

pub use browser::report_abort;
pub use storage::WebStorage;
pub use store::Store;
