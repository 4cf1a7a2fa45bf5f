//! Turns explanations into English. Each kind has a headline, and most have a because.
//!
//! - A headline says what happened, and its cause in this run. It has about 15 words, and no message ids or brackets.
//! - A because gives the rule behind it, or what follows. It has one or two sentences of about 20 words.
//! - Write whole sentences, and repeat the noun. `select` makes every decision that is not about words.

/// A [`Wording`] from the templates of a headline and a because. `text!` says what a template can hold.
macro_rules! say {
    ($headline:tt $(,)?) => {
        Wording { headline: text!($headline), because: Text::default() }
    };
    ($headline:tt, $because:tt $(,)?) => {
        Wording { headline: text!($headline), because: text!($because) }
    };
}

pub mod breakable;
mod captions;
mod dead_ends;
mod disasters;
mod elections;
mod entries;
pub mod finding;
mod harm;
mod life;
pub mod logs;
mod messages;
mod names;
mod operators;
mod outlook;
mod refusals;
mod requests;
mod rules;
mod setup;
mod stalls;
mod summary;
mod text;
pub mod twins;
mod waits;
pub mod words;

pub use captions::captioned;
pub use dead_ends::dead_end;
pub use harm::promise;
pub use operators::{decision, health_problem};
pub use refusals::refusal;
pub use stalls::cure_harm;
pub use text::{Subject, Text, Wording};

use super::explanation::{Explanation, Told};
use super::select::SummaryDraft;
use text::text;

impl Explanation {
    pub fn wording(&self) -> Wording {
        match self {
            Self::Voting(kind) => elections::word(kind),
            Self::Replication(kind) => entries::word(kind),
            Self::Traffic(kind) => messages::word(kind),
            Self::Requesting(kind) => requests::word(kind),
            Self::Setup(kind) => setup::word(kind),
            Self::Disaster(kind) => disasters::word(kind),
            Self::Wait(kind) => waits::word(kind),
            Self::Operator(event) => operators::word(event),
            Self::Harm(kind) => harm::word(kind),
            Self::Life(entry, nodes, kind) => life::word(entry, *nodes, kind),
            Self::Whereabouts(entry, kind) => outlook::whereabouts(entry, kind),
            Self::Prospect(entry, kind) => outlook::prospect(entry, kind),
            Self::Obstacle(kind) => stalls::obstacle(kind),
            Self::Unanswered(kind) => stalls::unanswered(kind),
            Self::Advice(kind) => stalls::advice(kind),
            Self::Summary(kind) => summary::word(kind),
            Self::Recalled(_, tick, earlier) => {
                let Wording { headline, because } = earlier.wording();
                Wording { headline: if *tick == 0 { headline } else { text!("At tick {tick}: {headline}") }, because }
            }
        }
    }
}

/// Several explanations as one. The first gives the headline.
pub fn passage(explanations: &[Explanation]) -> Wording {
    let mut wordings = explanations.iter().map(Explanation::wording);
    let first = wordings.next().unwrap_or_default();
    wordings.fold(first, |all, next| all.and(next.whole()))
}

impl SummaryDraft {
    const MOST_WORDS: usize = 100;

    /// As many results as fit, and then as many turns. Also returns the results that it tells in full.
    pub fn text(&self) -> (Text, Vec<Explanation>) {
        let mut room = Self::MOST_WORDS;
        let mut fitting = |text: Text| {
            room = room.checked_sub(text.word_count())?;
            Some(text)
        };
        let (mut results, mut told_in_full) = (Text::default(), Vec::new());
        for result in &self.results {
            let Wording { headline, because } = result.wording();
            let Some(headline) = fitting(headline) else { break };
            let is_harm = matches!(result.without_recall(), Explanation::Harm(_));
            told_in_full.extend(because.is_empty().then(|| result.clone()));
            results = results
                .followed_by(headline)
                .followed_by(is_harm.then(|| fitting(because)).flatten().unwrap_or_default());
        }
        let mut turns: Vec<(&Told, Text)> = Vec::new();
        for with_sequels in &self.turns.ranked {
            for told in with_sequels {
                if turns.iter().any(|(earlier, _)| *earlier == told) {
                    continue;
                }
                let wording = told.explanation.wording();
                let is_explained = self.turns.explained.as_ref() == Some(told);
                let whole = is_explained.then(|| fitting(wording.clone().whole())).flatten();
                let Some(text) = whole.or_else(|| fitting(wording.headline)) else { break };
                turns.push((told, text));
            }
        }
        turns.sort_by_key(|(told, _)| told.first);
        let turns = turns.into_iter().map(|(_, headline)| headline).reduce(Text::followed_by);
        (results.followed_by(turns.map(|turns| text!("On the way: {turns}")).unwrap_or_default()), told_in_full)
    }
}
