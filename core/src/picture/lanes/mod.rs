//! The lanes: a row for each node, in which an entry goes from a client, through logs, into stores.
//!
//! The picture is a function of one moment. Motion is in motion.css alone: the parts that the latest
//! step changed carry a class, and end where a still picture has them.

mod clients;
mod columns;
mod cuts;
mod geometry;
mod ghosts;
mod handles;
mod layout;
mod log;
mod marks;
mod message_tag;
mod node;
mod quorum;
mod scene;
mod stage;
mod store;
mod traffic;

pub use layout::Room;
pub use node::describe_node;
pub use scene::Scene;

use crate::picture::shape::Shape;
use handles::Handles;
use stage::Stage;

/// A drawing that assistive technology skips, under the handles that stand for its parts.
pub fn lanes(scene: &Scene, room: Room) -> Shape {
    let stage = Stage::new(scene, room);
    let mut handles = Handles::new(scene.emphasis);
    let drawing = draw(&stage, &mut handles).set("aria-hidden", &true);
    let layout = &stage.layout;
    Shape::zoomed_canvas(&classes(&stage), (layout.width, layout.height), layout.zoom_percent)
        .with(drawing)
        .with(handles.into_layer())
}

/// The drawing alone, for a file or a twin, and its height.
pub fn still(scene: &Scene, room: Room) -> (Shape, i32) {
    let stage = Stage::new(scene, room);
    let drawing = draw(&stage, &mut Handles::new(scene.emphasis));
    let layout = &stage.layout;
    let canvas = Shape::zoomed_canvas(&classes(&stage), (layout.width, layout.height), layout.zoom_percent);
    (canvas.with(drawing), layout.height * layout.zoom_percent / 100)
}

fn classes(Stage { scene, layout, .. }: &Stage) -> String {
    let optional = [
        ("compact", layout.is_compact),
        ("weighty", scene.is_weighty()),
        ("prompt", !scene.has_arrivals()),
        ("violated", scene.violation().is_some()),
    ];
    let present = optional.iter().filter(|(_, is_present)| *is_present);
    present.fold(format!("lanes {}", layout.density), |all, (class, _)| format!("{all} {class}"))
}

fn draw(stage: &Stage, handles: &mut Handles) -> Shape {
    let (quorum, taken) = quorum::draw(stage);
    let clients = clients::draw(stage, taken, handles);
    let [mut cards, mut contents, mut tags] = [(); 3].map(|()| Shape::new("g", ""));
    for lane in &stage.layout.lanes {
        let card = stage.layout.card();
        let is_running = stage.scene.view.node(lane.node).is_some_and(|node| node.is_up());
        let row = || Shape::group(if is_running { "lane" } else { "lane stopped" }, (0, lane.top)).keyed(&lane.node);
        cards.add(row().with(card.rect("card", (card.height / 4).min(14))));
        let mut content = row().with(node::draw(stage, lane, handles));
        if let Some(node) = stage.scene.view.node(lane.node) {
            content.add(log::draw(stage, lane, node, handles));
            content.add(ghosts::draw(stage, lane, node, handles));
            content.add(store::draw(stage, node));
            tags.add(row().with(node::trouble_tag(stage, node)));
        }
        contents.add(content);
    }
    let mut gaps = traffic::Gaps::new(stage);
    let cuts = cuts::draw(stage, &mut gaps, handles);
    let (wires, messages) = traffic::draw(stage, gaps, handles);
    let layers = [wires, cards, stage.ruler(), contents, marks::draw(stage), tags, cuts, quorum, clients, messages];
    Shape { children: layers.into(), ..Shape::new("g", "") }
}
