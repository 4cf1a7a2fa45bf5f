//! The playground's chaos switch: seeded faults, mended often enough that the cluster gets somewhere.

use crate::model::*;
use crate::sim::Rng;

/// What to do to the cluster at this tick, if anything. It never wipes a disk.
pub fn mischief(seed: u64, view: &View) -> Option<Action> {
    let mut rng = Rng::new(seed, view.tick.into());
    let roll = rng.below(100);
    let mut pick = |nodes: NodeSet| nodes.iter().nth(rng.below(nodes.len() as u32) as usize);
    let (up, down) = (view.nodes_where(NodeView::is_up), view.nodes_where(|node| !node.is_up()));
    let rejecting = view.nodes_where(|node| node.rejecting.is_some());
    let is_cut = view.cuts.iter().any(|cuts| !cuts.is_empty());
    Some(match roll {
        0..18 => Action::Propose(pick(up)?, Write { key: "c".into(), value: view.tick.to_string().into() }),
        18..22 => Action::Drop(Which::Id(view.messages.last()?.message.id)),
        22..24 => Action::Crash(pick(up)?.into()),
        24..26 => Action::Isolate(view.leader()?.id),
        26..28 => Action::Isolate(pick(up)?),
        28..30 => Action::Reject(pick(up)?.into(), Rejecting::Discarding),
        30..37 => Action::Restart(pick(down)?.into()),
        37..41 if is_cut => Action::Heal,
        41..48 => Action::Accept(pick(rejecting)?.into()),
        _ => return None,
    })
}
