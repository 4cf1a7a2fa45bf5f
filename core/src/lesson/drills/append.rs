//! The drill that asks what one append does to a log. The crate itself gives the key.

use super::draw;
use crate::lesson::{Answer, Block, Step, picks};
use crate::logs;
use crate::model::{
    Action, KeyRequest, Message, MessageFilter, MessageKind, Names, NodeId, NodeSet, Position, Role, Settings,
};
use crate::random::Generator;
use crate::reenact;
use crate::script::{self, print_script};
use crate::timeline::Timeline;

/// In a trap, the follower's log does not end with the last entry that was sent.
pub fn question(dice: &mut Generator, is_a_trap: bool) -> Option<Step> {
    let is_late = is_a_trap && dice.below(4) > 0;
    let (mut run, append) = run_to_an_append(dice, is_late)?;
    let Message { id, from: leader, to: follower, index, log_term, .. } = append;
    let (setup, asked) = (print_script(&run), run.view());
    let before = &asked.node(follower)?.log;
    let sent = asked.node(leader)?.log.get(*append.carried().end())?.position();
    run.apply(Action::Deliver(MessageFilter::Id(id))).ok()?;
    let last = run.view().node(follower)?.log.last();
    let fits = index == 0 || before.term_at(index) == Some(log_term);
    let conflict = append.carried().find(|&index| {
        before
            .term_at(index)
            .is_some_and(|term| Some(term) != asked.node(leader).and_then(|node| node.log.term_at(index)))
    });
    let why = match (fits, conflict) {
        _ if (last != sent) != is_a_trap || last.index == 0 || index == 0 => return None,
        (false, _) => format!(
            "{follower} has no entry of term {log_term} at index {index}. So {follower} rejects the append, and its log does not change."
        ),
        (true, Some(at)) => format!(
            "The logs match up to index {index}, but differ at index {at}. So {follower} removes its entries from index {at} on, and takes the new ones."
        ),
        (true, None) if is_a_trap => format!(
            "This append is late, and {follower} already has all that it carries. A follower removes entries only after a conflict, so the log does not change."
        ),
        (true, None) => return None,
    };
    let carried = match append.entry_count {
        1 => format!("index {}", sent.index),
        _ => format!("indexes {} to {}", index + 1, sent.index),
    };
    let question = format!(
        "An append from {leader} is about to reach {follower}. It carries {carried} of {leader}'s log, to go after index {index} of term {log_term}. Pick the entry with which {follower}'s log will end."
    );
    let in_a_log = |entry: &Position| {
        [leader, follower]
            .iter()
            .filter_map(|&id| asked.node(id))
            .any(|node| node.log.term_at(entry.index) == Some(entry.term))
    };
    let answer = |entry| Answer { right: entry == last, ..picks::of_entry(entry) };
    Some(Step {
        setup,
        prose: vec![Block::paragraph(question)],
        answers: picks::entries_in(&asked).into_iter().filter(in_a_log).map(answer).collect(),
        reply: vec![Block::paragraph(why)],
        outcome: format!("deliver {leader}->{follower}\n"),
        ..Step::default()
    })
}

/// A run whose only message in flight is an append with entries. If it `is_late`, it is a copy that was overtaken.
fn run_to_an_append(dice: &mut Generator, is_late: bool) -> Option<(Timeline, Message)> {
    let logs = draw::stated(&draw::possible(dice));
    let leader = logs::electable(&logs).iter().nth(dice.below(3))?;
    let follower = Some(NodeId(1 + dice.below(logs.len()) as u8)).filter(|&node| node != leader)?;
    let opening = script::play(&reenact::opening(&logs, Names::Plain)).ok()?;
    let mut run = Timeline::new(
        opening.beginning().with_settings(Settings { batching: dice.below(2) == 0, ..*opening.settings() }),
    );
    let link = |from, to| MessageFilter::Matching { from: Some(from), to: Some(to), kind: None };
    let round_trip = [Action::Deliver(link(leader, follower)), Action::Deliver(link(follower, leader))];
    let election = [Action::Campaign(leader), Action::Deliver(MessageFilter::ALL), Action::Deliver(MessageFilter::ALL)];
    let mut play = |actions: &[Action]| {
        actions.iter().try_for_each(|action| run.apply(action.clone()).ok().map(drop)).map(|()| run.view())
    };
    let mut view = play(&election)?;
    for _ in 0..dice.below(3) {
        view = play(&round_trip)?;
    }
    let is_wanted =
        |message: &Message| (message.kind, message.to) == (MessageKind::Append, follower) && message.entry_count > 0;
    let mut append = view.messages.iter().map(|flight| flight.message).find(is_wanted)?;
    if is_late {
        append = play(&[Action::Duplicate(MessageFilter::Id(append.id))])?.messages.last()?.message;
        let (copy, pair) = (MessageFilter::Id(append.id), NodeSet::from(leader) | follower.into());
        let write = Action::Propose(leader, KeyRequest::set("x", "1"));
        view = play(&[Action::Hold(copy), write, Action::Settle(Some(pair)), Action::Release(copy)])?;
    }
    for other in view.messages.iter().filter(|flight| flight.message.id != append.id) {
        play(&[Action::Drop(MessageFilter::Id(other.message.id))])?;
    }
    // The stage would otherwise still show the last message that was dropped.
    play(&[Action::Tick { count: 1, on: Some(follower.into()) }])?;
    let leads = view.node(leader).is_some_and(|node| node.role == Role::Leader && node.log.last().index <= 5);
    leads.then_some((run, append))
}
