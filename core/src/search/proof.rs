//! The arguments that an entry's fate is settled. docs/futures.md says why each is sound,
//! and a property test looks for continuations that contradict them.

use crate::history::{EntryRecord, Past};
use crate::model::{
    Content, Entry, InFlight, Index, Kinds, Membership, Message, MessageKind, NodeId, NodeSet, NodeView, Payload, Role,
    Term, View, limits,
};
use crate::sim::membership_after;
use std::rc::Rc;
use strum::{Display, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Committed,
    Open,
    Safe,
    Doomed,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Proof {
    Committed,
    /// Every quorum includes one of `keepers`, which hold `witness` and refuse any log without it.
    /// The witness is the entry itself, or one that follows it. No log without it can win a term
    /// later than both its own and `best`.
    Kept {
        witness: Rc<Entry>,
        keepers: NodeSet,
        membership: Membership,
        best: Term,
    },
    /// No node holds it, and no message can bring it back.
    Gone,
    /// An entry that cannot share a log with it is committed, or is sure to be kept.
    Displaced {
        by: Rc<Entry>,
    },
    /// Every quorum includes one of `blockers`, whose logs end later than `best`,
    /// the latest term that a log with the entry can reach.
    Outranked {
        blockers: NodeSet,
        best: Term,
    },
}

impl Proof {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Committed => Verdict::Committed,
            Self::Kept { .. } => Verdict::Safe,
            Self::Gone | Self::Displaced { .. } | Self::Outranked { .. } => Verdict::Doomed,
        }
    }
}

pub fn prove(view: &View, past: Past, entry: &Rc<Entry>) -> Option<Proof> {
    if past.commit_of(entry).is_some() {
        return Some(Proof::Committed);
    }
    let prover = Prover { view, past, has_lost_disks: view.nodes.iter().any(|node| node.ever_wiped) };
    let is_in_flight = prover.live_messages().any(|flight| flight.payload.carries(entry));
    let holders = view.holders(entry);
    // A crash can undo an overwrite that is not yet synced.
    let overwriting = view.nodes_where(|node| node.has_unsynced_overwrite);
    if holders.is_empty() && !is_in_flight && (overwriting & past.ever_held(entry)).is_empty() {
        return Some(Proof::Gone);
    }
    // A wiped node can win one term twice, after which an index and a term no longer name one entry.
    let has_twin = |EntryRecord { entry, born, .. }: &EntryRecord| {
        entry.content == Content::Stated || past.election(entry.author, entry.term) > Some(*born)
    };
    if !view.is_playable
        || !past.violations().is_empty()
        || past.endangers_logs()
        || (prover.has_lost_disks && past.entries().iter().any(has_twin))
    {
        return None;
    }
    let tip = past.last_committed();
    if let Some(tip) = tip.filter(|tip| !prover.has_lost_disks && prover.conflict(entry, tip)) {
        return Some(Proof::Displaced { by: past.committed_at(entry.index).unwrap_or(tip).clone() });
    }
    // The arguments below take it that a crash can at most shorten a log, and that a vote goes
    // to the log that it was cast for.
    if !overwriting.is_empty() || prover.has_stray_votes() {
        return None;
    }
    // After a wipe, a leader may tell a node to commit an index on the strength of a forgotten acknowledgement.
    let may_commit_by_mistake = prover.has_lost_disks
        && (is_in_flight || view.nodes.iter().any(|node| node.ever_wiped && holders.contains(node.id)));
    for witness in [entry].into_iter().chain(prover.term_openers()).chain(tip) {
        let is_descendant = prover.descends(witness, entry);
        let is_rival = !may_commit_by_mistake && prover.conflict(entry, witness);
        if let Some((keepers, membership, best)) =
            (is_descendant || is_rival).then(|| prover.lock_out(witness, Side::Lacking)).flatten()
        {
            let witness = witness.clone();
            return Some(if is_descendant {
                Proof::Kept { witness, keepers, membership, best }
            } else {
                Proof::Displaced { by: witness }
            });
        }
    }
    prover.lock_out(entry, Side::Holding).map(|(blockers, _, best)| Proof::Outranked { blockers, best })
}

/// The logs that hold an entry, or those that lack it.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Holding,
    Lacking,
}

struct Prover<'a> {
    view: &'a View,
    past: Past<'a>,
    /// Raft's own theorems hold only while this is false.
    has_lost_disks: bool,
}

impl<'a> Prover<'a> {
    /// The messages that their recipients' saved terms do not rule out.
    fn live_messages(&self) -> impl Iterator<Item = &'a InFlight> {
        let view = self.view;
        view.messages
            .iter()
            .filter(|flight| view.node(flight.message.to).is_none_or(|to| to.saved.term <= flight.message.term))
    }

    /// Whether a wiped node may yet get a vote for the log that it lost. It can stand for that
    /// term again with any log, and count the vote.
    fn has_stray_votes(&self) -> bool {
        let wiped = self.view.nodes_where(|node| node.ever_wiped);
        let is_stray = |Message { kind, from, to, reject, .. }: Message| match kind {
            MessageKind::Vote => wiped.contains(from),
            MessageKind::VoteReply => wiped.contains(to) && !reject,
            _ => false,
        };
        !wiped.is_empty()
            && (self.view.messages.iter().any(|flight| is_stray(flight.message))
                || self.view.nodes.iter().any(|node| node.withheld_messages > 0))
    }

    /// The first entry of each term, among those that some node holds and has yet to commit.
    fn term_openers(&self) -> Vec<&'a Rc<Entry>> {
        const MOST: usize = 12;
        let mut openers: Vec<&Rc<Entry>> = Vec::new();
        for node in &self.view.nodes {
            let uncommitted = node.log.entries.iter().rev().take_while(|entry| entry.index > node.commit);
            let opens_term = |entry: &&Rc<Entry>| node.log.term_at(entry.index - 1) != Some(entry.term);
            for entry in uncommitted.filter(opens_term).take(MOST) {
                if openers.iter().all(|known| known.key != entry.key) {
                    openers.push(entry);
                }
            }
        }
        openers
    }

    /// Whether `earlier` was in the log to which `later` was appended, or is `later` itself.
    fn descends(&self, later: &Entry, earlier: &Entry) -> bool {
        earlier.index <= later.index
            && self
                .past
                .entry(later.key)
                .is_some_and(|record| self.past.before(record.born + 1).holders(earlier).contains(later.author))
    }

    fn conflict(&self, a: &Entry, b: &Entry) -> bool {
        !self.descends(a, b) && !self.descends(b, a)
    }

    /// Shows that no log on `side` of `entry` can win an election again. Returns the nodes that
    /// stand in the way, the committed configuration, and the latest term that such a log can reach.
    fn lock_out(&self, entry: &Entry, side: Side) -> Option<(NodeSet, Membership, Term)> {
        // A node whose copy is not synced is on both sides, since a crash would take the copy.
        let holders = self.view.synced_on(entry);
        let on_side = match side {
            Side::Holding => self.view.holders(entry),
            Side::Lacking => self.view.nodes_where(|_| true) - holders,
        };
        let mut best = self.best_rank(entry, side, on_side)?;
        // A candidate may win on votes cast before their voters' logs changed. That raises
        // `best`, which frees more voters, so go round until it stops rising.
        let (blockers, free, winners) = loop {
            let is_simple = side == Side::Lacking && best < entry.position().rank();
            let blockers = if is_simple { holders } else { self.blockers(best.0)? };
            let free = (1..=limits::MAX_NODE).map(NodeId).collect::<NodeSet>() - blockers;
            let winners = self.view.nodes_where(|node| self.may_win(node, free));
            let before = best;
            for node in self.view.nodes.iter().filter(|node| winners.contains(node.id)) {
                if on_side.contains(node.id) {
                    best = best.max((node.term, Index::MAX));
                } else if !is_simple && !self.view.settings.batching && node.log.last().term <= before.0 {
                    // It could lower the blockers' last terms, with entries that they do not share.
                    return None;
                }
            }
            if best == before {
                break (blockers, free, winners);
            }
        };
        if self.has_lost_disks && !(winners & on_side).is_empty() {
            return None;
        }
        // Leaders commit only through entries of their own terms. So unless one has such an entry
        // short of `entry`, no earlier conf change can commit without committing `entry` too.
        let can_stop_short = |node: &NodeView| {
            (node.role == Role::Leader || winners.contains(node.id))
                && (on_side.contains(node.id) || (node.term == entry.term && entry.content != Content::Empty))
        };
        let with_pending = side == Side::Holding || self.has_lost_disks || self.view.nodes.iter().any(can_stop_short);
        Some((blockers, self.membership_if_blocked(entry, free, with_pending)?, best.0))
    }

    /// The highest rank that a log on `side` has, or can be given by a leader or a message of today.
    fn best_rank(&self, entry: &Entry, side: Side, on_side: NodeSet) -> Option<(Term, Index)> {
        let mut best = (0, 0);
        for node in self.view.nodes.iter().filter(|node| on_side.contains(node.id)) {
            if side == Side::Lacking && node.log.holds(entry) {
                // What a crash leaves of this log ranks below the entry, and is no leader's.
                continue;
            }
            if node.role == Role::Leader && self.has_lost_disks {
                return None;
            }
            // A leader's log ends in its own term already, and no length in that term is the entry's.
            best = best.max(node.log.last().rank());
        }
        for InFlight { message, .. } in
            self.live_messages().filter(|flight| matches!(flight.payload, Payload::Entries(_) | Payload::Snapshot(_)))
        {
            let then = self.past.before(self.past.first_sending(message.id)?);
            // What the entry's own author sent before making it is a part of the entry's own log.
            let is_authors = (message.from, message.term) == (entry.author, entry.term);
            if (is_authors || then.holders(entry).contains(message.from)) == (side == Side::Holding) {
                best = best.max((message.term, Index::MAX));
            }
        }
        Some(best)
    }

    /// The nodes whose logs end later than term `best`, and always will.
    fn blockers(&self, best: Term) -> Option<NodeSet> {
        // Such a log has every committed entry, so no snapshot of today replaces it.
        let ahead = self.view.nodes_where(|node| node.saved.log.last().term > best);
        // A batch ends in its leader's own term. One entry at a time can lower a log's last term.
        let cannot_fall = self.view.settings.batching || self.agree_up_to(best, ahead);
        (cannot_fall && !self.has_lost_disks).then_some(ahead)
    }

    /// Whether `nodes`, and every message that may reach one, have the same entries up to `term`.
    fn agree_up_to(&self, term: Term, nodes: NodeSet) -> bool {
        let mut ends = self.view.nodes.iter().filter(|node| nodes.contains(node.id)).map(|node| {
            node.log
                .entries
                .iter()
                .rfind(|entry| entry.term <= term)
                .map_or(node.log.snapshot.last, |entry| entry.position())
        });
        let first = ends.next();
        let mut carried = self
            .live_messages()
            .filter(|flight| flight.message.term > term)
            .flat_map(|flight| flight.payload.entries());
        let agrees = |entry: &Rc<Entry>| {
            let holders = nodes & self.view.holders(entry);
            // A later entry that none of them holds may follow other entries than theirs.
            if entry.term > term { !holders.is_empty() } else { holders == nodes }
        };
        ends.all(|end| Some(end) == first) && carried.all(agrees)
    }

    /// Whether `candidate` is in an election that the votes already cast, and those of `free`, could win.
    fn may_win(&self, candidate: &NodeView, free: NodeSet) -> bool {
        let misses_a_commit = |tip: &Rc<Entry>| candidate.term > tip.term && !candidate.log.holds(tip);
        candidate.role == Role::Candidate
            && (self.has_lost_disks || !self.past.last_committed().is_some_and(misses_a_commit))
            && candidate.membership.is_quorum(self.votes_cast_for(candidate) | free)
    }

    fn votes_cast_for(&self, candidate: &NodeView) -> NodeSet {
        let is_vote = |message: &&Message| {
            (message.kind, message.to, message.term, message.reject)
                == (MessageKind::VoteReply, candidate.id, candidate.term, false)
        };
        candidate.votes
            | self
                .view
                .messages
                .iter()
                .map(|flight| &flight.message)
                .filter(is_vote)
                .map(|message| message.from)
                .collect()
    }

    /// The last configuration committed before `entry`, if `free` is a quorum in none that a winner might use.
    fn membership_if_blocked(&self, entry: &Entry, free: NodeSet, with_pending: bool) -> Option<Membership> {
        let mut membership = Membership { voters: self.view.settings.founders(), ..Membership::default() };
        let (mut committed, mut is_open) = (membership, membership.is_quorum(free));
        for change in self.past.entries().iter().map(|record| &record.entry).filter(|other| other.key != entry.key) {
            let Some(conf_change) = change.conf_change() else { continue };
            if !self.descends(entry, change) {
                if self.has_lost_disks && !self.descends(change, entry) {
                    return None;
                }
                continue;
            }
            let is_committed = self.past.commit_of(change).is_some();
            if is_committed && !self.has_lost_disks {
                // A winner holds this change, and whoever holds one has applied the one before.
                is_open = membership.is_quorum(free) && self.may_win_before_applying(change);
            }
            membership = membership_after(membership, conf_change);
            is_open |= (is_committed || with_pending) && membership.is_quorum(free);
            if is_committed {
                committed = membership;
            }
        }
        (!is_open).then_some(committed)
    }

    /// Whether a node can hold every committed entry, as a winner must, without having applied `change`.
    /// A sender that has committed `change` says so in each append.
    fn may_win_before_applying(&self, change: &Entry) -> bool {
        let tip = self.past.last_committed().map_or(change, Rc::as_ref);
        let is_silent = |message: &Message| message.commit < change.index && message.carried().contains(&tip.index);
        self.view.nodes.iter().any(|node| node.saved.commit < change.index && node.log.holds(tip))
            || self.live_messages().any(|flight| is_silent(&flight.message))
    }
}
