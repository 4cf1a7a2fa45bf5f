//! Checks a client's membership change, and turns it into the crate's.
//!
//! Only the leader does this, and only while no other change is pending. So the check sees the
//! membership to which the change will be applied, and a late retry cannot demote a voter or
//! bring back a removed one.

use super::protocol::{Failure, MemberChange};
use crate::{Node, StateMachine};
use raft::ProgressState;
use raft::eraftpb::{ConfChangeType, ConfChangeV2};

/// A learner that is this close to the commit index will not hold up a quorum for long.
const NEARLY_CAUGHT_UP: u64 = 1000;

pub fn checked<M: StateMachine>(leader: &Node<M>, change: MemberChange) -> Result<ConfChangeV2, Failure> {
    let (raft, store) = (leader.raft(), leader.store());
    if raft.has_pending_conf() {
        return Err(Failure::TryAgain("another membership change is pending".into()));
    }
    let is_voter = |id| store.membership.voters.contains(&id);
    let (id, kind, address) = match change {
        MemberChange::AddLearner { id, address } => {
            if let Some((other, at)) = store.addresses.iter().find(|&(&other, at)| (other == id) != (*at == address)) {
                return Err(Failure::Refused(format!("node {other} is already a member, at {at}")));
            }
            (id, if is_voter(id) { ConfChangeType::AddNode } else { ConfChangeType::AddLearnerNode }, address)
        }
        MemberChange::Promote(id) => {
            let progress = raft.prs().get(id).ok_or_else(|| Failure::Refused(format!("node {id} is not a member")))?;
            let is_following = progress.recent_active && progress.state == ProgressState::Replicate;
            if !is_following || progress.matched + NEARLY_CAUGHT_UP < raft.raft_log.committed {
                return Err(Failure::TryAgain(format!("node {id} has not caught up with the leader")));
            }
            (id, ConfChangeType::AddNode, String::new())
        }
        MemberChange::Remove(id) => {
            let others = || store.membership.voters.iter().filter(|&&voter| voter != id);
            let is_active = |voter: u64| voter == raft.id || raft.prs().get(voter).is_some_and(|it| it.recent_active);
            if others().count() == 0 {
                return Err(Failure::Refused(format!("node {id} is the only voter")));
            }
            if others().filter(|&&voter| is_active(voter)).count() < raft::majority(others().count()) {
                return Err(Failure::TryAgain(format!("without node {id}, too few voters would be running")));
            }
            (id, ConfChangeType::RemoveNode, String::new())
        }
    };
    let changes = vec![raft_proto::new_conf_change_single(id, kind)].into();
    Ok(ConfChangeV2 { changes, context: address.into(), ..ConfChangeV2::default() })
}
