use super::entries::Lacking;
use super::parts::Headcount;
use crate::explain::facts::{Facts, Group};
use crate::model::{Entry, Kinds, Loss, NodeId, Rejecting, Term};
use strum::{Display, IntoStaticStr, VariantArray};

/// Something that happens to an entry, at one node or at several.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Occurrence {
    Stated,
    /// The node that was asked is frozen.
    ProposalWaits,
    Forwarded {
        leader: NodeId,
    },
    Sent {
        by: NodeId,
    },
    SentAgain {
        by: NodeId,
    },
    RetriedAfterHeartbeat {
        by: NodeId,
    },
    RetriedAfterRejection {
        by: NodeId,
    },
    LostOnTheWay(#[kinds] Loss),
    Rejected(#[kinds] Rejecting),
    /// The logs differ before the entry.
    DoesNotFit,
    /// A later append is rejected, because the node lacks the entry.
    FoundMissing,
    SenderIsStale,
    Stored(Headcount),
    InSnapshot,
    Acknowledged(Headcount),
    WaitsForDisk,
    Synced,
    LearnedOfCommit {
        applies: bool,
    },
    Applied,
    LostInCrash,
    BackAfterCrash,
    LeaderStops,
    LeaderStepsDown,
    ElectedWithIt(Term),
    ElectedWithoutIt(Term),
    Overwritten {
        leader: NodeId,
        term: Term,
        why: Lacking,
    },
    CutOff,
    Wiped,
    NotInBackup,
    BackFromBackup,
    CanNoLongerCommit,
    CanNoLongerBeLost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Tone {
    Plain,
    Setback,
    Success,
    Loss,
}

impl Occurrence {
    pub(super) fn tone(&self) -> Tone {
        match self {
            Self::ProposalWaits
            | Self::LostOnTheWay(_)
            | Self::Rejected(_)
            | Self::DoesNotFit
            | Self::FoundMissing
            | Self::SenderIsStale
            | Self::LeaderStops
            | Self::LeaderStepsDown
            | Self::ElectedWithoutIt(_) => Tone::Setback,
            Self::LearnedOfCommit { applies: true } | Self::Applied | Self::CanNoLongerBeLost => Tone::Success,
            Self::LostInCrash
            | Self::Overwritten { .. }
            | Self::CutOff
            | Self::Wiped
            | Self::NotInBackup
            | Self::CanNoLongerCommit => Tone::Loss,
            _ => Tone::Plain,
        }
    }

    pub(super) fn state(&self, entry: &Entry, facts: &mut Facts) {
        match self {
            Self::Stored(copies) => copies.state(Group::Holding(entry.key), facts),
            Self::Acknowledged(acks) => {
                acks.state(Group::Acknowledged { leader: acks.judge, index: entry.index }, facts)
            }
            Self::Overwritten { leader, why, .. } => why.state(entry, *leader, facts),
            _ => {}
        }
    }
}
