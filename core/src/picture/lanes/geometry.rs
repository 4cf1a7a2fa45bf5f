//! Boxes, and the small shapes that every part of the lanes is made of.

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

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right() && other.left < self.right() && self.top < other.bottom() && other.top < self.bottom()
    }

    /// The part of this row from `left` to `right`.
    pub fn between(self, left: i32, right: i32) -> Self {
        Self { left, width: right - left, ..self }
    }

    /// For a cell, or anything else of its size.
    pub fn corner(self) -> i32 {
        (self.height / 6).clamp(3, 8)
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

pub fn cross(class: &str, (x, y): Point, reach: i32) -> Shape {
    let side = 2 * reach;
    Shape::path(class, &format_args!("M{} {}l{side} {side}m0-{side}l-{side} {side}", x - reach, y - reach))
}
