//! A replicated counter, as a model for your own state machine. Three nodes and a client run in one process.

use anyhow::Result;
use raftlens_host::server::{Client, RedbDisk, Server};
use raftlens_host::{AnyError, Readable, StateMachine};
use std::collections::BTreeMap;

#[derive(Default)]
struct Counter(i64);

#[rustfmt::skip]
impl StateMachine for Counter {
    type Command = i64; // The amount to add.
    type Reply = i64; // The new total.
    fn apply(&mut self, amount: i64) -> i64 { self.0 = self.0.saturating_add(amount); self.0 }
    fn snapshot(&self) -> Vec<u8> { self.0.to_be_bytes().to_vec() }
    fn restore(bytes: &[u8]) -> Result<Self, AnyError> { Ok(Self(i64::from_be_bytes(bytes.try_into()?))) }
}

impl Readable for Counter {
    const NAME: &'static str = "counter";
    type Query = ();
    type Found = i64;

    fn read(&self, (): ()) -> i64 {
        self.0
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    let data = tempfile::tempdir()?;
    let voters: BTreeMap<u64, String> = (1..=3).map(|id| (id, format!("127.0.0.1:720{id}"))).collect();
    let mut servers = tokio::task::JoinSet::new();
    for &id in voters.keys() {
        let folder = data.path().join(format!("n{id}"));
        // Create a node's folder once. After that, only open it.
        RedbDisk::create_founder::<Counter>(&folder, id, &voters)?;
        servers.spawn(Server::open(&folder)?.run::<Counter>());
    }
    tokio::select! {
        Some(failed) = servers.join_next() => failed?,
        done = count(Client::new(voters.values())) => done,
    }
}

async fn count(mut client: Client<Counter>) -> Result<()> {
    println!("after adding 5: {}", client.write(5).await?);
    println!("after adding -2: {}", client.write(-2).await?);
    println!("a read finds: {}", client.read(()).await?);
    Ok(())
}
