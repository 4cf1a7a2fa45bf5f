//! Handles the `Ready`s that follow one call into a node, in the one order
//! that the crate survives: persist, apply, send, then step down if removed.

use super::network::{Envelope, Network};
use super::process::Process;
use super::recorder::Recorder;
use super::roles::Before;
use super::{Rng, wire};
use crate::model::*;
use raft::eraftpb as pb;
use std::rc::Rc;

/// One call into a running node, and everything that follows from it.
pub struct Turn<'a> {
    pub process: &'a mut Process,
    pub rng: &'a mut Rng,
    pub recorder: &'a mut Recorder,
    pub network: &'a mut Network,
    pub settings: &'a Settings,
    pub before: Before,
}

/// What went into the call, which says where new entries and snapshots came from.
pub struct Input {
    pub message: Option<Message>,
    pub cargo: Cargo,
    /// Why a leader would ignore a conf change, as things stood before the call.
    pub ignoring: Option<IgnoredBecause>,
    /// Whether to turn the node's acceptance of this append into a rejection.
    pub force_reject: bool,
}

impl Input {
    pub const NONE: Self = Self { message: None, cargo: Cargo::None, ignoring: None, force_reject: false };

    pub fn message(&self) -> Option<&Message> {
        self.message.as_ref()
    }
}

impl Turn<'_> {
    pub fn tick(self) {
        // The crate redraws its timeout from `thread_rng` at moments of its own choosing.
        self.process.raw.raft.set_randomized_election_timeout(self.process.app.election_timeout as usize);
        self.process.raw.tick();
        self.finish(&Input::NONE);
    }

    pub fn campaign(self) {
        if self.before.role == Role::Leader {
            self.recorder.record(What::AlreadyLeads { node: self.process.id, term: self.before.term });
        }
        // It only fails on messages that `campaign` does not send.
        let _ = self.process.raw.campaign();
        self.finish(&Input::NONE);
    }

    pub fn compact(self) {
        let disk = self.process.raw.mut_store();
        disk.compact();
        self.recorder.charge_snapshot(&disk.machine);
        self.recorder.charge_scan(disk.log.entries.len());
        let index = disk.applied();
        self.recorder.record(What::Compacted { node: self.process.id, index });
    }

    pub fn finish(mut self, input: &Input) {
        self.record_role_change(input);
        while self.process.raw.has_ready() {
            self.handle_ready(input);
        }
        self.answer_reads();
        self.recorder.record_crate_log(self.process.id);
    }

    fn handle_ready(&mut self, input: &Input) {
        let mut ready = self.process.raw.ready();
        let mut messages = ready.take_messages();
        messages.append(&mut ready.take_persisted_messages());
        let committed = ready.take_committed_entries();
        self.process.app.last_ready = Some(ReadySummary {
            tick: self.recorder.tick,
            hard_state: ready.hs().is_some(),
            snapshot: !ready.snapshot().is_empty(),
            entries: ready.entries().len(),
            committed_entries: committed.len(),
            messages: messages.len(),
            read_states: ready.read_states().len(),
        });

        if !ready.snapshot().is_empty() {
            self.install_snapshot(input);
        }
        self.persist_entries(ready.entries(), input);
        if let Some(hard_state) = ready.hs() {
            self.process.raw.mut_store().hard_state = hard_state.clone();
        }
        for state in ready.take_read_states() {
            self.confirm_read(&state);
        }
        let number = ready.number();
        self.process.raw.advance_append_async(ready);
        self.process.raw.on_persist_ready(number);

        if let (Some(first), Some(last)) = (committed.first(), committed.last()) {
            self.apply(first.index as Index, last.index as Index);
        }
        self.send(messages, input);
        self.process.raw.advance_apply();
        self.step_down_if_not_a_voter();
    }

    fn install_snapshot(&mut self, input: &Input) {
        let (Cargo::Snapshot(snapshot), Some(message)) = (&input.cargo, input.message()) else { return };
        let dropped = self.process.raw.mut_store().install(snapshot.clone());
        for entry in dropped.iter().filter(|entry| !snapshot.covers(entry)) {
            self.record_overwrite(entry.clone(), Replacement::Snapshot(snapshot.last.index), message);
        }
        self.recorder.charge_snapshot(snapshot);
        self.recorder.record(What::Restored { node: self.process.id, snapshot: snapshot.clone() });
    }

    fn persist_entries(&mut self, entries: &[pb::Entry], input: &Input) {
        let Some(first) = entries.first().map(|entry| entry.index as Index) else { return };
        let node = self.process.id;
        match input.message().filter(|message| message.kind == MessageKind::Append) {
            Some(message) => {
                let arrived = &input.cargo.entries()[(first - message.index - 1) as usize..];
                let removed = self.process.raw.mut_store().truncate(first);
                for (nth, entry) in removed.into_iter().enumerate() {
                    let by = arrived.get(nth).cloned().map_or(Replacement::ConflictAt(first), Replacement::Entry);
                    self.record_overwrite(entry, by, message);
                }
                for entry in arrived {
                    self.process.raw.mut_store().append(entry.clone());
                    self.recorder.record(What::Stored { node, entry: entry.clone() });
                }
            }
            None => {
                for made in entries {
                    let (index, term) = (made.index as Index, made.term as Term);
                    let payload = payload_of(made, input);
                    let entry = Rc::new(Entry { key: self.recorder.next_entry(), index, term, author: node, payload });
                    self.process.raw.mut_store().append(entry.clone());
                    self.recorder.record(What::Appended { node, entry, config: self.process.config() });
                }
            }
        }
    }

    fn record_overwrite(&mut self, entry: Rc<Entry>, by: Replacement, message: &Message) {
        let node = self.process.id;
        self.recorder.record(What::Overwritten { node, entry, by, leader: message.from, term: message.term });
    }

    fn apply(&mut self, first: Index, last: Index) {
        let node = self.process.id;
        let entries = self.process.disk().entries_between(first, last + 1).to_vec();
        let quorum = (self.process.role() == Role::Leader).then(|| (self.process.acks(last), self.process.config()));
        let (term, last) = (self.process.term(), entries[entries.len() - 1].clone());
        self.recorder.record(What::Committed { node, term, first, last, quorum });
        for entry in entries {
            if let Some(change) = entry.conf_change() {
                self.apply_conf_change(change, entry.clone());
            }
            self.process.raw.mut_store().apply(&entry);
            self.answer_client(&entry);
        }
    }

    fn apply_conf_change(&mut self, change: &ConfChange, entry: Rc<Entry>) {
        let node = self.process.id;
        match self.process.raw.apply_conf_change(&wire::conf_change(change)) {
            Ok(state) => {
                let config = wire::config(&state);
                self.process.raw.mut_store().machine.config = config;
                self.recorder.record(What::ConfApplied { node, entry, config });
            }
            Err(error) => self.recorder.record(What::ConfFailed { node, entry, error: error.to_string().into() }),
        }
    }

    fn send(&mut self, mut messages: Vec<pb::Message>, input: &Input) {
        // The crate broadcasts in hash order, which differs between 32 and 64 bits.
        let recipients: NodeSet = messages.iter().filter_map(|message| wire::node(message.to)).collect();
        let mut in_order = Vec::with_capacity(messages.len());
        for to in recipients.iter().map(wire::raft_id) {
            in_order.extend(messages.extract_if(.., |message| message.to == to));
        }
        for mut outgoing in in_order {
            if let Some(append) = input.message().filter(|_| input.force_reject) {
                turn_into_rejection(&mut outgoing, append);
            }
            let Some(message) = wire::message(self.recorder.next_message(), self.process.id, &outgoing) else {
                continue;
            };
            let cargo = self.cargo_for(&message, input);
            self.recorder.work += u64::from(message.entry_count);
            self.recorder.record(What::Sent(message));
            self.network.in_flight.push(Envelope::new(message, cargo, outgoing));
        }
    }

    fn cargo_for(&mut self, message: &Message, input: &Input) -> Cargo {
        let disk = self.process.disk();
        match message.kind {
            MessageKind::Append if message.entry_count > 0 => {
                let carried = message.carried();
                Cargo::Entries(disk.entries_between(*carried.start(), carried.end() + 1).into())
            }
            MessageKind::Snapshot => disk
                .take_offered(message.index)
                .inspect(|snapshot| self.recorder.charge_snapshot(snapshot))
                .map_or(Cargo::None, Cargo::Snapshot),
            MessageKind::Propose | MessageKind::ReadIndex => input.cargo.clone(),
            _ => Cargo::None,
        }
    }
}

/// Says what a leader's new entry is, from the entry itself and the call that made it.
fn payload_of(made: &pb::Entry, input: &Input) -> Payload {
    let is_change = made.entry_type == pb::EntryType::EntryConfChangeV2;
    // Proposals carry a context, which tells a client's leave-joint from the leader's own.
    match (&input.cargo, input.ignoring) {
        (Cargo::Proposal(proposal), _) if !made.context.is_empty() => Payload::Proposed(proposal.clone()),
        _ if is_change => Payload::AutoLeave,
        (Cargo::Proposal(proposal), Some(why)) => Payload::Ignored(proposal.clone(), why),
        _ => Payload::Empty,
    }
}

/// Answering without stepping the append causes an endless storm, and stepping it
/// without saving makes the follower acknowledge entries that it lacks. So the
/// follower really handles the append, and only its answer is changed.
fn turn_into_rejection(reply: &mut pb::Message, append: &Message) {
    if reply.msg_type == pb::MessageType::MsgAppendResponse && !reply.reject {
        reply.reject = true;
        reply.index = (append.index + append.entry_count).into();
        reply.reject_hint = append.index.into();
    }
}
