//! What the reader is offered to do to each thing, the likeliest first.

use crate::explain::words;
use crate::history::Past;
use crate::model::limits::MAX_CLIENT;
use crate::model::{
    Action, ChangeKind, ClientId, ConfChange, InFlight, KeyRequest, MessageFilter, NodeId, NodeSet, NodeView,
    OperationStatus, OperatorCommand, Pace, Queue, Rejecting, Role, Status, Verb, View, Write,
};

/// Longer than any default election timeout, so that the run shows what waits for a disk and what does not.
const SLOW: Pace = Pace::Delayed(25);

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub label: String,
    pub action: Action,
}

#[derive(Default)]
struct List(Vec<Offer>);

impl List {
    fn add(&mut self, label: &str, action: Action) {
        self.add_if(true, label, action);
    }

    fn add_if(&mut self, applies: bool, label: &str, action: Action) {
        self.0.extend(applies.then(|| Offer { label: label.into(), action }));
    }
}

/// `x=1`, then `x=2`, and so on, past any value that is taken. A lesson's goals count on the entries so far.
pub fn next_write(past: Past, is_lesson: bool) -> Write {
    let writes = || past.operations().iter().filter(|record| !record.request.verb.is_read());
    let made = past.entries().iter().filter(|record| record.entry.write().is_some()).count();
    let first = 1 + if is_lesson { made } else { writes().count() };
    let taken: Vec<usize> = writes()
        .filter(|record| record.request.key == "x" && past.status(record) != OperationStatus::Failed)
        .filter_map(|record| record.request.verb.on(&None).0?.parse().ok().filter(|&value| value >= first))
        .collect();
    let value = (first..).find(|value| !taken.contains(value)).unwrap_or(first);
    Write { key: "x".into(), value: value.to_string().into() }
}

/// The Write button's label, and its command if there is one to give.
pub fn write_button(view: &View, write: Write, has_clients: bool) -> (String, Option<Action>) {
    let label = format!("Write {write}");
    if !has_clients {
        return (label, view.leader().map(|leader| Action::Propose(leader.id, write.into())));
    }
    let deadlines: Vec<_> =
        view.clients.values().filter_map(|client| Some(client.pending.as_ref()?.deadline)).collect();
    match deadlines.iter().min().filter(|_| deadlines.len() == usize::from(MAX_CLIENT)) {
        Some(soonest) => ("No client is idle: let time pass".into(), Some(Action::Run(soonest - view.tick))),
        None => (label, Some(ask(Verb::Set(write.value.as_ref().into()), None))),
    }
}

fn ask(verb: Verb, by: Option<ClientId>) -> Action {
    Action::Ask { request: KeyRequest { key: "x".into(), verb }, by, at: None }
}

pub fn for_node(view: &View, id: NodeId) -> Vec<Offer> {
    let (mut list, only) = (List::default(), NodeSet::from(id));
    let Some(node) = view.node(id) else {
        list.add("Start", Action::Start(only));
        return list.0;
    };
    let (is_up, leads) = (node.is_up(), node.role == Role::Leader);
    let is_cut_off = (view.nodes_where(|_| true) - only).iter().any(|other| view.is_cut(id, other));
    list.add_if(is_up, "Crash", Action::Crash(only));
    list.add_if(!is_up, "Restart", Action::Restart(only));
    list.add_if(!is_up && node.has_backup, "Restore backup", Action::Restore(only));
    list.add_if(node.can_resume(), "Resume", Action::Resume(only));
    list.add_if(!node.broken.is_empty(), "Mend its rules", Action::Mend(only, None));
    list.add_if(node.rejecting.is_some(), "Accept appends", Action::Accept(only));
    list.add_if(
        node.needs_recovery,
        "Recover",
        Action::Operate(OperatorCommand::Recover { nodes: only, attempts: None }),
    );
    list.add_if(is_up && !leads, "Campaign", Action::Campaign(id));
    list.add_if(is_cut_off, "Heal", Action::Heal);
    list.add_if(
        is_up && view.nodes.iter().any(|other| other.id != id && !view.is_cut(id, other.id)),
        "Isolate",
        Action::Isolate(id),
    );
    list.add_if(
        is_up && !leads && node.rejecting.is_none(),
        "Reject appends",
        Action::Reject(only, Rejecting::Discarding),
    );
    list.add_if(is_up && node.frozen.is_none(), "Pause", Action::Pause(only));
    list.add_if(is_up && node.disk_pace == Pace::INSTANT, "Slow its disk", Action::Pace(only, Queue::Disk, SLOW));
    list.add("Wipe disk", Action::Wipe(only));
    list.add_if(is_up, "Compact", Action::Compact { nodes: only, to: None });
    list.add_if(is_up, "Tick", Action::Tick { count: 1, on: Some(only) });
    list.add_if(
        is_up && !leads && node.rejecting != Some(Rejecting::Storing),
        "Store but reject",
        Action::Reject(only, Rejecting::Storing),
    );
    list.add("Back up disk", Action::Backup(only));
    list.add_if(!is_up && node.applied > 0, "Force to be the only voter", Action::Force { nodes: only, voters: only });
    list.0
}

/// The changes that make sense for this node in the leader's configuration.
pub fn for_member(view: &View, id: NodeId) -> Vec<Offer> {
    let (mut list, Some(leader)) = (List::default(), view.leader()) else { return Vec::new() };
    let (is_voter, is_member) = (leader.membership.voters.contains(id), leader.membership.members().contains(id));
    let change = |kind| Action::Conf(leader.id, ConfChange::single(kind, id));
    list.add_if(!is_member, "Add as learner", change(ChangeKind::AddLearner));
    list.add_if(!is_member, "Add as voter", change(ChangeKind::AddVoter));
    list.add_if(is_member && !is_voter, "Promote", change(ChangeKind::AddVoter));
    list.add_if(is_member, "Remove", change(ChangeKind::Remove));
    list.add_if(is_voter, "Demote", change(ChangeKind::AddLearner));
    list.add_if(is_voter && leader.id != id, "Make leader", Action::Transfer { from: leader.id, to: id });
    list.0
}

pub fn for_queues(node: &NodeView) -> Vec<Offer> {
    let (mut list, only) = (List::default(), NodeSet::from(node.id));
    list.add_if(node.unsynced_writes > 0, "Sync one write", Action::Finish(only, Queue::Disk, Some(1)));
    list.add_if(node.applied < node.commit, "Apply one entry", Action::Finish(only, Queue::Apply, Some(1)));
    list.0
}

pub fn for_message(InFlight { message, held, .. }: &InFlight) -> Vec<Offer> {
    let (mut list, filter) = (List::default(), MessageFilter::Id(message.id));
    list.add("Deliver", Action::Deliver(filter));
    list.add("Drop", Action::Drop(filter));
    list.add_if(*held, "Release", Action::Release(filter));
    list.add_if(!held, "Hold", Action::Hold(filter));
    list.add_if(message.entry_count > 0, "Reject", Action::RejectMessage(message.id, Rejecting::Discarding));
    list.add("Duplicate", Action::Duplicate(filter));
    list.add_if(message.entry_count > 0, "Store but reject", Action::RejectMessage(message.id, Rejecting::Storing));
    list.0
}

pub fn for_client(view: &View, id: ClientId) -> Vec<Offer> {
    let (mut list, Some(client)) = (List::default(), view.clients.get(&id)) else { return Vec::new() };
    list.add_if(client.is_isolated, "Heal", Action::Heal);
    list.add_if(!client.is_isolated, "Cut off", Action::IsolateClient(id));
    if let Some(pending) = &client.pending {
        list.add("Wait for its timeout", Action::Run(pending.deadline - view.tick));
    } else {
        list.add("Read x", ask(Verb::Get { local: false }, Some(id)));
        list.add("Add 1 to x", ask(Verb::Add(1), Some(id)));
    }
    list.0
}

pub fn for_cut() -> Vec<Offer> {
    vec![Offer { label: "Heal".into(), action: Action::Heal }]
}

/// Delivers the oldest message that can be.
pub fn one_message(view: &View) -> Option<Action> {
    let frozen = view.frozen();
    let oldest = view.messages.iter().find(|flight| !flight.held && !frozen.contains(flight.message.to))?;
    Some(Action::Deliver(MessageFilter::Id(oldest.message.id)))
}

pub fn for_all_messages(view: &View) -> Vec<Offer> {
    let (mut list, any) = (List::default(), !view.messages.is_empty());
    one_message(view).into_iter().for_each(|action| list.add("Deliver one", action));
    list.add_if(any, "Deliver all", Action::Deliver(MessageFilter::ALL));
    list.add_if(any, "Settle", Action::Settle(None));
    list.add_if(any, "Drop all", Action::Drop(MessageFilter::ALL));
    list.add_if(view.messages.iter().any(|flight| !flight.held), "Hold all", Action::Hold(MessageFilter::ALL));
    list.add_if(view.messages.iter().any(|flight| flight.held), "Release all", Action::Release(MessageFilter::ALL));
    list.add("Tick", Action::Tick { count: 1, on: None });
    list.0
}

/// The end of each trouble that the cluster has.
pub fn cures(view: &View) -> Vec<Offer> {
    let mut list = List::default();
    let mut cure = |verb: &str, nodes: NodeSet, after: &str, action: fn(NodeSet) -> Action| {
        list.add_if(
            !nodes.is_empty(),
            &format!("{verb} {}{after}", words::names(nodes).named(view.names())),
            action(nodes),
        );
    };
    cure("Restart", view.nodes_where(|node| node.status == Status::Down), "", Action::Restart);
    cure("Let", view.nodes_where(|node| node.rejecting.is_some()), " accept again", Action::Accept);
    cure("Resume", view.nodes_where(NodeView::can_resume), "", Action::Resume);
    cure("Mend the rules on", view.nodes_where(|node| !node.broken.is_empty()), "", |nodes| Action::Mend(nodes, None));
    list.add_if(has_cuts(view), "Heal the network", Action::Heal);
    list.0
}

fn has_cuts(view: &View) -> bool {
    view.cuts.iter().any(|cuts| !cuts.is_empty()) || view.clients.values().any(|client| client.is_isolated)
}

/// The usual ways to trouble the whole cluster, after the cures.
pub fn faults(view: &View, past: Past) -> Vec<Offer> {
    let mut list = List(cures(view));
    let Some(leader) = view.leader() else { return list.0 };
    let (id, all) = (leader.id, view.nodes_where(|_| true));
    let followers =
        view.nodes_where(|node| node.id != id && node.is_up() && leader.membership.voters.contains(node.id));
    let has_followers = !followers.is_empty();
    list.add_if(
        has_followers && view.nodes.iter().all(|node| node.rejecting.is_none()),
        "Make every follower reject",
        Action::Reject(followers, Rejecting::Discarding),
    );
    list.add(&format!("Crash the leader, {}", view.name(id)), Action::Crash(id.into()));
    let minority = [id]
        .into_iter()
        .chain(followers.iter())
        .take(leader.membership.voters.len().saturating_sub(1) / 2)
        .collect::<NodeSet>()
        | id.into();
    let split = format!("Cut {} off from the rest", words::names(minority).named(view.names()));
    list.add_if(has_followers && !has_cuts(view), &split, Action::Partition(vec![minority, all - minority]));
    let quick = followers - view.nodes_where(NodeView::can_resume);
    list.add_if(!quick.is_empty(), "Slow the followers' disks", Action::Pace(quick, Queue::Disk, SLOW));
    let open = leader.log.entries.last().filter(|entry| entry.index > leader.commit && entry.write().is_some());
    if let Some((rival, entry)) = open.and_then(|entry| (followers - past.holders(entry)).first().zip(open)) {
        list.add(
            &format!("Have {rival}, which lacks {}, campaign", words::short_label(entry, 10)),
            Action::Campaign(rival),
        );
    }
    list.0
}
