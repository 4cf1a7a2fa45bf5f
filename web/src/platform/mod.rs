//! The browser: timers, addresses, storage and files, and the hooks that tie components to them.

pub mod browser;
pub mod dom;
mod handle;
pub mod hooks;
mod page_files;
pub mod second_file;
mod storage;

pub use browser::report_abort;
pub use handle::SessionHandle;
pub use storage::WebStorage;
