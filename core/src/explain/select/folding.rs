//! Makes one explanation of several from the same step, as in "n2 and n3 store x=1".

use crate::explain::explanation::{EntryList, Explanation, MessageLabel, Replication, Setup, Traffic, Voting};
use crate::model::{CampaignTrigger, NodeSet};
use std::rc::Rc;

/// What `earlier` and `later` say together, if one explanation can say both.
pub fn folded(earlier: &Explanation, later: &Explanation) -> Option<Explanation> {
    use Explanation as E;
    match (earlier, later) {
        (E::Voting(earlier), E::Voting(later)) => campaigns_and_counts(earlier, later).map(E::Voting),
        (E::Replication(earlier), E::Replication(later)) => entries(earlier, later).map(E::Replication),
        (E::Traffic(earlier), E::Traffic(later)) => messages(earlier, later).map(E::Traffic),
        _ => None,
    }
    .or_else(|| at_more_nodes(earlier, later))
}

/// The nodes that are the only difference between two explanations which can be folded.
fn nodes_in(explanation: &mut Explanation) -> Option<&mut NodeSet> {
    match explanation {
        Explanation::Voting(
            Voting::Votes { voters: nodes, .. }
            | Voting::PreVotes { voters: nodes, .. }
            | Voting::Refuses { voters: nodes, .. },
        )
        | Explanation::Replication(
            Replication::LearnsOfCommit { nodes, .. }
            | Replication::ChangeApplied { nodes, .. }
            | Replication::ChangeFails { nodes, .. }
            | Replication::CutsOff { nodes, .. }
            | Replication::Overwrites { nodes, .. },
        )
        | Explanation::Setup(
            Setup::Crash(nodes, _)
            | Setup::Restart(nodes)
            | Setup::RestartEmpty(nodes, _)
            | Setup::Start(nodes, _)
            | Setup::Wipe(nodes)
            | Setup::Compacts { nodes, .. },
        ) => Some(nodes),
        Explanation::Traffic(
            Traffic::SendsEntries { message, .. }
            | Traffic::GoesBack { message, .. }
            | Traffic::Insists { message, .. }
            | Traffic::Retries { message, .. }
            | Traffic::Probes { message, .. }
            | Traffic::Lost { message, .. }
            | Traffic::Stale { message, .. }
            | Traffic::LogDiffers { message, .. }
            | Traffic::LogTooShort { message, .. }
            | Traffic::ToldToReject { message, .. },
        ) => Some(&mut message.to),
        _ => None,
    }
}

fn at_more_nodes(earlier: &Explanation, later: &Explanation) -> Option<Explanation> {
    let (mut both, mut other) = (earlier.clone(), later.clone());
    let (ours, theirs) = (nodes_in(&mut both)?, nodes_in(&mut other)?);
    if !(*ours & *theirs).is_empty() {
        return None;
    }
    *ours = *ours | *theirs;
    *theirs = *ours;
    (both == other).then_some(both)
}

fn campaigns_and_counts(earlier: &Voting, later: &Voting) -> Option<Voting> {
    let by_timer = |kind: &Voting| match *kind {
        Voting::Campaigns { node, term, pre_vote, trigger: CampaignTrigger::Timeout(_) } => {
            Some((node.into(), term, pre_vote))
        }
        Voting::CampaignTogether { nodes, term, pre_vote } => Some((nodes, term, pre_vote)),
        _ => None,
    };
    match (earlier, later) {
        (
            Voting::Counts { votes: was, term: of, pre_vote: kind, repliers: first },
            &Voting::Counts { votes, term, pre_vote, repliers },
        ) => ((was.judge, *of, *kind) == (votes.judge, term, pre_vote)).then(|| Voting::Counts {
            votes,
            term,
            pre_vote,
            repliers: *first | repliers,
        }),
        _ => {
            let ((nodes, term, pre_vote), (more, its_term, its_kind)) = (by_timer(earlier)?, by_timer(later)?);
            ((term, pre_vote) == (its_term, its_kind) && nodes != more).then(|| Voting::CampaignTogether {
                nodes: nodes | more,
                term,
                pre_vote,
            })
        }
    }
}

fn entries(earlier: &Replication, later: &Replication) -> Option<Replication> {
    let mut both = later.clone();
    match (earlier, &mut both) {
        (
            Replication::Stores { nodes: first, entries: few, last: end, is_committed: was_committed, .. },
            Replication::Stores { nodes, entries, last, is_committed, .. },
        ) => match (first == nodes, few == entries) {
            (true, _) if last.index == end.index + 1 => *entries = joined(few, entries),
            (false, true) if was_committed == is_committed && Rc::ptr_eq(end, last) => *nodes = *nodes | *first,
            _ => return None,
        },
        (
            Replication::Overwrites { nodes: first, entries: few, leader: sender, .. },
            Replication::Overwrites { nodes, entries, leader, .. },
        ) if (first, sender) == (nodes, leader) => {
            let all = joined(few, entries);
            both = earlier.clone();
            if let Replication::Overwrites { entries, .. } = &mut both {
                *entries = all;
            }
        }
        (Replication::CutsOff { nodes: first, entries: few }, Replication::CutsOff { nodes, entries })
            if first == nodes =>
        {
            *entries = joined(few, entries)
        }
        _ => return None,
    }
    Some(both)
}

fn joined(first: &EntryList, second: &EntryList) -> EntryList {
    let mut both = first.clone();
    both.append(second);
    both
}

fn messages(earlier: &Traffic, later: &Traffic) -> Option<Traffic> {
    match (earlier, later.clone()) {
        (
            Traffic::Acknowledges { nodes: first, index: at, acks: was, .. },
            Traffic::Acknowledges { nodes, index, entry, acks, lacking },
        ) => ((*at, was.judge) == (index, acks.judge)).then(|| Traffic::Acknowledges {
            nodes: nodes | *first,
            index,
            entry,
            acks,
            lacking,
        }),
        (
            Traffic::Tampered { how: done, messages, count, id, entries },
            Traffic::Tampered { how, messages: more, count: extra, entries: cargo, .. },
        ) if *done == how => {
            let (mut messages, mut entries) = (messages.clone(), entries.clone());
            more.into_iter().for_each(|message| add_message(&mut messages, message));
            // Messages often carry the same entries, so beyond the first few only a lower bound is known.
            let new: Vec<_> = cargo.named.iter().filter(|entry| !entries.named.contains(entry)).collect();
            entries.extend(new);
            entries.more = entries.more.max(cargo.more).min(1);
            Some(Traffic::Tampered { how, messages, count: count + extra, id: *id, entries })
        }
        _ => None,
    }
}

fn add_message(sorts: &mut Vec<MessageLabel>, new: MessageLabel) {
    match sorts.iter_mut().find(|sort| (sort.from, sort.kind, sort.reject) == (new.from, new.kind, new.reject)) {
        Some(sort) => sort.to = sort.to | new.to,
        None => sorts.push(new),
    }
}
