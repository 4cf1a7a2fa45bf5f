//! Which indexes have a column of their own. A long log folds the rest.

use crate::model::Index;

/// Between one cell and the next. The commit bar stands here.
const GUTTER: i32 = 8;
const SLIM_GUTTER: i32 = 3;
const FOLD_PITCH: i32 = 38;

/// One index, or several that are folded together.
#[derive(Clone, Copy)]
pub struct Column {
    pub first: Index,
    pub last: Index,
    pub left: i32,
    pub width: i32,
    pub is_fold: bool,
}

impl Column {
    pub fn middle(&self) -> i32 {
        self.left + self.width / 2
    }

    pub fn right(&self) -> i32 {
        self.left + self.width
    }
}

/// From one column to the next.
#[derive(Clone, Copy)]
pub struct Pitches {
    pub tightest: i32,
    /// Once the log must be folded anyway.
    pub folded: i32,
    pub widest: i32,
}

pub struct Columns {
    pub all: Vec<Column>,
    pub cell_width: i32,
    pub gutter: i32,
}

impl Columns {
    /// Lays indexes 1 to `last` out from `left`. If they do not fit in `room` even at the tightest pitch,
    /// those `wanted` come first, in that order, and then the latest.
    pub fn new(last: Index, wanted: &[Index], left: i32, room: i32, pitches: Pitches) -> Self {
        let distinct = wanted.iter().enumerate().filter(|(nth, index)| !wanted[..*nth].contains(index)).count() as i32;
        let pitch = match room / last as i32 {
            fitting if fitting >= pitches.tightest => fitting.min(pitches.widest),
            // Each wanted index may need a fold before it.
            _ => (room / distinct.max(1) - FOLD_PITCH).clamp(pitches.tightest, pitches.folded),
        };
        let mut shown = vec![last];
        if pitch * last as i32 <= room {
            shown = (1..=last).collect();
        }
        let latest = (1..last).rev().take((room / pitch) as usize);
        for index in wanted.iter().copied().filter(|index| (1..last).contains(index)).chain(latest) {
            if let Err(place) = shown.binary_search(&index) {
                shown.insert(place, index);
                if arrange(&shown, 0, pitch).last().is_some_and(|end| end.right() + gutter_at(pitch) > room) {
                    shown.remove(place);
                }
            }
        }
        let gutter = gutter_at(pitch);
        Self { all: arrange(&shown, left, pitch), cell_width: pitch - gutter, gutter }
    }

    /// The column that holds `index`, or the nearest.
    pub fn of(&self, index: Index) -> Column {
        self.all[self.all.partition_point(|column| column.last < index).min(self.all.len() - 1)]
    }

    /// The middle of the column of `index`, or a place just past the last column.
    pub fn middle_of(&self, index: Index) -> i32 {
        match self.of(index) {
            column if column.last < index => column.right() + self.gutter + column.width.min(24) / 2,
            column => column.middle(),
        }
    }

    /// The middle of the gutter after `index`, or just inside its fold if that goes on past it.
    pub fn after(&self, index: Index) -> i32 {
        match self.of(index) {
            column if index == 0 => column.left - self.gutter / 2,
            column if index < column.last => column.left + 2,
            column => column.right() + self.gutter / 2,
        }
    }
}

fn gutter_at(pitch: i32) -> i32 {
    if pitch < 30 { SLIM_GUTTER } else { GUTTER }
}

fn arrange(shown: &[Index], mut left: i32, pitch: i32) -> Vec<Column> {
    let (mut columns, mut next) = (Vec::new(), 1);
    for &index in shown {
        if next < index {
            columns.push(Column { first: next, last: index - 1, left, width: FOLD_PITCH - GUTTER, is_fold: true });
            left += FOLD_PITCH;
        }
        columns.push(Column { first: index, last: index, left, width: pitch - gutter_at(pitch), is_fold: false });
        (left, next) = (left + pitch, index + 1);
    }
    columns
}
