//! A cluster of child processes on this machine, with their folders in a temporary folder.

use anyhow::{Context, Result, bail, ensure};
use raftlens_host::key_value::KeyValue;
use raftlens_host::server::{Client, RedbDisk};
use std::collections::BTreeMap;
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

pub struct Processes {
    program: PathBuf,
    serve_flags: Vec<&'static str>,
    pub addresses: BTreeMap<u64, String>,
    running: BTreeMap<u64, Child>,
    data: TempDir,
}

impl Processes {
    /// Starts nodes 1, 2 and 3. `program` is this example.
    pub fn start(program: PathBuf, serve_flags: &[&'static str]) -> Result<Self> {
        let addresses = (1..).zip(free_addresses(3)?).collect();
        let (serve_flags, running) = (serve_flags.to_vec(), BTreeMap::new());
        let mut cluster = Self { program, serve_flags, addresses, running, data: TempDir::new()? };
        for id in 1..=3 {
            RedbDisk::create_founder::<KeyValue>(&cluster.folder(id), id, &cluster.addresses)?;
            cluster.serve(id)?;
        }
        Ok(cluster)
    }

    pub fn folder(&self, id: u64) -> PathBuf {
        self.data.path().join(format!("n{id}"))
    }

    pub fn serve(&mut self, id: u64) -> Result<()> {
        let mut command = Command::new(&self.program);
        command.arg("serve").arg(self.folder(id)).args(&self.serve_flags).stdout(Stdio::null());
        self.running.insert(id, command.spawn().with_context(|| format!("cannot run {}", self.program.display()))?);
        Ok(())
    }

    /// Starts a blank node, which is not yet a member. Returns its address.
    pub fn serve_joiner(&mut self, id: u64) -> Result<String> {
        let address = free_addresses(1)?.remove(0);
        RedbDisk::create_joiner::<KeyValue>(&self.folder(id), id, &address)?;
        self.addresses.insert(id, address.clone());
        self.serve(id)?;
        Ok(address)
    }

    /// On Unix this is SIGKILL, so the processes can finish nothing.
    pub fn kill(&mut self, ids: &[u64]) -> Result<()> {
        for id in ids {
            let child = self.running.get_mut(id).with_context(|| format!("node {id} is not running"))?;
            ensure!(child.try_wait()?.is_none(), "node {id} had already stopped by itself");
            child.kill()?;
        }
        for mut child in ids.iter().filter_map(|id| self.running.remove(id)) {
            child.wait()?;
        }
        Ok(())
    }

    pub fn running(&self) -> Vec<u64> {
        self.running.keys().copied().collect()
    }

    pub fn client(&self, ids: &[u64]) -> Client<KeyValue> {
        let mut client = Client::new(ids.iter().map(|id| &self.addresses[id]));
        // A busy machine can be very slow.
        client.timeout *= 12;
        client
    }

    pub async fn leader(&self) -> Result<u64> {
        let mut client = self.client(&self.running());
        for _ in 0..100 {
            // A read succeeds only when there is a leader.
            client.read("".into()).await?;
            if let Some(leader) = client.status().await?.leader.filter(|id| self.running.contains_key(id)) {
                return Ok(leader);
            }
        }
        bail!("no node names a running leader")
    }
}

impl Drop for Processes {
    fn drop(&mut self) {
        for child in self.running.values_mut() {
            drop(child.kill().and_then(|()| child.wait()));
        }
    }
}

pub fn free_addresses(count: usize) -> Result<Vec<String>> {
    let listeners: Vec<_> = (0..count).map(|_| TcpListener::bind("127.0.0.1:0")).collect::<Result<_, _>>()?;
    listeners.iter().map(|listener| Ok(listener.local_addr()?.to_string())).collect()
}
