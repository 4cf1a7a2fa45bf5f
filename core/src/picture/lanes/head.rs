//! The left end of a lane: the node's name, role, term and timer.

use super::geometry::Area;
use super::handles::Handles;
use super::layout::{Lane, Layout};
use super::scene::Audience;
use super::stage::Stage;
use super::text::{fitted, label, text_width};
use crate::explain::{Subject, words};
use crate::model::{Condition, NodeId, NodeView, Role, Status};
use crate::picture::shape::Shape;
use crate::picture::target::Target;

const LINE: i32 = 16;

/// `remarks` are the sentences that the rest of the lane adds.
pub fn draw(stage: Stage, lane: &Lane, remarks: &str, handles: &mut Handles) -> Shape {
    let (id, head) = (lane.node, Area { width: stage.layout.head().width - 6, ..stage.layout.head() });
    handles.add(Target::Subject(Subject::Node(id)), head.lowered(lane.top), &|| describe(stage, id) + remarks);
    let mut group = Shape::new("g", "").with(stage.changing("", &|stage| self::head(stage, id)));
    group
        .children
        .extend(stage.scene.view.node(id).filter(|_| stage.scene.has_answers()).map(|node| timer(stage, node)));
    group
}

fn describe(stage: Stage, id: NodeId) -> String {
    let name = stage.name(id);
    let Some(node) = stage.scene.view.node(id) else { return format!("{name}, {}.", Condition::NotStarted) };
    let opening =
        format!("{name}, {}, term {}. Its log ends at index {}", node.condition(), node.term, node.log.last().index);
    match stage.scene.has_answers() {
        true => format!(
            "{opening}, and is committed up to {}. Its store has {}.",
            node.commit,
            words::store(&node.store, 3)
        ),
        false => format!("{opening}."),
    }
}

/// The lines of a head: the role's, the term's, which may be the same, and then those that are free for notes.
fn lines(layout: &Layout) -> (Area, Area, Vec<Area>) {
    let (((x, y), radius), head) = (layout.disc(), layout.head());
    let from = |top, left| {
        let rows = (0..)
            .map(move |nth| Area { top: top + nth * LINE, height: LINE - 1, ..head }.between(left, head.right() - 3));
        rows.take_while(|row| row.bottom() <= layout.lane_height).collect::<Vec<_>>()
    };
    if layout.is_compact() {
        let under = from(y + radius + 2, head.left + 4);
        return (under[0], from(y - LINE / 2, x + radius + 6)[0], under[1..].to_vec());
    }
    let count = (layout.lane_height / LINE).min(3);
    let beside = from(y - count * LINE / 2, x + radius + 10);
    let own = if count < 3 { 1 } else { 2 };
    (beside[0], beside[own - 1], beside[own..].to_vec())
}

/// What the disc and the words take, from the top of the lane.
pub fn taken(layout: &Layout) -> [Area; 2] {
    let (role, term, _) = lines(layout);
    let ((_, y), radius) = layout.disc();
    let disc = Area { height: y + radius + 4, width: role.left.max(term.left) - 8, ..layout.head() };
    let words = Area { height: role.bottom().max(term.bottom()), width: layout.head().width - 3, ..layout.head() };
    [disc, words]
}

/// The free lines beside the node's name, from the top of the picture. A long note may run on under the log.
pub fn note_rows(layout: &Layout, lane: &Lane) -> Vec<Area> {
    lines(layout).2.iter().map(|row| row.between(row.left, layout.band().start).lowered(lane.top)).collect()
}

fn head(stage: Stage, id: NodeId) -> Shape {
    let (node, layout) = (stage.scene.view.node(id), stage.layout);
    let condition = node.map_or(Condition::NotStarted, NodeView::condition);
    let colour = match node.map(|node| (node.status, node.term)) {
        Some((Status::Up, 0)) => "blank",
        Some((Status::Up, term)) => stage.scene.colour(term),
        Some((Status::Halted, _)) => "off halted",
        _ => "off",
    };
    let (centre, radius) = layout.disc();
    let mut disc = Shape::group("", centre).with(body(condition, radius));
    if condition == Condition::Leader && centre.1 >= radius * 3 / 2 + 2 {
        disc.add(crown(radius));
    }
    let name = stage.name(id);
    disc.add(label("who", (0, 0), (radius * 5 / 6 + 2).min(radius * 3 / name.len() as i32).min(16), &name));

    let (role_line, term_line, _) = lines(layout);
    let (role_size, term_size) = match layout.is_compact() {
        true => (11, 11),
        false if stage.scene.audience == Audience::Hall => (13, 15),
        false if role_line.top == term_line.top => (13, 12),
        false => (14, 12),
    };
    let shorter = match condition {
        Condition::PreCandidate => "pre-cand.",
        Condition::Outside => "outside",
        _ => condition.into(),
    };
    let term = node.map(|node| [format!("term {}", node.term), format!("t{}", node.term)]).unwrap_or_default();
    let is_shared = role_line.top == term_line.top;
    let for_term = if is_shared { text_width(&term[1], term_size) + 5 } else { 0 };
    let role = fitted(&[condition.into(), shorter], role_line.width - for_term, role_size);
    let term_left = term_line.left + if is_shared { text_width(&role, role_size) + 5 } else { 0 };
    let term = fitted(&[&term[0], &term[1]], term_line.right() - term_left, term_size);
    Shape::new("g", &format!("head {colour}{}", if condition == Condition::Leader { " leads" } else { "" }))
        .with(disc)
        .with(label("part start", (role_line.left, role_line.middle().1), role_size, &role))
        .with(label("term start", (term_left, term_line.middle().1), term_size, &term))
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

/// Whether the node would campaign if its timer ran out.
pub fn has_timer(node: &NodeView) -> bool {
    node.is_up() && node.role != Role::Leader && node.is_voter()
}

fn timer(stage: Stage, node: &NodeView) -> Shape {
    let (centre, radius) = stage.layout.disc();
    let group = Shape::group(stage.scene.colour(node.term), centre);
    if !has_timer(node) {
        return group;
    }
    let left = 100 - (node.election_elapsed * 100 / node.election_timeout).min(100);
    let arc = Shape::circle("timer", (0, 0), radius + if radius < 14 { 3 } else { 4 });
    group.with(
        arc.set("pathLength", &100)
            .set("transform", &"rotate(-90)")
            .set("stroke-dasharray", &format_args!("{left} 100")),
    )
}
