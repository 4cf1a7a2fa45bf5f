//! Says what has been seen to cure a stall, and at what cost.

use super::text::{Text, text};
use super::words::{counted, key_request};
use crate::history::Past;
use crate::search::{Cure, CureHarm, Setback, Stall, StallKind};
use itertools::Itertools;

pub(super) const PAST_LIMIT: &str = "A test would go past the limit of this run's ticks or work.";

/// What follows "This cure".
pub fn harm(harm: &CureHarm) -> String {
    match harm {
        CureHarm::LosesWrite(write) => format!("loses the acknowledged write {}", key_request(write)),
        CureHarm::Breaks(property) => format!("breaks {}", property.to_string().replace('-', " ")),
        CureHarm::RunsTwice => "runs the write twice".into(),
        CureHarm::WrongAnswer => "gives a client an answer that a single store could not give".into(),
    }
}

/// Each sentence has a space before it.
pub(super) fn advice(past: Past, stall: &Stall) -> Text {
    let (safe, harmful): (Vec<&Cure>, Vec<&Cure>) = stall.cures.iter().partition(|cure| cure.is_safe());
    let write = match stall.kind {
        StallKind::NoAnswer(place) => Some(&past.operations()[place]).filter(|record| !record.request.verb.is_read()),
        _ => None,
    };
    let mut text = waiting(stall);
    text += match &safe[..] {
        [] if !harmful.is_empty() => text!(" No safe cure was found."),
        [] if stall.has_met_a_limit => text!(" raftlens cannot tell what would cure it. {PAST_LIMIT}"),
        [] if write.is_some_and(|record| past.runs_of(record).next().is_some()) => {
            text!(" No way was found to get the answer. Do not send the write again, because it would run twice.")
        }
        [] => text!(" No cure was found, which does not prove that there is none."),
        [cure] if cure.actions.is_empty() => {
            text!(" Time alone cures it: {}. On a copy of this run, {}.", script(cure), result(stall.kind, cure))
        }
        [cure] if cure.asks_again => {
            text!(" Ask again: {}. On a copy of this run, {}.", script(cure), result(stall.kind, cure))
        }
        [cure] => text!(" {} cures it. On a copy of this run, {}.", script(cure), result(stall.kind, cure)),
        cures => {
            let how =
                if cures[0].asks_again { "Ask again, in any one of these ways" } else { "Any one of these cures it" };
            text!(" {how}: {}.", cures.iter().map(|cure| script(cure)).join(" or "))
        }
    };
    if write.is_some() && safe.iter().any(|cure| cure.asks_again) {
        text += text!(" A real client cannot know that its first try is lost, so it risks a write that runs twice.");
    }
    for (cure, cost) in harmful.iter().filter_map(|cure| Some((cure, harm(cure.harm.as_ref()?)))) {
        text += match cure.actions.is_empty() {
            true => text!(" Warning: waiting, as in {}, ends the stall but {cost}.", script(cure)),
            false => text!(" Warning: {} ends the stall but {cost}.", script(cure)),
        };
    }
    text
}

fn waiting(stall: &Stall) -> Text {
    match (stall.waiting, stall.kind) {
        // A leader may well be elected meanwhile.
        (Some(Setback::NoProgress), StallKind::NoLeader) => text!(" Waiting brought no commit on a copy of this run."),
        (Some(Setback::NoProgress), _) => text!(" Waiting did not help on a copy of this run."),
        (Some(Setback::DoesNotLast), _) => {
            text!(" Waiting ends this stall, but the cluster then has no steady leader that takes writes.")
        }
        (Some(Setback::Backlog), _) => text!(" The leader has many earlier entries to commit first."),
        (Some(Setback::PastLimit) | None, _) => Text::default(),
    }
}

fn result(kind: StallKind, cure: &Cure) -> Text {
    let when =
        if cure.ticks == 0 { "at once".into() } else { format!("after {}", counted(cure.ticks, "tick", "ticks")) };
    match kind {
        StallKind::NoAnswer(_) => text!("{} answered {when}", cure.node),
        StallKind::CallWaits(_) => text!("the server took up the call {when}"),
        _ => text!("{} committed {when}, in term {}", cure.node, cure.term),
    }
}

/// Whole, so that it can be pasted back.
fn script(cure: &Cure) -> String {
    format!("“{}”", cure.lines().iter().join("; "))
}
