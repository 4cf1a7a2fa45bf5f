//! The pieces of which futures and `find` both make their moves. They only suggest commands; the crate decides.

use crate::model::{Action, MessageFilter, NodeId, NodeSet, NodeView, Role};
use crate::timeline::World;

/// A copy of a run, on which commands are tried.
pub trait Mover {
    fn world(&self) -> &World;

    /// Returns whether the command made sense.
    fn play(&mut self, action: Action) -> bool;

    /// Ends every fault but a broken rule, and starts every member.
    fn repair(&mut self) {
        let view = self.world().view();
        let members = view.nodes.iter().fold(NodeSet::EMPTY, |all, node| all | node.membership.members());
        for (nodes, command) in [
            (view.nodes_where(|node| node.rejecting.is_some()), Action::Accept as fn(NodeSet) -> Action),
            (view.nodes_where(NodeView::can_resume), Action::Resume),
            (view.nodes_where(|node| !node.is_up()), Action::Restart),
            (members - view.nodes_where(|_| true), Action::Start),
        ] {
            if !nodes.is_empty() {
                self.play(command(nodes));
            }
        }
        if view.cuts.iter().any(|cuts| !cuts.is_empty()) {
            self.play(Action::Heal);
        }
        if self.world().view().messages.iter().any(|flight| flight.held) {
            self.play(Action::Release(MessageFilter::ALL));
        }
    }

    /// Lets only this leader's clock run, until it sends heartbeats.
    fn heartbeat(&mut self, leader: NodeId) {
        self.play(Action::Tick { count: self.world().settings().heartbeat_tick, on: Some(leader.into()) });
    }

    /// Heartbeat replies are what make a leader resend.
    fn catch_up(&mut self, leader: NodeId) {
        self.heartbeat(leader);
        self.play(Action::Settle(None));
    }

    fn deliver_on(&mut self, from: NodeId, to: NodeId) {
        self.play(Action::Deliver(MessageFilter::Matching { from: Some(from), to: Some(to), kind: None }));
    }

    /// Vote requests from an old term are ignored, so let the node with the latest term send one message.
    fn catch_up_term(&mut self, candidate: NodeId) {
        let view = self.world().view_of_nodes();
        let (Some(own), Some(latest)) =
            (view.node(candidate), view.nodes.iter().max_by_key(|node| (node.term, node.is_voter())))
        else {
            return;
        };
        let gap = latest.term - own.term;
        if gap == 0 || (own.role != Role::Leader && view.settings.pre_vote) {
            return;
        }
        let reaches = latest.membership.all_voters().contains(candidate) && latest.is_voter();
        if reaches && (latest.role == Role::Leader || !view.settings.pre_vote) {
            if latest.role == Role::Leader {
                self.heartbeat(latest.id)
            } else {
                self.play(Action::Campaign(latest.id));
            }
            self.deliver_on(latest.id, candidate);
        } else if own.role == Role::Leader {
            // Under pre-vote, a stale heartbeat is answered with the later term.
            self.heartbeat(candidate);
            self.deliver_on(candidate, latest.id);
            self.deliver_on(latest.id, candidate);
        } else {
            self.play(Action::Tick {
                count: gap.saturating_mul(view.settings.long_wait()).min(2_000),
                on: Some(candidate.into()),
            });
        }
        self.play(Action::Drop(MessageFilter::ALL));
    }
}
