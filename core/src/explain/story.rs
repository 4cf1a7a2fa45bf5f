//! An entry's whole life, with repeats folded into one line and a count.

use super::counts::Electorate;
use super::story_words::{self, Fold, Occurrence, Tone};
use super::text::{Text, text};
use super::{breaches, operations};
use crate::history::Past;
use crate::model::{
    Breach, Cause, ClientEvent, DiskWrite, Entry, EntryKey, Event, EventId, EventKind, Fate, Membership, Message,
    MessageKind, NodeId, NodeSet, PerNode, Proposal, Reception, Role, Tick,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoryLine {
    /// The first event that the line speaks of.
    pub event: EventId,
    pub first_tick: Tick,
    pub last_tick: Tick,
    /// How many times it happened, where it happened more than once to some node.
    pub repeats: Option<u32>,
    pub tone: Tone,
    pub text: Text,
}

struct StoryBuilder<'a> {
    past: Past<'a>,
    entry: &'a Entry,
    lines: Vec<StoryLine>,
    folds: Vec<Fold>,
    /// Repeats join only the folds from here on, so that none spans a turning point.
    open_from: usize,
    /// The latest leader that holds the entry.
    leader: NodeId,
    /// Each leader's configuration, and who it knows to hold the entry. A deposed one still counts.
    memberships: PerNode<Membership>,
    acks: PerNode<NodeSet>,
    sent: PerNode<NodeSet>,
    /// The nodes that it reached inside a snapshot, until that is told as synced.
    unsynced_in_snapshot: NodeSet,
    held_back: bool,
}

pub fn life_story(past: Past, key: EntryKey) -> Vec<StoryLine> {
    let Some(record) = past.entry(key) else { return Vec::new() };
    let entry = &*record.entry;
    let mut builder = StoryBuilder {
        past,
        entry,
        lines: Vec::new(),
        folds: Vec::new(),
        open_from: 0,
        leader: entry.author,
        memberships: PerNode::default(),
        acks: PerNode::default(),
        sent: PerNode::default(),
        unsynced_in_snapshot: NodeSet::EMPTY,
        held_back: false,
    };
    for (id, event) in past.without_heartbeats(record.born) {
        builder.follow_message(id, event);
        builder.follow_logs(id, &event.kind);
    }
    for fold in &builder.folds {
        let (tone, text) = story_words::folded(past, entry, fold, builder.lines[fold.line].event);
        let repeats = (fold.count as usize > fold.nodes.len()).then_some(fold.count);
        let line = &mut builder.lines[fold.line];
        (line.tone, line.text, line.repeats) = (tone, text.dated(fold.latest), repeats);
    }
    builder.lines
}

impl StoryBuilder<'_> {
    fn follow_message(&mut self, id: EventId, event: &Event) {
        let index = self.entry.index;
        match &event.kind {
            EventKind::Sent(message) if self.is_in(message) => {
                let (by, to) = (message.from, message.to);
                let after = self.past.cause_of(event).filter(|prompt| {
                    prompt.from == to && (prompt.reject || prompt.kind == MessageKind::HeartbeatReply)
                });
                let occurrence = match self.sent[by.slot()].contains(to) {
                    true => Occurrence::Resent { by, after: after.map(|prompt| prompt.kind) },
                    false => Occurrence::Sent { by },
                };
                self.sent[by.slot()].insert(to);
                self.fold(id, occurrence, to);
            }
            EventKind::Lost(message, why) if self.is_in(message) => self.fold(id, Occurrence::Lost(*why), message.to),
            EventKind::Delivered(message, Reception::Forced(how)) if self.is_in(message) => {
                self.fold(id, Occurrence::Forced(*how), message.to)
            }
            EventKind::Delivered(message, Reception::StaleTerm { .. }) if self.is_in(message) => {
                self.fold(id, Occurrence::Stale, message.to)
            }
            EventKind::Delivered(message, Reception::Mismatch { .. }) if self.is_in(message) => {
                self.fold(id, Occurrence::Mismatch { carried: true }, message.to)
            }
            EventKind::Delivered(message, Reception::Mismatch { .. })
                if message.index >= index && self.holds(id, message.from) && !self.holds(id, message.to) =>
            {
                self.fold(id, Occurrence::Mismatch { carried: false }, message.to);
            }
            EventKind::Delivered(message, Reception::Acknowledged { previous, acks, .. })
                if (previous + 1..=message.index).contains(&index)
                    && self.is_open(id)
                    && self.holds(id, message.to) =>
            {
                self.acks[message.to.slot()] = self.acks[message.to.slot()] | *acks;
                self.fold(id, Occurrence::Acknowledged { to: message.to }, message.from);
            }
            _ => {}
        }
    }

    fn follow_logs(&mut self, id: EventId, kind: &EventKind) {
        let (key, index) = (self.entry.key, self.entry.index);
        match kind {
            EventKind::Appended { entry, membership, .. } if entry.key == key => {
                self.begin_count(entry.author, *membership);
                self.acks[entry.author.slot()] = self.acknowledged_before(id) | entry.author.into();
                if let Some((wait, proposal)) = self.past.wait_of(entry).zip(entry.proposal()) {
                    self.add(
                        wait,
                        Tone::Setback,
                        text!("Proposed to {}, which was frozen, so the proposal waited.", proposal.asked),
                    );
                }
                self.turn(id, Tone::Plain, story_words::birth(self.past, entry));
                if let Some(proposal) = entry.proposal().filter(|proposal| self.client_left_before(id, proposal)) {
                    self.add(
                        id,
                        Tone::Setback,
                        text!("Its client had already lost its connection to {}, with no answer.", proposal.asked),
                    );
                }
            }
            EventKind::Stored { node, entry } if entry.key == key => self.fold(id, Occurrence::Stored, *node),
            EventKind::Restored { node, snapshot, waits } if snapshot.covers(self.entry) && !self.holds(id, *node) => {
                if *waits {
                    self.unsynced_in_snapshot.insert(*node);
                }
                self.fold(id, Occurrence::InSnapshot, *node)
            }
            EventKind::Overwritten { node, entry, leader, term, .. } if entry.key == key => {
                self.fold(id, Occurrence::Overwritten { leader: *leader, term: *term }, *node)
            }
            EventKind::Wiped(node) if self.holds(id, *node) => self.fold(id, Occurrence::Wiped, *node),
            EventKind::WriteWaits { node, write, .. } if self.is_in_write(write) => {
                self.acks[node.slot()].remove(*node);
                self.fold(id, Occurrence::Unsynced, *node);
            }
            EventKind::Synced { node, write, .. } if self.is_in_write(write) && self.holds(id, *node) => {
                self.acks[node.slot()].insert(*node);
                self.fold(id, Occurrence::Synced, *node);
            }
            EventKind::StoreRestored { node, snapshot }
                if snapshot.covers(self.entry) && self.unsynced_in_snapshot.contains(*node) =>
            {
                self.unsynced_in_snapshot.remove(*node);
                self.fold(id, Occurrence::Synced, *node);
            }
            EventKind::WritesLost { node, saved, .. } => match (self.holds(id, *node), saved.log.holds(self.entry)) {
                (true, false) => {
                    self.fold(id, Occurrence::LostInCrash, *node);
                    // What the node gets again must come after this line.
                    self.open_from = self.folds.len();
                }
                (false, true) => self.fold(id, Occurrence::BackAfterCrash, *node),
                (true, true) if *node == self.leader && self.is_open(id) => {
                    self.turn(id, Tone::Setback, text!("{node} stopped. The entry stayed on its disk."));
                }
                _ => {}
            },
            EventKind::Applied { node, first, last }
                if (*first..=last.index).contains(&index)
                    && self.holds(id, *node)
                    && !self.past.has_failed_on(*node, self.entry) =>
            {
                self.fold(id, Occurrence::Applied, *node);
            }
            EventKind::Crashed { node, in_sync: true, .. }
                if *node == self.leader && self.is_open(id) && self.holds(id, *node) =>
            {
                self.turn(id, Tone::Setback, text!("{node} crashed. The entry stayed on its disk."));
            }
            EventKind::SteppedDown { node, was: Role::Leader, .. } if self.is_open(id) && self.holds(id, *node) => {
                self.turn(id, Tone::Setback, text!("{node} stopped leading. The entry stayed in its log."));
            }
            EventKind::Elected { node, term, membership, .. } if self.is_open(id) && self.holds(id, *node) => {
                self.begin_count(*node, *membership);
                self.held_back = false;
                self.turn(
                    id,
                    Tone::Plain,
                    text!("{node} won term {term} with the entry in its log, and began counting copies afresh."),
                );
            }
            EventKind::Elected { node, term, .. } if self.is_open(id) => {
                self.turn(id, Tone::Setback, text!("{node} won term {term} without it."))
            }
            EventKind::Elected { node, membership, .. } => self.begin_count(*node, *membership),
            EventKind::HeldBack { node, term, entry, .. }
                if *node == self.leader
                    && entry.index >= index
                    && self.is_open(id)
                    && self.holds(id, *node)
                    && !self.held_back =>
            {
                self.held_back = true;
                let own = self.entry.term;
                self.turn(id, Tone::Setback, text!("A quorum had it, but {node} held it back: it is from term {own}, and only an entry of term {term} commits by count."));
            }
            EventKind::Committed { node, first, last, quorum, waits, .. }
                if (*first..=last.index).contains(&index) && self.holds(id, *node) =>
            {
                let applied = waits.is_none() && !self.past.has_failed_on(*node, self.entry);
                match self.past.commit_of(self.entry) == Some(id) {
                    true => {
                        let words = story_words::commit(self.past.before(id), self.entry, *node, last, quorum, applied);
                        self.turn(id, Tone::Success, words)
                    }
                    false => self.fold(id, Occurrence::LearnedOfCommit { applied }, *node),
                }
            }
            EventKind::ConfApplied { node, entry, membership } => {
                self.memberships[node.slot()] = *membership;
                self.acks[node.slot()] = self.acks[node.slot()] & membership.members();
                if entry.key == key && *node == self.leader {
                    self.add(
                        id,
                        Tone::Success,
                        text!("It took effect on {node}: {}.", Electorate::of(*node, membership).configuration()),
                    );
                }
            }
            EventKind::Breached(_, breach) if self.suffers(breach) => {
                self.turn(id, Tone::Setback, breaches::sentence(kind).map(|said| said.text).unwrap_or_default())
            }
            EventKind::Client(event) if self.is_about_it(event) => {
                self.add(id, Tone::Plain, operations::sentence(event).text)
            }
            EventKind::ConfFailed { node, entry, error }
                if entry.key == key && !self.past.before(id).has_failed(entry) =>
            {
                let only_there = if self.past.has_failed(entry) { Text::default() } else { text!(" on {node}") };
                self.add(id, Tone::Loss, text!("The crate would not apply it{only_there}: “{error}”."));
            }
            EventKind::ClientTold { proposal, success }
                if self.entry.proposal().is_some_and(|own| own.id == proposal.id) =>
            {
                match success {
                    true if self.past.has_failed(self.entry)
                        || self.past.no_effect_on(proposal.asked, self.entry).is_some() =>
                    {
                        self.add(id, Tone::Loss, text!("{} told its client that it failed.", proposal.asked))
                    }
                    true if self.entry.conf_change().is_some() => {
                        self.add(id, Tone::Plain, text!("{} answered its client.", proposal.asked))
                    }
                    true => {
                        self.add(id, Tone::Success, text!("{} told its client that it was applied.", proposal.asked))
                    }
                    false => self.add(
                        id,
                        Tone::Setback,
                        text!("Its client lost its connection to {}, with no answer.", proposal.asked),
                    ),
                }
            }
            _ => {}
        }
    }

    fn begin_count(&mut self, leader: NodeId, membership: Membership) {
        (self.leader, self.memberships[leader.slot()], self.acks[leader.slot()]) = (leader, membership, leader.into());
    }

    /// Where two nodes lead one term, a follower can acknowledge an index before this leader has made its entry.
    fn acknowledged_before(&self, birth: EventId) -> NodeSet {
        let (past, Entry { author, index, term, .. }) = (self.past.before(birth), self.entry);
        let reign = past.without_heartbeats(past.election(*author, *term).unwrap_or(birth));
        reign.fold(NodeSet::EMPTY, |acks, (_, event)| match &event.kind {
            EventKind::Delivered(reply, Reception::Acknowledged { .. })
                if reply.to == *author && reply.index >= *index =>
            {
                acks | reply.from.into()
            }
            EventKind::ConfApplied { node, membership, .. } if node == author => acks & membership.members(),
            _ => acks,
        })
    }

    /// Whether the node that forwarded the proposal stopped while it was on its way.
    fn client_left_before(&self, birth: EventId, proposal: &Proposal) -> bool {
        let verdict = self.past.before(birth).without_heartbeats(0).rev().find_map(|(_, event)| match &event.kind {
            EventKind::ClientTold { proposal: told, success } if told.id == proposal.id => Some(!success),
            EventKind::Proposed { proposal: made, .. }
                if made.id == proposal.id && !matches!(event.cause, Cause::Message(_)) =>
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

    fn is_about_it(&self, event: &ClientEvent) -> bool {
        match event {
            ClientEvent::HadNoEffect { node, entry, .. } => entry.key == self.entry.key && *node == self.leader,
            ClientEvent::Tried { operation, .. }
            | ClientEvent::AnswerLost { operation, .. }
            | ClientEvent::Ended { operation, .. } => self.entry.operation().is_some_and(|own| own.id == operation.id),
            ClientEvent::Configured(..) | ClientEvent::Isolated(_) => false,
        }
    }

    fn suffers(&self, breach: &Breach) -> bool {
        match breach {
            Breach::CommittedByCount { entry, .. } | Breach::SkippedLeaveJoint(entry) => entry.key == self.entry.key,
            Breach::AnsweredByIndex { proposal, .. } => self.entry.proposal() == Some(proposal),
            _ => false,
        }
    }

    fn is_in_write(&self, write: &DiskWrite) -> bool {
        write.entries.iter().any(|entry| entry.key == self.entry.key)
    }

    fn add(&mut self, event: EventId, tone: Tone, text: Text) {
        let tick = self.past.event(event).tick;
        self.lines.push(StoryLine {
            event,
            first_tick: tick,
            last_tick: tick,
            repeats: None,
            tone,
            text: text.dated(event),
        });
    }

    /// Adds a turning point.
    fn turn(&mut self, event: EventId, tone: Tone, text: Text) {
        self.open_from = self.folds.len();
        self.add(event, tone, text);
    }

    fn fold(&mut self, id: EventId, occurrence: Occurrence, node: NodeId) {
        let (counted, judge) = match (occurrence, self.past.cause_of(&self.past.event(id))) {
            (Occurrence::Stored, Some(append)) => (self.past.before(id + 1).holders(self.entry), append.from),
            (Occurrence::Acknowledged { to }, _) => (self.acks[to.slot()], to),
            _ => (NodeSet::EMPTY, node),
        };
        let tally = (counted, Electorate::of(judge, &self.memberships[judge.slot()]));
        // A node's progress may not join a line above that node's own setbacks, or it would seem to come first.
        let is_progress = matches!(
            occurrence,
            Occurrence::Stored
                | Occurrence::Acknowledged { .. }
                | Occurrence::Synced
                | Occurrence::LearnedOfCommit { .. }
                | Occurrence::Applied
        );
        let mut open = self.folds[self.open_from..].iter_mut().rev();
        match open
            .find(|fold| fold.occurrence == occurrence || (is_progress && fold.nodes.contains(node)))
            .filter(|fold| fold.occurrence == occurrence)
        {
            Some(fold) => {
                *fold = Fold { nodes: fold.nodes | node.into(), count: fold.count + 1, latest: id, tally, ..*fold };
                self.lines[fold.line].last_tick = self.past.event(id).tick;
            }
            None => {
                self.folds.push(Fold {
                    occurrence,
                    line: self.lines.len(),
                    nodes: node.into(),
                    count: 1,
                    latest: id,
                    tally,
                });
                self.add(id, Tone::Plain, Text::default());
            }
        }
    }
}
