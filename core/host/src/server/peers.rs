//! Connections that go out to the other nodes. Each has a bounded queue, and reconnects.
//!
//! A message is dropped when its queue is full or its connection fails. Raft sends it again.

use super::protocol::{self, MAX_FRAME_BYTES};
use anyhow::Result;
use futures_util::{SinkExt, StreamExt};
use protobuf::Message as _;
use raft::eraftpb::Message;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio_util::bytes::Bytes;

const QUEUE_MESSAGES: usize = 1024;
const QUEUE_BYTES: usize = 2 * MAX_FRAME_BYTES;
const PAUSE_BEFORE_RECONNECTING: Duration = Duration::from_millis(50);

/// A frame keeps its share of the queue's bytes until it is sent.
type Queued = (Bytes, OwnedSemaphorePermit);

pub struct Peers {
    /// The first frame on each connection.
    greeting: Bytes,
    links: BTreeMap<u64, Link>,
    logger: slog::Logger,
}

struct Link {
    address: String,
    queue: mpsc::Sender<Queued>,
    free_bytes: Arc<Semaphore>,
}

impl Peers {
    pub fn new(logger: slog::Logger) -> Self {
        Self { greeting: Bytes::new(), links: BTreeMap::new(), logger }
    }

    pub fn introduce(&mut self, id: u64, address: String) {
        if self.address_of(id) != Some(&address) {
            let (queue, queued) = mpsc::channel(QUEUE_MESSAGES);
            tokio::spawn(keep_sending(address.clone(), self.greeting.clone(), queued, self.logger.clone()));
            self.links.insert(id, Link { address, queue, free_bytes: Arc::new(Semaphore::new(QUEUE_BYTES)) });
        }
    }

    /// Makes new connections, which begin with this greeting.
    pub fn greet_with(&mut self, greeting: Bytes) {
        self.greeting = greeting;
        std::mem::take(&mut self.links).into_iter().for_each(|(id, link)| self.introduce(id, link.address));
    }

    pub fn address_of(&self, id: u64) -> Option<&str> {
        Some(&self.links.get(&id)?.address)
    }

    /// None if the message was dropped.
    pub fn send(&self, message: &Message) -> Option<()> {
        let link = self.links.get(&message.to)?;
        let frame = Bytes::from(message.write_to_bytes().ok()?);
        if frame.len() > MAX_FRAME_BYTES {
            let (to, bytes) = (message.to, frame.len());
            slog::error!(self.logger, "cannot send {bytes} bytes to node {to}: a frame holds {MAX_FRAME_BYTES}");
            return None;
        }
        let share = link.free_bytes.clone().try_acquire_many_owned(frame.len().try_into().ok()?).ok()?;
        link.queue.try_send((frame, share)).ok()
    }
}

async fn keep_sending(address: String, greeting: Bytes, mut queued: mpsc::Receiver<Queued>, logger: slog::Logger) {
    // A connection is made only when there is something to send.
    while let Some((first, _)) = queued.recv().await {
        if let Err(error) = send_until_closed(&address, [greeting.clone(), first], &mut queued).await {
            slog::debug!(logger, "cannot send to {address}: {error}");
            tokio::time::sleep(PAUSE_BEFORE_RECONNECTING).await;
            while queued.try_recv().is_ok() {}
        }
    }
}

async fn send_until_closed(address: &str, first: [Bytes; 2], queued: &mut mpsc::Receiver<Queued>) -> Result<()> {
    let mut connection = protocol::connect(address).await?;
    for frame in first {
        connection.send(frame).await?;
    }
    let mut batch = Vec::new();
    loop {
        tokio::select! {
            count = queued.recv_many(&mut batch, QUEUE_MESSAGES) => if count == 0 { return Ok(()) },
            // The other node sends nothing here, so this means that the connection is closed.
            _ = connection.next() => return Ok(()),
        }
        for (frame, _share) in batch.drain(..) {
            connection.feed(frame).await?;
        }
        SinkExt::<Bytes>::flush(&mut connection).await?;
    }
}
