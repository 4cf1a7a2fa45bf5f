//! A running node: everything that a crash loses.

use super::disk::Disk;
use super::host::Host;
use super::observer::Notes;
use crate::model::{
    BreakableRule, BrokenRules, Frozen, Index, NodeCommand, NodeId, Pace, ReadyLoop, Rejecting, Settings, Tick,
};
use std::collections::VecDeque;
use std::rc::Rc;

#[derive(Clone)]
pub struct Process {
    pub host: Host,
    pub notes: Notes,
    /// The seeded stand-in for the timeout that the crate draws from `thread_rng`.
    pub drawn_timeout: Tick,
    /// When each entry in the host's apply queue joined it.
    pub queued_at: VecDeque<Tick>,
    pub is_paused: bool,
    /// What it has been asked while frozen, oldest first.
    pub waiting_commands: Rc<Vec<NodeCommand>>,
}

/// What a script has done to a node, which outlasts its crashes.
#[derive(Clone, Copy)]
pub struct Faults {
    pub rejecting: Option<Rejecting>,
    pub disk_pace: Pace,
    pub apply_pace: Pace,
    pub pinned_timeout: Option<Tick>,
    pub broken: BrokenRules,
}

impl Faults {
    pub const NONE: Self = Self {
        rejecting: None,
        disk_pace: Pace::INSTANT,
        apply_pace: Pace::INSTANT,
        pinned_timeout: None,
        broken: BrokenRules::NONE,
    };
}

impl Process {
    pub fn start(id: NodeId, settings: Settings, disk: &Disk, drawn_timeout: Tick) -> Self {
        let host = Host::start(id, settings, disk.log().clone(), disk.store.clone());
        Self {
            notes: Notes::new(disk.saved(host.applied())),
            host,
            drawn_timeout,
            queued_at: VecDeque::new(),
            is_paused: false,
            waiting_commands: Rc::default(),
        }
    }

    pub fn election_timeout(&self, faults: &Faults) -> Tick {
        if faults.broken.contains(BreakableRule::RandomTimeouts) {
            return self.host.settings().election_tick;
        }
        faults.pinned_timeout.unwrap_or(self.drawn_timeout)
    }

    pub fn frozen(&self) -> Option<Frozen> {
        if self.is_paused {
            Some(Frozen::Paused)
        } else if self.is_blocked() {
            Some(Frozen::OnDisk)
        } else {
            self.host.is_restoring().then_some(Frozen::OnSnapshot)
        }
    }

    pub fn is_blocked(&self) -> bool {
        self.host.settings().ready_loop == ReadyLoop::Blocking && !self.host.backlog().unsynced.is_empty()
    }

    /// Whether the passing of time may give it something to sync or apply.
    pub fn has_backlog(&self) -> bool {
        !self.host.backlog().unsynced.is_empty() || !self.host.backlog().unapplied.is_empty()
    }

    /// The crate will not campaign while there is one.
    pub fn unapplied_change(&self) -> Option<Index> {
        let unapplied = self.notes.log.between(self.host.applied() + 1, self.host.commit());
        unapplied.iter().find(|entry| entry.conf_change().is_some()).map(|entry| entry.index)
    }
}
