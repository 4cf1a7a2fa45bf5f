//! What is said and drawn of a run.

mod lanes;
mod offers;
mod sentences;
mod silence;
mod stories;
mod true_words;
