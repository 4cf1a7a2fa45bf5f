//! Channels between threads, in place of sockets. Like sockets, they lose what is sent to a
//! server that is not running.

use raft::eraftpb::Message;
use raftlens_host::{Command, RequestId};
use smol_str::SmolStr;
use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard};

pub enum Input {
    Raft(Box<Message>),
    Request(RequestId, Request, Sender<Answer>),
}

#[derive(Clone)]
pub enum Request {
    Write(Command),
    Read(SmolStr),
}

pub struct Answer {
    /// What a read found.
    pub value: Option<SmolStr>,
    /// Who leads, as far as the answering server knows.
    pub leader: u64,
}

#[derive(Clone, Default)]
pub struct Network(Arc<Mutex<HashMap<u64, Sender<Input>>>>);

impl Network {
    pub fn listen(&self, id: u64) -> Receiver<Input> {
        let (sender, receiver) = mpsc::channel();
        self.servers().insert(id, sender);
        receiver
    }

    /// Whether the server was there to take it.
    pub fn send(&self, to: u64, input: Input) -> bool {
        self.servers().get(&to).is_some_and(|server| server.send(input).is_ok())
    }

    fn servers(&self) -> MutexGuard<'_, HashMap<u64, Sender<Input>>> {
        self.0.lock().expect("no thread panics while it holds the lock")
    }
}
