//! One node's thread: a timer, an inbox and the `Ready` loop.

use crate::disk::Disk;
use crate::network::{Answer, Input, Network, Request};
use anyhow::Result;
use raft::SnapshotStatus;
use raft::eraftpb::{Message, MessageType};
use raftlens_host::{Node, RequestId, SnapshotSource, Store};
use smol_str::SmolStr;
use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(30);
pub const REQUEST_TIMEOUT: Duration = Duration::from_secs(1);
/// Far fewer than a real server would keep, so that this short run needs snapshots.
const MOST_ENTRIES: u64 = 8;

pub struct Server {
    node: Node,
    disk: Disk,
    network: Network,
    inbox: Receiver<Input>,
    clients: HashMap<RequestId, (Sender<Answer>, Instant)>,
}

impl Server {
    pub fn open(id: u64, path: &Path, network: Network, logger: &slog::Logger) -> Result<Self> {
        let (disk, log) = Disk::open(path)?;
        println!("n{id} starts from its file: snapshot at {}, log to {}", log.snapshot_index(), log.last_index());
        let config = raft::Config {
            id,
            election_tick: 10,
            heartbeat_tick: 2,
            // With these two, a node that has been away cannot unseat a healthy leader.
            pre_vote: true,
            check_quorum: true,
            max_size_per_msg: 1 << 20,
            ..raft::Config::default()
        };
        let node = Node::start(config, SnapshotSource::Fresh, log, Store::default(), logger)?;
        Ok(Self { node, disk, inbox: network.listen(id), network, clients: HashMap::new() })
    }

    /// Serves until it is `killed`, and then hands nothing over and tells nobody.
    pub fn run(mut self, killed: &AtomicBool) -> Result<()> {
        let mut next_tick = Instant::now() + TICK;
        while !killed.load(Ordering::Relaxed) {
            self.handle_ready()?;
            match self.inbox.recv_timeout(next_tick.saturating_duration_since(Instant::now())) {
                // The crate refuses only messages that are safe to lose.
                Ok(Input::Raft(message)) => drop(self.node.step(*message)),
                Ok(Input::Request(id, request, client)) => self.begin(id, request, client),
                Err(_) => {}
            }
            // Checked after every input, or a busy node would never tick.
            if Instant::now() >= next_tick {
                next_tick = Instant::now() + TICK;
                self.node.tick();
                self.forget_late_requests();
            }
        }
        Ok(())
    }

    fn handle_ready(&mut self) -> Result<()> {
        while let Some(batch) = self.node.take_ready() {
            // First, so that the followers' disks work while the leader's does.
            self.send(batch.messages);
            self.disk.write(&batch.write)?;
            let promises = self.node.synced(batch.number)?;
            self.send(promises);
            while let Some(entry) = self.node.next_committed() {
                // This example only sets keys. Anything else can be refused, so pass the outcome on.
                self.node.apply(&entry)?;
                if let Some(id) = self.node.take_request(&entry) {
                    self.answer(id, None);
                }
                self.node.step_down_if_removed();
            }
            for read in self.node.due_reads() {
                self.answer(read.id, read.value);
            }
        }
        if self.node.store().applied >= self.node.log().snapshot_index() + MOST_ENTRIES {
            let snapshot = self.node.compact(&self.node.store().clone());
            self.disk.compact(&snapshot)?;
        }
        Ok(())
    }

    fn send(&mut self, messages: Vec<Message>) {
        for message in messages {
            let (to, kind) = (message.to, message.msg_type);
            let arrived = self.network.send(to, Input::Raft(Box::new(message)));
            if kind == MessageType::MsgSnapshot {
                self.node.report_snapshot(to, if arrived { SnapshotStatus::Finish } else { SnapshotStatus::Failure });
            } else if !arrived {
                // The leader then probes that follower, instead of streaming entries into the void.
                self.node.raw.report_unreachable(to);
            }
        }
    }

    fn begin(&mut self, id: RequestId, request: Request, client: Sender<Answer>) {
        match request {
            Request::Read(key) => self.node.read(id, key),
            Request::Write(command) => {
                if self.node.propose(id, &command).is_err() {
                    // It knows no leader. Hanging up sends the client to another server.
                    return;
                }
            }
        }
        self.clients.insert(id, (client, Instant::now() + REQUEST_TIMEOUT));
    }

    fn answer(&mut self, id: RequestId, value: Option<SmolStr>) {
        if let Some((client, _)) = self.clients.remove(&id) {
            // The client may have given up.
            let _ = client.send(Answer { value, leader: self.node.raw.raft.leader_id });
        }
    }

    fn forget_late_requests(&mut self) {
        let now = Instant::now();
        for (id, _) in self.clients.extract_if(|_, (_, deadline)| *deadline <= now) {
            self.node.backlog.requests.forget(id);
        }
    }
}
