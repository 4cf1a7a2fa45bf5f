//! Foresees the calls in which the crate would panic or go wrong. A panic
//! aborts the wasm, and takes every widget on the page with it.

use super::host::Host;
use super::process::Process;
use super::wire;
use crate::model::{Guard, Halt, Index, Message, MessageKind, NodeSet, Role};

pub enum Hazard {
    /// A real process would die here, so the node does.
    Fatal(Halt),
    /// The message is withheld, which to Raft is the same as losing it.
    Skip(Guard),
}

pub fn hazard(process: &Process, message: &Message) -> Option<Hazard> {
    let host = &process.host;
    let log = &host.raft().raft_log;
    let last_index = log.last_index() as Index;
    let term = host.term();
    let would_follow = message.term > term || (message.term == term && host.role() != Role::Leader);
    let (index, log_term) = (u64::from(message.index), u64::from(message.log_term));
    let hint_is_compacted = || {
        index >= log.committed
            && !log.match_term(index, log_term)
            && log.find_conflict_by_term(index.min(log.last_index()), log_term).1.is_none()
    };
    let guard = match message.kind {
        MessageKind::Heartbeat if would_follow && message.commit > last_index => {
            return Some(Hazard::Fatal(Halt::CommitOutOfRange {
                leader: message.from,
                to_commit: message.commit,
                last_index,
            }));
        }
        MessageKind::TimeoutNow if calls_to_campaign(host, message) => return campaign(process).map(Hazard::Fatal),
        // Only a vote from before a wipe can arrive while the candidate's log is still unsynced.
        MessageKind::VoteReply if host.role() == Role::Candidate && message.term == term && !message.reject => {
            let votes = (process.notes.votes | message.from.into()) - process.notes.refusals;
            return win(host, votes).map(Hazard::Fatal);
        }
        MessageKind::AppendReply if is_removed_leader(host) && message.term == term && would_commit(host, message) => {
            return Some(Hazard::Fatal(Halt::RemovedLeader { commits: true }));
        }
        // The crate reads the term of a missing entry as 0, so this would "match".
        MessageKind::Append if would_follow && message.log_term == 0 && message.index > last_index => Guard::FalseMatch,
        // Only a restore agent leaves a node blank in a cluster whose logs begin at index 1.
        MessageKind::Append if would_follow && message.index == 0 && host.membership().members().is_empty() => {
            Guard::LogWithoutFounders
        }
        MessageKind::Append if would_follow && hint_is_compacted() => Guard::CompactedHint,
        // Forwarding it a second time trips "term should not be set when sending".
        MessageKind::TransferLeader
            if message.term == term && host.role() == Role::Follower && host.leader().is_some() =>
        {
            Guard::ForwardedTransfer
        }
        // A refusal at term 0 trips "term should be set when sending".
        MessageKind::PreVote if term == 0 && !log.is_up_to_date(index, log_term) => Guard::PreVoteAtTermZero,
        _ => return None,
    };
    Some(Hazard::Skip(guard))
}

/// Whether `message` will make the node try to campaign.
pub fn calls_to_campaign(host: &Host, message: &Message) -> bool {
    let would_follow = message.term > host.term() || (message.term == host.term() && host.role() == Role::Follower);
    message.kind == MessageKind::TimeoutNow && would_follow && host.is_voter()
}

/// A sole voter wins the moment that it campaigns.
pub fn campaign(process: &Process) -> Option<Halt> {
    win(&process.host, process.host.id.into()).filter(|_| process.unapplied_change().is_none())
}

/// `become_leader` asserts that the whole log is synced.
fn win(host: &Host, votes: NodeSet) -> Option<Halt> {
    let has_unsynced_entries = host.backlog().unsynced.iter().any(|unsynced| !unsynced.write.entries.is_empty());
    (has_unsynced_entries && host.membership().is_quorum(votes))
        .then(|| Halt::UnsyncedLeader { last_index: host.log().last_index() as Index, persisted: host.persisted() })
}

/// Told that its entries are on disk, a leader records that in its own progress.
pub fn sync(host: &Host, write: &raftlens_host::Write) -> Result<(), Halt> {
    if !write.entries.is_empty() && is_removed_leader(host) {
        Err(Halt::RemovedLeader { commits: false })
    } else {
        Ok(())
    }
}

fn is_removed_leader(host: &Host) -> bool {
    host.role() == Role::Leader && !host.is_voter() && host.progress_of(host.id).is_none()
}

fn would_commit(host: &Host, reply: &Message) -> bool {
    let (mut tracker, log) = (host.raft().prs().clone(), &host.raft().raft_log);
    let is_news = tracker
        .get_mut(wire::raft_id(reply.from))
        .is_some_and(|sender| !reply.reject && sender.maybe_update(reply.index.into()));
    let on_quorum = tracker.maximal_committed_index().0;
    is_news && on_quorum > log.committed && log.match_term(on_quorum, host.raft().term)
}
