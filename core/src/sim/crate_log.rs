//! Collects the crate's own log lines, to show them. Nothing reads meaning from them.

use slog::{Drain, KV, Key, Level, Logger, OwnedKVList, Record, Serializer};
use std::cell::{Cell, RefCell};
use std::fmt::{Arguments, Write};

thread_local! {
    // A drain must be Send and Sync, which a cluster is not; calls into nodes never nest.
    static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    static IS_READ: Cell<bool> = const { Cell::new(true) };
}

pub fn logger() -> Logger {
    Logger::root(Collector, slog::o!())
}

/// The lines logged on this thread since the last call.
pub fn take() -> Vec<String> {
    LINES.take()
}

/// Does `work` without wording the lines, which takes longer than the election that they tell of.
pub fn without_crate_log<T>(work: impl FnOnce() -> T) -> T {
    let was_read = IS_READ.replace(false);
    let result = work();
    IS_READ.set(was_read);
    result
}

struct Collector;

impl Drain for Collector {
    type Ok = ();
    type Err = slog::Never;

    fn log(&self, record: &Record, _: &OwnedKVList) -> Result<(), slog::Never> {
        // Debug lines exist only in debug builds, and one leaks an unseeded timeout.
        if IS_READ.get() && record.level().is_at_least(Level::Info) {
            let mut fields = Fields(Vec::new());
            let _ = record.kv().serialize(record, &mut fields);
            let mut line = record.msg().to_string();
            // slog hands the fields over last first.
            for field in fields.0.iter().rev() {
                let _ = write!(line, ", {field}");
            }
            LINES.with_borrow_mut(|lines| lines.push(line));
        }
        Ok(())
    }
}

struct Fields(Vec<String>);

impl Serializer for Fields {
    fn emit_arguments(&mut self, key: Key, value: &Arguments) -> slog::Result {
        self.0.push(format!("{key}: {value}"));
        Ok(())
    }
}
