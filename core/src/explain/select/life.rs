//! An entry's whole life, with repeats folded into one line and a count.

use super::entries::lacking;
use super::events::of_event;
use crate::explain::explanation::{
    EntryList, Explanation, Headcount, Occurrence, Replication, Requesting, Told, WriteAnswer,
};
use crate::history::Past;
use crate::model::{
    Breach, Cause, ClientEvent, DiskWrite, Entry, EntryKey, Event, EventId, EventKind, Fate, Membership, Message,
    MessageKind, NodeId, NodeSet, PerNode, Proposal, Reception, Role,
};
use std::rc::Rc;

struct LifeTeller<'a> {
    past: Past<'a>,
    entry: &'a Rc<Entry>,
    lines: Vec<Told>,
    /// Repeats join only the lines from here on, so that none spans a turning point.
    open_from: usize,
    /// The latest leader that holds the entry.
    leader: NodeId,
    /// Each leader's configuration, and who it knows to hold the entry. A replaced leader still counts.
    memberships: PerNode<Membership>,
    acks: PerNode<NodeSet>,
    sent: PerNode<NodeSet>,
    /// The nodes that the entry reached inside a snapshot, until that is told as synced.
    unsynced_in_snapshot: NodeSet,
    held_back: bool,
}

pub fn life_story(past: Past, key: EntryKey) -> Vec<Told> {
    let Some(record) = past.entry(key) else { return Vec::new() };
    let (lines, memberships, acks, sent, unsynced_in_snapshot) = Default::default();
    let (entry, leader) = (&record.entry, record.entry.author);
    let mut teller = LifeTeller {
        past,
        entry,
        lines,
        open_from: 0,
        leader,
        memberships,
        acks,
        sent,
        unsynced_in_snapshot,
        held_back: false,
    };
    for (id, event) in past.without_heartbeats(record.born) {
        teller.follow_message(id, event);
        teller.follow_copies(id, &event.kind);
        teller.follow_leaders(id, &event.kind);
        teller.follow_client(id, &event.kind);
    }
    for line in &mut teller.lines {
        // Once at each node is not a repeat.
        if matches!(line.explanation, Explanation::Life(_, nodes, _) if line.times as usize <= nodes.len()) {
            line.times = 1;
        }
    }
    teller.lines
}

impl LifeTeller<'_> {
    fn follow_message(&mut self, id: EventId, event: &Event) {
        let index = self.entry.index;
        match event.kind {
            EventKind::Sent(ref message) if self.is_in(message) => {
                let (by, to) = (message.from, message.to);
                let occurrence = match self.past.cause_of(event).filter(|prompt| prompt.from == to) {
                    _ if !self.sent[by.slot()].contains(to) => Occurrence::Sent { by },
                    Some(prompt) if prompt.kind == MessageKind::HeartbeatReply => {
                        Occurrence::RetriedAfterHeartbeat { by }
                    }
                    Some(prompt) if prompt.reject => Occurrence::RetriedAfterRejection { by },
                    _ => Occurrence::SentAgain { by },
                };
                self.sent[by.slot()].insert(to);
                self.fold(id, occurrence, to);
            }
            EventKind::Lost(ref message, why) if self.is_in(message) => {
                self.fold(id, Occurrence::LostOnTheWay(why), message.to)
            }
            EventKind::Delivered(ref message, reception) => match reception {
                Reception::Forced(how) if self.is_in(message) => self.fold(id, Occurrence::Rejected(how), message.to),
                Reception::StaleTerm { .. } if self.is_in(message) => {
                    self.fold(id, Occurrence::SenderIsStale, message.to)
                }
                Reception::Mismatch { .. } if self.is_in(message) => self.fold(id, Occurrence::DoesNotFit, message.to),
                Reception::Mismatch { .. }
                    if message.index >= index && self.holds(id, message.from) && !self.holds(id, message.to) =>
                {
                    self.fold(id, Occurrence::FoundMissing, message.to);
                }
                Reception::Acknowledged { previous, acks, .. }
                    if (previous + 1..=message.index).contains(&index) && self.is_open_at(id, message.to) =>
                {
                    let leader = message.to;
                    self.acks[leader.slot()] = self.acks[leader.slot()] | acks;
                    self.fold(id, Occurrence::Acknowledged(self.count(leader, self.acks[leader.slot()])), message.from);
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn follow_copies(&mut self, id: EventId, kind: &EventKind) {
        let (key, index) = (self.entry.key, self.entry.index);
        match *kind {
            EventKind::Stored { node, ref entry } if entry.key == key => {
                let sender = self.past.cause_of(&self.past.event(id)).map_or(self.leader, |append| append.from);
                self.fold(id, Occurrence::Stored(self.count(sender, self.past.before(id + 1).holders(entry))), node);
            }
            EventKind::Restored { node, ref snapshot, waits }
                if snapshot.covers(self.entry) && !self.holds(id, node) =>
            {
                if waits {
                    self.unsynced_in_snapshot.insert(node);
                }
                self.fold(id, Occurrence::InSnapshot, node)
            }
            EventKind::Stated { node, ref entries } if entries.iter().any(|entry| entry.key == key) => {
                self.fold(id, Occurrence::Stated, node)
            }
            EventKind::Overwritten { node, ref entry, by: None, .. } if entry.key == key => {
                self.fold(id, Occurrence::CutOff, node)
            }
            EventKind::Overwritten { node, ref entry, leader, term, .. } if entry.key == key => self.fold(
                id,
                Occurrence::Overwritten { leader, term, why: lacking(self.past.before(id), entry, leader, term) },
                node,
            ),
            EventKind::Wiped(node) if self.holds(id, node) => self.fold(id, Occurrence::Wiped, node),
            EventKind::BackupRestored { node, ref saved, .. }
                if self.holds(id, node) != saved.log.holds(self.entry) =>
            {
                self.fold(
                    id,
                    if saved.log.holds(self.entry) { Occurrence::BackFromBackup } else { Occurrence::NotInBackup },
                    node,
                )
            }
            EventKind::WriteWaits { node, ref write, .. } if self.is_in_write(write) => {
                self.acks[node.slot()].remove(node);
                self.fold(id, Occurrence::WaitsForDisk, node);
            }
            EventKind::Synced { node, ref write, .. } if self.is_in_write(write) && self.holds(id, node) => {
                self.acks[node.slot()].insert(node);
                self.fold(id, Occurrence::Synced, node);
            }
            EventKind::StoreRestored { node, ref snapshot }
                if snapshot.covers(self.entry) && self.unsynced_in_snapshot.contains(node) =>
            {
                self.unsynced_in_snapshot.remove(node);
                self.fold(id, Occurrence::Synced, node);
            }
            EventKind::WritesLost { node, ref saved, .. } => {
                match (self.holds(id, node), saved.log.holds(self.entry)) {
                    (true, false) => {
                        self.fold(id, Occurrence::LostInCrash, node);
                        // What the node gets again must come after this line.
                        self.open_from = self.lines.len();
                    }
                    (false, true) => self.fold(id, Occurrence::BackAfterCrash, node),
                    (true, true) if node == self.leader && self.is_open(id) => {
                        self.turn(id, Occurrence::LeaderStops, node)
                    }
                    _ => {}
                }
            }
            EventKind::Applied { node, first, ref last }
                if (first..=last.index).contains(&index)
                    && self.holds(id, node)
                    && !self.past.has_failed_on(node, self.entry) =>
            {
                self.fold(id, Occurrence::Applied, node);
            }
            _ => {}
        }
    }

    fn follow_leaders(&mut self, id: EventId, kind: &EventKind) {
        let (key, index) = (self.entry.key, self.entry.index);
        match *kind {
            EventKind::Appended { node, ref entry, membership } if entry.key == key => self.begin(id, node, membership),
            EventKind::Crashed { node, in_sync: true, .. } if node == self.leader && self.is_open_at(id, node) => {
                self.turn(id, Occurrence::LeaderStops, node)
            }
            EventKind::SteppedDown { node, was: Role::Leader, .. } if self.is_open_at(id, node) => {
                self.turn(id, Occurrence::LeaderStepsDown, node)
            }
            EventKind::Elected { node, term, .. } if self.is_open(id) && !self.holds(id, node) => {
                self.turn(id, Occurrence::ElectedWithoutIt(term), node)
            }
            EventKind::Elected { node, term, membership, .. } => {
                self.begin_count(node, membership);
                if self.is_open(id) {
                    self.held_back = false;
                    self.turn(id, Occurrence::ElectedWithIt(term), node);
                }
            }
            EventKind::HeldBack { node, ref entry, .. }
                if node == self.leader && entry.index >= index && self.is_open_at(id, node) && !self.held_back =>
            {
                self.held_back = true;
                self.turn_with_event(id);
            }
            EventKind::Committed { node, first, ref last, waits, .. }
                if (first..=last.index).contains(&index) && self.holds(id, node) =>
            {
                if self.past.commit_of(self.entry) != Some(id) {
                    let applies = waits.is_none() && !self.past.has_failed_on(node, self.entry);
                    return self.fold(id, Occurrence::LearnedOfCommit { applies }, node);
                }
                self.turn_with_event(id);
                if let Some(Explanation::Replication(Replication::Commits { news, .. })) =
                    self.lines.last_mut().map(|line| &mut line.explanation)
                {
                    *news = EntryList::from_iter([self.entry]);
                }
            }
            EventKind::ConfApplied { node, ref entry, membership } => {
                self.memberships[node.slot()] = membership;
                self.acks[node.slot()] = self.acks[node.slot()] & membership.members();
                if entry.key == key && node == self.leader {
                    self.add_event(id);
                }
            }
            EventKind::ConfFailed { ref entry, .. } if entry.key == key && !self.past.before(id).has_failed(entry) => {
                self.add_event(id)
            }
            EventKind::Breached(_, ref breach) if self.suffers(breach) => self.turn_with_event(id),
            _ => {}
        }
    }

    fn follow_client(&mut self, id: EventId, kind: &EventKind) {
        let is_about_it = match kind {
            EventKind::ClientTold { proposal, .. } => self.entry.proposal().is_some_and(|own| own.id == proposal.id),
            EventKind::Client(ClientEvent::HadNoEffect { node, entry, .. }) => {
                entry.key == self.entry.key && *node == self.leader
            }
            EventKind::Client(
                ClientEvent::Tried { operation, .. }
                | ClientEvent::AnswerLost { operation, .. }
                | ClientEvent::Ended { operation, .. },
            ) => self.entry.operation().is_some_and(|own| own.id == operation.id),
            _ => false,
        };
        if is_about_it {
            self.add_event(id);
        }
    }

    fn begin(&mut self, birth: EventId, leader: NodeId, membership: Membership) {
        self.begin_count(leader, membership);
        self.acks[leader.slot()] = self.acknowledged_before(birth) | leader.into();
        let proposal = self.entry.proposal();
        if let Some((wait, proposal)) = self.past.wait_of(self.entry).zip(proposal) {
            self.turn(wait, Occurrence::ProposalWaits, proposal.asked);
        }
        if let Some(proposal) = proposal.filter(|proposal| proposal.asked != leader) {
            self.turn(birth, Occurrence::Forwarded { leader }, proposal.asked);
        }
        if let Some(proposal) = proposal.filter(|proposal| self.client_left_before(birth, proposal)) {
            self.lines.push(Told::at(birth, Requesting::Answers(proposal.clone(), WriteAnswer::ConnectionLost)));
        }
        self.turn_with_event(birth);
    }

    fn count(&self, leader: NodeId, nodes: NodeSet) -> Headcount {
        Headcount::of(leader, &self.memberships[leader.slot()], nodes)
    }

    fn begin_count(&mut self, leader: NodeId, membership: Membership) {
        (self.leader, self.memberships[leader.slot()], self.acks[leader.slot()]) = (leader, membership, leader.into());
    }

    /// Where two nodes lead one term, a follower can acknowledge an index before this leader has made its entry.
    fn acknowledged_before(&self, birth: EventId) -> NodeSet {
        let (past, Entry { author, index, term, .. }) = (self.past.before(birth), &**self.entry);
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

    fn is_open_at(&self, id: EventId, holder: NodeId) -> bool {
        self.is_open(id) && self.holds(id, holder)
    }

    fn is_in(&self, message: &Message) -> bool {
        self.past.carried(message, self.entry.index).is_some_and(|carried| carried.key == self.entry.key)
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

    fn add_event(&mut self, id: EventId) {
        self.lines.extend(of_event(self.past, id).map(|explanation| Told::at(id, explanation)));
    }

    fn turn_with_event(&mut self, id: EventId) {
        self.open_from = self.lines.len();
        self.add_event(id);
    }

    fn turn(&mut self, id: EventId, occurrence: Occurrence, node: NodeId) {
        self.open_from = self.lines.len();
        self.fold(id, occurrence, node);
    }

    fn fold(&mut self, id: EventId, occurrence: Occurrence, node: NodeId) {
        use Occurrence::{Acknowledged, Applied, LearnedOfCommit, Stored, Synced};
        // A node's progress may not join a line above that node's own setbacks, or it would seem to come first.
        let is_progress = matches!(occurrence, Stored(_) | Acknowledged(_) | Synced | LearnedOfCommit { .. } | Applied);
        for line in self.lines[self.open_from..].iter_mut().rev() {
            let Explanation::Life(_, nodes, earlier) = &mut line.explanation else { continue };
            let is_alike = match (&*earlier, &occurrence) {
                (Stored(was), Stored(now)) | (Acknowledged(was), Acknowledged(now)) => was.judge == now.judge,
                (earlier, occurrence) => earlier == occurrence,
            };
            if is_alike {
                (*nodes, *earlier, line.last, line.times) = (*nodes | node.into(), occurrence, id, line.times + 1);
                return;
            } else if is_progress && nodes.contains(node) {
                break;
            }
        }
        self.lines.push(Told::at(id, Explanation::Life(self.entry.clone(), node.into(), occurrence)));
    }
}
