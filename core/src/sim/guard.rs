//! Foresees the messages on which the crate would panic or go wrong. A panic
//! aborts the wasm, and takes every widget on the page with it.

use super::process::Process;
use crate::model::*;

pub enum Hazard {
    /// A real process would die here, so the node does.
    Fatal(Halt),
    /// The message is withheld, which to Raft is the same as losing it.
    Skip(Guard),
}

pub fn hazard(process: &Process, message: &Message) -> Option<Hazard> {
    let log = &process.raw.raft.raft_log;
    let last_index = log.last_index() as Index;
    let term = process.term();
    let would_follow = message.term > term || (message.term == term && process.role() != Role::Leader);
    let (index, log_term) = (u64::from(message.index), u64::from(message.log_term));
    let hint_is_compacted = || {
        index >= log.committed
            && !log.match_term(index, log_term)
            && log.find_conflict_by_term(index.min(log.last_index()), log_term).1.is_none()
    };
    let guard = match message.kind {
        MessageKind::Heartbeat if would_follow && message.commit > last_index => {
            return Some(Hazard::Fatal(Halt { leader: message.from, to_commit: message.commit, last_index }));
        }
        // The crate reads the term of a missing entry as 0, so this would "match".
        MessageKind::Append if would_follow && message.log_term == 0 && message.index > last_index => Guard::FalseMatch,
        MessageKind::Append if would_follow && hint_is_compacted() => Guard::CompactedHint,
        // Forwarding it a second time trips "term should not be set when sending".
        MessageKind::TransferLeader
            if message.term == term && process.role() == Role::Follower && process.leader().is_some() =>
        {
            Guard::ForwardedTransfer
        }
        // A refusal at term 0 trips "term should be set when sending".
        MessageKind::PreVote if term == 0 && !log.is_up_to_date(index, log_term) => Guard::PreVoteAtTermZero,
        _ => return None,
    };
    Some(Hazard::Skip(guard))
}
