//! Holds the numbers in sentences, life stories and standings to the views of their moment.

use super::check::{Check, Checked, require};
use super::witness::Moment;
use crate::explain::{self, words::names};
use crate::history::Past;
use crate::model::{
    Content, Entry, EventId, EventKind, Fate, Halt, Index, Membership, Message, NodeId, NodeSet, Reception, Role,
    StepDown, View,
};
use std::fmt::Display;

fn says(text: &impl Display, phrase: &str) -> Checked {
    require(text.to_string().contains(phrase), Check::Wording, || format!("“{text}” should say “{phrase}”"))
}

/// Counted here again, so that a slip in the sentences' own arithmetic shows.
fn share(nodes: NodeSet, membership: &Membership) -> String {
    let of = |voters: NodeSet| {
        format!("{} of {}", voters.iter().filter(|&voter| nodes.contains(voter)).count(), voters.len())
    };
    match membership.is_joint() {
        true => format!("{} new voters and {} old", of(membership.voters), of(membership.outgoing)),
        false => format!("{} voter", of(membership.voters)),
    }
}

pub fn check(moment: &Moment, every_story: bool) -> Checked {
    for (id, kind) in moment.observed() {
        let Some(sentence) = explain::sentence(moment.past, id) else { continue };
        require(sentence.text.to_string().ends_with('.'), Check::Wording, || {
            format!("“{}” is unfinished", sentence.text)
        })?;
        if let Some(phrase) = phrase_for(moment, kind) {
            says(&sentence.text, &phrase)?;
        }
        if every_story || id.is_multiple_of(8) {
            check_story(moment, id, kind)?;
        }
    }
    Ok(())
}

/// What the event's sentence must say, going by the views.
fn phrase_for(moment: &Moment, kind: &EventKind) -> Option<String> {
    let (was, now) = (|id: &NodeId| moment.node(*id).0, |id: &NodeId| moment.node(*id).1);
    let applies_a_change = || moment.events.iter().any(|event| matches!(event.kind, EventKind::ConfApplied { .. }));
    let applies_an_earlier_change = |later: &Entry| {
        moment
            .events
            .iter()
            .any(|event| matches!(&event.kind, EventKind::ConfApplied { entry, .. } if entry.index < later.index))
    };
    Some(match kind {
        EventKind::Campaigned { node, pre_vote: true, .. } => format!("could win term {},", now(node).term + 1),
        EventKind::Campaigned { node, .. } => format!("moves to term {},", now(node).term),
        EventKind::Elected { node, votes, .. } if !moment.caught_up(*node) => {
            format!("{}: {}", names(*votes), share(*votes, &was(node).membership))
        }
        EventKind::SteppedDown { node, why: StepDown::HigherTerm(_), .. } => {
            format!("term {}, which is later than its own term {}.", now(node).term, was(node).term)
        }
        EventKind::Appended { node, entry, .. }
            if matches!(entry.content, Content::Proposed(_))
                && !moment.caught_up(*node)
                && !applies_an_earlier_change(entry) =>
        {
            let index = was(node).log.last().index + 1 + Index::from(was(node).role != Role::Leader);
            format!(
                "(index {index}, term {}). It is on {}",
                now(node).term,
                share((*node).into(), &was(node).membership)
            )
        }
        EventKind::Stored { entry, .. } => format!("It is now on {}", names(moment.after.holders(entry))),
        EventKind::HeldBack { node, entry, .. } => {
            format!("is on {}", share(now(node).acks(entry.index), &now(node).membership))
        }
        EventKind::Committed { node, last, quorum: Some(_), .. } if !applies_a_change() && !moment.caught_up(*node) => {
            format!("knowing it to be on {}", share(now(node).acks(last.index), &now(node).membership))
        }
        EventKind::Halted(node, Halt::CommitOutOfRange { .. }) => {
            format!("[last_index {}]", was(node).log.last().index)
        }
        EventKind::Compacted { node, .. } => format!("at index {},", now(node).log.snapshot.last.index),
        EventKind::Restored { node, .. } => format!("at index {}", now(node).commit),
        EventKind::WritesLost { node, .. } => format!("ends at index {}.", now(node).log.last().index),
        EventKind::Delivered(Message { from, to, index, .. }, reception) => match reception {
            Reception::StaleTerm { .. } => format!("moved on to term {}.", was(to).term),
            Reception::Mismatch { .. } => match (was(to).log.term_at(*index), was(to).log.last().index) {
                (Some(term), _) => format!("there is from term {term}."),
                (None, 0) => "log is empty".into(),
                (None, last) => format!("ends at index {last}."),
            },
            Reception::Acknowledged { .. } if was(to).membership.all_voters().contains(*from) => {
                format!("to be on {}", share(was(to).acks(*index) | (*from).into(), &was(to).membership))
            }
            Reception::VoteCounted { .. } if now(to).role == was(to).role => {
                format!("It has {}", share(now(to).votes, &was(to).membership))
            }
            _ => return None,
        },
        _ => return None,
    })
}

/// The story of the entry concerned must now have a line that agrees with the views.
fn check_story(moment: &Moment, id: EventId, kind: &EventKind) -> Checked {
    let past = moment.past.before(id + 1);
    let (entry, phrase) = match kind {
        EventKind::Stored { node, entry } => {
            let sender = past.cause_of(&past.event(id)).map(|append| append.from);
            let leader = moment
                .after
                .leader()
                .filter(|leader| Some(leader.id) == sender && leader.term == moment.node(*node).1.term);
            let Some(leader) = leader else { return Ok(()) };
            (entry, format!("which put it on {}", share(moment.after.holders(entry), &leader.membership)))
        }
        EventKind::Delivered(message, Reception::Acknowledged { .. }) => {
            let (leader, _) = moment.node(message.to);
            let is_open = |entry: &Entry| past.fate(entry) == Fate::Uncommitted;
            let Some(entry) = leader.log.get(message.index).filter(|entry| is_open(entry)) else { return Ok(()) };
            let acks = leader.acks(entry.index) | message.from.into();
            (entry, format!("so {} counted {}", leader.id, share(acks, &leader.membership)))
        }
        EventKind::Committed { node, last, .. } if past.commit_of(last) == Some(id) => {
            let is_applied = moment.node(*node).1.applied >= last.index;
            (last, format!("{node} committed{} it", if is_applied { " and applied" } else { "" }))
        }
        EventKind::Overwritten { entry, leader, .. } => (entry, format!("by leader {leader}.")),
        _ => return Ok(()),
    };
    let lines: Vec<String> =
        explain::life_story(past, entry.key).into_iter().map(|line| line.text.to_string()).collect();
    says(&lines.join("\n"), &phrase)
}

pub fn check_standings(view: &View, past: Past) -> Checked {
    for entry in past.entries().iter().map(|record| &record.entry) {
        let holders = view.holders(entry);
        let applied = view.nodes_where(|node| node.saved.log.holds(entry) && node.applied >= entry.index);
        let standing = explain::standing(view, past, entry);
        // A leader from before the entry's term has no say in it, and may have an old configuration.
        let leader = view.leader().filter(|leader| leader.term >= entry.term);
        let (is_possible, phrase) = match (standing.fate, leader) {
            (Fate::Overwritten, _) => (holders.is_empty(), "No node holds it".into()),
            (Fate::Committed, _) if holders.is_empty() => (true, "o node holds it".into()),
            (Fate::Committed, _) => (true, format!("Held by {}. Applied by {}.", names(holders), names(applied))),
            (Fate::Uncommitted, Some(leader)) => {
                (applied.is_empty(), format!("On {}", share(holders, &leader.membership)))
            }
            (Fate::Uncommitted, None) => (applied.is_empty(), format!("({})", names(holders))),
        };
        require(is_possible, Check::Wording, || format!("{} is not {}", entry.position(), standing.fate))?;
        says(&standing.whereabouts, &phrase)?;
    }
    Ok(())
}
