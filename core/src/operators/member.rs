//! A model of etcd 3.4's rules for a membership call. Unlike etcd, it checks them all before proposing.

use crate::model::{
    Call, Caller, ChangeKind, ConfChange, MemberOp, MemberRefusal, Membership, NodeId, NodeSet, NodeView, Tick, View,
};

/// How long a voter may be silent before the cluster counts as unhealthy.
const SILENCE: Tick = 10;

pub fn admit(call: Call, leader: &NodeView, view: &View) -> Result<(), MemberRefusal> {
    let membership = &leader.membership;
    let refusal = match call.op {
        MemberOp::AddLearner => refuse_add(call.node, leader, view),
        MemberOp::Promote | MemberOp::Remove | MemberOp::Demote if !membership.members().contains(call.node) => {
            Some(MemberRefusal::NotAMember)
        }
        MemberOp::Promote if !membership.learners.contains(call.node) => Some(MemberRefusal::NotALearner),
        // Autopilot has its own idea of a learner that is ready.
        MemberOp::Promote if call.caller == Caller::Autopilot => None,
        MemberOp::Promote => lag(call.node, leader),
        MemberOp::Remove | MemberOp::Demote => {
            (membership.voters == call.node.into()).then_some(MemberRefusal::LastVoter)
        }
    };
    refusal.map_or(Ok(()), Err)
}

fn refuse_add(node: NodeId, leader: &NodeView, view: &View) -> Option<MemberRefusal> {
    let Membership { voters, learners, .. } = leader.membership;
    let is_silent = |voter: &NodeId| view.tick - leader.heard[voter.slot()].unwrap_or(leader.since) >= SILENCE;
    let silent: NodeSet = (voters - leader.id.into()).iter().filter(is_silent).collect();
    let max = view.settings.max_learners;
    if leader.membership.members().contains(node) {
        Some(MemberRefusal::AlreadyMember)
    } else if !silent.is_empty() {
        Some(MemberRefusal::Unhealthy { silent })
    } else {
        (learners.len() as u32 >= max).then_some(MemberRefusal::TooManyLearners { learners, max })
    }
}

/// The refusal to promote `learner`, if it is behind the leader.
pub fn lag(learner: NodeId, leader: &NodeView) -> Option<MemberRefusal> {
    let matched = leader.progress_of(learner).map_or(0, |progress| progress.matched);
    let last = leader.log.last().index;
    (matched < last).then_some(MemberRefusal::NotInSync { matched, last })
}

pub fn is_done(call: Call, membership: &Membership) -> bool {
    match call.op {
        MemberOp::AddLearner | MemberOp::Demote => membership.learners.contains(call.node),
        MemberOp::Promote => membership.voters.contains(call.node),
        MemberOp::Remove => !membership.members().contains(call.node),
    }
}

pub fn change_for(call: Call) -> ConfChange {
    let kind = match call.op {
        MemberOp::AddLearner | MemberOp::Demote => ChangeKind::AddLearner,
        MemberOp::Promote => ChangeKind::AddVoter,
        MemberOp::Remove => ChangeKind::Remove,
    };
    ConfChange::single(kind, call.node)
}

/// The current leader, if it would take a change of one member now.
pub fn free_leader(view: &View) -> Option<&NodeView> {
    view.leader().filter(|leader| leader.would_take(&ConfChange::single(ChangeKind::AddLearner, leader.id)))
}
