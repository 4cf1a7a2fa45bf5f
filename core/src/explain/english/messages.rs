use super::entries::in_fact;
use super::names::{APPEND, COMMIT_INDEX, HEARTBEAT, KindOfMessage, NEXT_INDEX};
use super::text::{Text, Wording, text};
use super::words::{list, needed, place};
use crate::explain::explanation::{EntryList, MessageLabel, SnapshotCause, SnapshotCure, Tampering, Traffic};
use crate::model::{Guard, Ignored, Loss, MessageId, MessageKind, NodeSet, Rejecting, Role};

pub fn word(kind: &Traffic) -> Wording {
    match kind {
        Traffic::Sends(message) => say!("{message.from} sends its {message} to {message.to}."),
        Traffic::SendsEntries { message, entries, is_again: false } => {
            say!("{message.from} sends {entries} to {message.to}.")
        }
        Traffic::SendsEntries { message, entries, .. } => say!("{message.from} sends {entries} to {message.to} again."),
        Traffic::GoesBack { message, next, entries } => say!(
            "{message.from} goes back to {NEXT_INDEX} {next} for {message.to}, which rejected its {APPEND}.",
            "{message.from} now sends {entries}. A leader goes back until the logs agree.",
        ),
        Traffic::Insists { message, entries } => say!(
            "{message.from} sends {entries} to {message.to} again, in spite of the rejection.",
            "To a leader, a rejection means only that the logs do not match yet. A leader never removes its own entries.",
        ),
        Traffic::ResendsNeedlessly { message, next, acknowledged } => say!(
            "A late rejection takes {message.from} back to {NEXT_INDEX} {next}, though {message.to} has acknowledged index {acknowledged} since.",
            "This is a known fault in raft-rs 0.7.0, tikv/raft-rs#555. It wastes one resend, and does no harm.",
        ),
        Traffic::Retries { message: MessageLabel { from, to, .. }, entries, is_again } => {
            let again = if *is_again { " again" } else { "" };
            say!(
                "{to} {to|answers|answer} a {HEARTBEAT}, so {from} sends {entries}{again}.",
                "{to} {to|has|have} not acknowledged {from}'s whole log. A leader retries when it gets a reply, and not on a timer.",
            )
        }
        Traffic::Probes { message: MessageLabel { from, to, .. }, after } => say!(
            "{from} asks if {to} {to|has|have} index {after.index}, with an {APPEND} that carries no entry.",
            "Only a log that has an entry from term {after.term} at that index will accept.",
        ),
        Traffic::SendsCommit { message, commit } => say!(
            "{message.from} tells {message.to} that its {COMMIT_INDEX} is {commit}, with an {APPEND} that carries no entry."
        ),
        Traffic::SendsSnapshot { message: MessageLabel { from, to, .. }, index, why } => {
            let sends = text!("{from} sends {to} a snapshot up to index {index}");
            match why {
                SnapshotCause::LogStartsLater => say!(
                    "{from}'s log does not go back far enough for {to}, so {from} sends a snapshot up to index {index}.",
                    "A snapshot replaces the entries that a log no longer has."
                ),
                SnapshotCause::Compacted(compacted) => say!(
                    "{from}'s log does not go back far enough for {to}, so {from} sends a snapshot up to index {index}.",
                    "{from} has compacted its log up to index {compacted}."
                ),
                SnapshotCause::Outrun { earlier, compacted } => say!(
                    "{from} sends {to} another snapshot, because {from} has compacted its log past the earlier one.",
                    "The earlier snapshot ended at index {earlier}, and {from} has since compacted up to index {compacted}. This snapshot reaches index {index}.",
                ),
                SnapshotCause::EarlierLost => say!("{sends}, because the earlier snapshot was lost."),
                SnapshotCause::EarlierIgnored => say!("{sends}, because {to} ignored the earlier snapshot."),
            }
        }
        Traffic::SendsTimeoutNow(message) => say!(
            "{message.to} has {message.from}'s whole log, so {message.from} tells {message.to} to campaign at once."
        ),
        Traffic::Lost { message, entries, why } => {
            let (MessageLabel { from, to, kind, .. }, why) = (*message, loss(*why, message.to));
            match entries.count() {
                0 => say!("{from}'s {message} to {to} {to|is|are} lost: {why}.").and(never_resent(kind)),
                _ => say!(
                    "{from}'s {message} to {to} {to|is|are} lost, with {entries}: {why}.",
                    "Nothing tells {from} about the loss."
                ),
            }
        }
        Traffic::Tampered { how, messages, count, id, entries } => tampered(*how, messages, *count, *id, entries),
        Traffic::Receives(message) => say!("{message.to} receives {message.from}'s {message}."),
        Traffic::Accepts(message) => say!("{message.to} accepts {message.from}'s {message}."),
        Traffic::Stale { message, term, is_answered, .. } => {
            let (to, kind) = (message.to, KindOfMessage::of(message.kind, message.reject));
            match is_answered {
                true => say!(
                    "{to} {to|refuses|refuse} {message.from}'s {kind}, which is from the old term {message.term}.",
                    "The answer carries the later term {term}."
                ),
                false => say!(
                    "{to} {to|ignores|ignore} {message.from}'s {kind}, which is from the old term {message.term}.",
                    "{to} {to|is|are} already in term {term}."
                ),
            }
        }
        Traffic::UnknownSender(message) => {
            say!("{message.to} ignores {message.from}'s {message}, because {message.from} is not in its configuration.")
        }
        Traffic::Guarded(message, guard) => {
            say!("raftlens drops {message.from}'s {message} to {message.to}, to protect raft-rs.")
                .and(Text::from(danger(*guard)))
        }
        Traffic::LogDiffers { message: MessageLabel { from, to, .. }, after, found } => say!(
            "{to} {to|rejects|reject} the {APPEND}: {to|its log differs|their logs differ} from {from}'s at index {after.index}.",
            "{from}'s entry there is from term {after.term}, and {to|the follower's|each follower's} entry is from term {found}.",
        ),
        Traffic::LogTooShort { message: MessageLabel { from, to, .. }, after, last } => {
            let ends = if *last == 0 {
                text!("{to|its log is|their logs are} empty")
            } else {
                text!("{to|its log ends|their logs end} at index {last}")
            };
            say!(
                "{to} {to|rejects|reject} {from}'s {APPEND}: {ends}.",
                "The {APPEND} must follow index {after.index}, and a log can have no gap."
            )
        }
        Traffic::ToldToReject { message: MessageLabel { from, to, .. }, entries, how } => match how {
            Rejecting::Discarding => say!(
                "{to} {to|rejects|reject} {entries}, because {to|it was|they were} told to.",
                "To {from}, this looks the same as a log that does not match."
            ),
            Rejecting::Storing => say!(
                "{to} {to|stores|store} {entries} but {to|answers|answer} with a rejection, because {to|it was|they were} told to.",
                "{from} can count only the copies that are acknowledged.",
            ),
        },
        Traffic::Acknowledges { nodes, index, entry, acks, lacking } => {
            let what = match entry {
                Some(entry) if entry.effect().is_some() => text!("{entry}"),
                Some(entry) => place(entry),
                None => text!("index {index}"),
            };
            let correction =
                entry.as_ref().map_or(Some(text!("{acks.judge}'s own log does not reach that far.")), |entry| {
                    in_fact(entry, *lacking)
                });
            let needed = needed(acks);
            say!(
                "{nodes} {nodes|acknowledges|acknowledge} {what}, so {acks.judge} counts {acks}.",
                "A majority is {needed}."
            )
            .and(correction)
        }
        Traffic::NonVoterAcknowledges { message, index } => say!(
            "{message.from} acknowledges up to index {index}, but does not count.",
            "{message.from} is a learner, and only voters make a majority."
        ),
        Traffic::HearsRejection(message) => say!(
            "{message.to} gets {message.from}'s {message}.",
            "{message.to} must now find the place where their logs agree."
        ),
        Traffic::IgnoresRejection(message) => say!(
            "{message.to} gets {message.from}'s {message}, keeps its entries, and sends nothing now.",
            "A leader also retries whenever a follower that is behind answers a {HEARTBEAT}.",
        ),
        Traffic::SnapshotOmitsNode { message: MessageLabel { from, to, .. }, index, cure } => say!(
            "{to} ignores {from}'s snapshot, which does not list {to} as a member.",
            "The snapshot shows the cluster at index {index}.",
        )
        .and(match cure {
            SnapshotCure::CompactSender => {
                text!("{to} needs a snapshot from after it was added, and compacting {from} makes one.")
            }
            SnapshotCure::NewerSnapshot => text!("{to} needs a snapshot from after it was added."),
            SnapshotCure::RemovedSince => text!("{from} has since removed {to}, so this does no harm."),
        }),
        Traffic::SnapshotNotNeeded { message, index } => {
            say!("{message.to} does not need {message.from}'s snapshot: it already has everything up to index {index}.")
        }
        Traffic::Ignores { message, why, blocks_writes } => {
            let blocked = text!(
                "{message.from} drops every write until it gives up, one election timeout after the transfer began."
            );
            ignores(message, *why).and(blocks_writes.then_some(blocked))
        }
    }
}

pub fn loss(why: Loss, to: NodeSet) -> Text {
    match why {
        Loss::Dropped => text!("the script dropped {to|it|them}"),
        Loss::LinkCut => text!("the {to|link is|links are} cut"),
        Loss::NotRunning => text!("{to} {to|is|are} not running"),
        Loss::Random => text!("the network loses messages at random"),
        Loss::Purged => text!("a restore agent discarded {to|it|them}"),
    }
}

fn never_resent(kind: MessageKind) -> Option<Text> {
    Some(match kind {
        MessageKind::Propose => text!("Raft never resends a proposal."),
        MessageKind::ReadIndex | MessageKind::ReadIndexReply => text!("raft-rs never asks about a read again."),
        MessageKind::TimeoutNow | MessageKind::TransferLeader => text!("No timer resends it."),
        MessageKind::Snapshot => text!("A leader tries again only if its host reports the loss."),
        _ => return None,
    })
}

fn tampered(how: Tampering, messages: &[MessageLabel], count: u32, id: MessageId, entries: &EntryList) -> Wording {
    const MOST_NAMED: usize = 2;
    let sort = |message: &MessageLabel| {
        let is_plural = message.to.len() > 1 || (messages.len() == 1 && count > 1);
        text!(
            "{message.from}'s {} to {message.to}",
            KindOfMessage { kind: message.kind, reject: message.reject, is_plural }
        )
    };
    let sorts = list(messages.iter().take(MOST_NAMED).map(sort));
    let cargo = list(
        entries.named.iter().map(|entry| text!("{entry}")).chain((entries.more > 0).then(|| text!("more entries"))),
    );
    let named: usize = messages.iter().take(MOST_NAMED).map(|message| message.to.len()).sum();
    let link = if messages.len() > 1 && named < count as usize { ", including" } else { ":" };
    let what = match (count, entries.count()) {
        (1, 0) => sorts,
        (1, _) => text!("{sorts}, with {cargo}"),
        (_, 0) => text!("{count} messages{link} {sorts}"),
        _ if messages.len() > 1 => text!("{count} messages, which carry {cargo}"),
        _ => text!("{count} messages: {sorts}, with {cargo}"),
    };
    match how {
        Tampering::Drop => {
            say!("The network drops {what}.").and(messages.iter().find_map(|message| never_resent(message.kind)))
        }
        Tampering::Purge => say!("A restore agent discards {what}."),
        Tampering::Hold => say!(
            "The network holds back {what}.",
            "{count|It waits|They wait} until the script releases {count|it|them}."
        ),
        Tampering::Release => say!("The network releases {what}."),
        Tampering::Copy => say!("The network copies {what}.", "The {count|copy|first copy} is {id}."),
    }
}

fn danger(guard: Guard) -> &'static str {
    match guard {
        Guard::FalseMatch => {
            "The message points past the end of the log, with term 0. raft-rs would take that for a match."
        }
        Guard::CompactedHint => "raft-rs would look for a compacted entry, and panic with “term must be valid”.",
        Guard::ForwardedTransfer => {
            "raft-rs would forward the message again, and panic with “term should not be set when sending”."
        }
        Guard::LogWithoutFounders => {
            "The log does not say who the first voters were. A blank node that applied it could take itself for the only voter."
        }
        Guard::PreVoteAtTermZero => {
            "raft-rs would refuse the request in term 0, and panic with “term should be set when sending”."
        }
    }
}

fn ignores(message: &MessageLabel, why: Ignored) -> Wording {
    let MessageLabel { from, to, term, kind, .. } = *message;
    let ignores = text!("{to} ignores {from}'s {message}");
    match why {
        Ignored::NoVote { is_learner: true } => {
            say!("{ignores}: by its own configuration it is a learner, and may not campaign.", "{to} sends no reply.")
        }
        Ignored::NoVote { .. } => {
            say!("{ignores}: by its own configuration it is not a voter, and may not campaign.", "{to} sends no reply.")
        }
        Ignored::NotFollowing(Role::Leader) => say!(
            "{ignores}, because {to} itself leads term {term}.",
            "A term has two leaders only after lost data, a forced membership or a broken rule."
        ),
        Ignored::NotFollowing(_) if kind == MessageKind::TimeoutNow => {
            say!("{ignores}, because {to} is already in a campaign.", "{to} sends no reply.")
        }
        Ignored::NotFollowing(_) => {
            say!("{ignores}, because {to} is in a campaign.", "The read gets no answer from this message.")
        }
        Ignored::NotLeading => say!("{ignores}, because {to} no longer leads."),
        Ignored::CountOver(Role::Leader) => say!("{ignores}, because {to} has already won."),
        Ignored::CountOver(_) => say!("{ignores}, because {to} has stopped counting."),
        Ignored::NothingNew { matched } => say!("{ignores}: {from} had already acknowledged index {matched}."),
        Ignored::BelowCommit { commit } => say!(
            "{to} takes no entry from {from}'s {message}, which starts inside the log that {to} has committed.",
            "{to} has committed up to index {commit}. Its reply tells {from} to continue from there.",
        ),
    }
}
