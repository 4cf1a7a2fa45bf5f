//! How much a reader needs each explanation. A new kind gets its topic's usual level, unless it is listed here.

use crate::explain::explanation::{
    Disaster, Explanation, Harm, Replication, Requesting, Setup, Tampering, Traffic, Voting, Wait, WriteAnswer,
};
use crate::model::{
    Breach, ClientEvent, Content, Ending, Ignored, MessageKind, OperatorEvent, ProposalOutcome, ReadOutcome, Round,
    TryOutcome,
};

/// From the least to the most. A step's headline is its most important line, or the last of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Importance {
    /// It is in no story: a heartbeat, or a reply that changes nothing.
    Routine,
    /// A step on the way: entries are sent, or a reply is counted.
    Detail,
    /// A node has something new: it stores an entry, or gives its vote.
    Progress,
    /// Something is lost, refused or delayed, or is tried again.
    Setback,
    /// A script, a client or a timer starts something.
    Request,
    /// Something is decided: a commit, an election, an answer.
    Outcome,
    /// The result is not the one that was asked for: an overwrite, a breach, a halt.
    Surprise,
}

use Importance::{Detail, Outcome, Progress, Request, Routine, Setback, Surprise};

impl Importance {
    pub fn of(explanation: &Explanation) -> Self {
        match explanation {
            Explanation::Voting(kind) => of_voting(kind),
            Explanation::Replication(kind) => of_replication(kind),
            Explanation::Traffic(kind) => of_traffic(kind),
            Explanation::Requesting(kind) => of_requesting(kind),
            Explanation::Operator(event) => of_operator(event),
            Explanation::Setup(Setup::Restores { .. } | Setup::LoadsSnapshot { .. }) => Outcome,
            Explanation::Wait(Wait::MessageWaits(message)) if message.kind.is_heartbeat_traffic() => Routine,
            Explanation::Wait(Wait::MessageWaits(_)) => Detail,
            Explanation::Wait(Wait::WriteWaits { .. } | Wait::Synced { .. }) => Setback,
            Explanation::Wait(Wait::Freezes { .. }) => Outcome,
            Explanation::Wait(Wait::WritesLost { .. }) => Surprise,
            Explanation::Harm(Harm::Breach(_, Breach::SameTimeout(..))) => Setback,
            Explanation::Disaster(Disaster::BacksUp { .. }) => Request,
            Explanation::Harm(_) | Explanation::Disaster(_) => Surprise,
            _ => Request,
        }
    }
}

fn of_voting(kind: &Voting) -> Importance {
    match kind {
        Voting::Counts { votes, .. } if votes.is_majority() => Routine,
        Voting::Counts { .. } => Detail,
        Voting::Votes { .. } | Voting::PreVotes { .. } | Voting::StepsDown { was_leader: false, .. } => Progress,
        Voting::Refuses { .. } => Setback,
        Voting::Wins { .. } | Voting::StepsDown { .. } => Outcome,
        Voting::CampaignsOnOldReply { .. } => Surprise,
        _ => Request,
    }
}

fn of_replication(kind: &Replication) -> Importance {
    match kind {
        Replication::LearnsOfCommit { last, count: 1, waits: None, .. } if last.content == Content::Empty => Routine,
        Replication::LearnsOfCommit { waits: Some(_), .. }
        | Replication::AppliesLate { .. }
        | Replication::LeavesJoint { .. } => Setback,
        Replication::OpensTerm(_) | Replication::LearnsOfCommit { .. } => Detail,
        Replication::Stores { .. } => Progress,
        Replication::ChangeApplied { nodes, entry, .. } if !nodes.contains(entry.author) => Progress,
        Replication::Commits { news, .. } if news.count() == 0 => Request,
        Replication::Appends { .. } | Replication::AppendsTooLate { .. } | Replication::AppendsSeveral { .. } => {
            Request
        }
        Replication::Overwrites { .. }
        | Replication::CutsOff { .. }
        | Replication::IgnoresChange { .. }
        | Replication::ChangeFails { .. } => Surprise,
        _ => Outcome,
    }
}

fn of_traffic(kind: &Traffic) -> Importance {
    match kind {
        Traffic::Sends(_)
        | Traffic::SendsCommit { .. }
        | Traffic::Receives(_)
        | Traffic::Accepts(_)
        | Traffic::HearsRejection(_) => Routine,
        Traffic::Ignores { why: Ignored::CountOver(_) | Ignored::NothingNew { .. }, .. } => Routine,
        Traffic::Acknowledges { acks, .. } if acks.is_majority() => Routine,
        Traffic::Lost { entries, .. } if entries.count() > 0 => Setback,
        Traffic::Lost { message, .. } if message.kind.is_heartbeat_traffic() || message.kind == MessageKind::Append => {
            Routine
        }
        Traffic::Lost { message, .. } if message.kind == MessageKind::Snapshot || message.kind.is_sent_once() => {
            Setback
        }
        Traffic::Ignores { message, .. } if message.kind.is_sent_once() => Outcome,
        Traffic::SendsEntries { .. }
        | Traffic::Probes { .. }
        | Traffic::SendsTimeoutNow(_)
        | Traffic::Lost { .. }
        | Traffic::Stale { has_entries: false, .. }
        | Traffic::UnknownSender(_)
        | Traffic::Acknowledges { .. }
        | Traffic::NonVoterAcknowledges { .. }
        | Traffic::IgnoresRejection(_)
        | Traffic::Ignores { why: Ignored::NotLeading, .. } => Detail,
        Traffic::Tampered { how: Tampering::Purge, .. } => Detail,
        Traffic::Tampered { .. } => Request,
        Traffic::ResendsNeedlessly { .. } | Traffic::SnapshotOmitsNode { .. } => Outcome,
        _ => Setback,
    }
}

fn of_requesting(kind: &Requesting) -> Importance {
    match kind {
        Requesting::Proposed { outcome: ProposalOutcome::Appended, .. }
        | Requesting::ReadAsked { outcome: ReadOutcome::Local, .. } => Routine,
        Requesting::Answers(_, WriteAnswer::Applied)
        | Requesting::Client(ClientEvent::Tried { attempt: 1, outcome: TryOutcome::Arrived, .. }) => Detail,
        Requesting::Client(ClientEvent::HadNoEffect { node, entry, .. }) if *node != entry.author => Detail,
        Requesting::AnsweredLate { timing, .. } if timing.trip.is_some() => Outcome,
        Requesting::Answers(..)
        | Requesting::AnsweredLate { .. }
        | Requesting::Client(ClientEvent::Ended { ending: Ending::Ok(_) | Ending::Refused, .. }) => Progress,
        Requesting::ReadAnswered { .. } | Requesting::Client(ClientEvent::Ended { .. } | ClientEvent::Tried { .. }) => {
            Outcome
        }
        Requesting::Client(ClientEvent::HadNoEffect { .. } | ClientEvent::AnswerLost { .. }) => Surprise,
        _ => Request,
    }
}

fn of_operator(event: &OperatorEvent) -> Importance {
    match event {
        OperatorEvent::Round(round) => match &**round {
            Round::Held { decisions, .. } if decisions.iter().any(|decision| decision.skipped.is_none()) => Outcome,
            Round::Held { decisions, .. } if !decisions.is_empty() => Setback,
            _ => Routine,
        },
        OperatorEvent::Done(_) => Detail,
        OperatorEvent::Proposing { .. } | OperatorEvent::AutopilotSet { .. } | OperatorEvent::Wanted { .. } => Request,
        _ => Outcome,
    }
}
