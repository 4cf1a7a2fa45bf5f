//! What each command does to a cluster.

use super::cluster::Cluster;
use super::delivery::is_bound_for;
use super::disk::Disk;
use super::node::Surroundings;
use super::process::Faults;
use crate::model::{
    Action, Cause, ClientEvent, EventKind, LinkChange, Links, Loss, NodeCommand, NodeSet, Pace, Queue, Refusal,
    Rejecting, Request,
};

impl Cluster {
    /// Does one step of an action that has passed [`super::check`]: one tick of `tick`,
    /// one round of `run`, one wave of `settle`, or the whole of any other.
    pub fn step(&mut self, action: &Action, cause: Cause) -> Result<(), Refusal> {
        self.recorder.cause = cause;
        self.recorder.work += 1;
        self.recorder.charge_scan(self.network.in_flight.len());
        let settings = self.settings;
        match action {
            Action::Tick { on, .. } => self.tick_nodes(*on),
            Action::Run(_) | Action::RunBetween(..) => self.run_round()?,
            Action::Settle(recipients) => self.deliver(|flight| is_bound_for(flight, *recipients), None)?,
            Action::Deliver(filter) => self.deliver(|flight| flight.is_deliverable_by(filter), None)?,
            Action::RejectMessage(id, how) => self.deliver(|flight| flight.message.id == *id, Some(*how))?,
            Action::Drop(filter) => self.lose_all(|flight| filter.matches(&flight.message), Loss::Dropped),
            Action::Duplicate(filter) => self.duplicate(filter),
            Action::Hold(filter) => self.set_held(filter, true),
            Action::Release(filter) => self.set_held(filter, false),
            Action::Partition(groups) => self.change_links(LinkChange::Partitioned(groups.clone())),
            Action::Isolate(node) => self.change_links(LinkChange::Isolated(*node)),
            Action::Cut { from, to } => self.change_links(LinkChange::Cut { from: *from, to: *to }),
            Action::Heal => {
                self.clients.all.values_mut().for_each(|client| client.is_isolated = false);
                self.change_links(LinkChange::Healed);
            }
            Action::Network(links, conditions) => {
                self.network.conditions.set(*links, *conditions);
                self.recorder.record(EventKind::ConditionsSet(*links, *conditions));
            }
            Action::NetworkBetween(groups, conditions) => {
                Links::between(groups).for_each(|link| self.network.conditions.set(link, *conditions));
                self.recorder.record(EventKind::ConditionsSetBetween(groups.clone(), *conditions));
            }
            Action::Unreachable { from, to } => self.command(*from, NodeCommand::ReportUnreachable(*to)),
            Action::Campaign(node) => self.command(*node, NodeCommand::Campaign),
            Action::Timeout(node, ticks) => {
                self.recorder.record(EventKind::TimeoutSet { node: *node, ticks: *ticks });
                self.set_faults((*node).into(), |faults| faults.pinned_timeout = *ticks);
            }
            Action::Propose(node, write) => self.propose(*node, Request::Write(write.clone())),
            Action::Conf(node, change) => self.propose(*node, Request::Conf(change.clone())),
            Action::Read { node, key, local } => self.read(*node, key.clone(), *local, None),
            Action::Ask { request, by, at } => self.begin(request, *by, *at),
            Action::Client(client, settings) => {
                self.clients.get_mut(*client).settings = *settings;
                self.recorder.record(EventKind::Client(ClientEvent::Configured(*client, *settings)));
            }
            Action::IsolateClient(client) => {
                self.clients.get_mut(*client).is_isolated = true;
                self.recorder.record(EventKind::Client(ClientEvent::Isolated(*client)));
            }
            Action::Transfer { from, to } => self.command(*from, NodeCommand::Transfer(*to)),
            Action::Compact { nodes, to } => {
                nodes.iter().for_each(|node| self.command(node, NodeCommand::Compact(*to)))
            }
            Action::Finish(nodes, queue, count) => {
                nodes.iter().for_each(|node| self.command(node, NodeCommand::Finish(*queue, *count)));
            }
            Action::Pace(nodes, queue, pace) => self.set_pace(*nodes, *queue, *pace),
            Action::Pause(nodes) => {
                self.recorder.record(EventKind::Paused(*nodes));
                self.for_each(*nodes, |node, _| node.set_paused(true));
            }
            Action::Resume(nodes) => self.resume(*nodes),
            Action::Reject(nodes, how) => self.set_rejecting(*nodes, Some(*how)),
            Action::Accept(nodes) => self.set_rejecting(*nodes, None),
            Action::Crash(nodes) => self.for_each(*nodes, |node, Surroundings { recorder, .. }| node.crash(recorder)),
            Action::Restart(nodes) => self.restart(*nodes),
            Action::Backup(nodes) => self.for_each(*nodes, |node, around| node.back_up(around.recorder)),
            Action::Restore(nodes) => self.restore(*nodes),
            Action::Force { nodes, voters } => {
                self.for_each(*nodes, |node, around| node.force(*voters, around.recorder))
            }
            Action::Wipe(nodes) => self.for_each(*nodes, |node, around| node.wipe(&settings, around.recorder)),
            Action::Start(nodes) => nodes.iter().for_each(|node| {
                let disk = Disk::empty(&settings);
                self.recorder.record(EventKind::Started(node, disk.emptiness().expect("the disk is new")));
                self.add_node(node, disk);
            }),
            Action::Break(nodes, rule) => {
                self.recorder.record(EventKind::RuleBroken(*nodes, *rule));
                self.set_faults(*nodes, |faults| faults.broken = faults.broken.with(*rule));
            }
            Action::Mend(nodes, rule) => {
                self.recorder.record(EventKind::RuleMended(*nodes, *rule));
                self.set_faults(*nodes, |faults| faults.broken = faults.broken.mending(*rule));
            }
            Action::Operate(_) => {}
        }
        if action.is_run() || matches!(action, Action::Tick { .. }) {
            self.time_out_clients();
        }
        self.check_limits().and_then(|()| self.check_withheld_messages())
    }

    fn restart(&mut self, nodes: NodeSet) {
        let (settings, is_forced) = (self.settings, self.nodes.iter().any(|node| node.ever_forced));
        let rivals = |cluster: &Self| is_forced.then(|| cluster.view_of_nodes().rival_clusters()).flatten();
        let was_one = rivals(self).is_none();
        self.for_each(nodes, |node, around| node.restart(settings, around));
        if let Some(clusters) = rivals(self).filter(|_| was_one) {
            self.recorder.record(EventKind::Split(clusters));
        }
    }

    fn restore(&mut self, nodes: NodeSet) {
        let view = self.view_of_nodes();
        self.for_each(nodes, |node, around| {
            let counted = view.leader().and_then(|leader| Some((leader.id, leader.progress_of(node.id)?.matched)));
            node.restore(counted, around.recorder);
        });
    }

    fn change_links(&mut self, change: LinkChange) {
        self.network.change_links(&change);
        self.recorder.record(EventKind::Links(change));
    }

    fn set_rejecting(&mut self, nodes: NodeSet, how: Option<Rejecting>) {
        self.recorder.record(EventKind::RejectingSet(nodes, how));
        self.set_faults(nodes, |faults| faults.rejecting = how);
    }

    fn set_pace(&mut self, nodes: NodeSet, queue: Queue, pace: Pace) {
        self.recorder.record(EventKind::PaceSet(nodes, queue, pace));
        self.set_faults(nodes, |faults| match queue {
            Queue::Disk => faults.disk_pace = pace,
            Queue::Apply => faults.apply_pace = pace,
        });
    }

    fn resume(&mut self, nodes: NodeSet) {
        self.recorder.record(EventKind::Resumed(nodes));
        self.for_each(nodes, |node, _| node.set_paused(false));
        self.set_faults(nodes, |faults| (faults.disk_pace, faults.apply_pace) = (Pace::INSTANT, Pace::INSTANT));
    }

    fn set_faults(&mut self, nodes: NodeSet, change: impl Fn(&mut Faults)) {
        self.for_each(nodes, |node, around| {
            change(&mut node.faults);
            node.drive(around, |driver| driver.catch_up());
        });
    }
}
