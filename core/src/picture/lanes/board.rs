//! The remarks of one moment, and the room that they have taken.

use super::geometry::Area;
use super::text::{label, pill, pill_width, size_in, text_width};
use crate::model::{MessageId, NodeId};
use crate::picture::shape::{Point, Shape};
use crate::picture::target::Target;

/// Between two remarks in a row.
pub const SPACING: i32 = 6;

/// A message where it waits.
pub struct PlacedPill {
    pub id: MessageId,
    /// Around the origin.
    pub shape: Shape,
    pub at: Point,
    /// The two ends of its arrow.
    pub from: Point,
    pub to: Point,
    pub is_lost: bool,
}

/// Where a remark should start, and how far from there it is still true.
#[derive(Clone, Copy)]
pub enum Spot {
    Near(i32),
    From(i32),
    UpTo(i32),
    /// Any place that covers this point, and best with it in the middle.
    Over(i32),
}

#[derive(Default)]
pub struct Board {
    taken: Vec<Area>,
    /// These change when the step's cause arrives.
    pub remarks: Vec<Shape>,
    /// These go when their messages arrive, and come as new ones leave.
    pub arrows: Vec<Shape>,
    /// These change as the step ends.
    pub late: Vec<Shape>,
    /// These have a motion of their own, and a key.
    pub moving: Vec<Shape>,
    pub pills: Vec<PlacedPill>,
    pub targets: Vec<(Target, Area, String)>,
    said: Vec<(NodeId, String)>,
}

impl Board {
    pub fn take(&mut self, area: Area) {
        self.taken.push(area);
    }

    /// For a screen reader, whether or not there is room to draw it.
    pub fn say(&mut self, node: NodeId, sentence: String) {
        self.said.push((node, sentence));
    }

    pub fn said_of(&self, node: NodeId) -> String {
        self.said.iter().filter(|(about, _)| *about == node).map(|(_, sentence)| format!(" {sentence}.")).collect()
    }

    /// Where the free stretch at the end of `row` begins.
    pub fn free_from(&self, row: Area) -> i32 {
        self.taken.iter().filter(|area| area.overlaps(row)).map(|area| area.right()).fold(row.left, i32::max)
    }

    /// The best free place of this width in `row`.
    pub fn find(&self, row: Area, spot: Spot, width: i32) -> Option<Area> {
        let (wanted, slack) = match spot {
            Spot::Near(x) => (x, i32::MAX),
            Spot::From(x) => (x, 0),
            Spot::UpTo(x) => (x - width, 0),
            Spot::Over(x) => (x - width / 2, width / 2 - 8),
        };
        let others: Vec<Area> = self.taken.iter().copied().filter(|area| area.overlaps(row)).collect();
        let beside = others.iter().flat_map(|area| [area.right() + SPACING, area.left - SPACING - width]);
        let starts = [wanted, row.left, row.right() - width].into_iter().chain(beside);
        let places = starts.filter(|left| (left - wanted).abs() <= slack).map(|left| row.between(left, left + width));
        let is_free = |place: &Area| {
            let padded = place.between(place.left - 2, place.right() + 2);
            row.left <= place.left && place.right() <= row.right() && !others.iter().any(|area| area.overlaps(padded))
        };
        places.filter(is_free).min_by_key(|place| (place.left - wanted).abs())
    }

    /// Takes a place for the first of `wordings` that fits in one of `rows`.
    pub fn place<'w>(
        &mut self,
        rows: &[Area],
        spot: Spot,
        wordings: &'w [String],
        width: fn(&str, i32) -> i32,
    ) -> Option<(Area, &'w str)> {
        let found = wordings.iter().find_map(|text| {
            rows.iter().find_map(|&row| Some((self.find(row, spot, width(text, size_in(row)))?, text.as_str())))
        })?;
        self.take(found.0);
        Some(found)
    }

    pub fn write(&mut self, class: &str, rows: &[Area], spot: Spot, wordings: &[String]) -> Option<Area> {
        let (area, text) = self.place(rows, spot, wordings, text_width)?;
        let (class, x) = match spot {
            Spot::Near(_) | Spot::From(_) => (format!("{class} start"), area.left),
            Spot::UpTo(_) => (format!("{class} end"), area.right()),
            Spot::Over(_) => (class.into(), area.middle().0),
        };
        self.remarks.push(label(&class, (x, area.middle().1), size_in(area), text));
        Some(area)
    }

    pub fn write_in_pill(&mut self, class: &str, rows: &[Area], spot: Spot, wordings: &[String]) -> Option<Area> {
        let (area, text) = self.place(rows, spot, wordings, pill_width)?;
        self.remarks.push(pill(class, area, text));
        Some(area)
    }
}
