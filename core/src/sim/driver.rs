//! Gives a running host one tick, message or command, and then runs its phases.

use super::guard::{self, Hazard};
use super::host::membership_after;
use super::injection::{self, Injection};
use super::network::Envelope;
use super::observer::{Before, Input, Stepped};
use super::phases::{Forced, Phases};
use super::wire::{self, Store};
use crate::model::{
    Breach, BreakableRule, EventKind, Frozen, Halt, InFlight, Index, Message, MessageKind, NoCampaign, NodeCommand,
    Payload, ProgressState, Proposal, Queue, Read, Reception, Rejecting, Request, Role,
};
use raft::SnapshotStatus;
use raft::eraftpb as pb;
use std::rc::Rc;

const NOT_FROZEN: &str = "a command waits while its node restores a snapshot";

/// A call returns an error where the crate would have panicked, and was not made.
pub struct Driver<'a>(pub Phases<'a>);

impl Driver<'_> {
    /// Finishes whatever has fallen due, and then any commands that waited for a thaw.
    pub fn catch_up(&mut self) -> Result<(), Halt> {
        self.finish(Forced::default())
    }

    fn finish(&mut self, forced: Forced) -> Result<(), Halt> {
        if self.0.process.is_paused {
            return Ok(());
        }
        self.0.finish_due(Vec::new(), forced)?;
        self.0.run(&Input::NONE)?;
        if self.0.process.waiting_commands.is_empty() || self.0.process.frozen().is_some() {
            return Ok(());
        }
        let mut waiting = Rc::unwrap_or_clone(std::mem::take(&mut self.0.process.waiting_commands)).into_iter();
        self.0.recorder.charge_scan(waiting.len());
        let mut outcome = Ok(());
        while outcome.is_ok()
            && self.0.process.frozen().is_none()
            && let Some(command) = waiting.next()
        {
            outcome = self.perform(command);
        }
        self.0.process.waiting_commands = Rc::new(waiting.collect());
        outcome
    }

    pub fn tick(&mut self) -> Result<(), Halt> {
        let process = &mut *self.0.process;
        if process.frozen().is_some() {
            return Ok(());
        }
        let timeout = process.election_timeout(self.0.faults);
        if process.host.raft().election_elapsed + 1 >= timeout as usize {
            self.foresee_campaign()?;
        } else if process.host.role() != Role::Leader
            && process.notes.reads.is_empty()
            && !process.host.raw().has_ready()
        {
            // Most ticks only move a timer, and leave nothing to observe.
            process.host.tick_unguarded(timeout);
            return Ok(());
        }
        let host = &mut self.0.process.host;
        let before = Before::of(host);
        host.tick_unguarded(timeout);
        self.follow_up(before, &Input { timeout: Some(timeout), ..Input::NONE })
    }

    pub fn receive(&mut self, envelope: Envelope, rejecting: Option<Rejecting>) -> Result<(), Halt> {
        let (InFlight { message: as_sent, payload, .. }, mut wire) = envelope.open();
        let broken = self.0.faults.broken;
        let (renewed, old_reply) = injection::old_reply_as_new(broken, &self.0.process.host, &as_sent).unzip();
        let message = renewed.inspect(|renewed| wire.term = renewed.term.into()).unwrap_or(as_sent);
        if let Some(hazard) = guard::hazard(self.0.process, &message) {
            let (reception, outcome) = match hazard {
                Hazard::Skip(guard) => (Reception::Guarded(guard), Ok(())),
                Hazard::Fatal(halt) => (Reception::Handled, Err(halt)),
            };
            self.0.recorder.record(EventKind::Delivered(as_sent, reception));
            old_reply.into_iter().for_each(|breach| self.0.observer().breached(breach));
            return outcome;
        }
        let calls_to_campaign = guard::calls_to_campaign(&self.0.process.host, &message);
        let input = self.0.observer().input(Some(message), payload);
        let host = &mut self.0.process.host;
        let before = Before { sender_progress: host.progress_of(message.from), ..Before::of(host) };
        let rejecting = rejecting.or(self.0.faults.rejecting);
        let rejecting = rejecting.filter(|_| message.entry_count > 0 && message.term >= before.term);
        if rejecting == Some(Rejecting::Discarding) {
            wire.entries.clear();
        }
        // The crate names a transfer's target in `from`.
        let transferee = wire::node(wire.from).filter(|_| message.kind == MessageKind::TransferLeader);

        let last_entry = wire.entries.last().filter(|_| broken.contains(BreakableRule::KeepMatchingEntries)).cloned();
        let injection = (!broken.is_empty()).then(|| Injection::apply(broken, host, &message, &mut wire));
        let result = host.step_unguarded(*wire);
        let mut breaches = injection.map(|injection| injection.breaches(host, &message)).unwrap_or_default();
        breaches.extend(old_reply);
        let last_entry = last_entry.filter(|_| message.kind == MessageKind::Append);
        breaches.extend(last_entry.and_then(|last| injection::cut_log(host, &message, last)));
        let counts = broken.contains(BreakableRule::CommitOwnTerm) && message.kind == MessageKind::AppendReply;
        let counted = if counts && host.role() == Role::Leader { injection::commit_by_count(host) } else { Ok(None) };
        let stepped = Stepped { as_sent, result, rejecting, transferee, breaches };
        self.0.observer().delivered(&message, &input.payload, &before, stepped);
        if let Some(index) = counted? {
            self.0.observer().committed_by_count(index);
        }
        if rejecting.is_some() {
            self.0.process.host.outbox().iter_mut().for_each(|reply| turn_into_rejection(reply, &message));
        }
        if calls_to_campaign {
            self.note_ignored_campaign();
        }
        self.follow_up(before, &input)
    }

    pub fn command(&mut self, command: NodeCommand) -> Result<(), Halt> {
        match (self.0.process.frozen(), &command) {
            // `sync` is the disk's doing, and is what such a node is waiting for.
            (None, _) | (Some(Frozen::OnDisk | Frozen::OnSnapshot), NodeCommand::Finish(Queue::Disk, _)) => {
                self.perform(command)
            }
            (Some(why), _) => {
                Rc::make_mut(&mut self.0.process.waiting_commands).push(command.clone());
                self.0.recorder.record(EventKind::CommandWaits { node: self.0.process.host.id, command, why });
                Ok(())
            }
        }
    }

    fn perform(&mut self, command: NodeCommand) -> Result<(), Halt> {
        let (before, mut input) = (Before::of(&self.0.process.host), Input::NONE);
        match command {
            NodeCommand::Finish(queue, count) => return self.finish_some(queue, count),
            NodeCommand::Campaign => self.campaign()?,
            NodeCommand::Propose(proposal) => input = self.propose(proposal),
            NodeCommand::Read(read) => input = self.read(read),
            NodeCommand::Compact(to) => self.compact(to),
            NodeCommand::Transfer(to) => {
                self.0.process.host.transfer_leader(wire::raft_id(to));
                self.0.observer().transfer_asked(to, &before);
            }
            NodeCommand::ReportUnreachable(to) => {
                let host = &mut self.0.process.host;
                let probes = host.progress_of(to).is_some_and(|progress| progress.state == ProgressState::Replicate);
                host.report_unreachable(wire::raft_id(to));
                self.0.recorder.record(EventKind::Unreachable { node: host.id, to, probes });
            }
            NodeCommand::ReportSnapshot { to, arrived } => {
                let status = if arrived { SnapshotStatus::Finish } else { SnapshotStatus::Failure };
                self.0.process.host.report_snapshot(wire::raft_id(to), status);
            }
        }
        self.follow_up(before, &input)
    }

    fn follow_up(&mut self, before: Before, input: &Input) -> Result<(), Halt> {
        if self.0.observer().called(&before, input) {
            self.0.redraw_timeout();
            let has_campaigned = self.0.process.host.role() != Role::Follower && before.role != Role::Leader;
            if let Some(ticks) =
                input.timeout.filter(|_| has_campaigned && self.0.breaks(BreakableRule::RandomTimeouts))
            {
                let most = *self.0.process.host.settings().timeouts().end();
                self.0.observer().breached(Breach::SameTimeout(ticks, most));
            }
        }
        self.0.run(input)
    }

    fn finish_some(&mut self, queue: Queue, count: Option<u32>) -> Result<(), Halt> {
        let host = &self.0.process.host;
        let most = count.map_or(usize::MAX, |count| count as usize);
        let (waiting, forced) = match queue {
            Queue::Disk => (host.backlog().unsynced.len(), Forced { writes: most, entries: 0 }),
            Queue::Apply => (host.backlog().unapplied.len(), Forced { writes: 0, entries: most }),
        };
        if waiting == 0 {
            self.0.recorder.record(EventKind::NothingWaits { node: host.id, queue });
        }
        self.finish(forced)
    }

    fn campaign(&mut self) -> Result<(), Halt> {
        let host = &self.0.process.host;
        let (node, term) = (host.id, host.term());
        if host.role() == Role::Leader {
            self.0.recorder.record(EventKind::AlreadyLeads { node, term });
        } else if !host.is_voter() {
            self.0.recorder.record(EventKind::CampaignIgnored { node, why: NoCampaign::NotAVoter });
            return Ok(());
        }
        self.foresee_campaign()?;
        self.0.process.host.campaign_unguarded();
        Ok(())
    }

    fn foresee_campaign(&mut self) -> Result<(), Halt> {
        let host = &self.0.process.host;
        if host.role() == Role::Leader || !host.is_voter() {
            return Ok(());
        }
        self.note_ignored_campaign();
        guard::campaign(self.0.process).map_or(Ok(()), Err)
    }

    /// Only a log line of the crate's would show it.
    fn note_ignored_campaign(&mut self) {
        let host = &self.0.process.host;
        self.0.recorder.charge_copy((host.commit() - host.applied()) as usize);
        if let Some(index) = self.0.process.unapplied_change() {
            self.0
                .recorder
                .record(EventKind::CampaignIgnored { node: host.id, why: NoCampaign::UnappliedChange(index) });
        }
    }

    fn propose(&mut self, proposal: Rc<Proposal>) -> Input {
        let input = self.0.observer().input(None, Payload::Proposal(proposal.clone()));
        let host = self.0.process.host.with_next_id(wire::request_id(proposal.id));
        let result = match &proposal.request {
            Request::Write(write) => host.propose(wire::command(write), None),
            Request::Operation(operation) => host.propose(wire::command(&operation.request), wire::session(operation)),
            Request::Conf(change) => host.propose_change(wire::conf_change(change)),
        };
        self.0.observer().client_proposed(&proposal, result.is_ok());
        if result.is_ok() && self.0.breaks(BreakableRule::AnswerAfterApply) {
            self.0.observer().answered_early(&proposal);
        }
        input
    }

    fn read(&mut self, read: Rc<Read>) -> Input {
        if !read.local {
            self.0.process.host.with_next_id(wire::request_id(read.context)).read().expect(NOT_FROZEN);
        }
        self.0.observer().client_read(&read);
        Input { payload: Payload::Read(read), ..Input::NONE }
    }

    fn compact(&mut self, to: Option<Index>) {
        let store = match to {
            Some(index) => self.store_as_of(index),
            None => self.0.process.host.store().clone(),
        };
        let compaction = self.0.process.host.compact(store.to_snapshot()).expect(NOT_FROZEN);
        let described = self.0.observer().compacted(&store);
        self.0.disk.compact(&compaction, described);
    }

    /// The clone of its store that the host would have taken at `index`, had it known.
    fn store_as_of(&mut self, index: Index) -> Store {
        let (host, log) = (&self.0.process.host, &self.0.process.notes.log);
        let (mut store, mut membership) = (wire::store_in(&host.log().snapshot), log.snapshot.membership);
        // While the command waited, a later snapshot may have come.
        let last = index.max(log.snapshot.last.index);
        let entries = host.log().entries_between(log.first_index().into(), u64::from(last) + 1);
        for (entry, described) in entries.iter().zip(log.entries.iter()) {
            drop(store.apply(entry).expect("the host has applied these very bytes"));
            membership = described.conf_change().map_or(membership, |change| membership_after(membership, change));
        }
        self.0.recorder.charge_copy(entries.len());
        Store { membership: wire::conf_state(&membership), ..store }
    }
}

/// Answering without stepping the append causes an endless storm, and stepping it
/// without saving makes the follower acknowledge entries that it lacks. So the
/// follower really handles the append, and only its answer is changed.
fn turn_into_rejection(reply: &mut pb::Message, append: &Message) {
    if reply.get_msg_type() == pb::MessageType::MsgAppendResponse && !reply.reject {
        reply.reject = true;
        reply.index = (append.index + append.entry_count).into();
        reply.reject_hint = append.index.into();
    }
}
