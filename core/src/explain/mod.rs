//! Turns events and verdicts into plain sentences. Every number in them comes from the run,
//! and nothing here decides what Raft does.

mod anomalies;
mod bundles;
mod clients;
mod counts;
mod elections;
mod entries;
mod events;
mod facts;
mod headlines;
mod ignored;
mod importance;
mod messages;
mod obstacles;
mod operations;
mod operators;
mod outlook;
mod reads;
mod rules;
mod stalls;
mod standing;
mod story;
mod story_words;
mod stuck;
mod surroundings;
mod text;
mod unanswered;
mod violations;
mod waiting;
pub mod words;

pub use anomalies::not_linearizable;
pub use events::sentence;
pub use facts::{Fact, Group, Measure, Share, Statement};
pub use headlines::{headline, highlights, most_important};
pub use importance::{Importance, Mark, importance, mark};
pub use operators::{decision, health_problem};
pub use outlook::{point_of_no_return, reason};
pub use rules::Rule;
pub use stalls::{ALL_WELL, stall};
pub use standing::{Standing, standing};
pub use story::{StoryLine, life_story};
pub use story_words::Tone;
pub use stuck::stuck;
pub use text::{Sentence, Subject, Text};
pub use violations::{promise, violation};
pub use waiting::backlog;
