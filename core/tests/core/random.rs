//! Seeded random commands, for tests of what must hold in any run.

use crate::support::action;
use raftlens::model::*;
use rand_core::RngCore;
use rand_pcg::Pcg32;

pub struct Dice(Pcg32);

/// `%` is a node, `$` a message in flight and `?` a digit. Common commands appear more than once.
const COMMANDS: &str = "run ?; run ?; run ?; run 1?; tick; tick ? on %; deliver; deliver; deliver; deliver $; deliver $; \
    settle; settle %; drop $; duplicate $; hold $; release; reject $; reject $ stored; isolate %; cut %->%; heal; heal; \
    partition 1,2 | 3; network loss=? delay=0..2; campaign %; campaign %; propose % x=?; propose % y=?; propose % x=?; \
    read % x; read % x local; reject %; reject % stored; accept %; accept %; crash %; restart %; restart %; start %; \
    compact %; transfer %->%; conf % add-voter %; conf % add-learner %; conf % remove %; conf % add-voter % remove %; \
    conf % add-voter % add-learner % explicit; conf % leave-joint; member add-learner %; member promote %; \
    autopilot on every=5 stable-for=?; autopilot off; autopilot want %,%,% leader %; wipe %; recover %";

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 7))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn settings(&mut self) -> Settings {
        Settings {
            size: 1 + self.below(5) as u8,
            seed: self.0.next_u64(),
            election_tick: 5 + self.below(8) as Tick,
            heartbeat_tick: 1 + self.below(4) as Tick,
            pre_vote: self.below(2) == 0,
            check_quorum: self.below(2) == 0,
            batching: self.below(2) == 0,
            snapshots: SnapshotSource::ALL[self.below(2)],
            max_learners: 1 + self.below(2) as u32,
        }
    }

    /// An action that parses, though the run may refuse it.
    pub fn action(&mut self, view: &View) -> Action {
        let templates: Vec<_> = COMMANDS.split("; ").collect();
        let template = templates[self.below(templates.len())];
        let fill = |character| match character {
            '%' => (1 + self.below(usize::from(view.settings.size) + 1)).to_string(),
            '?' => self.below(10).to_string(),
            '$' if view.messages.is_empty() => "m1".into(),
            '$' => view.messages[self.below(view.messages.len())].message.id.to_string(),
            other => other.to_string(),
        };
        let line: String = template.chars().map(fill).collect();
        match line.strip_prefix("cut ").and_then(|link| link.split_once("->")) {
            Some((from, to)) if from == to => Action::Heal,
            _ => action(&line),
        }
    }
}
