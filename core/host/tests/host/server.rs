//! The server and its client, off the usual path.

use crate::processes::Processes;
use crate::support::{add_one, example};
use anyhow::Result;
use raftlens_host::key_value::{Command, KeyValue, Reply};
use raftlens_host::server::{Client, RedbDisk, Server};
use raftlens_host::{AnyError, Readable, StateMachine};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

fn cluster() -> Result<Processes> {
    Processes::start(example("cluster"), &["--tick-ms", "25"])
}

#[tokio::test]
async fn bad_bytes_and_large_commands_are_refused_and_the_server_goes_on() -> Result<()> {
    let cluster = cluster()?;
    let mut client = cluster.client(&[1]);
    let error = client.write(Command::set("x", "v".repeat(70_000))).await.unwrap_err();
    assert!(error.to_string().ends_with("and the limit is 65536"), "{error}");

    // As a length, "GET " is far more than a frame can hold.
    let mut browser = TcpStream::connect(&cluster.addresses[&1])?;
    browser.write_all(b"GET ")?;
    assert_eq!(browser.read(&mut [0])?, 0);
    assert_eq!(client.write(add_one("x")).await?, Reply::Sum(1));
    Ok(())
}

#[tokio::test]
async fn a_change_that_would_harm_the_cluster_is_refused() -> Result<()> {
    let (mut cluster, stranger) = (cluster()?, cluster()?);
    let mut client = cluster.client(&[1, 2, 3]);
    let refusal = |result: Result<()>| result.unwrap_err().to_string();
    let joiner = cluster.serve_joiner(4)?;
    assert!(refusal(client.join(5, &joiner).await).ends_with("is node 4, not node 5"));
    assert!(refusal(client.join(2, &stranger.addresses[&2]).await).starts_with("node 2 is already a member"));
    assert_eq!(refusal(client.remove(9).await), "node 9 is not a member");

    client.remove(3).await?;
    assert!(refusal(client.join(3, &stranger.addresses[&3]).await).contains("has a log from another cluster"));
    // A client that knows only the node that it removes still hears the result.
    cluster.client(&[2]).remove(2).await?;
    assert_eq!(refusal(client.remove(1).await), "node 1 is the only voter");

    // Joining twice must not make the voter a learner again.
    for _ in 0..2 {
        client.join(4, &joiner).await?;
        assert!(cluster.client(&[cluster.leader().await?]).status().await?.members[&4].is_voter);
    }
    Ok(())
}

#[tokio::test]
async fn a_node_that_lost_its_disk_gives_no_vote() -> Result<()> {
    let mut cluster = cluster()?;
    cluster.leader().await?;
    cluster.kill(&[1, 2, 3])?;
    std::fs::remove_dir_all(cluster.folder(2))?;
    RedbDisk::create_joiner::<KeyValue>(&cluster.folder(2), 2, &cluster.addresses[&2])?;
    for id in [2, 3] {
        cluster.serve(id)?;
        cluster.client(&[id]).status().await?;
    }
    let mut client = cluster.client(&[3]);
    client.timeout = Duration::from_secs(2);
    let error = client.read("x".into()).await.unwrap_err().to_string();
    assert!(error.starts_with("gave up after 2s."), "{error}");
    Ok(())
}

#[tokio::test]
async fn a_folder_from_an_earlier_cluster_cannot_take_over() -> Result<()> {
    let (mut cluster, old) = (cluster()?, tempfile::tempdir()?);
    // The earlier cluster has the same ids and addresses, a later term and a longer log.
    for _ in 0..3 {
        cluster.client(&[3]).write(Command::set("x", "old")).await?;
        cluster.kill(&[1, 2, 3])?;
        (1..=3).try_for_each(|id| cluster.serve(id))?;
    }
    cluster.kill(&[1, 2, 3])?;
    for id in 1..=3 {
        std::fs::rename(cluster.folder(id), old.path().join(id.to_string()))?;
    }
    for id in [1, 2] {
        RedbDisk::create_founder::<KeyValue>(&cluster.folder(id), id, &cluster.addresses)?;
        cluster.serve(id)?;
    }
    cluster.client(&[2]).write(Command::set("x", "new")).await?;
    // Node 2 and the old node 3 would be a majority.
    cluster.kill(&[1, 2])?;
    std::fs::rename(old.path().join("3"), cluster.folder(3))?;
    for id in [2, 3] {
        cluster.serve(id)?;
        cluster.client(&[id]).status().await?;
    }
    tokio::time::sleep(Duration::from_secs(2)).await;
    cluster.serve(1)?;
    assert_eq!(cluster.client(&[1, 2]).read("x".into()).await?.unwrap(), "new");
    Ok(())
}

/// The same commands under another name.
#[derive(Default)]
struct Other(KeyValue);

impl StateMachine for Other {
    type Command = Command;
    type Reply = Reply;

    fn apply(&mut self, command: Command) -> Reply {
        self.0.apply(command)
    }

    fn snapshot(&self) -> Vec<u8> {
        self.0.snapshot()
    }

    fn restore(snapshot: &[u8]) -> Result<Self, AnyError> {
        KeyValue::restore(snapshot).map(Self)
    }
}

impl Readable for Other {
    const NAME: &'static str = "queue";
    type Query = ();
    type Found = ();

    fn read(&self, (): ()) {}
}

#[tokio::test]
async fn a_client_or_a_folder_of_another_state_machine_is_refused() -> Result<()> {
    let mut cluster = cluster()?;
    cluster.leader().await?;
    let error = Client::<Other>::new(cluster.addresses.values()).write(add_one("x")).await.unwrap_err();
    assert_eq!(error.to_string(), "this server runs a key-value store, and the request is for a queue");
    cluster.kill(&[1])?;
    let error = Server::open(&cluster.folder(1))?.run::<Other>().await.unwrap_err();
    assert_eq!(error.to_string(), "this folder holds a key-value store, and this program runs a queue");
    Ok(())
}
