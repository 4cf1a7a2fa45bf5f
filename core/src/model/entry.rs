use super::{ConfChange, EntryKey, Index, KeyRequest, Kinds, Membership, NodeId, Operation, Position, Term};
use smol_str::SmolStr;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;
use strum::{Display, IntoStaticStr, VariantArray};

/// A write to the replicated key-value store.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Write {
    pub key: Rc<str>,
    pub value: Rc<str>,
}

impl fmt::Display for Write {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}

pub type KeyValues = BTreeMap<SmolStr, SmolStr>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// A `propose`.
    Write(KeyRequest),
    Conf(ConfChange),
    /// One try of a client's `write`.
    Operation(Rc<Operation>),
}

impl Request {
    /// What it asks of the store, unless it is a conf change.
    pub fn of_key(&self) -> Option<&KeyRequest> {
        match self {
            Self::Write(request) => Some(request),
            Self::Operation(operation) => Some(&operation.request),
            Self::Conf(_) => None,
        }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Conf(change) => change.fmt(f),
            _ => self.of_key().and_then(KeyRequest::as_write).map_or(Ok(()), |write| write.fmt(f)),
        }
    }
}

/// What a client asked one node to put in the log.
#[derive(Debug, PartialEq, Eq)]
pub struct Proposal {
    pub id: u32,
    pub asked: NodeId,
    pub request: Request,
}

impl Proposal {
    pub fn conf_change(&self) -> Option<&ConfChange> {
        match &self.request {
            Request::Conf(change) => Some(change),
            Request::Write(_) | Request::Operation(_) => None,
        }
    }
}

/// A client's read. Ids count from 0 in the order asked.
#[derive(Debug, PartialEq, Eq)]
pub struct Read {
    pub id: u32,
    pub asked: NodeId,
    pub key: Rc<str>,
    pub local: bool,
    /// Tells this try from every other, for the crate.
    pub context: u32,
    /// The `get` that it is a try of, if any.
    pub operation: Option<Rc<Operation>>,
}

/// Why the crate put an empty entry in place of a conf change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum IgnoredBecause {
    /// The leader has yet to apply this index. A new leader counts its whole log as pending.
    Pending {
        index: Index,
        is_change: bool,
    },
    AlreadyJoint,
    NotJoint,
}

impl IgnoredBecause {
    /// Why a leader with this log and membership would ignore `change`, if it would.
    pub fn of(change: &ConfChange, pending: Option<Index>, log: &Log, membership: &Membership) -> Option<Self> {
        match (pending, membership.is_joint(), change.is_leave()) {
            (Some(index), ..) => Some(Self::Pending {
                index,
                is_change: log.get(index).is_some_and(|entry| entry.conf_change().is_some()),
            }),
            (None, true, false) => Some(Self::AlreadyJoint),
            (None, false, true) => Some(Self::NotJoint),
            (None, ..) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Content {
    /// The entry that a new leader appends.
    Empty,
    Proposed(Rc<Proposal>),
    /// An empty entry that stands where a conf change was asked for.
    Ignored(Rc<Proposal>, #[kinds] IgnoredBecause),
    /// The empty conf change with which a leader leaves a joint configuration by itself.
    AutoLeave,
    /// It comes from a `log` line, and holds nothing.
    Stated,
}

#[derive(Debug, PartialEq, Eq, Kinds)]
pub struct Entry {
    pub key: EntryKey,
    pub index: Index,
    pub term: Term,
    /// The leader that made it. For a stated entry, the first node that has it.
    pub author: NodeId,
    #[kinds]
    pub content: Content,
}

impl Entry {
    pub fn position(&self) -> Position {
        Position { index: self.index, term: self.term }
    }

    pub fn proposal(&self) -> Option<&Rc<Proposal>> {
        match &self.content {
            Content::Proposed(proposal) | Content::Ignored(proposal, _) => Some(proposal),
            Content::Empty | Content::AutoLeave | Content::Stated => None,
        }
    }

    /// What applying this entry does, if anything.
    pub fn effect(&self) -> Option<&Request> {
        const LEAVE: &Request = &Request::Conf(ConfChange::LEAVE);
        match &self.content {
            Content::Proposed(proposal) => Some(&proposal.request),
            Content::AutoLeave => Some(LEAVE),
            Content::Empty | Content::Ignored(..) | Content::Stated => None,
        }
    }

    /// Its `data`, if it is a write of either kind.
    pub fn write(&self) -> Option<Write> {
        self.key_request()?.as_write()
    }

    pub fn key_request(&self) -> Option<&KeyRequest> {
        self.effect()?.of_key()
    }

    pub fn operation(&self) -> Option<&Rc<Operation>> {
        match self.effect()? {
            Request::Operation(operation) => Some(operation),
            _ => None,
        }
    }

    pub fn conf_change(&self) -> Option<&ConfChange> {
        match self.effect() {
            Some(Request::Conf(change)) => Some(change),
            _ => None,
        }
    }

    /// Whether a state machine could tell the two apart.
    pub fn same_content(&self, other: &Entry) -> bool {
        self.key == other.key || (self.position() == other.position() && self.effect() == other.effect())
    }
}

/// Names an entry in a script: `x=1` or `3@2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryName {
    Write(Write),
    At(Position),
}

impl EntryName {
    pub fn matches(&self, entry: &Entry) -> bool {
        match self {
            Self::Write(write) => entry.write().as_ref() == Some(write),
            Self::At(position) => entry.position() == *position,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Fate {
    Uncommitted,
    Committed,
    Overwritten,
}

/// A state machine as of one log position. The default is a blank disk's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub last: Position,
    pub membership: Membership,
    pub store: Arc<KeyValues>,
    /// The entries applied to reach it. Only explanations use this.
    pub covered: Rc<Vec<EntryKey>>,
}

impl Snapshot {
    /// The index of the run's first entry. It is 2 if the cluster was founded on a snapshot.
    pub fn first_covered(&self) -> Index {
        self.last.index + 1 - self.covered.len() as Index
    }

    pub fn covers(&self, entry: &Entry) -> bool {
        self.covered.get(entry.index.wrapping_sub(self.first_covered()) as usize) == Some(&entry.key)
    }
}

/// A snapshot and the entries after it. Cloning shares both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    pub snapshot: Rc<Snapshot>,
    pub entries: Rc<Vec<Rc<Entry>>>,
}

impl Log {
    pub fn first_index(&self) -> Index {
        self.snapshot.last.index + 1
    }

    pub fn last(&self) -> Position {
        self.entries.last().map_or(self.snapshot.last, |entry| entry.position())
    }

    pub fn get(&self, index: Index) -> Option<&Rc<Entry>> {
        self.entries.get(index.checked_sub(self.first_index())? as usize)
    }

    pub fn term_at(&self, index: Index) -> Option<Term> {
        let base = self.snapshot.last;
        if index == base.index { Some(base.term) } else { self.get(index).map(|entry| entry.term) }
    }

    /// The entries from `first` to `last`, which must be in the log.
    pub fn between(&self, first: Index, last: Index) -> &[Rc<Entry>] {
        &self.entries[(first - self.first_index()) as usize..(last + 1 - self.first_index()) as usize]
    }

    /// Puts `entries` in their places, and returns those that were there or after.
    pub fn overwrite(&mut self, entries: &[Rc<Entry>]) -> Vec<Rc<Entry>> {
        let Some(first) = entries.first() else { return Vec::new() };
        let kept = (first.index - self.first_index()) as usize;
        let own = Rc::make_mut(&mut self.entries);
        let removed = own.split_off(kept);
        own.extend_from_slice(entries);
        removed
    }

    /// Drops the entries that `snapshot` covers, and keeps the later ones.
    pub fn compact(&mut self, snapshot: Rc<Snapshot>) {
        let entries = Rc::new(self.between(snapshot.last.index + 1, self.last().index).to_vec());
        *self = Self { snapshot, entries };
    }

    /// Every entry's key, with those that the snapshot covers.
    pub fn keys(&self) -> impl Iterator<Item = EntryKey> {
        self.snapshot.covered.iter().copied().chain(self.entries.iter().map(|entry| entry.key))
    }

    pub fn keys_up_to(&self, index: Index) -> impl Iterator<Item = EntryKey> {
        self.keys().take((index + 1).saturating_sub(self.snapshot.first_covered()) as usize)
    }

    /// Whether the entry is in the log or has gone into the snapshot.
    pub fn holds(&self, entry: &Entry) -> bool {
        self.get(entry.index).is_some_and(|own| own.key == entry.key) || self.snapshot.covers(entry)
    }
}
