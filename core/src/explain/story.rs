//! An entry's whole life, with repeats folded into one line and a count.

use super::entries::{why_ignored, why_leader_lacks};
use super::messages::loss_reason;
use super::words::{agree, label, names, placed, quorum, request, share};
use crate::history::Past;
use crate::model::*;

keywords! {
    Tone { Plain = "plain", Setback = "setback", Success = "success", Loss = "loss" }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoryLine {
    /// The first event that the line speaks of.
    pub event: EventId,
    pub first_tick: Tick,
    pub last_tick: Tick,
    /// How many times it happened, where it happened more than once to some node.
    pub repeats: Option<u32>,
    pub tone: Tone,
    pub text: String,
}

/// Something that can happen to an entry many times, or at many nodes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Beat {
    Sent { by: NodeId },
    Resent { by: NodeId, after: Option<MessageKind> },
    Lost(Loss),
    Forced(Rejecting),
    Mismatch { carried: bool },
    Stale,
    Stored,
    InSnapshot,
    Acknowledged { to: NodeId },
    Applied,
    Overwritten { leader: NodeId, term: Term },
    Wiped,
}

struct Fold {
    beat: Beat,
    line: usize,
    nodes: NodeSet,
    count: u32,
    /// The holders or acknowledgements after the latest repeat, and the configuration then.
    tally: (NodeSet, Config),
}

struct Teller<'a> {
    past: Past<'a>,
    entry: &'a Entry,
    lines: Vec<StoryLine>,
    folds: Vec<Fold>,
    /// Repeats join only the folds from here on, so that none spans a turning point.
    open_from: usize,
    /// The latest leader that holds the entry.
    leader: NodeId,
    /// Each leader's configuration, and who it knows to hold the entry. A deposed one still counts.
    configs: PerNode<Config>,
    acks: PerNode<NodeSet>,
    sent: PerNode<NodeSet>,
    held_back: bool,
}

pub fn life_story(past: Past, key: EntryKey) -> Vec<StoryLine> {
    let Some(record) = past.entry(key) else { return Vec::new() };
    let entry = &*record.entry;
    let mut teller = Teller {
        past,
        entry,
        lines: Vec::new(),
        folds: Vec::new(),
        open_from: 0,
        leader: entry.author,
        configs: PerNode::default(),
        acks: PerNode::default(),
        sent: PerNode::default(),
        held_back: false,
    };
    for (id, event) in past.events().iter().enumerate().skip(record.born) {
        teller.follow_message(id, event);
        teller.follow_logs(id, &event.what);
    }
    for fold in &teller.folds {
        let (tone, text) = teller.tell(fold);
        let repeats = (fold.count as usize > fold.nodes.len()).then_some(fold.count);
        let line = &mut teller.lines[fold.line];
        (line.tone, line.text, line.repeats) = (tone, text, repeats);
    }
    teller.lines
}

impl Teller<'_> {
    fn follow_message(&mut self, id: EventId, event: &Event) {
        let index = self.entry.index;
        match &event.what {
            What::Sent(message) if self.is_in(message) => {
                let (by, to) = (message.from, message.to);
                let after = self.past.cause_of(event).filter(|prompt| {
                    prompt.from == to && (prompt.reject || prompt.kind == MessageKind::HeartbeatReply)
                });
                let beat = match self.sent[by.slot()].contains(to) {
                    true => Beat::Resent { by, after: after.map(|prompt| prompt.kind) },
                    false => Beat::Sent { by },
                };
                self.sent[by.slot()].insert(to);
                self.fold(id, beat, to);
            }
            What::Lost(message, why) if self.is_in(message) => self.fold(id, Beat::Lost(*why), message.to),
            What::Delivered(message, Reception::Forced(how)) if self.is_in(message) => {
                self.fold(id, Beat::Forced(*how), message.to)
            }
            What::Delivered(message, Reception::StaleTerm { .. }) if self.is_in(message) => {
                self.fold(id, Beat::Stale, message.to)
            }
            What::Delivered(message, Reception::Mismatch { .. }) if self.is_in(message) => {
                self.fold(id, Beat::Mismatch { carried: true }, message.to)
            }
            What::Delivered(message, Reception::Mismatch { .. })
                if message.index >= index && self.holds(id, message.from) && !self.holds(id, message.to) =>
            {
                self.fold(id, Beat::Mismatch { carried: false }, message.to);
            }
            What::Delivered(message, Reception::Acknowledged { previous, acks, .. })
                if (previous + 1..=message.index).contains(&index)
                    && self.is_open(id)
                    && self.holds(id, message.to) =>
            {
                // After a wipe, a node can have acknowledged this index before the entry was made.
                self.acks[message.to.slot()] = self.acks[message.to.slot()] | *acks;
                self.fold(id, Beat::Acknowledged { to: message.to }, message.from);
            }
            _ => {}
        }
    }

    fn follow_logs(&mut self, id: EventId, what: &What) {
        let (key, index) = (self.entry.key, self.entry.index);
        match what {
            What::Appended { entry, config, .. } if entry.key == key => {
                self.begin_count(entry.author, *config);
                self.turn(id, Tone::Plain, self.birth());
                if let Some(proposal) = entry.proposal().filter(|proposal| self.client_left_before(id, proposal)) {
                    self.add(
                        id,
                        Tone::Setback,
                        format!("Its client had already lost its connection to {}, with no answer.", proposal.asked),
                    );
                }
            }
            What::Stored { node, entry } if entry.key == key => self.fold(id, Beat::Stored, *node),
            What::Restored { node, snapshot } if snapshot.covers(self.entry) && !self.holds(id, *node) => {
                self.fold(id, Beat::InSnapshot, *node)
            }
            What::Overwritten { node, entry, leader, term, .. } if entry.key == key => {
                self.fold(id, Beat::Overwritten { leader: *leader, term: *term }, *node)
            }
            What::Wiped(node) if self.holds(id, *node) => self.fold(id, Beat::Wiped, *node),
            What::Crashed(node) if *node == self.leader && self.is_open(id) && self.holds(id, *node) => {
                self.turn(id, Tone::Setback, format!("{node} crashed. The entry stayed on its disk."));
            }
            What::SteppedDown { node, was: Role::Leader, .. } if self.is_open(id) && self.holds(id, *node) => {
                self.turn(id, Tone::Setback, format!("{node} stopped leading. The entry stayed in its log."));
            }
            What::Elected { node, term, config, .. } if self.is_open(id) && self.holds(id, *node) => {
                self.begin_count(*node, *config);
                self.held_back = false;
                self.turn(
                    id,
                    Tone::Plain,
                    format!("{node} won term {term} with the entry in its log, and began counting copies afresh."),
                );
            }
            What::Elected { node, term, .. } if self.is_open(id) => {
                self.turn(id, Tone::Setback, format!("{node} won term {term} without it."))
            }
            What::Elected { node, config, .. } => self.begin_count(*node, *config),
            What::HeldBack { node, term, entry, .. }
                if *node == self.leader
                    && entry.index >= index
                    && self.is_open(id)
                    && self.holds(id, *node)
                    && !self.held_back =>
            {
                self.held_back = true;
                let own = self.entry.term;
                self.turn(id, Tone::Setback, format!("A quorum had it, but {node} held it back: it is from term {own}, and only an entry of term {term} commits by count."));
            }
            What::Committed { node, first, last, quorum, .. }
                if (*first..=last.index).contains(&index) && self.holds(id, *node) =>
            {
                match self.past.commit_of(self.entry) == Some(id) {
                    true => self.turn(id, Tone::Success, self.commit(*node, last, quorum)),
                    false => self.fold(id, Beat::Applied, *node),
                }
            }
            What::ConfApplied { node, entry, config } => {
                self.configs[node.slot()] = *config;
                self.acks[node.slot()] = self.acks[node.slot()] & config.members();
                if entry.key == key && *node == self.leader {
                    self.add(
                        id,
                        Tone::Success,
                        format!("It took effect on {node}: {}.", super::words::configuration(config)),
                    );
                }
            }
            What::ConfFailed { node, entry, error } if entry.key == key && *node == self.leader => {
                self.add(id, Tone::Loss, format!("The crate would not apply it: “{error}”."));
            }
            What::ClientTold { proposal, success }
                if self.entry.proposal().is_some_and(|own| own.id == proposal.id) =>
            {
                match success {
                    // The crate may have refused to apply a committed change.
                    true if self.entry.conf_change().is_some() => {
                        self.add(id, Tone::Plain, format!("{} answered its client.", proposal.asked))
                    }
                    true => {
                        self.add(id, Tone::Success, format!("{} told its client that it was applied.", proposal.asked))
                    }
                    false => self.add(
                        id,
                        Tone::Setback,
                        format!("Its client lost its connection to {}, with no answer.", proposal.asked),
                    ),
                }
            }
            _ => {}
        }
    }

    fn begin_count(&mut self, leader: NodeId, config: Config) {
        (self.leader, self.configs[leader.slot()], self.acks[leader.slot()]) = (leader, config, leader.into());
    }

    /// Whether the node that forwarded the proposal stopped while it was on its way.
    fn client_left_before(&self, birth: EventId, proposal: &Proposal) -> bool {
        let verdict = self.past.events()[..birth].iter().rev().find_map(|event| match &event.what {
            What::ClientTold { proposal: told, success } if told.id == proposal.id => Some(!success),
            What::Proposed { proposal: made, .. }
                if made.id == proposal.id && matches!(event.cause, Cause::Command | Cause::Operator) =>
            {
                Some(false)
            }
            _ => None,
        });
        verdict == Some(true)
    }

    fn holds(&self, id: EventId, node: NodeId) -> bool {
        self.past.before(id).holders(self.entry).contains(node)
    }

    fn is_open(&self, id: EventId) -> bool {
        self.past.before(id).fate(self.entry) == Fate::Uncommitted
    }

    fn is_in(&self, message: &Message) -> bool {
        self.past.carried(message, self.entry.index).is_some_and(|carried| carried.key == self.entry.key)
    }

    fn add(&mut self, event: EventId, tone: Tone, text: String) {
        let tick = self.past.events()[event].tick;
        self.lines.push(StoryLine { event, first_tick: tick, last_tick: tick, repeats: None, tone, text });
    }

    /// Adds a turning point.
    fn turn(&mut self, event: EventId, tone: Tone, text: String) {
        self.open_from = self.folds.len();
        self.add(event, tone, text);
    }

    fn fold(&mut self, id: EventId, beat: Beat, node: NodeId) {
        let tally = match (beat, self.past.cause_of(&self.past.events()[id])) {
            (Beat::Stored, Some(append)) => {
                (self.past.before(id + 1).holders(self.entry), self.configs[append.from.slot()])
            }
            (Beat::Acknowledged { to }, _) => (self.acks[to.slot()], self.configs[to.slot()]),
            _ => Default::default(),
        };
        // A node's progress may not join a line above that node's own setbacks, or it would seem to come first.
        let is_progress = matches!(beat, Beat::Stored | Beat::Acknowledged { .. } | Beat::Applied);
        let mut open = self.folds[self.open_from..].iter_mut().rev();
        match open
            .find(|fold| fold.beat == beat || (is_progress && fold.nodes.contains(node)))
            .filter(|fold| fold.beat == beat)
        {
            Some(fold) => {
                *fold = Fold { nodes: fold.nodes | node.into(), count: fold.count + 1, tally, ..*fold };
                self.lines[fold.line].last_tick = self.past.events()[id].tick;
            }
            None => {
                self.folds.push(Fold { beat, line: self.lines.len(), nodes: node.into(), count: 1, tally });
                self.add(id, Tone::Plain, String::new());
            }
        }
    }

    fn birth(&self) -> String {
        let Entry { author, index, term, .. } = *self.entry;
        match &self.entry.payload {
            Payload::Empty => {
                format!("{author} won term {term}, and appended this empty entry, as every new leader does.")
            }
            Payload::AutoLeave => format!("{author} appended it by itself, to leave the joint configuration."),
            Payload::Ignored(proposal, why) => {
                format!(
                    "{author} ignored {}, and appended this empty entry instead. {}",
                    request(&proposal.request),
                    why_ignored(author, proposal, *why)
                )
            }
            Payload::Proposed(proposal) if proposal.asked == author => {
                format!("Proposed to leader {author}, which appended it at index {index}.")
            }
            Payload::Proposed(proposal) => format!(
                "Proposed to {}, and forwarded to leader {author}, which appended it at index {index}.",
                proposal.asked
            ),
        }
    }

    fn commit(&self, node: NodeId, last: &Entry, quorum: &Option<(NodeSet, Config)>) -> String {
        match quorum {
            Some((acks, config)) if last.key == self.entry.key => {
                format!("{node} committed and applied it, knowing it to be on {}.", share(*acks, config))
            }
            Some((acks, config)) => format!(
                "{node} committed and applied it along with {}, which it knew to be on {}.",
                placed(last),
                share(*acks, config)
            ),
            None => format!("{node} committed and applied it."),
        }
    }

    fn tell(&self, fold: &Fold) -> (Tone, String) {
        let (who, (counted, config)) = (names(fold.nodes), &fold.tally);
        let event = self.lines[fold.line].event;
        match fold.beat {
            Beat::Sent { by } => (Tone::Plain, format!("{by} sent it to {who}.")),
            Beat::Resent { by, after: Some(MessageKind::HeartbeatReply) } => {
                (Tone::Plain, format!("{by} retried it on {who}, prompted by a heartbeat reply."))
            }
            Beat::Resent { by, after: Some(_) } => {
                (Tone::Plain, format!("{by} retried it on {who}, prompted by a rejection."))
            }
            Beat::Resent { by, after: None } => (Tone::Plain, format!("{by} sent it to {who} again.")),
            Beat::Lost(why) => (Tone::Setback, format!("Lost on the way to {who}: {}.", loss_reason(why, fold.nodes))),
            Beat::Forced(Rejecting::Discarding) => (Tone::Setback, format!("Rejected by {who}, as told to.")),
            Beat::Forced(Rejecting::Storing) => (Tone::Setback, format!("Rejected by {who}, as told to, but kept.")),
            Beat::Mismatch { carried: true } => (Tone::Setback, format!("Rejected by {who}: log mismatch before it.")),
            Beat::Mismatch { carried: false } => {
                (Tone::Setback, format!("{who} rejected a later append, not having this entry."))
            }
            Beat::Stale => (Tone::Setback, format!("Not taken by {who}: its sender's term was stale.")),
            Beat::Stored => {
                let aside = if (fold.nodes - config.all_voters()).is_empty() { "" } else { " Only voters count." };
                (Tone::Plain, format!("Stored by {who}, which put it on {}.{aside}", share(*counted, config)))
            }
            Beat::InSnapshot => (Tone::Plain, format!("Reached {who} inside a snapshot.")),
            Beat::Acknowledged { to } => (
                Tone::Plain,
                format!(
                    "{who} acknowledged it, so {to} counted {}; a quorum is {}.",
                    share(*counted, config),
                    quorum(config)
                ),
            ),
            Beat::Applied => (Tone::Success, format!("{who} learned that it was committed, and applied it.")),
            Beat::Overwritten { leader, term } => {
                let with = match &self.past.events()[event].what {
                    What::Overwritten { by: Replacement::Entry(new), .. } if fold.count == 1 => {
                        format!(" with {}", label(new))
                    }
                    _ => String::new(),
                };
                (
                    Tone::Loss,
                    format!(
                        "Overwritten on {who}{with}, by leader {leader}. {}",
                        why_leader_lacks(self.past.before(event), self.entry, leader, term)
                    ),
                )
            }
            Beat::Wiped => (Tone::Loss, format!("Lost with the {} of {who}.", agree(fold.nodes, "disk", "disks"))),
        }
    }
}
