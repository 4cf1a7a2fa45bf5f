use super::facts::{Fact, Group};
use super::harm_causes::with_causes;
use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::placed;
use crate::history::{HarmCause, Past, Property, Violation};
use crate::model::EntryName;

/// A property's name in the paper, and what it promises.
pub fn promise(property: Property) -> (&'static str, &'static str) {
    match property {
        Property::ElectionSafety => ("Election safety", "No term has two leaders."),
        Property::LeaderAppendOnly => ("Leader append-only", "A leader only ever adds to its own log."),
        Property::LogMatching => ("Log matching", "Logs that share an index and term are the same up to there."),
        Property::LeaderCompleteness => {
            ("Leader completeness", "A committed entry is in the log of every later term's leader.")
        }
        Property::StateMachineSafety => ("State machine safety", "No two nodes apply different entries at one index."),
    }
}

pub fn violation(past: Past, violation: &Violation) -> Sentence {
    let Violation { property, node, other, position, .. } = *violation;
    let (index, term) = (position.index, position.term);
    let committed = past.committed_at(index).map_or(text!("index {index}"), |entry| placed(entry));
    let how = match property {
        Property::ElectionSafety => text!("{other} and {node} have both won term {term}")
            .stating(Fact::Led(other, term))
            .stating(Fact::Led(node, term)),
        Property::LeaderAppendOnly => text!("{node} removed index {index} from its own log while leading"),
        Property::LogMatching => {
            text!("{node} and {other} both hold index {index}, term {term}, yet their logs differ up to there")
        }
        Property::LeaderCompleteness => {
            let lacking = |key| [Fact::Committed(key), Fact::Outside(Group::Holding(key), node.into())];
            let facts = past.committed_at(index).into_iter().flat_map(|entry| lacking(entry.key));
            facts.fold(
                text!("{node} leads without {committed}, which {other} committed in an earlier term"),
                Text::stating,
            )
        }
        Property::StateMachineSafety => {
            let applied = past
                .find(&EntryName::At(position))
                .filter(|_| past.committed_at(index).is_none_or(|entry| entry.term != term));
            let committed = applied.map_or(committed, |entry| placed(entry));
            text!("{other} applied {committed}, and {node} has applied a different entry at that index")
        }
    };
    let said = Sentence::new(text!("{} is broken: {how}.", promise(property).0)).by(Rule::LostDisk).on_node(node);
    with_causes(past, said, HarmCause::behind(past, violation).as_slice())
}
