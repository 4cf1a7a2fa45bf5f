//! The main figure: the cluster, the sequence diagram or the story, and the messages in flight.

use super::Screen;
use super::dom::{El, el, sentence, text};
use crate::state::{Intent, Stage, Tab, write_button};
use raftlens::explain::{self, Sentence, Subject, words};
use raftlens::lesson::Control;
use raftlens::model::{Action, EventId, InFlight, MessageFilter};
use raftlens::picture::{self, Sequence};

const MOST_ROWS: usize = 80;
const MOST_CHIPS: usize = 30;

pub fn panel(screen: &Screen) -> Option<El> {
    let offered: Vec<Stage> = Stage::ALL.iter().copied().filter(|stage| screen.layout.shows(stage.label())).collect();
    let current =
        offered.iter().copied().find(|&stage| stage == screen.session.ui.stage).or(offered.first().copied())?;
    let tab = |&stage: &Stage| screen.tab(stage.label(), stage == current, Intent::ui(move |ui| ui.stage = stage));
    let has_controls = screen.layout.shows("controls");
    let write = match write_button(screen.view, screen.past, screen.session.tour.is_some()) {
        (label, Some(action)) => screen.command(&label, action),
        (label, None) => screen.needs_a_leader(&label, Control::Write),
    };
    let bar = el("div", "bar")
        .child(el("div", "tabs").children(if offered.len() > 1 {
            offered.iter().map(tab).collect()
        } else {
            Vec::new()
        }))
        .maybe(screen.session.chaos.map(|_| screen.button("small", "Stop chaos", Intent::Chaos(None))))
        .maybe(safety_badge(screen))
        .maybe(write.filter(|_| has_controls).map(|button| button.attr("class", "strong")));
    let figure = match current {
        Stage::Cluster => cluster(screen),
        Stage::Sequence => sequence(screen),
        Stage::Story => story(screen),
    };
    let stage =
        el("section", "stage").child(bar).child(el("div", "viewport").children(vec![figure.key(current.label())]));
    Some(stage.maybe(has_controls.then(|| in_flight(screen))))
}

fn safety_badge(screen: &Screen) -> Option<El> {
    let open = Intent::ui(|ui| (ui.tab, ui.pane) = (Tab::Safety, Some(crate::state::Pane::Inspector)));
    let is_lesson_or_widget = screen.session.tour.is_some() || screen.layout.is_widget();
    match (screen.past.violations().first(), screen.session.is_linearizable) {
        (None, Some(false)) => Some(screen.button("badge broken", "✕ Not linearizable", open)),
        (None, None) => Some(screen.button("badge", "? Linearizability unknown", open)),
        (Some(broken), _) => {
            Some(screen.button("badge broken", &format!("✕ {} broken", explain::promise(broken.property).0), open))
        }
        (None, Some(true)) => (!is_lesson_or_widget).then(|| screen.button("badge", "✓ Safety holds", open)),
    }
}

fn cluster(screen: &Screen) -> El {
    let timeline = &screen.session.timeline;
    let arrivals = if screen.session.just_stepped { timeline.events_of(timeline.cursor()) } else { 0..0 };
    let arrivals: Vec<_> = screen.past.events_in(arrivals).collect();
    let ui = &screen.session.ui;
    let room = if ui.height == 0 { picture::CLUSTER_SIZE } else { (ui.width, ui.height) };
    let figure = El::from(picture::cluster(screen.view, screen.past, &arrivals, screen.emphasis(), room));
    el("div", "figure").child(figure.attr("role", "group").attr("aria-label", "Cluster"))
}

fn sequence(screen: &Screen) -> El {
    let ui = &screen.session.ui;
    // Leaves room for a scroll bar, and keeps lifelines far enough apart for a label.
    let width = (ui.width - 32).max(screen.view.nodes.len() as i32 * 64).max(300);
    let diagram = Sequence::new(screen.view, screen.past, width, MOST_ROWS, ui.shows_heartbeats);
    let toggle = screen
        .button("small", "Show heartbeats", Intent::ui(|ui| ui.shows_heartbeats ^= true))
        .state("aria-pressed", ui.shows_heartbeats);
    let body = El::from(diagram.body(screen.emphasis()))
        .attr("role", "img")
        .attr("aria-label", "Messages in order. The Story tab tells them in words.");
    scroller("figure scrolls follows", "Sequence diagram")
        .child(el("div", "sticky").child(El::from(diagram.heads()).state("aria-hidden", true)))
        .child(body)
        .child(toggle)
}

fn scroller(class: &'static str, label: &str) -> El {
    el("div", class).attr("tabindex", "0").attr("role", "group").attr("aria-label", label)
}

fn story(screen: &Screen) -> El {
    // Bounds the search through a long stretch of nothing but heartbeats.
    const MOST_STEPS: usize = 2_000;
    let timeline = &screen.session.timeline;
    let steps = (1..=timeline.cursor()).rev().take(MOST_STEPS);
    let told = steps.flat_map(|cursor| explain::highlights(timeline, cursor).into_iter().rev()).take(MOST_ROWS);
    let line = |(id, said): (EventId, Sentence)| {
        moment(screen, "", &format!("tick {}", screen.past.event(id).tick), &said.text.to_string(), id)
            .key(&id.to_string())
    };
    let mut lines: Vec<El> = told.map(line).collect();
    lines.reverse();
    let empty = lines.is_empty().then(|| text("p", "muted", "Nothing has happened yet."));
    scroller("figure scrolls follows", "Story").child(el("ol", "moments").children(lines)).maybe(empty)
}

/// A line of a story, which jumps to its moment.
pub fn moment(screen: &Screen, tone: &str, when: &str, told: &str, event: EventId) -> El {
    let jump = screen.button("", "", screen.seek_to(event)).attr("class", "moment").attr("data-tone", tone);
    el("li", "").child(jump.child(text("span", "when", when)).child(sentence("span", "", told)))
}

fn in_flight(screen: &Screen) -> El {
    let messages = &screen.view.messages;
    let chip = |InFlight { message, held, .. }: &InFlight| {
        let subject = Subject::Message(message.id);
        let kind = words::message_kind(message.kind, message.reject);
        let label =
            format!("{} {}→{} {kind}{}", message.id, message.from.0, message.to.0, if *held { " (held)" } else { "" });
        let class = if screen.highlighted.contains(&subject) { "chip highlighted" } else { "chip" };
        screen
            .button(class, &label, Intent::Select(Some(subject)))
            .state("aria-pressed", screen.session.selection == Some(subject))
            .key(&label)
    };
    let rest = match messages.len() {
        0 => Some("nothing".into()),
        count => (count > MOST_CHIPS).then(|| format!("and {} more", count - MOST_CHIPS)),
    };
    let chips = el("div", "chips")
        .children(messages.iter().take(MOST_CHIPS).map(chip).collect())
        .maybe(rest.map(|rest| text("span", "muted", &rest)));
    let for_all = |label, action| {
        screen.command(label, action).filter(|_| !messages.is_empty()).map(|button| button.attr("class", "small"))
    };
    let strip = el("div", "in-flight")
        .attr("role", "group")
        .attr("aria-label", "Messages in flight")
        .child(text("span", "caps", "In flight"))
        .child(chips);
    strip
        .maybe(for_all("Deliver all", Action::Deliver(MessageFilter::ALL)))
        .maybe(for_all("Settle", Action::Settle(None)))
        .maybe(for_all("Drop all", Action::Drop(MessageFilter::ALL)))
}
