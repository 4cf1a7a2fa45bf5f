//! What tests of several subjects share.

mod files;
mod lessons;
mod program;
mod scripts;
pub mod shapes;

pub use files::*;
pub use lessons::*;
pub use program::*;
pub use scripts::*;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

/// How many random cases to try. `RAFTLENS_SOAK=30` makes that thirty times as many.
pub fn cases(usual: u64) -> u64 {
    usual * std::env::var("RAFTLENS_SOAK").map_or(1, |times| times.parse().unwrap())
}

/// A link around any bytes at all.
pub fn fragment_of(bytes: &[u8]) -> String {
    format!("#/run/3.{}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 1)))
}
