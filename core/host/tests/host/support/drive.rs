//! A drive for `redb` that loses all that was not synced when its power is cut.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

#[derive(Clone, Debug, Default)]
pub struct Drive(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    cached: Vec<u8>,
    synced: Vec<u8>,
    unsynced: Vec<std::ops::Range<usize>>,
    fails_at_next_sync: bool,
    has_no_power: bool,
}

impl Drive {
    /// The power goes in the middle of the next write.
    pub fn fail_at_next_sync(&self) {
        self.0.lock().unwrap().fails_at_next_sync = true;
    }

    /// Returns the drive as it is when the power comes back.
    pub fn cut_power(&self) -> Self {
        let mut state = self.0.lock().unwrap();
        state.has_no_power = true;
        Self(Arc::new(Mutex::new(State {
            cached: state.synced.clone(),
            synced: state.synced.clone(),
            ..State::default()
        })))
    }

    fn powered(&self) -> io::Result<MutexGuard<'_, State>> {
        Some(self.0.lock().unwrap()).filter(|state| !state.has_no_power).ok_or_else(|| io::Error::other("no power"))
    }
}

impl redb::StorageBackend for Drive {
    fn len(&self) -> io::Result<u64> {
        Ok(self.powered()?.cached.len() as u64)
    }

    fn read(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        Ok(self.powered()?.cached[offset as usize..][..length].to_vec())
    }

    fn set_len(&self, length: u64) -> io::Result<()> {
        resize(&mut self.powered()?.cached, length as usize);
        Ok(())
    }

    fn write(&self, offset: u64, data: &[u8]) -> io::Result<()> {
        let (mut state, range) = (self.powered()?, offset as usize..offset as usize + data.len());
        state.cached[range.clone()].copy_from_slice(data);
        state.unsynced.push(range);
        Ok(())
    }

    fn sync_data(&self, is_only_a_barrier: bool) -> io::Result<()> {
        let State { cached, synced, unsynced, fails_at_next_sync, has_no_power } = &mut *self.powered()?;
        if *fails_at_next_sync {
            *has_no_power = true;
            return Err(io::Error::other("no power"));
        }
        if !is_only_a_barrier {
            resize(synced, cached.len());
            for range in unsynced.drain(..).filter(|range| range.end <= cached.len()) {
                synced[range.clone()].copy_from_slice(&cached[range]);
            }
        }
        Ok(())
    }
}

/// `Vec::resize` is very slow in a build with no optimisation.
fn resize(bytes: &mut Vec<u8>, length: usize) {
    bytes.extend_from_slice(&vec![0; length.saturating_sub(bytes.len())]);
    bytes.truncate(length);
}
