//! What users have stored must open in every later release.

mod links;
mod released;
mod wording;
