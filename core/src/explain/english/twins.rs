//! Sentences about a run and its twin.

use super::names::KindOfMessage;
use super::refusals::refusal;
use super::text::{Text, text};
use super::waits::frozen;
use super::words::clipped;
use crate::model::{Action, Keyword, NodeId, NodeView};
use crate::twin::{Aspect, Difference, Stop, Unplayable};

pub fn difference(difference: &Difference) -> Text {
    let both = |[ours, theirs]: [Text; 2]| text!("{ours} in this run, and {theirs} in its twin.");
    match difference {
        Difference::Commands(actions) => {
            text!(
                "The command is {}",
                both(actions.each_ref().map(|action| action.as_ref().map_or(text!("none"), quoted)))
            )
        }
        Difference::Breach(node, breach) => {
            text!("{node} breaks the rule {} here, and in the twin it does not.", breach.rule().word())
        }
        Difference::Node(aspect, sides) => {
            text!("{} {}", sides[0].id, both(sides.each_ref().map(|node| state(*aspect, node))))
        }
        Difference::InFlight { from, to, kind, reject, counts } => text!(
            "The number of “{}” messages in flight from {from} to {to} is {}",
            KindOfMessage::of(*kind, *reject),
            both(counts.map(|count| text!("{count}")))
        ),
        Difference::Existence { node, is_in_twin } => {
            text!("{node} exists only in {}.", if *is_in_twin { "the twin" } else { "this run" })
        }
    }
}

/// To follow its name.
fn state(aspect: Aspect, node: &NodeView) -> Text {
    let vote = |vote: Option<NodeId>| vote.map_or(text!("no vote"), |chosen| text!("a vote for {chosen}"));
    match aspect {
        Aspect::Condition => text!("is {}", node.condition().word()),
        Aspect::Term => text!("is in term {}", node.term),
        Aspect::Vote => text!("has cast {}", vote(node.vote)),
        Aspect::LogEnd => {
            text!("has a log that ends at index {}, term {}", node.log.last().index, node.log.last().term)
        }
        Aspect::Commit => text!("has committed up to index {}", node.commit),
        Aspect::Applied => text!("has applied up to index {}", node.applied),
        Aspect::Frozen => node.frozen.map_or("is not frozen", |why| frozen(why)).into(),
        Aspect::SavedVote => text!("has saved {}", vote(node.saved.vote)),
    }
}

pub fn stop(Stop { action, why, .. }: &Stop) -> Text {
    let why = match why {
        Unplayable::NoSuchMessage(message, earlier) => text!(
            "it has no {}{} in flight from {} to {}",
            if *earlier > 0 { "further " } else { "" },
            message.kind.word(),
            message.from,
            message.to
        ),
        Unplayable::Refused(why) => text!("there, {}", refusal(why).0),
    };
    text!("The twin cannot play {}, and stops before it: {why}.", quoted(action))
}

fn quoted(action: &Action) -> Text {
    text!("“{}”", clipped(&action.to_string(), 80))
}
