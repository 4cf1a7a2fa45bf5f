use super::text::{Text, text};
use super::words::clipped;
use crate::explain::select::{Caption, captions};
use crate::model::{Action, Queue};
use crate::timeline::Timeline;

/// The lines to add to `timeline` at its cursor, with comments that say what they are for.
pub fn captioned(timeline: &Timeline, actions: &[Action]) -> Vec<String> {
    let lines = captions(timeline, actions).into_iter().flat_map(|(captions, actions)| {
        let mut comment = Some(format!(
            "  # {}",
            captions.iter().map(word).fold(Text::default(), Text::followed_by).named(timeline.settings().names)
        ));
        actions.into_iter().map(move |action| format!("{action}{}", comment.take().unwrap_or_default()))
    });
    lines.collect()
}

fn word(caption: &Caption) -> Text {
    match caption {
        Caption::Elect { node, term, voters } if voters.is_empty() => text!("Elect {node} for term {term}."),
        Caption::Elect { node, term, voters } => {
            text!("Elect {node} for term {term}, with the {voters|vote|votes} of {voters}.")
        }
        Caption::CrashAndRestart(nodes) => text!("Crash and restart {nodes}."),
        Caption::Spread(entry, nodes) => text!("Let {entry} reach {nodes}."),
        Caption::Overwrite { leader, nodes, index } => {
            text!("Let {leader} overwrite the {nodes|log|logs} of {nodes}, from index {index}.")
        }
        Caption::LoseMessages => text!("Lose what is in flight."),
        Caption::Deliver => text!("Let the messages arrive."),
        Caption::Prepare => text!("Prepare the next step."),
        Caption::Do(action) => match action {
            Action::Campaign(node) => text!("Have {node} campaign."),
            Action::Ask { request, at: Some(node), .. } if request.verb.is_read() => {
                text!("Have a client read {request.key} at {node}.")
            }
            Action::Ask { request, at: Some(node), .. } => text!("Have a client write {request} at {node}."),
            Action::Crash(nodes) => text!("Crash {nodes}."),
            Action::Restart(nodes) | Action::Start(nodes) => text!("Start {nodes}."),
            Action::Pace(nodes, Queue::Disk, _) => text!("Stall the disk of {nodes}."),
            Action::Pace(nodes, Queue::Apply, _) => text!("Stop {nodes} from applying entries."),
            Action::Pause(nodes) => text!("Pause {nodes}."),
            Action::Compact { nodes, .. } => text!("Have {nodes} take a snapshot."),
            Action::Conf(node, change) => text!("Ask {node} for “{}”.", clipped(&change.to_string(), 40)),
            Action::Tick { on: Some(nodes), .. } => text!("Let only the clock of {nodes} run."),
            _ => text!("Let time pass."),
        },
    }
}
