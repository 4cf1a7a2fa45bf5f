//! What is said and drawn of a run.

mod causes;
mod geometry;
mod lanes;
mod lives;
mod offers;
mod short_story;
mod silence;
mod true_words;
mod wording;
