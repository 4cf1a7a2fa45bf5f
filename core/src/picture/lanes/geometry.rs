//! Boxes, and the small shapes that every part of the lanes is made of.

use crate::explain::words;
use crate::picture::shape::{Point, Shape};

#[derive(Clone, Copy)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn around((x, y): Point, width: i32, height: i32) -> Self {
        Self { left: x - width / 2, top: y - height / 2, width, height }
    }

    pub fn right(self) -> i32 {
        self.left + self.width
    }

    pub fn bottom(self) -> i32 {
        self.top + self.height
    }

    pub fn middle(self) -> Point {
        (self.left + self.width / 2, self.top + self.height / 2)
    }

    pub fn grown(self, by: i32) -> Self {
        Self { left: self.left - by, top: self.top - by, width: self.width + 2 * by, height: self.height + 2 * by }
    }

    pub fn lowered(self, by: i32) -> Self {
        Self { top: self.top + by, ..self }
    }

    /// The same size, around the origin.
    pub fn centred(self) -> Self {
        Self::around((0, 0), self.width, self.height)
    }

    pub fn rect(self, class: &str, radius: i32) -> Shape {
        Shape::rect(class, (self.left, self.top), self.width, self.height, radius)
    }

    /// Diagonal lines across it. A `<pattern>` would need an id, and could not take a term's colour.
    pub fn hatching(self) -> Shape {
        let Self { left, top, width, height } = self.grown(-3);
        let line = |reach: i32| {
            let (start, end) = ((reach - height).max(0), reach.min(width));
            format!("M{} {}L{} {}", left + start, top + reach - start, left + end, top + reach - end)
        };
        Shape::path("hatching", &(6..width + height).step_by(9).map(line).collect::<String>())
    }
}

/// A guess that errs on the wide side, since no font is at hand.
pub fn text_width(text: &str, font_size: i32) -> i32 {
    words::columns(text) as i32 * font_size * 6 / 10
}

pub fn letters_in(width: i32, font_size: i32) -> usize {
    (width * 10 / (font_size * 6)).max(2) as usize
}

pub fn pill_width(text: &str) -> i32 {
    text_width(text, 12) + 16
}

/// A rounded label around the origin.
pub fn pill(class: &str, text: &str, height: i32) -> Shape {
    Shape::new("g", &format!("pill {class}"))
        .with(Area::around((0, 0), pill_width(text), height).rect("body", height / 2))
        .with(Shape::label("", (0, 4), &text))
}

pub fn cross(class: &str, (x, y): Point, reach: i32) -> Shape {
    let side = 2 * reach;
    Shape::path(class, &format_args!("M{} {}l{side} {side}m0-{side}l-{side} {side}", x - reach, y - reach))
}
