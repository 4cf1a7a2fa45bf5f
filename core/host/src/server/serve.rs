//! The node's own thread. It takes inputs from the inbox, and then runs the loop.

use super::connections::{self, Inbox, Input, Queued};
use super::peers::Peers;
use super::protocol::{Failure, Greeting, Member, MemberChange, Request, Response, Status};
use super::{Identity, RedbDisk, membership};
use crate::{Answer, Error, Network, Node, Readable, RequestId, Settings, Store};
use anyhow::{Context, Result, ensure};
use raft::StateRole;
use raft::eraftpb::{Message, MessageType};
use slog::Drain;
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
    /// By default it prints only errors. See [`stderr_logger`].
    pub logger: slog::Logger,
    identity: Identity,
    disk: RedbDisk,
    log: crate::Log,
}

impl Server {
    /// Opens a folder that [`RedbDisk::create_founder`] or [`RedbDisk::create_joiner`] has made.
    pub fn open(folder: &Path) -> Result<Self> {
        let (disk, identity, log) = RedbDisk::open(folder)?;
        let (settings, logger) = (Settings::new(identity.id), stderr_logger(slog::Level::Error));
        Ok(Self { settings, tick: Duration::from_millis(100), logger, identity, disk, log })
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// Serves until the node fails, or this future is dropped. It is safe to kill the process at any time.
    pub async fn run<M: Readable>(self) -> Result<()> {
        let Identity { address, machine, .. } = &self.identity;
        ensure!(machine == M::NAME, "this folder holds a {machine}, and this program runs a {}", M::NAME);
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
        let mut network = Tcp { peers: Peers::new(logger.clone()), known: None, clients: HashMap::new() };
        // The greeting names the cluster, which the node knows only after it has applied its log again.
        node.handle_ready(&mut disk, &mut network)?;
        let mut batch = Vec::new();
        loop {
            network.follow(node.store(), &identity)?;
            // All that has arrived during the last sync goes into the next sync.
            if inputs.blocking_recv_many(&mut batch, BATCH_INPUTS) == 0 {
                return Ok(());
            }
            let mut tick_is_due = false;
            for (input, _) in batch.drain(..) {
                match input {
                    Input::Tick => tick_is_due = true,
                    Input::Peer(Greeting { id, address, cluster }) if is_foreign(&node, cluster) => {
                        slog::error!(logger, "ignoring node {id} at {address}: its folder is from another cluster");
                    }
                    Input::Peer(peer) => network.peers.introduce(peer.id, peer.address),
                    Input::Raft(_, cluster) if is_foreign(&node, cluster) => {}
                    Input::Raft(message, _) => step(&mut node, *message)?,
                    Input::Request(request, client) => network.begin(&mut node, request, client),
                }
            }
            // Ticks pile up during a slow sync. All of them at once would look like a silent leader.
            if tick_is_due {
                node.tick();
            }
            node.handle_ready(&mut disk, &mut network)?;
        }
    }
}

/// A node of another cluster could have a later term, and would then replace this cluster's log.
fn is_foreign<M: Readable>(node: &Node<M>, cluster: Option<u128>) -> bool {
    node.store().cluster.zip(cluster).is_some_and(|(ours, theirs)| ours != theirs)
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
    /// The store's cluster and addresses, as they were when `peers` was last told.
    known: Option<(Option<u128>, BTreeMap<u64, String>)>,
    clients: HashMap<RequestId, Waiting<M>>,
}

struct Waiting<M: Readable> {
    client: oneshot::Sender<Response<M>>,
    query: Option<M::Query>,
}

impl<M: Readable> Tcp<M> {
    fn follow(&mut self, store: &Store<M>, me: &Identity) -> Result<()> {
        if self.known.as_ref().is_none_or(|(cluster, _)| *cluster != store.cluster) {
            let greeting = Greeting { id: me.id, address: me.address.clone(), cluster: store.cluster };
            self.peers.greet_with(Request::<M>::Peer(greeting).encode()?);
        } else if self.known.as_ref().is_some_and(|(_, addresses)| *addresses == store.addresses) {
            return Ok(());
        }
        store.addresses.iter().for_each(|(&id, address)| self.peers.introduce(id, address.clone()));
        self.known = Some((store.cluster, store.addresses.clone()));
        Ok(())
    }

    fn begin(&mut self, node: &mut Node<M>, request: Request<M>, client: oneshot::Sender<Response<M>>) {
        let (taken, query) = match request {
            Request::Status | Request::Peer(_) => return drop(client.send(Response::Status(status(node)))),
            _ if node.store().applied > 0 && !node.store().addresses.contains_key(&node.raft().id) => {
                (Err(Failure::TryAgain("this node has been removed".into())), None)
            }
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
            _ => Response::Failed(Failure::TimedOut),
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

/// At `Level::Info` it also prints the crate's lines about elections and membership.
pub fn stderr_logger(least: slog::Level) -> slog::Logger {
    let lines = slog_term::FullFormat::new(slog_term::PlainSyncDecorator::new(std::io::stderr())).build();
    slog::Logger::root(lines.filter_level(least).ignore_res(), slog::o!())
}
