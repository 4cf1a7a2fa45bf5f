//! Calls a host's phases as its disk and its store allow. A real program calls them in a row.
//! Here a write or an entry may have to wait, and the loop goes on without it.
//! A node that breaks one of the application's rules has that step skipped or replaced here.

use super::clients::Clients;
use super::disk::Disk;
use super::guard;
use super::network::{Envelope, Network};
use super::observer::{Before, Input, Observer};
use super::process::{Faults, Process};
use super::recorder::Recorder;
use super::rng::Rng;
use crate::model::{Breach, BreakableRule, Halt, Index, Pace, Role, Settings, StepDown, Tick};
use raft::eraftpb as pb;

const OWN_BYTES: &str = "every entry and snapshot was encoded by a host";
/// One call makes a handful of `Ready`s, unless each causes the next for ever.
const MOST_BATCHES: u32 = 12;

/// A running node, with all that its phases touch.
pub struct Phases<'a> {
    pub process: &'a mut Process,
    pub disk: &'a mut Disk,
    pub faults: &'a Faults,
    pub rng: &'a mut Rng,
    pub network: &'a mut Network,
    pub clients: &'a mut Clients,
    pub recorder: &'a mut Recorder,
}

/// How many writes and entries a script has told a node to finish, whether or not they are due.
#[derive(Clone, Copy, Default)]
pub struct Forced {
    pub writes: usize,
    pub entries: usize,
}

pub fn draw_election_timeout(rng: &mut Rng, settings: &Settings) -> Tick {
    let (least, most) = settings.timeouts().into_inner();
    least + rng.below(most - least + 1)
}

impl Phases<'_> {
    pub fn observer(&mut self) -> Observer<'_> {
        Observer {
            host: &self.process.host,
            notes: &mut self.process.notes,
            clients: self.clients,
            recorder: self.recorder,
        }
    }

    pub fn redraw_timeout(&mut self) {
        self.process.drawn_timeout = draw_election_timeout(self.rng, self.process.host.settings());
    }

    /// Takes every `Ready` that follows from `input`, and finishes as much of each as is due.
    pub fn run(&mut self, input: &Input) -> Result<(), Halt> {
        let mut batches = 0;
        while !self.process.is_blocked() && self.process.host.raw().has_ready() {
            let messages = self.take_ready(input);
            self.finish_due(messages, Forced::default())?;
            batches += 1;
            if batches > MOST_BATCHES && self.breaks(BreakableRule::ApplyEmptyEntries) && self.is_all_told() {
                return Err(Halt::EndlessLoop);
            }
        }
        if !self.process.notes.reads.is_empty() && !self.process.is_blocked() {
            self.answer_reads();
        }
        self.observer().reads_wait();
        self.recorder.record_crate_log(self.process.host.id);
        Ok(())
    }

    pub fn breaks(&self, rule: BreakableRule) -> bool {
        self.faults.broken.contains(rule)
    }

    fn is_all_told(&self) -> bool {
        self.process.notes.told_commit == self.process.host.commit()
    }

    /// Phase 4.
    fn answer_reads(&mut self) {
        self.recorder.charge_scan(self.process.host.backlog().requests.confirmed_reads());
        for id in self.process.host.due_reads() {
            self.observer().read_answered(id);
        }
        if self.breaks(BreakableRule::ApplyBeforeRead) {
            for id in self.process.host.unguarded_backlog().requests.take_reads_up_to(u64::MAX) {
                self.observer().read_answered_early(id);
            }
        }
    }

    /// Phase 1. Returns the messages that need not wait.
    fn take_ready(&mut self, input: &Input) -> Vec<pb::Message> {
        // The crate broadcasts in hash order, which differs between 32 and 64 bits.
        self.process.host.outbox().sort_by_key(|message| message.to);
        let before = self.observer().before_batch(input);
        let Some(mut batch) = self.process.host.take_ready() else { return Vec::new() };
        if let Some(hard_state) = batch.write.hard_state.as_mut().filter(|_| self.breaks(BreakableRule::SaveVote)) {
            hard_state.vote = raft::INVALID_ID;
        }
        let is_instant = self.faults.disk_pace == Pace::INSTANT;
        let mut early = 0;
        if self.breaks(BreakableRule::SyncBeforeSend) && !is_instant {
            let unsynced = &mut self.process.host.unguarded_backlog().unsynced;
            let must_wait = unsynced.iter().any(|unsynced| unsynced.write.must_sync);
            let held: Vec<_> = unsynced.iter_mut().flat_map(|unsynced| unsynced.messages.drain(..)).collect();
            self.recorder.charge_scan(unsynced.len());
            early = if must_wait { held.len() } else { 0 };
            batch.messages.splice(..0, held);
        }
        let write = self.observer().batch_taken(before, batch.write, batch.messages.len(), input, is_instant);
        self.observer().sent_unsynced(early);

        let Process { host, queued_at, .. } = &mut *self.process;
        if write.snapshot.is_some() {
            queued_at.clear();
        }
        queued_at.resize(host.backlog().unapplied.len(), self.recorder.tick);
        self.disk.queue(write);
        batch.messages
    }

    /// Phases 2 and 3. No time passes in them, so `messages` leave together with those that the
    /// syncs set free, and a run's events tell what a node did before what it said.
    pub fn finish_due(&mut self, mut messages: Vec<pb::Message>, forced: Forced) -> Result<(), Halt> {
        self.sync_due(forced.writes, &mut messages)?;
        self.apply_due(forced.entries);
        for message in messages {
            let sent = self.observer().sent();
            self.network.in_flight.push(Envelope::new(sent.message, sent.payload, sent.shared_entries, message));
        }
        self.step_down_if_removed();
        Ok(())
    }

    fn step_down_if_removed(&mut self) {
        let host = &self.process.host;
        if host.role() != Role::Leader || host.is_voter() {
            return;
        }
        if self.breaks(BreakableRule::StepDownWhenRemoved) {
            return self.observer().stays_leader();
        }
        let before = Before::of(host);
        let why = if self.process.notes.overstayed_in == Some(before.term) {
            StepDown::Overstayed
        } else {
            StepDown::NoLongerVoter
        };
        self.process.host.step_down_if_removed();
        self.observer().stepped_down(&before, why);
        self.redraw_timeout();
    }

    fn sync_due(&mut self, forced: usize, messages: &mut Vec<pb::Message>) -> Result<(), Halt> {
        for done in 0.. {
            let Some(oldest) = self.disk.waiting().front() else { break };
            let (pace, waited) = (self.faults.disk_pace, self.recorder.tick - oldest.since);
            if oldest.write.must_sync && done >= forced && !pace.is_due(waited) {
                break;
            }
            guard::sync(&self.process.host, &oldest.write)?;
            let (Some(write), Some(unsynced)) = (self.disk.sync_oldest(), self.process.host.backlog().unsynced.front())
            else {
                unreachable!("the disk and the host keep the same writes waiting");
            };
            let number = unsynced.number;
            let released = self.process.host.synced(number).expect(OWN_BYTES);
            self.observer().synced(write, released.len());
            if messages.is_empty() { *messages = released } else { messages.extend(released) }
        }
        Ok(())
    }

    fn apply_due(&mut self, forced: usize) {
        if self.process.queued_at.is_empty() && self.is_all_told() {
            return;
        }
        let (handed_over, is_blocked) = (self.process.host.handed_over(), self.process.is_blocked());
        let Process { host, queued_at, .. } = &mut *self.process;
        let mut due = Vec::new();
        while let Some(since) = queued_at.front()
            && !is_blocked
            && (due.len() < forced || self.faults.apply_pace.is_due(self.recorder.tick - since))
            && let Some(entry) = host.next_committed()
        {
            self.recorder.charge_scan(host.backlog().unsynced.len());
            queued_at.pop_front();
            due.push(entry);
        }
        // Those whose commit has been told already come first, and the news after them.
        let told = self.process.notes.told_commit;
        let (late, fresh) = due.split_at(due.partition_point(|entry| entry.index <= u64::from(told)));
        self.observer().applying_late(late);
        self.apply(late);
        let is_disk_the_cause = is_blocked || self.faults.apply_pace == Pace::INSTANT;
        self.observer().committed(handed_over, fresh, is_disk_the_cause);
        self.apply(fresh);
    }

    fn apply(&mut self, entries: &[pb::Entry]) {
        for entry in entries {
            if entry.data.is_empty() && self.breaks(BreakableRule::ApplyEmptyEntries) {
                self.skip(entry);
            } else {
                let outcome = self.process.host.apply(entry).expect(OWN_BYTES);
                let request = self.process.host.take_request(entry);
                self.observer().applied(entry.index as Index, outcome, request);
            }
            let answers_by_index = self.breaks(BreakableRule::AnswerById);
            self.observer().settle_displaced(entry.index as Index, answers_by_index);
        }
    }

    /// Moves the applied index past the entry, and does nothing else about it.
    fn skip(&mut self, entry: &pb::Entry) {
        let blank = pb::Entry { index: entry.index, term: entry.term, ..Default::default() };
        drop(self.process.host.apply(&blank).expect(OWN_BYTES));
        if entry.get_entry_type() == pb::EntryType::EntryConfChangeV2 {
            let skipped = self.observer().entry_at(entry.index as Index);
            self.observer().breached(Breach::SkippedLeaveJoint(skipped));
        }
    }
}
