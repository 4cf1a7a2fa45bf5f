use super::mixes::{ALWAYS, BROKEN_RULES, CONTESTED, DISASTERS, FAULTS, GENTLE, LOST_DISKS, OPERATORS, TEXTS};
use crate::model::limits::MAX_NODE;
use crate::model::{
    Action, Beginning, Boot, BreakableRule, ClientId, Keyword, Message, MessageFilter, NodeId, NodeSet, NodeView,
    ReadMode, ReadyLoop, Settings, SnapshotSource, StatedLog, Term, View,
};
use crate::script::{Statement, parse_lines};
use crate::sim::Rng;

/// Draws a run's settings and commands.
pub struct Generator {
    rng: Rng,
    templates: Vec<&'static str>,
}

/// What the page's chaos switch does to the cluster at this tick, if anything. It never wipes a disk.
pub fn fault_at_this_tick(seed: u64, view: &View) -> Option<Action> {
    let mut generator = Generator::of(Rng::new(seed, view.tick.into()), vec![GENTLE]);
    generator.rng.percent(48).then(|| generator.actions(view).pop()).flatten()
}

impl Generator {
    /// Draws from the whole language.
    pub fn new(seed: u64) -> Self {
        // The cluster's own streams end at its highest node id.
        let mut rng = Rng::new(seed, u64::from(MAX_NODE) + 1);
        let mut groups = vec![ALWAYS];
        groups.extend(FAULTS.iter().chain(OPERATORS).filter(|_| rng.percent(50)));
        groups.extend(rng.percent(30).then_some(LOST_DISKS));
        groups.extend(rng.percent(15).then_some(DISASTERS));
        Self::of(rng, groups)
    }

    /// Has it also draw broken rules, and elections that are cut short, in which most of them matter.
    /// Returns a first rule to break, on every node of a cluster of this `size`.
    pub fn add_broken_rules(&mut self, size: u8) -> Action {
        self.templates.extend([BROKEN_RULES, CONTESTED].iter().flat_map(|group| group.split("; ")));
        Action::Break((1..=size).map(NodeId).collect(), self.rule())
    }

    fn rule(&mut self) -> BreakableRule {
        BreakableRule::ALL[self.below(BreakableRule::ALL.len())]
    }

    /// Favours writes and elections, and has no operators and no lost disks.
    pub fn contested(seed: u64) -> Self {
        let mut rng = Rng::new(seed, u64::from(MAX_NODE) + 2);
        let mut groups = vec![ALWAYS, CONTESTED, CONTESTED];
        groups.extend(FAULTS.iter().filter(|_| rng.percent(50)));
        Self::of(rng, groups)
    }

    fn of(rng: Rng, groups: Vec<&'static str>) -> Self {
        Self { rng, templates: groups.into_iter().flat_map(|group| group.split("; ")).collect() }
    }

    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.rng.below(bound as u32) as usize
    }

    pub fn settings(&mut self) -> Settings {
        let rng = &mut self.rng;
        let largest = if rng.percent(2) { MAX_NODE.into() } else { 5 };
        let (heartbeat_tick, check_quorum) = (1 + rng.below(4), rng.percent(50));
        let settings = Settings {
            size: 1 + rng.below(largest) as u8,
            seed: rng.below(1_000).into(),
            election_tick: heartbeat_tick + 1 + rng.below(12),
            heartbeat_tick,
            pre_vote: rng.percent(50),
            check_quorum,
            batching: rng.percent(50),
            snapshots: if rng.percent(50) { SnapshotSource::Fresh } else { SnapshotSource::Saved },
            max_learners: rng.below(4),
            ready_loop: if rng.percent(30) { ReadyLoop::Blocking } else { ReadyLoop::Async },
            reads: if check_quorum && rng.percent(40) { ReadMode::Lease } else { ReadMode::Index },
            max_inflight: if rng.percent(25) { 1 + rng.below(3) } else { Settings::default().max_inflight },
            boot: if rng.percent(40) { Boot::Empty } else { Boot::Snapshot },
            ..Settings::default()
        };
        // A narrower range could split the vote for longer than a check waits.
        Settings {
            longest_timeout: settings.seed.is_multiple_of(8).then_some(2 * settings.election_tick + 2),
            ..settings
        }
    }

    /// Half of the empty boots have stated logs. Those can be played, but may be impossible.
    pub fn beginning(&mut self) -> Beginning {
        let settings = self.settings();
        let is_stated = settings.boot == Boot::Empty && self.rng.percent(50);
        Beginning::stating(settings, &if is_stated { self.logs(settings.size.into()) } else { Vec::new() })
    }

    /// Each term begins after some entry of an earlier term, and each log is a path through those.
    pub fn logs(&mut self, count: usize) -> Vec<StatedLog> {
        let mut paths: Vec<Vec<Term>> = vec![Vec::new()];
        for term in 1..=self.rng.below(7) {
            let mut path = paths[paths.len() - 1 - self.below(paths.len().min(4))].clone();
            for _ in 0..self.below(3) {
                path.push(term);
                paths.push(path.clone());
            }
        }
        (0..count).map(|_| StatedLog::Terms(paths[self.below(paths.len())].clone())).collect()
    }

    /// One command, or a few that belong together. There are none if the draw makes no sense,
    /// as `cut 1->1` does not. The run may still refuse them.
    pub fn actions(&mut self, view: &View) -> Vec<Action> {
        let nth = self.below(self.templates.len());
        let lines = self.script(self.templates[nth], view).and_then(|script| parse_lines(&script).ok());
        let action = |statement| if let Statement::Act(action) = statement { Some(action) } else { None };
        lines.into_iter().flatten().filter_map(|line| action(line.statement)).collect()
    }

    fn script(&mut self, template: &str, view: &View) -> Option<String> {
        let mut script = String::new();
        for (nth, piece) in template.split(['{', '}']).enumerate() {
            script += &if nth % 2 == 0 { piece.replace(" + ", "\n") } else { self.fill(piece, view)? };
        }
        Some(script)
    }

    /// None if the run has no such thing just now.
    fn fill(&mut self, name: &str, view: &View) -> Option<String> {
        let number = |node: NodeId| node.0.to_string();
        Some(match name {
            "node" => number(self.node(view)),
            "nodes" => (0..=self.rng.below(3)).map(|_| self.node(view)).collect::<NodeSet>().to_string(),
            "leader" => number(view.leader().map_or_else(|| self.node(view), |leader| leader.id)),
            "up" => number(self.node_where(view, NodeView::is_up)?),
            "down" => number(self.node_where(view, |node| !node.is_up())?),
            "resumable" => number(self.node_where(view, NodeView::can_resume)?),
            "rejecting" => number(self.node_where(view, |node| node.rejecting.is_some())?),
            "if-cut" => view.cuts.iter().any(|cuts| !cuts.is_empty()).then(String::new)?,
            "which" => self.message_filter(view)?.to_string(),
            "id" => self.message(view)?.id.to_string(),
            "client" => ClientId(1 + self.rng.below(3) as u8).to_string(),
            "digit" => self.rng.below(10).to_string(),
            "tick" => view.tick.to_string(),
            "timeout" => (view.settings.election_tick + self.rng.below(view.settings.election_tick)).to_string(),
            "rule" => self.rule().to_string(),
            "text" => TEXTS[self.below(TEXTS.len())].into(),
            _ => unreachable!("no mix has a {{{name}}}"),
        })
    }

    /// Now and then one that has yet to start.
    fn node(&mut self, view: &View) -> NodeId {
        let beyond = if self.rng.percent(50) { 2 } else { 0 };
        NodeId(1 + self.rng.below((view.settings.size + beyond).min(MAX_NODE).into()) as u8)
    }

    fn node_where(&mut self, view: &View, test: fn(&NodeView) -> bool) -> Option<NodeId> {
        let nodes = view.nodes_where(test);
        nodes.iter().nth(self.below(nodes.len()))
    }

    fn message(&mut self, view: &View) -> Option<Message> {
        view.messages.get(self.below(view.messages.len())).map(|flight| flight.message)
    }

    /// Mostly by link and kind, which keep their meaning when shrinking removes earlier commands.
    fn message_filter(&mut self, view: &View) -> Option<MessageFilter> {
        let Message { id, from, to, kind, .. } = self.message(view)?;
        let rng = &mut self.rng;
        Some(match rng.percent(20) {
            true => MessageFilter::Id(id),
            false => MessageFilter::Matching {
                from: rng.percent(80).then_some(from),
                to: rng.percent(80).then_some(to),
                kind: rng.percent(60).then_some(kind),
            },
        })
    }
}
