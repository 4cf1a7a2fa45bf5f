//! The wording of the lines in an entry's life.

use super::belief::Belief;
use super::counts::Electorate;
use super::entries::{committed_by, why_ignored, why_leader_lacks};
use super::facts::Group;
use super::messages::loss_reason;
use super::text::{Text, text};
use super::words::{agree, label, names, placed, request};
use crate::history::Past;
use crate::model::{
    Content, Entry, EventId, EventKind, Loss, Membership, MessageKind, NodeId, NodeSet, Rejecting, Replacement, Term,
};
use strum::{Display, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Tone {
    Plain,
    Setback,
    Success,
    Loss,
}

/// Something that can happen to an entry many times, or at many nodes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occurrence {
    Sent {
        by: NodeId,
    },
    Resent {
        by: NodeId,
        after: Option<MessageKind>,
    },
    Lost(Loss),
    Forced(Rejecting),
    Mismatch {
        carried: bool,
    },
    Stale,
    Stored,
    InSnapshot,
    Acknowledged {
        to: NodeId,
    },
    Unsynced,
    Synced,
    /// It learned of the commit, and applied the entry then or has yet to.
    LearnedOfCommit {
        applied: bool,
    },
    Applied,
    LostInCrash,
    BackAfterCrash,
    Overwritten {
        leader: NodeId,
        term: Term,
    },
    Wiped,
}

pub struct Fold {
    pub occurrence: Occurrence,
    pub line: usize,
    pub nodes: NodeSet,
    pub count: u32,
    pub latest: EventId,
    /// The holders or acknowledgements after the latest repeat, and the configuration then.
    pub tally: (NodeSet, Electorate),
}

pub fn birth(past: Past, entry: &Entry) -> Text {
    let Entry { author, index, term, .. } = *entry;
    match &entry.content {
        Content::Empty => {
            text!("{author} won term {term}, and appended this empty entry, as every new leader does.")
        }
        Content::AutoLeave => text!("{author} appended it by itself, to leave the joint configuration."),
        Content::Ignored(proposal, why) => {
            text!(
                "{author} ignored {}, and appended this empty entry instead. {}",
                request(&proposal.request),
                why_ignored(author, proposal, *why)
            )
        }
        Content::Proposed(_) if past.wait_of(entry).is_some() => {
            text!("Leader {author} got the proposal, and appended it at index {index}.")
        }
        Content::Proposed(proposal) if proposal.asked == author => {
            text!("Proposed to leader {author}, which appended it at index {index}.")
        }
        Content::Proposed(proposal) => text!(
            "Proposed to {}, and forwarded to leader {author}, which appended it at index {index}.",
            proposal.asked
        ),
    }
}

pub fn commit(
    past: Past,
    entry: &Entry,
    node: NodeId,
    last: &Entry,
    quorum: &Option<(NodeSet, Membership)>,
    applied: bool,
) -> Text {
    let committed = if applied { "committed and applied" } else { "committed" };
    let counted = quorum.map(|(acks, membership)| {
        let acknowledged = Group::Acknowledged { leader: node, index: last.index };
        (Electorate::of(node, &membership).share(acknowledged, acks), Belief::of(past, last, acks, &membership))
    });
    let words = match counted {
        Some((share, belief)) if last.key == entry.key => {
            let knowing = belief.verb("knowing", "believing");
            text!("{node} {committed} it, {knowing} it to be on {share}.{}", belief.correction())
        }
        Some((share, belief)) => {
            let (last, knew) = (placed(last), belief.verb("knew", "believed"));
            text!("{node} {committed} it along with {last}, which it {knew} to be on {share}.{}", belief.correction())
        }
        None => text!("{node} {committed} it."),
    };
    committed_by(words, node, entry, applied)
}

/// `event` is the first in the fold.
pub fn folded(past: Past, entry: &Entry, fold: &Fold, event: EventId) -> (Tone, Text) {
    let (who, (counted, electorate)) = (names(fold.nodes), fold.tally);
    let aside = if (fold.nodes - electorate.membership.all_voters()).is_empty() { "" } else { " Only voters count." };
    match fold.occurrence {
        Occurrence::Sent { by } => (Tone::Plain, text!("{by} sent it to {who}.")),
        Occurrence::Resent { by, after: Some(MessageKind::HeartbeatReply) } => {
            (Tone::Plain, text!("{by} retried it on {who}, prompted by a heartbeat reply."))
        }
        Occurrence::Resent { by, after: Some(_) } => {
            (Tone::Plain, text!("{by} retried it on {who}, prompted by a rejection."))
        }
        Occurrence::Resent { by, after: None } => (Tone::Plain, text!("{by} sent it to {who} again.")),
        Occurrence::Lost(why) => (Tone::Setback, text!("Lost on the way to {who}: {}.", loss_reason(why, fold.nodes))),
        Occurrence::Forced(Rejecting::Discarding) => (Tone::Setback, text!("Rejected by {who}, as told to.")),
        Occurrence::Forced(Rejecting::Storing) => (Tone::Setback, text!("Rejected by {who}, as told to, but kept.")),
        Occurrence::Mismatch { carried: true } => (Tone::Setback, text!("Rejected by {who}: log mismatch before it.")),
        Occurrence::Mismatch { carried: false } => {
            (Tone::Setback, text!("{who} rejected a later append, not having this entry."))
        }
        Occurrence::Stale => (Tone::Setback, text!("Not taken by {who}: its sender's term was stale.")),
        Occurrence::Stored => (
            Tone::Plain,
            text!("Stored by {who}, which put it on {}.{aside}", electorate.share(Group::Holding(entry.key), counted)),
        ),
        Occurrence::InSnapshot => (Tone::Plain, text!("Reached {who} inside a snapshot.")),
        Occurrence::Acknowledged { to } => (
            Tone::Plain,
            text!(
                "{who} acknowledged it, so {to} counted {}; a quorum is {}.{aside}",
                electorate.share(Group::Acknowledged { leader: to, index: entry.index }, counted),
                electorate.quorum()
            ),
        ),
        Occurrence::Unsynced => (Tone::Plain, text!("On {who}, it had to wait for the disk.")),
        Occurrence::Synced => (Tone::Plain, text!("Synced to disk by {who}.")),
        Occurrence::LearnedOfCommit { applied: true } => {
            (Tone::Success, text!("{who} learned that it was committed, and applied it."))
        }
        Occurrence::LearnedOfCommit { applied: false } => (Tone::Plain, text!("{who} learned that it was committed.")),
        Occurrence::Applied => (Tone::Success, text!("{who} applied it.")),
        Occurrence::LostInCrash => (
            Tone::Loss,
            text!(
                "The copy on {who} had not reached the disk, and was lost when {} stopped.",
                agree(fold.nodes, "that node", "each")
            ),
        ),
        Occurrence::BackAfterCrash => {
            (Tone::Plain, text!("Back in the log of {who}, which stopped before the overwrite reached the disk."))
        }
        Occurrence::Overwritten { leader, term } => {
            let with = match &past.event(event).kind {
                EventKind::Overwritten { by: Replacement::Entry(new), .. } if fold.count == 1 => {
                    text!(" with {}", label(new))
                }
                _ => Text::default(),
            };
            (
                Tone::Loss,
                text!(
                    "Overwritten on {who}{with}, by leader {leader}. {}",
                    why_leader_lacks(past.before(event), entry, leader, term)
                ),
            )
        }
        Occurrence::Wiped => (Tone::Loss, text!("Lost with the {} of {who}.", agree(fold.nodes, "disk", "disks"))),
    }
}
