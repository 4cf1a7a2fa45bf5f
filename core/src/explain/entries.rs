//! Sentences about entries: appended, stored, committed, applied and overwritten.

use super::belief::Belief;
use super::counts::{Electorate, all_of, number, some_of};
use super::facts::{Fact, Group, Measure};
use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::{agree, counted, grave_fault, label, list, names, placed, request};
use crate::history::{Past, Tag};
use crate::model::{
    ConfChange, Content, Entry, EventKind, IgnoredBecause, Index, Membership, NodeId, NodeSet, Proposal, Queue,
    Replacement, Term,
};

pub fn sentence(past: Past, kind: &EventKind, has_failed: impl Fn(NodeId, &Entry) -> bool) -> Option<Sentence> {
    Some(match kind {
        EventKind::Appended { node, entry, membership } => appended(past, *node, entry, membership).on_entry(entry),
        EventKind::Stored { node, entry } => stored(past, (*node).into(), entry),
        EventKind::Overwritten { node, entry, by, leader, term } => {
            let (deed, why) = (replacement(*node, entry, by, *leader), why_leader_lacks(past, entry, *leader, *term));
            let deed = deed.stating(Fact::Outside(Group::Holding(entry.key), (*node).into()));
            Sentence::new(text!("{deed} {why}{}", client_of_overwritten(past, entry)))
                .by(Rule::Overwrite)
                .on_entry(entry)
        }
        EventKind::HeldBack { node, term, entry, acks, membership } => {
            held_back(past, *node, *term, entry, *acks, membership)
        }
        EventKind::Committed { node, first, last, quorum, waits, .. } => {
            committed(past, *node, *first, last, *quorum, *waits, has_failed(*node, last))
        }
        EventKind::ConfApplied { node, entry, membership } => {
            let text = text!(
                "{node} applies {}, which takes effect there only now: {}.",
                label(entry),
                Electorate::of(*node, membership).configuration()
            );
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
    let uncommitted = |words: Text| words.stating(Fact::Uncommitted(entry.key)).beforehand();
    let status = match cause(past, entry) {
        _ if past.commit_of(entry).is_some() => text!("."),
        Some(cause) => uncommitted(text!(", but not committed. {cause}")),
        None => uncommitted(text!(", but not committed yet.")).stating(Fact::MayCommit(entry.key)),
    };
    let (who, holders) = (names(nodes), all_of(Group::Holding(entry.key), past.holders(entry) | nodes));
    let text = text!("{who} {} {}. It is now on {holders}{status}", agree(nodes, "stores", "store"), placed(entry));
    Sentence::new(text).by(Rule::Replication).on_entry(entry)
}

/// What later leaders have put in the way of an uncommitted entry, if it may be enough to stop it.
pub fn cause(past: Past, entry: &Entry) -> Option<Text> {
    let rival = past.committed_at(entry.index).or(past.last_committed().filter(|tip| tip.term > entry.term));
    if let Some(rival) =
        rival.filter(|rival| rival.key != entry.key && past.count(Tag::Wipes) == 0 && !past.endangers_logs())
    {
        let text = text!("It never will be: {} is committed, and no log can hold both.", placed(rival));
        return Some(text.stating(Fact::Committed(rival.key)));
    }
    let (mut ahead, mut cause) = (NodeSet::EMPTY, None);
    for (leader, id) in
        past.elections_after(entry.term).filter(|&(leader, id)| !past.before(id).holders(entry).contains(leader))
    {
        let EventKind::Elected { term, membership, .. } = past.event(id).kind else { continue };
        let opener = past.entries().get(past.before(id).entries().len());
        ahead = opener.map_or(ahead, |opener| ahead | past.holders(&opener.entry));
        if !membership.is_quorum(membership.all_voters() - ahead) {
            let lacks = Fact::Outside(Group::Holding(entry.key), leader.into());
            cause = Some(text!("{leader} has won the later term {term} without it.").stating(lacks).dated(id));
        }
    }
    cause
}

fn appended(past: Past, node: NodeId, entry: &Entry, membership: &Membership) -> Sentence {
    let Entry { index, term, .. } = entry;
    match &entry.content {
        Content::Empty => {
            Sentence::new(text!("{node} begins term {term} with an empty entry at index {index}.")).by(Rule::OwnTerm)
        }
        Content::AutoLeave => {
            let mut text = text!(
                "{node} is in a joint configuration that ends by itself, so it appends the leave-joint entry at index {index}."
            );
            if membership.members() != node.into() {
                text += text!(
                    " That sends nothing, a known flaw in raft-rs 0.7.0: the entry waits until a reply or another write prompts an append."
                );
            }
            Sentence::new(text).by(Rule::Joint)
        }
        Content::Ignored(proposal, why) => Sentence::new(text!(
            "{node} ignores {}, with no error, and appends an empty entry at index {index} instead. {}",
            request(&proposal.request),
            why_ignored(node, proposal, *why)
        ))
        .by(Rule::OneChange),
        Content::Proposed(_) => {
            let electorate = Electorate::of(node, membership);
            let (on, quorum) = (electorate.share(Group::Holding(entry.key), node.into()), electorate.quorum());
            let mut text = text!("{node} appends {}. It is on {on}, and needs {quorum} to commit.", placed(entry));
            if let Some((successor, _)) = past.elections_after(*term).next_back() {
                text += text!(" But {successor} has won a later term, and {node} does not know it.");
            }
            Sentence::new(text).by(Rule::Proposal)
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

fn held_back(past: Past, node: NodeId, term: Term, entry: &Entry, acks: NodeSet, membership: &Membership) -> Sentence {
    let belief = Belief::of(past, entry, acks, membership);
    let text = text!(
        "{node} {} that {} is on {}, yet does not commit it by counting. It is from term {} and {node} leads term {term}, so it waits for a quorum to hold an entry of term {term}.{}",
        belief.verb("knows", "believes"),
        label(entry),
        Electorate::of(node, membership).share(Group::Acknowledged { leader: node, index: entry.index }, acks),
        entry.term,
        belief.correction()
    );
    Sentence::new(text).by(Rule::OwnTerm).on_entry(entry)
}

fn committed(
    past: Past,
    node: NodeId,
    first: Index,
    last: &Entry,
    quorum: Option<(NodeSet, Membership)>,
    waits: Option<Queue>,
    has_failed: bool,
) -> Sentence {
    let (earlier, applies) = (last.index - first, waits.is_none() && !has_failed);
    let wait = match waits {
        None => Text::default(),
        Some(Queue::Disk) => text!(" Applying it has to wait for {node}'s own disk."),
        Some(Queue::Apply) => text!(" It waits in the apply queue, so {node}'s store does not show it yet."),
    };
    let Some((acks, membership)) = quorum else {
        let what = if earlier == 0 { label(last) } else { text!("everything up to {}", placed(last)) };
        let text =
            text!("{node} learns that {what} is committed{}.{wait}", if applies { ", and applies it" } else { "" });
        return Sentence::new(committed_by(text, node, last, applies))
            .by(if waits.is_some() { Rule::ApplyQueue } else { Rule::Commit })
            .on_entry(last);
    };
    let (electorate, acknowledged) =
        (Electorate::of(node, &membership), Group::Acknowledged { leader: node, index: last.index });
    let belief = Belief::of(past, last, acks, &membership);
    let mut text = text!(
        "{node} {} {}, {} it to be on {} ({}).{}{wait}",
        if applies { "commits and applies" } else { "commits" },
        placed(last),
        belief.verb("knowing", "believing"),
        electorate.share(acknowledged, acks),
        electorate.voters(acknowledged, acks),
        belief.correction()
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
    Sentence::new(committed_by(text, node, last, applies)).by(rule).on_entry(lead)
}

/// `words` say that `entry` is committed, and that `node` has applied it if it `applies`.
pub fn committed_by(words: Text, node: NodeId, entry: &Entry, applies: bool) -> Text {
    let appliers = if applies { node.into() } else { NodeSet::EMPTY };
    words.stating(Fact::Committed(entry.key)).stating(Fact::Among(Group::Applied(entry.key), appliers))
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
    let (electorate, votes) = (Electorate::of(leader, &membership), votes & membership.all_voters());
    let (convinced, holding) = (holders & votes, Group::Holding(entry.key));
    let voters = electorate.voters(Group::Voted { candidate: leader, pre_vote: false }, votes).dated(id);
    let share = electorate.share(holding, holders).dated(id);
    let committed_in = past.commit_of(entry).and_then(|id| match past.event(id).kind {
        EventKind::Committed { term, .. } => Some(term),
        _ => None,
    });
    if let Some(later) = committed_in.filter(|&committed_in| committed_in > term && !past.endangers_logs()) {
        // Delayed messages let an outdated leader do this to a node that is just as far behind.
        text!(
            "It stays committed: that happened in term {later}, and {leader} acted as leader of the older term {term}."
        )
    } else if holders.contains(leader) {
        text!("{} held {name} too when it won term {term}.", some_of(holding, leader.into()).dated(id))
    } else if then.entry(entry.key).is_none() {
        text!("{} appended it after {leader} had won term {term}.", entry.author)
    } else if then.commit_of(entry).is_some() {
        text!(
            "It was committed before {leader} won term {term} without it, which only {} makes possible.",
            grave_fault(past)
        )
    } else if convinced.is_empty() {
        text!(
            "When {leader} won term {term}, {name} was on {share}, and on none of those that voted for {leader} ({voters})."
        )
        .stating(Fact::Outside(holding, votes))
        .dated(id)
    } else if last.term > entry.term {
        text!(
            "When {leader} won term {term}, {name} was on {share}. {} held it, yet voted for {leader}, whose log ended in the later term {}.",
            some_of(holding, convinced).dated(id),
            number(Measure::LastTerm(leader), last.term).beforehand().dated(id)
        )
    } else {
        text!("{leader} won term {term} with {} {voters}.", agree(votes, "the vote of", "the votes of"))
    }
}

fn client_of_overwritten(past: Past, entry: &Entry) -> &'static str {
    match (&entry.content, past.success_of(entry)) {
        (Content::Proposed(_), None) => " Its client was never told that it succeeded.",
        (Content::Proposed(_), Some(_)) if !past.has_failed(entry) => " Its client had been told that it succeeded.",
        _ => "",
    }
}
