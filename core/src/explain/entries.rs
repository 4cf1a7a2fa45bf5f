//! Sentences about entries: appended, stored, committed, applied and overwritten.

use super::words::{agree, configuration, counted, label, list, names, placed, quorum, request, share};
use super::{Rule, Sentence};
use crate::history::Past;
use crate::model::*;

pub fn sentence(past: Past, what: &What) -> Option<Sentence> {
    Some(match what {
        What::Appended { node, entry, config } => appended(*node, entry, config).on_entry(entry),
        What::Stored { node, entry } => stored(past, (*node).into(), entry),
        What::Overwritten { node, entry, by, leader, term } => {
            let (deed, why) = (replacement(&node.to_string(), entry, by, *leader), why_leader_lacks(past, entry, *leader, *term));
            Sentence::new(format!("{deed} {why}{}", client_of_overwritten(past, entry))).by(Rule::Overwrite).on_entry(entry)
        }
        What::HeldBack { node, term, entry, acks, config } => Sentence::new(format!(
            "{node} knows that {} is on {}, yet does not commit it by counting. It is from term {} and {node} leads term {term}, so it waits for a quorum to hold an entry of term {term}.",
            label(entry),
            share(*acks, config),
            entry.term
        ))
        .by(Rule::OwnTerm)
        .on_entry(entry),
        What::Committed { node, first, last, quorum, .. } => committed(past, *node, *first, last, *quorum),
        What::ConfApplied { node, entry, config } => {
            let text = format!("{node} applies {}, which takes effect there only now: {}.", label(entry), configuration(config));
            Sentence::new(text).by(if config.is_joint() { Rule::Joint } else { Rule::ConfOnApply }).on_entry(entry)
        }
        What::ConfFailed { node, entry, error } => Sentence::new(format!(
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
    let text = format!("{who} {} {}. It is now on {holders}{status}.", agree(nodes, "stores", "store"), placed(entry));
    Sentence::new(text).by(Rule::Replication).on_entry(entry)
}

fn appended(node: NodeId, entry: &Entry, config: &Config) -> Sentence {
    let Entry { index, term, .. } = entry;
    match &entry.payload {
        Payload::Empty => Sentence::new(format!("{node} begins term {term} with an empty entry at index {index}.")).by(Rule::OwnTerm),
        Payload::AutoLeave => {
            Sentence::new(format!("{node} is in a joint configuration that ends by itself, so it appends the leave-joint entry at index {index}.")).by(Rule::Joint)
        }
        Payload::Ignored(proposal, why) => Sentence::new(format!(
            "{node} ignores {}, with no error, and appends an empty entry at index {index} instead. {}",
            request(&proposal.request),
            why_ignored(node, proposal, *why)
        ))
        .by(Rule::OneChange),
        Payload::Proposed(_) => {
            let on = share(node.into(), config);
            Sentence::new(format!("{node} appends {}. It is on {on}, and needs {} to commit.", placed(entry), quorum(config))).by(Rule::Proposal)
        }
    }
}

/// The reason, and when a retry will work.
pub fn why_ignored(leader: NodeId, proposal: &Proposal, why: IgnoredBecause) -> String {
    // The pending change may itself begin a joint phase, in which only leaving is taken.
    let is_leave = matches!(&proposal.request, Request::Conf(change) if change.is_leave());
    let proviso = if is_leave { "if it is then joint" } else { "and any joint phase is over" };
    match why {
        IgnoredBecause::Pending { index, is_change: true } => {
            format!(
                "The change at index {index} was still pending. Propose it again once {leader} has applied that, {proviso}."
            )
        }
        IgnoredBecause::Pending { index, is_change: false } => format!(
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

fn committed(past: Past, node: NodeId, first: Index, last: &Entry, quorum: Option<(NodeSet, Config)>) -> Sentence {
    let earlier = last.index - first;
    let Some((acks, config)) = quorum else {
        let what = if earlier == 0 { label(last) } else { format!("everything up to {}", placed(last)) };
        return Sentence::new(format!("{node} learns that {what} is committed, and applies it."))
            .by(Rule::Commit)
            .on_entry(last);
    };
    let mut text = format!(
        "{node} commits and applies {}, knowing it to be on {} ({}).",
        placed(last),
        share(acks, &config),
        names(acks & config.all_voters())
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
            text += &format!(
                " That commits {} too, being earlier in the same log.",
                list(along.iter().map(|entry| label(entry)))
            )
        }
        _ => text += &format!(" It applies the {} before it too.", counted(earlier, "entry", "entries")),
    }
    let lead = along.into_iter().chain([last]).rfind(|entry| entry.proposal().is_some()).unwrap_or(last);
    let rule = if lead.term < last.term { Rule::OwnTerm } else { Rule::Commit };
    Sentence::new(text).by(rule).on_entry(lead)
}

fn replacement(node: &str, entry: &Entry, by: &Replacement, leader: NodeId) -> String {
    match by {
        Replacement::Entry(new) => format!("{node} replaces {} with {}.", placed(entry), placed(new)),
        Replacement::ConflictAt(index) => format!(
            "{node} deletes {}, which came after a conflict with {leader}'s log at index {index}.",
            placed(entry)
        ),
        Replacement::Snapshot(index) => {
            format!("{node} discards {} for {leader}'s snapshot at index {index}.", placed(entry))
        }
    }
}

/// How `leader` came to lead `term` without the entry.
pub fn why_leader_lacks(past: Past, entry: &Entry, leader: NodeId, term: Term) -> String {
    let Some((id, What::Elected { votes, config, last, .. })) =
        past.election(leader, term).map(|id| (id, &past.events()[id].what))
    else {
        return format!("{leader} leads term {term} without it.");
    };
    let then = past.before(id);
    let (holders, name) = (then.holders(entry), label(entry));
    let convinced = holders & *votes;
    let committed_in = past.commit_of(entry).and_then(|id| match past.events()[id].what {
        What::Committed { term, .. } => Some(term),
        _ => None,
    });
    if let Some(later) = committed_in.filter(|&committed_in| committed_in > term) {
        // Delayed messages let an outdated leader do this to a node that is just as far behind.
        format!(
            "It stays committed: that happened in term {later}, and {leader} acted as leader of the older term {term}."
        )
    } else if holders.contains(leader) {
        format!("{leader} held {name} too when it won term {term}.")
    } else if then.entry(entry.key).is_none() {
        format!("{} appended it after {leader} had won term {term}.", entry.author)
    } else if then.commit_of(entry).is_some() {
        format!("It was committed before {leader} won term {term} without it, which only a lost disk makes possible.")
    } else if convinced.is_empty() {
        format!(
            "When {leader} won term {term}, {name} was on {}, and on none of those that voted for {leader} ({}).",
            share(holders, config),
            names(*votes)
        )
    } else if last.term > entry.term {
        format!(
            "When {leader} won term {term}, {name} was on {}. {} held it, yet voted for {leader}, whose log ended in the later term {}.",
            share(holders, config),
            names(convinced),
            last.term
        )
    } else {
        format!("{leader} won term {term} with {} {}.", agree(*votes, "the vote of", "the votes of"), names(*votes))
    }
}

fn client_of_overwritten(past: Past, entry: &Entry) -> &'static str {
    match (&entry.payload, past.success_of(entry)) {
        (Payload::Proposed(_), None) => " Its client was never told that it succeeded.",
        (Payload::Proposed(_), Some(_)) => " Its client had been told that it succeeded.",
        _ => "",
    }
}
