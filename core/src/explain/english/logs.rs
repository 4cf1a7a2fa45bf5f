//! Words for a verdict on stated logs, and captions for the runs that show it.

use super::text::{Text, Wording, text};
use super::words::list;
use crate::logs::{Demand, Flaw, Judgement, NoWinner, Outvoted, Reign};
use crate::model::{NodeId, NodeSet, Position, Term};
use itertools::Itertools;

pub fn judgement(judgement: &Judgement) -> Wording {
    match judgement {
        Judgement::Possible(reigns) if reigns.is_empty() => {
            say!("These logs are possible.", "Every cluster begins like this.")
        }
        Judgement::Possible(reigns) => {
            let idle = reigns.iter().filter(|reign| reign.adds == 0).count() as u32;
            let (leaders, passing) = (
                reigns.len() as u32,
                text!("{idle} of them {idle|adds|add} no entry, and only {idle|passes|pass} old entries on."),
            );
            say!("These logs are possible.", "One history that leads to them has {leaders} {leaders|leader|leaders}.")
                .and((idle > 0).then_some(passing))
        }
        Judgement::Flawed(flaw) => flawed(*flaw),
        Judgement::NoWinner(election) => no_winner(election),
        Judgement::Unknown => say!(
            "raftlens cannot tell if these logs are possible.",
            "The search ran out of its budget. Try fewer logs, entries or terms."
        ),
    }
}

fn flawed(flaw: Flaw) -> Wording {
    match flaw {
        Flaw::TermsFall { node, index, from, to } => say!(
            "These logs are impossible: in {node}'s log, the term falls from {from} to {to} at index {index}.",
            "The leader of term {to} would have had an entry from the later term {from}. But a node that sees a later term stops leading."
        ),
        Flaw::TwoPasts { nodes: [one, other], index, term, differ_at } => say!(
            "These logs are impossible: {one} and {other} share index {index} of term {term}, but differ at index {differ_at}.",
            "Term {term} had one leader, with one log. A follower takes an entry only if it has the same entries before it."
        ),
        Flaw::TwoBeginnings { nodes: [one, other], indexes: [ours, theirs], term } => say!(
            "These logs are impossible: term {term} begins at index {ours} on {one}, but at index {theirs} on {other}.",
            "Term {term} had one leader, which never changes its own entries. So the term begins at the same index in every log."
        ),
    }
}

fn no_winner(&NoWinner { term, candidate_end, most_votes, nodes, ref why, .. }: &NoWinner) -> Wording {
    let (index, refusals, needed) = (candidate_end.index + 1, nodes.len() as u32 - most_votes, nodes.majority());
    let candidate = match candidate_end.index {
        0 => text!("was empty"),
        _ => text!("ended at {}", entry(candidate_end)),
    };
    let ahead = match why {
        Outvoted::Branches(entries) if refusals == 1 => {
            text!("By then, some node already had {}, which is more up to date.", entry(entries[0].1))
        }
        Outvoted::Branches(entries) => text!(
            "Earlier leaders had already made {}. No log can have two of those entries, so at least {refusals} nodes had a more up-to-date log.",
            list(entries.iter().map(|(_, position)| entry(*position)))
        ),
        Outvoted::Always { demands, ahead } => text!(
            "At the end, {}. That can happen only if {} before term {term}.",
            list(demands.iter().map(demand)),
            already_ahead(ahead, refusals)
        ),
    };
    say!(
        "These logs are impossible: nobody could have won term {term}.",
        "Term {term} begins at index {index}, so its leader's log {candidate}. {ahead} {refusals|That node|Those nodes} would have refused. That leaves at most {most_votes} {most_votes|vote|votes}, and a leader needs {needed}."
    )
}

fn already_ahead(ahead: &[(NodeId, Option<Position>)], count: u32) -> Text {
    let having = |wanted| ahead.iter().filter(|(_, own)| *own == wanted).map(|(node, _)| *node).collect::<NodeSet>();
    if ahead.len() < count as usize {
        return text!("at least {count} nodes had a more up-to-date log");
    }
    list(
        ahead
            .iter()
            .map(|(_, had)| *had)
            .unique()
            .map(|had| text!("{} had {}", having(had), had.map_or(text!("a more up-to-date log"), entry))),
    )
}

fn demand(&Demand { node, up_to, ends_there }: &Demand) -> Text {
    match (up_to.index, ends_there) {
        (0, _) => text!("{node} has no entry"),
        (_, true) => text!("{node} has nothing after {}", entry(up_to)),
        (_, false) => text!("{node} has {}", entry(up_to)),
    }
}

fn entry(position: Position) -> Text {
    text!("index {position.index} of term {position.term}")
}

pub fn lost_terms(candidate: NodeId, first: Term, last: Term) -> Text {
    let terms = if first == last { text!("Term {first} has") } else { text!("Terms {first} to {last} have") };
    text!("{terms} no leader: {candidate} campaigns, and its requests are lost.")
}

pub fn election(reign: &Reign, refusing: NodeSet) -> Text {
    match refusing.if_any() {
        None => text!("Term {reign.term}: every node votes for {reign.leader}."),
        Some(nodes) => text!(
            "Term {reign.term}: {reign.leader} wins. Only {nodes} {nodes|has a more up-to-date log, and refuses|have more up-to-date logs, and refuse}."
        ),
    }
}

/// `losing` are the nodes that give up entries.
pub fn replication(reign: &Reign, losing: NodeSet) -> Text {
    let Reign { leader, adds, sends, .. } = reign;
    let reaches = sends.iter().map(|(_, index)| *index).sorted().dedup().collect_vec().into_iter().rev().map(|index| {
        let nodes: NodeSet = sends.iter().filter(|(_, own)| *own == index).map(|(node, _)| *node).collect();
        text!("{nodes} {nodes|gets|get} {leader}'s log up to index {index}.")
    });
    let own = match (adds, sends.is_empty()) {
        (0, _) => text!("{leader} passes old entries on."),
        (_, true) => text!("{leader} adds {adds} {adds|entry|entries}, which no other node gets."),
        _ => text!("{leader} adds {adds} {adds|entry|entries}."),
    };
    let overwritten = losing.if_any().map(|nodes| text!("That overwrites entries on {nodes}."));
    reaches.chain(overwritten).fold(own, Text::followed_by)
}

pub fn leaves_no_entry(reign: &Reign) -> Text {
    text!(
        "raft-rs adds an entry when it wins. {reign.leader} crashes before that entry is on disk, so term {reign.term} leaves none."
    )
}

pub fn arrival() -> Text {
    text!("These are the logs that you asked about.")
}

pub fn removed(position: Position) -> Text {
    text!("No log has {} any more.", entry(position))
}
