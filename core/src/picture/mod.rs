//! The geometry of every figure. The page turns these shapes into live elements, and
//! `raftlens render` writes the same shapes to a file.

mod chart;
mod cluster;
mod emphasis;
mod export;
mod film;
mod lanes;
mod logs;
mod messages;
mod ring;
mod sequence;
mod shape;
mod target;
mod term_colours;

pub use chart::{chart, chart_file};
pub use cluster::cluster;
pub use emphasis::Emphasis;
pub use export::{Figure, Theme, for_an_exam, standalone};
pub use film::{STYLESHEET, TooLong, film};
pub use lanes::{Audience, Room, Scene, Still, lanes, still, text_width};
pub use logs::{CELL_WIDTH, LogGrid, NARROWEST_CELL};
pub use ring::CLUSTER_SIZE;
pub use sequence::Sequence;
pub use shape::{Shape, escape};
pub use target::Target;
pub use term_colours::TermColours;
