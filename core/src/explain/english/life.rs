use super::entries::lacking;
use super::messages::loss;
use super::names::{APPEND, HEARTBEAT};
use super::text::{Text, Wording, text};
use super::words::needed;
use crate::explain::explanation::{Headcount, Occurrence};
use crate::model::{Entry, NodeSet, Rejecting};

pub fn word(entry: &Entry, nodes: NodeSet, kind: &Occurrence) -> Wording {
    let only_voters =
        |count: &Headcount| (!(nodes - count.membership.all_voters()).is_empty()).then(|| text!("Only voters count."));
    match kind {
        Occurrence::Stated => say!("The run begins with the entry on {nodes}.", "No node knows if it is committed."),
        Occurrence::CutOff => say!("{nodes} {nodes|deletes|delete} the entry, only because of a broken rule."),
        Occurrence::ProposalWaits => say!("{nodes} is frozen, so the proposal has to wait."),
        Occurrence::Forwarded { leader } => say!("The proposal is forwarded from {nodes} to leader {leader}."),
        Occurrence::Sent { by } => say!("{by} sends the entry to {nodes}."),
        Occurrence::SentAgain { by } => say!("{by} sends the entry to {nodes} again."),
        Occurrence::RetriedAfterHeartbeat { by } => {
            say!("{nodes} {nodes|answers|answer} a {HEARTBEAT}, so {by} sends the entry again.")
        }
        Occurrence::RetriedAfterRejection { by } => {
            say!("{by} gets a rejection, so it sends the entry to {nodes} again.")
        }
        Occurrence::LostOnTheWay(why) => {
            let why = loss(*why, nodes);
            say!("The {nodes|message|messages} to {nodes} {nodes|is|are} lost: {why}.")
        }
        Occurrence::Rejected(Rejecting::Discarding) => {
            say!("{nodes} {nodes|rejects|reject} the entry, because {nodes|it was|they were} told to.")
        }
        Occurrence::Rejected(Rejecting::Storing) => say!(
            "{nodes} {nodes|keeps|keep} the entry but {nodes|rejects|reject} it, because {nodes|it was|they were} told to."
        ),
        Occurrence::DoesNotFit => {
            say!("{nodes} {nodes|rejects|reject} the entry, because the logs do not match before it.")
        }
        Occurrence::FoundMissing => {
            say!("{nodes} {nodes|rejects|reject} a later {APPEND}, because this entry is missing.")
        }
        Occurrence::SenderIsStale => {
            say!("{nodes} {nodes|does|do} not take the entry, because its sender is in an old term.")
        }
        Occurrence::Stored(copies) => {
            say!("{nodes} {nodes|stores|store} the entry, which is then on {copies}.").and(only_voters(copies))
        }
        Occurrence::InSnapshot => say!("The entry reaches {nodes} inside a snapshot."),
        Occurrence::Acknowledged(acks) => {
            let needed = needed(acks);
            say!(
                "{nodes} {nodes|acknowledges|acknowledge} the entry, so {acks.judge} counts {acks}.",
                "A majority is {needed}."
            )
            .and(only_voters(acks))
        }
        Occurrence::WaitsForDisk => say!("On {nodes}, the entry waits for the disk."),
        Occurrence::Synced => say!("{nodes} {nodes|syncs|sync} the entry to disk."),
        Occurrence::LearnedOfCommit { applies: true } => {
            say!("{nodes} {nodes|learns|learn} of the commit, and {nodes|applies|apply} the entry.")
        }
        Occurrence::LearnedOfCommit { .. } => say!("{nodes} {nodes|learns|learn} of the commit."),
        Occurrence::Applied => say!("{nodes} {nodes|applies|apply} the entry."),
        Occurrence::LostInCrash => {
            say!("{nodes} {nodes|stops|stop} before the entry is on disk, and {nodes|loses|lose} the entry.")
        }
        Occurrence::BackAfterCrash => {
            say!("{nodes} {nodes|stops|stop} before the overwrite is on disk, so the entry is back in the log.")
        }
        Occurrence::LeaderStops => say!("{nodes} stops. The entry stays on its disk."),
        Occurrence::LeaderStepsDown => say!("{nodes} steps down. The entry stays in its log."),
        Occurrence::ElectedWithIt(term) => say!(
            "{nodes} wins term {term} with the entry in its log.",
            "A new leader starts its count of copies again."
        ),
        Occurrence::ElectedWithoutIt(term) => say!("{nodes} wins term {term} without the entry."),
        Occurrence::Overwritten { leader, term, why } => {
            say!("Leader {leader} overwrites the entry on {nodes}.").and(lacking(entry, *leader, *term, why))
        }
        Occurrence::NotInBackup => {
            say!("{nodes} {nodes|loses|lose} the entry, which is not in {nodes|its backup|their backups}.")
        }
        Occurrence::BackFromBackup => say!("{nodes} {nodes|gets|get} the entry back from a backup."),
        Occurrence::Wiped => say!("{nodes} {nodes|loses|lose} the entry with {nodes|its disk|their disks}."),
        Occurrence::CanNoLongerCommit => say!("Point of no return: from here on, the entry can never commit."),
        Occurrence::CanNoLongerBeLost => {
            say!(
                "Point of no return: from here on, only lost data, a forced membership or a broken rule could remove the entry."
            )
        }
    }
}
