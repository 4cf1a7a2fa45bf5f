//! Turns events and verdicts into plain sentences. Every number in them comes from the run,
//! and nothing here decides what Raft does.

mod clients;
mod elections;
mod entries;
mod events;
mod headlines;
mod importance;
mod messages;
mod operations;
mod operators;
mod outlook;
mod rules;
mod standing;
mod story;
mod story_words;
mod stuck;
mod surroundings;
mod text;
mod violations;
mod waiting;
pub mod words;

pub use events::sentence;
pub use headlines::{headline, highlights, most_important};
pub use importance::{Importance, Mark, importance, mark};
pub use operations::not_linearizable;
pub use operators::{decision, health_problem};
pub use outlook::reason;
pub use rules::Rule;
pub use standing::{Standing, standing};
pub use story::{StoryLine, life_story};
pub use story_words::Tone;
pub use stuck::stuck;
pub use text::{Part, Sentence, Subject, Text};
pub use violations::{promise, violation};
pub use waiting::backlog;
