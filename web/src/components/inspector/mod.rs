//! Whatever is selected and what can be done to it, beside the tabs for the cluster as a whole.

mod autopilot;
mod entry;
mod futures;
mod members;
mod message;
mod network;
mod node;
mod safety;

pub use futures::script_of;

use super::Screen;
use super::dom::{El, el, text};
use crate::state::{Intent, Tab};
use raftlens::explain::{Subject, words};
use raftlens::lesson::Control;

pub fn panel(screen: &Screen) -> Option<El> {
    let session = screen.session;
    let is_offered = |tab: &Tab| match tab {
        Tab::Inspect => true,
        _ if *tab == session.ui.tab => true,
        Tab::Network => screen.allows(Control::Network),
        Tab::Members => screen.allows(Control::Membership) || screen.allows(Control::Operators),
        Tab::Autopilot => screen.allows(Control::Autopilot),
        Tab::Safety => screen.allows(Control::Disks),
    };
    let tab = |&tab: &Tab| screen.tab(tab.label(), tab == session.ui.tab, Intent::ui(move |ui| ui.tab = tab));
    let (key, body) = match (session.ui.tab, session.selection) {
        (Tab::Inspect, Some(Subject::Node(id))) => (id.to_string(), node::details(screen, id)),
        (Tab::Inspect, Some(Subject::Message(id))) => (id.to_string(), message::details(screen, id)),
        (Tab::Inspect, Some(Subject::Entry(key))) => (key.0.to_string(), entry::details(screen, key)),
        // A plain figure in someone's docs stays small until the reader picks something in it.
        (Tab::Inspect, None)
            if screen.layout.is_widget() && session.tour.is_none() && !screen.layout.shows("script") =>
        {
            return None;
        }
        (Tab::Inspect, None) => (String::new(), overview(screen)),
        (tab @ Tab::Network, _) => (tab.label().into(), network::controls(screen)),
        (tab @ Tab::Members, _) => (tab.label().into(), members::controls(screen)),
        (tab @ Tab::Autopilot, _) => (tab.label().into(), autopilot::controls(screen)),
        (tab @ Tab::Safety, _) => (tab.label().into(), safety::report(screen)),
    };
    let tabs = el("div", "bar")
        .child(el("div", "tabs").children(Tab::ALL.iter().filter(|tab| is_offered(tab)).map(tab).collect()));
    let body = body
        .attr("class", "details")
        .attr("tabindex", "0")
        .attr("role", "group")
        .attr("aria-label", "Inspector")
        .key(&key);
    Some(el("section", "inspector").child(tabs).children(vec![body]))
}

/// The start of a selected thing's details.
fn titled(screen: &Screen, title: &str, subtitle: &str) -> El {
    let close = screen.button("plain close", "✕", Intent::Select(None)).attr("aria-label", "Close");
    el("div", "")
        .child(el("div", "title").child(text("h2", "", title)).child(text("span", "muted", subtitle)).child(close))
}

fn heading(label: &str) -> El {
    text("h2", "caps", label)
}

fn overview(screen: &Screen) -> El {
    const MOST_ENTRIES: usize = 8;
    let node = |node: &raftlens::model::NodeView| {
        let about = text("span", "muted", &format!("{}, term {}", node.condition(), node.term));
        el("li", "").child(screen.select(&node.id.to_string(), Subject::Node(node.id))).child(about)
    };
    let entry = |record: &raftlens::history::EntryRecord| {
        let about =
            text("span", "muted", &format!("index {}, {}", record.entry.index, screen.past.fate(&record.entry)));
        el("li", "")
            .child(screen.select(&words::label(&record.entry).to_string(), Subject::Entry(record.entry.key)))
            .child(about)
    };
    let lead = el("div", "").child(text(
        "p",
        "lead",
        "Select a node, a message or a log entry to see its state, and what you can do to it.",
    ));
    if screen.layout.is_widget() {
        return lead;
    }
    lead.child(heading("Nodes"))
        .child(el("ul", "index").children(screen.view.nodes.iter().map(node).collect()))
        .maybe((!screen.past.entries().is_empty()).then(|| heading("Latest entries")))
        .child(el("ul", "index").children(screen.past.entries().iter().rev().take(MOST_ENTRIES).map(entry).collect()))
}
