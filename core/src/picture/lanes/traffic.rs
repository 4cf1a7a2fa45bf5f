//! Messages in motion: those that arrive in the step, and those that leave.

use super::board::PlacedPill;
use super::stage::Stage;
use crate::model::{EventKind, Reception};
use crate::picture::shape::{Shape, anchored};

pub fn draw(Stage { scene, .. }: Stage, pills: &[PlacedPill], earlier: &[PlacedPill]) -> Shape {
    let mut layer = Shape::new("g", "");
    for PlacedPill { id, shape, at, to, .. } in earlier {
        let class = scene.kinds().find_map(|kind| match kind {
            EventKind::Delivered(message, _) if message.id != *id => None,
            EventKind::Delivered(_, Reception::Forced(_) | Reception::Mismatch { .. }) => Some("bouncing"),
            EventKind::Delivered(..) => Some("arriving"),
            _ => None,
        });
        let key = format_args!("gone {id}");
        layer.children.extend(class.map(|class| anchored(class, *to, *at, shape.clone()).keyed(&key)));
    }
    for PlacedPill { id, shape, at, from, .. } in pills {
        let is_new =
            scene.before.is_some() && scene.past.message(*id).is_some_and(|(sent, _)| scene.step.contains(&sent));
        layer.add(anchored(if is_new { "departing" } else { "" }, *from, *at, shape.clone()).keyed(id));
    }
    layer
}
