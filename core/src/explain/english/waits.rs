use super::text::{Text, Wording, text};
use super::words::{clipped, list};
use crate::explain::explanation::{EntryList, Wait};
use crate::model::{DiskWrite, Frozen, NodeCommand, NodeId, Pace, Promise, Queue};

pub fn word(kind: &Wait) -> Wording {
    match kind {
        Wait::WriteWaits { node, write, promise, leads } => write_waits(*node, write, *promise, *leads),
        Wait::Freezes { node, write, leads } => {
            let (what, effect) = (
                contents(*node, write),
                if *leads { "sends no heartbeats and takes no messages" } else { "takes no ticks or messages" },
            );
            say!("{node} freezes while its disk writes {what}.", "Its loop waits for the disk, so {node} {effect}.")
        }
        Wait::MessageWaits(message) => {
            say!("{message.from}'s {message} to {message.to} waits for an earlier disk write.")
        }
        Wait::Synced { node, write, waited, released } => {
            let (what, after) = (
                contents(*node, write),
                if *waited > 0 { text!(", after {waited} {waited|tick|ticks}") } else { Text::default() },
            );
            say!("{node}'s disk now has {what}{after}.").and(
                (*released > 0)
                    .then(|| text!("{node} can send the {released|message|messages} that waited for this write.")),
            )
        }
        Wait::NothingWaits(node, Queue::Disk) => say!("{node} has nothing to sync."),
        Wait::NothingWaits(node, Queue::Apply) => say!("{node} has no entry in its apply queue."),
        Wait::WritesLost { node, lost, last, term } => match lost.count() {
            0 => say!("{node} loses the writes that its disk had not synced."),
            _ => say!("{node} loses {lost}, which its disk had not synced."),
        }
        .and(term.map(|term| text!("{node} is back in term {term}.")))
        .and(text!("Its log ends at index {last}.")),
        Wait::CommandWaits { node, command, why } => {
            let (state, command) = (frozen(*why), command_name(command));
            say!("{node} {state}, so {command} has to wait.")
        }
        Wait::CommandLost { node, command } => {
            let command = command_name(command);
            say!("{node} stopped while {command} was waiting, so it is lost.")
        }
        Wait::IsFrozen { node, why, commands } => {
            let state = frozen(*why);
            say!("{node} {state}, and takes no ticks, messages or commands.")
                .and((*commands > 0).then(|| text!("{commands} {commands|command is|commands are} waiting.")))
        }
        Wait::IsSlow(node, Queue::Disk, Pace::Stopped) => say!("{node}'s disk is stalled."),
        Wait::IsSlow(node, Queue::Apply, Pace::Stopped) => say!("{node}'s apply queue is stalled."),
        Wait::IsSlow(node, Queue::Disk, Pace::Delayed(ticks)) => {
            say!("{node}'s disk takes {ticks} {ticks|tick|ticks}.")
        }
        Wait::IsSlow(node, Queue::Apply, Pace::Delayed(ticks)) => {
            say!("{node}'s apply queue takes {ticks} {ticks|tick|ticks}.")
        }
        Wait::HasUnsynced { node, writes, messages } => {
            say!("{writes} {writes|write is|writes are} not on {node}'s disk yet.")
                .and((*messages > 0).then(|| text!("{messages} {messages|message waits|messages wait} for the disk.")))
        }
        Wait::HasUnapplied { node, commit, applied } => {
            say!("{node} has committed up to index {commit}, and applied only up to index {applied}.")
        }
    }
}

/// What a frozen node is doing, to follow its name.
pub fn frozen(why: Frozen) -> &'static str {
    match why {
        Frozen::Paused => "is paused",
        Frozen::OnDisk => "is waiting for its disk",
        Frozen::OnSnapshot => "is saving a snapshot",
    }
}

fn contents(node: NodeId, write: &DiskWrite) -> Text {
    let ballot = write.ballot.map(|(term, vote)| match vote {
        Some(_) if write.omits_vote => text!("term {term} without the vote"),
        Some(vote) if vote == node => text!("its vote for itself in term {term}"),
        Some(vote) => text!("its vote for {vote} in term {term}"),
        None => text!("the new term {term}"),
    });
    let snapshot = write.snapshot.map(|index| text!("the snapshot at index {index}"));
    let entries = (!write.entries.is_empty()).then(|| text!("{}", EntryList::from_iter(&write.entries)));
    list([ballot, snapshot, entries].into_iter().flatten())
}

fn write_waits(node: NodeId, write: &DiskWrite, promise: Option<Promise>, leads: bool) -> Wording {
    let what = contents(node, write);
    match promise {
        Some(Promise::Acknowledgement) => say!(
            "{node} has {what}, but may not say so until its disk has synced.",
            "An acknowledgement must still be true after a crash."
        ),
        Some(Promise::Vote(candidate)) => say!(
            "{node} has voted for {candidate}, but may not say so until its disk has synced.",
            "A vote must still be true after a crash."
        ),
        Some(Promise::VoteRequests) => say!("{node} may not ask for votes until its disk has {what}."),
        Some(Promise::Leadership) => say!(
            "{node} has won alone, and its messages wait until its term is on disk.",
            "Otherwise {node} could use the same term again after a crash."
        ),
        Some(Promise::Reply(to)) => say!("{node}'s message to {to} waits until its disk has {what}."),
        None if leads && !write.entries.is_empty() => say!(
            "{node}'s own disk does not have {what} yet.",
            "A leader counts its own copy only after the copy is synced."
        ),
        None => say!("{node}'s disk does not have {what} yet."),
    }
}

fn command_name(command: &NodeCommand) -> Text {
    match command {
        NodeCommand::Campaign => text!("the call to campaign"),
        NodeCommand::Propose(proposal) => text!("the proposal of {proposal}"),
        NodeCommand::Read(read) => text!("the read of {}", clipped(&read.key, 40)),
        NodeCommand::Transfer(to) => text!("the transfer to {to}"),
        NodeCommand::Compact(_) => text!("the call to compact"),
        NodeCommand::Finish(Queue::Disk, _) => text!("the call to sync"),
        NodeCommand::Finish(Queue::Apply, _) => text!("the call to apply"),
        NodeCommand::ReportUnreachable(to) => text!("the report that {to} is unreachable"),
        NodeCommand::ReportSnapshot { to, .. } => text!("the report on its snapshot for {to}"),
    }
}
