//! Sentences about what waits for what: slow disks, apply queues and frozen processes.

use super::counts::{Electorate, number};
use super::facts::{Fact, Group, Measure};
use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::{agree, clipped, counted, label, list, message_kind, names, placed, request};
use crate::model::{
    DiskWrite, Entry, EventKind, Frozen, NodeCommand, NodeId, NodeSet, NodeView, Pace, Promise, Queue, Saved, Term,
};
use std::rc::Rc;

pub fn sentence(kind: &EventKind, has_failed: impl Fn(NodeId, &Entry) -> bool) -> Option<Sentence> {
    let of_node = |node: &NodeId, rule, text| Sentence::new(text).by(rule).on_node(*node);
    Some(match kind {
        EventKind::PaceSet(nodes, queue, pace) => pace_set(*nodes, *queue, *pace),
        EventKind::WriteWaits { node, write, promise, leads, freezes } => {
            about(*node, write, write_waits(*node, write, *promise, *leads, *freezes))
        }
        EventKind::Withheld { node, to, kind, reject } => of_node(
            node,
            Rule::SyncFirst,
            text!("{node}'s {} to {to} waits behind a write that is not on disk yet.", message_kind(*kind, *reject)),
        ),
        EventKind::Synced { node, write, waited, released_messages } => {
            let after =
                if *waited > 0 { text!(", after {}", counted(*waited, "tick", "ticks")) } else { Text::default() };
            let sequel = match released_messages {
                0 => Text::default(),
                1 => text!(" The message that waited for it can leave."),
                count => text!(" The {count} messages that waited for it can leave."),
            };
            let text = text!("{node}'s disk now has {}{after}.{sequel}", contents(*node, write));
            about(*node, write, Sentence::new(text).by(Rule::SyncFirst))
        }
        EventKind::StoreRestored { node, snapshot } => of_node(
            node,
            Rule::Snapshot,
            text!(
                "{node} loads the snapshot at index {} into its store, which also gives it its configuration: {}.",
                snapshot.last.index,
                Electorate::of(*node, &snapshot.membership).configuration()
            ),
        ),
        EventKind::Applied { node, first, last } => {
            let what = match last.index - first {
                0 => label(last),
                more => text!("{} entries, up to {}", more + 1, placed(last)),
            };
            let text = text!("{node} now {} {what}.", if has_failed(*node, last) { "gets to" } else { "applies" });
            Sentence::new(text.stating(Fact::Among(Group::Applied(last.key), (*node).into())))
                .by(Rule::ApplyQueue)
                .on_entry(last)
        }
        EventKind::NothingWaits { node, queue: Queue::Disk } => {
            of_node(node, Rule::SyncFirst, text!("{node} has nothing left to sync."))
        }
        EventKind::NothingWaits { node, queue: Queue::Apply } => {
            of_node(node, Rule::ApplyQueue, text!("{node} has no entry in its apply queue."))
        }
        EventKind::WritesLost { node, saved, lost, term } => writes_lost(*node, saved, lost, *term),
        EventKind::Paused(nodes) => Sentence::new(text!(
            "{} {}.",
            names(*nodes),
            agree(
                *nodes,
                "is paused. Its timers stand still, and messages to it wait",
                "are paused. Their timers stand still, and messages to them wait",
            )
        ))
        .by(Rule::Pause),
        EventKind::Resumed(nodes) => {
            Sentence::new(text!("Nothing pauses, stalls or slows {} any more.", names(*nodes))).by(Rule::Pause)
        }
        EventKind::CommandWaits { node, command, why } => {
            let (state, rule) = frozen(*why);
            of_node(node, rule, text!("{node} {state}, so {} has to wait.", command_name(command)))
        }
        EventKind::CommandLost { node, command } => of_node(
            node,
            Rule::Pause,
            text!("{node} stopped before it got to {}, which is lost.", command_name(command)),
        ),
        _ => return None,
    })
}

/// What a frozen node is doing, to follow its name.
pub fn frozen(why: Frozen) -> (&'static str, Rule) {
    match why {
        Frozen::Paused => ("is paused", Rule::Pause),
        Frozen::OnDisk => ("is waiting for its disk", Rule::BlockingLoop),
        Frozen::OnSnapshot => ("is saving a snapshot", Rule::Snapshot),
    }
}

fn pace_set(nodes: NodeSet, queue: Queue, pace: Pace) -> Sentence {
    let who = names(nodes);
    let text = match (queue, pace) {
        (Queue::Disk, Pace::Stopped) => text!(
            "The {} of {who} {}. What is written from now on can be read at once, but a crash would lose it.",
            agree(nodes, "disk", "disks"),
            agree(nodes, "stalls", "stall")
        ),
        (Queue::Apply, Pace::Stopped) => {
            text!("{who} {} applying. Committed entries will wait in a queue.", agree(nodes, "stops", "stop"))
        }
        (Queue::Disk, Pace::Delayed(ticks)) => {
            text!("On {who}, each write now takes {} to reach the disk.", counted(ticks, "tick", "ticks"))
        }
        (Queue::Apply, Pace::Delayed(ticks)) => {
            text!("On {who}, each committed entry now waits {} to be applied.", counted(ticks, "tick", "ticks"))
        }
    };
    Sentence::new(text).by(if queue == Queue::Disk { Rule::SyncFirst } else { Rule::ApplyQueue })
}

fn about(node: NodeId, write: &DiskWrite, sentence: Sentence) -> Sentence {
    match write.entries.last() {
        Some(entry) => sentence.on_entry(entry),
        None => sentence.on_node(node),
    }
}

fn entries_named(entries: &[Rc<Entry>]) -> Text {
    match entries {
        [first, _, .., last] => text!("entries {} to {}", first.index, last.index),
        few => list(few.iter().map(|entry| label(entry))),
    }
}

fn contents(node: NodeId, write: &DiskWrite) -> Text {
    let ballot = write.ballot.map(|(term, vote)| match vote {
        Some(_) if write.omits_vote => text!("its term {term} without its vote"),
        Some(vote) if vote == node => text!("its vote for itself in term {term}"),
        Some(vote) => text!("its vote for {vote} in term {term}"),
        None => text!("its new term {term}"),
    });
    let snapshot = write.snapshot.map(|index| text!("the snapshot at index {index}"));
    let entries = (!write.entries.is_empty()).then(|| entries_named(&write.entries));
    list([ballot, snapshot, entries].into_iter().flatten())
}

fn write_waits(node: NodeId, write: &DiskWrite, promise: Option<Promise>, leads: bool, freezes: bool) -> Sentence {
    let what = contents(node, write);
    let (mut text, rule) = match (promise, write.ballot) {
        (Some(Promise::Acknowledgement), None) if write.snapshot.is_none() && write.entries.len() == 1 => {
            (text!("{node} has {what}, but may not say so until it is on disk."), Rule::SyncFirst)
        }
        (Some(Promise::Acknowledgement), _) => {
            (text!("{node} has {what}, but may not say so until that write is on disk."), Rule::SyncFirst)
        }
        (Some(Promise::Vote(candidate)), _) if write.omits_vote => {
            (text!("{node} has voted for {candidate}, but may not say so until its disk has {what}."), Rule::SyncFirst)
        }
        (Some(Promise::Vote(candidate)), _) => {
            (text!("{node} has voted for {candidate}, but may not say so until the vote is on disk."), Rule::SyncFirst)
        }
        (Some(Promise::VoteRequests), _) => {
            (text!("{node} may not ask for votes until its disk has {what}."), Rule::SyncFirst)
        }
        (Some(Promise::Leadership), _) => (
            text!(
                "{node} won alone, before its term was on disk. Its messages wait for that, or after a crash it could use the term twice."
            ),
            Rule::SyncFirst,
        ),
        (Some(Promise::Reply(to)), _) => {
            (text!("{node}'s message to {to} waits until its disk has {what}."), Rule::SyncFirst)
        }
        (None, _) if leads && !write.entries.is_empty() => (
            text!("{node}'s disk does not have {what} yet. Until it does, {node}'s own copy counts towards no quorum."),
            Rule::LeaderDisk,
        ),
        (None, _) => (text!("{node}'s disk does not have {what} yet."), Rule::SyncFirst),
    };
    if freezes {
        let effect =
            if leads { "it sends no heartbeats and takes no messages" } else { "it takes no ticks or messages" };
        text += text!(" Its loop waits for the disk, so meanwhile {effect}.");
    }
    Sentence::new(text).by(if freezes { Rule::BlockingLoop } else { rule })
}

fn writes_lost(node: NodeId, saved: &Saved, lost: &[Rc<Entry>], term: Term) -> Sentence {
    let last = number(Measure::LastIndex(node), saved.log.last().index);
    let mut text = match lost {
        [] => text!("{node} loses the writes that its disk had not synced."),
        _ => text!("{node} loses {}, which its disk had not synced.", entries_named(lost)),
    };
    text += match saved.term {
        kept if kept < term => {
            text!(" It is back in term {}, with a log that ends at index {last}.", number(Measure::Term(node), kept))
        }
        _ => text!(" Its log ends at index {last}."),
    };
    let sentence = Sentence::new(text).by(Rule::SyncFirst);
    match lost.last() {
        Some(entry) => sentence.on_entry(entry),
        None => sentence.on_node(node),
    }
}

fn command_name(command: &NodeCommand) -> Text {
    match command {
        NodeCommand::Campaign => text!("the call to campaign"),
        NodeCommand::Propose(proposal) => text!("the proposal of {}", request(&proposal.request)),
        NodeCommand::Read(read) => text!("the read of {}", clipped(&read.key, 40)),
        NodeCommand::Transfer(to) => text!("the request to hand over to {to}"),
        NodeCommand::Compact(_) => text!("the call to compact"),
        NodeCommand::Finish(Queue::Disk, _) => text!("the call to sync"),
        NodeCommand::Finish(Queue::Apply, _) => text!("the call to apply"),
        NodeCommand::ReportUnreachable(to) => text!("the report that {to} is unreachable"),
        NodeCommand::ReportSnapshot { to, .. } => text!("the report on its snapshot for {to}"),
    }
}

/// What a node is waiting for now, a line each. Empty if it is waiting for nothing.
pub fn backlog(node: &NodeView) -> Vec<Text> {
    let id = node.id;
    let pace = |pace, what: &str| match pace {
        Pace::INSTANT => None,
        Pace::Stopped => Some(text!("Its {what} is stalled.")),
        Pace::Delayed(ticks) => Some(text!("Its {what} takes {}.", counted(ticks, "tick", "ticks"))),
    };
    let behind = match node.withheld_messages as u32 {
        0 => Text::default(),
        count => text!(", and {} for that", counted(count, "message waits", "messages wait")),
    };
    let lines = [
        node.frozen.map(|why| text!("{id} {}, and takes no ticks, messages or commands.", frozen(why).0)),
        (!node.waiting_commands.is_empty()).then(|| {
            text!("{} until it goes on.", counted(node.waiting_commands.len() as u32, "command waits", "commands wait"))
        }),
        pace(node.disk_pace, "disk"),
        (node.unsynced_writes > 0).then(|| {
            text!("{} not on disk yet{behind}.", counted(node.unsynced_writes as u32, "write is", "writes are"))
        }),
        pace(node.apply_pace, "apply queue"),
        (node.applied < node.commit).then(|| {
            text!(
                "It has committed up to index {}, and applied only up to {}.",
                number(Measure::Commit(id), node.commit),
                number(Measure::Applied(id), node.applied)
            )
        }),
    ];
    lines.into_iter().flatten().collect()
}
