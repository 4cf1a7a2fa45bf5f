//! Writes per second on three processes, beside etcd if it is on the PATH. Both keep their data in
//! the temporary folder, which TMPDIR chooses.
//!
//!     cargo build --release --example cluster && cargo bench --bench writes

#[allow(dead_code, reason = "the demonstration and the tests use the rest")]
#[path = "../examples/cluster/processes.rs"]
mod processes;

use anyhow::{Context, Result, ensure};
use processes::{Processes, free_addresses};
use raftlens_host::key_value::{Command, KeyValue, Reply};
use raftlens_host::server::Client;
use std::io::Write;
use std::process::{self, Child, Stdio};
use std::time::{Duration, Instant};
use tokio::task::JoinSet;
use tokio_util::bytes::Bytes;

const ROUNDS: usize = 5;
const ROUND: Duration = Duration::from_secs(3);
const KEYS: usize = 1000;
const VALUE_BYTES: usize = 100;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let program = std::env::current_exe()?.ancestors().nth(2).context("no target folder")?.join("examples/cluster");
    let ours = Processes::start(program, &[])?;
    let etcd = Etcd::start()?;
    println!("the disk alone: {:.0} syncs a second", syncs_per_second()?);
    for clients in [1, 64] {
        // The rounds alternate, so that a slow minute affects both.
        let (mut our_rates, mut etcd_rates) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let leader = ours.leader().await?;
            our_rates.push(rate((0..clients).map(|_| Writer::Ours(Box::new(ours.client(&[leader])))).collect()).await?);
            if let Some(etcd) = &etcd {
                etcd_rates.push(rate(etcd.writers(clients).await?).await?);
            }
        }
        let theirs = etcd
            .as_ref()
            .map_or("etcd is not on the PATH".into(), |etcd| format!("{}: {}", etcd.version, summary(etcd_rates)));
        println!("writes a second, {clients} at a time. The example: {}. {theirs}", summary(our_rates));
    }
    Ok(())
}

fn summary(mut rates: Vec<f64>) -> String {
    rates.sort_by(f64::total_cmp);
    format!("median {:.0}, from {:.0} to {:.0}", rates[ROUNDS / 2], rates[0], rates[ROUNDS - 1])
}

fn syncs_per_second() -> Result<f64> {
    let (mut file, began) = (tempfile::tempfile()?, Instant::now());
    for _ in 0..1000 {
        file.write_all(&[0; VALUE_BYTES])?;
        file.sync_data()?;
    }
    Ok(1000.0 / began.elapsed().as_secs_f64())
}

/// Each writer has its own connection to the leader, and waits for each answer.
async fn rate(writers: Vec<Writer>) -> Result<f64> {
    let (began, mut tasks) = (Instant::now(), JoinSet::new());
    for (number, mut writer) in writers.into_iter().enumerate() {
        tasks.spawn(async move {
            let (value, mut count) = ("v".repeat(VALUE_BYTES), 0);
            while began.elapsed() < ROUND {
                writer.put(&format!("key{}", (number * 17 + count) % KEYS), &value).await?;
                count += 1;
            }
            anyhow::Ok(count)
        });
    }
    let writes = tasks.join_all().await.into_iter().sum::<Result<usize>>()?;
    Ok(writes as f64 / began.elapsed().as_secs_f64())
}

enum Writer {
    Ours(Box<Client<KeyValue>>),
    Etcd(h2::client::SendRequest<Bytes>),
}

impl Writer {
    async fn put(&mut self, key: &str, value: &str) -> Result<()> {
        match self {
            Self::Ours(client) => ensure!(client.write(Command::set(key, value)).await? == Reply::Done),
            Self::Etcd(connection) => put_by_grpc(connection.clone().ready().await?, key, value).await?,
        }
        Ok(())
    }
}

/// etcd's JSON gateway would slow etcd down, and a full gRPC client would double the time to build the tests.
async fn put_by_grpc(mut connection: h2::client::SendRequest<Bytes>, key: &str, value: &str) -> Result<()> {
    let put = put_request(key, value)?;
    let request = http::Request::post("http://etcd/etcdserverpb.KV/Put").header("content-type", "application/grpc");
    let (response, mut body) = connection.send_request(request.header("te", "trailers").body(())?, false)?;
    body.send_data([&[0], &u32::try_from(put.len())?.to_be_bytes()[..], &put].concat().into(), true)?;
    let mut response = response.await?.into_body();
    while let Some(data) = response.data().await {
        response.flow_control().release_capacity(data?.len())?;
    }
    let trailers = response.trailers().await?.unwrap_or_default();
    ensure!(trailers.get("grpc-status").is_some_and(|status| status == "0"), "etcd refused a write: {trailers:?}");
    Ok(())
}

fn put_request(key: &str, value: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut fields = protobuf::CodedOutputStream::vec(&mut bytes);
    fields.write_string(1, key).and_then(|()| fields.write_string(2, value)).and_then(|()| fields.flush())?;
    drop(fields);
    Ok(bytes)
}

struct Etcd {
    version: String,
    endpoints: String,
    members: Vec<Child>,
    data: tempfile::TempDir,
}

impl Etcd {
    fn start() -> Result<Option<Self>> {
        let Ok(version) = process::Command::new("etcd").arg("--version").output() else { return Ok(None) };
        let version = String::from_utf8(version.stdout)?.lines().next().unwrap_or("etcd").replace(" Version:", "");
        let addresses = free_addresses(6)?;
        let (clients, peers) = addresses.split_at(3);
        let founders = [0, 1, 2].map(|member| format!("m{member}=http://{}", peers[member])).join(",");
        let mut etcd = Self { version, endpoints: clients.join(","), members: Vec::new(), data: tempfile::tempdir()? };
        for (member, (client, peer)) in clients.iter().zip(peers).enumerate() {
            let mut command = process::Command::new("etcd");
            command.current_dir(&etcd.data).args(["--name", &format!("m{member}"), "--initial-cluster", &founders]);
            command.args(["listen-client", "advertise-client"].map(|flag| format!("--{flag}-urls=http://{client}")));
            command.args(["listen-peer", "initial-advertise-peer"].map(|flag| format!("--{flag}-urls=http://{peer}")));
            etcd.members.push(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
        }
        Ok(Some(etcd))
    }

    async fn writers(&self, count: usize) -> Result<Vec<Writer>> {
        let mut etcdctl = process::Command::new("etcdctl");
        let status = etcdctl.args(["endpoint", "status", "--endpoints", &self.endpoints]).output()?.stdout;
        let status = String::from_utf8(status)?;
        // Only the leader's line has a column that is true.
        let leader = status.lines().find(|line| line.contains(" true,")).and_then(|line| line.split(',').next());
        let mut writers = Vec::new();
        for _ in 0..count {
            let stream = tokio::net::TcpStream::connect(leader.context("etcd has no leader")?).await?;
            stream.set_nodelay(true)?;
            let (requests, connection) = h2::client::handshake(stream).await?;
            tokio::spawn(connection);
            writers.push(Writer::Etcd(requests));
        }
        Ok(writers)
    }
}

impl Drop for Etcd {
    fn drop(&mut self) {
        for member in &mut self.members {
            drop(member.kill().and_then(|()| member.wait()));
        }
    }
}
