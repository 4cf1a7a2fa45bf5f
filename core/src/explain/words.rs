//! The phrases that sentences share.

use crate::history::Past;
use crate::model::*;
use crate::script::printable;

/// "a", "a and b", "a, b and c".
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match (items.pop(), items.is_empty()) {
        (None, _) => "none".into(),
        (Some(only), true) => only,
        (Some(last), false) => format!("{} and {last}", items.join(", ")),
    }
}

pub fn names(nodes: NodeSet) -> String {
    list(nodes.iter().map(|node| node.to_string()))
}

/// The verb or pronoun that agrees with `nodes`.
pub fn agree(nodes: NodeSet, one: &'static str, many: &'static str) -> &'static str {
    if nodes.len() == 1 { one } else { many }
}

pub fn counted(count: u32, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// A user's text on one line, cut to `most` characters.
pub fn clipped(text: &str, most: usize) -> String {
    let shown = printable(text);
    match shown.char_indices().nth(most) {
        Some(_) => shown.chars().take(most - 1).chain(['…']).collect(),
        None => shown,
    }
}

pub fn request(request: &Request) -> String {
    match request {
        Request::Write(write) => clipped(&write.to_string(), 40),
        Request::Conf(change) => format!("“{change}”"),
    }
}

pub fn label(entry: &Entry) -> String {
    match &entry.payload {
        Payload::Empty => format!("{}'s empty entry", entry.author),
        Payload::Proposed(proposal) => request(&proposal.request),
        Payload::Ignored(proposal, _) => format!("the empty stand-in for {}", request(&proposal.request)),
        Payload::AutoLeave => "the automatic leave-joint entry".into(),
    }
}

/// A label for a log cell, of at most `most` characters.
pub fn short_label(entry: &Entry, most: usize) -> String {
    let change = |change: &ConfChange| {
        let signed = change.changes.iter().map(|(kind, nodes)| match kind {
            ChangeKind::AddVoter => format!("+V{nodes}"),
            ChangeKind::AddLearner => format!("+L{nodes}"),
            ChangeKind::Remove => format!("−{nodes}"),
        });
        signed.collect::<Vec<_>>().join(" ")
    };
    match (&entry.payload, entry.effect()) {
        (Payload::Ignored(..), _) => "ignored".into(),
        (_, None) => "empty".into(),
        (_, Some(Request::Write(write))) => clipped(&write.to_string(), most),
        (_, Some(Request::Conf(leave))) if leave.is_leave() => "leave".into(),
        (_, Some(Request::Conf(conf))) => clipped(&change(conf), most),
    }
}

/// The label, with its index and term.
pub fn placed(entry: &Entry) -> String {
    format!("{} (index {}, term {})", label(entry), entry.index, entry.term)
}

/// What an append carries, and the entry in it that is most worth following.
pub(super) fn cargo<'a>(past: Past<'a>, message: &Message) -> (String, Option<&'a Entry>) {
    let entries = || message.carried().take(3).filter_map(|index| past.carried(message, index));
    let lead = entries().find(|entry| entry.proposal().is_some()).or(entries().next()).map(|entry| &**entry);
    let text = match message.entry_count {
        1 | 2 if lead.is_some() => list(entries().map(|entry| label(entry))),
        _ => format!("entries {} to {}", message.index + 1, message.index + message.entry_count),
    };
    (text, lead)
}

/// "2 of 3 voters", or both counts while joint.
pub fn share(nodes: NodeSet, config: &Config) -> String {
    let of = |voters: NodeSet| format!("{} of {}", (nodes & voters).len(), voters.len());
    if config.is_joint() {
        format!("{} new voters and {} old", of(config.voters), of(config.outgoing))
    } else {
        format!("{} {}", of(config.voters), agree(config.voters, "voter", "voters"))
    }
}

/// The size of a quorum: "2", or both sizes while joint.
pub fn quorum(config: &Config) -> String {
    if config.is_joint() {
        format!("{} new and {} old", config.voters.majority(), config.outgoing.majority())
    } else {
        config.voters.majority().to_string()
    }
}

pub fn configuration(config: &Config) -> String {
    if config.members().is_empty() {
        return "no members known".into();
    }
    let mut text = if config.is_joint() {
        format!("joint, with new voters {} and old voters {}", names(config.voters), names(config.outgoing))
    } else {
        format!("{} {}", agree(config.voters, "voter", "voters"), names(config.voters))
    };
    if !config.learners.is_empty() {
        text += &format!("; {} {}", agree(config.learners, "learner", "learners"), names(config.learners));
    }
    text
}

/// A node's role as people would say it.
pub fn role(node: &NodeView) -> &'static str {
    match (node.status, node.role) {
        (Status::Up, Role::Follower) if node.config.learners.contains(node.id) => "learner",
        (Status::Up, Role::Follower) if node.config.members().is_empty() => "blank",
        (Status::Up, Role::Follower) if !node.is_voter() => "removed",
        (Status::Up, role) => role.word(),
        (Status::Down, _) if node.term == 0 && node.ever_wiped => "wiped",
        (status, _) => status.word(),
    }
}

/// "append m4", "rejection m6".
pub fn message_name(message: &Message) -> String {
    let kind = match (message.kind, message.reject) {
        (MessageKind::AppendReply, true) => "rejection",
        (MessageKind::AppendReply, false) => "append reply",
        (MessageKind::HeartbeatReply, _) => "heartbeat reply",
        (MessageKind::Vote, _) => "vote request",
        (MessageKind::PreVote, _) => "pre-vote request",
        (MessageKind::VoteReply, false) => "vote",
        (MessageKind::PreVoteReply, false) => "pre-vote",
        (MessageKind::VoteReply | MessageKind::PreVoteReply, true) => "refusal",
        (MessageKind::Propose, _) => "forwarded proposal",
        (kind, _) => kind.word(),
    };
    format!("{kind} {}", message.id)
}
