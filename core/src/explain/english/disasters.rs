use super::stalls::script;
use super::text::{Text, Wording, text};
use crate::explain::explanation::{Disaster, Survivor};

pub fn word(kind: &Disaster) -> Wording {
    match kind {
        Disaster::BacksUp { node, last: 0 } => say!("{node}'s disk is copied to a backup, with an empty log."),
        Disaster::BacksUp { node, last } => {
            say!("{node}'s disk is copied to a backup, with its log up to index {last}.")
        }
        Disaster::RestoresBackup { node, lost, gone, term, counted_by } => match lost.count() {
            0 => say!("{node}'s disk goes back to its backup, and loses no entry."),
            _ => say!("{node}'s disk goes back to its backup, from before {lost}."),
        }
        .and(
            counted_by
                .map(|(leader, index)| text!("{leader} still counts on {node}'s acknowledgement of index {index}.")),
        )
        .and(
            (gone.count() > 0)
                .then(|| text!("{gone} {gone|was|were} acknowledged to a client, and {gone|is|are} now in no log.")),
        )
        .and(term.map(|term| {
            text!("{node} is back in term {term}, and forgets every vote that it has given since the backup.")
        })),
        Disaster::Forces { voters, survivor, later_change } => {
            let node = survivor.node;
            match *voters == node.into() {
                true => say!("{node} is forced to be the only voter."),
                false => say!("{node} is forced to take {voters} as {voters|the only voter|the only voters}."),
            }
            .and(text!("No other node agreed to this change."))
            .and(cost(survivor))
            .and(
                later_change.as_ref().map(|change| {
                    text!("{change} is still in its log, and will change the members again if it commits.")
                }),
            )
        }
        Disaster::TwoClusters([old, new]) => say!(
            "There are now two clusters: one is {old}, and the other is {new}.",
            "Each has a majority of its own voters, so the two can commit different data."
        ),
        Disaster::LastResort(survivor, cure) => {
            let (node, script) = (survivor.node, script(cure));
            say!("As a last resort, start a new cluster from {node}, the survivor with the best log: {script}.")
                .and(cost(survivor))
                .and(text!("Every other node must then stay stopped until its disk is erased."))
        }
    }
}

fn cost(Survivor { node, missing, acknowledged }: &Survivor) -> Text {
    match (missing.count(), acknowledged.count()) {
        (0, _) => text!("{node} has every committed write, so none is lost."),
        (_, 0) => text!("{node} does not have {missing}, which {missing|is|are} committed."),
        (all, told) if all == told => {
            text!("{node} does not have {missing}, which {missing|was|were} committed and acknowledged to a client.")
        }
        _ => text!(
            "{node} does not have {missing}, which are committed. A client was told that {acknowledged} succeeded."
        ),
    }
}
