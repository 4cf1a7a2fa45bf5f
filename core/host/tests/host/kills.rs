//! Real processes are killed while clients write and read, and members join and leave.

use crate::processes::Processes;
use crate::support::{add_one, example, number_from_environment};
use anyhow::{Result, bail};
use raftlens_host::key_value::{Change, Command, KeyValue, Reply};
use raftlens_host::server::Client;
use rand::Rng;
use rand::seq::SliceRandom;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use tokio::task::JoinSet;
use tokio::time::sleep;

const KEYS: [&str; 2] = ["x", "y"];
const CLIENTS: usize = 4;
const KILLS_BETWEEN_CHANGES: u64 = 4;

/// Every write adds 1 to its key, so a value says where the operation belongs in the order.
#[derive(Clone, Copy, Debug)]
struct Operation {
    value: i64,
    /// If not, it wrote that value.
    only_saw: bool,
    began: Instant,
    ended: Instant,
}

/// The values leave only one order to try, apart from reads of the same value, which can go in the
/// order in which they began. So this check is exact.
fn check_linearizable(mut history: Vec<Operation>) -> Result<()> {
    history.sort_by_key(|operation| (operation.value, operation.only_saw, operation.began));
    let (mut value, mut latest_start) = (0, None);
    for operation in history {
        value += i64::from(!operation.only_saw);
        if operation.value != value {
            bail!("a write was lost, or ran twice: {operation:?} should have the value {value}");
        }
        if Some(operation.ended) < latest_start {
            bail!("{operation:?} ended before an operation with an earlier value began");
        }
        latest_start = latest_start.max(Some(operation.began));
    }
    Ok(())
}

#[test]
fn the_check_notices_a_lost_write_a_doubled_write_and_a_stale_read() {
    let zero = Instant::now();
    let holds = |operations: &[(i64, bool, u64, u64)]| {
        let at = |seconds| zero + Duration::from_secs(seconds);
        let operation =
            |&(value, only_saw, began, ended)| Operation { value, only_saw, began: at(began), ended: at(ended) };
        check_linearizable(operations.iter().map(operation).collect()).is_ok()
    };
    assert!(holds(&[(2, false, 0, 3), (1, false, 1, 2), (0, true, 1, 9), (2, true, 4, 5)]));
    assert!(!holds(&[(1, false, 0, 1), (1, false, 2, 3)]));
    assert!(!holds(&[(1, false, 0, 1), (3, false, 2, 3)]));
    assert!(!holds(&[(1, false, 0, 1), (0, true, 2, 3)]));
    assert!(!holds(&[(1, true, 0, 1), (1, false, 2, 3)]));
}

async fn read(client: &mut Client<KeyValue>, key: &str) -> Result<Operation> {
    let began = Instant::now();
    let value = client.read(key.into()).await?.map_or(Ok(0), |value| value.parse())?;
    Ok(Operation { value, only_saw: true, began, ended: Instant::now() })
}

/// Adds 1, either always or only if the key still holds the value that was `seen`.
async fn write(client: &mut Client<KeyValue>, key: &str, seen: Option<i64>) -> Result<Operation> {
    let command = seen.map_or(add_one(key), |seen| {
        let (value, expected) = ((seen + 1).to_string().into(), (seen > 0).then(|| seen.to_string().into()));
        Command { key: key.into(), change: Change::SetIf { value, expected } }
    });
    let began = Instant::now();
    let (value, only_saw) = match client.write(command).await? {
        Reply::Sum(sum) => (sum, false),
        Reply::Done => (seen.unwrap() + 1, false),
        Reply::Refused(held) => (held.map_or(Ok(0), |held| held.parse())?, true),
    };
    Ok(Operation { value, only_saw, began, ended: Instant::now() })
}

async fn work(mut client: Client<KeyValue>, stop: Arc<AtomicBool>) -> Result<Vec<(&'static str, Operation)>> {
    let mut history = Vec::new();
    while !stop.load(Ordering::Relaxed) {
        let key = KEYS[rand::thread_rng().gen_range(0..KEYS.len())];
        history.push((key, write(&mut client, key, None).await?));
        let seen = read(&mut client, key).await?;
        history.extend([(key, seen), (key, write(&mut client, key, Some(seen.value)).await?)]);
    }
    Ok(history)
}

/// Kills one node, or all of them at once, and starts them again.
async fn kill_some(cluster: &mut Processes, number: u64) -> Result<()> {
    let pause = |most| sleep(Duration::from_millis(rand::thread_rng().gen_range(0..most)));
    let victims = match number % 3 {
        0 => vec![cluster.leader().await?],
        1 => vec![*cluster.running().choose(&mut rand::thread_rng()).unwrap()],
        _ => cluster.running(),
    };
    pause(400).await;
    cluster.kill(&victims)?;
    pause(300).await;
    victims.iter().try_for_each(|&id| cluster.serve(id))
}

#[tokio::test(flavor = "multi_thread")]
async fn killed_processes_lose_no_acknowledged_write() -> Result<()> {
    let kills = number_from_environment("KILLS", 8);
    let mut cluster = Processes::start(example("cluster"), &["--tick-ms", "25", "--snapshot-every", "40"])?;
    let (mut histories, mut changes) = (BTreeMap::<_, Vec<_>>::new(), 0);
    for first in (0..kills).step_by(KILLS_BETWEEN_CHANGES as usize) {
        // While these kills happen, a new node joins and then the oldest is removed.
        let (oldest, newest) = (cluster.running()[0], 4 + changes);
        let address = cluster.serve_joiner(newest)?;
        let (mut members, stop, mut clients) = (cluster.running(), Arc::new(AtomicBool::new(false)), JoinSet::new());
        let mut operator = cluster.client(&members);
        let change = tokio::spawn(async move {
            sleep(Duration::from_millis(rand::random::<u64>() % 600)).await;
            operator.join(newest, &address).await?;
            sleep(Duration::from_millis(rand::random::<u64>() % 600)).await;
            operator.remove(oldest).await
        });
        for _ in 0..CLIENTS {
            members.rotate_left(1);
            clients.spawn(work(cluster.client(&members), stop.clone()));
        }
        for number in first..kills.min(first + KILLS_BETWEEN_CHANGES) {
            kill_some(&mut cluster, number).await?;
        }
        change.await??;
        cluster.kill(&[oldest])?;
        changes += 1;
        stop.store(true, Ordering::Relaxed);
        for history in clients.join_all().await {
            history?.into_iter().for_each(|(key, operation)| histories.entry(key).or_default().push(operation));
        }
    }
    let (mut operations, mut writes) = (0, 0);
    for (key, mut history) in histories {
        for id in cluster.running() {
            history.push(read(&mut cluster.client(&[id]), key).await?);
        }
        operations += history.len();
        writes += history.iter().filter(|operation| !operation.only_saw).count();
        check_linearizable(history)?;
    }
    println!(
        "{kills} kills, {changes} nodes replaced, {operations} operations, {writes} acknowledged writes, none lost"
    );
    assert!(writes > 0);
    Ok(())
}
