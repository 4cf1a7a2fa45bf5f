//! The sequence diagram: a lifeline a node, with time running down the page.

use super::emphasis::Emphasis;
use super::messages::summary;
use super::shape::Shape;
use super::term_colours::TermColours;
use crate::explain::{Subject, words};
use crate::history::Past;
use crate::model::{
    Content, Entry, EventKind, Keyword, Message, MessageKind, Names, NodeId, NodeSet, Role, Tick, View,
};

const ROW_HEIGHT: i32 = 24;
const HEADS_HEIGHT: i32 = 24;
const GUTTER: i32 = 36;

enum SequenceRow {
    Arrow(Message, ArrowEnd),
    Note { node: NodeId, text: String, class: &'static str, subject: Subject },
}

#[derive(Clone, Copy, PartialEq)]
enum ArrowEnd {
    Delivered,
    Lost,
    InFlight,
}

pub struct Sequence<'a> {
    past: Past<'a>,
    names: Names,
    nodes: NodeSet,
    /// Oldest first.
    rows: Vec<(Tick, SequenceRow)>,
    is_cut_short: bool,
    width: i32,
}

fn row_of(colours: TermColours, kind: &EventKind) -> Option<SequenceRow> {
    let of_node =
        |node: &NodeId, text, class| SequenceRow::Note { node: *node, text, class, subject: Subject::Node(*node) };
    let of_entry = |node: &NodeId, verb, entry: &Entry, class| SequenceRow::Note {
        node: *node,
        text: format!("{verb} {}", words::short_label(entry, 10)),
        class,
        subject: Subject::Entry(entry.key),
    };
    Some(match kind {
        EventKind::Delivered(message, _) => SequenceRow::Arrow(*message, ArrowEnd::Delivered),
        EventKind::Lost(message, _) => SequenceRow::Arrow(*message, ArrowEnd::Lost),
        EventKind::Campaigned { node, term, .. } => {
            of_node(node, format!("campaigns for t{term}"), colours.class(*term))
        }
        EventKind::Elected { node, term, .. } => of_node(node, format!("★ leads t{term}"), colours.class(*term)),
        EventKind::SteppedDown { node, was: Role::Leader, .. } => of_node(node, "steps down".into(), "plain"),
        EventKind::Appended { node, entry, .. } if entry.content != Content::Empty => {
            of_entry(node, "appends", entry, colours.class(entry.term))
        }
        EventKind::Committed { node, last, quorum: Some(_), .. } => {
            of_entry(node, "✓ commits", last, colours.class(last.term))
        }
        EventKind::Overwritten { node, entry, .. } => of_entry(node, "loses", entry, "refusal"),
        EventKind::Crashed { node, .. } => of_node(node, "crashes".into(), "refusal"),
        EventKind::BackupRestored { node, .. } => of_node(node, "restored".into(), "refusal"),
        EventKind::Forced { node, .. } => of_node(node, "forced".into(), "refusal"),
        EventKind::Wiped(node) => of_node(node, "wiped".into(), "refusal"),
        EventKind::Halted(node, _) => of_node(node, "halts".into(), "refusal"),
        EventKind::Restarted { node, .. } | EventKind::Started(node, _) => of_node(node, "starts".into(), "plain"),
        _ => return None,
    })
}

impl<'a> Sequence<'a> {
    /// Draws the latest `most` rows.
    pub fn new(view: &View, past: Past<'a>, width: i32, most: usize, heartbeats: bool) -> Self {
        let colours = TermColours::of(view, past);
        // Bounds the search through a long stretch of hidden heartbeats.
        const REACH: usize = 40_000;
        let in_flight = view
            .messages
            .iter()
            .rev()
            .map(|flight| (view.tick, SequenceRow::Arrow(flight.message, ArrowEnd::InFlight)));
        let done =
            past.events().rev().take(REACH).filter_map(|event| Some((event.tick, row_of(colours, &event.kind)?)));
        let is_shown = |(_, row): &(Tick, SequenceRow)| {
            heartbeats || !matches!(row, SequenceRow::Arrow(message, _) if message.kind.is_heartbeat_traffic())
        };
        let mut rows: Vec<_> = in_flight.chain(done).filter(is_shown).take(most).collect();
        let is_cut_short = rows.len() == most || past.event_count() > REACH;
        rows.reverse();
        let recipients = rows
            .iter()
            .filter_map(|(_, row)| if let SequenceRow::Arrow(message, _) = row { Some(message.to) } else { None });
        Self {
            past,
            names: view.names(),
            nodes: view.nodes_where(|_| true) | recipients.collect(),
            rows,
            is_cut_short,
            width,
        }
    }

    fn x(&self, node: NodeId) -> i32 {
        let nth = self.nodes.iter().take_while(|&other| other < node).count() as i32;
        GUTTER + (self.width - GUTTER) * (2 * nth + 1) / (2 * self.nodes.len() as i32)
    }

    fn height(&self) -> i32 {
        (self.rows.len() as i32 + 1) * ROW_HEIGHT
    }

    pub fn heads(&self) -> Shape {
        let mut canvas = Shape::canvas("sequence-heads", self.width, HEADS_HEIGHT).with(Shape::label(
            "note start",
            (4, 16),
            &"tick",
        ));
        self.nodes.iter().for_each(|node| {
            canvas.add(
                Shape::label("name", (self.x(node), 16), &self.names.node(node)).selecting(Subject::Node(node), None),
            )
        });
        canvas
    }

    pub fn body(&self, emphasis: Emphasis) -> Shape {
        let (mut lifelines, mut rows) = (Shape::new("g", ""), Shape::new("g", ""));
        self.nodes
            .iter()
            .for_each(|node| lifelines.add(Shape::line("link", (self.x(node), 0), (self.x(node), self.height()))));
        if self.is_cut_short {
            lifelines.add(Shape::label("note start", (4, 9), &"earlier steps are not shown"));
        }
        let mut last_tick = None;
        for (nth, (tick, row)) in (1..).zip(&self.rows) {
            let (subject, shape) = match row {
                SequenceRow::Arrow(message, ending) => (Subject::Message(message.id), self.arrow(message, *ending)),
                SequenceRow::Note { node, text, class, subject } => (*subject, self.note(*node, text, class)),
            };
            let mut line = Shape::group(emphasis.class(subject).trim_start(), (0, nth * ROW_HEIGHT))
                .selecting(subject, None)
                .with(shape);
            if last_tick.replace(*tick) != Some(*tick) {
                line.add(Shape::label("note start", (4, 4), tick));
            }
            rows.add(line);
        }
        Shape::canvas("sequence", self.width, self.height()).with(lifelines).with(rows)
    }

    /// Heads and body in one figure, with its size.
    pub(super) fn whole(&self) -> (Shape, i32, i32) {
        let body = Shape::group("", (0, HEADS_HEIGHT)).with(self.body(Emphasis::default()));
        (Shape::new("g", "").with(self.heads()).with(body), self.width, HEADS_HEIGHT + self.height())
    }

    fn arrow(&self, message: &Message, ending: ArrowEnd) -> Shape {
        let (from, to) = (self.x(message.from), self.x(message.to));
        let way = (to - from).signum();
        let (class, tip) = match ending {
            ArrowEnd::Delivered => ("wire", to),
            ArrowEnd::Lost => ("wire lost", to - way * 16),
            ArrowEnd::InFlight => ("wire flying", to - way * 16),
        };
        let text = match (message.kind, summary(self.past, message)) {
            (MessageKind::Append, carried) if message.entry_count > 0 => {
                format!("{} {carried}", words::message_kind(message.kind, false, self.names))
            }
            (kind @ (MessageKind::Append | MessageKind::Vote), _) if self.names == Names::Paper => {
                words::message_kind(kind, false, self.names).into()
            }
            (kind, summary) if summary.is_empty() => kind.word().into(),
            (_, summary) => summary,
        };
        let end = match ending {
            ArrowEnd::Lost => Shape::path("slash", &format_args!("M{} -1l10 10m0-10l-10 10", tip - 5)),
            _ => Shape::polygon("arrow", &[(tip, 4), (tip - way * 8, 0), (tip - way * 8, 8)]),
        };
        let group = Shape::new("g", &format!("{class}{}", if message.reject { " refusal" } else { "" }));
        let group = group.with(Shape::rect("halo", (from.min(to), -12), (to - from).abs(), ROW_HEIGHT - 2, 4));
        group.with(Shape::line("", (from, 4), (tip, 4))).with(end).with(Shape::label(
            "",
            ((from + to) / 2, -1),
            &format_args!("{} {text}", message.id),
        ))
    }

    fn note(&self, node: NodeId, text: &str, class: &str) -> Shape {
        let half = 8 + words::columns(text) as i32 * 13 / 4;
        let x = self.x(node).min(self.width - half - 1).max(half + 1);
        Shape::group(&format!("message-tag {class}"), (x, 0))
            .with(Shape::rect("body", (-half, -9), 2 * half, 18, 4))
            .with(Shape::label("", (0, 4), &text))
    }
}
