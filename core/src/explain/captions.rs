//! Captions for the commands that `find` has found.

use super::text::{Text, text};
use super::words::{agree, clipped, key_request, names, placed};
use crate::model::{Action, EventKind, Queue};
use crate::timeline::Timeline;

/// The lines to add to `timeline` at its cursor. The first of each chapter has a caption. That says what
/// the chapter is for, and not what has happened, so it is fair to read at its start and in the twin.
pub fn captioned(timeline: &Timeline, actions: &[Action]) -> Vec<String> {
    let mut fork = timeline.fork();
    let mut chapters: Vec<Chapter> = Vec::new();
    for action in actions {
        let ids = fork.apply(action.clone()).unwrap_or_default();
        let events = fork.past().events_in(ids).map(|event| event.kind);
        if chapters.last().is_none_or(|chapter| chapter.ends_before(action)) {
            chapters.push(Chapter::default());
        }
        if let Some(chapter) = chapters.last_mut() {
            chapter.actions.push(action.clone());
            chapter.events.extend(events);
        }
    }
    chapters.iter().flat_map(Chapter::lines).collect()
}

#[derive(Default)]
struct Chapter {
    actions: Vec<Action>,
    events: Vec<EventKind>,
}

/// Whether it only moves messages.
fn is_flow(action: &Action) -> bool {
    matches!(action, Action::Deliver(_) | Action::Settle(_) | Action::Drop(_))
}

/// Whether it only prepares for what comes next.
fn is_preparation(action: &Action) -> bool {
    matches!(action, Action::Partition(_) | Action::Heal | Action::Crash(_) | Action::Restart(_))
}

impl Chapter {
    fn ends_before(&self, next: &Action) -> bool {
        match next {
            Action::Drop(_) => false,
            _ if is_flow(next) => self.election().is_some(),
            Action::Campaign(_) if self.actions.last() == Some(next) => false,
            _ => !self.actions.iter().all(is_preparation),
        }
    }

    fn lines(&self) -> Vec<String> {
        let mut sentences: Vec<Text> = self.actions.iter().filter_map(|action| self.purpose(action)).collect();
        sentences.dedup();
        sentences.extend(self.spread());
        if self.actions.iter().any(|action| matches!(action, Action::Drop(_))) {
            sentences.push(text!("Lose what is in flight"));
        }
        let caption = match sentences.is_empty() {
            true if self.actions.iter().any(is_flow) => " Let the messages arrive.".into(),
            true => " Set the scene.".into(),
            false => sentences.iter().map(|sentence| format!(" {sentence}.")).collect::<String>(),
        };
        let mut comment = Some(format!("  #{caption}"));
        self.actions.iter().map(|action| format!("{action}{}", comment.take().unwrap_or_default())).collect()
    }

    fn purpose(&self, action: &Action) -> Option<Text> {
        Some(match *action {
            Action::Campaign(node) => self.election().unwrap_or_else(|| text!("Have {node} campaign")),
            Action::Ask { ref request, at: Some(node), .. } if request.verb.is_read() => {
                text!("Have a client read {} at {node}", clipped(&request.key, 40))
            }
            Action::Ask { ref request, at: Some(node), .. } => {
                text!("Have a client write {} at {node}", key_request(request))
            }
            Action::Crash(nodes) if self.actions.contains(&Action::Restart(nodes)) => {
                text!("Crash and restart {}", names(nodes))
            }
            Action::Crash(nodes) => text!("Crash {}", names(nodes)),
            Action::Restart(nodes) if self.actions.contains(&Action::Crash(nodes)) => return None,
            Action::Restart(nodes) | Action::Start(nodes) => text!("Bring up {}", names(nodes)),
            Action::Pace(nodes, Queue::Disk, _) => text!("Stall the disk of {}", names(nodes)),
            Action::Pace(nodes, Queue::Apply, _) => text!("Keep {} from applying", names(nodes)),
            Action::Pause(nodes) => text!("Pause {}", names(nodes)),
            Action::Compact { nodes, .. } => text!("Have {} take a snapshot", names(nodes)),
            Action::Conf(node, ref change) => text!("Ask {node} for “{}”", clipped(&change.to_string(), 40)),
            Action::Run(_) => text!("Let time pass"),
            Action::Tick { on: Some(nodes), .. } => text!("Let only the clock of {} run", names(nodes)),
            _ => return None,
        })
    }

    /// Of a node that this chapter tells to campaign.
    fn election(&self) -> Option<Text> {
        self.events.iter().find_map(|kind| match *kind {
            EventKind::Elected { node, term, votes, .. } if self.actions.contains(&Action::Campaign(node)) => {
                let others = votes - node.into();
                let help = (!others.is_empty())
                    .then(|| text!(", with the {} of {}", agree(others, "vote", "votes"), names(others)));
                Some(text!("Elect {node} for term {term}{}", help.unwrap_or_default()))
            }
            _ => None,
        })
    }

    /// The last entry that is stored, if that is all that the chapter is for.
    fn spread(&self) -> Option<Text> {
        let is_about_more = self
            .actions
            .iter()
            .any(|action| matches!(action, Action::Campaign(_) | Action::Ask { .. } | Action::Run(_)));
        let stored = self
            .events
            .iter()
            .filter_map(|kind| if let EventKind::Stored { node, entry } = kind { Some((*node, entry)) } else { None });
        let (_, last) = stored.clone().next_back().filter(|_| !is_about_more)?;
        let reached = stored.filter(|(_, entry)| entry.key == last.key).map(|(node, _)| node).collect();
        Some(text!("Let {} reach {}", placed(last), names(reached)))
    }
}
