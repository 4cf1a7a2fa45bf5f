//! States in which enough nodes are there, and yet waiting will never commit another write.
//! `raftlens chaos` holds this both ways: it must name every such state, and no other.

use super::words::{agree, names};
use super::{Rule, Sentence};
use crate::history::Past;
use crate::model::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impasse {
    /// No node knows of any cluster.
    AllBlank,
    /// No running node can win. One could with the help of `absent`, unless that is empty.
    NobodyElectable { absent: NodeSet },
    /// The leader's quorum needs these nodes, which ignore its saved snapshot.
    SnapshotOmits(NodeSet),
    /// It needs these, which are in a later term and will never tell it so.
    SilentlyAhead(NodeSet),
    /// It needs these, which halted on its record of their lost logs.
    Halted(NodeSet),
}

/// Why the cluster cannot progress by itself, and the cure. `view` must include the messages.
pub fn stuck(view: &View, past: Past) -> Option<Sentence> {
    let impasse = impasse(view, past)?;
    let blocked = |nodes: NodeSet, why: &str, cure: String| {
        let NodeView { id, term, .. } = *view.leader()?;
        let text =
            format!("{id} can commit no new write in term {term}: its quorum needs {}, {why}. {cure}.", names(nodes));
        Some(Sentence::new(text).on_node(id))
    };
    let leader = view.leader().map_or(0, |leader| leader.id.0);
    let reelect = format!("Force an election: crash n{leader} and restart it");
    const FORCE: &str = "Raft has no way out: an operator must found a new cluster, from a backup or any log that is left. Here, step back";
    Some(match impasse {
        Impasse::AllBlank => {
            Sentence::new(format!("Every disk is blank, so no node will ever campaign. {FORCE}.")).by(Rule::LostDisk)
        }
        Impasse::NobodyElectable { absent } => {
            let standing = view.nodes_where(|node| node.is_up() && node.is_voter());
            let why = match standing.is_empty() {
                true => "none is a voter in its own configuration, so none campaigns".into(),
                false => format!(
                    "only {} will campaign, and too few of the voters that {} of are running with a log that is not ahead",
                    names(standing),
                    agree(standing, "it knows", "each knows")
                ),
            };
            let cure = if absent.is_empty() { FORCE.into() } else { format!("Bring up {}", names(absent)) };
            Sentence::new(format!("No running node can be elected: {why}. {cure}.")).by(Rule::UpToDate)
        }
        Impasse::SnapshotOmits(nodes) => {
            let why = "which its saved snapshot does not list, and a node ignores such a snapshot";
            blocked(nodes, why, format!("Compact n{leader}, to save one that does"))?.by(Rule::SnapshotMembership)
        }
        Impasse::SilentlyAhead(nodes) => {
            let why = "now in a later term. Without pre-vote or check-quorum, a node ignores an older leader and does not tell it";
            blocked(nodes, why, reelect)?.by(Rule::Terms)
        }
        Impasse::Halted(nodes) => {
            let why = "halted by its record of entries that were lost with a disk";
            blocked(nodes, why, format!("{reelect}, which clears that record, and restart {}", names(nodes)))?
                .by(Rule::LostDisk)
        }
    })
}

pub fn impasse(view: &View, past: Past) -> Option<Impasse> {
    // The reasoning below assumes that logs agree on what is committed.
    if !past.violations().is_empty() {
        return None;
    }
    match view.leader() {
        Some(leader) => without_quorum(view, leader),
        None => without_leader(view),
    }
}

fn without_quorum(view: &View, leader: &NodeView) -> Option<Impasse> {
    let Settings { pre_vote, check_quorum, snapshots, .. } = view.settings;
    let voters = |test: &dyn Fn(&NodeView) -> bool| view.nodes_where(test) & leader.config.all_voters();
    let any_message = |test: &dyn Fn(&Message) -> bool| view.messages.iter().any(|flight| test(&flight.message));
    let saved = &leader.log.snapshot;
    let running = voters(&NodeView::is_up);
    let omitted = voters(&|node| {
        snapshots == SnapshotSource::Saved
            && !saved.config.members().contains(node.id)
            && node.commit < saved.last.index
            && node.log.term_at(saved.last.index) != Some(saved.last.term)
            && !any_message(&|message| {
                message.to == node.id && message.entry_count > 0 && message.index < saved.last.index
            })
    }) & running;
    let ahead = voters(&|node| {
        let will_tell = pre_vote || check_quorum || (node.is_voter() && node.config.all_voters().contains(leader.id));
        node.term > leader.term && !will_tell
    }) & running;
    let halted = voters(&|node| {
        let remembered = leader.progress_of(node.id).is_some_and(|progress| progress.matched > node.log.last().index);
        node.halt.is_some() && remembered && !check_quorum
    });
    let able = running - omitted - ahead;
    if leader.config.is_quorum(able) || !leader.config.is_quorum(running | halted) {
        return None;
    }
    // Acknowledgements already given may yet commit a change, and so alter the quorum.
    let may_commit = |entry: &Entry| {
        let is_on_its_way = |node: &NodeView| {
            any_message(&|message| {
                (message.from, message.kind, message.reject) == (node.id, MessageKind::AppendReply, false)
                    && message.index >= entry.index
            })
        };
        leader.config.is_quorum(able | leader.acks(entry.index) | voters(&is_on_its_way))
    };
    let mut pending = leader.log.entries.iter().rev().take_while(|entry| entry.index > leader.commit);
    if leader.change_pending && pending.any(|entry| entry.conf_change().is_some() && may_commit(entry)) {
        return None;
    }
    Some(if !leader.config.is_quorum(running) {
        Impasse::Halted(halted)
    } else if !leader.config.is_quorum(running - ahead) {
        Impasse::SilentlyAhead(ahead)
    } else {
        Impasse::SnapshotOmits(omitted)
    })
}

fn without_leader(view: &View) -> Option<Impasse> {
    let running = view.nodes_where(NodeView::is_up);
    // What a former leader sent can still change a log, and an old vote can still win.
    let may_matter = |Flight { message, .. }: &Flight| match message.kind {
        MessageKind::Append | MessageKind::Heartbeat | MessageKind::Snapshot | MessageKind::ReadIndexReply => true,
        MessageKind::Vote | MessageKind::VoteReply | MessageKind::PreVote | MessageKind::PreVoteReply => {
            view.node(message.from).is_none_or(|sender| !sender.is_up() || sender.commit < message.commit)
        }
        _ => false,
    };
    if may_elect(view, running) || view.messages.iter().any(may_matter) {
        return None;
    }
    let latest = view.nodes.iter().max_by_key(|node| node.commit)?;
    if latest.commit == 0 {
        return Some(Impasse::AllBlank);
    }
    let everyone = view.nodes.iter().fold(NodeSet::EMPTY, |all, node| all | node.id.into() | node.config.all_voters());
    let absent = if may_elect(view, everyone) { everyone - running } else { NodeSet::EMPTY };
    latest.config.is_quorum(running).then_some(Impasse::NobodyElectable { absent })
}

/// Whether, with `present` running, some node could win, or could learn of a change by trying.
fn may_elect(view: &View, present: NodeSet) -> bool {
    let rank = |node: &NodeView| (node.log.last().term, node.log.last().index);
    view.nodes.iter().filter(|node| present.contains(node.id) && node.is_voter()).any(|candidate| {
        let asked = present & candidate.config.all_voters();
        let refusing = view.nodes_where(|voter| asked.contains(voter.id) && rank(voter) > rank(candidate));
        // A refused request and its refusal each carry their sender's commit index.
        let mut refusers = view.nodes.iter().filter(|voter| refusing.contains(voter.id));
        candidate.config.is_quorum((asked - refusing) | candidate.votes)
            || refusers.any(|voter| learns_of_change(candidate, voter) || learns_of_change(voter, candidate))
    })
}

fn learns_of_change(pupil: &NodeView, teacher: &NodeView) -> bool {
    let mut news = (pupil.commit + 1..=teacher.commit).filter_map(|index| pupil.log.get(index));
    pupil.log.term_at(teacher.commit) == teacher.log.term_at(teacher.commit)
        && news.any(|entry| entry.conf_change().is_some())
}
