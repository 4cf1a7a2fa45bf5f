//! Ways to steer a cluster towards one fate.

use crate::model::{Message, NodeId, NodeSet, Role, View};

/// What to do first with the messages in flight.
#[derive(Clone, Copy, PartialEq)]
pub enum PlanStart {
    Keep,
    DropAll,
    /// Crash these nodes before their disks catch up, and drop every message.
    Crash(NodeSet),
    /// Deliver one node's messages, and drop the rest.
    From(NodeId),
    /// Deliver the messages to one node, and drop the rest.
    To(NodeId),
}

#[derive(Clone, Copy)]
pub enum PlanMove {
    /// Mend every fault and let time pass.
    Wait,
    /// Let only this leader's clock run.
    Lead(NodeId),
    /// Elect the node on the wanted side that has the n-th best log.
    Elect(usize),
}

pub type Plan = (PlanStart, PlanMove);

/// The plainest first, since the first that works is the one shown.
pub fn plans(view: &View) -> Vec<Plan> {
    let leaders = view.nodes_where(|node| node.role == Role::Leader);
    let ends =
        |end: fn(&Message) -> NodeId| view.messages.iter().map(|flight| end(&flight.message)).collect::<NodeSet>();
    let picky = ends(|message| message.from)
        .iter()
        .map(PlanStart::From)
        .chain(ends(|message| message.to).iter().map(PlanStart::To));
    let mut plans = vec![(PlanStart::Keep, PlanMove::Wait), (PlanStart::Keep, PlanMove::Elect(0))];
    let unsynced = view.nodes_where(|node| node.unsynced_writes > 0);
    let mut crashes: Vec<_> = [unsynced].into_iter().chain(unsynced.iter().map(NodeSet::from)).collect();
    crashes.dedup();
    let crashes = crashes.into_iter().filter(|nodes| !nodes.is_empty()).map(PlanStart::Crash);
    for opening in [PlanStart::DropAll].into_iter().chain(crashes).chain(picky) {
        plans.extend(leaders.iter().map(|leader| (opening, PlanMove::Lead(leader))));
        plans.extend(
            (0..if opening == PlanStart::DropAll { view.nodes.len() } else { 2 })
                .map(|nth| (opening, PlanMove::Elect(nth))),
        );
    }
    plans
}
