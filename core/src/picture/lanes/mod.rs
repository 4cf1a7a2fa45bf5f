//! The lanes: a row for each node, in which an entry goes from a client, through logs, into stores.
//!
//! Heads, logs and stores have fixed places. Everything else is a remark, which takes the best place that
//! is still free on the [`board::Board`]. So no label can cover another.
//!
//! The picture is a function of one moment. Motion is in motion.css alone: the parts that the latest
//! step changed carry a class, and end where a still picture has them.

mod arrows;
mod belief;
mod board;
mod cell;
mod clients;
mod columns;
mod geometry;
mod ghosts;
mod handles;
mod head;
mod layout;
mod links;
mod log;
mod marks;
mod message_tag;
mod notes;
mod remarks;
mod scene;
mod stage;
mod store;
mod tally;
mod text;
mod traffic;
mod walls;

pub use layout::Room;
pub use scene::{Audience, Scene};
pub use text::text_width;

use crate::picture::shape::Shape;
use board::Board;
use handles::Handles;
use layout::Layout;
use stage::Stage;

/// The lanes with nothing to click, for a file, a figure or a twin.
pub struct Still {
    pub picture: Shape,
    pub height: i32,
    /// All that the picture shows, in words.
    pub description: String,
}

/// A drawing that assistive technology skips, under the handles that stand for its parts.
pub fn lanes(scene: &Scene, room: Room) -> Shape {
    let (canvas, drawing, handles, _) = draw(scene, room);
    canvas.with(drawing.set("aria-hidden", &true)).with(handles.into_layer())
}

pub fn still(scene: &Scene, room: Room) -> Still {
    let (canvas, drawing, handles, height) = draw(scene, room);
    Still { picture: canvas.with(drawing), height, description: handles.description() }
}

/// The empty canvas, the drawing, its handles, and its height in pixels.
fn draw<'a>(scene: &Scene<'a>, room: Room) -> (Shape, Shape, Handles<'a>, i32) {
    let layout = Layout::new(scene.view, room, scene.audience);
    let (columns, earlier) = (stage::columns(scene, &layout), scene.earlier());
    let stage = Stage { scene, earlier: earlier.as_ref(), layout: &layout, columns: &columns };
    let board = remarks::gather(stage);
    let earlier_board = stage.before().map(remarks::gather);
    let mut handles = Handles::new(scene.emphasis);
    let drawing = layers(stage, board, earlier_board.as_ref(), &mut handles);
    let canvas = Shape::zoomed_canvas(&classes(stage), (layout.width, layout.height), layout.zoom_percent);
    (canvas, drawing, handles, layout.height * layout.zoom_percent / 100)
}

fn classes(Stage { scene, layout, .. }: Stage) -> String {
    let optional = [
        ("small", layout.cell_height < layout::TWO_LINES),
        ("weighty", scene.is_weighty()),
        ("prompt", !scene.has_arrivals()),
        ("violated", scene.violation().is_some()),
    ];
    let present = optional.iter().filter(|(_, is_present)| *is_present);
    present.fold("lanes".into(), |all, (class, _)| format!("{all} {class}"))
}

fn layers(stage: Stage, board: Board, earlier: Option<&Board>, handles: &mut Handles) -> Shape {
    let mut lanes = Shape::new("g", "");
    for lane in &stage.layout.lanes {
        let (node, card) = (stage.scene.view.node(lane.node), stage.layout.card());
        let class = if node.is_some_and(|node| node.is_up()) { "lane" } else { "lane stopped" };
        let mut row = Shape::group(class, (0, lane.top)).keyed(&lane.node);
        row.add(card.rect("card", (card.height / 4).min(14)));
        row.add(head::draw(stage, lane, &board.said_of(lane.node), handles));
        row.children.extend(node.map(|node| log::draw(stage, lane, node, handles)));
        row.children.extend(node.filter(|_| stage.scene.has_answers()).map(|node| store::draw(stage, node)));
        lanes.add(row);
    }
    let messages = traffic::draw(stage, &board.pills, earlier.map_or(&[], |earlier| &earlier.pills));
    board.targets.into_iter().for_each(|(target, area, name)| handles.add(target, area, &|| name.clone()));
    let layers = [
        lanes,
        stage.ruler(),
        stage.changing_parts("onward", board.arrows, earlier.map(|earlier| &earlier.arrows)),
        stage.changing_parts("late", board.late, earlier.map(|earlier| &earlier.late)),
        stage.changing_parts("", board.remarks, earlier.map(|earlier| &earlier.remarks)),
        Shape { children: board.moving, ..Shape::new("g", "") },
        messages,
    ];
    Shape { children: layers.into(), ..Shape::new("g", "") }
}
