//! The parts that can be clicked, focused or lit up. They lie over the drawing, and stay put while it moves.

use super::geometry::Area;
use crate::picture::emphasis::Emphasis;
use crate::picture::shape::Shape;
use crate::picture::target::Target;

pub struct Handles<'a> {
    emphasis: Emphasis<'a>,
    layer: Shape,
    targets: Vec<Target>,
    names: Vec<String>,
}

impl<'a> Handles<'a> {
    pub fn new(emphasis: Emphasis<'a>) -> Self {
        Self { emphasis, layer: Shape::new("g", ""), targets: Vec::new(), names: Vec::new() }
    }

    /// The keyboard stops only at the first handle of each target, which is the one that has a `name`.
    pub fn add(&mut self, target: Target, area: Area, name: &dyn Fn() -> String) {
        let earlier = self.targets.iter().filter(|&&other| other == target).count();
        let emphasis = if let Target::Subject(subject) = target { self.emphasis.class(subject) } else { "" };
        let handle = area.rect(&format!("handle{emphasis}"), (area.height / 2).min(12));
        let name = (earlier == 0).then(name);
        self.names.extend(name.clone());
        self.layer.add(handle.targeting(target, name).keyed(&format_args!("{target} {earlier}")));
        self.targets.push(target);
    }

    /// Every handle's name, for a picture that has no handles.
    pub fn description(&self) -> String {
        self.names.iter().map(|name| format!("{}.", name.trim_end_matches('.'))).collect::<Vec<_>>().join(" ")
    }

    pub fn into_layer(self) -> Shape {
        self.layer
    }
}
