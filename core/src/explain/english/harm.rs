use super::names::{APPEND, KindOfMessage};
use super::text::{Text, Wording, text};
use super::words::{answer, clipped};
use crate::explain::explanation::{Blame, Harm, Headcount, Heard, LostAcknowledgement};
use crate::history::Property;
use crate::model::{Breach, Halt, Keyword, MessageKind, NodeId};

/// A property's name in the paper, and what it promises.
pub fn promise(property: Property) -> (&'static str, &'static str) {
    match property {
        Property::ElectionSafety => ("Election safety", "No term has two leaders."),
        Property::LeaderAppendOnly => ("Leader append-only", "A leader only ever adds to its own log."),
        Property::LogMatching => ("Log matching", "Logs that share an index and term are the same up to there."),
        Property::LeaderCompleteness => {
            ("Leader completeness", "A committed entry is in the log of every later term's leader.")
        }
        Property::StateMachineSafety => ("State machine safety", "No two nodes apply different entries at one index."),
    }
}

pub fn word(kind: &Harm) -> Wording {
    match kind {
        Harm::Breach(node, breach) => breached(*node, breach),
        Harm::Halts { node, halt, lost } => halts(*node, *halt, *lost),
        Harm::Violation { property, node, other, position, entry, cause } => {
            let (name, entry) = (
                promise(*property).0,
                entry.as_ref().map_or(text!("the entry at index {position.index}"), |entry| text!("{entry}")),
            );
            match property {
                Property::ElectionSafety => say!("{name} is broken: {other} and {node} have both won term {position.term}."),
                Property::LeaderAppendOnly => say!("{name} is broken: leader {node} has removed index {position.index} from its own log."),
                Property::LogMatching => say!("{name} is broken: {node} and {other} share index {position.index} of term {position.term}, but their logs differ."),
                Property::LeaderCompleteness => say!("{name} is broken: {node} leads without {entry}, which {other} had committed."),
                Property::StateMachineSafety => say!("{name} is broken: {other} applied {entry}, and {node} applies another entry at that index."),
            }
            .and(causes(cause.as_slice()))
        }
        Harm::NotLinearizable { misfit, earlier, causes: blamed } => {
            let misfit = heard(misfit);
            let before = earlier.iter().map(|(answer, is_before)| {
                text!(
                    "{}, {}.",
                    if *is_before { "Before that request began" } else { "At the same time" },
                    heard(answer)
                )
            });
            before
                .fold(
                    say!("This run is not linearizable: {misfit}, and no order of the operations explains that."),
                    Wording::and,
                )
                .and(causes(blamed))
        }
        Harm::TooManyOperations => {
            say!("raftlens cannot tell if this run is linearizable.", "Too many operations overlap.")
        }
    }
}

fn heard(Heard { client, request, ending }: &Heard) -> Text {
    text!("{} heard {}", client.map_or(text!("a client"), |client| text!("{client}")), answer(request, ending))
}

pub fn causes(blamed: &[Blame]) -> Text {
    blamed.iter().map(cause).fold(Text::default(), Text::followed_by)
}

fn cause(blame: &Blame) -> Text {
    match blame {
        Blame::LocalRead(node) => text!("The read was local, and {node}'s store was behind."),
        Blame::LeaseRead => text!("The read trusted a lease, and missed a write that was already committed."),
        Blame::Retry(request) => text!("{request} was retried with no session, so the store ran it more than once."),
        Blame::CopiedProposal(request) => {
            text!("The network copied the proposal of {request}. With no session, the store ran it more than once.")
        }
        Blame::LostDisk(node, 0) => text!("Raft relies on disks, and {node} lost its disk."),
        Blame::LostDisk(node, tick) => text!("Raft relies on disks, and {node} lost its disk at tick {tick}."),
        Blame::OldBackup(node, tick) => {
            text!("Raft relies on disks, and {node}'s disk went back to a backup at tick {tick}.")
        }
        Blame::ForcedMembership(node, tick) => {
            text!("Raft relies on majorities, and {node}'s voters were changed by force at tick {tick}.")
        }
        Blame::CopiedRead => text!(
            "The network copied a read request. A known fault in raft-rs 0.7.0 then lets an old reply confirm a new read."
        ),
        Blame::BrokenRule { node, tick, breach, .. } => {
            let when = if *tick == 0 { text!("Earlier") } else { text!("At tick {tick}") };
            text!("{when}, {node} broke the rule {}: it {}.", breach.rule().word(), deed(breach))
        }
    }
}

fn promised(kind: MessageKind) -> Text {
    if kind == MessageKind::AppendReply {
        text!("acknowledgement")
    } else {
        text!("{}", KindOfMessage::of(kind, false))
    }
}

/// Looks back on a breach, to follow "it".
fn deed(breach: &Breach) -> Text {
    match breach {
        Breach::VoteCleared { term, votes_again: true, candidate, .. } => {
            text!("voted for {candidate} in term {term}, when it had already chosen another node")
        }
        Breach::VoteCleared { term, .. } | Breach::VoteLost { term, .. } => text!("forgot its vote in term {term}"),
        Breach::VotedForWorseLog { candidate, .. } => text!("supported {candidate}, whose log was behind"),
        Breach::AcceptedMismatch { leader, wanted, .. } => {
            text!("took entries from {leader}, whose log differed at index {wanted.index}")
        }
        Breach::CommittedByCount { entry, term, .. } => {
            text!("committed {entry} in term {term}, only by counting its copies")
        }
        Breach::SameTimeout(..) => text!("timed out after a fixed time"),
        Breach::SentUnsynced { to, kind, .. } => {
            text!("sent its {} to {to} before its disk had synced", promised(*kind))
        }
        Breach::SnapshotUnreported(to) => text!("did not report a lost snapshot for {to}"),
        Breach::SkippedLeaveJoint(entry) => text!("skipped {entry}"),
        Breach::ReadEarly { read, .. } => {
            text!("answered a read of {} before its store was ready", clipped(&read.key, 40))
        }
        Breach::TermLost { term, back_to } if term == back_to => text!("forgot its vote in term {term}"),
        Breach::TermLost { term, .. } => text!("forgot that it had reached term {term}"),
        Breach::OldReplyCounted { from, old, term, .. } => {
            text!("counted {from}'s reply from term {old} in term {term}")
        }
        Breach::CutLog { index, .. } => text!("deleted its entries after index {index}, with no conflict"),
        Breach::StaysLeader => text!("continued to lead when it was not a voter"),
        Breach::AnsweredEarly(proposal) => text!("said that {proposal} succeeded before it had applied the entry"),
        Breach::AnsweredByIndex { proposal, .. } => {
            text!("said that {proposal} succeeded when it applied another entry")
        }
    }
}

fn breached(node: NodeId, breach: &Breach) -> Wording {
    let whom = |chosen: &NodeId| if *chosen == node { text!("itself") } else { text!("{chosen}") };
    match breach {
        Breach::VoteCleared { candidate, term, earlier, had_voted, votes_again } => {
            let knew = if *had_voted {
                text!("had voted for {}", whom(earlier))
            } else {
                text!("knew {earlier} as the leader")
            };
            match votes_again {
                true => say!(
                    "{node} votes for {candidate} in term {term}, though it {knew}.",
                    "A correct node would have refused."
                ),
                false => say!(
                    "When {candidate} asks, {node} forgets that it {knew} in term {term}.",
                    "A correct node would have remembered."
                ),
            }
        }
        Breach::VotedForWorseLog { candidate, term, theirs, own } => say!(
            "{node} supports {candidate} for term {term}, though {candidate}'s log is behind.",
            "{candidate}'s request shows index {theirs.index} of term {theirs.term}, and {node} has index {own.index} of term {own.term}. A correct node would have refused.",
        ),
        Breach::AcceptedMismatch { leader, wanted, found } => say!(
            "{node} accepts {leader}'s {APPEND}, though their logs differ at index {wanted.index}.",
            "{leader}'s entry there is from term {wanted.term}, and {node}'s is from term {found}. A correct node would have rejected the {APPEND}.",
        ),
        Breach::CommittedByCount { entry, term, acks, membership } => {
            let acks = Headcount::of(node, membership, *acks);
            say!(
                "{node} commits {entry}, from term {entry.term}, only because it is on {acks}.",
                "A correct node would have waited until a majority had an entry of its own term, {term}.",
            )
        }
        Breach::SameTimeout(ticks, most) => {
            say!(
                "{node}'s election timer runs out after exactly {ticks} ticks, as it always does.",
                "A correct node would have chosen a random timeout, from {ticks} to {most} ticks."
            )
        }
        Breach::SentUnsynced { to, kind, .. } => {
            let promise = promised(*kind);
            say!(
                "{node} sends its {promise} to {to} before its disk has synced.",
                "A correct node would have waited for the disk."
            )
        }
        Breach::VoteLost { candidate, term } => {
            let chosen = whom(candidate);
            say!(
                "{node} forgets its vote for {chosen} in term {term}, because its disk has only the term.",
                "A correct node would have saved the vote too."
            )
        }
        Breach::SnapshotUnreported(to) => say!(
            "{node} is not told that its snapshot for {to} is lost, so it continues to wait.",
            "A correct node would have called report_snapshot, and then tried again.",
        ),
        Breach::SkippedLeaveJoint(entry) => say!(
            "{node} skips {entry} because the entry has no data, and keeps its configuration.",
            "A correct node would have passed the entry to apply_conf_change.",
        ),
        Breach::ReadEarly { read, applied } => {
            let key = clipped(&read.key, 40);
            say!(
                "{node} answers the read of {key} at once, with its store only at index {applied}.",
                "A correct node would have first applied the index that the leader named."
            )
        }
        Breach::TermLost { term, back_to } if term == back_to => say!(
            "{node} forgets its vote in term {term}, because it restarts from its log alone.",
            "A correct node would have saved its term and its vote."
        ),
        Breach::TermLost { term, back_to } => say!(
            "{node} goes back from term {term} to term {back_to}, because it restarts from its log alone.",
            "A correct node would have saved its term and its vote."
        ),
        Breach::OldReplyCounted { from, old, term, .. } => say!(
            "{node} takes {from}'s reply from term {old} for a reply in term {term}.",
            "A correct node would have ignored a reply from an earlier term."
        ),
        Breach::CutLog { leader, index } => say!(
            "{node} cuts its log after index {index}, only because {leader}'s {APPEND} ends there.",
            "A correct node would have kept the later entries. It deletes entries only where the logs differ."
        ),
        Breach::StaysLeader => {
            say!("{node} continues to lead, though it is no longer a voter.", "A correct node would have stepped down.")
        }
        Breach::AnsweredEarly(proposal) => say!(
            "{node} says that {proposal} succeeded, only because propose returned Ok.",
            "A correct node would have waited until it had applied the entry."
        ),
        Breach::AnsweredByIndex { proposal, applied } => say!(
            "{node} says that {proposal} succeeded, though the entry at index {applied.index} is {applied}.",
            "A correct node would have looked for the request's id in the entry, and said nothing.",
        ),
    }
}

fn halts(node: NodeId, halt: Halt, lost: Option<LostAcknowledgement>) -> Wording {
    let wording = match halt {
        Halt::UnsyncedLeader { persisted, .. } => {
            say!("{node} halts, because it would become leader with its log synced only up to index {persisted}.")
        }
        Halt::CommitOutOfRange { leader, to_commit, .. } => {
            let index = lost.map_or(to_commit, |lost| lost.index);
            say!(
                "{node} halts, because {leader} tells it to commit entries that it no longer has.",
                "{leader} relied on {node}'s acknowledgement of index {index}."
            )
        }
        Halt::CountOutOfRange { to_commit, .. } => {
            say!("{node} halts, because a majority has acknowledged index {to_commit}, which is past its own log.")
        }
        Halt::RemovedLeader { .. } => say!("{node} halts, because it still leads after its own removal."),
        Halt::EndlessLoop => {
            return say!(
                "raftlens halts {node}, whose loop would never end.",
                "Each time that {node} skips “leave-joint”, raft-rs appends and commits another."
            );
        }
    };
    wording.and(text!("raft-rs would panic with “{halt}”."))
}
