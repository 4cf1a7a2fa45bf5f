use super::text::{Text, Wording, text};
use super::words::{members, needed, place};
use crate::explain::explanation::{ClientBelief, EntryList, Headcount, Lacking, Replication, Rival};
use crate::model::{ConfChange, Entry, IgnoredBecause, NodeId, NodeSet, Proposal, Queue, Replacement, Term};

pub fn word(kind: &Replication) -> Wording {
    match kind {
        Replication::OpensTerm(entry) => say!(
            "{entry.author} begins term {entry.term} with a new-term entry at index {entry.index}.",
            "When this entry commits, all the entries before it commit too.",
        ),
        Replication::LeavesJoint { entry, is_alone } => say!(
            "{entry.author} appends {entry} at index {entry.index}, to end the joint configuration.",
        )
        .and((!is_alone).then(|| text!("A known fault in raft-rs 0.7.0 delays this entry: it is not sent until a reply or a write causes an append."))),
        Replication::IgnoresChange { entry, proposal, why } => {
            let (cause, retry) = why_ignored(entry.author, proposal, *why);
            say!("{entry.author} ignores {proposal}, because {cause}.", "raft-rs reports no error, and appends an empty entry at index {entry.index}. {retry}")
        }
        Replication::Appends { entry, copies } => {
            let needed = needed(copies);
            say!("{entry.author} appends {entry} at index {entry.index}.", "The entry is on {copies}, and needs {needed} to commit.")
        }
        Replication::AppendsTooLate { entry, successor, term } => say!(
            "{entry.author} appends {entry} at index {entry.index}, though {successor} has already won term {term}.",
            "{entry.author} has not heard of that election, and still leads term {entry.term}.",
        ),
        Replication::AppendsSeveral { leader, entries } => say!("{leader} appends {entries}."),
        Replication::Stores { nodes, entries, last, holders, is_committed, rival } => {
            let stores = match entries.count() {
                1 => say!("{nodes} {nodes|stores|store} {last} at index {last.index}."),
                _ => say!("{nodes} {nodes|stores|store} {entries}, up to index {last.index}."),
            };
            stores.and(match (is_committed, rival) {
                (true, _) => text!("{last} is already committed."),
                (false, None) => text!("{last} is now on {holders}, but is not committed yet."),
                (false, Some(rival)) => text!("{last} is now on {holders}, but is not committed.").followed_by(outdone(last, rival)),
            })
        }
        Replication::Overwrites { nodes, entries, by, leader, term, why, client } => {
            let first = &entries.named[0];
            let headline = match by {
                Replacement::Snapshot(_) => text!("{nodes} {nodes|discards|discard} {entries} for {leader}'s snapshot"),
                Replacement::Entry(new) if entries.count() == 1 => text!("{nodes} {nodes|replaces|replace} {first} with {new}"),
                _ => text!("{nodes} {nodes|deletes|delete} {entries}"),
            };
            let client = client.map(|belief| match belief {
                ClientBelief::NeverTold => text!("Its client was never told that {first} succeeded."),
                ClientBelief::ToldOfSuccess => text!("Its client had been told that {first} succeeded."),
            });
            say!("{headline}: leader {leader}'s log differs at index {first.index}.").and(lacking(first, *leader, *term, why)).and(client)
        }
        Replication::CutsOff { nodes, entries } => say!(
            "{nodes} {nodes|deletes|delete} {entries}, though no entry of the leader's conflicts with {entries|it|them}.",
            "The leader is not told, and may still count {entries|that copy|those copies}."
        ),
        Replication::HeldBack { entry, term, acks, lacking } => say!(
            "{acks.judge} counts {entry} on a majority, but does not commit it: it is from an older term.",
            "{entry} is from term {entry.term}. {acks.judge} must wait until a majority has an entry of its own term, {term}.",
        )
        .and(in_fact(entry, *lacking)),
        Replication::Commits { last, news, acks, lacking, waits, .. } => commits(last, news, acks, lacking.is_empty()).and(in_fact(last, *lacking)).and(waits.map(|queue| waits_in(acks.judge.into(), queue))),
        Replication::CommitsSeveral { leader, entries } => say!("{leader} commits {entries}."),
        Replication::LearnsOfCommit { nodes, last, count, applies, waits } => {
            let what = if *count == 1 { text!("{last}") } else { text!("the log up to {}", place(last)) };
            match (applies, waits) {
                (true, _) => say!("{nodes} {nodes|learns|learn} that {what} is committed, and {nodes|applies|apply} it."),
                (_, None) => say!("{nodes} {nodes|learns|learn} that {what} is committed."),
                (_, Some(queue)) => say!("{nodes} {nodes|learns|learn} that {what} is committed, but cannot apply it yet.").and(waits_in(*nodes, *queue)),
            }
        }
        Replication::AppliesLate { node, last, has_failed: true, .. } => say!("{node}'s store now reaches {last}."),
        Replication::AppliesLate { node, last, count: 1, .. } => say!("{node} now applies {last}."),
        Replication::AppliesLate { node, last, count, .. } => say!("{node} now applies {count} entries, up to {last}."),
        Replication::ChangeApplied { nodes, entry, membership } if membership.is_joint() => {
            say!("{entry} takes effect on {nodes}, and begins a joint configuration.").and(members(membership)).and(text!("Every decision needs a majority of both."))
        }
        Replication::ChangeApplied { nodes, entry, membership } => say!("{entry} takes effect on {nodes}.").and(members(membership)),
        Replication::ChangeFails { nodes, entry, error } => say!(
            "{entry} is committed, but raft-rs refuses the change on {nodes}: “{error}”.",
            "The membership stays as it was.",
        ),
    }
}

fn commits(last: &Entry, news: &EntryList, acks: &Headcount, is_right: bool) -> Wording {
    let (leader, voters, place) = (acks.judge, acks.voters(), place(last));
    let counted = match is_right {
        true => text!("{voters} {voters|has|have} {place}. That is {acks}, which is a majority."),
        false => text!("{leader} believes that {voters} {voters|has|have} {place}, which would be a majority."),
    };
    match news.lead() {
        None => say!("{leader} commits {place}.", "{counted}"),
        Some(lead) if lead.term < last.term => {
            say!("{leader} commits {news}, together with a later entry of its own term.", "{counted}")
        }
        Some(_) => say!("{leader} commits {news}.", "{counted}"),
    }
}

fn waits_in(nodes: NodeSet, queue: Queue) -> Text {
    match queue {
        Queue::Disk => text!(
            "{nodes} must wait for {nodes|its own disk|their own disks} before {nodes|it applies|they apply} the entry."
        ),
        Queue::Apply => text!("The entry waits in the apply queue, so the store of {nodes} does not show it yet."),
    }
}

/// Corrects a leader that counts a copy which has been lost.
pub fn in_fact(entry: &Entry, lacking: NodeSet) -> Option<Text> {
    (!lacking.is_empty()).then(|| text!("In fact {lacking} {lacking|does|do} not have {entry}."))
}

pub fn outdone(entry: &Entry, rival: &Rival) -> Text {
    match rival {
        Rival::Committed(rival) => {
            text!("It never will be: {rival} is committed at index {rival.index}, and no log can hold both.")
        }
        Rival::Elected { leader, term, .. } => text!("{leader} has won the later term {term} without {entry}."),
    }
}

pub fn lacking(entry: &Entry, leader: NodeId, term: Term, why: &Lacking) -> Text {
    match *why {
        Lacking::CommittedLater(later) => text!(
            "{entry} stays committed. It was committed in term {later}, and {leader} acted as the leader of the older term {term}."
        ),
        Lacking::OnceHeld { .. } => {
            text!("{leader} had {entry} when it last won term {term}, but this message does not match that log.")
        }
        Lacking::AppendedLater => text!("{entry.author} appended {entry} after {leader} had won term {term}."),
        Lacking::CommittedEarlier => text!(
            "{entry} was already committed when {leader} won term {term} without it. Only lost data, a forced membership or a broken rule allows that."
        ),
        Lacking::NoHolderVoted { copies, voters, .. } => text!(
            "{leader} won term {term} with the {voters|vote|votes} of {voters}, which did not have {entry}. It was on {copies}."
        ),
        Lacking::LaterLog { copies, convinced, last_term, .. } => {
            text!(
                "{entry} was on {copies}. But {convinced} had it and still voted for {leader}, whose log ended in term {last_term}. That is later than the entry's term, {entry.term}."
            )
        }
        Lacking::Unexplained => text!("{leader} leads term {term} without {entry}."),
    }
}

/// The cause, to follow "because", and a sentence that says when a retry will work.
pub fn why_ignored(leader: NodeId, proposal: &Proposal, why: IgnoredBecause) -> (Text, Text) {
    // The pending change may itself begin a joint configuration, in which only leaving is taken.
    let proviso = match proposal.conf_change().is_some_and(ConfChange::is_leave) {
        true => "if the configuration is joint then",
        false => "and any joint configuration has ended",
    };
    match why {
        IgnoredBecause::Pending { index, is_change } => (
            if is_change {
                text!("the change at index {index} is still pending")
            } else {
                text!("a new leader assumes that its log holds a pending change")
            },
            text!("Propose it again when {leader} has applied index {index}, {proviso}."),
        ),
        IgnoredBecause::AlreadyJoint => {
            (text!("the configuration is joint"), text!("Propose it again when “leave-joint” has been applied."))
        }
        IgnoredBecause::NotJoint => (
            text!("the configuration is not joint"),
            text!("“leave-joint” works only after a joint change has been applied."),
        ),
    }
}
