//! A node's [`Log`] in a file, kept by the `redb` database.

use anyhow::Result;
use protobuf::Message;
use raft::eraftpb::Snapshot;
use raftlens_host::{Log, Write};
use redb::{Database, Durability, ReadableTable, TableDefinition, WriteTransaction};
use std::path::Path;
use std::sync::Arc;

const ENTRIES: TableDefinition<u64, Vec<u8>> = TableDefinition::new("entries");
const STATE: TableDefinition<&str, Vec<u8>> = TableDefinition::new("state");
const HARD_STATE: &str = "hard state";
const SNAPSHOT: &str = "snapshot";

pub struct Disk(Database);

impl Disk {
    /// Makes the file of one of a new cluster's `voters`.
    pub fn create(path: &Path, voters: Vec<u64>) -> Result<()> {
        let Log { hard_state, snapshot, entries } = Log::founding(voters);
        let write = Write { snapshot: Some(snapshot), entries, hard_state: Some(hard_state), must_sync: true };
        Self(Database::create(path)?).write(&write)
    }

    pub fn open(path: &Path) -> Result<(Self, Log)> {
        let database = Database::open(path)?;
        let transaction = database.begin_read()?;
        let state = transaction.open_table(STATE)?;
        let bytes_of = |key| anyhow::Ok(state.get(key)?.map(|bytes| bytes.value()).unwrap_or_default());
        let mut log = Log {
            hard_state: Message::parse_from_bytes(&bytes_of(HARD_STATE)?)?,
            snapshot: Arc::new(Message::parse_from_bytes(&bytes_of(SNAPSHOT)?)?),
            entries: Vec::new(),
        };
        for row in transaction.open_table(ENTRIES)?.iter()? {
            log.entries.push(Arc::new(Message::parse_from_bytes(&row?.1.value())?));
        }
        Ok((Self(database), log))
    }

    /// Returns once the write is synced, if it must be. One transaction keeps all of it or none.
    pub fn write(&self, write: &Write) -> Result<()> {
        if !write.must_sync && write.hard_state.is_none() {
            return Ok(());
        }
        let mut transaction = self.0.begin_write()?;
        transaction.set_durability(if write.must_sync { Durability::Immediate } else { Durability::None });
        if let Some(snapshot) = &write.snapshot {
            put(&transaction, SNAPSHOT, &**snapshot)?;
            transaction.open_table(ENTRIES)?.retain(|_, _| false)?;
        }
        if let Some(first) = write.entries.first() {
            let mut entries = transaction.open_table(ENTRIES)?;
            entries.retain_in(first.index.., |_, _| false)?;
            for entry in &write.entries {
                entries.insert(entry.index, entry.write_to_bytes()?)?;
            }
        }
        if let Some(hard_state) = &write.hard_state {
            put(&transaction, HARD_STATE, hard_state)?;
        }
        Ok(transaction.commit()?)
    }

    pub fn compact(&self, snapshot: &Snapshot) -> Result<()> {
        let transaction = self.0.begin_write()?;
        put(&transaction, SNAPSHOT, snapshot)?;
        transaction.open_table(ENTRIES)?.retain_in(..=snapshot.get_metadata().index, |_, _| false)?;
        Ok(transaction.commit()?)
    }
}

fn put(transaction: &WriteTransaction, key: &str, value: &impl Message) -> Result<()> {
    transaction.open_table(STATE)?.insert(key, value.write_to_bytes()?)?;
    Ok(())
}
