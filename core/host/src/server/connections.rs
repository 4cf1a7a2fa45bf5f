//! Connections that come in, from clients and from other nodes. They all feed the node's inbox.

use super::protocol::{self, Failure, Greeting, Request, Response};
use crate::Readable;
use anyhow::{Context, Result};
use futures_util::{SinkExt, TryStreamExt};
use protobuf::Message as _;
use raft::eraftpb::Message;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};
use tokio_util::bytes::Bytes;

const MAX_CONNECTIONS: usize = 512;
const INBOX_INPUTS: usize = 1024;
const INBOX_BYTES: usize = 2 * protocol::MAX_FRAME_BYTES;

pub enum Input<M: Readable> {
    Tick,
    /// A node has connected, and says where it listens.
    Peer(Greeting),
    /// With the cluster that its sender named.
    Raft(Box<Message>, Option<u128>),
    Request(Request<M>, oneshot::Sender<Response<M>>),
}

/// An input keeps its share of the inbox's bytes until the node has taken it.
pub type Queued<M> = (Input<M>, OwnedSemaphorePermit);

/// When the inbox is full, its senders wait. TCP then makes the other ends wait too.
pub struct Inbox<M: Readable> {
    inputs: mpsc::Sender<Queued<M>>,
    free_bytes: Arc<Semaphore>,
}

impl<M: Readable> Inbox<M> {
    pub fn new() -> (Arc<Self>, mpsc::Receiver<Queued<M>>) {
        let (inputs, receiver) = mpsc::channel(INBOX_INPUTS);
        (Arc::new(Self { inputs, free_bytes: Arc::new(Semaphore::new(INBOX_BYTES)) }), receiver)
    }

    pub async fn push(&self, input: Input<M>, bytes: usize) -> Result<()> {
        let share = self.free_bytes.clone().acquire_many_owned(bytes.try_into()?).await?;
        self.inputs.send((input, share)).await.ok().context("the node has stopped")
    }
}

pub async fn accept<M: Readable>(listener: TcpListener, inbox: Arc<Inbox<M>>, logger: slog::Logger) {
    let mut connections = tokio::task::JoinSet::new();
    loop {
        tokio::select! {
            Some(ended) = connections.join_next() => if let Ok(Err(error)) = ended {
                slog::info!(logger, "a connection failed: {error:#}");
            },
            accepted = listener.accept(), if connections.len() < MAX_CONNECTIONS => match accepted {
                Ok((stream, _)) => drop(connections.spawn(receive(stream, inbox.clone()))),
                Err(error) => {
                    slog::error!(logger, "cannot accept a connection: {error}");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            },
        }
    }
}

async fn receive<M: Readable>(stream: TcpStream, inbox: Arc<Inbox<M>>) -> Result<()> {
    let mut connection = protocol::framed(stream)?;
    while let Some(frame) = connection.try_next().await? {
        let response = match Request::decode(&frame) {
            Ok(Request::Peer(peer)) => {
                let cluster = peer.cluster;
                inbox.push(Input::Peer(peer), frame.len()).await?;
                while let Some(frame) = connection.try_next().await? {
                    inbox.push(Input::Raft(Box::new(Message::parse_from_bytes(&frame)?), cluster), frame.len()).await?;
                }
                return Ok(());
            }
            Ok(request) => {
                let (client, response) = oneshot::channel();
                inbox.push(Input::Request(request, client), frame.len()).await?;
                response.await?
            }
            Err(error) => Response::Failed(Failure::Refused(error.to_string())),
        };
        let frame = Bytes::from(postcard::to_stdvec(&response)?);
        connection.send(frame).await?;
    }
    Ok(())
}
