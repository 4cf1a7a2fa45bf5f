//! Why an entry has its verdict.

use super::harm::blame;
use crate::explain::explanation::{Explanation, Occurrence, Prospect, Told, Whereabouts};
use crate::history::{HarmCause, Past, Tag};
use crate::model::{Entry, EventKind, NodeId, NodeSet, View};
use crate::search::{Outlook, Proof, Verdict, ballots};
use std::rc::Rc;

pub fn reason(view: &View, past: Past, entry: &Rc<Entry>, outlook: &Outlook) -> Vec<Explanation> {
    let about = |prospect| Explanation::Prospect(entry.clone(), prospect);
    let edited = past.last_edit().map(|id| Prospect::DiskWasEdited(blame(past, HarmCause::EditedDisk(id))));
    let found = match (&outlook.proof, outlook.commit.is_some(), outlook.overwrite.is_some()) {
        (Some(proof @ Proof::Committed), ..) => {
            return [settled(view, past, entry, proof)].into_iter().chain(edited).map(about).collect();
        }
        (Some(proof), ..) => return vec![about(settled(view, past, entry, proof))],
        (None, true, true) => return [about(Prospect::Open)].into_iter().chain(threat(view, entry)).collect(),
        (None, true, false) => Prospect::OnlyCommitFound,
        (None, false, true) => Prospect::OnlyOverwriteFound,
        (None, false, false) => Prospect::NeitherFound,
    };
    let is_withheld = outlook.verdict == Verdict::Unknown && past.endangers_logs();
    [found].into_iter().chain(is_withheld.then(|| edited.unwrap_or(Prospect::ProofsDoNotApply))).map(about).collect()
}

/// The line of an entry's life at which its fate was settled.
pub fn point_of_no_return(past: Past, entry: &Rc<Entry>, outlook: &Outlook) -> Option<Told> {
    let occurrence = match outlook.verdict {
        Verdict::Doomed => Occurrence::CanNoLongerCommit,
        _ if wiped_holder(past, entry).is_some() || past.endangers_logs() => return None,
        _ => Occurrence::CanNoLongerBeLost,
    };
    Some(Told::at(outlook.point_of_no_return?, Explanation::Life(entry.clone(), NodeSet::EMPTY, occurrence)))
}

/// The latest node that lost the entry with its disk.
fn wiped_holder(past: Past, entry: &Entry) -> Option<NodeId> {
    past.tagged(Tag::Wipes).rev().find_map(|id| match past.event(id).kind {
        EventKind::Wiped(node) if past.before(id).holders(entry).contains(node) => Some(node),
        _ => None,
    })
}

/// A node that lacks the entry and could win, with its supporters.
fn candidate_without(view: &View, entry: &Entry) -> Option<(NodeId, NodeSet)> {
    let holders = view.holders(entry);
    let ballot = ballots(view).into_iter().find(|ballot| ballot.wins && !holders.contains(ballot.candidate))?;
    Some((ballot.candidate, ballot.supporters))
}

fn settled(view: &View, past: Past, entry: &Entry, proof: &Proof) -> Prospect {
    match proof {
        Proof::Committed => {
            let (tick, wiped) = (past.commit_of(entry).map_or(0, |id| past.event(id).tick), wiped_holder(past, entry));
            let is_weakened = wiped.is_some() || past.endangers_logs() || !past.violations().is_empty();
            match is_weakened.then(|| candidate_without(view, entry)) {
                None => Prospect::Final { tick },
                Some(None) => Prospect::Weakened { tick, wiped },
                Some(Some((candidate, voters))) => Prospect::Endangered { candidate, voters, wiped },
            }
        }
        Proof::Kept { keepers, membership, best, .. } => {
            let keepers = *keepers & membership.all_voters();
            let earliest =
                view.nodes.iter().filter(|node| keepers.contains(node.id)).map(|node| node.log.last().term).min();
            Prospect::Safe { keepers, later_term: earliest.filter(|&term| term > entry.term.max(*best)) }
        }
        Proof::Gone => Prospect::Gone,
        Proof::Displaced { by } => Prospect::Displaced { by: by.clone(), is_committed: past.commit_of(by).is_some() },
        &Proof::Outranked { blockers, best } => Prospect::Outranked { blockers, best },
    }
}

fn threat(view: &View, entry: &Rc<Entry>) -> Option<Explanation> {
    let holders = view.holders(entry);
    let usurper = view
        .leader()
        .filter(|leader| leader.term > entry.term && leader.commit < entry.index && !holders.contains(leader.id));
    let is_in_flight = view.messages.iter().any(|flight| flight.payload.carries(entry));
    let prospect = match (usurper, candidate_without(view, entry)) {
        _ if holders.is_empty() && is_in_flight => Prospect::OnlyInFlight,
        _ if holders.is_empty() => {
            view.nodes.iter().any(|node| node.has_unsynced_overwrite).then_some(Prospect::BeingReplaced)?
        }
        (Some(leader), _) => Prospect::LeaderWithoutIt { leader: leader.id, term: leader.term },
        (None, Some((candidate, voters))) => Prospect::CandidateWithoutIt { candidate, voters },
        (None, None) => {
            return Some(Explanation::Whereabouts(
                entry.clone(),
                Whereabouts::Unsynced((holders - view.synced_on(entry)).if_any()?),
            ));
        }
    };
    Some(Explanation::Prospect(entry.clone(), prospect))
}
