//! Holds the numbers in sentences, life stories and standings to the views of their moment.

use super::witness::Moment;
use super::{Check, Checked, require};
use crate::explain::{self, words::names};
use crate::history::Past;
use crate::model::*;

fn says(text: &str, phrase: &str) -> Checked {
    require(text.contains(phrase), Check::Wording, || format!("“{text}” should say “{phrase}”"))
}

/// Counted here again, so that a slip in the sentences' own arithmetic shows.
fn share(nodes: NodeSet, config: &Config) -> String {
    let of = |voters: NodeSet| {
        format!("{} of {}", voters.iter().filter(|&voter| nodes.contains(voter)).count(), voters.len())
    };
    match config.is_joint() {
        true => format!("{} new voters and {} old", of(config.voters), of(config.outgoing)),
        false => format!("{} voter", of(config.voters)),
    }
}

pub fn check(moment: &Moment, every_story: bool) -> Checked {
    for (id, what) in moment.observed() {
        let Some(sentence) = explain::sentence(moment.past, id) else { continue };
        require(sentence.text.ends_with('.'), Check::Wording, || format!("“{}” is unfinished", sentence.text))?;
        if let Some(phrase) = phrase_for(moment, what) {
            says(&sentence.text, &phrase)?;
        }
        if every_story || id.is_multiple_of(8) {
            check_story(moment, id, what)?;
        }
    }
    Ok(())
}

/// What the event's sentence must say, going by the views.
fn phrase_for(moment: &Moment, what: &What) -> Option<String> {
    let (was, now) = (|id: &NodeId| moment.node(*id).0, |id: &NodeId| moment.node(*id).1);
    let applies_a_change = || moment.events().iter().any(|event| matches!(event.what, What::ConfApplied { .. }));
    Some(match what {
        What::Campaigned { node, pre_vote: true, .. } => format!("could win term {},", now(node).term + 1),
        What::Campaigned { node, .. } => format!("moves to term {},", now(node).term),
        What::Elected { node, votes, .. } => format!("{}: {}", names(*votes), share(*votes, &was(node).config)),
        What::SteppedDown { node, why: StepDown::HigherTerm(_), .. } => {
            format!("term {}, which is later than its own term {}.", now(node).term, was(node).term)
        }
        What::Appended { node, entry, .. } if matches!(entry.payload, Payload::Proposed(_)) => {
            let index = was(node).log.last().index + 1 + Index::from(was(node).role != Role::Leader);
            format!("(index {index}, term {}). It is on {}", now(node).term, share((*node).into(), &was(node).config))
        }
        What::Stored { entry, .. } => format!("It is now on {}", names(moment.after.holders(entry))),
        What::HeldBack { node, entry, .. } => {
            format!("is on {}", share(now(node).acks(entry.index), &now(node).config))
        }
        What::Committed { node, last, quorum: Some(_), .. } if !applies_a_change() => {
            format!("knowing it to be on {}", share(now(node).acks(last.index), &now(node).config))
        }
        What::Halted(node, _) => format!("[last_index {}]", was(node).log.last().index),
        What::Compacted { node, .. } => format!("at index {},", was(node).commit),
        What::Restored { node, .. } => format!("at index {},", now(node).commit),
        What::Delivered(Message { from, to, index, .. }, reception) => match reception {
            Reception::StaleTerm { .. } => format!("moved on to term {}.", was(to).term),
            Reception::Mismatch { .. } => match (was(to).log.term_at(*index), was(to).log.last().index) {
                (Some(term), _) => format!("there is from term {term}."),
                (None, 0) => "log is empty".into(),
                (None, last) => format!("ends at index {last}."),
            },
            Reception::Acknowledged { .. } if was(to).config.all_voters().contains(*from) => {
                format!("to be on {}", share(was(to).acks(*index) | (*from).into(), &was(to).config))
            }
            Reception::VoteCounted { .. } if now(to).role == was(to).role => {
                format!("It has {}", share(now(to).votes, &was(to).config))
            }
            _ => return None,
        },
        _ => return None,
    })
}

/// The story of the entry concerned must now have a line that agrees with the views.
fn check_story(moment: &Moment, id: EventId, what: &What) -> Checked {
    let past = moment.past.before(id + 1);
    let (entry, phrase) = match what {
        What::Stored { node, entry } => {
            let sender = past.cause_of(&past.events()[id]).map(|append| append.from);
            let leader = moment
                .after
                .leader()
                .filter(|leader| Some(leader.id) == sender && leader.term == moment.node(*node).1.term);
            let Some(leader) = leader else { return Ok(()) };
            (entry, format!("which put it on {}", share(moment.after.holders(entry), &leader.config)))
        }
        What::Delivered(message, Reception::Acknowledged { .. }) => {
            let (leader, _) = moment.node(message.to);
            let is_open = |entry: &Entry| past.fate(entry) == Fate::Uncommitted;
            let Some(entry) = leader.log.get(message.index).filter(|entry| is_open(entry)) else { return Ok(()) };
            let acks = leader.acks(entry.index) | message.from.into();
            (entry, format!("so {} counted {}", leader.id, share(acks, &leader.config)))
        }
        What::Committed { node, last, .. } if past.commit_of(last) == Some(id) => {
            (last, format!("{node} committed and applied it"))
        }
        What::Overwritten { entry, leader, .. } => (entry, format!("by leader {leader}.")),
        _ => return Ok(()),
    };
    let lines: Vec<String> = explain::life_story(past, entry.key).into_iter().map(|line| line.text).collect();
    says(&lines.join("\n"), &phrase)
}

pub fn check_standings(view: &View, past: Past) -> Checked {
    for entry in past.entries().iter().map(|record| &record.entry) {
        let holders = view.holders(entry);
        let applied = view.nodes_where(|node| holders.contains(node.id) && node.commit >= entry.index);
        let standing = explain::standing(view, past, entry);
        // A leader from before the entry's term has no say in it, and may have an old configuration.
        let leader = view.leader().filter(|leader| leader.term >= entry.term);
        let (is_possible, phrase) = match (standing.fate, leader) {
            (Fate::Overwritten, _) => (holders.is_empty(), "No node holds it".into()),
            (Fate::Committed, _) if holders.is_empty() => (true, "no node holds it".into()),
            (Fate::Committed, _) => (true, format!("Held by {}. Applied by {}.", names(holders), names(applied))),
            (Fate::Uncommitted, Some(leader)) => (applied.is_empty(), format!("On {}", share(holders, &leader.config))),
            (Fate::Uncommitted, None) => (applied.is_empty(), format!("({})", names(holders))),
        };
        require(is_possible, Check::Wording, || format!("{} is not {}", entry.position(), standing.fate))?;
        says(&standing.whereabouts, &phrase)?;
    }
    Ok(())
}
