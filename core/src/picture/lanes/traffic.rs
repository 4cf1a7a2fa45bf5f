//! Messages between the lanes: where each waits, and its way there and onward.

use super::geometry::{Area, cross};
use super::handles::Handles;
use super::layout::Lane;
use super::message_tag::MessageTag;
use super::stage::{MOST_MESSAGES, Stage};
use crate::explain::Subject;
use crate::model::{EventKind, InFlight, Message, NodeId, Reception};
use crate::picture::shape::{Point, Shape, anchored};
use crate::picture::target::Target;

const SPACING: i32 = 5;

/// The stretches that are taken, in the rows where messages wait.
#[derive(Clone)]
pub struct Gaps {
    /// Each one's height, left and right.
    taken: Vec<(i32, i32, i32)>,
    width: i32,
}

impl Gaps {
    pub fn new(stage: &Stage) -> Self {
        let layout = &stage.layout;
        let mut gaps = Self { taken: Vec::new(), width: layout.card().right() };
        for lane in layout.lanes.iter().filter(|_| !layout.has_room_in_gaps()) {
            let node = stage.scene.view.node(lane.node);
            let has_ghost = !layout.is_compact && node.is_some_and(|node| !stage.scene.given_up_by(node).is_empty());
            let end = stage.columns.after(node.map_or(0, |node| node.log.last().index));
            gaps.take(lane.top + layout.lane_height / 2, 0, end + if has_ghost { stage.columns.cell_width } else { 0 });
        }
        gaps
    }

    pub fn take(&mut self, y: i32, left: i32, right: i32) {
        self.taken.push((y, left, right));
    }

    fn is_free(&self, y: i32, left: i32, right: i32) -> bool {
        let is_clear = |&(row, start, end): &(i32, i32, i32)| row != y || right <= start || end <= left;
        left >= 0 && right <= self.width && self.taken.iter().all(is_clear)
    }

    /// Takes the free stretch of this width that is nearest to starting at `wanted`, and returns its start.
    pub fn take_near(&mut self, y: i32, wanted: i32, width: i32) -> Option<i32> {
        let beside = self.taken.iter().flat_map(|&(_, start, end)| [end + SPACING, start - SPACING - width]);
        let free = [wanted.max(0)].into_iter().chain(beside).filter(|&left| self.is_free(y, left, left + width));
        let left = free.min_by_key(|left| (left - wanted).abs())?;
        self.take(y, left, left + width);
        Some(left)
    }
}

/// The height at which something waits beside the lane `near`, on the side that faces `other`.
pub fn row_beside(stage: &Stage, near: &Lane, other: &Lane) -> i32 {
    let layout = &stage.layout;
    let (above, below) = (near.side.checked_sub(1), Some(near.side).filter(|&side| side < layout.walls.len()));
    let wall_within = |wall: Option<usize>, edge: i32| {
        wall.map(|wall| layout.walls[wall]).filter(|wall| (wall - edge).abs() < layout.gap + layout.lane_height)
    };
    let bottom = near.top + layout.lane_height;
    match other.top < near.top {
        _ if !layout.has_room_in_gaps() => near.top + layout.lane_height / 2,
        true => wall_within(above, near.top).unwrap_or(near.top - layout.gap / 2),
        false => wall_within(below, bottom).unwrap_or(bottom + layout.gap / 2),
    }
}

struct PlacedTag {
    tag: MessageTag,
    at: Point,
    /// The middles of the two lanes, in its column.
    from: Point,
    to: Point,
}

/// None if there is no room left in its row.
fn place(stage: &Stage, gaps: &mut Gaps, message: Message, is_held: bool) -> Option<PlacedTag> {
    let layout = &stage.layout;
    let (from, to) = (layout.lane(message.from)?, layout.lane(message.to)?);
    let mut tag = MessageTag::new(stage, message, is_held);
    // One that cannot get through waits at the first wall in its way.
    let y = match (from.side.cmp(&to.side), tag.far_end() == to.node) {
        (std::cmp::Ordering::Less, _) => layout.walls[from.side],
        (std::cmp::Ordering::Greater, _) => layout.walls[from.side - 1],
        (_, true) => row_beside(stage, to, from),
        (_, false) => row_beside(stage, from, to),
    };
    let half = tag.width() / 2;
    if !gaps.is_free(y, tag.x - half, tag.x + half + tag.aside_width()) {
        tag.spread = None;
    }
    let half = tag.width() / 2;
    let left = gaps.take_near(y, tag.x - half, tag.width() + tag.aside_width())?;
    let end = |lane: &Lane| (tag.x, lane.top + layout.lane_height / 2);
    Some(PlacedTag { at: (left + half, y), from: end(from), to: end(to), tag })
}

/// Those with something to say get the first choice of place.
fn place_all(stage: &Stage, gaps: &mut Gaps, messages: &[InFlight]) -> Vec<PlacedTag> {
    let drawn = || messages.iter().take(MOST_MESSAGES);
    let rank = |message: &Message| u8::from(message.entry_count == 0) + u8::from(message.kind.is_heartbeat_traffic());
    let by_rank = (0..3).flat_map(|wanted| drawn().filter(move |flight| rank(&flight.message) == wanted));
    by_rank.filter_map(|flight| place(stage, gaps, flight.message, flight.held)).collect()
}

/// The wires, which pass behind the lanes, and the messages, which pass in front.
pub fn draw(stage: &Stage, mut gaps: Gaps, handles: &mut Handles) -> (Shape, Shape) {
    let (scene, height) = (stage.scene, if stage.layout.gap >= 30 { 24 } else { 18 });
    let (mut wires, mut tags) = (Shape::new("g", ""), Shape::new("g", ""));
    let earlier = scene.before.map(|before| place_all(stage, &mut gaps.clone(), &before.messages));
    for PlacedTag { tag, at, to, .. } in earlier.iter().flatten() {
        let class = scene.kinds().find_map(|kind| match kind {
            EventKind::Delivered(message, _) if message.id != tag.message.id => None,
            EventKind::Delivered(_, Reception::Forced(_) | Reception::Mismatch { .. }) => Some("bouncing"),
            EventKind::Delivered(..) => Some("arriving"),
            _ => None,
        });
        let key = format_args!("gone {}", tag.message.id);
        tags.children.extend(class.map(|class| anchored(class, *to, *at, tag.shape(height)).keyed(&key)));
    }

    let lost =
        scene.kinds().filter_map(|kind| if let EventKind::Lost(message, _) = kind { Some(*message) } else { None });
    for message in lost.filter(|message| !message.kind.is_heartbeat_traffic()).take(MOST_MESSAGES) {
        let Some(PlacedTag { tag, at, .. }) = place(stage, &mut gaps, message, false) else { continue };
        let area = Area::around((0, 0), tag.width(), height);
        let wreck = Shape::group("", at)
            .with(area.rect("paper", height / 2))
            .with(Shape::new("g", "lost").with(tag.shape(height)))
            .with(cross("slash afterwards", (area.right() - 8, 0), 7));
        tags.add(wreck.keyed(&format_args!("gone {}", message.id)));
    }

    let waiting = place_all(stage, &mut gaps, &scene.view.messages);
    for placed @ PlacedTag { tag, at, from, .. } in &waiting {
        let id = tag.message.id;
        let is_new =
            scene.before.is_some() && scene.past.message(id).is_some_and(|(sent, _)| scene.step.contains(&sent));
        tags.add(anchored(if is_new { "departing" } else { "" }, *from, *at, tag.shape(height)).keyed(&id));
        wires.add(Shape::new("g", if is_new { "unrolling" } else { "" }).with(wire(stage, placed)).keyed(&id));
        let area = Area::around(*at, (tag.width() + 4).max(24), (height + 4).max(24));
        handles.add(Target::Subject(Subject::Message(id)), area, &|| tag.description(stage.scene.view.names()));
    }
    if let hidden @ 1.. = scene.view.messages.len() - waiting.len() {
        let place = (stage.layout.card().right(), 42);
        tags.add(Shape::label("note end", place, &format_args!("+{hidden} in flight")).keyed(&"more"));
    }
    (wires, tags)
}

/// Along the column, with a swerve to wherever the message found room.
fn wire(stage: &Stage, PlacedTag { tag, at, from, to }: &PlacedTag) -> Shape {
    let is_walled = |a: NodeId, b| stage.layout.lane(a).map(|a| a.side) != stage.layout.lane(b).map(|b| b.side);
    if !stage.layout.has_room_in_gaps() {
        return Shape::new("g", "");
    }
    let (x, swerve) = (tag.x, (to.1 - from.1).signum() * stage.layout.gap / 2);
    let mut route = format!("M{x} {}V{}L{} {}", from.1, at.1 - swerve, at.0, at.1);
    if !is_walled(tag.message.from, tag.message.to) {
        route += &format!("L{x} {}V{}", at.1 + swerve, to.1);
    }
    Shape::path(&format!("cord {}", tag.class), &route)
}
