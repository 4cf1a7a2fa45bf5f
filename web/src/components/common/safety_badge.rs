use raftlens::explain;
use raftlens::history::Past;

/// The classes and the words for what has gone wrong. None if nothing has.
pub fn safety_badge(past: Past, is_linearizable: Option<bool>) -> Option<(&'static str, String)> {
    Some(match (past.violations().first(), is_linearizable) {
        (Some(broken), _) => ("badge broken", format!("✕ {} broken", explain::promise(broken.property).0)),
        (None, Some(false)) => ("badge broken", "✕ Not linearizable".into()),
        (None, None) => ("badge", "? Linearizability unknown".into()),
        (None, Some(true)) => return None,
    })
}
