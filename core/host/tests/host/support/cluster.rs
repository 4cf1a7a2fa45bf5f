//! Nodes that run the real loop and the real disk code, in one thread. The test delivers their messages.

use super::drive::Drive;
use super::{Node, founding, logger};
use raft::StateRole;
use raft::eraftpb::Message;
use raftlens_host::key_value::{Command, KeyValue, Reply};
use raftlens_host::server::{Identity, RedbDisk};
use raftlens_host::{Answer, Error, Log, Network, Outcome, RequestId, Session, Settings};
use redb::Database;
use std::collections::{BTreeMap, VecDeque};

pub struct Cluster {
    adjust: fn(&mut Settings),
    drives: BTreeMap<u64, Drive>,
    running: BTreeMap<u64, (Node, RedbDisk)>,
    pub wire: Wire,
}

#[derive(Default)]
pub struct Wire {
    pub messages: VecDeque<Message>,
    pub told: BTreeMap<RequestId, Told>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Told {
    Applied(Outcome<Reply>),
    Read(KeyValue),
    TimedOut,
}

impl Network<KeyValue> for Wire {
    fn send(&mut self, message: Message) -> bool {
        self.messages.push_back(message);
        true
    }

    fn answer(&mut self, id: RequestId, answer: Answer<'_, KeyValue>) {
        let told = match answer {
            Answer::Applied(outcome) => Told::Applied(outcome),
            Answer::Read(machine) => Told::Read(machine.clone()),
            Answer::TimedOut => Told::TimedOut,
        };
        assert_eq!(self.told.insert(id, told), None, "two requests have one id");
    }
}

impl Cluster {
    /// Node 1 leads.
    pub fn new(voters: &[u64]) -> Self {
        Self::with(voters, &founding(voters), |_| {})
    }

    pub fn with(ids: &[u64], log: &Log, adjust: fn(&mut Settings)) -> Self {
        let mut cluster = Self { adjust, drives: BTreeMap::new(), running: BTreeMap::new(), wire: Wire::default() };
        ids.iter().for_each(|&id| cluster.add_machine(id, log));
        cluster.call(1, Node::campaign).unwrap();
        cluster.settle();
        cluster
    }

    pub fn add_machine(&mut self, id: u64, log: &Log) {
        let database = Database::builder().create_with_backend(self.drives.entry(id).or_default().clone()).unwrap();
        RedbDisk::format(&database, &Identity { id, address: String::new(), machine: String::new() }, log).unwrap();
        self.start_on(id, database);
    }

    pub fn start(&mut self, id: u64) {
        self.start_on(id, Database::builder().create_with_backend(self.drives[&id].clone()).unwrap());
    }

    fn start_on(&mut self, id: u64, database: Database) {
        let (disk, _, log) = RedbDisk::load(database).unwrap();
        let mut settings = Settings::new(id);
        // So that `campaign` always starts an election.
        (settings.raft.pre_vote, settings.raft.check_quorum) = (false, false);
        (self.adjust)(&mut settings);
        self.running.insert(id, (Node::start(settings, log, &logger()).unwrap(), disk));
        self.call(id, |_| ());
    }

    pub fn cut_power(&mut self, id: u64) {
        self.drives.insert(id, self.drives[&id].cut_power());
        self.running.remove(&id);
    }

    pub fn restart(&mut self, id: u64) {
        self.cut_power(id);
        self.start(id);
    }

    pub fn fail_at_next_sync(&self, id: u64) {
        self.drives[&id].fail_at_next_sync();
    }

    pub fn is_running(&self, id: u64) -> bool {
        self.running.contains_key(&id)
    }

    pub fn node(&self, id: u64) -> &Node {
        &self.running[&id].0
    }

    pub fn leads(&self, id: u64) -> bool {
        self.is_running(id) && self.node(id).raft().state == StateRole::Leader
    }

    /// Gives the node an input, and runs its loop.
    pub fn call<T>(&mut self, id: u64, input: impl FnOnce(&mut Node) -> T) -> T {
        let (node, disk) = self.running.get_mut(&id).unwrap();
        let result = input(node);
        match node.handle_ready(disk, &mut self.wire) {
            Err(Error::Disk(_)) => self.cut_power(id),
            other => other.unwrap(),
        }
        result
    }

    pub fn deliver(&mut self, message: Message) {
        if self.is_running(message.to) {
            let result = self.call(message.to, |node| node.step(message));
            assert!(!matches!(result, Err(Error::LostEntries)), "a node lost what it had acknowledged");
        }
    }

    /// Delivers messages until none is left. Returns those that were `held` back.
    pub fn settle_except(&mut self, held: impl Fn(&Message) -> bool) -> Vec<Message> {
        let mut kept = Vec::new();
        while let Some(message) = self.wire.messages.pop_front() {
            if held(&message) { kept.push(message) } else { self.deliver(message) }
        }
        kept
    }

    pub fn settle(&mut self) {
        self.settle_except(|_| false);
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            for id in self.running.keys().copied().collect::<Vec<_>>() {
                self.call(id, Node::tick);
            }
            self.settle();
        }
    }

    /// Makes a request, and returns its answer once all is quiet.
    pub fn ask(&mut self, id: u64, request: impl FnOnce(&mut Node) -> raftlens_host::Result<RequestId>) -> Told {
        let request = self.call(id, request).unwrap();
        self.settle();
        self.wire.told[&request].clone()
    }

    pub fn write(&mut self, command: Command, session: Option<Session>) -> Outcome<Reply> {
        let Told::Applied(outcome) = self.ask(1, |node| node.propose(command, session)) else { panic!() };
        outcome
    }

    pub fn open_session(&mut self) -> Session {
        let Told::Applied(Outcome::SessionOpened(session)) = self.ask(1, Node::open_session) else { panic!() };
        session
    }
}
