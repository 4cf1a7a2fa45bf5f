//! A second world that follows a run one message at a time, to see the state around each event.

use super::{Check, Checked, require};
use crate::history::Past;
use crate::model::*;
use crate::timeline::World;
use std::ops::Range;

/// One arrival, tick or command, with the state on either side of it.
pub struct Moment<'a> {
    pub before: &'a View,
    pub after: &'a View,
    /// Ends with this moment's events.
    pub past: Past<'a>,
    pub first: EventId,
}

impl Moment<'_> {
    pub fn events(&self) -> &[Event] {
        &self.past.events()[self.first..]
    }

    /// A node before and after, which must exist by then.
    pub fn node(&self, id: NodeId) -> (&NodeView, &NodeView) {
        let after = self.after.node(id).expect("an event names a node that does not exist");
        (self.before.node(id).unwrap_or(after), after)
    }

    /// The events that the two views pin down. An operator may wipe and restart a node in one moment.
    pub fn observed(&self) -> impl Iterator<Item = (EventId, &What)> {
        let is_blurred =
            self.events().iter().any(|event| event.cause == Cause::Operator && matches!(event.what, What::Wiped(_)));
        (self.first..).zip(self.events()).filter(move |_| !is_blurred).map(|(id, event)| (id, &event.what))
    }
}

pub struct Witness {
    world: World,
    view: View,
}

impl Witness {
    pub fn new(settings: Settings) -> Self {
        let mut world = World::new(settings);
        world.drain_events().for_each(drop);
        Self { view: world.view(), world }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// Repeats the one step of `action` whose events are `step`, and requires the same events.
    pub fn follow(
        &mut self,
        action: &Action,
        past: Past,
        step: Range<EventId>,
        check: impl Fn(&Moment) -> Checked,
    ) -> Checked {
        let arrivals = past.events()[step.clone()].iter().filter_map(|event| match event.what {
            What::Lost(message, Loss::Weather) => Some(Action::Drop(Which::Id(message.id))),
            What::Delivered(message, _) | What::Lost(message, Loss::LinkCut | Loss::NotRunning) => {
                Some(Action::Deliver(Which::Id(message.id)))
            }
            _ => None,
        });
        let parts: Vec<Action> = match action {
            Action::Run(_) => arrivals.chain([Action::Tick { count: 1, on: None }]).collect(),
            Action::Settle(_) | Action::Deliver(_) => arrivals.collect(),
            Action::Tick { on, .. } => vec![Action::Tick { count: 1, on: *on }],
            other => vec![other.clone()],
        };
        let mut first = step.start;
        for part in parts {
            let (mut end, mut agrees) = (first, self.world.perform(&part, |_| {}).is_ok());
            for own in self.world.drain_events() {
                agrees &= past.events().get(end).is_some_and(|event| is_same(&event.what, &own.what));
                end += 1;
            }
            require(agrees, Check::Replay, || format!("`{part}`, as a part of `{action}`, has other events"))?;
            let after = self.world.view();
            check(&Moment { before: &self.view, after: &after, past: past.before(end), first })?;
            (self.view, first) = (after, end);
        }
        require(first == step.end, Check::Replay, || format!("`{action}` has events that its parts lack"))
    }
}

fn is_same(event: &What, repeated: &What) -> bool {
    match (event, repeated) {
        (What::Lost(message, Loss::Weather), What::Lost(dropped, Loss::Dropped)) => message == dropped,
        _ => event == repeated,
    }
}
