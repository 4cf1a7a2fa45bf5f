//! The geometry of every figure. The page turns these shapes into live elements, and
//! `raftlens render` writes the same shapes to a file.

mod cluster;
mod emphasis;
mod export;
#[cfg(feature = "cli")]
mod film;
mod lanes;
mod logs;
mod messages;
mod ring;
mod sequence;
mod shape;
mod target;

pub use cluster::cluster;
pub use emphasis::{Emphasis, term_class};
pub use export::{Figure, Theme, standalone};
#[cfg(feature = "cli")]
pub use film::{STYLESHEET, TooLong, film};
pub use lanes::{Room, Scene, describe_node, lanes, still};
pub use logs::{CELL_WIDTH, LogGrid, NARROWEST_CELL};
pub use ring::CLUSTER_SIZE;
pub use sequence::Sequence;
pub use shape::{Shape, escape};
pub use target::Target;
