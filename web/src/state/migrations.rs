//! Brings what an older release left in the browser's storage up to date. docs/formats.md lists the versions.
//!
//! Progress needs no step, because its version 1 is valid as version 2. The core migrates the text of a run.

use super::shelf::{Item, ItemContent, Shelf};

/// Where runs were kept before there was a shelf, latest first, and the names that they get.
const OLD_RUNS: [(&str, &str); 3] = [
    ("raftlens.run", "Earlier run"),
    ("raftlens.run.previous", "The run before it"),
    ("raftlens.run.unreadable", "A run that was set aside"),
];

/// If the storage has no room for a run's new item, the run also stays where it was.
pub fn shelve_old_runs(shelf: &mut Shelf) {
    for (old_key, name) in OLD_RUNS {
        let Some(saved) = shelf.storage.get(old_key) else { continue };
        let item =
            Item { key: shelf.new_key(), name: name.into(), saved_at: 0, content: ItemContent::of_saved_run(&saved) };
        let key = shelf.put(item);
        if shelf.unsaved_at(&key).is_none() {
            shelf.storage.remove(old_key);
        }
    }
}
