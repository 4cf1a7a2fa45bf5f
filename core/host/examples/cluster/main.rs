//! Three nodes on threads, with real timers and real files. The leader is stopped without
//! warning and later restarted, and every acknowledged write is then read back from each node.
//!
//! Run it with `cargo run -p raftlens-host --example cluster`. Add `-- --log` for the crate's own lines.

mod disk;
mod network;
mod server;

use anyhow::{Context, Result, anyhow, bail, ensure};
use disk::Disk;
use network::{Answer, Input, Network, Request};
use raftlens_host::{Command, RequestId};
use server::{REQUEST_TIMEOUT, Server};
use slog::{Drain, Level, Logger};
use smol_str::SmolStr;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use tempfile::TempDir;

const NODES: [u64; 3] = [1, 2, 3];
const MOST_TRIES: usize = 200;
const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(100);

fn main() -> Result<()> {
    let mut cluster = Cluster::new()?;
    cluster.write(0..20)?;

    let leader = cluster.leader()?;
    cluster.kill(leader)?;
    println!("n{leader}, the leader, is stopped without warning");
    cluster.write(20..40)?;

    cluster.start(leader)?;
    for id in NODES {
        cluster.read_back(id)?;
    }
    println!("no acknowledged write was lost");
    NODES.into_iter().try_for_each(|id| cluster.kill(id))
}

fn logger() -> Logger {
    let least = if std::env::args().any(|argument| argument == "--log") { Level::Info } else { Level::Error };
    let lines = slog_term::FullFormat::new(slog_term::PlainSyncDecorator::new(std::io::stderr())).build();
    Logger::root(lines.filter_level(least).fuse(), slog::o!())
}

/// The servers, and the one client that talks to them.
struct Cluster {
    folder: TempDir,
    network: Network,
    logger: Logger,
    running: BTreeMap<u64, (Arc<AtomicBool>, JoinHandle<Result<()>>)>,
    requests: u64,
    acknowledged: Vec<(SmolStr, SmolStr)>,
}

impl Cluster {
    fn new() -> Result<Self> {
        let mut cluster = Self {
            folder: TempDir::new()?,
            network: Network::default(),
            logger: logger(),
            running: BTreeMap::new(),
            requests: 0,
            acknowledged: Vec::new(),
        };
        for id in NODES {
            Disk::create(&cluster.file(id), NODES.to_vec())?;
            cluster.start(id)?;
        }
        Ok(cluster)
    }

    fn file(&self, id: u64) -> PathBuf {
        self.folder.path().join(format!("n{id}.redb"))
    }

    fn start(&mut self, id: u64) -> Result<()> {
        let server = Server::open(id, &self.file(id), self.network.clone(), &self.logger)?;
        let killed = Arc::new(AtomicBool::new(false));
        self.running.insert(id, (killed.clone(), thread::spawn(move || server.run(&killed))));
        Ok(())
    }

    fn kill(&mut self, id: u64) -> Result<()> {
        let (killed, thread) = self.running.remove(&id).context("that node is not running")?;
        killed.store(true, Ordering::Relaxed);
        thread.join().map_err(|_| anyhow!("n{id} panicked"))?
    }

    fn write(&mut self, numbers: Range<u32>) -> Result<()> {
        for number in numbers {
            let (key, value): (SmolStr, SmolStr) = (format!("key{number}").into(), number.to_string().into());
            self.ask(&NODES, &Request::Write(Command::set(key.clone(), value.clone())))?;
            self.acknowledged.push((key, value));
        }
        println!("{} writes are acknowledged, and n{} leads", self.acknowledged.len(), self.leader()?);
        Ok(())
    }

    fn read_back(&mut self, id: u64) -> Result<()> {
        for (key, value) in self.acknowledged.clone() {
            let found = self.ask(&[id], &Request::Read(key.clone()))?.value;
            ensure!(found.as_ref() == Some(&value), "n{id} has {found:?} for {key}, but {value} was acknowledged");
        }
        println!("n{id} has all {} in its own store", self.acknowledged.len());
        Ok(())
    }

    fn leader(&mut self) -> Result<u64> {
        for _ in 0..MOST_TRIES {
            let leader = self.ask(&NODES, &Request::Read("any".into()))?.leader;
            if self.running.contains_key(&leader) {
                return Ok(leader);
            }
        }
        bail!("no node names a running leader")
    }

    /// Tries `servers` in turn until one answers. A try that timed out may still be applied, even
    /// later than the next. That is harmless here only because each key gets one value.
    fn ask(&mut self, servers: &[u64], request: &Request) -> Result<Answer> {
        for &id in servers.iter().cycle().take(MOST_TRIES) {
            self.requests += 1;
            let (client, answers) = mpsc::channel();
            self.network.send(id, Input::Request(RequestId(self.requests), request.clone(), client));
            if let Ok(answer) = answers.recv_timeout(REQUEST_TIMEOUT) {
                return Ok(answer);
            }
            thread::sleep(PAUSE_BETWEEN_TRIES);
        }
        bail!("no answer after {MOST_TRIES} tries")
    }
}

#[test]
fn no_acknowledged_write_is_lost() -> Result<()> {
    main()
}
