//! The geometry of every figure. The page turns these shapes into live elements, and
//! `raftlens render` writes the same shapes to a file.

mod cluster;
mod emphasis;
mod export;
mod logs;
mod messages;
mod ring;
mod sequence;
mod shape;

pub use cluster::cluster;
pub use emphasis::{Emphasis, term_class};
pub use export::{Figure, PALETTE_CSS, PICTURE_CSS, Theme, standalone};
pub use logs::{CELL_WIDTH, LogGrid, NARROWEST_CELL};
pub use ring::CLUSTER_SIZE;
pub use sequence::Sequence;
pub use shape::{Shape, escape, subject_from};
