//! The left end of a lane: the node's role, term, timer, votes and troubles.

use super::geometry::{Area, pill, pill_width};
use super::handles::Handles;
use super::layout::{Density, Lane, Layout};
use super::scene::Scene;
use super::stage::Stage;
use crate::explain::{Subject, words};
use crate::model::{Condition, Frozen, NodeId, NodeView, Pace, Role, Status, View};
use crate::picture::emphasis::term_class;
use crate::picture::shape::{Point, Shape};
use crate::picture::target::Target;

pub fn draw(stage: &Stage, lane: &Lane, handles: &mut Handles) -> Shape {
    let (layout, view, id) = (&stage.layout, stage.scene.view, lane.node);
    let head = Area { width: layout.head().width - 6, ..layout.head() };
    handles.add(Target::Subject(Subject::Node(id)), head.lowered(lane.top), &|| describe_node(view, id));
    let mut group = Shape::new("g", "").with(stage.changing("", &|scene| self::head(scene, layout, id)));
    if let Some(node) = view.node(id) {
        group.add(timer(stage, node));
    }
    group
}

pub fn describe_node(view: &View, id: NodeId) -> String {
    let name = view.name(id);
    let Some(node) = view.node(id) else { return format!("{name}, {}", Condition::NotStarted) };
    let troubles: String = troubles(view, node).iter().map(|trouble| format!(", {trouble}")).collect();
    format!(
        "{name}, {}, term {}{troubles}. Its log ends at index {}, and is committed up to {}. Its store has {}.",
        node.condition(),
        node.term,
        node.log.last().index,
        node.commit,
        words::store(&node.store, 3)
    )
}

fn head(scene: &Scene, layout: &Layout, id: NodeId) -> Shape {
    let node = scene.view.node(id);
    let condition = node.map_or(Condition::NotStarted, NodeView::condition);
    let colour = match node.map(|node| (node.status, node.term)) {
        Some((Status::Up, 0)) => "blank",
        Some((Status::Up, term)) => term_class(scene.past, term),
        Some((Status::Halted, _)) => "off halted",
        _ => "off",
    };
    let leads = if condition == Condition::Leader { " leads" } else { "" };
    let (centre, radius) = layout.disc();
    let mut head = Shape::group(&format!("head {colour}{leads}"), centre).with(body(condition, radius));
    if condition == Condition::Leader && layout.density != Density::Thin {
        head.add(crown(radius));
    }

    let ((role_at, term_at), is_stacked) = (text_places(layout), layout.is_head_stacked());
    let alignment = if is_stacked { "" } else { " start" };
    let role = match condition {
        Condition::PreCandidate if layout.is_compact || layout.density == Density::Roomy => "pre-cand.".into(),
        _ => condition.to_string(),
    };
    head.add(Shape::label("name", (0, if is_stacked { 1 } else { radius / 6 + 2 }), &scene.view.name(id)));
    head.add(Shape::label(&format!("part{alignment}"), role_at, &role));
    let Some(node) = node else { return head };
    let term = if layout.is_compact { format!("t{}", node.term) } else { format!("term {}", node.term) };
    head.add(Shape::label(if is_stacked { "term inside" } else { "term start" }, term_at, &term));
    if !node.votes.is_empty() {
        head.add(votes(layout, node));
    }
    head
}

/// Where the role and the term are written, from the disc's centre.
fn text_places(layout: &Layout) -> (Point, Point) {
    let radius = layout.disc().1;
    match layout.density {
        _ if layout.is_head_stacked() => ((0, radius + 15), (0, 11)),
        Density::Thin if layout.is_compact => ((radius + 7, -1), (radius + 7, 9)),
        Density::Thin => ((radius + 10, 4), (radius + 96, 4)),
        Density::Snug => (
            (radius + if layout.is_compact { 7 } else { 13 }, -2),
            (radius + if layout.is_compact { 7 } else { 13 }, 12),
        ),
        Density::Roomy => ((radius + 16, -3), (radius + 16, 15)),
    }
}

fn body(condition: Condition, radius: i32) -> Shape {
    let reach = radius + 2;
    match condition {
        Condition::Candidate | Condition::PreCandidate => {
            Shape::polygon("body", &[(-reach, 0), (0, -reach), (reach, 0), (0, reach)])
        }
        Condition::Learner | Condition::Blank | Condition::Removed | Condition::Outside => {
            Area::around((0, 0), 2 * radius, 2 * radius).rect("body", radius / 4)
        }
        _ => Shape::circle("body", (0, 0), radius),
    }
}

fn crown(radius: i32) -> Shape {
    let outline = [(-7, 0), (-9, -9), (-4, -5), (0, -11), (4, -5), (9, -9), (7, 0)];
    let size = radius.min(20);
    Shape::polygon("crown", &outline.map(|(x, y)| (x * size / 20, y * size / 20 - radius - 2)))
}

/// A dot for each voter, filled for each vote, on the lane's lower edge.
fn votes(layout: &Layout, candidate: &NodeView) -> Shape {
    let ((x, y), radius) = layout.disc();
    let left = if layout.is_compact { layout.card().left + 12 - x } else { radius + 20 };
    let mut dots = Shape::group("", (left, layout.lane_height - y));
    for (nth, voter) in (0..).zip(candidate.membership.all_voters().iter()) {
        dots.add(Shape::circle(if candidate.votes.contains(voter) { "dot on" } else { "dot" }, (nth * 12, 0), 4));
    }
    dots
}

fn timer(stage: &Stage, node: &NodeView) -> Shape {
    let (centre, radius) = stage.layout.disc();
    let group = Shape::group(term_class(stage.scene.past, node.term), centre);
    if !node.is_up() || node.role == Role::Leader || !node.is_voter() {
        return group;
    }
    let left = 100 - (node.election_elapsed * 100 / node.election_timeout).min(100);
    let arc = Shape::circle("timer", (0, 0), radius + if stage.layout.density == Density::Thin { 2 } else { 4 });
    group.with(
        arc.set("pathLength", &100)
            .set("transform", &"rotate(-90)")
            .set("stroke-dasharray", &format_args!("{left} 100")),
    )
}

fn troubles(view: &View, node: &NodeView) -> Vec<String> {
    let paced = |pace, slow, stalled| match pace {
        Pace::INSTANT => None,
        Pace::Delayed(_) => Some(slow),
        Pace::Stopped => Some(stalled),
    };
    let frozen = node.frozen.map(|why| if why == Frozen::Paused { "paused" } else { "waits for its disk" });
    let troubles = [
        node.rejecting.map(|_| "rejects"),
        frozen,
        paced(node.disk_pace, "slow disk", "disk stalled"),
        paced(node.apply_pace, "slow to apply", "apply stalled"),
        view.is_removed_unawares(node).then_some("removed, unaware"),
    ];
    let broken = match node.broken.iter().collect::<Vec<_>>()[..] {
        [] => None,
        [rule] => Some(format!("breaks {rule}")),
        ref rules => Some(format!("breaks {} rules", rules.len())),
    };
    broken.into_iter().chain(troubles.into_iter().flatten().map(String::from)).collect()
}

/// On the lane's lower edge, where it covers least.
pub fn trouble_tag(Stage { layout, scene, .. }: &Stage, node: &NodeView) -> Shape {
    let text = &troubles(scene.view, node).join(" · ");
    let half = pill_width(text) / 2;
    let place = match layout.density {
        _ if text.is_empty() => return Shape::new("g", ""),
        Density::Thin if !layout.is_compact => (layout.store().left - 6 - half, layout.lane_height / 2),
        Density::Roomy if !layout.is_compact => (layout.head().right() + half, layout.lane_height + 2),
        Density::Snug if !layout.is_compact => (layout.head().right() + half, layout.lane_height + 3),
        _ => (layout.card().right() - 6 - half, layout.lane_height + if layout.has_room_in_gaps() { 5 } else { 2 }),
    };
    Shape::group("", place).with(pill("trouble", text, if layout.is_compact { 14 } else { 18 }))
}
