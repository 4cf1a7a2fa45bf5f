//! The node's own thread. It takes inputs from the inbox, and then runs the loop.

use super::connections::{self, Inbox, Input, Queued};
use super::peers::Peers;
use super::protocol::{Failure, Member, MemberChange, Request, Response, Status};
use super::{Identity, RedbDisk, membership};
use crate::{Answer, Error, Network, Node, Readable, RequestId, Settings};
use anyhow::{Context, Result};
use raft::StateRole;
use raft::eraftpb::{Message, MessageType};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;

/// At most this many inputs share one sync.
const BATCH_INPUTS: usize = 1024;

/// A node that is ready to run. Change the public fields first, if you need to.
pub struct Server {
    pub settings: Settings,
    pub tick: Duration,
    pub logger: slog::Logger,
    identity: Identity,
    disk: RedbDisk,
    log: crate::Log,
}

impl Server {
    /// Opens a folder that [`RedbDisk::create_founder`] or [`RedbDisk::create_joiner`] has made.
    pub fn open(folder: &Path) -> Result<Self> {
        let (disk, identity, log) = RedbDisk::open(folder)?;
        let (settings, logger) = (Settings::new(identity.id), slog::Logger::root(slog::Discard, slog::o!()));
        Ok(Self { settings, tick: Duration::from_millis(100), logger, identity, disk, log })
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// Serves until the node fails, or this future is dropped. It is safe to kill the process at any time.
    pub async fn run<M: Readable>(self) -> Result<()> {
        let address = &self.identity.address;
        let listener = TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
        let (inbox, inputs) = Inbox::<M>::new();
        let mut tasks = JoinSet::new();
        tasks.spawn(connections::accept(listener, inbox.clone(), self.logger.clone()));
        tasks.spawn(async move {
            while inbox.push(Input::Tick, 0).await.is_ok() {
                tokio::time::sleep(self.tick).await;
            }
        });
        // The loop waits for the disk, so it needs a thread of its own.
        tokio::task::spawn_blocking(move || self.serve(inputs)).await?
    }

    fn serve<M: Readable>(self, mut inputs: mpsc::Receiver<Queued<M>>) -> Result<()> {
        let Self { settings, logger, identity, mut disk, log, .. } = self;
        let mut node = Node::<M>::start(settings, log, &logger)?;
        let peers = Peers::new(postcard::to_stdvec(&Request::<M>::Peer(identity))?.into(), logger);
        let mut network = Tcp { peers, members: BTreeMap::new(), clients: HashMap::new() };
        let mut batch = Vec::new();
        loop {
            node.handle_ready(&mut disk, &mut network)?;
            network.learn_addresses(&node.store().addresses);
            // All that has arrived during the last sync goes into the next sync.
            if inputs.blocking_recv_many(&mut batch, BATCH_INPUTS) == 0 {
                return Ok(());
            }
            let mut tick_is_due = false;
            for (input, _) in batch.drain(..) {
                match input {
                    Input::Tick => tick_is_due = true,
                    Input::Peer(peer) => network.peers.introduce(peer),
                    Input::Raft(message) => step(&mut node, *message)?,
                    Input::Request(request, client) => network.begin(&mut node, request, client),
                }
            }
            // Ticks pile up during a slow sync. All of them at once would look like a silent leader.
            if tick_is_due {
                node.tick();
            }
        }
    }
}

fn step<M: Readable>(node: &mut Node<M>, message: Message) -> Result<()> {
    // A node becomes a voter here only after it has the log. So a blank node that is asked for its
    // vote has lost its disk, and could help to elect a node that lacks committed entries.
    let asks_for_vote = matches!(message.msg_type, MessageType::MsgRequestVote | MessageType::MsgRequestPreVote);
    if message.to != node.raft().id || (asks_for_vote && node.store().applied == 0) {
        return Ok(());
    }
    match node.step(message) {
        Err(error @ Error::LostEntries) => Err(error.into()),
        _ => Ok(()),
    }
}

struct Tcp<M: Readable> {
    peers: Peers,
    /// The addresses in the store, as they were when `peers` was last told.
    members: BTreeMap<u64, String>,
    clients: HashMap<RequestId, Waiting<M>>,
}

struct Waiting<M: Readable> {
    client: oneshot::Sender<Response<M>>,
    query: Option<M::Query>,
}

impl<M: Readable> Tcp<M> {
    fn learn_addresses(&mut self, addresses: &BTreeMap<u64, String>) {
        if *addresses != self.members {
            self.members = addresses.clone();
            addresses.clone().into_iter().for_each(|(id, address)| self.peers.introduce(Identity { id, address }));
        }
    }

    fn begin(&mut self, node: &mut Node<M>, request: Request<M>, client: oneshot::Sender<Response<M>>) {
        let (taken, query) = match request {
            Request::Status | Request::Peer(_) => return drop(client.send(Response::Status(status(node)))),
            Request::OpenSession => (node.open_session().map_err(failure), None),
            Request::Write(command, session) => (node.propose(command, Some(session)).map_err(failure), None),
            Request::Read(_) if node.raft().leader_id == raft::INVALID_ID => (Err(no_leader()), None),
            Request::Read(query) => (node.read().map_err(failure), Some(query)),
            Request::Change(change) => (self.change_members(node, change), None),
        };
        match taken {
            Ok(id) => drop(self.clients.insert(id, Waiting { client, query })),
            Err(failure) => drop(client.send(Response::Failed(failure))),
        }
    }

    fn change_members(&self, node: &mut Node<M>, change: MemberChange) -> Result<RequestId, Failure> {
        if node.raft().state != StateRole::Leader {
            let leader = self.peers.address_of(node.raft().leader_id);
            return Err(leader.map_or_else(no_leader, |address| Failure::AskLeader(address.into())));
        }
        node.propose_change(membership::checked(node, change)?).map_err(failure)
    }
}

impl<M: Readable> Network<M> for Tcp<M> {
    fn send(&mut self, message: Message) -> bool {
        self.peers.send(&message).is_some()
    }

    fn answer(&mut self, id: RequestId, answer: Answer<'_, M>) {
        let Some(Waiting { client, query }) = self.clients.remove(&id) else { return };
        let response = match (answer, query) {
            (Answer::Applied(outcome), _) => Response::Applied(outcome),
            (Answer::Read(machine), Some(query)) => Response::Found(machine.read(query)),
            _ => Response::Failed(Failure::TryAgain("the request timed out".into())),
        };
        // The client may have gone.
        drop(client.send(response));
    }
}

fn failure(error: Error) -> Failure {
    match error {
        Error::CommandTooLarge { .. } | Error::CommandEncoding(_) => Failure::Refused(error.to_string()),
        Error::Raft(raft::Error::ProposalDropped) => Failure::TryAgain("no leader can take the request now".into()),
        _ => Failure::TryAgain(error.to_string()),
    }
}

fn no_leader() -> Failure {
    Failure::TryAgain("this node knows no leader".into())
}

fn status<M: Readable>(node: &Node<M>) -> Status {
    let (raft, store) = (node.raft(), node.store());
    let member =
        |id, address: &String| Member { address: address.clone(), is_voter: store.membership.voters.contains(id) };
    Status {
        id: raft.id,
        term: raft.term,
        leader: Some(raft.leader_id).filter(|&id| id != raft::INVALID_ID),
        applied: store.applied,
        members: store.addresses.iter().map(|(id, address)| (*id, member(id, address))).collect(),
    }
}
