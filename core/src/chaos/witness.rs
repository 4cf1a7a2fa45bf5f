//! A second world that follows a run one message at a time, to see the state around each event.

use super::check::{Check, CheckResult, require};
use super::chronicle::Chronicle;
use crate::history::Past;
use crate::model::{Beginning, Cause, ClientEvent, Event, EventKind, Loss, NodeId, NodeView, Status, View};
use crate::timeline::{Timeline, World};

/// One arrival, tick or command, with the state on either side of it.
pub struct Occasion<'a> {
    pub before: &'a View,
    pub after: &'a View,
    /// Ends with this moment's events.
    pub past: Past<'a>,
    pub events: &'a [Event],
}

impl Occasion<'_> {
    /// A node before and after, which must exist by then.
    pub fn node(&self, id: NodeId) -> (&NodeView, &NodeView) {
        let after = self.after.node(id).expect("an event names a node that does not exist");
        (self.before.node(id).unwrap_or(after), after)
    }

    /// The two views do not pin the events down where an operator wipes and restarts a node in one
    /// moment, where a node thaws and works off its waiting commands, or where a client retries on
    /// the heels of a tick.
    pub fn is_blurred(&self) -> bool {
        let is_wipe = |event: &Event| event.cause == Cause::Operator && matches!(event.kind, EventKind::Wiped(_));
        let thaws = |(before, after): (&NodeView, &NodeView)| {
            after.status != Status::Down && after.waiting_commands.len() < before.waiting_commands.len()
        };
        let is_retry = |event: &Event| matches!(event.kind, EventKind::Client(ClientEvent::Tried { attempt: 2.., .. }));
        self.events.iter().any(is_retry)
            || self.events.iter().any(is_wipe)
            || self.after.nodes.iter().map(|node| self.node(node.id)).any(thaws)
    }

    /// Whether the node finished work that had waited, so that `before` is not what a tick or an
    /// operator then met.
    pub fn caught_up(&self, id: NodeId) -> bool {
        self.events.iter().any(|event| matches!(event.kind, EventKind::Synced { node, .. } | EventKind::Applied { node, .. } if node == id))
    }
}

pub struct Witness {
    world: World,
    pub chronicle: Chronicle,
}

impl Witness {
    pub fn new(beginning: Beginning) -> Self {
        let mut world = World::new(beginning);
        let events = world.drain_events().count();
        Self { chronicle: Chronicle::new(world.view(), events), world }
    }

    /// Repeats the step to `cursor` a part at a time, and requires the same events.
    pub fn follow(
        &mut self,
        timeline: &Timeline,
        cursor: usize,
        check: impl Fn(&Occasion) -> CheckResult,
    ) -> CheckResult {
        let (past, step) = (timeline.past_at(cursor), timeline.events_of(cursor));
        let events: Vec<Event> = past.events_in(step.clone()).collect();
        let mut first = 0;
        for part in timeline.parts_of(cursor) {
            let (mut end, mut agrees) = (first, self.world.perform(&part, |_| {}).is_ok());
            for own in self.world.drain_events() {
                agrees &= events.get(end).is_some_and(|event| is_same(&event.kind, &own.kind));
                end += 1;
            }
            require(agrees, Check::Replay, || format!("`{part}`, as a part of step {cursor}, has other events"))?;
            require(self.world.views_are_faithful(), Check::Facts, || {
                "a node's view differs from the crate's log".into()
            })?;
            let (after, past) = (self.world.view(), past.before(step.start + end));
            let moment = Occasion { before: self.chronicle.latest(), after: &after, past, events: &events[first..end] };
            check(&moment)?;
            let is_blurred = moment.is_blurred();
            self.chronicle.push(after, past.event_count(), is_blurred);
            first = end;
        }
        require(first == events.len(), Check::Replay, || format!("step {cursor} has events that its parts lack"))
    }
}

fn is_same(event: &EventKind, repeated: &EventKind) -> bool {
    match (event, repeated) {
        (EventKind::Lost(message, Loss::Random), EventKind::Lost(dropped, Loss::Dropped)) => message == dropped,
        _ => event == repeated,
    }
}
