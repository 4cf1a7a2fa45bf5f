//! The drills that ask about five logs. Each function draws a question, or None if its logs will not do.

use super::draw;
use crate::explain::{self, words};
use crate::lesson::{Answer, Block, Prose, Step, picks};
use crate::logs::{self, EntrySafety, Judgement, Sliced};
use crate::model::{Names, NodeId, NodeSet, Position, StatedLog};
use crate::random::Generator;
use crate::reenact;
use itertools::Itertools;

const NAMES: Names = Names::Plain;

fn prose(text: impl Into<String>) -> Prose {
    vec![Block::paragraph(text.into())]
}

fn about(logs: &[StatedLog], question: &str, answers: Vec<Answer>) -> Step {
    let takes_several = answers[0].pointer.is_some();
    Step { setup: reenact::opening(logs, NAMES), prose: prose(question), answers, takes_several, ..Step::default() }
}

fn nodes_where(logs: &[StatedLog], test: impl Fn(&StatedLog) -> bool) -> NodeSet {
    (1..).zip(logs).filter(|(_, log)| test(log)).map(|(id, _)| NodeId(id)).collect()
}

/// In a trap, a longest log cannot win. Otherwise a shorter log can win too.
pub fn elections(dice: &mut Generator, is_a_trap: bool) -> Option<Step> {
    let logs = draw::stated(&draw::possible(dice));
    let (winners, longest) = (logs::electable(&logs), logs.iter().map(|log| log.terms().len()).max()?);
    let longest = nodes_where(&logs, |log| log.terms().len() == longest);
    if (longest - winners).is_empty() == is_a_trap || winners.len() == logs.len() {
        return None;
    }
    let answer = |(id, voters): (u8, NodeSet)| {
        let (node, names) = (NodeId(id), words::names(voters).named(NAMES));
        Answer {
            right: winners.contains(node),
            reply: prose(format!("{node} would get {} of 5 votes, from {names}.", voters.len())),
            proof: Some(format!("{}campaign {id}\ndeliver\ndeliver\n", reenact::opening(&logs, NAMES))),
            ..picks::of_node(node)
        }
    };
    let answers = (1..).zip(logs::supporters(&logs)).map(answer).collect();
    let reply = "A node votes for a log whose last term is later than its own. If the last terms are equal, the log must be at least as long.";
    Some(Step {
        reply: prose(reply),
        ..about(&logs, "There is no leader. Pick every node that could win the next election.", answers)
    })
}

/// In a trap, an entry on a majority can still be lost.
pub fn safe_entries(dice: &mut Generator, is_a_trap: bool) -> Option<Step> {
    let logs = draw::stated(&draw::possible(dice));
    let holders =
        |entry: Position| nodes_where(&logs, |log| log.terms().get(entry.index as usize - 1) == Some(&entry.term));
    let is_on_majority = |entry| holders(entry).len() > logs.len() / 2;
    let search = Sliced::new({
        let logs = logs.clone();
        async move { logs::safety(&logs).await }
    });
    let mut entries = search.finish();
    entries.sort_by_key(|(entry, _)| (entry.index, entry.term));
    let misleads = entries.iter().any(|(entry, safety)| is_on_majority(*entry) && *safety != EntrySafety::Safe);
    if misleads != is_a_trap || entries.iter().map(|(_, safety)| *safety == EntrySafety::Safe).all_equal() {
        return None;
    }
    let answer = |(entry, safety): (Position, EntrySafety)| {
        let (why, proof) = match &safety {
            EntrySafety::Safe => ("Every future leader will have it.", None),
            EntrySafety::Removable(reigns) => (
                "A leader without it can still be elected, and replace it.",
                Some(reenact::removal(&logs, entry, reigns, NAMES)?),
            ),
            EntrySafety::Unknown => return None,
        };
        let reply = prose(format!("The entry is on {} of 5 nodes. {why}", holders(entry).len()));
        Some(Answer { right: safety == EntrySafety::Safe, reply, proof, ..picks::of_entry(entry) })
    };
    let answers = entries.into_iter().map(answer).collect::<Option<_>>()?;
    let question = "An entry is safe if no future leader can remove it. No disk is ever lost. Pick every safe entry.";
    Some(Step {
        reply: prose("Do not only count the copies. Ask who could be elected."),
        ..about(&logs, question, answers)
    })
}

/// In a trap, the logs are impossible although their terms rise.
pub fn possible_logs(dice: &mut Generator, is_a_trap: bool) -> Option<Step> {
    let mut terms = draw::possible(dice);
    let is_possible = !is_a_trap;
    if !is_possible {
        let (row, unused) = (dice.below(terms.len()), 1 + dice.below(6) as u32);
        let kept = dice.below(terms[row].len() + 1).min(4);
        terms[row].truncate(kept);
        terms[row].push(unused);
    }
    let logs = draw::stated(&terms);
    if !terms.iter().all(|log| log.is_sorted()) || logs::are_possible(&logs) != Some(is_possible) {
        return None;
    }
    let report = Sliced::new(reenact::answer(logs.clone(), NAMES)).finish();
    if matches!(report.judgement, Judgement::Possible(_)) != report.history.is_some() {
        return None;
    }
    let answer = |text: &str, right: bool| Answer {
        text: text.into(),
        right,
        proof: report.history.clone().filter(|_| right),
        ..Answer::default()
    };
    let why = explain::logs::judgement(&report.judgement).named(NAMES).to_string();
    let answers = vec![answer("Yes", is_possible), answer("No", !is_possible)];
    Some(Step {
        reply: prose(why),
        ..about(&logs, "Each cell shows the term of an entry. Could Raft have made these five logs?", answers)
    })
}
