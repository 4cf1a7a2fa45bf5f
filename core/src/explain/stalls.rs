//! Says why nothing is happening, and what has been seen to cure it.

use super::counts::number;
use super::facts::Measure;
use super::operators::aim;
use super::permanent_stalls::permanent_stall;
use super::rules::Rule;
use super::stall_causes;
use super::text::{Sentence, Text, text};
use super::unanswered::unanswered;
use super::words::{clipped, counted};
use crate::history::Past;
use crate::model::{Action, View};
use crate::search::{Cure, Stall, StallKind};

/// For a run with no stall.
pub const ALL_WELL: &str = "Nothing is stuck: there is a leader, and no client is waiting. A cluster with nothing to do only sends heartbeats.";

/// `view` must include the messages.
pub fn stall(view: &View, past: Past, Stall { kind, cures }: &Stall) -> Sentence {
    let mut sentence = match *kind {
        StallKind::NoLeader => {
            let why = stall_causes::of_election(view, past);
            Sentence { text: text!("No node leads. {}", why.text), ..why }
        }
        StallKind::NoCommit(id) => {
            let leader = view.node(id).expect("a stall is explained by the view that it was found in");
            let (term, why) = (number(Measure::Term(id), leader.term), stall_causes::of_leader(view, leader));
            Sentence::new(text!("{id} leads term {term}, but would not commit a new write now.{why}"))
                .by(Rule::Commit)
                .on_node(id)
        }
        StallKind::NoAnswer(place) => Sentence::new(unanswered(view, past, &past.operations()[place])).by(Rule::Client),
        StallKind::CallWaits(call) => Sentence::new(text!(
            "The call to {} waits: the configuration is joint, and only “leave-joint” ends an explicit joint phase.",
            aim(&call)
        ))
        .by(Rule::Joint),
    };
    let permanent_stall = permanent_stall(view, past)
        .filter(|_| cures.is_empty() && matches!(kind, StallKind::NoLeader | StallKind::NoCommit(_)));
    sentence.text +=
        text!(" {}", permanent_stall.map_or_else(|| remedy(*kind, cures), |permanent_stall| permanent_stall.text));
    let is_write = matches!(*kind, StallKind::NoAnswer(place) if !past.operations()[place].request.verb.is_read());
    if is_write && cures.iter().any(|cure| cure.asks_again) {
        sentence.text +=
            text!(" A client cannot know that its first try is lost for good, and so risks a write that runs twice.");
    }
    sentence
}

fn remedy(kind: StallKind, cures: &[Cure]) -> Text {
    let Some(cure) = cures.first() else { return text!("No cure was found, which does not prove that there is none.") };
    let when =
        if cure.ticks == 0 { "at once".into() } else { format!("after {}", counted(cure.ticks, "tick", "ticks")) };
    let result = match kind {
        StallKind::NoAnswer(_) => text!("{} answered {when}", cure.node),
        StallKind::CallWaits(_) => text!("the server took up the call {when}"),
        _ => text!("{} committed {when}, in term {}", cure.node, cure.term),
    };
    let commands = cures
        .iter()
        .map(|cure| text!("“{}”", script(&cure.actions)))
        .reduce(|some, more| text!("{some} or {more}"))
        .unwrap_or_default();
    // A leader may well be elected meanwhile.
    let in_vain = if kind == StallKind::NoLeader { "Waiting brought no commit" } else { "Waiting did not help" };
    match cures.len() {
        _ if matches!(kind, StallKind::CallWaits(_)) => text!("After {commands} on a copy of this run, {result}."),
        _ if cure.actions.is_empty() => text!("Time alone cures it: on a copy of this run, {result}."),
        _ if cure.asks_again => text!(
            "Nothing that was tried gets this request an answer, so ask again: {commands}. On a copy of this run, {result}."
        ),
        1 => text!("{in_vain} on a copy of this run, but {commands} did: {result}."),
        _ => text!("{in_vain} on a copy of this run. Any one of these did: {commands}."),
    }
}

fn script(actions: &[Action]) -> String {
    actions.iter().map(|action| clipped(&action.to_string(), 80)).collect::<Vec<_>>().join("; ")
}
