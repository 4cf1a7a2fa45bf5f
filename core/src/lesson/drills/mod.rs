//! Questions that are drawn from a seed. Each is a lesson of one step, whose key is computed.

mod append;
mod draw;
mod stated;

use super::format::{Lesson, Step, VERSION};
use crate::random::Generator;
use strum::{Display, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Drill {
    Elections,
    SafeEntries,
    PossibleLogs,
    Appends,
}

impl Drill {
    pub fn title(self) -> &'static str {
        match self {
            Self::Elections => "Which nodes could win an election?",
            Self::SafeEntries => "Which entries are safe?",
            Self::PossibleLogs => "Could Raft have made these logs?",
            Self::Appends => "What does the log hold after this append?",
        }
    }

    /// The tempting answer.
    pub fn belief(self) -> &'static str {
        match self {
            Self::Elections => "The longest log wins.",
            Self::SafeEntries => "An entry on a majority is safe.",
            Self::PossibleLogs => "Logs are possible if their terms rise.",
            Self::Appends => "A log always ends with the last entry that was sent.",
        }
    }

    /// Its name as a lesson.
    pub fn id(self) -> String {
        format!("drill-{self}")
    }

    pub fn with_id(id: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|drill| drill.id() == id)
    }

    pub fn question(self, seed: u32) -> Lesson {
        let mut dice = Generator::new(seed.into());
        // Some questions have the tempting answer, or a reader would learn only to avoid it.
        let is_a_trap = dice.below(4) > 0;
        let draw = match self {
            Self::Elections => stated::elections,
            Self::SafeEntries => stated::safe_entries,
            Self::PossibleLogs => stated::possible_logs,
            Self::Appends => append::question,
        };
        let step = std::iter::repeat_with(|| draw(&mut dice, is_a_trap)).flatten().next().expect("the draws never end");
        let hide = ["timers", "menus"].map(String::from).into();
        Lesson {
            version: VERSION,
            id: self.id(),
            title: self.title().into(),
            question: Some(seed),
            part: "Drills".into(),
            belief: self.belief().into(),
            steps: vec![Step { title: format!("Question {seed}"), fresh: true, hide, ..step }],
            ..Lesson::default()
        }
    }
}
