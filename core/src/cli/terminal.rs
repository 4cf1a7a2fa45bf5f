//! What goes to standard error.

use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{self, Write};

/// If it cannot be written, there is nowhere left to say so.
pub fn tell(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// It shows only on a terminal, and clears itself when dropped.
pub fn progress(doing: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%").expect("the template is valid");
    let bar = ProgressBar::new(length).with_style(style).with_message(doing);
    bar.tick();
    bar
}
