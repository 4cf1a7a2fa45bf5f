//! A replicated key-value store, with one node in each process. `--help` lists the commands.

mod address;
mod demonstration;
mod processes;

use address::{NodeAddress, parse_address};
use anyhow::{Context, Result, bail, ensure};
use clap::{Args, Parser, Subcommand};
use raftlens_host::key_value::{Change, Command, KeyValue, Reply};
use raftlens_host::server::{Client, RedbDisk, Server, stderr_logger};
use slog::Level;
use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// A replicated key-value store. With no command, it runs a demonstration.
///
/// A NODE is ID=HOST:PORT, or only an ID. Then node 1 is at 127.0.0.1:7101, node 2 at 127.0.0.1:7102, and so on.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
    /// Print the raft crate's log lines
    #[arg(long, global = true)]
    log: bool,
}

#[derive(Subcommand)]
enum Action {
    /// Make the folder of one of a new cluster's first voters
    Init {
        folder: PathBuf,
        id: u64,
        /// All the first voters. Give every founder the same list
        #[arg(long, value_name = "NODE,...", value_delimiter = ',', default_value = "1,2,3")]
        voters: Vec<NodeAddress>,
    },
    /// Make the blank folder of a node that will join a running cluster
    InitJoiner { folder: PathBuf, node: NodeAddress },
    /// Run the node that is in a folder
    Serve {
        folder: PathBuf,
        /// The length of a tick. An election starts after 10 to 20 ticks without a leader
        #[arg(long, default_value = "100")]
        tick_ms: NonZeroU64,
        /// Make a snapshot after this many entries, and keep half as many
        #[arg(long, value_name = "ENTRIES")]
        snapshot_every: Option<NonZeroU64>,
    },
    /// Set a key
    Put {
        key: String,
        #[arg(allow_negative_numbers = true)]
        value: String,
        #[command(flatten)]
        at: Servers,
    },
    /// Print a key's value
    Get {
        key: String,
        #[command(flatten)]
        at: Servers,
    },
    /// Add a number to a key, and print the sum
    Add {
        key: String,
        #[arg(allow_negative_numbers = true)]
        amount: i64,
        #[command(flatten)]
        at: Servers,
    },
    /// Make a running blank node a member
    Join {
        node: NodeAddress,
        #[command(flatten)]
        at: Servers,
    },
    /// Remove a member
    Remove {
        id: u64,
        #[command(flatten)]
        at: Servers,
    },
    /// Print what the first server that answers knows about the cluster
    Status(Servers),
}

#[derive(Args)]
struct Servers {
    /// The servers to try
    #[arg(long, value_name = "HOST:PORT,...", value_delimiter = ',', value_parser = parse_address)]
    #[arg(default_value = "127.0.0.1:7101,127.0.0.1:7102,127.0.0.1:7103")]
    servers: Vec<String>,
}

impl Servers {
    fn client(self) -> Client<KeyValue> {
        Client::new(self.servers)
    }
}

#[tokio::main]
async fn main() -> ExitCode {
    let Arguments { action, log } = Arguments::parse();
    let result = match action {
        Some(action) => perform(action, log).await,
        None => demonstration::run(log).await,
    };
    result.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

async fn perform(action: Action, log: bool) -> Result<()> {
    match action {
        Action::Init { folder, id, voters } => RedbDisk::create_founder::<KeyValue>(&folder, id, &distinct(voters)?)?,
        Action::InitJoiner { folder, node } => RedbDisk::create_joiner::<KeyValue>(&folder, node.id, &node.address)?,
        Action::Serve { folder, tick_ms, snapshot_every } => {
            let mut server = Server::open(&folder)?;
            (server.tick, server.logger) =
                (Duration::from_millis(tick_ms.get()), stderr_logger(if log { Level::Info } else { Level::Error }));
            if let Some(entries) = snapshot_every {
                let limits = &mut server.settings.limits;
                (limits.entries_between_snapshots, limits.entries_kept) = (entries.get(), entries.get() / 2);
            }
            println!("node {} starts at {}", server.identity().id, server.identity().address);
            server.run::<KeyValue>().await?;
        }
        Action::Put { key, value, at } => print_reply(&key, at.client().write(Command::set(&key, value)).await?)?,
        Action::Add { key, amount, at } => {
            print_reply(&key, at.client().write(Command { key: (&key).into(), change: Change::Add(amount) }).await?)?;
        }
        Action::Get { key, at } => {
            println!("{}", at.client().read((&key).into()).await?.with_context(|| format!("{key} is not set"))?);
        }
        Action::Join { node, at } => {
            at.client().join(node.id, &node.address).await?;
            println!("node {} is a voter", node.id);
        }
        Action::Remove { id, at } => {
            at.client().remove(id).await?;
            println!("node {id} is removed. You can stop it now");
        }
        Action::Status(at) => {
            let status = at.client().status().await?;
            println!("node {} is in term {}, and has applied index {}", status.id, status.term, status.applied);
            for (id, member) in status.members {
                let role = if member.is_voter { "voter" } else { "learner" };
                println!("{id}={} {}", member.address, if status.leader == Some(id) { "leader" } else { role });
            }
        }
    }
    Ok(())
}

fn print_reply(key: &str, reply: Reply) -> Result<()> {
    match reply {
        Reply::Done => println!("done"),
        Reply::Sum(sum) => println!("{sum}"),
        Reply::Refused(held) => bail!("the store refused the write, and {key} is still {:?}", held.unwrap_or_default()),
    }
    Ok(())
}

fn distinct(nodes: Vec<NodeAddress>) -> Result<BTreeMap<u64, String>> {
    let mut addresses = BTreeMap::new();
    for NodeAddress { id, address } in nodes {
        ensure!(!addresses.contains_key(&id), "node {id} is listed twice");
        ensure!(!addresses.values().any(|other| *other == address), "two nodes have the address {address}");
        addresses.insert(id, address);
    }
    Ok(addresses)
}
