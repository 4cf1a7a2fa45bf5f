//! A client that tries the servers in turn, and whose retries cannot run a command twice.

use super::protocol::{self, Connection, Failure, MemberChange, Request, Response, Status};
use crate::{Outcome, Readable, Session};
use anyhow::{Context, Result, bail, ensure};
use futures_util::{SinkExt, TryStreamExt};
use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::marker::PhantomData;
use std::time::{Duration, Instant};
use tokio_util::bytes::Bytes;

/// A little longer than a server's own timeout for a request.
const TRY_TIMEOUT: Duration = Duration::from_secs(3);
const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(25);

/// It has one session, so it runs one command at a time. For commands in parallel, make several clients.
pub struct Client<M> {
    /// How long one call goes on trying.
    pub timeout: Duration,
    /// The first is the server to try next.
    servers: VecDeque<String>,
    connection: Option<Connection>,
    session: Option<Session>,
    machine: PhantomData<fn() -> M>,
}

impl<M: Readable> Client<M> {
    /// Any running member will do: a follower forwards writes, and checks reads with the leader.
    pub fn new(servers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let servers = servers.into_iter().map(Into::into).collect();
        Self { timeout: Duration::from_secs(10), servers, connection: None, session: None, machine: PhantomData }
    }

    /// `Ok` means that the command ran exactly once. After an error it has run once or not at all.
    pub async fn write(&mut self, command: M::Command) -> Result<M::Reply> {
        let mut request = Request::Write(command, self.next_session().await?);
        loop {
            match (self.ask(&request).await?, &mut request) {
                ((Response::Applied(Outcome::Ran(reply) | Outcome::Repeated(reply)), _), _) => return Ok(reply),
                ((Response::Applied(Outcome::SessionExpired), is_in_doubt), Request::Write(_, session)) => {
                    self.session = None;
                    ensure!(!is_in_doubt, "the session expired during a retry, so the command may or may not have run");
                    *session = self.next_session().await?;
                }
                _ => bail!("the server's response does not fit a write"),
            }
        }
    }

    /// The result shows every write that was answered before this call, to any client.
    pub async fn read(&mut self, query: M::Query) -> Result<M::Found> {
        let (Response::Found(found), _) = self.ask(&Request::Read(query)).await? else {
            bail!("the server's response does not fit a read");
        };
        Ok(found)
    }

    /// What the first server that answers knows. That server may be behind the cluster.
    pub async fn status(&mut self) -> Result<Status> {
        let (Response::Status(status), _) = self.ask(&Request::Status).await? else {
            bail!("the server's response is not a status");
        };
        Ok(status)
    }

    /// Adds the running node at `address` as a learner, and makes it a voter once it has caught up.
    /// Until then it is in no quorum, so it cannot stop the cluster. If this fails, call it again.
    pub async fn join(&mut self, id: u64, address: &str) -> Result<()> {
        let joiner = Self { timeout: self.timeout, ..Self::new([address]) }.status().await?;
        ensure!(joiner.id == id, "the node at {address} is node {}, not node {id}", joiner.id);
        match (self.current_status().await?.members.get(&id), joiner.applied == 0) {
            (None, false) => bail!("node {id} has a log from another cluster, or was removed. A joiner must be blank"),
            (Some(member), true) if member.is_voter => {
                bail!("node {id} is a voter that has lost its log. Remove it, and join a node with a new id")
            }
            _ => {}
        }
        self.change(MemberChange::AddLearner { id, address: address.into() }).await?;
        self.change(MemberChange::Promote(id)).await
    }

    /// When this returns `Ok`, you can stop the node and delete its folder.
    pub async fn remove(&mut self, id: u64) -> Result<()> {
        let mut members = self.current_status().await?.members;
        let removed = members.remove(&id).with_context(|| format!("node {id} is not a member"))?;
        self.change(MemberChange::Remove(id)).await?;
        let known = self.servers.clone();
        self.servers.extend(members.into_values().map(|member| member.address).filter(|at| !known.contains(at)));
        self.servers.retain(|server| *server != removed.address);
        self.connection = None;
        // A node that missed the commit may still need the removed node's vote. Once a later entry
        // commits, a quorum of the remaining voters has synced the change's commit index.
        self.open_session().await.map(drop)
    }

    /// Commits an entry first, so that the answering server is not behind the cluster.
    async fn current_status(&mut self) -> Result<Status> {
        let committed = self.open_session().await?.client;
        let deadline = Instant::now() + self.timeout;
        loop {
            let status = self.status().await?;
            if status.applied >= committed {
                return Ok(status);
            }
            ensure!(Instant::now() < deadline, "no server that answers is up to date");
            self.move_on().await;
        }
    }

    async fn change(&mut self, change: MemberChange) -> Result<()> {
        match self.ask(&Request::Change(change)).await?.0 {
            Response::Applied(Outcome::MembershipChanged) => Ok(()),
            Response::Applied(Outcome::MembershipRefused(why)) => bail!(why),
            _ => bail!("the server's response does not fit a membership change"),
        }
    }

    async fn open_session(&mut self) -> Result<Session> {
        let (Response::Applied(Outcome::SessionOpened(session)), _) = self.ask(&Request::OpenSession).await? else {
            bail!("the server's response is not a session");
        };
        Ok(session)
    }

    async fn next_session(&mut self) -> Result<Session> {
        let last = match self.session {
            Some(last) => last,
            None => self.open_session().await?,
        };
        Ok(*self.session.insert(Session { sequence: last.sequence + 1, ..last }))
    }

    /// Sends the same bytes until a server answers. Also returns whether an earlier try may have taken effect.
    async fn ask(&mut self, request: &Request<M>) -> Result<(Response<M>, bool)> {
        let (frame, deadline) = (request.encode()?, Instant::now() + self.timeout);
        ensure!(frame.len() <= protocol::MAX_FRAME_BYTES, "the request is larger than a frame");
        let (mut is_in_doubt, mut failures) = (false, BTreeMap::new());
        loop {
            let server = self.servers.front().context("the client was given no servers")?.clone();
            let tried = tokio::time::timeout(TRY_TIMEOUT, self.try_once(&server, frame.clone())).await;
            let mut leader = None;
            let why = match tried {
                Ok(Ok(Response::Failed(Failure::Refused(why)))) => bail!(why),
                Ok(Ok(Response::Failed(Failure::TryAgain(why)))) => why,
                Ok(Ok(Response::Failed(Failure::AskLeader(at)))) => format!("the leader is at {}", leader.insert(at)),
                Ok(Ok(Response::Failed(Failure::TimedOut))) | Err(_) => {
                    is_in_doubt = true;
                    "the request timed out".into()
                }
                Ok(Ok(response)) => return Ok((response, is_in_doubt)),
                Ok(Err(error)) => {
                    is_in_doubt |= error
                        .downcast_ref::<io::Error>()
                        .is_none_or(|it| it.kind() != io::ErrorKind::ConnectionRefused);
                    error.to_string()
                }
            };
            failures.insert(server.clone(), format!("\n  {server}: {why}"));
            if Instant::now() >= deadline {
                let doubt = is_in_doubt && matches!(request, Request::Write(..) | Request::Change(_));
                let doubt = if doubt { " The request may still take effect." } else { "" };
                bail!("gave up after {:?}.{doubt}{}", self.timeout, failures.into_values().collect::<String>());
            }
            self.move_on().await;
            if let Some(leader) = leader {
                self.servers.retain(|server| *server != leader);
                self.servers.push_front(leader);
            }
        }
    }

    async fn try_once(&mut self, server: &str, frame: Bytes) -> Result<Response<M>> {
        // If this future is dropped, so is the connection. A late response cannot answer the next request.
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => protocol::connect(server).await?,
        };
        connection.send(frame).await?;
        let response = connection.try_next().await?.context("the server closed the connection")?;
        self.connection = Some(connection);
        Ok(postcard::from_bytes(&response)?)
    }

    async fn move_on(&mut self) {
        self.connection = None;
        self.servers.rotate_left(1);
        tokio::time::sleep(PAUSE_BETWEEN_TRIES).await;
    }
}
