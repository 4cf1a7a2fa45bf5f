//! Says why an entry has its verdict, in this run's numbers.

use super::counts::{all_of, share, some_of};
use super::facts::{Fact, Group};
use super::story::StoryLine;
use super::story_words::Tone;
use super::text::{Text, text};
use super::words::{agree, grave_fault, names, placed};
use crate::history::Past;
use crate::model::{Entry, NodeSet, Term, View};
use crate::search::{Outlook, Proof, Verdict, ballots};

pub fn reason(view: &View, past: Past, entry: &Entry, outlook: &Outlook) -> Text {
    match &outlook.proof {
        Some(proof) => settled(view, past, entry, proof),
        None => {
            let found = unsettled(view, entry, outlook.commit.is_some(), outlook.overwrite.is_some());
            let is_withheld = outlook.verdict == Verdict::Unknown && past.endangers_logs();
            text!(
                "{found}{}",
                if is_withheld { " The usual proofs rest on a rule that this run breaks, or has broken." } else { "" }
            )
        }
    }
}

/// The line of an entry's life at which its fate was settled.
pub fn point_of_no_return(past: Past, outlook: &Outlook) -> Option<StoryLine> {
    let event = outlook.point_of_no_return?;
    let (tone, text) = match outlook.verdict {
        Verdict::Doomed => (Tone::Loss, text!("Point of no return: from here on, it could never commit.")),
        _ => (Tone::Success, text!("Point of no return: from here on, only {} could remove it.", grave_fault(past))),
    };
    let tick = past.event(event).tick;
    Some(StoryLine { event, first_tick: tick, last_tick: tick, repeats: None, tone, text })
}

fn settled(view: &View, past: Past, entry: &Entry, proof: &Proof) -> Text {
    match proof {
        Proof::Committed => {
            let tick = past.commit_of(entry).map_or(0, |id| past.event(id).tick);
            text!("It was committed at tick {tick}. Only {} can undo that.", grave_fault(past))
                .stating(Fact::Committed(entry.key))
        }
        Proof::Kept { keepers, membership, best, .. } => {
            let keepers = *keepers & membership.all_voters();
            let (mut first, mut last) = (Term::MAX, 0);
            for node in view.nodes.iter().filter(|node| keepers.contains(node.id)) {
                (first, last) = (first.min(node.log.last().term), last.max(node.log.last().term));
            }
            let why = if first > entry.term.max(*best) {
                let (logs, or_later) =
                    (agree(keepers, "its log ends", "their logs end"), if last > first { " or later" } else { "" });
                text!("{logs} in term {first}{or_later}, and a log without it ends in an earlier term")
            } else {
                text!("every log without it is behind {}", agree(keepers, "that node's", "theirs"))
            };
            text!(
                "It is not committed yet, but no node that lacks it can win a later term. {} ({}) {} it and would refuse them all: {why}.",
                some_of(Group::Holding(entry.key), keepers),
                share(keepers, membership),
                agree(keepers, "holds", "hold")
            )
        }
        Proof::Gone => text!("No node holds it, and no message in flight can bring it back.")
            .stating(Fact::Named(Group::Holding(entry.key), NodeSet::EMPTY)),
        Proof::Displaced { by } => {
            let status =
                if past.commit_of(by).is_some() { "is committed" } else { "will be in the log of every later leader" };
            let why = if by.index == entry.index { "at the same index" } else { "and no log can hold both" };
            text!("It can never commit: {} {status}, {why}.", placed(by))
        }
        Proof::Outranked { blockers, best } => text!(
            "It can never commit. No log that holds it can end later than term {best}, so {} would refuse its holders: {} later. Every quorum includes {}.",
            names(*blockers),
            agree(*blockers, "its log ends", "their logs end"),
            agree(*blockers, "that node", "one of them")
        ),
    }
}

fn unsettled(view: &View, entry: &Entry, can_commit: bool, can_be_overwritten: bool) -> Text {
    let holders = view.holders(entry);
    let unsynced = holders - view.synced_on(entry);
    let rival = ballots(view).into_iter().find(|ballot| ballot.wins && !holders.contains(ballot.candidate));
    let usurper = view
        .leader()
        .filter(|leader| leader.term > entry.term && leader.commit < entry.index && !holders.contains(leader.id));
    let threat = match (usurper, rival) {
        _ if holders.is_empty()
            && view.nodes.iter().any(|node| node.has_unsynced_overwrite)
            && !view.messages.iter().any(|flight| flight.payload.carries(entry)) =>
        {
            " No node reads it any more, but a write that replaces it is not on disk yet.".into()
        }
        _ if holders.is_empty() => " No node holds it, but a message in flight carries it.".into(),
        (Some(leader), _) => {
            text!(" {} leads term {} without it, but has yet to commit anything in its place.", leader.id, leader.term)
        }
        (None, Some(rival)) => text!(
            " {} lacks it, and could win with the {} of {}.",
            rival.candidate,
            agree(rival.supporters, "vote", "votes"),
            names(rival.supporters)
        )
        .stating(Fact::Outside(Group::Holding(entry.key), rival.candidate.into())),
        (None, None) if !unsynced.is_empty() => {
            text!(
                " A crash would take it from {}, where it is not on disk yet.",
                all_of(Group::Unsynced(entry.key), unsynced)
            )
        }
        (None, None) => Text::default(),
    };
    match (can_commit, can_be_overwritten) {
        (true, true) => text!("It can still go either way.{threat}"),
        (true, false) => "It can commit. The search found no way to remove every copy of it, which does not prove that there is none.".into(),
        (false, true) => "It can be overwritten. The search found no way to commit it, which does not prove that there is none.".into(),
        (false, false) => "The search reached neither ending, which proves nothing.".into(),
    }
}
