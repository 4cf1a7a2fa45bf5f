//! Holds the docs and the code's structure to what they promise.

mod docs;
mod host;
mod layers;
mod names;
