//! Reading a drawn picture.

use raftlens::picture::{self, Room, Scene, Shape};
use raftlens::timeline::Timeline;

pub const LAPTOP: Room = Room { width: 1240, height: Some(480) };
pub const PHONE: Room = Room { width: 360, height: Some(340) };

/// The lanes at the run's cursor.
pub fn drawn(run: &Timeline, room: Room) -> Shape {
    picture::lanes(&Scene::new(&run.view(), run.past(), run.events_of(run.cursor())), room)
}

/// The same, with the motion of the latest step.
pub fn moving(run: &Timeline, room: Room) -> Shape {
    let (before, view) = (run.world_at(run.cursor() - 1).view(), run.view());
    picture::lanes(&Scene::new(&view, run.past(), run.events_of(run.cursor())).moving_from(Some(&before)), room)
}

pub fn attribute<'a>(shape: &'a Shape, wanted: &str) -> Option<&'a str> {
    shape.attributes.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.as_str())
}

pub fn has_class(shape: &Shape, class: &str) -> bool {
    attribute(shape, "class").is_some_and(|own| own.split(' ').any(|it| it == class))
}

pub fn descendants(shape: &Shape) -> Vec<&Shape> {
    [shape].into_iter().chain(shape.children.iter().flat_map(descendants)).collect()
}

/// The words inside each part that has all of these classes.
pub fn parts(shape: &Shape, classes: &str) -> Vec<String> {
    let has_them = |part: &&Shape| classes.split(' ').all(|class| has_class(part, class));
    let words =
        |part| descendants(part).iter().filter_map(|it| it.text.as_deref()).collect::<Vec<_>>().join(" ").trim().into();
    descendants(shape).into_iter().filter(has_them).map(words).collect()
}
