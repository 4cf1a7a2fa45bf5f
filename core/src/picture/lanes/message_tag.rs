//! How one message looks, and the column in which it travels.

use super::geometry::{Area, letters_in, pill, pill_width, text_width};
use super::stage::Stage;
use crate::explain::words;
use crate::history::{Past, Tag};
use crate::model::{Entry, EventKind, Keyword, Message, MessageKind, Names, NodeId};
use crate::picture::emphasis::term_class;
use crate::picture::shape::Shape;

/// How many earlier appends are searched to count an entry's tries.
const REACH: usize = 400;
const HEARTBEAT_WIDTH: i32 = 20;

pub struct MessageTag {
    pub message: Message,
    pub class: String,
    /// Empty for heartbeat traffic.
    pub label: String,
    /// Written beside it: which try it is, or that it is held.
    pub aside: String,
    /// The middle of its column.
    pub x: i32,
    /// If it covers several columns: its width, and each entry's label by its offset from `x`.
    pub spread: Option<(i32, Vec<(i32, String)>)>,
}

impl MessageTag {
    pub fn new(stage: &Stage, message: Message, is_held: bool) -> Self {
        let past = stage.scene.past;
        let (class, label) = wording(stage, &message);
        let carried = || message.carried().take(8).filter_map(|index| past.carried(&message, index));
        let followed = carried().find(|entry| entry.proposal().is_some()).or(carried().next());
        let aside = match followed.map(|entry| try_number(past, &message, entry)) {
            _ if is_held => "held".into(),
            Some(None) => "again".into(),
            Some(Some(nth @ 2..)) => format!("try {nth}"),
            _ if message.kind == MessageKind::Append && !stage.layout.is_compact => {
                stage.scene.view.names().pick("", "AppendEntries").into()
            }
            _ => String::new(),
        };
        let mut tag = Self { message, class, label, aside, x: stage.layout.disc().0.0, spread: None };
        match message.kind {
            MessageKind::Append => tag.cover(stage, first_column(&message), message.index + message.entry_count),
            MessageKind::Snapshot => tag.cover(stage, 1, message.index),
            MessageKind::AppendReply => {
                // A rejection bounces back along the column of the append that it answers.
                let append = past.first_sending(message.id).and_then(|sent| past.cause_of(&past.event(sent)));
                let append = append.filter(|append| message.reject && append.kind == MessageKind::Append);
                tag.x = stage.columns.of(append.map_or(message.index, |it| first_column(&it))).middle();
            }
            _ => {}
        }
        tag
    }

    fn cover(&mut self, stage: &Stage, first: u32, last: u32) {
        let (start, end) = (stage.columns.of(first), stage.columns.of(last));
        self.x = (start.left + end.right()) / 2;
        // Over slim columns there is no room for a label to each.
        if start.first == end.first || (self.message.kind == MessageKind::Append && stage.columns.cell_width < 30) {
            return;
        }
        let columns = stage.columns.all.iter().filter(|column| (start.first..=end.first).contains(&column.first));
        let labels = columns.filter(|_| self.message.kind == MessageKind::Append).map(|column| {
            let entry = stage.scene.past.carried(&self.message, column.first).filter(|_| !column.is_fold);
            let label = entry.map_or("…".into(), |entry| words::short_label(entry, letters_in(column.width, 12)));
            (column.middle() - self.x, label)
        });
        self.spread = Some((end.right() - start.left, labels.collect()));
    }

    /// The end that does not lead. A message waits beside it, so that a broadcast fans out.
    pub fn far_end(&self) -> NodeId {
        let Message { kind, from, to, .. } = self.message;
        match kind {
            MessageKind::ReadIndexReply => to,
            MessageKind::Propose | MessageKind::ReadIndex | MessageKind::TransferLeader => from,
            _ if kind.is_reply() => from,
            _ => to,
        }
    }

    pub fn width(&self) -> i32 {
        match &self.spread {
            Some((width, _)) => *width,
            None if self.label.is_empty() => HEARTBEAT_WIDTH,
            None => pill_width(&self.label),
        }
    }

    pub fn aside_width(&self) -> i32 {
        if self.aside.is_empty() { 0 } else { text_width(&self.aside, 11) + 6 }
    }

    /// Around the origin.
    pub fn shape(&self, height: i32) -> Shape {
        let body = match &self.spread {
            Some((width, labels)) => {
                let mut body = Shape::new("g", &format!("pill {}", self.class));
                body.add(Area::around((0, 0), *width, height).rect("body", height / 3));
                body.children.extend(labels.iter().map(|(x, label)| Shape::label("", (*x, 4), label)));
                body.children.extend(labels.is_empty().then(|| Shape::label("", (0, 4), &self.label)));
                body
            }
            None if self.label.is_empty() => Shape::circle(&self.class, (0, 0), 4),
            None => pill(&self.class, &self.label, height),
        };
        let aside = Shape::label("aside start", (self.width() / 2 + 5, 4), &self.aside);
        Shape::new("g", "").with(body).with(aside)
    }

    pub fn description(&self, names: Names) -> String {
        let Message { from, to, entry_count, .. } = self.message;
        let carries = if entry_count > 0 { self.label.trim_end_matches([' ', '↓', '↑']) } else { "" };
        let details = [carries, &self.aside].into_iter().filter(|detail| !detail.is_empty());
        details.fold(
            format!("{}, {} to {}", words::message_name(&self.message).named(names), names.node(from), names.node(to)),
            |all, it| format!("{all}, {it}"),
        )
    }
}

/// An append with no entries speaks of the index before them.
fn first_column(append: &Message) -> u32 {
    append.index + append.entry_count.min(1)
}

/// A class, and the label with an arrow for its direction.
fn wording(stage: &Stage, message: &Message) -> (String, String) {
    let (past, view) = (stage.scene.past, stage.scene.view);
    let entry = past.carried(message, message.index + 1);
    let colour = term_class(past, entry.map_or(message.term, |entry| entry.term));
    let has_news_of_commit = view.node(message.to).is_some_and(|node| node.commit < message.commit.min(message.index));
    let (class, label): (&str, String) = match (message.kind, message.entry_count, entry) {
        (MessageKind::Heartbeat, ..) => return ("pulse".into(), String::new()),
        (MessageKind::HeartbeatReply, ..) => return ("pulse echo".into(), String::new()),
        _ if message.reject => ("refusal", view.names().pick("✕ no", "✕ false").into()),
        (MessageKind::Append, 0, _) if has_news_of_commit => ("plain", "commit".into()),
        (MessageKind::Append, 0, _) => ("plain", "check".into()),
        (MessageKind::Append, 1, Some(entry)) => ("solid", words::short_label(entry, 8)),
        (MessageKind::Append, count, _) => ("solid", words::counted(count, "entry", "entries")),
        (MessageKind::AppendReply, ..) => ("assent", view.names().pick("✓ ok", "✓ true").into()),
        (MessageKind::Vote, ..) => ("solid", view.names().pick("vote?", "RequestVote").into()),
        (MessageKind::PreVote, ..) => ("plain", "pre-vote?".into()),
        (MessageKind::VoteReply | MessageKind::PreVoteReply, ..) => {
            ("assent", view.names().pick("✓ yes", "✓ granted").into())
        }
        (MessageKind::Snapshot, ..) => ("solid", "snapshot".into()),
        (kind, ..) => ("plain", kind.word().into()),
    };
    let top = |node| stage.layout.lane(node).map_or(0, |lane| lane.top);
    let arrow = if top(message.from) < top(message.to) { '↓' } else { '↑' };
    (if class == "solid" { format!("solid {colour}") } else { class.into() }, format!("{label} {arrow}"))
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
