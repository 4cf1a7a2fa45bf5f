//! What one message says, at several lengths.

use super::scene::Scene;
use crate::explain::words;
use crate::history::{Past, Tag};
use crate::model::{
    Entry, EventKind, Message, MessageKind, Names, NodeId, ProgressState, Reception, Role, VoteRefusal,
};

/// How many earlier appends are searched to count an entry's tries.
const REACH: usize = 400;
/// The number of lengths at which a message can be told.
pub const LENGTHS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hindrance {
    None,
    Held,
    /// Its link is cut, so it is lost if it is delivered now.
    Blocked,
    /// In the latest step.
    Lost,
}

pub struct MessageTag {
    pub message: Message,
    pub hindrance: Hindrance,
    /// Its colour and weight.
    pub class: String,
    /// From the longest to the shortest.
    says: Says,
}

type Says = [String; LENGTHS];

fn always(text: &str) -> Says {
    [text; LENGTHS].map(String::from)
}

impl MessageTag {
    pub fn new(scene: &Scene, message: Message, hindrance: Hindrance) -> Self {
        let (names, answered) = (scene.view.names(), scene.answered_by(&message));
        let solid = |term| format!("solid {}", scene.colour(term));
        let (class, says) = match (message.kind, answered) {
            (_, Some((_, Reception::StaleTerm { term, .. }))) => (
                "refusal".into(),
                [format!("no: we are in term {term} now"), format!("no: term {term} now"), "no".into()],
            ),
            (_, answered) if message.reject => ("refusal".into(), refusal(scene, &message, answered)),
            (MessageKind::Heartbeat, _) => heartbeat(scene, &message),
            (MessageKind::HeartbeatReply, _) => {
                ("routine".into(), ["heartbeat reply", "reply", "reply"].map(String::from))
            }
            (MessageKind::Append, _) if message.entry_count == 0 => ("plain".into(), empty_append(scene, &message)),
            (MessageKind::Append, _) => {
                let first = scene.past.carried(&message, message.index + 1);
                (solid(first.map_or(message.term, |entry| entry.term)), append(scene, &message))
            }
            (MessageKind::AppendReply, _) => {
                let (ok, index) = (names.pick("ok", "true"), message.index);
                ("assent".into(), [format!("{ok}: I match up to index {index}"), format!("{ok} to {index}"), ok.into()])
            }
            (MessageKind::Vote, _) => (
                solid(message.term),
                names.pick(["vote for me?", "vote for me?", "vote?"], ["RequestVote"; 3]).map(String::from),
            ),
            (MessageKind::PreVote, _) => {
                ("plain".into(), ["would you vote for me?", "pre-vote?", "pre-vote?"].map(String::from))
            }
            (MessageKind::VoteReply, _) => (
                "assent".into(),
                names
                    .pick(["yes, you have my vote", "yes", "yes"], ["vote granted", "granted", "granted"])
                    .map(String::from),
            ),
            (MessageKind::PreVoteReply, _) => ("assent".into(), ["yes, I would", "yes", "yes"].map(String::from)),
            (MessageKind::Snapshot, _) => {
                let name = words::message_kind(message.kind, false, names);
                (solid(message.term), [format!("{name} up to index {}", message.index), name.into(), "snapshot".into()])
            }
            (kind, _) => ("plain".into(), always(words::message_kind(kind, false, names))),
        };
        Self { message, hindrance, class, says }
    }

    pub fn is_routine(&self) -> bool {
        self.class == "routine"
    }

    /// The end that does not lead. A message waits in that lane, so that a broadcast fans out.
    pub fn far_end(&self) -> NodeId {
        let Message { kind, from, to, .. } = self.message;
        match kind {
            MessageKind::ReadIndexReply => to,
            MessageKind::Propose | MessageKind::ReadIndex | MessageKind::TransferLeader => from,
            _ if kind.is_reply() => from,
            _ => to,
        }
    }

    /// What it says, and what is in its way.
    pub fn words(&self, length: usize) -> String {
        let hindrance = match self.hindrance {
            Hindrance::None => "",
            Hindrance::Held => ", held",
            Hindrance::Blocked => ", blocked",
            Hindrance::Lost => ", lost",
        };
        match self.says[length].strip_suffix('?') {
            Some(_) if !hindrance.is_empty() => format!("{}{}", self.says[length], &hindrance[1..]),
            _ => format!("{}{hindrance}", self.says[length]),
        }
    }

    pub fn with_ends(&self, names: Names, length: usize) -> String {
        format!("{}→{} {}", names.node(self.message.from), names.node(self.message.to), self.words(length))
    }

    pub fn description(&self, names: Names) -> String {
        let (name, Message { from, to, .. }) = (words::message_name(&self.message).named(names), self.message);
        format!("{name}, {} to {}, {}", names.node(from), names.node(to), self.words(0))
    }
}

/// A heartbeat is routine unless it would change its recipient.
fn heartbeat(scene: &Scene, message: &Message) -> (String, Says) {
    let Message { term, commit, .. } = *message;
    match scene.view.node(message.to).filter(|node| node.is_up() && node.term <= term) {
        Some(node) if node.term < term || node.role != Role::Follower => {
            let says = [format!("heartbeat: I lead term {term}"), format!("I lead term {term}"), "heartbeat".into()];
            (format!("solid {}", scene.colour(term)), says)
        }
        Some(node) if node.commit < commit => {
            ("plain".into(), [format!("heartbeat: commit index {commit}"), format!("commit {commit}"), "commit".into()])
        }
        _ => ("routine".into(), always("heartbeat")),
    }
}

fn empty_append(scene: &Scene, append: &Message) -> Says {
    let (index, commit) = (append.index, append.commit.min(append.index));
    match scene.view.node(append.to) {
        Some(node) if node.commit < commit && node.log.term_at(index) == Some(append.log_term) => {
            [format!("commit index {commit}"), format!("commit {commit}"), "commit".into()]
        }
        _ => [format!("do you match at index {index}?"), format!("check {index}"), "check".into()],
    }
}

fn append(scene: &Scene, append: &Message) -> Says {
    let (past, names) = (scene.past, scene.view.names());
    let carried = || append.carried().take(8).filter_map(|index| past.carried(append, index));
    let (first, last) = (append.index + 1, append.index + append.entry_count);
    let (what, short) = match (append.entry_count, carried().next()) {
        (1, Some(entry)) if entry.effect().is_some() => (words::short_label(entry, 12), words::short_label(entry, 8)),
        (1, _) => (format!("entry {first}"), format!("entry {first}")),
        (count, _) => (format!("entries {first}–{last}"), format!("{count} entries")),
    };
    let verb = names.pick("append", "AppendEntries:");
    let followed = carried().find(|entry| entry.proposal().is_some()).or(carried().next());
    let attempt = match followed.map(|entry| try_number(past, append, entry)) {
        Some(None) => "again".into(),
        Some(Some(nth @ 2..)) => format!("{} try", ordinal(nth)),
        _ if append.index > 0 && is_probe(scene, append) => {
            let Message { index, log_term, .. } = *append;
            return [format!("{what}, if your {index} is from term {log_term}"), format!("{verb} {what}"), short];
        }
        _ => return [format!("{verb} {what}"), what, short],
    };
    let cause = past.first_sending(append.id).and_then(|sent| past.cause_of(&past.event(sent)));
    let why = match cause {
        Some(reply) if reply.reject && reply.from == append.to => format!("{} said no", names.node(append.to)),
        _ => "not confirmed yet".into(),
    };
    [format!("{what}, {attempt}: {why}"), format!("{what}, {attempt}"), format!("{short}, {attempt}")]
}

fn ordinal(number: usize) -> String {
    let ending = if number % 100 / 10 == 1 { None } else { ["th", "st", "nd", "rd"].get(number % 10) };
    format!("{number}{}", ending.unwrap_or(&"th"))
}

/// Whether the leader has yet to find where the two logs match, and they do not match here.
fn is_probe(scene: &Scene, append: &Message) -> bool {
    let progress = scene.view.node(append.from).and_then(|leader| leader.progress_of(append.to));
    let differs =
        scene.view.node(append.to).is_some_and(|node| node.log.term_at(append.index) != Some(append.log_term));
    differs && progress.is_some_and(|progress| progress.state == ProgressState::Probe)
}

fn refusal(scene: &Scene, reply: &Message, answered: Option<(Message, Reception)>) -> Says {
    let no = scene.view.names().pick("no", "false");
    let Some((request, reception)) = answered else { return always(no) };
    let (long, short) = match reception {
        Reception::Forced(_) => ("I am set to reject".into(), "set to reject".into()),
        Reception::Mismatch { found: Some(term), .. } => {
            (format!("my index {} is from term {term}", request.index), format!("{} differs", request.index))
        }
        Reception::Mismatch { found: None, .. } => {
            (format!("I have no index {}", request.index), format!("I lack {}", request.index))
        }
        Reception::VoteRefused(VoteRefusal::LogBehind { own, .. }) if own.term > request.log_term => {
            ("my log ends in a later term".into(), "my log is newer".into())
        }
        Reception::VoteRefused(VoteRefusal::LogBehind { .. }) => ("my log is longer".into(), "my log is longer".into()),
        Reception::VoteRefused(VoteRefusal::AlreadyVoted(other)) => {
            let other = if other == reply.from { "myself".into() } else { scene.view.name(other) };
            (format!("I already voted for {other}"), format!("I voted for {other}"))
        }
        Reception::VoteRefused(VoteRefusal::FollowsLeader(leader) | VoteRefusal::Lease(leader)) => {
            let leads =
                if leader == reply.from { "I lead".into() } else { format!("{} leads", scene.view.name(leader)) };
            (format!("{leads} this term"), leads)
        }
        _ => return always(no),
    };
    [format!("{no}: {long}"), format!("{no}: {short}"), no.into()]
}

/// How often this leader has sent `entry` to this node, up to this append. None if it is too often to count.
fn try_number(past: Past, append: &Message, entry: &Entry) -> Option<usize> {
    let (sent, born) = (past.first_sending(append.id)?, past.entry(entry.key)?.born);
    let mut earlier = past.before(sent + 1).tagged(Tag::AppendsSent).rev().take_while(|&id| id > born);
    let is_a_try = |id: &usize| match past.event(*id).kind {
        EventKind::Sent(other) => {
            (other.from, other.to, other.term) == (append.from, append.to, append.term)
                && other.carried().contains(&entry.index)
        }
        _ => false,
    };
    let tries = earlier.by_ref().take(REACH).filter(is_a_try).count();
    (earlier.next().is_none() || tries < 2).then_some(tries)
}
