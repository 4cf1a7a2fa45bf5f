//! Breaks Raft's own rules on the unmodified crate, by changing its messages and public fields.

use super::host::Host;
use super::wire;
use crate::model::{
    Breach, BreakableRule, BrokenRules, Halt, Index, Message, MessageKind, NodeId, Position, Role, Term,
};
use raft::eraftpb as pb;

/// What was hidden from the crate about one message.
#[derive(Default)]
pub struct Injection {
    /// The vote or the leader that was cleared, and whether it was a vote.
    cleared: Option<(NodeId, bool)>,
    /// The end of the voter's log, where the candidate's is behind it.
    better_log: Option<Position>,
    /// The follower's term at the append's index, where that is not the append's.
    mismatch: Option<Term>,
}

impl Injection {
    /// Call this just before the host steps `wire`, which `message` describes.
    pub fn apply(broken: BrokenRules, host: &mut Host, message: &Message, wire: &mut pb::Message) -> Self {
        let mut injection = Self::default();
        let is_own_term = host.role() == Role::Follower && message.term == host.term();
        if broken.contains(BreakableRule::VoteOnce) && message.kind == MessageKind::Vote && is_own_term {
            let earlier = host.vote().or(host.leader()).filter(|&earlier| earlier != message.from);
            injection.cleared = earlier.map(|earlier| (earlier, host.vote().is_some()));
            let raft = &mut host.unguarded_raw().raft;
            (raft.vote, raft.leader_id) = (raft::INVALID_ID, raft::INVALID_ID);
        }
        let log = &host.raft().raft_log;
        match message.kind {
            MessageKind::Vote | MessageKind::PreVote if broken.contains(BreakableRule::VoteByLog) => {
                let own = Position { index: log.last_index() as Index, term: log.last_term() as Term };
                injection.better_log = (!log.is_up_to_date(wire.index, wire.log_term)).then_some(own);
                (wire.index, wire.log_term) = (own.index.into(), own.term.into());
            }
            // Below its commit index the crate compares nothing, and past its log there is no term.
            MessageKind::Append
                if broken.contains(BreakableRule::MatchPreviousEntry)
                    && (log.committed..=log.last_index()).contains(&wire.index) =>
            {
                wire.log_term = log.term(wire.index).unwrap_or(wire.log_term);
                injection.mismatch = Some(wire.log_term as Term).filter(|&own| own != message.log_term);
            }
            _ => {}
        }
        injection
    }

    /// What came of them, now that the host has stepped the message.
    pub fn breaches(self, host: &Host, message: &Message) -> Vec<Breach> {
        let Message { from, term, index, log_term, .. } = *message;
        let is_reply = |reply: &&pb::Message| wire::node(reply.to) == Some(from) && term >= host.term();
        let agrees = host.raft().msgs.iter().find(is_reply).is_some_and(|reply| !reply.reject);
        let theirs = Position { index, term: log_term };
        let breaches = [
            self.cleared.map(|(earlier, had_voted)| Breach::VoteCleared {
                candidate: from,
                term,
                earlier,
                had_voted,
                votes_again: agrees,
            }),
            self.better_log.filter(|_| agrees).map(|own| Breach::VotedForWorseLog {
                candidate: from,
                term,
                theirs,
                own,
            }),
            self.mismatch.filter(|_| agrees).map(|found| Breach::AcceptedMismatch {
                leader: from,
                wanted: theirs,
                found,
            }),
        ];
        breaches.into_iter().flatten().collect()
    }
}

/// Has a leader commit whatever a quorum has acknowledged, of any term. Returns that index, if it is news.
pub fn commit_by_count(host: &mut Host) -> Result<Option<Index>, Halt> {
    let raft = &mut host.unguarded_raw().raft;
    let on_quorum = raft.mut_prs().maximal_committed_index().0;
    let log = &mut raft.raft_log;
    if on_quorum > log.last_index() {
        return Err(Halt::CountOutOfRange { to_commit: on_quorum as Index, last_index: log.last_index() as Index });
    }
    let is_news = on_quorum > log.committed;
    log.commit_to(on_quorum);
    Ok(is_news.then_some(on_quorum as Index))
}

/// The reply as a node takes it that does not check its term. None if such a node would do nothing different.
pub fn old_reply_as_new(broken: BrokenRules, host: &Host, message: &Message) -> Option<(Message, Breach)> {
    let (Message { from, kind, term: old, .. }, term) = (*message, host.term());
    let is_awaited = matches!(
        (kind, host.role()),
        (MessageKind::VoteReply, Role::Candidate) | (MessageKind::AppendReply, Role::Leader)
    );
    (broken.contains(BreakableRule::IgnoreOldReplies) && is_awaited && old < term)
        .then_some((Message { term, ..*message }, Breach::OldReplyCounted { from, kind, old, term }))
}

/// Call this just after the host has stepped `append`, whose `last` entry this is. To store an entry again cuts
/// the log after that entry. The crate would panic if the entry is committed.
pub fn cut_log(host: &mut Host, append: &Message, last: pb::Entry) -> Option<Breach> {
    let is_accepted = host.term() == append.term
        && host.leader() == Some(append.from)
        && host.raft().msgs.first().is_some_and(|reply| !reply.reject && reply.index == last.index);
    let log = &mut host.unguarded_raw().raft.raft_log;
    (is_accepted && (log.committed + 1..log.last_index()).contains(&last.index)).then(|| {
        log.append(std::slice::from_ref(&last));
        log.persisted = log.persisted.min(last.index - 1);
        Breach::CutLog { leader: append.from, index: last.index as Index }
    })
}
