//! The arguments that an entry's fate is settled. docs/futures.md says why each is sound,
//! and a property test looks for continuations that contradict them.

use super::Verdict;
use super::ballots::rank;
use crate::history::Past;
use crate::model::*;
use crate::sim::config_after;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    Committed,
    /// Every quorum includes one of `keepers`, which hold `witness` and refuse any log without it.
    /// The witness is the entry itself, or one that follows it.
    Kept {
        witness: Rc<Entry>,
        keepers: NodeSet,
        config: Config,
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
    let scene = Scene { view, past, has_lost_disks: view.nodes.iter().any(|node| node.ever_wiped) };
    let is_in_flight = scene.live_messages().any(|flight| match &flight.cargo {
        Cargo::Snapshot(snapshot) => snapshot.covers(entry),
        cargo => cargo.entries().iter().any(|carried| carried.key == entry.key),
    });
    let holders = view.holders(entry);
    if holders.is_empty() && !is_in_flight {
        return Some(Proof::Gone);
    }
    if !past.violations().is_empty() {
        return None;
    }
    let tip = past.last_committed();
    if let Some(tip) = tip.filter(|tip| !scene.has_lost_disks && scene.conflict(entry, tip)) {
        return Some(Proof::Displaced { by: past.committed_at(entry.index).unwrap_or(tip).clone() });
    }
    // After a wipe, a leader may tell a node to commit an index on the strength of a forgotten acknowledgement.
    let may_commit_by_mistake = scene.has_lost_disks
        && (is_in_flight || view.nodes.iter().any(|node| node.ever_wiped && holders.contains(node.id)));
    for witness in [entry].into_iter().chain(scene.term_openers()).chain(tip) {
        let is_descendant = scene.descends(witness, entry);
        let is_rival = !may_commit_by_mistake && scene.conflict(entry, witness);
        if let Some((keepers, config, _)) =
            (is_descendant || is_rival).then(|| scene.lock_out(witness, Side::Lacking)).flatten()
        {
            let witness = witness.clone();
            return Some(if is_descendant {
                Proof::Kept { witness, keepers, config }
            } else {
                Proof::Displaced { by: witness }
            });
        }
    }
    scene.lock_out(entry, Side::Holding).map(|(blockers, _, best)| Proof::Outranked { blockers, best })
}

/// The logs that hold an entry, or those that lack it.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Holding,
    Lacking,
}

struct Scene<'a> {
    view: &'a View,
    past: Past<'a>,
    /// Raft's own theorems hold only while this is false.
    has_lost_disks: bool,
}

impl<'a> Scene<'a> {
    /// The messages that their recipients' terms do not rule out.
    fn live_messages(&self) -> impl Iterator<Item = &'a Flight> {
        let view = self.view;
        view.messages
            .iter()
            .filter(|flight| view.node(flight.message.to).is_none_or(|to| to.term <= flight.message.term))
    }

    /// The first entry of each term, among those that some node holds and has yet to commit.
    fn term_openers(&self) -> Vec<&'a Rc<Entry>> {
        const MOST: usize = 12;
        let mut openers: Vec<&Rc<Entry>> = Vec::new();
        for node in &self.view.nodes {
            let uncommitted = node.log.entries.iter().rev().take_while(|entry| entry.index > node.commit);
            for entry in uncommitted.filter(|entry| entry.payload == Payload::Empty).take(MOST) {
                if openers.iter().all(|known| known.key != entry.key) {
                    openers.push(entry);
                }
            }
        }
        openers
    }

    /// Whether `earlier` was in the log to which `later` was appended, or is `later` itself.
    fn descends(&self, later: &Entry, earlier: &Entry) -> bool {
        self.past
            .entry(later.key)
            .is_some_and(|record| self.past.before(record.born + 1).holders(earlier).contains(later.author))
    }

    fn conflict(&self, a: &Entry, b: &Entry) -> bool {
        !self.descends(a, b) && !self.descends(b, a)
    }

    /// Shows that no log on `side` of `entry` can win an election again. Returns the nodes that
    /// stand in the way, the latest configuration, and the latest term that such a log can reach.
    fn lock_out(&self, entry: &Entry, side: Side) -> Option<(NodeSet, Config, Term)> {
        let holders = self.view.holders(entry);
        let is_on_side = |node: &NodeView| holders.contains(node.id) == (side == Side::Holding);
        let mut best = self.best_rank(entry, side, holders)?;
        let configs = self.configs(entry, side, holders)?;
        // A candidate may win on votes cast before their voters' logs changed. That raises
        // `best`, which frees more voters, so go round once for each candidate.
        for _ in 0..=self.view.nodes.len() {
            let blockers = self.blockers(entry, side, holders, best)?;
            let free = (1..=limits::MAX_NODE).map(NodeId).collect::<NodeSet>() - blockers;
            if configs.iter().any(|config| config.is_quorum(free)) {
                return None;
            }
            let may_win = |node: &&NodeView| {
                node.role == Role::Candidate
                    && is_on_side(node)
                    && node.config.is_quorum(self.votes_cast_for(node) | free)
            };
            match self.view.nodes.iter().filter(may_win).map(|node| (node.term, Index::MAX)).max() {
                Some(_) if self.has_lost_disks => return None,
                Some(won) if won > best => best = won,
                _ => return Some((blockers, *configs.last()?, best.0)),
            }
        }
        None
    }

    /// The highest rank that a log on `side` has, or can be given by a leader or a message of today.
    fn best_rank(&self, entry: &Entry, side: Side, holders: NodeSet) -> Option<(Term, Index)> {
        let mut best = (0, 0);
        for node in self.view.nodes.iter().filter(|node| holders.contains(node.id) == (side == Side::Holding)) {
            if node.role == Role::Leader && self.has_lost_disks {
                return None;
            }
            best = best.max(if node.role == Role::Leader { (node.term, Index::MAX) } else { rank(node.log.last()) });
        }
        let born = self.past.entry(entry.key)?.born;
        for Flight { message, .. } in
            self.live_messages().filter(|flight| matches!(flight.cargo, Cargo::Entries(_) | Cargo::Snapshot(_)))
        {
            let then = self.past.before(self.past.first_sending(message.id)?);
            // What the entry's own author sent before making it is a part of the entry's own log.
            let is_authors = (message.from, message.term) == (entry.author, entry.term)
                && then.election(entry.author, entry.term) == self.past.before(born).election(entry.author, entry.term);
            if (is_authors || then.holders(entry).contains(message.from)) == (side == Side::Holding) {
                best = best.max((message.term, Index::MAX));
            }
        }
        Some(best)
    }

    /// The nodes that refuse every log of rank `best` or less, and always will.
    fn blockers(&self, entry: &Entry, side: Side, holders: NodeSet, best: (Term, Index)) -> Option<NodeSet> {
        if side == Side::Lacking && best < rank(entry.position()) {
            return Some(holders);
        }
        let tip = self.past.last_committed();
        let ahead = self
            .view
            .nodes_where(|node| holders.contains(node.id) != (side == Side::Holding) && node.log.last().term > best.0);
        // A node without the last committed entry may have its log replaced by an older snapshot.
        let blockers = ahead & self.view.nodes_where(|node| tip.is_none_or(|tip| node.log.holds(tip)));
        // A batch ends in its leader's own term. One entry at a time can lower a log's last term.
        let cannot_fall = self.view.settings.batching || self.agree_up_to(best.0, ahead);
        (cannot_fall && !self.has_lost_disks).then_some(blockers)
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
        let mut carried =
            self.live_messages().filter(|flight| flight.message.term > term).flat_map(|flight| flight.cargo.entries());
        ends.all(|end| Some(end) == first)
            && carried.all(|entry| entry.term > term || (nodes - self.view.holders(entry)).is_empty())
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

    /// Every configuration under which a log on `side` might win, oldest first.
    fn configs(&self, entry: &Entry, side: Side, holders: NodeSet) -> Option<Vec<Config>> {
        let founders = (1..=self.view.settings.size).map(NodeId).collect();
        let mut configs = vec![Config { voters: founders, ..Config::default() }];
        for change in self.past.entries().iter().map(|record| &record.entry).filter(|other| other.key != entry.key) {
            let Some(conf_change) = change.conf_change() else { continue };
            if !self.descends(entry, change) {
                if self.has_lost_disks && !self.descends(change, entry) {
                    return None;
                }
                continue;
            }
            let before = *configs.last()?;
            if !self.has_lost_disks && self.past.commit_of(change).is_some() {
                // A winner holds this change, and whoever holds one has applied the one before.
                let is_behind = |node: &NodeView| {
                    holders.contains(node.id) == (side == Side::Holding) && node.commit < change.index
                };
                let may_start = self.view.nodes_where(|_| true) & before.all_voters() != before.all_voters();
                let is_still_used = may_start
                    || !(self.view.nodes_where(is_behind) & before.all_voters()).is_empty()
                    || side == Side::Holding;
                configs = if is_still_used { vec![before] } else { Vec::new() };
            }
            configs.push(config_after(before, conf_change));
        }
        Some(configs)
    }
}
