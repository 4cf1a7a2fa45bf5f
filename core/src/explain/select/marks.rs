use crate::model::{Breach, EventKind, LinkChange};
use strum::{Display, IntoStaticStr, VariantArray};

/// The events that the timeline marks and that the reader can jump to, from the least weighty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Mark {
    Write,
    Fault,
    Commit,
    Election,
    Overwrite,
}

pub fn mark(kind: &EventKind) -> Option<Mark> {
    match kind {
        EventKind::Appended { entry, .. } if entry.write().is_some() => Some(Mark::Write),
        EventKind::Elected { .. } => Some(Mark::Election),
        EventKind::Committed { quorum: Some(_), .. } => Some(Mark::Commit),
        EventKind::Overwritten { .. } => Some(Mark::Overwrite),
        EventKind::Crashed { .. }
        | EventKind::Wiped(_)
        | EventKind::BackupRestored { .. }
        | EventKind::Forced { .. }
        | EventKind::Halted(..) => Some(Mark::Fault),
        EventKind::Breached(_, breach) if !matches!(breach, Breach::SameTimeout(..)) => Some(Mark::Fault),
        EventKind::Links(change) => match change {
            LinkChange::Partitioned(_) | LinkChange::Isolated(_) | LinkChange::Cut { .. } => Some(Mark::Fault),
            LinkChange::Healed => None,
        },
        _ => None,
    }
}
