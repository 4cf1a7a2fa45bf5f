//! What travels over TCP. A frame is a length and then that many bytes.

use crate::{Outcome, Readable, Session};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio_util::bytes::Bytes;
use tokio_util::codec::{Framed, LengthDelimitedCodec};

/// A snapshot is one message, so this is also the limit on the size of the store.
pub const MAX_FRAME_BYTES: usize = 64 << 20;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);

pub type Connection = Framed<TcpStream, LengthDelimitedCodec>;

/// A client sends one request, and waits for the response before it sends the next.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Request<M: Readable> {
    /// The sender is a node. Every later frame is a Raft message, and gets no response.
    Peer(Greeting),
    Status,
    OpenSession,
    Write(M::Command, Session),
    Read(M::Query),
    Change(MemberChange),
}

impl<M: Readable> Request<M> {
    pub fn encode(&self) -> postcard::Result<Bytes> {
        postcard::to_stdvec(&(M::NAME, self)).map(Bytes::from)
    }

    pub fn decode(frame: &[u8]) -> anyhow::Result<Self> {
        let (name, rest): (&str, _) = postcard::take_from_bytes(frame)?;
        anyhow::ensure!(name == M::NAME, "this server runs a {}, and the request is for a {name}", M::NAME);
        Ok(postcard::from_bytes(rest)?)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Greeting {
    pub id: u64,
    pub address: String,
    /// None until the node has applied a request.
    pub cluster: Option<u128>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum MemberChange {
    AddLearner { id: u64, address: String },
    Promote(u64),
    Remove(u64),
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Response<M: Readable> {
    Status(Status),
    Applied(Outcome<M::Reply>),
    Found(M::Found),
    Failed(Failure),
}

#[derive(Serialize, Deserialize)]
pub enum Failure {
    /// Only the leader takes this request, and the leader is at this address.
    AskLeader(String),
    /// The request had no effect, and a later try may succeed.
    TryAgain(String),
    /// The request may or may not take effect.
    TimedOut,
    /// The request had no effect, and another try would fail too.
    Refused(String),
}

/// What one node knows. The node may be behind the cluster.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Status {
    pub id: u64,
    pub term: u64,
    pub leader: Option<u64>,
    pub applied: u64,
    pub members: BTreeMap<u64, Member>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    pub address: String,
    pub is_voter: bool,
}

pub fn framed(stream: TcpStream) -> io::Result<Connection> {
    // Otherwise a small frame can wait 40 ms for the acknowledgement of the frame before it.
    stream.set_nodelay(true)?;
    Ok(LengthDelimitedCodec::builder().max_frame_length(MAX_FRAME_BYTES).new_framed(stream))
}

pub async fn connect(address: &str) -> io::Result<Connection> {
    framed(tokio::time::timeout(CONNECT_TIMEOUT, TcpStream::connect(address)).await??)
}
