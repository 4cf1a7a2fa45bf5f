//! A second world that follows a run one message at a time, to see the state around each event.

use super::check::{Check, Checked, require};
use crate::history::Past;
use crate::model::{
    Action, Cause, ClientEvent, Event, EventId, EventKind, Loss, MessageFilter, NodeId, NodeView, Settings, View,
};
use crate::timeline::World;
use std::ops::Range;

/// One arrival, tick or command, with the state on either side of it.
pub struct Moment<'a> {
    pub before: &'a View,
    pub after: &'a View,
    /// Ends with this moment's events.
    pub past: Past<'a>,
    pub first: EventId,
    pub events: &'a [Event],
}

impl Moment<'_> {
    /// A node before and after, which must exist by then.
    pub fn node(&self, id: NodeId) -> (&NodeView, &NodeView) {
        let after = self.after.node(id).expect("an event names a node that does not exist");
        (self.before.node(id).unwrap_or(after), after)
    }

    /// The events that the two views pin down. They pin down none where an operator wipes and
    /// restarts a node in one moment, where a node thaws and works off its waiting commands, or
    /// where a client retries on the heels of a tick.
    pub fn observed(&self) -> impl Iterator<Item = (EventId, &EventKind)> {
        let is_wipe = |event: &Event| event.cause == Cause::Operator && matches!(event.kind, EventKind::Wiped(_));
        let thaws = |(before, after): (&NodeView, &NodeView)| {
            after.is_up() && after.waiting_commands.len() < before.waiting_commands.len()
        };
        let is_retry = |event: &Event| matches!(event.kind, EventKind::Client(ClientEvent::Tried { attempt: 2.., .. }));
        let is_blurred = self.events.iter().any(is_retry)
            || self.events.iter().any(is_wipe)
            || self.after.nodes.iter().map(|node| self.node(node.id)).any(thaws);
        (self.first..).zip(self.events).filter(move |_| !is_blurred).map(|(id, event)| (id, &event.kind))
    }

    /// Whether the node finished work that had waited, so that `before` is not what a tick or an
    /// operator then met.
    pub fn caught_up(&self, id: NodeId) -> bool {
        self.events.iter().any(|event| matches!(event.kind, EventKind::Synced { node, .. } | EventKind::Applied { node, .. } if node == id))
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
        let events: Vec<Event> = past.events_in(step.clone()).collect();
        let arrivals = events.iter().filter_map(|event| match event.kind {
            EventKind::Lost(message, Loss::Random) => Some(Action::Drop(MessageFilter::Id(message.id))),
            EventKind::Delivered(message, _) | EventKind::Lost(message, Loss::LinkCut | Loss::NotRunning) => {
                Some(Action::Deliver(MessageFilter::Id(message.id)))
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
                agrees &= events.get(end - step.start).is_some_and(|event| is_same(&event.kind, &own.kind));
                end += 1;
            }
            require(agrees, Check::Replay, || format!("`{part}`, as a part of `{action}`, has other events"))?;
            let after = self.world.view();
            check(&Moment {
                before: &self.view,
                after: &after,
                past: past.before(end),
                first,
                events: &events[first - step.start..end - step.start],
            })?;
            (self.view, first) = (after, end);
        }
        require(first == step.end, Check::Replay, || format!("`{action}` has events that its parts lack"))
    }
}

fn is_same(event: &EventKind, repeated: &EventKind) -> bool {
    match (event, repeated) {
        (EventKind::Lost(message, Loss::Random), EventKind::Lost(dropped, Loss::Dropped)) => message == dropped,
        _ => event == repeated,
    }
}
