//! Sentences about entries: appended, stored, committed, applied and overwritten.

use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::{agree, configuration, counted, label, list, names, placed, quorum, request, share};
use crate::history::Past;
use crate::model::{
    ConfChange, Content, Entry, EventKind, IgnoredBecause, Index, Membership, NodeId, NodeSet, Proposal, Queue,
    Replacement, Term,
};

pub fn sentence(past: Past, kind: &EventKind) -> Option<Sentence> {
    Some(match kind {
        EventKind::Appended { node, entry, membership } => appended(*node, entry, membership).on_entry(entry),
        EventKind::Stored { node, entry } => stored(past, (*node).into(), entry),
        EventKind::Overwritten { node, entry, by, leader, term } => {
            let (deed, why) = (replacement(*node, entry, by, *leader), why_leader_lacks(past, entry, *leader, *term));
            Sentence::new(text!("{deed} {why}{}", client_of_overwritten(past, entry))).by(Rule::Overwrite).on_entry(entry)
        }
        EventKind::HeldBack { node, term, entry, acks, membership } => Sentence::new(text!(
            "{node} knows that {} is on {}, yet does not commit it by counting. It is from term {} and {node} leads term {term}, so it waits for a quorum to hold an entry of term {term}.",
            label(entry),
            share(*acks, membership),
            entry.term
        ))
        .by(Rule::OwnTerm)
        .on_entry(entry),
        EventKind::Committed { node, first, last, quorum, waits, .. } => committed(past, *node, *first, last, *quorum, *waits),
        EventKind::ConfApplied { node, entry, membership } => {
            let text = text!("{node} applies {}, which takes effect there only now: {}.", label(entry), configuration(membership));
            Sentence::new(text).by(if membership.is_joint() { Rule::Joint } else { Rule::ConfOnApply }).on_entry(entry)
        }
        EventKind::ConfFailed { node, entry, error } => Sentence::new(text!(
            "{} is committed, but the crate will not apply it on {node}: “{error}”. The configuration stays as it was.",
            label(entry)
        ))
        .by(Rule::ConfOnApply)
        .on_entry(entry),
        _ => return None,
    })
}

pub fn stored(past: Past, nodes: NodeSet, entry: &Entry) -> Sentence {
    let status = if past.commit_of(entry).is_some() { "" } else { ", but not committed yet" };
    let (who, holders) = (names(nodes), names(past.holders(entry) | nodes));
    let text = text!("{who} {} {}. It is now on {holders}{status}.", agree(nodes, "stores", "store"), placed(entry));
    Sentence::new(text).by(Rule::Replication).on_entry(entry)
}

fn appended(node: NodeId, entry: &Entry, membership: &Membership) -> Sentence {
    let Entry { index, term, .. } = entry;
    match &entry.content {
        Content::Empty => Sentence::new(text!("{node} begins term {term} with an empty entry at index {index}.")).by(Rule::OwnTerm),
        Content::AutoLeave => {
            Sentence::new(text!("{node} is in a joint configuration that ends by itself, so it appends the leave-joint entry at index {index}.")).by(Rule::Joint)
        }
        Content::Ignored(proposal, why) => Sentence::new(text!(
            "{node} ignores {}, with no error, and appends an empty entry at index {index} instead. {}",
            request(&proposal.request),
            why_ignored(node, proposal, *why)
        ))
        .by(Rule::OneChange),
        Content::Proposed(_) => {
            let on = share(node.into(), membership);
            Sentence::new(text!("{node} appends {}. It is on {on}, and needs {} to commit.", placed(entry), quorum(membership))).by(Rule::Proposal)
        }
    }
}

/// The reason, and when a retry will work.
pub fn why_ignored(leader: NodeId, proposal: &Proposal, why: IgnoredBecause) -> Text {
    // The pending change may itself begin a joint phase, in which only leaving is taken.
    let proviso = if proposal.conf_change().is_some_and(ConfChange::is_leave) {
        "if it is then joint"
    } else {
        "and any joint phase is over"
    };
    match why {
        IgnoredBecause::Pending { index, is_change: true } => {
            text!(
                "The change at index {index} was still pending. Propose it again once {leader} has applied that, {proviso}."
            )
        }
        IgnoredBecause::Pending { index, is_change: false } => text!(
            "A new leader assumes that the log it inherited may hold a pending change. Propose it again once {leader} has applied index {index}, {proviso}."
        ),
        IgnoredBecause::AlreadyJoint => {
            "The configuration was joint. Propose it again once leave-joint has been applied.".into()
        }
        IgnoredBecause::NotJoint => {
            "There was no joint configuration to leave. It works only after a joint change has been applied.".into()
        }
    }
}

fn committed(
    past: Past,
    node: NodeId,
    first: Index,
    last: &Entry,
    quorum: Option<(NodeSet, Membership)>,
    waits: Option<Queue>,
) -> Sentence {
    let earlier = last.index - first;
    let wait = match waits {
        None => Text::default(),
        Some(Queue::Disk) => text!(" Applying it has to wait for {node}'s own disk."),
        Some(Queue::Apply) => text!(" It waits in the apply queue, so {node}'s store does not show it yet."),
    };
    let Some((acks, membership)) = quorum else {
        let what = if earlier == 0 { label(last) } else { text!("everything up to {}", placed(last)) };
        return Sentence::new(if waits.is_some() {
            text!("{node} learns that {what} is committed.{wait}")
        } else {
            text!("{node} learns that {what} is committed, and applies it.")
        })
        .by(if waits.is_some() { Rule::ApplyQueue } else { Rule::Commit })
        .on_entry(last);
    };
    let mut text = text!(
        "{node} {} {}, knowing it to be on {} ({}).{wait}",
        if waits.is_some() { "commits" } else { "commits and applies" },
        placed(last),
        share(acks, &membership),
        names(acks & membership.all_voters())
    );
    let newly_committed = past.entries().iter().rev().take(64).map(|record| &*record.entry).filter(|entry| {
        (first..last.index).contains(&entry.index)
            && past.holders(entry).contains(node)
            && past.commit_of(entry).is_none()
    });
    let mut along: Vec<&Entry> = newly_committed.collect();
    along.reverse();
    match along.len() {
        0 => {}
        1 | 2 if earlier <= 2 => {
            text += text!(
                " That commits {} too, being earlier in the same log.",
                list(along.iter().map(|entry| label(entry)))
            )
        }
        _ => {
            text += text!(
                " It {} the {} before it too.",
                if waits.is_some() { "commits" } else { "applies" },
                counted(earlier, "entry", "entries")
            )
        }
    }
    let lead = along.into_iter().chain([last]).rfind(|entry| entry.proposal().is_some()).unwrap_or(last);
    let rule = match waits {
        _ if lead.term < last.term => Rule::OwnTerm,
        Some(Queue::Disk) => Rule::LeaderDisk,
        Some(Queue::Apply) => Rule::ApplyQueue,
        None => Rule::Commit,
    };
    Sentence::new(text).by(rule).on_entry(lead)
}

fn replacement(node: NodeId, entry: &Entry, by: &Replacement, leader: NodeId) -> Text {
    match by {
        Replacement::Entry(new) => text!("{node} replaces {} with {}.", placed(entry), placed(new)),
        Replacement::ConflictAt(index) => {
            text!("{node} deletes {}, which came after a conflict with {leader}'s log at index {index}.", placed(entry))
        }
        Replacement::Snapshot(index) => {
            text!("{node} discards {} for {leader}'s snapshot at index {index}.", placed(entry))
        }
    }
}

/// How `leader` came to lead `term` without the entry.
pub fn why_leader_lacks(past: Past, entry: &Entry, leader: NodeId, term: Term) -> Text {
    let Some((id, EventKind::Elected { votes, membership, last, .. })) =
        past.election(leader, term).map(|id| (id, past.event(id).kind))
    else {
        return text!("{leader} leads term {term} without it.");
    };
    let then = past.before(id);
    let (holders, name) = (then.holders(entry), label(entry));
    let convinced = holders & votes;
    let committed_in = past.commit_of(entry).and_then(|id| match past.event(id).kind {
        EventKind::Committed { term, .. } => Some(term),
        _ => None,
    });
    if let Some(later) = committed_in.filter(|&committed_in| committed_in > term) {
        // Delayed messages let an outdated leader do this to a node that is just as far behind.
        text!(
            "It stays committed: that happened in term {later}, and {leader} acted as leader of the older term {term}."
        )
    } else if holders.contains(leader) {
        text!("{leader} held {name} too when it won term {term}.")
    } else if then.entry(entry.key).is_none() {
        text!("{} appended it after {leader} had won term {term}.", entry.author)
    } else if then.commit_of(entry).is_some() {
        text!("It was committed before {leader} won term {term} without it, which only a lost disk makes possible.")
    } else if convinced.is_empty() {
        text!(
            "When {leader} won term {term}, {name} was on {}, and on none of those that voted for {leader} ({}).",
            share(holders, &membership),
            names(votes)
        )
    } else if last.term > entry.term {
        text!(
            "When {leader} won term {term}, {name} was on {}. {} held it, yet voted for {leader}, whose log ended in the later term {}.",
            share(holders, &membership),
            names(convinced),
            last.term
        )
    } else {
        text!("{leader} won term {term} with {} {}.", agree(votes, "the vote of", "the votes of"), names(votes))
    }
}

fn client_of_overwritten(past: Past, entry: &Entry) -> &'static str {
    match (&entry.content, past.success_of(entry)) {
        (Content::Proposed(_), None) => " Its client was never told that it succeeded.",
        (Content::Proposed(_), Some(_)) => " Its client had been told that it succeeded.",
        _ => "",
    }
}
