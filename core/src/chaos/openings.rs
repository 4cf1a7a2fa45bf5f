//! How a random run begins.

use crate::model::{Action, Beginning, Settings};
use crate::script::{Player, Statement, parse_lines};

/// Every tenth run begins with one of these, or with a line of `openings.txt`.
const SCENARIOS: &[&str] = &[
    include_str!("../../scenarios/stuck/every-disk-lost.raft"),
    include_str!("../../scenarios/stuck/promotion-nobody-heard-of.raft"),
    include_str!("../../scenarios/stuck/snapshot-omits-a-voter.raft"),
    include_str!("../../scenarios/stuck/wiped-majority-halts.raft"),
    include_str!("../../scenarios/faults/copied-read-goes-stale.raft"),
    include_str!("../../scenarios/faults/late-rejection-wastes-a-resend.raft"),
    include_str!("../../scenarios/faults/old-pre-vote-counts-for-a-new-term.raft"),
    include_str!("../../scenarios/membership/removal-unknown-to-survivors.raft"),
];

pub struct Opening {
    pub beginning: Beginning,
    pub actions: Vec<Action>,
    /// How many commands to draw after it.
    pub draws: usize,
}

impl Opening {
    /// A staged opening has its own settings, and takes only the seed from those that were `drawn`.
    pub fn of(seed: u64, drawn: Beginning) -> Self {
        let lines = include_str!("openings.txt").lines().filter(|line| !line.starts_with('#'));
        let openings: Vec<_> = SCENARIOS.iter().copied().chain(lines).collect();
        let (is_staged, turn) = (seed.is_multiple_of(10), (seed / 10 % (2 * openings.len() as u64)) as usize);
        let script = if is_staged { openings[turn / 2] } else { "campaign 1; deliver" };
        // In a scenario, a comment after a claim begins the cure, which is left out.
        let script = script
            .rsplit_once("\n# ")
            .filter(|(stuck, _)| stuck.contains("\nexpect "))
            .map_or(script, |(stuck, _)| stuck);
        let lines = parse_lines(script).expect("openings are valid").into_iter();
        let actions =
            lines.filter_map(|line| if let Statement::Act(action) = line.statement { Some(action) } else { None });
        let own = Player::new(script).expect("openings are valid").timeline().beginning().clone();
        let beginning =
            if is_staged { own.with_settings(Settings { seed: drawn.settings.seed, ..own.settings }) } else { drawn };
        let draws = if is_staged && turn.is_multiple_of(2) { 0 } else { 200 };
        Self { beginning, actions: actions.collect(), draws }
    }
}
