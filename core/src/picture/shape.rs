use super::target::Target;
use crate::explain::Subject;
use std::fmt::{self, Display};

/// An SVG element. Coordinates are whole numbers, which print the same everywhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    pub tag: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    pub text: Option<String>,
    pub children: Vec<Shape>,
    /// Tells siblings apart between frames, so that each keeps its own animation and focus.
    pub key: Option<String>,
}

pub(super) type Point = (i32, i32);

impl Shape {
    pub(super) fn new(tag: &'static str, class: &str) -> Self {
        let shape = Self { tag, ..Self::default() };
        if class.is_empty() { shape } else { shape.set("class", &class) }
    }

    pub(super) fn set(mut self, name: &'static str, value: &dyn Display) -> Self {
        self.attributes.push((name, value.to_string()));
        self
    }

    fn numbers(self, numbers: &[(&'static str, i32)]) -> Self {
        numbers.iter().fold(self, |shape, (name, number)| shape.set(name, number))
    }

    pub(super) fn canvas(class: &str, width: i32, height: i32) -> Self {
        Self::zoomed_canvas(class, (width, height), 100)
    }

    pub(super) fn zoomed_canvas(class: &str, (width, height): Point, percent: i32) -> Self {
        let size = [("width", width * percent / 100), ("height", height * percent / 100)];
        let canvas = Self::new("svg", &format!("picture {class}")).numbers(&size);
        canvas.set("viewBox", &format_args!("0 0 {width} {height}"))
    }

    pub(super) fn group(class: &str, (x, y): Point) -> Self {
        Self::new("g", class).set("transform", &format_args!("translate({x} {y})"))
    }

    pub(super) fn rect(class: &str, (x, y): Point, width: i32, height: i32, radius: i32) -> Self {
        Self::new("rect", class).numbers(&[("x", x), ("y", y), ("width", width), ("height", height), ("rx", radius)])
    }

    pub(super) fn circle(class: &str, (x, y): Point, radius: i32) -> Self {
        Self::new("circle", class).numbers(&[("cx", x), ("cy", y), ("r", radius)])
    }

    pub(super) fn line(class: &str, from: Point, to: Point) -> Self {
        Self::new("line", class).numbers(&[("x1", from.0), ("y1", from.1), ("x2", to.0), ("y2", to.1)])
    }

    pub(super) fn path(class: &str, outline: &dyn Display) -> Self {
        Self::new("path", class).set("d", outline)
    }

    pub(super) fn polygon(class: &str, points: &[Point]) -> Self {
        Self::new("polygon", class).set("points", &points.iter().map(|(x, y)| format!("{x},{y} ")).collect::<String>())
    }

    pub(super) fn label(class: &str, (x, y): Point, text: &dyn Display) -> Self {
        Self { text: Some(text.to_string()), ..Self::new("text", class).numbers(&[("x", x), ("y", y)]) }
    }

    pub(super) fn keyed(self, key: &dyn Display) -> Self {
        Self { key: Some(key.to_string()), ..self }
    }

    pub(super) fn selecting(self, subject: Subject, name: Option<String>) -> Self {
        self.targeting(Target::Subject(subject), name)
    }

    /// Makes a click on it a click on `target`. With a `name`, the keyboard can reach it too.
    pub(super) fn targeting(self, target: Target, name: Option<String>) -> Self {
        let shape = self.set("data-subject", &target);
        match name {
            Some(name) => shape.set("role", &"button").set("tabindex", &0).set("aria-label", &name),
            None => shape,
        }
    }

    pub(super) fn add(&mut self, child: Shape) {
        self.children.push(child);
    }

    pub(super) fn with(mut self, child: Shape) -> Self {
        self.add(child);
        self
    }
}

/// Puts `shape` at `place`, inside a group at `anchor`. A CSS animation to or from
/// "no offset" then glides it to or from the anchor, with no inline style to upset a strict CSP.
pub(super) fn anchored(class: &str, anchor: Point, place: Point, shape: Shape) -> Shape {
    Shape::group("", anchor).with(Shape::group(class, (place.0 - anchor.0, place.1 - anchor.1)).with(shape))
}

/// Makes text safe inside an XML or HTML element, or a quoted attribute.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// As markup for a still picture, which has nothing to click or focus.
impl Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "<{}", self.tag)?;
        let is_button = self.attributes.iter().any(|(name, _)| *name == "tabindex");
        for (name, value) in &self.attributes {
            if !(matches!(*name, "data-subject" | "tabindex") || is_button && matches!(*name, "role" | "aria-label")) {
                write!(f, " {name}=\"{}\"", escape(value))?;
            }
        }
        write!(f, ">{}", escape(self.text.as_deref().unwrap_or_default()))?;
        self.children.iter().try_for_each(|child| child.fmt(f))?;
        write!(f, "</{}>", self.tag)
    }
}
