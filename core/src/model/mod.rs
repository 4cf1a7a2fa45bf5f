//! Plain data shared by every layer. Nothing here names the raft crate.

mod action;
mod config;
mod entry;
mod event;
mod id_map;
mod ids;
pub mod limits;
mod message;
mod operator;
mod refusal;
mod settings;
mod view;

pub use action::*;
pub use config::*;
pub use entry::*;
pub use event::*;
pub use id_map::IdMap;
pub use ids::*;
pub use message::*;
pub use operator::*;
pub use refusal::*;
pub use settings::*;
pub use view::*;

/// Declares an enum whose variants each have one word in scripts and JSON.
macro_rules! keywords {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$doc])* $variant),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const WORDS: &[&str] = &[$($word),+];

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.word())
            }
        }
    };
}
pub(crate) use keywords;
