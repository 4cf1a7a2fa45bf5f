//! Says why nothing is happening.

use super::counts::number;
use super::cures;
use super::facts::Measure;
use super::operators::aim;
use super::permanent_stalls::permanent_stall;
use super::rules::Rule;
use super::stall_causes;
use super::text::{Sentence, Text, text};
use super::unanswered::unanswered;
use crate::history::Past;
use crate::model::View;
use crate::search::{Stall, StallKind};

/// For a run with no stall.
pub const ALL_WELL: &str = "Nothing is stuck: there is a leader, and no client is waiting. A cluster with nothing to do only sends heartbeats.";

/// `view` must include the messages.
pub fn stall(view: &View, past: Past, stall: &Stall) -> Sentence {
    let Stall { kind, cures, .. } = stall;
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
        StallKind::Untested(id) => {
            let text = text!("raftlens cannot tell whether {id} would commit a new write. {}", cures::PAST_LIMIT);
            return Sentence::new(text).on_node(id);
        }
        StallKind::NoAnswer(place) => Sentence::new(unanswered(view, past, &past.operations()[place])).by(Rule::Client),
        StallKind::CallWaits(call) => Sentence::new(text!(
            "The call to {} waits: the configuration is joint, and only “leave-joint” ends an explicit joint phase.",
            aim(&call)
        ))
        .by(Rule::Joint),
    };
    let is_the_clusters = matches!(kind, StallKind::NoLeader | StallKind::NoCommit(_));
    sentence.text += match permanent_stall(view, past).filter(|_| cures.is_empty() && is_the_clusters) {
        Some(permanent) => text!(" {}", permanent.text),
        None => cures::advice(past, stall),
    };
    sentence
}
