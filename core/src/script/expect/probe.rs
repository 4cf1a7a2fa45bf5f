//! The things that an `expect` can look at.

use super::text_search::TextSearches;
use crate::history::{Past, Property, Tag, is_linearizable};
use crate::logs;
use crate::model::{Content, EntryName, Frozen, Keyword, MessageFilter, NodeId, NodeSet, NodeView, Role, View};
use crate::script::text::quoted;
use crate::search;
use crate::timeline::Timeline;
use std::fmt;
use std::rc::Rc;
use strum::{Display, IntoStaticStr, VariantArray};

/// The moment that claims are about.
pub struct ClaimContext<'a> {
    pub(super) view: View,
    pub(super) past: Past<'a>,
    pub(super) timeline: &'a Timeline,
    searches: Rc<TextSearches>,
}

impl<'a> ClaimContext<'a> {
    pub fn of(timeline: &'a Timeline) -> Self {
        Self::resuming(timeline, Rc::default())
    }

    /// `searches` come from an earlier moment of the same run.
    pub(in crate::script) fn resuming(timeline: &'a Timeline, searches: Rc<TextSearches>) -> Self {
        Self { view: timeline.view(), past: timeline.past(), timeline, searches }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Number(u32),
    /// Nodes by number, terms, or words.
    List(Vec<String>),
    /// A stored value, or the lack of one.
    Text(Option<String>),
}

impl Value {
    pub fn words<T: ToString>(words: impl IntoIterator<Item = T>) -> Self {
        Self::List(words.into_iter().map(|word| word.to_string()).collect())
    }

    pub fn nodes(nodes: NodeSet) -> Self {
        Self::words(nodes.iter().map(|node| node.0))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Probe {
    Tick,
    Leaders,
    Electable,
    /// The verdict on the stated logs.
    Logs,
    Violations,
    InFlight(MessageFilter),
    Count(Tag),
    /// Counts from 1.
    Read(u32),
    /// The values that reads have been answered with.
    Reads,
    /// 1 if one of the run's explanations contains this text, or else 0.
    Said(String),
    /// Counts from 1.
    Operation(u32, OperationFacet),
    Linearizable,
    Node(NodeId, NodeProbe),
    Entry(EntryName, EntryProbe),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NodeProbe {
    /// Every word that describes it: its status, its role, and its place in its own configuration.
    Description,
    Field(Field),
    Value(String),
    Match(NodeId),
    Next(NodeId),
    ProgressState(NodeId),
    /// 1 if one of the crate's log lines contains this text, or else 0.
    Logged(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Field {
    Term,
    Commit,
    Synced,
    Applied,
    Timeout,
    LastIndex,
    SnapshotIndex,
    Vote,
    Leader,
    Voters,
    Outgoing,
    Learners,
    Terms,
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum OperationFacet {
    Is,
    Value,
    Tries,
    Took,
}

/// What can be true of a node, besides its status and its role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum NodeTrait {
    Voter,
    Learner,
    Joint,
    Rejecting,
    Paused,
    Frozen,
}

/// What can be true of an entry, besides its fate and its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum EntryTrait {
    Acknowledged,
    Ignored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryProbe {
    /// Every word that describes it: its fate, and `acknowledged` or `ignored` where they apply.
    Description,
    Verdict,
    Index,
    Term,
    Holders,
    /// The nodes whose disks hold it.
    Synced,
    Applied,
    Copies,
}

fn count(items: impl Iterator) -> Value {
    Value::Number(items.count() as u32)
}

impl Probe {
    pub fn read(&self, ClaimContext { view, past, timeline, searches }: &ClaimContext) -> Result<Value, String> {
        Ok(match self {
            Self::Tick => Value::Number(view.tick),
            Self::Leaders => Value::nodes(view.nodes_where(|node| node.role == Role::Leader)),
            Self::Electable => Value::nodes(view.nodes_where(|candidate| {
                let supporters = view.nodes_where(|voter| voter.log.last().rank() <= candidate.log.last().rank());
                candidate.is_voter() && candidate.membership.is_quorum(supporters)
            })),
            Self::Logs if timeline.beginning().logs.is_empty() => return Err("the script has no `log` lines".into()),
            Self::Logs => match logs::are_possible(&timeline.beginning().logs) {
                Some(holds) => Value::words([if holds { "possible" } else { "impossible" }]),
                None => return Err("the search for a history of the logs ran out of its budget".into()),
            },
            Self::Violations => Value::words(
                Property::ALL
                    .iter()
                    .filter(|&&property| past.violations().iter().any(|broken| broken.property == property)),
            ),
            Self::InFlight(filter) => count(view.messages.iter().filter(|flight| filter.matches(&flight.message))),
            Self::Count(tag) => Value::Number(past.count(*tag) as u32),
            Self::Reads => Value::words(past.reads().filter_map(|record| past.value(record))),
            Self::Read(nth) => {
                let record = past.read(nth - 1).ok_or_else(|| format!("there is no read {nth}"))?;
                Value::Text(past.value(record).map(|value| value.to_string()))
            }
            Self::Operation(nth, facet) => {
                let record =
                    past.operations().get(*nth as usize - 1).ok_or_else(|| format!("there is no operation {nth}"))?;
                match facet {
                    OperationFacet::Is => Value::words([past.status(record)]),
                    OperationFacet::Value => Value::Text(past.value(record).map(|value| value.to_string())),
                    OperationFacet::Took => {
                        Value::Number(past.took(record).ok_or_else(|| format!("operation {nth} has no answer"))?)
                    }
                    OperationFacet::Tries => count(past.tries(record)),
                }
            }
            Self::Linearizable => match is_linearizable(*past) {
                Some(holds) => Value::words([if holds { "linearizable" } else { "not linearizable" }]),
                None => return Err("the search for an order of the operations ran out of its budget".into()),
            },
            Self::Said(text) => Value::Number(searches.is_said(text, timeline).into()),
            Self::Node(id, probe) => {
                probe.read(view.node(*id).ok_or_else(|| format!("there is no {id}"))?, *past, searches)?
            }
            Self::Entry(name, probe) => probe.read(name, view, timeline)?,
        })
    }

    pub fn cost(&self, ClaimContext { view, past, searches, .. }: &ClaimContext) -> u64 {
        let scanned = match self {
            Self::Said(text) => (past.event_count() - searches.first_unread(text, None)) * 64,
            Self::Logs => 64 * 500_000,
            Self::Reads => past.reads().count() * 16,
            Self::Linearizable => past.operations().len() * 16,
            Self::Node(id, NodeProbe::Logged(text)) => past.event_count() - searches.first_unread(text, Some(*id)),
            Self::Node(_, NodeProbe::Field(Field::Terms)) => past.entries().len() * 16,
            Self::Entry(_, EntryProbe::Verdict) => past.event_count() * 32 + 64 * 50_000,
            Self::Entry(..) => past.entries().len(),
            _ => 0,
        };
        1 + (scanned + view.messages.len()) as u64 / 64
    }
}

impl NodeProbe {
    fn read(&self, node: &NodeView, past: Past, searches: &TextSearches) -> Result<Value, String> {
        let progress =
            |of: &NodeId| node.progress_of(*of).ok_or_else(|| format!("{} is not a leader that tracks {of}", node.id));
        Ok(match self {
            Self::Description => {
                let traits = NodeTrait::ALL.iter().filter(|quality| match quality {
                    NodeTrait::Voter => node.is_voter(),
                    NodeTrait::Learner => node.membership.learners.contains(node.id),
                    NodeTrait::Joint => node.membership.is_joint(),
                    NodeTrait::Rejecting => node.rejecting.is_some(),
                    NodeTrait::Paused => node.frozen == Some(Frozen::Paused),
                    NodeTrait::Frozen => node.frozen.is_some(),
                });
                Value::words(
                    [node.status.word(), node.role.word()].into_iter().chain(traits.map(|quality| quality.word())),
                )
            }
            Self::Field(Field::Term) => Value::Number(node.term),
            Self::Field(Field::Commit) => Value::Number(node.commit),
            Self::Field(Field::Synced) => Value::Number(node.synced),
            Self::Field(Field::Applied) => Value::Number(node.applied),
            Self::Field(Field::Timeout) => Value::Number(node.election_timeout),
            Self::Field(Field::LastIndex) => Value::Number(node.log.last().index),
            Self::Field(Field::SnapshotIndex) => Value::Number(node.log.snapshot.last.index),
            Self::Field(Field::Vote) => Value::nodes(node.vote.into_iter().collect()),
            Self::Field(Field::Leader) => Value::nodes(node.leader.into_iter().collect()),
            Self::Field(Field::Voters) => Value::nodes(node.membership.voters),
            Self::Field(Field::Outgoing) => Value::nodes(node.membership.outgoing),
            Self::Field(Field::Learners) => Value::nodes(node.membership.learners),
            Self::Field(Field::Terms) => Value::words(node.log.entries.iter().map(|entry| entry.term)),
            Self::Field(Field::Broken) => Value::words(node.broken.iter()),
            Self::Value(key) => Value::Text(node.store.get(key.as_str()).map(|value| value.to_string())),
            Self::Match(of) => Value::Number(progress(of)?.matched),
            Self::Next(of) => Value::Number(progress(of)?.next),
            Self::ProgressState(of) => Value::words([progress(of)?.state]),
            Self::Logged(text) => Value::Number(searches.is_logged(text, node.id, past).into()),
        })
    }
}

impl EntryProbe {
    fn read(self, name: &EntryName, view: &View, timeline: &Timeline) -> Result<Value, String> {
        let past = timeline.past();
        let entry = || past.find(name).ok_or_else(|| format!("no log has ever held {name}"));
        Ok(match self {
            Self::Description => {
                let entry = entry()?;
                let acknowledged = past.success_of(entry).map(|_| EntryTrait::Acknowledged.word());
                let ignored = matches!(entry.content, Content::Ignored(..)).then_some(EntryTrait::Ignored.word());
                Value::words([past.fate(entry).word()].into_iter().chain(acknowledged).chain(ignored))
            }
            Self::Verdict => Value::words([search::outlook(timeline, entry()?).verdict]),
            Self::Index => Value::Number(entry()?.index),
            Self::Term => Value::Number(entry()?.term),
            Self::Holders => Value::nodes(past.holders(entry()?)),
            Self::Synced => Value::nodes(view.synced_on(entry()?)),
            Self::Applied => Value::nodes(view.applied_on(entry()?)),
            Self::Copies => count(past.entries().iter().filter(|record| name.matches(&record.entry))),
        })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::List(items) if !items.is_empty() => f.write_str(&items.join(",")),
            Self::Text(Some(text)) => f.write_str(&quoted(text)),
            Self::List(_) | Self::Text(None) => f.write_str("none"),
        }
    }
}

impl fmt::Display for Probe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Tick => f.write_str("tick"),
            Self::Leaders => f.write_str("leaders"),
            Self::Electable => f.write_str("electable"),
            Self::Logs => f.write_str("the set of logs"),
            Self::Violations => f.write_str("violations"),
            Self::InFlight(filter) => write!(f, "in-flight {filter}"),
            Self::Count(tag) => write!(f, "count {tag}"),
            Self::Operation(nth, OperationFacet::Is) => write!(f, "operation {nth}"),
            Self::Operation(nth, facet) => write!(f, "operation {nth} {facet}"),
            Self::Linearizable => f.write_str("the run"),
            Self::Reads => f.write_str("reads"),
            Self::Read(nth) => write!(f, "read {nth}"),
            Self::Said(text) => write!(f, "the number of explanations with {}", quoted(text)),
            Self::Node(node, NodeProbe::Description) => node.fmt(f),
            Self::Node(node, NodeProbe::Field(field)) => write!(f, "{node} {field}"),
            Self::Node(node, NodeProbe::Value(key)) => write!(f, "{node} value {}", quoted(key)),
            Self::Node(node, NodeProbe::Match(of)) => write!(f, "{node} match {of}"),
            Self::Node(node, NodeProbe::Next(of)) => write!(f, "{node} next {of}"),
            Self::Node(node, NodeProbe::ProgressState(of)) => write!(f, "{node} progress {of}"),
            Self::Node(node, NodeProbe::Logged(text)) => {
                write!(f, "the number of {node}'s log lines with {}", quoted(text))
            }
            Self::Entry(name, EntryProbe::Description | EntryProbe::Verdict) => name.fmt(f),
            Self::Entry(name, EntryProbe::Index) => write!(f, "{name} index"),
            Self::Entry(name, EntryProbe::Term) => write!(f, "{name} term"),
            Self::Entry(name, EntryProbe::Holders) => write!(f, "{name} holders"),
            Self::Entry(name, EntryProbe::Synced) => write!(f, "{name} synced"),
            Self::Entry(name, EntryProbe::Applied) => write!(f, "{name} applied"),
            Self::Entry(name, EntryProbe::Copies) => write!(f, "{name} copies"),
        }
    }
}
