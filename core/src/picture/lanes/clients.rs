//! Clients: a pill above the lanes for each, which names the node that it asked.

use super::board::{Board, SPACING, Spot};
use super::geometry::Area;
use super::scene::Scene;
use super::stage::Stage;
use super::text::{loose_pill, pill, pill_width};
use crate::explain::words;
use crate::history::OperationRecord;
use crate::model::{Ending, EventKind, NodeId};
use crate::picture::shape::{Shape, anchored};
use crate::picture::target::Target;

/// How many of the latest operations are looked at.
const REACH: usize = 40;

pub fn draw(stage: Stage, board: &mut Board) {
    let (scene, row) = (stage.scene, stage.layout.banner());
    let clients: Vec<_> = shown(scene).into_iter().map(|record| (record, wordings(scene, record))).collect();
    let all_long = clients.iter().map(|(_, (_, [long, _]))| pill_width(long, 12) + SPACING).sum();
    let first_wording = usize::from(board.find(row, Spot::Near(0), all_long).is_none());
    for (nth, (record, (class, wordings))) in clients.iter().enumerate() {
        let Some((area, text)) = board.place(&[row], Spot::Near(0), &wordings[first_wording..], pill_width) else {
            let more = words::counted((clients.len() - nth) as u32, "more client", "more clients");
            board.write("aside", &[row], Spot::Near(0), &[more, "…".into()]);
            break;
        };
        board.late.push(pill(&format!("client {class}"), area, text));
        board.moving.extend(request(stage, record, area));
        board.targets.push((Target::Client(record.client), area.grown(1), wordings[0].clone()));
    }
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

fn asked(record: &OperationRecord) -> String {
    let request = &record.request;
    words::clipped(&request.as_write().map_or(format!("read {}", request.key), |write| write.to_string()), 12)
}

fn asked_node(scene: &Scene, record: &OperationRecord) -> Option<NodeId> {
    scene.past.tries(record).last()?.1
}

/// A class, and the words at length and in short.
fn wordings(scene: &Scene, record: &OperationRecord) -> (&'static str, [String; 2]) {
    let (class, status, short_status) = status(scene, record);
    let is_cut_off = record.client.and_then(|id| scene.view.clients.get(&id)).is_some_and(|client| client.is_isolated);
    let place = match asked_node(scene, record) {
        _ if is_cut_off => ", cut off".into(),
        Some(node) => format!(" at {}", scene.view.name(node)),
        None => String::new(),
    };
    let (long, short) =
        record.client.map_or(("client".into(), "client".into()), |id| (format!("client {id}"), id.to_string()));
    (class, [format!("{long}{place}: {status}"), format!("{short}{place}: {short_status}")])
}

fn status(scene: &Scene, record: &OperationRecord) -> (&'static str, String, String) {
    let (past, asked) = (scene.past, asked(record));
    let (class, status) = match (past.ending(record).map(|(_, ending)| ending), past.tries(record).count()) {
        (None | Some(Ending::Unknown), _) if is_removed(scene, record) => {
            return ("failed", format!("not told that {asked} was removed"), format!("{asked}, not told"));
        }
        (None, 0 | 1) => return ("waiting", format!("{asked}, waiting…"), format!("{asked}…")),
        (None, tries) => ("waiting", format!("{asked}, try {tries}…")),
        (Some(Ending::Ok(Some(value))), _) => ("answered", format!("✓ {asked}: {}", words::clipped(value, 8))),
        (Some(Ending::Ok(None)), _) if record.request.verb.is_read() => ("answered", format!("✓ {asked}: no value")),
        (Some(Ending::Ok(None)), _) => return ("answered", format!("✓ {asked}: done"), format!("✓ {asked}")),
        (Some(Ending::Refused), _) => ("failed", format!("✕ {asked}: refused")),
        (Some(Ending::Failed), _) => ("failed", format!("✕ {asked}: failed")),
        (Some(Ending::Unknown), _) => ("failed", format!("? {asked}: unknown")),
    };
    (class, status.clone(), status)
}

/// Whether the last copy of its entry has been overwritten, since its latest try.
fn is_removed(scene: &Scene, record: &OperationRecord) -> bool {
    let (past, tried) = (scene.past, scene.past.tries(record).last().map_or(0, |(id, _)| id));
    scene.overwrites().any(|(_, kind)| {
        let EventKind::Overwritten { entry, .. } = kind else { return false };
        past.operation_of(&entry).is_some_and(|own| own.began == record.began)
            && past.entry(entry.key).is_some_and(|made| made.born >= tried)
            && past.holders(&entry).is_empty()
    })
}

/// A request made in this step, on its way to its place in the log, or else to the node.
fn request(stage: Stage, record: &OperationRecord, area: Area) -> Option<Shape> {
    let scene = stage.scene;
    let (tried, node) =
        scene.past.tries(record).last().filter(|(id, _)| scene.before.is_some() && scene.step.contains(id))?;
    let (lane, (x, y)) = (stage.layout.lane(node?)?, stage.layout.disc().0);
    let slot = scene.kinds().find_map(|kind| match kind {
        EventKind::Appended { entry, .. } if scene.past.operation_of(entry)?.began == record.began => {
            Some(stage.cell_at(lane, entry.index).middle())
        }
        _ => None,
    });
    let pill = loose_pill("plain", &asked(record));
    Some(
        anchored("arriving", slot.unwrap_or((x, lane.top + y)), area.middle(), pill)
            .keyed(&format_args!("request {tried}")),
    )
}
