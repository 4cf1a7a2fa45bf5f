//! Writes to a cluster while its processes are killed and replaced, and then reads every write back.

use crate::processes::Processes;
use anyhow::{Result, ensure};
use raftlens_host::key_value::{Command, Reply};
use std::ops::Range;

pub async fn run(log: bool) -> Result<()> {
    // Far more often than a real server, so that this short run needs snapshots.
    let flags: Vec<_> = ["--snapshot-every", "16"].into_iter().chain(log.then_some("--log")).collect();
    let mut cluster = Processes::start(std::env::current_exe()?, &flags)?;
    println!("nodes 1, 2 and 3 start, each as a process with its own folder");
    write(&cluster, 0..20).await?;

    let old_leader = cluster.leader().await?;
    cluster.kill(&[old_leader])?;
    println!("node {old_leader}, the leader, is killed");
    write(&cluster, 20..40).await?;

    cluster.serve(old_leader)?;
    println!("node {old_leader} starts again from its folder");
    let address = cluster.serve_joiner(4)?;
    cluster.client(&[1, 2, 3]).join(4, &address).await?;
    cluster.client(&[1, 2, 3]).remove(1).await?;
    cluster.kill(&[1])?;
    println!("node 4 joins with a blank folder, and node 1 is removed");
    write(&cluster, 40..60).await?;

    let members = cluster.running();
    cluster.kill(&members)?;
    members.iter().try_for_each(|&id| cluster.serve(id))?;
    println!("all nodes are killed at once, and start again");
    for id in members {
        let mut client = cluster.client(&[id]);
        for number in 0..60 {
            let found = client.read(format!("key{number}").into()).await?;
            ensure!(found.as_deref() == Some(&number.to_string()), "node {id} has {found:?} for key{number}");
        }
        println!("node {id} has all 60 writes");
    }
    println!("no acknowledged write was lost");
    Ok(())
}

async fn write(cluster: &Processes, numbers: Range<u32>) -> Result<()> {
    let mut client = cluster.client(&cluster.running());
    for number in numbers.clone() {
        let reply = client.write(Command::set(format!("key{number}"), number.to_string())).await?;
        ensure!(reply == Reply::Done, "the write of key{number} got {reply:?}");
    }
    println!("{} writes are acknowledged, and node {} leads", numbers.end, cluster.leader().await?);
    Ok(())
}
