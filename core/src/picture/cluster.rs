//! The cluster figure: nodes, and the links between them.

use super::emphasis::Emphasis;
use super::messages::{arriving, in_flight};
use super::ring::{Ring, turned};
use super::shape::Shape;
use super::term_colours::TermColours;
use crate::explain::Subject;
use crate::history::Past;
use crate::model::{Condition, Event, Frozen, Keyword, NodeId, NodeView, Role, Status, View};

/// `arrivals` are the events of the step just played, whose messages glide home.
pub fn cluster(view: &View, past: Past, arrivals: &[Event], emphasis: Emphasis, room: (i32, i32)) -> Shape {
    let drawn = view.named_nodes();
    let ring = Ring::new(drawn, room);
    let (mut links, mut nodes) = (Shape::new("g", ""), Shape::new("g", ""));
    for from in drawn.iter() {
        drawn.iter().filter(|&to| from < to).for_each(|to| links.add(link(view, &ring, from, to)));
        nodes.add(node(view, past, &ring, from, emphasis).with(grip(view, &ring, from)).keyed(&from));
    }
    let canvas = Shape::canvas(if ring.crowded { "cluster crowded" } else { "cluster" }, ring.size.0, ring.size.1);
    canvas
        .with(links)
        .with(arriving(view, past, arrivals, &ring, drawn))
        .with(nodes)
        .with(in_flight(view, past, &ring, emphasis))
}

fn link(view: &View, ring: &Ring, a: NodeId, b: NodeId) -> Shape {
    let (forth, back) = (view.is_cut(a, b), view.is_cut(b, a));
    if !forth && !back {
        return Shape::line("link", ring.at(a), ring.at(b));
    }
    let middle = ring.along(a, b, 50);
    let cut = Shape::new("g", "cut");
    let is_leaders = view.leader().is_some_and(|leader| leader.id == a || leader.id == b);
    if forth && back && ring.crowded && !is_leaders {
        return cut.with(Shape::line("link faint", ring.at(a), ring.at(b)));
    }
    if forth && back {
        let slashes = turned(Shape::path("slash", &"M-7 7l6-14M1 7l6-14"), ring.heading(a, b));
        let stubs = cut.with(Shape::line("link", ring.at(a), ring.along(a, b, 45))).with(Shape::line(
            "link",
            ring.at(b),
            ring.along(b, a, 45),
        ));
        return stubs.with(Shape::group("", middle).with(slashes));
    }
    let (from, to) = if forth { (a, b) } else { (b, a) };
    cut.with(Shape::line("link", ring.at(a), ring.at(b))).with(Shape::label(
        "note",
        (middle.0, middle.1 + 4),
        &format_args!("{}→{} cut", from.0, to.0),
    ))
}

fn node(view: &View, past: Past, ring: &Ring, id: NodeId, emphasis: Emphasis) -> Shape {
    let (place, radius, subject) = (ring.at(id), ring.radius, Subject::Node(id));
    let node = view.node(id);
    let condition = node.map_or(Condition::NotStarted, NodeView::condition);
    let role = condition.word();
    let mood = match node.map(|node| (node.status, node.term)) {
        Some((Status::Up, 0)) => "blank",
        Some((Status::Up, term)) => TermColours::of(view, past).class(term),
        Some((Status::Halted, _)) => "stopped halted",
        _ => "stopped",
    };
    let mut group = Shape::group(&format!("node {mood}{}", emphasis.class(subject)), place).selecting(subject, None);
    group.add(Shape::circle("halo", (0, 0), radius + 10));
    group.add(body(condition, radius));
    group.add(Shape::label("name", (0, if radius > 20 { -1 } else { 0 }), &view.name(id)));

    let (caption, alignment) = ring.caption(place);
    let is_above = caption.1 < 0;
    let is_removed = node.is_some_and(|node| view.is_removed_unawares(node));
    let (mood, text) = match node.and_then(|node| node.rejecting) {
        _ if node.is_some_and(|node| node.frozen == Some(Frozen::Paused)) => (" warns", "paused"),
        _ if node.is_some_and(|node| node.is_up() && !node.broken.is_empty()) => {
            (" warns", if condition == Condition::Leader { "★ breaks a rule" } else { "breaks a rule" })
        }
        _ if condition == Condition::Leader => (" leads", "★ leader"),
        _ if is_removed && node.is_some_and(NodeView::is_up) => ("", "removed, unaware"),
        _ if is_removed => ("", "removed, down"),
        Some(_) if condition == Condition::Follower => (" warns", "rejects"),
        _ => ("", role),
    };
    group.add(Shape::label(&format!("role{mood}{alignment}"), caption, &text));
    let Some(node) = node else { return group };

    let term = if radius < 27 || node.term > 99 { format!("t{}", node.term) } else { format!("term {}", node.term) };
    group.add(Shape::label("term", (0, if radius > 20 { 13 } else { 11 }), &term));
    if node.is_up() && node.role != Role::Leader && node.is_voter() {
        let left = 100 - (node.election_elapsed * 100 / node.election_timeout).min(100);
        let arc = Shape::circle("timer", (0, 0), radius + 5).set("pathLength", &100).set("transform", &"rotate(-90)");
        group.add(arc.set("stroke-dasharray", &format_args!("{left} 100")));
    }
    if !node.votes.is_empty() {
        let voters = node.membership.all_voters();
        let y = if is_above { radius + 14 } else { -radius - 14 };
        for (nth, voter) in (0..).zip(voters.iter()) {
            let class = if node.votes.contains(voter) { "vote granted" } else { "vote" };
            group.add(Shape::circle(class, (nth * 10 - (voters.len() as i32 - 1) * 5, y), 4));
        }
    }
    group
}

/// The button lies over the node and holds no text, so that its name need not repeat what is drawn.
fn grip(view: &View, ring: &Ring, id: NodeId) -> Shape {
    let about = view.node(id).map(|node| format!("{}, term {}", node.condition(), node.term));
    let name = format!("{}, {}", view.name(id), about.unwrap_or(Condition::NotStarted.to_string()));
    Shape::circle("grip", (0, 0), ring.radius + 10).selecting(Subject::Node(id), Some(name))
}

fn body(condition: Condition, radius: i32) -> Shape {
    let (r, half) = (radius + 3, (radius + 3) / 2);
    match condition {
        Condition::Leader => Shape::polygon(
            "body leads",
            &[(-r, 0), (-half, 3 - r), (half, 3 - r), (r, 0), (half, r - 3), (-half, r - 3)],
        ),
        Condition::Candidate | Condition::PreCandidate => {
            Shape::polygon("body", &[(-r - 3, 0), (0, -r), (r + 3, 0), (0, r)])
        }
        Condition::Learner | Condition::Blank | Condition::Removed | Condition::Outside => {
            Shape::rect("body", (2 - radius, 2 - radius), 2 * radius - 4, 2 * radius - 4, 7)
        }
        _ => Shape::circle("body", (0, 0), radius),
    }
}
