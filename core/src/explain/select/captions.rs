//! Captions for the commands that `find` has found.

use crate::model::{Action, Entry, EventKind, Index, NodeId, NodeSet, Term};
use crate::timeline::Timeline;
use std::rc::Rc;

/// One purpose of some commands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caption {
    /// Only what this command does.
    Do(Action),
    Elect {
        node: NodeId,
        term: Term,
        voters: NodeSet,
    },
    CrashAndRestart(NodeSet),
    Spread(Rc<Entry>, NodeSet),
    /// The leader replaces the log of these nodes, from this index on.
    Overwrite {
        leader: NodeId,
        nodes: NodeSet,
        index: Index,
    },
    LoseMessages,
    Deliver,
    Prepare,
}

/// Groups commands that follow `timeline`'s cursor. A group's captions say what it is for, and not what
/// has happened, so they are fair to read at its start and in the twin.
pub fn captions(timeline: &Timeline, actions: &[Action]) -> Vec<(Vec<Caption>, Vec<Action>)> {
    let mut fork = timeline.fork();
    let mut episodes: Vec<Episode> = Vec::new();
    for action in actions {
        let ids = fork.apply(action.clone()).unwrap_or_default();
        let events = fork.past().events_in(ids).map(|event| event.kind);
        if episodes.last().is_none_or(|episode| episode.ends_before(action)) {
            episodes.push(Episode::default());
        }
        if let Some(episode) = episodes.last_mut() {
            episode.actions.push(action.clone());
            episode.events.extend(events);
        }
    }
    episodes.into_iter().map(|episode| (episode.captions(), episode.actions)).collect()
}

#[derive(Default)]
struct Episode {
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

impl Episode {
    fn ends_before(&self, next: &Action) -> bool {
        match next {
            Action::Drop(_) => false,
            _ if is_flow(next) => self.election().is_some(),
            Action::Campaign(_) if self.actions.last() == Some(next) => false,
            _ => !self.actions.iter().all(is_preparation),
        }
    }

    fn captions(&self) -> Vec<Caption> {
        let mut captions: Vec<_> = self.actions.iter().filter_map(|action| self.purpose(action)).collect();
        captions.dedup();
        captions.extend(self.overwrite().or_else(|| self.spread()));
        if self.actions.iter().any(|action| matches!(action, Action::Drop(_))) {
            captions.push(Caption::LoseMessages);
        }
        if captions.is_empty() {
            captions.push(if self.actions.iter().any(is_flow) { Caption::Deliver } else { Caption::Prepare });
        }
        captions
    }

    fn purpose(&self, action: &Action) -> Option<Caption> {
        match *action {
            Action::Campaign(_) if self.election().is_some() => self.election(),
            Action::Crash(nodes) if self.actions.contains(&Action::Restart(nodes)) => {
                Some(Caption::CrashAndRestart(nodes))
            }
            Action::Restart(nodes) if self.actions.contains(&Action::Crash(nodes)) => None,
            Action::Campaign(_)
            | Action::Ask { at: Some(_), .. }
            | Action::Crash(_)
            | Action::Restart(_)
            | Action::Start(_)
            | Action::Pace(..)
            | Action::Pause(_)
            | Action::Compact { .. }
            | Action::Conf(..)
            | Action::Run(_)
            | Action::Tick { on: Some(_), .. } => Some(Caption::Do(action.clone())),
            _ => None,
        }
    }

    /// A claim may come true only because of this, so it is always told.
    fn overwrite(&self) -> Option<Caption> {
        let overwrites = self.events.iter().filter_map(|kind| match kind {
            EventKind::Overwritten { by: None, .. } => None,
            EventKind::Overwritten { node, entry, leader, .. } => Some((*leader, *node, entry.index)),
            _ => None,
        });
        let (leader, ..) = overwrites.clone().next()?;
        let by_it = overwrites.filter(|(by, ..)| *by == leader);
        let (nodes, index) = (by_it.clone().map(|(_, node, _)| node).collect(), by_it.map(|(.., index)| index).min()?);
        Some(Caption::Overwrite { leader, nodes, index })
    }

    /// Of a node that this episode tells to campaign.
    fn election(&self) -> Option<Caption> {
        self.events.iter().find_map(|kind| match *kind {
            EventKind::Elected { node, term, votes, .. } if self.actions.contains(&Action::Campaign(node)) => {
                Some(Caption::Elect { node, term, voters: votes - node.into() })
            }
            _ => None,
        })
    }

    /// The last entry that is stored, if that is all that the episode is for.
    fn spread(&self) -> Option<Caption> {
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
        Some(Caption::Spread(last.clone(), reached))
    }
}
