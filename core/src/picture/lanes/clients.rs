//! Clients: a pill above the lanes for each, tied to the node that it asked.

use super::geometry::{Area, pill, text_width};
use super::handles::Handles;
use super::layout::HEADER;
use super::scene::Scene;
use super::stage::Stage;
use crate::explain::words;
use crate::history::{OperationRecord, Past};
use crate::model::{Ending, EventKind};
use crate::picture::shape::{Point, Shape, anchored};
use crate::picture::target::Target;
use std::ops::Range;

/// How many of the latest operations are looked at.
const REACH: usize = 40;
const HEIGHT: i32 = 38;

/// Flows around the stretch of the header that is `taken`.
pub fn draw(stage: &Stage, taken: Range<i32>, handles: &mut Handles) -> Shape {
    let (scene, mut layer) = (stage.scene, Shape::new("g", ""));
    let (mut left, limit) = (stage.layout.card().left, stage.layout.card().right());
    let records = shown(scene);
    for (nth, record) in records.iter().enumerate() {
        let (name, (_, status)) = (name(scene, record), status(scene.past, record));
        let width = text_width(&status, 11).max(text_width(&name, 12)).max(84) + 22;
        if nth > 0 && left + width + 8 > taken.start && left < taken.end {
            left = taken.end + 12;
        }
        if nth > 0 && left + width > limit {
            let more = format!("+{}", records.len() - nth);
            layer.add(Shape::label("note end", (limit, 24), &more).keyed(&"more"));
            break;
        }
        let area = Area { left, top: 2, width, height: HEIGHT };
        let is_changing = |earlier: &Scene| record.began < earlier.past.event_count();
        let face = stage.changing("late", &|at| face(if is_changing(at) { at } else { scene }, record, area));
        layer.add(
            Shape::new("g", "")
                .keyed(&record.began)
                .with(tie(stage, record, area))
                .with(face)
                .with(request(stage, record, area)),
        );
        handles.add(Target::Client(record.client), area, &|| format!("{name}: {status}"));
        left += width + 8;
    }
    layer
}

/// The latest operation of each named client, and of the nameless ones those that wait or came last.
fn shown<'a>(scene: &Scene<'a>) -> Vec<&'a OperationRecord> {
    let mut shown: Vec<&OperationRecord> = Vec::new();
    for record in scene.past.operations().iter().rev().take(REACH) {
        let is_news = match record.client {
            Some(_) => shown.iter().all(|later| later.client != record.client),
            None => shown.is_empty() || scene.past.ending(record).is_none_or(|(id, _)| scene.step.contains(&id)),
        };
        if is_news {
            shown.insert(shown.partition_point(|other| other.client <= record.client), record);
        }
    }
    shown
}

fn name(scene: &Scene, record: &OperationRecord) -> String {
    match record.client {
        Some(id) if scene.view.clients.get(&id).is_some_and(|client| client.is_isolated) => format!("{id}, cut off"),
        Some(id) => format!("client {id}"),
        None => "client".into(),
    }
}

fn asked(record: &OperationRecord) -> String {
    let request = &record.request;
    words::clipped(&request.as_write().map_or(format!("read {}", request.key), |write| write.to_string()), 12)
}

/// A class, and the words.
fn status(past: Past, record: &OperationRecord) -> (&'static str, String) {
    let asked = asked(record);
    match (past.ending(record).map(|(_, ending)| ending), past.tries(record).count()) {
        (None, 0 | 1) => ("waiting", format!("{asked}, waiting…")),
        (None, tries) => ("waiting", format!("{asked}, try {tries}…")),
        (Some(Ending::Ok(Some(value))), _) => ("answered", format!("✓ {asked}: {}", words::clipped(value, 8))),
        (Some(Ending::Ok(None)), _) if record.request.verb.is_read() => ("answered", format!("✓ {asked}: no value")),
        (Some(Ending::Ok(None)), _) => ("answered", format!("✓ {asked}: done")),
        (Some(Ending::Refused), _) => ("failed", format!("✕ {asked}: refused")),
        (Some(Ending::Failed), _) => ("failed", format!("✕ {asked}: failed")),
        (Some(Ending::Unknown), _) => ("failed", format!("? {asked}: unknown")),
    }
}

fn face(scene: &Scene, record: &OperationRecord, area: Area) -> Shape {
    let (class, status) = status(scene.past, record);
    Shape::group(&format!("client {class}"), (area.left + 14, area.top))
        .with(Area { left: -14, top: 0, ..area }.rect("body", HEIGHT / 2))
        .with(Shape::label("who start", (0, 16), &name(scene, record)))
        .with(Shape::label("status start", (0, 30), &status))
}

fn asked_node(stage: &Stage, record: &OperationRecord) -> Option<Point> {
    let lane = stage.layout.lane(stage.scene.past.tries(record).last()?.1?)?;
    let ((x, y), _) = stage.layout.disc();
    Some((x, lane.top + y))
}

/// Down the margin, so that it crosses no other node.
fn tie(stage: &Stage, record: &OperationRecord, area: Area) -> Shape {
    let is_open = stage.scene.past.ending(record).is_none_or(|(ended, _)| stage.scene.step.contains(&ended));
    let Some((x, y)) = asked_node(stage, record).filter(|_| is_open) else { return Shape::new("g", "") };
    let (start, rail, edge) = (x.max(area.left + 24), 3, stage.layout.card().left);
    let turn = area.bottom() + 6;
    let route = match y - HEADER < stage.layout.lane_height {
        true => format!("M{start} {}V{turn}H{x}V{HEADER}", area.bottom()),
        false => format!("M{start} {}V{turn}H{rail}V{y}H{edge}", area.bottom()),
    };
    Shape::path("tie", &route)
}

/// A request made in this step, on its way to its place in the log, or else to the node.
fn request(stage: &Stage, record: &OperationRecord, area: Area) -> Shape {
    let scene = stage.scene;
    let latest_try = scene.past.tries(record).last().map(|(id, _)| id);
    let Some((tried, node)) =
        latest_try.filter(|id| scene.before.is_some() && scene.step.contains(id)).zip(asked_node(stage, record))
    else {
        return Shape::new("g", "");
    };
    let slot = scene.kinds().find_map(|kind| match kind {
        EventKind::Appended { entry, .. } if scene.past.operation_of(entry)?.began == record.began => {
            Some((stage.columns.of(entry.index).middle(), node.1))
        }
        _ => None,
    });
    anchored("arriving", slot.unwrap_or(node), area.middle(), pill("plain", &asked(record), 22)).keyed(&tried)
}
