//! Draws a run's settings and commands. Commands are drawn as text, so the parser is on trial too.

use crate::model::limits::MAX_NODE;
use crate::model::*;
use crate::script::{Statement, parse_lines};
use crate::sim::Rng;

/// `%` is a node, `&` a list of nodes, `!` the leader, `$` picks messages in flight, `^` is the id
/// of one, `?` is a digit and `~` a key or value. A command that is listed twice is twice as likely.
const ALWAYS: &str = "run 1; run 2; run ?; tick; deliver; deliver; deliver $; deliver $; settle; campaign %; propose ! x=?; propose % ~=~";
/// Each run uses about half of these groups: leaving faults out lets others go deeper.
const SOMETIMES: [&str; 14] = [
    "tick ? on &; settle &; run 1?",
    "drop $; drop $; drop",
    "duplicate $; hold $; hold $; release; release $",
    "isolate %; isolate !; cut %->%; partition % | &; partition & | % | %; heal; heal; heal",
    "network loss=?0 delay=0..?; network delay=1..3; network loss=?; network",
    "read % ~; read ! x; read % x local",
    "reject &; reject % stored; reject ^; reject ^ stored; accept &; accept &",
    "crash %; crash !; crash &; restart %; restart %; restart %; restart &",
    "compact !; compact &",
    "transfer !->%; transfer %->%",
    "start %; start &; conf ! add-voter %; conf % add-learner %; conf ! remove %",
    "start %; conf ! add-voter & remove &; conf % add-voter % add-learner & explicit; conf ! remove % explicit; conf % leave-joint",
    "start %; member add-learner %; member promote %; member remove %",
    "run 1?; start %; conf ! add-learner %; autopilot on every=3 stable-for=? fail-after=? min-quorum=?; autopilot off; \
     autopilot on every=2 cleanup=off contact=? max-lag=0 fail-after=?; autopilot on every=1 stable-for=0 fail-after=?; \
     autopilot want & leader %; autopilot want &; forget %",
];
const LOST_DISKS: &str = "wipe %; restart %; restart %; restart %; recover %; recover & attempts=2";
const TEXTS: [&str; 8] = ["x", "x", "y", "1", "2", "\"a #b=\"", "ключ", "\"\\u{1b}\\\"<\""];

/// Ways into corners that random commands seldom find, of which every tenth run takes one.
const OPENINGS: [&str; 15] = [
    include_str!("../../scenarios/stuck/every-disk-lost.raft"),
    include_str!("../../scenarios/stuck/promotion-nobody-heard-of.raft"),
    include_str!("../../scenarios/stuck/snapshot-omits-a-voter.raft"),
    include_str!("../../scenarios/stuck/wiped-majority-halts.raft"),
    "campaign 1; settle; isolate 3; conf 1 remove 3; settle; conf 1 add-learner 2; settle; heal; campaign 3; deliver 3->2; \
     wipe 3; drop; conf 1 add-voter 2",
    "isolate 3; campaign 1; settle; propose 1 x=1; settle; wipe 2; restart 2; partition 1 | 2,3; campaign 3; settle; propose 3 y=1",
    "cluster 5; campaign 1; campaign 2; hold 2->5; drop 1->5; drop 2->3; drop 2->4; deliver; deliver; drop append; \
     tick 3 on 1; deliver 1->5; release; deliver",
    "campaign 1; settle; isolate 1; propose 1 x=1; campaign 2; settle; propose 2 y=1; settle; compact 2; heal; run 9",
    "campaign 1; settle; isolate 3; propose 1 x=1; propose 1 x=2; propose 1 x=3; settle; wipe 2; restart 2; heal; \
     campaign 3; settle; wipe 1; restart 1; propose 3 y=1; deliver 3->1",
    "isolate 3; campaign 1; settle; transfer 2->2; hold transfer-leader; wipe 2; crash 1; restart 1,2; heal; \
     campaign 3; settle; release; deliver",
    "campaign 1; settle; conf 1 add-learner 4; deliver; deliver; drop; propose 1 x=1; drop; campaign 2; deliver 2->1; deliver",
    "campaign 1; settle; start 4; conf 1 add-learner 4; run 9; autopilot on every=2 stable-for=4; autopilot want 1,2,4 leader 2; run 12",
    "campaign 1; settle; start 4; conf 1 add-learner 4; run 9; crash 3; forget 2,4; autopilot on every=1 fail-after=0; run 3",
    "campaign 1; settle; wipe 2; recover 2; run 30",
    "campaign 1; settle; propose 1 x=1; deliver; drop; campaign 2; deliver; deliver; drop; transfer 2->3; drop",
];

pub struct Dice {
    rng: Rng,
    templates: Vec<&'static str>,
    opening: Vec<Statement>,
    is_staged: bool,
    /// How many commands to draw after the opening.
    pub draws: usize,
}

fn action_of(statement: Statement) -> Option<Action> {
    match statement {
        Statement::Act(action) => Some(action),
        _ => None,
    }
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        // The cluster's own streams end at its highest node id.
        let mut rng = Rng::new(seed, u64::from(MAX_NODE) + 1);
        let mut groups = vec![ALWAYS];
        groups.extend(SOMETIMES.into_iter().filter(|_| rng.percent(50)));
        groups.extend(rng.percent(30).then_some(LOST_DISKS));
        let (is_staged, turn) = (seed.is_multiple_of(10), (seed / 10 % (2 * OPENINGS.len() as u64)) as usize);
        let script = if is_staged { OPENINGS[turn / 2] } else { "campaign 1; deliver" };
        // In a stuck scenario, a comment after the claims begins the cure, which is left out.
        let script = script
            .rsplit_once("\n# ")
            .filter(|(stuck, _)| stuck.contains("\nexpect "))
            .map_or(script, |(stuck, _)| stuck);
        let lines = parse_lines(&script.replace("; ", "\n")).expect("openings are valid");
        Self {
            rng,
            templates: groups.into_iter().flat_map(|group| group.split("; ")).collect(),
            opening: lines.into_iter().map(|line| line.statement).collect(),
            is_staged,
            draws: if is_staged && turn.is_multiple_of(2) { 0 } else { 200 },
        }
    }

    pub fn settings(&mut self) -> Settings {
        let rng = &mut self.rng;
        let seed = rng.below(1_000).into();
        if self.is_staged {
            let given = self
                .opening
                .iter()
                .find_map(|line| if let Statement::Cluster(given) = line { Some(*given) } else { None });
            return Settings { seed, ..given.unwrap_or_default() };
        }
        let largest = if rng.percent(2) { MAX_NODE.into() } else { 5 };
        let heartbeat_tick = 1 + rng.below(4);
        Settings {
            size: 1 + rng.below(largest) as u8,
            seed,
            election_tick: heartbeat_tick + 1 + rng.below(12),
            heartbeat_tick,
            pre_vote: rng.percent(50),
            check_quorum: rng.percent(50),
            batching: rng.percent(50),
            snapshots: SnapshotSource::ALL[rng.below(2) as usize],
            max_learners: rng.below(4),
        }
    }

    pub fn opening(&self) -> Vec<Action> {
        self.opening.iter().cloned().filter_map(action_of).collect()
    }

    /// None for a line that does not parse, such as `cut 1->1`. The run may still refuse it.
    pub fn action(&mut self, view: &View) -> Option<Action> {
        let template = self.templates[self.rng.below(self.templates.len() as u32) as usize];
        let mut line = String::new();
        for character in template.chars() {
            match character {
                '%' => line += &self.node(view).0.to_string(),
                '&' => line += &(0..=self.rng.below(3)).map(|_| self.node(view)).collect::<NodeSet>().to_string(),
                '!' => line += &view.leader().map_or_else(|| self.node(view), |leader| leader.id).0.to_string(),
                '$' => line += &self.which(view)?.to_string(),
                '^' => line += &self.message(view)?.id.to_string(),
                '?' => line += &self.rng.below(10).to_string(),
                '~' => line += TEXTS[self.rng.below(TEXTS.len() as u32) as usize],
                other => line.push(other),
            }
        }
        action_of(parse_lines(&line).ok()?.pop()?.statement)
    }

    fn node(&mut self, view: &View) -> NodeId {
        let beyond = if self.rng.percent(50) { 2 } else { 0 };
        NodeId(1 + self.rng.below((view.settings.size + beyond).min(MAX_NODE).into()) as u8)
    }

    fn message(&mut self, view: &View) -> Option<Message> {
        view.messages.get(self.rng.below(view.messages.len() as u32) as usize).map(|flight| flight.message)
    }

    /// Mostly by link and kind, which keep their meaning when shrinking removes earlier commands.
    fn which(&mut self, view: &View) -> Option<Which> {
        let Message { id, from, to, kind, .. } = self.message(view)?;
        let rng = &mut self.rng;
        Some(match rng.percent(20) {
            true => Which::Id(id),
            false => Which::Matching {
                from: rng.percent(80).then_some(from),
                to: rng.percent(80).then_some(to),
                kind: rng.percent(60).then_some(kind),
            },
        })
    }
}
