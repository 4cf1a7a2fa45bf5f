//! The macros that raftlens uses on its own code.

mod kinds;
mod text;

use proc_macro::TokenStream;
use syn::parse::Parser;
use syn::{DeriveInput, parse_macro_input};

/// Like `format!`, but makes the `Text` that is in scope. A template can hold `{}`, `{node}`, `{entry.index}`,
/// and `{nodes|is|are}`, which gives the word that agrees with `nodes`. Each value is pushed as itself,
/// so a node or a message stays one until the text is printed.
#[proc_macro]
pub fn text(input: TokenStream) -> TokenStream {
    text::expand.parse(input).unwrap_or_else(|error| error.into_compile_error().into())
}

/// Implements `crate::model::Kinds`. Each variant of an enum is a kind, and so are the kinds of each field
/// that is marked `#[kinds]`.
#[proc_macro_derive(Kinds, attributes(kinds))]
pub fn kinds(input: TokenStream) -> TokenStream {
    kinds::expand(&parse_macro_input!(input as DeriveInput))
}
