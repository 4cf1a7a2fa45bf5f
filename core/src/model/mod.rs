//! Plain data shared by every layer. Nothing here names the raft crate.

mod action;
mod client;
mod control;
mod entry;
mod event;
mod ids;
mod keyword;
mod kinds;
pub mod limits;
mod membership;
mod message;
mod network;
mod operator;
mod outcome;
mod refusal;
mod rules;
mod settings;
mod text;
mod view;
mod waiting;

pub use action::{Action, OperatorCommand, Rejecting};
pub use client::{
    ClientEvent, ClientId, ClientSettings, ClientView, Ending, KeyRequest, NoEffect, Operation, OperationStatus,
    PendingOperation, TryOutcome, Verb,
};
pub use control::Control;
pub use entry::{
    Content, Entry, EntryName, Fate, IgnoredBecause, KeyValues, Log, Proposal, Read, Request, Snapshot, Write,
};
pub use event::{Cause, Event, EventKind};
pub use ids::{EntryKey, EventId, Index, MessageId, NodeId, NodeSet, PerNode, Position, Term, Tick};
pub use keyword::Keyword;
pub use kinds::Kinds;
pub use membership::{ChangeKind, ConfChange, Membership, Transition};
pub use message::{Message, MessageKind};
pub use network::{LinkConditions, Links, MessageFilter, NetworkConditions};
pub use operator::{
    Call, Caller, Decision, HealthProblem, MemberOp, MemberRefusal, OperatorEvent, Round, RoundStep, Server, Skip,
};
pub use outcome::{
    CampaignTrigger, EmptyDisk, Guard, Halt, Ignored, LinkChange, Loss, NoCampaign, Promise, ProposalOutcome,
    ReadOutcome, Reception, Replacement, SnapshotIgnored, StepDown, TransferOutcome, VoteRefusal,
};
pub use refusal::{MessageNeed, Refusal};
pub use rules::{Breach, BreakableRule, BrokenRules};
pub use settings::{
    AutopilotSettings, Beginning, Boot, Names, ReadMode, ReadyLoop, Settings, SnapshotSource, StatedLog,
};
pub use text::{is_disruptive, printable};
pub use view::{Condition, InFlight, NodeView, Payload, Progress, ProgressState, ReadySummary, Role, Status, View};
pub use waiting::{DiskWrite, Frozen, NodeCommand, Pace, Queue, Saved};
