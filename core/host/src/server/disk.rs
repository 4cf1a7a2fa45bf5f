//! A node's [`Log`] in a file, kept by the `redb` database.

use crate::{AnyError, Compaction, Disk, Log, Readable, Store, Write};
use anyhow::{Context, Result, ensure};
use protobuf::Message;
use raft::eraftpb::HardState;
use redb::{Database, ReadableTable, Table, TableDefinition, WriteTransaction};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::ops::RangeBounds;
use std::path::Path;
use std::sync::Arc;
use tempfile::NamedTempFile;

const FILE: &str = "node.redb";
const ENTRIES: TableDefinition<u64, &[u8]> = TableDefinition::new("entries");
// A write copies the pages that it changes, so the large snapshot has a table of its own.
const SNAPSHOT: TableDefinition<(), &[u8]> = TableDefinition::new("snapshot");
const HARD_STATE: TableDefinition<(), &[u8]> = TableDefinition::new("hard state");
const IDENTITY: TableDefinition<(), &[u8]> = TableDefinition::new("identity");

/// It is on the disk, so that one node cannot start with the votes and the log of another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub id: u64,
    pub address: String,
    /// The [`Readable::NAME`] of its state machine.
    pub machine: String,
}

pub struct RedbDisk {
    database: Database,
    /// A hard state that needed no sync. It waits here for the next write.
    unsaved: Option<HardState>,
}

impl RedbDisk {
    /// Makes the folder of one of a new cluster's `voters`. Every founder needs the same `voters`.
    pub fn create_founder<M: Readable>(folder: &Path, id: u64, voters: &BTreeMap<u64, String>) -> Result<()> {
        ensure!(!voters.contains_key(&raft::INVALID_ID), "a node's id must be 1 or more");
        let address = voters.get(&id).with_context(|| format!("node {id} is not one of the voters"))?.clone();
        let store = Store::<M> { addresses: voters.clone(), ..Store::founding(voters.keys().copied().collect()) };
        Self::create(folder, &Identity { id, address, machine: M::NAME.into() }, &Log::founding(&store))
    }

    /// Makes the blank folder of a node that will join a running cluster.
    pub fn create_joiner<M: Readable>(folder: &Path, id: u64, address: &str) -> Result<()> {
        ensure!(id != raft::INVALID_ID, "a node's id must be 1 or more");
        Self::create(folder, &Identity { id, address: address.into(), machine: M::NAME.into() }, &Log::default())
    }

    /// The file gets its name only when it is complete, and never replaces another file.
    fn create(folder: &Path, identity: &Identity, log: &Log) -> Result<()> {
        let path = folder.join(FILE);
        ensure!(!path.exists(), "{} already holds a node, which was left as it is", folder.display());
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let draft = NamedTempFile::new_in(folder)?;
        Self::format(&Database::builder().create_file(draft.reopen()?)?, identity, log)?;
        draft.persist_noclobber(path)?;
        // A power cut can also lose the name of a new file or folder.
        if cfg!(unix) {
            folder.canonicalize()?.ancestors().take(2).try_for_each(|folder| File::open(folder)?.sync_all())?;
        }
        Ok(())
    }

    /// Fails if the file is missing: a member that came back blank could vote twice in one term.
    pub fn open(folder: &Path) -> Result<(Self, Identity, Log)> {
        let path = folder.join(FILE);
        ensure!(path.exists(), "{} holds no node", folder.display());
        let open = || Self::load(Database::open(&path)?);
        open().with_context(|| format!("cannot open {}", path.display()))
    }

    /// Fills a new `database`. This and [`Self::load`] are for a database that is not a plain file.
    pub fn format(database: &Database, identity: &Identity, log: &Log) -> Result<()> {
        let transaction = database.begin_write()?;
        let old = transaction.open_table(IDENTITY)?.insert((), &*postcard::to_stdvec(identity)?)?.is_some();
        ensure!(!old, "the database already holds a node");
        let Log { hard_state, snapshot, entries } = log.clone();
        save(
            &transaction,
            &Write { snapshot: Some(snapshot), entries, hard_state: Some(hard_state), must_sync: true },
        )?;
        Ok(transaction.commit()?)
    }

    pub fn load(database: Database) -> Result<(Self, Identity, Log)> {
        let transaction = database.begin_write()?;
        let identity = postcard::from_bytes(&get(&transaction, IDENTITY)?)?;
        let mut log = Log {
            hard_state: Message::parse_from_bytes(&get(&transaction, HARD_STATE)?)?,
            snapshot: Arc::new(Message::parse_from_bytes(&get(&transaction, SNAPSHOT)?)?),
            entries: Vec::new(),
        };
        for row in transaction.open_table(ENTRIES)?.iter()? {
            log.entries.push(Arc::new(Message::parse_from_bytes(row?.1.value())?));
        }
        // After a kill, the last write may be only in the operating system's cache. This syncs it.
        transaction.commit()?;
        Ok((Self { database, unsaved: None }, identity, log))
    }

    /// One transaction keeps all of a change or none of it, and `commit` syncs.
    fn transact(&mut self, change: impl FnOnce(&WriteTransaction) -> Result<()>) -> Result<()> {
        let transaction = self.database.begin_write()?;
        if let Some(hard_state) = self.unsaved.take() {
            put(&transaction, HARD_STATE, &hard_state)?;
        }
        change(&transaction)?;
        Ok(transaction.commit()?)
    }
}

impl Disk for RedbDisk {
    fn write(&mut self, write: &Write) -> Result<(), AnyError> {
        if write.must_sync {
            self.transact(|transaction| save(transaction, write))?;
        } else if write.hard_state.is_some() {
            self.unsaved.clone_from(&write.hard_state);
        }
        Ok(())
    }

    fn compact(&mut self, compaction: &Compaction) -> Result<(), AnyError> {
        Ok(self.transact(|transaction| {
            put(transaction, SNAPSHOT, &*compaction.snapshot)?;
            delete(&mut transaction.open_table(ENTRIES)?, ..compaction.keep_from)
        })?)
    }
}

/// Does to the file what [`Log::write`] does in memory.
fn save(transaction: &WriteTransaction, write: &Write) -> Result<()> {
    let mut entries = transaction.open_table(ENTRIES)?;
    if let Some(snapshot) = &write.snapshot {
        put(transaction, SNAPSHOT, &**snapshot)?;
        delete(&mut entries, ..)?;
    }
    if let Some(first) = write.entries.first() {
        delete(&mut entries, first.index..)?;
    }
    for entry in &write.entries {
        entries.insert(entry.index, &*entry.write_to_bytes()?)?;
    }
    write.hard_state.iter().try_for_each(|hard_state| put(transaction, HARD_STATE, hard_state))
}

/// `Table::retain_in` would do the same, but it copies pages again for each row that it deletes.
fn delete(entries: &mut Table<u64, &[u8]>, range: impl RangeBounds<u64>) -> Result<()> {
    let indexes: Vec<u64> = entries.range(range)?.map(|row| Ok(row?.0.value())).collect::<Result<_>>()?;
    for index in indexes {
        entries.remove(index)?;
    }
    Ok(())
}

fn put(transaction: &WriteTransaction, table: TableDefinition<(), &[u8]>, value: &impl Message) -> Result<()> {
    transaction.open_table(table)?.insert((), &*value.write_to_bytes()?)?;
    Ok(())
}

fn get(transaction: &WriteTransaction, table: TableDefinition<(), &[u8]>) -> Result<Vec<u8>> {
    Ok(transaction.open_table(table)?.get(())?.context("the database holds no node")?.value().to_vec())
}
